"""The pages of the maze on paper.

Every grid has the same size and starts at the same height, whatever words go with it. So a row meets itself over the
spine, and the last column of an odd page lies exactly behind the first column of the next.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from couloir.base.i18n import _
from couloir.publish.drawing import blocks, grid, tiles
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.frame import Frame
from couloir.publish.drawing.lettering import shortened
from couloir.publish.drawing.paper import CLEAR_BESIDE, MARGIN, POINTS_PER_MILLIMETRE, Paper, Side
from couloir.publish.drawing.scene import (
    CELL,
    INK,
    MUTED,
    RULED,
    Anchor,
    Circle,
    Group,
    Line,
    Pen,
    Point,
    Scene,
    Shape,
    Text,
)
from couloir.publish.drawing.typesetting import paragraph, prose, stack

_LARGEST_CELL = 100.0
_HEAD = 66.0  # above a grid: the running title and the column letters
_FOOT = 58.0  # for the page number
_CHAPTER = 44.0  # the most that a heading may take above the grid
_SHARES = (1, 0.95, 0.9, 0.85)  # of its size, to which the grid will shrink for the sake of words under it
_GAP = 6.0
_FEW_LINES, _POINTER = 90.0, 38.0


class Under(NamedTuple):
    """What is printed under a grid. `rest` is the author's text that did not fit there."""

    block: Scene
    rest: list[Scene]
    names_only: bool  # of the page's new rules


class MazePages:
    """The layout that every page of the maze shares."""

    def __init__(self, edition: Edition, paper: Paper) -> None:
        self.edition, self.paper = edition, paper
        self.under = cache(self._under)
        self._chapters = {page: self._chapter(page) for page in edition.pages}
        chapter = max(block.height for block in self._chapters.values())
        head = _HEAD + (chapter + 4 if chapter else 0)
        frame = Frame.of(edition.book, edition.pages[:1], edition.art.rulebook.hexagonal)
        self.scale, depth = self._fitted(frame, paper.height - head - _FOOT)
        spare = max(0, depth - frame.height * self.scale)
        self.corner = Point((paper.width - frame.width * self.scale) / 2, head + min(spare * 0.2, 60))
        self.bottom = self.corner.y + frame.height * self.scale

    def _fitted(self, frame: Frame, height: float) -> tuple[float, float]:
        """The grid's scale, and the height that it may have once room is kept for what goes under it."""
        edition, paper = self.edition, self.paper
        rules = (blocks.local_rule_block(edition, page, paper.room) for page, _rule in edition.book.local_rules)
        needed = max((block.height + 12 for block in rules), default=0) + (44 if edition.findings.notes else 0)
        depth = height - min(needed, paper.height / 4)
        scale = min(paper.room / frame.width, depth / frame.height, _LARGEST_CELL / CELL)
        if paper.gutter or paper.margin:
            scale = min(scale, grid.scale_with_numbers(frame.width, paper.width - 2 * CLEAR_BESIDE, paper.least))
        pages = (
            [blocks.local_rule_block(edition, page, paper.room), *self._news(page), stack(self._words(page))]
            for page in edition.pages
            if edition.texts(page) or edition.chapters(page) or page in edition.arrivals
        )
        # Never so far that the tiles would lose their names, nor for words that would not fit even then.
        smallest = min(scale * share for share in _SHARES if self.nameless(scale * share) == self.nameless(scale))
        wanted = [height - stack(parts, _GAP).height - 12 for parts in pages]
        if fitting := [each for each in wanted if each >= frame.height * smallest]:
            depth = min(depth, *fitting)
            scale = min(scale, depth / frame.height)
        if len(fitting) < len(wanted):
            # A page that runs over must still have room for a few lines, or at least to say where they are.
            left = (height - min(needed, paper.height / 4)) / frame.height
            scale = min(scale, max(smallest, left - _FEW_LINES / frame.height), left - _POINTER / frame.height)
            depth = frame.height * scale
        return scale, depth

    @property
    def cell_millimetres(self) -> float:
        return CELL * self.scale * self.paper.zoom / POINTS_PER_MILLIMETRE

    def nameless(self, scale: float) -> list[str]:
        """The names that do not fit their cells at this scale."""
        art, least = self.edition.art, self.paper.least / scale
        named = (tile for tile in dict.fromkeys(self.edition.tiles) if art.labels and tiles.has_name(art, tile))
        return [art.label(tile) for tile in named if not tiles.name_fits(art, tile, least)]

    def side(self, page: int) -> Side:
        edition = self.edition
        frame = Frame.of(edition.book, [page], edition.art.rulebook.hexagonal, least=self.paper.least / self.scale)
        cells = Group(
            tuple(grid.grid(edition.book, edition.art, frame, edition.findings.overlay)), self.corner, self.scale
        )
        chapter = self._chapters[page]
        heading = chapter.placed(Point(MARGIN, self.corner.y - 24 - max(0, 40 * self.scale - 24) - chapter.height))
        first = page == edition.pages[0] or page % 10 == 0
        bookmark = " · ".join(edition.chapters(page)) or (grid.page_span([page]) if first else "")
        return Side(
            (*self._guides(page, frame), heading, cells, *self._furniture(page), *self._foot(page)), page, bookmark
        )

    def _guides(self, page: int, frame: Frame) -> Iterator[Shape]:
        """A line from each row toward the edge of the paper, on each side where the maze goes on."""
        paper, right_hand = self.paper, page % 2 == 1
        near = self.corner.x - max(42, grid.number_reach(frame.least) + 4) * self.scale
        for neighbour in (page - 1, page + 1):
            at_spine = (neighbour < page) == right_hand
            # Both are measured from this edge of the layout. A line runs off the paper unless a margin forbids it.
            trim = -paper.origin(at_spine).x
            clear = paper.gutter if at_spine else 0 if paper.bleed else paper.margin
            far = trim + (clear + 1 if clear else -paper.bleed) / paper.zoom
            if neighbour in self.edition.book.page_numbers and near > far + 4:
                start, end = (far, near) if neighbour < page else (paper.width - near, paper.width - far)
                for y in (self.corner.y + frame.middle(row + 1) * self.scale for row in range(frame.rows)):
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

    def _chapter(self, page: int) -> Scene:
        """The page's headings as they stand above its grid; nothing, if they are too long for that."""
        for size in (19, 16, 13):
            block = stack(paragraph(text, self.paper.room, size, "title") for text in self.edition.chapters(page))
            if block.height <= _CHAPTER:
                return block
        return stack([])

    def _words(self, page: int) -> list[Scene]:
        """The author's lines for under the grid."""
        room, headings = self.paper.room, () if self._chapters[page].height else self.edition.chapters(page)
        return [*prose(headings, room, 13, "title"), *prose(self.edition.texts(page), room)]

    def _news(self, page: int) -> Iterator[Scene]:
        """The page's new rules in the plainest form that gives them in full, if it has any."""
        if page in self.edition.arrivals:
            yield blocks.arrival_block(self.edition, page, self.paper.room, pictures=False)

    def _under(self, page: int) -> Under:
        """Local rules, new rules, and as much as fits of the author's text."""
        edition, room = self.edition, self.paper.room
        rules, words = blocks.local_rule_block(edition, page, room), self._words(page)
        free = self.paper.height - _FOOT + 6 - self.bottom - 12
        news, names_only = list(self._news(page)), False
        if news:
            pictured = blocks.arrival_block(edition, page, room, pictures=True)
            if stack([rules, pictured, stack(words)], _GAP).height <= free:
                news = [pictured]
            elif stack([rules, *news], _GAP).height > free - (20 if words else 0):
                news, names_only = [blocks.arrival_names(edition, page, room)], True
        above = stack([rules, *news], _GAP)
        if stack([above, stack(words)], _GAP).height <= free or not words:
            return Under(stack([above, stack(words)], _GAP), [], names_only)
        pointer = paragraph(_("Continued after the last page of the maze."), room, blocks.SMALL, colour=MUTED)
        free -= above.height + pointer.height + 2 * _GAP
        count = 0
        while (free := free - words[count].height) >= 0:
            count += 1
        return Under(stack([above, stack(words[:count]), pointer], _GAP), words[count:], names_only)

    def _foot(self, page: int) -> Iterator[Shape]:
        """What goes under the grid; then an overlay's notes, or else ruled lines for the reader's own."""
        paper, top, block = self.paper, self.bottom + 12, self.under(page).block
        yield block.placed(Point(MARGIN, top))
        if self.edition.findings.summary:
            yield self.notes(page)[0].placed(Point(MARGIN, top + block.height + 4))
            return
        lines = min(5, int((paper.height - _FOOT - top - block.height - 22) // 22))
        if lines >= 2:
            first = paper.height - _FOOT - 8 - 22 * (lines - 1)
            yield Text(Point(MARGIN, first - 5), _("Notes"), 10, anchor="start", colour=MUTED)
            for y in (first + 22 * line for line in range(lines)):
                yield Line((Point(MARGIN, y), Point(paper.width - MARGIN, y)), Pen(stroke=RULED, width=0.4))

    def notes(self, page: int) -> tuple[Scene, bool]:
        """The page's notes, and whether they fit under its grid. Those that do not are with the summary."""
        room = self.paper.room
        notes = stack(blocks.note_blocks(self.edition.findings.notes_on([page]), room), 1)
        top = self.bottom + 16 + self.under(page).block.height
        if not notes.height or top + notes.height <= self.paper.height - _FOOT + 6:
            return notes, True
        return paragraph(_("The notes for this page are at the front."), room, blocks.SMALL), False
