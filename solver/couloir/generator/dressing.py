"""The last touches: a tile for every cell that no recipe took, and the digits of the Numbers."""

from collections import Counter
from dataclasses import replace

from couloir.asp.library import shipped
from couloir.game.game import Game
from couloir.generator.audit import settle
from couloir.generator.dice import Dice
from couloir.generator.layout import Layout, Piece
from couloir.generator.palette import Palette
from couloir.generator.recipe import NUMBER, Claim

_POCKETS = 0.6  # the chance that a cell which could be safe without harm is made so
_DISGUISED = 0.85  # the chance that a cell which is deadly whatever it holds looks harmless
_DIGITS = range(9)


def dress(layout: Layout, palette: Palette, dice: Dice) -> None:
    doomed = _doomed(layout, palette)
    for plain in (False, False, True):
        sound = len(layout.pieces)
        for cell in dice.shuffled(cell for cell in range(layout.grid.strip.size) if cell not in layout.tiles):
            _fill(layout, cell, cell in doomed, plain, palette, dice)
        settle(layout, sound)
    _write_numbers(layout, dice)


def _doomed(layout: Layout, palette: Palette) -> set[int]:
    """The cells that would not be safe even as plain ground."""
    empty = (cell for cell in range(layout.grid.strip.size) if cell not in layout.tiles)
    game = Game(layout.book(dict.fromkeys(empty, palette.open_stand_in)), lenient=True)
    return set(game.unsafe_cells(game.opening))


def _fill(layout: Layout, cell: int, doomed: bool, plain: bool, palette: Palette, dice: Dice) -> None:
    claim = layout.claims.get(cell)
    if claim is None:
        pocket = not doomed and not plain and dice.chance(_POCKETS) and layout.forest.looping([cell]) is None
        claim = Claim.SAFE if pocket else Claim.SHUT
    if claim is Claim.SAFE:
        group = "@ground" if plain else "@tamed" if cell in layout.groundwork.reserved else "@harmless"
    elif claim is Claim.LATER or (doomed and dice.chance(_DISGUISED)):
        group = "@ground" if plain else "@innocent"
    else:
        group = "@pit" if plain else "@harmful"
    choices = palette.choices(group, layout.grid.page(cell))
    beside = [layout.tiles.get(other) for other in layout.grid.touching[cell]]
    if choices:
        tile = dice.pick([tile for tile in choices if tile not in beside] or choices)
        layout.add(Piece({cell: claim}, {cell: tile}))


def _write_numbers(layout: Layout, dice: Dice) -> None:
    """A safe Number gets the count that the rules give; a deadly one, a hasty reader's count or a near miss."""
    cells = [cell for cell, tile in layout.tiles.items() if tile == NUMBER]
    if not cells:
        return
    questions = "".join(file.text for file in shipped("generator"))
    game = Game(layout.book(dict.fromkeys(cells, "0")), facts=questions, lenient=True)
    holds = game.conditions.model(game.opening.fluents)
    counts = Counter(int(terms[0]) for terms, literal in game.program.atoms("counted") if holds(literal))
    slips = Counter((int(terms[0]), terms[2]) for terms, literal in game.program.atoms("miscounted") if holds(literal))
    readers = sorted({reader for _cell, reader in slips})
    sound = len(layout.pieces)
    for cell in cells:
        digit = count = counts[cell]
        if not layout.is_open(cell):
            hasty = [slips[cell, reader] for reader in readers if slips[cell, reader] != count]
            digit = dice.pick(hasty or [near for near in (count - 1, count + 1) if near in _DIGITS])
        layout.add(Piece({cell: layout.claims[cell]}, {cell: str(digit)}))
    settle(layout, sound)
    # A Number that did not hold leaves its stand-in, and its piece no longer shows the rule.
    failed = [piece for piece in layout.pieces if piece.tiles.get(piece.mark) == NUMBER == layout.tiles[piece.mark]]
    layout.reset([replace(piece, recipe=None) if piece in failed else piece for piece in layout.pieces])
