"""Playing one book exactly: legal moves, replaying a walk, and the passages that it leaves behind.

Cells are numbers here (see `Strip`). A passage is one number for an unordered pair of cells. `Game.apply` is the one
place that says what a move does to a state.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from operator import gt
from typing import NamedTuple, Self

from couloir.base.book import Book, Cell, Walk
from couloir.base.errors import InputError
from couloir.base.graphs import closure
from couloir.game.grounding import Grounding
from couloir.game.moves import PLENTY, Counter, Move, Outcome, State

FREE = -1  # in place of a passage that lies inside a room

Path = list[int]


class Forcing(NamedTuple):
    """A step that was made whether or not it was legal."""

    state: State
    refused: bool = False  # it would be illegal even with plenty of every counter
    short: bool = False  # it spent more of some counter than was left


class Game:
    """The game of a book, or of a `Grounding` that exists already. `facts` is for grounding a book.

    A layout that is not a book is bad input, unless `lenient`; `flaws` then lists what is wrong with it.
    """

    def __init__(self, book: Book | Grounding, *, facts: str = "", lenient: bool = False) -> None:
        self.grounding = ground = book if isinstance(book, Grounding) else Grounding(book, facts)
        self.book, self.rulebook, self.strip, self.flaws = ground.book, ground.rulebook, ground.strip, ground.flaws
        self.program, self.conditions, self.table = ground.program, ground.conditions, ground.table
        self.counters, self.thresholds, self.opening = ground.table.counters, ground.thresholds, ground.opening
        if self.flaws and not lenient:
            raise InputError(*self.flaws.values())

    # ---- The layout

    @classmethod
    def to_win(cls, book: Book | Grounding, facts: str = "") -> Self:
        """The game of a book that must have a route, with all the faults of its layout reported at once."""
        grounding = book if isinstance(book, Grounding) else Grounding(book, facts)
        if problems := [*grounding.flaws.values(), *grounding.faults_of_ends()]:
            raise InputError(*problems)
        return cls(grounding)

    @cached_property
    def ends(self) -> tuple[int, int]:
        """The Entrance and the Exit."""
        if problems := self.grounding.faults_of_ends():
            raise InputError(*problems)
        return self.entrance, self.grounding.goals[0]

    @property
    def has_ends(self) -> bool:
        return not self.grounding.faults_of_ends()

    @cached_property
    def entrance(self) -> int:
        """The Entrance alone, for a walk that need not win."""
        if problems := self.grounding.faults_of_ends(exit_too=False):
            raise InputError(*problems)
        return self.grounding.starts[0]

    @cached_property
    def rooms(self) -> dict[int, set[object]]:
        """For each cell that is in any room, those rooms."""
        return self.grounding.rooms

    def passage(self, one: int, other: int, strict: bool = False) -> int:
        if not strict and one in self.rooms and not self.rooms[one].isdisjoint(self.rooms.get(other, ())):
            return FREE
        return one * self.strip.size + other if one < other else other * self.strip.size + one

    def frees(self, strict: bool = False) -> Callable[[Cell, Cell], bool]:
        """A test of whether the passage between two cells is free."""
        return lambda one, other: self.passage(self.strip.number(one), self.strip.number(other), strict) == FREE

    def passage_cells(self, passage: int) -> tuple[int, int]:
        return divmod(passage, self.strip.size)

    def trace(self, path: Sequence[int], strict: bool = False) -> frozenset[int]:
        return frozenset(self.passage(one, other, strict) for one, other in pairwise(path)) - {FREE}

    def path(self, walk: Iterable[Cell | str]) -> Path:
        return [self.strip.number(self.book.locate(cell)) for cell in walk]

    def walk(self, path: Iterable[int]) -> Walk:
        return tuple(map(self.strip.cell, path))

    # ---- States

    def state(self, fluents: int, counts: tuple[int, ...]) -> State:
        """The state with these fluents and counts, and the thresholds that follow."""
        return self.grounding.state(fluents, counts)

    def unsafe_cells(self, state: State) -> dict[int, str]:
        """Every cell that is not safe, with its status."""
        holds = self.conditions.model(state.fluents)
        shown = self.program.shown
        return {
            int(cell): status
            for status in ("deadly", "blocked")
            for cell, literal in shown.get(status, ())
            if holds(literal)
        }

    def is_safe(self, cell: int, state: State) -> bool:
        return not any(condition.holds(state.fluents) for condition in self.table.dangers(cell))

    # ---- Moves

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        """The moves that are legal in some state, perhaps. The walk ends on the Exit, so there are none from it."""
        return () if cell in self.grounding.goals else self.table.moves_from(cell)

    def within_reach(self, starts: Iterable[int]) -> set[int]:
        """These cells and all that moves lead to from them, whether or not those moves are ever legal."""
        return closure(starts, lambda cell: [move.target for move in self.moves_from(cell)])

    def move(self, source: int, target: int) -> Move | None:
        for move in self.moves_from(source):
            if move.target == target:
                return move
        return None

    def apply(self, move: Move, outcome: Outcome, state: State) -> tuple[State, bool]:
        """The state after a move, and whether some counter was too low to pay for it."""
        fluents = outcome.after(state.fluents)
        if not move.changes:
            return State(fluents, state.counts), False
        spent, refilled = [0] * len(state.counts), [0] * len(state.counts)
        for counter, amount, is_spent, condition in move.changes:
            if condition.holds(state.fluents):
                (spent if is_spent else refilled)[counter] += amount
        counts = tuple(map(Counter.after, self.counters, state.counts, spent, refilled))
        return self.state(fluents, counts), any(map(gt, spent, state.counts))

    def play(self, move: Move, state: State) -> tuple[State, Outcome] | None:
        """The state after the move and what the move did, or None if it is not legal."""
        outcome = self.grounding.outcome(move, state.fluents)
        if outcome is None:
            return None
        after, short = self.apply(move, outcome, state)
        if short or (not outcome.stealthy and any(condition.holds(after.fluents) for condition in move.unsafe)):
            return None
        return after, outcome

    def step(self, source: int, target: int, state: State) -> State | None:
        move = self.move(source, target)
        if move is None or move.plain:
            return None if move is None else state
        played = self.play(move, state)
        return played and played[0]

    def replay(self, path: Sequence[int], state: State | None = None) -> list[State]:
        """The state on each cell of the path, as far as it is legal. Without `state`, it must leave the Entrance."""
        if state is None:
            state = self.opening
            if not path or path[0] != self.entrance or not self.is_safe(path[0], state):
                return []
        states = [state]
        for source, target in pairwise(path):
            after = self.step(source, target, states[-1])
            if after is None:
                break
            states.append(after)
        return states

    def wins(self, path: Sequence[int]) -> bool:
        return bool(path) and path[-1] == self.ends[1] and len(self.replay(path)) == len(path)

    # ---- Moves that are made anyway, to see what lies beyond them

    def force(self, source: int, target: int, state: State) -> Forcing:
        """Make a step, legal or not. It has its usual effects and costs, and a counter stops at zero."""
        if legal := self.step(source, target, state):
            return Forcing(legal)
        move = self.table.forced_move(source, target)
        after, short = self.apply(move, move.outcomes(state.fluents)[0], state)
        rich = State(state.fluents, (PLENTY,) * len(state.counts))
        return Forcing(after, not short or self.step(source, target, rich) is None, short)

    def force_along(self, path: Sequence[int], state: State | None = None) -> list[Forcing]:
        """The arrival on each cell of a path that is walked in any case, by default from the opening state.

        A walker who was forced onto a cell wears no disguise, so a stealthy step from there is refused too.
        """
        arrivals = [Forcing(state or self.opening, refused=not (state or self.is_safe(path[0], self.opening)))]
        for source, target in pairwise(path):
            arrival = self.force(source, target, arrivals[-1].state)
            is_exposed = arrivals[-1].refused and not self.is_safe(target, arrival.state)
            arrivals.append(arrival._replace(refused=True) if is_exposed else arrival)
        return arrivals

    def costs(self, source: int, target: int, state: State) -> list[int]:
        """What a step would spend of each counter, legal or not."""
        move = self.table.forced_move(source, target)
        return [move.amount(index, True, state.fluents) for index in range(len(self.counters))]
