"""The edits that take a rectangle as a whole."""

import pytest

from couloir import parse
from couloir.base.i18n import speaking
from couloir.web import selection
from couloir.web.fields import Fields

PAGES = "page 2\nentrance bow moss\nwolf rat gold\npage 3\ngem floor exit\nogre . .\n"
MARKS = "require: 2:B1\ntrap: 2:A2 3:A2\nroom: 2:A1-B1\nlock: 2:B2 2:B1-3:A1\n"
CORNER = {"corner": "2:B2", "opposite": "2:A1"}


def done(edit, text, **fields):
    return edit(parse(text), Fields(fields))


def test_a_move_runs_over_the_spine_and_takes_the_marks_that_lie_inside():
    moved = "page 2\n. . entrance\n. . wolf\npage 3\nbow floor exit\nrat . .\n"
    marks = "require: 3:A1\ntrap: 2:C2\nroom: 2:C1-3:A1\nlock: 3:A2 2:B1-3:A1\n"
    assert done(selection.move, MARKS + PAGES, **CORNER, cell="2:C1") == parse(marks + moved)


@pytest.mark.parametrize(
    ("corner", "opposite", "cell", "route"),
    [
        ("2:B1", "2:C1", "2:B2", "2:A1 None 2:B2 2:C2 None 3:A1 None 3:C1"),
        ("2:C1", "2:C1", "2:B1", "2:A1 2:B1 None 3:A1 None 3:C1"),
        ("2:A1", "3:C1", "2:A2", "2:A2 2:B2 2:C2 3:A2 None 3:C2"),
    ],
)
def test_the_route_follows_its_cells_with_a_gap_where_it_is_pulled_apart(corner, opposite, cell, route):
    text = "route: 2:A1 2:B1 2:C1 3:A1 ... 3:C1\n" + PAGES
    moved = done(selection.move, text, corner=corner, opposite=opposite, cell=cell)
    assert " ".join(map(str, moved.route)) == route


def test_a_copy_in_french_is_pasted_with_its_marks():
    with speaking("fr"):
        clip = done(selection.copy, MARKS + PAGES, **CORNER)
    assert clip["tiles"] == ["entrée", "arc", "loup", "rat"]
    pages = "page 2\nentrance bow moss\nwolf rat gold\npage 3\nentrance bow exit\nwolf rat .\n"
    marks = "require: 2:B1 3:B1\ntrap: 2:A2 3:A2\nroom: 2:A1-B1 3:A1-B1\nlock: 2:B2 2:B1-3:A1 3:B2\n"
    assert done(selection.paste, MARKS + PAGES, **clip, cell="3:A1") == parse(marks + pages)


def test_a_paste_from_a_spreadsheet_keeps_the_marks_of_the_tiles_that_it_leaves():
    pasted = done(selection.paste, MARKS + PAGES, tiles=["", "Bow", "?", "3.0"], columns=2, cell="2:A1")
    assert pasted.pages[0] == ((".", "bow", "moss"), ("?", "3", "gold"))
    assert list(map(str, pasted.required + pasted.traps)) == ["2:B1", "3:A2"]


def test_clear_takes_the_marks_and_fill_leaves_them():
    rest = "page 2\n{0} {0} moss\n{0} {0} gold\npage 3\ngem floor exit\nogre . .\n"
    assert done(selection.clear, MARKS + PAGES, **CORNER) == parse("trap: 3:A2\nlock: 2:B1-3:A1\n" + rest.format("."))
    assert done(selection.fill, MARKS + PAGES, **CORNER, tile="wall") == parse(MARKS + rest.format("wall"))


@pytest.mark.parametrize(
    ("axis", "expected"),
    [
        ("horizontal", "trap: 2:B1\npage 2\nweak-up weak-right\nstrong-left boat"),
        ("vertical", "trap: 2:A2\npage 2\nboat strong-right\nweak-left weak-down"),
    ],
)
def test_a_mirror_turns_the_currents_round(axis, expected):
    text = "rules: jungle\ntrap: 2:A1\npage 2\nweak-left weak-up\nboat strong-right"
    assert done(selection.mirror, text, **CORNER, axis=axis) == parse("rules: jungle\n" + expected)


def test_an_author_s_own_tiles_can_be_mirrored(tmp_path):
    (tmp_path / "belts.lp").write_text("kind((est; ouest), terrain).\nflips_to(est, horizontal, ouest).\n")
    book = parse("rules: belts.lp\npage 2\nouest .\n. .", folder=tmp_path)
    assert selection.mirror(book, Fields({**CORNER, "axis": "horizontal"})).pages[0][0] == (".", "est")
