"""Sizes that must grow with the book, and not with its states."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import brute
import couloir
import random_books
from couloir.game.game import Game
from couloir.solve.decision import decide
from couloir.solve.search.finder import Finder
from couloir.solve.search.zones import Precision

STRESS = Path(__file__).parents[2] / "instances" / "stress"


def armed_book(pages):
    """On each page, a Bow in a dead end opens the way, and another that nobody needs opens a dead end."""
    page = ". . . . # # # . . .\n# . # . # # # . # #\n# bow # . . . troll . # #\n# # bow . # # # troll # #\n"
    text = "".join(f"page {number}\n{page}" for number in range(2, pages + 2))
    book = couloir.parse(text)
    return book.with_tiles({couloir.Cell(2, 1, 1): "entrance", couloir.Cell(pages + 1, 10, 1): "exit"})


def sizes(book):
    game = Game(book)
    finder = Finder.of_wins(game)
    decision = decide(finder)
    assert decision.verdict == "unique"
    return len(game.program.rules), len(finder.zones.horn.rules), decision.efforts[-1].clauses


@pytest.mark.slow
def test_ground_rules_horn_rules_and_clauses_grow_linearly_with_the_weapons():
    for small, large in pairwise(sizes(armed_book(pages)) for pages in (10, 40, 160)):
        assert all(after <= 4.4 * before for before, after in zip(small, large, strict=True))


@pytest.mark.parametrize("name", ["far-bows", "crowded-bows", "boss-first"])
def test_hard_books_stay_near_the_size_of_their_route(name):
    book = couloir.load(STRESS / f"{name}.book")
    finder = Finder.of_wins(Game(book))
    assert decide(finder).verdict == "unique"
    assert len(finder.zones.horn.rules) <= 5 * len(book.route)


def test_a_vampire_chain_carries_a_bows_effect_across_thirty_pages():
    page = "thief thief thief\n" + "# # #\n" * 4 + ". . .\n"
    chain = couloir.parse("".join(f"page {number}\n{page}" for number in range(2, 32)))
    tiles = {"2:A1": "vampire", "2:A6": "entrance", "31:C2": "thief", "31:C3": "thief", "31:B3": "exit"}
    tiles |= {"31:C4": ".", "31:C5": "."}
    shut = chain.with_tiles({couloir.Cell.parse(cell): tile for cell, tile in tiles.items()})
    assert couloir.check(shut).verdict == "none"
    assert couloir.check(shut.with_tiles({couloir.Cell.parse("2:B6"): "bow"})).verdict == "unique"


@pytest.mark.parametrize("seed", range(12))
def test_any_precision_gives_the_brute_force_verdict(seed):
    rng = Random(f"precision {seed}")
    text = random_books.small_maze(rng)
    game = Game(couloir.parse(text))
    names = [variable.name for variable in Finder.of_wins(game).abstraction.variables.each]
    precision = Precision({name: rng.choice([0, 1, 3, 1000]) for name in names})
    assert decide(Finder.of_wins(game, precision=precision)).verdict == brute.read(text).verdict()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_loop_formulas_alone_give_the_brute_force_verdict(seed, monkeypatch):
    monkeypatch.setattr("couloir.solve.encoders.circuit._MOST_GROWTH", -2)
    monkeypatch.setattr("couloir.solve.encoders.support._LARGEST_PLAIN_CYCLE", 1)
    text = random_books.small_maze(Random(f"loops {seed}"))
    assert couloir.check(couloir.parse(text)).verdict == brute.read(text).verdict()


@pytest.mark.slow
def test_counters_that_never_bind_add_nothing_to_a_long_book():
    page = ". . rough rations . . .\n# # # # # # #\n"
    book = couloir.parse("rules: hexcrawl\n" + "".join(f"page {number}\n{page}" for number in range(2, 92)))
    book = book.with_tiles({couloir.Cell(2, 1, 1): "entrance", couloir.Cell(91, 7, 1): "exit"})
    assert sizes(book)[1] < 3 * 90 * 7


@pytest.mark.slow
def test_a_budget_that_is_too_small_for_a_long_book_is_never_counted_cell_by_cell():
    book = replace(armed_book(40), house_rules=("jungle",), settings=(("movement", "600"),))
    shortest = couloir.board(replace(book, settings=()), ["2:A1", "...", "41:J1"]).walk
    finder = Finder.of_wins(Game(book))
    assert finder.find() is None
    assert finder.zones.horn.rules == []
    assert finder.zones.least_spent(0) == 2 * (len(shortest) - 1)
