"""Finding fixes: one change that mends everything if there is one, and otherwise a change for each fault in turn.

A fix is yielded only after `check` has accepted the whole mended book.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from couloir.analysis.faults import Survey, Trouble
from couloir.i18n import _
from couloir.limits import report
from couloir.repair.candidates import Candidates
from couloir.repair.changes import Change, sore_cells, survey_after
from couloir.repair.ranking import MILD, Taste
from couloir.repair.sieve import Sieve, Trial
from couloir.repair.variants import Edits
from couloir.repair.walling import wall_off

MOST_CHANGES = 60
_MOST_REJECTED = 4  # from one batch
_ONE_CAUSE_SPREADS = 5  # faults that lie further apart are not taken to have one cause
_SMALL_BOOK = 200  # cells
_DEFECT_WORTH = 1.0  # in harm, for mending more than was asked
_MOST_EXTRA = 6
_TOLERANCE = 3.0  # beyond mild harm, for a fix that is not the only one


class Ranked(NamedTuple):
    harm: float
    trial: Trial
    is_mild: bool


class Mender:
    """After `fixes` has run, `changes` is what best tells the faults apart: a fix, or as far as the mending got."""

    def __init__(self, survey: Survey, suspects: Sequence[int] = ()) -> None:
        self._survey, self._suspects = survey, suspects
        self.changes: list[Change] = []

    def fixes(self) -> Iterator[list[Change]]:
        """Best first."""
        singles: list[Trial] = []
        for trial in self._single_changes():
            singles.append(trial)
            self.changes = [Change(singles[0].edits, singles[0].frees)]
            yield [Change(trial.edits, trial.frees)]
        # A new room may cover up several faults at once, and the author should still hear how to mend each.
        if not all(trial.frees for trial in singles):
            return
        changes, is_sound = self._one_by_one()
        if not is_sound and (walls := wall_off(self._survey, changes)):
            changes, is_sound = walls, True
        if is_sound:
            changes = self._without_the_needless(changes)
        if is_sound or not singles:
            self.changes = changes
        if is_sound and (len(changes) > 1 or not singles):
            yield changes
            yield from self._variations()

    def _single_changes(self) -> Iterator[Trial]:
        survey, troubles = self._survey, self._survey.troubles
        if not troubles or troubles[0].kind == "ends":
            return
        if survey.game.strip.size > _SMALL_BOOK:
            troubles = _neighbourhood(survey, troubles[0])
        # Faults that lie far apart seldom have one cause, so then only the likeliest edit is tried.
        patience = _MOST_REJECTED if len(troubles) == len(survey.troubles) else 1
        found = False
        for batch in _batches(survey, troubles, self._suspects, sound_only=True):
            rejected = 0
            for harm, trial, is_mild in _varied(batch):
                if rejected == patience or (found and not is_mild and harm > MILD + _TOLERANCE):
                    continue
                if self._is_sound([Change(trial.edits)]):
                    found = True
                    yield trial
                else:
                    rejected += 1
            if found or patience == 1:
                return

    def _one_by_one(self) -> tuple[list[Change], bool]:
        """The changes, and whether they make the book sound. A fault that nothing helps is passed over."""
        changes: list[Change] = []
        survey = self._survey
        hopeless: set[tuple[int, ...]] = set()
        seen = {survey.book}
        while not survey.result.ok and len(changes) < MOST_CHANGES:
            target = next((trouble for trouble in survey.troubles if trouble.cells not in hopeless), None)
            if target is None:
                break
            report(_("mending the fault at {cell}").format(cell=survey.game.strip.cell(target.cells[0])))
            for change in self._proposals(survey, target):
                after = survey_after(self._survey, [*changes, change])
                if after and after.book not in seen and (after.result.ok or after.badness <= survey.badness):
                    aim, left = sore_cells(survey, [target]), sore_cells(after, after.troubles)
                    changes.append(replace(change, aim=aim, left=left))
                    seen.add(after.book)
                    survey = after
                    break
            else:
                hopeless.add(target.cells)
        return changes, survey.result.ok

    def _proposals(self, survey: Survey, target: Trouble) -> Iterator[Change]:
        if target.kind == "ends":
            yield from map(Change, _moved_end(survey, target))
            return
        for batch in _batches(survey, _neighbourhood(survey, target), self._suspects, sound_only=False):
            ordered = list(_varied(batch))
            for index, each in enumerate(ordered[:_MOST_REJECTED], 1):
                others = tuple(other.trial.edits for other in ordered[index : index + 1] if other.is_mild)
                yield Change(each.trial.edits, each.trial.frees, others)

    def _without_the_needless(self, changes: list[Change]) -> list[Change]:
        """A later change may have done an earlier one's work too."""
        kept = changes
        for change in changes[:-1]:
            fewer = [other for other in kept if other is not change]
            if self._is_sound(fewer):
                kept = fewer
        if len(kept) < len(changes):
            for index, change in enumerate(kept[:-1]):
                if after := survey_after(self._survey, kept[: index + 1]):
                    kept[index] = replace(change, left=sore_cells(after, after.troubles))
        return kept

    def _variations(self) -> Iterator[list[Change]]:
        for index, change in reversed(list(enumerate(self.changes))):
            for edits in change.others:
                varied = [*self.changes[:index], Change(edits), *self.changes[index + 1 :]]
                if self._is_sound(varied):
                    yield varied

    def _is_sound(self, changes: Sequence[Change]) -> bool:
        after = survey_after(self._survey, changes)
        return after is not None and after.result.ok


def _neighbourhood(survey: Survey, target: Trouble) -> list[Trouble]:
    """The fault, then those that follow it with no whole spread between, which may have the same cause."""

    def spreads(trouble: Trouble) -> set[int]:
        return {cell.spread for cell in survey.game.walk(trouble.cells)}

    group, covered = [target], spreads(target)
    for trouble in survey.troubles[survey.troubles.index(target) + 1 :]:
        wider = covered | spreads(trouble)
        if not trouble.steps or max(wider) - min(wider) < min(len(wider), max(len(covered), _ONE_CAUSE_SPREADS)):
            group.append(trouble)
            covered = wider if trouble.steps else covered
    return group


def _batches(
    survey: Survey, troubles: Sequence[Trouble], suspects: Sequence[int], *, sound_only: bool
) -> Iterator[list[Ranked]]:
    """Helpful edits, best first within each batch. A later batch costs more, and is only made if it is asked for."""
    candidates = Candidates(survey, troubles, suspects)
    is_thorough = len(troubles) == len(survey.troubles)

    def sift(batch: list[Edits]) -> list[Ranked]:
        if not batch:
            return []
        report(_("trying {count} edits").format(count=len(batch)))
        sieve = Sieve(survey, troubles, batch)
        trials = sieve.trials(sound_only=sound_only)
        taste = Taste(survey, candidates, sieve.variants, trials)
        return [Ranked(taste.harm(trial), trial, taste.is_mild(trial)) for trial in trials]

    def in_order(ranked: list[Ranked]) -> list[Ranked]:
        return sorted(ranked, key=_sound_order if sound_only else _helpful_order)

    first = sift(candidates.likely())
    later = chain(map(Candidates.wider, [candidates]), candidates.thorough())
    if not any(each.is_mild for each in first):
        first += sift(next(later))
    # A move is two edits and a new room spoils the puzzle, so these wait until no better single edit has turned up.
    last_resorts: list[Ranked] = []
    for ranked in chain([first], map(sift, later)):
        if sound_only and is_thorough and all(_is_last_resort(each) for each in ranked):
            last_resorts += ranked
        else:
            yield in_order(ranked)
    yield in_order(last_resorts)


def _is_last_resort(ranked: Ranked) -> bool:
    return ranked.trial.frees or (len(ranked.trial.edits) > 1 and ranked.harm >= 0)


def _sound_order(ranked: Ranked) -> tuple[object, ...]:
    return ranked.harm >= 0, len(ranked.trial.edits) if ranked.harm >= 0 else 0, ranked.harm


def _helpful_order(ranked: Ranked) -> tuple[object, ...]:
    harm, trial, is_mild = ranked
    is_gentle = harm < 2 * MILD
    worth = harm + _DEFECT_WORTH * max(trial.defects, -_MOST_EXTRA)
    return harm >= 0, -max(1, trial.cured * is_mild), not (trial.clean and is_gentle), worth


def _varied(ranked: Sequence[Ranked]) -> Iterator[Ranked]:
    """The best edit of each set of cells: another tile on the same cell is hardly another fix."""
    seen = set()
    for each in ranked:
        if (cells := frozenset(each.trial.edits)) not in seen:
            seen.add(cells)
            yield each


def _moved_end(survey: Survey, trouble: Trouble) -> Iterator[Edits]:
    """A route that starts or ends elsewhere can only be made true by bringing the Entrance or the Exit there."""
    book, wanted = survey.book, trouble.cells[0]
    printed = survey.game.ends[wanted != survey.path[0] or wanted == survey.game.ends[0]]
    there, here = survey.game.walk((wanted, printed))
    if not any(lock.covers(cell) for lock in book.locks for cell in (there, here)):
        yield {wanted: book.tile(here), printed: book.tile(there)}
