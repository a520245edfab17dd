"""What an encoding is asked, and what it replies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from couloir.base.book import Cell
from couloir.solve.search.abstraction import Abstraction
from couloir.solve.solvers.backends import DEFAULT_SOLVERS, Solvers
from couloir.solve.solvers.exchange import Effort as Effort


@dataclass(frozen=True)
class Query:
    """Does GOAL follow from `abstraction.horn` with at least one passage of `trace` closed, and all others open?"""

    abstraction: Abstraction
    trace: tuple[int, ...]  # in the order of the walk, and never empty
    solvers: Solvers = DEFAULT_SOLVERS


@dataclass(frozen=True)
class Question:
    """The query as a user's function gets it: can `destination` be reached with a passage of `trace` closed?

    The function returns passages of the trace that can each be closed, or nothing for "no". Or it returns a
    `pysat.formula.CNF`, which is satisfiable exactly if the answer is yes.
    """

    class Arc(NamedTuple):
        source: int
        target: int
        gates: tuple[int, ...]  # nodes that must have been reached first
        passage: tuple[Cell, ...] | None  # two cells, as in the trace; None for an arc that can't be closed

    origin: int
    destination: int
    arcs: tuple[Arc, ...]
    trace: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class Reply:
    left_out: frozenset[int]  # passages of the trace, each of which can be closed; empty for "no"
    effort: Effort


Ask = Callable[[Query], Reply]
