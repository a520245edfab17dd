"""Comparing cells with a template, and telling print from noise.

Two prints of one picture differ in many ways that mean nothing: a shift, a slant, the light, the focus. Each is
nearly a linear change of the template, so one least-squares fit takes them all out, within limits. What is left, the
*residue*, is judged by its worst point and never by its sum, so a small detail counts as much as a large one.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

import cv2
import numpy as np

from couloir.formats.scanning.arrays import Floats, Indexes, Pixels
from couloir.formats.scanning.noise import INSIDE, SIDE, WINDOW, Noise, bands, relief_of

_BLACK = 0.1  # the level that black is given, so that a ratio of two levels is never wild

_Y, _X = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j].astype(np.float32)
_SHADES = [_X**across * _Y**down for across in range(4) for down in range(4 - across) if across + down]

# The terms of the fit, and how far each may go.
_MOVES, _LIGHT, _CONTRAST, _FOCUS = slice(0, 6), slice(6, 15), 15, slice(16, 20)
_MOST_MOVE = np.array([7, 2.5, 2.5] * 2, np.float32)  # in pixels: a shift, then a stretch and a slant at the edge
_MOST_CONTRAST = 0.3
_MOST_FOCUS = 1.5
_MOST_GAIN = 0.6  # the logarithm of a ratio of brightness; tones.py looks closer
_USUAL = np.array([3, 0.7, 0.7] * 2 + [0.1] * 9 + [0.15] + [0.5] * 4 + [0.3] * 3, np.float32)
_BATCH = 128


def thumbnail(picture: Pixels) -> Pixels:
    return cv2.GaussianBlur(cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA), (5, 5), 0.8)


def sketches(thumbnails: Iterable[Pixels]) -> Floats:
    """A short vector for each. Cells that lie far apart by these need not be compared."""
    small = np.array([cv2.resize(each[4:-4, 4:-4], (10, 10), interpolation=cv2.INTER_AREA) for each in thumbnails])
    levels = _levels(small).reshape(len(small), -1, 3)
    means = levels.mean(axis=1, keepdims=True)
    return np.hstack([(levels / means).reshape(len(small), -1), 3 * np.log(means[:, 0])])


def distances(some: Floats, others: Floats) -> Floats:
    """Squared, from each of some sketches to each of the others."""
    return np.asarray(np.maximum(0, (some**2).sum(axis=1)[:, None] - 2 * some @ others.T + (others**2).sum(axis=1)))


class Fit(NamedTuple):
    """For each of some cells, how it differs from a template."""

    residues: Floats  # in the bands of noise.py
    tones: Floats  # the logarithms of its brightness and of two tints, and its contrast, beside the template's
    shades: Floats  # how uneven its light is
    shifts: Floats  # how far it lies to the right and down, in pixels
    mean: Floats  # of them all, laid over the template


class Template:
    """The mean of some cells."""

    def __init__(self, levels: Floats, noise: Noise, cells: int = 1) -> None:
        self.levels, self._noise = levels, noise
        self.relief = relief_of(levels)
        self.tolerance = noise.tolerance(self.relief, cells)
        self.is_drawn = bool(self.relief[INSIDE].max() > 0.2)
        self._colour = _colours(levels[None])[0]
        self._spread = float((levels - self._colour)[INSIDE].std())
        self._terms = _terms(levels, self._colour)
        self._solver = _solver(self._terms)
        # A blurred picture can be drawn into place from further off, and needs only a shift and the light.
        blurred = [_blurred(self._terms[term].reshape(levels.shape), 2.5) for term in _ROUGH_TERMS]
        rows = _solver(np.reshape(blurred, (len(blurred), -1)), _ROUGH_TERMS)[:2].reshape(2, *levels.shape)
        self._rough_solver = np.array([_blurred(row, 2.5).ravel() for row in rows])

    @classmethod
    def of(cls, thumbnail: Pixels, noise: Noise, cells: int = 1) -> Self:
        return cls(_levels(thumbnail), noise, cells)

    @property
    def thumbnail(self) -> Pixels:
        return np.asarray(np.clip((self.levels - _BLACK) * 255 + 0.5, 0, 255), np.uint8)

    def fit(self, thumbnails: Pixels) -> Fit:
        parts = [self._fit(thumbnails[start : start + _BATCH]) for start in range(0, len(thumbnails), _BATCH)]
        residues, tones, shades, shifts, sums = map(np.concatenate, zip(*parts, strict=True))
        return Fit(residues, tones, shades, shifts, sums.sum(axis=0) / len(thumbnails))

    def strays(self, residues: Floats) -> Floats:
        """For each, its worst point in units of the tolerance. Above 1, it is another picture."""
        return np.asarray(np.abs(residues / self.tolerance).reshape(len(residues), -1).max(axis=1))

    def _fit(self, thumbnails: Pixels) -> tuple[Floats, ...]:
        cells = _levels(thumbnails)
        gains = np.clip(np.log(_colours(cells) / self._colour), -_MOST_GAIN, _MOST_GAIN)
        for cell, gain in zip(cells, np.exp(-gains), strict=True):
            cv2.transform(cell, np.diag(gain), cell)
        moves, laid = np.zeros((len(cells), 6), np.float32), cells
        rough, fine = ([0, 3], self._rough_solver), (list(range(6)), self._solver[_MOVES])
        for terms, solver in rough, rough, fine, fine:
            moves[:, terms] -= laid.reshape(len(cells), -1) @ solver.T - solver @ self.levels.ravel()
            moves = np.clip(moves, -_MOST_MOVE, _MOST_MOVE)
            laid = _moved(cells, moves)
        differences = (laid - self.levels).reshape(len(cells), -1)
        amounts = differences @ self._solver.T
        amounts[:, _MOVES] = np.clip(amounts[:, _MOVES], -0.5, 0.5)
        amounts[:, _CONTRAST] = np.clip(amounts[:, _CONTRAST], -_MOST_CONTRAST, _MOST_CONTRAST)
        amounts[:, _FOCUS] = np.clip(amounts[:, _FOCUS], -_MOST_FOCUS, _MOST_FOCUS)
        light = amounts[:, _LIGHT] @ np.array([shade[6:-6:4, 6:-6:4].ravel() for shade in _SHADES])
        shades = light.std(axis=1)
        amounts[:, _LIGHT] *= np.minimum(1, self._noise.shade / (shades + 1e-6))[:, None]
        residues = bands((differences - amounts @ self._terms).reshape(cells.shape))
        blue, green, red = (gains + amounts[:, -3:] + light.mean(axis=1, keepdims=True)).T
        tones = np.column_stack(
            [(blue + green + red) / 3, blue - green, red - green, amounts[:, _CONTRAST] * self._spread]
        )
        return residues, tones, shades, moves[:, [0, 3]], laid.sum(axis=0, keepdims=True)


_ROUGH_TERMS = [0, 3, 6, 9, 15, 20, 21, 22]


def template_of(thumbnails: Pixels, members: Indexes, noise: Noise) -> Template:
    """The mean of a few of these cells, laid over the first."""
    first = Template.of(thumbnails[members[0]], noise)
    if len(members) == 1:
        return first
    return Template(first.fit(thumbnails[members[:: 1 + len(members) // 16]]).mean, noise, len(members))


def _levels(pixels: Pixels) -> Floats:
    return np.asarray(pixels * np.float32(1 / 255) + np.float32(_BLACK))


def _colours(cells: Floats) -> Floats:
    return np.asarray(WINDOW.ravel() / WINDOW.sum() @ cells.reshape(len(cells), -1, 3))


def _blurred(levels: Floats, radius: float) -> Floats:
    return cv2.GaussianBlur(levels, (0, 0), radius)


def _terms(levels: Floats, colour: Floats) -> Floats:
    def slope(values: Floats, across: int, down: int) -> Floats:
        return cv2.Sobel(values, -1, across, down, ksize=1, scale=0.5)

    across, down = slope(levels, 1, 0), slope(levels, 0, 1)
    moves = [each * factor for each in (across, down) for factor in (1, _X[..., None], _Y[..., None])]
    light = [levels * shade[..., None] for shade in _SHADES]
    softer = _blurred(levels, 1.2)
    focus = [slope(levels, 2, 0), slope(levels, 0, 2), slope(across, 0, 1), _blurred(softer, 1.2) - softer]
    tints = [levels * channel for channel in np.eye(3, dtype=np.float32)]
    return np.array([*moves, *light, levels - colour, *focus, *tints]).reshape(len(_USUAL), -1)


def _solver(terms: Floats, which: slice | list[int] = slice(None)) -> Floats:
    """From a difference to the amount of each term. A term that the picture hardly shows stays near 0."""
    weighted = terms * np.repeat(WINDOW.ravel(), 3)
    normal = weighted @ terms.T + np.diag((0.06 / _USUAL[which]) ** 2)
    return np.asarray(np.linalg.inv(normal.astype(np.float64)).astype(np.float32) @ weighted)


def _moved(cells: Floats, moves: Floats) -> Floats:
    half = (SIDE - 1) / 2
    shifts, slants = moves.reshape(-1, 2, 3)[..., :1], moves.reshape(-1, 2, 3)[..., 1:]
    matrices = np.concatenate([np.eye(2) + slants / half, shifts - slants.sum(axis=2, keepdims=True)], axis=2)
    laid = np.empty_like(cells)
    for cell, matrix, target in zip(cells, matrices, laid, strict=True):
        cv2.warpAffine(
            cell, matrix, (SIDE, SIDE), target, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        )
    return laid
