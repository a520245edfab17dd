"""Adding, removing and resizing pages. Whatever names a cell follows its page, or goes with it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from couloir.asp.rulebook import load_rulebook
from couloir.book import EMPTY, Book, Cell, Comment, Origin, Page, Rectangle, spread_of
from couloir.errors import InputError
from couloir.formats import bounds, to_bytes
from couloir.formats.assemble import tidied
from couloir.i18n import _
from couloir.web.version import Version

Renumbering = Callable[[int], int | None]  # a page's new number, or None if it goes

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
    return Version(_following(book, pages, shifted(at, count)), version.source, numbers)


def removed(version: Version, at: int, count: int) -> Version:
    book = version.book
    index = at - book.first_page
    pages = book.pages[:index] + book.pages[index + count :]
    _check_size(book.first_page, len(pages), book.rows, book.columns)
    numbers = version.numbers[:index] + version.numbers[index + count :]
    moved = _following(book, pages, shifted(at, -count))
    return Version(moved, version.source, numbers)


def resized(book: Book, rows: int, columns: int) -> Book:
    """Each page keeps its top left corner."""
    _check_size(book.first_page, len(book.pages), rows, columns)
    return _following(book, tuple(_page(page, rows, columns) for page in book.pages), lambda page: page)


def shifted(at: int, count: int) -> Renumbering:
    """For `count` pages that are inserted at `at`; or removed from there, if it is negative."""
    return lambda page: page if page < at else page + count if page + count >= at else None


def carried_over(version: Version, old: Version, new: Version) -> Version:
    """`version` as an edit of the source of `new`. It shares a source with `old`, which is the same book as `new`."""
    numbers = new.numbers
    if version.numbers != old.numbers:
        moves = {before: after for before, after in zip(old.numbers, new.numbers, strict=True) if before is not None}
        numbers = tuple(None if number is None else moves.get(number) for number in version.numbers)
    in_new = dict(zip(new.book.page_numbers, new.numbers, strict=True))
    in_version = dict(zip(numbers, version.book.page_numbers, strict=True))
    origin = _origin_following(new.book.origin, lambda page: in_version.get(in_new.get(page)))
    return Version(replace(version.book, origin=origin), new.source, numbers)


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


def _following(old: Book, pages: tuple[Page, ...], renumber: Renumbering) -> Book:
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

    def on_its_spread(page: int) -> int | None:
        """A local rule belongs to both pages of a spread, so it outlives the one that it was written under."""
        others = (renumber(other) for other in old.page_numbers if spread_of(other) == spread_of(page))
        return renumber(page) or next(filter(None, others), None)

    moved_book = replace(
        book,
        local_rules=tuple((moved, rule) for page, rule in old.local_rules if (moved := on_its_spread(page))),
        rooms=tuple(what_is_left(old.rooms)),
        locks=tuple(what_is_left(old.locks)),
        required=tuple(filter(None, map(follow, old.required))),
        route=tidy_route(map(follow, old.route)),
        origin=_origin_following(old.origin, renumber),
    )
    return tidied(moved_book)


def _origin_following(origin: Origin, renumber: Renumbering) -> Origin:
    def beside_its_page(comment: Comment) -> Comment:
        if not (match := re.fullmatch(r"page ([0-9]+)(.*)", comment.at)):
            return comment
        page = renumber(int(match[1]))
        return comment._replace(at=f"page {page}{match[2]}") if page else Comment(comment.text, "end")

    return replace(origin, comments=tuple(map(beside_its_page, origin.comments)))
