"""The places that a reader may stray to: real walks that follow a known one for a while, and then leave it.

A long book has far too many states to visit. So two states on one cell count as one when they differ only in counters
or in what no move nearby reads or changes, and each cell takes a limited number. Every place is reached by a legal
walk, but some states are never met. On a few pages with a few weapons, and no counters, all are.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from couloir.game.exploring import Place, explore, nearby_fluents, places_along
from couloir.game.game import Game, Path

_NEAR_PAGES = 3
_PLACES_IN_ALL = 20_000
_FEWEST_PER_CELL = 6


def stray(game: Game, path: Path, goes_on: Callable[[Place], bool] = lambda _place: True) -> Iterator[Place]:
    """The places of `path`, then the others, nearest first. `goes_on` sees each move, and may end the walk there."""
    cells = game.within_reach([game.entrance])
    moves = (move for cell in cells for move in game.moves_from(cell) if not move.plain)
    spans = ((move.source, move.source, (move.all_reads | move.writes) & ~game.thresholds) for move in moves)
    nearby = nearby_fluents(game, spans, _NEAR_PAGES)
    starts = places_along(game, path)
    most = max(_FEWEST_PER_CELL, _PLACES_IN_ALL // len(cells))  # states for each cell
    met: dict[int, set[int]] = defaultdict(set)  # by cell, the states of those who strayed there

    def toll(_before: Place, after: Place) -> int | None:
        if not goes_on(after) or len(met[after.cell]) >= most:
            return None
        met[after.cell].add(nearby(after))
        return 1

    return explore(game, starts, key=lambda place: (place.cell, nearby(place)), toll=toll)
