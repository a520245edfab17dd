"""Growing side paths, for false trails and detours, through cells that have no claim yet.

It is a random depth-first search with a bounded number of steps, which keeps the longest path that it saw.
"""

from collections.abc import Mapping

from couloir.generator.dice import Dice
from couloir.generator.layout import Layout
from couloir.generator.recipe import Claim

_STEPS_PER_CELL = 5
_PULL = 0.35  # how strongly a path heads toward the Exit, which is what makes a trail tempting


def grow_path(layout: Layout, start: int, most: int, dice: Dice, pending: Mapping[int, Claim]) -> list[int]:
    """Up to `most` cells that lead on from `start` and close no loop.

    `pending` holds the claims of a piece that is not in the layout yet.
    """
    opened = [cell for cell, claim in pending.items() if claim.is_open]
    rows = layout.grid.strip.rows

    def onward(cell: int) -> list[int]:
        others = [other for other in layout.grid.touching[cell] if other not in layout.claims and other not in pending]
        return sorted(others, key=lambda other: dice.fraction() + _PULL * (other // rows - cell // rows))

    best: list[int] = []
    path: list[int] = []
    untried = [onward(start)]
    for _step in range(_STEPS_PER_CELL * most + 10):
        if not untried or len(best) == most:
            break
        if not untried[-1]:
            untried.pop()
            del path[-1:]
        elif (cell := untried[-1].pop()) not in path and layout.forest.closes_loop([*opened, *path, cell]) is None:
            path.append(cell)
            untried.append(onward(cell))
            best = max(best, path[:], key=len)
    return best


def path_to_route(layout: Layout, start: int, most: int, dice: Dice, pending: Mapping[int, Claim]) -> list[int]:
    """A path from `start`, included, that stops as soon as it meets a cell joined to the route."""
    path = [start, *grow_path(layout, start, most, dice, {**pending, start: Claim.SAFE})]
    for index, cell in enumerate(path):
        if any(map(layout.is_joined, layout.grid.touching[cell])):
            return path[: index + 1]
    return path
