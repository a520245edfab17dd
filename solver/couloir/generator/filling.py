"""The last stage of a layout: a tile for every cell that no recipe took, and the digits of the Numbers.

Tiles are picked at random from those that should give the cell its planned status. Some will disturb a neighbour and be
dropped by `audit`, so the empty cells are filled three times over, the last time with tiles that affect nothing.
"""

from collections import Counter
from dataclasses import replace

from couloir.game.game import Game
from couloir.generator.audit import drop_faulty_pieces
from couloir.generator.dice import Dice
from couloir.generator.layout import Layout, Piece
from couloir.generator.named_rules import generator_program
from couloir.generator.palette import Palette
from couloir.generator.recipe import NUMBER, Claim

_SAFE_SHARE = 0.6  # the chance that a cell which could be safe without harm is made so
_DIGITS = range(9)


def fill_the_rest(layout: Layout, palette: Palette, dice: Dice) -> None:
    always_unsafe = _always_unsafe(layout, palette)
    for plain in (False, False, True):
        audited = len(layout.pieces)
        for cell in dice.shuffled(cell for cell in range(layout.grid.strip.size) if cell not in layout.tiles):
            _fill_cell(layout, cell, cell in always_unsafe, plain, palette, dice)
        drop_faulty_pieces(layout, audited)
    _write_numbers(layout, dice)


def _always_unsafe(layout: Layout, palette: Palette) -> set[int]:
    """The cells that would not be safe even as plain ground."""
    empty = (cell for cell in range(layout.grid.strip.size) if cell not in layout.tiles)
    game = Game(layout.book(dict.fromkeys(empty, palette.open_stand_in)), lenient=True)
    return set(game.unsafe_cells(game.opening))


def _fill_cell(layout: Layout, cell: int, always_unsafe: bool, plain: bool, palette: Palette, dice: Dice) -> None:
    """A cell with no claim is made safe or shut at random. If `plain`, it gets a tile that affects no other."""
    claim = layout.claims.get(cell)
    if claim is None:
        is_safe = (
            not always_unsafe and not plain and dice.chance(_SAFE_SHARE) and layout.forest.closes_loop([cell]) is None
        )
        claim = Claim.SAFE if is_safe else Claim.SHUT
    if claim is Claim.SAFE:
        group = "@ground" if plain else "@tamed" if cell in layout.groundwork.reserved else "@harmless"
    elif claim is Claim.LATER or (always_unsafe and dice.chance(palette.cunning)):
        group = "@ground" if plain else "@innocent"
    else:
        group = "@pit" if plain else "@harmful"
    options = palette.tiles_for(group, layout.grid.page(cell))
    beside = [layout.tiles.get(other) for other in layout.grid.touching[cell]]
    if options:
        tile = dice.pick([tile for tile in options if tile not in beside] or options)
        layout.add(Piece({cell: claim}, {cell: tile}))


def _write_numbers(layout: Layout, dice: Dice) -> None:
    """A safe Number gets the count that the rules give.

    A deadly one gets the count of a reader who forgets a rule (generator/numbers.lp), or else one that is off by one.
    """
    cells = [cell for cell, tile in layout.tiles.items() if tile == NUMBER]
    if not cells:
        return
    questions = generator_program("numbers").text
    game = Game(layout.book(dict.fromkeys(cells, "0")), facts=questions, lenient=True)
    holds = game.conditions.model(game.opening.fluents)
    counts = Counter(int(terms[0]) for terms, literal in game.program.atoms("counted") if holds(literal))
    miscounts = Counter(
        (int(terms[0]), terms[2]) for terms, literal in game.program.atoms("miscounted") if holds(literal)
    )
    readers = sorted({reader for _cell, reader in miscounts})
    audited = len(layout.pieces)
    for cell in cells:
        digit = count = counts[cell]
        if not layout.is_open(cell):
            hasty = [miscounts[cell, reader] for reader in readers if miscounts[cell, reader] != count]
            digit = dice.pick(hasty or [near for near in (count - 1, count + 1) if near in _DIGITS])
        layout.add(Piece({cell: layout.claims[cell]}, {cell: str(digit)}))
    drop_faulty_pieces(layout, audited)
    # Where a digit was dropped, the stand-in stays, so that piece does not count as an example of its rule.
    failed = [piece for piece in layout.pieces if piece.tiles.get(piece.mark) == NUMBER == layout.tiles[piece.mark]]
    layout.reset([replace(piece, recipe=None) if piece in failed else piece for piece in layout.pieces])
