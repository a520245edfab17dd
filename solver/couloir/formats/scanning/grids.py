"""Finding the grids on one page of the source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.scanning.arrays import Floats, Pixels
from couloir.formats.scanning.mesh import Size, Weaver, is_even, size_of
from couloir.formats.scanning.seams import Pair, Pitch, Seams, crossings, pitches

Point = tuple[float, float]  # x and y, in the pixels that `read_page` gives

_SURE = 0.95  # of the sides between cells show a seam, in a grid that needs no second look
_CLEAR = 0.6  # of them do, in any grid
_PLAIN_LINE = 0.1  # the strength of a thin line. A frame must count for no more
_LEAST_SHARE = 0.03  # of the image
_SEEDS = 4


@dataclass(frozen=True)
class Grid:
    """Where a page's cells lie in an image. `nodes` has the corners of all the cells, row by row."""

    nodes: tuple[tuple[Point, ...], ...]

    @classmethod
    def of(cls, mesh: Floats) -> Self:
        return cls(tuple(tuple((x, y) for x, y in row) for row in mesh.tolist()))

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


def find_grids(image: Pixels, size: Size | None = None, like: Sequence[Grid] = ()) -> tuple[Grid, ...]:
    """The image's largest grid and any that are nearly as large, from left to right.

    With a `size`, they all have it, and a grid that is twice as wide is taken for a spread. The search is surer
    and quicker if the page is `like` another, whose grids are given.
    """
    seams = Seams(image)
    found = _meshes(seams, size, like)
    meshes = [part for weaver, mesh in found for part in (_of_size(weaver, mesh, size) if size else [mesh])]
    grids = [Grid.of(seams.to_image(mesh)) for mesh in _apart(meshes)]
    largest = max((grid.area for grid in grids), default=0)
    return tuple(sorted((grid for grid in grids if grid.area > largest / 2), key=lambda grid: grid.corners))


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
    weaver = Weaver(seams.edges)
    # The weaver wants rows that run to the right.
    quarters = max(range(4), key=lambda turn: _rightward(np.rot90(seams.from_image(mesh), turn)))
    snapped = weaver.snapped(weaver.snapped(np.rot90(seams.from_image(mesh), quarters)))
    if min(size) > 1 and weaver.clearness(snapped) > _CLEAR:
        return Grid.of(seams.to_image(snapped)).turned(-quarters)
    return Grid.of(mesh)


def check_size(size: Size) -> None:
    if min(size) < 1:
        raise InputError(_("a grid has at least one row and one column"))
    bounds.ROWS.check(size[0])
    bounds.COLUMNS.check(size[1])


def _rightward(mesh: Floats) -> float:
    row = mesh[0, -1] - mesh[0, 0]
    return float(row[0] / np.linalg.norm(row))


def _meshes(seams: Seams, size: Size | None, like: Sequence[Grid]) -> list[tuple[Weaver, Floats]]:
    """Those of the best attempt, or of the first that gives clearly what is expected."""
    expected = size or (like[0].size if like else None)
    least = 2 if expected and min(expected) < 3 else 3
    best: list[tuple[Weaver, Floats]] = []
    most = 0.0
    for weaver, maps, pitch in _attempts(seams, like):
        large = [mesh for mesh in _grown(weaver, maps, pitch) if _area(mesh) > _LEAST_SHARE * seams.edges[0].size]
        rated = [(mesh, weaver.clearness(mesh)) for mesh in large if min(size_of(mesh)) >= least and is_even(mesh)]
        # In a small mesh, the strokes of some text may pass for most of the seams.
        rated = [(mesh, clearness) for mesh, clearness in rated if clearness > _CLEAR + 2 / (_cells(mesh) + 1)]
        main = [(mesh, clearness) for mesh, clearness in rated if _area(mesh) > _area(rated[0][0]) / 4]
        # Every other seam of a grid makes a clear mesh with fewer cells, and half its pitch a vague one with more.
        worth = sum(_cells(mesh) * clearness**6 for mesh, clearness in main)
        is_expected = bool(main) and all(size_of(mesh) == expected for mesh, _clearness in main)
        worth *= 2 if is_expected else 1
        if worth > 1.1 * most:
            best, most = [(weaver, mesh) for mesh, _clearness in main], worth
            if is_expected and len(main) >= len(like) and all(clearness > _SURE for _mesh, clearness in main):
                break
    return best


def _attempts(seams: Seams, like: Sequence[Grid]) -> Iterator[tuple[Weaver, Pair, Pitch]]:
    """Ways to grow a mesh, each with the maps that seed it. Gaps are vaguer than edges, so they come second."""
    tried: list[Pitch] = []
    for pitch, by_gaps in _pitches(seams, like):
        if any(np.allclose(pitch, other, rtol=0.04) for other in tried):
            continue
        tried.append(pitch)
        yield Weaver(seams.edges), seams.lines, pitch
        if by_gaps:
            gaps = seams.gaps(pitch)
            yield Weaver(seams.edges, gaps, seams.ink), (gaps[0] + seams.lines[0], gaps[1] + seams.lines[1]), pitch


def _pitches(seams: Seams, like: Sequence[Grid]) -> Iterator[tuple[Pitch, bool]]:
    """The likeliest first, each with whether it is worth trying on gaps too."""
    for grid in like[:1]:
        mesh = seams.from_image(grid.mesh)
        width, height = (np.linalg.norm(np.diff(mesh, axis=axis), axis=2).mean() for axis in (1, 0))
        yield (round(width), round(height)), True
    by_lines = pitches(seams.lines, _PLAIN_LINE)
    yield from ((pitch, True) for pitch in by_lines[:1])
    yield from ((pitch, True) for pitch in pitches(seams.ink)[:2])
    yield from ((pitch, False) for pitch in by_lines[1:3])


def _grown(weaver: Weaver, maps: Pair, pitch: Pitch) -> Iterator[Floats]:
    """A mesh from each of the best seeds."""
    promise = crossings(maps, pitch)
    least = promise.max() / 3
    block = np.dstack(np.meshgrid([-1, 0, 1], [-1, 0, 1])) * pitch
    meshes = []
    for _seed in range(_SEEDS):
        _low, high, _where, centre = cv2.minMaxLoc(promise)
        if high <= least:
            break
        meshes.append(mesh := weaver.grown((block + centre).astype(np.float32)))
        for spent in _outline(mesh), _outline(block + centre):
            cv2.fillPoly(promise, [spent.astype(np.int32)], 0)
            cv2.polylines(promise, [spent.astype(np.int32)], True, 0, min(pitch))
    return _apart(meshes)


def _apart(meshes: Sequence[Floats]) -> Iterator[Floats]:
    """Those that overlap no larger one, the largest first."""
    meshes = sorted(meshes, key=_area, reverse=True)
    for index, mesh in enumerate(meshes):
        shared = (cv2.intersectConvexConvex(_outline(mesh), _outline(other))[0] for other in meshes[:index])
        if all(area < _area(mesh) / 10 for area in shared):
            yield mesh


def _of_size(weaver: Weaver, mesh: Floats, size: Size) -> list[Floats]:
    rows, columns = size
    if size_of(mesh) == (rows, 2 * columns):
        return [weaver.snapped(weaver.snapped(half)) for half in (mesh[:, : columns + 1], mesh[:, columns:])]
    if size_of(mesh) in (size, size[::-1]):  # the page may lie on its side
        return [mesh]
    # A faint row may have stopped the mesh halfway, and a heading or a frame may have given it a row too many.
    if all(
        wanted / 2 <= found <= wanted + max(1, wanted // 3) for found, wanted in zip(size_of(mesh), size, strict=True)
    ):
        resized = weaver.resized(mesh, size)
        if resized is not None and is_even(resized) and weaver.clearness(resized) > _CLEAR:
            return [resized]
    return []


def _outline(mesh: Floats) -> Floats:
    return np.array([mesh[0, 0], mesh[0, -1], mesh[-1, -1], mesh[-1, 0]], np.float32)


def _area(mesh: Floats) -> float:
    return cv2.contourArea(_outline(mesh))


def _cells(mesh: Floats) -> int:
    rows, columns = size_of(mesh)
    return rows * columns
