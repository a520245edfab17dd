"""Every place where a winning walk can leave a given one, and the rooms that would excuse some of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from couloir.analysis.forks import Fork, forks
from couloir.asp.open_tiles import around, program, window_facts
from couloir.asp.program import ground_program
from couloir.book import Cell, Rectangle, Walk
from couloir.game.game import FREE, Game, Path
from couloir.repair.results import Leak
from couloir.search.finder import Finder, closing
from couloir.search.horn import avoidable

MOST_LEAKS = 100


def find_leaks(finder: Finder, path: Path) -> list[Leak]:
    """Ways round the passages of a winning path, in its order.

    A round finds a way round each passage that has one, keeping to the path wherever it can. The ways found are then
    closed, so that the next round shows those that they hid.
    """
    game, trace = finder.game, finder.passages(path)
    walk, is_free = game.walk(path), game.frees(finder.strict)
    others = finder.horn.by_passage.keys() - {FREE, *trace}
    elsewhere = {
        game.passage(move.source, move.target, finder.strict) for m in finder.core.moves.values() for move in m
    }
    elsewhere -= {FREE, *trace}
    leaks: dict[tuple[Cell, ...], Leak] = {}
    closed: set[int] = set()
    while True:
        covered: set[int] = set()
        used: set[int] = set()
        doubtful = [passage for group in avoidable(finder.horn, trace, others - closed) for passage in group]
        for passage in doubtful:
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
    """Walks that share passages in another order may differ over stretches with different ends. These are widened."""
    if not fork.second:
        return Leak(fork.parts, fork.rejoins, fork.first, ())
    (own_before, own_after), (before, after) = _round(walk, fork.first), _round(other, fork.second)
    (own_lead, lead), (own_tail, tail) = _until_they_meet(own_before, before), _until_they_meet(own_after, after)
    first = (*own_lead[::-1], *fork.first[1:-1], *own_tail)
    return Leak(first[0], first[-1], first, (*lead[::-1], *fork.second[1:-1], *tail))


def _round(walk: Walk, stretch: Walk) -> tuple[Walk, Walk]:
    """The walk backward from the stretch's first cell, and onward from its last."""
    start = next(index for index in range(len(walk)) if walk[index : index + len(stretch)] == stretch)
    return walk[start::-1], walk[start + len(stretch) - 1 :]


def _until_they_meet(one: Walk, other: Walk) -> tuple[Walk, Walk]:
    """The shortest beginnings that end on the same cell, of two walks that do."""
    places = {cell: index for index, cell in reversed(list(enumerate(other)))}
    own, theirs = min(((index, places[cell]) for index, cell in enumerate(one) if cell in places), key=sum)
    return one[: own + 1], other[: theirs + 1]


def with_rooms(game: Game, leaks: Sequence[Leak]) -> list[Leak]:
    """The leaks, with a room for those whose two ways differ only inside one clearing (repair/clearings.lp)."""
    rooms: dict[Leak, Rectangle] = {}
    leaks_here = [leak for leak in leaks if _is_local_choice(game, leak)]
    for cells in _clearings(game, [leak.parts.page for leak in leaks_here]):
        if inside := [leak for leak in leaks_here if cells.issuperset(leak.first[1:-1] + leak.second[1:-1])]:
            room = _bounds([*cells, *(cell for leak in inside for cell in leak.first + leak.second)])
            rooms = dict.fromkeys(inside, room) | rooms
    return [replace(leak, room=rooms.get(leak)) for leak in leaks]


def _clearings(game: Game, pages: list[int]) -> list[set[Cell]]:
    if not pages:
        return []
    facts = window_facts(game.book, game.rulebook, around(game.book, pages), {}) + program("clearings")
    clearings = defaultdict(set)
    for (name, cell), _literal in ground_program(game.rulebook, facts).atoms("clearing"):
        clearings[name].add(game.strip.cell(int(cell)))
    return [clearings[name] for name in sorted(clearings)]


def _is_local_choice(game: Game, leak: Leak) -> bool:
    """There are two ways, and no move goes far, which would make the room absurdly large."""
    if not leak.second:
        return False
    rows = game.strip.rows
    steps = [step for walk in (leak.first, leak.second) for step in pairwise(game.path(walk))]
    return all(abs(one // rows - other // rows) <= 2 for one, other in steps)


def _bounds(cells: list[Cell]) -> Rectangle:
    rows = [cell.row for cell in cells]
    return Rectangle(min(cells)._replace(row=min(rows)), max(cells)._replace(row=max(rows)))
