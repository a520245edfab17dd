"""Laying the route: first any path through the stops, and then, stretch by stretch, a winding one.

A cheapest path never touches itself, or it could be cut short. So a stretch is made to wind by putting imaginary
barriers across its cheapest path, again and again, until that path is long enough.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from couloir.base.graphs import cheapest_path
from couloir.game.game import Game
from couloir.generator.dice import Dice
from couloir.generator.layout import Forest, Lattice, closed_cells, targets_in

# The cost of entering a cell that is open already, a blank one, and one that is unsafe or may hide a second route.
_OPEN_COST, _BLANK_COST, _DOUBTFUL_COST = 1, 2, 40
_MOST_BANS = 200  # cells that one leg may be told to avoid, because they closed a loop
_MOST_BARRIERS = 60
_OVERHANG = 4  # columns that a stretch may stray beyond its ends


class Visit(NamedTuple):
    """Cells that the route should pass in turn, with None for a stretch to be found."""

    stops: tuple[int | None, ...]
    through: tuple[int, ...] = ()  # stops from which it may not go back the way it came
    loose: tuple[int, ...] = ()  # stops that winding may move
    optional: bool = False  # it is given up if the route cannot be laid with it

    @property
    def cells(self) -> list[int]:
        return [stop for stop in self.stops if stop is not None]


class NoWayOn(Exception):
    """No leg was found between these two stops."""

    def __init__(self, start: int, goal: int) -> None:
        self.ends = (start, goal)


def with_visits(stops: Sequence[int | None], visits: Sequence[Visit]) -> list[int | None]:
    """The stops, with each visit put into the gap that passes nearest to it."""
    gaps = {index: (stops[index - 1] or 0, stops[index + 1] or 0) for index, stop in enumerate(stops) if stop is None}
    added: dict[int, list[Visit]] = {index: [] for index in gaps}
    for visit in sorted(visits, key=lambda visit: visit.cells) if gaps else ():
        cell = visit.cells[0]
        added[min(gaps, key=lambda index: max(min(gaps[index]) - cell, cell - max(gaps[index]), 0))].append(visit)
    result: list[int | None] = []
    for index, stop in enumerate(stops):
        if stop is None:
            forward = gaps[index][0] < gaps[index][1]
            result += [each for visit in added[index][:: 1 if forward else -1] for each in (None, *visit.stops)]
        result.append(stop)
    return result


def _arc(cell: int, other: int, cost: int) -> tuple[int, int]:
    """An arc for `cheapest_path`, priced so that of two cells that cost the same to reach, the lower goes first.

    Along a path, the differences add up to its last cell less its first, so they decide nothing but such ties.
    """
    return other, (cost << 32) + other - cell


def join_stops(
    opened: Game,
    grid: Lattice,
    blank: Collection[int],
    stops: Sequence[int | None],
    dice: Dice,
    *,
    through: Collection[int] = (),
    by_force: bool = False,
) -> list[int]:
    """A path through the stops that closes no loop with the safe tiles, and does not turn back at those of `through`.

    `opened` has plain ground in its blank cells. `by_force` lets the path enter cells that no move leads to, as a
    last resort, in the hope that other tiles will open them. Raises NoWayOn.
    """
    unsafe = closed_cells(opened)
    # A weapon that opens a cell may close the one beside it, as when it turns a melee. The two then make no loop.
    fragile = {cell for cell in opened.table.atoms.dangers if cell not in unsafe and opened.table.dangers(cell)}
    touching = [
        tuple(other for other in others if {cell, other}.isdisjoint(fragile) or {cell, other}.isdisjoint(unsafe))
        for cell, others in enumerate(grid.touching if fragile else ())
    ]
    forest = Forest(replace(grid, touching=tuple(touching)) if fragile else grid)
    loops = []
    for cell in range(grid.strip.size):
        if cell not in unsafe and (cell not in blank or cell in opened.rooms):
            loops += [cell] if forest.closes_loop([cell]) is not None and cell not in opened.rooms else []
            forest.open([cell])
    # Safe tiles with a loop among them may offer two routes, so the path avoids them if it can.
    looped = set(map(forest.root, loops))
    doubtful = (
        {cell for cell in range(grid.strip.size) if cell in forest and forest.root(cell) in looped} | unsafe | fragile
    )
    forest.open(stop for stop in stops if stop is not None)
    for one, other in pairwise(stops):
        if one is not None and other is not None:
            forest.join(one, other)
    costs = [
        (_DOUBTFUL_COST if cell in doubtful else _BLANK_COST) * dice.between(10, 15) for cell in range(grid.strip.size)
    ]
    path: list[int] = []
    ahead = set(through)
    for previous, stop in pairwise([0, *stops]):
        ahead.discard(-1 if stop is None else stop)
        if stop is not None and previous is None and path:
            # The leg leaves room round the stops to come, and keeps off the path so far if it may not turn back.
            behind = path[:-1] if path[-1] in through else []
            banned = {other for cell in (*ahead, *behind) for other in grid.touching[cell] if other not in opened.rooms}
            banned = (banned - {*grid.touching[stop], *grid.touching[path[-1]]} | {*ahead, *behind}) - {stop}
            if not (leg := _leg(opened, forest, costs, grid.touching if by_force else (), path[-1], stop, banned)):
                raise NoWayOn(path[-1], stop)
            path += leg[1:]
        elif stop is not None:
            path.append(stop)
    return path


def straightened(path: Sequence[int], grid: Lattice, rooms: Collection[int]) -> list[int]:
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
    opened: Game,
    forest: Forest,
    costs: Sequence[int],
    forced: Sequence[Sequence[int]],
    start: int,
    goal: int,
    banned: set[int],
) -> list[int] | None:
    """A cheap path that closes no loop, which is then opened in the forest.

    `forced` is empty, or lists for each cell those that the path may step to without a move.
    """
    targets = targets_in(opened)

    def arcs(cell: int) -> Iterator[tuple[int, int]]:
        for other in (*targets(cell), *(forced[cell] if forced else ())):
            if other not in banned:
                is_cheap = other in forest and costs[other] < 10 * _DOUBTFUL_COST
                yield _arc(cell, other, _OPEN_COST if is_cheap else costs[other])

    for _ban in range(_MOST_BANS):
        if not (leg := cheapest_path([start], arcs, goal.__eq__)):
            break
        if (culprit := forest.closes_loop(leg)) is None:
            forest.open(leg)
            return leg
        banned.add(culprit)
    return None


class Winder:
    """It makes a path longer, until it takes about this `share` of the cells.

    `free` cells may be added to the path or taken off it. `fixed` cells are open wherever it goes.
    """

    def __init__(self, grid: Lattice, free: Collection[int], fixed: Collection[int], share: float, dice: Dice) -> None:
        self._grid, self._free, self._fixed, self._dice = grid, free, fixed, dice
        self._rows = grid.strip.rows
        self._breadth = min(self._rows, grid.strip.size // self._rows)
        self._stretch = max(1.4, share * self._breadth)

    def wind(self, path: list[int], zeal: float = 1) -> list[int]:
        """`zeal` is the chance that a stretch is rerouted.

        The ends of the stretches stay put, so a second pass cuts the path at other cells and bends those too.
        """
        return self._wind_once(self._wind_once(path, zeal), zeal)

    def _wind_once(self, path: list[int], zeal: float) -> list[int]:
        """Cut the path into stretches, and reroute each. A cell that has to stay on the path ends its stretch."""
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
            new = self._rerouted(old, taken) if len(old) > 3 and self._dice.chance(zeal) else old
            taken.update(new)
            wound += new[1:]
            start = end
        return wound

    def _rerouted(self, old: list[int], taken: set[int]) -> list[int]:
        """A longer path between the same ends that touches no `taken` cell, or else the old one."""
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
        priced = {at: [_arc(at, to, costs[to]) for to in grid.touching[at] if to in costs] for at in (*costs, old[0])}
        walled: set[int] = set()

        def arcs(cell: int) -> list[tuple[int, int]]:
            return [arc for arc in priced[cell] if arc[0] not in walled]

        best = cheapest_path(ends[:1], arcs, ends[1].__eq__) or old
        for _try in range(_MOST_BARRIERS):
            if len(best) > wanted or len(best) < 3:
                break
            barrier = self._barrier(dice.pick(best[1:-1])) - walled - set(ends)
            walled |= barrier
            if longer := cheapest_path(ends[:1], arcs, ends[1].__eq__):
                best = longer
            else:
                walled -= barrier
        return best if len(best) > min(wanted, len(old)) else old

    def _barrier(self, cell: int) -> set[int]:
        """A straight line of cells through this one, of random length."""
        length = self._dice.between(1, max(1, self._breadth * 2 // 3))
        first = -self._dice.between(0, length - 1)
        upright = self._dice.chance(0.7)
        offsets = ((0, far) if upright else (far, 0) for far in range(first, first + length))
        return {other for offset in offsets if (other := self._grid.shifted(cell, *offset)) is not None}
