"""A real planner, given the exported PDDL, wins just the books that can be won, by walks that replay."""

import os
import runpy
from pathlib import Path
from random import Random

import pytest

import brute
import couloir
import random_books
from couloir.game.game import Game
from couloir.research.comparison.pddl import Task

FUZZ = float(os.environ.get("COULOIR_FUZZ", "1"))
PLANNER = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "planner.py"))
needs_planner = pytest.mark.skipif(not PLANNER["driver"](), reason="up-fast-downward has no build for this platform")

# Ten Rats are hostile together, which a sum decides. Here are eleven, and each Bow shoots one.
RATS = "page 2\nentrance bow {} rat exit # # # # #\n" + "# # # # # # # # # #\n" * 4 + "rat " * 10
# The Bow shoots a Giant, which brings back the crushed Reaper, whose zone covers the Bow's own cell.
BACKFIRE = "page 2\n# giant #\n# # #\n# # #\n# # #\n# exit #\nentrance bow #\n# # #\n# reaper #\n# giant #\n"
BOOKS = {
    "two rats shot": couloir.parse(RATS.format("bow")),
    "one rat shot": couloir.parse(RATS.format(".")),
    "unsafe on arrival": couloir.parse(BACKFIRE),
    "a loop of bites": couloir.family("horde", 2, verdict="none"),
    "a sword lost": couloir.family("swords", 3, verdict="none"),
    "keys": couloir.family("keys", 2),
    "a key short": couloir.family("keys", 2, verdict="none"),
    "a point short": couloir.family("budget", 2, verdict="none"),
    "starved": couloir.parse("rules: hexcrawl\nset: food=1\npage 2\nentrance rough rough rough . exit\n"),
    "fed": couloir.parse("rules: hexcrawl\nset: food=1\npage 2\nentrance rough rough rough rations exit\n"),
    "masked": couloir.parse("page 2\nentrance mask troll troll exit\n"),
    "deadly entrance": couloir.parse("page 2\nlava entrance exit\n"),
}


def wins_by_planner(book):
    game = Game(book)
    task = Task(game)
    found = PLANNER["plan"](task.domain(), task.problem())
    assert not found.solvable or game.wins([game.entrance, *game.path(found.steps)])
    return found.solvable


@pytest.mark.slow
@needs_planner
@pytest.mark.parametrize("name", BOOKS)
def test_the_planner_wins_what_can_be_won(name):
    assert wins_by_planner(BOOKS[name]) == (name in ("two rats shot", "keys", "fed", "masked"))


@pytest.mark.slow
@needs_planner
@pytest.mark.parametrize("generator", ["small_maze", "jungle_book", "hex_map"])
def test_the_planner_gives_the_brute_force_s_verdict(generator):
    for seed in range(round(FUZZ)):
        text = getattr(random_books, generator)(Random(f"pddl {generator} {seed}"))
        try:
            verdict = brute.read(text).verdict()
        except brute.TooBig:
            continue
        book = couloir.parse(text)
        assert wins_by_planner(book) == (verdict != "none"), text
        if verdict != "none":
            game = Game(book)
            task, trace = Task(game), sorted(game.trace(game.path(couloir.check(book).routes[0])))
            second = trace and PLANNER["plan"](task.domain(), task.problem(one_of=trace)).solvable
            assert bool(second) == (verdict == "several"), text


@pytest.mark.slow
@needs_planner
@pytest.mark.parametrize("verdict", ["unique", "several"])
def test_the_exported_second_route_exists_only_if_there_are_several(couloir_command, tmp_path, verdict):
    couloir.save(couloir.family("horde", 2, verdict=verdict), tmp_path / "my.book")
    couloir_command("compare", tmp_path / "my.book", "--encoding", "landmarks", "--export", tmp_path)
    files = [(tmp_path / f"my.{name}.pddl").read_text() for name in ("domain", "second-route")]
    assert PLANNER["plan"](*files).solvable == (verdict == "several")


def test_a_counter_with_too_many_values_is_refused(couloir_command, tmp_path):
    (tmp_path / "my.book").write_text("rules: hexcrawl\nset: watches=500000\npage 2\nentrance exit\n")
    ran = couloir_command("compare", tmp_path / "my.book", "--encoding", "landmarks", "--export", tmp_path)
    assert ran.status == 0
    assert "the counter watches goes up to 500000" in ran.out
    assert not list(tmp_path.glob("*.pddl"))
