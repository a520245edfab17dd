"""A book as sides of paper, in the order in which they are bound.

The first side is a right-hand one, so a page sits on a side of its own parity, with a blank side before the maze if
need be. Nothing ever comes between two pages of the maze: words that do not fit their page are continued after it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from couloir.base.i18n import _
from couloir.publish.drawing import blocks, cover, grid, legend
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.maze_pages import MazePages
from couloir.publish.drawing.paper import MARGIN, Paper, Side
from couloir.publish.drawing.scene import MUTED, Point, Scene
from couloir.publish.drawing.solution import solution_pages
from couloir.publish.drawing.typesetting import (
    SMALLEST,
    abreast,
    balanced,
    columns,
    heading,
    paragraph,
    prose,
    stack,
)

_BETWEEN_COLUMNS = 20.0


class Booklet(NamedTuple):
    """`continued` has each page whose words ran over, with the side on which they go on. Sides count from 1."""

    sides: list[Side]
    maze: MazePages
    continued: dict[int, int]
    authors_moved: bool
    colophon_sides: int


def booklet(edition: Edition, paper: Paper) -> Booklet:
    maze = MazePages(edition, paper)
    title, has_authors = cover.title_page(edition, paper)
    imprint = _imprint(edition, paper, () if has_authors else edition.authors)
    sides = [title, *imprint]
    if edition.preface:
        sides += _flowed(_("Preface"), prose(edition.preface, paper.room, 12), paper)
    if edition.legend:
        sides += _legend(edition, paper)
    if edition.findings.summary:
        sides += _report(edition, paper, maze)
    if len(sides) % 2 == edition.pages[0] % 2:
        sides.append(Side())
    sides += map(maze.side, edition.pages)
    more, continued = _continuations(maze, len(sides) + 1)
    sides += more
    for name, parts in blocks.hint_blocks(edition, paper.room):
        # Each grade faces a blank side, so that a reader who turns to one sees nothing of another.
        while len(sides) % 2 or sides[-1].shapes:
            sides.append(Side())
        sides += _flowed(name, parts, paper, 3)
    if edition.solved_spreads:
        # The solution starts behind a leaf of its own, so that it neither faces the maze nor shows through it.
        sides += [*[Side()] * (len(sides) % 2), cover.solution_page(edition, paper)]
        sides += _sides(solution_pages(edition, paper), paper)
    if edition.blurb and not paper.for_sale:
        # With no cover, the last side is the back of the book.
        back = _sides(columns(prose(edition.blurb, paper.room, 13), paper.depth, 0), paper)
        sides += [*[Side()] * ((len(sides) + len(back)) % 2), *back]
    return Booklet(sides + [Side()] * (len(sides) % 2), maze, continued, not has_authors, len(imprint))


def _imprint(edition: Edition, paper: Paper, authors: Sequence[str]) -> list[Side]:
    """The back of the title page, and more sides if the colophon needs them."""
    advice = _("Print on both sides, at full size, and bind on the left: even pages must lie on the left.")
    small = [] if paper.for_sale else [paragraph(advice, paper.room, SMALLEST, colour=MUTED)]
    words = prose([*authors, *edition.colophon], paper.room, blocks.SMALL)
    pages = columns([*words, stack([*small, blocks.credits_block(edition, paper.room)], 8)], paper.depth, 0)
    if len(pages) > 1:
        return _sides(pages, paper)
    return [Side((pages[0].placed(Point(MARGIN, paper.height - MARGIN - pages[0].height)),))]


def _legend(edition: Edition, paper: Paper) -> list[Side]:
    count = max(1, int(paper.room // 170))
    room = (paper.room - _BETWEEN_COLUMNS * (count - 1)) / count
    words = prose(legend.instructions(edition), paper.room)
    sides = _in_columns(_("How to play"), words, list(blocks.legend_blocks(edition, room)), count, paper)
    if edition.examples:
        opening, pictures = blocks.example_blocks(edition, paper.room, room)
        sides += _in_columns(_("Examples"), opening, pictures, count, paper)
    return sides


def _in_columns(name: str, opening: list[Scene], entries: list[Scene], count: int, paper: Paper) -> list[Side]:
    """A heading and an opening across the page, and then entries in `count` columns."""
    *before, top = columns([_heading(name, paper), *opening], paper.depth, 0)
    filled = columns(entries, paper.depth, 9, first=paper.depth - top.height - 10, short=count)
    pages = [filled[start : start + count] for start in range(0, len(filled), count)]
    last = balanced(entries[len(entries) - sum(len(column.shapes) for column in pages[-1]) :], count, 9)
    if max(column.height for column in last) <= max(column.height for column in pages[-1]):
        pages[-1] = last
    first_page, *others = (abreast(page, _BETWEEN_COLUMNS) for page in pages)
    return _sides([*before, stack([top, first_page], 10), *others], paper, name)


def _report(edition: Edition, paper: Paper, maze: MazePages) -> list[Side]:
    findings = edition.findings
    parts = [paragraph(line, paper.room) for line in findings.summary]
    parts.append(blocks.key_block(edition, findings, paper.room))
    for page in sorted({note.page for note in findings.notes if note.page in edition.pages}):
        if not maze.notes(page)[1]:
            parts.append(heading(grid.page_span([page]), paper.room, 12))
            parts += blocks.note_blocks(findings.notes_on([page]), paper.room)
    return _flowed(_("What is marked"), parts, paper, 5)


def _continuations(maze: MazePages, first_side: int) -> tuple[list[Side], dict[int, int]]:
    """The sides for the words that did not fit their pages, and the side on which each page's begin."""
    paper, parts, starts = maze.paper, list[Scene](), dict[int, int]()
    for page in maze.edition.pages:
        if rest := maze.under(page).rest:
            name = _("Page {number}, continued").format(number=page)
            starts[page] = len(parts)
            parts += [stack([heading(name, paper.room, 13), rest[0]], 5), *rest[1:]]
    if not parts:
        return [], {}
    pages = columns(parts, paper.depth, 0)
    side_of = [number for number, page in enumerate(pages, first_side) for _part in page.shapes]
    return _sides(pages, paper), {page: side_of[start] for page, start in starts.items()}


def _heading(name: str, paper: Paper) -> Scene:
    block = heading(name, paper.room, 22)
    return replace(block, height=block.height + 5)


def _flowed(name: str, parts: list[Scene], paper: Paper, gap: float = 0) -> list[Side]:
    return _sides(columns([_heading(name, paper), *parts], paper.depth, gap), paper, name)


def _sides(pages: list[Scene], paper: Paper, bookmark: str = "") -> list[Side]:
    first, *others = (Side(paper.filled(page)) for page in pages)
    return [replace(first, bookmark=bookmark), *others]
