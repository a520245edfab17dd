"""A graph whose edges each belong to some variants, and what can be won on it, for all the variants at once."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from couloir.game.moves import Step
from couloir.repair.masks import union


class Edge(NamedTuple):
    target: int
    passage: Step  # its two cells, the lower first
    cost: int
    forced: bool


EdgeFilter = Callable[[Edge], int]  # to whom an edge is open
_Arrival = tuple[int, int, int, Edge | None]  # the node, who arrives, from where and how


def passage_of(step: Step) -> Step:
    return min(step), max(step)


def unforced(edge: Edge) -> int:
    return 0 if edge.forced else -1


def _any_edge(_edge: Edge) -> int:
    return -1


def _closing(passage: Step, open_to: EdgeFilter) -> EdgeFilter:
    return lambda edge: 0 if edge.passage == passage else open_to(edge)


@dataclass(frozen=True)
class VariantGraph:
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

    def winners(self, among: int, open_to: EdgeFilter) -> int:
        won = 0
        for node, mask, _source, _edge in self._flood(among, open_to) if among else ():
            won |= mask & self.goals.get(node, 0)
            if won == among:
                break
        return won

    def winners_without(self, asked: Mapping[Step, int], open_to: EdgeFilter = _any_edge) -> dict[Step, int]:
        """For each passage, those of the variants asked about who can win without it.

        It works best with the passages in the order of a walk.
        """
        if not any(asked.values()):
            return dict(asked)
        if any(edge.cost for edges in self.edges for edge in edges):
            return {passage: self.winners(among, _closing(passage, open_to)) for passage, among in asked.items()}
        return dict(_Halving(self, asked, open_to).search(list(asked)))

    def sole_routes(self, among: int, free: Callable[[Step], int]) -> tuple[int, dict[Step, int]]:
        """Those who have exactly one route with no forced move, and for each passage those who cannot do without it.

        There is one route exactly when the passages that every walk needs are enough for a walk.
        """
        asked = {passage: users & ~free(passage) for passage, users in reversed(self._witnesses(among).items())}
        needed = {
            passage: asked[passage] & ~spared for passage, spared in self.winners_without(asked, unforced).items()
        }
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

    def _flood(self, among: int, open_to: EdgeFilter) -> Iterator[_Arrival]:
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
                            offers[total].append((edge.target, going & open_to(edge), node, edge))


class _Halving:
    """Closing each passage in turn, with the work shared: open one half, look into the other, and undo."""

    def __init__(self, graph: VariantGraph, asked: Mapping[Step, int], open_to: EdgeFilter) -> None:
        among = union(asked.values())
        self._goals, self._asked = graph.goals, asked
        self._closed = set(asked)
        self._reached = [among] + [0] * (len(graph.edges) - 1)
        self._trail: list[tuple[int, int]] = []
        self._leaving: list[list[tuple[int, int, Step]]] = [[] for _edges in graph.edges]
        self._sources: dict[Step, list[int]] = defaultdict(list)
        for node, edges in enumerate(graph.edges):
            for edge, owners in edges.items():
                if owners := owners & among & open_to(edge):
                    self._leaving[node].append((edge.target, owners, edge.passage))
                    self._sources[edge.passage].append(node)
        self._spread([0])

    def search(self, closed: list[Step]) -> Iterator[tuple[Step, int]]:
        if len(closed) <= 1:
            for passage in closed:
                won = union(self._reached[node] & mask for node, mask in self._goals.items())
                yield passage, won & self._asked[passage]
            return
        halves = closed[: len(closed) // 2], closed[len(closed) // 2 :]
        for kept, opened in (halves, halves[::-1]):
            mark = len(self._trail)
            self._closed.difference_update(opened)
            self._spread([node for passage in opened for node in self._sources[passage] if self._reached[node]])
            yield from self.search(kept)
            self._closed.update(opened)
            for node, earlier in reversed(self._trail[mark:]):
                self._reached[node] = earlier
            del self._trail[mark:]

    def _spread(self, nodes: list[int]) -> None:
        reached, queued = self._reached, set(nodes)
        queue = deque(sorted(queued))
        while queue:
            node = queue.popleft()
            queued.remove(node)
            for target, owners, passage in self._leaving[node]:
                if (going := reached[node] & owners & ~reached[target]) and passage not in self._closed:
                    self._trail.append((target, reached[target]))
                    reached[target] |= going
                    if target not in queued:
                        queued.add(target)
                        queue.append(target)
