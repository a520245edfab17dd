"""A book with no Exit yet, and a route that stops short of it."""

import pytest

import couloir

NO_EXIT = "page 2\nentrance . . . . # .\n# . . # # # ."


def test_a_book_with_no_exit_gets_its_furthest_walk_and_its_leaks():
    found = couloir.diagnose(couloir.parse(NO_EXIT))
    assert (found.unfinished, str(found.furthest[-1]), found.fixes, found.ok) == ("book", "2:E1", (), False)
    assert [(str(leak.parts), str(leak.rejoins)) for leak in found.leaks] == [("2:B1", "2:C1")]


def test_a_route_drawn_past_where_the_walker_stops_has_its_obstacle():
    found = couloir.diagnose(couloir.parse("route: 2:A1 ... 2:D1\npage 2\nentrance . troll ."))
    assert (found.intended, [str(each.cell) for each in found.obstacles]) == ("unfinished", ["2:C1"])


@pytest.mark.parametrize("row", ["entrance # .", "entrance lava .", "entrance"])
def test_a_walker_who_gets_nowhere_is_no_error(row):
    assert couloir.diagnose(couloir.parse(f"page 2\n{row}")).unfinished == "book"


@pytest.mark.parametrize("row", [". . .", ". . exit", "entrance exit exit", "entrance . entrance"])
def test_any_other_fault_of_the_ends_is_still_bad_input(row):
    with pytest.raises(couloir.InputError):
        couloir.diagnose(couloir.parse(f"page 2\n{row}"))


@pytest.mark.slow
@pytest.mark.parametrize(("language", "word"), [("en", "unfinished"), ("fr", "inachevé")])
def test_the_command_calls_it_unfinished(couloir_command, tmp_path, language, word):
    (tmp_path / "a.book").write_text(NO_EXIT)
    ran = couloir_command("diagnose", tmp_path / "a.book", "--lang", language)
    assert ran.status == 0
    assert ran.out.startswith(word)


def test_a_half_drawn_route_has_no_fault_and_leaves_the_exit_alone(assert_sound):
    book = couloir.parse("route: 2:A1 2:B1\npage 2\nentrance moss . exit")
    found = couloir.diagnose(book)
    assert (found.intended, found.faults, found.fewest_edits) == ("unfinished", (), None)
    assert [(fix.edits, len(fix.route)) for fix in found.fixes] == [((), 4)]
    assert_sound(book, found.fixes[0])


@pytest.mark.slow
def test_the_part_that_is_drawn_is_judged(assert_sound):
    book = couloir.parse("route: 2:A1 2:B1 2:C1\npage 2\nentrance troll . . exit")
    found = couloir.diagnose(book, limit=1)
    assert (found.intended, [str(each.cell) for each in found.obstacles]) == ("unfinished", ["2:B1"])
    assert_sound(book, found.fixes[0])
