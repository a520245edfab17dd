"""The treatment of wide books, forced onto small ones, and the benchmark's kinds of long book."""

import os
import runpy
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import brute
import couloir
import random_books
from couloir.game.game import Game
from couloir.solve.search.finder import Finder

FUZZ = int(os.environ.get("COULOIR_FUZZ", "1"))
LONG = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "long_books.py"))


@pytest.mark.slow
@pytest.mark.parametrize("generator", ["fragment", "small_maze", "jungle_book", "hex_map"])
def test_a_book_that_is_taken_to_be_wide_gets_the_brute_forces_verdict_and_routes(generator, monkeypatch):
    monkeypatch.setattr(Finder, "is_wide", True)
    for seed in range(8 * FUZZ):
        text, strict = getattr(random_books, generator)(Random(f"wide {seed}")), seed % 4 == 3
        game = brute.read(text)
        result = couloir.check(couloir.parse(text), strict=strict)
        try:
            assert result.verdict == game.verdict(strict), text
            traces = {game.trace(walk, strict) for walk in result.routes}
            assert len(traces) == len(result.routes) and all(game.is_route(each, strict) for each in traces), text
        except brute.TooBig:
            continue


@pytest.mark.slow
@pytest.mark.parametrize("verdict", ["unique", "several", "none"])
@pytest.mark.parametrize("kind", LONG["KINDS"])
def test_a_long_book_gets_its_verdict_with_no_more_moves_a_page_than_a_short_one(kind, verdict, monkeypatch):
    played, play = Counter(), Game.play

    def counted(game, move, state):
        played[len(game.book.pages)] += 1
        return play(game, move, state)

    monkeypatch.setattr(Game, "play", counted)
    # The direct search has one allowance for any length, which these short books would not use up.
    monkeypatch.setattr("couloir.solve.search.crowded._EFFORT", 2000)
    for pages in 30, 90:
        assert couloir.check(couloir.parse(LONG["long_book"](kind, verdict, pages))).verdict == verdict
    assert played[90] < 6 * played[30]  # nine times as many would be the square
