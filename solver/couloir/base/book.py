"""A book as its author printed it: pages of tile names, and the lines that go with them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.showing import Pictured, short_repr

EMPTY = "."
UNDECIDED_TILE = "?"  # only in a draft, for the generator to fill

_ADDRESS = re.compile(r"([0-9]{1,9}):([A-Za-z]{1,3})([0-9]{1,6})")


@lru_cache(maxsize=1024)
def column_name(column: int) -> str:
    """A, B, ..., Z, AA, AB, ... for 1, 2, ..."""
    name = ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        name = chr(ord("A") + letter) + name
    return name


def spread_of(page: int) -> int:
    """The number of the spread that shows a page: an even page on the left, and the next one on the right."""
    return page // 2


def pages_of_spread(spread: int) -> range:
    return range(2 * spread, 2 * spread + 2)


def column_number(name: str) -> int:
    """1, 2, ... for A, B, ..., in either case."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(name.upper())))


class Cell(NamedTuple):
    """A cell of a page. Columns and rows count from 1, and `str` gives the address: `Cell(3, 2, 2)` is 3:B2."""

    page: int
    column: int
    row: int

    def __str__(self) -> str:
        return f"{self.page}:{column_name(self.column)}{self.row}"

    @property
    def spread(self) -> int:
        return spread_of(self.page)

    @classmethod
    def parse(cls, address: str) -> Self:
        match = _ADDRESS.fullmatch(address.strip())
        if not match:
            message = _("{text!r} is not a cell; write the page, the column and the row, as in 3:B2")
            raise InputError(message.format(text=address[:40]))
        return cls(int(match[1]), column_number(match[2]), int(match[3]))


def addresses(cells: Iterable[Cell]) -> list[str]:
    return [str(cell) for cell in cells]


Walk = tuple[Cell, ...]
Page = tuple[tuple[str, ...], ...]


class Rectangle(NamedTuple):
    """A rectangle of the strip, by two opposite corners in either order."""

    corner: Cell
    opposite: Cell

    def __str__(self) -> str:
        if self.corner == self.opposite:
            return str(self.corner)
        if self.corner.page == self.opposite.page:
            return f"{self.corner}-{column_name(self.opposite.column)}{self.opposite.row}"
        return f"{self.corner}-{self.opposite}"

    def covers(self, cell: Cell) -> bool:
        left, right = sorted((self.corner[:2], self.opposite[:2]))
        top, bottom = sorted((self.corner.row, self.opposite.row))
        return left <= cell[:2] <= right and top <= cell.row <= bottom


class Comment(NamedTuple):
    """An author's remark, above or `beside` what `at` names: "page 3", "page 3 row 2", "room 1", "end" or "top"."""

    text: str
    at: str = "top"
    beside: bool = False


@dataclass(frozen=True)
class Origin:
    """Where a book came from. House rule files are read from `folder`; without one, only shipped packs load."""

    name: str = ""
    folder: Path | None = None
    comments: tuple[Comment, ...] = ()


@dataclass(frozen=True)
class Book(Pictured):
    """A whole book. Tiles go by their English names: "wolf", "wall", ".", "3", "weak-left"."""

    first_page: int
    pages: tuple[Page, ...]
    title: str = ""
    readings: tuple[tuple[str, str], ...] = ()
    local_rules: tuple[tuple[int, str], ...] = ()  # a page, and a rule that holds on its spread
    rooms: tuple[Rectangle, ...] = ()
    route: tuple[Cell | None, ...] = ()  # None stands for "..."
    required: tuple[Cell, ...] = ()
    locks: tuple[Rectangle, ...] = ()
    house_rules: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    origin: Origin = field(default=Origin(), compare=False)
    traps: tuple[Cell, ...] = ()  # tiles that must guard
    authors: tuple[str, ...] = ()
    preface: tuple[str, ...] = ()  # paragraphs
    colophon: tuple[str, ...] = ()
    chapters: tuple[tuple[int, str], ...] = ()  # a page, and a heading for it
    texts: tuple[tuple[int, str], ...] = ()  # a page, and one of its paragraphs
    subtitle: str = ""
    blurb: tuple[str, ...] = ()  # paragraphs for the back cover
    cover: str = ""  # the name of a picture, from the book's folder

    __repr__ = short_repr

    @property
    def rows(self) -> int:
        return len(self.pages[0])

    @property
    def columns(self) -> int:
        return len(self.pages[0][0])

    @property
    def last_page(self) -> int:
        return self.first_page + len(self.pages) - 1

    @property
    def page_numbers(self) -> range:
        return range(self.first_page, self.last_page + 1)

    def has(self, cell: Cell | str) -> bool:
        if isinstance(cell, str):
            cell = Cell.parse(cell)
        return cell.page in self.page_numbers and 1 <= cell.column <= self.columns and 1 <= cell.row <= self.rows

    def tile(self, cell: Cell | str) -> str:
        if isinstance(cell, str):
            cell = self.locate(cell)
        return self.pages[cell.page - self.first_page][cell.row - 1][cell.column - 1]

    def cells(self) -> Iterator[Cell]:
        """Every cell, column by column along the strip."""
        for page in self.page_numbers:
            for column in range(1, self.columns + 1):
                for row in range(1, self.rows + 1):
                    yield Cell(page, column, row)

    def with_tiles(self, edits: Mapping[Cell, str] | Mapping[str, str]) -> Self:
        """The same book with some tiles replaced, each named by its cell or its address."""
        pages, edited = list(self.pages), dict[int, list[list[str]]]()
        for place, tile in edits.items():
            cell = self.locate(place)
            index = cell.page - self.first_page
            if index not in edited:
                edited[index] = [list(row) for row in pages[index]]
            edited[index][cell.row - 1][cell.column - 1] = tile
        for index, rows in edited.items():
            pages[index] = tuple(map(tuple, rows))
        return replace(self, pages=tuple(pages))

    def with_readings(self, readings: Mapping[str, str]) -> Self:
        """The same book with some readings chosen anew."""
        return replace(self, readings=tuple({**dict(self.readings), **readings}.items()))

    def without_words(self) -> Self:
        """The same book without its title or any other text that is only printed."""
        without_cover = replace(self, title="", subtitle="", authors=(), blurb=(), cover="")
        return replace(without_cover, preface=(), colophon=(), chapters=(), texts=())

    def excerpt(self, pages: range) -> Self:
        """These pages alone, under their own numbers and the same rules. No line that names a cell is kept."""
        first, last = max(self.first_page, pages.start), min(self.last_page, pages.stop - 1)
        spreads = range(spread_of(first), spread_of(last) + 1)
        return replace(
            self.without_words(),
            first_page=first,
            pages=self.pages[first - self.first_page : last - self.first_page + 1],
            local_rules=tuple(
                (min(max(page, first), last), rule) for page, rule in self.local_rules if spread_of(page) in spreads
            ),
            rooms=(),
            route=(),
            required=(),
            locks=(),
            traps=(),
        )

    def locate(self, cell: Cell | str) -> Cell:
        """The cell, or the cell at this address. One that is off the book is bad input."""
        found = Cell.parse(cell) if isinstance(cell, str) else cell
        if not self.has(found):
            message = _("{cell} is off the book, which runs from {first} to {last}")
            last = Cell(self.last_page, self.columns, self.rows)
            raise InputError(message.format(cell=found, first=Cell(self.first_page, 1, 1), last=last))
        return found


def spread_pages(book: Book, page: int) -> list[int]:
    """The one or two pages of the book that lie open with this one."""
    return [each for each in pages_of_spread(spread_of(page)) if each in book.page_numbers]


def local_rules(book: Book, page: int) -> list[str]:
    """Those that hold on the page, wherever on its spread they are written."""
    return list(dict.fromkeys(rule for where, rule in book.local_rules if spread_of(where) == spread_of(page)))


def blank(book: Book, first_page: int, pages: int, columns: int, rows: int) -> Book:
    """Empty pages under the book's readings, settings and house rules."""
    empty = Book(first_page, (((EMPTY,) * columns,) * rows,) * pages, origin=book.origin)
    return replace(empty, readings=book.readings, house_rules=book.house_rules, settings=book.settings)


def is_draft(book: Book) -> bool:
    """Whether some cell is still a `?`."""
    return any(UNDECIDED_TILE in row for page in book.pages for row in page)
