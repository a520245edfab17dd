"""Adding, removing and resizing pages. Whatever names a cell follows its page, or goes with it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from couloir.asp.rulebook import load_rulebook
from couloir.book import EMPTY, Book, Cell, Comment, Origin, Page, Rectangle
from couloir.errors import InputError
from couloir.formats import bounds, to_bytes
from couloir.i18n import _
from couloir.web.version import Version

FIRST_PAGE = 2  # a left-hand page, so that a new book opens on a whole spread


def blank(pages: int = 2, rows: int = 7, columns: int = 7, packs: tuple[str, ...] = ()) -> Version:
    _check_size(FIRST_PAGE, pages, rows, columns)
    load_rulebook(packs)
    book = Book(FIRST_PAGE, (_page((), rows, columns),) * pages, house_rules=packs, origin=Origin("untitled.book"))
    return Version(book, to_bytes(book, ".book"), tuple(book.page_numbers))


def inserted(version: Version, at: int, count: int) -> Version:
    """With `count` empty pages, of which the first is numbered `at`."""
    book = version.book
    _check_size(book.first_page, len(book.pages) + count, book.rows, book.columns)
    index = at - book.first_page
    pages = book.pages[:index] + (_page((), book.rows, book.columns),) * count + book.pages[index:]
    numbers = version.numbers[:index] + (None,) * count + version.numbers[index:]
    return Version(_following(book, pages, lambda page: page + count * (page >= at)), version.source, numbers)


def removed(version: Version, at: int, count: int) -> Version:
    book = version.book
    index = at - book.first_page
    pages = book.pages[:index] + book.pages[index + count :]
    _check_size(book.first_page, len(pages), book.rows, book.columns)
    numbers = version.numbers[:index] + version.numbers[index + count :]
    moved = _following(book, pages, lambda page: page if page < at else page - count if page >= at + count else None)
    return Version(moved, version.source, numbers)


def resized(book: Book, rows: int, columns: int) -> Book:
    """Each page keeps its top left corner."""
    _check_size(book.first_page, len(book.pages), rows, columns)
    return _following(book, tuple(_page(page, rows, columns) for page in book.pages), lambda page: page)


def tidy_route(stops: Iterable[Cell | None]) -> tuple[Cell | None, ...]:
    """With no gap at either end, and no two gaps in a row."""
    route: list[Cell | None] = []
    for stop in stops:
        if stop is not None or (route and route[-1] is not None):
            route.append(stop)
    return tuple(route[:-1] if route and route[-1] is None else route)


def _page(old: Page, rows: int, columns: int) -> Page:
    return tuple((row + (EMPTY,) * columns)[:columns] for row in (old + ((),) * rows)[:rows])


def _check_size(first: int, pages: int, rows: int, columns: int) -> None:
    if min(pages, rows, columns) < 1:
        raise InputError(_("a book needs at least one page, one row and one column"))
    bounds.PAGES.check(pages)
    bounds.PAGE_NUMBER.check(first + pages - 1)
    bounds.ROWS.check(rows)
    bounds.COLUMNS.check(columns)
    bounds.CELLS.check(pages * rows * columns)


def _following(old: Book, pages: tuple[Page, ...], renumber: Callable[[int], int | None]) -> Book:
    book = replace(old, pages=pages)

    def follow(cell: Cell | None) -> Cell | None:
        moved = cell and cell._replace(page=renumber(cell.page) or 0)
        return moved if moved and book.has(moved) else None

    def what_is_left(rectangles: tuple[Rectangle, ...]) -> Iterable[Rectangle]:
        for rectangle in rectangles:
            corner, opposite = map(follow, rectangle)
            if corner and opposite:
                yield Rectangle(corner, opposite)
            elif cells := [moved for cell in old.cells() if rectangle.covers(cell) and (moved := follow(cell))]:
                yield Rectangle(cells[0], cells[-1])

    def beside_its_page(comment: Comment) -> Comment:
        if not (match := re.fullmatch(r"page ([0-9]+)(.*)", comment.at)):
            return comment
        page = renumber(int(match[1]))
        return comment._replace(at=f"page {page}{match[2]}") if page else Comment(comment.text, "end")

    return replace(
        book,
        local_rules=tuple((moved, rule) for page, rule in old.local_rules if (moved := renumber(page))),
        rooms=tuple(what_is_left(old.rooms)),
        locks=tuple(what_is_left(old.locks)),
        required=tuple(filter(None, map(follow, old.required))),
        route=tidy_route(map(follow, old.route)),
        origin=replace(old.origin, comments=tuple(map(beside_its_page, old.origin.comments))),
    )
