"""Filling a draft: the author's tiles and lines stay, and the blank cells make them work."""

from dataclasses import replace

import pytest

import brute
import couloir
from couloir.formats import to_bytes
from couloir.generator.build import generate

STRAIGHT = "route: 2:A2 2:B2 2:C2 2:D2 2:E2 2:F2 2:G2 2:H2\n"


def draft_of(lines, *rows):
    return couloir.parse(lines + "page 2\n" + "\n".join(rows), draft=True)


def corridor(middle, lines=STRAIGHT, top="? ? ? ? ? ? ? ?"):
    return draft_of(lines, top, middle, "? ? ? ? ? ? ? ?", "? ? ? ? ? ? ? ?")


def filled(draft, **options):
    book = generate(draft=draft, **options)
    assert [cell for cell in draft.cells() if draft.tile(cell) not in ("?", book.tile(cell))] == []
    assert book.route == (draft.route or book.route)
    assert book.required[: len(draft.required)] == draft.required
    assert brute.read(to_bytes(book, ".book").decode()).verdict() == "unique"
    assert couloir.check(book).ok
    return book


@pytest.mark.slow
@pytest.mark.parametrize("tile", ["shadow", "dragon", "orc", "4", "boss"])
def test_an_obstacle_on_the_route_gets_what_opens_it(tile):
    filled(corridor(f"entrance ? ? ? ? ? {tile} exit"))


@pytest.mark.slow
def test_a_way_round_by_the_authors_own_tiles_is_shut():
    book = filled(corridor("entrance ? ? ? ? ? ? exit", top="? ? wolf moss ? ? ? ?"))
    statuses = couloir.board(book).cells
    assert "deadly" in (statuses[book.locate("2:C1")], statuses[book.locate("2:D1")])


@pytest.mark.slow
def test_a_required_weapon_gets_something_to_do():
    book = filled(corridor("entrance bow ? ? ? ? ? exit", STRAIGHT + "require: 2:B2\n"))
    assert couloir.board(book).cells[book.locate("2:G2")] == "deadly"


@pytest.mark.slow
def test_a_leap_in_the_route_gets_its_bridge():
    book = filled(corridor("? ? ? ? ? ? ? ?", STRAIGHT.replace("2:D2 ", "")))
    assert [book.tile(book.locate(cell)) for cell in ("2:A2", "2:C2", "2:H2")] == ["entrance", "bridge", "exit"]


@pytest.mark.slow
def test_a_lone_tunnel_gets_its_partner():
    text = "page 3\nentrance ? ?\n? ? ?\n? tunnel ?\npage 4\n? ? ?\n? ? ?\n? ? exit\n"
    book = filled(couloir.parse(text, draft=True))
    assert [cell.page for cell in book.cells() if book.tile(cell) == "tunnel"] == [3, 4]


@pytest.mark.slow
def test_a_route_with_gaps_passes_its_stops():
    book = filled(corridor("entrance ? ? ? ? ? ? exit", "route: 2:A2 ... 2:D4 ... 2:H2\n"))
    assert book.locate("2:D4") in couloir.check(book).routes[0]


@pytest.mark.slow
def test_a_draft_without_a_route_gets_one_round_its_tiles():
    book = filled(corridor("? ? ? lava ? ? ? ?", "title: Hot\nlock: 2:D2\nreading: melee=pooled\n"))
    assert (book.title, len(book.locks), book.readings) == ("Hot", 1, (("melee", "pooled"),))


@pytest.mark.slow
def test_pages_that_were_rubbed_out_are_drawn_anew():
    book = generate(pages=3, rows=5, columns=6, seed=3)
    again = filled(book.with_tiles({cell: "?" for cell in book.cells() if cell.page == 3}), seed=1)
    assert again.pages[1] != book.pages[1]


@pytest.mark.slow
@pytest.mark.parametrize("tile", ["bow", "sword", "oracle", "torch", "bridge", "lava"])
def test_a_tile_that_the_author_placed_is_made_to_matter(tile):
    draft = draft_of("", "entrance" + " ?" * 8, "? " * 9, f"? ? {tile}" + " ?" * 6, "? " * 9, "? " * 8 + "exit")
    book = filled(draft, rules=[], difficulty="easy")
    erased = replace(book.with_tiles({book.locate("2:C3"): "."}), required=(), traps=())
    assert not couloir.check(erased).ok


@pytest.mark.slow
@pytest.mark.parametrize(
    "route",
    [
        "2:A4 ... 2:G4",
        "2:A4 2:B4 2:C4 2:D4 2:E4 2:F4 2:G4",
        "2:A4 2:A3 2:A2 2:B2 2:C2 2:D2 2:D3 2:D4 2:D5 2:D6 2:E6 2:F6 2:G6 2:G5 2:G4",
        "2:A4 2:B4 2:B3 2:C3 2:D3 2:E3 2:F3 2:G3 2:G4",
    ],
    ids=["gap", "straight", "along her ring", "past her"],
)
def test_an_oracle_on_a_drawn_route_gets_her_monsters(route):
    rows = ["? " * 7] * 3
    book = filled(draft_of(f"route: {route}\n", *rows, "entrance ? ? oracle ? ? exit", *rows), rules=[])
    assert not couloir.check(replace(book.with_tiles({book.locate("2:D4"): "."}), required=(), traps=())).ok


def test_a_sword_beyond_its_dragon_is_fetched():
    draft = draft_of(
        "", "entrance" + " ?" * 7, "? " * 6 + "sword ?", "? " * 8, "? ? dragon" + " ?" * 5, "? " * 7 + "exit"
    )
    book = filled(draft, rules=[], difficulty="easy")
    assert book.route.index(book.locate("2:G2")) < book.route.index(book.locate("2:C4"))


@pytest.mark.slow
def test_the_authors_trap_line_is_made_true():
    draft = draft_of("trap: 2:C3\n", "entrance ? ? ? ?", "? ? ? ? ?", "? ? troll ? ?", "? ? ? ? ?", "? ? ? ? exit")
    book = filled(draft, rules=[], difficulty="easy")
    assert book.traps[0] == book.locate("2:C3")


@pytest.mark.slow
def test_rations_are_laid_where_the_food_would_run_out():
    draft = draft_of("rules: hexcrawl\nset: food=1\n", "entrance" + " ?" * 11, "? " * 11 + "exit")
    book = filled(draft, difficulty="easy")
    rations = {cell: "." for cell in book.cells() if book.tile(cell) == "rations"}
    assert couloir.check(book.with_tiles(rations)).verdict == "none"


@pytest.mark.slow
def test_a_tight_budget_is_kept_to():
    filled(corridor("entrance ? ? ? ? ? ? exit", "rules: jungle\nset: movement=7\n"), rules=[], difficulty="easy")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("draft", "message"),
    [
        (draft_of("route: 2:A1 2:B1 2:C1\n", "entrance wall exit"), "enter 2:B1"),
        (draft_of("route: 2:A1 2:A2 2:B2 2:B1 2:C1\n", "entrance ? exit", "? ? ?"), "second route by 2:A1"),
        (draft_of("", "entrance moss ?", "moss moss exit"), "second route"),
        (draft_of("", "entrance moss moss"), "needs an Entrance and an Exit"),
        (draft_of("", "entrance ? entrance ? exit"), "more than one Entrance"),
        (draft_of("rules: jungle\nset: movement=2\n", "entrance ? ? exit"), "runs out of movement at 2:D1"),
        (draft_of("require: 2:B1\n", "entrance moss exit"), "make 2:B1 matter"),
    ],
)
def test_a_draft_that_cannot_be_filled_names_its_cells(draft, message):
    with pytest.raises(couloir.InputError, match=message):
        generate(draft=draft, rules=[] if draft.house_rules else None, without=["chuck", "mask"])


@pytest.mark.slow
def test_a_mask_can_force_the_long_way_round():
    book = filled(draft_of("route: 2:A1 2:A2 2:B2 2:B1 2:C1\n", "entrance ? exit", "? ? ?"))
    assert book.pages[0][1][0] == "mask"


@pytest.mark.slow
def test_chuck_is_the_last_resort_against_a_second_route():
    assert filled(draft_of("", "entrance moss ?", "moss moss exit")).pages[0][0][2] == "chuck"
