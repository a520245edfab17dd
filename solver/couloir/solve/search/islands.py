"""The core with some passages closed, drawn small, and an optimist's view of where a walker can get in it.

An island is cells that plain moves join both ways, so a walker on one of them may as well be on any. Every other move
is a link from island to island.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from couloir.base.graphs import cheapest_path, grouped, strong_components
from couloir.game.conditions import bits
from couloir.game.game import Path
from couloir.game.moves import Move
from couloir.solve.search.core import Core


class Link(NamedTuple):
    source: int  # islands
    target: int
    move: Move


class Prospect(NamedTuple):
    """No walk from some place uses any other link, or changes any other fluent."""

    links: list[Link]
    unknown: int

    def reaches(self, start: int, goal: int) -> bool:
        return start == goal or any(link.target == goal for link in self.links)


class Islands:
    """The moves in `apart` join no cells, even if they are plain."""

    def __init__(self, core: Core, is_open: Callable[[Move], bool], apart: Container[Move] = ()) -> None:
        self.core, self.is_open = core, is_open
        moves = list(filter(is_open, core.all_moves))
        self._plain = grouped(move.step for move in moves if move.plain and move not in apart)
        cells = [core.start, *(cell for move in moves for cell in move.step)]
        self.cells = strong_components(cells, self._plain.__getitem__)
        self.island_of = island_of = {cell: island for island, each in enumerate(self.cells) for cell in each}
        self.links: list[list[Link]] = [[] for _island in self.cells]  # by source
        for move in moves:
            source, target = island_of[move.source], island_of[move.target]
            if source != target or not move.plain:
                self.links[source].append(Link(source, target, move))

    def prospect(self, island: int, fluents: int) -> Prospect:
        """What a walker could do if counters never ran out, and each fluent that may change took any value at will.

        By induction along a real walk: its state agrees with `fluents` outside `unknown`, so each of its moves may be
        legal, and whatever that move changes becomes unknown.
        """
        relevant, unknown = self.core.relevant, self.core.game.thresholds
        reached = {island}
        found: dict[Link, None] = {}
        watching: dict[int, list[Link]] = defaultdict(list)  # by fluent, the links to try again once it is unknown
        pending = list(self.links[island])
        while pending:
            changed = 0
            for link in pending:  # which grows as it is read
                move = link.move
                if not move.reads or link in found or move.may_be_legal(fluents, unknown):
                    found[link] = None
                    if move.writes & relevant:
                        changed |= move.may_change(fluents, unknown) & relevant
                    if link.target not in reached:
                        reached.add(link.target)
                        pending += self.links[link.target]
                if link not in found or move.writes & relevant & ~(unknown | changed):
                    for fluent in bits(move.all_reads & relevant & ~unknown):
                        watching[fluent].append(link)
            unknown |= changed
            pending = list(dict.fromkeys(link for fluent in bits(changed) for link in watching.pop(fluent, ())))
        return Prospect(list(found), unknown)

    def path(self, links: Iterable[Link], last: int) -> Path:
        """The walk from the start that takes these links, and ends on a cell of the last island."""
        path = [self.core.start]
        for link in links:
            path += [*self._across(path[-1], link.move.source), link.move.target]
        return path + self._across(path[-1], last)

    def _across(self, source: int, target: int) -> Path:
        path = cheapest_path([source], lambda cell: [(other, 1) for other in self._plain[cell]], target.__eq__)
        assert path
        return path[1:]
