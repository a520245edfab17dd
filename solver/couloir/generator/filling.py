"""The last stage of a layout: a tile for every cell that no recipe took, and the digits of the Numbers.

Tiles are picked at random from those that should give the cell its planned status. Some will disturb a neighbour and be
dropped by `audit`, so the empty cells are filled three times over, the last time with tiles that affect nothing.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from couloir.game.game import Game
from couloir.generator.audit import Audit
from couloir.generator.camouflage import camouflage
from couloir.generator.dice import Dice
from couloir.generator.layout import Piece
from couloir.generator.other_readings import switches_of
from couloir.generator.palette import Palette
from couloir.generator.recipe import NUMBER, Claim
from couloir.rules.library import shipped_file

_SAFE_SHARE = 0.6  # the chance that a cell which could be safe without harm is made so
_DIGITS = range(9)
_WALL = "wall"


def fill_the_rest(audit: Audit, palette: Palette, dice: Dice) -> None:
    layout = audit.layout
    filler = _Filler(audit, palette, dice)
    for plain in (False, False, True):
        empty = dice.shuffled(cell for cell in range(layout.grid.strip.size) if cell not in layout.tiles)
        for cell in empty:
            if plain or cell not in filler.solid:
                filler.fill(cell, plain=plain)
        camouflage(layout, filler.solid, filler.no_wall, palette, dice)
        audit.drop_faulty_pieces()
    _write_numbers(audit, dice)


class _Filler:
    """`solid` has the blanks that are blocked whatever they hold, and `no_wall` the cells where a Wall would be read in
    two ways (generator/walls.lp)."""

    def __init__(self, audit: Audit, palette: Palette, dice: Dice) -> None:
        self._layout, self._palette, self._dice = audit.layout, palette, dice
        empty = [cell for cell in range(self._layout.grid.strip.size) if cell not in self._layout.tiles]
        book = self._layout.book(dict.fromkeys(empty, palette.open_stand_in))
        game = audit.readings.switched(book, shipped_file("generator/walls").text)
        self._always_unsafe = game.unsafe_cells(game.opening)
        self.solid = [cell for cell in empty if self._always_unsafe.get(cell) == "blocked"]
        self.no_wall = {int(cell) for (cell,), _literal in game.program.atoms("no_wall")}

    def fill(self, cell: int, *, plain: bool) -> None:
        """A cell with no claim is made safe or shut at random. If `plain`, it gets a tile that affects no other."""
        layout, palette, dice = self._layout, self._palette, self._dice
        claim, always_unsafe = layout.claims.get(cell), cell in self._always_unsafe
        if claim is None:
            is_safe = not always_unsafe and not plain and dice.chance(_SAFE_SHARE)
            claim = Claim.SAFE if is_safe and layout.forest.closes_loop([cell]) is None else Claim.SHUT
        if claim is Claim.SAFE:
            group = "@ground" if plain else "@tamed" if cell in layout.groundwork.reserved else "@harmless"
        elif claim is Claim.LATER or (always_unsafe and dice.chance(palette.cunning)):
            group = "@ground" if plain else "@innocent"
        else:
            group = "@pit" if plain else "@harmful"
        options = palette.tiles_for(group, layout.grid.page(cell))
        options = [tile for tile in options if tile != _WALL or cell not in self.no_wall]
        beside = [layout.tiles.get(other) for other in layout.grid.touching[cell]]
        if options:
            tile = dice.pick([tile for tile in options if tile not in beside] or options)
            layout.add(Piece({cell: claim}, {cell: tile}))


def _write_numbers(audit: Audit, dice: Dice) -> None:
    """A safe Number gets the count that the rules give.

    A deadly one gets the count of a reader who forgets a rule (generator/numbers.lp), or else one that is off by one.
    Neither may be right under another reading.
    """
    layout = audit.layout
    cells = [cell for cell, tile in layout.tiles.items() if tile == NUMBER]
    if not cells:
        return
    game = audit.readings.switched(layout.book(dict.fromkeys(cells, "0")), shipped_file("generator/numbers").text)
    counts = [_tally(game, "counted", switch) for switch in (0, *switches_of(game))]
    miscounts = _tally(game, "miscounted", 0)
    readers = sorted({key[1] for key in miscounts})
    for cell in cells:
        right = [each[str(cell),] for each in counts]
        digit = right[0]
        if not layout.is_open(cell):
            digit = dice.pick(_wrong_digits([miscounts[str(cell), reader] for reader in readers], right))
        layout.add(Piece({cell: layout.claims[cell]}, {cell: str(digit)}))
    audit.drop_faulty_pieces()
    # Where a digit was dropped, the stand-in stays, so that piece does not count as an example of its rule.
    failed = [piece for piece in layout.pieces if piece.tiles.get(piece.mark) == NUMBER == layout.tiles[piece.mark]]
    layout.reset([replace(piece, recipe=None) if piece in failed else piece for piece in layout.pieces])


def _tally(game: Game, predicate: str, switch: int) -> Counter[tuple[str, ...]]:
    """How many creatures there are for each Number, and for each reader if the predicate names one."""
    holds = game.conditions.model(game.opening.fluents | switch)
    atoms = game.program.atoms(predicate)
    return Counter((number, *reader) for (number, _creature, *reader), literal in atoms if holds(literal))


def _wrong_digits(hasty: Sequence[int], right: Collection[int]) -> list[int]:
    near = [count + step for count in right for step in (-1, 1)]
    options = ([digit for digit in each if digit in _DIGITS and digit not in right] for each in (hasty, near))
    return next(filter(None, options), [0])
