"""`diagnose`: the faults of a book, each with its cause, and the fixes.

The work is done with cells as numbers. This module runs it in stages, and turns what it finds into a `Diagnosis`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from couloir.base.book import Book, Cell, Rectangle
from couloir.base.errors import LimitReached
from couloir.base.graphs import strong_components
from couloir.base.limits import run_job
from couloir.checking.check import check_with
from couloir.diagnosis.balance import Ledger
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.fix_search import FixSearch
from couloir.diagnosis.results import Diagnosis, Edit, Fault, Fix, Mend, Obstacle
from couloir.diagnosis.room_offers import with_rooms
from couloir.diagnosis.stretch import near
from couloir.diagnosis.tile_changes import TileChange, cells_at_fault, changes_for, edited
from couloir.diagnosis.wording import change_text, fault_text, open_area_text
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import Moment
from couloir.game.views import WithRooms
from couloir.rules.open_tiles import around, cells_on
from couloir.solve.search.finder import Finder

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
    inspection = Inspection(book, strict, careful=True)
    result = inspection.result
    found = Diagnosis(result.verdict, result.intended, result.furthest, shortfalls=result.shortfalls)
    yield found
    if result.ok:
        return
    found, parts = _with_faults(found, inspection)
    yield found
    if limit is None:
        limit = 1 if inspection.game.strip.size > LONG_BOOK else DEFAULT_FIXES
    if not limit:
        return
    explanations = (obstacle.explanation for obstacle in found.obstacles)
    suspects = [cell for each in explanations for cause in (*each.causes, *each.also) for cell in cause.cells]
    search = FixSearch(inspection, inspection.game.path(suspects))
    for _round in search.rounds():
        if inspection.game.strip.size > LONG_BOOK:
            yield replace(found, faults=_with_mends(parts, inspection, search))
    found = replace(found, faults=_with_mends(parts, inspection, search))
    ledger = Ledger(inspection, set(suspects))
    for changes, mended in islice(search.fixes(), limit):
        fix = replace(_fix(inspection, changes), balance=ledger.balance(changes, mended))
        yield (found := replace(found, fixes=(*found.fixes, fix)))
    yield found


def _with_faults(found: Diagnosis, inspection: Inspection) -> tuple[Diagnosis, list[Fault]]:
    """The diagnosis with its faults; and a `Fault` for each of the inspection's, of which an open area has many."""
    leaks = with_rooms(inspection.game, [path_fault.leak for path_fault in inspection.faults if path_fault.leak])
    unplaced = iter(leaks)
    barred = [fault.cells for fault in inspection.faults if _refused_steps(fault)]
    explainer = cache(lambda: inspection.explainer({cell for cells in barred for cell in near(inspection.game, cells)}))
    parts = [
        Fault(
            path_fault.kind,
            inspection.game.walk(path_fault.cells),
            fault_text(inspection, path_fault),
            tuple(_obstacle(inspection, explainer(), index) for index in _refused_steps(path_fault)),
            (next(unplaced),) if path_fault.leak else (),
            _statuses(inspection, path_fault),
        )
        for path_fault in inspection.faults
    ]
    rooms = _sufficient_rooms(inspection, parts)
    parts = [_as_open_area(inspection, parts, index) for index in range(len(parts))]
    faults = tuple(_joined([parts[index] for index in group]) for group in _groups(inspection, [set()] * len(parts)))
    found = replace(
        found,
        obstacles=tuple(obstacle for fault in faults if fault.kind != "budget" for obstacle in fault.obstacles),
        leaks=tuple(leak for fault in faults for leak in fault.leaks),
        faults=faults,
        walk=inspection.game.walk(inspection.path),
        rooms=rooms,
        fewest=inspection.has_fewest_obstacles,
    )
    return found, parts


def _as_open_area(inspection: Inspection, parts: Sequence[Fault], index: int) -> Fault:
    """An open area is told once, with one leak to show for it, and any other that has a room of its own to offer."""
    area = [inspection.faults.index(each) for each in inspection.area_of(inspection.faults[index])]
    if not area:
        return parts[index]
    first_with = {parts[each].leaks[0].room: each for each in reversed(area)}
    shown = parts[index].leaks if index in first_with.values() else ()
    return replace(parts[index], text=open_area_text([parts[each].leaks[0] for each in area]), leaks=shown)


def _statuses(inspection: Inspection, path_fault: PathFault) -> dict[Cell, str]:
    """The board round a fault, as the walker finds it."""
    game = inspection.game
    unsafe = game.unsafe_cells(inspection.states[max(0, path_fault.steps[0] - 1)] if path_fault.steps else game.opening)
    pages = around(inspection.book, [cell.page for cell in game.walk(path_fault.cells)], margin=False)
    return {game.strip.cell(cell): unsafe.get(cell, "safe") for cell in cells_on(inspection.book, pages)}


def _refused_steps(path_fault: PathFault) -> tuple[int, ...]:
    """The arrivals to explain. Once a counter has run out every later step fails too, so the first will do."""
    return () if path_fault.leak else path_fault.steps[:1] if path_fault.kind == "budget" else path_fault.steps


def _obstacle(inspection: Inspection, explainer: Explainer, index: int) -> Obstacle:
    """Why the arrival at this index of the path is refused, in the state that the walker has by then."""
    path, states = inspection.path, inspection.states
    if explainer.game.is_safe(path[index], states[max(0, index - 1)]) != inspection.game.is_safe(
        path[index], states[max(0, index - 1)]
    ):
        explainer = inspection.explainer()  # the cause lies far off
    moment = Moment(states[0])
    for earlier in range(1, index):
        moment = moment.then(path[earlier - 1], path[earlier], states[earlier])
    if inspection.game.is_safe(path[index], moment.state):
        explanation = explainer.move(path[index - 1], path[index], moment)
    else:
        explanation = explainer.cell(path[index], moment)
    return Obstacle(inspection.game.strip.cell(path[index]), explanation, explainer.near_misses(explanation, moment))


def _sufficient_rooms(inspection: Inspection, faults: Sequence[Fault]) -> tuple[Rectangle, ...]:
    """The rooms that were offered for the leaks, if `check` accepts the book with them and with no edit."""
    offered = [leak.room for fault in faults for leak in fault.leaks if leak.room]
    rooms = tuple(dict.fromkeys(offered))
    if rooms and len(offered) == len(faults) and not inspection.strict:
        with suppress(LimitReached):
            if check_with(Finder.of_wins(WithRooms(inspection.game, rooms))).ok:
                return rooms
    return ()


def _fix(inspection: Inspection, changes: Sequence[TileChange]) -> Fix:
    book, changes = edited(inspection, changes), sorted(changes, key=lambda change: min(change.edits))
    cells = dict.fromkeys(cell for change in changes for cell in inspection.game.walk(change.edits))
    edits = tuple(Edit(cell, book.tile(cell)) for cell in cells if book.tile(cell) != inspection.book.tile(cell))
    return Fix(edits, _mends(inspection, changes), book)


def _mends(inspection: Inspection, changes: Sequence[TileChange]) -> tuple[Mend, ...]:
    mends = []
    book = inspection.book
    for change in changes:
        edits = tuple(Edit(inspection.game.strip.cell(cell), tile) for cell, tile in change.edits.items())
        mends.append(Mend(edits, change_text(book, edits, makes_room=change.makes_room)))
        book = book.with_tiles(dict(edits))
    return tuple(mends)


def _with_mends(parts: Sequence[Fault], inspection: Inspection, search: FixSearch) -> tuple[Fault, ...]:
    """Give each fault all the changes that it takes."""
    changes = search.changes
    needed = changes_for(inspection, changes, cells_at_fault(search.latest, search.latest.faults))
    for part, indices in zip(parts, needed, strict=True):
        # A room only hides a side trip, which is better dropped.
        if part.kind == "detour" and any(changes[index].makes_room for index in indices):
            indices.clear()
    faults = []
    for group in _groups(inspection, needed):
        indices = set().union(*(needed[index] for index in group))
        fix = _fix(inspection, [changes[index] for index in sorted(indices)])
        mend = Mend(fix.edits, fix.text) if all(needed[index] for index in group) else None
        faults.append(replace(_joined([parts[index] for index in group]), mend=mend))
    return tuple(faults)


def _groups(inspection: Inspection, needed: Sequence[set[int]]) -> list[list[int]]:
    """The faults that are one mistake, by index: those that share a change, and those of one open area."""
    areas = [inspection.area_of(fault)[:1] for fault in inspection.faults]

    def linked(one: int) -> list[int]:
        return [
            other for other, area in enumerate(areas) if needed[one] & needed[other] or (area and area == areas[one])
        ]

    return sorted(map(sorted, strong_components(range(len(needed)), linked)))


def _joined(faults: Sequence[Fault]) -> Fault:
    return replace(
        faults[0],
        cells=tuple(dict.fromkeys(cell for fault in faults for cell in fault.cells)),
        text=" ".join(dict.fromkeys(fault.text for fault in faults)),
        obstacles=tuple(obstacle for fault in faults for obstacle in fault.obstacles),
        leaks=tuple(leak for fault in faults for leak in fault.leaks),
        statuses={cell: status for fault in reversed(faults) for cell, status in fault.statuses.items()},
    )
