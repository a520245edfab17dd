"""`diagnose`: the faults of a book, each with its cause, and the fixes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from couloir.analysis.check import check_with
from couloir.analysis.faults import Survey, Trouble
from couloir.asp.open_tiles import around, cells_on
from couloir.book import Book, Cell, Rectangle
from couloir.errors import LimitReached
from couloir.explain.model import Moment
from couloir.game.views import WithRooms
from couloir.limits import run_job
from couloir.repair.changes import Change, cure, edited
from couloir.repair.leaks import with_rooms
from couloir.repair.mending import Mender
from couloir.repair.results import Diagnosis, Edit, Fault, Fix, Mend, Obstacle
from couloir.repair.wording import change_text, trouble_text
from couloir.search.finder import Finder

DEFAULT_FIXES = 3
LONG_BOOK = 2000  # cells; each fix of a longer book costs a noticeable `check`, so only one is sought by default


def diagnose(
    book: Book, *, strict: bool = False, limit: int | None = None, time_limit: float | None = None
) -> Diagnosis:
    """What is wrong with the book, and at most `limit` fixes: by default three, or one for a long book.

    If a limit ends the work, as `time_limit` does after so many seconds, the result holds what was found by then.
    """
    return run_job(partial(_stages, book, strict, limit), Diagnosis("undecided"), time_limit)


def _stages(book: Book, strict: bool, limit: int | None) -> Iterator[Diagnosis]:
    """Each diagnosis knows more than the one before."""
    survey = Survey(book, strict, reported=True)
    result = survey.result
    found = Diagnosis(result.verdict, result.intended, result.furthest, shortfalls=result.shortfalls)
    yield found
    if result.ok:
        return
    found = _with_faults(found, survey)
    yield found
    suspects = [cell for obstacle in found.obstacles for cell in obstacle.explanation.cells]
    mender = Mender(survey, survey.game.path(suspects))
    if limit is None:
        limit = 1 if survey.game.strip.size > LONG_BOOK else DEFAULT_FIXES
    faults = found.faults
    told: list[Change] = []
    for changes in islice(mender.fixes(), limit):
        found = replace(found, fixes=(*found.fixes, _fix(survey, changes)))
        if mender.changes != told:
            told = mender.changes
            found = replace(found, faults=_with_mends(faults, survey, told))
        yield found
    if mender.changes != told:
        yield replace(found, faults=_with_mends(faults, survey, mender.changes))


def _with_faults(found: Diagnosis, survey: Survey) -> Diagnosis:
    leaks = with_rooms(survey.game, [trouble.leak for trouble in survey.troubles if trouble.leak])
    unplaced = iter(leaks)
    faults = tuple(
        Fault(
            trouble.kind,
            survey.game.walk(trouble.cells),
            trouble_text(survey, trouble),
            tuple(_obstacle(survey, index) for index in _refused_steps(trouble)),
            (next(unplaced),) if trouble.leak else (),
            _statuses(survey, trouble),
        )
        for trouble in survey.troubles
    )
    return replace(
        found,
        obstacles=tuple(obstacle for fault in faults if fault.kind != "budget" for obstacle in fault.obstacles),
        leaks=tuple(leaks),
        faults=faults,
        walk=survey.game.walk(survey.path),
        rooms=_sufficient_rooms(survey, faults),
    )


def _statuses(survey: Survey, trouble: Trouble) -> dict[Cell, str]:
    """The board round a fault, as the walker finds it."""
    game = survey.game
    unsafe = game.unsafe_cells(survey.states[max(0, trouble.steps[0] - 1)] if trouble.steps else game.opening)
    pages = around(survey.book, [cell.page for cell in game.walk(trouble.cells)], margin=False)
    return {game.strip.cell(cell): unsafe.get(cell, "safe") for cell in cells_on(survey.book, pages)}


def _refused_steps(trouble: Trouble) -> tuple[int, ...]:
    return () if trouble.leak else trouble.steps[:1] if trouble.kind == "budget" else trouble.steps


def _obstacle(survey: Survey, index: int) -> Obstacle:
    explainer, path, states = survey.explainer, survey.path, survey.states
    moment = Moment(states[0])
    for earlier in range(1, index):
        moment = moment.then(path[earlier - 1], path[earlier], states[earlier])
    if survey.game.is_safe(path[index], moment.state):
        explanation = explainer.move(path[index - 1], path[index], moment)
    else:
        explanation = explainer.cell(path[index], moment)
    return Obstacle(survey.game.strip.cell(path[index]), explanation, explainer.near_misses(explanation, moment))


def _sufficient_rooms(survey: Survey, faults: Sequence[Fault]) -> tuple[Rectangle, ...]:
    offered = [leak.room for fault in faults for leak in fault.leaks if leak.room]
    rooms = tuple(dict.fromkeys(offered))
    if rooms and len(offered) == len(faults) and not survey.strict:
        with suppress(LimitReached):
            if check_with(Finder.of_wins(WithRooms(survey.game, rooms))).ok:
                return rooms
    return ()


def _fix(survey: Survey, changes: Sequence[Change]) -> Fix:
    book = edited(survey, [change.edits for change in changes])
    cells = dict.fromkeys(cell for change in changes for cell in survey.game.walk(change.edits))
    edits = tuple(Edit(cell, book.tile(cell)) for cell in cells if book.tile(cell) != survey.book.tile(cell))
    return Fix(edits, _mends(survey, changes), book)


def _mends(survey: Survey, changes: Sequence[Change]) -> tuple[Mend, ...]:
    mends = []
    book = survey.book
    for change in changes:
        edits = tuple(Edit(survey.game.strip.cell(cell), tile) for cell, tile in change.edits.items())
        mends.append(Mend(edits, change_text(book, edits, frees=change.frees)))
        book = book.with_tiles(dict(edits))
    return tuple(mends)


def _with_mends(faults: Sequence[Fault], survey: Survey, changes: Sequence[Change]) -> tuple[Fault, ...]:
    """Give each fault all the changes that it takes. Faults that go with the same last change are one mistake."""
    groups: dict[object, list[tuple[Fault, list[int]]]] = defaultdict(list)
    for fault, trouble in zip(faults, survey.troubles, strict=True):
        needed = cure(survey, trouble, changes)
        # A room only hides a side trip, which is better dropped.
        if fault.kind == "detour" and any(changes[index].frees for index in needed):
            needed = []
        groups[needed[-1] if needed else trouble].append((fault, needed))
    merged = []
    for group in groups.values():
        needed = sorted({index for _fault, indices in group for index in indices})
        mend = _as_one(_fix(survey, [changes[index] for index in needed])) if needed else None
        merged.append(replace(_joined([fault for fault, _indices in group]), mend=mend))
    return tuple(merged)


def _as_one(fix: Fix) -> Mend:
    return Mend(fix.edits, fix.text)


def _joined(faults: Sequence[Fault]) -> Fault:
    return replace(
        faults[0],
        cells=tuple(dict.fromkeys(cell for fault in faults for cell in fault.cells)),
        text=" ".join(dict.fromkeys(fault.text for fault in faults)),
        obstacles=tuple(obstacle for fault in faults for obstacle in fault.obstacles),
        leaks=tuple(leak for fault in faults for leak in fault.leaks),
        statuses={cell: status for fault in reversed(faults) for cell, status in fault.statuses.items()},
    )
