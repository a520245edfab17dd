"""Mending an open area, where no one edit helps much: keep the path, and wall the ground that touches it twice."""

from collections import defaultdict
from collections.abc import Sequence

from couloir.base.graphs import closure
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.stock import Stock
from couloir.diagnosis.tile_changes import TileChange


def walls_for(inspection: Inspection, stock: Stock, faults: Sequence[PathFault]) -> list[TileChange]:
    """One change that shuts these leaks, or none. Every cell beside the path is walled, unless it can be spared."""
    game, on_path = inspection.game, set(inspection.path)
    seeds = {cell for fault in faults if fault.leak for cell in game.path(fault.leak.second)} - on_path
    joined: dict[int, set[int]] = defaultdict(set)

    def onward(cell: int) -> list[int]:
        return [move.target for move in game.moves_from(cell) if move.target not in on_path]

    ground = closure(seeds, onward)
    for cell in (*ground, *on_path):
        for move in game.moves_from(cell):
            if {cell, move.target} & ground:
                joined[cell].add(move.target)
                joined[move.target].add(cell)
    walls = {cell for cell in ground if joined[cell] & on_path} - stock.fixed
    for cell in sorted(walls, key=lambda cell: (len(joined[cell]), cell)):
        pocket = closure([cell], lambda each: joined[each] - on_path - walls)
        if len({other for each in pocket for other in joined[each] & on_path}) <= 1:
            walls.remove(cell)
    tile = barrier(stock)
    return [TileChange(dict.fromkeys(sorted(walls), tile), tuple(faults))] if walls and tile else []


def barrier(stock: Stock) -> str | None:
    """A tile that is unsafe and takes part in nothing: a blocking one if there is any, and the book's commonest."""
    habits = stock.habits
    inert = [tile for tile in habits.tiles if tile in habits.harmful and tile in habits.inert]
    return min(
        inert,
        key=lambda tile: (tile not in habits.blocking, stock.is_creature(tile), -stock.census[tile]),
        default=None,
    )
