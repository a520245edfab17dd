"""Which blanks round the faults of a draft are opened to the solver, and with which tiles.

Free choice among many tiles on touching cells makes the grounding explode. So a fault first gets only the tiles of its
likeliest `guesses`, which the solver may combine as it likes. Each wider offer has more of them, and the widest have
any tile on the nearest blanks.
"""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import chain, islice, product, zip_longest
from typing import NamedTuple

from couloir.base.book import UNDECIDED_TILE
from couloir.diagnosis.tile_solver import Options
from couloir.generator.dice import Dice
from couloir.generator.drafts.guesses import Defect, Guesser, Kind
from couloir.generator.layout import Lattice
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette


class _Width(NamedTuple):
    guesses: int  # for each fault
    plain: int  # blanks near each fault that may get a tile of the group @simple
    free: int  # blanks in all that may get any of the group @helpful


_WIDTHS = (_Width(6, 4, 0), _Width(20, 8, 0), _Width(60, 12, 0), _Width(6, 8, 8), _Width(6, 12, 24))
_MOST_HOUSE_TILES = 6
_OUT_OF_LINE = 2  # multiplies the distance of a blank that is off the route and off the fault's row and column

MODEST, WIDEST = 2, len(_WIDTHS) - 1


class Offers:
    """For the blanks among the `given` tiles."""

    def __init__(self, given: Sequence[str], route: Sequence[int], grid: Lattice, palette: Palette, dice: Dice) -> None:
        self._given, self._route, self._grid, self._palette, self._dice = given, route, grid, palette, dice
        self._blanks = [cell for cell, tile in enumerate(given) if tile == UNDECIDED_TILE]
        self._walked = set(route)
        self._house = [tile for rule in palette.rules.values() if rule.house for tile in rule.tiles][:_MOST_HOUSE_TILES]

    def stand_in(self, cell: int) -> str:
        return self._palette.open_stand_in if cell in self._walked else self._palette.shut_stand_in

    def round(self, faults: Sequence[tuple[Kind, Sequence[int]]], width: int, tiles: Sequence[str]) -> Options:
        """For the faults of one spread, each a kind and its cells, in a draft that is filled as far as `tiles`."""
        guesser, amounts = Guesser(tiles, self._route, self._grid, self._palette, self._dice), _WIDTHS[width]
        at_fault = [cell for _kind, cells in faults for cell in cells]
        offered = list(self._taken_back(at_fault, tiles))
        for kind, cells in faults:
            in_turns = filter(None, chain(*zip_longest(*(guesser.guesses(Defect(cell, kind)) for cell in cells))))
            offered += (edit for edits in islice(in_turns, amounts.guesses) for edit in edits.items())
        for _kind, cells in faults:
            offered += self._anywhere(self._nearest(cells, amounts.plain), members("@simple"))
        free = self._nearest(at_fault, amounts.free)
        # Villains differ only in name, so one is enough, besides those next to the cell: some rules count twins.
        twins = ((cell, tiles[other]) for cell in free for other in self._grid.touching[cell])
        offered += ((cell, tile) for cell, tile in twins if tile in members("@villain"))
        offered += self._anywhere(free, [*self._house, *members("@helpful")])
        options: dict[int, dict[str, int]] = {}
        for rank, (cell, tile) in enumerate(offered, 1):
            held = self.stand_in(cell) if tiles[cell] == UNDECIDED_TILE else tiles[cell]
            options.setdefault(cell, {held: 0}).setdefault(tile, rank)
        return options

    def _taken_back(self, fault: Sequence[int], tiles: Sequence[str]) -> Iterator[tuple[int, str]]:
        """An earlier choice nearby may be what is wrong."""
        pages = list(map(self._grid.page, fault))
        near = self._grid.cells(min(pages) - 1, max(pages) + 1)
        return ((cell, self.stand_in(cell)) for cell in near if tiles[cell] != self._given[cell])

    def _anywhere(self, cells: Sequence[int], tiles: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Both stand-ins, and each of these tiles that is allowed, on each of the cells."""
        palette = self._palette
        yield from product(cells, (palette.open_stand_in, palette.shut_stand_in))
        yield from ((cell, tile) for tile in tiles for cell in cells if palette.tiles_for(tile, self._grid.page(cell)))

    def _nearest(self, fault: Sequence[int], count: int) -> list[int]:
        return nsmallest(count, self._blanks, key=lambda cell: min(self._distance(cell, each) for each in fault))

    def _distance(self, cell: int, fault: int) -> int:
        rows = self._grid.strip.rows
        in_line = cell % rows == fault % rows or cell // rows == fault // rows
        return self._grid.distance(cell, fault) * (1 if in_line or cell in self._walked else _OUT_OF_LINE)
