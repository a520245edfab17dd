"""Many faults at once, with slips planted as the benchmark plants them."""

import runpy
from pathlib import Path
from random import Random

import pytest

import couloir
from couloir.cli import progress
from couloir.diagnosis import rounds
from couloir.diagnosis.faults import Inspection
from couloir.reports.diagnosis import news, overview

ROOT = Path(__file__).parents[2]
SLIPS = runpy.run_path(str(ROOT / "benchmarks" / "slips.py"))


@pytest.fixture(scope="module")
def original():
    return SLIPS["Original"](couloir.load(Path(__file__).with_name("four-weapons.book")))


def obstacles_of(text):
    return [str(obstacle.cell) for obstacle in couloir.diagnose(couloir.parse(text), limit=0).obstacles]


@pytest.mark.slow
@pytest.mark.parametrize("with_route", [True, False])
@pytest.mark.parametrize("kind", SLIPS["KINDS"])
def test_a_planted_slip_is_placed_and_mended(original, assert_sound, kind, with_route):
    slip = original.with_one(kind, Random(kind))
    draft = original.draft([slip], with_route=with_route)
    found = couloir.diagnose(draft, limit=1)
    assert {cell.spread for cell in slip.cells} & {cell.spread for fault in found.faults for cell in fault.cells}
    assert len(found.fixes[0].edits) <= len(slip.edits)
    assert_sound(draft, found.fixes[0])
    assert not [idea for idea in original.lost_by(found.fixes[0].book) if idea.kind == "weapon"]


@pytest.mark.slow
def test_a_stray_that_opens_a_way_where_it_lies_is_still_put_back(assert_sound):
    original = SLIPS["Original"](couloir.load(Path(__file__).with_name("ten-pages.book")))
    slip = original.slips("strayed weapon", Random(1))[0]
    draft = original.draft([slip], with_route=False)
    (fix,) = couloir.diagnose(draft, limit=1).fixes
    assert {cell for cell, _tile in fix.edits} == set(slip.edits)
    assert_sound(draft, fix)


@pytest.mark.slow
def test_a_sword_is_put_back_though_the_walker_drops_it_before_the_next_weapon(original):
    place, stray = couloir.Cell.parse("4:B3"), couloir.Cell.parse("5:B4")
    draft = original.draft([SLIPS["Slip"]({place: "moss", stray: "sword"}, ())], with_route=False)
    assert not original.lost_by(couloir.diagnose(draft, limit=1).fixes[0].book)


PASSAGE = ". . .\n# # #\n# # #\n# # #"


def with_a_far_boss(stray, page_3, page_15):
    """The route makes a trip to 2:B2, where the Bazooka should be."""
    first = f"entrance epilator excalibur\n# . #\n# # #\n# {stray} #"
    rows = [first, page_3, *[PASSAGE] * 11, page_15, ". boss exit\n# # #\n# # #\n# # #"]
    onward = " ".join(f"{page}:{column}1" for page in range(3, 17) for column in "ABC")
    pages = "\n".join(f"page {number}\n{page}" for number, page in enumerate(rows, 2))
    return couloir.parse(f"lock: 2:B1-2:C1\nroute: 2:A1 2:B1 2:B2 2:B1 2:C1 {onward}\n{pages}")


@pytest.mark.slow
@pytest.mark.parametrize("stray", ["bazooka", "#"])
def test_a_new_weapon_that_leaves_a_side_trip_idle_is_taken_back(assert_sound, stray):
    """A Bazooka in the Troll's place would mend both obstacles at once, but then the trip to 2:B2 serves nothing."""
    book = with_a_far_boss(stray, PASSAGE, ". troll .\n# # #\n# # #\n# # #")
    (fix,) = couloir.diagnose(book, limit=1).fixes
    assert {str(cell): tile for cell, tile in fix.edits}["2:B2"] == "bazooka"
    assert_sound(book, fix)


@pytest.mark.slow
def test_a_far_weapon_is_brought_though_its_page_has_a_leak_too(assert_sound):
    book = with_a_far_boss("bazooka", ". . .\n. # .\n. . .\n# # #", PASSAGE)
    (fix,) = couloir.diagnose(book, limit=1).fixes
    edits = {str(cell): tile for cell, tile in fix.edits}
    assert (edits["2:B2"], len(edits)) == ("bazooka", 3)
    assert_sound(book, fix)


@pytest.mark.slow
def test_twenty_barred_cells_in_the_flagship_are_at_most_twenty_obstacles():
    flagship = SLIPS["Original"](couloir.load(ROOT / "instances" / "flagship.book"))
    draft = flagship.draft(flagship.slips("obstacle", Random(0))[:20], with_route=False)
    faults = Inspection(draft, strict=False, careful=True).faults
    assert 10 < sum(len(fault.cells) for fault in faults if fault.kind == "obstacle") <= 20


def test_faults_far_apart_are_mended_in_one_round_with_one_check(monkeypatch):
    checks, attempted = [], rounds.attempted
    monkeypatch.setattr(rounds, "attempted", lambda *args: checks.append(args) or attempted(*args))
    tiles = ["entrance", *[".", ".", ".", "wall", *["."] * 36] * 5, *["."] * 8, "exit"]
    pages = (f"page {2 + page}\n{' '.join(tiles[7 * page : 7 * page + 7])}" for page in range(30))
    (fix,) = couloir.diagnose(couloir.parse("\n".join(pages)), limit=1).fixes
    assert (len(fix.edits), len(checks)) == (5, 1)


@pytest.mark.parametrize(
    "text",
    [
        "page 2\nentrance # . troll exit",
        "page 2\nentrance . . exit\n# lava # #",
        "route: 2:A1 2:B1 2:C1 2:D1 2:E1\npage 2\nentrance . . # exit\n. . # # #",
    ],
)
def test_what_the_search_leaves_gets_plain_ground_and_walls(monkeypatch, assert_sound, text):
    monkeypatch.setattr(rounds.Rounds, "run", lambda _rounds: iter(()))
    book = couloir.parse(text)
    (fix,) = couloir.diagnose(book, limit=1).fixes
    assert {tile for _cell, tile in fix.edits} <= {".", "wall"}
    assert_sound(book, fix)


def test_a_monster_is_not_blamed_for_the_obstacle_that_spoils_the_footing():
    assert obstacles_of("page 2\nentrance sword # dragon . exit") == ["2:C1"]


def test_a_cleared_monster_lends_no_disguise():
    assert obstacles_of("page 2\nentrance troll troll exit") == ["2:B1", "2:C1"]


def test_one_cleared_junction_serves_the_trip_to_a_weapon_and_the_way_on():
    drawing = """
        page 2
        . # sword # # # #
        . # . # # # #
        entrance . # . dragon dragon exit
    """
    assert obstacles_of(drawing) == ["2:C3"]


def test_of_two_ways_as_easy_the_longer_is_taken_for_the_authors():
    assert obstacles_of("page 2\nentrance # exit\n. # .\n. # .\n. # .") == ["2:B4"]


def test_a_count_that_may_not_be_the_least_is_said_to_be_so():
    sure, unsure = (
        couloir.diagnose(couloir.parse(f"page 2\n{row}"), limit=0)
        for row in ("entrance # . # exit", "sword # entrance # . dragon dragon exit")
    )
    assert (sure.fewest, len(sure.obstacles), unsure.fewest, len(unsure.obstacles)) == (True, 2, False, 2)
    assert "may have fewer" in " ".join(overview(unsure))


@pytest.mark.slow
def test_a_barred_way_that_a_requirement_implies_is_opened(assert_sound):
    book = couloir.parse("require: 2:B1\npage 2\nentrance sword # . dragon .\n. # # # # .\n. . . . . exit")
    found = couloir.diagnose(book, limit=1)
    assert [str(obstacle.cell) for obstacle in found.obstacles] == ["2:C1"]
    assert_sound(book, found.fixes[0])


@pytest.mark.slow
def test_an_open_area_is_told_once_and_walled():
    book = couloir.parse("\n".join(f"page {page}\n" + ". . . . . . .\n" * 7 for page in (2, 3, 4, 5)))
    book = book.with_tiles({book.locate("2:A1"): "entrance", book.locate("5:G7"): "exit"})
    found = couloir.diagnose(book, limit=1)
    assert (len(found.faults), len(found.leaks)) == (1, 1)
    assert "is open" in found.faults[0].text
    assert couloir.check(found.fixes[0].book).ok


def test_someone_who_waits_is_shown_each_fault_once(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    found = couloir.diagnose(couloir.parse("page 2\nentrance # . . . # exit"), limit=0)
    with progress.Progress() as shown:
        for _time in range(2):
            shown.keep(news(found))
            shown.tick()
    assert capsys.readouterr().err.splitlines() == ["The way is barred at 2:B1.", "The way is barred at 2:F1."]
