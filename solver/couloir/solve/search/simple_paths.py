"""Every simple path through a core in which nothing ever changes. With no room either, these are the routes."""

from collections.abc import Iterator

from couloir.base.graphs import cheapest_path
from couloir.game.game import Path
from couloir.solve.search.abstraction import Abstraction
from couloir.solve.search.horn import GOAL, START


def simple_paths(abstraction: Abstraction) -> Iterator[Path]:
    """Lawler's partition: each later path follows an earlier one for a while, and then takes another move.

    A beginning is searched on only if it can still be completed, so the time between two paths is polynomial.
    """
    following = [[rule.head for rule in rules] for rules in abstraction.horn.readers]
    pending = [([START], 0, START)]  # a path, how much of it to keep, and the next atom
    while pending:
        earlier, kept, branch = pending.pop()
        path = _completed([*earlier[:kept], branch], following)
        if path is None:
            continue
        yield [abstraction.node(atom).cell for atom in path[:-1]]
        position = {atom: index for index, atom in enumerate(path)}
        for index in range(kept, len(path) - 1):
            others = [atom for atom in following[path[index]] if position.get(atom, len(path)) > index + 1]
            pending += [(path, index + 1, atom) for atom in others]


def _completed(beginning: list[int], following: list[list[int]]) -> list[int] | None:
    """The shortest way on to GOAL that keeps off the beginning."""
    used = set(beginning)
    rest = cheapest_path(
        beginning[-1:], lambda atom: [(other, 1) for other in following[atom] if other not in used], GOAL.__eq__
    )
    return rest and beginning[:-1] + rest
