"""Games that are another game with some moves changed. They ground nothing, and any of them can wrap any other."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from couloir.base.book import Rectangle
from couloir.game.conditions import TRUE, hopeful
from couloir.game.game import FREE, Game
from couloir.game.moves import Move, State, Step, Way


class View(Game):
    """It asks `base` for the three things that a view may change: the moves, the rooms and what is safe."""

    def __init__(self, base: Game) -> None:
        super().__init__(base.grounding, lenient=True)
        self.base = base

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        return self.base.moves_from(cell)

    @cached_property
    def rooms(self) -> dict[int, set[object]]:
        return self.base.rooms

    def is_safe(self, cell: int, state: State) -> bool:
        return self.base.is_safe(cell, state)


class WithRooms(View):
    """The game with more rooms declared."""

    def __init__(self, base: Game, rooms: Sequence[Rectangle]) -> None:
        super().__init__(base)
        self.rooms = dict(base.rooms)
        for room in rooms:
            self.rooms |= {cell: {room, *self.rooms.get(cell, ())} for cell in self.strip.inside(room)}


class Within(View):
    """The game in which every passage is closed but these and the free ones."""

    def __init__(self, base: Game, passages: Collection[int], strict: bool) -> None:
        super().__init__(base)
        self._open, self._strict = {FREE, *passages}, strict

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        moves = self.base.moves_from(cell)
        return tuple([move for move in moves if self.passage(cell, move.target, self._strict) in self._open])


class Forced(View):
    """The game in which these steps go through whatever stands in their way, as `Game.force` makes them."""

    def __init__(self, base: Game, steps: Iterable[Step]) -> None:
        super().__init__(base)
        forced: dict[int, dict[int, Move]] = defaultdict(dict)
        for source, target in steps:
            forced[source][target] = self.table.forced_move(source, target)
        self._moves = {
            cell: tuple(({move.target: move for move in base.moves_from(cell)} | moves).values())
            for cell, moves in forced.items()
        }

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        return self._moves.get(cell) or self.base.moves_from(cell)

    def is_safe(self, cell: int, state: State) -> bool:
        """Only the start of a walk is ever asked about, and a forced walk starts whatever the danger."""
        return True


class _Frozen(View):
    """The game in which no move changes the counters with these indices."""

    def __init__(self, base: Game, counters: Collection[int]) -> None:
        super().__init__(base)
        self._frozen = counters
        self._moves: dict[int, tuple[Move, ...]] = {}

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        if cell not in self._moves:
            self._moves[cell] = tuple(map(self._uncharged, self.base.moves_from(cell)))
        return self._moves[cell]

    def _uncharged(self, move: Move) -> Move:
        kept = tuple(change for change in move.changes if change.counter not in self._frozen)
        return move if kept == move.changes else Move.of(*move.step, move.ways, move.barred, move.unsafe, kept)


def without_counters(game: Game) -> Game:
    """The game in which every counter stays as it is."""
    return _Frozen(game, range(len(game.counters))) if game.counters else game


def well_stocked(game: Game) -> Game:
    """A game with all the walks of this one and more, since no counter but a budget ever changes in it.

    That holds only if thresholds decide nothing but those other counters. Otherwise it is this very game.
    """
    stocks = {index for index, counter in enumerate(game.counters) if not counter.is_budget}
    return _Frozen(game, stocks) if stocks and game.grounding.thresholds_only_count else game


class Blurred(View):
    """A game with all the walks of `base` and more, which forgets some fluents, and all the counters.

    A move that reads a forgotten fluent is legal whenever it might be. What such a move changes can't be known, so
    that is forgotten too. Only the given `moves` of `base` are kept.
    """

    def __init__(self, base: Game, moves: Mapping[int, Sequence[Move]], forgotten: int) -> None:
        super().__init__(base)
        writers = [move for each in moves.values() for move in each if move.writes]
        self._forgotten = forgotten | base.thresholds
        while more := [move for move in writers if move.all_reads & self._forgotten and move.writes & ~self._forgotten]:
            for move in more:
                self._forgotten |= move.writes
        self._moves = {cell: tuple(map(self._blurred, each)) for cell, each in moves.items()}

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        return self._moves.get(cell, ())

    def _blurred(self, move: Move) -> Move:
        forgotten = self._forgotten
        if not move.all_reads & forgotten:
            return Move.of(*move.step, move.ways, move.barred, move.unsafe) if move.changes else move
        reads = move.reads & ~forgotten
        guard = hopeful(reads, lambda fluents, unknown: move.may_be_legal(fluents, unknown | forgotten))
        return Move.of(*move.step, (Way("blurred", TRUE if not reads and guard.holds(0) else guard, True, ()),))


class Shortened(View):
    """A smaller game with the same number of routes, for searches that are repeated many times.

    Take a cell outside any room whose moves, in and out, are always legal, change nothing and go both ways. With one
    neighbour it is a dead end that no route enters. With two, a route takes both its passages or neither, so one
    passage can stand for them. Doing that again and again leaves little of a book but its weapons, forks and rooms.

    Its walks skip cells, so they are not for showing. `never` is fluents that will hold in none of its states.
    """

    def __init__(self, base: Game, never: int = 0) -> None:
        super().__init__(base)
        self._out: dict[int, dict[int, Move]] = {}
        self._into: dict[int, dict[int, Move]] = defaultdict(dict)
        pending = [base.entrance]
        while pending:
            if (cell := pending.pop()) not in self._out:
                self._out[cell] = {}
                for move in base.moves_from(cell):
                    if move.plain or move.reads & ~never or move.outcomes(0):
                        self._add(move)
                        pending.append(move.target)
        pending = list(self._out)
        while pending:
            pending += self._skip(pending.pop())
        self._moves = {cell: tuple(moves.values()) for cell, moves in self._out.items()}

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        return self._moves.get(cell, ())

    def _add(self, move: Move) -> None:
        self._out[move.source][move.target] = self._into[move.target][move.source] = move

    def _skip(self, cell: int) -> list[int]:
        """Take the cell out if it can be, and return its neighbours if it was."""
        out, into = self._out.get(cell), self._into[cell]
        if not out or len(out) > 2 or out.keys() != into.keys() or cell in self.rooms or cell in self.ends:
            return []
        if not all(move.plain for move in (*out.values(), *into.values())):
            return []
        one, other = min(out), max(out)
        if one != other:
            if other in self._out[one] or one in self._out[other] or self.passage(one, other) == FREE:
                return []
            self._add(Move(one, other, out[other].ways, plain=True))
            self._add(Move(other, one, out[one].ways, plain=True))
        for neighbour in self._out.pop(cell):
            del self._out[neighbour][cell], self._into[neighbour][cell]
        return [one, other]
