"""The places that a reader may stray to: real walks that follow a known one for a while, and then leave it.

A long book has far too many states to visit. So two states on one cell count as one when they differ only in counters
or in what no move nearby reads or changes, and each cell takes a limited number. Every place is reached by a legal
walk, but some states are never met. On a few pages with a few weapons, and no counters, all are.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.graphs import closure
from couloir.review.trail import all_reads

_NEAR_PAGES = 3
_PLACES_IN_ALL = 20_000
_FEWEST_PER_CELL = 6


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    cell: int
    state: State
    before: "Place | None" = None

    def path(self) -> Path:
        cells = []
        place: Place | None = self
        while place:
            cells.append(place.cell)
            place = place.before
        return cells[::-1]


def along(game: Game, path: Path) -> list[Place]:
    """The places of a walk from the Entrance, as far as it is legal."""
    places: list[Place] = []
    for cell, state in zip(path, game.replay(path), strict=False):
        places.append(Place(cell, state, places[-1] if places else None))
    return places


def wander(game: Game, path: Path, goes_on: Callable[[Place], bool] = lambda _place: True) -> Iterator[Place]:
    """The places of `path`, then the others, nearest first. `goes_on` sees each move, and may end the walk there."""
    cells = closure([game.entrance], lambda cell: [move.target for move in game.moves_from(cell)])
    area = game.strip.area
    nearby = _nearby_fluents(game, cells, area)
    most = max(_FEWEST_PER_CELL, _PLACES_IN_ALL // len(cells))
    pending = deque(along(game, path))
    seen = {(place.cell, place.state.fluents & nearby[place.cell // area]) for place in pending}
    visits: Counter[int] = Counter()
    while pending:
        place = pending.popleft()
        yield place
        for move in game.moves_from(place.cell):
            state = place.state if move.plain else game.step(place.cell, move.target, place.state)
            if state is None:
                continue
            after = Place(move.target, state, place)
            key = (move.target, state.fluents & nearby[move.target // area])
            if goes_on(after) and key not in seen and visits[move.target] < most:
                seen.add(key)
                visits[move.target] += 1
                pending.append(after)


def _nearby_fluents(game: Game, cells: set[int], area: int) -> dict[int, int]:
    """For each page, counted from 0, the fluents that moves close to it read or change."""
    on_page: dict[int, int] = defaultdict(int)
    for cell in cells:
        for move in game.moves_from(cell):
            if not move.plain:
                on_page[cell // area] |= (all_reads(move) | move.writes) & ~game.thresholds
    nearby: dict[int, int] = defaultdict(int)
    for page, fluents in on_page.items():
        for other in range(page - _NEAR_PAGES, page + _NEAR_PAGES + 1):
            nearby[other] |= fluents
    return nearby
