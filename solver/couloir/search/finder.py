"""Exact answers from the abstraction: derive, replay, and refine until the two agree.

"There is no walk" comes from the abstraction, which covers every real walk. "Here is a walk" comes from a replay.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Self

from couloir.game.game import FREE, Game, Path
from couloir.game.moves import PLENTY, State
from couloir.game.views import well_stocked
from couloir.i18n import _
from couloir.limits import report
from couloir.search.abstraction import abstract
from couloir.search.core import find_core
from couloir.search.errands import run_errands
from couloir.search.horn import GOAL, Derivation, Horn, Price, avoidable, derive
from couloir.search.refinement import refine
from couloir.search.zones import Precision, find_variables

_CHEAP = 1 << 10
_DEAR = 1 << 24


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
        self._least_spent: dict[int, int | None] = {}
        self._stocks = frozenset(counter.name for counter in game.counters if not counter.is_budget)
        self.core = find_core(
            game if self._stocks & self.precision.counters else well_stocked(game), start, state, goal
        )
        self.abstraction = abstract(self.core, find_variables(self.core), self.precision, strict)

    @classmethod
    def of_wins(
        cls, game: Game, *, strict: bool = False, state: State | None = None, precision: Precision | None = None
    ) -> Self:
        """Winning walks. If the Entrance is not safe there are none, which is put as a goal that is no cell."""
        start, goal = game.ends
        state = state or game.opening
        return cls(game, start, state, goal if game.is_safe(start, state) else -1, strict=strict, precision=precision)

    @property
    def horn(self) -> Horn:
        return self.abstraction.horn

    def passages(self, path: Path) -> list[int]:
        """The path's trace, in the order of first use."""
        used = dict.fromkeys(self.game.passage(one, other, self.strict) for one, other in pairwise(path))
        return [passage for passage in used if passage != FREE]

    def find(self, price: Price | None = None) -> Path | None:
        """A real walk to the goal over open passages, or None if there is none."""
        found = self.find_or_cut(price or closing())
        return found if isinstance(found, list) else None

    def find_or_cut(self, price: Price) -> Path | frozenset[int]:
        """A real walk, or else some closed passages of which every walk to the goal needs at least one."""
        while True:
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
        others = self.horn.by_passage.keys() - {FREE, *trace}
        return [passage for group in avoidable(self.horn, trace, others) for passage in group]

    def bypass(self, trace: Sequence[int], first: int) -> Path | None:
        """A real walk that leaves out some passage of the trace, trying `first` first; or None if there is none.

        It shuns every spare passage, which brings out many wrong guesses at once, to be refined together.
        """
        spare = self.spare_passages(trace)
        while spare:
            if path := self.find(closing({first if first in spare else spare[0]}, shunned=frozenset(spare))):
                return path
            spare = self.spare_passages(spare)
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
        """A real walk to the reachable cell that ranks lowest. For a finder with no goal."""
        while True:
            derivation = derive(self.horn, closing(), until=None)
            nodes = self.abstraction.nodes
            atoms = [atom for atom in derivation.costs if nodes[atom]]
            last = min(atoms, key=lambda atom: rank(self.abstraction.node(atom).cell))
            if path := self._realise(derivation, last, closing()):
                return path

    def shrink(self, path: Path) -> Path:
        """A walk whose trace is a route, and lies inside this walk's trace. It is this walk, if that has a route."""
        while True:
            trace = self.passages(path)
            spare = next(avoidable(self.horn, trace), None)
            if spare is None:
                return path
            path = self.find(keeping(set(trace).difference(spare))) or path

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
        core, variables, before = self.core, self.abstraction.variables, self.precision
        if self._is_legal(path, core.game) and not self._is_legal(path, self.game):
            self.precision = replace(before, counters=before.counters | self._stocks)
            self.core = find_core(self.game, core.start, core.state, core.goal)
            variables = find_variables(self.core)
        else:
            self.precision = refine(self.abstraction, derivation, last, before, breaks)
            if core.goal is not None and any(map(self._is_too_small, self.precision.counters - before.counters)):
                self.core = replace(core, moves={})
        self.abstraction = abstract(self.core, variables, self.precision, self.strict)

    def _is_too_small(self, budget: str) -> bool:
        """Whether no walk can afford the goal. Finding that out is far cheaper than counting the budget everywhere."""
        index = [counter.name for counter in self.game.counters].index(budget)
        least = self.least_spent(index)
        return least is None or least > self.core.state.counts[index]

    def _cells(self, derivation: Derivation, last: int) -> Path:
        return [self.abstraction.node(atom).cell for atom in derivation.chain(last)]

    def _is_legal(self, path: Path, game: Game) -> bool:
        return len(game.replay(path, self.core.state)) == len(path)
