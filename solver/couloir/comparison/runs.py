"""`compare`: each book under each encoding, in a process of its own.

A run starts from the book alone and ignores its `route:` line, so every encoding is asked about the same first walk.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from couloir.analysis.decision import Verdict, decide
from couloir.book import Book
from couloir.encoders import ASP_ENCODINGS, DEFAULT_BACKEND, SAT_ENCODINGS, Solvers, encoder
from couloir.errors import InputError, LimitReached, Problem
from couloir.game.game import Game
from couloir.i18n import _
from couloir.limits import run_limited
from couloir.search.finder import Finder

DEFAULT_SECONDS = 20.0
DEFAULT_MEGABYTES = 2048

Result = TypeVar("Result")


@dataclass(frozen=True)
class Run:
    """A figure is None if a limit struck first, if the book needed no query, or if the solver does not count it."""

    book: str
    cells: int
    encoding: str
    backend: str  # "clingo" for the ASP encodings
    verdict: Verdict = "undecided"
    seconds: float = 0.0  # from the book to the verdict, or to the limit
    build_seconds: float | None = None  # over all the queries, as are the solving time and the conflicts
    solve_seconds: float | None = None
    queries: int | None = None
    variables: int | None = None  # of the largest query
    clauses: int | None = None  # or ground rules
    conflicts: int | None = None
    peak_megabytes: float | None = None
    reason: str | None = None  # for "undecided"


@dataclass(frozen=True)
class Comparison:
    runs: tuple[Run, ...]

    @property
    def disagreements(self) -> tuple[str, ...]:
        """The books on which two runs reached different verdicts. That would be a fault in couloir or in a solver."""
        verdicts = defaultdict(set)
        for run in self.runs:
            if run.verdict != "undecided":
                verdicts[run.book].add(run.verdict)
        return tuple(book for book, found in verdicts.items() if len(found) > 1)


@dataclass(frozen=True)
class Limits:
    """For each process. While one works, `waiting` is called often, with a line that says what it is doing."""

    seconds: float | None
    megabytes: int | None
    waiting: Callable[[str], None] = lambda _line: None

    def run(self, work: Callable[[], Result], line: str) -> Result:
        def tick() -> bool:
            self.waiting(line)
            return False

        return run_limited(
            work, seconds=self.seconds, megabytes=self.megabytes, on_line=lambda _line: None, cancelled=tick
        )


def compare(
    books: Iterable[Book],
    *,
    encodings: Iterable[str] = (*ASP_ENCODINGS, *SAT_ENCODINGS),
    backends: Iterable[str] = (DEFAULT_BACKEND,),
    strict: bool = False,
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: int | None = DEFAULT_MEGABYTES,
) -> Comparison:
    """Decide each book with each encoding, and each SAT one with each back end. Limits are per run, in s and MB."""
    entrants = contenders(encodings, backends)
    return Comparison(tuple(each_run(by_name(books), entrants, strict, Limits(time_limit, memory_limit))))


def contenders(encodings: Iterable[str], backends: Iterable[str]) -> list[tuple[str, str]]:
    """Each encoding with each solver that can run it."""
    solvers = list(backends) or [DEFAULT_BACKEND]
    pairs = [(encoding, backend) for encoding in encodings for backend in solvers]
    for pair in pairs:
        encoder(pair[0], Solvers(pair[1]))
    return list(dict.fromkeys((name, "clingo" if name in ASP_ENCODINGS else backend) for name, backend in pairs))


def by_name(books: Iterable[Book]) -> dict[str, Book]:
    """Each book under its file's name, with a number added where two would share one."""
    named: dict[str, Book] = {}
    for book in books:
        named[unused(book.origin.name or "<book>", named, "{name} ({number})")] = book
    return named


def unused(name: str, taken: Iterable[str], pattern: str) -> str:
    """Letter case does not set two names apart, since on some disks it would not."""
    folded = {each.casefold() for each in taken}
    choices = [name, *(pattern.format(name=name, number=number) for number in range(2, len(folded) + 2))]
    return next(choice for choice in choices if choice.casefold() not in folded)


def each_run(
    books: dict[str, Book], entrants: Sequence[tuple[str, str]], strict: bool, limits: Limits
) -> Iterator[Run]:
    _refuse_bad_layouts(books, limits)
    planned = [
        Run(name, len(book.pages) * book.rows * book.columns, encoding, backend)
        for name, book in books.items()
        for encoding, backend in entrants
    ]
    for number, run in enumerate(planned, 1):
        line = _("run {number} of {total}: {encoding} on {book}")
        line = line.format(number=number, total=len(planned), encoding=run.encoding, book=run.book)
        started = time.perf_counter()
        try:
            yield limits.run(partial(_measured, run, books[run.book], strict), line)
        except LimitReached as limit:
            yield replace(run, seconds=round(time.perf_counter() - started, 4), reason=str(limit))


def _refuse_bad_layouts(books: dict[str, Book], limits: Limits) -> None:
    """Before the first run, so that a fault in the last book does not waste all the others."""
    problems: list[Problem] = []
    for name, book in books.items():
        try:
            with suppress(LimitReached):
                limits.run(partial(_ends, book), _("reading {book}").format(book=name))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)


def _ends(book: Book) -> tuple[int, int]:
    return Game(book).ends


def _measured(run: Run, book: Book, strict: bool) -> Run:
    import gc

    import pysat.solvers  # noqa: F401 (loading it is no part of the time)

    gc.set_threshold(1_000_000)  # as for `couloir check`
    backend = DEFAULT_BACKEND if run.encoding in ASP_ENCODINGS else run.backend
    started = time.perf_counter()
    decision = decide(
        Finder.of_wins(Game(book), strict=strict), encoding=run.encoding, solvers=Solvers(backend), insist=True
    )
    seconds = round(time.perf_counter() - started, 4)
    efforts = decision.efforts
    run = replace(run, verdict=decision.verdict, seconds=seconds, queries=len(efforts), peak_megabytes=_peak())
    if not efforts:
        return run
    largest = max(efforts, key=lambda effort: effort.clauses)
    counted = [effort.conflicts for effort in efforts if effort.conflicts is not None]
    return replace(
        run,
        build_seconds=round(sum(effort.build_seconds for effort in efforts), 5),
        solve_seconds=round(sum(effort.solve_seconds for effort in efforts), 5),
        variables=largest.variables,
        clauses=largest.clauses,
        conflicts=sum(counted) if counted else None,
    )


def _peak() -> float | None:
    """The most memory that this process has held, in megabytes. macOS counts it in bytes, and Linux in kilobytes."""
    if sys.platform == "win32":
        return None
    import resource

    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10), 1)
