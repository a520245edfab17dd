"""One cell: its tile's picture and label, and the signs of its status. All of it is drawn round (0, 0)."""

from collections.abc import Iterator

from couloir.base.book import EMPTY
from couloir.base.words import capitalised
from couloir.publish.drawing.art import Artwork
from couloir.publish.drawing.lettering import fitted, width
from couloir.publish.drawing.scene import (
    INK,
    PAPER,
    RED,
    Circle,
    Icon,
    Image,
    Line,
    Pen,
    Picture,
    Point,
    Scene,
    Shape,
    Text,
    paler,
    rectangle,
)

CENTRE = Point(0, 0)
GROUNDS = {"safe": "#ffffff", "deadly": "#f6cfc7", "blocked": "#bdbab6"}
SOLID_GROUND = "#dedbd6"
FAINT = 0.56
_LARGEST_LABEL = 22.0
_IN_A_SQUARE, _IN_A_HEXAGON = 98.8, 72.0  # the largest square that keeps within the lines of a cell


def is_solid(art: Artwork, tile: str) -> bool:
    source = art.pictures.get(tile)
    return isinstance(source, Icon) and source.whole


def emblem(art: Artwork, tile: str, centre: Point, size: float, *, faint: bool = False) -> Iterator[Shape]:
    """The tile's picture, or else its first letters."""
    ink = paler(INK, FAINT) if faint else INK
    label = art.label(tile)
    if source := art.pictures.get(tile):
        colour = paler(source.colour, FAINT) if faint and isinstance(source, Icon) else ""
        yield Picture(source, centre, size, colour, faint)
    elif tile == EMPTY:
        yield Circle(centre, size * 0.035, Pen(paler(INK, 0.7)))
    elif _speaks_for_itself(label):
        yield Text(centre.moved(0, size * 0.33), label, fitted(label, size * 1.15, size, "bold"), "bold", colour=ink)
    else:
        letters = capitalised(label[:2])
        yield Circle(centre, size * 0.46, Pen(stroke=ink, width=size * 0.05))
        height = fitted(letters, size * 0.5, size * 0.68, "title")
        yield Text(centre.moved(0, height * 0.3), letters, height, "title", colour=ink)


def icon(art: Artwork, tile: str, side: float = 64, margin: float = 2) -> Scene:
    """The emblem alone, in a square."""
    return Scene(side, side, tuple(emblem(art, tile, Point(side / 2, side / 2), side - 2 * margin)))


def face(art: Artwork, tile: str, *, faint: bool = False, least: float = 0, fills: bool = False) -> Iterator[Shape]:
    """The picture with the name under it; or a larger picture alone, if the name will not fit at the size `least`.

    Where there are no labels, the author's own picture `fills` the cell unless something under it has to show.
    """
    label, hexagonal = art.label(tile), art.rulebook.hexagonal
    if not art.labels and isinstance(art.pictures.get(tile), Image):
        whole = _IN_A_HEXAGON if hexagonal else _IN_A_SQUARE
        yield from emblem(art, tile, CENTRE, whole if fills else 62, faint=faint)
        return
    if not has_name(art, tile):
        yield from emblem(art, tile, CENTRE, 60, faint=faint)
        return
    if not (art.labels and name_fits(art, tile, least)):
        yield from emblem(art, tile, CENTRE, 66 if hexagonal else 76, faint=faint)
        return
    yield from emblem(art, tile, Point(0, -12 if hexagonal else -10), 54 if hexagonal else 60, faint=faint)
    size = max(least, fitted(label, 16 if hexagonal else 17.5, 66 if hexagonal else 80))
    yield Text(Point(0, 31 if hexagonal else 37.5), label, size, colour=paler(INK, 0.4) if faint else INK)


def has_name(art: Artwork, tile: str) -> bool:
    """Whether the tile needs its name under it."""
    return tile != EMPTY and (tile in art.pictures or not _speaks_for_itself(art.label(tile)))


def name_fits(art: Artwork, tile: str, least: float) -> bool:
    return least <= _LARGEST_LABEL and width(art.label(tile), least) <= (78 if art.rulebook.hexagonal else 96)


def _speaks_for_itself(label: str) -> bool:
    return len(label) <= 2 and not label.isalpha()


def status_sign(status: str, at: Point, scale: float = 1) -> Iterator[Shape]:
    """A cross for deadly and a square for blocked, so that neither depends on its colour."""
    if status == "deadly":
        yield from cross(at, 4.5 * scale, Pen(stroke=RED, width=3 * scale))
    elif status == "blocked":
        yield rectangle(at.moved(-5.5 * scale, -5.5 * scale), 11 * scale, 11 * scale, Pen(INK))


def cross(at: Point, reach: float, pen: Pen) -> Iterator[Shape]:
    yield Line((at.moved(-reach, -reach), at.moved(reach, reach)), pen)
    yield Line((at.moved(-reach, reach), at.moved(reach, -reach)), pen)


def struck_out() -> Iterator[Shape]:
    yield from cross(Point(0, -10), 22, Pen(stroke=PAPER, width=10))
    yield from cross(Point(0, -10), 22, Pen(stroke=RED, width=5.5))
