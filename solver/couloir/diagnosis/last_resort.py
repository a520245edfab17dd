"""Plain edits for the faults that the search has left: ground in place of what bars the path, and walls across leaks.

They are not screened and spare no idea, but a fix that loses one is better than no fix.
"""

from collections.abc import Iterator

from couloir.base.book import EMPTY
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.stock import Stock
from couloir.diagnosis.stretch import near
from couloir.diagnosis.tile_changes import TileChange, cells_at_fault
from couloir.diagnosis.variants import Edits
from couloir.diagnosis.walling_off import barrier, walls_for
from couloir.explain.explanation import Moment


def plain_changes(inspection: Inspection, stock: Stock) -> Iterator[TileChange]:
    """One for each obstacle and each leak that has any."""
    game, book = inspection.game, inspection.book
    kept = stock.fixed.union(game.path(book.required))
    for fault in inspection.faults:
        for option in _options(inspection, stock, fault):
            edits = {
                cell: tile
                for cell, tile in option.items()
                if cell not in kept and tile != book.tile(game.strip.cell(cell))
            }
            if edits:
                yield TileChange(edits, (fault,), aimed_at=cells_at_fault(inspection, [fault]))
                break


def _options(inspection: Inspection, stock: Stock, fault: PathFault) -> Iterator[Edits]:
    """The mildest first."""
    game, on_path, wall = inspection.game, set(inspection.path), barrier(stock) or EMPTY

    def is_plain(cell: int) -> bool:
        tile = game.book.tile(game.strip.cell(cell))
        return tile in stock.habits.inert and tile not in stock.habits.harmful

    if fault.kind == "obstacle":
        yield {cell: EMPTY for cell in fault.cells if not is_plain(cell)}
        explainer = inspection.explainer(near(game, fault.cells))
        moment = Moment(inspection.states[max(0, fault.steps[0] - 1)])
        for cause in game.path(explainer.cell(fault.cells[0], moment).cells):
            if not is_plain(cause):
                yield {cause: EMPTY if cause in on_path else wall}
    elif fault.leak and fault.leak.second:
        own, second = game.path(fault.leak.first), game.path(fault.leak.second)
        yield from ({cell: wall} for cell in second if cell not in on_path and not inspection.area_of(fault))
        yield from (change.edits for change in walls_for(inspection, stock, [fault]))
        # The second way has no ground of its own: it leaps, or joins two cells of the path that touch.
        yield from ({cell: EMPTY} for cell in second if not is_plain(cell))
        yield from ({cell: wall} for cell in own[1:-1] if not inspection.is_spelled_out)
