"""Every graph traversal that more than one module needs. They are not taken from networkx, because importing that
takes longer than checking a short book."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)

Value = TypeVar("Value")

_DONE = 1 << 62


def grouped(pairs: Iterable[tuple[Node, Value]]) -> dict[Node, list[Value]]:
    """The values that go with each key, in order, such as the arcs from each node. Any other key has an empty list."""
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def turning_points(walk: Sequence[Node]) -> list[Node]:
    """Where a walk turns back, which a route does only to fetch or fire something."""
    return [node for before, node, after in zip(walk, walk[1:], walk[2:], strict=False) if before == after]


def closure(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """The roots and all that they lead to."""
    seen = set(roots)
    pending = list(seen)
    while pending:
        for other in successors(pending.pop()):
            if other not in seen:
                seen.add(other)
                pending.append(other)
    return seen


def cheapest_first(
    roots: Iterable[Node],
    arcs: Callable[[Node], Iterable[tuple[Node, int]]],
    key: Callable[[Node], Hashable] = lambda node: node,
) -> Iterator[tuple[Node, int, Node | None]]:
    """Dijkstra's algorithm: each node with its cost and the node before it. `arcs` gives successors with their costs.

    Of nodes with one `key`, only the cheapest is visited, but every root is. Among equals, the first found comes first.
    An arc may cost less than nothing, if no cycle does. A key is then visited again when a cheaper node has it.
    """
    heap: list[tuple[int, int, Hashable, Node, Node | None]]
    heap = [(0, ticket, key(root), root, None) for ticket, root in enumerate(roots)]
    least = {entry[2]: 0 for entry in heap}
    ticket = len(heap)
    while heap:
        cost, _ticket, name, node, before = heappop(heap)
        if cost == least[name]:
            yield node, cost, before
            for other, price in arcs(node):
                name, total = key(other), cost + price
                if total < least.get(name, total + 1):
                    least[name] = total
                    ticket += 1
                    heappush(heap, (total, ticket, name, other, node))


def distances(roots: Iterable[Node], arcs: Callable[[Node], Iterable[tuple[Node, int]]]) -> dict[Node, int]:
    """The least cost of each node that can be reached."""
    return {node: cost for node, cost, _before in cheapest_first(roots, arcs)}


def cheapest_path(
    roots: Iterable[Node], arcs: Callable[[Node], Iterable[tuple[Node, int]]], is_goal: Callable[[Node], bool]
) -> list[Node] | None:
    """A cheapest path from a root to a goal, with both its ends."""
    parents: dict[Node, Node | None] = {}
    for node, _cost, before in cheapest_first(roots, arcs):
        parents[node] = before
        if is_goal(node):
            return path_to(node, parents)
    return None


def path_to(node: Node, parents: Mapping[Node, Node | None]) -> list[Node]:
    """The path that ends at a node, from a root, whose parent is None."""
    path = [node]
    while (before := parents[path[-1]]) is not None:
        path.append(before)
    return path[::-1]


def strong_components(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> list[list[Node]]:
    """Tarjan's algorithm, without recursion. Each component comes after all those that it leads to."""
    low: dict[Node, int] = {}
    unplaced: list[Node] = []
    components = []
    for root in roots:
        if root in low:
            continue
        low[root] = 0
        unplaced.append(root)
        path = [(root, 0, iter(successors(root)))]
        while path:
            node, depth, others = path[-1]
            for other in others:
                if other not in low:
                    low[other] = len(unplaced)
                    path.append((other, len(unplaced), iter(successors(other))))
                    unplaced.append(other)
                    break
                if low[other] < low[node]:
                    low[node] = low[other]
            else:
                path.pop()
                if low[node] == depth:
                    components.append(unplaced[depth:])
                    del unplaced[depth:]
                    for member in components[-1]:
                        low[member] = _DONE
                elif low[node] < low[path[-1][0]]:
                    low[path[-1][0]] = low[node]
    return components


def block_tree(edges: Iterable[tuple[int, int]], start: int) -> tuple[dict[int, int], dict[int, int]]:
    """Hopcroft and Tarjan's blocks (biconnected components) of an undirected graph, as a tree from the start.

    Returns the block that leads from each node toward the start, and the node above each block, through which every
    path into it goes. In the first, a node comes before the one above its block.
    """
    neighbours = defaultdict(list)
    for one, other in edges:
        neighbours[one].append(other)
        neighbours[other].append(one)
    order = {start: 0}
    low = {start: 0}
    block_of: dict[int, int] = {}
    above: dict[int, int] = {}
    unplaced: list[int] = []
    path = [(start, 0, iter(neighbours[start]))]
    while path:
        node, depth, others = path[-1]
        for other in others:
            if other not in order:
                order[other] = low[other] = len(order)
                path.append((other, len(unplaced), iter(neighbours[other])))
                unplaced.append(other)
                break
            if order[other] < low[node]:
                low[node] = order[other]
        else:
            path.pop()
            parent = path[-1][0] if path else start
            if path and low[node] >= order[parent]:
                above[node] = parent
                block_of.update(dict.fromkeys(unplaced[depth:], node))
                del unplaced[depth:]
            elif low[node] < low[parent]:
                low[parent] = low[node]
    return block_of, above
