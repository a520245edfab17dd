"""What counting can tell a search: which states can't afford the goal, and which pickups can do no harm.

A supply is a counter that is refilled only by pickups, each of which works once, like keys or rations. A walk spends no
more of it than it has and can still pick up.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from couloir.base.graphs import cheapest_first, distances
from couloir.game.conditions import bits, subsets
from couloir.game.moves import PLENTY, Change, Move, Outcome, State
from couloir.solve.search.core import Core
from couloir.solve.search.islands import Islands, Link, Prospect
from couloir.solve.search.ledger import Ledger

_MOST_READS_TRIED = 5
_STATIONS_FOR_ANY_BOOK = 40_000
_STATIONS_PER_CELL = 8

# A cell, with the counters that are no supplies, such as the time of day. The supplies are left at PLENTY.
Station = tuple[int, tuple[int, ...]]


class Pickup(NamedTuple):
    cell: int
    fluent: int  # which it sets, never to work again


def left_in(pickups: Mapping[Pickup, int], fluents: int) -> int:
    return sum(amount for pickup, amount in pickups.items() if not fluents & pickup.fluent)


class Supplies:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._moves = [move for move in core.all_moves if not move.plain]
        lost = {each.fluent for move in self._moves for each in move.effects if not each.gained}
        self._lasting = ~sum(lost)
        # By the index of each supply, the most that each pickup gives.
        self.pickups: dict[int, dict[Pickup, int]] = {index: {} for index in range(len(core.game.counters))}
        for move in self._moves:
            given: dict[tuple[int, int], int] = defaultdict(int)
            for change in move.changes:
                if not change.spent:
                    given[change.counter, self._used_up_by(move, change)] += change.amount
            for (index, fluent), amount in given.items():
                if not fluent:
                    self.pickups.pop(index, None)
                elif index in self.pickups:
                    pickup = Pickup(move.target, fluent)
                    self.pickups[index][pickup] = max(amount, self.pickups[index].get(pickup, 0))

    def _used_up_by(self, move: Move, refill: Change) -> int:
        """A fluent that the move always gains, for good, and that stops the refill; or 0."""
        for fluent in bits(refill.condition.reads & move.writes & self._lasting):
            gains = ([each.condition for each in way.effects if each.fluent == fluent] for way in move.ways)
            always = all(any(gain.must_hold(0, ~fluent) for gain in each) for each in gains)
            if always and not refill.condition.may_hold(fluent, ~fluent):
                return fluent
        return 0

    def within(self, prospect: Prospect) -> dict[int, dict[Pickup, int]]:
        cells = {link.move.target for link in prospect.links}
        return {
            index: {pickup: amount for pickup, amount in pickups.items() if pickup.cell in cells}
            for index, pickups in self.pickups.items()
        }

    # ---- Pickups that do no harm

    def is_harmless(self, before: State, after: State) -> bool:
        """Whether a walker who can come back from `after` is at least as well off as one who stayed in `before`.

        He has emptied one pickup, which nothing else reads, and spent nothing. No rule reads what it gave, and no
        counter can overflow. So he can copy any walk of the other, and never has less.
        """
        fluent = after.fluents ^ before.fluents
        if fluent.bit_count() != 1 or not fluent & after.fluents & self._only_mark_pickups:
            return False
        for index, counter in enumerate(self._core.game.counters):
            pickups = self.pickups.get(index, {})
            offered = sum(amount for pickup, amount in pickups.items() if pickup.fluent == fluent)
            if after.counts[index] != before.counts[index] + offered:
                return False
            if offered and (
                counter.thresholds or before.counts[index] + left_in(pickups, before.fluents) > counter.most
            ):
                return False
        return True

    @cached_property
    def _only_mark_pickups(self) -> int:
        """The lasting fluents that decide nothing but whether their own pickup is empty."""
        read = 0
        for move in self._moves:
            for condition in (move.barred, *move.unsafe, *(way.guard for way in move.ways)):
                read |= condition.reads
            for effect in move.effects:
                read |= effect.condition.reads & ~effect.fluent
            for change in move.changes:
                is_pickup = not change.spent and change.counter in self.pickups
                read |= change.condition.reads & ~(self._used_up_by(move, change) if is_pickup else 0)
        return self._lasting & ~read

    # ---- What every step costs, such as food

    def needs(self, is_open: Callable[[Move], bool], goal: int) -> dict[int, dict[Station, int]]:
        """For each supply that walking uses up, a lower bound on what the rest of a walk spends, from each station."""
        arcs = self._arrivals
        ends = [station for station in arcs if station[0] == goal]

        def needed(index: int) -> dict[Station, int]:
            return distances(
                ends, lambda end: [(start, cost[index]) for start, move, cost in arcs[end] if is_open(move)]
            )

        bounds = {index: needed(index) for index in self.pickups}
        return {index: bound for index, bound in bounds.items() if any(bound.values())}

    def runs_dry(self, index: int, needed: Mapping[Station, int], pickups: Mapping[Pickup, int]) -> bool:
        """True only if no walk from the core's start gets to the goal. `needed` is this supply's part of `needs`.

        When a walk first comes to a station that needs so much less than the start, it has paid the difference, with
        none but the pickups that lie further from the goal.
        """
        core = self._core
        at_first = needed.get(self.station(core.start, core.state.counts))
        if at_first is None:
            return True
        furthest = {cell: need for (cell, _counts), need in sorted(needed.items(), key=itemgetter(1))}
        ahead = [(furthest[pickup.cell], amount) for pickup, amount in pickups.items() if pickup.cell in furthest]
        funds = core.state.counts[index]
        for need, amount in sorted(ahead, reverse=True):
            if at_first - need > funds:
                return True
            funds += amount
        return at_first > funds

    def station(self, cell: int, counts: tuple[int, ...]) -> Station:
        return cell, tuple([PLENTY if index in self.pickups else count for index, count in enumerate(counts)])

    @cached_property
    def _arrivals(self) -> dict[Station, list[tuple[Station, Move, list[int]]]]:
        """The steps into each station, with their costs, whatever the fluents are. Empty if there are too many."""
        core = self._core
        arrivals: dict[Station, list[tuple[Station, Move, list[int]]]] = defaultdict(list)
        payments: dict[object, list[tuple[tuple[int, ...], list[int]]]] = {}  # most moves cost the same

        def onward(station: Station) -> Iterator[tuple[Station, int]]:
            cell, counts = station
            for move in core.moves.get(cell, ()):
                if (known := payments.get((move.changes, counts))) is None:
                    known = payments[move.changes, counts] = list(self._payments(move, counts))
                for after, cost in known:
                    arrivals[move.target, after].append((station, move, cost))
                    yield (move.target, after), 1

        reads = [self._paid_by(move) for move in self._moves]
        if not self.pickups or any(each.bit_count() > _MOST_READS_TRIED for each in reads):
            return {}
        first = self.station(core.start, core.state.counts)
        arrivals[first] = []
        stations = cheapest_first([first], onward)
        most = _STATIONS_FOR_ANY_BOOK + _STATIONS_PER_CELL * len(core.moves)
        return {} if next(islice(stations, most, None), None) else arrivals

    @cached_property
    def _exact(self) -> int:
        """The thresholds that a station knows."""
        counters = enumerate(self._core.game.counters)
        return sum(bit for index, each in counters if index not in self.pickups for _amount, bit in each.thresholds)

    def _paid_by(self, move: Move) -> int:
        """The fluents that decide what a move costs, and that a station does not know."""
        reads = 0
        for change in move.changes:
            reads |= change.condition.reads if change.spent or change.counter not in self.pickups else 0
        return reads & ~self._exact

    def _payments(self, move: Move, counts: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], list[int]]]:
        """Each way that the move may be paid for: the counts of the station that it leads to, and its costs."""
        game = self._core.game
        known = game.state(0, counts).fluents & self._exact
        for guess in subsets(self._paid_by(move)):
            after, short = game.apply(move, Outcome("", False, 0, 0), State(known | guess, counts))
            if not short:
                cost = [move.amount(index, True, known | guess) for index in range(len(counts))]
                yield self.station(move.target, after.counts)[1], cost

    # ---- What is paid once, such as a door

    def ledgers(self, islands: Islands, start: int, state: State, goal: int, prospect: Prospect) -> Iterator[Ledger]:
        """One for each supply that first arrivals on islands use up. The prospect must reach the goal.

        Until such an arrival, a fluent that only arrivals on that island change is still as it is in `state`.
        """
        written_on: dict[int, set[int]] = defaultdict(set)
        for link in prospect.links:
            for fluent in bits(link.move.writes):
                written_on[fluent].add(link.target)
        untouched: dict[int, int] = defaultdict(int)
        for fluent, (island, *others) in written_on.items():
            untouched[island] |= 0 if others else fluent

        def toll(link: Link, index: int) -> int:
            unknown = prospect.unknown & ~untouched[link.target]
            spends = (each for each in link.move.changes if each.spent and each.counter == index)
            return sum(each.amount for each in spends if each.condition.must_hold(state.fluents, unknown))

        links = [link for link in prospect.links if link.source != link.target]
        for index, pickups in self.within(prospect).items():
            tolls = {link: toll(link, index) for link in links}
            if any(tolls.values()):
                gifts: dict[int, int] = defaultdict(int)
                for pickup, amount in pickups.items():
                    gifts[islands.island_of[pickup.cell]] += 0 if state.fluents & pickup.fluent else amount
                yield Ledger(start, goal, state.counts[index], tolls, gifts)
