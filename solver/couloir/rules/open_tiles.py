"""The ASP programs of the repair, from encodings/repair, and the facts of a few pages to ground them with."""

from collections.abc import Iterable, Mapping
from functools import cache

from couloir.base.book import Book, spread_of
from couloir.rules.facts import Strip, book_facts
from couloir.rules.library import shipped_file
from couloir.rules.rulebook import Rulebook

_REACH = 7  # columns; a guess at how far most effects carry


@cache
def program(name: str) -> str:
    return "\n" + shipped_file(f"repair/{name}").text


def around(book: Book, pages: Iterable[int], *, margin: bool = True) -> range:
    """The whole spreads from the first of these pages to the last, with a margin of a spread or more."""
    spreads = [spread_of(page) for page in pages]
    extra = -(-_REACH // (2 * book.columns)) if margin else 0
    return range(
        max(book.first_page, 2 * (min(spreads) - extra)), min(book.last_page, 2 * (max(spreads) + extra) + 1) + 1
    )


def cells_on(book: Book, pages: range) -> range:
    area = book.rows * book.columns
    return range((pages.start - book.first_page) * area, (pages.stop - book.first_page) * area)


def window_facts(book: Book, rulebook: Rulebook, cells: Iterable[int], options: Mapping[int, Iterable[str]]) -> str:
    """The book's facts with only these cells' tiles. A cell with `options` is left open (repair/open-tiles.lp)."""
    strip = Strip.of(book)
    lines = [book_facts(book, rulebook, (number for number in cells if number not in options))]
    for number in sorted(options):
        cell = strip.cell(number)
        # Where the cell lies is stated outright, or all the geometry would hang on which tile it holds.
        lines.append(f"place({number},{number // book.rows},{cell.row - 1}). page({number},{cell.page}).")
        lines += [f"option({number},{term})." for term in options[number]]
    return "\n".join(lines)
