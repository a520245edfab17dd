"""A book as ASP facts. Only words that the rules declare get in, so nothing that a user typed becomes a term."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple, Self

from couloir.base.book import Book, Cell, Rectangle
from couloir.rules.library import RuleFile
from couloir.rules.rulebook import Rulebook, term_of

LARGE_PAGE = 400  # cells; a larger page is too slow to ground whole for a question about one corner of it
_RUN = 14  # tiles in one packed fact


class Strip(NamedTuple):
    """The numbers that the rules and the engine give to cells: from 0, down each column, then along the strip."""

    first_page: int
    rows: int
    columns: int
    size: int

    @classmethod
    def of(cls, book: Book) -> Self:
        return cls(book.first_page, book.rows, book.columns, len(book.pages) * book.rows * book.columns)

    @property
    def area(self) -> int:
        """The cells of one page."""
        return self.rows * self.columns

    def number(self, cell: Cell) -> int:
        return ((cell.page - self.first_page) * self.columns + cell.column - 1) * self.rows + cell.row - 1

    def cell(self, number: int) -> Cell:
        along, row = divmod(number, self.rows)
        page, column = divmod(along, self.columns)
        return Cell(self.first_page + page, column + 1, row + 1)

    def beside(self, number: int) -> list[int]:
        """The cells that share a side with this one on the flat strip."""
        row = number % self.rows
        others = (
            number - self.rows,
            number - 1 if row else -1,
            number + 1 if row + 1 < self.rows else -1,
            number + self.rows,
        )
        return [other for other in others if 0 <= other < self.size]

    def inside(self, rectangle: Rectangle) -> list[int]:
        left, right = sorted(self.number(corner) // self.rows for corner in rectangle)
        top, bottom = sorted(corner.row - 1 for corner in rectangle)
        return [along * self.rows + row for along in range(left, right + 1) for row in range(top, bottom + 1)]


def printed_tiles(book: Book) -> list[str]:
    """The tile of each cell, by the cell's number."""
    return [name for page in book.pages for column in zip(*page, strict=True) for name in column]


def tile_terms(book: Book, rulebook: Rulebook) -> list[str]:
    """The same, as the rules write them."""
    names = printed_tiles(book)
    terms = {name: rulebook.tiles[rulebook.tile_named(name)].term for name in set(names)}
    return [terms[name] for name in names]


def book_facts(book: Book, rulebook: Rulebook, cells: Iterable[int] | None = None, *, packed: bool = False) -> str:
    """The facts, with one line of tiles for each page. `packed` puts many in one fact, which clingo reads faster.

    With `cells`, all the others have no tile.
    """
    lines = [f"size({book.rows},{book.columns}). pages({book.first_page},{book.last_page})."]
    for name, value in rulebook.readings_of(book).items():
        lines.append(f"chosen_reading({term_of(name)},{term_of(value)}).")
    for parameter, value in {rulebook.parameter(name): value for name, value in book.settings}.items():
        lines.append(f"chosen_setting({term_of(parameter.name)},{parameter.term(value)}).")
    for page_number, name in book.local_rules:
        lines.append(f"rule_on_page({term_of(rulebook.local_rule(name))},{page_number:d}).")
    if cells is not None:
        cell_at = Strip.of(book).cell
        facts = (f"tile({number},{rulebook.tiles[book.tile(cell_at(number))].term})." for number in sorted(cells))
        return "\n".join([*lines, " ".join(facts), ""])
    tiles = tile_terms(book, rulebook)
    first, area = len(tiles) - len(tiles) % _RUN if packed else 0, book.rows * book.columns
    if packed:
        lines += [f"tile_run({start},{','.join(tiles[start : start + _RUN])})." for start in range(0, first, _RUN)]
        heads, names = (f"Cell + {nth}, Kind{nth}" for nth in range(_RUN)), (f"Kind{nth}" for nth in range(_RUN))
        lines.append(f"tile({'; '.join(heads)}) :- tile_run(Cell, {', '.join(names)}).")
    for start in range(first, len(tiles), area):
        lines.append(
            " ".join([f"tile({number},{tile})." for number, tile in enumerate(tiles[start : start + area], start)])
        )
    return "\n".join(lines) + "\n"


def standalone_facts(book: Book, rulebook: Rulebook) -> str:
    """The facts for a solver that plays by itself, which must also know the rooms, and what rules the book is for."""
    strip = Strip.of(book)
    lines = [
        " ".join(f"declared_room({index},{number})." for number in strip.inside(room))
        for index, room in enumerate(book.rooms, 1)
    ]
    lines += [f'house_rules("{name}").' for name in house_rule_names(rulebook.house)]
    lines += ["replaces_book_rules."] if replaces_book_rules(rulebook) else []
    return book_facts(book, rulebook) + "".join(f"{line}\n" for line in lines)


def replaces_book_rules(rulebook: Rulebook) -> bool:
    return not any(file.name.startswith("rules/") for file in rulebook.shipped)


def house_rule_names(house: Iterable[RuleFile]) -> list[str]:
    """A pack goes by its name, and an author's file by a checksum of its words."""
    return [
        file.name.removesuffix(".lp") if file.is_shipped else f"{zlib.crc32(' '.join(file.text.split()).encode()):08x}"
        for file in house
    ]
