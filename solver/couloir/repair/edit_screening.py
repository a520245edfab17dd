"""What each edit of a batch does to one fault, the target, and to the stretch of the path round it.

Within the stretch, the real rules and the real definition of a route apply. The rest of the book is taken to stay as it
is, which is why `check` has the last word.

A fault is made of defects: a refused step, a unit that a counter lacks, a passage of the path that a walk can do
without, a known leak that is still open, or a required tile that does not matter. Each defect is held as the mask of
the variants that have it (see masks.py), and an edit helps if its variant is rid of one of the target's.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from couloir.analysis.faults import Inspection, PathFault
from couloir.asp.open_tiles import around, cells_on
from couloir.book import EMPTY
from couloir.game.conditions import members
from couloir.game.moves import Step
from couloir.repair.masks import ANYONE, UNEDITED, has, rid_of_any, tally, union, with_a_new
from couloir.repair.stretch import stretch_round
from couloir.repair.variant_boards import OpeningBoards
from couloir.repair.variant_graph import passage_of, unforced
from couloir.repair.variant_walks import VariantWalks, force_along
from couloir.repair.variants import Edits, Variants

_MOST_REQUIRED = 3  # `require:` cells that are watched; each costs another copy of the whole batch


class Trial(NamedTuple):
    """What one helpful change does. The counts are differences from the unedited book."""

    edits: Edits
    sound: bool  # nothing is left wrong in the stretch
    clean: bool  # the target is wholly gone, and no new defect has come
    defects: int  # below zero if there are fewer
    cleared: int  # obstacles that no longer stop the walker
    disturbed: int  # other cells whose status on the opening board changes
    puzzles: int  # passages of the route that a walker has to open first, as with a weapon
    length: int  # passages of the route
    makes_room: bool  # it turns part of the path into a room, where there is nothing left to solve
    prints_trigger: bool  # its first edit prints a tile that acts when the walker arrives
    needs_moved_tile: bool  # it moves a tile, and just erasing that tile would not help


class EditScreening:
    """The first of `faults` is the target, and the stretch covers them all.

    The variants come in this order: the unedited book; the batch; for each moved tile, a variant that just erases it,
    to tell whether the move is what helps; then all of these again for each required tile, with that tile erased.
    """

    def __init__(self, inspection: Inspection, faults: Sequence[PathFault], batch: Sequence[Edits]) -> None:
        game, book = inspection.game, inspection.book
        self._inspection, self._faults, self._target = inspection, faults, faults[0]
        erasures = {index: {**each, next(iter(each)): EMPTY} for index, each in enumerate(batch, 1) if len(each) > 1}
        self._erasure_of = {index: number for number, index in enumerate(erasures, len(batch) + 1)}
        self._edits: list[Edits] = [{}, *batch, *erasures.values()]
        self._batch, self._all = ((1 << len(batch)) - 1) << 1, (1 << len(self._edits)) - 1

        cells = {cell for fault in faults for cell in fault.cells}
        self._stretch = stretch = stretch_round(inspection, cells, set().union(*batch), self._target)
        self._passages = list(dict.fromkeys(map(passage_of, pairwise(stretch.path))))
        required = set(game.path(book.required)).intersection(cells_on(book, stretch.pages)).difference(game.ends)
        watched = sorted(required, key=lambda cell: abs(cell - self._target.cells[0]))[:_MOST_REQUIRED]
        copies = [{**each, cell: EMPTY} for cell in watched for each in self._edits]

        state = inspection.states[stretch.first]
        self.variants = variants = Variants(game, around(book, stretch.pages), self._edits + copies, state.fluents)
        self._boards = OpeningBoards(variants, inspection.strict)
        self._refused, self._short = force_along(variants, stretch.path, state)
        walks = VariantWalks(variants, stretch.path[0], state, cells_on(book, stretch.pages), self._steps_to_force())
        self._graph = walks.toward(stretch.path[-1], variants.names(stretch.needed_later))
        self._winners = self._graph.winners(variants.everyone, unforced) & ~self._refused[0]

        self._edited_books = self._all & ~self._boards.flawed() & ~UNEDITED
        self._cannot_follow_path = union([*self._refused, *self._short])
        self._needless, self._leaks = self._needless_tiles(watched), self._open_leaks()

    def trials(self, *, sound_only: bool) -> list[Trial]:
        """The changes that make progress or, if `sound_only`, those that leave nothing wrong in the stretch."""
        targets = self._defects_of_target()
        improved = self._edited_books & rid_of_any(targets)
        rerouted, needed = self._with_one_route(improved)
        helping = self._along_the_path(improved, sound_only)
        defects = self._all_defects(helping)
        sound = rerouted | helping & ~union(defects)
        clean = sound | helping & ~union(targets) & ~with_a_new(defects)
        past = {fault: self._past(fault) for fault in self._faults if fault.kind == "obstacle"}
        useful = sound | helping | self._edited_books & past.get(self._target, 0)

        chosen = useful & self._batch
        left, cleared = tally([*defects, *self._leaks.values()], chosen), tally(past.values(), chosen)
        disturbed = self._boards.disturbed(self._edits, chosen)
        trace = self._traces(rerouted, needed).items()
        puzzles = tally([mask & ~self._boards.passable(passage) for passage, mask in trace], chosen)
        length = tally([mask & ~self._boards.free(passage) for passage, mask in trace], chosen)
        new_room = with_a_new(map(self._boards.free, self._passages))
        return [
            Trial(
                self._edits[each],
                sound=has(sound, each),
                clean=has(clean, each),
                defects=left[each],
                cleared=cleared[each],
                disturbed=disturbed[each],
                puzzles=puzzles[each],
                length=length[each],
                makes_room=has(new_room, each),
                prints_trigger=self._boards.is_trigger(next(iter(self._edits[each])), each),
                needs_moved_tile=each in self._erasure_of and not has(useful, self._erasure_of[each]),
            )
            for each in members(chosen)
            # Clearing an obstacle is progress even if it opens a leak, which can be closed next.
            if has(sound, each) or (not sound_only and (left[each] < 0 or self._target.kind in ("obstacle", "gap")))
        ]

    # ---- Who has each defect

    def _defects_of_target(self) -> list[int]:
        target = self._target
        if target.kind == "requirement":
            return [self._needless.get(target.cells[0], 0)]
        if target.kind == "budget":
            return self._short
        if target.leak is None:
            return [self._refused[index] for index in self._stretch.arrivals_of(target)]
        avoidable = self._avoidable(self._stretch.passages_of(target), self._all)
        return [self._leaks.get(target, 0) & union(avoidable), *avoidable]

    def _all_defects(self, among: int) -> list[int]:
        """Avoidable passages are dear to find, so they are only sought for `among` and, to compare, for the book."""
        avoidable = self._avoidable(self._passages, among | UNEDITED if among else 0)
        return [*self._refused, *self._short, *avoidable, *self._needless.values()]

    def _avoidable(self, passages: Sequence[Step], among: int) -> list[int]:
        """For each passage, the variants of `among` that can win without it, unless it lies in a room."""
        asked = {passage: among & ~self._boards.free(passage) for passage in passages}
        return list(self._graph.winners_without(asked).values())

    def _open_leaks(self) -> dict[PathFault, int]:
        """For each leak, the variants in which every passage of its second way can still be walked.

        Where many ways run side by side, no one edit makes a passage needed, but shutting one way is still progress.
        """
        usable, found = self._graph.usable(), {}
        for fault in self._inspection.faults:
            if fault.leak and fault.leak.second:
                steps = pairwise(self._inspection.game.path(fault.leak.second))
                found[fault] = self._all & ~union(~usable.get(passage_of(step), 0) for step in steps)
        return found

    def _needless_tiles(self, watched: Sequence[int]) -> dict[int, int]:
        """For each required cell, the variants whose copy without that tile still wins.

        A tile that the unedited book needs, but not in this stretch, does its work elsewhere and is left out.
        """
        broken = self._inspection.game.path(self._inspection.result.broken_requirements)
        masks = {cell: self._winners >> (copy * len(self._edits)) & self._all for copy, cell in enumerate(watched, 1)}
        return {cell: mask for cell, mask in masks.items() if cell in broken or not mask & UNEDITED}

    def _steps_to_force(self) -> dict[Step, int]:
        """Each step that the unedited book refuses, with all who refuse it. Forcing it shows the defects beyond."""
        forced: dict[Step, int] = defaultdict(int)
        for step, refused in zip(pairwise(self._stretch.path), self._refused[1:], strict=True):
            if refused & UNEDITED:
                forced[step] |= refused
        return forced

    # ---- Who is helped

    def _along_the_path(self, improved: int, sound_only: bool) -> int:
        """The improved variants that refuse no new step of the path or, if `sound_only`, no step at all."""
        if not sound_only:
            return improved & ~with_a_new(self._refused)
        # Unless the author spelled the path out, any one route will do, and `_with_one_route` has found those.
        return improved & ~self._cannot_follow_path if self._inspection.is_spelled_out else 0

    def _with_one_route(self, improved: int) -> tuple[int, dict[Step, int]]:
        """The variants with one route, which may leave the path, and for each passage the variants that need it."""
        if self._inspection.is_spelled_out:
            return 0, {}
        changed = self._edited_books & (improved | self._cannot_follow_path)
        hopeful = changed & self._winners & ~union(self._needless.values())
        unique, needed = self._graph.sole_routes(hopeful, self._boards.free)
        return unique & self._true_to_route_line(needed), needed

    def _true_to_route_line(self, needed: Mapping[Step, int]) -> int:
        """The variants whose one route has the steps and the stops that a `route:` line with "..." names."""
        strip, boards = self._inspection.game.strip, self._boards
        stops = [None if stop is None else strip.number(stop) for stop in self._inspection.book.route]
        steps = {passage_of((one, other)) for one, other in pairwise(stops) if one is not None and other is not None}
        true = ANYONE
        for passage in steps.intersection(self._passages):
            true &= needed.get(passage, 0) | boards.free(passage)
        for stop in set(self._stretch.path[1:-1]).intersection(stops):
            true &= union(mask for passage, mask in needed.items() if stop in passage) | boards.in_a_room(stop)
        return true

    def _past(self, obstacle: PathFault) -> int:
        """The variants that an obstacle no longer stops. Where the path is only a guess, any way round will do too."""
        stopped = union(self._refused[index] for index in self._stretch.arrivals_of(obstacle))
        through = self._all & ~stopped & ~with_a_new(self._refused)
        if self._inspection.is_spelled_out:
            return through
        barred = set(self._stretch.passages_of(obstacle))
        round_it = self._graph.winners(self._all, lambda edge: unforced(edge) if edge.passage in barred else ANYONE)
        # If the unedited book gets round too, by forcing some other obstacle, that is nothing to an edit's credit.
        return through if round_it & UNEDITED else through | round_it

    def _traces(self, rerouted: int, needed: Mapping[Step, int]) -> dict[Step, int]:
        """For each passage, the variants whose route has it. No route has a step into or out of a refused arrival."""
        traces = dict.fromkeys(self._passages, self._all & ~rerouted)
        for step, refused in zip(pairwise(self._stretch.path), pairwise(self._refused), strict=True):
            traces[passage_of(step)] &= ~union(refused)
        for passage, mask in needed.items():
            traces[passage] = traces.get(passage, 0) | mask & rerouted
        return traces
