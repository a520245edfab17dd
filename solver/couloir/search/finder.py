"""Exact answers from the abstraction: derive, replay, and refine until the two agree.

"There is no walk" comes from the abstraction, which covers every real walk. "Here is a walk" comes from a replay.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import Self

from couloir.game.game import FREE, Game, Path
from couloir.game.moves import State
from couloir.i18n import _
from couloir.limits import report
from couloir.search.abstraction import abstract
from couloir.search.core import find_core
from couloir.search.horn import GOAL, Derivation, Horn, Price, avoidable, derive
from couloir.search.refinement import refine
from couloir.search.trips import run_errands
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
        self.core = find_core(game, start, state, goal)
        self.precision = precision or Precision()
        self.rounds = 0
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
        path = [self.abstraction.node(atom).cell for atom in derivation.chain(last)]
        breaks: list[tuple[int, int]] = []
        if self._is_legal(path):
            return path
        if errands_at:
            path, breaks = run_errands(self.abstraction, derivation, last, errands_at, self.strict)
            if path and self._is_legal(path):
                return path
        self.rounds += 1
        report(_("following effects further (round {number})").format(number=self.rounds))
        self.precision = refine(self.abstraction, derivation, last, self.precision, breaks)
        self.abstraction = abstract(self.core, self.abstraction.variables, self.precision, self.strict)
        return None

    def _is_legal(self, path: Path) -> bool:
        return len(self.game.replay(path, self.core.state)) == len(path)
