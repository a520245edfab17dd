"""The faults of one book: obstacles, steps that do not exist, budgets that run out, leaks and broken requirements.

Faults are placed along one path from the Entrance to the Exit: the author's route if there is one, or else a winning
walk, or else a way through the fewest obstacles. Its bad steps are forced, so that later faults show too.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from couloir.analysis.check import check_with, intended_path
from couloir.analysis.leaks import Leak, find_leaks, position_of
from couloir.asp.open_tiles import program
from couloir.book import Book
from couloir.explain.explainer import Explainer
from couloir.game.game import Forcing, Game, Path
from couloir.game.moves import State
from couloir.game.views import Forced
from couloir.search.finder import Finder
from couloir.search.obstacles import force_a_way
from couloir.search.walk_gaps import shortest_walk

FaultKind = Literal["ends", "obstacle", "gap", "budget", "leak", "detour", "requirement"]

_SAME_FAULT = 2  # bad steps that are at most so far apart along the path count as one fault


@dataclass(frozen=True)
class PathFault:
    """A fault, with its cells as numbers. `steps` are the arrivals at fault, as indices into `Inspection.path`."""

    kind: FaultKind
    cells: tuple[int, ...]
    steps: tuple[int, ...] = ()
    leak: Leak | None = None


class Inspection:
    """`result` is what `check` says of the book. The rest is worked out when first asked for.

    `is_spelled_out` says that the `route:` line names every cell. Otherwise some of the path is only a guess.
    """

    def __init__(self, book: Book, strict: bool, *, reported: bool = False) -> None:
        """`reported` says that a person will read these faults, so it is worth finding the very fewest obstacles."""
        self.book, self.strict, self._reported = book, strict, reported
        self.is_spelled_out = bool(book.route) and None not in book.route
        if self.is_spelled_out:
            self.game = self.explainer.game if reported else Game(book)
        else:
            self.game = Game(book, facts=program("crossings"))
        self._finder = Finder.of_wins(self.game, strict=strict)
        self.result = check_with(self._finder)

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.book)

    @cached_property
    def path(self) -> Path:
        """The path that the faults lie on. It is empty if no way leads to the Exit, however many cells are cleared."""
        game = self.game
        if self.book.route:
            return intended_path(game) or self._forced_route()
        if self.result.routes:
            return max(map(game.path, self.result.routes), key=len)
        return self._force(game.ends[0], game.opening, game.ends[1]) or []

    @cached_property
    def states(self) -> list[State]:
        return [arrival.state for arrival in self._arrivals]

    @cached_property
    def faults(self) -> list[PathFault]:
        """In the order of the path, apart from broken `require:` lines, which come last."""
        if self.result.ok or not self.path:
            return []
        if misplaced := self._misplaced_ends():
            return [misplaced]
        bad_steps = self._bad_steps()
        # The way round a step that does not exist is no leak: it is most likely what the author meant to type.
        gaps = {fault.steps[0] for fault in bad_steps if fault.kind == "gap"}
        leaks = [fault for fault in self._leaks() if gaps.isdisjoint(fault.steps)]
        found = sorted(bad_steps + leaks, key=lambda fault: fault.steps[0])
        return found + [PathFault("requirement", (cell,)) for cell in self.game.path(self.result.broken_requirements)]

    @cached_property
    def badness(self) -> tuple[int, ...]:
        """Lower is nearer to a sound book."""
        kinds = [fault.kind for fault in self.faults]
        return (not self.path, kinds.count("ends"), len({*self._refused, *self._short}))

    @cached_property
    def _arrivals(self) -> list[Forcing]:
        return self.game.force_along(self.path) if self.path else []

    @cached_property
    def _refused(self) -> list[int]:
        """The indices of the path at which a rule forbids the arrival."""
        return [index for index, arrival in enumerate(self._arrivals) if arrival.refused]

    @cached_property
    def _short(self) -> list[int]:
        """The indices of the path at which a counter can't pay for the arrival."""
        return [index for index, arrival in enumerate(self._arrivals) if arrival.short]

    def _force(self, start: int, state: State, goal: int) -> Path | None:
        return force_a_way(self.game, start, state, goal, hasty=not self._reported)

    def _forced_route(self) -> Path:
        """The `route:` line, with each "..." filled by a legal walk or else by one through the fewest obstacles."""
        game = self.game
        path: Path = []
        state, in_gap = game.opening, False
        for stop in self.book.route:
            if stop is not None:
                cell = game.strip.number(stop)
                leg = [*path[-1:], cell]
                if in_gap and path:
                    leg = shortest_walk(game, leg[0], state, cell) or self._force(leg[0], state, cell) or leg
                for step in pairwise(leg):
                    state = game.force(*step, state).state
                path += leg[bool(path) :]
            in_gap = stop is None
        return path

    def _misplaced_ends(self) -> PathFault | None:
        ends = (self.path[0], self.path[-1])
        wrong = tuple(cell for cell, printed in zip(ends, self.game.ends, strict=True) if cell != printed)
        return PathFault("ends", wrong) if wrong else None

    def _bad_steps(self) -> list[PathFault]:
        """A fault for each step that does not exist, each run of forbidden cells, and a counter that runs out."""
        path = self.path
        runs: list[list[int]] = []
        seen: set[int] = set()
        faults = []
        for index in self._refused:
            if index and self._is_gap(index):
                faults.append(PathFault("gap", (path[index - 1], path[index]), (index,)))
            elif path[index] not in seen:
                seen.add(path[index])
                if not runs or index - runs[-1][-1] > _SAME_FAULT:
                    runs.append([])
                runs[-1].append(index)
        faults += [PathFault("obstacle", tuple(path[index] for index in run), tuple(run)) for run in runs]
        if short := tuple(self._short):
            faults.append(PathFault("budget", tuple(dict.fromkeys(path[short[0] :: -1])), short))
        return faults

    def _is_gap(self, index: int) -> bool:
        """The route asks for a move that does not exist, rather than for one into a forbidden cell."""
        source, target = self.path[index - 1 : index + 1]
        game = self.game
        is_barred = (source, target) in game.table.atoms.barred
        return not (game.move(source, target) or is_barred) and game.is_safe(target, self.states[index - 1])

    def _leaks(self) -> list[PathFault]:
        """The other ways to win, in the game where the path's refused steps are allowed."""
        refused = self._refused
        if self._short or (
            not refused and self.result.verdict == "unique" and self.result.intended in (None, "confirmed")
        ):
            return []
        forced = Forced(self.game, {(self.path[index - 1], self.path[index]) for index in refused if index})
        finder = Finder.of_wins(forced, strict=self.strict) if refused else self._finder
        faults = []
        for leak in find_leaks(finder, self.path):
            # A side trip is idle while the step that it should open is forced, and that is not its fault.
            if leak.second or not refused:
                own = self.game.path(leak.first)
                first = position_of(own, self.path)
                cells = tuple(dict.fromkeys(self.game.path(leak.second) + own))
                steps = tuple(range(first + 1, first + len(own)))
                faults.append(PathFault("leak" if leak.second else "detour", cells, steps, leak))
        return faults
