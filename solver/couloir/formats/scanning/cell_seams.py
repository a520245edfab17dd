"""Where a page may have seams between cells, and how far apart they lie.

A *seam* is a straight edge: a ruled line, or the place where two tiles touch. Where pictures stand on bare paper, it is
the gap between two of them. Everything here is written for upright seams. Level ones are the upright seams of the
transposed page, so each map comes as a pair: for the page, and for its transpose.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from couloir.formats.scanning.arrays import Floats, Pixels

Pair = tuple[Floats, Floats]
Pitch = tuple[int, int]  # a cell's width and height

AREA = 640_000  # pixels; the lengths below are for a page of this size
_STRAIGHT = 21  # an edge is straight if it runs this far
_LEAST_PITCH = 16
_LONGEST_CELL = 1.7  # times its other side
_FULL_INK = 0.04  # a change of brightness from one pixel to the next that is surely print, and not grain


class Seams:
    """The maps of one page, which is first shrunk and set straight."""

    def __init__(self, image: Pixels) -> None:
        height, width = image.shape[:2]
        scale = (AREA / (height * width)) ** 0.5
        size = max(1, round(width * scale)), max(1, round(height * scale))
        small = cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
        turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), _skew(small), 1)
        # The canvas grows, so that no corner is turned off it.
        grown = np.abs(turn[:, :2]) @ size
        turn[:, 2] += (grown - size) / 2
        straight = cv2.warpAffine(small, turn, tuple(grown.astype(int)), borderMode=cv2.BORDER_REPLICATE)
        across, down = size[0] / width, size[1] / height
        self._from_image = turn @ [[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]]
        # In logarithms an edge is as strong in shadow as in light. The 40 keeps down the grain of dark parts.
        levels = cv2.LUT(straight, np.log(np.arange(256, dtype=np.float32) + 40))
        self._levels = cv2.GaussianBlur(levels, (5, 5), 1)
        self.edges: Pair = _edges(self._levels), _edges(cv2.transpose(self._levels))

    def to_image(self, points: Floats) -> Floats:
        return cv2.transform(points, cv2.invertAffineTransform(self._from_image))

    def from_image(self, points: Floats) -> Floats:
        return cv2.transform(points, self._from_image)

    @cached_property
    def lines(self) -> Pair:
        """The edges that run straight, and stand out from what is beside them."""
        upright, level = (
            _opened(_opened(each, 1, _STRAIGHT), 2 * _STRAIGHT, 1, cv2.MORPH_TOPHAT) for each in self.edges
        )
        return upright, level

    @cached_property
    def ink(self) -> Pair:
        """From 0 to 1, how much is drawn at each point. Long lines don't count."""
        slopes = [_strongest(cv2.Sobel(self._levels, -1, *way, scale=1 / 8)) for way in ((1, 0), (0, 1))]
        long = [_opened(edges, 1, 3 * _STRAIGHT) ** 2 for edges in self.edges]
        drawn = np.maximum(slopes[0] - 2 * long[0], slopes[1] - 2 * long[1].T)
        ink = np.clip(2 * drawn / _FULL_INK - 1, 0, 1)
        return ink, cv2.transpose(ink)

    def gaps(self, pitch: Pitch) -> Pair:
        """The bare strips between two pictures."""
        return _gaps(self.ink[0], *pitch), _gaps(self.ink[1], *pitch[::-1])


def pitches(maps: Pair, most: float = 1) -> list[Pitch]:
    """The likeliest sizes of a cell, best first: the distances at which the maps repeat, once capped at `most`."""
    pairs = product(_periods(maps[0], most), _periods(maps[1], most))
    scored = [(one * other, (width, height)) for (width, one), (height, other) in pairs]
    return [pitch for _score, pitch in sorted(scored, reverse=True) if max(pitch) <= _LONGEST_CELL * min(pitch)]


def crossings(maps: Pair, pitch: Pitch) -> Floats:
    """For each point, how much it looks like the middle of a block of two cells by two."""
    return cv2.sqrt(_combed(maps[0], *pitch) * _combed(maps[1], *pitch[::-1]).T)


def _skew(image: Pixels) -> float:
    """In degrees. Four times its angle is the same for all four sides of a cell."""
    grey = cv2.GaussianBlur(cv2.pyrDown(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)).astype(np.float32), (0, 0), 1)
    slopes = cv2.Scharr(grey, -1, 1, 0) + 1j * cv2.Scharr(grey, -1, 0, 1)
    votes = np.square(np.square(slopes)) / (np.abs(slopes) ** 3 + 1)
    # Pictures without straight sides vote every way, and then the page is left as it lies.
    return float(np.degrees(np.angle(votes.sum() + 0.03 * np.abs(votes).sum()))) / 4


def _strongest(slopes: Floats) -> Floats:
    blue, green, red = np.moveaxis(np.abs(slopes, out=slopes), 2, 0)
    return np.asarray(np.maximum(np.maximum(blue, green), red))


def _edges(levels: Floats) -> Floats:
    """The square root lets a faint line count beside a black one."""
    slopes = _strongest(cv2.blur(cv2.Sobel(levels, -1, 1, 0, scale=1 / 8), (1, 9)))
    return cv2.dilate(cv2.sqrt(slopes), np.ones((1, 3), np.uint8))


def _opened(values: Floats, width: int, height: int, operation: int = cv2.MORPH_OPEN) -> Floats:
    return cv2.morphologyEx(values, operation, np.ones((height | 1, width | 1), np.uint8))


def _gaps(ink: Floats, width: int, height: int) -> Floats:
    strips = cv2.blur(cv2.blur(ink, (width // 6 | 1, height | 1)), (width // 6 | 1, 1))
    return _opened(strips, width, 1, cv2.MORPH_BLACKHAT)


def _periods(values: Floats, most: float) -> Iterator[tuple[int, float]]:
    """The four best peaks of the rows' autocorrelation, with their scores."""
    width = values.shape[1]
    if width < 4 * _LEAST_PITCH:
        return
    spectrum = np.abs(np.fft.rfft(np.minimum(values[::4], most), 2 * width)) ** 2
    likeness = np.fft.irfft(spectrum.sum(axis=0))[:width]
    likeness = cv2.GaussianBlur(likeness[None], (0, 0), 2)[0]
    lags = np.flatnonzero((likeness[1:-1] > likeness[:-2]) & (likeness[1:-1] >= likeness[2:])) + 1

    def rise(lag: int) -> float:
        near = likeness[lag - lag // 20 : lag + lag // 20 + 1]
        return float(near.max() - likeness[lag * 3 // 4 : lag].min())

    # A grid repeats at twice its pitch too, which two lines of a frame don't. Of the two, the shorter is favoured.
    lags = lags[(lags >= _LEAST_PITCH) & (lags < width / 2)]
    scores = {int(lag): min(rise(lag), 3 * rise(2 * lag)) / lag**0.5 for lag in lags}
    yield from sorted(scores.items(), key=lambda peak: -peak[1])[:4]


def _combed(values: Floats, width: int, height: int) -> Floats:
    """The weakest of three upright seams, a cell apart and two cells long."""
    seams = cv2.blur(values, (3, 2 * height | 1), borderType=cv2.BORDER_CONSTANT)
    near = np.pad(cv2.dilate(seams, np.ones((1, width // 6 | 1), np.uint8)), ((0, 0), (width, width)))
    return np.maximum(0, np.minimum(seams, np.minimum(near[:, : -2 * width], near[:, 2 * width :])))
