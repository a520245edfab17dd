"""Setting words and pictures in columns. A block is a scene as wide as its column, and is never split."""

from collections.abc import Iterable, Sequence

from couloir.publish.drawing.lettering import wrapped
from couloir.publish.drawing.scene import INK, RULED, SHARES, Anchor, Face, Line, Pen, Point, Scene, Shape, Text

BODY = 11.0
SMALLEST = 8.5
LEADING = 1.24


def paragraph(
    text: str, room: float, size: float = BODY, face: Face = "text", *, anchor: Anchor = "start", colour: str = INK
) -> Scene:
    x = room * SHARES[anchor]
    lines = wrapped(text, size, room, face)
    shapes = (
        Text(Point(x, size * (0.9 + LEADING * n)), line, size, face, anchor, colour) for n, line in enumerate(lines)
    )
    return Scene(room, size * LEADING * len(lines), tuple(shapes))


def prose(
    paragraphs: Iterable[str],
    room: float,
    size: float = BODY,
    face: Face = "text",
    *,
    anchor: Anchor = "start",
    colour: str = INK,
) -> list[Scene]:
    """A block for each line, so that paragraphs of any length can run from one page to the next."""
    blocks = []
    for text in paragraphs:
        lines = wrapped(text, size, room, face)
        for number, line in enumerate(lines, 1):
            height = size * (LEADING + (0.45 if number == len(lines) else 0))
            at = Point(room * SHARES[anchor], size * 0.9)
            blocks.append(Scene(room, height, (Text(at, line, size, face, anchor, colour),)))
    return blocks


def heading(text: str, room: float, size: float = 15) -> Scene:
    words = paragraph(text, room, size, "title")
    rule = Line((Point(0, words.height + 1), Point(room, words.height + 1)), Pen(stroke=RULED, width=0.6))
    return Scene(room, words.height + 3, (*words.shapes, rule))


def stack(blocks: Iterable[Scene], gap: float = 0) -> Scene:
    shapes, top, room = list[Shape](), 0.0, 0.0
    for block in blocks:
        if block.height:
            shapes.append(block.placed(Point(0, top)))
            top, room = top + block.height + gap, max(room, block.width)
    return Scene(room, max(0, top - gap), tuple(shapes))


def abreast(blocks: Sequence[Scene], gap: float = 0, *, centred: bool = False) -> Scene:
    height = max((block.height for block in blocks), default=0)
    shapes, left = [], 0.0
    for block in blocks:
        shapes.append(block.placed(Point(left, (height - block.height) / 2 if centred else 0)))
        left += block.width + gap
    return Scene(max(0, left - gap), height, tuple(shapes))


def scaled(block: Scene, scale: float) -> Scene:
    return Scene(block.width * scale, block.height * scale, (block.placed(Point(0, 0), scale),))


def columns(
    blocks: Iterable[Scene], height: float, gap: float, *, first: float | None = None, short: int = 1
) -> list[Scene]:
    """The blocks in as many columns as they need. The first `short` columns are only `first` high, if that is given."""
    filled: list[list[Scene]] = [[]]
    top = 0.0
    for block in blocks:
        limit = first if first is not None and len(filled) <= short else height
        if top + block.height > limit and (filled[-1] or limit < height):
            filled.append([])
            top = 0
        filled[-1].append(block)
        top += block.height + gap
    return [stack(column, gap) for column in filled]


def balanced(blocks: Sequence[Scene], count: int, gap: float) -> list[Scene]:
    """The blocks in at most `count` columns of about the same height."""
    height = sum(block.height + gap for block in blocks) / count
    while len(found := columns(blocks, height, gap)) > count:
        height *= 1.02
    return found
