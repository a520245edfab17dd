"""What each of many edits does to a fault, and to the stretch of the walk round it.

Within the stretch, the real rules and the real definition of a route apply. The rest of the book is taken to stay as it
is, which is why `check` has the last word.

A defect is a mask of the variants that have it: a refused step, a unit that a counter lacks, a passage of the path that
a walk can do without, a known leak that is still open, or a required tile that does not matter.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from couloir.analysis.faults import Inspection, PathFault
from couloir.asp.open_tiles import around, cells_on
from couloir.book import EMPTY
from couloir.game.conditions import members
from couloir.game.moves import Step
from couloir.repair.masks import has, newly, tally, union
from couloir.repair.stretch import stretch_round
from couloir.repair.variant_boards import OpeningBoards
from couloir.repair.variant_graph import passage_of, unforced
from couloir.repair.variant_walks import VariantWalks, replay
from couloir.repair.variants import Edits, Variants

_MOST_REQUIRED = 3


@dataclass(frozen=True)
class Trial:
    """An edit that helps. The counts are differences from the book as it stands."""

    edits: Edits
    sound: bool  # nothing is left wrong in the stretch
    clean: bool  # the fault is wholly gone, and no new one has come
    defects: int
    cured: int  # obstacles that no longer stop the walker
    disturbed: int  # other cells whose status on the opening board changes
    puzzles: int  # passages of the route that a walker has to open first
    length: int  # passages of the route
    frees: bool  # it turns part of the path into a room, where there is nothing left to solve
    arms: bool  # its first edit prints a tile that acts when the walker arrives
    owes_to_move: bool  # it moves a tile, and would do less if that tile were erased instead


class EditScreening:
    def __init__(self, inspection: Inspection, faults: Sequence[PathFault], edits: Sequence[Edits]) -> None:
        """The first of `faults` is the one to mend, and the stretch covers them all."""
        game, book = inspection.game, inspection.book
        self._inspection, self._faults, self._target = inspection, faults, faults[0]
        # A control is a move without its moved tile.
        controls = {index: {**each, next(iter(each)): EMPTY} for index, each in enumerate(edits, 1) if len(each) > 1}
        self._control_of = {index: number for number, index in enumerate(controls, len(edits) + 1)}
        self._edits: list[Edits] = [{}, *edits, *controls.values()]
        self._asked = (1 << len(edits) + 1) - 2
        self._all = (1 << len(self._edits)) - 1
        cells = {cell for fault in faults for cell in fault.cells}
        self._stretch = stretch = stretch_round(inspection, cells, set().union(*edits), self._target)
        self._passages = list(dict.fromkeys(map(passage_of, pairwise(stretch.path))))
        # Each required tile brings a second copy of every variant, without that tile.
        required = set(game.path(book.required)).intersection(cells_on(book, stretch.pages)).difference(game.ends)
        self._required = sorted(required, key=lambda cell: abs(cell - self._target.cells[0]))[:_MOST_REQUIRED]
        copies = [{**each, cell: EMPTY} for cell in self._required for each in self._edits]
        state = inspection.states[stretch.first]
        self.variants = variants = Variants(game, around(book, stretch.pages), self._edits + copies, state.fluents)
        self._opening = OpeningBoards(variants, inspection.strict)
        self._replay = replay(variants, stretch.path, state)
        forced: dict[Step, int] = defaultdict(int)
        for step, refused in zip(pairwise(stretch.path), self._replay.refused[1:], strict=True):
            if refused & 1:
                forced[step] |= refused
        walks = VariantWalks(variants, stretch.path[0], state, cells_on(book, stretch.pages), forced)
        self._graph = walks.toward(stretch.path[-1], variants.names(stretch.owed))
        self._winners = self._graph.winners(variants.everyone, unforced) & ~self._replay.refused[0]

    def trials(self, *, sound_only: bool) -> list[Trial]:
        valid = self._all & ~self._opening.flawed() & ~1
        refused = [*self._replay.refused, *self._replay.short]
        needless, leaks = self._needless(), self._open_leaks()
        own = self._own_defects(needless, leaks)
        helping = valid & union(~mask for mask in own if mask & 1)
        rerouted = 0
        needed: dict[Step, int] = {}
        if not self._inspection.is_spelled_out:
            hopeful = valid & self._winners & (helping | union(refused)) & ~union(needless.values())
            rerouted, needed = self._graph.sole_routes(hopeful, self._opening.free)
            rerouted &= self._true_to_the_route(needed)
        helping &= ~newly(self._replay.refused)
        if sound_only:
            helping &= ~union(refused) if self._inspection.is_spelled_out else 0
        defects = [*refused, *self._avoidable(self._passages, helping and helping | 1), *needless.values()]
        sound = rerouted | helping & ~union(defects)
        clean = sound | helping & ~union(own) & ~newly(defects)
        past = {fault: self._past(fault) for fault in self._faults if fault.kind == "obstacle"}
        helping |= valid & past.get(self._target, 0)
        chosen = (sound | helping) & self._asked
        left = tally([*defects, *leaks.values()], chosen)
        cured = tally(past.values(), chosen)
        trace = self._traces(rerouted, needed)
        puzzles = tally([mask & ~self._opening.passable(each) for each, mask in trace.items()], chosen)
        length = tally([mask & ~self._opening.free(each) for each, mask in trace.items()], chosen)
        freed = newly(map(self._opening.free, self._passages))
        disturbed = self._opening.disturbed(self._edits, chosen)
        return [
            Trial(
                self._edits[each],
                has(sound, each),
                has(clean, each),
                left[each],
                cured[each],
                disturbed[each],
                puzzles[each],
                length[each],
                has(freed, each),
                self._opening.is_trigger(next(iter(self._edits[each])), each),
                each in self._control_of and not has(helping | sound, self._control_of[each]),
            )
            for each in members(chosen)
            # Clearing an obstacle is progress even if it opens a leak, which can be closed next.
            if has(sound, each) or (not sound_only and (left[each] < 0 or self._target.kind in ("obstacle", "gap")))
        ]

    def _own_defects(self, needless: Mapping[int, int], leaks: Mapping[PathFault, int]) -> list[int]:
        target, first, path = self._target, self._stretch.first, self._stretch.path
        if target.kind == "requirement":
            return [needless.get(target.cells[0], 0)]
        if target.kind == "budget":
            return self._replay.short
        inside = [index - first for index in target.steps if first <= index < first + len(path)]
        if target.leak is None:
            return [self._replay.refused[index] for index in inside]
        passages = [passage_of((path[index - 1], path[index])) for index in inside if index]
        avoidable = self._avoidable(passages, self._all)
        return [leaks.get(target, 0) & union(avoidable), *avoidable]

    def _past(self, fault: PathFault) -> int:
        """Those whom an obstacle no longer stops. Where the path is only a guess, any other way past will do."""
        first, path = self._stretch.first, self._inspection.path
        inside = [index for index in fault.steps if first <= index < first + len(self._stretch.path)]
        cleared = self._all & ~union(self._replay.refused[index - first] for index in inside)
        cleared &= ~newly(self._replay.refused)
        if self._inspection.is_spelled_out:
            return cleared
        barred = {passage_of((path[index - 1], path[index])) for index in inside if index}
        found = self._graph.winners(self._all, lambda edge: unforced(edge) if edge.passage in barred else -1)
        return cleared if found & 1 else cleared | found

    def _avoidable(self, passages: Sequence[Step], among: int) -> list[int]:
        asked = {passage: among & ~self._opening.free(passage) for passage in passages}
        return list(self._graph.winners_without(asked).values())

    def _open_leaks(self) -> dict[PathFault, int]:
        """In a wide gap no one tile makes any passage needed, but closing a known way through it is still progress."""
        usable = self._graph.usable()
        found = {}
        for fault in self._inspection.faults:
            if fault.leak and fault.leak.second:
                steps = pairwise(self._inspection.game.path(fault.leak.second))
                found[fault] = self._all & ~union(~usable.get(passage_of(step), 0) for step in steps)
        return found

    def _needless(self) -> dict[int, int]:
        """A tile that seems needless here, but is not in the whole book, matters somewhere out of sight."""
        broken = self._inspection.game.path(self._inspection.result.broken_requirements)
        width = len(self._edits)
        masks = {cell: self._winners >> (copy * width) & self._all for copy, cell in enumerate(self._required, 1)}
        return {cell: mask for cell, mask in masks.items() if cell in broken or not mask & 1}

    def _true_to_the_route(self, needed: Mapping[Step, int]) -> int:
        """Those whose one route has the steps and stops that a `route:` line with gaps names."""
        strip, opening = self._inspection.game.strip, self._opening
        stops = [None if stop is None else strip.number(stop) for stop in self._inspection.book.route]
        steps = {passage_of((one, other)) for one, other in pairwise(stops) if one is not None and other is not None}
        true = -1
        for passage in steps.intersection(self._passages):
            true &= needed.get(passage, 0) | opening.free(passage)
        for stop in set(self._stretch.path[1:-1]).intersection(stops):
            true &= union(mask for passage, mask in needed.items() if stop in passage) | opening.in_a_room(stop)
        return true

    def _traces(self, rerouted: int, needed: Mapping[Step, int]) -> dict[Step, int]:
        """For each passage, the variants whose route has it. A forced step, and the next, is part of no route."""
        traces = dict.fromkeys(self._passages, self._all & ~rerouted)
        for step, refused in zip(pairwise(self._stretch.path), pairwise(self._replay.refused), strict=True):
            traces[passage_of(step)] &= ~union(refused)
        for passage, mask in needed.items():
            traces[passage] = traces.get(passage, 0) | mask & rerouted
        return traces
