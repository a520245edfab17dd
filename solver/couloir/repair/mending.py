"""Finding fixes: one change that mends everything if there is one, and otherwise a change for each fault in turn.

A fix is yielded only after `check` has accepted the whole mended book.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from couloir.book import Book, Cell
from couloir.errors import InputError
from couloir.i18n import _
from couloir.limits import report
from couloir.repair.candidates import Candidates
from couloir.repair.ranking import MILD, Taste
from couloir.repair.sieve import Sieve, Trial
from couloir.repair.survey import Survey, Trouble
from couloir.repair.variants import Edits

MOST_CHANGES = 60
_MOST_REJECTED = 4  # from one batch
_ONE_CHANGE_SPREADS = 3  # faults that lie further apart are not taken to have one cause
_SMALL_BOOK = 200  # cells
_DEFECT_WORTH = 1.0  # in harm, for mending more than was asked
_MOST_EXTRA = 6
_TOLERANCE = 3.0  # beyond mild harm, for a fix that is not the only one


class Ranked(NamedTuple):
    harm: float
    trial: Trial
    is_mild: bool


@dataclass(frozen=True)
class Change:
    """`left` is the cells of the faults that remain afterwards. `others` would have done as well."""

    edits: Edits
    left: frozenset[int] = frozenset()
    others: tuple[Edits, ...] = ()

    def leaves(self, survey: Survey, trouble: Trouble) -> bool:
        return not self.left.isdisjoint(_sore_cells(survey, trouble))


class Mender:
    """After `fixes` has run, `changes` is the best fix, or else as far as the mending got."""

    def __init__(self, survey: Survey, suspects: Sequence[int] = ()) -> None:
        self._survey, self._suspects = survey, suspects
        self.changes: list[Change] = []

    def fixes(self) -> Iterator[list[Change]]:
        """Best first."""
        for edits in self._single_changes():
            self.changes = self.changes or [Change(edits)]
            yield [Change(edits)]
        if not self.changes and self._one_by_one():
            self._drop_the_needless()
            yield self.changes
            yield from self._variations()

    def _single_changes(self) -> Iterator[Edits]:
        survey, troubles = self._survey, self._survey.troubles
        if not troubles or troubles[0].kind == "ends":
            return
        spreads = [survey.game.strip.cell(trouble.cells[0]).page // 2 for trouble in troubles if trouble.steps]
        if spreads and max(spreads) - min(spreads) >= _ONE_CHANGE_SPREADS and survey.game.strip.size > _SMALL_BOOK:
            troubles = troubles[:1]  # one tile may yet be on the path twice
        for batch in _batches(survey, troubles, self._suspects, sound_only=True):
            found = rejected = 0
            for harm, trial, is_mild in _varied(batch):
                if found and not is_mild and harm > MILD + _TOLERANCE:
                    continue
                after = self._after([trial.edits])
                if after and after.result.ok:
                    found += 1
                    yield trial.edits
                elif (rejected := rejected + 1) == _MOST_REJECTED or len(troubles) < len(survey.troubles):
                    break
            if found or len(troubles) < len(survey.troubles):
                return

    def _one_by_one(self) -> bool:
        survey = self._survey
        hopeless: set[tuple[int, ...]] = set()
        seen = {survey.book}
        while not survey.result.ok and len(self.changes) < MOST_CHANGES:
            target = next((trouble for trouble in survey.troubles if trouble.cells not in hopeless), None)
            if target is None:
                break
            report(_("mending the fault at {cell}").format(cell=survey.game.strip.cell(target.cells[0])))
            for edits, others in self._proposals(survey, target):
                after = self._after([*(change.edits for change in self.changes), edits])
                if after and after.book not in seen and (after.result.ok or after.badness <= survey.badness):
                    left = frozenset(cell for trouble in after.troubles for cell in _sore_cells(after, trouble))
                    self.changes.append(Change(edits, left, others))
                    seen.add(after.book)
                    survey = after
                    break
            else:
                hopeless.add(target.cells)
        return survey.result.ok

    def _proposals(self, survey: Survey, target: Trouble) -> Iterator[tuple[Edits, tuple[Edits, ...]]]:
        if target.kind == "ends":
            yield from ((edits, ()) for edits in _moved_end(survey, target))
            return
        for batch in _batches(survey, [target], self._suspects, sound_only=False):
            ordered = list(_varied(batch))
            for index, each in enumerate(ordered[:_MOST_REJECTED], 1):
                yield (
                    each.trial.edits,
                    tuple(other.trial.edits for other in ordered[index : index + 1] if other.is_mild),
                )

    def _drop_the_needless(self) -> None:
        """A later change may have done an earlier one's work too."""
        for change in self.changes[:-1]:
            fewer = [other for other in self.changes if other is not change]
            if self._is_sound(fewer):
                self.changes = fewer

    def _variations(self) -> Iterator[list[Change]]:
        for index, change in reversed(list(enumerate(self.changes))):
            for edits in change.others:
                varied = [*self.changes[:index], Change(edits, change.left), *self.changes[index + 1 :]]
                if self._is_sound(varied):
                    yield varied

    def _is_sound(self, changes: Sequence[Change]) -> bool:
        after = self._after([change.edits for change in changes])
        return after is not None and after.result.ok

    def _after(self, changes: Sequence[Edits]) -> Survey | None:
        """None if the layout is no longer a book."""
        try:
            return Survey(edited(self._survey, changes), self._survey.strict)
        except InputError:
            return None


def edited(survey: Survey, changes: Sequence[Edits]) -> Book:
    tiles: dict[Cell, str] = {survey.game.strip.cell(cell): tile for edits in changes for cell, tile in edits.items()}
    return survey.book.with_tiles(tiles)


def _sore_cells(survey: Survey, trouble: Trouble) -> Sequence[int]:
    return [survey.path[index] for index in trouble.steps] or trouble.cells


def _batches(
    survey: Survey, troubles: Sequence[Trouble], suspects: Sequence[int], *, sound_only: bool
) -> Iterator[list[Ranked]]:
    """Helpful edits, best first within each batch. A later batch costs more, and is only made if it is asked for."""
    candidates = Candidates(survey, troubles, suspects)

    def sift(batch: list[Edits]) -> list[Ranked]:
        if not batch:
            return []
        report(_("trying {count} edits").format(count=len(batch)))
        sieve = Sieve(survey, troubles, batch)
        taste = Taste(survey, candidates, sieve.variants)
        return [
            Ranked(taste.harm(trial), trial, taste.is_mild(trial))
            for trial in sieve.trials()
            if trial.sound or not sound_only
        ]

    def in_order(ranked: list[Ranked]) -> list[Ranked]:
        return sorted(ranked, key=_sound_order if sound_only else _helpful_order)

    first = sift(candidates.likely())
    later: Iterator[list[Edits]] = candidates.thorough()
    if any(each.is_mild for each in first):
        yield in_order(first)
        later = chain(map(Candidates.wider, [candidates]), later)
    else:
        first += sift(candidates.wider())
        # Moving a tile is two edits, so it waits until no single edit has turned up.
        if sound_only and not any(len(each.trial.edits) == 1 or each.harm < 0 for each in first):
            yield from (in_order(sift(batch)) for batch in later)
        yield in_order(first)
    yield from (in_order(sift(batch)) for batch in later)


def _sound_order(ranked: Ranked) -> tuple[object, ...]:
    return ranked.harm >= 0, len(ranked.trial.edits) if ranked.harm >= 0 else 0, ranked.harm


def _helpful_order(ranked: Ranked) -> tuple[object, ...]:
    harm, trial, _is_mild = ranked
    is_gentle = harm < 2 * MILD
    return harm >= 0, not (trial.clean and is_gentle), harm + _DEFECT_WORTH * max(trial.defects, -_MOST_EXTRA)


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
