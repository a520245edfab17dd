"""Growing a grid from a seed, a row or a column at a time.

A *mesh* holds the x and y of every corner of every cell. After each step it is drawn onto the page's seams, as a smooth
surface. So it follows perspective and curl, needs no outline, and stops short of a frame or a heading, which don't
carry its seams on.
"""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.polynomial.legendre import legvander2d

from couloir.formats import bounds
from couloir.formats.scanning.arrays import Floats
from couloir.formats.scanning.cell_seams import Pair

Size = tuple[int, int]  # rows and columns

_ACROSS = np.linspace(-0.3, 0.3, 41, dtype=np.float32)  # where a seam is looked for, in cells from where it is expected
_NEAR = np.abs(_ACROSS) < 0.08
_ALONG = np.linspace(0.12, 0.88, 10, dtype=np.float32)
_SUPPORTED = 0.45  # of the grid's own seams, for a row or a column to belong to it
_FAINTEST_EDGE = 0.035
_FAINTEST_GAP = 0.04
_MOST_SLANT = np.radians(25)
_SIDES = range(4)  # right, left, bottom, top


def size_of(mesh: Floats) -> Size:
    return mesh.shape[0] - 1, mesh.shape[1] - 1


def is_even(mesh: Floats) -> bool:
    """Whether a page could look so, however it is held: its cells are nearly square at the corners, and of one size."""
    points = mesh[..., 0] + 1j * mesh[..., 1]
    across, down = np.diff(points, axis=1)[1:], np.diff(points, axis=0)[:, 1:]
    most = min(2.2, 1.25 + 0.08 * max(across.shape))
    is_square = (np.abs(np.angle(down * np.conj(across) / 1j)) < _MOST_SLANT).all()
    return bool(is_square and all(sides.max() < most * sides.min() for sides in (np.abs(across), np.abs(down))))


def bent(mesh: Floats, shifts: Floats) -> Floats:
    """Moved smoothly, so that each cell goes about so many cells to the right and down. NaN leaves a cell free."""
    rows, columns = size_of(mesh)
    degrees = [min(3, count // 2) for count in (rows, columns)]
    down, across = np.linspace(-1, 1, rows + 1), np.linspace(-1, 1, columns + 1)
    terms = _polynomial((down[1:] + down[:-1]) / 2, (across[1:] + across[:-1]) / 2, degrees)
    moved = mesh.copy()
    for wanted, axis in zip(shifts.reshape(-1, 2).T, (1, 0), strict=True):
        fit = _fitted(terms, np.nan_to_num(wanted), np.where(np.isnan(wanted), 0.01, 1), 0.03)
        moved += (_polynomial(down, across, degrees) @ fit).reshape(rows + 1, -1, 1) * np.gradient(mesh, axis=axis)
    return moved


@dataclass(frozen=True)
class MeshGrower:
    """Fits meshes to a page's `edges`. Given its `gaps` and its `ink` too, it takes bare paper for a seam."""

    edges: Pair
    gaps: Pair | None = None
    ink: Pair | None = None

    def grown(self, mesh: Floats) -> Floats:
        mesh = self.snapped(self.snapped(mesh))
        for _round in range(bounds.ROWS.most // 2):
            if not is_even(mesh):
                return mesh
            before = mesh.shape
            for side in _SIDES:
                wider = self._extended(mesh, side)
                if self._support(wider, side) > _SUPPORTED:
                    mesh = wider
            if mesh.shape == before:
                break
            mesh = self.snapped(mesh)
        # While the mesh was small, a few strokes of text could pass for a row.
        while min(size_of(mesh)) > 2:
            support, side = min((self._support(mesh, side), side) for side in _SIDES)
            if support > _SUPPORTED:
                break
            mesh = _trimmed(mesh, side)
        return self.snapped(mesh)

    def resized(self, mesh: Floats, size: Size) -> Floats | None:
        """The mesh with its weakest rows and columns dropped, or faint ones added. None if that would be a guess."""
        # A faint row may have stopped it halfway, and a heading or a frame may have given it a row too many.
        for found, wanted in zip(size_of(mesh), size, strict=True):
            if not wanted / 2 <= found <= wanted + max(1, wanted // 3):
                return None
        for sides, axis in ((2, 3), 0), ((0, 1), 1):
            while size_of(mesh)[axis] > size[axis]:
                weak, strong = sorted((self._support(mesh, side), side) for side in sides)
                if weak[0] > 0.85 * strong[0]:
                    return None
                mesh = _trimmed(mesh, weak[1])
        while short := [side for side in _SIDES if size_of(mesh)[1 - side // 2] < size[1 - side // 2]]:
            supports = {side: self._support(self._extended(mesh, side), side) for side in short}
            best = max(supports, key=supports.__getitem__)
            # One picture is enough to show a row, if there is nothing on the opposite side.
            if supports[best] < min(_SUPPORTED / 2, 0.08 + 2 * max(0, supports[best ^ 1])):
                return None
            mesh = self.snapped(self._extended(mesh, best))
        mesh = self.snapped(self.snapped(mesh))
        return mesh if is_even(mesh) else None

    def snapped(self, mesh: Floats) -> Floats:
        return np.dstack([self._snapped_x(mesh, 0), self._snapped_x(_transposed(mesh), 1).T])

    def clearness(self, mesh: Floats) -> float:
        """The share of the sides between cells that show a seam, in the direction that has fewer."""
        shares = []
        for axis, each in enumerate((mesh, _transposed(mesh))):
            strengths = self._strengths(each, axis)[:, 1:-1]
            seen = strengths > max(_FAINTEST_EDGE, 0.3 * _typical(strengths))
            if self.ink:
                contrasts = self._contrasts(each, axis)
                seen |= np.maximum(contrasts[:, 1:], contrasts[:, :-1]) > 2 * _FAINTEST_GAP
            shares.append(float(seen.mean()))
        return min(shares)

    def _edge_profiles(self, mesh: Floats, axis: int) -> Floats:
        """For each upright side and each offset, the strength of an edge that runs along most of it."""
        profiles = np.sort(_sampled(self.edges[axis], mesh, _ACROSS), axis=1)[:, 2]
        background = np.sort(profiles)[..., len(_ACROSS) // 3, None]
        return np.asarray(np.maximum(0, profiles - background))

    def _strengths(self, mesh: Floats, axis: int) -> Floats:
        return np.asarray(self._edge_profiles(mesh, axis)[..., _NEAR].max(axis=-1))

    def _contrasts(self, mesh: Floats, axis: int) -> Floats:
        """For each cell, how much more ink its middle has than the busier of its upright sides."""
        assert self.ink
        middles = _sampled(self.ink[axis], mesh, 0.5 + _ACROSS[::4]).mean(axis=(1, 3))[:, :-1]
        sides = _sampled(self.ink[axis], mesh, _ACROSS[_NEAR]).mean(axis=1).min(axis=-1)
        return np.asarray(middles - 2 * np.maximum(sides[:, 1:], sides[:, :-1]))

    def _profiles(self, mesh: Floats, axis: int) -> Floats:
        """How well each offset suits each upright side. A typical seam gives about 1."""
        edges = self._edge_profiles(mesh, axis)
        profiles = edges / max(_typical(edges.max(axis=-1)), 2 * _FAINTEST_EDGE)
        if self.gaps:
            gaps = _sampled(self.gaps[axis], mesh, _ACROSS).mean(axis=1)
            # A picture has straight edges of its own, but unlike a seam they don't go on in the other rows.
            profiles = np.minimum(profiles, 2 * np.median(profiles, axis=0))
            profiles = profiles + gaps / max(_typical(gaps.max(axis=-1)), _FAINTEST_GAP)
        # The blur makes one peak of the two edges of a thick line.
        blurred = cv2.GaussianBlur(profiles.reshape(-1, len(_ACROSS)), (15, 1), 2.5).reshape(profiles.shape)
        return np.asarray(blurred * np.exp(-((_ACROSS / 0.3) ** 2)))

    def _snapped_x(self, mesh: Floats, axis: int) -> Floats:
        """The x of each corner, from a polynomial through the upright seams."""
        rows, columns = size_of(mesh)
        profiles = self._profiles(mesh, axis)
        weights = np.minimum(profiles.max(axis=-1), 0.5) ** 2
        offsets = np.where(weights > 0.005, _peaks(profiles), 0)
        if columns > 3:
            weights[:, [0, -1]] *= 0.2  # an outer line is often thicker, or has a frame beside it
        widths = np.gradient(mesh[..., 0], axis=1)[1:]
        seen = ((mesh[1:, :, 0] + mesh[:-1, :, 0]) / 2 + offsets * widths).ravel()
        terms, at_corners = _terms(rows, columns, 2 if self.gaps else 4)  # a gap is too vague for more
        fit = _fitted(terms, seen, weights.ravel() + 0.002, 0.03 * widths.mean())
        return np.asarray(at_corners @ fit, np.float32).reshape(rows + 1, columns + 1)

    def _extended(self, mesh: Floats, side: int) -> Floats:
        """With one more row or column, as far out as its outer seam seems to lie."""
        facing = _facing(mesh, side)
        step = facing[:, -1:] - facing[:, -2:-1]
        wider = np.concatenate([facing, facing[:, -1:] + step], axis=1)
        profile = self._edge_profiles(wider[:, -2:], side // 2)[:, -1]
        profile = np.median(profile, axis=0) * np.exp(-((_ACROSS / 0.2) ** 2))
        if profile.max() > _FAINTEST_EDGE:
            wider[:, -1:] += step * _ACROSS[profile.argmax()]
        return _facing_back(wider, side)

    def _support(self, mesh: Floats, side: int) -> float:
        """How well the outermost row or column on that side carries on the rest of the grid, from 0 to 1."""
        axis, facing = side // 2, _facing(mesh, side)
        outer = self._strengths(facing, axis)
        between = self._strengths(_transposed(facing), 1 - axis)
        support = min(_share(outer[:, -1], outer[:, :-1]), _share(between[-1, 1:-1], between[:-1, 1:-1]))
        if not self.ink:
            return support
        contrasts = np.minimum(self._contrasts(facing, axis), self._contrasts(_transposed(facing), 1 - axis).T)
        usual = max(float(contrasts[:, :-1].mean()), 2 * _FAINTEST_GAP)
        return max(support, float(np.clip(contrasts[:, -1] / usual, -1, 1.5).mean()))


def _typical(strengths: Floats) -> float:
    return float(np.sort(strengths, axis=None)[strengths.size * 3 // 5])


def _share(strengths: Floats, others: Floats) -> float:
    return float(np.minimum(1, strengths / max(_typical(others), 2 * _FAINTEST_EDGE)).mean())


def _peaks(profiles: Floats) -> Floats:
    """The offset of each profile's highest point, to a fraction of a step."""
    top = np.maximum(0, profiles - 0.85 * profiles.max(axis=-1, keepdims=True))
    top *= np.abs(_ACROSS - _ACROSS[profiles.argmax(axis=-1)][..., None]) < 0.1
    return np.asarray(top @ _ACROSS / (top.sum(axis=-1) + 1e-9))


def _fitted(terms: Floats, values: Floats, weights: Floats, slack: float) -> Floats:
    """By least squares, in which a value that is off by more than the slack counts for less."""
    trust = np.ones(len(values))
    for _round in range(3):
        weighted = terms.T * weights * trust
        fit = np.linalg.lstsq(weighted @ terms, weighted @ values, rcond=None)[0]
        trust = 1 / (1 + ((terms @ fit - values) / slack) ** 2)
    return np.asarray(fit)


@lru_cache
def _terms(rows: int, columns: int, most: int) -> tuple[Floats, Floats]:
    """Those of a polynomial of at most this degree: at the middles of the upright sides, and at the corners."""
    degrees = [min(most, max(1, (count - 1) // 2)) for count in (rows, columns)]
    down, across = np.linspace(-1, 1, rows + 1), np.linspace(-1, 1, columns + 1)
    return _polynomial((down[1:] + down[:-1]) / 2, across, degrees), _polynomial(down, across, degrees)


def _polynomial(down: Floats, across: Floats, degrees: list[int]) -> Floats:
    terms = legvander2d(*np.meshgrid(down, across, indexing="ij"), degrees)
    orders = np.add.outer(np.arange(degrees[0] + 1), np.arange(degrees[1] + 1)).ravel()
    return np.asarray(terms.reshape(-1, len(orders))[:, orders <= max(*degrees, 2)])


def _sampled(values: Floats, mesh: Floats, offsets: Floats) -> Floats:
    """The map beside each upright side: by row, point along the side, seam, and offset in cells."""
    points = mesh[:-1, None] + (mesh[1:] - mesh[:-1])[:, None] * _ALONG[:, None, None]
    points = np.ascontiguousarray(np.moveaxis(points, 3, 0), np.float32)
    spots = points[..., None] + np.gradient(points, axis=3)[..., None] * offsets
    x, y = spots.reshape(2, (len(mesh) - 1) * len(_ALONG), -1)
    return cv2.remap(values, x, y, cv2.INTER_LINEAR).reshape(spots.shape[1:])


def _transposed(mesh: Floats) -> Floats:
    return mesh.transpose(1, 0, 2)[..., ::-1]


def _facing(mesh: Floats, side: int) -> Floats:
    """A view in which that side is the last column."""
    turned = _transposed(mesh) if side // 2 else mesh
    return turned[:, ::-1] if side % 2 else turned


def _facing_back(mesh: Floats, side: int) -> Floats:
    turned = mesh[:, ::-1] if side % 2 else mesh
    return _transposed(turned) if side // 2 else turned


def _trimmed(mesh: Floats, side: int) -> Floats:
    return _facing_back(_facing(mesh, side)[:, :-1], side)
