"""Exact answers from the abstraction: derive, replay, and refine until the two agree.

"There is no walk" comes from the abstraction, which covers every real walk. "Here is a walk" comes from a replay.

The abstraction is given a certain *room*. A book whose abstraction needs more is *crowded*, and finder.py has other
engines for it. Refining can make a book crowded, so that may turn out in the middle of a question.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.game import FREE, Game, Path
from couloir.game.moves import PLENTY, State
from couloir.game.views import well_stocked
from couloir.solve.search.abstraction import Abstraction, TooCrowded, abstract
from couloir.solve.search.core import Core, find_core
from couloir.solve.search.corridors import corridors_of, route_through
from couloir.solve.search.engine import Answer, Rank
from couloir.solve.search.errands import run_errands
from couloir.solve.search.horn import GOAL, Derivation, Horn, Price, avoidable, derive
from couloir.solve.search.prices import by_the_move, closing, keeping
from couloir.solve.search.refinement import refine
from couloir.solve.search.zones import Precision, Variables, find_variables

GROWTH = 6  # of the room, each time that more is given

# With so many arcs, over all rounds, clingo adds less than a quarter to a check. Past the most, it slows for each arc.
_ARCS_FOR_ANY_BOOK = 1000
_CELLS_PER_ARC = 5
_MOST_ARCS = 10_000


class ZoneFinder:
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
        self._least_spent: dict[int, int | None] = {}
        self._stocks = frozenset(counter.name for counter in game.counters if not counter.is_budget)
        self._question = start, state, goal
        self._abstraction: Abstraction | None = None
        self._room: int | None = 1  # for the abstraction; None once it has to be built, whatever its size
        self._too_little = 0  # the most room that it has failed to fit in

    @cached_property
    def real_core(self) -> Core:
        """The core of the game itself, with every counter."""
        return find_core(self.game, *self._question)

    @cached_property
    def core(self) -> Core:
        """The core that is abstracted: that of the well-stocked game, for as long as it will do."""
        game = self.game if self._stocks & self.precision.counters else well_stocked(self.game)
        return self.real_core if game is self.game else find_core(game, *self._question)

    @cached_property
    def _variables(self) -> Variables:
        return find_variables(self.core)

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

    def _fits(self, room: int) -> bool:
        self._room = self._room and max(self._room, room)
        return not self.is_crowded

    def count_stocks(self) -> None:
        """Give up the well-stocked game for the real one, if that has not been done."""
        if self.core.game is not self.game:
            self.precision = replace(self.precision, counters=self.precision.counters | self._stocks)
            self.core, self._variables = self.real_core, find_variables(self.real_core)
            self._abstraction = None

    # ---- As an engine and a guide: see engine.py

    def answer(self, price: Price, room: int) -> Answer | None:
        while self._fits(room):
            if (found := self._try_finding(price)) is not None:
                return found
        return None

    def answer_at_any_cost(self, price: Price) -> Answer:
        """For a crowded book, this may take long, or raise LimitReached."""
        while True:
            if (found := self._try_finding(price)) is not None:
                return found

    def all_passages(self) -> set[int]:
        return set(self.horn.by_passage) - {FREE}

    def spare_groups(self, trace: Sequence[int], price: Price) -> Iterator[Sequence[int]]:
        """First all that one derivation can keep off. That is most of them, and to find a group takes a derivation."""
        shunning = closing(shunned=set(trace))
        derivation = derive(self.horn, lambda passage: price(passage) and shunning(passage))
        if GOAL not in derivation.costs:
            return
        used = derivation.passages(derivation.reasons[GOAL].source)
        if unused := [passage for passage in trace if passage not in used]:
            yield unused
        doubtful = [passage for passage in trace if passage in used]
        others = [passage for passage in self.all_passages().difference(doubtful) if price(passage) is not None]
        yield from avoidable(self.horn, doubtful, others)

    def corridor(self, passage: int) -> set[int]:
        return {passage}

    def best(self, rank: Rank) -> Path | None:
        """A real walk to the reachable cell that ranks lowest; or None, once the abstraction is finer."""
        derivation, nodes = derive(self.horn, closing(), until=None), self.abstraction.nodes
        atoms = [atom for atom in derivation.costs if nodes[atom]]
        last = min(atoms, key=lambda atom: rank(self.abstraction.node(atom).cell))
        return self._realise(derivation, last, closing())

    # ---- Questions that only zones answer

    def answer_by_clingo(self) -> Answer | None:
        """As `answer` with every passage open, but None once clingo has had all the effort that it is worth.

        It is given none where there is a budget, which a route that is not the cheapest would overspend for nothing.
        """
        if any(counter.is_budget for counter in self.game.counters):
            return None
        allowance = min(_MOST_ARCS, _ARCS_FOR_ANY_BOOK + self.game.strip.size // _CELLS_PER_ARC)
        while not self.is_crowded:
            corridors = corridors_of(self.horn)
            allowance -= len(corridors)
            if allowance < 0:
                break
            try:
                route = route_through(corridors)
            except LimitReached:
                break
            if route is None:
                return frozenset()
            derivation = derive(self.horn, keeping(route))  # which spells the route out, cell by cell
            if path := self._realise(derivation, derivation.reasons[GOAL].source, closing()):
                return path
        return None

    def shortest(self) -> Path | None:
        """A walk with the fewest moves. No real walk is shorter than the cheapest derivation, which is replayed."""
        while GOAL in (derivation := derive(self.horn, by_the_move)).costs:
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
        rich = ZoneFinder(self.game, self.core.start, state, self.core.goal)
        while True:
            if not rich._fits(GROWTH):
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

    def _try_finding(self, price: Price) -> Answer | None:
        """A real walk, or closed passages of which every walk needs one; or None, once the abstraction is finer."""
        derivation = derive(self.horn, price)
        reached = derivation.costs
        if GOAL in reached:
            return self._realise(derivation, derivation.reasons[GOAL].source, price)
        return frozenset(
            rule.passage
            for atom in reached
            for rule in self.horn.readers[atom]
            if rule.head not in reached and all(each in reached for each in (rule.source, *rule.gates))
        )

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
            self.count_stocks()
        else:
            self.precision = refine(self.abstraction, derivation, last, before, breaks)
            if core.goal is not None and any(map(self._is_too_small, self.precision.counters - before.counters)):
                self.core = replace(core, moves={})
        self._abstraction = None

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
