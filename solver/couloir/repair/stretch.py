"""The part of the path that lies round a fault. Edits are screened on it alone, so a long book costs no more."""

from collections.abc import Collection
from typing import NamedTuple

from couloir.analysis.faults import Inspection, PathFault
from couloir.asp.open_tiles import around, cells_on
from couloir.game.game import Game, Path
from couloir.game.moves import Step
from couloir.repair.masks import union
from couloir.repair.variant_graph import passage_of

_WIDEST = 16  # pages


class Stretch(NamedTuple):
    first: int  # where it begins in the whole path
    path: Path
    pages: range  # that walks may use
    needed_later: int  # the fluents that the path gains here and that it reads afterwards

    def arrivals_of(self, fault: PathFault) -> list[int]:
        """The fault's steps that lie in the stretch, as indices into its path."""
        return [index - self.first for index in fault.steps if 0 <= index - self.first < len(self.path)]

    def passages_of(self, fault: PathFault) -> list[Step]:
        return [passage_of((self.path[index - 1], self.path[index])) for index in self.arrivals_of(fault) if index]


def read_along(game: Game, path: Path) -> int:
    """The fluents that decide whether the steps of a path are legal."""
    return union(move.reads for move in map(game.move, path, path[1:]) if move)


def stretch_round(
    inspection: Inspection, faulty: Collection[int], edited: Collection[int], target: PathFault
) -> Stretch:
    """The stretch that has a margin round the faulty cells, and takes in the edited ones."""
    game, path, states = inspection.game, inspection.path, inspection.states
    margined = around(game.book, [cell.page for cell in game.walk(faulty)])
    near = around(game.book, [*margined, *(cell.page for cell in game.walk(edited))], margin=False)
    first, last, pages = _bounds(game, path, near, target)
    gained = states[last].fluents & ~states[first].fluents & ~game.thresholds
    return Stretch(first, path[first : last + 1], pages, gained and gained & read_along(game, path[last:]))


def _bounds(game: Game, path: Path, near: range, target: PathFault) -> tuple[int, int, range]:
    """The path's first and last index on the pages `near`, and all the pages that it visits between the two."""
    nearby = cells_on(game.book, near)
    inside = [index for index, cell in enumerate(path) if cell in nearby]
    # What a counter loses in one place may be missed anywhere after it.
    if game.counters or not inside:
        return 0, len(path) - 1, game.book.page_numbers
    first, last = inside[0], inside[-1]
    visited = around(game.book, [*near, *(cell.page for cell in game.walk(path[first:last]))], margin=False)
    if len(visited) <= max(_WIDEST, len(near)) or not target.steps:
        return first, last, visited
    # The path goes far away and comes back, so only its visit to the fault is looked at.
    first, last = target.steps[0], target.steps[-1]
    while first > 0 and path[first - 1] in nearby:
        first -= 1
    while last + 1 < len(path) and path[last + 1] in nearby:
        last += 1
    return first, last, near
