"""Laying the route: first any way through the stops, then stretch by stretch a winding one.

A cheapest path never touches itself, or it could be cut short. So a stretch is made to wind by putting imaginary
bars across its cheapest path, again and again, until that path is long enough.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise

from couloir.game.game import Game
from couloir.generator.dice import Dice
from couloir.generator.layout import Forest, Grid

_OPEN_COST, _BLANK_COST, _DOUBTFUL_COST = 1, 2, 40
_MOST_BANS = 200
_MOST_BARS = 60
_OVERHANG = 4  # columns that a stretch may stray beyond its ends


def cheapest(start: int, goal: int, steps: Callable[[int], Iterable[tuple[int, int]]]) -> list[int] | None:
    """Dijkstra's algorithm. `steps` gives the cells one move away, each with its cost."""
    before = {start: start}
    costs = {start: 0}
    pending = [(0, start)]
    while pending:
        cost, cell = heapq.heappop(pending)
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(before[path[-1]])
            return path[::-1]
        for other, price in steps(cell) if cost == costs[cell] else ():
            if other not in costs or cost + price < costs[other]:
                costs[other], before[other] = cost + price, cell
                heapq.heappush(pending, (cost + price, other))
    return None


def join_stops(
    survey: Game, grid: Grid, blank: Collection[int], stops: Sequence[int | None], dice: Dice, *, by_force: bool = False
) -> list[int] | None:
    """A path through the stops that closes no loop with the safe tiles.

    `survey` has plain ground in its blank cells. `by_force` lets the path enter cells that no move leads to, as a
    last resort, in the hope that other tiles will open them.
    """
    unsafe = survey.unsafe_cells(survey.opening)
    forest = Forest(grid)
    loops = []
    for cell in range(grid.strip.size):
        if cell not in unsafe and (cell not in blank or cell in survey.rooms):
            loops += [cell] if forest.looping([cell]) is not None and cell not in survey.rooms else []
            forest.open(cell)
    # Safe tiles with a loop among them may offer two ways through, so they are gone round if that can be done.
    tangles = set(map(forest.root, loops))
    shunned = {cell for cell in range(grid.strip.size) if cell in forest and forest.root(cell) in tangles} | set(unsafe)
    for stop in stops:
        if stop is not None:
            forest.open(stop)
    for one, other in pairwise(stops):
        if one is not None and other is not None:
            forest.join(one, other)
    costs = [
        (_DOUBTFUL_COST if cell in shunned else _BLANK_COST) * dice.between(10, 15) for cell in range(grid.strip.size)
    ]
    path: list[int] = []
    for previous, stop in pairwise([0, *stops]):
        if stop is not None and previous is None and path:
            if not (leg := _leg(survey, forest, costs, grid.touching if by_force else (), path[-1], stop)):
                return None
            path += leg[1:]
        elif stop is not None:
            path.append(stop)
    return path


def straightened(path: Sequence[int], grid: Grid, rooms: Collection[int]) -> list[int]:
    """The path without its bends inside rooms, which it makes only to pass over a stop there."""
    kept: list[int] = []
    for cell in path:
        start = len(kept)
        while cell in rooms and start > 0 and kept[start - 1] in rooms:
            start -= 1
        for index in range(start, len(kept)):
            if kept[index] == cell or kept[index] in grid.touching[cell]:
                del kept[index + (kept[index] != cell) :]
                break
        kept.append(cell)
    return kept


def _leg(
    survey: Game, forest: Forest, costs: Sequence[int], forced: Sequence[Sequence[int]], start: int, goal: int
) -> list[int] | None:
    banned: set[int] = set()

    def steps(cell: int) -> list[tuple[int, int]]:
        targets = [*(move.target for move in survey.moves_from(cell)), *(forced[cell] if forced else ())]
        return [
            (target, _OPEN_COST if target in forest and costs[target] < 10 * _DOUBTFUL_COST else costs[target])
            for target in targets
            if target not in banned
        ]

    while len(banned) < _MOST_BANS and (leg := cheapest(start, goal, steps)):
        if (culprit := forest.looping(leg)) is None:
            for cell in leg:
                forest.open(cell)
            return leg
        banned.add(culprit)
    return None


class Winder:
    """`free` cells may take the route or leave it. `fixed` cells are open whatever it does."""

    def __init__(self, grid: Grid, free: Collection[int], fixed: Collection[int], share: float, dice: Dice) -> None:
        self._grid, self._free, self._fixed, self._dice = grid, free, fixed, dice
        self._rows = grid.strip.rows
        self._breadth = min(self._rows, grid.strip.size // self._rows)
        self._stretch = max(1.4, share * self._breadth)

    def wind(self, path: list[int]) -> list[int]:
        """A second pass, cut at other places, bends the joints of the first."""
        return self._pass(self._pass(path))

    def _pass(self, path: list[int]) -> list[int]:
        visits = Counter(path)
        taken = {*self._fixed, *path}
        wound, start = path[:1], 0
        while start < len(path) - 1:
            span = self._dice.between(max(5, self._breadth), max(10, 2 * self._breadth))
            end = start + 1
            while end < len(path) - 1 and self._grid.distance(path[start], path[end]) < span:
                beside = {other for other in self._grid.touching[path[end]] if other in taken}
                if path[end] not in self._free or visits[path[end]] > 1 or beside != {path[end - 1], path[end + 1]}:
                    break
                end += 1
            old = path[start : end + 1]
            taken.difference_update(old[1:-1])
            new = self._rerouted(old, taken) if len(old) > 3 else old
            taken.update(new)
            wound += new[1:]
            start = end
        return wound

    def _rerouted(self, old: list[int], taken: set[int]) -> list[int]:
        grid, dice, rows = self._grid, self._dice, self._rows
        ends = (old[0], old[-1])
        region = range((min(old) // rows - _OVERHANG) * rows, (max(old) // rows + _OVERHANG + 1) * rows)
        costs = {
            cell: dice.between(3, 9)
            for cell in region
            if cell in self._free
            and cell not in taken
            and all(other in ends or other not in taken for other in grid.touching[cell])
        } | {ends[1]: 1}
        wanted = grid.distance(*ends) * self._stretch * (0.8 + 0.4 * dice.fraction())
        barred: set[int] = set()

        def steps(cell: int) -> list[tuple[int, int]]:
            return [(other, costs[other]) for other in grid.touching[cell] if other in costs and other not in barred]

        best = cheapest(*ends, steps) or old
        for _bar in range(_MOST_BARS):
            if len(best) > wanted or len(best) < 3:
                break
            bar = self._bar(dice.pick(best[1:-1])) - barred - set(ends)
            barred |= bar
            if longer := cheapest(*ends, steps):
                best = longer
            else:
                barred -= bar
        return best if len(best) > min(wanted, len(old)) else old

    def _bar(self, cell: int) -> set[int]:
        length = self._dice.between(1, max(1, self._breadth * 2 // 3))
        first = -self._dice.between(0, length - 1)
        upright = self._dice.chance(0.7)
        offsets = ((0, far) if upright else (far, 0) for far in range(first, first + length))
        return {other for offset in offsets if (other := self._grid.shifted(cell, *offset)) is not None}
