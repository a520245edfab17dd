"""The solution at the back of a PDF: a map of each spread, with its notes under it.

Maps shrink so that two spreads share a side, unless that would leave them too small to read. A full solution has too
many notes for that, so its maps keep their size and the notes run on.
"""

from collections.abc import Iterator

from couloir.base.i18n import _
from couloir.publish.drawing import blocks, grid
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.frame import Frame
from couloir.publish.drawing.paper import Paper
from couloir.publish.drawing.scene import Point, Scene
from couloir.publish.drawing.typesetting import columns, heading, paragraph, scaled, stack

_SMALLEST_LETTERS = 5.2  # on a map, where no printer asks for more
_LARGEST_LETTERS = 56.0  # in a cell's units: beyond this, a tag would hide its tile
_LARGEST_AMONG_MANY = 36.0  # the same, for the many tags of a full solution
_GAP, _ABOVE_MAP, _UNDER_MAP = 6.0, 4.0, 2.0


def solution_pages(edition: Edition, paper: Paper) -> list[Scene]:
    assert edition.solution
    solution, room = edition.solution, paper.room
    head = heading(_("Solution"), room, 13)
    depth = paper.depth - head.height - _GAP
    opening = stack(
        [*(paragraph(line, room) for line in solution.summary), blocks.key_block(edition, solution, room)], 4
    )
    parts, maps, spreads = [opening], _Maps(edition, paper), edition.solved_spreads
    for start in range(0, len(spreads), 2):
        pair = spreads[start : start + 2]
        notes = [blocks.note_blocks(solution.notes_on(pages), room) for pages in pair]
        words = sum(stack(each, _UNDER_MAP).height + _UNDER_MAP + _GAP for each in notes)
        free = depth - words - (0 if start else opening.height + _GAP)
        scale = None if edition.tells_all else maps.scale_within(free / len(pair))
        for pages, own in zip(pair, notes, strict=True):
            *before, last = maps.pictures(pages, scale)
            kept = 3 if edition.tells_all else len(own)
            parts += [*before, stack([last, *own[:kept]], _UNDER_MAP), *own[kept:]]
    return [stack([head, page], _GAP) for page in columns(parts, depth, _GAP)]


class _Maps:
    def __init__(self, edition: Edition, paper: Paper) -> None:
        self._edition, self._paper = edition, paper
        self._least = max(paper.least, _SMALLEST_LETTERS)
        self._largest = _LARGEST_AMONG_MANY if edition.tells_all else _LARGEST_LETTERS
        self._widest = max(edition.spreads, key=len)

    def scale_within(self, height: float) -> float | None:
        """The largest scale at which a spread is no higher than this, if it can still be read."""
        book, frame = self._edition.book, self._frame(self._widest)
        scale = self._usual_scale(self._widest)
        while self._least / scale <= self._largest:
            if grid.spread_height(book, frame.height, self._least / scale) * scale + _ABOVE_MAP < height:
                return scale
            scale *= 0.98
        return None

    def pictures(self, pages: list[int], scale: float | None) -> Iterator[Scene]:
        """A spread as one picture; or as one for each page, where the smallest text would be too big for it."""
        edition, room = self._edition, self._paper.room
        assert edition.solution
        apart = not scale and self._least / self._usual_scale(self._widest) > self._largest
        scale = scale or self._usual_scale(self._widest[:1] if apart else self._widest)
        for group in [[page] for page in pages] if apart else [pages]:
            whole = grid.spread(edition.book, edition.art, group, edition.solution.overlay, least=self._least / scale)
            one = scaled(whole, scale)
            yield Scene(room, one.height + _ABOVE_MAP, (one.placed(Point((room - one.width) / 2, _ABOVE_MAP)),))

    def _frame(self, pages: list[int]) -> Frame:
        return Frame.of(self._edition.book, pages, self._edition.art.rulebook.hexagonal)

    def _usual_scale(self, pages: list[int]) -> float:
        paper, frame = self._paper, self._frame(pages)
        across = grid.scale_with_numbers(frame.width + 16, paper.room + 8, self._least)
        return min(across, paper.depth * 0.7 / (frame.height + 3 * grid.MARGIN), 0.6)
