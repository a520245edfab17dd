"""Mending faults by single edits and moves, in rounds. A round gives each fault its best change, and asks `check`.

Faults far apart are nearly independent, so one round mends most of them, and the number of checks goes with how crowded
the faults are, not with how many. A change that leaves a fault behind gives way to the next best. What the rounds
leave, such as an open area, is for the solver (plain_edits.py).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.checking.ideas import Idea
from couloir.diagnosis.balance import sound_ideas
from couloir.diagnosis.candidates import Candidates
from couloir.diagnosis.estimates import Estimates
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import Edits
from couloir.diagnosis.nearness import distance, near
from couloir.diagnosis.screening import Screening
from couloir.diagnosis.stock import Stock, is_plain
from couloir.diagnosis.tile_changes import TileChange, TriedFix, attempted, cells_at_fault

_PATIENCE = 3  # rounds in a row that leave the book no nearer to sound
_MOST_OF_A_SORT = 4  # changes for one fault that bring an idea back, and as many that do not

# Causes come before their effects. A weapon that has strayed may leak where it lies, and it is its obstacle that says
# where it belongs. A side trip, a required tile or a trap is often idle only because of some other fault.
_IDLE = ("detour", "requirement", "trap")


class Rounds:
    """`suspects` are cells that the explanations of the obstacles cite. `best` is the furthest that it has got."""

    def __init__(self, draft: Inspection, suspects: Sequence[int] = ()) -> None:
        self._draft, self._suspects = draft, suspects
        self.best = TriedFix((), draft)
        self._made: list[TileChange] = []  # no change is made twice, so the rounds never circle
        self._hopeless: set[frozenset[int]] = set()

    def run(self) -> Iterator[None]:
        """Yields after each round."""
        latest: TriedFix | None = self.best
        idle = 0
        while latest and not latest.after.result.ok and idle < _PATIENCE:
            latest = self._tried_in_turn(latest, self._plan(latest.after))
            idle += 1
            if latest and latest.after.badness < self.best.after.badness:
                self.best, idle = latest, 0
            yield

    def variations(self) -> Iterator[list[TileChange]]:
        """The best changes, each time with an alternative in the place of one."""
        changes = self.best.changes
        swaps = [(turn, change, other) for change in changes for turn, other in enumerate(change.alternatives)]
        for _turn, change, other in sorted(swaps, key=lambda swap: swap[0]):
            yield [other, *(each for each in changes if each is not change and not each.aimed_at <= other.aimed_at)]

    def plain_variation(self) -> list[TileChange]:
        """The best changes, each as it is or as its best alternative that is plain; empty if one has none."""
        options = [
            [each for each in (change, *change.alternatives) if is_plain(each.edits)] for change in self.best.changes
        ]
        return [each[0] for each in options] if all(options) else []

    # ---- Choosing changes

    def _plan(self, latest: Inspection) -> list[list[TileChange]]:
        """The proposals for each fault that this round mends, best first."""
        faults = [fault for fault in latest.faults if fault.kind not in _IDLE] or latest.faults
        faults = [fault for fault in faults if fault.kind != "ends" and fault not in latest.area_of(fault)[1:]]
        faults = [fault for fault in faults if not (fault.leak and latest.is_riddled)]
        faults = [fault for fault in faults if cells_at_fault(latest, [fault]) not in self._hopeless]
        if not faults:
            return []
        ideas = sound_ideas(latest, {cell for fault in faults for cell in near(latest.game, fault.cells)})
        stock, plans = Stock(latest), list[list[TileChange]]()
        for fault in sorted(faults, key=lambda fault: fault.kind == "leak"):
            if any(_holds_up(latest, plan[0], fault) for plan in plans):
                continue
            taken = {cell for plan in plans for cell in plan[0].edits}
            found = self._proposals(latest, stock, ideas, fault)
            if not found:
                self._hopeless.add(cells_at_fault(latest, [fault]))
            elif found := [change for change in found if taken.isdisjoint(change.edits)]:
                # One cause often has several effects, so this change may do the work of an earlier one too.
                plans = [*(plan for plan in plans if not plan[0].aimed_at <= found[0].aimed_at), found]
        return plans

    def _proposals(self, latest: Inspection, stock: Stock, ideas: Sequence[Idea], fault: PathFault) -> list[TileChange]:
        """Best first. A wider batch is screened only if the narrower ones have nothing as good to offer."""
        report(_("mending the fault at {cell}").format(cell=latest.game.strip.cell(fault.cells[0])))
        if area := latest.area_of(fault):
            fault = replace(fault, cells=tuple(dict.fromkeys(cell for each in area for cell in each.cells)))
        in_use = {cell for idea in ideas for cell in latest.game.path(idea.cells)}
        candidates = Candidates(latest, stock, fault, self._suspects, in_use)
        found: list[TileChange] = []

        def screen(batch: Sequence[Edits]) -> None:
            if batch := [edits for edits in batch if all(edits != change.edits for change in self._made)]:
                found.extend(Estimates(Screening(latest, stock, fault, batch), stock, ideas).changes())

        for batch in candidates.likely():
            screen(batch)
        if area:  # one tile seldom shuts it, unless that completes a pattern
            return _shortlist([change for change in found if change.estimate[0].not_back], by_tile=False)
        if not any(change.estimate[0].is_harmless for change in found):
            screen(candidates.wider())
        for batch in () if self._draft.has_much_to_mend else candidates.thorough():
            if found:
                break
            screen(batch)
        return _shortlist(found, by_tile=bool(latest.game.counters))

    # ---- Putting them to `check`

    def _tried_in_turn(self, before: TriedFix, plans: list[list[TileChange]]) -> TriedFix | None:
        """The attempt with each plan's first change that leaves no fault behind, or else with its least bad one."""
        if not plans:
            return None
        plans = [[plan[0], *(other for other in plan[1:] if set(other.cures) & set(plan[0].cures))] for plan in plans]
        turns = [0] * len(plans)
        blame: list[dict[int, float]] = [{} for _plan in plans]  # for each plan, by turn
        attempts: dict[tuple[int, ...], TriedFix | None] = {}
        while tuple(turns) not in attempts:
            changes = [_with_alternatives(plan, turn) for plan, turn in zip(plans, turns, strict=True)]
            attempt = attempts[tuple(turns)] = attempted(self._draft, [*before.changes, *changes])
            charged = _charged(before.after, changes, attempt.after) if attempt and attempt.after.path else None
            may_go_on = len(attempts) < (2 * _PATIENCE if self._draft.is_short else _PATIENCE)
            for index, plan in enumerate(plans):
                blame[index][turns[index]] = float("inf") if charged is None else charged[index]
                least = min(blame[index], key=blame[index].__getitem__)
                is_open = may_go_on and blame[index][least] and len(blame[index]) < len(plan)
                turns[index] = len(blame[index]) if is_open else least
        self._made += [plan[turn] for plan, turn in zip(plans, turns, strict=True)]
        return attempts[tuple(turns)]


def _shortlist(changes: Sequence[TileChange], *, by_tile: bool) -> list[TileChange]:
    """The best few of each sort, and the best plain one, which may prove to be least.

    Changes on the same cells count as one, unless `by_tile`: under a counter, their prices tell them apart.
    """
    ordered = sorted(changes, key=lambda change: change.estimate)
    keys = (frozenset(each.edits.items() if by_tile else each.edits) for each in ordered)
    distinct = [alike[0] for alike in grouped(zip(keys, ordered, strict=True)).values()]
    sorts = grouped((each.estimate[0].not_back, each) for each in distinct).values()
    chosen = [each for sort in sorts for each in sort[:_MOST_OF_A_SORT]]
    chosen += [each for each in ordered if is_plain(each.edits) and len(each.edits) == 1][:1]
    return [each for each in ordered if each in chosen]


def _holds_up(latest: Inspection, change: TileChange, fault: PathFault) -> bool:
    """Whether the fault may be gone, or different, once the change is made."""
    game = latest.game
    if game.counters or not change.aimed_at.isdisjoint(cells_at_fault(latest, [fault])):
        return True
    nearby = near(game, change.aimed_at) if change.reroutes else ()
    return any(cell in nearby for cell in fault.cells)


def _charged(before: Inspection, changes: Sequence[TileChange], after: Inspection) -> Counter[int]:
    """By index of the nearest change, the faults that are left, apart from those that no change was to end."""
    cured = {fault for change in changes for fault in change.cures}
    expected = cells_at_fault(before, [fault for fault in before.faults if fault not in cured])
    places = [{*change.edits, *change.aimed_at} for change in changes]
    left = (cells_at_fault(after, [fault]) for fault in after.faults)
    return Counter(
        min(range(len(changes)), key=lambda index: distance(after.game, cells, places[index]))
        for cells in left
        if cells.isdisjoint(expected)
    )


def _with_alternatives(plan: Sequence[TileChange], turn: int) -> TileChange:
    return replace(plan[turn], alternatives=tuple(plan[turn + 1 :]))
