"""Walks and effects.

A walk is a band under the tiles, so that they stay readable, with an arrowhead on each border that it crosses. A move
to a far cell is an arc. Where a walk leaves the picture, a tag gives the cell at the other end.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from couloir.base.book import Book, Cell
from couloir.publish.drawing.frame import Frame
from couloir.publish.drawing.markers import tag
from couloir.publish.drawing.scene import BLUE, CELL, INK, PAPER, RED, Line, Pen, Point, Polygon, Shape
from couloir.reports.overlay import Overlay


class WalkLook(NamedTuple):
    band: Pen
    edge: str
    head: Pen
    colour: str


FIRST = WalkLook(Pen(stroke="#ffdf80", width=86), "#a87400", Pen(INK, INK, 2), INK)
OTHER = WalkLook(Pen(stroke="#cde3fa", width=30, dash=(0.1, 33.2)), "#8db4e2", Pen(PAPER, BLUE, 3.5), BLUE)
EFFECT = Pen(stroke=RED, width=4, dash=(11, 9))


class DrawnLeg(NamedTuple):
    start: Cell
    end: Cell
    look: WalkLook
    both_ways: bool


def legs(frame: Frame, overlay: Overlay) -> list[DrawnLeg]:
    """Each passage that has an end in the picture, once, in the look of the first walk that takes it."""
    found: dict[frozenset[Cell], DrawnLeg] = {}
    centres = frame.centres
    for index, walk in enumerate(overlay.walks):
        look = OTHER if index else FIRST
        for start, end in pairwise(walk):
            if start != end and (start in centres or end in centres):
                leg = found.setdefault(frozenset((start, end)), DrawnLeg(start, end, look, False))
                if leg.start == end and leg.look == look:
                    found[frozenset((start, end))] = leg._replace(both_ways=True)
    return list(found.values())


def _ends(book: Book, frame: Frame, start: Cell, end: Cell) -> tuple[Point, Point] | None:
    """The ends of a move between touching cells, of which one may lie just outside the picture."""
    here, there = (start, end) if start in frame.centres else (end, start)
    origin = frame.centres[here]
    shift = frame.stagger * (here.row % 2 - there.row % 2)
    across = ((there.page - here.page) * book.columns + there.column - here.column) * CELL + shift
    beside = origin.moved(across, frame.middle(there.row) - origin.y)
    if math.dist(origin, beside) > CELL * 1.01:
        return None
    far = frame.centres.get(there, beside)
    return (origin, far) if here == start else (far, origin)


def bands(book: Book, frame: Frame, found: list[DrawnLeg]) -> Iterator[Shape]:
    yield from cased([Line(ends, leg.look.band) for leg in found for ends in _stretches(book, frame, leg)])


def cased(lines: list[Line]) -> Iterator[Shape]:
    """Bands with a dark edge, which tells them from a shaded cell when there is no colour."""
    for look in (FIRST, OTHER):
        own = [line for line in lines if line.pen == look.band]
        casing = replace(look.band, stroke=look.edge, width=look.band.width + 4)
        yield from (Line(line.points, casing) for line in own)
        yield from own


def _stretches(book: Book, frame: Frame, leg: DrawnLeg) -> Iterator[tuple[Point, Point]]:
    """A band from cell to cell; or to the edge of the picture; or a spot on each end of a far move."""
    ends = _ends(book, frame, leg.start, leg.end)
    shown = [frame.centres[cell] for cell in (leg.start, leg.end) if cell in frame.centres]
    if ends is None:
        yield from ((centre, centre.moved(0.1, 0)) for centre in shown)
    elif len(shown) == 2:
        yield ends
    else:
        outside = ends[1] if leg.start in frame.centres else ends[0]
        yield shown[0], _along(shown[0], outside, CELL * 0.6 - leg.look.band.width / 2)


def arrows(book: Book, frame: Frame, found: list[DrawnLeg]) -> Iterator[Shape]:
    for start, end, look, both_ways in found:
        if ends := _ends(book, frame, start, end):
            yield from step(*ends, look, both_ways=both_ways)
        elif start in frame.centres and end in frame.centres:
            yield from arc(frame.centres[start], frame.centres[end], Pen(stroke=look.colour, width=4.5), look.head)
        else:
            yield from _signpost(frame, start, end, look.colour, 55)


def effects(frame: Frame, overlay: Overlay) -> Iterator[Shape]:
    signposted = set[Cell]()
    for cause, victim in overlay.effects:
        if cause != victim and cause in frame.centres and victim in frame.centres:
            yield from arc(frame.centres[cause], frame.centres[victim], EFFECT, Pen(RED, RED, 2))
        elif shown := {cause, victim}.intersection(frame.centres) - signposted:
            signposted |= shown
            yield from _signpost(frame, cause, victim, RED, 16)


def _signpost(frame: Frame, start: Cell, end: Cell, colour: str, below: float) -> Iterator[Shape]:
    here, text = (start, f"→ {end}") if start in frame.centres else (end, f"{start} →")
    yield from tag(frame.centres[here].moved(0, below), text, colour, max(16, frame.least))


def step(start: Point, end: Point, look: WalkLook, *, both_ways: bool = False) -> Iterator[Shape]:
    middle = start.toward(end, 0.5)
    if both_ways:
        yield _head(_along(middle, end, 15), start, 15, look.head)
        yield _head(_along(middle, start, 15), end, 15, look.head)
    else:
        yield _head(_along(middle, end, 11), start, 22, look.head)


def arc(start: Point, end: Point, pen: Pen, head: Pen) -> Iterator[Shape]:
    """An arrow that bows aside, so as not to hide the tiles between its ends."""
    length = math.dist(start, end)
    bow = min(0.45, 100 / length) * (1 if (end.x, end.y) > (start.x, start.y) else -1)
    control = start.toward(end, 0.5).moved((end.y - start.y) * bow, (start.x - end.x) * bow)
    first, last = _along(start, control, 34), _along(end, control, 30)
    points = tuple(first.toward(control, n / 16).toward(control.toward(last, n / 16), n / 16) for n in range(17))
    points = (*points[:-1], _along(last, points[-2], 8))
    yield Line(points, Pen(stroke=PAPER, width=pen.width + 4))
    yield Line(points, pen)
    yield _head(last, control, 21, head)


def _along(start: Point, end: Point, distance: float) -> Point:
    return start.toward(end, distance / max(math.dist(start, end), 1e-9))


def _head(tip: Point, behind: Point, length: float, pen: Pen) -> Polygon:
    """A dart. A plain triangle on a slant could be read as pointing three ways."""
    base = _along(tip, behind, length)
    x, y = (tip.y - base.y) * 0.52, (base.x - tip.x) * 0.52
    return Polygon((tip, base.moved(x, y), base.toward(tip, 0.3), base.moved(-x, -y)), pen)
