"""A graph whose edges each belong to some variants, and what can be won on it, for all the variants at once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from couloir.repair.forcing import Step


class Edge(NamedTuple):
    target: int
    passage: Step  # its two cells, the lower first
    cost: int
    forced: bool


Gate = Callable[[Edge], int]  # to whom an edge is open
_Arrival = tuple[int, int, int, Edge | None]  # the node, who arrives, from where and how


def passage_of(step: Step) -> Step:
    return min(step), max(step)


def unforced(edge: Edge) -> int:
    return 0 if edge.forced else -1


@dataclass(frozen=True)
class Graph:
    """Walks start on node 0, may cost up to `allowance`, and win on a node of `goals` that has them."""

    edges: Sequence[Mapping[Edge, int]]
    goals: Mapping[int, int]
    allowance: int

    def usable(self) -> dict[Step, int]:
        """For each passage, the variants in which some walk uses it."""
        used: dict[Step, int] = defaultdict(int)
        for edges in self.edges:
            for edge, owners in edges.items():
                used[edge.passage] |= owners
        return used

    def winners(self, among: int, gate: Gate) -> int:
        won = 0
        for node, mask, _source, _edge in self._flood(among, gate) if among else ():
            won |= mask & self.goals.get(node, 0)
            if won == among:
                break
        return won

    def winners_without(self, passage: Step, among: int, gate: Gate = lambda _edge: -1) -> int:
        return self.winners(among, lambda edge: 0 if edge.passage == passage else gate(edge))

    def sole_routes(self, among: int, free: Callable[[Step], int]) -> tuple[int, dict[Step, int]]:
        """Those who have exactly one route with no forced move, and for each passage those who cannot do without it.

        There is one route exactly when the passages that every walk needs are enough for a walk.
        """
        needed = {}
        for passage, users in self._witnesses(among).items():
            payers = users & ~free(passage)
            needed[passage] = payers & ~self.winners_without(passage, payers, unforced)
        return self.winners(
            among, lambda edge: unforced(edge) & (needed.get(edge.passage, 0) | free(edge.passage))
        ), needed

    def _witnesses(self, among: int) -> dict[Step, int]:
        """One winning walk for each variant that has any, as the variants that use each passage."""
        arrivals = list(self._flood(among, unforced))
        wanted: dict[int, int] = defaultdict(int)
        for node, mask, _source, _edge in arrivals:
            wanted[node] |= mask & self.goals.get(node, 0) & among
            among &= ~wanted[node]
        used: dict[Step, int] = defaultdict(int)
        for node, mask, source, edge in reversed(arrivals):
            if edge and (mask := mask & wanted[node]):
                wanted[source] |= mask
                used[edge.passage] |= mask
        return used

    def _flood(self, among: int, gate: Gate) -> Iterator[_Arrival]:
        """Each variant's cheapest arrival on each node, by Dijkstra's algorithm with a bucket for each cost."""
        reached = [0] * len(self.edges)
        offers: dict[int, list[_Arrival]] = {0: [(0, among, 0, None)]}
        prices = [0]
        while prices:
            spent = heappop(prices)
            while wave := offers[spent]:
                offers[spent] = []
                news: dict[int, int] = defaultdict(int)
                for node, mask, source, way in wave:
                    if mask := mask & ~reached[node]:
                        reached[node] |= mask
                        news[node] |= mask
                        yield node, mask, source, way
                for node, mask in news.items():
                    for edge, owners in self.edges[node].items():
                        total = spent + edge.cost
                        if (going := mask & owners & ~reached[edge.target]) and total <= self.allowance:
                            if total not in offers:
                                offers[total] = []
                                heappush(prices, total)
                            offers[total].append((edge.target, going & gate(edge), node, edge))
