"""Growing side paths through cells that are not yet spoken for."""

from collections.abc import Mapping

from couloir.generator.dice import Dice
from couloir.generator.layout import Layout
from couloir.generator.recipe import Claim

_STEPS_PER_CELL = 5
_PULL = 0.35  # toward the Exit, which is what makes a trail tempting


def wander(layout: Layout, start: int, most: int, dice: Dice, pending: Mapping[int, Claim]) -> list[int]:
    """A long path from `start` that closes no loop, without `start` itself. `pending` are claims not yet laid."""
    opened = [cell for cell, claim in pending.items() if claim.is_open]
    rows = layout.grid.strip.rows

    def onward(cell: int) -> list[int]:
        others = [other for other in layout.grid.touching[cell] if other not in layout.claims and other not in pending]
        return sorted(others, key=lambda other: dice.fraction() + _PULL * (other // rows - cell // rows))

    best: list[int] = []
    path: list[int] = []
    choices = [onward(start)]
    for _step in range(_STEPS_PER_CELL * most + 10):
        if not choices or len(best) == most:
            break
        if not choices[-1]:
            choices.pop()
            del path[-1:]
        elif (cell := choices[-1].pop()) not in path and layout.forest.looping([*opened, *path, cell]) is None:
            path.append(cell)
            choices.append(onward(cell))
            best = max(best, path[:], key=len)
    return best


def thread(layout: Layout, start: int, most: int, dice: Dice, pending: Mapping[int, Claim]) -> list[int]:
    """A path from `start`, included, that stops as soon as it meets a cell joined to the route."""
    path = [start, *wander(layout, start, most, dice, {**pending, start: Claim.SAFE})]
    for index, cell in enumerate(path):
        if any(map(layout.is_joined, layout.grid.touching[cell])):
            return path[: index + 1]
    return path
