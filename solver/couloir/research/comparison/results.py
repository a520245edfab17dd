"""What a comparison finds: a run for each book, encoding, solver and repeat, and what they add up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any, NamedTuple

from couloir.base.graphs import grouped
from couloir.research.differences.in_book import RuleDifference
from couloir.research.differences.trial import RuleTrial
from couloir.solve.decision import Verdict

SHIPPED_RULES = "shipped"


class RunSetup(NamedTuple):
    """What sets one entrant's runs apart from another's."""

    encoding: str
    backend: str
    options: str
    rules: str

    @property
    def solver(self) -> str:
        return f"{self.backend} {self.options}".rstrip()

    @property
    def variant(self) -> str:
        """All but the encoding, in words."""
        return self.solver if self.rules == SHIPPED_RULES else f"{self.solver}, {self.rules}"


@dataclass(frozen=True)
class Run:
    """A figure is None if a limit struck first, if the book needed no query, or if the solver does not count it."""

    book: str
    cells: int
    encoding: str
    backend: str  # "clingo" for the ASP encodings, and "python" for those with no solver
    verdict: Verdict = "undecided"
    seconds: float = 0.0  # by the clock, from the book to the verdict or the limit
    build_seconds: float | None = None  # processor time over all the queries, as is the solving time
    solve_seconds: float | None = None
    queries: int | None = None
    variables: int | None = None  # of the largest query
    clauses: int | None = None  # or ground rules
    conflicts: int | None = None
    peak_megabytes: float | None = None
    reason: str | None = None  # for "undecided", and for a wrong run
    cpu_seconds: float | None = None  # the processor time of `seconds`, with that of a SAT program
    repeat: int = 1
    seed: int = 0
    wrong: bool = False  # an answer failed its audit; `verdict` is then only what that answer claimed
    family: str | None = None  # and `size`, for a book that `family` made
    size: int | None = None
    options: str = ""  # clingo's
    rules: str = SHIPPED_RULES  # or, say, "4=mine.lp"
    ground_rules: int | None = None  # of the game's rules with the book, facts included
    ground_seconds: float | None = None  # the processor time from the book to its table of moves

    @property
    def solved(self) -> bool:
        return self.verdict != "undecided" and not self.wrong

    @property
    def setup(self) -> RunSetup:
        return RunSetup(self.encoding, self.backend, self.options, self.rules)


@dataclass(frozen=True)
class Score:
    """One encoding with one solver, over all the books."""

    encoding: str
    backend: str
    books: int
    solved: int  # the books that every repeat decided
    wrong: int  # the books on which some repeat failed its audit
    par2: float | None  # mean processor time, with twice the time limit for an unsolved run; None if that has no limit
    options: str = ""
    rules: str = SHIPPED_RULES


@dataclass(frozen=True)
class Comparison:
    """From `versions` to `books`, the fields are what it takes to run it again: see `circumstances`."""

    runs: tuple[Run, ...]
    versions: Mapping[str, Any] = field(default_factory=dict, compare=False)
    machine: Mapping[str, Any] = field(default_factory=dict, compare=False)
    limits: Mapping[str, Any] = field(default_factory=dict, compare=False)
    options: Mapping[str, Any] = field(default_factory=dict, compare=False)
    books: tuple[Mapping[str, Any], ...] = field(default=(), compare=False)
    rule_trial: RuleTrial = field(default_factory=RuleTrial)

    @property
    def differences(self) -> tuple[RuleDifference, ...]:
        """Where a rule of your own gives another board or move."""
        return self.rule_trial.differences

    @property
    def disagreements(self) -> tuple[str, ...]:
        """The books on which two runs reached different verdicts, or a run failed its audit."""
        return tuple(
            book
            for book, runs in grouped((run.book, run) for run in self.runs).items()
            if len({run.verdict for run in runs if run.solved}) > 1 or any(run.wrong for run in runs)
        )

    @property
    def summary(self) -> tuple[Score, ...]:
        scores = []
        limit = self.limits.get("cpu_seconds") or self.limits.get("seconds")
        for (encoding, backend, options, rules), runs in by_entrant(self.runs).items():
            times = [run.cpu_seconds if run.solved else limit and 2 * limit for run in runs]
            par2 = None if None in times else round(fmean(time or 0 for time in times), 4)
            books, wrong = {run.book for run in runs}, {run.book for run in runs if run.wrong}
            solved = len(solved_times(runs))
            scores.append(Score(encoding, backend, len(books), solved, len(wrong), par2, options, rules))
        return tuple(scores)


def by_entrant(runs: Iterable[Run]) -> dict[RunSetup, list[Run]]:
    return grouped((run.setup, run) for run in runs)


def solved_times(runs: Iterable[Run]) -> list[float]:
    """For the runs of one entrant, the median processor time of each book that it solved, least first."""
    books = grouped((run.book, run) for run in runs).values()
    return sorted(median(run.cpu_seconds or 0 for run in own) for own in books if all(run.solved for run in own))
