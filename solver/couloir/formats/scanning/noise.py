"""How far two prints of one picture may differ, as measured on the book itself.

A difference is looked at in four *bands*: its brightness, as it is and blurred, and its two tints, blurred. Each has
noise of its own. A camera's is worst in the tints, and a blurred band shows a soft detail that grain would hide.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from couloir.formats.scanning.arrays import Floats

SIDE = 48  # of a thumbnail, which is what gets compared
_RIM = 8  # so many rings of pixels may hold a ruled line or a bit of the next cell
_FROM_EDGE = np.minimum(np.arange(SIDE), np.arange(SIDE)[::-1])
_RINGS = np.minimum(np.minimum.outer(_FROM_EDGE, _FROM_EDGE), _RIM)
INSIDE = _RINGS == _RIM
WINDOW = np.clip((_RINGS - 3) / 4, 0, 1).astype(np.float32)  # fades the rim out

_BRIGHTNESS = 0.2, 0.5, 0.3  # of blue, green and red
_TO_BANDS = np.array([_BRIGHTNESS, _BRIGHTNESS, (0.5, -0.3, -0.2), (0, -0.5, 0.5)], np.float32)
_SOFT = 1  # the band of blurred brightness
_MARGINS = np.array([2.8, 2.8, 3.5, 3.5])  # how much further than the usual print one may stray, in each band
_LEAST_MARGIN = 1.45
_FAINTEST = 0.125  # of the pictures' contrast. A difference of this much may well be another picture
_PLAIN = 0.08  # the most relief that a plain part of a picture has
# Even a flawless page strays this much in each band, since its letters are each moved to a whole pixel.
_LEAST_FLAT = np.array([0.035, 0.016, 0.014, 0.014], np.float32)
_LEAST_STEEP = np.array([0.11, 0.08, 0.04, 0.04], np.float32)


def bands(differences: Floats) -> Floats:
    """For a stack of differences between thumbnails."""
    count = len(differences)
    fine = cv2.transform(differences.reshape(-1, SIDE, 3), _TO_BANDS)
    fine.reshape(count, SIDE, SIDE, 4)[..., _SOFT] *= WINDOW
    every = _softened(fine)
    every[..., 0] = fine[..., 0]
    return every.reshape(count, SIDE, SIDE, 4)


def relief_of(levels: Floats) -> Floats:
    """For each point and band, the contrast nearby."""
    sharp = cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)).max(axis=2)
    soft = _softened(sharp)
    return np.dstack([sharp, soft, soft, soft])


class Sample(NamedTuple):
    """Some cells that seem to be of one kind, beside their mean."""

    relief: Floats
    residues: Floats
    shades: Floats


@dataclass(frozen=True, eq=False)
class Noise:
    flat: Floats  # where the picture is plain: for each ring of pixels from the edge inwards, and each band
    steep: Floats  # more, as a share of the relief, for each band
    shade: float  # how uneven the light on one cell may be
    is_close: bool = True  # whether different pictures may lie hardly further apart than two prints of one

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> Self:
        """Medians keep the strays in the samples from counting."""
        if not samples:
            return cls(np.outer(np.arange(_RIM + 1) < _RIM - 2, np.ones(4)), np.zeros(4), 0.02, is_close=False)
        # Each member has drawn the mean towards itself.
        sizes = [np.abs(each.residues) * (1 - 1 / len(each.residues)) ** -0.5 for each in samples]
        flats = [_on_plain(size, each.relief) for size, each in zip(sizes, samples, strict=True)]
        flat = np.median(np.concatenate(flats), axis=0)
        steeps = [
            ((size[:, INSIDE] - flat) / np.maximum(each.relief[INSIDE], _PLAIN)).max(axis=1)
            for size, each in zip(sizes, samples, strict=True)
            if each.relief[INSIDE].max() > 1.5 * _PLAIN
        ]
        steep = np.median(np.concatenate(steeps), axis=0) if steeps else np.zeros(4)
        # Print that shows through from the back marks only some cells, so the median misses it. But so do look-alikes,
        # which must not widen the tolerance much.
        marked = np.clip(0.9 * np.quantile(np.concatenate(flats), 0.85, axis=0), flat, 1.7 * flat)
        level, slope = _MARGINS * marked, _MARGINS * steep
        room = _room(samples, flat[_SOFT], steep[_SOFT])
        level[_SOFT], slope[_SOFT] = min(level[_SOFT], room * flat[_SOFT]), min(slope[_SOFT], room * steep[_SOFT])
        level, slope = np.minimum(level, ROUGH.flat[-1]), np.clip(slope, 0, ROUGH.steep)
        shade = 0.01 + 2 * np.quantile(np.concatenate([each.shades for each in samples]), 0.97)
        return cls(np.vstack([_on_rim(sizes, level), level]), slope, float(shade), is_close=room < _MARGINS[_SOFT])

    def tolerance(self, relief: Floats, cells: int) -> Floats:
        """For each point and band of the mean of so many cells, which has some noise of its own."""
        measured = (self.flat[_RINGS] + self.steep * relief) * (1 + 1 / cells) ** 0.5
        return np.asarray(np.maximum(measured, _LEAST_FLAT + _LEAST_STEEP * relief), np.float32)


# The most that is ever put down to noise.
ROUGH = Noise(np.outer([9] * (_RIM - 1) + [2, 1], [0.13, 0.1, 0.08, 0.08]), np.array([0.25, 0.15, 0.15, 0.15]), 0.2)


def _softened(values: Floats) -> Floats:
    return cv2.GaussianBlur(values, (7, 7), 1.5)


def _room(samples: Sequence[Sample], flat: float, steep: float) -> float:
    """The widest margin that the blurred brightness may have. Faint pictures leave little room between them."""
    contrast = np.quantile([each.relief[INSIDE, _SOFT].max() for each in samples], 0.75)
    return max(_LEAST_MARGIN, float(_FAINTEST * contrast / (flat + max(0, steep) * contrast / 2 + 1e-6)))


def _on_plain(sizes: Floats, relief: Floats) -> Floats:
    """Each cell's worst point in each band, where the picture is plainest."""
    nearby = relief[INSIDE].max(axis=1)
    return np.asarray(sizes[:, INSIDE][:, nearby <= max(_PLAIN, np.quantile(nearby, 0.25))].max(axis=1))


def _on_rim(sizes: Sequence[Floats], level: Floats) -> Floats:
    """What most of the larger groups show in each ring, so that look-alikes that differ there can't widen it."""
    largest = sorted(sizes, key=len)[-9:]
    large = [each for each in largest if len(each) >= len(largest[-1]) / 4]
    worst = [[np.quantile(each[:, ring == _RINGS].max(axis=1), 0.9, axis=0) for ring in range(_RIM)] for each in large]
    rim = np.maximum(level, 3 * np.median(worst, axis=0))
    rim[-2:] = np.minimum(rim[-2:], (3 * level, 1.5 * level))
    rim[:2] = 2
    return np.asarray(rim)
