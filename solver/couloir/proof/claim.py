"""The formula whose refutation proves a book unique. Writing and verifying both build it here.

The engine is free to build it differently in a later release: `verify` then decides the book afresh.
"""

from couloir.game.game import Path
from couloir.solve.encoders.circuit import reachability
from couloir.solve.encoders.formula import Formula
from couloir.solve.encoders.query import Query
from couloir.solve.search.finder import Finder

_STRETCHES = 8


def claim(finder: Finder, path: Path) -> Formula:
    """For some stretch of the walk, a winning walk leaves out one of its passages.

    Nothing is asserted outright but that choice. So each stretch needs a lemma of its own, and a checker cannot accept
    an empty refutation by unit propagation, as it could for a bare corridor.
    """
    trace = tuple(finder.passages(path))
    formula = Formula(trace)
    wins = reachability(Query(finder.abstraction, trace), formula)
    length = -(-len(trace) // _STRETCHES)
    choices = []
    for start in range(0, len(trace), length or 1):
        choices.append(formula.variable())
        closed = [-formula.is_open[passage] for passage in trace[start : start + length]]
        formula.clauses += [[-choices[-1], wins], [-choices[-1], *closed]]
    formula.clauses.append(choices)
    return formula
