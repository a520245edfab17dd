"""Exact answers from the abstraction: derive, replay, and refine until the two agree.

"There is no walk" comes from the abstraction, which covers every real walk. "Here is a walk" comes from a replay.

Where the abstraction would be too large, a book is *crowded*, and the questions go to a direct search (crowded.py). If
that tires too, each of the two is given more room in turn.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Self

from couloir.errors import LimitReached
from couloir.game.game import FREE, Game, Path
from couloir.game.moves import PLENTY, State
from couloir.game.views import well_stocked
from couloir.i18n import _
from couloir.limits import report
from couloir.search.abstraction import Abstraction, TooCrowded, abstract
from couloir.search.core import find_core
from couloir.search.errands import run_errands
from couloir.search.horn import GOAL, Derivation, Horn, Price, avoidable, derive
from couloir.search.refinement import refine
from couloir.search.zones import Precision, find_variables

if TYPE_CHECKING:
    from couloir.search.crowded import Crowded

_CHEAP = 1 << 10
_DEAR = 1 << 24
_EFFORT = 40_000  # moves that a direct search tries for each unit of room
_PATIENCE = 50_000  # moves in all, for showing that a walk has no detour
_FREE_PASSES = 5  # over all the moves, in each search, before that patience is touched
_GROWTH = 6
_MOST_ROOM = _GROWTH**2


def closing(closed: Collection[int] = (), shunned: Collection[int] | None = None) -> Price:
    """Close some passages, and use as few of the `shunned` as possible: by default, of all that are not free."""
    if shunned is None:
        return lambda passage: _CHEAP if passage == FREE else None if passage in closed else _DEAR
    return lambda passage: None if passage in closed else _DEAR if passage in shunned else _CHEAP


def keeping(kept: Collection[int]) -> Price:
    """Close every passage but these and the free ones."""
    return lambda passage: _CHEAP if passage == FREE else _DEAR if passage in kept else None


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
        self.precision = precision or Precision()
        self.rounds = 0
        # Another engine for `find`, to ask when the direct search tires, with the room that it may take.
        # It raises LimitReached if that is too little.
        self.second_opinion: Callable[[Price, int], Path | None] | None = None
        self._least_spent: dict[int, int | None] = {}
        self._stocks = frozenset(counter.name for counter in game.counters if not counter.is_budget)
        self.core = find_core(
            game if self._stocks & self.precision.counters else well_stocked(game), start, state, goal
        )
        self._variables = find_variables(self.core)
        self._abstraction: Abstraction | None = None
        self._room: int | None = 1  # for the abstraction; None once it has to be built, whatever its size
        self._too_little = 0  # the most room that it has failed to fit in

    @classmethod
    def of_wins(
        cls, game: Game, *, strict: bool = False, state: State | None = None, precision: Precision | None = None
    ) -> Self:
        """Winning walks. If the Entrance is not safe there are none, which is put as a goal that is no cell."""
        start, goal = game.ends
        state = state or game.opening
        return cls(game, start, state, goal if game.is_safe(start, state) else -1, strict=strict, precision=precision)

    @property
    def is_crowded(self) -> bool:
        if self._abstraction is None and self._room and self._room > self._too_little:
            try:
                self._abstraction = abstract(self.core, self._variables, self.precision, self.strict, self._room)
            except TooCrowded:
                self._too_little = self._room
        return self._abstraction is None and self._room is not None

    @property
    def abstraction(self) -> Abstraction:
        """For a crowded book, this may take long, or raise LimitReached."""
        if self.is_crowded or self._abstraction is None:
            self._room = None
            self._abstraction = abstract(self.core, self._variables, self.precision, self.strict)
        return self._abstraction

    @property
    def horn(self) -> Horn:
        return self.abstraction.horn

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
            derivation = derive(self.horn, price)
            reached = derivation.costs
            if GOAL not in reached:
                return frozenset(
                    rule.passage
                    for atom in reached
                    for rule in self.horn.readers[atom]
                    if rule.head not in reached and all(each in reached for each in (rule.source, *rule.gates))
                )
            if path := self._realise(derivation, derivation.reasons[GOAL].source, price):
                return path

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

    def shortest(self) -> Path | None:
        """A walk with the fewest moves. No real walk is shorter than the cheapest derivation, which is replayed."""
        while GOAL in (derivation := derive(self.horn, lambda _passage: _DEAR)).costs:
            if path := self._realise(derivation, derivation.reasons[GOAL].source, None):
                return path
        return None

    def least_spent(self, budget: int) -> int | None:
        """The least that a walk to the goal spends of this budget, were it endless; or None if none gets there."""
        if budget not in self._least_spent:
            self._least_spent[budget] = self._cheapest(budget)
        return self._least_spent[budget]

    def overdrawn(self) -> list[tuple[int, int]]:
        """Each budget that alone keeps every walk from the goal, with the least that would do."""
        return [
            (index, least)
            for index, counter in enumerate(self.game.counters)
            if counter.is_budget and (least := self.least_spent(index)) and least > self.core.state.counts[index]
        ]

    def _cheapest(self, budget: int) -> int | None:
        counts = tuple(PLENTY if index == budget else count for index, count in enumerate(self.core.state.counts))
        state = State(self.core.state.fluents, counts)
        rich = Finder(self.game, self.core.start, state, self.core.goal)
        while True:
            if not rich._fits(_GROWTH):
                raise TooCrowded(_("too many effects depend on one another"))
            derivation = derive(
                rich.horn, closing(shunned=()), surcharge=lambda rule: rich.abstraction.spent(budget, rule) * PLENTY
            )
            if GOAL not in derivation.costs:
                return None
            last = derivation.reasons[GOAL].source
            path = rich._cells(derivation, last)
            states = self.game.replay(path, state)
            # No walk spends less than the cheapest derivation, so one that spends just that is the cheapest.
            if len(states) == len(path) and PLENTY - states[-1].counts[budget] == derivation.costs[GOAL] // PLENTY:
                return PLENTY - states[-1].counts[budget]
            rich._learn(derivation, last, path, [])

    def best(self, rank: Callable[[int], tuple[int, ...]]) -> Path:
        """A real walk to the reachable cell that ranks lowest. For a finder with no goal.

        In a crowded book, it is the best that a short search finds.
        """
        while True:
            if self.is_crowded:
                return self._replayed(self._crowded.best(rank, _EFFORT))
            derivation = derive(self.horn, closing(), until=None)
            nodes = self.abstraction.nodes
            atoms = [atom for atom in derivation.costs if nodes[atom]]
            last = min(atoms, key=lambda atom: rank(self.abstraction.node(atom).cell))
            if path := self._realise(derivation, last, closing()):
                return path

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
        from couloir.search.crowded import Crowded  # an ordinary book does not pay for loading it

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
        closed = frozenset(passage for passage in self.all_passages() if price(passage) is None)
        for room in (1, _GROWTH, _MOST_ROOM):
            if path := search.run(room * _EFFORT):
                return self._replayed(path)
            if search.is_exhausted or (room == 1 and self._blurred.find(price) is None):
                return closed
            report(_("searching a crowded stretch"))
            if self.second_opinion:
                with suppress(LimitReached):
                    return self.second_opinion(price, room) or closed
            if self._fits(room * _GROWTH):
                break
        return None

    def _fits(self, room: int) -> bool:
        self._room = self._room and max(self._room, room)
        return not self.is_crowded

    def _replayed(self, path: Path) -> Path:
        if not self._is_legal(path, self.game):
            raise AssertionError("the direct search made an illegal move")
        return path

    # ---- Refinement

    def _realise(self, derivation: Derivation, last: int, errands_at: Price | None) -> Path | None:
        """A real walk to the node `last`, with side trips if they have a price. Failing that, refine."""
        path = self._cells(derivation, last)
        breaks: list[tuple[int, int]] = []
        if errands_at and not self._is_legal(path, self.core.game):
            joined, breaks = run_errands(self.abstraction, derivation, last, errands_at, self.strict)
            path = joined or path
        if self._is_legal(path, self.game):
            return path
        self._learn(derivation, last, path, breaks)
        return None

    def _learn(self, derivation: Derivation, last: int, path: Path, breaks: list[tuple[int, int]]) -> None:
        """Make the abstraction finer, since `path` was the best that could be made of the derivation."""
        self.rounds += 1
        report(_("following effects further (round {number})").format(number=self.rounds))
        core, before = self.core, self.precision
        if self._is_legal(path, core.game) and not self._is_legal(path, self.game):
            self._count_stocks()
        else:
            self.precision = refine(self.abstraction, derivation, last, before, breaks)
            if core.goal is not None and any(map(self._is_too_small, self.precision.counters - before.counters)):
                self.core = replace(core, moves={})
        self._abstraction = None

    def _count_stocks(self) -> None:
        """Give up the well-stocked game for the real one."""
        self.precision = replace(self.precision, counters=self.precision.counters | self._stocks)
        self.core = find_core(self.game, self.core.start, self.core.state, self.core.goal)
        self._variables = find_variables(self.core)

    def _is_too_small(self, budget: str) -> bool:
        """Whether no walk can afford the goal. Finding that out is far cheaper than counting the budget everywhere."""
        index = [counter.name for counter in self.game.counters].index(budget)
        with suppress(TooCrowded):
            least = self.least_spent(index)
            return least is None or least > self.core.state.counts[index]
        return False

    def _cells(self, derivation: Derivation, last: int) -> Path:
        return [self.abstraction.node(atom).cell for atom in derivation.chain(last)]

    def _is_legal(self, path: Path, game: Game) -> bool:
        return len(game.replay(path, self.core.state)) == len(path)
