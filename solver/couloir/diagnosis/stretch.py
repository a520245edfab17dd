"""The part of the path that lies round a fault. Edits are screened on it alone, so a long book costs no more."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import union
from couloir.diagnosis.variant_graph import passage_of
from couloir.game.game import Game, Path
from couloir.game.moves import Step
from couloir.rules.facts import LARGE_PAGE
from couloir.rules.open_tiles import around, cells_on

_WIDEST = 16  # pages
_BLOCK = 6  # cells along the side of the squares into which a large page is cut


class Stretch(NamedTuple):
    first: int  # where it begins in the whole path
    path: Path
    cells: Collection[int]  # that walks may use
    needed_later: int  # the fluents that the path gains here and that it reads afterwards

    def arrivals_of(self, fault: PathFault) -> list[int]:
        """The fault's steps that lie in the stretch, as indices into its path."""
        return [index - self.first for index in fault.steps if 0 <= index - self.first < len(self.path)]

    def passages_of(self, fault: PathFault) -> list[Step]:
        return [passage_of((self.path[index - 1], self.path[index])) for index in self.arrivals_of(fault) if index]


def near(game: Game, cells: Iterable[int], *, margin: bool = True) -> Collection[int]:
    """The whole spreads of these cells and of all between them, with a margin; or a part of them, if they are large."""
    strip, cells = game.strip, list(cells)
    if strip.area <= LARGE_PAGE:
        return cells_on(
            game.book, around(game.book, [strip.cell(min(cells)).page, strip.cell(max(cells)).page], margin=margin)
        )
    rows, reach = strip.rows, range(-margin, margin + 1)
    blocks = {(cell // rows // _BLOCK, cell % rows // _BLOCK) for cell in cells}
    blocks = {(x + right, y + down) for x, y in blocks for right in reach for down in reach}
    return {
        column * rows + row
        for x, y in blocks
        for column in range(max(0, x * _BLOCK), min(strip.size // rows, (x + 1) * _BLOCK))
        for row in range(max(0, y * _BLOCK), min(rows, (y + 1) * _BLOCK))
    }


def apart(game: Game, one: int, other: int) -> int:
    rows = game.strip.rows
    return abs(one // rows - other // rows) + abs(one % rows - other % rows)


def read_along(game: Game, path: Path, skipped: Collection[int] = ()) -> int:
    """The fluents that decide whether the steps of a path are legal, apart from the arrivals with these indices."""
    moves = enumerate(map(game.move, path, path[1:]), 1)
    return union(move.reads for index, move in moves if move and index not in skipped)


def stretch_round(inspection: Inspection, target: PathFault, edited: Collection[int]) -> Stretch:
    """The stretch that has a margin round the fault, and takes in the edited cells."""
    game, path, states = inspection.game, inspection.path, inspection.states
    first, last, cells = _bounds(game, path, near(game, [*near(game, target.cells), *edited], margin=False), target)
    gained = states[last].fluents & ~states[first].fluents & ~game.thresholds
    return Stretch(first, path[first : last + 1], cells, gained and gained & read_along(game, path[last:]))


def _bounds(game: Game, path: Path, nearby: Collection[int], target: PathFault) -> tuple[int, int, Collection[int]]:
    """The path's first and last index on the `nearby` cells, and those with all that it visits between the two."""
    inside = [index for index, cell in enumerate(path) if cell in nearby]
    # What a counter loses in one place may be missed anywhere after it.
    if game.counters or not inside:
        return 0, len(path) - 1, range(game.strip.size)
    first, last = inside[0], inside[-1]
    visited = near(game, [*nearby, *path[first:last]], margin=False)
    if len(visited) <= max(_WIDEST * min(game.strip.area, LARGE_PAGE // 4), len(nearby)) or not target.steps:
        return first, last, visited
    # The path goes far away and comes back, so only its visit to the fault is looked at.
    first, last = target.steps[0], target.steps[-1]
    while first > 0 and path[first - 1] in nearby:
        first -= 1
    while last + 1 < len(path) and path[last + 1] in nearby:
        last += 1
    return first, last, nearby
