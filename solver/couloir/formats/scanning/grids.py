"""Finding the grids on one page of the source."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import cv2
import numpy as np

from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.scanning.arrays import Floats, Pixels
from couloir.formats.scanning.cell_seams import AREA, Pair, Pitch, Seams, crossings, pitches
from couloir.formats.scanning.mesh import MeshGrower, Size, is_even, size_of

Point = tuple[float, float]  # x and y, in the pixels that `read_page` gives

_SURE = 0.92  # of the sides between cells show a seam, in a grid that needs no second look
_MENDED = 0.85  # of them do, in one that had to be brought to its size
_CLEAR = 0.6  # and in any grid
_PLAIN_LINE = 0.1  # the strength of a thin line. A frame must count for no more
_LEAST_SHARE = 0.03  # of the image
_ZOOM = 1.6  # how much larger or smaller than usual the cells of a page may be
_SEEDS = 4


@dataclass(frozen=True)
class Grid:
    """Where a page's cells lie in an image. `nodes` has the corners of all the cells, row by row."""

    nodes: tuple[tuple[Point, ...], ...]
    is_vague: bool = False  # whether it was placed by the gaps between pictures, for want of lines

    @classmethod
    def of(cls, mesh: Floats, *, is_vague: bool = False) -> Self:
        return cls(tuple(tuple((x, y) for x, y in row) for row in mesh.tolist()), is_vague)

    @property
    def mesh(self) -> Floats:
        return np.array(self.nodes, np.float32)

    @property
    def size(self) -> Size:
        """Its rows and columns."""
        return len(self.nodes) - 1, len(self.nodes[0]) - 1

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Clockwise, from the outer corner of cell A1."""
        return self.nodes[0][0], self.nodes[0][-1], self.nodes[-1][-1], self.nodes[-1][0]

    @cached_property
    def area(self) -> float:
        return _area(self.mesh)

    def turned(self, quarters: int) -> Self:
        """The same cells, read as if the image had been turned anticlockwise."""
        return self.of(np.rot90(self.mesh, quarters))


class Usual(NamedTuple):
    """What the book's other images show."""

    grids: int  # how many
    cell: tuple[float, float]  # its width and height, beside the side of a square as large as the image

    @classmethod
    def of(cls, grids: Sequence[Grid], image_size: tuple[int, int]) -> Self:
        sides = (np.linalg.norm(np.diff(grids[0].mesh, axis=axis), axis=2).mean() for axis in (1, 0))
        width, height = (float(side / math.prod(image_size) ** 0.5) for side in sides)
        return cls(len(grids), (width, height))


def find_grids(image: Pixels, size: Size | None = None, usual: Usual | None = None) -> tuple[Grid, ...]:
    """The image's largest grid and any that are nearly as large, from left to right.

    With a `size`, they all have it, and a grid that is twice as wide is taken for a spread. Given what is `usual`, only
    cells of about that size are looked for, which is quicker and surer.
    """
    seams = Seams(image)
    # With nothing but a size to go by, the grid may be a faint one among others, as in a newspaper.
    seeds = 2 * _SEEDS if size and not usual else _SEEDS
    best: list[Grid] = []
    most, sure = 0.0, list[Floats]()
    for grower, maps, pitch in _attempts(seams, usual):
        found = _rated(grower, _grown(grower, maps, pitch, seeds), size)
        found = [each for each in found if not any(_cuts_across(each.mesh, mesh) for mesh in sure)]
        sure += [each.mesh for each in found if each.is_sure]
        worth = sum(each.worth for each in found)
        if worth > 1.1 * most:
            best = [Grid.of(seams.to_image(each.mesh), is_vague=bool(grower.gaps)) for each in found]
            most = worth
            if size and len(found) >= (usual.grids if usual else 1) and all(each.is_sure for each in found):
                break
    return tuple(sorted(best, key=lambda grid: grid.corners))


def grid_between(image: Pixels, corners: Sequence[Point], size: Size) -> Grid:
    """The grid with about these four corners, clockwise from cell A1. It is drawn onto the lines that are there."""
    rows, columns = size
    check_size(size)
    outline = np.array(corners, np.float32)
    is_near = outline.shape == (4, 2) and bool((np.abs(outline) < 2 * max(image.shape)).all())
    if not is_near or not cv2.isContourConvex(outline) or cv2.contourArea(outline, oriented=True) < 16 * rows * columns:
        raise InputError(_("these corners enclose no grid; place them clockwise, from the top left"))
    square = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32)
    steps = np.dstack(np.meshgrid(np.arange(columns + 1.0), np.arange(rows + 1.0)))
    mesh = cv2.perspectiveTransform(steps, cv2.getPerspectiveTransform(square, outline)).astype(np.float32)
    seams = Seams(image)
    grower = MeshGrower(seams.edges)
    # The grower wants rows that run to the right.
    quarters = max(range(4), key=lambda turn: _rightward(np.rot90(seams.from_image(mesh), turn)))
    snapped = grower.snapped(grower.snapped(np.rot90(seams.from_image(mesh), quarters)))
    drawn = Grid.of(seams.to_image(snapped)).turned(-quarters)
    # A corner that is drawn half a cell away has gone to another line than the one that was meant.
    is_as_meant = np.abs(drawn.corners - outline).max() < (_area(mesh) / (rows * columns)) ** 0.5 / 2
    return drawn if is_as_meant and min(size) > 1 and grower.clearness(snapped) > _CLEAR else Grid.of(mesh)


def check_size(size: Size) -> None:
    if min(size) < 1:
        raise InputError(_("a grid has at least one row and one column"))
    bounds.ROWS.check(size[0])
    bounds.COLUMNS.check(size[1])


def _rightward(mesh: Floats) -> float:
    row = mesh[0, -1] - mesh[0, 0]
    return float(row[0] / np.linalg.norm(row))


class _Rated(NamedTuple):
    mesh: Floats
    clearness: float
    is_mended: bool  # whether rows or columns were added or dropped, to give it the size that was asked for

    @property
    def worth(self) -> float:
        """Every other seam of a grid makes a clear mesh with fewer cells, and half its pitch a vague one with more."""
        return _cells(self.mesh) * self.clearness**6 / (2 if self.is_mended else 1)

    @property
    def is_sure(self) -> bool:
        return self.clearness > _SURE and not self.is_mended


def _rated(grower: MeshGrower, meshes: Iterable[Floats], size: Size | None) -> list[_Rated]:
    """The largest of those that pass for grids, and any that are nearly as large."""
    least = 2 if size and min(size) < 3 else 3
    found = []
    for mesh in meshes:
        if min(size_of(mesh)) < least or _area(mesh) < _LEAST_SHARE * grower.edges[0].size or not is_even(mesh):
            continue
        parts = _as_pages(grower, mesh, size) if size else [mesh]
        found += [_Rated(part, grower.clearness(part), is_mended=False) for part in parts]
        if size and not parts and (mended := grower.resized(mesh, size)) is not None:
            found.append(_Rated(mended, grower.clearness(mended), is_mended=True))
    # In a small mesh, the strokes of some text may pass for most of the seams.
    found = [each for each in found if each.clearness > _CLEAR + 2 / (_cells(each.mesh) + 1)]
    found = [each for each in found if each.clearness > _MENDED or not each.is_mended]
    found.sort(key=lambda each: (each.is_mended, -_area(each.mesh)))
    return [
        each
        for index, each in enumerate(found)
        if _area(each.mesh) > _area(found[0].mesh) / 2 and _is_apart(each.mesh, (other.mesh for other in found[:index]))
    ]


def _attempts(seams: Seams, usual: Usual | None) -> Iterator[tuple[MeshGrower, Pair, Pitch]]:
    """Ways to grow a mesh, each with the maps that seed it. Gaps are vaguer than edges, so they come second."""
    tried: list[Pitch] = []
    for pitch, by_gaps in _pitches(seams, usual):
        is_unusual = usual and tried and not 1 / _ZOOM < (math.prod(pitch) / math.prod(tried[0])) ** 0.5 < _ZOOM
        if is_unusual or any(np.allclose(pitch, other, rtol=0.04) for other in tried):
            continue
        tried.append(pitch)
        yield MeshGrower(seams.edges), seams.lines, pitch
        if by_gaps:
            gaps = seams.gaps(pitch)
            yield MeshGrower(seams.edges, gaps, seams.ink), (gaps[0] + seams.lines[0], gaps[1] + seams.lines[1]), pitch


def _pitches(seams: Seams, usual: Usual | None) -> Iterator[tuple[Pitch, bool]]:
    """The likeliest first, each with whether it is worth trying on gaps too."""
    if usual:
        yield (round(usual.cell[0] * AREA**0.5), round(usual.cell[1] * AREA**0.5)), True
    by_lines = pitches(seams.lines, _PLAIN_LINE)
    yield from ((pitch, True) for pitch in by_lines[:1])
    yield from ((pitch, True) for pitch in pitches(seams.ink)[: 1 if usual else 2])
    yield from ((pitch, False) for pitch in by_lines[1 : 1 if usual else 3])


def _grown(grower: MeshGrower, maps: Pair, pitch: Pitch, seeds: int) -> list[Floats]:
    """A mesh from each of the best seeds. None overlaps a larger one."""
    promise = crossings(maps, pitch)
    least = promise.max() / (seeds - 1)
    block = np.dstack(np.meshgrid([-1, 0, 1], [-1, 0, 1])) * pitch
    meshes = []
    for _seed in range(seeds):
        _low, high, _where, centre = cv2.minMaxLoc(promise)
        if high <= least:
            break
        meshes.append(mesh := grower.grown((block + centre).astype(np.float32)))
        for spent in _outline(mesh), _outline(block + centre):
            cv2.fillPoly(promise, [spent.astype(np.int32)], 0)
            cv2.polylines(promise, [spent.astype(np.int32)], True, 0, min(pitch))
    meshes.sort(key=_cells, reverse=True)
    return [mesh for index, mesh in enumerate(meshes) if _is_apart(mesh, meshes[:index])]


def _cuts_across(mesh: Floats, other: Floats) -> bool:
    """Whether it fills the other's outline, but lacks some of its seams. Strokes of a repeated picture can do that."""
    half_a_cell = (_area(mesh) / _cells(mesh)) ** 0.5 / 2
    has_its_outline = np.abs(_outline(mesh) - _outline(other)).max() < half_a_cell
    return bool(has_its_outline and np.mod(size_of(mesh), size_of(other)).any())


def _is_apart(mesh: Floats, others: Iterable[Floats]) -> bool:
    return all(cv2.intersectConvexConvex(_outline(mesh), _outline(other))[0] < _area(mesh) / 10 for other in others)


def _as_pages(grower: MeshGrower, mesh: Floats, size: Size) -> list[Floats]:
    """The pages of this size that the mesh is, if any. A page may lie on its side."""
    rows, columns = size
    if size_of(mesh) == (rows, 2 * columns):
        return [grower.snapped(grower.snapped(half)) for half in (mesh[:, : columns + 1], mesh[:, columns:])]
    return [mesh] if size_of(mesh) in (size, size[::-1]) else []


def _outline(mesh: Floats) -> Floats:
    return np.array([mesh[0, 0], mesh[0, -1], mesh[-1, -1], mesh[-1, 0]], np.float32)


def _area(mesh: Floats) -> float:
    return cv2.contourArea(_outline(mesh))


def _cells(mesh: Floats) -> int:
    rows, columns = size_of(mesh)
    return rows * columns
