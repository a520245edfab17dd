"""What is said of each fault is true: its mend closes it, and its two ways join the same cells."""

import pytest

import couloir
from couloir.cli.diagnosis_text import report_text
from couloir.diagnosis.diagnosis import diagnose

OPEN = "page 2\nentrance . .\n. . .\n. . exit"
HEXES = "rules: hexcrawl\nset: food=0\npage 2\nentrance rations #\n. rough #\n. rough exit"
TWO_HALLS = "page 2\nentrance . . # # # . . .\n. . . . . . . . .\n. . . # # # . . exit"


def report(text):
    book = couloir.parse(text)
    return report_text(diagnose(book), book, color=False)


@pytest.mark.slow
@pytest.mark.parametrize("text", [OPEN, HEXES, TWO_HALLS])
def test_a_mend_alone_closes_its_fault(text):
    book = couloir.parse(text)
    for fault in diagnose(book, limit=2).faults:
        left = diagnose(book.with_tiles(dict(fault.mend.edits)), limit=0)
        assert left.verdict != "none"
        assert all(len(set(other.cells) & set(fault.cells)) <= 1 for other in left.faults)


def test_a_mend_holds_the_edits_elsewhere_that_it_relies_on():
    book = couloir.parse("rules: hexcrawl\nset: food=1\npage 2\nentrance . . . rough .\nrough . . rations . exit")
    for fault in diagnose(book, limit=2).faults:
        left = diagnose(book.with_tiles(dict(fault.mend.edits)), limit=0)
        assert {leak.second for leak in fault.leaks}.isdisjoint(leak.second for leak in left.leaks)


@pytest.mark.slow
def test_an_area_that_no_single_wall_helps_gets_a_fix(assert_sound):
    book = couloir.parse(HEXES)
    (fix,) = diagnose(book, limit=1).fixes
    assert [tile for _cell, tile in fix.edits] == ["wall", "wall"]
    assert_sound(book, fix)


def test_both_ways_of_a_leak_run_from_where_it_parts_to_where_it_rejoins():
    leaks = diagnose(couloir.parse(HEXES), limit=0).leaks
    assert leaks
    for leak in leaks:
        assert {(way[0], way[-1]) for way in (leak.first, leak.second)} == {(leak.parts, leak.rejoins)}


@pytest.mark.slow
def test_every_leak_is_marked_and_no_sentence_is_repeated():
    text = report(f"lock: 2:A1-C3\n{HEXES}")
    keys = [line for line in text.splitlines() if line.startswith("! deadly")]
    assert keys
    assert all("its own way" in key or "the other way" in key for key in keys)
    for fault in diagnose(couloir.parse(HEXES)).faults:
        sentences = fault.text.removesuffix(".").split(". ")
        assert len(sentences) == len(set(sentences))


def test_a_side_trip_is_to_be_dropped_before_any_tile_changes():
    text = report("route: 2:A1 2:A2 2:A1 2:B1 2:C1\npage 2\nentrance . exit\n. # #")
    assert "Fix 1: Let the route leave out 2:A2." in text
    assert not any("Mend" in line and "room" in line for line in text.splitlines())


def test_a_requirement_on_an_empty_cell_is_not_blamed_on_a_lock():
    text = report("require: 2:B1\nlock: 2:A1-C1\npage 2\nentrance . exit")
    assert "can never hold" in text
    assert "lock:" not in text


@pytest.mark.slow
def test_the_obstacle_may_be_where_a_house_rules_move_lands(tmp_path):
    (tmp_path / "beast.lp").write_text(
        "kind(beast, creature).\nmove(F,T,slant) :- tile(F,beast), place(F,X,Y), place(T,X+1,Y+1), safe(T)."
    )
    (tmp_path / "a.book").write_text("rules: beast.lp\npage 2\nentrance beast # #\n# # ogre exit")
    book = couloir.load(tmp_path / "a.book")
    assert [str(obstacle.cell) for obstacle in diagnose(book, limit=0).obstacles] == ["2:C2"]
    assert "Ogre" in str(couloir.why(book, "2:B1", "2:C2"))


def test_the_obstacle_may_be_where_a_jump_lands():
    found = diagnose(couloir.parse("page 2\nentrance bridge chasm ogre exit"), limit=0)
    assert [str(obstacle.cell) for obstacle in found.obstacles] == ["2:D1"]


def test_moves_that_would_clash_only_on_a_safe_cell_are_no_error():
    found = diagnose(couloir.parse("rules: jungle\nset: movement=9\npage 2\nentrance mask ogre ogre # exit"), limit=0)
    assert [str(obstacle.cell) for obstacle in found.obstacles][-1] == "2:E1"


@pytest.mark.parametrize(
    ("drawing", "tiles"),
    [
        ("entrance . . . . spikes ogre #\n# bow # # . . 0 exit", ["1"]),
        ("entrance . . . . . ogre exit\n# bow # # # # # #", ["bow", "."]),
    ],
)
def test_a_weapon_off_the_walk_is_moved_only_to_spare_a_creature(drawing, tiles):
    (fix,) = diagnose(couloir.parse(f"page 2\n{drawing}"), limit=1).fixes
    assert [tile for _cell, tile in fix.edits] == tiles
