"""What the finder asks of a crowded book: one where so many effects meet that zones would list too many states."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from couloir.base.graphs import closure
from couloir.game.game import FREE, Game, Path
from couloir.game.views import Blurred
from couloir.solve.search.core import Core
from couloir.solve.search.direct import DirectSearch
from couloir.solve.search.horn import Price
from couloir.solve.search.islands import Islands
from couloir.solve.search.supplies import Supplies
from couloir.solve.search.zones import Precision, find_variables, find_zones

_MOST_VARIABLES_KEPT = 3  # on one cell of the blurred game
_SHARES = 4


class Crowded:
    """`core` is that of the game itself, with every counter."""

    def __init__(self, core: Core, strict: bool) -> None:
        self.core = core
        self.passages = {move: core.game.passage(*move.step, strict) for move in core.all_moves}
        self._supplies = Supplies(core)

    def search(self, price: Price) -> DirectSearch:
        assert self.core.goal is not None
        islands = Islands(self.core, lambda move: price(self.passages[move]) is not None)
        return DirectSearch(islands, self._supplies, self.core.goal)

    def closed(self, price: Price) -> frozenset[int]:
        return frozenset(passage for passage in self.passages.values() if price(passage) is None)

    def corridor(self, passage: int) -> set[int]:
        """The passages in line with this one. A walk that leaves out one of them can leave out all."""
        return closure([passage], self._in_line.__getitem__)

    @cached_property
    def _in_line(self) -> dict[int, list[int]]:
        """Two passages are in line at a cell that has no other, and where nothing happens: with one closed, a walk can
        use the other only to step in and out again."""
        at: dict[int, set[int]] = defaultdict(set)
        for move, passage in self.passages.items():
            for cell in move.step:
                at[cell].add(passage if move.plain else FREE)
        in_line: dict[int, list[int]] = defaultdict(list)
        for cell, passages in at.items():
            if len(passages) == 2 and FREE not in passages and cell not in (self.core.start, self.core.goal):
                for passage in passages:
                    in_line[passage] += passages
        return in_line

    def blurred(self, precision: Precision) -> Game:
        """The game without its counters, and without the fluents that meet on a cell with many others."""
        core, forgotten = self.core, 0
        variables = find_variables(core)
        for tracked in set(find_zones(core, variables, precision).tracked.values()):
            for index in tracked if len(tracked) > _MOST_VARIABLES_KEPT else ():
                forgotten |= variables.each[index].fluents
        return Blurred(core.game, core.moves, forgotten or core.relevant)

    def best(self, rank: Callable[[int], tuple[int, ...]], effort: int) -> Path:
        """A walk to a cell that ranks low. It aims at each island in turn, the best first, while the effort lasts."""
        islands = Islands(self.core, lambda _move: True)
        path, shares = [self.core.start], _SHARES
        for aim in sorted((min(cells, key=rank) for cells in islands.cells), key=rank):
            if not shares or rank(aim) >= rank(path[-1]):
                break
            search = DirectSearch(islands, self._supplies, aim)
            if not search.is_exhausted:
                shares -= 1
                search.run(1 + effort // _SHARES)
                nearest = min(search.cells_reached(), key=rank)
                path = search.path_to(nearest) if rank(nearest) < rank(path[-1]) else path
        return path
