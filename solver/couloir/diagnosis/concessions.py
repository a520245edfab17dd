"""Fixes in which the author's lines give way: the route moves round a fault, or a false line is dropped."""

from collections.abc import Iterator
from dataclasses import replace

from couloir.base.book import Book, Cell
from couloir.checking.forks import forks
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.tile_changes import TileChange, TriedFix
from couloir.diagnosis.wording import dropping_text, rerouting_text

_LEEWAY = 2  # steps on each side of a refused one, which the route may make otherwise


def loosened(draft: Inspection) -> Book | None:
    """The draft with "..." in the place of its route at each fault; None if no fault lies on a `route:` line."""
    game, path = draft.game, draft.path
    entrance, way_out = game.ends
    if not draft.book.route or not any(fault.steps or fault.kind == "ends" for fault in draft.faults):
        return None
    loose = set[int]()  # arrivals, by index
    for fault in draft.faults:
        leeway = range(1) if fault.leak else range(1 - _LEEWAY, 1 + _LEEWAY)
        loose.update(index + offset for index in fault.steps for offset in leeway)
    first = path.index(entrance) if entrance in path else 0
    last = path.index(way_out, first) if way_out in path[first:] else len(path) - 1
    stops: list[int | None] = [entrance] if path[first] == entrance else [entrance, None, path[first]]
    for index in range(first + 1, last + 1):
        if index in loose and stops[-1] is not None:
            stops.append(None)
        if index == last or not loose.issuperset((index, index + 1)):
            stops.append(path[index])
    stops += [] if path[last] == way_out else [None, way_out]
    return replace(draft.book, route=tuple(None if stop is None else game.strip.cell(stop) for stop in stops))


def with_its_route(draft: Inspection, fix: TriedFix) -> TriedFix | None:
    """A fix of the loosened draft as one of the draft, with a note for each move of the route; None if it has none."""
    game = draft.game
    old, new = game.walk(draft.path), game.walk(fix.after.path)
    notes = [
        TileChange({}, frozenset(game.path((*fork.first, *fork.second))), note=rerouting_text(fork, old, new))
        for fork in forks(old, new)
    ]
    return fix._replace(changes=[*fix.changes, *notes]) if notes else None


def without_lines(book: Book) -> Book:
    return replace(book, required=(), traps=())


def with_its_lines(draft: Inspection, fix: TriedFix) -> TriedFix | None:
    """The same for a fix of the draft without its `require:` and `trap:` lines. Those that hold are put back."""
    book = replace(fix.after.book, required=draft.book.required, traps=draft.book.traps)
    result = Inspection(book, draft.strict).result
    book = replace(
        book,
        required=tuple(cell for cell in book.required if cell not in result.broken_requirements),
        traps=tuple(cell for cell in book.traps if cell not in result.broken_traps),
    )
    notes = [
        TileChange({}, frozenset(draft.game.path([cell])), note=dropping_text(key, cell))
        for key, cell in dropped_lines(draft.book, book)
    ]
    after = Inspection(book, draft.strict, careful=True)
    return TriedFix([*fix.changes, *notes], after) if notes and after.result.ok else None


def dropped_lines(draft: Book, mended: Book) -> Iterator[tuple[str, Cell]]:
    yield from (("require", cell) for cell in draft.required if cell not in mended.required)
    yield from (("trap", cell) for cell in draft.traps if cell not in mended.traps)
