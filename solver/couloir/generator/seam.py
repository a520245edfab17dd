"""Continuing a book: a chapter whose door meets that book's, and that neither changes it nor is changed by it.

The last pages of the book are played in front of the chapter. What they do to its blanks gets a tile that is shut
anyway, and the audit drops the pieces that act across the seam. `join` has the last word, on the whole volume.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from couloir.base.book import EMPTY, UNDECIDED_TILE, Book, Cell
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.checking.check import check_game
from couloir.game.game import Game
from couloir.game.story import removed_cells
from couloir.review.volumes.common_rules import disagreements
from couloir.review.volumes.joining import join
from couloir.rules.facts import printed_tiles

_REACH = 6  # pages of the book that are played; a Titan acts over four
_BROUGHT = ("carried", "counter")  # crossings that the earlier book makes, whatever follows it


class Seam:
    """Between the book `before` and a chapter with the draft's pages. `door` is the cell of the chapter's Entrance."""

    def __init__(self, before: Book, draft: Book) -> None:
        whole = Game.to_win(before)
        way_out = whole.strip.cell(whole.ends[1])
        _refuse_misfit(before, way_out, draft)
        self.before, self.door, self._is_unique = before, way_out.row - 1, check_game(whole).verdict == "unique"
        doors = dict.fromkeys(whole.walk(whole.ends), EMPTY)
        self._tail = before.with_tiles(doors).excerpt(range(before.last_page + 1 - _REACH, before.last_page + 1))
        alone = Game(self._tail, lenient=True)
        self._size, self._unsafe = alone.strip.size, alone.unsafe_cells(alone.opening)
        skipped = whole.strip.size - self._size
        self._way_out = whole.ends[1] - skipped
        self._reached = [cell - skipped for cell in whole.within_reach([whole.entrance]) if cell >= skipped]

    def struck_cells(self, chapter: Book) -> dict[int, str]:
        """The cells of the chapter whose status the book changes, or that its walker can get to by no door; each with
        the status that it should have by itself."""
        alone, joined = Game(chapter, lenient=True), self._joined(chapter)
        unsafe, own = joined.unsafe_cells(joined.opening), alone.unsafe_cells(alone.opening)
        moves = (move for cell in self._reached if cell != self._way_out for move in joined.moves_from(cell))
        struck = {move.target - self._size: "deadly" for move in moves if move.target >= self._size}
        beyond = {cell - self._size: status for cell, status in unsafe.items() if cell >= self._size}
        return struck | {cell: status for cell, status in beyond.items() if own.get(cell) != status}

    def crossed_cells(self, chapter: Game, open_cells: Collection[int]) -> set[int]:
        """Where something crosses. A cell of the book is given as the chapter's first on its row."""
        rows = chapter.strip.rows
        found = self._crossed(chapter, self._joined(chapter.book), open_cells)
        return {cell - self._size if cell >= self._size else cell % rows for cell in found}

    def holds(self, chapter: Book) -> bool:
        """Whether `join` finds nothing at the seam, and one route if the book had one."""
        volume = join([replace(book, required=(), traps=()) for book in (self.before, chapter)])
        is_clean = not volume.flaws and all(each.kind in _BROUGHT for each in volume.crossings)
        return is_clean and (not self._is_unique or volume.verdict == "unique")

    def _joined(self, chapter: Book) -> Game:
        shift = self._tail.last_page + 1 - chapter.first_page
        local = (*self._tail.local_rules, *((page + shift, rule) for page, rule in chapter.local_rules))
        return Game(replace(self._tail, pages=self._tail.pages + chapter.pages, local_rules=local), lenient=True)

    def _crossed(self, chapter: Game, joined: Game, open_cells: Collection[int]) -> Iterator[int]:
        size = self._size
        apart = self._unsafe | {cell + size: status for cell, status in chapter.unsafe_cells(chapter.opening).items()}
        yield from (cell for cell, _status in apart.items() ^ joined.unsafe_cells(joined.opening).items())
        sides = (self._reached, [cell + size for cell in open_cells])
        moves = [[move for cell in side for move in joined.moves_from(cell)] for side in sides]
        gained = [sum({each.fluent for move in side for each in move.effects if each.gained}) for side in moves]
        for own, other in ((0, 1), (1, 0)):
            for move in (move for move in moves[own] if {*move.step} != {self._way_out, size + self.door}):
                touched = [*move.step, *joined.path(removed_cells(joined, move.writes) if move.writes else ())]
                if min(touched) < size <= max(touched):
                    yield move.target if own else max(touched)
                elif move.reads & gained[other]:
                    yield move.target


def _refuse_misfit(before: Book, way_out: Cell, draft: Book) -> None:
    name = before.origin.name
    if way_out[:2] != (before.last_page, before.columns):
        message = _("its Exit is at {cell}; move it to the last column of the last page, so that a chapter can follow")
        raise InputError(Problem(name, message.format(cell=way_out)))
    if problems := list(disagreements([before, draft])):
        raise InputError(*problems)
    door, tiles = Cell(draft.first_page, 1, way_out.row), printed_tiles(draft)
    has_door = draft.tile(door) == ("entrance" if "entrance" in tiles else UNDECIDED_TILE)
    follows = (draft.first_page - before.last_page) % 2 and set(draft.house_rules) == set(before.house_rules)
    if not (follows and has_door and draft.route[:1] in ((), (door,))):
        message = _("to follow {book}, a draft needs the same rules: lines, and must start at {cell}")
        start = door._replace(page=before.last_page + 1)
        raise InputError(Problem(draft.origin.name, message.format(book=name, cell=start)))
