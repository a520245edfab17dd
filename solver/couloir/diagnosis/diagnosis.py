"""`diagnose`: the faults of a book, each with its cause, and the fixes.

The work is done with cells as numbers. This module runs it in stages, and turns what it finds into a `Diagnosis`.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from couloir.base.book import Book, Cell, Rectangle, Walk
from couloir.base.errors import InputError, LimitReached
from couloir.base.graphs import strong_components
from couloir.base.limits import run_job
from couloir.checking.check import check_with
from couloir.diagnosis.concessions import dropped_lines
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.fix_search import FixSearch
from couloir.diagnosis.nearness import near
from couloir.diagnosis.results import Balance, Diagnosis, Edit, Fault, Fix, Mend, Obstacle
from couloir.diagnosis.room_offers import with_rooms
from couloir.diagnosis.tile_changes import TileChange, TriedFix, cells_at_fault, changes_for
from couloir.diagnosis.unfinished import completed, so_far
from couloir.diagnosis.wording import change_text, completing_text, fault_text, open_area_text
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
    try:
        inspection = Inspection(book, strict, careful=True)
    except InputError:
        if not (begun := so_far(book, strict)):
            raise
        yield from _without_an_exit(*begun)
        return
    result = inspection.result
    found = Diagnosis(result.verdict, result.intended, result.furthest, shortfalls=result.shortfalls)
    if whole := completed(inspection):
        inspection, found = whole, replace(found, intended="unfinished", unfinished="route")
    yield replace(found, fewest_edits=0 if result.ok else None)
    if result.ok:
        return
    found, parts = _with_faults(found, inspection, inspection.faults)
    yield found
    if limit is None:
        limit = 1 if inspection.game.strip.size > LONG_BOOK else DEFAULT_FIXES
    if limit:
        yield from _with_fixes(found, book, inspection, parts, limit)


def _without_an_exit(furthest: Walk, inspection: Inspection | None) -> Iterator[Diagnosis]:
    """A side trip is no fault yet, since its weapon may serve on a page to come."""
    found = Diagnosis("none", furthest=furthest, unfinished="book")
    yield found
    if inspection:
        faults = [fault for fault in inspection.faults if fault.kind != "detour"]
        found = replace(found, intended="unfinished" if inspection.book.route else None)
        yield replace(_with_faults(found, inspection, faults)[0], rooms=())


def _with_fixes(
    found: Diagnosis, book: Book, draft: Inspection, parts: Sequence[Fault], limit: int
) -> Iterator[Diagnosis]:
    """`draft` inspects the book, with its route completed if it was unfinished."""
    explanations = (obstacle.explanation for obstacle in found.obstacles)
    suspects = [cell for each in explanations for cause in (*each.causes, *each.also) for cell in cause.cells]
    search = FixSearch(draft, draft.game.path(suspects))
    for _round in search.rounds.run():
        if not draft.is_short:
            yield replace(found, faults=_with_mends(parts, draft, search.rounds.best))
    if first := search.for_now():  # which stands if a limit cuts the proof short
        faults = _with_mends(parts, draft, first.fix)
        yield replace(found, faults=faults, fixes=(_fix(book, draft, first.fix, first.balance),))
    if not draft.result.ok and (least := search.prove()) and not found.unfinished:
        found = replace(found, fewest_edits=len(least.fix.edits), places=tuple(map(draft.game.walk, least.places)))
    for _rank, balance, fix in islice(search.fixes(), limit):
        if not found.fixes:
            found = replace(found, faults=_with_mends(parts, draft, fix))
        yield (found := replace(found, fixes=(*found.fixes, _fix(book, draft, fix, balance))))
    if not found.fixes:
        yield replace(found, faults=_with_mends(parts, draft, search.rounds.best))


def _with_faults(found: Diagnosis, inspection: Inspection, told: Sequence[PathFault]) -> tuple[Diagnosis, list[Fault]]:
    """The diagnosis with its faults; and a `Fault` for each of those `told`, of which an open area has many."""
    leaks = with_rooms(inspection.game, [path_fault.leak for path_fault in told if path_fault.leak])
    unplaced = iter(leaks)
    barred = [fault.cells for fault in told if _refused_steps(fault)]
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
        for path_fault in told
    ]
    rooms = _sufficient_rooms(inspection, parts)
    parts = [_as_open_area(inspection, told, parts, index) for index in range(len(parts))]
    groups = _groups(inspection, told, [set()] * len(parts))
    faults = tuple(_joined([parts[index] for index in group]) for group in groups)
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


def _as_open_area(inspection: Inspection, told: Sequence[PathFault], parts: Sequence[Fault], index: int) -> Fault:
    """An open area is told once, with one leak to show for it, and any other that has a room of its own to offer."""
    area = [told.index(each) for each in inspection.area_of(told[index])]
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


def _fix(book: Book, draft: Inspection, fix: TriedFix, balance: Balance) -> Fix:
    mended, mends = fix.after.book, _mends(draft, fix.changes)
    route = draft.game.walk(fix.after.path) if mended.route != book.route else None
    if draft.book.route != book.route:
        *_drawn, last = filter(None, book.route)
        mends += (Mend((), completing_text(last), (last,)),)
    dropped = tuple(f"{key}: {cell}" for key, cell in dropped_lines(book, mended))
    edits = tuple(edit for mend in mends for edit in mend.edits)
    return Fix(edits, mends, replace(mended, route=route or book.route), balance, route, dropped)


def _mends(draft: Inspection, changes: Iterable[TileChange]) -> tuple[Mend, ...]:
    """In the order of the book, with the lines last."""
    mends = []
    for change in sorted(changes, key=lambda change: (not change.edits, min(change.edits or change.aimed_at))):
        edits = tuple(Edit(draft.game.strip.cell(cell), tile) for cell, tile in change.edits.items())
        text = change.note or change_text(draft.book, edits, makes_room=change.makes_room)
        mends.append(Mend(edits, text, () if edits else draft.game.walk(sorted(change.aimed_at))))
    return tuple(mends)


def _with_mends(parts: Sequence[Fault], draft: Inspection, attempt: TriedFix) -> tuple[Fault, ...]:
    """Give each fault all the changes that it takes."""
    needed = changes_for(draft, attempt.changes, cells_at_fault(attempt.after, attempt.after.faults))
    faults = []
    for group in _groups(draft, draft.faults, needed):
        mends = _mends(draft, (attempt.changes[index] for index in set().union(*(needed[each] for each in group))))
        mend = Mend(tuple(edit for each in mends for edit in each.edits), " ".join(each.text for each in mends))
        is_mended = all(needed[index] for index in group)
        faults.append(replace(_joined([parts[index] for index in group]), mend=mend if is_mended else None))
    return tuple(faults)


def _groups(inspection: Inspection, faults: Sequence[PathFault], needed: Sequence[set[int]]) -> list[list[int]]:
    """The faults that are one mistake, by index: those of one change or one open area, and leaks mended together."""
    areas = [inspection.area_of(fault)[:1] for fault in faults]
    mended = [set(fault.cells if fault.leak and changes else ()) for fault, changes in zip(faults, needed, strict=True)]

    def linked(one: int) -> Iterator[int]:
        for other, area in enumerate(areas):
            if needed[one] & needed[other] or (area and area == areas[one]) or len(mended[one] & mended[other]) > 1:
                yield other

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
