"""Finding fixes: one change that mends everything if there is one, and otherwise a change for each fault in turn.

Screening proposes the changes, best first, and each that is taken up costs a `check`. The constants bound that cost.
A fix is yielded only after `check` has accepted the whole mended book.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from couloir.analysis.faults import Inspection, PathFault
from couloir.i18n import _
from couloir.limits import report
from couloir.repair.candidates import Candidates, locked_cells
from couloir.repair.edit_screening import EditScreening, Trial
from couloir.repair.ranking import MILD, Ranking
from couloir.repair.tile_changes import TileChange, cells_at_fault, inspect_after
from couloir.repair.variants import Edits
from couloir.repair.walling_off import wall_off

MOST_CHANGES = 60
_MOST_REJECTED = 4  # changes from one batch that `check` may turn down
_ONE_CAUSE_SPREADS = 5  # faults that lie further apart are not taken to have one cause
_SMALL_BOOK = 200  # cells; in such a book one change may mend any faults, however far apart
_DEFECT_WORTH = 1.0  # the harm that is forgiven for each defect that a change removes
_MOST_FORGIVEN = 6  # defects that count in that way
_TOLERANCE = 3.0  # the harm, beyond MILD, up to which a second or third fix is still worth offering


class Ranked(NamedTuple):
    harm: float
    trial: Trial
    is_mild: bool


class FixSearch:
    """`suspects` are cells that the explanations of the obstacles cite, and so are worth editing.

    `changes` is what to show beside the faults: the best fix so far or, if there is none, as far as the search got.
    """

    def __init__(self, inspection: Inspection, suspects: Sequence[int] = ()) -> None:
        self._inspection, self._suspects = inspection, suspects
        self.changes: list[TileChange] = []

    def fixes(self) -> Iterator[list[TileChange]]:
        """Lists of changes that make the book sound, best first."""
        singles: list[Trial] = []
        for trial in self._single_changes():
            singles.append(trial)
            self.changes = [TileChange(singles[0].edits, singles[0].makes_room)]
            yield [TileChange(trial.edits, trial.makes_room)]
        # A new room may cover up several faults at once, and the author should still hear how to mend each.
        if not all(trial.makes_room for trial in singles):
            return
        changes, is_sound = self._one_by_one()
        if not is_sound and (walls := wall_off(self._inspection, changes)):
            changes, is_sound = walls, True
        if is_sound:
            changes = self._without_the_needless(changes)
        if is_sound or not singles:
            self.changes = changes
        if is_sound and (len(changes) > 1 or not singles):
            yield changes
            yield from self._variations()

    def _single_changes(self) -> Iterator[Trial]:
        """The changes that make the book sound all alone, from the first batch that has any."""
        inspection, faults = self._inspection, self._inspection.faults
        if not faults or faults[0].kind == "ends":
            return
        if inspection.game.strip.size > _SMALL_BOOK:
            faults = _neighbourhood(inspection, faults[0])
        # Faults that lie far apart seldom have one cause, so then only the likeliest edit is tried.
        patience = _MOST_REJECTED if len(faults) == len(inspection.faults) else 1
        found = False
        for batch in _batches(inspection, faults, self._suspects, sound_only=True):
            rejected = 0
            for harm, trial, is_mild in _best_for_each_cell(batch):
                if rejected == patience or (found and not is_mild and harm > MILD + _TOLERANCE):
                    continue
                if self._is_sound([TileChange(trial.edits)]):
                    found = True
                    yield trial
                else:
                    rejected += 1
            if found or patience == 1:
                return

    def _one_by_one(self) -> tuple[list[TileChange], bool]:
        """The changes, and whether they make the book sound. A fault that nothing helps is passed over."""
        changes: list[TileChange] = []
        inspection = self._inspection
        hopeless: set[tuple[int, ...]] = set()
        seen = {inspection.book}
        while not inspection.result.ok and len(changes) < MOST_CHANGES:
            target = next((fault for fault in inspection.faults if fault.cells not in hopeless), None)
            if target is None:
                break
            report(_("mending the fault at {cell}").format(cell=inspection.game.strip.cell(target.cells[0])))
            for change in self._proposals(inspection, target):
                after = inspect_after(self._inspection, [*changes, change])
                if after and after.book not in seen and (after.result.ok or after.badness <= inspection.badness):
                    aimed_at, remaining = cells_at_fault(inspection, [target]), cells_at_fault(after, after.faults)
                    changes.append(replace(change, aimed_at=aimed_at, remaining=remaining))
                    seen.add(after.book)
                    inspection = after
                    break
            else:
                hopeless.add(target.cells)
        return changes, inspection.result.ok

    def _proposals(self, inspection: Inspection, target: PathFault) -> Iterator[TileChange]:
        """The best few changes of each batch for one fault, each with the next best as its alternative."""
        if target.kind == "ends":
            yield from map(TileChange, _moved_end(inspection, target))
            return
        for batch in _batches(inspection, _neighbourhood(inspection, target), self._suspects, sound_only=False):
            ordered = list(_best_for_each_cell(batch))
            for index, each in enumerate(ordered[:_MOST_REJECTED], 1):
                alternatives = tuple(other.trial.edits for other in ordered[index : index + 1] if other.is_mild)
                yield TileChange(each.trial.edits, each.trial.makes_room, alternatives)

    def _without_the_needless(self, changes: list[TileChange]) -> list[TileChange]:
        """The fix, less each change that it can do without: a later one may have done its work too."""
        kept = changes
        for change in changes[:-1]:
            fewer = [other for other in kept if other is not change]
            if self._is_sound(fewer):
                kept = fewer
        if len(kept) < len(changes):
            for index, change in enumerate(kept[:-1]):
                if after := inspect_after(self._inspection, kept[: index + 1]):
                    kept[index] = replace(change, remaining=cells_at_fault(after, after.faults))
        return kept

    def _variations(self) -> Iterator[list[TileChange]]:
        """More fixes, each made by putting an alternative in the place of one change."""
        for index, change in reversed(list(enumerate(self.changes))):
            for edits in change.alternatives:
                varied = [*self.changes[:index], TileChange(edits), *self.changes[index + 1 :]]
                if self._is_sound(varied):
                    yield varied

    def _is_sound(self, changes: Sequence[TileChange]) -> bool:
        after = inspect_after(self._inspection, changes)
        return after is not None and after.result.ok


def _neighbourhood(inspection: Inspection, target: PathFault) -> list[PathFault]:
    """The fault, then those that follow it with no whole spread between, which may have the same cause."""

    def spreads(fault: PathFault) -> set[int]:
        return {cell.spread for cell in inspection.game.walk(fault.cells)}

    group, covered = [target], spreads(target)
    for fault in inspection.faults[inspection.faults.index(target) + 1 :]:
        wider = covered | spreads(fault)
        if not fault.steps or max(wider) - min(wider) < min(len(wider), max(len(covered), _ONE_CAUSE_SPREADS)):
            group.append(fault)
            covered = wider if fault.steps else covered
    return group


def _batches(
    inspection: Inspection, faults: Sequence[PathFault], suspects: Sequence[int], *, sound_only: bool
) -> Iterator[list[Ranked]]:
    """Helpful edits, best first within each batch. A later batch costs more, and is only made if it is asked for."""
    candidates = Candidates(inspection, faults, suspects)
    covers_all_faults = len(faults) == len(inspection.faults)

    def screen(batch: list[Edits]) -> list[Ranked]:
        if not batch:
            return []
        report(_("trying {count} edits").format(count=len(batch)))
        screening = EditScreening(inspection, faults, batch)
        trials = screening.trials(sound_only=sound_only)
        ranking = Ranking(inspection, candidates, screening.variants, trials)
        return [Ranked(ranking.harm(trial), trial, ranking.is_mild(trial)) for trial in trials]

    def in_order(ranked: list[Ranked]) -> list[Ranked]:
        return sorted(ranked, key=_sound_order if sound_only else _helpful_order)

    first = screen(candidates.likely())
    later = chain(map(Candidates.wider, [candidates]), candidates.thorough())
    if not any(each.is_mild for each in first):
        first += screen(next(later))
    # Moving a tile is two edits and a new room spoils the puzzle, so these wait for any better edit to turn up.
    last_resorts: list[Ranked] = []
    for ranked in chain([first], map(screen, later)):
        if sound_only and covers_all_faults and all(_is_last_resort(each) for each in ranked):
            last_resorts += ranked
        else:
            yield in_order(ranked)
    yield in_order(last_resorts)


def _is_last_resort(ranked: Ranked) -> bool:
    return ranked.trial.makes_room or (len(ranked.trial.edits) > 1 and ranked.harm >= 0)


def _sound_order(ranked: Ranked) -> tuple[object, ...]:
    """Idle weapons put to use come first (their harm is below zero), then the fewest edits, then the least harm."""
    return ranked.harm >= 0, len(ranked.trial.edits) if ranked.harm >= 0 else 0, ranked.harm


def _helpful_order(ranked: Ranked) -> tuple[object, ...]:
    """Idle weapons put to use come first, then the most obstacles cleared, then clean cures, then the least harm."""
    harm, trial, is_mild = ranked
    is_gentle = harm < 2 * MILD
    worth = harm + _DEFECT_WORTH * max(trial.defects, -_MOST_FORGIVEN)
    return harm >= 0, -max(1, trial.cleared * is_mild), not (trial.clean and is_gentle), worth


def _best_for_each_cell(ranked: Sequence[Ranked]) -> Iterator[Ranked]:
    """The best edit of each set of cells: another tile on the same cell is hardly another fix."""
    seen = set()
    for each in ranked:
        if (cells := frozenset(each.trial.edits)) not in seen:
            seen.add(cells)
            yield each


def _moved_end(inspection: Inspection, fault: PathFault) -> Iterator[Edits]:
    """A route that starts or ends elsewhere can only be made true by bringing the Entrance or the Exit there."""
    game, wanted = inspection.game, fault.cells[0]
    printed = game.ends[wanted != inspection.path[0] or wanted == game.ends[0]]
    there, here = game.walk((wanted, printed))
    if locked_cells(game).isdisjoint((wanted, printed)):
        yield {wanted: game.book.tile(here), printed: game.book.tile(there)}
