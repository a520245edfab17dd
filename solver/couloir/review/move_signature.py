"""Whether two readings leave the same table of moves, in all that can matter to a route.

The two groundings number their fluents differently, so conditions are compared as truth tables over named fluents. A
condition too wide for a table is like no other, which only costs a full check.
"""

from collections.abc import Hashable
from itertools import product

from couloir.game.conditions import Condition, bits
from couloir.game.game import FREE, Game
from couloir.game.moves import Move
from couloir.search.core import find_core

_WIDEST_TABLE = 12


def signature(game: Game) -> Hashable:
    """Two games with equal signatures have the same routes, since the core has all of a book's routes."""
    start, goal = game.ends
    core = find_core(game, start, game.opening, goal)
    tables = _Tables(game, core.relevant)
    moves = tuple(tables.move(move) for moves in core.moves.values() for move in moves)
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
        ways = tuple(
            (
                way.stealthy,
                self._table(way.guard),
                frozenset(
                    (self._name(effect.fluent), effect.gained, self._table(effect.condition))
                    for effect in way.effects
                    if effect.fluent & self._relevant
                ),
            )
            for way in move.ways
        )
        changes = tuple((*change[:3], self._table(change.condition)) for change in move.changes)
        return ends, ways, changes, self._table(move.barred), frozenset(map(self._table, move.unsafe))

    def _name(self, fluent: int) -> str:
        return self._game.conditions.names[fluent.bit_length() - 1]

    def _table(self, condition: Condition) -> Hashable:
        if condition not in self._known:
            inputs = list(bits(condition.reads))  # in the order of their names
            if len(inputs) > _WIDEST_TABLE:
                return object()
            rows = map(sum, product(*((0, fluent) for fluent in inputs)))
            self._known[condition] = tuple(map(self._name, inputs)), tuple(map(condition.holds, rows))
        return self._known[condition]
