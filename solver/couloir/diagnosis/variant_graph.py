"""A graph whose edges each belong to some variants, and who can win on it.

Its searches are ordinary floods, except that what spreads from node to node is a mask, so that one flood answers for
all the variants. That is why they are not those of graphs.py, where a node is reached once and for all.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from couloir.diagnosis.masks import ANYONE, union
from couloir.game.moves import Step


class Edge(NamedTuple):
    target: int
    passage: Step  # its two cells, the lower first
    cost: int
    forced: bool


EdgeFilter = Callable[[Edge], int]  # the variants that may use an edge
_Arrival = tuple[int, int, int, Edge | None]  # a node, the variants that arrive, the node before, and the edge


def passage_of(step: Step) -> Step:
    return min(step), max(step)


def unforced(edge: Edge) -> int:
    return 0 if edge.forced else ANYONE


def _closing(passage: Step, open_to: EdgeFilter) -> EdgeFilter:
    return lambda edge: 0 if edge.passage == passage else open_to(edge)


@dataclass(frozen=True)
class VariantGraph:
    """Walks start on node 0 and may cost up to `allowance`. `goals` gives nodes, with the variants that win there."""

    edges: Sequence[Mapping[Edge, int]]  # for each node, the edges that leave it, with the variants that have them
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
        """The variants of `among` that can win over the edges that are open to them."""
        won = 0
        for node, mask, _source, _edge in self._flood(among, open_to) if among else ():
            won |= mask & self.goals.get(node, 0)
            if won == among:
                break
        return won

    def winners_without(self, asked: Mapping[Step, int], open_to: EdgeFilter = lambda _edge: ANYONE) -> dict[Step, int]:
        """For each passage, those of the variants asked about who can win without it.

        It is quickest with the passages in the order of a walk, and with no costs.
        """
        if not any(asked.values()):
            return dict(asked)
        if any(edge.cost for edges in self.edges for edge in edges):
            return {passage: self.winners(among, _closing(passage, open_to)) for passage, among in asked.items()}
        return dict(_EachClosedInTurn(self, asked, open_to).winners(list(asked)))

    def sole_routes(
        self, among: int, free: Callable[[Step], int], open_to: EdgeFilter = unforced
    ) -> tuple[int, dict[Step, int]]:
        """The variants with exactly one route over the open edges, and for each passage the variants that need it.

        There is one route exactly when the passages that every walk needs are enough for a walk. Only the
        passages of one winning walk can be needed. `free` gives the variants in which a passage lies in a room.
        """
        asked = {
            passage: users & ~free(passage) for passage, users in reversed(self._one_win_each(among, open_to).items())
        }
        avoiding = self.winners_without(asked, open_to)
        needed = {passage: users & ~avoiding[passage] for passage, users in asked.items()}
        unique = self.winners(among, lambda edge: open_to(edge) & (needed.get(edge.passage, 0) | free(edge.passage)))
        return unique, needed

    def _one_win_each(self, among: int, open_to: EdgeFilter) -> dict[Step, int]:
        """One winning walk for each variant that has any, as the variants that use each passage."""
        arrivals = list(self._flood(among, open_to))
        # Note where each variant first wins, and then trace the arrivals backward from there.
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
        offers: dict[int, list[_Arrival]] = {0: [(0, among, 0, None)]}  # by what has been spent
        prices = [0]
        while prices:
            spent = heappop(prices)
            while wave := offers[spent]:
                offers[spent] = []
                fresh: dict[int, int] = defaultdict(int)
                for node, mask, source, way in wave:
                    if mask := mask & ~reached[node]:
                        reached[node] |= mask
                        fresh[node] |= mask
                        yield node, mask, source, way
                for node, mask in fresh.items():
                    for edge, owners in self.edges[node].items():
                        total = spent + edge.cost
                        if (going := mask & owners & ~reached[edge.target]) and total <= self.allowance:
                            if total not in offers:
                                offers[total] = []
                                heappush(prices, total)
                            offers[total].append((edge.target, going & open_to(edge), node, edge))


class _EachClosedInTurn:
    """Who wins with each one of N passages closed, for about log N floods in place of N.

    It floods with all of them closed. Then it opens one half and floods on, answers for the other half in the same way,
    undoes that flooding, and swaps the halves. By the time that one passage is left, all the others are open.
    """

    def __init__(self, graph: VariantGraph, asked: Mapping[Step, int], open_to: EdgeFilter) -> None:
        among = union(asked.values())
        self._goals, self._asked = graph.goals, asked
        self._closed = set(asked)
        self._reached = [among] + [0] * (len(graph.edges) - 1)
        self._undo: list[tuple[int, int]] = []  # a node, and who had reached it before
        self._leaving: list[list[tuple[int, int, Step]]] = [[] for _edges in graph.edges]
        self._sources: dict[Step, list[int]] = defaultdict(list)
        for node, edges in enumerate(graph.edges):
            for edge, owners in edges.items():
                if owners := owners & among & open_to(edge):
                    self._leaving[node].append((edge.target, owners, edge.passage))
                    self._sources[edge.passage].append(node)
        self._spread([0])

    def winners(self, closed: list[Step]) -> Iterator[tuple[Step, int]]:
        if len(closed) <= 1:
            for passage in closed:
                won = union(self._reached[node] & mask for node, mask in self._goals.items())
                yield passage, won & self._asked[passage]
            return
        halves = closed[: len(closed) // 2], closed[len(closed) // 2 :]
        for kept, opened in (halves, halves[::-1]):
            mark = len(self._undo)
            self._closed.difference_update(opened)
            self._spread([node for passage in opened for node in self._sources[passage] if self._reached[node]])
            yield from self.winners(kept)
            self._closed.update(opened)
            for node, earlier in reversed(self._undo[mark:]):
                self._reached[node] = earlier
            del self._undo[mark:]

    def _spread(self, nodes: list[int]) -> None:
        """Flood on from these nodes, over the passages that are open."""
        reached, queued = self._reached, set(nodes)
        queue = deque(sorted(queued))
        while queue:
            node = queue.popleft()
            queued.remove(node)
            for target, owners, passage in self._leaving[node]:
                if (going := reached[node] & owners & ~reached[target]) and passage not in self._closed:
                    self._undo.append((target, reached[target]))
                    reached[target] |= going
                    if target not in queued:
                        queued.add(target)
                        queue.append(target)
