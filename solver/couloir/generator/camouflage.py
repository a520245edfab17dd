"""Hiding a Titan's band, by making it look like the rest of its spread.

A band is solid whatever it holds. So it takes its tiles from the other rows, with the same share that look safe. Those
make a sham short cut on each page, and carry on the trails that end at the band.
"""

from collections.abc import Collection, Sequence

from couloir.base.graphs import cheapest_path, grouped
from couloir.game.bench import bench_of
from couloir.generator.dice import Dice
from couloir.generator.layout import Layout, Piece
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette
from couloir.generator.recipe import NUMBER, Claim

_DEAREST_CELL = 9  # a sham path takes the cheapest way over cells of random cost, which makes it wind


def camouflage(layout: Layout, solid: Sequence[int], no_wall: Collection[int], palette: Palette, dice: Dice) -> None:
    """Add a tile for each of the `solid` cells that has none, if the rest of its spread has one to copy."""
    grid, band = layout.grid, set(solid)
    for spread, cells in grouped((grid.spread(cell), cell) for cell in solid if cell not in layout.tiles).items():
        others = (cell for cell in grid.spread_cells(spread) if cell not in band and cell in layout.tiles)
        models = [layout.tiles[cell] for cell in others]
        looks = bench_of(layout.groundwork.book).looks(tile for tile in models if tile != NUMBER)
        by_look = grouped((looks.get(tile) == "safe", tile) for tile in models)
        inviting = _inviting(layout, cells, len(by_look.get(True, ())) / max(1, len(models)), dice)
        for cell in cells:
            options = [tile for tile in by_look.get(cell in inviting, ()) if tile in members("@quiet")]
            options = [tile for tile in options if palette.tiles_for(tile, grid.page(cell))]
            if options := [tile for tile in options if tile != "wall" or cell not in no_wall]:
                layout.add(Piece({cell: Claim.SHUT}, {cell: dice.pick(options)}))


def _inviting(layout: Layout, cells: Sequence[int], share: float, dice: Dice) -> set[int]:
    """This share of the cells, which are to look safe: the short cuts first, and then the ends of the trails."""
    grid = layout.grid
    pages = grouped((grid.page(cell), cell) for cell in cells).values()
    short_cuts = [cell for on_page in pages for cell in _short_cut(layout, on_page, dice)]
    ends = [cell for cell in cells if any(_is_dead_end(layout, other) for other in grid.touching[cell])]
    ranked = list(dict.fromkeys([*short_cuts, *ends, *dice.shuffled(cells)]))
    return set(ranked[: dice.rounded(share * len(cells))])


def _short_cut(layout: Layout, cells: Sequence[int], dice: Dice) -> list[int]:
    """A way over these cells, from the first that touches a real path to the last."""
    touching = layout.grid.touching
    rim = [cell for cell in cells if any(map(layout.is_joined, touching[cell]))]
    costs = {cell: dice.between(1, _DEAREST_CELL) for cell in cells}

    def arcs(cell: int) -> list[tuple[int, int]]:
        return [(other, costs[other]) for other in touching[cell] if other in costs]

    return cheapest_path(rim[:1], arcs, rim[-1:].__contains__) or []


def _is_dead_end(layout: Layout, cell: int) -> bool:
    return layout.is_joined(cell) and sum(map(layout.is_open, layout.grid.touching[cell])) == 1
