"""The few shapes that every picture is made of. The SVG and PDF backends know these and nothing of the game.

x grows to the right and y downward. A cell is `CELL` units wide, and a group moves and scales what it holds.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

CELL = 100.0
ICON_BOX = 512

INK = "#26211f"
MUTED = "#6d665f"
RULED = "#b3aba0"
PAPER = "#ffffff"
RED = "#b3261a"
BLUE = "#17549c"
GREEN = "#1c6b35"
PURPLE = "#6a2c91"

Face = Literal["text", "bold", "title"]
Anchor = Literal["start", "middle", "end"]
SHARES: dict[Anchor, float] = {"start": 0, "middle": 0.5, "end": 1}  # of a text's width, before its anchor


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, x: float, y: float) -> "Point":
        return Point(self.x + x, self.y + y)

    def toward(self, other: "Point", share: float) -> "Point":
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)


@dataclass(frozen=True)
class Pen:
    """Colours are "#rrggbb", or "" for none. `dash` is the length of a dash and of the gap after it."""

    fill: str = ""
    stroke: str = ""
    width: float = 1
    dash: tuple[float, float] | None = None


@dataclass(frozen=True)
class Line:
    points: tuple[Point, ...]
    pen: Pen


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    pen: Pen


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float
    pen: Pen


@dataclass(frozen=True)
class Text:
    """One line. `at` is on its baseline. A PDF turns it anticlockwise round that point by `angle` degrees."""

    at: Point
    text: str
    size: float
    face: Face = "text"
    anchor: Anchor = "middle"
    colour: str = INK
    angle: float = 0


@dataclass(frozen=True)
class Icon:
    """A shipped icon: one SVG path in a square of side `ICON_BOX`. A `whole` one is a texture for the whole cell."""

    name: str
    path: str
    colour: str
    whole: bool = False


@dataclass(frozen=True)
class Image:
    """An author's file, already checked."""

    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Picture:
    """It is fitted in a square of side `size`. `colour` replaces an icon's own, and `faint` pales an image.

    In a PDF, an image may be given another `height` for that box.
    """

    source: Icon | Image
    centre: Point
    size: float
    colour: str = ""
    faint: bool = False
    height: float = 0

    @property
    def box(self) -> tuple[float, float]:
        return self.size, self.height or self.size


@dataclass(frozen=True)
class Group:
    """`cell` is an address, for a group that stands for a cell, and `title` describes it to whoever points at it."""

    shapes: "tuple[Shape, ...]"
    at: Point = Point(0, 0)  # noqa: RUF009
    scale: float = 1
    cell: str = ""
    title: str = ""


Shape = Line | Polygon | Circle | Text | Picture | Group


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    shapes: tuple[Shape, ...]

    def placed(self, at: Point, scale: float = 1) -> Group:
        return Group(self.shapes, at, scale)


class Placement(NamedTuple):
    """Where the origin of a group lies on the page, and its scale there."""

    x: float
    y: float
    scale: float

    def of(self, point: Point) -> tuple[float, float]:
        return self.x + point.x * self.scale, self.y + point.y * self.scale


def flattened(shapes: Iterable[Shape], place: Placement) -> Iterator[tuple[Shape, Placement]]:
    """Every shape that is not a group, with the place of the group that holds it."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from flattened(shape.shapes, Placement(*place.of(shape.at), place.scale * shape.scale))
        else:
            yield shape, place


def rectangle(corner: Point, width: float, height: float, pen: Pen) -> Polygon:
    return Polygon((corner, corner.moved(width, 0), corner.moved(width, height), corner.moved(0, height)), pen)


def paler(colour: str, share: float) -> str:
    """The colour mixed with this share of white. Printers handle that better than transparency."""
    return "#" + "".join(f"{round(part + (255 - part) * share):02x}" for part in bytes.fromhex(colour[1:]))
