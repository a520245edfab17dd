"""Leaks: every fork at which a winning walk can leave a given one.

`check` stops at the first second route. An author wants to hear of them all, so here each passage is closed in turn.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from couloir.base.book import Cell, Rectangle, Walk
from couloir.base.graphs import strong_components
from couloir.checking.forks import Fork, forks
from couloir.game.game import FREE, Path
from couloir.solve.search.finder import Finder
from couloir.solve.search.prices import closing

MOST_LEAKS = 100
_OPEN_AREA = 5  # so many leaks that run into each other are an open area


@dataclass(frozen=True)
class Leak(Fork):
    """`first` follows the walk. `room` would make the two ways one, if they differ only inside a blast or a melee."""

    room: Rectangle | None = None


def find_leaks(finder: Finder, path: Path) -> list[Leak]:
    """Ways round the passages of a winning path, in its order.

    A round finds a way round each passage that has one, keeping to the path wherever it can. The ways found are then
    closed, so that the next round shows those that they hid.
    """
    game, trace = finder.game, finder.passages(path)
    walk, is_free = game.walk(path), game.frees(finder.strict)
    moves = (move for each in finder.core.moves.values() for move in each)
    elsewhere = {game.passage(*move.step, finder.strict) for move in moves} - {FREE, *trace}
    leaks: dict[tuple[Cell, ...], Leak] = {}
    closed: set[int] = set()
    while True:
        covered: set[int] = set()  # passages of the path that this round has found a way round
        used: set[int] = set()  # passages off the path that those ways take
        for passage in finder.spare_passages(trace, closing(closed)):
            if passage in covered or len(leaks) >= MOST_LEAKS:
                continue
            if other := finder.find(closing(closed | {passage}, elsewhere)):
                taken = set(finder.passages(other))
                covered |= set(trace) - taken
                used |= taken.difference(trace)
                for fork in forks(walk, game.walk(other), is_free):
                    if fork.first:
                        leak = _between_shared_cells(fork, walk, game.walk(other))
                        leaks.setdefault(leak.second or leak.first, leak)
        if not used:
            order = {cell: index for index, cell in reversed(list(enumerate(walk)))}
            return sorted(leaks.values(), key=lambda leak: (order[leak.parts], order[leak.rejoins]))
        closed |= used


def _between_shared_cells(fork: Fork, walk: Walk, other: Walk) -> Leak:
    """The fork as a leak, whose two ways start on one cell and end on one cell.

    A fork's need not, where the walks take their shared passages in another order. They are then lengthened.
    """
    if not fork.second:
        return Leak(fork.parts, fork.rejoins, fork.first, ())
    (own_before, own_after), (before, after) = _outward(walk, fork.first), _outward(other, fork.second)
    (own_lead, lead), (own_tail, tail) = _until_they_meet(own_before, before), _until_they_meet(own_after, after)
    first = (*own_lead[::-1], *fork.first[1:-1], *own_tail)
    return Leak(first[0], first[-1], first, (*lead[::-1], *fork.second[1:-1], *tail))


def open_areas(leaks: Sequence[Leak]) -> list[list[Leak]]:
    """The groups of leaks that share ground, where they are so many that the ground is simply open."""
    through = defaultdict(list)
    for index, leak in enumerate(leaks):
        for cell in leak.second:
            through[cell].append(index)
    groups = strong_components(
        range(len(leaks)), lambda one: {other for cell in leaks[one].second for other in through[cell]}
    )
    return [[leaks[index] for index in sorted(group)] for group in groups if len(group) >= _OPEN_AREA]


def position_of(stretch: Sequence[object], walk: Sequence[object]) -> int | None:
    """The index at which a stretch first begins in a walk."""
    return next((index for index in range(len(walk)) if walk[index : index + len(stretch)] == stretch), None)


def _outward(walk: Walk, stretch: Walk) -> tuple[Walk, Walk]:
    """The walk backward from the stretch's first cell, and onward from its last."""
    start = position_of(stretch, walk) or 0
    return walk[start::-1], walk[start + len(stretch) - 1 :]


def _until_they_meet(one: Walk, other: Walk) -> tuple[Walk, Walk]:
    """The shortest beginnings that end on the same cell, of two walks that do."""
    places = {cell: index for index, cell in reversed(list(enumerate(other)))}
    own, theirs = min(((index, places[cell]) for index, cell in enumerate(one) if cell in places), key=sum)
    return one[: own + 1], other[: theirs + 1]
