"""Drafts that no single recipe fills, because several blanks must agree. A solver chooses them together."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import brute
import couloir
from couloir.formats import to_bytes
from couloir.game.game import Game
from couloir.generator.build import generate
from couloir.generator.drafts.tile_solver import TileSolver
from couloir.generator.request import AttemptFailed

DRAFTS = Path(__file__).parents[2] / "instances" / "drafts"
STRAIGHT = "route: 2:A2 2:B2 2:C2 2:D2\n"


@pytest.fixture(autouse=True)
def without_recipes(monkeypatch):
    monkeypatch.setattr("couloir.generator.drafts.by_guessing._MOST_ROUNDS", 0)


def draft_of(lines, *rows):
    return couloir.parse(lines + "page 2\n" + "\n".join(rows), draft=True)


def filled(draft, **options):
    book = generate(draft=draft, **options)
    assert [cell for cell in draft.cells() if draft.tile(cell) not in ("?", book.tile(cell))] == []
    assert book.route == (draft.route or book.route)
    assert set(draft.required) <= set(book.required)
    assert brute.read(to_bytes(replace(book, route=()), ".book").decode()).verdict() == "unique"
    assert couloir.check(book).ok
    return book


@pytest.mark.slow
@pytest.mark.parametrize("with_route", [True, False])
@pytest.mark.parametrize("seed", range(2))
def test_a_sound_book_with_cells_rubbed_out_is_filled(seed, with_route):
    book, rng = couloir.load(DRAFTS / "sound.book"), Random(seed)
    cells = [cell for cell in book.cells() if book.tile(cell) not in ("entrance", "exit")]
    draft = book.with_tiles(dict.fromkeys(rng.sample(cells, 20), "?"))
    filled(draft if with_route else replace(draft, route=(), required=()))


@pytest.mark.parametrize("lines", ["", "route: 2:C1 2:C2 2:C3\n", "route: 2:C1 ... 2:C3\n"])
def test_two_blanks_that_only_work_together(lines):
    """Only two Giants, one at each end of its row, can crush the Troll."""
    draft = draft_of(lines, "# # entrance # #", "? # troll # ?", "# # exit # #")
    book = filled(draft, without=["chuck"])
    assert book.pages[0][1] == ("giant", "wall", "troll", "wall", "giant")


def test_a_rule_that_is_left_out_is_not_used():
    draft = draft_of("", "# # entrance # #", "? # troll # ?", "# # exit # #")
    with pytest.raises(couloir.InputError, match="enter 2:C2"):
        generate(draft=draft, without=["chuck", "giant"])


def test_a_required_torch_gets_a_shadow_to_light():
    book = filled(draft_of(STRAIGHT + "require: 2:B1\n", "# torch # #", "entrance ? moss exit"))
    assert book.pages[0][1][1] == "shadow"


def test_the_blanks_stay_plain_if_decorating_them_always_fails(monkeypatch):
    def spoil(*_arguments):
        raise AttemptFailed("spoilt")

    monkeypatch.setattr("couloir.generator.attempt.fill_the_rest", spoil)
    book = filled(draft_of(STRAIGHT, "# # ? ?", "entrance ? shadow exit"))
    assert sorted([*book.pages[0][0][2:], book.pages[0][1][1]]) in (
        ["floor", "spikes", "torch"],
        ["spikes", "spikes", "torch"],
    )


def test_a_weapon_opens_only_what_comes_after_it():
    def choose(row):
        game = Game(couloir.parse(f"page 2\n{row}"))
        solver = TileSolver(game, {row.split().index("moss"): ["moss", "bow"]}, [])
        with solver.demanding():
            solver.require_walk(range(8))
        return solver.solve()

    assert choose("entrance moss . . . . troll exit") == {1: "bow"}
    assert choose("entrance troll . . . . moss exit") is None
