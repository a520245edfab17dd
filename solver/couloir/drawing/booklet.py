"""A book as sides of paper, in the order in which they are bound.

The first side is a right-hand one, so a page sits on a side of its own parity, with a blank side before the maze if
need be. Every grid is centred across the paper and starts at the same height. So a row meets itself over the spine,
and the last column of an odd page lies exactly behind the first column of the next.
"""

from collections.abc import Iterator
from dataclasses import replace

from couloir.drawing import blocks, cover, grid, legend
from couloir.drawing.edition import Edition
from couloir.drawing.frame import Frame
from couloir.drawing.lettering import shortened
from couloir.drawing.paper import MARGIN, POINTS_PER_MILLIMETRE, Paper, Side
from couloir.drawing.scene import CELL, INK, MUTED, RULED, Anchor, Circle, Group, Line, Pen, Point, Scene, Shape, Text
from couloir.drawing.typesetting import abreast, balanced, columns, heading, paragraph, scaled, stack
from couloir.i18n import _

_GUTTER = 20.0
_LARGEST_CELL = 100.0
_HEAD = 66.0  # above a grid: the running title and the column letters
_FOOT = 58.0  # for the page number


def booklet(edition: Edition, paper: Paper) -> list[Side]:
    maze = MazePages(edition, paper)
    sides = [cover.title_page(edition, paper), _imprint(edition, paper)]
    if edition.legend:
        sides += _legend(edition, paper)
    if edition.findings.summary:
        sides += _report(edition, paper, maze)
    if len(sides) % 2 == edition.pages[0] % 2:
        sides.append(Side())
    sides += map(maze.side, edition.pages)
    if edition.solved_spreads:
        # The solution starts behind a leaf of its own, so that it neither faces the maze nor shows through it.
        sides += [*[Side()] * (len(sides) % 2), cover.solution_page(edition, paper), *_solution(edition, paper)]
    return sides + [Side()] * (len(sides) % 2)


class MazePages:
    """The layout that every page of the maze shares."""

    def __init__(self, edition: Edition, paper: Paper) -> None:
        self.edition, self.paper = edition, paper
        frame = self._frame(edition.pages[0])
        rules = (blocks.local_rule_block(edition, page, paper.room) for page, _rule in edition.book.local_rules)
        under = max((block.height + 12 for block in rules), default=0) + (44 if edition.findings.notes else 0)
        depth = paper.height - _HEAD - _FOOT - min(under, paper.height / 4)
        self.scale = min(paper.room / frame.width, depth / frame.height, _LARGEST_CELL / CELL)
        spare = depth - frame.height * self.scale
        self.corner = Point((paper.width - frame.width * self.scale) / 2, _HEAD + min(spare * 0.2, 60))
        self.bottom = self.corner.y + frame.height * self.scale

    @property
    def cell_millimetres(self) -> float:
        return CELL * self.scale * self.paper.zoom / POINTS_PER_MILLIMETRE

    def _frame(self, page: int) -> Frame:
        return Frame.of(self.edition.book, [page], self.edition.art.rulebook.hexagonal)

    def side(self, page: int) -> Side:
        edition, frame = self.edition, self._frame(page)
        cells = Group(
            tuple(grid.grid(edition.book, edition.art, frame, edition.findings.overlay)), self.corner, self.scale
        )
        first = page == edition.pages[0] or page % 10 == 0
        shapes = (*self._guides(page, frame), cells, *self._furniture(page), *self._under(page))
        return Side(shapes, page, grid.page_span([page]) if first else "")

    def _guides(self, page: int, frame: Frame) -> Iterator[Shape]:
        """A line from each row to the edge of the paper, on each side where the maze goes on."""
        inner = self.corner.x - 42 * self.scale
        for neighbour, start, end in ((page - 1, 0, inner), (page + 1, self.paper.width - inner, self.paper.width)):
            for row in range(1, frame.rows + 1) if neighbour in self.edition.book.page_numbers and inner > 0 else ():
                y = self.corner.y + frame.middle(row) * self.scale
                yield Line((Point(start, y), Point(end, y)), Pen(stroke=RULED, width=0.9, dash=(0.1, 3)))

    def _furniture(self, page: int) -> Iterator[Shape]:
        """The running title, the page number in the outer corner, and a gauge of how deep the reader is."""
        paper, book = self.paper, self.edition.book
        outer: Anchor = "end" if page % 2 else "start"
        x, foot = paper.width - MARGIN if page % 2 else MARGIN, paper.height - 30
        if book.title.strip():
            title = shortened(self.edition.title, 11, paper.room, "title")
            yield Text(Point(x, 34), title, 11, "title", outer, MUTED)
        yield Text(Point(x, foot), str(page), 24, "bold", outer)
        if len(book.pages) > 2:
            left, right = (Point(paper.width * share, foot - 7) for share in (0.33, 0.67))
            yield Line((left, right), Pen(stroke=RULED, width=1))
            yield from (Circle(end, 1.6, Pen(RULED)) for end in (left, right))
            yield Circle(left.toward(right, (page - book.first_page) / (len(book.pages) - 1)), 3, Pen(INK))

    def _under(self, page: int) -> Iterator[Shape]:
        """Local rules, then an overlay's notes, or else ruled lines for the reader's own."""
        paper, top = self.paper, self.bottom + 12
        rules = blocks.local_rule_block(self.edition, page, paper.room)
        yield rules.placed(Point(MARGIN, top))
        if self.edition.findings.summary:
            yield self.notes(page)[0].placed(Point(MARGIN, top + rules.height + 4))
            return
        lines = min(5, int((paper.height - _FOOT - top - rules.height - 22) // 22))
        if lines >= 2:
            first = paper.height - _FOOT - 8 - 22 * (lines - 1)
            yield Text(Point(MARGIN, first - 5), _("Notes"), 10, anchor="start", colour=MUTED)
            for y in (first + 22 * line for line in range(lines)):
                yield Line((Point(MARGIN, y), Point(paper.width - MARGIN, y)), Pen(stroke=RULED, width=0.4))

    def notes(self, page: int) -> tuple[Scene, bool]:
        """The page's notes, and whether they fit under its grid. Those that do not are with the summary."""
        room = self.paper.room
        notes = stack(blocks.note_blocks(self.edition.findings.notes_on([page]), room), 1)
        top = self.bottom + 16 + blocks.local_rule_block(self.edition, page, room).height
        if not notes.height or top + notes.height <= self.paper.height - _FOOT + 6:
            return notes, True
        return paragraph(_("The notes for this page are at the front."), room, blocks.SMALL), False


def _imprint(edition: Edition, paper: Paper) -> Side:
    advice = _("Print on both sides, at full size, and bind on the left: even pages must lie on the left.")
    block = stack([paragraph(advice, paper.room, 8.5, colour=MUTED), blocks.credits_block(edition, paper.room)], 8)
    return Side((block.placed(Point(MARGIN, paper.height - MARGIN - block.height)),))


def _legend(edition: Edition, paper: Paper) -> list[Side]:
    words = (paragraph(line, paper.room) for line in legend.instructions(edition))
    opening = stack([heading(_("How to play"), paper.room, 22), *words], 5)
    count = max(1, int(paper.room // 185))
    entries = list(blocks.legend_blocks(edition, (paper.room - _GUTTER * (count - 1)) / count))
    first = paper.depth - opening.height - 16
    filled = columns(entries, paper.depth, 9, first=first, short=count)
    pages = [filled[start : start + count] for start in range(0, len(filled), count)]
    pages[-1] = balanced(entries[len(entries) - sum(len(column.shapes) for column in pages[-1]) :], count, 9)
    first_page, *others = (abreast(page, _GUTTER) for page in pages)
    return _sides([stack([opening, first_page], 16), *others], paper, _("How to play"))


def _report(edition: Edition, paper: Paper, maze: MazePages) -> list[Side]:
    findings, name = edition.findings, _("What is marked")
    parts = [heading(name, paper.room, 22), *(paragraph(line, paper.room) for line in findings.summary)]
    parts.append(blocks.key_block(edition, findings, paper.room))
    for page in sorted({note.page for note in findings.notes if note.page in edition.pages}):
        if not maze.notes(page)[1]:
            parts += [
                heading(grid.page_span([page]), paper.room, 12),
                *blocks.note_blocks(findings.notes_on([page]), paper.room),
            ]
    return _sides(columns(parts, paper.depth, 5), paper, name)


def _solution(edition: Edition, paper: Paper) -> list[Side]:
    assert edition.solution
    solution, room = edition.solution, paper.room
    parts = [*(paragraph(line, room) for line in solution.summary), blocks.key_block(edition, solution, room)]
    hexagonal = edition.art.rulebook.hexagonal
    whole = max(Frame.of(edition.book, pages, hexagonal).width for pages in edition.spreads) + 2 * grid.MARGIN
    for pages in edition.solved_spreads:
        picture = grid.spread(edition.book, edition.art, pages, solution.overlay)
        picture = scaled(picture, min(room * 1.05 / whole, paper.depth * 0.8 / picture.height, 0.6))
        picture = Scene(room, picture.height + 14, (picture.placed(Point((room - picture.width) / 2, 14)),))
        notes = blocks.note_blocks(solution.notes_on(pages), room)
        parts += [stack([picture, *notes[:3]], 2), *notes[3:]]
    head = heading(_("Solution"), room, 13)
    return _sides([stack([head, page], 6) for page in columns(parts, paper.depth - head.height - 6, 6)], paper)


def _sides(pages: list[Scene], paper: Paper, bookmark: str = "") -> list[Side]:
    first, *others = (Side(paper.filled(page)) for page in pages)
    return [replace(first, bookmark=bookmark), *others]
