"""A user's own statement of the whole game takes part like ours, and is never believed."""

import re
from pathlib import Path

import pytest

import couloir
from couloir.solve.unrolling.program import SHIPPED

BOOKS = {
    "unique": "page 2\nentrance . .\n. # .\n# # exit\n",
    "several": "page 2\nentrance . .\n. # .\n. . exit\n",
    "none": "page 2\nentrance . #\n. # .\n# . exit\n",
}
MANUAL = (Path(__file__).parents[2] / "docs" / "researchers" / "whole-game.md").read_text(encoding="utf-8")
BY_STEPS = re.search(r"```prolog\n(.*?)```", MANUAL, re.DOTALL)[1]
BOARD = BY_STEPS.partition("#program")[0]
AT_ONCE = (
    BOARD
    + """
{ route(Passage) } :- link(_, _, Passage).
reached(Cell) :- tile(Cell, entrance).
reached(To) :- reached(From), link(From, To, Passage), route(Passage).
:- tile(Cell, exit), not reached(Cell).
"""
)


@pytest.fixture
def checked(tmp_path):
    def check(program, text):
        (tmp_path / "mine.lp").write_text(program, encoding="utf-8")
        return couloir.check(couloir.parse(text), encoding=f"whole-game:{tmp_path / 'mine.lp'}")

    return check


@pytest.mark.slow
@pytest.mark.parametrize("verdict", BOOKS)
@pytest.mark.parametrize(
    "program", [AT_ONCE, BY_STEPS, BY_STEPS + "#const imax = 6."], ids=["one shot", "multi-shot", "with imax"]
)
def test_a_sound_program_gives_each_verdict(checked, program, verdict):
    assert checked(program, BOOKS[verdict]).verdict == verdict


@pytest.mark.slow
def test_a_copy_of_ours_solves_the_same_problem(couloir_command, tmp_path):
    (tmp_path / "copy.lp").write_bytes(SHIPPED.read_bytes())
    couloir.save(couloir.family("bows", 2), tmp_path / "my.book")
    words = ("--encoding", "whole-game", "--encoding", f"whole-game:{tmp_path / 'copy.lp'}", "--json")
    ours, copy = couloir_command("compare", tmp_path / "my.book", *words).data["runs"]
    assert (copy["verdict"], copy["queries"]) == ("unique", ours["queries"])
    assert copy["clauses"] == pytest.approx(ours["clauses"], rel=0.2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "text", "reason"),
    [
        (":- #true.", BOOKS["unique"], "misses a walk"),
        (":- #true.", "route: 2:A1 ... 2:C3\n" + BOOKS["unique"], "control question"),
        (":- #true.", BOOKS["none"], "control question"),
        (BOARD + "route(Passage) :- link(_, _, Passage).", BOOKS["unique"], "control question"),
        (AT_ONCE + ":- traced(_).", BOOKS["unique"], "control question"),
        (AT_ONCE + ":- traced(_).", BOOKS["several"], "misses a walk"),
        (BY_STEPS + "#const imax = 3.", BOOKS["unique"], "misses a walk"),
        ("", BOOKS["unique"], "does not exist"),
        (AT_ONCE, "page 2\nentrance troll exit\n", "does not exist"),
    ],
    ids=[
        "no",
        "no, given the route",
        "no, rightly",
        "no walker",
        "unique",
        "not several",
        "short",
        "empty",
        "no rules",
    ],
)
def test_an_unsound_program_gives_no_verdict(checked, program, text, reason):
    result = checked(program, text)
    assert (result.verdict, reason in result.reason) == ("undecided", True)


def test_a_copy_of_ours_says_that_it_lacks_a_book_s_house_rules(checked):
    result = checked(SHIPPED.read_text(encoding="utf-8"), "rules: keys\npage 2\nentrance key door exit\n")
    assert (result.verdict, "this book's rules" in result.reason) == ("undecided", True)


@pytest.mark.parametrize("command", ["check", "compare"])
@pytest.mark.parametrize("name", ["whole-game:", "whole-game:nowhere.lp"])
def test_a_missing_file_is_bad_input(couloir_command, tmp_path, command, name):
    (tmp_path / "my.book").write_text(BOOKS["unique"])
    ran = couloir_command(command, tmp_path / "my.book", "--encoding", name)
    assert (ran.status, "no such encoding file" in ran.err) == (2, True)
