"""A game in which some moves go through whatever stands in their way, so that what lies beyond can be looked at."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from couloir.book import Rectangle
from couloir.game.conditions import FALSE, TRUE
from couloir.game.game import Game
from couloir.game.moves import Effect, Move, State, Way

Step = tuple[int, int]


def arrival_effects(game: Game) -> dict[int, list[Effect]]:
    """For each trigger, what any arrival there may change."""
    effects = defaultdict(list)
    for predicate in ("gains", "loses"):
        for (cell, *rest), literal in game.program.atoms(predicate):
            if len(rest) == 1 and game.conditions[literal] is not FALSE:
                effect = Effect(game.conditions.bit_of[rest[0]], predicate == "gains", game.conditions[literal])
                effects[int(cell)].append(effect)
    return dict(effects)


class Forced(Game):
    """`game`, with the `steps` always legal and more `rooms`. Unless `counting`, no counter ever changes.

    It shares the ground program of `game`, so it costs nothing to make.
    """

    def __init__(
        self, game: Game, steps: Iterable[Step] = (), *, counting: bool = True, rooms: Sequence[Rectangle] = ()
    ) -> None:
        # What `game` has cached may not be true of this one.
        cached = {name for name, value in vars(Game).items() if isinstance(value, cached_property)}
        vars(self).update({name: value for name, value in vars(game).items() if name not in cached})
        self.book = replace(game.book, rooms=(*game.book.rooms, *rooms))
        self._game = game
        self._counting = counting or not game.counters
        self._changed: dict[int, tuple[Move, ...]] = {}
        self._forced: dict[int, dict[int, Move]] = defaultdict(dict)
        effects = arrival_effects(game)
        for source, target in steps:
            move = Move(source, target, (Way("forced", TRUE, True, tuple(effects.get(target, ()))),))
            move.settle()
            self._forced[source][target] = move

    @cached_property
    def well_stocked(self) -> Self:
        if not self._counting or self._game.well_stocked is self._game:
            return self
        stocked = copy(self)
        stocked._game, stocked._changed = self._game.well_stocked, {}
        return stocked

    def is_safe(self, cell: int, state: State) -> bool:
        """Only the start of a walk is ever asked about, and a forced walk starts whatever the danger."""
        return True

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        if self._counting and cell not in self._forced:
            return self._game.moves_from(cell)
        if cell not in self._changed:
            moves = {move.target: self._as_counted(move) for move in self._game.moves_from(cell)}
            self._changed[cell] = tuple((moves | self._forced.get(cell, {})).values())
        return self._changed[cell]

    def _as_counted(self, move: Move) -> Move:
        if self._counting or not move.changes:
            return move
        free = Move(move.source, move.target, move.ways, move.barred, move.unsafe)
        free.settle()
        return free


def push(game: Game, step: Step, state: State, effects: dict[int, list[Effect]]) -> tuple[State, str]:
    """The state after a step that is made in any case, and its fault: "", "budget" or "refused"."""
    if after := game.step(*step, state):
        return after, ""
    if game.counters:
        plenty = State(state.fluents, tuple(counter.most + (1 << 30) for counter in game.counters))
        if (move := game.move(*step)) and (played := game.play(move, plenty)):
            counts = tuple(
                min(
                    counter.most,
                    max(0, count - move.amount(index, True, state.fluents)) + move.amount(index, False, state.fluents),
                )
                for index, (counter, count) in enumerate(zip(game.counters, state.counts, strict=True))
            )
            return game.state(played[0].fluents, counts), "budget"
    acting = [effect for effect in effects.get(step[1], ()) if effect.condition.holds(state.fluents)]
    fluents = state.fluents & ~sum({effect.fluent for effect in acting if not effect.gained})
    return State(fluents | sum({effect.fluent for effect in acting if effect.gained}), state.counts), "refused"


def push_along(game: Game, path: Sequence[int]) -> tuple[list[State], dict[int, str]]:
    """The state on each cell of a path that is walked in any case, and the fault of each bad arrival, by its index."""
    effects = arrival_effects(game)
    states = [game.opening]
    faults = {} if game.is_safe(path[0], game.opening) else {0: "refused"}
    for index, step in enumerate(pairwise(path), 1):
        state, fault = push(game, step, states[-1], effects)
        states.append(state)
        if fault:
            faults[index] = fault
    return states, faults
