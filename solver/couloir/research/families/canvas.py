"""A strip to draw on, which is all Wall at first and is then cut into pages, and dice to draw with.

A place is (x, y), counted from 0.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random

from couloir.base.book import EMPTY, Book

WALL = "wall"

Place = tuple[int, int]


class Variety(Random):
    """Seed 0 draws the plainest book of a family."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._is_plain = seed == 0

    def vary(self, plain: int, choices: Sequence[int]) -> int:
        return plain if self._is_plain else self.choice(choices)

    def spaced(self, first: int, count: int, gaps: Sequence[int]) -> list[int]:
        """So many columns, each one of the gaps from the one before. The first gap is the plain one."""
        return list(accumulate((self.vary(gaps[0], gaps) for _column in range(count - 1)), initial=first))


class Canvas(dict[Place, str]):
    def open(self, columns: Iterable[int], rows: Iterable[int], tile: str = EMPTY) -> None:
        """Put the tile wherever these columns and rows cross."""
        heights = list(rows)
        self.update({(x, y): tile for x in columns for y in heights})

    def book(self, columns: int, rows: int, pack: str = "", **settings: int) -> Book:
        """As many pages of this size as the drawing takes, from page 2."""
        lefts = range(0, max(x for x, _y in self) + 1, columns)
        pages = tuple(
            tuple(tuple(self.get((left + x, y), WALL) for x in range(columns)) for y in range(rows)) for left in lefts
        )
        chosen = tuple((name, str(value)) for name, value in settings.items())
        return Book(2, pages, house_rules=(pack,) if pack else (), settings=chosen)
