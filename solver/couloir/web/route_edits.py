"""Drawing the author's route, and taking some of it back."""

from dataclasses import replace

from couloir.base.book import Book
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats.renumbering import tidy_route
from couloir.rules.rulebook import rulebook_of
from couloir.web.directions import adjoin
from couloir.web.fields import Fields


def extend(book: Book, fields: Fields) -> Book:
    """A gap goes before a cell that is not next to the last one. In a drag, going back a step `retracts` it."""
    route, hexagonal = list(book.route), rulebook_of(book).hexagonal
    for cell in fields.cells("cells", book):
        last = route[-1] if route else None
        if fields.flag("retracts") and route[-2:-1] == [cell]:
            route.pop()
        elif cell != last:
            route += [None, cell] if last and not adjoin(book, last, cell, hexagonal) else [cell]
    return replace(book, route=tuple(route))


def cut(book: Book, fields: Fields) -> Book:
    """End the route at its last visit to a cell; with no cell, take its last step back.

    For a cell that the route crosses in a gap, `after` is the number of named cells that come before it.
    """
    if not fields.has("cell"):
        return replace(book, route=tidy_route(book.route[:-1]))
    cell = fields.cell("cell", book)
    if fields.has("after"):
        named = [index for index, stop in enumerate(book.route) if stop][: fields.number("after")]
        return replace(book, route=tidy_route((*book.route[: max(named, default=-1) + 1], None, cell)))
    if cell not in book.route:
        raise InputError(_("your route does not name {cell}").format(cell=cell))
    return replace(book, route=book.route[: len(book.route) - book.route[::-1].index(cell)])
