"""Giving pages other numbers. Whatever names a cell or a page follows it, or goes with it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from couloir.base.book import Book, Cell, Comment, Origin, Page, Rectangle, spread_of
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.assemble import tidied

Renumbering = Callable[[int], int | None]  # a page's new number, or None if it goes


def tidy_route(stops: Iterable[Cell | None]) -> tuple[Cell | None, ...]:
    """With no gap at either end, and no two gaps in a row."""
    route: list[Cell | None] = []
    for stop in stops:
        if stop is not None or (route and route[-1] is not None):
            route.append(stop)
    return tuple(route[:-1] if route and route[-1] is None else route)


def check_size(first: int, pages: int, rows: int, columns: int) -> None:
    if min(pages, rows, columns) < 1:
        raise InputError(_("a book needs at least one page, one row and one column"))
    bounds.PAGES.check(pages)
    bounds.PAGE_NUMBER.check(first + pages - 1)
    bounds.ROWS.check(rows)
    bounds.COLUMNS.check(columns)
    bounds.CELLS.check(pages * rows * columns)


def following(old: Book, pages: tuple[Page, ...], renumber: Renumbering, first_page: int | None = None) -> Book:
    """The book with these pages in place of its own, and each of its lines where `renumber` takes it."""
    book = replace(old, pages=pages, first_page=first_page or old.first_page)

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
        traps=tuple(filter(None, map(follow, old.traps))),
        chapters=tuple((moved, text) for page, text in old.chapters if (moved := renumber(page))),
        texts=tuple((moved, text) for page, text in old.texts if (moved := renumber(page))),
        route=tidy_route(map(follow, old.route)),
        origin=origin_following(old.origin, renumber),
    )
    return tidied(moved_book)


def origin_following(origin: Origin, renumber: Renumbering) -> Origin:
    """Each comment stays beside its page. Those of a page that goes are kept at the end."""

    def beside_its_page(comment: Comment) -> Comment:
        if not (match := re.fullmatch(r"page ([0-9]{1,9})((?: .*)?)", comment.at)):
            return comment
        page = renumber(int(match[1]))
        return comment._replace(at=f"page {page}{match[2]}") if page else Comment(comment.text, "end")

    return replace(origin, comments=tuple(map(beside_its_page, origin.comments)))
