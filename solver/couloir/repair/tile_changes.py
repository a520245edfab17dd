"""A change to a book, and which of several changes it takes to be rid of one fault."""

from collections.abc import Sequence
from dataclasses import dataclass

from couloir.analysis.faults import Inspection, PathFault
from couloir.book import Book, Cell
from couloir.errors import InputError
from couloir.repair.variants import Edits

_RECHECKED = 2000  # cells


@dataclass(frozen=True)
class TileChange:
    edits: Edits
    frees: bool = False  # it turns part of the walk into a room
    others: tuple[Edits, ...] = ()  # would have done as well
    aim: frozenset[int] = frozenset()  # the cells of the fault that it was made for
    left: frozenset[int] = frozenset()  # the cells of the faults that remain afterwards


def edited(inspection: Inspection, changes: Sequence[Edits]) -> Book:
    tiles: dict[Cell, str] = {
        inspection.game.strip.cell(cell): tile for edits in changes for cell, tile in edits.items()
    }
    return inspection.book.with_tiles(tiles)


def inspect_after(inspection: Inspection, changes: Sequence[TileChange]) -> Inspection | None:
    """None if the layout is no longer a book."""
    try:
        return Inspection(edited(inspection, [change.edits for change in changes]), inspection.strict)
    except InputError:
        return None


def cells_at_fault(inspection: Inspection, faults: Sequence[PathFault]) -> frozenset[int]:
    """Both ways of a leak count, since after a change the walk may take the other."""
    cells: set[int] = set()
    for fault in faults:
        cells.update([inspection.path[index] for index in fault.steps] or fault.cells)
        cells.update(inspection.game.path(fault.leak.second[1:-1]) if fault.leak else ())
    return frozenset(cells)


def changes_for(inspection: Inspection, fault: PathFault, changes: Sequence[TileChange]) -> list[int]:
    """By index: the change after which the fault is gone, behind the earlier ones that worked at the same place.

    It is empty if the fault outlasts them all.
    """
    at_fault = cells_at_fault(inspection, [fault])
    last = next((index for index, change in enumerate(changes) if change.left.isdisjoint(at_fault)), None)
    if last is None:
        return []
    needed, place = [last], at_fault | changes[last].aim
    for index in reversed(range(last)):
        if not place.isdisjoint({*changes[index].aim, *changes[index].edits}):
            needed.insert(0, index)
            place |= changes[index].aim
    # A change elsewhere may have helped too, as under a budget. A long book is spared the `check` that tells.
    if len(needed) <= last and inspection.game.strip.size <= _RECHECKED:
        after = inspect_after(inspection, [changes[index] for index in needed])
        if after is None or not after.path or not at_fault.isdisjoint(cells_at_fault(after, after.faults)):
            return list(range(last + 1))
    return needed
