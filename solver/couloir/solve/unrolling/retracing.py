"""Turning an answer set of the whole game into a walk. It gives the events, and the moves between them are found in the
real game."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import clingo

from couloir.game.exploring import Place, explore
from couloir.game.game import FREE, Game, Path
from couloir.game.moves import Step

SHOWN = "#show event/4. #show paid/3. #show shut/1."  # what is read here

_RETRACING = 1000  # how many steps along passages already drawn are worth one new passage


class Retracing:
    """`is_open` tells which passages the question left open. The answer may shut some more."""

    def __init__(self, game: Game, strict: bool, answer: list[clingo.Symbol], is_open: Callable[[int], bool]) -> None:
        self._game, self._strict, self._is_open = game, strict, is_open
        self._events: dict[int, Step] = {}
        self._paid: set[tuple[int, int, int]] = set()
        self._shut: set[Step] = set()
        for atom in answer:
            if atom.match("shut", 1):
                source, target = (cell.number for cell in atom.arguments[0].arguments)
                self._shut.add((source, target))
            elif atom.match("event", 4):
                source, target, epoch = (atom.arguments[index].number for index in (0, 1, 3))
                self._events[epoch] = (source, target)
            elif atom.match("paid", 3):
                source, target, epoch = (each.number for each in atom.arguments)
                self._paid.add((source, target, epoch))

    def walk(self) -> Path | None:
        """None if the answer stands for no winning walk."""
        game = self._game
        start, goal = game.ends
        here = Place(start, game.opening)
        for epoch in range(len(self._events) + 1):
            source, target = self._events.get(epoch, (goal, goal))
            ends = {place.cell: place for place in self._flood(here, epoch)}
            if goal in ends:
                path = _without_detours(game, ends[goal].path())
                return path if game.wins(path) else None
            state = game.step(source, target, ends[source].state) if source in ends else None
            if state is None or not self._may_take((source, target)):
                break
            here = Place(target, state, ends[source])
        return None

    def _may_take(self, step: Step) -> bool:
        return step not in self._shut and self._is_open(self._game.passage(*step, self._strict))

    def _flood(self, start: Place, epoch: int) -> Iterator[Place]:
        """Where the walker can go in one epoch, drawing as few new passages as will do."""
        game = self._game
        drawn = {game.passage(one, other, self._strict) for one, other in pairwise(start.path())} | {FREE}

        def toll(before: Place, after: Place) -> int | None:
            step = (before.cell, after.cell)
            if not self._may_take(step) or before.state.fluents != after.state.fluents:
                return None
            for counter, had, has in zip(game.counters, before.state.counts, after.state.counts, strict=True):
                if had != has and not (counter.is_budget and (*step, epoch) in self._paid):
                    return None
            return 1 if game.passage(*step, self._strict) in drawn else _RETRACING

        return explore(game, [start], key=lambda place: place.cell, toll=toll)


def _without_detours(game: Game, path: Path) -> Path:
    """Cut out each round trip that the walk can do without. A solver fetches weapons for no reason, and this is far
    cheaper than asking it again."""
    states, index = game.replay(path), 0
    while index < min(len(path), len(states)):
        for back in (later for later in range(len(path) - 1, index, -1) if path[later] == path[index]):
            rest = game.replay(path[back:], states[index])
            if len(rest) == len(path) - back:
                path, states = path[:index] + path[back:], states[:index] + rest
                break
        index += 1
    return path
