"""Adding, removing and resizing pages. Whatever names a cell follows its page, or goes with it."""

from dataclasses import replace

from couloir.base.book import EMPTY, Book, Origin, Page
from couloir.formats import to_bytes
from couloir.formats.renumbering import Renumbering, check_size, following, origin_following
from couloir.rules.rulebook import load_rulebook
from couloir.web.version import Version

FIRST_PAGE = 2  # a left-hand page, so that a new book opens on a whole spread


def blank(pages: int = 2, rows: int = 7, columns: int = 7, packs: tuple[str, ...] = (), tile: str = EMPTY) -> Version:
    check_size(FIRST_PAGE, pages, rows, columns)
    load_rulebook(packs)
    book = Book(FIRST_PAGE, (((tile,) * columns,) * rows,) * pages, house_rules=packs, origin=Origin("untitled.book"))
    return Version(book, to_bytes(book, ".book"), tuple(book.page_numbers))


def inserted(version: Version, at: int, count: int) -> Version:
    """With `count` empty pages, of which the first is numbered `at`."""
    book = version.book
    check_size(book.first_page, len(book.pages) + count, book.rows, book.columns)
    index = at - book.first_page
    pages = book.pages[:index] + (_page((), book.rows, book.columns),) * count + book.pages[index:]
    numbers = version.numbers[:index] + (None,) * count + version.numbers[index:]
    return Version(following(book, pages, shifted(at, count)), version.source, numbers)


def removed(version: Version, at: int, count: int) -> Version:
    book = version.book
    index = at - book.first_page
    pages = book.pages[:index] + book.pages[index + count :]
    check_size(book.first_page, len(pages), book.rows, book.columns)
    numbers = version.numbers[:index] + version.numbers[index + count :]
    moved = following(book, pages, shifted(at, -count))
    return Version(moved, version.source, numbers)


def resized(book: Book, rows: int, columns: int) -> Book:
    """Each page keeps its top left corner."""
    check_size(book.first_page, len(book.pages), rows, columns)
    return following(book, tuple(_page(page, rows, columns) for page in book.pages), lambda page: page)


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
    origin = origin_following(new.book.origin, lambda page: in_version.get(in_new.get(page)))
    return Version(replace(version.book, origin=origin), new.source, numbers)


def _page(old: Page, rows: int, columns: int) -> Page:
    return tuple((row + (EMPTY,) * columns)[:columns] for row in (old + ((),) * rows)[:rows])
