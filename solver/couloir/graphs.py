"""Two graph traversals. They are here, and not taken from networkx, because importing that takes longer than
checking a short book."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)

_DONE = 1 << 62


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
