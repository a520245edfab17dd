"""The edits worth screening for a fault, in batches, the likeliest first.

No tile is named here. A filler is one of the book's own commonest tiles, such as its usual villain. `Habits` says which
tiles go together. A batch is ground as one program, which grows fastest where cells that touch may each hold any tile,
since each may then join a pack or an army with the others. So wide batches use fillers, and batches with other tiles
use cells that do not touch.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from couloir.base.graphs import closure
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import Edits
from couloir.diagnosis.nearness import apart, distance, near
from couloir.diagnosis.stock import PLAIN, Stock

_FEW = 3  # cells that are tried with every tile at first, and weapons that are tried in other places
_SOME = 40  # cells that are tried with every filler at first
_MANY = 160  # cells that are tried with every tile in the end
_SPARSE_BATCH = 20  # cells in one batch with every tile


class Candidates:
    """`suspects` are cells that an explanation has cited, and `in_use` the weapons that the path needs."""

    def __init__(
        self, inspection: Inspection, stock: Stock, target: PathFault, suspects: Iterable[int], in_use: Collection[int]
    ) -> None:
        self._inspection, self._game, self._stock, self._target = inspection, inspection.game, stock, target
        self._tiles, self._habits, self._in_use = stock.tiles, stock.habits, in_use
        self._cells, self._is_sure = target.cells[: 2 * _SOME], inspection.is_sure_at(target)
        self._near = near(self._game, self._cells)
        self._suspects = [cell for cell in suspects if cell in self._near]
        self._tried: set[frozenset[tuple[int, str]]] = set()

    def likely(self) -> Iterator[list[Edits]]:
        """What would bring an idea back: a tile corrected, a pattern completed, a weapon moved. Or else a filler.

        Weapons have a batch of their own: each may change the board, and patterns make a board dear to work out.
        """
        siblings = self._habits.siblings
        corrections = (_each([cell], siblings.get(self._tiles[cell], ())) for cell in self._faulty)
        fillers = _each([*self._faulty, *self._suspects, *self._nearest[:_SOME]], self._stock.fillers)
        traps = _each(self._harmless_traps(), self._habits.tiles)
        doors = (self._completions([door]) for door in self._other_doors())
        black, white = self._apart(self._fresh(self._completions(self._decided), *doors, traps))
        yield self._fresh(*corrections, fillers) + black
        yield white
        yield self._fresh(self._weapon_moves())

    def wider(self) -> list[Edits]:
        """Any tile at the fault, a filler further off, and a rare tile moved by one cell."""
        rare = sorted(self._nearest, key=lambda cell: self._stock.census[self._tiles[cell]])[: _FEW**2]
        swaps = (self._swap(cell, other) for cell in (*self._close, *rare) for other in self._game.strip.beside(cell))
        fillers = _each([*rare, *self._nearest[: 2 * _MANY]], self._stock.fillers)
        return self._fresh(_each(self._close, self._habits.tiles), self._links(), fillers, swaps)

    def thorough(self) -> Iterator[list[Edits]]:
        """Every tile on every cell nearby."""
        for start in range(0, _MANY, 2 * _SPARSE_BATCH):
            cells = self._nearest[start : start + 2 * _SPARSE_BATCH]
            yield from self._apart(self._fresh(_each(cells, self._habits.tiles)))

    def _apart(self, batch: Sequence[Edits]) -> list[list[Edits]]:
        """Single edits in two batches. Like the squares of one colour on a chessboard, the cells of one never touch."""
        rows = self._game.strip.rows
        return [[edits for edits in batch if sum(divmod(min(edits), rows)) % 2 == odd] for odd in (0, 1)]

    # ---- Where the fault is

    @cached_property
    def _faulty(self) -> list[int]:
        """The fault's cells, less those that a `route:` line needs as they are."""
        leak = self._target.leak
        return self._game.path(leak.second[1:-1]) if leak and self._is_sure else list(self._cells)

    @cached_property
    def _decided(self) -> list[int]:
        """The cells that a missing pattern should decide. An idle weapon may lack one anywhere on the path nearby."""
        if self._target.kind in ("detour", "requirement"):
            return [cell for cell in self._inspection.path if cell in self._near]
        return list(self._cells)

    @cached_property
    def _close(self) -> list[int]:
        """The cells that are likeliest to be wrong: the fault's own and the one before, or the mouths of a leak."""
        target, cells = self._target, list(self._target.cells)
        if target.leak:
            ways = [self._game.path(way[1:-1]) for way in (target.leak.second, target.leak.first)]
            cells = [cell for way in ways for cell in way[:1] + way[-1:]]
        elif target.kind == "obstacle" and target.steps[0]:
            cells.append(self._inspection.path[target.steps[0] - 1])
        return list(dict.fromkeys(cells))[:_FEW]

    @cached_property
    def _nearest(self) -> list[int]:
        return sorted(sorted(self._near), key=self._distance)

    def _distance(self, cell: int) -> int:
        return distance(self._game, [cell], self._cells)

    def _harmless_traps(self) -> list[int]:
        """Cells nearby that a `trap:` line names, though their tiles can guard nothing."""
        traps = self._spare(cell for cell in self._game.path(self._game.book.traps) if cell in self._near)
        return [cell for cell in traps if self._game.is_safe(cell, self._game.opening)][:_FEW]

    def _other_doors(self) -> list[int]:
        """The other cells nearby that stop the walker, since the path may be guessed wrong."""
        game, inspection = self._game, self._inspection
        if self._target.kind != "obstacle" or self._is_sure:
            return []
        before = [cell for cell in inspection.path[: self._target.steps[0]] if cell in self._near]
        inside = game.within_reach(before)
        doors = {other for cell in inside for other in game.strip.beside(cell)} - inside
        return [cell for cell in self._nearest if cell in doors]

    # ---- Patterns

    def _completions(self, faulty: Sequence[int]) -> Iterator[Edits]:
        """A partner in line with one of these cells; one more of a crowd; and a member beside each chain or pack."""
        habits, stock, tiles, strip = self._habits, self._stock, self._tiles, self._game.strip
        for cell in faulty[:_FEW] if self._target.kind == "obstacle" else ():
            spread = near(self._game, [cell], margin=False)
            lines = [other for other in spread if 0 in self._offset(cell, other) and other != cell]
            partners = habits.partners.get(tiles[cell], set()) if tiles[cell] in habits.harmful else set()
            flankers = {tiles[other] for other in lines} & habits.flankers if stock.is_creature(tiles[cell]) else set()
            yield from _each(self._spare(lines), stock.distinct(partners | flankers))
        crowds = {tiles[cell] for cell in faulty if stock.class_of(tiles[cell]) == "creature"} & habits.inert
        yield from _each(self._spare(self._nearest[:_MANY]), sorted(crowds - habits.harmful))
        seen: set[int] = set()
        copiers = set(filter(stock.is_creature, habits.loud))  # such as a Mimic, which may stand in for any member
        seeds = [*faulty, *(other for cell in faulty for other in strip.beside(cell))]
        seeds += [other for cell in seeds if tiles[cell] in copiers for other in strip.beside(cell)]
        for seed in dict.fromkeys(seeds):
            family = habits.family(tiles[seed])
            if family and seed not in seen:
                group = self._group(seed, family | copiers)
                seen |= group
                beside = sorted({other for cell in group for other in strip.beside(cell)} - group)
                kinds = {tiles[cell] for cell in group} - copiers
                kin = {tile for kind in kinds for tile in (kind, *habits.partners[kind])}
                yield from _each(self._spare(beside), stock.distinct(kin))

    def _group(self, seed: int, family: Collection[str]) -> set[int]:
        beside = self._game.strip.beside
        return closure([seed], lambda cell: [other for other in beside(cell) if self._tiles[other] in family])

    def _offset(self, one: int, other: int) -> tuple[int, int]:
        rows = self._game.strip.rows
        return other // rows - one // rows, other % rows - one % rows

    def _spare(self, cells: Iterable[int]) -> list[int]:
        """Those whose tile has no part in any pattern, and is no weapon."""
        kinds = self._habits.inert - self._habits.weapons
        return [cell for cell in cells if self._tiles[cell] in kinds]

    def _links(self) -> Iterator[Edits]:
        """For a step that a pair of tiles may be meant to allow, as Tunnels do.

        Print the same tile at both ends; or, if the page of one end has the other end's tile just once, move it there.
        """
        target, area = self._target, self._game.strip.area
        if target.kind in ("gap", "obstacle") and target.steps[0]:
            ends = self._inspection.path[target.steps[0] - 1 : target.steps[0] + 1]
            if target.kind == "gap":
                yield from (dict.fromkeys(ends, name) for name in self._habits.tiles)
            for end, other in (ends, ends[::-1]):
                page = range(end - end % area, end - end % area + area)
                twins = [cell for cell in page if self._tiles[cell] == self._tiles[other]]
                if len(twins) == 1 and twins != [other]:
                    yield self._swap(end, twins[0])

    # ---- Weapons

    def _weapon_moves(self) -> Iterator[Edits]:
        """An idle weapon wherever a walker may stand, one in use close by, and any on a cell that awaits one."""
        game, inspection = self._game, self._inspection
        unsafe = game.unsafe_cells(game.opening)
        if self._target.kind == "leak" and unsafe.keys().isdisjoint(self._target.cells):
            return
        awaiting = sorted(sorted(self._stock.awaiting), key=self._distance)[:_FEW]
        ground = set(inspection.path) if inspection.is_spelled_out else self._near
        places = self._spare(cell for cell in self._nearest if cell in ground and cell not in unsafe)
        strays = self._strays()
        for origin in strays:
            nearest = sorted(places, key=lambda cell: apart(game, cell, origin))
            for cell in [*awaiting, *(nearest[: 2 * _FEW] if origin in self._in_use else nearest)]:
                for left in dict.fromkeys([self._tiles[cell], *PLAIN]) if cell != origin else ():
                    yield {cell: self._tiles[origin], origin: left}
        yield from _each(awaiting, sorted(self._habits.weapons.difference(self._tiles[cell] for cell in strays)))

    def _strays(self) -> list[int]:
        """The nearest weapons. One from further off must be idle, and stand out: on the path, required, or rare."""
        weapons = [cell for cell, tile in enumerate(self._tiles) if tile in self._habits.weapons]
        weapons = sorted((cell for cell in weapons if cell not in self._stock.fixed), key=self._distance)
        idle = [cell for cell in weapons if cell not in self._in_use]
        marked = {*self._inspection.path, *self._game.path(self._game.book.required)}
        wide = near(self._game, self._near)
        far = [cell for cell in idle if cell not in wide and (cell in marked or len(idle) <= _FEW)]
        used = [cell for cell in weapons if cell in self._in_use and cell in self._near]
        return [*[cell for cell in idle if cell in wide][: 2 * _FEW], *used[:_FEW], *far[:_FEW]]

    def _swap(self, one: int, other: int) -> Edits:
        """The first edit is where the moved tile arrives."""
        return {other: self._tiles[one], one: self._tiles[other]}

    def _fresh(self, *batches: Iterable[Edits]) -> list[Edits]:
        """Those that are allowed, and that no earlier batch had."""
        kept = []
        for edits in (edits for batch in batches for edits in batch):
            key = frozenset(edits.items())
            is_allowed = all(tile != self._tiles[cell] and cell not in self._stock.fixed for cell, tile in key)
            if is_allowed and key not in self._tried:
                self._tried.add(key)
                kept.append(edits)
        return kept


def _each(cells: Iterable[int], tiles: Sequence[str]) -> Iterator[Edits]:
    return ({cell: tile} for cell in cells for tile in tiles)
