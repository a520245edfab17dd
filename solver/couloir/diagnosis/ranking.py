"""Which of two fixes is the better. The easiest edit is usually to delete the puzzle, so edits count last."""

from collections import Counter
from typing import NamedTuple

from couloir.diagnosis.masks import Edits
from couloir.diagnosis.stock import Stock


class Rank(NamedTuple):
    """Lower is better, field by field. It is exact for a fix, and an estimate for a change that is being screened."""

    given_up: int  # ideas that are lost or weakened
    powers: int  # new rooms and new powers
    unmet: int  # the author's lines that a fix changes; or what a change leaves wrong
    not_back: int  # minus the ideas that it brings back
    edits: int

    @property
    def is_harmless(self) -> bool:
        return not (self.given_up or self.powers)


def new_powers(stock: Stock, edits: Edits, *, makes_room: bool) -> int:
    """How many weapons, and tiles that act on all around them, the book gains; and one more for a new room.

    A tile that is moved or corrected is not new, nor is a weapon that the book's lines call for. Nor is a room that a
    filler brings back, as round an Oracle who lacked a monster.
    """
    habits = stock.habits
    added = Counter(
        tile
        for cell, tile in edits.items()
        if (tile in habits.weapons and cell not in stock.awaiting)
        or (tile in habits.loud and tile not in habits.siblings.get(stock.tiles[cell], ()))
    )
    added -= Counter(stock.tiles[cell] for cell in edits)
    return added.total() + (makes_room and any(tile not in stock.fillers for tile in edits.values()))
