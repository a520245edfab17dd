"""The engine for a crowded book: one where so many effects meet that zones would list too many states.

It searches real states (direct.py). The rest of the book may be long, so zones still serve there, on a *blurred* game.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Protocol

from couloir.base.graphs import closure
from couloir.game.game import FREE, Game, Path
from couloir.game.views import Blurred
from couloir.solve.search.core import Core
from couloir.solve.search.direct import DirectSearch
from couloir.solve.search.engine import Answer, Engine
from couloir.solve.search.horn import Price
from couloir.solve.search.islands import Islands
from couloir.solve.search.supplies import Supplies
from couloir.solve.search.zones import Precision, Zones, find_variables

_EFFORT = 40_000  # moves that a direct search tries for each unit of room
_PATIENCE = 50_000  # moves in all, for showing that a walk has no detour
_PASSES = 3  # over all the moves, which are added to that patience
_MOST_VARIABLES_KEPT = 3  # on one cell of the blurred game


def blurred(core: Core, precision: Precision) -> Game:
    """The game without its counters, and without the fluents that meet on a cell with many others."""
    variables = find_variables(core)
    forgotten = sum(each.fluents for each in variables.each if each.is_everywhere)
    for tracked in set(Zones(core, variables, precision).tracked.values()):
        for index in tracked if len(tracked) > _MOST_VARIABLES_KEPT else ():
            forgotten |= variables.each[index].fluents
    return Blurred(core.game, core.moves, forgotten or core.relevant)


class BlurredFinder(Protocol):
    """A finder for the blurred game, which has every real walk and more."""

    def find(self, price: Price) -> Path | None: ...

    def spare_passages(self, trace: Sequence[int], price: Price) -> list[int]: ...


class Crowded:
    """An engine and a guide: see engine.py. `core` is that of the game itself, with every counter."""

    def __init__(self, core: Core, strict: bool, in_the_blur: Callable[[], BlurredFinder]) -> None:
        assert core.goal is not None
        self.core, self._goal = core, core.goal
        self.passages = {move: core.game.passage(*move.step, strict) for move in core.all_moves}
        self._supplies = Supplies(core)
        self._in_the_blur = in_the_blur
        self._tired: dict[Price, DirectSearch] = {}  # the last search, if it has more to try

    def answer(self, price: Price, room: int) -> Answer | None:
        """Asked again with more room, the search goes on from where it tired."""
        search = self._tired.get(price) or self.search(price)
        found = self.run(search, price, room * _EFFORT)
        self._tired = {price: search} if found is None else {}
        return found

    def run(self, search: DirectSearch, price: Price, effort: int) -> Answer | None:
        if path := search.run(effort):
            return self._replayed(path)
        if search.is_exhausted or self._in_the_blur().find(price) is None:
            return frozenset(passage for passage in self.passages.values() if price(passage) is None)
        return None

    @cached_property
    def impatient(self) -> Engine:
        return _Impatient(self)

    def all_passages(self) -> set[int]:
        return set(self.passages.values()) - {FREE}

    def spare_groups(self, trace: Sequence[int], price: Price) -> Iterator[Sequence[int]]:
        """One at a time, since the blurred game's word on a group says little about the real one."""
        spare = self._in_the_blur().spare_passages(trace, price)
        needed = self._lead_to_needed_pickups(set(spare), price) if spare and self.core.game.counters else set()
        return ([passage] for passage in spare if passage not in needed)

    def _lead_to_needed_pickups(self, passages: set[int], price: Price) -> set[int]:
        """Those of these passages without which the tolls can't be paid. It spares a search of the book for each."""
        core, found = self.core, set()
        apart = {move for move, passage in self.passages.items() if passage in passages}
        islands = Islands(core, lambda move: price(self.passages[move]) is not None, apart)
        start, goal = islands.island_of[core.start], islands.island_of.get(self._goal, -1)
        prospect = islands.prospect(start, core.state.fluents)
        if not prospect.reaches(start, goal):
            return passages
        for ledger in self._supplies.ledgers(islands, start, core.state, goal, prospect):
            for links in ledger.needed_entries():
                if len(ways_in := {self.passages[link.move] for link in links}) == 1:
                    found |= ways_in
        return found

    def search(self, price: Price) -> DirectSearch:
        islands = Islands(self.core, lambda move: price(self.passages[move]) is not None)
        return DirectSearch(islands, self._supplies, self._goal)

    def corridor(self, passage: int) -> set[int]:
        """The passages in line with this one. A walk that leaves out one of them can leave out all."""
        return closure([passage], self._in_line.__getitem__)

    @cached_property
    def _in_line(self) -> dict[int, list[int]]:
        """Two passages are in line at a cell that has no other, and where nothing happens: with one closed, a walk can
        use the other only to step in and out again."""
        at: dict[int, set[int]] = defaultdict(set)
        for move, passage in self.passages.items():
            for cell in move.step:
                at[cell].add(passage if move.plain else FREE)
        in_line: dict[int, list[int]] = defaultdict(list)
        for cell, passages in at.items():
            if len(passages) == 2 and FREE not in passages and cell not in (self.core.start, self.core.goal):
                for passage in passages:
                    in_line[passage] += passages
        return in_line

    def _replayed(self, path: Path) -> Path:
        if len(self.core.game.replay(path, self.core.state)) != len(path):
            raise AssertionError("the direct search made an illegal move")
        return path


class _Impatient:
    """The same engine, with one store of patience for all the questions that it is asked."""

    def __init__(self, crowded: Crowded) -> None:
        self._crowded = crowded
        self._patience = _PATIENCE + _PASSES * len(crowded.passages)

    def answer(self, price: Price, room: int) -> Answer | None:
        if self._patience <= 0:
            return None
        search = self._crowded.search(price)
        found = self._crowded.run(search, price, self._patience)
        self._patience -= len(self._crowded.passages) + search.effort  # to set a search up is a pass too
        return found
