"""A CNF for the uniqueness query, and solving it with python-sat."""

import time
from collections.abc import Callable
from contextlib import suppress

from couloir.encoders.backends import check_backend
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

    def dimacs(self) -> str:
        lines = [" ".join(map(str, [*clause, 0])) for clause in self.clauses]
        return "\n".join([f"p cnf {self.variables} {len(lines)}", *lines, ""])


# Adds clauses to the formula, and returns a literal that can be true exactly when GOAL follows from the open passages.
Reachability = Callable[[Query, Formula], int]


def build(query: Query, reachability: Reachability) -> Formula:
    """Satisfiable exactly when GOAL follows with some passage of the trace closed. It has no empty clause."""
    formula = Formula(query.trace)
    wins = reachability(query, formula)
    formula.clauses += [[-literal for literal in formula.is_open.values()], *([[wins]] if wins != TRUE else [])]
    return formula


def solve(query: Query, reachability: Reachability) -> Reply:
    from pysat.solvers import Solver

    check_backend(query.backend)
    started = time.perf_counter()
    formula = build(query, reachability)
    built = time.perf_counter()
    conflicts = None
    with Solver(name=query.backend, bootstrap_with=formula.clauses) as solver:
        satisfiable = solver.solve()
        if satisfiable is None:
            raise LimitReached(_("the SAT solver gave up"))
        model = set(solver.get_model()) if satisfiable else set()
        with suppress(NotImplementedError):
            conflicts = solver.accum_stats().get("conflicts")
    effort = Effort(built - started, time.perf_counter() - built, formula.variables, len(formula.clauses), conflicts)
    return Reply(frozenset(passage for passage, literal in formula.is_open.items() if -literal in model), effort)
