"""Whether two readings leave the same table of moves, in all that can matter to a route.

The two groundings number their fluents differently, so conditions are compared as truth tables over named fluents. A
condition too wide for a table is like no other, which only costs a full check.
"""

from collections.abc import Hashable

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
