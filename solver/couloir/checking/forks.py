"""Where two winning walks part, and where they meet again."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from couloir.base.book import Cell, Walk
from couloir.base.graphs import closure, grouped

_Link = frozenset[Cell]


@dataclass(frozen=True)
class Fork:
    """`first` and `second` are each walk's own stretch, with its ends. One is empty if the other is a side trip."""

    parts: Cell
    rejoins: Cell
    first: Walk
    second: Walk


def forks(first: Walk, second: Walk, is_free: Callable[[Cell, Cell], bool] = lambda _one, _other: False) -> list[Fork]:
    """One fork for each connected set of passages that only one walk uses, unless they are all free."""
    links = [{frozenset(pair) for pair in pairwise(walk)} for walk in (first, second)]
    neighbours = grouped(step for one, other in links[0] ^ links[1] for step in ((one, other), (other, one)))
    found = []
    placed: set[Cell] = set()
    for cell in (*first, *second):
        if cell in neighbours and cell not in placed:
            area = closure([cell], neighbours.__getitem__)
            placed |= area
            if not all(is_free(one, other) for one in area for other in neighbours[one]):
                differing = {frozenset((one, other)) for one in area for other in neighbours[one]}
                own = _stretch(first, differing), _stretch(second, differing)
                longer = own[0] or own[1]
                found.append(Fork(longer[0], longer[-1], *own))
    return found


def _stretch(walk: Walk, links: set[_Link]) -> Walk:
    """The walk from its first use of these passages to the end of its last new one, and back out of a dead end."""
    steps = [index for index, pair in enumerate(pairwise(walk)) if frozenset(pair) in links]
    if not steps:
        return ()
    seen: set[_Link] = set()
    end = steps[0]
    for index in steps:
        link = frozenset(walk[index : index + 2])
        if link not in seen or index == end + 1:
            end = index
        seen.add(link)
    return walk[steps[0] : end + 2]
