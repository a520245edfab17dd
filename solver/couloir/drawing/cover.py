"""The title page, and the leaf that hides the solution. Both are framed with the book's own tiles."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import cycle

from couloir.drawing import legend, tiles
from couloir.drawing.edition import Edition
from couloir.drawing.lettering import shortened, width
from couloir.drawing.paper import MARGIN, Paper, Side
from couloir.drawing.scene import INK, MUTED, Pen, Point, Scene, Shape, rectangle
from couloir.drawing.typesetting import paragraph, stack
from couloir.i18n import _
from couloir.words import fold

_BORDER = 44.0


def title_page(edition: Edition, paper: Paper) -> Side:
    room, depth = paper.room - 2 * _BORDER - 40, paper.depth - 2 * _BORDER - 30
    size = min(room * 0.55, depth * 0.33)
    emblem = [
        Scene(room, size, tuple(tiles.emblem(edition.art, tile, Point(room / 2, size / 2), size)))
        for tile in _cast(edition)[:1]
    ]
    subtitle = paragraph(legend.subtitle(edition), room, 17, anchor="middle", colour=MUTED)
    words = stack([_display(edition.title, room, depth * 0.4), subtitle], 8)
    return Side(
        (*_border(edition, paper), _centred(stack([*emblem, words], depth * 0.06), paper)), bookmark=edition.title
    )


def solution_page(edition: Edition, paper: Paper) -> Side:
    room = paper.room - 2 * _BORDER - 40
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
