"""The legend, the examples, the key, the notes and the hints as blocks, for the formats that lay out their own text."""

from collections.abc import Iterator, Sequence

from couloir.base.i18n import _
from couloir.base.words import capitalised
from couloir.publish.drawing import grid, legend, tiles
from couloir.publish.drawing.art import Artwork
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.findings import Annotations, Note
from couloir.publish.drawing.frame import Frame
from couloir.publish.drawing.lettering import width
from couloir.publish.drawing.markers import tag
from couloir.publish.drawing.scene import INK, MUTED, Group, Pen, Point, Scene, Text, rectangle
from couloir.publish.drawing.typesetting import BODY, SMALLEST, abreast, heading, paragraph, scaled, stack
from couloir.review.solution.examples import Example

SMALL = 10.0
_EMBLEM = 30.0
_EXAMPLE_SCALE = 0.27
_FEW = 3


def legend_blocks(edition: Edition, room: float) -> Iterator[Scene]:
    """A heading stays with its first entry."""
    for name, entries in legend.sections(edition):
        first, *others = (_entry(edition.art, entry, room) for entry in entries)
        yield stack([heading(name, room, 13), first], 5)
        yield from others


def _entry(art: Artwork, entry: legend.LegendEntry, room: float) -> Scene:
    """A few tiles stand beside their names and their text; many stand above it, each with its own label."""
    if len(entry.tiles) <= _FEW and (entry.text or len(entry.tiles) == 1):
        left = abreast([tiles.icon(art, tile, _EMBLEM, 1.5) for tile in entry.tiles], 1)
        name = paragraph(capitalised(", ".join(map(art.label, entry.tiles))), room - left.width - 8, BODY, "bold")
        return abreast([left, stack([name, paragraph(entry.text, name.width, SMALL)])], 8, centred=not entry.text)
    names = {tile: art.label(tile) for tile in entry.tiles if tiles.has_name(art, tile)}
    across = max(1, int(room // max([38 if names else 19, *(width(name, SMALLEST) + 4 for name in names.values())])))
    step, size = room / across, 25 if names else 14
    faces = []
    for tile in entry.tiles:
        label = [Text(Point(step / 2, size + 9), names[tile], SMALLEST)] if tile in names else []
        picture = tiles.emblem(art, tile, Point(step / 2, size / 2 + 1), size)
        faces.append(Scene(step, size + (13 if names else 3), (*picture, *label)))
    rows = [abreast(faces[start : start + across]) for start in range(0, len(faces), across)]
    return stack([stack(rows), paragraph(entry.text, room, SMALL)], 1)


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
    blocks = []
    for note in notes:
        label = (Group(tuple(tag(Point(0, 0), note.label)), Point(indent / 2 - 2, 6), 0.45),) if note.label else ()
        blocks.append(abreast([Scene(indent, SMALL, label), paragraph(note.text, room - indent, SMALL)]))
    return blocks


def local_rule_block(edition: Edition, page: int, room: float) -> Scene:
    words = stack(
        stack([paragraph(name, room - 16, BODY, "bold"), paragraph(text, room - 16, SMALL)])
        for name, text in legend.local_reminders(edition, page)
    )
    return _boxed(words, room, "#f4f0e8") if words.height else words


def _boxed(words: Scene, room: float, ground: str = "") -> Scene:
    box = rectangle(Point(0, 0), room, words.height + 10, Pen(ground, INK, 0.7))
    return Scene(room, words.height + 10, (box, words.placed(Point(8, 5))))


def arrival_block(edition: Edition, page: int, room: float, *, pictures: bool) -> Scene:
    """The tiles that a gradual book introduces on this page; with `pictures`, their examples too."""
    entries, examples = legend.news(edition, page)
    if not entries:
        return stack([])
    inner = room - 16
    parts = [_entry(edition.art, entry, inner) for entry in entries]
    for example in examples if pictures else ():
        picture = _example_picture(edition.art, example, inner * 0.58)
        parts.append(abreast([picture, paragraph(example.caption, inner - picture.width - 6, 9)], 6, centred=True))
    title = paragraph(_("New on page {number}").format(number=page), inner, BODY, "title")
    return _boxed(stack([title, *parts], 3), room)


def arrival_names(edition: Edition, page: int, room: float) -> Scene:
    """The same, for a page that has room for no more than their names."""
    names = ", ".join(edition.art.label(tile) for entry in legend.news(edition, page)[0] for tile in entry.tiles)
    return paragraph(_("New on this page: {tiles}. See “How to play”.").format(tiles=names), room, SMALL, "bold")


def example_blocks(edition: Edition, room: float, column: float) -> tuple[list[Scene], list[Scene]]:
    """The opening of the examples, and a block for each."""
    words, signs = legend.examples_opening(edition)
    blocks = []
    for example in edition.examples:
        title, caption = paragraph(example.title, column, BODY, "bold"), paragraph(example.caption, column, 9.5)
        blocks.append(stack([title, _example_picture(edition.art, example, column), caption]))
    return [stack([paragraph(words, room), key_block(edition, signs, room)], 4)], blocks


def _example_picture(art: Artwork, example: Example, room: float) -> Scene:
    across = Frame.of(example.board, example.board.page_numbers, art.rulebook.hexagonal).width
    scale = min(_EXAMPLE_SCALE, grid.scale_with_numbers(across, room, SMALLEST))
    return scaled(grid.worked(example, art, SMALLEST / scale), scale)


def hint_blocks(edition: Edition, room: float) -> Iterator[tuple[str, list[Scene]]]:
    """The title and the blocks of each grade of hints."""
    for title, opening, hints in edition.hints:
        indent = max(width(label, SMALL, "bold") for label, _text in hints) + 1
        rows = [
            abreast([paragraph(label, indent, SMALL, "bold"), paragraph(text, room - indent - 7, SMALL)], 7)
            for label, text in hints
        ]
        yield title, [paragraph(opening, room, colour=MUTED), *rows]


def credits_block(edition: Edition, room: float) -> Scene:
    return stack((paragraph(line, room, SMALLEST, colour=MUTED) for line in legend.credit_lines(edition.art)), 2)
