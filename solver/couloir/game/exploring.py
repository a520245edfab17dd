"""The one search over places, where a place is a cell and a whole state.

A long book has far too many places to visit, so every caller stops early, or says which places count as the same.
Whatever it does, each place that it gets was reached by legal moves.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass

from couloir.base.graphs import cheapest_first
from couloir.game.game import Game, Path
from couloir.game.moves import Move, State


@dataclass(slots=True, eq=False)
class Place:
    cell: int
    state: State
    before: "Place | None" = None

    def path(self) -> Path:
        """The cells of the walk that led here."""
        cells = []
        place: Place | None = self
        while place:
            cells.append(place.cell)
            place = place.before
        return cells[::-1]


def explore(
    game: Game,
    starts: Iterable[Place],
    *,
    key: Callable[[Place], Hashable] = lambda place: (place.cell, place.state),
    toll: Callable[[Place, Place], int | None] = lambda _before, _after: 1,
    moves_from: Callable[[int], Iterable[Move]] | None = None,
) -> Iterator[Place]:
    """The starts, and then the places that they lead to, cheapest first. Of those with one `key`, only the cheapest.

    `toll` sees each legal move, and gives its cost, or None to leave it out. `moves_from` narrows the game's moves.
    """
    moves = moves_from or game.moves_from

    def onward(place: Place) -> Iterator[tuple[Place, int]]:
        for move in moves(place.cell):
            if move.plain:
                after = Place(move.target, place.state, place)
            elif played := game.play(move, place.state):
                after = Place(move.target, played[0], place)
            else:
                continue
            if (cost := toll(place, after)) is not None:
                yield after, cost

    return (place for place, _cost, _before in cheapest_first(starts, onward, key))


def places_along(game: Game, path: Path) -> list[Place]:
    """The places of a walk from the Entrance, as far as it is legal."""
    places: list[Place] = []
    for cell, state in zip(path, game.replay(path), strict=False):
        places.append(Place(cell, state, places[-1] if places else None))
    return places


def nearby_fluents(game: Game, spans: Iterable[tuple[int, int, int]], margin: int) -> Callable[[Place], int]:
    """A key that ignores whatever lies far from the walker: it gives those of a place's fluents that matter nearby.

    Each span is a first cell, a last cell, and fluents that matter between them, and for `margin` pages more.
    """
    area = game.strip.area
    nearby: dict[int, int] = defaultdict(int)
    for first, last, fluents in spans:
        for page in range(first // area - margin, last // area + margin + 1):
            nearby[page] |= fluents
    return lambda place: place.state.fluents & nearby[place.cell // area]
