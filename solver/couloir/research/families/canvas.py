"""A strip to draw on, which is all Wall at first and is then cut into pages. A place is (x, y), counted from 0."""

from collections.abc import Iterable

from couloir.base.book import EMPTY, Book

WALL = "wall"

Place = tuple[int, int]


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
