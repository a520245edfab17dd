"""What a tile looks like: the status that the rules give it by itself, on an empty page with no local rule."""

from collections.abc import Sequence

from couloir.base.book import Book, Cell, blank
from couloir.game.game import Game
from couloir.rules.facts import printed_tiles

_PAGES_APART = 4  # no shipped rule reaches from one spread to the next but one
_MOST_KEPT = 8

_known: dict[object, dict[str, str]] = {}  # by the rules in force, and then by tile


def looks_of(game: Game) -> list[str]:
    """For each cell, what its printed tile would be by itself: "safe", "deadly" or "blocked"."""
    book = game.book
    names = printed_tiles(book)
    if len(_known) > _MOST_KEPT:
        _known.clear()
    known = _known.setdefault((game.rulebook.files, book.readings, book.settings), {})
    if unknown := sorted(set(names) - known.keys()):
        # A house rule may reach any distance, so under one each tile gets a book of its own.
        for batch in [[name] for name in unknown] if game.rulebook.house else [unknown]:
            known.update(statuses_alone(book, batch))
    return [known[name] for name in names]


def statuses_alone(book: Book, names: Sequence[str]) -> dict[str, str]:
    """Try these tiles under the book's rules, each in the middle of a small page, with empty pages between."""
    cells = {Cell(2 + _PAGES_APART * index, 2, 2): name for index, name in enumerate(names)}
    empty = blank(book, 2, _PAGES_APART * (len(names) - 1) + 2, 3, 3)
    game = Game(empty.with_tiles(cells), lenient=True)
    unsafe = game.unsafe_cells(game.opening)
    return {name: unsafe.get(game.strip.number(cell), "safe") for cell, name in cells.items()}
