"""The ground that a newly safe cell opens, and where it joins the rest of the book.

Every cell from which the Exit can be reached lies in the core (search/core.py), or in a side area that hangs from one
cell of the core, its anchor, and changes nothing that the core reads. New ground that changes nothing, and joins the
book at a single anchor, only makes such an area larger. New ground with no way out is of no use to a winning walk.
Either way the routes stay as they were.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from couloir.game.game import Game
from couloir.game.moves import Move
from couloir.graphs import closure
from couloir.search.core import find_core


class Pocket(NamedTuple):
    anchors: frozenset[int]
    is_idle: bool  # it certainly leaves the routes as they were


class Pockets:
    """`openings` is the fluents that make cells safe. None of them holds at the start, and no move changes one."""

    def __init__(self, game: Game, openings: int) -> None:
        self._game, self._openings = game, openings
        start, goal = game.ends
        self._possible = {move for moves in find_core(game, start, game.opening, None).moves.values() for move in moves}
        sources = defaultdict(list)
        for move in self._possible:
            sources[move.target].append(move.source)
        self.reached = {start, *sources}
        hopeful = closure([goal], sources.__getitem__)
        self._anchor = {cell: cell for cell in (start, goal, *find_core(game, start, game.opening, goal).moves)}
        pending = list(self._anchor)
        while pending:
            cell = pending.pop()
            for move in game.moves_from(cell):
                if move in self._possible and move.target in hopeful and move.target not in self._anchor:
                    self._anchor[move.target] = self._anchor[cell]
                    pending.append(move.target)

    def behind(self, readers: Sequence[Move], opening: int) -> Pocket:
        """What one opening adds. `readers` is all the moves from `reached` cells that depend on it."""
        entries = [move for move in readers if self._may_be_legal(move, opening)]

        def onward(cell: int) -> list[Move]:
            moves = () if cell in self._anchor else self._game.moves_from(cell)
            return [move for move in moves if self._may_be_legal(move, opening)]

        cells = closure([move.target for move in entries], lambda cell: [move.target for move in onward(cell)])
        ends = cells | {move.source for move in entries}
        anchors = frozenset(self._anchor[cell] for cell in ends if cell in self._anchor)
        if any(move in self._possible for move in readers):
            return Pocket(anchors, False)
        if not any(cell in self._anchor for cell in cells):
            return Pocket(anchors, True)
        moves = [*entries, *(move for cell in cells for move in onward(cell))]
        # Ground that was a trap before may be entered from cells that are not among these.
        is_new = all(cell in self._anchor or cell not in self.reached for cell in ends)
        return Pocket(anchors, is_new and len(anchors) == 1 and not any(map(self._leaves_a_mark, moves)))

    def _may_be_legal(self, move: Move, opening: int) -> bool:
        return move.plain or bool(move.reads & ~self._openings) or bool(move.outcomes(opening))

    def _leaves_a_mark(self, move: Move) -> bool:
        return bool(move.writes) or any(not self._game.counters[change.counter].is_budget for change in move.changes)
