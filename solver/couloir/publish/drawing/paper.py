"""Paper sizes and margins, and the sides of paper that a PDF is made of.

Every side is laid out alike, with `MARGIN` all round. A gutter or a printer's margin makes that layout smaller than the
leaf, and `origin` moves it away from the spine. Both faces of a leaf move the same way, so they stay back to back.
"""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.publish.drawing.scene import Point, Scene, Shape

INCH = 72.0
POINTS_PER_MILLIMETRE = INCH / 25.4
SIZES = {
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "b5": (176, 250),
    "letter": (215.9, 279.4),
    "half-letter": (139.7, 215.9),
    "square": (210, 210),
}
LEAST_SIDE, MOST_SIDE = 100, 1200
MARGIN = 40.0
# Frames, running titles and page numbers stand in the margin, but leave this much of it clear.
CLEAR_BESIDE, CLEAR_ABOVE = 35.0, 22.0

_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4, "po": 25.4, "pt": 25.4 / INCH}
_LENGTH = rf"([0-9]{{1,4}}(?:[.,][0-9]{{1,9}})?|[.,][0-9]{{1,9}})({'|'.join(_MILLIMETRES)})?"


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Paper:
    """The fields are in points. Pages are laid out in units of `zoom` points, so that type shrinks with the paper, but
    more slowly. Nothing is printed within `gutter` of the spine or `margin` of the other edges, unless it bleeds.
    """

    trim_width: float
    trim_height: float
    zoom: float
    gutter: float = 0
    margin: float = 0
    bleed: float = 0
    bleeds_at_spine: bool = True
    least_text: float = 0
    least_line: float = 0
    grey: bool = False
    for_sale: bool = False

    @classmethod
    def named(cls, name: str) -> Self:
        """One of `SIZES`, or two sides, as in 170x240 or 5,5x8,5in."""
        word, sides = "".join(name.lower().split()), (0.0, 0.0)
        if custom := re.fullmatch(f"{_LENGTH}[x×]{_LENGTH}", word):
            unit = custom[4] or custom[2] or "mm"
            sides = (_millimetres(custom[1], custom[2] or unit), _millimetres(custom[3], unit))
        sides = SIZES.get(word, sides)
        if not all(LEAST_SIDE <= side <= MOST_SIDE for side in sides):
            message = _(
                "{word!r} is not a paper size; choose from {names}, or give sides of {least} to {most} mm: "
                "170x240, or 6x9in"
            )
            raise InputError(message.format(word=name[:40], names=", ".join(SIZES), least=LEAST_SIDE, most=MOST_SIDE))
        zoom = math.sqrt(min(sides) / SIZES["a4"][0])
        return cls(sides[0] * POINTS_PER_MILLIMETRE, sides[1] * POINTS_PER_MILLIMETRE, zoom)

    @property
    def width(self) -> float:
        inner, outer = self._added(self.gutter, CLEAR_BESIDE), self._added(self.margin, CLEAR_BESIDE)
        return self.trim_width / self.zoom - inner - outer

    @property
    def height(self) -> float:
        return self.trim_height / self.zoom - 2 * self._added(self.margin, CLEAR_ABOVE)

    @property
    def room(self) -> float:
        return self.width - 2 * MARGIN

    @property
    def depth(self) -> float:
        return self.height - 2 * MARGIN - 8

    @property
    def least(self) -> float:
        """The smallest text, in units."""
        return self.least_text / self.zoom

    def origin(self, right_hand: bool) -> Point:
        """Where the layout starts, in units from the top left corner of the trimmed leaf."""
        beside = self.gutter if right_hand else self.margin
        return Point(self._added(beside, CLEAR_BESIDE), self._added(self.margin, CLEAR_ABOVE))

    def sheet(self, right_hand: bool) -> Box:
        """The side before it is trimmed, in points from that same corner."""
        inner = self.bleed if self.bleeds_at_spine else 0
        left, right = (inner, self.bleed) if right_hand else (self.bleed, inner)
        return Box(-left, -self.bleed, self.trim_width + right, self.trim_height + self.bleed)

    def filled(self, block: Scene) -> tuple[Shape, ...]:
        return (block.placed(Point(MARGIN, MARGIN + 4)),)

    def _added(self, wanted: float, clear: float) -> float:
        return max(0, wanted / self.zoom - clear)


@dataclass(frozen=True)
class Side:
    """One side of a leaf. `number` is that of the book's page on it, and `bookmark` its entry in the outline."""

    shapes: tuple[Shape, ...] = ()
    number: int | None = None
    bookmark: str = ""


def length(text: str, option: str, most: float) -> float:
    """A length such as 3mm or 0,125in, in points. Only 0 may go without a unit."""
    given = re.fullmatch(_LENGTH, "".join(str(text).lower().split()))
    points = _millimetres(given[1], given[2] or "mm") * POINTS_PER_MILLIMETRE if given else math.inf
    if points > most + 1e-6 or (given and points and not given[2]):
        message = _("{option} cannot be {word!r}; give at most {most:.0f} mm, with its unit: 3mm, or 0.125in")
        raise InputError(message.format(option=option, word=str(text)[:40], most=most // POINTS_PER_MILLIMETRE))
    return points


def _millimetres(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _MILLIMETRES[unit]
