"""Where the cells of some pages lie in a picture, as squares or as hexagons."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from couloir.base.book import Book, Cell
from couloir.publish.drawing.scene import CELL, Point

SPINE = 14.0
LEAF_EDGE = 44.0  # between a spread and the columns shown beyond it

_RADIUS = CELL / math.sqrt(3)
_HALF = CELL / 2
_SQUARE = (Point(-_HALF, -_HALF), Point(_HALF, -_HALF), Point(_HALF, _HALF), Point(-_HALF, _HALF))
_HEXAGON = tuple(
    Point(_RADIUS * math.sin(turn * math.pi / 3), -_RADIUS * math.cos(turn * math.pi / 3)) for turn in range(6)
)


@dataclass(frozen=True)
class Panel:
    """Some columns of one page. A `beyond` panel is only the edge of a page that is not being shown."""

    page: int
    columns: range
    left: float
    beyond: bool = False


@dataclass(frozen=True)
class Frame:
    """The grid's top left corner is at (0, 0). No text on it may be smaller than `least`."""

    panels: tuple[Panel, ...]
    rows: int
    hexagonal: bool
    least: float = 0

    @classmethod
    def of(cls, book: Book, pages: Sequence[int], hexagonal: bool, *, edges: bool = False, least: float = 0) -> Self:
        """Consecutive pages side by side; with `edges`, also the nearest column of the pages on either side."""
        panels, left = [], 0.0
        if edges and pages[0] > book.first_page:
            panels.append(Panel(pages[0] - 1, range(book.columns, book.columns + 1), left, beyond=True))
            left += CELL + LEAF_EDGE
        for page in pages:
            panels.append(Panel(page, range(1, book.columns + 1), left))
            left += book.columns * CELL + SPINE
        if edges and pages[-1] < book.last_page:
            panels.append(Panel(pages[-1] + 1, range(1, 2), left - SPINE + LEAF_EDGE, beyond=True))
        return cls(tuple(panels), book.rows, hexagonal, least)

    @property
    def stagger(self) -> float:
        """How far the even rows sit to the right."""
        return _HALF if self.hexagonal and self.rows > 1 else 0

    @property
    def width(self) -> float:
        return self.panels[-1].left + len(self.panels[-1].columns) * CELL + self.stagger

    @property
    def height(self) -> float:
        return self.middle(self.rows) + self.middle(1)

    def middle(self, row: int) -> float:
        return _RADIUS * (1.5 * row - 0.5) if self.hexagonal else CELL * (row - 0.5)

    def cells(self, panel: Panel) -> Iterator[Cell]:
        return (Cell(panel.page, column, row) for row in range(1, self.rows + 1) for column in panel.columns)

    @cached_property
    def centres(self) -> dict[Cell, Point]:
        return {
            cell: Point(
                panel.left + (cell.column - panel.columns[0] + 0.5) * CELL + (0 if cell.row % 2 else self.stagger),
                self.middle(cell.row),
            )
            for panel in self.panels
            for cell in self.cells(panel)
        }

    def outline(self, centre: Point, share: float = 1) -> tuple[Point, ...]:
        return tuple(centre.moved(x * share, y * share) for x, y in (_HEXAGON if self.hexagonal else _SQUARE))

    def border(self, cells: Sequence[Cell]) -> list[tuple[Point, Point]]:
        """The sides that belong to just one of these cells."""
        sides: dict[tuple[int, int], tuple[Point, Point]] = {}
        for cell in cells:
            corners = self.outline(self.centres[cell])
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
                key = (round(start.x + end.x), round(start.y + end.y + 0.001))
                if sides.pop(key, None) is None:
                    sides[key] = (start, end)
        return list(sides.values())
