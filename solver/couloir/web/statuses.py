"""Statuses, worked out in a worker: those of a window of pages at once, and those of the whole book a moment later."""

from dataclasses import dataclass
from functools import lru_cache

from couloir.base.book import Book, Cell, Walk
from couloir.checking.board import route_spelled_out
from couloir.game.game import Game
from couloir.rules.facts import Strip

SPREADS_BESIDE = 1  # in a window, on each side of the one that is shown

_STATUSES = {"s": "safe", "d": "deadly", "b": "blocked"}


@dataclass(frozen=True)
class Statuses:
    """`letters` has the first letter of each cell's status on the opening board, in the order of the strip."""

    strip: Strip
    letters: str
    flaws: tuple[tuple[Walk, str], ...]

    def on_pages(self, first: int, last: int) -> dict[Cell, str]:
        """Those of the cells on these pages."""
        start, end = (self.strip.number(Cell(page, 1, 1)) for page in (first, last + 1))
        numbers = range(max(start, 0), min(end, self.strip.size))
        return {self.strip.cell(number): _STATUSES[self.letters[number]] for number in numbers}


@lru_cache(maxsize=1)
def game_of(book: Book) -> Game:
    """Kept for the worker's next question."""
    return Game(book, lenient=True)


def glance(window: Book) -> Statuses:
    """Nothing is kept, because the worker that glances outlives changes to the rule files."""
    return of_game(Game(window, lenient=True))


def window(book: Book, page: int) -> Book:
    """The spreads round a page, as a book of their own. An effect from further away is missed, so its statuses are
    provisional: they are shown as such, and nothing is concluded from them."""
    left = page - page % 2
    return book.excerpt(range(left - 2 * SPREADS_BESIDE, left + 2 + 2 * SPREADS_BESIDE))


def intended_walk(book: Book) -> Walk:
    return route_spelled_out(game_of(book))


def of_game(game: Game) -> Statuses:
    letters = ["s"] * game.strip.size
    for number, status in game.unsafe_cells(game.opening).items():
        letters[number] = status[0]
    return Statuses(game.strip, "".join(letters), tuple((cells, flaw.message) for cells, flaw in game.flaws.items()))
