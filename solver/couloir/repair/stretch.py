"""The part of a inspection's path that lies round a fault, which is all that the screening looks at."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from couloir.analysis.faults import Inspection, PathFault
from couloir.asp.open_tiles import around, cells_on
from couloir.game.game import Path
from couloir.repair.masks import union

_WIDEST = 16  # pages


@dataclass(frozen=True)
class Stretch:
    first: int  # where it begins in the whole path
    path: Path
    pages: range  # that walks may use
    owed: int  # the fluents that the path gains here and that it reads afterwards


def stretch_round(
    inspection: Inspection, faulty: Collection[int], edited: Collection[int], target: PathFault
) -> Stretch:
    """It has a margin round the faulty cells, and takes in the edited ones."""
    game, states = inspection.game, inspection.states
    margined = around(inspection.book, [cell.page for cell in game.walk(faulty)])
    near = around(inspection.book, [*margined, *(cell.page for cell in game.walk(edited))], margin=False)
    first, last, pages = _bounds(inspection, near, target)
    gained = states[last].fluents & ~states[first].fluents & ~game.thresholds
    later = (game.move(*step) for step in pairwise(inspection.path[last:])) if gained else ()
    return Stretch(
        first, inspection.path[first : last + 1], pages, gained & union(move.reads for move in later if move)
    )


def _bounds(inspection: Inspection, near: range, target: PathFault) -> tuple[int, int, range]:
    book, path = inspection.book, inspection.path
    nearby = cells_on(book, near)
    inside = [index for index, cell in enumerate(path) if cell in nearby]
    # What a counter loses in one place may be missed anywhere after it.
    if inspection.game.counters or not inside:
        return 0, len(path) - 1, book.page_numbers
    first, last = inside[0], inside[-1]
    visited = around(book, [*near, *(cell.page for cell in inspection.game.walk(path[first:last]))], margin=False)
    if len(visited) <= max(_WIDEST, len(near)) or not target.steps:
        return first, last, visited
    # The path goes far away and comes back, so only its visit to the fault is looked at.
    first, last = target.steps[0], target.steps[-1]
    while first > 0 and path[first - 1] in nearby:
        first -= 1
    while last + 1 < len(path) and path[last + 1] in nearby:
        last += 1
    return first, last, near
