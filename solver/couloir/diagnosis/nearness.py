"""What lies round a fault. Edits are screened on those cells alone, so a long book costs no more than a short one."""

from collections.abc import Collection, Iterable

from couloir.game.game import Game
from couloir.rules.facts import LARGE_PAGE
from couloir.rules.open_tiles import around, cells_on

_BLOCK = 6  # cells along the side of the squares into which a large page is cut


def near(game: Game, cells: Iterable[int], *, margin: bool = True) -> Collection[int]:
    """The whole spreads of these cells and of all between them, with a margin; or a part of them, if they are large."""
    strip, cells = game.strip, list(cells)
    if strip.area <= LARGE_PAGE:
        return cells_on(
            game.book, around(game.book, [strip.cell(min(cells)).page, strip.cell(max(cells)).page], margin=margin)
        )
    rows, reach = strip.rows, range(-margin, margin + 1)
    blocks = {(cell // rows // _BLOCK, cell % rows // _BLOCK) for cell in cells}
    blocks = {(x + right, y + down) for x, y in blocks for right in reach for down in reach}
    return {
        column * rows + row
        for x, y in blocks
        for column in range(max(0, x * _BLOCK), min(strip.size // rows, (x + 1) * _BLOCK))
        for row in range(max(0, y * _BLOCK), min(rows, (y + 1) * _BLOCK))
    }


def apart(game: Game, one: int, other: int) -> int:
    rows = game.strip.rows
    return abs(one // rows - other // rows) + abs(one % rows - other % rows)


def distance(game: Game, some: Iterable[int], others: Collection[int]) -> int:
    """Between the two cells that are nearest each other."""
    return min(apart(game, one, other) for one in some for other in others)
