"""Pages as a scene: grounds, then the bands of walks, then tiles, then whatever points at them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from couloir.base.book import Book, Cell, column_name, local_rules
from couloir.base.i18n import _
from couloir.base.words import capitalised
from couloir.publish.drawing import markers, tiles, walks
from couloir.publish.drawing.art import Artwork
from couloir.publish.drawing.frame import Frame, Panel
from couloir.publish.drawing.lettering import shortened
from couloir.publish.drawing.scene import (
    CELL,
    INK,
    MUTED,
    PAPER,
    RULED,
    Group,
    Line,
    Pen,
    Point,
    Polygon,
    Scene,
    Shape,
    Text,
    rectangle,
)
from couloir.reports.overlay import Overlay
from couloir.reports.verdicts import status_word
from couloir.review.solution.examples import Example

MARGIN = 44.0  # round a grid, for its row numbers and column letters
_LETTERS = 20.0


def rule_name(art: Artwork, rule: str) -> str:
    return _("Local rule: {name}").format(name=capitalised(art.label(rule)))


def page_span(pages: Sequence[int]) -> str:
    if len(pages) == 1:
        return _("Page {number}").format(number=pages[0])
    return _("Pages {first}–{last}").format(first=pages[0], last=pages[-1])


def number_reach(least: float) -> float:
    """How far the row numbers stand out from a grid."""
    return 15 + 1.05 * max(_LETTERS, least)


def scale_with_numbers(width: float, room: float, least: float) -> float:
    """The scale at which a grid and its row numbers fill the room, given the least size of text after scaling."""
    return min(room / (width + 2 * number_reach(0)), (room - 2.1 * least) / (width + 30))


def spread(
    book: Book, art: Artwork, pages: Sequence[int], overlay: Overlay, *, edges: bool = False, least: float = 0
) -> Scene:
    """Pages side by side, with their numbers and their local rules under them. No text is smaller than `least`."""
    frame = Frame.of(book, pages, art.rulebook.hexagonal, edges=edges, least=least)
    margin, large, small = max(MARGIN, number_reach(least)), max(32, least), max(22, least)
    shapes = list(grid(book, art, frame, overlay))
    rules = " · ".join(rule_name(art, rule) for rule in local_rules(book, pages[0]))
    for panel in frame.panels:
        span = len(panel.columns) * CELL
        at = Point(panel.left + (span + frame.stagger) / 2, frame.height + 14 + large)
        if panel.beyond:
            shapes.append(Text(at, str(panel.page), 24, colour=MUTED))
        else:
            shapes.append(Text(at, str(panel.page), large, "bold"))
            if rules:
                shapes.append(Text(at.moved(0, small + 6), shortened(rules, small, span + 10, "bold"), small, "bold"))
    width, height = frame.width + 2 * margin, spread_height(book, frame.height, least)
    paper = rectangle(Point(0, 0), width, height, Pen(PAPER))
    return Scene(width, height, (paper, Group(tuple(shapes), Point(margin, margin))))


def spread_height(book: Book, rows: float, least: float) -> float:
    """That of a spread whose rows are this high, with what stands above and under them."""
    rules = max(22, least) + 4 if book.local_rules else 0
    return max(MARGIN, number_reach(least)) + rows + 30 + max(32, least) + rules


def grid(book: Book, art: Artwork, frame: Frame, overlay: Overlay, *, lettered: bool = True) -> Iterator[Shape]:
    """A grid that is `lettered` has its column letters and row numbers."""
    legs = walks.legs(frame, overlay)
    lit = {cell for leg in legs for cell in (leg.start, leg.end)} | {mark.cell for mark in overlay.marks}
    lit |= {cell for effect in overlay.effects for cell in effect}
    # In a small picture printed in grey, a shaded cell would pass for part of a walk's band.
    shaded = not (overlay.spotlight or (overlay.walks and frame.least))
    for cell, centre in frame.centres.items():
        plain = tiles.SOLID_GROUND if shaded and tiles.is_solid(art, book.tile(cell)) else PAPER
        if (ground := tiles.GROUNDS.get(overlay.statuses.get(cell, ""), plain)) != PAPER:
            yield Polygon(frame.outline(centre), Pen(ground))
    yield from walks.bands(book, frame, legs)
    # Most cells look like some other, and a long book has many thousands.
    look = cache(partial(_look, art, frame, fills=not (overlay.walks or overlay.statuses)))
    for panel in frame.panels:
        for cell in frame.cells(panel):
            faint = panel.beyond or (overlay.spotlight and cell not in lit)
            shapes, words = look(book.tile(cell), overlay.statuses.get(cell, ""), cell in overlay.removed, faint)
            yield Group(shapes, frame.centres[cell], cell=(address := str(cell)), title=f"{address} {words}".strip())
        yield from _surround(frame, panel)
    yield from _coordinates(frame) if lettered else ()
    yield from markers.rooms(frame, overlay)
    yield from walks.effects(frame, overlay)
    yield from markers.annotations(frame, art, overlay)
    yield from walks.arrows(book, frame, legs)


def _look(
    art: Artwork, frame: Frame, tile: str, status: str, removed: bool, faint: bool, *, fills: bool
) -> tuple[tuple[Shape, ...], str]:
    """A cell's shapes, and the same in words."""
    corner, sign = Point(38, -18) if frame.hexagonal else Point(39, -39), min(2, max(1, frame.least / 14))
    shapes = (
        Polygon(frame.outline(tiles.CENTRE), Pen(stroke=RULED, width=1.2)),
        *tiles.face(art, tile, faint=faint or removed, least=frame.least, fills=fills),
        *(tiles.struck_out() if removed else ()),
        *tiles.status_sign(status, corner.moved(6 - 6 * sign, 6 * sign - 6), sign),
    )
    words = [art.label(tile) if art.labels else "", _("removed") if removed else "", status and status_word(status)]
    return shapes, ", ".join(filter(None, words))


def _surround(frame: Frame, panel: Panel) -> Iterator[Shape]:
    pen = Pen(stroke=MUTED, width=1.5) if panel.beyond else Pen(stroke=INK, width=3)
    if frame.hexagonal:
        yield from (Line(side, pen) for side in frame.border(list(frame.cells(panel))))
    else:
        yield rectangle(Point(panel.left, 0), len(panel.columns) * CELL, frame.height, pen)


def _coordinates(frame: Frame) -> Iterator[Shape]:
    size = max(_LETTERS, frame.least)
    for panel in frame.panels:
        for column in panel.columns:
            at = Point(frame.centres[Cell(panel.page, column, 1)].x, -14)
            yield Text(at, column_name(column), size, colour=MUTED)
    for row in range(1, frame.rows + 1):
        for x in (-15 - size / 2, frame.width + 15 + size / 2):
            yield Text(Point(x, frame.middle(row) + size * 0.3), str(row), size, colour=MUTED)


def worked(example: Example, art: Artwork, least: float = 0) -> Scene:
    """An example's board. A dashed line stands for the spine, or for the edge of the leaf."""
    board = example.board
    frame = Frame.of(board, board.page_numbers, art.rulebook.hexagonal, least=least)
    # These cells are no part of the book, so they carry no address.
    shapes = [
        replace(shape, cell="", title="") if isinstance(shape, Group) else shape
        for shape in grid(board, art, frame, example_overlay(example))
    ]
    margin, size = number_reach(least), max(_LETTERS, least)
    for column, at_spine in example.folds:
        foot = Point(column * CELL + frame.stagger / 2, frame.height + 12)
        shapes.append(Line((Point(foot.x, -20), foot), Pen(stroke=INK, width=7, dash=(16, 14))))
        shapes.append(Text(foot.moved(0, size), _("spine") if at_spine else _("edge of the leaf"), size, colour=MUTED))
    height = margin + frame.height + (18 + 1.2 * size if example.folds else 8)
    return Scene(frame.width + 2 * margin, height, (Group(tuple(shapes), Point(margin, margin)),))


def example_overlay(example: Example) -> Overlay:
    walks = (example.walk,) if example.walk[1:] else ()
    struck = [cell for cell in example.removed if cell not in example.walk]
    effects = tuple((example.walk[-1], cell) for cell in struck)
    return Overlay(example.statuses, walks, removed=struck, effects=effects)
