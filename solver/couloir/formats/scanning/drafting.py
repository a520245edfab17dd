"""From named looks to a book."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from couloir.base.book import UNDECIDED_TILE, Book, Cell, blank, local_rules
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.formats.scanning.cells import Cut
from couloir.formats.scanning.looks import Look
from couloir.rules.rulebook import rulebook_of


def build_book(cuts: Sequence[Cut], looks: Sequence[Look], tiles: Sequence[str | None], first_page: int = 2) -> Book:
    """`tiles` has the English name of each look's tile. The cells of a look with None are `?`."""
    rows, columns = cuts[0].grid.size
    pages = [[[UNDECIDED_TILE] * columns for _row in range(rows)] for _cut in cuts]
    for look, tile in zip(looks, tiles, strict=True):
        for slot in look.slots:
            pages[slot.cut][slot.row][slot.column] = tile or UNDECIDED_TILE
    return Book(first_page, tuple(tuple(map(tuple, page)) for page in pages))


def merged(draft: Book, read: Book, *, force: bool = False) -> Book:
    """The draft, with each `?` taken from the book that was read.

    If its pages are other ones, a page has been added or dropped since, and filling it would mix two books.
    """
    shapes = [(book.page_numbers, book.rows, book.columns) for book in (draft, read)]
    if shapes[0] == shapes[1]:
        differing = Counter(cell.page for cell in disagreements(draft, read))
        agreeing = Counter(cell.page for cell in draft.cells() if draft.tile(cell) == read.tile(cell) != UNDECIDED_TILE)
        if all(count <= max(3, agreeing[page]) for page, count in differing.items()):
            blanks = (cell for cell in draft.cells() if draft.tile(cell) == UNDECIDED_TILE)
            return draft.with_tiles({cell: read.tile(cell) for cell in blanks})
    rules = blank(draft, draft.first_page, len(draft.pages), draft.columns, draft.rows)
    holds_nothing = (
        draft == rules.with_tiles(dict.fromkeys(draft.cells(), UNDECIDED_TILE)) and not draft.origin.comments
    )
    if force or holds_nothing:
        return replace(rules, first_page=read.first_page, pages=read.pages, origin=replace(draft.origin, comments=()))
    message = _("this book's pages are not those that were read; give another name, or add --force to replace it")
    raise InputError(Problem(draft.origin.name, message))


def disagreements(draft: Book, read: Book) -> tuple[Cell, ...]:
    """The cells to which each gives a tile, and not the same one."""
    pairs = ((cell, {draft.tile(cell), read.tile(cell)}) for cell in draft.cells())
    return tuple(cell for cell, tiles in pairs if len(tiles - {UNDECIDED_TILE}) == 2)


def unseen_rules(book: Book) -> dict[str, tuple[int, ...]]:
    """For each local rule that is named after a tile, the pages that have the tile and not the rule.

    Such a rule is printed as words, which are not read.
    """
    pages = {
        rule: tuple(
            number
            for number, page in zip(book.page_numbers, book.pages, strict=True)
            if any(rule in row for row in page) and rule not in local_rules(book, number)
        )
        for rule in rulebook_of(book).local_rules
    }
    return {rule: numbers for rule, numbers in pages.items() if numbers}
