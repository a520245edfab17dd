"""The edits worth trying for a fault, in batches, the likeliest first.

No tile is named here. A filler is one of the book's own commonest tiles, such as its usual wall. `Habits` says which
tiles go together. A batch is ground as one program, which grows fastest where cells that touch may each hold any tile,
since each may then join a pack or an army with the others. So wide batches use few tiles, and batches with every tile
use cells that do not touch.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from couloir.base.graphs import closure, turning_points
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import union
from couloir.diagnosis.optimist import idle_among, is_needed
from couloir.diagnosis.stock import Stock
from couloir.diagnosis.stretch import apart, near, read_along
from couloir.diagnosis.variants import Edits
from couloir.rules.facts import printed_tiles

SMALL_BOOK = 160  # cells; in such a book any edit may be tried for any fault

_CLOSE_CELLS = 3  # that are tried with every tile in the first batch
_FIRST_CELLS = 80  # that are tried with the fillers in the first batch
_RARE_CELLS = 12  # with the rarest tiles nearby, which are likely to act from afar
_PATTERN_EDITS = 100
_DOOR_EDITS = 1500
_WIDER_CELLS = 320
_SPARSE_BATCH = 20  # cells in one batch with every tile
_MOVED_TILES = 10
_FEW_WEAPONS = 3
_MOST_ORIGINS = 2  # weapons that are tried on one place where their kind would serve
_STRAY = 12  # cells; how far a weapon is moved where there is much to mend
_REACH = 6  # columns; a guess at how far a tile acts
_SERVING_COLUMNS = 10  # within which a weapon is tried on any cell; further off, only where a walker may stand


class Candidates:
    """`suspects` are cells that an explanation has cited. No edit is offered twice."""

    def __init__(self, inspection: Inspection, stock: Stock, target: PathFault, suspects: Iterable[int] = ()) -> None:
        self._inspection, self._game, self._stock, self._target = inspection, inspection.game, stock, target
        self._near = near(self._game, target.cells)
        self._suspects = [cell for cell in suspects if cell in self._near]
        self._tried: set[frozenset[tuple[int, str]]] = set()

    def obvious(self) -> list[Edits]:
        """A filler at the fault, beside it or on what causes it; and what would complete a pattern."""
        stock, strip, target = self._stock, self._game.strip, self._target
        own = self._faulty[:_FIRST_CELLS]
        awaiting = [*self._trip_ends, *self._spoilt]  # the book's lines say that a weapon belongs there
        grounds = [cell for cell in own[:_CLOSE_CELLS] if not target.leak and self.tile(cell) in stock.corrections]
        beside = [other for cell in own for other in strip.beside(cell) if self.tile(cell) not in stock.habits.inert]
        return self._fresh(
            [
                *_each(grounds, stock.corrections),
                *_each(own, [tile for tile in stock.fillers if (tile in stock.habits.harmful) == bool(target.leak)]),
                *_each([*self._suspects[:_FIRST_CELLS], *beside], stock.fillers),
                *_each(awaiting, sorted(stock.habits.weapons)),
                *_each(self._close_cells if target.kind == "obstacle" else (), stock.lost_weapons),
                *(move for cell in awaiting for origin in self.weapons for move in self._moves(origin, cell)),
                *islice(self._completions(self._faulty), _PATTERN_EDITS),
            ]
        )

    def likely(self) -> list[Edits]:
        """Any tile at the fault; and a filler near it, or on a rare tile."""
        stock = self._stock
        rarest = sorted(self._near, key=lambda cell: (stock.census[self.tile(cell)], cell))[:_RARE_CELLS]
        cells = [*rarest, *self._nearest[:_FIRST_CELLS]]
        return self._fresh(
            [
                *_each(self._close_cells, stock.habits.tiles),
                *_each(cells, stock.fillers),
                *self._links(),
            ]
        )

    def other_doors(self) -> list[Edits]:
        """What would complete a pattern at another cell that stops the walker, since the path may be guessed wrong."""
        game, inspection, inert = self._game, self._inspection, self._stock.habits.inert
        if self._target.kind != "obstacle" or inspection.is_spelled_out or inspection.has_much_to_mend:
            return []
        inside = game.within_reach(inspection.path[: self._target.steps[0]])
        doors = {other for cell in inside for other in game.strip.beside(cell) if other in self._near} - inside
        edits = (
            each
            for door in sorted(sorted(doors), key=self._distance)
            for each in self._completions([door])
            if inert.issuperset(map(self.tile, each))
        )
        return self._fresh(islice(edits, _DOOR_EDITS))

    def placings(self) -> list[Edits]:
        """Each kind of weapon that lies idle, printed on every cell nearby, to learn where it would serve."""
        game, rows = self._game, self._game.strip.rows
        usable = {*self._inspection.path} | (set(self._near) - game.unsafe_cells(game.opening).keys())
        columns = {
            cell // rows + far for cell in self._target.cells for far in range(-_SERVING_COLUMNS, _SERVING_COLUMNS + 1)
        }
        kinds = sorted({self.tile(cell) for cell in (*self.idle_weapons, *self.far_weapons)})
        cells = [cell for cell in self._nearest[:_WIDER_CELLS] if cell in usable or cell // rows in columns]
        if self._inspection.is_spelled_out:
            cells = [cell for cell in dict.fromkeys(self._inspection.path) if cell in self._near]
        if self._inspection.has_much_to_mend:  # then no long search is made for a long move
            kept = [
                (cell, origin) for cell in cells for origin in self.idle_weapons if apart(game, cell, origin) <= _STRAY
            ]
            return self._fresh({cell: self.tile(origin)} for cell, origin in kept)
        return self._fresh(_each(cells, kinds))

    def culprit_moves(self) -> list[Edits]:
        """For a leak that a weapon opens, that weapon on each other cell nearby where a walker may stand."""
        game, inspection, leak = self._game, self._inspection, self._target.leak
        opened = [cell for cell in self._target.cells if leak and not game.is_safe(cell, game.opening)]
        read = union(read_along(game, game.path(way)) for way in (leak.first, leak.second)) if leak and opened else 0
        effects = game.table.arrival_effects()
        culprits = [
            cell
            for cell in self.weapons
            if any(effect.fluent & read for effect in effects.get(cell, ()))
            or (opened and cell not in effects and cell in self._target.cells)
        ]
        unsafe = game.unsafe_cells(game.opening)
        cells = inspection.path if inspection.is_spelled_out else [cell for cell in self._near if cell not in unsafe]
        return self._fresh(
            move
            for origin in culprits[:2]
            for cell in dict.fromkeys(cells)
            if apart(game, cell, origin) <= _SERVING_COLUMNS and self.tile(cell) in self._stock.habits.inert
            for move in islice(self._moves(origin, cell), 1)
        )

    def moves_to(self, serving: Iterable[Edits]) -> list[Edits]:
        """For edits that print a weapon, an idle one of that kind brought there."""
        return self._fresh(
            move
            for edits in serving
            for cell, tile in edits.items()
            for origin in self._idle_near(cell, tile)[:_MOST_ORIGINS]
            for move in self._moves(origin, cell)
        )

    def _idle_near(self, cell: int, tile: str) -> list[int]:
        alike = (origin for origin in self.idle_weapons if self.tile(origin) == tile)
        return sorted(alike, key=lambda origin: apart(self._game, cell, origin))

    def _moves(self, origin: int, cell: int) -> Iterator[Edits]:
        """The tile changes places with the other, or else leaves plain ground behind."""
        for left in dict.fromkeys([self.tile(cell), *self._stock.plain]) if origin != cell else ():
            yield {cell: self.tile(origin), origin: left}

    def wider(self) -> list[Edits]:
        """A filler on the spreads beside the fault, and uncommon tiles moved by one cell."""
        cells, size = self._nearest[:_WIDER_CELLS], self._game.strip.size
        uncommon = [cell for cell in cells if self._stock.census[self.tile(cell)] * 50 <= size]
        moved = [*self._close_cells, *uncommon[:_MOVED_TILES]]
        swaps = (self._swap(cell, other) for cell in moved for other in self._game.strip.beside(cell))
        return self._fresh([*_each(cells, self._stock.fillers), *swaps])

    def thorough(self) -> Iterator[list[Edits]]:
        """Every tile on every cell from which the fault may be in reach."""
        strip = self._game.strip
        if strip.size <= SMALL_BOOK:
            cells = sorted(range(strip.size), key=self._distance)
        else:
            cells = [cell for cell in self._nearest if self._reaches(cell)][:SMALL_BOOK]
        # Like the squares of one colour on a chessboard, the cells of one queue never touch.
        queues = [[cell for cell in cells if sum(divmod(cell, strip.rows)) % 2 == odd] for odd in (0, 1)]
        for start in range(0, max(map(len, queues)), _SPARSE_BATCH):
            for queue in queues:
                yield self._fresh(_each(queue[start : start + _SPARSE_BATCH], self._stock.habits.tiles))

    def tile(self, cell: int) -> str:
        return self._game.book.tile(self._game.strip.cell(cell))

    def from_a_weapon(self, edits: Edits) -> int:
        """For an edit that prints a weapon, how far off the nearest of its kind is."""
        [(cell, tile)] = edits.items()
        others = (*self.weapons, *self.far_weapons)
        return min(apart(self._game, cell, other) for other in others if self.tile(other) == tile)

    @cached_property
    def weapons(self) -> list[int]:
        """Those that may have strayed from near the fault, the nearest first."""
        cells = (cell for cell in near(self._game, self._near) if self.tile(cell) in self._stock.habits.weapons)
        return sorted(cells, key=self._distance)[:_MOVED_TILES]

    @cached_property
    def idle_weapons(self) -> list[int]:
        return self.weapons if self._target.wanted else idle_among(self._inspection, self._target, self.weapons)

    @cached_property
    def far_weapons(self) -> list[int]:
        """Idle ones from the rest of the book. Where many lie about, only those that the walk or a line picks out."""
        inspection, game = self._inspection, self._game
        if self._target.kind != "obstacle" or inspection.has_much_to_mend:
            return []
        weapons = [cell for cell, tile in enumerate(printed_tiles(game.book)) if tile in self._stock.habits.weapons]
        idle = [cell for cell in weapons if cell not in self._stock.fixed and not is_needed(inspection, cell)]
        if len(idle) > _FEW_WEAPONS:
            idle = sorted({*inspection.path, *game.path(game.book.required)}.intersection(idle))
        return sorted((cell for cell in idle if cell not in self.weapons), key=self._distance)[:_FEW_WEAPONS]

    @cached_property
    def _close_cells(self) -> list[int]:
        """The cells that are likeliest to be wrong: the fault's own, or the mouths of a leak, and required ones."""
        target, path = self._target, self._inspection.path
        cells = list(target.cells)
        if target.leak:
            ways = [self._game.path(way[1:-1]) for way in (target.leak.second, target.leak.first)]
            cells = [cell for way in ways for cell in way[:1] + way[-1:]]
        elif target.kind == "obstacle" and target.steps[0]:
            cells.append(path[target.steps[0] - 1])
        return list(dict.fromkeys(cells))[:_CLOSE_CELLS] + self._spoilt

    @cached_property
    def _faulty(self) -> list[int]:
        """The fault's cells, less those that a `route:` line needs as they are."""
        target, is_sure = self._target, self._inspection.is_spelled_out
        return self._game.path(target.leak.second[1:-1]) if target.leak and is_sure else list(target.cells)

    @cached_property
    def _spoilt(self) -> list[int]:
        """The required cells nearby that hold no weapon."""
        required = (cell for cell in self._game.path(self._game.book.required) if cell in self._near)
        spoilt = [cell for cell in required if self.tile(cell) not in self._stock.habits.weapons]
        return sorted(spoilt, key=self._distance)[:_CLOSE_CELLS]

    @cached_property
    def _trip_ends(self) -> list[int]:
        """The cells nearby on which the path turns back, though no weapon lies there."""
        ends, weapons = turning_points(self._inspection.path), self._stock.habits.weapons
        return [cell for cell in ends if cell in self._near and self.tile(cell) not in weapons]

    def _completions(self, faulty: Sequence[int]) -> Iterator[Edits]:
        """A tile of the same family, beside each chain, pack or army at these cells; and a partner in line."""
        habits, stock, rows = self._stock.habits, self._stock, self._game.strip.rows
        for cell in faulty[:_CLOSE_CELLS] if self._target.kind == "obstacle" else ():
            spread = near(self._game, [cell], margin=False)
            lines = [other for other in spread if other % rows == cell % rows or other // rows == cell // rows]
            tiles = {self.tile(other) for other in lines} & habits.flankers
            if not stock.is_creature(self.tile(cell)):
                tiles |= habits.partners.get(self.tile(cell), set())
            yield from _each(lines, stock.distinct(tiles))
        seen: set[int] = set()
        copiers = set(filter(stock.is_creature, habits.loud))  # such as a Mimic, which may stand in for any member
        seeds = [*faulty, *(other for cell in faulty for other in self._game.strip.beside(cell))]
        seeds += [other for cell in seeds if self.tile(cell) in copiers for other in self._game.strip.beside(cell)]
        for seed in dict.fromkeys(seeds):
            family = habits.family(self.tile(seed))
            if family and seed not in seen:
                group = self._group(seed, family | copiers)
                seen |= group
                beside = sorted({other for cell in group for other in self._game.strip.beside(cell)} - group)
                kin = {tile for each in set(map(self.tile, group)) - copiers for tile in (each, *habits.partners[each])}
                yield from _each([cell for cell in beside if self.tile(cell) in habits.inert], stock.distinct(kin))

    def _group(self, seed: int, family: Collection[str]) -> set[int]:
        return closure(
            [seed], lambda cell: [other for other in self._game.strip.beside(cell) if self.tile(other) in family]
        )

    def _links(self) -> Iterator[Edits]:
        """For a step that a pair of tiles may be meant to allow, as Tunnels do.

        Print the same tile at both ends; or, if the page of one end has the other end's tile just once, move it there.
        """
        target, area = self._target, self._game.strip.area
        if target.kind in ("gap", "obstacle") and target.steps[0]:
            ends = self._inspection.path[target.steps[0] - 1 : target.steps[0] + 1]
            if target.kind == "gap":
                yield from (dict.fromkeys(ends, name) for name in self._stock.habits.tiles)
            for end, other in (ends, ends[::-1]):
                page = range(end - end % area, end - end % area + area)
                twins = [cell for cell in page if self.tile(cell) == self.tile(other)]
                if len(twins) == 1 and twins != [other]:
                    yield self._swap(end, twins[0])

    def _swap(self, one: int, other: int) -> Edits:
        """The first edit is where the moved tile arrives."""
        return {other: self.tile(one), one: self.tile(other)}

    def _fresh(self, candidates: Iterable[Edits]) -> list[Edits]:
        """Those that are allowed, and that no earlier batch had."""
        kept = []
        for edits in candidates:
            key = frozenset(edits.items())
            if key not in self._tried and all(
                tile != self.tile(cell) and cell not in self._stock.fixed for cell, tile in key
            ):
                self._tried.add(key)
                kept.append(edits)
        return kept

    @cached_property
    def _nearest(self) -> list[int]:
        return sorted(sorted(self._near), key=self._distance)

    def _distance(self, cell: int) -> int:
        """How far the cell is from the fault. Effects often run along a row or a column, so those are nearer."""
        rows, cells = self._game.strip.rows, self._target.cells
        return min(
            apart(self._game, cell, other) * (1 if cell % rows == other % rows or cell // rows == other // rows else 2)
            for other in cells[:: 1 + len(cells) // 40]
        )

    def _reaches(self, cell: int) -> bool:
        """Whether a tile on the cell may plausibly act on the fault."""
        strip = self._game.strip
        return any(
            strip.cell(cell).spread == strip.cell(other).spread
            or abs(cell // strip.rows - other // strip.rows) < _REACH
            for other in self._target.cells
        )


def _each(cells: Iterable[int], tiles: Sequence[str]) -> Iterator[Edits]:
    return ({cell: tile} for cell in cells for tile in tiles)
