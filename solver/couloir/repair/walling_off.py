"""Fixing a book with many routes: keep one winning walk, and shut the cells that the others use, one by one.

This finds fixes in which no edit helps until the alternatives are made too. Each edit costs a `check`, so the effort is
bounded, and a long book gets few.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from couloir.analysis.faults import Inspection
from couloir.game.game import Path
from couloir.repair.candidates import locked_cells
from couloir.repair.tile_changes import TileChange, cells_at_fault, inspect_after
from couloir.search.finder import Finder

_MOST_CHECKS = 60
_EFFORT = 12_000  # checks times cells
_MOST_TILES = 2


def wall_off(inspection: Inspection, tried: Sequence[TileChange]) -> list[TileChange]:
    """Changes that make the book sound, or none. The tiles of `tried` are used if the book has no unsafe one."""
    if inspection.result.verdict != "several" or inspection.result.intended == "illegal":
        return []
    tiles = _barriers(inspection) + [tile for change in tried for tile in change.edits.values()]
    attempts = (
        attempt
        for tile in list(dict.fromkeys(tiles))[:_MOST_TILES]
        for walk in _walks_to_keep(inspection)
        for attempt in _attempts(inspection, walk, tile)
    )
    return next(filter(None, islice(attempts, min(_MOST_CHECKS, _EFFORT // inspection.game.strip.size))), [])


def _barriers(inspection: Inspection) -> list[str]:
    """The tiles that are unsafe wherever the book prints them; the blocked ones first, then the commonest."""
    unsafe = inspection.game.unsafe_cells(inspection.game.opening)
    tiles = [inspection.book.tile(cell) for cell in inspection.book.cells()]
    passable = {tile for cell, tile in enumerate(tiles) if cell not in unsafe}
    blocked = {tiles[cell] for cell, status in unsafe.items() if status == "blocked"}
    return sorted(set(tiles) - passable, key=lambda tile: (tile not in blocked, -tiles.count(tile), tile))


def _walks_to_keep(inspection: Inspection) -> list[Path]:
    if inspection.book.route:
        return [inspection.path]
    walks = [Finder.of_wins(inspection.game).shortest(), *map(inspection.game.path, inspection.result.routes)]
    return [list(walk) for walk in dict.fromkeys(tuple(walk) for walk in walks if walk)]


def _attempts(inspection: Inspection, walk: Path, tile: str) -> Iterator[list[TileChange]]:
    """Print the tile on one cell of another route at a time. After each `check`, yield the fix, or [] if not yet."""
    spared = {*walk, *locked_cells(inspection.game)}
    changes: list[TileChange] = []
    latest = inspection
    while latest.result.verdict == "several":
        rivals = (cell for route in latest.result.routes for cell in inspection.game.path(route))
        if (cell := next((cell for cell in rivals if cell not in spared), None)) is None:
            return
        spared.add(cell)
        aimed_at = cells_at_fault(latest, [fault for fault in latest.faults if cell in fault.cells])
        after = inspect_after(inspection, [*changes, TileChange({cell: tile})])
        if after and after.game.wins(walk):
            changes.append(TileChange({cell: tile}, aimed_at=aimed_at, remaining=cells_at_fault(after, after.faults)))
            latest = after
        yield changes if latest.result.ok else []
