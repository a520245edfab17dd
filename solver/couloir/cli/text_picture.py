"""Spreads drawn in the terminal. A sign before each tile gives its status or its mark, and colour only repeats it."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import groupby

from couloir.base.book import EMPTY, Book, Cell, column_name, local_rules, spread_of
from couloir.base.i18n import _
from couloir.rules.rulebook import Rulebook, rulebook_of

_SHORTEST_NAME = 4
_LONGEST_NAME = 16
_SPINE = " | "


class Sign(StrEnum):
    WALK = "*"
    FIRST = "+"
    SECOND = "="
    WALKER = "@"
    FOCUS = ">"
    CITED = "~"


_SIGNS = {"safe": " ", "deadly": "!", "blocked": "#"}
_COLOURS = {
    " ": "green",
    "!": "red",
    "#": "bright_black",
    Sign.WALK: "black on green",
    Sign.FIRST: "black on cyan",
    Sign.SECOND: "black on yellow",
    Sign.WALKER: "bold bright_white on blue",
    Sign.FOCUS: "bold bright_white on red",
    Sign.CITED: "black on white",
}


@dataclass(frozen=True)
class TextPicture:
    book: Book
    statuses: Mapping[Cell, str]
    color: bool
    marks: Mapping[Cell, Sign] = field(default_factory=dict)
    removed: frozenset[Cell] = frozenset()

    def spreads(self, pages: Iterable[int]) -> str:
        """The spreads that hold these pages. Names are cut to fit the terminal; failing that, pages are stacked."""
        wanted = {spread_of(page) for page in pages}
        shown = [page for page in self.book.page_numbers if spread_of(page) in wanted]
        width = shutil.get_terminal_size((160, 24)).columns
        blocks = []
        for _spread, faces in groupby(shown, spread_of):
            pair = list(faces)
            if widths := self._widths(pair, width):
                blocks.append(self._lines(widths))
            else:
                blocks += [self._lines(self._widths([page], width) or self._widths([page], 10**6)) for page in pair]
        return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)

    def key(self, meanings: Mapping[Sign, str] | None = None) -> str:
        """One line that says what the signs mean."""
        signs = [("!", _("deadly")), ("#", _("blocked")), *(meanings or {}).items()]
        return "   ".join(self._paint(f"{sign} {meaning}", sign) for sign, meaning in signs)

    @cached_property
    def _rulebook(self) -> Rulebook:
        return rulebook_of(self.book)

    def _name(self, cell: Cell) -> str:
        return self._rulebook.tiles[EMPTY if cell in self.removed else self.book.tile(cell)].label

    def _widths(self, pages: list[int], room: int) -> dict[int, list[int]]:
        """For each page, the width of each column's names; or nothing if even the shortest do not fit."""
        rows, columns = range(1, self.book.rows + 1), range(1, self.book.columns + 1)
        longest = {
            page: [max(len(self._name(Cell(page, column, row))) + 1 for row in rows) for column in columns]
            for page in pages
        }
        if self._rulebook.hexagonal:
            longest = {page: [max(map(max, longest.values()))] * len(columns) for page in pages}
        margins = len(str(self.book.rows)) + 1 + len(_SPINE) * (len(pages) - 1)
        for cap in range(_LONGEST_NAME, _SHORTEST_NAME - 1, -1):
            widths = {page: [max(min(cap, each), _SHORTEST_NAME) for each in longest[page]] for page in pages}
            if margins + sum(sum(each) + len(each) + self._indent(each) for each in widths.values()) <= room:
                return widths
        return {}

    def _indent(self, widths: list[int]) -> int:
        """How far the even rows of hexagons sit to the right."""
        return (widths[0] + 1) // 2 if self._rulebook.hexagonal else 0

    def _lines(self, pages: dict[int, list[int]]) -> list[str]:
        margin = len(str(self.book.rows))
        titles, letters = [], []
        for page, widths in pages.items():
            span = sum(widths) + len(widths) + self._indent(widths)
            rules = sorted(local_rules(self.book, page))
            title = _("page {number}").format(number=page) + "".join(f" [{name}]" for name in rules)
            titles.append(f" {title}".ljust(span))
            heads = (f" {column_name(column)}".ljust(width + 1) for column, width in enumerate(widths, 1))
            letters.append("".join(heads).ljust(span))
        lines = [" " * (margin + 1) + (" " * len(_SPINE)).join(parts) for parts in (titles, letters)]
        for row in range(1, self.book.rows + 1):
            faces = []
            for page, widths in pages.items():
                cells = "".join(self._cell(Cell(page, column, row), width) for column, width in enumerate(widths, 1))
                indent = " " * self._indent(widths)
                faces.append(cells + indent if row % 2 else indent + cells)
            lines.append(f"{row:>{margin}} " + _SPINE.join(faces))
        return lines

    def _cell(self, cell: Cell, width: int) -> str:
        sign = self.marks.get(cell) or _SIGNS[self.statuses[cell]]
        name = self._name(cell)[: width if width <= _SHORTEST_NAME else width - 1]
        return self._paint(sign + name, sign) + " " * (width - len(name))

    def _paint(self, text: str, sign: str) -> str:
        if not self.color:
            return text
        from rich.style import Style

        return Style.parse(_COLOURS[sign]).render(text)
