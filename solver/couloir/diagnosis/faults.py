"""The faults of one book: obstacles, steps that do not exist, budgets that run out, leaks, and lines that are false.

Faults are placed along one path from the Entrance to the Exit (intent.py). Its bad steps are forced, so that later
faults show too.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from couloir.base.book import Book
from couloir.checking.check import check_with
from couloir.checking.ideas import Idea, ideas_of
from couloir.checking.requirements import idle_traps, promised_tiles_removable
from couloir.diagnosis.intent import cheapest, lengthened, likeliest, way_for_a_requirement
from couloir.diagnosis.leaks import Leak, find_leaks, open_areas, position_of
from couloir.explain.explainer import Explainer
from couloir.game.game import Forcing, Game, Path
from couloir.game.moves import State, Step
from couloir.game.views import Forced
from couloir.rules.facts import LARGE_PAGE, Strip
from couloir.solve.search.crossings import crossing_rules
from couloir.solve.search.finder import Finder
from couloir.solve.search.forced_route import forced_route
from couloir.solve.search.obstacles import Obstacles, blamed

FaultKind = Literal["ends", "obstacle", "gap", "budget", "leak", "detour", "requirement", "trap"]

_SHORT_BOOK = 1000  # cells
_FEW_FAULTS = 3
_COUNTLESS_LEAKS = 40
_SAME_FAULT = 2  # bad steps that are at most so far apart along the path count as one fault


@dataclass(frozen=True)
class PathFault:
    """A fault, with its cells as numbers. `steps` are the arrivals at fault, as indices into `Inspection.path`."""

    kind: FaultKind
    cells: tuple[int, ...]
    steps: tuple[int, ...] = ()
    leak: Leak | None = None

    def rival(self, game: Game, path: Path) -> Path:
        """For a leak or a detour, the path with the other way in the place of its own."""
        instead = game.path(self.leak.second) if self.leak and self.leak.second else [path[self.steps[0] - 1]]
        return [*path[: self.steps[0] - 1], *instead, *path[self.steps[-1] + 1 :]]


class Inspection:
    """`result` is what `check` says of the book. The rest is worked out when first asked for.

    `is_spelled_out` says that the `route:` line names every cell. Otherwise some of the path is only a guess.
    """

    def __init__(self, book: Book, strict: bool, *, careful: bool = False, facts: str = "") -> None:
        """`careful` says that the book is an author's, so it is worth explaining, and guessing what was meant."""
        self.book, self.strict, self._careful = book, strict, careful
        self.is_spelled_out = bool(book.route) and None not in book.route
        self._facts = facts + (promised_tiles_removable(book) if self.is_spelled_out else crossing_rules(book))
        # For a short book, one grounding with the causes is quicker than one without and then one with.
        self.is_short = Strip.of(book).size <= _SHORT_BOOK
        self.game = self._explainer.game if careful and self.is_short else Game(book, facts=self._facts)
        self._finder = Finder.of_wins(self.game, strict=strict)
        self.result = check_with(self._finder)
        self._leaks_by_path: dict[tuple[int, ...], tuple[Finder, list[Leak]]] = {}

    def explainer(self, cells: Collection[int] | None = None) -> Explainer:
        """If the pages are large, it knows only `cells`, and so may miss a cause. Its states are the game's."""
        if cells is None or self.game.strip.area <= LARGE_PAGE or self.book.house_rules:
            return self._explainer
        fluents = "".join(f"fluent({name})." for name in self.game.conditions.names)
        return Explainer(self.book, lenient=True, facts=fluents, cells=cells)

    def ideas(self, among: Collection[int]) -> tuple[Idea, ...]:
        """Those of the path. In a long book, patterns are only sought from these cells."""
        if self.is_short:
            return self._all_ideas
        return ideas_of(self.explainer(among), self.game.walk(self.path), among)

    @cached_property
    def path(self) -> Path:
        """The path that the faults lie on. It is empty if no way leads to the Exit, however many cells are cleared."""
        game, result = self.game, self.result
        if self.book.route:
            return forced_route(game, self.book.route, lambda *leg: self._obstacles.way(*leg)).path
        if result.ok or (result.routes and not self._careful):
            return max(map(game.path, result.routes), key=len)
        broken = result.broken_requirements if result.routes else ()
        if broken and (path := way_for_a_requirement(game, self._obstacles, broken)):
            return path
        if result.shortfalls and (path := cheapest(self._finder)):
            return path
        if result.routes:
            path = min(map(game.path, result.routes), key=len)
        else:
            path = self._obstacles.way(game.ends[0], game.opening, game.ends[1]) or []
            path = likeliest(self._obstacles, path) if path and self._careful else path
        if path and self._careful and result.verdict != "unique" and not game.counters:
            finder, leaks = self._leaks_of(path)
            return path if len(leaks) > _COUNTLESS_LEAKS else lengthened(finder, path, leaks)
        return path

    @cached_property
    def states(self) -> list[State]:
        return [arrival.state for arrival in self._arrivals]

    @cached_property
    def refused(self) -> list[int]:
        """The indices of the path at which a rule forbids the arrival."""
        return [index for index, arrival in enumerate(self._arrivals) if arrival.refused]

    @cached_property
    def has_fewest_obstacles(self) -> bool:
        """Whether it is certain that no way to the Exit has fewer obstacles than the path."""
        count = sum(len(fault.cells) for fault in self.faults if fault.kind == "obstacle")
        if self.book.route or self.result.verdict != "none":
            return not count
        return count <= 1 or count <= self._obstacles.lower_bound()

    @property
    def has_much_to_mend(self) -> bool:
        """Whether this is a long book with many faults, no one of which is worth a long search."""
        return not self.is_short and len(self.faults) > _FEW_FAULTS

    @property
    def is_riddled(self) -> bool:
        """Whether it has so many leaks that they are only worth shutting all at once."""
        return sum(fault.kind == "leak" for fault in self.faults) > _COUNTLESS_LEAKS

    @cached_property
    def guards(self) -> Path:
        """The cells of broken `require:` lines of which a `trap:` line would be true."""
        broken = self.result.broken_requirements if self.result.verdict == "unique" else ()
        route = self.game.path(self.result.routes[0]) if broken else []
        idle = set(idle_traps(self.game, route, broken, strict=self.strict))
        return self.game.path(cell for cell in broken if cell not in idle)

    @cached_property
    def written(self) -> set[Step]:
        """The steps that the `route:` line spells out."""
        stops = [stop and self.game.strip.number(stop) for stop in self.book.route]
        return {(one, other) for one, other in pairwise(stops) if one is not None and other is not None}

    def is_sure_at(self, fault: PathFault) -> bool:
        """Whether the `route:` line holds the walk to the path at this fault."""
        steps = ((self.path[index - 1], self.path[index]) for index in fault.steps)
        return self.is_spelled_out or not self.written.isdisjoint(steps)

    def area_of(self, fault: PathFault) -> list[PathFault]:
        """All the leaks of the open area that the fault lies in; none if it lies in none."""
        return next((area for area in self._areas if fault in area), [])

    @cached_property
    def faults(self) -> list[PathFault]:
        """In the order of the path, apart from broken `require:` and `trap:` lines, which come last."""
        if self.result.ok or not self.path:
            return []
        if misplaced := self._misplaced_ends():
            return [misplaced]
        bad_steps = self._bad_steps()
        # The way round a step that does not exist is no leak: it is most likely what the author meant to type.
        gaps = {fault.steps[0] for fault in bad_steps if fault.kind == "gap"}
        leaks = [fault for fault in self._leaks() if gaps.isdisjoint(fault.steps)]
        found = sorted(bad_steps + leaks, key=lambda fault: fault.steps[0])
        found += [PathFault("requirement", (cell,)) for cell in self.game.path(self.result.broken_requirements)]
        return found + [PathFault("trap", (cell,)) for cell in self.game.path(self.result.broken_traps)]

    @property
    def badness(self) -> tuple[bool, int]:
        """Lower is nearer to a sound book."""
        return not self.path, len(self.faults) + len(self.refused) + len(self._short)

    @cached_property
    def _all_ideas(self) -> tuple[Idea, ...]:
        return ideas_of(self._explainer, self.game.walk(self.path))

    @cached_property
    def _arrivals(self) -> list[Forcing]:
        return self.game.force_along(self.path) if self.path else []

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self.book, facts=self._facts)

    @cached_property
    def _obstacles(self) -> Obstacles:
        return Obstacles(self.game)

    @cached_property
    def _areas(self) -> list[list[PathFault]]:
        by_leak = {fault.leak: fault for fault in self.faults if fault.leak}
        return [[by_leak[leak] for leak in area] for area in open_areas(list(by_leak))]

    @cached_property
    def _short(self) -> list[int]:
        """The indices of the path at which a counter can't pay for the arrival."""
        return [index for index, arrival in enumerate(self._arrivals) if arrival.short]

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
        for index in blamed(self.game, path):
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

    def _leaks_of(self, path: Path) -> tuple[Finder, list[Leak]]:
        """The other ways to win, with their finder, in the game where the path's refused steps are allowed."""
        if tuple(path) not in self._leaks_by_path:
            refused = [index for index, arrival in enumerate(self.game.force_along(path)) if arrival.refused]
            forced = Forced(self.game, {(path[index - 1], path[index]) for index in refused if index})
            finder = Finder.of_wins(forced, strict=self.strict) if refused else self._finder
            self._leaks_by_path[tuple(path)] = finder, find_leaks(finder, path)
        return self._leaks_by_path[tuple(path)]

    def _leaks(self) -> list[PathFault]:
        is_sole_route = self.result.verdict == "unique" and self.result.intended in (None, "confirmed")
        if self._short or (is_sole_route and not self.refused):
            return []
        faults = []
        for leak in self._leaks_of(self.path)[1]:
            # A side trip is idle while the step that it should open is forced, and that is not its fault.
            if leak.second or not self.refused:
                own = self.game.path(leak.first)
                first = position_of(own, self.path) or 0
                cells = tuple(dict.fromkeys(self.game.path(leak.second) + own))
                steps = tuple(range(first + 1, first + len(own)))
                faults.append(PathFault("leak" if leak.second else "detour", cells, steps, leak))
        return faults
