"""A quick look for a winning walk that skips part of a route. What it finds is replayed; a miss proves nothing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from couloir.game.game import Game, Path
from couloir.game.moves import State

_PAGES_AROUND = 2
_MOST_TRIES = 12


def short_cut_near(game: Game, state: State, route: Path, trace: Sequence[int], cell: int) -> Path | None:
    """A walk that wins from `state` without some passage of `trace`, leaving `route` once, not far from `cell`."""
    if not game.is_safe(route[0], state):
        return None
    for _try, walk in zip(range(_MOST_TRIES), _candidates(game, state, route, cell), strict=False):
        if len(game.replay(walk, state)) == len(walk) and not game.trace(walk, strict=True).issuperset(trace):
            return walk
    return None


def _candidates(game: Game, opening: State, route: Path, cell: int) -> Iterator[Path]:
    """The route with one stretch replaced by a trip over other cells. Each of those is entered once."""
    last_visit = {each: index for index, each in enumerate(route)}
    steps, seen = set(pairwise(route)), set[int]()
    for index, state in enumerate(game.replay(route, opening)):
        trips = [([route[index]], state)] if abs(route[index] - cell) <= _PAGES_AROUND * game.strip.area else []
        for trip, now in trips:
            for move in game.moves_from(trip[-1]):
                if move.step in steps or move.target in seen or not (after := game.step(*move.step, now)):
                    continue
                if move.target not in last_visit:
                    seen.add(move.target)
                    trips.append(([*trip, move.target], after))
                elif last_visit[move.target] > index:
                    yield route[:index] + trip + route[last_visit[move.target] :]
