import math
import re
from itertools import combinations
from typing import get_args
from xml.etree import ElementTree

import pytest

import couloir
from couloir import Cell, InputError
from couloir.base.i18n import speaking
from couloir.publish.drawing import Mark, MarkKind, Overlay, icon_svg, spread_svg
from couloir.publish.drawing.art import shipped_icons
from couloir.rules.library import pack_names
from couloir.rules.rulebook import load_rulebook

cell = Cell.parse


def cells(svg):
    return {group.get("data-cell"): group for group in ElementTree.fromstring(svg).iter() if group.get("data-cell")}


def centre(group):
    return tuple(map(float, re.findall(r"[\d.]+", group.get("transform"))))


def words(element):
    return [text.text for text in element.iterfind(".//{*}text")]


def without_colour(svg):
    return re.sub(r"#[0-9a-f]{6}|<title>.*?</title>", "", svg)


def test_a_spread_has_one_group_for_each_cell_with_the_even_page_on_the_left(shot):
    groups = cells(spread_svg(shot, 3))
    assert set(groups) == {str(each) for each in shot.cells() if each.page in (2, 3)}
    assert centre(groups["2:D1"])[0] < centre(groups["3:A1"])[0]
    assert words(groups["3:D1"]) == ["troll"]


def test_edges_add_the_touching_column_of_each_neighbour(shot):
    assert set(cells(spread_svg(shot, 2, edges=True))) - set(cells(spread_svg(shot, 2))) == {"4:A1", "4:A2"}
    assert set(cells(spread_svg(shot, 4, edges=True))) - set(cells(spread_svg(shot, 4))) == {"3:D1", "3:D2"}


def test_a_page_that_is_not_in_the_book_is_bad_input(shot):
    with pytest.raises(InputError, match="off the book"):
        spread_svg(shot, 6)


def test_labels_are_in_the_current_language(shot):
    with speaking("fr"):
        assert words(cells(spread_svg(shot, 2))["2:C1"]) == ["arc"]


def test_a_hexagon_is_drawn_touching_the_six_cells_that_it_touches():
    book = couloir.parse("rules: hexcrawl\npage 2\nentrance . .\n. . .\n. . exit\n")
    centres = {address: centre(group) for address, group in cells(spread_svg(book, 2)).items()}
    near = {address for address, point in centres.items() if 0 < math.dist(point, centres["2:B2"]) < 101}
    assert near == {"2:B1", "2:C1", "2:A2", "2:C2", "2:B3", "2:C3"}


def test_no_two_overlays_differ_by_colour_alone(shot):
    here, step = cell("2:B1"), (cell("2:A1"), cell("2:B1"))
    overlays = [
        *(Overlay(statuses={here: status}) for status in ("safe", "deadly", "blocked")),
        *(Overlay(marks=(Mark(here, kind),)) for kind in get_args(MarkKind)),
        Overlay(walks=(step,)),
        Overlay(walks=(step[::-1],)),
        Overlay(walks=((*step, step[0]),)),
        Overlay(walks=((), step)),
        Overlay(removed={here}),
        Overlay(walker=here),
        Overlay(rooms=(frozenset([here]),)),
    ]
    drawings = [without_colour(spread_svg(shot, 2, overlay)) for overlay in overlays]
    assert all(one != other for one, other in combinations(drawings, 2))


def test_a_walk_that_leaves_by_a_far_move_says_where_it_goes(shot):
    overlay = Overlay(walks=((cell("3:D2"), cell("4:C2")),))
    assert "→ 4:C2" in words(ElementTree.fromstring(spread_svg(shot, 3, overlay)))
    assert "3:D2 →" in words(ElementTree.fromstring(spread_svg(shot, 4, overlay)))


def test_inline_svg_suits_a_strict_content_security_policy(shot):
    svg = spread_svg(shot, 2, Overlay(marks=(Mark(cell("2:A1"), "fix", "<script>", "moss"),)))
    elements = list(ElementTree.fromstring(svg).iter())
    assert "<script>" in [element.text for element in elements]
    assert not [element for element in elements if element.tag.endswith(("script", "style")) or element.get("style")]
    defined = {f"#{element.get('id')}" for element in elements}
    assert {element.get("href") for element in elements} - {None} <= defined


@pytest.mark.parametrize("pack", [(), *((name,) for name in pack_names())])
def test_every_shipped_tile_with_a_name_has_an_icon_of_its_own(pack):
    tiles = [tile for tile in load_rulebook(pack).tiles.values() if len(tile.name) > 1]
    assert len({shipped_icons()[tile.icon].path for tile in tiles}) == len(tiles)


def test_a_number_is_drawn_as_itself(shot):
    assert words(ElementTree.fromstring(icon_svg(shot, "3"))) == ["3"]


def test_a_cell_left_to_the_generator_shows_its_question_mark(shot):
    draft = shot.with_tiles({cell("2:B1"): "?"})
    assert words(cells(spread_svg(draft, 2))["2:B1"]) == ["?"]
