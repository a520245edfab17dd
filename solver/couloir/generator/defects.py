"""What is wrong with a bare draft and its route, as cells that `mending` can work on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from couloir.game.game import FREE, Game
from couloir.generator.audit import stumbles
from couloir.graphs import closure, strong_components


class Kind(IntEnum):
    """The value is how much a defect of this kind weighs."""

    IDLE = 1  # a tile that has to matter, and does not
    BYPASS = 2  # a cell of a second way between two cells of the route
    STUMBLE = 100  # the route cannot enter this cell
    FLAW = 300  # the layout is not a book here


class Defect(NamedTuple):
    cell: int
    kind: Kind


def defects(game: Game, route: Sequence[int]) -> list[Defect]:
    found = {Defect(game.strip.number(cell), Kind.FLAW) for cells in game.flaws for cell in cells}
    found |= {Defect(cell, Kind.STUMBLE) for cell in stumbles(game, route)}
    found |= {Defect(cell, Kind.STUMBLE) for cell in route[:1] if not game.is_safe(cell, game.opening)}
    return sorted(found | {Defect(cell, Kind.BYPASS) for cell in _bypasses(game, route)})


def dead_ends(route: Sequence[int]) -> list[int]:
    """Where the route turns back, which it does only to fetch or fire something."""
    return [cell for before, cell, after in zip(route, route[1:], route[2:], strict=False) if before == after]


def _bypasses(game: Game, route: Sequence[int]) -> Iterator[int]:
    """This goes by the moves that are legal in some state, perhaps, so `check` may find a bypass harmless."""
    walked, passages = set(route), {frozenset(pair) for pair in pairwise(route)}
    beside: dict[int, set[int]] = defaultdict(set)
    for cell in closure(route, lambda cell: [move.target for move in game.moves_from(cell)]):
        for move in game.moves_from(cell):
            if frozenset((cell, move.target)) not in passages:
                beside[cell].add(move.target)
                beside[move.target].add(cell)
    entered = {room for cell in walked for room in game.rooms.get(cell, ())}
    in_use = walked | {cell for cell, rooms in game.rooms.items() if not entered.isdisjoint(rooms)}
    for cell in walked:
        if any(game.passage(cell, other) != FREE for other in beside[cell] & in_use):
            yield cell
    aside = set(beside) - in_use
    leaves = [cell for cell in aside if len(beside[cell]) < 2]
    while leaves:
        aside.discard(leaf := leaves.pop())
        for other in beside.pop(leaf, ()):
            beside[other].discard(leaf)
            leaves += [other] if other in aside and len(beside[other]) < 2 else []
    for group in strong_components(sorted(aside), lambda cell: beside[cell] & aside):
        if sum(len(beside[cell] & in_use) for cell in group) > 1:
            yield from group
