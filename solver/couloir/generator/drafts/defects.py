"""What keeps a draft from having the planned route and no other, cell by cell.

A defect is cheaper to find than a fault of `diagnose`, and less exact. It only steers the guessing.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from couloir.base.graphs import closure, strong_components
from couloir.game.game import FREE, Game
from couloir.generator.audit import flawed_cells, refused_cells
from couloir.generator.layout import targets_in

_Neighbours = dict[int, set[int]]


class Kind(IntEnum):
    """The value is how much a defect of this kind weighs."""

    NEEDLESS = 1  # the route should depend on this cell's tile, and does not
    LEAK = 2  # this cell may be part of a second path between two cells of the route
    REFUSED = 100  # the route cannot enter this cell
    FLAW = 300  # this cell makes the layout no book at all


class Defect(NamedTuple):
    cell: int
    kind: Kind


def defects(game: Game, route: Sequence[int]) -> list[Defect]:
    """All but needless tiles, which cost much more to find."""
    found = {Defect(cell, Kind.FLAW) for cell in flawed_cells(game)}
    found |= {Defect(cell, Kind.REFUSED) for cell in refused_cells(game, route)}
    found |= {Defect(cell, Kind.REFUSED) for cell in route[:1] if not game.is_safe(cell, game.opening)}
    return sorted(found | {Defect(cell, Kind.LEAK) for cell in _possible_leaks(game, route)})


def _possible_leaks(game: Game, route: Sequence[int]) -> Iterator[int]:
    """Every move counts that may be legal in some state, so `check` may find some of these harmless."""
    beside = _unused_passages(game, route)
    entered = {room for cell in route for room in game.rooms.get(cell, ())}
    in_use = {*route, *(cell for cell, rooms in game.rooms.items() if not entered.isdisjoint(rooms))}
    # A leak is either one passage between two cells in use, or a group of other cells that meets them twice.
    for cell in route:
        if any(game.passage(cell, other) != FREE for other in beside[cell] & in_use):
            yield cell
    aside = set(beside) - in_use
    _drop_dead_ends(aside, beside)
    for group in strong_components(sorted(aside), lambda cell: beside[cell] & aside):
        if sum(len(beside[cell] & in_use) for cell in group) > 1:
            yield from group


def _unused_passages(game: Game, route: Sequence[int]) -> _Neighbours:
    """For each cell that the route leads to, those joined to it by a passage that the route does not take."""
    taken, targets = set(map(frozenset, pairwise(route))), targets_in(game)
    beside: _Neighbours = defaultdict(set)
    for cell in closure(route, targets):
        for other in targets(cell):
            if frozenset((cell, other)) not in taken:
                beside[cell].add(other)
                beside[other].add(cell)
    return beside


def _drop_dead_ends(cells: set[int], beside: _Neighbours) -> None:
    """Take those of the cells that have one neighbour out of both arguments, until none is left."""
    ends = [cell for cell in cells if len(beside[cell]) < 2]
    while ends:
        cells.discard(end := ends.pop())
        for other in beside.pop(end, ()):
            beside[other].discard(end)
            ends += [other] if other in cells and len(beside[other]) < 2 else []
