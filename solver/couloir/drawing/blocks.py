"""The legend, the key and the notes as blocks, for the formats that lay out their own text."""

from collections.abc import Iterator, Sequence

from couloir.drawing import legend, tiles
from couloir.drawing.art import Artwork
from couloir.drawing.edition import Edition
from couloir.drawing.findings import Annotations, Note
from couloir.drawing.lettering import width
from couloir.drawing.marks import tag
from couloir.drawing.scene import CELL, INK, MUTED, Group, Pen, Point, Scene, rectangle
from couloir.drawing.typesetting import BODY, abreast, heading, paragraph, scaled, stack
from couloir.words import capitalised

SMALL = 10.0
_EMBLEM = 30.0
_FACE = 41.0
_FEW = 3


def legend_blocks(edition: Edition, room: float) -> Iterator[Scene]:
    """A heading stays with its first entry."""
    for name, entries in legend.sections(edition):
        first, *others = (_entry(edition.art, entry, room) for entry in entries)
        yield stack([heading(name, room, 13), first], 5)
        yield from others


def _entry(art: Artwork, entry: legend.Entry, room: float) -> Scene:
    """A few tiles stand beside their names and their text; many stand above it, each with its own label."""
    if len(entry.tiles) <= _FEW and (entry.text or len(entry.tiles) == 1):
        middle = Point(_EMBLEM / 2, _EMBLEM / 2)
        pictures = [
            Scene(_EMBLEM, _EMBLEM, tuple(tiles.emblem(art, tile, middle, _EMBLEM - 3))) for tile in entry.tiles
        ]
        left = abreast(pictures, 1)
        name = paragraph(capitalised(", ".join(map(art.label, entry.tiles))), room - left.width - 8, BODY, "bold")
        return abreast([left, stack([name, paragraph(entry.text, name.width, SMALL)])], 8, centred=not entry.text)
    across = int(room // _FACE) if any(tile in art.pictures for tile in entry.tiles) else 9
    faces = [Scene(CELL, 90, (Group(tuple(tiles.face(art, tile)), Point(CELL / 2, 44)),)) for tile in entry.tiles]
    rows = [abreast(faces[start : start + across]) for start in range(0, len(faces), across)]
    return stack([scaled(stack(rows), room / across / CELL), paragraph(entry.text, room, SMALL)], 1)


def key_block(edition: Edition, findings: Annotations, room: float) -> Scene:
    rows: list[list[Scene]] = [[]]
    for sample, meaning in legend.key(edition, findings):
        words = paragraph(meaning, min(room - 30, width(meaning, SMALL) + 1), SMALL)
        item = abreast([scaled(sample, 0.24), words], 5, centred=True)
        if rows[-1] and abreast([*rows[-1], item], 14).width > room:
            rows.append([])
        rows[-1].append(item)
    return stack((abreast(row, 14) for row in rows), 3)


def note_blocks(notes: Sequence[Note], room: float) -> list[Scene]:
    indent = max((width(note.label, 8.5, "bold") + 12 for note in notes), default=0)
    return [
        abreast(
            [
                Scene(
                    indent,
                    SMALL,
                    (Group(tuple(tag(Point(0, 0), note.label)), Point(indent / 2 - 2, 6), 0.45),) if note.label else (),
                ),
                paragraph(note.text, room - indent, SMALL),
            ]
        )
        for note in notes
    ]


def local_rule_block(edition: Edition, page: int, room: float) -> Scene:
    words = stack(
        stack([paragraph(name, room - 16, BODY, "bold"), paragraph(text, room - 16, SMALL)])
        for name, text in legend.local_reminders(edition, page)
    )
    if not words.height:
        return words
    box = rectangle(Point(0, 0), room, words.height + 10, Pen("#f4f0e8", INK, 0.7))
    return Scene(room, words.height + 10, (box, words.placed(Point(8, 5))))


def credits_block(edition: Edition, room: float) -> Scene:
    return stack((paragraph(line, room, 8.5, colour=MUTED) for line in legend.credit_lines(edition.art)), 2)
