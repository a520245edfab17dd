"""The `Finder`, which answers every question about walks, by whichever engine the book allows.

Zones (zone_finder.py) answer for an ordinary book. In a *crowded* one they run out of room, and the question goes on to
a direct search (crowded.py), a scout (scout.py) and the whole game (unrolled.py). If all tire, each is given more room
in turn. A *wide* book has so many ways round everything that the scout is sent first.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Self

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.game import FREE, Game, Path
from couloir.game.moves import State
from couloir.game.views import Within
from couloir.solve.search.abstraction import Abstraction, TooCrowded
from couloir.solve.search.core import Core
from couloir.solve.search.engine import Answer, Engine, Guide, Rank
from couloir.solve.search.horn import Price
from couloir.solve.search.prices import closing, keeping
from couloir.solve.search.scout import HASTY, THRIFTY, Gait, Scout
from couloir.solve.search.unrolled import Unrolled
from couloir.solve.search.zone_finder import GROWTH, ZoneFinder
from couloir.solve.search.zones import Precision

if TYPE_CHECKING:
    from couloir.solve.search.crowded import Crowded

_ROOMS = (1, GROWTH, GROWTH**2)
_LOOPS_IN_ANY_BOOK = 100
_CELLS_PER_LOOP = 8  # a book with more loops than these two allow is wide


class Finder:
    """Walks from one cell and state to one goal, or to anywhere if `goal` is None."""

    def __init__(
        self,
        game: Game,
        start: int,
        state: State,
        goal: int | None,
        *,
        strict: bool = False,
        precision: Precision | None = None,
    ) -> None:
        self.game, self.strict = game, strict
        self.zones = ZoneFinder(game, start, state, goal, strict=strict, precision=precision)

    @classmethod
    def of_wins(
        cls, game: Game, *, strict: bool = False, state: State | None = None, precision: Precision | None = None
    ) -> Self:
        """Winning walks. If the Entrance is not safe there are none, which is put as a goal that is no cell."""
        start, goal = game.ends
        state = state or game.opening
        return cls(game, start, state, goal if game.is_safe(start, state) else -1, strict=strict, precision=precision)

    @property
    def core(self) -> Core:
        return self.zones.core

    @property
    def precision(self) -> Precision:
        return self.zones.precision

    @property
    def abstraction(self) -> Abstraction:
        return self.zones.abstraction

    @cached_property
    def is_wide(self) -> bool:
        """Whether the core is open ground rather than corridors. A room counts for nothing."""
        core = self.zones.real_core
        passages = {self.game.passage(move.source, move.target, self.strict) for move in core.all_moves}
        cells = len(core.moves)
        return len(passages) - cells > _LOOPS_IN_ANY_BOOK + cells // _CELLS_PER_LOOP

    def within(self, *paths: Path) -> "Finder":
        """A finder for the walks that keep to the traces of these. Its routes are routes of this finder too."""
        core = self.zones.real_core
        passages = {passage for path in paths for passage in self.passages(path)}
        return Finder(Within(self.game, passages, self.strict), core.start, core.state, core.goal, strict=self.strict)

    # ---- Questions

    def passages(self, path: Path) -> list[int]:
        """The path's trace, in the order of first use."""
        used = dict.fromkeys(self.game.passage(one, other, self.strict) for one, other in pairwise(path))
        return [passage for passage in used if passage != FREE]

    def all_passages(self) -> set[int]:
        """Those that a walk to the goal may need, apart from free ones."""
        return self._guide.all_passages()

    def first_walk(self) -> Path | None:
        """As `find`, for a caller to whom any walk will do. In an ordinary book, it is clingo that looks."""
        found = self._scout(HASTY).answer(closing(), 1) if self.is_wide else self.zones.answer_by_clingo()
        if found is None:
            return self.find()
        return found if isinstance(found, list) else None

    def find(self, price: Price | None = None) -> Path | None:
        """A real walk to the goal over open passages, or None if there is none."""
        found = self.find_or_cut(price or closing())
        return found if isinstance(found, list) else None

    def find_or_cut(self, price: Price) -> Answer:
        """A real walk, or else some closed passages of which every walk to the goal needs at least one."""
        for room in _ROOMS:
            for engine in self._engines():
                if (found := engine.answer(price, room)) is not None:
                    return found
            report(_("searching a crowded stretch"))
        return self.zones.answer_at_any_cost(price)

    def spare_groups(self, trace: Sequence[int], price: Price) -> Iterator[Sequence[int]]:
        """Groups of the trace's passages that a walk over open ones may do without. It needs all that are in none."""
        return self._guide.spare_groups(trace, price)

    def spare_passages(self, trace: Sequence[int], price: Price | None = None) -> list[int]:
        """The passages of the trace that a walk may be able to do without. Every walk needs all the others."""
        spare = {passage for group in self.spare_groups(trace, price or closing()) for passage in group}
        return [passage for passage in trace if passage in spare]

    def bypass(self, trace: Sequence[int], first: int | None = None) -> Path | None:
        """A real walk that leaves out some passage of the trace, trying `first` first; or None if there is none.

        It shuns every spare passage, which brings out many wrong guesses at once, to be refined together.
        """
        spare = self.spare_passages(trace)
        while spare:
            passage, rounds = first if first is not None and first in spare else spare[0], self.zones.rounds
            if path := self.find(closing({passage}, shunned=frozenset(spare))):
                return path
            needed = self._guide.corridor(passage)
            spare = [other for other in spare if other not in needed]
            if self.zones.rounds > rounds:
                spare = self.spare_passages(spare)
        return None

    def best(self, rank: Rank) -> Path:
        """A real walk to the reachable cell that ranks lowest. For a finder with no goal.

        In a crowded book, it is the best that the scout finds.
        """
        scouted = cache(lambda: self._scout(HASTY).best(rank))
        while not ((self.is_wide and scouted()[1]) or self.zones.is_crowded):
            if path := self.zones.best(rank):
                return path
        return scouted()[0]

    def shrink(self, path: Path) -> Path:
        """A walk whose trace is a route, and lies inside this walk's trace. It is this walk, if that has a route."""
        return [path, *self._shrinking(path, self.find_or_cut)][-1]

    def trim(self, path: Path) -> tuple[Path, bool]:
        """As `shrink`, but in a crowded book it may give up. It says whether the walk's trace is surely a route."""

        def find_or_cut(price: Price) -> Answer:
            for engine in self._engines(impatient=True):
                if (found := engine.answer(price, 1)) is not None:
                    return found
            raise TooCrowded

        walks = [path]
        with suppress(LimitReached):
            for walk in self._shrinking(path, find_or_cut):
                walks.append(walk)
            return walks[-1], True
        return walks[-1], False

    def _shrinking(self, path: Path, find_or_cut: Callable[[Price], Answer]) -> Iterator[Path]:
        """Walks with ever smaller traces, the last of which is a route."""
        needed: set[int] = set()  # by every walk inside the trace, which only gets smaller
        while True:
            trace, rounds = self.passages(path), self.zones.rounds
            for spare in self.spare_groups(trace, keeping(set(trace))):
                if needed.issuperset(spare):
                    continue
                found = find_or_cut(keeping(set(trace).difference(spare)))
                if isinstance(found, list):
                    yield (path := found)
                    break
                if len(spare) == 1:
                    needed |= self._guide.corridor(spare[0])
                if len(spare) > 1 or self.zones.rounds > rounds:
                    break  # the abstraction has become finer, so the groups have changed
            else:
                return

    # ---- The engines

    def _engines(self, *, impatient: bool = False) -> Iterator[Engine]:
        """In the order in which they are asked. Each is made only once those before it have tired."""
        yield self.zones
        if impatient:
            yield self._crowded.impatient
        else:
            yield self._crowded
            yield self._scout(THRIFTY)
        if Unrolled.suits(self.game, self.core):
            yield Unrolled(self.game, self.strict, self._crowded.all_passages())

    def _scout(self, gait: Gait) -> Scout:
        return Scout(self.zones.real_core, self.strict, gait)

    @property
    def _guide(self) -> Guide:
        return self._crowded if self.zones.is_crowded else self.zones

    @cached_property
    def _crowded(self) -> "Crowded":
        from couloir.solve.search.crowded import Crowded, blurred  # an ordinary book does not pay for loading it

        self.zones.count_stocks()
        core = self.zones.core

        def in_the_blur() -> Finder:
            return Finder(blurred(core, self.precision), core.start, core.state, core.goal, strict=self.strict)

        return Crowded(core, self.strict, cache(in_the_blur))
