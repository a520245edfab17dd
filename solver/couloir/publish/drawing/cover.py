"""The title page, the leaf that hides the solution, and the cover.

The front shows the author's picture. Without one, it is framed with the book's own tiles.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from couloir.base.i18n import _
from couloir.base.words import fold
from couloir.publish.drawing import legend, tiles
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.lettering import shortened, width
from couloir.publish.drawing.paper import INCH, MARGIN, Paper, Side
from couloir.publish.drawing.printers import Printer
from couloir.publish.drawing.scene import (
    INK,
    MUTED,
    PAPER,
    Group,
    Image,
    Pen,
    Picture,
    Point,
    Scene,
    Shape,
    Text,
    rectangle,
)
from couloir.publish.drawing.typesetting import columns, paragraph, prose, stack

_BORDER = 44.0
_CLOTH = "#3a2f4d"
_LEAST_SHOWN = 0.88  # of a picture that fills the front
_BARCODE = 1.6 * INCH  # at the foot of the back, which is left empty for the one that a printer adds


class Wrap(NamedTuple):
    """A cover, and the sheet that it is printed on."""

    side: Side
    sheet: Paper
    has_whole_blurb: bool


def title_page(edition: Edition, paper: Paper) -> tuple[Side, bool]:
    """The page, and whether the authors fitted on it."""
    if edition.cover:
        room, depth = paper.room - 24, paper.depth - 20
        words, has_authors = _front_words(edition, room, depth * 0.5)
        across, down = _fitted_in(edition.cover, room, depth - words.height - 20)
        picture = Scene(room, down, (Picture(edition.cover, Point(room / 2, down / 2), across, height=down),))
        return Side((_centred(stack([words, picture], 20), paper),), bookmark=edition.title), has_authors
    room, depth = _inside(paper), paper.depth - 2 * _BORDER - 30
    words, has_authors = _front_words(edition, room, depth)
    size = max(0, min(room * 0.55, depth * 0.33, depth * 0.94 - words.height))
    emblem = [_emblem(edition, tile, room, size, paper) for tile in _cast(edition)[:1]]
    shapes = (*_border(edition, paper), _centred(stack([*emblem, words], depth * 0.06), paper))
    return Side(shapes, bookmark=edition.title), has_authors


def _front_words(edition: Edition, room: float, depth: float) -> tuple[Scene, bool]:
    """The title and the subtitle; with the authors, if they fit."""
    text = shortened(legend.subtitle(edition), 11, room * 5)
    for size in (17, 14, 11):
        subtitle = paragraph(text, room, size, anchor="middle", colour=MUTED)
        if subtitle.height <= depth * 0.2:
            break
    words = stack([_display(edition.title, room, depth * 0.4), subtitle], 8)
    fitting = (
        stack((paragraph(name, room, size, "bold", anchor="middle") for name in edition.authors), 2)
        for size in (20, 16, 13, 11)
    )
    authors = next((block for block in fitting if block.height <= min(depth * 0.3, depth - words.height)), None)
    return stack([words, authors], depth * 0.05) if authors else words, authors is not None


def _emblem(edition: Edition, tile: str, room: float, size: float, paper: Paper) -> Scene:
    """Art that was drawn for a cell is not blown up until it blurs."""
    from couloir.publish.drawing.bitmaps import DPI, sharp_up_to

    if isinstance(picture := edition.art.pictures[tile], Image):
        size = min(size, max(_BORDER, sharp_up_to(picture, DPI) * INCH / paper.zoom))
    return Scene(room, size, tuple(tiles.emblem(edition.art, tile, Point(room / 2, size / 2), size)))


def _fitted_in(picture: Image, across: float, down: float) -> tuple[float, float]:
    """The width and the height of the whole picture, as large as fits."""
    from couloir.publish.drawing.bitmaps import proportions

    wide, high = proportions(picture)
    scale = min(across / wide, down / high)
    return wide * scale, high * scale


def wrap_round(edition: Edition, paper: Paper, printer: Printer, pages: int) -> Wrap:
    """The back, the spine and the front of a book of so many pages.

    One colour runs over all three, so a fold that is slightly off does not show.
    """
    margin, spine = (printer.margin + 0.05) * INCH, printer.spine(pages, paper) * INCH
    face = replace(paper, gutter=margin, margin=margin, bleed=printer.bleed * INCH, bleeds_at_spine=True, grey=False)
    sheet = replace(face, trim_width=2 * paper.trim_width + spine, gutter=0, margin=0)
    across, down, bleed = (each / sheet.zoom for each in (sheet.trim_width, sheet.trim_height, sheet.bleed))
    ground = rectangle(Point(-bleed, -bleed), across + 2 * bleed, down + 2 * bleed, Pen(_CLOTH))
    blurb, has_whole_blurb = _blurb(edition, face)
    back = Group((blurb,), face.origin(True))
    front = Group(tuple(_front(edition, face)), Point(across - face.trim_width / face.zoom, 0))
    room = (spine - 2 * printer.spine_margin * INCH) / sheet.zoom if pages >= printer.spine_text_from else 0
    shapes = (ground, back, front, *_spine(edition, Point(across / 2, down / 2), room, face))
    return Wrap(Side(shapes), sheet, has_whole_blurb)


def _front(edition: Edition, face: Paper) -> Iterator[Shape]:
    """A picture of about the page's shape fills the front, under a panel for the words. Any other is shown whole.

    The shapes are placed from the top of the fold.
    """
    start, corner, bleed = face.origin(True), Point(MARGIN - 3, MARGIN - 3), face.bleed / face.zoom
    wide, high = face.trim_width / face.zoom + bleed, face.trim_height / face.zoom + 2 * bleed
    across, down = _fitted_in(edition.cover, wide, high) if edition.cover else (0, 0)
    if edition.cover and (share := min(across / wide, down / high)) >= _LEAST_SHOWN:
        # What is too much runs off the sheet, and never onto the spine.
        across, down = across / share, down / share
        yield Picture(edition.cover, Point(across / 2, high / 2 - bleed), across, height=down)
        words = _front_words(edition, face.room - 24, face.depth * 0.3)[0]
        inside: tuple[Shape, ...] = (words.placed(Point(MARGIN + 12, MARGIN + 9)),)
        height = words.height + 24
    else:
        inside, height = title_page(edition, face)[0].shapes, face.height - 2 * corner.y
    yield Group((rectangle(corner, face.width - 2 * corner.x, height, Pen(PAPER)), *inside), start)


def _blurb(edition: Edition, face: Paper) -> tuple[Shape, bool]:
    """The back, and whether the author's blurb is all there.

    Without one, it has the preface's first paragraph if that fits, or else the aim of the game.
    """
    room, depth = face.room - 20, face.depth - _BARCODE / face.zoom - 20
    title = paragraph(
        shortened(edition.title, 22, 2.5 * room, "title"), room, 22, "title", anchor="middle", colour=PAPER
    )
    stand_ins = ([text] for text in (*edition.preface[:1], *legend.instructions(edition)[:1], ""))
    choices = [(edition.blurb, size) for size in (14, 12, 10)] if edition.blurb else [(each, 14) for each in stand_ins]
    for paragraphs, size in choices:
        lines = prose(paragraphs, room, size, anchor="middle", colour=PAPER)
        words, *rest = columns(lines, depth - title.height - 16, 0)
        if not rest:
            break
    block = stack([title, words], 16)
    return block.placed(Point(MARGIN + 10, MARGIN + 20 + max(0, depth - block.height) * 0.4)), not rest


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
