"""A change, which is one or two edits with one purpose, and which changes of a fix belong to which fault.

Every change alters the path and its faults. So a fault is followed from one edited book to the next by its cells.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from couloir.analysis.faults import Inspection, PathFault
from couloir.book import Book
from couloir.errors import InputError
from couloir.repair.variants import Edits

_RECHECKED = 2000  # cells, in the longest book for which `changes_for` confirms its answer


@dataclass(frozen=True)
class TileChange:
    edits: Edits
    makes_room: bool = False  # it turns part of the walk into a room
    alternatives: tuple[Edits, ...] = ()  # edits that would have done as well
    aimed_at: frozenset[int] = frozenset()  # the cells of the fault that it was made for
    remaining: frozenset[int] = frozenset()  # the cells of the faults that remain afterwards


def edited(inspection: Inspection, changes: Sequence[TileChange]) -> Book:
    cell_at = inspection.game.strip.cell
    return inspection.book.with_tiles({cell_at(cell): tile for each in changes for cell, tile in each.edits.items()})


def inspect_after(inspection: Inspection, changes: Sequence[TileChange]) -> Inspection | None:
    """The inspection of the changed book, or None if its layout is no longer that of a book."""
    try:
        return Inspection(edited(inspection, changes), inspection.strict)
    except InputError:
        return None


def cells_at_fault(inspection: Inspection, faults: Sequence[PathFault]) -> frozenset[int]:
    """The cells of these faults. Both ways of a leak count, since after a change the path may take the other."""
    cells: set[int] = set()
    for fault in faults:
        cells.update([inspection.path[index] for index in fault.steps] or fault.cells)
        cells.update(inspection.game.path(fault.leak.second[1:-1]) if fault.leak else ())
    return frozenset(cells)


def changes_for(inspection: Inspection, fault: PathFault, changes: Sequence[TileChange]) -> list[int]:
    """The indices of the changes that it takes to be rid of one fault, or none if it outlasts them all.

    They are the change after which the fault is gone, and the earlier ones that worked on the same cells.
    """
    at_fault = cells_at_fault(inspection, [fault])
    last = next((index for index, change in enumerate(changes) if change.remaining.isdisjoint(at_fault)), None)
    if last is None:
        return []
    needed, cells = [last], at_fault | changes[last].aimed_at
    for index in reversed(range(last)):
        if not cells.isdisjoint({*changes[index].aimed_at, *changes[index].edits}):
            needed.insert(0, index)
            cells |= changes[index].aimed_at
    # A change elsewhere may have helped too, as under a budget. A long book is spared the `check` that tells.
    if len(needed) <= last and inspection.game.strip.size <= _RECHECKED:
        after = inspect_after(inspection, [changes[index] for index in needed])
        if after is None or not after.path or not at_fault.isdisjoint(cells_at_fault(after, after.faults)):
            return list(range(last + 1))
    return needed
