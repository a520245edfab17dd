"""Seeded random books go through the product and the brute force, which must agree.

COULOIR_FUZZ=20 runs twenty times as many books. A failure prints the book's text.
"""

import os
from random import Random

import pytest
from hypothesis import Phase, given, note, reject, settings, strategies

import brute
import couloir
import random_books
from drawn import product_statuses

FUZZ = float(os.environ.get("COULOIR_FUZZ", "1"))
ROUTE_LIMIT = 12
DISPUTES = {f"{name}_dispute": 5 for name in random_books.DISPUTES}


def compare_on(**examples):
    """Make a test of a function of a book's text and a Random, with this many books from each named generator."""

    def decorate(compare):
        @pytest.mark.parametrize("generator", examples)
        def test(generator):
            # A seed near a failing one makes an unrelated book, so there is nothing to gain by shrinking.
            @settings(max_examples=max(1, round(examples[generator] * FUZZ)), phases=[Phase.generate])
            @given(strategies.integers(0, 2**32))
            def compare_one(seed):
                # Hypothesis draws the same seeds for every test that is made here; the name sets them apart.
                rng = Random(f"{compare.__name__} {generator} {seed}")
                text = getattr(random_books, generator)(rng)
                note(text)
                try:
                    compare(text, rng)
                except brute.TooBig:
                    reject()

            compare_one()

        return test

    return decorate


def distinct_routes(game, walks, strict):
    """The traces of the walks, once it is clear that each walk wins along a route of its own."""
    traces = {game.trace(walk, strict) for walk in walks}
    assert all(game.wins(walk) for walk in walks)
    assert all(game.is_route(trace, strict) for trace in traces)
    assert len(traces) == len(walks)
    return traces


def assert_same_verdict(text, strict):
    game = brute.read(text)
    verdict = game.verdict(strict)
    result = couloir.check(couloir.parse(text), strict=strict)
    assert result.verdict == verdict
    assert len(distinct_routes(game, result.routes, strict)) == {"none": 0, "unique": 1, "several": 2}[verdict]


@pytest.mark.slow
@compare_on(fragment=80, jungle_fragment=30, hex_map=3)
def test_opening_boards_agree(text, rng):
    assert product_statuses(text) == brute.read(text).statuses()


@pytest.mark.slow
@compare_on(fragment=25, small_maze=12, jungle_book=6, hex_map=4, **DISPUTES)
def test_boards_agree_after_a_legal_walk_and_an_illegal_move_is_refused(text, rng):
    game = brute.read(text)
    walk = random_books.random_walk(rng, game)
    note(f"after {' '.join(walk)}")
    assert product_statuses(text, walk) == game.statuses(walk)
    for cell in random_books.illegal_moves(rng, game, walk)[:2]:
        note(f"then {cell}")
        with pytest.raises(couloir.InputError):
            product_statuses(text, [*walk, cell])


@pytest.mark.slow
@compare_on(fragment=15, small_maze=25, long_book=20, jungle_book=12, hex_map=12, **DISPUTES)
def test_verdicts_agree_and_each_reported_walk_is_a_route(text, rng):
    assert_same_verdict(text, strict=False)


@pytest.mark.slow
@compare_on(fragment=8, small_maze=8, long_book=3)
def test_strict_verdicts_agree(text, rng):
    assert_same_verdict(text, strict=True)


@pytest.mark.slow
@compare_on(small_maze=10, long_book=4, jungle_book=5, hex_map=5, **DISPUTES)
def test_the_whole_set_of_routes_agrees(text, rng):
    game, strict = brute.read(text), rng.random() < 0.25
    note(f"strict={strict}")
    expected = game.routes(strict)
    result = couloir.routes(couloir.parse(text), strict=strict, limit=ROUTE_LIMIT)
    found = distinct_routes(game, result.routes, strict)
    assert found <= expected
    assert len(found) == min(len(expected), ROUTE_LIMIT)
    if len(expected) != ROUTE_LIMIT:  # with exactly that many, a search may stop without looking for more
        assert result.complete == (found == expected)


@pytest.mark.slow
@compare_on(small_maze=8, jungle_book=3)
def test_an_intended_walk_is_judged_alike(text, rng):
    game = brute.read(text)
    walk = random_books.random_walk(rng, game)
    if not walk:
        reject()
    if rng.random() < 0.7:
        walk = game.winning_walk(after=walk[: rng.choice([1, len(walk) // 2 + 1])]) or walk
    if not game.wins(walk):
        expected = "illegal"
    elif not game.is_route(game.trace(walk)):
        expected = "detour"
    else:
        expected = "confirmed" if game.verdict() == "unique" else "one-of-several"
    note(f"route: {' '.join(walk)}")
    assert couloir.check(couloir.parse(f"{text}route: {' '.join(walk)}\n")).intended == expected


@pytest.mark.slow
@pytest.mark.parametrize("generator", ["small_maze", "jungle_book", "hex_map"])
def test_random_books_get_every_verdict(generator):
    texts = [getattr(random_books, generator)(Random(seed)) for seed in range(15)]
    assert {brute.read(text).verdict() for text in texts} == {"none", "unique", "several"}
