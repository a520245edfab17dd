"""A search over real states, for a book that is too crowded for zones.

There may be 2³⁰ states, but few have to be seen. A walk, if there is one, is usually found by going on greedily and
trying first whatever has not been tried. That there is none usually shows at once, because even an optimist can't get
there (islands.py) or can't pay (supplies.py, ledger.py). A state is dropped only for those reasons, or because one
that is at least as good is kept, so a search that runs out of states proves that there is no walk.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from couloir.base.graphs import distances, grouped
from couloir.game.game import Path
from couloir.game.moves import State
from couloir.solve.search.islands import Islands, Link, Prospect
from couloir.solve.search.supplies import Supplies, left_in


@dataclass(slots=True, eq=False)
class _Landfall:
    """A walker on an island, and how he came there."""

    island: int
    state: State
    link: Link | None = None
    before: "_Landfall | None" = None
    events: int = 0  # the moves that changed his state

    def links(self) -> list[Link]:
        links, visit = [], self
        while visit.link and visit.before:
            links.append(visit.link)
            visit = visit.before
        return links[::-1]


class DirectSearch:
    """One question: is there a walk from the core's start to `goal` over open moves? `run` can be called again."""

    def __init__(self, islands: Islands, supplies: Supplies, goal: int) -> None:
        self._core = core = islands.core
        self.islands, self._supplies, self._goal_cell = islands, supplies, goal
        self._goal = islands.island_of.get(goal, -1)
        first = _Landfall(islands.island_of[core.start], core.state)
        prospect = islands.prospect(first.island, first.state.fluents)
        self.effort = 0  # the moves tried so far
        self._queue: list[tuple[int, tuple[int, ...], int, object, _Landfall]] = []
        if self._is_hopeless(first, prospect):
            return
        sources = grouped((link.target, (link.source, 1)) for link in prospect.links)
        self._distance = distances([self._goal], sources.__getitem__)
        self._pickups, self._needs = supplies.within(prospect), supplies.needs(islands.is_open, goal)
        if any(supplies.runs_dry(index, needed, self._pickups[index]) for index, needed in self._needs.items()):
            return
        self._changing = core.relevant | core.game.thresholds
        self._budget = next((index for index, each in enumerate(core.game.counters) if each.is_budget), None)
        self._most_left: dict[tuple[int, int, tuple[int, ...]], int] = {}
        self._tried: Counter[object] = Counter()
        self._to_pick_up: dict[tuple[int, int], int] = {}
        self._tickets = count()
        self._looks_in_vain, self._until_next_look = 0, 1
        self._offer(first, 0)

    @property
    def is_exhausted(self) -> bool:
        """There is no such walk."""
        return not self._queue

    def run(self, effort: int) -> Path | None:
        """A walk, if one is found by trying about so many more moves."""
        most = self.effort + effort
        while self._queue and self.effort < most:
            tries, rank, ticket, kind, visit = heappop(self._queue)
            if tries < self._tried[kind]:
                heappush(self._queue, (self._tried[kind], rank, ticket, kind, visit))
            elif self._is_news(visit):
                self._tried[kind] += 1
                roamed, events = self._roam(visit)
                if self._goal in roamed:
                    return self.islands.path(roamed[self._goal].links(), self._goal_cell)
                self.effort += sum(len(self.islands.links[island]) for island in roamed)
                self._go_on(visit, roamed, events)
        return None

    def _go_on(self, visit: _Landfall, roamed: dict[int, _Landfall], events: list[_Landfall]) -> None:
        harmless = (each for each in events if self._supplies.is_harmless(visit.state, each.state))
        if pickup := next((each for each in harmless if visit.island in self._roam(each, visit.island)[0]), None):
            events = [pickup]
        elif len(events) > 1 and self._looks_hopeless(visit):
            return
        nearest = min(self._distance[island] for island in roamed)
        for event in events:
            self._offer(event, nearest)

    def _roam(self, visit: _Landfall, until: int | None = None) -> tuple[dict[int, _Landfall], list[_Landfall]]:
        """The islands that the walker reaches in the same state, and the moves from them that change it."""
        game, state = self._core.game, visit.state
        roamed, events = {visit.island: visit}, []
        pending = [visit]
        for here in pending:  # which grows as it is read
            if here.island == until:
                break
            for link in self.islands.links[here.island]:
                if link.target not in self._distance:
                    continue
                after = state
                if not link.move.plain:
                    if not (played := game.play(link.move, state)):
                        continue
                    # A fluent that no move depends on is left as it was, so that it makes no new state.
                    after = State(
                        state.fluents ^ (state.fluents ^ played[0].fluents) & self._changing, played[0].counts
                    )
                if after != state:
                    events.append(_Landfall(link.target, after, link, here, visit.events + 1))
                elif link.target not in roamed:
                    roamed[link.target] = _Landfall(link.target, state, link, here, visit.events)
                    pending.append(roamed[link.target])
        return roamed, events

    def _offer(self, visit: _Landfall, nearest: int) -> None:
        """Queue a visit. Of one kind (a link, and how far along the walk is), each waits behind all untried kinds."""
        distance = self._distance[visit.island]
        if self._needs:
            spare = min(self._spare(visit))
            if spare < 0:
                return
            rank: tuple[int, ...] = (-spare, visit.events + distance, distance)
        else:
            rank = (min(nearest, distance), -visit.events, distance)
        lasting = visit.state.fluents & ~self._core.game.thresholds
        kind = (visit.link, min(nearest, distance), lasting.bit_count())
        heappush(self._queue, (self._tried[kind], rank, next(self._tickets), kind, visit))

    def _spare(self, visit: _Landfall) -> Iterator[int]:
        """For each supply, the most that could be left on the goal."""
        cell = visit.link.move.target if visit.link else self._core.start
        station = self._supplies.station(cell, visit.state.counts)
        for index, needed in self._needs.items():
            key = (index, visit.state.fluents)
            if key not in self._to_pick_up:
                self._to_pick_up[key] = left_in(self._pickups[index], visit.state.fluents)
            in_all = visit.state.counts[index] + self._to_pick_up[key]
            yield in_all - needed.get(station, in_all + 1)

    def _is_news(self, visit: _Landfall) -> bool:
        """False if a walker has been here in this state, or in one that has only more of the first budget."""
        counts, left = visit.state.counts, 0
        if self._budget is not None:
            counts, left = counts[: self._budget] + counts[self._budget + 1 :], counts[self._budget]
        key = (visit.island, visit.state.fluents, counts)
        if self._most_left.get(key, -1) >= left:
            return False
        self._most_left[key] = left
        return True

    def _looks_hopeless(self, visit: _Landfall) -> bool:
        """A prospect is dear, so they get rarer while they show nothing. Where every step costs, there are too many."""
        self._until_next_look -= 1
        if self._needs or self._until_next_look >= 0:
            return False
        hopeless = self._is_hopeless(visit, self.islands.prospect(visit.island, visit.state.fluents))
        self._looks_in_vain = self._until_next_look = 0 if hopeless else self._looks_in_vain + 1
        return hopeless

    def _is_hopeless(self, visit: _Landfall, prospect: Prospect) -> bool:
        if not prospect.reaches(visit.island, self._goal):
            return True
        ledgers = self._supplies.ledgers(self.islands, visit.island, visit.state, self._goal, prospect)
        return not all(ledger.can_pay() for ledger in ledgers)
