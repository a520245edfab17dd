"""Whether two readings, or two sets of rules, leave a book the same table of moves.

The two groundings number their fluents differently, so conditions are compared as truth tables over named fluents. A
condition too wide for a table is like no other, which only costs a full check.
"""

from collections.abc import Hashable
from functools import reduce
from operator import or_

from couloir.game.conditions import Condition, subsets
from couloir.game.game import FREE, Game
from couloir.game.moves import Move, Way
from couloir.solve.search.core import find_core

_WIDEST_TABLE = 12


def signature(game: Game) -> Hashable:
    """Two games with equal signatures have the same routes, since the core has all of a book's routes."""
    start, goal = game.ends
    core = find_core(game, start, game.opening, goal)
    tables = _Tables(game, core.relevant)
    moves = tuple(map(tables.move, core.all_moves))
    counters = tuple((counter.name, counter.start, counter.most) for counter in game.counters)
    return start, goal, game.is_safe(start, game.opening), counters, moves


def first_difference(one: Game, other: Game) -> int | None:
    """A cell where two games of one layout may differ: on the opening board, or else in a move to it that a walker may
    come to. Only the fluents that those moves read count."""
    reached = one.within_reach(one.grounding.starts) & other.within_reach(other.grounding.starts)

    def board(game: Game) -> set[tuple[int, Hashable]]:
        flawed = ((cell, "flaw") for cells in game.flaws for cell in game.path(cells))
        ends = ((cell, "end") for cell in (*game.grounding.starts, *game.grounding.goals))
        return {*game.unsafe_cells(game.opening).items(), *flawed, *ends}

    def moves(game: Game) -> set[tuple[int, Hashable]]:
        found = [move for cell in reached for move in game.moves_from(cell)]
        tables = _Tables(game, reduce(or_, (move.all_reads for move in found), 0))
        return {(move.target, tables.move(move)) for move in found}

    return min((cell for cell, _fact in board(one) ^ board(other) or moves(one) ^ moves(other)), default=None)


class _Tables:
    def __init__(self, game: Game, relevant: int) -> None:
        self._game, self._relevant = game, relevant
        self._known: dict[Condition, Hashable] = {}

    def move(self, move: Move) -> Hashable:
        ends = (move.source, move.target, self._game.passage(move.source, move.target) == FREE)
        if move.plain:
            return ends
        ways = tuple((way.stealthy, self._table(way.guard), self._effects(way)) for way in move.ways)
        changes = tuple((*change[:3], self._table(change.condition)) for change in move.changes)
        return ends, ways, changes, self._table(move.barred), frozenset(map(self._table, move.unsafe))

    def _effects(self, way: Way) -> Hashable:
        effects, name_of = (each for each in way.effects if each.fluent & self._relevant), self._game.conditions.name_of
        return frozenset((name_of(fluent), gained, self._table(condition)) for fluent, gained, condition in effects)

    def _table(self, condition: Condition) -> Hashable:
        if condition not in self._known:
            names = tuple(self._game.conditions.names_of(condition.reads))  # sorted, as their bits are
            if len(names) > _WIDEST_TABLE:
                return object()
            self._known[condition] = names, tuple(map(condition.holds, subsets(condition.reads)))
        return self._known[condition]
