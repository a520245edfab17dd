"""A spreadsheet's references, such as Plan!$B$3:C4: which cells a formula reads, and how it follows them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from couloir.base.book import column_name, column_number

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384

_CELL, _COLUMN, _ROW = r"\$?[A-Za-z]{1,3}\$?[0-9]{1,7}", r"\$?[A-Za-z]{1,3}", r"\$?[0-9]{1,7}"
_TOKEN = re.compile(
    r'"(?:[^"]|"")*+"|(?<![\w.$])'
    r"(?:(?P<sheet>'(?:[^']|'')++'|(?:\[[0-9]+\])?[\w.]++)!)?"
    rf"(?:(?P<block>{_CELL}(?::{_CELL})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(!\[])|(?P<word>[^\W\d][\w.]*+\(?))"
)
_CORNER = re.compile(r"(\$?)([A-Za-z]*)(\$?)([0-9]*)")
# Functions that read more than the cells which their arguments name.
_FAR_SIGHTED = {"INDIRECT(", "OFFSET(", "CELL(", "ROW(", "COLUMN(", "SHEET(", "SHEETS(", "SUMIF(", "AVERAGEIF("}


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

    def stretches(self, rows: Shift, columns: Shift) -> bool:
        """Whether rows or columns are put in or taken out inside it."""
        axes = ((rows, self.top, self.bottom), (columns, self.left, self.right))
        return any(first <= at < last for shift, first, last in axes for at in (*shift.inserted, *shift.removed))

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


def _sheet(token: re.Match[str], home: str) -> str:
    name = token["sheet"] or home
    return (name[1:-1].replace("''", "'") if name.startswith("'") else name).casefold()


def blocks_read(formula: str, home: str, names: Mapping[str, str]) -> Iterator[tuple[str, Block] | None]:
    """What a formula on the worksheet `home` reads. None stands for cells that cannot be told from its text."""
    # What is left shows a table's column, a spilled array, or a range between worksheets or between results.
    if re.search(r"[:\[]|#(?![A-Z])", _TOKEN.sub("", formula)):
        yield None
    for token in _TOKEN.finditer(formula):
        word = (token["word"] or "").upper()
        if token["block"]:
            yield _sheet(token, home), block(token["block"])
        elif word in names and names[word].count("$") >= 2 and not re.search(r"[!:][A-Za-z]|[A-Z][0-9]", names[word]):
            yield from blocks_read(names[word], home, {})
        elif word in _FAR_SIGHTED or (word and not word.endswith("(") and word not in ("TRUE", "FALSE")):
            yield None


def shifted(formula: str, home: str, sheet: str, rows: Shift, columns: Shift) -> str:
    """The formula or list of ranges, once rows and columns have moved on the worksheet `sheet`."""

    def corner(text: str, row: Callable[[int], int], column: Callable[[int], int]) -> str:
        parts = _CORNER.fullmatch(text)
        assert parts
        letters = parts[2] and column_name(min(column(_column(parts[2])), LAST_COLUMN))
        return parts[1] + letters + parts[3] + (parts[4] and str(min(row(int(parts[4])), LAST_ROW)))

    def follow(token: re.Match[str]) -> str:
        if not token["block"] or _sheet(token, home) != sheet.casefold():
            return token[0]
        first, colon, last = token["block"].partition(":")
        moved = corner(first, rows, columns) + colon + (last and corner(last, rows.end, columns.end))
        return token[0].removesuffix(token["block"]) + moved

    return _TOKEN.sub(follow, formula)


def renamed(formula: str, names: Mapping[str, str]) -> str:
    """The formula once worksheets have other names. The keys of `names` are casefolded."""

    def follow(token: re.Match[str]) -> str:
        if not token["sheet"] or _sheet(token, "") not in names:
            return token[0]
        return "'{}'".format(names[_sheet(token, "")].replace("'", "''")) + token[0].removeprefix(token["sheet"])

    return _TOKEN.sub(follow, formula)
