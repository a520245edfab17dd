"""Growing side paths, for false trails and detours, through cells that have no claim yet.

A trail comes of a random depth-first search with a bounded number of steps, which keeps the longest path that it saw.
The paths that make a shut cell bar a short cut are the shortest that there are.
"""

from collections.abc import Mapping

from couloir.base.graphs import cheapest_path
from couloir.generator.dice import Dice
from couloir.generator.layout import Layout
from couloir.generator.recipe import Claim

_STEPS_PER_CELL = 5
_FURTHEST_TIE = 6  # cells from a guard, for the paths that lead to it
_TEMPTING = 3  # moves of the route that a short cut should skip, if it can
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


def paths_to_guard(
    layout: Layout, guard: int, junctions: Mapping[int, int], pending: Mapping[int, Claim], saving: int | None = None
) -> list[int] | None:
    """The cells to open so that only `guard` parts two side paths from different cells of the route; or None.

    Without whatever shuts it, there would then be a second route. If `saving` is given, that route would be shorter by
    so many moves. `junctions` is from `Layout.junctions`, and `pending` as for `grow_path`.
    """
    touching = layout.grid.touching
    opened = [cell for cell, claim in pending.items() if claim.is_open]
    added: list[int] = []

    def is_met(cell: int) -> bool:
        return cell in junctions and layout.claims[cell] is Claim.SAFE and pending.get(cell, Claim.SAFE) is Claim.SAFE

    def is_passable(cell: int) -> bool:
        is_free = pending.get(cell, layout.claims.get(cell, Claim.SAFE)) is Claim.SAFE and not layout.is_joined(cell)
        is_clear = cell not in added and not any(other in added for other in touching[cell])
        return is_free and is_clear and layout.grid.distance(cell, guard) <= _FURTHEST_TIE

    def arcs(cell: int) -> list[tuple[int, int]]:
        joined = [other for other in touching[cell] if layout.is_joined(other)]
        if cell != guard and joined:
            return [(other, 1) for other in joined if len(joined) == 1 and is_met(other)]
        return [(other, 1) for other in touching[cell] if is_met(other) or is_passable(other)]

    def way_out(apart: int) -> list[int] | None:
        def is_new_end(cell: int) -> bool:
            return (
                cell != guard and is_met(cell) and all(abs(junctions[cell] - junctions[end]) >= apart for end in ends)
            )

        return cheapest_path([guard], lambda cell: () if cell != guard and is_met(cell) else arcs(cell), is_new_end)

    ends: list[int] = []
    for _side in range(2):
        path = way_out(_TEMPTING) or (way_out(1) if ends else None)
        if not path:
            return None
        added += path[1:-1]
        ends.append(path[-1])
    if saving is not None:
        one, other = (layout.order.get(end, 0) for end in ends)
        if not set(ends) <= layout.order.keys() or abs(one - other) < len(added) + 2 + saving:
            return None
    return added if layout.forest.closes_loop([*opened, *added]) is None else None
