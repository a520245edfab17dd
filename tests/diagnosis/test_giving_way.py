"""What a fix costs, and the fixes in which the author's lines give way."""

import pytest

import couloir
from couloir.cli.diagnosis_text import report_text

# The Mask's run may end by 2:D2 or by 2:E1.
MASK = """
route: 2:A1 2:B1 2:C1 2:D1 2:D2 2:E2 2:F2
page 2
entrance mask troll troll troll #
#        #    #     troll .     exit
"""


@pytest.mark.slow
def test_the_route_gives_way_where_that_keeps_an_idea_whole(assert_sound):
    book = couloir.parse("lock: 2:E1\n" + MASK)
    (fix,) = couloir.diagnose(book, limit=1).fixes
    assert [str(cell) for cell, _tile in fix.edits] == ["2:D2"]
    assert "Let the route pass through 2:E1 in place of 2:D2." in fix.text
    assert not fix.balance.gives_up
    assert_sound(book, fix)


@pytest.mark.slow
def test_apply_writes_the_new_route(couloir_command, tmp_path):
    (path := tmp_path / "a.book").write_text("lock: 2:E1\n" + MASK)
    ran = couloir_command("diagnose", path, "--apply", 1, "--limit", 1, "-o", path, "--json")
    assert ran.data["fixes"][0]["route"] == list(map(str, couloir.load(path).route))
    assert couloir.check(couloir.load(path)).intended == "confirmed"


@pytest.mark.slow
def test_a_shortened_run_is_weakened_for_diagnose_and_for_diff(couloir_command, tmp_path):
    text = "page 2\nentrance mask troll troll {} . exit"
    for name, tile in (("old", "troll"), ("new", ".")):
        (tmp_path / f"{name}.book").write_text(text.format(tile))
    told = couloir_command("diff", tmp_path / "old.book", tmp_path / "new.book").out
    assert "Ideas weakened:" in told
    assert "Ideas lost:" not in told
    book = couloir.parse("lock: 2:E1\nlock: 2:E2\n" + MASK.replace("route: 2:A1 2:B1", "route: 2:A1 ... 2:B1"))
    found = couloir.diagnose(book, limit=3)
    costly = [fix for fix in found.fixes if couloir.diff(book, fix.book).ideas_lost and not fix.route]
    assert costly
    assert all(fix.balance.gives_up for fix in costly)
    assert "It weakens: the Mask" in report_text(found, book, color=False)


@pytest.mark.parametrize("line", ["require: 2:B1", "trap: 2:B1"])
def test_a_line_that_nothing_can_make_true_is_dropped(assert_sound, line):
    book = couloir.parse(f"{line}\nlock: 2:B1\npage 2\nentrance moss exit")
    found = couloir.diagnose(book)
    assert ([(fix.edits, fix.dropped) for fix in found.fixes], found.fewest_edits) == ([((), (line,))], None)
    assert_sound(book, found.fixes[0])


@pytest.mark.slow
def test_a_line_that_holds_is_not_dropped_with_a_false_one(assert_sound):
    book = couloir.parse("require: 2:B1 2:D1\nlock: 2:A1-E1\npage 2\nentrance sword dragon moss exit")
    (fix,) = couloir.diagnose(book).fixes
    assert (fix.dropped, fix.text) == (("require: 2:D1",), "Take 2:D1 off the require: line.")
    assert_sound(book, fix)


def test_a_mistyped_step_is_put_right_with_no_edit(assert_sound):
    book = couloir.parse("route: 2:A1 2:B2\npage 2\nentrance .\n# exit")
    (fix,) = couloir.diagnose(book, limit=1).fixes
    assert (fix.edits, [str(cell) for cell in fix.route]) == ((), ["2:A1", "2:B1", "2:B2"])
    assert_sound(book, fix)


@pytest.mark.slow
def test_a_route_that_gives_way_brings_no_edit_that_only_the_old_one_needed(assert_sound):
    book = couloir.parse("route: 2:A1 2:B1 2:B2 2:C2 2:C1\npage 2\nentrance . exit\n# ogre .")
    fix = couloir.diagnose(book).fixes[0]
    assert (fix.edits, fix.text) == ((), "Let the route leave out 2:B2, 2:C2.")
    assert_sound(book, fix)
