"""A CNF for the uniqueness query, and solving it with python-sat."""

import time
from collections.abc import Callable

from couloir.encoders.query import Effort, Query, Reply
from couloir.errors import LimitReached
from couloir.i18n import _

TRUE = 0  # in place of a literal that always holds
MOST_CLAUSES = 20_000_000


class Formula:
    """Variable i + 1 says that the trace's passage i is open."""

    def __init__(self, trace: tuple[int, ...]) -> None:
        self.is_open = {passage: index + 1 for index, passage in enumerate(trace)}
        self.variables = len(trace)
        self.clauses: list[list[int]] = []

    def variable(self) -> int:
        if len(self.clauses) > MOST_CLAUSES:
            raise LimitReached(_("the formula grew past {most} clauses").format(most=MOST_CLAUSES))
        self.variables += 1
        return self.variables


# Adds clauses to the formula, and returns a literal that can be true exactly when GOAL follows from the open passages.
Reachability = Callable[[Query, Formula], int]


def solve(query: Query, reachability: Reachability) -> Reply:
    from pysat.solvers import Solver

    started = time.perf_counter()
    formula = Formula(query.trace)
    wins = reachability(query, formula)
    formula.clauses += [[-literal for literal in formula.is_open.values()], *([[wins]] if wins != TRUE else [])]
    built = time.perf_counter()
    with Solver(name=query.backend, bootstrap_with=formula.clauses) as solver:
        model = set(solver.get_model()) if solver.solve() else set()
        conflicts = solver.accum_stats().get("conflicts", 0)
    effort = Effort(built - started, time.perf_counter() - built, formula.variables, len(formula.clauses), conflicts)
    return Reply(frozenset(passage for passage, literal in formula.is_open.items() if -literal in model), effort)
