"""A pocket is the ground that one newly safe cell opens. Most pockets plainly give no second route.

Every cell from which the Exit can be reached lies in the core (solve/search/core.py), or in a side area that hangs from
one cell of the core, its anchor, and changes nothing that the core reads. New ground that changes nothing, and joins
the book at a single anchor, only makes such an area larger. New ground with no way out is of no use to a winning walk.
Either way the routes stay as they were.
"""

from collections.abc import Sequence
from typing import NamedTuple

from couloir.base.graphs import cheapest_first, closure, grouped
from couloir.game.game import Game
from couloir.game.moves import Move
from couloir.solve.search.core import find_core


class Pocket(NamedTuple):
    anchors: frozenset[int]  # the cells of the core at which it joins the book
    is_idle: bool  # it certainly leaves the routes as they were


class Pockets:
    """`shelters` is the fluents that each make one cell safe. None holds at the start, and no move changes one."""

    def __init__(self, game: Game, shelters: int) -> None:
        self._game, self._shelters = game, shelters
        start, goal = game.ends
        self._possible = set(find_core(game, start, game.opening, None).all_moves)
        sources = grouped((move.target, move.source) for move in self._possible)
        self.reached = {start, *sources}
        hopeful = closure([goal], sources.__getitem__)

        def toward_the_exit(cell: int) -> list[tuple[int, int]]:
            moves = game.moves_from(cell)
            return [(move.target, 1) for move in moves if move in self._possible and move.target in hopeful]

        self._anchor: dict[int, int] = {}  # of each cell from which the Exit may be reached; in the core, itself
        core = {start, goal, *find_core(game, start, game.opening, goal).moves}
        for cell, _cost, before in cheapest_first(core, toward_the_exit):
            self._anchor[cell] = cell if before is None else self._anchor[before]

    def behind(self, readers: Sequence[Move], shelter: int) -> Pocket:
        """The pocket that one shelter opens. `readers` is all the moves from `reached` cells that depend on it."""
        entries = [move for move in readers if self._may_be_legal(move, shelter)]

        def onward(cell: int) -> list[Move]:
            moves = () if cell in self._anchor else self._game.moves_from(cell)
            return [move for move in moves if self._may_be_legal(move, shelter)]

        cells = closure([move.target for move in entries], lambda cell: [move.target for move in onward(cell)])
        ends = cells | {move.source for move in entries}
        anchors = frozenset(self._anchor[cell] for cell in ends if cell in self._anchor)
        if any(move in self._possible for move in readers):  # old moves may change too, so nothing is certain
            return Pocket(anchors, False)
        if not any(cell in self._anchor for cell in cells):  # there is no way out
            return Pocket(anchors, True)
        moves = [*entries, *(move for cell in cells for move in onward(cell))]
        # Ground that was a trap before may be entered from cells that are not among these.
        is_new = all(cell in self._anchor or cell not in self.reached for cell in ends)
        return Pocket(anchors, is_new and len(anchors) == 1 and not any(map(self._changes_state, moves)))

    def _may_be_legal(self, move: Move, shelter: int) -> bool:
        return move.plain or bool(move.reads & ~self._shelters) or bool(move.outcomes(shelter))

    def _changes_state(self, move: Move) -> bool:
        """Spending a budget does not count, since that never helps a walk."""
        return bool(move.writes) or any(not self._game.counters[change.counter].is_budget for change in move.changes)
