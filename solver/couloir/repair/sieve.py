"""What each of many edits does to a fault, and to the stretch of the walk round it.

Within its stretch the sieve applies the real rules and the real definition of a route. It takes the rest of the book
to stay as it is, which is why `check` has the last word.

A defect is a mask of the variants that have it: a refused step, a unit that a counter lacks, a passage of the path that
a walk can do without, a known leak that is still open, or a required tile that does not matter. Variant 0 is the book
as it stands.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from couloir.book import EMPTY
from couloir.repair.forcing import Step
from couloir.repair.programs import around, cells_on
from couloir.repair.survey import Survey, Trouble
from couloir.repair.variants import Edits, Variants, members
from couloir.repair.walks import Edge, Maze, replay

_WIDEST_STRETCH = 16  # pages
_MOST_REQUIRED = 3


@dataclass(frozen=True)
class Trial:
    """An edit that helps. The counts are differences from the book as it stands."""

    edits: Edits
    sound: bool  # nothing is left wrong in the stretch
    clean: bool  # the fault is wholly gone, and no new one has come
    defects: int
    disturbed: int  # other cells whose status on the opening board changes
    puzzles: int  # passages of the route that a walker has to open first
    length: int  # passages of the route
    arms: bool  # it prints a tile that acts when the walker arrives


class Sieve:
    def __init__(self, survey: Survey, troubles: Sequence[Trouble], edits: Sequence[Edits]) -> None:
        """The first of `troubles` is the one to mend, and the stretch covers them all."""
        self._survey, self._target, self._edits = survey, troubles[0], [{}, *edits]
        game, book = survey.game, survey.book
        cells = {cell for trouble in troubles for cell in trouble.cells}.union(*edits)
        self._first, self._last, pages = _stretch(survey, {game.strip.cell(cell).page for cell in cells}, self._target)
        self._path = survey.path[self._first : self._last + 1]
        self._all = (1 << len(self._edits)) - 1
        # Each required tile brings a second copy of every variant, without that tile.
        required = [
            cell for cell in game.path(book.required) if cell in cells_on(book, pages) and cell not in game.ends
        ]
        self._required = sorted(set(required), key=lambda cell: abs(cell - self._target.cells[0]))[:_MOST_REQUIRED]
        twins = [{**each, cell: EMPTY} for cell in self._required for each in self._edits]
        state = survey.states[self._first]
        carried = [name for name, bit in game.conditions.bit_of.items() if bit & state.fluents & ~game.thresholds]
        self.variants = variants = Variants(game, around(book, pages), self._edits + twins, carried)
        fluents = variants.names(state.fluents)
        held = dict.fromkeys(variants.names(game.opening.fluents), 0) | dict.fromkeys(fluents, variants.everyone)
        self._replay = replay(variants, variants.changed(variants.opening, held), self._path, state.counts)
        forced: dict[Step, int] = defaultdict(int)
        for index, step in enumerate(pairwise(self._path), 1):
            if self._replay.refused[index] & 1:
                forced[step] |= self._replay.refused[index]
        self._maze = Maze(variants, self._path[0], (frozenset(fluents), state.counts), cells_on(book, pages), forced)
        self._goals = self._maze.arrivals(self._path[-1], self._needed_later())
        self._winners = self._maze.winners(self._goals, variants.everyone, _unforced) & ~self._replay.refused[0]

    def trials(self) -> list[Trial]:
        valid = self._all & ~self._flawed() & ~1
        refused = [mask & self._all for mask in (*self._replay.refused.values(), *self._replay.short)]
        needless = self._needless()
        leaks = self._open_leaks()
        own = self._own_defects(needless, leaks)
        helping = valid & _any(~mask for mask in own if mask & 1)
        rerouted = 0
        if not self._survey.is_spelled_out:
            rerouted = valid & self._winners & (helping | _any(refused)) & ~_any(needless.values())
            rerouted &= self._with_one_route(rerouted)
        helping &= ~_any(mask for mask in self._replay.refused.values() if not mask & 1)
        avoidable = [self._avoidable(passage, helping | 1) for passage in self._passages]
        defects = [*refused, *avoidable, *leaks.values(), *needless.values()]
        sound = rerouted | helping & ~_any(defects)
        clean = sound | helping & ~_any(own) & ~_any(mask for mask in defects if not mask & 1)
        chosen = sound | helping
        trace = dict.fromkeys(self._passages, self._all & ~rerouted)
        for passage, mask in self._needed.items() if rerouted else ():
            trace[passage] = trace.get(passage, 0) | mask & rerouted
        left = _tally(defects, chosen)
        disturbed = self._disturbed(chosen)
        puzzles = _tally([mask & ~self._open_at_first(passage) for passage, mask in trace.items()], chosen)
        length = _tally([mask & ~self._free(passage) for passage, mask in trace.items()], chosen)
        return [
            Trial(
                self._edits[each],
                bool(sound >> each & 1),
                bool(clean >> each & 1),
                left[each],
                disturbed[each],
                puzzles[each],
                length[each],
                self._arms(each),
            )
            for each in members(chosen)
            if sound >> each & 1 or left[each] < 0 or (self._target.kind == "obstacle" and clean >> each & 1 == 0)
        ]

    # ---- Defects

    @cached_property
    def _passages(self) -> list[Step]:
        return list(dict.fromkeys(map(_passage, pairwise(self._path))))

    def _own_defects(self, needless: dict[int, int], leaks: dict[Trouble, int]) -> list[int]:
        target = self._target
        if target.kind == "requirement":
            return [needless.get(target.cells[0], 0)]
        if target.kind == "budget":
            return self._replay.short
        inside = [index - self._first for index in target.steps if self._first <= index <= self._last]
        if target.leak is None:
            return [self._replay.refused[index] for index in inside]
        passages = {_passage((self._path[index - 1], self._path[index])) for index in inside if index}
        return [leaks.get(target, 0), *(self._avoidable(passage, self._all) for passage in passages)]

    def _avoidable(self, passage: Step, among: int) -> int:
        among &= ~self._free(passage)
        return among and self._maze.winners(self._goals, among, lambda edge: -(edge.passage != passage))

    def _open_leaks(self) -> dict[Trouble, int]:
        """In a wide gap no one tile makes any passage needed, but closing a known way through it is still progress."""
        usable = self._maze.passages()
        found = {}
        for trouble in self._survey.troubles:
            if trouble.leak and trouble.leak.second:
                passages = [_passage(step) for step in pairwise(self._survey.game.path(trouble.leak.second))]
                own = (_passage(step) for step in pairwise(self._survey.game.path(trouble.leak.first)))
                shut = _any(~usable.get(passage, 0) for passage in passages)
                found[trouble] = self._all & ~shut & _any(~self._free(passage) for passage in own)
        return found

    def _needless(self) -> dict[int, int]:
        """A tile that seems needless here, but is not in the whole book, matters somewhere out of sight."""
        broken = self._survey.game.path(self._survey.result.broken_requirements)
        masks = {
            cell: self._winners >> (copy * len(self._edits)) & self._all for copy, cell in enumerate(self._required, 1)
        }
        return {cell: mask for cell, mask in masks.items() if cell in broken or not mask & 1}

    def _flawed(self) -> int:
        masks = [self.variants.holds(self.variants.opening, literal) for _text, literal in self._shown("flaw")]
        return _any(mask for mask in masks if not mask & 1)

    # ---- Routes

    def _with_one_route(self, among: int) -> int:
        """There is one route exactly when the passages that every walk needs are enough for a walk."""
        maze, goals = self._maze, self._goals
        self._needed: dict[Step, int] = {}
        for passage, users in maze.witnesses(goals, among, _unforced).items():
            if users := users & ~self._free(passage):
                spared = maze.winners(
                    goals, users, lambda edge, shut=passage: -(edge.passage != shut) & _unforced(edge)
                )  # type: ignore[misc]
                self._needed[passage] = users & ~spared
        unique = maze.winners(
            goals, among, lambda edge: _unforced(edge) & (self._needed.get(edge.passage, 0) | self._free(edge.passage))
        )
        route = [None if stop is None else self._survey.game.strip.number(stop) for stop in self._survey.book.route]
        for one, other in pairwise(route):
            if one is not None and other is not None and _passage((one, other)) in self._passages:
                unique &= self._needed.get(_passage((one, other)), 0) | self._free(_passage((one, other)))
        for stop in set(route).intersection(self._path[1:-1]):
            unique &= _any(mask for passage, mask in self._needed.items() if stop in passage) | _any(
                self._rooms.get(stop, {}).values()
            )
        return unique

    def _needed_later(self) -> list[str]:
        """The fluents that the path gains in the stretch and that it reads afterwards."""
        game, states = self._survey.game, self._survey.states
        gained = states[self._last].fluents & ~states[self._first].fluents & ~game.thresholds
        moves = (game.move(*step) for step in pairwise(self._survey.path[self._last :])) if gained else ()
        return self.variants.names(gained & _any(move.reads for move in moves if move))

    @cached_property
    def _rooms(self) -> dict[int, dict[object, int]]:
        """For each cell, its rooms, each with the variants that have it there."""
        rooms: dict[int, dict[object, int]] = defaultdict(dict)
        if not self._survey.strict:
            for (room, cell), literal in self.variants.program.atoms("room"):
                rooms[int(cell)][room] = self.variants.holds(self.variants.opening, literal)
            for rectangle in self._survey.book.rooms:
                for number in self._survey.game.strip.inside(rectangle):
                    rooms[number][rectangle] = self.variants.everyone
        return dict(rooms)

    def _free(self, passage: Step) -> int:
        one, other = self._rooms.get(passage[0]), self._rooms.get(passage[1])
        return _any(mask & other.get(room, 0) for room, mask in one.items()) if one and other else 0

    # ---- Side effects

    def _open_at_first(self, passage: Step) -> int:
        variants, opening = self.variants, self.variants.opening
        ways = [variants.cross(opening, *step) for step in (passage, passage[::-1])]
        safe = variants.safe(opening, passage[0]) & variants.safe(opening, passage[1])
        return _any(way.open & (safe | way.stealthy) for way in ways)

    def _disturbed(self, among: int) -> Counter[int]:
        counts: Counter[int] = Counter()
        for cell in list(self.variants.dangers):
            safe = self.variants.safe(self.variants.opening, cell)
            changed = members((~safe if safe & 1 else safe) & among)
            counts.update(each for each in changed if cell not in self._edits[each])
        return counts

    def _arms(self, variant: int) -> bool:
        variants = self.variants
        effects = (effect for cell in self._edits[variant] for effect in variants.effects.get((cell,), ()))
        return any(variants.holds(variants.opening, literal) >> variant & 1 for _fluent, _gain, literal in effects)

    def _shown(self, predicate: str) -> list[tuple[str, int]]:
        return self.variants.program.shown.get(predicate, [])


def _stretch(survey: Survey, pages: set[int], target: Trouble) -> tuple[int, int, range]:
    """The first and last index of the part of the path to look at, and the pages that walks may use."""
    book, path = survey.book, survey.path
    near = around(book, pages)
    inside = [index for index, cell in enumerate(path) if cell in cells_on(book, near)]
    if survey.game.counters or not inside:
        return 0, len(path) - 1, book.page_numbers
    first, last = inside[0], inside[-1]
    visited = around(book, [*near, *(cell.page for cell in survey.game.walk(path[first:last]))], margin=False)
    if len(visited) <= max(_WIDEST_STRETCH, len(near)) or not target.steps:
        return first, last, visited
    # The path goes far away and comes back, so only its visit to the fault is looked at.
    first, last = target.steps[0], target.steps[-1]
    while first > 0 and path[first - 1] in cells_on(book, near):
        first -= 1
    while last + 1 < len(path) and path[last + 1] in cells_on(book, near):
        last += 1
    return first, last, near


def _passage(step: Step) -> Step:
    return min(step), max(step)


def _unforced(edge: Edge) -> int:
    return 0 if edge.forced else -1


def _any(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def _tally(masks: Iterable[int], among: int) -> Counter[int]:
    """For each variant, in how many more of the masks it is than variant 0."""
    counts: Counter[int] = Counter()
    for mask in masks:
        if mask & 1:
            counts.subtract(members(among & ~mask))
        else:
            counts.update(members(among & mask))
    return counts
