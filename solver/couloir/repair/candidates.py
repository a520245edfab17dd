"""The edits worth trying for a fault, in batches, the likeliest first.

No tile is named here. A filler is one of the book's own commonest tiles, such as its usual wall, and otherwise every
tile of the rules is tried. A batch is ground as one program, which grows fastest where cells that touch may each hold
any tile, since each may then join a pack or an army with the others. So wide batches use only fillers, and batches
with every tile use cells that do not touch.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from couloir.analysis.faults import Inspection, PathFault
from couloir.asp.open_tiles import around, cells_on
from couloir.book import EMPTY
from couloir.game.game import Game
from couloir.repair.stretch import read_along
from couloir.repair.variants import Edits

_CLOSE_CELLS = 3  # that are tried with every tile in the first batch
_FIRST_CELLS = 120  # that are tried with the fillers in the first batch
_RARE_CELLS = 12  # with the rarest tiles nearby, which are likely to act from afar
_WIDER_CELLS = 320
_THOROUGH_CELLS = 160
_SPARSE_BATCH = 20  # cells in one batch with every tile
_MOVED_TILES = 10
_REACH = 6  # columns; a guess at how far a tile acts
_FILLER_CLASSES = ("terrain", "villain", "weakling")


def locked_cells(game: Game) -> set[int]:
    """The cells that a `lock:` line keeps from being edited."""
    return {cell for lock in game.book.locks for cell in game.strip.inside(lock)}


class Candidates:
    """`faults` are to be mended by one change. `suspects` are cells that an explanation has cited."""

    def __init__(self, inspection: Inspection, faults: Sequence[PathFault], suspects: Iterable[int] = ()) -> None:
        self._inspection, self.faults, self._suspects = inspection, faults, list(suspects)
        self._game, self._book = inspection.game, inspection.book
        self._pages = {cell.page for fault in faults for cell in self._game.walk(fault.cells)}
        self._fixed = {*self._game.ends, *locked_cells(self._game)}
        self._tried: set[frozenset[tuple[int, str]]] = set()

    def likely(self) -> list[Edits]:
        """Any tile at the fault, a filler on its spread or on a rare tile nearby, and idle weapons moved a little."""
        spread = self._nearest(around(self._book, self._pages, margin=False), _FIRST_CELLS)
        near = cells_on(self._book, around(self._book, self._pages))
        rarest = sorted(near, key=lambda cell: self.census[self.tile(cell)])[:_RARE_CELLS]
        suspects = [cell for cell in self._suspects if cell in near] + rarest
        return self._fresh(
            [
                *self._each(self._close_cells(), self._everything),
                *self._each(suspects[:_FIRST_CELLS] + spread, self.fillers),
                *(move for cell in self.idle_triggers for move in self._swaps(cell, 2)),
                *self._links(),
            ]
        )

    def wider(self) -> list[Edits]:
        """A filler on the spreads beside the fault, and uncommon tiles moved by one cell."""
        cells = self._nearest(around(self._book, self._pages), _WIDER_CELLS)
        uncommon = [cell for cell in cells if self.census[self.tile(cell)] * 50 <= self._game.strip.size]
        moved = [*self._close_cells(), *uncommon[:_MOVED_TILES]]
        return self._fresh(
            [*self._each(cells, self.fillers), *(move for cell in moved for move in self._swaps(cell, 1))]
        )

    def thorough(self) -> Iterator[list[Edits]]:
        """Every tile on every cell from which all the faults may be in reach."""
        is_small = self._game.strip.size <= _THOROUGH_CELLS
        cells = self._nearest(self._book.page_numbers if is_small else around(self._book, self._pages), 10**9)
        cells = [cell for cell in cells if is_small or all(self._reaches(cell, each) for each in self.faults)]
        rows = self._game.strip.rows
        # Like the squares of one colour on a chessboard, the cells of one queue never touch.
        queues = [[cell for cell in cells[:_THOROUGH_CELLS] if sum(divmod(cell, rows)) % 2 == odd] for odd in (0, 1)]
        for start in range(0, max(map(len, queues)), _SPARSE_BATCH):
            for queue in queues:
                if batch := self._fresh(self._each(queue[start : start + _SPARSE_BATCH], self._everything)):
                    yield batch

    def tile(self, cell: int) -> str:
        return self._book.tile(self._game.strip.cell(cell))

    @cached_property
    def census(self) -> Counter[str]:
        return Counter(tile for page in self._book.pages for row in page for tile in row)

    @cached_property
    def idle_triggers(self) -> list[int]:
        """Cells near the fault where arriving changes something, but nothing that a move of the path depends on."""
        game, read = self._game, read_along(self._game, self._inspection.path)
        near = cells_on(self._book, around(self._book, self._pages))
        idle = [
            cell
            for cell, effects in game.table.arrival_effects().items()
            if cell in near and not any(effect.fluent & read for effect in effects)
        ]
        return sorted(idle, key=self._distance)[:_MOVED_TILES]

    @cached_property
    def _everything(self) -> list[str]:
        ends = {self.tile(cell) for cell in self._game.ends}
        return [name for name in self._game.rulebook.tiles if name not in ends]

    @cached_property
    def fillers(self) -> list[str]:
        """The empty cell, and the commonest tile for each class and status."""
        unsafe = self._game.unsafe_cells(self._game.opening)
        seen = Counter((self._book.tile(cell), unsafe.get(number)) for number, cell in enumerate(self._book.cells()))
        commonest: dict[tuple[str, str | None], str] = {}
        for (name, status), count in seen.most_common():
            category = self._game.rulebook.tiles[name].category
            if 2 * count > self.census[name] and category in _FILLER_CLASSES and name in self._everything:
                commonest.setdefault((category, status), name)
        return list(dict.fromkeys([*commonest.values(), EMPTY]))

    def _close_cells(self) -> list[int]:
        """The cells that are likeliest to be wrong: the fault's own, or the mouths of a leak, and required ones."""
        target, path = self.faults[0], self._inspection.path
        cells = list(target.cells)
        if target.leak:
            ways = [self._game.path(way[1:-1]) for way in (target.leak.second, target.leak.first)]
            cells = [cell for way in ways for cell in way[:1] + way[-1:]]
        elif target.kind == "obstacle" and target.steps[0]:
            cells.append(path[target.steps[0] - 1])
        required = [cell for cell in self._game.path(self._book.required) if self._reaches(cell, target)]
        return list(dict.fromkeys(cells))[:_CLOSE_CELLS] + required[:_CLOSE_CELLS]

    def _links(self) -> Iterator[Edits]:
        """For a step that a pair of tiles may be meant to allow, as Tunnels do.

        Print the same tile at both ends; or, if the page of one end has the other end's tile just once, move it there.
        """
        target = self.faults[0]
        if target.kind in ("gap", "obstacle") and target.steps[0]:
            ends = self._inspection.path[target.steps[0] - 1 : target.steps[0] + 1]
            if target.kind == "gap":
                yield from (dict.fromkeys(ends, name) for name in self._everything)
            for end, other in (ends, ends[::-1]):
                page = self._game.strip.cell(end).page
                twins = [
                    cell for cell in cells_on(self._book, range(page, page + 1)) if self.tile(cell) == self.tile(other)
                ]
                if len(twins) == 1 and twins != [other]:
                    yield self._swap(end, twins[0])

    def _swaps(self, cell: int, reach: int) -> Iterator[Edits]:
        """The cell's tile swapped with each other one within `reach` steps."""
        strip = self._game.strip
        for other in range(max(0, cell - reach * strip.rows), min(strip.size, cell + reach * strip.rows + 1)):
            if 0 < self.apart(cell, other) <= reach:
                yield self._swap(cell, other)

    def _swap(self, one: int, other: int) -> Edits:
        """The first edit is where the moved tile arrives."""
        return {other: self.tile(one), one: self.tile(other)}

    def _each(self, cells: Iterable[int], tiles: Sequence[str]) -> Iterator[Edits]:
        return ({cell: tile} for cell in cells for tile in tiles)

    def _fresh(self, candidates: Iterable[Edits]) -> list[Edits]:
        """Those that are allowed, and that no earlier batch had."""
        kept = []
        for edits in candidates:
            key = frozenset(edits.items())
            if key not in self._tried and all(self._may_print(*edit) for edit in key):
                self._tried.add(key)
                kept.append(edits)
        return kept

    def _may_print(self, cell: int, tile: str) -> bool:
        return tile != self.tile(cell) and cell not in self._fixed

    def _nearest(self, pages: range, most: int) -> list[int]:
        cells = (cell for cell in cells_on(self._book, pages) if cell not in self._fixed)
        return sorted(cells, key=self._distance)[:most]

    def _distance(self, cell: int) -> int:
        """How far the cell is from the first fault. Effects often run along a row or a column, so those are nearer."""
        rows, cells = self._game.strip.rows, self.faults[0].cells
        return min(
            self.apart(cell, other) * (1 if cell % rows == other % rows or cell // rows == other // rows else 2)
            for other in cells[:: 1 + len(cells) // 40]
        )

    def apart(self, one: int, other: int) -> int:
        rows = self._game.strip.rows
        return abs(one // rows - other // rows) + abs(one % rows - other % rows)

    def _reaches(self, cell: int, fault: PathFault) -> bool:
        """Whether a tile on the cell may plausibly act on the fault."""
        strip = self._game.strip
        spreads = 1 if all(each.leak for each in self.faults) and len(self.faults) > 1 else 0
        return any(
            abs(strip.cell(cell).spread - strip.cell(other).spread) <= spreads
            or abs(cell // strip.rows - other // strip.rows) < _REACH
            for other in fault.cells
        )
