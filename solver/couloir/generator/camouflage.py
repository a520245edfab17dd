"""Hiding a Titan's band, by making it look like the rest of its spread.

A band is solid whatever it holds. So it gets a sham maze, whose paths carry on from the real ones and offer a short cut
on each page. Its paths take their tiles from the spread's open cells, and its other cells from the shut ones.
"""

from collections.abc import Collection, Sequence

from couloir.base.graphs import cheapest_path, grouped
from couloir.generator.dice import Dice
from couloir.generator.layout import Forest, Layout, Piece
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette
from couloir.generator.recipe import Claim

_DEAREST_CELL = 9  # a sham path takes the cheapest way over cells of random cost, which makes it wind


def camouflage(layout: Layout, solid: Sequence[int], no_wall: Collection[int], palette: Palette, dice: Dice) -> None:
    """Add a tile for each of the `solid` cells that has none, if the rest of its spread has one to copy."""
    grid, quiet, band = layout.grid, set(members("@quiet")), set(solid)
    for spread, cells in grouped((grid.spread(cell), cell) for cell in solid if cell not in layout.tiles).items():
        models = [cell for cell in grid.spread_cells(spread) if cell not in band and layout.tiles.get(cell) in quiet]
        tiles = grouped((layout.is_open(cell), layout.tiles[cell]) for cell in models)
        paths = _sham_paths(layout, cells, len(tiles.get(True, ())) / max(1, len(models)), dice)
        for cell in cells:
            options = [tile for tile in tiles.get(cell in paths, ()) if palette.tiles_for(tile, grid.page(cell))]
            options = [tile for tile in options if tile in members("@innocent")] if cell in paths else options
            if options := [tile for tile in options if tile != "wall" or cell not in no_wall]:
                layout.add(Piece({cell: Claim.SHUT}, {cell: dice.pick(options)}))


def _sham_paths(layout: Layout, cells: Sequence[int], share: float, dice: Dice) -> set[int]:
    """About this share of the cells, with no loop: a short cut on each page, the ends of the trails, and some more."""
    grid, forest = layout.grid, Forest(layout.grid)
    wanted: list[int] = []
    for on_page in grouped((grid.page(cell), cell) for cell in cells).values():
        wanted += _short_cut(layout, on_page, dice)
    wanted += (cell for cell in cells if any(_is_dead_end(layout, other) for other in grid.touching[cell]))
    paths = set(wanted)
    forest.open(wanted)
    for cell in dice.shuffled(cells):
        if len(paths) < share * len(cells) and forest.closes_loop([cell]) is None:
            forest.open([cell])
            paths.add(cell)
    return paths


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
