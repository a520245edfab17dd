"""A book as one SVG picture: its spreads one under another, then the legend."""

from couloir.base.i18n import _
from couloir.publish.drawing import blocks, grid, legend, svg
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.scene import PAPER, Pen, Point, Scene, rectangle
from couloir.publish.drawing.typesetting import abreast, balanced, heading, paragraph, prose, stack

_ZOOM = 2.1  # of text, against a cell's units
_LEAST_WIDTH = 760.0
_COLUMN = 220.0
_GUTTER = 18.0


def poster(edition: Edition) -> str:
    findings = edition.findings
    pictures = [grid.spread(edition.book, edition.art, pages, findings.overlay) for pages in edition.spreads]
    width = max(_LEAST_WIDTH, *(picture.width for picture in pictures))
    room = (width - 2 * grid.MARGIN) / _ZOOM

    def inset(*words: Scene) -> Scene:
        block = stack(words, 6)
        return Scene(width, block.height * _ZOOM, (block.placed(Point(grid.MARGIN, 0), _ZOOM),))

    title = [paragraph(edition.title, room, 24, "title")] if edition.book.title.strip() else []
    title += [paragraph(name, room, 14) for name in (edition.subtitle, *edition.authors)]
    opening = stack(prose([*edition.blurb, *edition.preface], room))
    parts = [inset(*title, opening, *(paragraph(line, room) for line in findings.summary))]
    for pages, picture in zip(edition.spreads, pictures, strict=True):
        # A lone right-hand page stays on the right.
        left = width - picture.width if pages[0] % 2 and len(pictures) > 1 else 0
        parts.append(inset(*(paragraph(text, room, 17, "title") for page in pages for text in edition.chapters(page))))
        parts.append(Scene(width, picture.height, (picture.placed(Point(left, 0)),)))
        rules = blocks.local_rule_block(edition, pages[0], room)
        news = [blocks.arrival_block(edition, page, room, pictures=True) for page in pages]
        words = stack(prose([text for page in pages for text in edition.texts(page)], room))
        parts.append(inset(rules, *news, words, stack(blocks.note_blocks(findings.notes_on(pages), room), 2)))
    parts.append(inset(blocks.key_block(edition, findings, room)))
    if edition.legend:
        parts.append(inset(*_legend(edition, room)))
    colophon = stack(prose(edition.colophon, room, blocks.SMALL))
    body = stack([*parts, inset(colophon, blocks.credits_block(edition, room))], 18)
    height = body.height + 48
    scene = Scene(width, height, (rectangle(Point(0, 0), width, height, Pen(PAPER)), body.placed(Point(0, 24))))
    return svg.standalone(scene, edition.title, document=True) + "\n"


def _legend(edition: Edition, room: float) -> list[Scene]:
    count = max(1, int(room // _COLUMN))
    column = (room - _GUTTER * (count - 1)) / count
    entries = list(blocks.legend_blocks(edition, column))
    words = [paragraph(line, room) for line in legend.instructions(edition)]
    parts = [heading(_("How to play"), room), *words, abreast(balanced(entries, count, 8), _GUTTER)]
    if edition.examples:
        opening, pictures = blocks.example_blocks(edition, room, column)
        parts += [heading(_("Examples"), room), *opening, abreast(balanced(pictures, count, 8), _GUTTER)]
    return parts
