"""Whether a supply can pay for what is paid once, such as doors, and which side trips it cannot do without.

Every walk makes a first arrival on each island that it visits. Take the tree of blocks from the start: an island that
hangs from another is reached only after it. So on its way to each island above the goal, a walk gains no more than by
taking just those side branches that give more than they cost.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import inf

from couloir.base.graphs import block_tree, cheapest_first, grouped, path_to
from couloir.solve.search.islands import Link


class Ledger:
    """The accounts of one supply, of which the walker has `count` on the island `start`.

    `tolls` has the least that each link costs as a first arrival, and `gifts` the most that each island gives.
    """

    def __init__(self, start: int, goal: int, count: int, tolls: Mapping[Link, int], gifts: Mapping[int, int]) -> None:
        self._start, self._goal, self._count, self._tolls, self._gifts = start, goal, count, tolls, gifts
        block_of, above = block_tree(((link.source, link.target) for link in tolls), start)
        self._parent = parent = {island: above[block] for island, block in block_of.items()}  # each before its parent
        # A way back up is no first arrival.
        self._entries = grouped((link.target, link) for link in tolls if parent.get(link.source) != link.target)
        entry = {island: min((tolls[link] for link in self._entries[island]), default=inf) for island in parent}
        self._way = way = path_to(goal, {**parent, start: None})
        on_the_way = set(way)
        gain: dict[int, float] = defaultdict(int, gifts)
        self._profit: dict[int, float] = {}  # of each side branch, by the island at its top
        for island in parent:
            if island not in on_the_way:
                self._profit[island] = max(0, gain[island] - entry[island])
                gain[parent[island]] += self._profit[island]
        self._slack: list[float] = []  # the most that is left after paying to enter way[1], way[2] and so on
        left: float = count
        for island in way[1:]:
            left += gain[parent[island]] - entry[island]
            self._slack.append(left)

    def can_pay(self) -> bool:
        """False only if no walk gets to the goal."""
        return min(self._slack, default=0) >= 0 and self._cheapest_paths_are_paid()

    def _cheapest_paths_are_paid(self) -> bool:
        """A second test, which sees inside a block. When a walk first comes to an island that is at least so dear to
        reach, it has paid that much, with the gifts of cheaper islands alone."""
        arcs = grouped((link.source, (link.target, toll)) for link, toll in self._tolls.items())
        funds = self._count
        for island, cost, _before in cheapest_first([self._start], arcs.__getitem__):
            if cost > funds or island == self._goal:
                return cost <= funds
            funds += self._gifts.get(island, 0)
        return False

    def needed_entries(self) -> Iterator[list[Link]]:
        """Sets of links, each being all the ways into a side branch whose profit no walk to the goal can forgo.

        Shutting a branch takes its profit from the branch that it hangs from, which can lose no more than its own.
        """
        least_later = list(accumulate(reversed(self._slack), min))[::-1]
        bearable = dict(zip(self._way, least_later, strict=False))  # the loss that each island can bear
        for island in reversed(self._profit):  # each after its parent
            limit = bearable.get(self._parent[island], inf)
            if self._profit[island] > limit:
                bearable[island] = limit
                yield self._entries[island]
