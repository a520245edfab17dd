"""A CNF for the uniqueness query, and solving it."""

from collections.abc import Callable

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.solve.encoders.query import Query, Reply
from couloir.solve.solvers.backends import processor_seconds, solve_cnf
from couloir.solve.solvers.exchange import Effort, dimacs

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
        return dimacs(self.clauses, self.variables)


# Adds clauses to the formula, and returns a literal that can be true exactly when GOAL follows from the open passages.
Reachability = Callable[[Query, Formula], int]


def build(query: Query, reachability: Reachability) -> Formula:
    """Satisfiable exactly when GOAL follows with some passage of the trace closed. It has no empty clause."""
    formula = Formula(query.trace)
    wins = reachability(query, formula)
    formula.clauses += [[-literal for literal in formula.is_open.values()], *([[wins]] if wins != TRUE else [])]
    return formula


def solve(query: Query, reachability: Reachability, *, shallow: bool = False) -> Reply:
    started = processor_seconds()
    formula = build(query, reachability)
    built = processor_seconds()
    true, conflicts = solve_cnf(formula.clauses, formula.variables, query.solvers, shallow=shallow)
    effort = Effort(built - started, processor_seconds() - built, formula.variables, len(formula.clauses), conflicts)
    closed = [] if true is None else [passage for passage, literal in formula.is_open.items() if literal not in true]
    return Reply(frozenset(closed), effort)
