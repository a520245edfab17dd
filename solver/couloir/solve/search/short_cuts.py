"""A quick look for a winning walk that skips part of a route. What it finds is replayed; a miss proves nothing."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from couloir.game.exploring import Place, explore
from couloir.game.game import Game, Path
from couloir.game.moves import State

_PAGES_AROUND = 2
_MOST_TRIES = 12


def short_cut_near(game: Game, state: State, route: Path, trace: Sequence[int], cell: int) -> Path | None:
    """A walk that wins from `state` without some passage of `trace`, leaving `route` once, not far from `cell`."""
    if not game.is_safe(route[0], state):
        return None
    for walk in islice(_candidates(game, state, route, cell), _MOST_TRIES):
        if len(game.replay(walk, state)) == len(walk) and not game.trace(walk, strict=True).issuperset(trace):
            return walk
    return None


def _candidates(game: Game, opening: State, route: Path, cell: int) -> Iterator[Path]:
    """The route with one stretch replaced by a trip over other cells. Each of those is entered once."""
    last_visit = {each: index for index, each in enumerate(route)}
    steps, seen = set(pairwise(route)), set[int]()

    def toll(before: Place, after: Place) -> int | None:
        has_rejoined = before.before is not None and before.cell in last_visit
        return None if has_rejoined or (before.cell, after.cell) in steps or after.cell in seen else 1

    for index, state in enumerate(game.replay(route, opening)):
        if abs(route[index] - cell) <= _PAGES_AROUND * game.strip.area:
            for place in explore(game, [Place(route[index], state)], key=lambda place: place.cell, toll=toll):
                if place.cell not in last_visit:
                    seen.add(place.cell)
                elif place.before and last_visit[place.cell] > index:
                    yield route[:index] + place.path() + route[last_visit[place.cell] + 1 :]
