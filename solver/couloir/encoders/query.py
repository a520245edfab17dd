"""What an encoding is asked, and what it replies."""

from dataclasses import dataclass

from couloir.search.abstraction import Abstraction


@dataclass(frozen=True)
class Query:
    """Does GOAL follow from `abstraction.horn` with at least one passage of `trace` closed, and all others open?"""

    abstraction: Abstraction
    trace: tuple[int, ...]  # in the order of the walk, and never empty
    backend: str  # a python-sat solver, for the encodings that use one


@dataclass(frozen=True)
class Effort:
    build_seconds: float = 0.0
    solve_seconds: float = 0.0
    variables: int = 0
    clauses: int = 0  # or ground rules
    conflicts: int | None = 0  # None if the solver does not count them


@dataclass(frozen=True)
class Reply:
    left_out: frozenset[int]  # passages of the trace, each of which can be closed; empty for "no"
    effort: Effort
