"""The formula whose refutation proves a book unique. Writing and verifying both build it here.

A stored proof refutes exactly these clauses. Any change to how they are built, here or in the abstraction, needs a new
proof format, with the old builder kept for the old one.
"""

from couloir.encoders import DEFAULT_BACKEND
from couloir.encoders.circuit import reachability
from couloir.encoders.formula import Formula
from couloir.encoders.query import Query
from couloir.game.game import Path
from couloir.search.finder import Finder

_STRETCHES = 8


def claim(finder: Finder, path: Path) -> Formula:
    """For some stretch of the walk, a winning walk leaves out one of its passages.

    Nothing is asserted outright but that choice. So each stretch needs a lemma of its own, and a checker cannot accept
    an empty refutation by unit propagation, as it could for a bare corridor.
    """
    trace = tuple(finder.passages(path))
    formula = Formula(trace)
    wins = reachability(Query(finder.abstraction, trace, DEFAULT_BACKEND), formula)
    length = -(-len(trace) // _STRETCHES)
    choices = []
    for start in range(0, len(trace), length or 1):
        choices.append(formula.variable())
        closed = [-formula.is_open[passage] for passage in trace[start : start + length]]
        formula.clauses += [[-choices[-1], wins], [-choices[-1], *closed]]
    formula.clauses.append(choices)
    return formula
