"""Blocks of cells, such as $B$3:C4, and where they are once rows and columns have been put in or taken out."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from couloir.base.book import column_name, column_number

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384

_CELL, _COLUMN, _ROW = r"\$?[A-Za-z]{1,3}\$?[0-9]{1,7}", r"\$?[A-Za-z]{1,3}", r"\$?[0-9]{1,7}"
RANGE = rf"{_CELL}(?::{_CELL})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}"
_CORNER = re.compile(r"(\$?)([A-Za-z]*)(\$?)([0-9]*)")


class Shift:
    """Rows or columns put in, as a count after each old one, and others taken out."""

    def __init__(self, inserted: Mapping[int, int] | None = None, removed: frozenset[int] = frozenset()) -> None:
        self.inserted, self.removed = inserted or {}, removed

    def __bool__(self) -> bool:
        return bool(self.inserted or self.removed)

    @cached_property
    def _steps(self) -> tuple[list[int], list[int]]:
        places = sorted({*self.inserted, *self.removed})
        return places, [0, *accumulate(self.inserted.get(at, 0) - (at in self.removed) for at in places)]

    def __call__(self, number: int) -> int:
        """Where a row is afterwards. For one that is taken out, where the next is."""
        places, totals = self._steps
        return number + totals[bisect_left(places, number)]

    def end(self, number: int) -> int:
        """Where a range that ended at this row ends afterwards."""
        return self(number) - (number in self.removed)


class Block(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        return f"{column_name(self.left)}{self.top}:{column_name(self.right)}{self.bottom}"

    @property
    def is_cell(self) -> bool:
        return self.top == self.bottom and self.left == self.right

    def meets(self, other: "Block") -> bool:
        rows = self.top <= other.bottom and other.top <= self.bottom
        return rows and self.left <= other.right and other.left <= self.right

    def holds(self, other: "Block") -> bool:
        rows = self.top <= other.top and other.bottom <= self.bottom
        return rows and self.left <= other.left and other.right <= self.right


@cache
def _column(letters: str) -> int:
    if len(letters) > 3 or not (letters.isalpha() or not letters):
        raise ValueError(letters)
    return column_number(letters)


def position(address: str) -> tuple[int, int]:
    """The row and the column of B3. What the address leaves out is 0."""
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :] or 0), _column(letters.replace("$", ""))


def block(text: str) -> Block:
    first, _colon, last = text.partition(":")
    (top, left), (bottom, right) = position(first), position(last or first)
    top, bottom = sorted((top or 1, bottom or LAST_ROW))
    left, right = sorted((left or 1, right or LAST_COLUMN))
    return Block(top, left, bottom, right)


def moved(text: str, rows: Shift, columns: Shift) -> str:
    """One range, with its dollar signs, once rows and columns have moved."""

    def corner(address: str, row: Callable[[int], int], column: Callable[[int], int]) -> str:
        parts = _CORNER.fullmatch(address)
        assert parts
        letters = parts[2] and column_name(min(column(_column(parts[2])), LAST_COLUMN))
        return parts[1] + letters + parts[3] + (parts[4] and str(min(row(int(parts[4])), LAST_ROW)))

    first, colon, last = text.partition(":")
    return corner(first, rows, columns) + colon + (last and corner(last, rows.end, columns.end))
