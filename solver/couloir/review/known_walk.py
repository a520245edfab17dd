"""One winning walk, kept as a quick proof that other walkers can win too.

A walker who gets back onto it, and can legally follow it to the end, has won. Looking nearby for such a way back is far
cheaper than a whole search, which lint would otherwise need thousands of times.
"""

from bisect import bisect_left
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from couloir.base.graphs import grouped
from couloir.game.conditions import bits
from couloir.game.exploring import Place, explore
from couloir.game.game import Game, Path
from couloir.game.moves import Move, State
from couloir.solve.search.bottlenecks import Bottlenecks

_MOST_PLACES = 1500


class Rejoin(NamedTuple):
    """Where a walker gets back onto the known walk, as an index of its path, and in what state.

    With no `position`, `exhausted` says that there was nowhere left to look, and not just that the search gave up.
    """

    position: int | None
    state: State
    exhausted: bool = False


class KnownWalk:
    def __init__(self, game: Game, path: Path) -> None:
        self.game, self.path = game, path
        self.states = game.replay(path)
        self.positions = grouped((cell, position) for position, cell in enumerate(path))
        self.only_budgets = all(counter.is_budget for counter in game.counters)
        moves = enumerate(game.move(source, target) for source, target in pairwise(path))
        eventful = [(position, move) for position, move in moves if move and self._is_eventful(move)]
        self._eventful = [position for position, _move in eventful] + [len(path) - 1]
        # For each eventful move, the fluents that it and the later ones read.
        self._read_ahead = [0] * len(self._eventful)
        for index in reversed(range(len(eventful))):
            self._read_ahead[index] = self._read_ahead[index + 1] | eventful[index][1].all_reads
        concerns = [move.all_reads | move.writes for _position, move in eventful]
        # By fluent, the eventful moves that read or write it.
        self._concerned = grouped((fluent, index) for index, each in enumerate(concerns) for fluent in bits(each))
        self._finishes: dict[tuple[int, State], bool] = {}

    @cached_property
    def bottlenecks(self) -> Bottlenecks:
        """The quick proof of the opposite, that a walker cannot win."""
        return Bottlenecks(self.game)

    def _is_eventful(self, move: Move) -> bool:
        """Whether the move has to be played. Any other is legal for all who can pay what the known walk paid."""
        return bool(move.reads or move.writes or (move.changes and not self.only_budgets))

    def finishes(self, position: int, state: State) -> bool:
        """Whether the rest of the known walk is legal for a walker who stands at this position in this state."""
        index = bisect_left(self._eventful, position)
        arrived = self._paid(position, state, self._eventful[index])
        if arrived is None:
            return False
        if (index, arrived) not in self._finishes:
            self._finishes[index, arrived] = self._follows_to_the_end(index, arrived)
        return self._finishes[index, arrived]

    def _follows_to_the_end(self, first: int, state: State) -> bool:
        """Play the eventful moves from number `first` on, and only pay for those between them."""
        index, last = first, len(self._eventful) - 1
        while index < last:
            position = self._eventful[index]
            own = self.states[position]
            differing = (state.fluents ^ own.fluents) & self._read_ahead[index]
            # Until a move concerns a fluent on which they differ, a walker does as the known walk does, at its cost.
            alike = self.only_budgets or state.counts == own.counts
            following = min((self._next(each, index) for each in bits(differing)), default=last) if alike else index
            if following > index:
                arrival = self._eventful[following]
                after = self._paid(position, State(self.states[arrival].fluents ^ differing, state.counts), arrival)
            else:
                following = index + 1
                after = self.game.step(self.path[position], self.path[position + 1], state)
                after = after and self._paid(position + 1, after, self._eventful[following])
            if after is None:
                return False
            index, state = following, after
        return True

    def _next(self, fluent: int, index: int) -> int:
        """The first eventful move from this one on that concerns the fluent. It is read ahead, so there is one."""
        concerned = self._concerned[fluent]
        return concerned[bisect_left(concerned, index)]

    def _paid(self, position: int, state: State, stop: int) -> State | None:
        """The state less what the known walk spends between two positions, or None if that is too much."""
        if not state.counts:
            return state
        amounts = zip(state.counts, self.states[position].counts, self.states[stop].counts, strict=True)
        counts = tuple(held - before + after for held, before, after in amounts)
        return State(state.fluents, counts) if min(counts) >= 0 else None

    def rejoin(self, cell: int, state: State, *, beyond: int = -1, closed: int | None = None) -> Rejoin:
        """Look nearby, without the passage `closed`, for a way onto the known walk later than the position `beyond`.

        States that differ only in their counts are taken for one, so `exhausted` proves nothing where those matter.
        """

        def toll(before: Place, after: Place) -> int | None:
            return None if closed is not None and self.game.passage(before.cell, after.cell) == closed else 1

        places = explore(
            self.game, [Place(cell, state)], key=lambda place: (place.cell, place.state.fluents), toll=toll
        )
        for place in islice(places, _MOST_PLACES):
            for position in reversed(self.positions.get(place.cell, ())):
                if position > beyond and self.finishes(position, place.state):
                    return Rejoin(position, place.state)
        return Rejoin(None, state, exhausted=next(places, None) is None)
