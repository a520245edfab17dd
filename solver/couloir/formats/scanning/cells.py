"""Cutting a grid into one small picture for each cell. These are all that is kept of a page."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import cv2
import numpy as np

from couloir.base.book import Cell
from couloir.formats.scanning.arrays import Floats, Pixels
from couloir.formats.scanning.grids import Grid
from couloir.formats.scanning.source_pages import SourcePage

SIDE = 144  # of a cell's picture, in pixels
_PAPER = 240  # what darker paper is brought up to, which leaves room for a patch that is brighter
_VIEW = 96  # the grid's side in the view of its surroundings, which is twice as wide
_JPEG = [cv2.IMWRITE_JPEG_QUALITY, 92, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]


class Slot(NamedTuple):
    """A cell of one of the cuts. All three count from 0."""

    cut: int
    row: int
    column: int

    def cell(self, first_page: int) -> Cell:
        return Cell(first_page + self.cut, self.column + 1, self.row + 1)


@dataclass(frozen=True)
class Cut:
    """One page of the book."""

    source: SourcePage
    grid: Grid
    image_size: tuple[int, int]  # the width and height of the source's page
    pictures: tuple[tuple[bytes, ...], ...]  # a square JPEG file for each cell, row by row
    surroundings: bytes  # a small JPEG file of the page, with the grid in its middle half
    turns: int = 0  # the quarter turns that set it upright

    def turned(self, quarters: int) -> Self:
        """Anticlockwise."""

        def turn(picture: bytes) -> bytes:
            return _encoded(np.rot90(decoded(picture), quarters))

        if quarters % 4 == 0:
            return self
        rows = np.rot90(np.array(self.pictures, object), quarters)
        return replace(
            self,
            grid=self.grid.turned(quarters),
            pictures=tuple(tuple(map(turn, row)) for row in rows),
            surroundings=turn(self.surroundings),
            turns=(self.turns + quarters) % 4,
        )


def cut_cells(image: Pixels, grid: Grid, source: SourcePage) -> Cut:
    """Each cell is set straight, and the colour of the paper is divided out of it."""
    (rows, columns), mesh = grid.size, grid.mesh
    image_size = image.shape[1], image.shape[0]
    surroundings = _surroundings(image, grid)
    paper = _paper(surroundings)
    while cv2.contourArea(mesh[[0, 0, 1, 1], [0, 1, 1, 0]]) > (2 * SIDE) ** 2:
        image, mesh = cv2.pyrDown(image), mesh / 2  # or a printer's screen would show as stripes
    across, down = _blend(columns), _blend(1)
    pictures = []
    for row in range(rows):
        x, y = (down @ mesh[row : row + 2, :, axis] @ across.T for axis in (0, 1))
        strip = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        middles = [(1, (2 * column + 1) / columns - 1, (2 * row + 1) / rows - 1) for column in range(columns)]
        gains = _PAPER / np.clip(middles @ paper, 60, _PAPER)
        cells = zip(np.hsplit(strip, columns), gains, strict=True)
        pictures.append(tuple(_encoded(cv2.transform(cell, np.diag(gain))) for cell, gain in cells))
    return Cut(source, grid, image_size, tuple(pictures), _encoded(surroundings))


def slots_of(cuts: tuple[Cut, ...]) -> list[Slot]:
    return [Slot(index, *place) for index, cut in enumerate(cuts) for place in np.ndindex(cut.grid.size)]


def picture_at(cuts: tuple[Cut, ...], slot: Slot) -> bytes:
    return cuts[slot.cut].pictures[slot.row][slot.column]


def decoded(picture: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR))


def _encoded(pixels: Pixels) -> bytes:
    return cv2.imencode(".jpg", pixels, _JPEG)[1].tobytes()


def _blend(cells: int) -> Floats:
    """For each pixel along so many cells, the weight of each corner."""
    places = (np.arange(cells * SIDE) + 0.5) / SIDE
    return np.asarray(np.maximum(0, 1 - np.abs(places[:, None] - np.arange(cells + 1))), np.float32)


def _surroundings(image: Pixels, grid: Grid) -> Pixels:
    fine = 4 * _VIEW
    square = np.array([(1, 1), (3, 1), (3, 3), (1, 3)], np.float32) * fine / 2
    to_view = cv2.getPerspectiveTransform(np.array(grid.corners, np.float32), square)
    view = cv2.warpPerspective(image, to_view, (2 * fine, 2 * fine), borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(view, (2 * _VIEW, 2 * _VIEW), interpolation=cv2.INTER_AREA)


def _paper(surroundings: Pixels) -> Floats:
    """For each colour, a plane over the grid that rests on the brightest parts of it and of its margin.

    Anything finer would follow a patch of tinted tiles, and make them white.
    """
    margin = _VIEW // 12
    near = surroundings[_VIEW // 2 - margin : -_VIEW // 2 + margin, _VIEW // 2 - margin : -_VIEW // 2 + margin]
    levels = near[::2, ::2].reshape(-1, 3).astype(np.float64)
    x, y = np.meshgrid(*[np.linspace(-1, 1, len(near[::2])) * len(near) / _VIEW] * 2)
    terms = np.column_stack([np.ones(x.size), x.ravel(), y.ravel()])
    plane = np.array([np.quantile(levels, 0.9, axis=0), np.zeros(3), np.zeros(3)])
    for darkest in 0.8, 0.9, 0.95, 0.97:
        is_paper = (levels >= darkest * terms @ plane).all(axis=1)
        if is_paper.sum() > len(terms) / 20:
            plane = np.linalg.lstsq(terms[is_paper], levels[is_paper], rcond=None)[0]
    return plane
