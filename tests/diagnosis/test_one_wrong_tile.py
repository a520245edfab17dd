"""Break a sound book by one tile, and the first fix is one edit, unless it puts an idle weapon to use."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import couloir
import random_books
from couloir.diagnosis.diagnosis import diagnose
from couloir.rules.rulebook import rulebook_of

GENERATORS = [random_books.small_maze, random_books.long_book, random_books.jungle_book, random_books.hex_map]


def sound_book(rng, generator):
    """A unique book, and its route."""
    while True:
        book = couloir.parse(generator(rng))
        if (result := couloir.check(book)).ok:
            return book, result.routes[0]


def broken(rng, book, cells):
    """The book with one of these cells changed so that `check` refuses it, and it is still a book."""
    tiles = sorted(rulebook_of(book).tiles.keys() - {"entrance", "exit"})
    cells = [cell for cell in cells if book.tile(cell) not in ("entrance", "exit")]
    while True:
        changed = book.with_tiles({rng.choice(cells): rng.choice(rng.choice([tiles, [".", "wall"]]))})
        try:
            if not couloir.check(changed).ok:
                return changed
        except couloir.InputError:
            continue


@pytest.mark.slow
@pytest.mark.parametrize("with_route", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_the_first_fix_is_one_edit_that_brute_force_confirms(assert_sound, seed, with_route):
    rng = Random(2 * seed + with_route)
    book, route = sound_book(rng, GENERATORS[seed % len(GENERATORS)])
    book = broken(rng, replace(book, route=route if with_route else ()), book.cells())
    (fix,) = diagnose(book, limit=1).fixes
    if len(fix.edits) != 1:
        (arrival, origin), (_move,) = fix.edits, fix.mends
        assert arrival.tile == book.tile(origin.cell)
        assert any(idea.kind == "weapon" and arrival.cell in idea.cells for idea in fix.balance.restores)
    assert_sound(book, fix)


@pytest.mark.slow
def test_one_wrong_tile_in_the_flagship_gets_one_edit():
    book = couloir.load(Path(__file__).parents[2] / "instances" / "flagship.book")
    route = couloir.check(book).routes[0]
    book = broken(Random(1), replace(book, route=route), route[200:-200])
    (fix,) = diagnose(book).fixes
    assert len(fix.edits) == 1
    assert couloir.check(book.with_tiles(dict(fix.edits))).ok
