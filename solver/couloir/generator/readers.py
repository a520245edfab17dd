"""Three readers who do not work the book out, and whom it should not let win.

Each takes the shortest way to the Exit that he believes to be open, and wins if the rules would let him walk it. He is
given the benefit of the doubt: whatever a weapon may open is open to him, as if he had fetched it, and he pays nothing.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise

from couloir.base.book import EMPTY
from couloir.base.graphs import cheapest_path, closure
from couloir.game.game import Game, Path
from couloir.generator.layout import Lattice, printed, targets_in
from couloir.review.solution.first_sight import looks_of
from couloir.rules.facts import printed_tiles


def winning_readers(game: Game, grid: Lattice) -> list[str]:
    """Those who win: "looks" follows what looks safe, "weapons" does too but heads for each weapon on his way, and
    "leaf" knows every rule but never looks behind the leaf."""
    start, goal = game.ends
    looks_unsafe = {cell for cell, look in enumerate(looks_of(game)) if look != "safe"}
    weapons = sorted(game.table.arrival_effects(), reverse=start > goal)
    readers = {
        "looks": (looks_unsafe, [goal]),
        "weapons": (looks_unsafe, [*weapons, goal]),
        "leaf": (_unsafe_by_own_spread(game, grid), [goal]),
    }
    return [name for name, reader in readers.items() if _is_legal(game, _walk(game, grid, *reader))]


def _unsafe_by_own_spread(game: Game, grid: Lattice) -> set[int]:
    """Every other spread is wiped, so that each of the rest is judged alone."""
    found: set[int] = set()
    for parity in (0, 1):
        tiles = [
            tile if grid.spread(cell) % 2 == parity else EMPTY for cell, tile in enumerate(printed_tiles(game.book))
        ]
        alone = Game(printed(game.book, tiles), lenient=True)
        found.update(cell for cell in alone.unsafe_cells(alone.opening) if grid.spread(cell) % 2 == parity)
    return found


def _walk(game: Game, grid: Lattice, feared: Collection[int], goals: Sequence[int]) -> Path:
    """The reader's way past each goal that he thinks he can reach, or [] if he sees none to the last."""
    unsafe, targets = game.unsafe_cells(game.opening), targets_in(game)

    def onward(cell: int) -> list[int]:
        # A real move into an unsafe cell is a weapon's work.
        real = [other for other in targets(cell) if other not in feared or other in unsafe]
        return [*real, *(other for other in grid.touching[cell] if other not in feared)]

    path = [game.ends[0]]
    within_reach = closure(path, onward)
    for goal in filter(within_reach.__contains__, goals):
        path += (cheapest_path(path[-1:], lambda cell: ((other, 1) for other in onward(cell)), goal.__eq__) or [])[1:]
    return path if path[-1] == goals[-1] else []


def _is_legal(game: Game, path: Path) -> bool:
    return bool(path) and all(game.move(*step) for step in pairwise(path))
