"""The `Finder`, which answers every question about walks, by whichever means the book allows.

An ordinary book is answered by zones (zone_finder.py). In a *crowded* one, the questions go to a direct search
(crowded.py). If that tires too, each of the two is given more room in turn.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Self

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.game import FREE, Game, Path
from couloir.game.moves import State
from couloir.solve.search.abstraction import TooCrowded
from couloir.solve.search.horn import Price, avoidable
from couloir.solve.search.prices import closing, keeping
from couloir.solve.search.zone_finder import GROWTH, ZoneFinder
from couloir.solve.search.zones import Precision

if TYPE_CHECKING:
    from couloir.solve.search.crowded import Crowded

_EFFORT = 40_000  # moves that a direct search tries for each unit of room
_PATIENCE = 50_000  # moves in all, for showing that a walk has no detour
_FREE_PASSES = 5  # over all the moves, in each search, before that patience is touched
_MOST_ROOM = GROWTH**2


class Finder(ZoneFinder):
    """Walks from one cell and state to one goal, or to anywhere if `goal` is None."""

    # Another engine for `find`, to ask when the direct search tires, with the room that it may take.
    # It raises LimitReached if that is too little.
    second_opinion: Callable[[Price, int], Path | None] | None = None

    @classmethod
    def of_wins(
        cls, game: Game, *, strict: bool = False, state: State | None = None, precision: Precision | None = None
    ) -> Self:
        """Winning walks. If the Entrance is not safe there are none, which is put as a goal that is no cell."""
        start, goal = game.ends
        state = state or game.opening
        return cls(game, start, state, goal if game.is_safe(start, state) else -1, strict=strict, precision=precision)

    def passages(self, path: Path) -> list[int]:
        """The path's trace, in the order of first use."""
        used = dict.fromkeys(self.game.passage(one, other, self.strict) for one, other in pairwise(path))
        return [passage for passage in used if passage != FREE]

    def all_passages(self) -> set[int]:
        """Those that a walk to the goal may need, apart from free ones."""
        return set(self._crowded.passages.values() if self.is_crowded else self.horn.by_passage) - {FREE}

    def find(self, price: Price | None = None) -> Path | None:
        """A real walk to the goal over open passages, or None if there is none."""
        found = self.find_or_cut(price or closing())
        return found if isinstance(found, list) else None

    def find_or_cut(self, price: Price) -> Path | frozenset[int]:
        """A real walk, or else some closed passages of which every walk to the goal needs at least one."""
        while True:
            if self.is_crowded and (found := self._search_directly(price)) is not None:
                return found
            if (found := self._try_finding(price)) is not None:
                return found

    def spare_passages(self, trace: Sequence[int]) -> list[int]:
        """The passages of the trace that a walk may be able to do without. Every walk needs all the others."""
        if self.is_crowded:
            return self._blurred.spare_passages(trace)
        others = self.all_passages().difference(trace)
        return [passage for group in avoidable(self.horn, trace, others) for passage in group]

    def bypass(self, trace: Sequence[int], first: int | None = None) -> Path | None:
        """A real walk that leaves out some passage of the trace, trying `first` first; or None if there is none.

        It shuns every spare passage, which brings out many wrong guesses at once, to be refined together.
        """
        spare = self.spare_passages(trace)
        while spare:
            passage = first if first is not None and first in spare else spare[0]
            if path := self.find(closing({passage}, shunned=frozenset(spare))):
                return path
            if self.is_crowded:
                alike = self._crowded.corridor(passage)
                spare = [other for other in spare if other not in alike]
            else:
                spare = self.spare_passages([other for other in spare if other != passage])
        return None

    def best(self, rank: Callable[[int], tuple[int, ...]]) -> Path:
        """A real walk to the reachable cell that ranks lowest. For a finder with no goal.

        In a crowded book, it is the best that a short search finds.
        """
        while not self.is_crowded:
            if path := self._try_reaching(rank):
                return path
        return self._replayed(self._crowded.best(rank, _EFFORT))

    def shrink(self, path: Path) -> Path:
        """A walk whose trace is a route, and lies inside this walk's trace. It is this walk, if that has a route."""
        return [path, *self._shrinking(path, self.find)][-1]

    def trim(self, path: Path) -> tuple[Path, bool]:
        """As `shrink`, but in a crowded book it may give up. It says whether the walk's trace is surely a route."""
        patience = _PATIENCE

        def find(price: Price) -> Path | None:
            nonlocal patience
            if not self.is_crowded:
                return self.find(price)
            search = self._crowded.search(price)
            allowance = _FREE_PASSES * len(self._crowded.passages)
            found = search.run(allowance + patience)
            patience -= max(0, search.effort - allowance)
            if not (found or search.is_exhausted) and self._blurred.find(price):
                if self.second_opinion:
                    return self.second_opinion(price, 1)
                raise TooCrowded
            return found and self._replayed(found)

        walks = [path]
        with suppress(LimitReached):
            for walk in self._shrinking(path, find):
                walks.append(walk)
            return walks[-1], True
        return walks[-1], False

    def _shrinking(self, path: Path, find: Callable[[Price], Path | None]) -> Iterator[Path]:
        """Walks with ever smaller traces, the last of which is a route."""
        needed: set[int] = set()  # in a crowded book, by every walk inside the trace, which only gets smaller
        while True:
            trace = self.passages(path)
            for spare in self._spare_within(trace, needed):
                if found := find(keeping(set(trace).difference(spare))):
                    yield (path := found)
                    break
                if len(spare) > 1 or not self.is_crowded:
                    break  # the abstraction has become finer, so the groups have changed
                needed |= self._crowded.corridor(spare[0])
            else:
                return

    def _spare_within(self, trace: list[int], needed: set[int]) -> Iterator[Sequence[int]]:
        """Groups of passages that a walk inside the trace may do without. It needs all that are in no group."""
        if not self.is_crowded:
            yield from avoidable(self.horn, trace)
            return
        for group in self._blurred._spare_within(trace, set()):
            yield from ([passage] for passage in group if passage not in needed)

    # ---- Crowded books

    @cached_property
    def _crowded(self) -> "Crowded":
        from couloir.solve.search.crowded import Crowded  # an ordinary book does not pay for loading it

        if self.core.game is not self.game:
            self._count_stocks()
        return Crowded(self.core, self.strict)

    @cached_property
    def _blurred(self) -> "Finder":
        """Zones for the rest of the book, which may be long: it has every walk, but forgets what makes it crowded."""
        core = self._crowded.core
        return Finder(self._crowded.blurred(self.precision), core.start, core.state, core.goal, strict=self.strict)

    def _search_directly(self, price: Price) -> Path | frozenset[int] | None:
        """As `find_or_cut`, or None when the abstraction is to be tried after all."""
        search = self._crowded.search(price)
        for room in (1, GROWTH, _MOST_ROOM):
            if path := search.run(room * _EFFORT):
                return self._replayed(path)
            if search.is_exhausted or (room == 1 and self._blurred.find(price) is None):
                return self._crowded.closed(price)
            report(_("searching a crowded stretch"))
            if self.second_opinion:
                with suppress(LimitReached):
                    return self.second_opinion(price, room) or self._crowded.closed(price)
            if self._fits(room * GROWTH):
                break
        return None

    def _replayed(self, path: Path) -> Path:
        if not self._is_legal(path, self.game):
            raise AssertionError("the direct search made an illegal move")
        return path
