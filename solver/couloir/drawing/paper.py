"""Paper sizes, and the sides of paper that a PDF is made of."""

import math
import re
from dataclasses import dataclass
from typing import Self

from couloir.drawing.scene import Point, Scene, Shape
from couloir.errors import InputError
from couloir.i18n import _

POINTS_PER_MILLIMETRE = 72 / 25.4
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


@dataclass(frozen=True)
class Paper:
    """Pages are laid out in units of `zoom` points, so that type shrinks with the paper, but more slowly."""

    width: float
    height: float
    zoom: float

    @classmethod
    def named(cls, name: str) -> Self:
        """One of `SIZES`, or millimetres, as in 170x240."""
        custom = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]+)?)[x×]([0-9]{1,4}(?:\.[0-9]+)?)(?:mm)?", name.lower())
        sides = (float(custom[1]), float(custom[2])) if custom else SIZES.get(name.lower(), (0, 0))
        if not all(LEAST_SIDE <= side <= MOST_SIDE for side in sides):
            message = _(
                "{word!r} is not a paper size; choose from {names}, or give sides of {least} to {most} mm: 170x240"
            )
            raise InputError(message.format(word=name[:40], names=", ".join(SIZES), least=LEAST_SIDE, most=MOST_SIDE))
        zoom = math.sqrt(min(sides) / SIZES["a4"][0])
        return cls(sides[0] * POINTS_PER_MILLIMETRE / zoom, sides[1] * POINTS_PER_MILLIMETRE / zoom, zoom)

    @property
    def room(self) -> float:
        return self.width - 2 * MARGIN

    @property
    def depth(self) -> float:
        return self.height - 2 * MARGIN - 8

    def filled(self, block: Scene) -> tuple[Shape, ...]:
        return (block.placed(Point(MARGIN, MARGIN + 4)),)


@dataclass(frozen=True)
class Side:
    """One side of a leaf. `number` is that of the book's page on it, and `bookmark` its entry in the outline."""

    shapes: tuple[Shape, ...] = ()
    number: int | None = None
    bookmark: str = ""
