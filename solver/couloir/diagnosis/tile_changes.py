"""A change, which is some edits with one purpose, and which changes of a fix belong to which of the draft's faults.

Every change alters the path and its faults. So a fault is followed from one edited book to the next by its cells.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from couloir.base.book import Book
from couloir.base.errors import InputError
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.stretch import apart
from couloir.diagnosis.variants import Edits

_RECHECKED = 200  # cells, in the longest book for which `changes_for` confirms its answer


@dataclass(frozen=True)
class TileChange:
    edits: Edits
    cures: tuple[PathFault, ...] = ()  # of the book that it was made for
    cost: float = 0.0  # as the ranking has it
    chores: int = 0
    makes_room: bool = False  # it turns part of the walk into a room
    is_quiet: bool = False  # it changes one cell's status and nothing else
    is_last: bool = False  # the screening found nothing left wrong round it
    alternatives: tuple["TileChange", ...] = ()  # that would have done as well
    aimed_at: frozenset[int] = frozenset()  # the cells of the faults that it was made for


def edited(inspection: Inspection, changes: Iterable[TileChange]) -> Book:
    cell_at = inspection.game.strip.cell
    return inspection.book.with_tiles({cell_at(cell): tile for each in changes for cell, tile in each.edits.items()})


def inspect_after(inspection: Inspection, changes: Iterable[TileChange]) -> Inspection | None:
    """The inspection of the changed book, or None if its layout is no longer that of a book."""
    try:
        return Inspection(edited(inspection, changes), inspection.strict, careful=True)
    except InputError:
        return None


def combined(inspection: Inspection, earlier: Sequence[TileChange], later: Sequence[TileChange]) -> list[TileChange]:
    """All the changes, less each edit that a later one overwrites, and each that only brings back the draft's tile."""
    last = {cell: change for change in (*earlier, *later) for cell in change.edits}
    book, cell_at = inspection.book, inspection.game.strip.cell
    kept = []
    for change in (*earlier, *later):
        edits = {
            cell: tile
            for cell, tile in change.edits.items()
            if last[cell] is change and tile != book.tile(cell_at(cell))
        }
        if edits:
            kept.append(change if edits == change.edits else replace(change, edits=edits, alternatives=()))
    return kept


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
    and a fault that went with no change of its own belongs to the nearest change.
    """
    game = inspection.game
    cells = [cells_at_fault(inspection, [fault]) for fault in inspection.faults]
    needed: list[set[int]] = [set() for _each in cells]
    if not changes:
        return needed

    def distance(fault: int, change: int) -> tuple[int, int]:
        own, aimed = sorted(cells[fault]), sorted({*changes[change].aimed_at, *changes[change].edits})
        return -len(cells[fault].intersection(aimed)), min(apart(game, one, other) for one in own for other in aimed)

    for index, change in enumerate(changes):
        owners = [number for number, fault in enumerate(inspection.faults) if fault in change.cures]
        for fault in owners or [min(range(len(cells)), key=lambda fault: distance(fault, index))]:
            needed[fault].add(index)
    for fault, indices in enumerate(needed):
        if not cells[fault].isdisjoint(unmended):
            indices.clear()
            continue
        if not indices:
            indices.add(min(range(len(changes)), key=lambda change: distance(fault, change)))
        # A change elsewhere may have helped too, as under a budget. A longer book is spared the `check` that tells.
        if len(indices) < len(changes) and game.strip.size <= _RECHECKED:
            after = inspect_after(inspection, [changes[index] for index in sorted(indices)])
            if after is None or not after.path or not cells[fault].isdisjoint(cells_at_fault(after, after.faults)):
                indices.update(range(len(changes)))
    return needed
