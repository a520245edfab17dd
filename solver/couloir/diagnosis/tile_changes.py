"""A change, which is some edits with one purpose, and which changes of a fix belong to which of the draft's faults.

Every change alters the path and its faults. So a fault is followed from one edited book to the next by its cells.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from couloir.base.book import Book
from couloir.base.errors import InputError
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import Edits
from couloir.diagnosis.nearness import distance
from couloir.diagnosis.ranking import Rank


@dataclass(frozen=True)
class TileChange:
    edits: Edits
    aimed_at: frozenset[int]  # the cells of the faults that it was made for
    cures: tuple[PathFault, ...] = ()  # of the book that it was made for
    estimate: tuple[Rank, tuple[int, ...]] = (Rank(0, 0, 0, 0, 0), ())  # with what decides between equal ranks
    makes_room: bool = False  # it turns part of the walk into a room
    reroutes: bool = False  # the walk then goes another way
    alternatives: tuple["TileChange", ...] = ()  # that seem to end the same fault, the best first
    note: str = ""  # in place of edits, what it does to a line of the book


class TriedFix(NamedTuple):
    """Some changes to a draft, and the inspection of the book that they make. It is a fix if `check` accepts that."""

    changes: Sequence[TileChange]
    after: Inspection

    @property
    def edits(self) -> Edits:
        return edits_of(self.changes)


def edits_of(changes: Iterable[TileChange]) -> Edits:
    return {cell: tile for change in changes for cell, tile in change.edits.items()}


def edited(inspection: Inspection, edits: Edits) -> Book:
    return inspection.book.with_tiles({inspection.game.strip.cell(cell): tile for cell, tile in edits.items()})


def attempted(draft: Inspection, changes: Sequence[TileChange], *, careful: bool = True) -> TriedFix | None:
    """None if the layout is no longer that of a book. An edit that a later one overwrites, or undoes, is left out."""
    book, cell_at = draft.book, draft.game.strip.cell
    edits = {cell: tile for cell, tile in edits_of(changes).items() if tile != book.tile(cell_at(cell))}
    own = [{cell: tile for cell, tile in change.edits.items() if edits.get(cell) == tile} for change in changes]
    kept = [replace(change, edits=each) for change, each in zip(changes, own, strict=True) if each]
    try:
        return TriedFix(kept, Inspection(edited(draft, edits), draft.strict, careful=careful))
    except InputError:
        return None


def cells_at_fault(inspection: Inspection, faults: Iterable[PathFault]) -> frozenset[int]:
    """The cells of these faults. Both ways of a leak count, since after a change the path may take the other."""
    cells: set[int] = set()
    for fault in faults:
        cells.update([inspection.path[index] for index in fault.steps] or fault.cells)
        cells.update(inspection.game.path(fault.leak.second[1:-1]) if fault.leak else ())
    return frozenset(cells)


def changes_for(inspection: Inspection, changes: Sequence[TileChange], unmended: frozenset[int]) -> list[set[int]]:
    """For each of the draft's faults, the indices of the changes that it takes; none if it has `unmended` cells.

    A change belongs to the faults that it was made for. One that was made for a later fault belongs to the nearest,
    and a fault that went with no change of its own belongs to the nearest change. Under a counter, any may help any.
    """
    game = inspection.game
    cells = [cells_at_fault(inspection, [fault]) for fault in inspection.faults]
    needed = [
        {index for index, change in enumerate(changes) if own <= change.aimed_at or game.counters} for own in cells
    ]

    def gap(fault: int, change: int) -> int:
        return distance(game, cells[fault], changes[change].edits or changes[change].aimed_at)

    for index in set(range(len(changes))).difference(*needed) if cells else ():
        needed[min(range(len(cells)), key=lambda fault: gap(fault, index))].add(index)
    for fault, indices in enumerate(needed):
        if not cells[fault].isdisjoint(unmended):
            indices.clear()
        elif changes and not indices:
            indices.add(min(range(len(changes)), key=lambda change: gap(fault, change)))
    return needed
