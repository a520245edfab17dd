"""A quick look for a walk: head for the goal, and turn aside only when stuck.

The work goes where the walker is, so a long book takes no more of it for each page than a short one. Every move is
played exactly, so what is found is real. A miss proves nothing.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from couloir.base.graphs import distances, grouped
from couloir.game.exploring import Place, explore
from couloir.game.game import Path
from couloir.game.moves import Move
from couloir.solve.search.core import Core
from couloir.solve.search.engine import Rank
from couloir.solve.search.horn import Price

_EVENTFUL = 4  # how many plain moves it is worth going round one that depends on something, or changes something
_PLACES_PER_CELL = 8  # in all, for each unit of room
_STALLED = 4000  # places in a row that are no nearer the goal, likewise


class Gait(NamedTuple):
    greed: int  # how much more the way still to go counts than the way so far
    reward: int  # for each pickup that refills a counter


HASTY = Gait(4, 0)  # makes few detours, so its walk is soon trimmed
THRIFTY = Gait(2, 16)  # gathers the pickups near its way, which may be needed many pages later


class Scout:
    """An engine that only ever says yes: see engine.py. `core` is that of the game itself, with every counter."""

    def __init__(self, core: Core, strict: bool, gait: Gait) -> None:
        self._core, self._strict, self._gait = core, strict, gait

    def answer(self, price: Price, room: int) -> Path | None:
        game, goal = self._core.game, self._core.goal
        assert goal is not None
        places = self._toward(goal, lambda move: price(game.passage(*move.step, self._strict)) is not None, room)
        return next((place.path() for place in places if place.cell == goal), None)

    def best(self, rank: Rank) -> tuple[Path, bool]:
        """A walk to a cell that ranks low, and whether it is sure that no other does better."""
        core = self._core
        aim = min((core.start, *(move.target for move in core.all_moves)), key=rank)
        nearest = Place(core.start, core.state)
        for place in self._toward(aim, lambda _move: True, 1):
            if place.cell == aim:
                return place.path(), True
            nearest = min(nearest, place, key=lambda each: rank(each.cell))
        return nearest.path(), False

    def _toward(self, aim: int, is_open: Callable[[Move], bool], room: int) -> Iterator[Place]:
        """Places in the order of a weighted A* search (Pohl, 1970), for as long as the effort lasts."""
        core, (greed, reward) = self._core, self._gait
        moves = list(filter(is_open, core.all_moves))
        arriving = grouped((move.target, (move.source, 1 if move.plain else _EVENTFUL)) for move in moves)
        to_go = distances([aim], arriving.__getitem__)
        leaving = grouped((move.source, move) for move in moves if move.target in to_go)
        lasting = core.relevant & ~core.game.thresholds

        def key(place: Place) -> Hashable:
            """Walkers on one cell who have done as many things count as one, so a cell has few places."""
            return place.cell, (place.state.fluents & lasting).bit_count()

        def toll(before: Place, after: Place) -> int:
            losses = [had - has for had, has in zip(before.state.counts, after.state.counts, strict=True)]
            cost = 1 + sum(loss for loss in losses if loss > 0) + greed * (to_go[after.cell] - to_go[before.cell])
            picks_up = after.state.fluents & ~before.state.fluents & lasting and min(losses, default=0) < 0
            return cost - reward if picks_up else cost

        if core.start not in to_go:
            return
        least, progress_at = to_go[core.start], 0
        places = explore(core.game, [Place(core.start, core.state)], key=key, toll=toll, moves_from=leaving.__getitem__)
        for seen, place in enumerate(places):
            yield place
            if to_go[place.cell] < least:
                least, progress_at = to_go[place.cell], seen
            if seen > room * (_STALLED + _PLACES_PER_CELL * len(to_go)) or seen > progress_at + room * _STALLED:
                return
