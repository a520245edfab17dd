"""Where two versions of a book differ, so that the page can show what Undo, Redo or a fix has just changed."""

from collections.abc import Iterator
from itertools import zip_longest

from couloir.base.book import Book, Cell, addresses
from couloir.base.i18n import _

_MOST_CELLS = 5000
_BLIND = ("undo", "redo", "apply-fix", "cut-route")  # the edits whose place the author does not point at


def told(change: str, before: Book, after: Book) -> dict[str, object]:
    """What to add to the answer to an edit."""
    return {"changed": {"by": change, **between(before, after)}} if change in _BLIND and before != after else {}


def between(before: Book, after: Book) -> dict[str, object]:
    """The `pages` and `cells` of `after` to look at, and the names of the `settings` that belong to no page."""
    cells: list[Cell] = []
    if before.page_numbers != after.page_numbers:
        # Every later page has moved, and so has all that names its cells. Only the place of the move is news.
        pairs = zip(after.page_numbers, before.pages, after.pages, strict=False)
        moved = (page for page, old, new in pairs if old != new)
        pages = {next(moved, min(before.last_page + 1, after.last_page))}
    else:
        if (before.rows, before.columns) == (after.rows, after.columns):
            cells = sorted({*_repainted(before, after), *_declared(before, after), *_rerouted(before, after)})
        pages = {cell.page for cell in cells}
        pages |= {page for page, _value in _of_pages(before) ^ _of_pages(after)}
    return {"pages": sorted(pages), "cells": addresses(cells[:_MOST_CELLS]), "settings": _settings(before, after)}


def _of_pages(book: Book) -> set[tuple[int, str]]:
    return {*book.local_rules, *book.chapters, *book.texts}


def _repainted(before: Book, after: Book) -> Iterator[Cell]:
    for page, old, new in zip(after.page_numbers, before.pages, after.pages, strict=True):
        if old != new:
            cells = (Cell(page, column + 1, row + 1) for column in range(after.columns) for row in range(after.rows))
            yield from (cell for cell in cells if before.tile(cell) != after.tile(cell))


def _declared(before: Book, after: Book) -> Iterator[Cell]:
    """Required cells, traps, and the corners of rooms and locks."""
    yield from set(before.required) ^ set(after.required)
    yield from set(before.traps) ^ set(after.traps)
    for rectangle in (set(before.rooms) ^ set(after.rooms)) | (set(before.locks) ^ set(after.locks)):
        yield from rectangle


def _rerouted(before: Book, after: Book) -> Iterator[Cell]:
    for old, new in zip_longest(before.route, after.route):
        if old != new:
            yield from filter(None, (old, new))


def _settings(before: Book, after: Book) -> list[str]:
    """Under the names that the Book tab gives them."""
    differs = {
        _("Title"): before.title != after.title,
        _("Subtitle"): before.subtitle != after.subtitle,
        _("Author"): before.authors != after.authors,
        _("Preface"): before.preface != after.preface,
        _("Colophon"): before.colophon != after.colophon,
        _("Blurb"): before.blurb != after.blurb,
        _("Cover"): before.cover != after.cover,
        _("Rows"): before.rows != after.rows,
        _("Columns"): before.columns != after.columns,
        _("Readings"): before.readings != after.readings,
        _("House rules"): (before.house_rules, before.settings) != (after.house_rules, after.settings),
        _("Local rules of this spread"): before.page_numbers == after.page_numbers
        and before.local_rules != after.local_rules,
    }
    return [name for name, changed in differs.items() if changed]
