"""Measuring the finished sides of a book, shape by shape, and naming each limit of a printer's that they break."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from couloir.base.i18n import N_, _, decimal
from couloir.explain.phrasing import listed
from couloir.publish.drawing.lettering import width
from couloir.publish.drawing.paper import INCH, Box, Paper, Side
from couloir.publish.drawing.printers import Printer
from couloir.publish.drawing.scene import (
    PAPER,
    SHARES,
    Circle,
    Line,
    Picture,
    Placement,
    Polygon,
    Shape,
    Text,
    flattened,
)

_ROUNDING = 0.0005
_SPANS = {
    "black": N_("from {least} to {most} in black ink"),
    "standard": N_("from {least} to {most} in standard colour"),
    "premium": N_("from {least} to {most} in premium colour"),
}
_BROKEN = {
    "gutter": N_("ink comes within {found} in of the spine, and {printer} asks for {limit} in (PDF pages: {pages})"),
    "margin": N_("ink comes within {found} in of the trim, and {printer} asks for {limit} in (PDF pages: {pages})"),
    "text": N_("there is text of {found} pt, and {printer} asks for {limit} pt (PDF pages: {pages})"),
    "line": N_("there are lines of {found} pt, and {printer} asks for {limit} pt (PDF pages: {pages})"),
}


def broken_limits(sides: Sequence[Side], paper: Paper, printer: Printer, dpi: Mapping[str, float]) -> Iterator[str]:
    """`dpi` has the coarsest that each of the author's pictures is printed."""
    name, count = printer.name, len(sides)
    offered = {ink.name: ink.pages(paper) for ink in printer.inks_for(paper) if ink.pages(paper)}
    if count % 2 or not any(count in pages for pages in offered.values()):
        spans = (_(_SPANS[ink]).format(least=pages[0], most=pages[-1]) for ink, pages in offered.items())
        message = _("the PDF has {count} pages, and at this size {printer} binds an even number {spans}")
        yield message.format(count=count, printer=name, spans=listed(list(spans)))
    across, down = paper.trim_width / INCH, paper.trim_height / INCH
    if not printer.trims_to(across, down):
        message = _("{width} × {height} in is not a size that {printer} is known to print; try the paper 6x9in")
        yield message.format(width=_figure(across), height=_figure(down), printer=name)
    if paper.bleed and abs(paper.bleed / INCH - printer.bleed) > _ROUNDING:
        message = _("the bleed is {found} in, and {printer} asks for {limit} in")
        yield message.format(found=_figure(paper.bleed / INCH), printer=name, limit=_figure(printer.bleed))
    limits = {
        "gutter": printer.gutter(count),
        "margin": printer.margin,
        "text": printer.least_text,
        "line": printer.least_line,
    }
    under: dict[str, dict[int, float]] = defaultdict(dict)
    for number, side in enumerate(sides, 1):
        for measure, found in measured(side, paper, number % 2 == 1).items():
            if found < limits[measure] - _ROUNDING:
                under[measure][number] = found
    for measure, pages in under.items():
        found_text, limit = _figure(min(pages.values())), _figure(limits[measure])
        yield _(_BROKEN[measure]).format(found=found_text, printer=name, limit=limit, pages=listed([*pages]))
    for file in (file for file in dpi if dpi[file] < printer.least_dpi):
        message = _("{file} is printed at {found} dots to the inch, and {printer} asks for {limit}")
        yield message.format(file=file, found=int(dpi[file]), printer=name, limit=printer.least_dpi)


def measured(side: Side, paper: Paper, right_hand: bool) -> dict[str, float]:
    """Inches from the nearest ink to the spine and to the trim, and points of the smallest text and thinnest line."""
    least = dict.fromkeys(_BROKEN, math.inf)
    start = paper.origin(right_hand)
    for shape, place in flattened(side.shapes, Placement(start.x * paper.zoom, start.y * paper.zoom, paper.zoom)):
        stroke = 0.0
        if isinstance(shape, Text):
            least["text"] = min(least["text"], shape.size * place.scale)
        elif isinstance(shape, Line | Polygon | Circle):
            if shape.pen.stroke:
                stroke = max(shape.pen.width * place.scale, paper.least_line)
                least["line"] = min(least["line"], stroke)
            elif shape.pen.fill == PAPER:
                continue
        box = _extent(shape)
        left, right = place.x + box.left * place.scale, paper.trim_width - place.x - box.right * place.scale
        top, bottom = place.y + box.top * place.scale, paper.trim_height - place.y - box.bottom * place.scale
        inner, outer = (left, right) if right_hand else (right, left)
        bleeds = paper.bleed and outer <= -paper.bleed + _ROUNDING
        least["gutter"] = min(least["gutter"], (inner - stroke / 2) / INCH)
        least["margin"] = min(least["margin"], (min(top, bottom, math.inf if bleeds else outer) - stroke / 2) / INCH)
    return least


def _extent(shape: Shape) -> Box:
    match shape:
        case Line() | Polygon():
            xs, ys = zip(*shape.points, strict=True)
            return Box(min(xs), min(ys), max(xs), max(ys))
        case Circle(centre=(x, y), radius=reach):
            return Box(x - reach, y - reach, x + reach, y + reach)
        case Picture(centre=(x, y), box=(across, down)):
            return Box(x - across / 2, y - down / 2, x + across / 2, y + down / 2)
    assert isinstance(shape, Text)
    span = width(shape.text, shape.size, shape.face)
    left = shape.at.x - span * SHARES[shape.anchor]
    return Box(left, shape.at.y - shape.size * 0.9, left + span, shape.at.y + shape.size * 0.25)


def _figure(amount: float) -> str:
    return decimal(round(amount, 3) if round(amount, 3) % 1 else round(amount))
