"""Giving an author's Oracle her monsters, where the route is drawn and no recipe can be turned to fit it."""

from collections.abc import Collection, Sequence

from couloir.base.book import UNDECIDED_TILE
from couloir.generator.dice import Dice
from couloir.generator.layout import Lattice
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette

ORACLE = "oracle"
_BESIEGERS = 4


def besieged(
    tiles: Sequence[str], own: Collection[int], route: Sequence[int], grid: Lattice, palette: Palette, dice: Dice
) -> list[str]:
    """The tiles, with villains round each of the `own` Oracles whose ring the route crosses once.

    Those on the route make her matter. Her ring becomes a room, so a Wall goes where that would open a short cut.
    """
    tiles = list(tiles)
    for oracle in (cell for cell in sorted(own) if tiles[cell] == ORACLE):
        ring, villains = grid.ring(oracle), palette.tiles_for("@villain", grid.page(oracle))
        inside = [index for index, cell in enumerate(route) if cell in (oracle, *ring)]
        if not villains or not inside or inside[-1] - inside[0] >= len(inside):
            continue
        outside = {*route[: inside[0]], *route[inside[-1] + 1 :]}
        blanks = dice.shuffled(cell for cell in ring if tiles[cell] == UNDECIDED_TILE)
        walked = [cell for cell in blanks if cell in route]
        doors = [cell for cell in blanks if cell not in route and not outside.isdisjoint(grid.touching[cell])]
        monsters = [*walked, *(cell for cell in blanks if cell not in (*walked, *doors))][:_BESIEGERS]
        present = sum(tiles[cell] in members("@villain") for cell in ring)
        if len(monsters) + present >= _BESIEGERS and (not doors or palette.tiles_for("wall", grid.page(oracle))):
            edits = {cell: dice.pick(villains) for cell in monsters} | dict.fromkeys(doors, "wall")
            tiles = [edits.get(cell, tile) for cell, tile in enumerate(tiles)]
    return tiles
