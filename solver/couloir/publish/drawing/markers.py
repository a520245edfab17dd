"""Marked cells, rooms and the walker. Each kind of mark has its own line and its own sign, as well as a colour."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from couloir.base.book import Rectangle
from couloir.base.graphs import grouped
from couloir.publish.drawing.art import Artwork, shipped_icons
from couloir.publish.drawing.frame import Frame
from couloir.publish.drawing.lettering import shortened, width
from couloir.publish.drawing.scene import (
    BLUE,
    GREEN,
    INK,
    PAPER,
    PURPLE,
    RED,
    Circle,
    Line,
    Pen,
    Picture,
    Point,
    Polygon,
    Shape,
    Text,
    rectangle,
)
from couloir.publish.drawing.tiles import CENTRE, emblem
from couloir.reports.overlay import Mark, MarkKind, Overlay

ROOM = Pen(stroke=BLUE, width=5, dash=(14, 10))


class _Style(NamedTuple):
    colour: str
    width: float
    dash: tuple[float, float] | None
    sign: str


_STYLES = {
    "focus": _Style(INK, 7, None, ""),
    "cause": _Style(PURPLE, 5, (12, 9), ""),
    "event": _Style(INK, 3.5, None, ""),
    "turning": _Style(RED, 3.5, (0.1, 8), ""),
    "fork": _Style(BLUE, 6, None, "Y"),
    "obstacle": _Style(RED, 7, None, "!"),
    "fix": _Style(GREEN, 6, (0.1, 10), "+"),
    "warning": _Style("#8a5200", 4, (22, 9), "?"),
}


def label_of(mark: Mark) -> str:
    return mark.label or _STYLES[mark.kind].sign


def tag(at: Point, text: str, colour: str = INK, size: float = 19) -> Iterator[Shape]:
    """White letters on a dark lozenge, centred on `at`."""
    reach = max(0, width(text, size, "bold") / 2 - size * 0.25)
    ends = (at.moved(-reach, 0), at.moved(reach + 0.1, 0))
    yield Line(ends, Pen(stroke=PAPER, width=size * 1.25 + 4))
    yield Line(ends, Pen(stroke=colour, width=size * 1.25))
    yield Text(at.moved(0, size * 0.3), text, size, "bold", colour=PAPER)


def marked(frame: Frame, art: Artwork, centre: Point, marks: Sequence[Mark]) -> Iterator[Shape]:
    """The marks of one cell: nested frames, then their tags down its left side."""
    styles = list(dict.fromkeys(_STYLES[mark.kind] for mark in marks))
    for depth, style in enumerate(styles):
        yield Polygon(frame.outline(centre, 0.95 - 0.12 * depth), Pen("", style.colour, style.width, style.dash))
    tags = dict.fromkeys((label_of(mark), _STYLES[mark.kind].colour) for mark in marks)
    size = max(19, frame.least)
    for line, (label, colour) in enumerate([each for each in tags if each[0]][:3]):
        text = shortened(label, size, 6.8 * size, "bold")
        yield from tag(centre.moved(-43 + width(text, size, "bold") / 2, -40 + 1.37 * size * line), text, colour, size)
    for mark in [mark for mark in marks if mark.tile][:1]:
        yield rectangle(centre.moved(7, -54), 40, 40, Pen(PAPER, _STYLES[mark.kind].colour, 3))
        yield from emblem(art, mark.tile, centre.moved(27, -34), 32)


def sample(frame: Frame, kind: MarkKind) -> Iterator[Shape]:
    """A mark as a key shows it, with its sign large."""
    style = _STYLES[kind]
    yield Polygon(frame.outline(CENTRE, 0.95), Pen("", style.colour, style.width, style.dash))
    if sign := "1" if kind in ("event", "turning") else style.sign:
        yield from tag(CENTRE, sign, style.colour, 46)


def rooms(frame: Frame, overlay: Overlay) -> Iterator[Shape]:
    for room in overlay.rooms:
        covers = room.covers if isinstance(room, Rectangle) else room.__contains__
        for side in frame.border(list(filter(covers, frame.centres))):
            yield Line(side, ROOM)


def annotations(frame: Frame, art: Artwork, overlay: Overlay) -> Iterator[Shape]:
    by_cell = grouped((frame.centres[mark.cell], mark) for mark in overlay.marks if mark.cell in frame.centres)
    for centre, marks in by_cell.items():
        yield from marked(frame, art, centre, marks)
    if overlay.walker in frame.centres:
        centre = frame.centres[overlay.walker].moved(0, -9)
        yield Circle(centre, 32, Pen(INK, PAPER, 4))
        yield Picture(shipped_icons()["walker"], centre, 48, PAPER)
