"""The title page, the leaf that hides the solution, and the cover. All are framed with the book's own tiles."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from couloir.base.i18n import _
from couloir.base.words import fold
from couloir.publish.drawing import legend, tiles
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.lettering import shortened, width
from couloir.publish.drawing.paper import INCH, MARGIN, Paper, Side
from couloir.publish.drawing.printers import Printer
from couloir.publish.drawing.scene import INK, MUTED, PAPER, Group, Pen, Point, Scene, Shape, Text, rectangle
from couloir.publish.drawing.typesetting import paragraph, stack

_BORDER = 44.0
_CLOTH = "#3a2f4d"
_BARCODE = 1.6 * INCH  # at the foot of the back, which is left empty for the one that a printer adds


def title_page(edition: Edition, paper: Paper) -> tuple[Side, bool]:
    """The page, and whether the authors fitted on it."""
    room, depth = _inside(paper), paper.depth - 2 * _BORDER - 30
    subtitle = paragraph(legend.subtitle(edition), room, 17, anchor="middle", colour=MUTED)
    words = stack([_display(edition.title, room, depth * 0.4), subtitle], 8)
    fitting = (
        stack((paragraph(name, room, size, "bold", anchor="middle") for name in edition.authors), 2)
        for size in (20, 16, 13, 11)
    )
    authors = next((block for block in fitting if block.height <= min(depth * 0.3, depth - words.height)), None)
    words = stack([words, authors], depth * 0.05) if authors else words
    size = max(0, min(room * 0.55, depth * 0.33, depth * 0.94 - words.height))
    emblem = [
        Scene(room, size, tuple(tiles.emblem(edition.art, tile, Point(room / 2, size / 2), size)))
        for tile in _cast(edition)[:1]
    ]
    shapes = (*_border(edition, paper), _centred(stack([*emblem, words], depth * 0.06), paper))
    return Side(shapes, bookmark=edition.title), authors is not None


def wrap_round(edition: Edition, paper: Paper, printer: Printer, pages: int) -> tuple[Side, Paper]:
    """The back, the spine and the front of a book of so many pages, and the sheet that they are printed on.

    One colour runs over all three, so a fold that is slightly off does not show.
    """
    margin, spine = (printer.margin + 0.05) * INCH, printer.spine(pages) * INCH
    face = replace(paper, gutter=margin, margin=margin, bleed=printer.bleed * INCH, bleeds_at_spine=True, grey=False)
    sheet = replace(face, trim_width=2 * paper.trim_width + spine, gutter=0, margin=0)
    across, down, bleed = (each / sheet.zoom for each in (sheet.trim_width, sheet.trim_height, sheet.bleed))
    ground = rectangle(Point(-bleed, -bleed), across + 2 * bleed, down + 2 * bleed, Pen(_CLOTH))
    corner = Point(MARGIN - 3, MARGIN - 3)
    panel = rectangle(corner, face.width - 2 * corner.x, face.height - 2 * corner.y, Pen(PAPER))
    start = face.origin(True)
    back = Group(tuple(_blurb(edition, face)), start)
    front = Group((panel, *title_page(edition, face)[0].shapes), start.moved(across - face.trim_width / face.zoom, 0))
    room = (spine - 2 * printer.spine_margin * INCH) / sheet.zoom if pages >= printer.spine_text_from else 0
    return Side((ground, back, front, *_spine(edition, Point(across / 2, down / 2), room, face))), sheet


def _blurb(edition: Edition, face: Paper) -> Iterator[Shape]:
    """The title and the preface's first paragraph, if that fits, or else the aim of the game."""
    room, depth = face.room - 20, face.depth - _BARCODE / face.zoom - 20
    title = paragraph(
        shortened(edition.title, 22, 2.5 * room, "title"), room, 22, "title", anchor="middle", colour=PAPER
    )
    for text in (*edition.preface[:1], *legend.instructions(edition)[:1], ""):
        block = stack([title, paragraph(text, room, 14, anchor="middle", colour=PAPER)], 16)
        if block.height <= depth:
            yield block.placed(Point(MARGIN + 10, MARGIN + 20 + (depth - block.height) * 0.4))
            return


def _spine(edition: Edition, middle: Point, room: float, face: Paper) -> Iterator[Shape]:
    """The title and the authors, if the spine has room for letters. A French spine reads upward."""
    size = min(room / 1.25, 18)
    if size >= face.least:
        both = " · ".join([edition.title, *edition.authors])
        text = both if width(both, size, "title") <= face.depth else shortened(edition.title, size, face.depth, "title")
        turn = 1 if edition.language == "fr" else -1
        yield Text(middle.moved(turn * size * 0.22, 0), text, size, "title", colour=PAPER, angle=90 * turn)


def _inside(paper: Paper) -> float:
    """The width for words within the frame of tiles."""
    return max(paper.room - 2 * _BORDER - 40, 60)


def solution_page(edition: Edition, paper: Paper) -> Side:
    room = _inside(paper)
    warning = paragraph(_("Turn this leaf only if you give up, or have won."), room, 14, anchor="middle", colour=MUTED)
    words = stack([_display(_("Solution"), room, paper.depth / 3), warning], 8)
    return Side((*_border(edition, paper, faint=True), _centred(words, paper)), bookmark=_("Solution"))


def _display(title: str, room: float, depth: float) -> Scene:
    """The title, as large as fits without cutting a word."""
    title = shortened(title, 12, room * 8, "title")
    longest = max(title.split(" "), key=len)
    for size in range(52, 11, -2):
        block = paragraph(title, room, size, "title", anchor="middle")
        if block.height <= depth and (size <= 30 or width(longest, size, "title") <= room):
            break
    return block


def _centred(block: Scene, paper: Paper) -> Shape:
    return block.placed(Point((paper.width - block.width) / 2, (paper.height - block.height) * 0.48))


def _cast(edition: Edition) -> list[str]:
    """The tiles that have a picture, the star first: one that the title names, else the rarest notable creature."""
    counts = Counter(tile for tile in reversed(edition.tiles) if tile in edition.art.pictures)
    words = {word.removesuffix("s") for word in re.findall(r"\w{3,}", fold(edition.book.title))}

    def obscurity(name: str) -> tuple[bool, bool, int]:
        tile = edition.art.rulebook.tiles[name]
        named = any(fold(word).removesuffix("s") in words for word in (tile.name, tile.french))
        return not named, tile.category not in ("villain", "creature"), counts[name]

    return sorted(counts, key=obscurity)


def _border(edition: Edition, paper: Paper, *, faint: bool = False) -> Iterator[Shape]:
    wide, high = paper.room - _BORDER, paper.height - 2 * MARGIN - _BORDER
    across, down = round(wide / _BORDER), round(high / _BORDER)
    corner = Point(MARGIN + _BORDER / 2, MARGIN + _BORDER / 2)
    ring = [(x, y) for y in range(down + 1) for x in range(across + 1) if x in (0, across) or y in (0, down)]
    # In order of appearance, which mixes the classes.
    cast = [tile for tile in dict.fromkeys(edition.tiles) if tile in edition.art.pictures]
    for (x, y), tile in zip(ring, cycle(cast), strict=False):
        centre = corner.moved(x * wide / across, y * high / down)
        yield from tiles.emblem(edition.art, tile, centre, _BORDER * 0.72, faint=faint)
    for inset, weight in ((-3.0, 2.0), (_BORDER + 3, 0.8)):
        edge = MARGIN + inset
        yield rectangle(
            Point(edge, edge), paper.width - 2 * edge, paper.height - 2 * edge, Pen(stroke=INK, width=weight)
        )
