"""What passes between couloir and a solver: a formula as text, a solution, and an answer that proves to be wrong."""

from typing import NamedTuple

from couloir.base.errors import LimitReached


class Solution(NamedTuple):
    true: frozenset[int] | None  # the variables that a model makes true; None if there is no model
    conflicts: int | None  # None if the solver does not count them


class WrongAnswer(LimitReached):
    """A user's encoding or solver was caught out. Like a limit, that leaves the book undecided."""

    def __init__(self, message: str, said_yes: bool) -> None:
        super().__init__(message, said_yes)
        self.said_yes = said_yes

    def __str__(self) -> str:
        return str(self.args[0])


def dimacs(clauses: list[list[int]], variables: int) -> str:
    lines = [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "\n".join([f"p cnf {variables} {len(lines)}", *lines, ""])
