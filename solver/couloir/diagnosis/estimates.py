"""What each useful edit of a screening would do to the puzzle: an estimate of its rank, without a `check`.

A cell is *puzzling* if its status on the opening board is not the one that its tile has by itself, so that some rule
decides it: a bitten Thief, a lit Shadow, the ground beside a pack. That is the quick sign of an idea that comes back.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from couloir.checking.ideas import Idea
from couloir.diagnosis.masks import UNEDITED, Edits, has, tally, union, with_a_new
from couloir.diagnosis.ranking import Rank, new_powers
from couloir.diagnosis.screening import Screening
from couloir.diagnosis.stock import PLAIN, Stock
from couloir.diagnosis.tile_changes import TileChange, cells_at_fault
from couloir.game.conditions import members

_SHORT_CUT = 5  # cells that a new way saves. Such a way was most likely shut on purpose, so it brings nothing back


class Estimates:
    """`ideas` are those of the unedited book."""

    def __init__(self, screening: Screening, stock: Stock, ideas: Sequence[Idea]) -> None:
        self._screening, self._stock, self._ideas = screening, stock, ideas
        self._game, self._variants, self._target = screening.inspection.game, screening.variants, screening.target
        self._printing: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))  # by cell and new tile
        for variant in members(screening.useful):
            for cell, tile in screening.edits[variant].items():
                self._printing[cell][tile] |= 1 << variant

    def changes(self) -> Iterator[TileChange]:
        screening, useful, inspection = self._screening, self._screening.useful, self._screening.inspection
        if not useful:
            return
        harmed, left = tally(map(self._harming, self._ideas), useful), self._left()
        standing = {fault: union(masks) for fault, masks in screening.defects.items()}
        new_room = with_a_new(self._variants.free(*step) for step in pairwise(inspection.path))
        waking, arming = self._waking(), self._arming()
        restoring, rearming = waking | arming | self._correcting(), arming & self._moving_an_idle_weapon()
        woken = tally(self._puzzling.values(), useful & waking)
        disturbed = tally(map(self._flipped, self._safe), useful)
        loops, ground = screening.optimist.loops, tally(screening.optimist.reached.values(), useful)
        length = tally(screening.on_route.values(), useful & (restoring | screening.rerouted))
        for variant in members(useful):
            edits, makes_room = screening.edits[variant], has(new_room, variant) and not inspection.strict
            reroutes = has(screening.rerouted, variant)
            is_back = has(restoring, variant) and length[variant] > -_SHORT_CUT
            rearms = is_back and has(rearming, variant)
            back = is_back + rearms
            # As in balance.py, what comes back makes up for the ideas of a walk that is only a guess.
            excused = back if not inspection.book.route and (rearms or len(edits) == 1) else 0
            powers = new_powers(self._stock, edits, makes_room=makes_room)
            rank = Rank(max(0, harmed[variant] - excused), powers, left[variant], -back, len(edits))
            # Between equals: no new leak, the guessed path, a long route, a whole pattern, and a tile that blends in.
            ties = (
                loops[variant] > 0 and not makes_room,
                not self._stock.awaiting.intersection(edits),
                reroutes and not is_back,
                harmed[variant],
                -length[variant],
                -woken[variant],
                *self._oddness(edits, is_back),
                disturbed[variant],
                -ground[variant],
            )
            cures = tuple(fault for fault, mask in standing.items() if has(mask, 0) and not has(mask, variant))
            aimed_at = cells_at_fault(inspection, {self._target, *cures})
            yield TileChange(edits, aimed_at, cures, (rank, ties), makes_room, reroutes)

    def _left(self) -> Counter[int]:
        """By variant, how many more defects it leaves. Where the walk may leave the path, loops tell more of leaks."""
        screening = self._screening
        if self._target.kind != "leak" or screening.inspection.is_sure_at(self._target) or self._game.counters:
            return tally((mask for masks in screening.defects.values() for mask in masks), screening.useful)
        known = sum(fault.kind == "leak" for fault in screening.defects)
        return Counter({variant: max(count, -known) for variant, count in screening.optimist.loops.items()})

    def _oddness(self, edits: Edits, is_back: bool) -> tuple[bool, ...]:
        """A pattern is completed in the place of a like tile. Any other edit is as plain as the book's tiles allow."""
        stock = self._stock
        cell, new = next(iter(edits.items()))
        old = stock.tiles[cell]
        spoils = old not in stock.habits.inert and (cell not in self._target.cells or bool(self._target.leak))
        if is_back:
            return spoils, stock.is_creature(old) != stock.is_creature(new), not stock.census[new], False
        return spoils, new not in stock.fillers or stock.is_creature(new), not stock.census[new], new not in PLAIN

    # ---- Ideas that go

    def _harming(self, idea: Idea) -> int:
        """The variants in which the idea seems to open or to guard less."""
        game, reached = self._game, self._screening.optimist.reached
        opens, guards = game.path(idea.opens), game.path(idea.guards)
        signs = [self._edited(cell) | self._bypassing(cell) for cell in opens]
        signs += [self._edited(cell) | ~union(map(reached.__getitem__, game.strip.beside(cell))) for cell in guards]
        signs += [self._flipped(cell) for cell in (*opens, *guards) if cell in self._safe]
        if idea.kind == "weapon":
            [weapon] = game.path(idea.cells)
            # Where all its uses are in sight, the screening has seen whether it still serves once it is moved.
            in_sight = all(cell in self._safe for cell in opens)
            moved = union(tiles.get(idea.tile, 0) for tiles in self._printing.values()) if in_sight else 0
            signs.append(self._edited(weapon) & ~moved | self._bypassing(weapon) & ~moved)
        return with_a_new(signs)

    def _bypassing(self, cell: int) -> int:
        screening, leak = self._screening, self._target.leak
        if leak:
            place = self._game.strip.cell(cell)
            return screening.rerouted if place in leak.first and place not in leak.second else 0
        return screening.rerouted & with_a_new([~screening.on_route.get(cell, 0)])

    def _flipped(self, cell: int) -> int:
        """The variants in which the cell's status on the opening board is not that of the unedited book."""
        return with_a_new((self._safe[cell], ~self._safe[cell]))

    def _edited(self, cell: int) -> int:
        return union(self._printing[cell].values()) if cell in self._printing else 0

    # ---- Ideas that come back

    def _waking(self) -> int:
        """The variants in which a rule comes to decide a cell at fault, or one of a new way."""
        screening, puzzling = self._screening, self._puzzling
        at_fault = with_a_new(puzzling[cell] for cell in self._target.cells if cell in puzzling)
        return at_fault | screening.rerouted & with_a_new(
            puzzling[cell] & (mask | UNEDITED) for cell, mask in screening.on_route.items() if cell in puzzling
        )

    def _correcting(self) -> int:
        """The variants that put a tile right, as one Number in the place of another."""
        siblings, tiles = self._stock.habits.siblings, self._stock.tiles
        printed = ((cell, tile, mask) for cell, masks in self._printing.items() for tile, mask in masks.items())
        corrected = union(mask for cell, tile, mask in printed if tile in siblings.get(tiles[cell], ()))
        return 0 if self._target.leak else corrected

    def _arming(self) -> int:
        """The variants that get onto a cell which starts unsafe, and which the unedited book's walk does not enter."""
        screening, target, path = self._screening, self._target, self._screening.inspection.path
        if target.kind in ("detour", "requirement"):
            return screening.useful
        if target.kind != "obstacle":
            return 0
        entered = [~screening.refused[index] & ~self._safe[path[index]] for index in target.steps]
        walked = set(path).difference(target.cells)
        new_way = (mask & ~self._safe[cell] for cell, mask in screening.on_route.items() if mask and cell not in walked)
        return union(entered) | screening.rerouted & union(new_way)

    def _moving_an_idle_weapon(self) -> int:
        """If one can be put to use, that is a surer sign than a pattern, which may only seem to lack a tile.

        Not so if it only gets past a tile that could be corrected.
        """
        tiles, habits = self._stock.tiles, self._stock.habits
        in_use = {cell for idea in self._ideas for cell in self._game.path(idea.cells)}
        moving = union(self._edited(cell) for cell in self._printing.keys() - in_use if tiles[cell] in habits.weapons)
        is_correctable = any(tiles[cell] in habits.siblings for cell in self._target.cells)
        return moving & self._screening.rerouted if is_correctable else moving

    @cached_property
    def _safe(self) -> dict[int, int]:
        """By cell, the variants in which it is safe on the opening board."""
        return {cell: self._variants.safe(self._variants.opening, cell) for cell in self._variants.cells}

    @cached_property
    def _puzzling(self) -> dict[int, int]:
        harmful, everyone = self._stock.habits.harmful, self._variants.logic.true
        puzzling = {}
        for cell, safe in self._safe.items():
            by_itself = 0 if self._stock.tiles[cell] in harmful else everyone & ~self._edited(cell)
            by_itself |= union(mask for tile, mask in self._printing.get(cell, {}).items() if tile not in harmful)
            puzzling[cell] = safe ^ by_itself
        return puzzling
