"""The bench on which tiles are tried, to see what they do under a book's rules, readings and settings.

Whoever asks names no tile and reads no rule file, so the tiles of a house rule are understood like any other.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

from couloir.base.book import Book, Cell, blank
from couloir.game.game import Game
from couloir.game.grounding import Grounding
from couloir.rules.facts import Strip
from couloir.rules.rulebook import rulebook_of

FIRST_PAGE = 2  # a left page

Spot = tuple[int, int]  # a column and a row of a spread, from 0


class Setup(NamedTuple):
    """A spread that is empty but for a few tiles."""

    tiles: frozenset[tuple[Spot, str]] = frozenset()
    local: str = ""  # a local rule that holds on it

    def without(self, *spots: Spot) -> Self:
        return self._replace(tiles=frozenset(each for each in self.tiles if each[0] not in spots))


class Bench:
    """All books under the same rules get the same one from `bench_of`, so it is the key to what is known of them."""

    def __init__(self, book: Book) -> None:
        self._book, self.rulebook = book, rulebook_of(book)
        self._looks: dict[str, str] = {}

    def page(self, columns: int, rows: int) -> Book:
        """One empty page."""
        return blank(self._book, FIRST_PAGE, 1, columns, rows)

    def lay(self, setups: Sequence[Setup], columns: int, rows: int) -> Book:
        """The spreads one after another, with pages of this size, to be ground all at once."""
        spreads = [(FIRST_PAGE + 2 * index, setup) for index, setup in enumerate(setups)]
        tiles = {
            Cell(page + column // columns, column % columns + 1, row + 1): tile
            for page, setup in spreads
            for (column, row), tile in setup.tiles
        }
        book = blank(self._book, FIRST_PAGE, 2 * len(setups), columns, rows).with_tiles(tiles)
        return replace(book, local_rules=tuple((page, setup.local) for page, setup in spreads if setup.local))

    def looks(self, names: Iterable[str]) -> dict[str, str]:
        """The status of each tile by itself, in the middle of a small page: "safe", "deadly" or "blocked"."""
        names = sorted(set(names))
        if unknown := [name for name in names if name not in self._looks]:
            # No shipped rule reaches across an empty spread. A house rule may, so there each tile has its own book.
            for batch in [[name] for name in unknown] if self.rulebook.house else [unknown]:
                apart = [each for name in batch for each in (Setup(), Setup(frozenset({((1, 1), name)})))]
                middles = [Cell(FIRST_PAGE + 4 * index, 2, 2) for index in range(len(batch))]
                # Nor does a shipped rule need the empty cells, which would take most of the time.
                unsafe = statuses(self.lay(apart[1:], 3, 3), None if self.rulebook.house else middles)
                self._looks |= {name: unsafe.get(cell, "safe") for name, cell in zip(batch, middles, strict=True)}
        return {name: self._looks[name] for name in names}


def bench_of(book: Book) -> Bench:
    return _bench(blank(book, 0, 0, 0, 0), rulebook_of(book).house)


@lru_cache(maxsize=8)
def _bench(without_pages: Book, _files: object) -> Bench:
    """The files are an argument so that an edit to them is noticed."""
    return Bench(without_pages)


def statuses(board: Book, only: Iterable[Cell] | None = None) -> dict[Cell, str]:
    """The cells that are not safe at first. The layout need not be a book. With `only`, no other cell has a tile."""
    game = Game(Grounding(board, cells=None if only is None else list(map(Strip.of(board).number, only))), lenient=True)
    return {game.strip.cell(cell): status for cell, status in game.unsafe_cells(game.opening).items()}
