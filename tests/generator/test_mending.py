"""Drafts in which several blanks must agree. The solver chooses them together."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import brute
import couloir
from couloir.formats import to_bytes
from couloir.generator.build import generate

DRAFTS = Path(__file__).parents[2] / "instances" / "drafts"
STRAIGHT = "route: 2:A2 2:B2 2:C2 2:D2\n"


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


@pytest.mark.slow
@pytest.mark.parametrize("lines", ["", "route: 2:C1 2:C2 2:C3\n", "route: 2:C1 ... 2:C3\n"])
def test_two_blanks_that_only_work_together(lines):
    """Only two Giants, one at each end of its row, can crush the Troll."""
    draft = draft_of(lines, "# # entrance # #", "? # troll # ?", "# # exit # #")
    book = filled(draft, without=["chuck"])
    assert book.pages[0][1] == ("giant", "wall", "troll", "wall", "giant")


@pytest.mark.slow
def test_a_rule_that_is_left_out_is_not_used():
    draft = draft_of("", "# # entrance # #", "? # troll # ?", "# # exit # #")
    with pytest.raises(couloir.InputError, match="enter 2:C2"):
        generate(draft=draft, without=["chuck", "giant"])


def test_a_required_torch_gets_a_shadow_to_light():
    book = filled(draft_of(STRAIGHT + "require: 2:B1\n", "# torch # #", "entrance ? moss exit"))
    assert book.pages[0][1][1] == "shadow"
