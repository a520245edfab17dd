"""What passes between couloir and a solver: a formula as text, a solution and its cost, or a wrong answer."""

from dataclasses import dataclass
from typing import NamedTuple

from couloir.base.errors import LimitReached


class Solution(NamedTuple):
    true: frozenset[int] | None  # the variables that a model makes true; None if there is no model
    conflicts: int | None  # None if the solver does not count them


@dataclass(frozen=True)
class Effort:
    """Times are by `processor_seconds`."""

    build_seconds: float = 0.0
    solve_seconds: float = 0.0
    variables: int = 0
    clauses: int = 0  # or ground rules
    conflicts: int | None = 0  # None if the solver does not count them
    audit_seconds: float = 0.0  # spent on checking a user's answer, and no part of what is measured


class WrongAnswer(LimitReached):
    """A user's encoding or solver was caught out. Like a limit, that leaves the book undecided.

    `said_yes` is None if the wrong answer was not about the book.
    """

    def __init__(self, message: str, said_yes: bool | None) -> None:
        super().__init__(message, said_yes)
        self.said_yes = said_yes

    def __str__(self) -> str:
        return str(self.args[0])


def dimacs(clauses: list[list[int]], variables: int) -> str:
    lines = [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "\n".join([f"p cnf {variables} {len(lines)}", *lines, ""])
