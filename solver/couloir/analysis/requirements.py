"""`require:` lines: with an empty cell in place of the tile, no walk may win."""

from collections.abc import Iterator, Sequence

from couloir.asp.facts import Strip
from couloir.book import EMPTY, Book, Cell
from couloir.game.game import Game
from couloir.i18n import _
from couloir.limits import report
from couloir.search.finder import Finder


def needless_tiles(book: Book, cells: Sequence[Cell]) -> Iterator[Cell]:
    """Those of the cells without whose tile some walk still wins."""
    cells = list(dict.fromkeys(cells))
    numbers = [Strip.of(book).number(cell) for cell in cells]
    # In the book's own rules a removed tile is just an empty cell, so one grounding serves for all the cells. A house
    # rule may read the printed tile, so there each book is ground anew.
    removable = "".join(f"fluent(removed({number}))." for number in numbers)
    shared = Game(book, facts=removable) if cells and not book.house_rules else None
    for done, (cell, number) in enumerate(zip(cells, numbers, strict=True)):
        game = shared or Game(book.with_tiles({cell: EMPTY}), lenient=True)
        report(
            _("testing whether {cell} matters ({done} of {count})").format(cell=cell, done=done + 1, count=len(cells))
        )
        if not game.has_ends or number in game.ends:
            continue
        removed = game.conditions.bit_of[f"removed({number})"] if shared else 0
        if Finder.of_wins(game, state=game.state(removed, game.opening.counts)).find():
            yield cell


def broken_requirement(game: Game, cell: Cell) -> str:
    message = _("require: {cell} is broken, because a walk wins without that tile ({tile}).")
    return message.format(cell=cell, tile=game.rulebook.tiles[game.book.tile(cell)].label)
