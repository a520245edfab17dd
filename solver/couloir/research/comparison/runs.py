"""`compare`: each book under each encoding, in a process of its own.

A run starts from the book alone and ignores its `route:` line, so every encoding is asked about the same first walk.
The repeats of one encoding are not run in a row, so that a busy moment on the machine hits all the encodings alike.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from couloir.base.book import Book
from couloir.base.errors import InputError, LimitReached, Problem
from couloir.base.i18n import _
from couloir.base.limits import run_limited
from couloir.base.processes import cap_processor_time
from couloir.game.game import Game
from couloir.research.comparison import circumstances
from couloir.research.comparison.entrants import AUTOMATIC, Entrant, entrants_of, unused
from couloir.research.comparison.journal import Journal
from couloir.research.comparison.results import Comparison, Run
from couloir.solve.decision import Verdict, decide
from couloir.solve.encoders import ASP_ENCODINGS, DEFAULT_BACKEND, SAT_ENCODINGS, Encoding, encoder, is_whole_game
from couloir.solve.search.finder import Finder
from couloir.solve.solvers.backends import processor_seconds
from couloir.solve.solvers.exchange import Effort, WrongAnswer
from couloir.solve.whole_game import decide_whole

DEFAULT_SECONDS = 20.0
DEFAULT_MEGABYTES = 2048

Result = TypeVar("Result")


@dataclass(frozen=True)
class Limits:
    """For each process. While one works, `waiting` is called often, with a line that says what it is doing."""

    seconds: float | None
    megabytes: int | None
    waiting: Callable[[str], None] = lambda _line: None
    cpu_seconds: float | None = None  # for measured runs only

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
    encodings: Iterable[Encoding] = (*ASP_ENCODINGS, *SAT_ENCODINGS),
    backends: Iterable[str] = (DEFAULT_BACKEND,),
    strict: bool = False,
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: int | None = DEFAULT_MEGABYTES,
    cpu_limit: float | None = None,
    repeat: int = 1,
    seed: int = 0,
    clingo_options: Iterable[str] = (),
    resume: str | Path | None = None,
) -> Comparison:
    """Decide each book with each encoding, and each SAT one with each back end. Limits are per run, in s and MB.

    `time_limit` is by the clock, and `cpu_limit` in processor time.
    The repeats have the seeds from `seed` up. `resume` is a file that keeps finished runs, which are not run again.
    """
    entrants = entrants_of(encodings, backends, clingo_options)
    bench = Contest(
        by_name(books), entrants, Limits(time_limit, memory_limit, cpu_seconds=cpu_limit), strict, repeat, seed
    )
    return bench.result(bench.each_run(Journal(None if resume is None else Path(resume))))


def by_name(books: Iterable[Book]) -> dict[str, Book]:
    """Each book under its file's name, with a number added where two would share one."""
    named: dict[str, Book] = {}
    for book in books:
        named[unused(book.origin.name or "<book>", named, "{name} ({number})")] = book
    return named


class Contest:
    """One comparison. `resumed` counts the runs that came from the journal."""

    def __init__(
        self, books: dict[str, Book], entrants: list[Entrant], limits: Limits, strict: bool, repeat: int, seed: int
    ) -> None:
        if repeat < 1 or seed < 0:
            raise InputError(_("there must be at least one repeat, and a seed cannot be negative"))
        self.books, self.entrants, self.limits, self.strict = books, entrants, limits, strict
        self._seeds = range(seed, seed + repeat)
        self.resumed = 0
        self._load = circumstances.load()
        clingo_options = max((entrant.solvers.clingo_options for entrant in entrants), default=())
        self._setup = Comparison(
            (),
            versions=circumstances.versions(entrants),
            machine=circumstances.machine(),
            limits={"seconds": limits.seconds, "cpu_seconds": limits.cpu_seconds, "megabytes": limits.megabytes},
            options={"strict": strict, "repeat": repeat, "seed": seed, "clingo_options": list(clingo_options)},
            books=tuple(circumstances.about(name, book) for name, book in books.items()),
        )

    def result(self, runs: Iterable[Run]) -> Comparison:
        finished = tuple(runs)
        machine = {**self._setup.machine, "load_before": self._load, "load_after": circumstances.load()}
        return replace(self._setup, runs=finished, machine=machine)

    def each_run(self, journal: Journal) -> Iterator[Run]:
        self._refuse_bad_layouts()
        total = len(self.books) * len(self._seeds) * len(self.entrants)
        planned = ((about, seed, each) for about in self._setup.books for seed in self._seeds for each in self.entrants)
        for number, (about, seed, entrant) in enumerate(planned, 1):
            name, repeat = about["book"], self._seeds.index(seed) + 1
            key = self._key(about["game_sha256"], entrant, seed)
            if key in journal.runs:
                self.resumed += 1
                yield replace(journal.runs[key], book=name, repeat=repeat)
                continue
            line = _("run {number} of {total}: {encoding} on {book}")
            run = Run(name, about["cells"], entrant.name, entrant.solver, repeat=repeat, seed=seed)
            run = self._run(run, entrant, line.format(number=number, total=total, encoding=entrant.name, book=name))
            journal.add(key, run)
            yield run

    def _key(self, book: str, entrant: Entrant, seed: int) -> str:
        """All that a run depends on. The other entrants are no part of that."""
        versions = dict(self._setup.versions)
        versions["own"] = [versions["own"].get(name) for name in (entrant.name, entrant.solver)]
        who = [entrant.name, entrant.solver, entrant.solvers.clingo_options, seed]
        limits = [limit and float(limit) for limit in self._setup.limits.values()]
        return circumstances.sha256(json.dumps([book, self.strict, who, versions, self._setup.machine, limits]))

    def _run(self, run: Run, entrant: Entrant, line: str) -> Run:
        started, before = time.perf_counter(), _seconds_of_children()
        try:
            return self.limits.run(
                partial(_measured, run, self.books[run.book], entrant, self.strict, self.limits.cpu_seconds), line
            )
        except LimitReached as limit:
            seconds, used = round(time.perf_counter() - started, 4), round(_seconds_of_children() - before, 4)
            return replace(run, seconds=seconds, cpu_seconds=used or None, reason=str(limit))

    def _refuse_bad_layouts(self) -> None:
        """Before the first run, so that a fault in the last book does not waste all the others."""
        problems: list[Problem] = []
        for name, book in self.books.items():
            try:
                with suppress(LimitReached):
                    self.limits.run(partial(_ends, book), _("reading {book}").format(book=name))
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*problems)


def _ends(book: Book) -> tuple[int, int]:
    return Game(book).ends


def _measured(run: Run, book: Book, entrant: Entrant, strict: bool, cpu_limit: float | None) -> Run:
    """In the worker. Neither loading the libraries nor auditing a user's answers is part of the time."""
    import gc

    import pysat.solvers  # noqa: F401

    gc.set_threshold(1_000_000)  # as for `couloir check`
    encoding, solvers = entrant.encoding, replace(entrant.solvers, seed=run.seed)
    is_whole = is_whole_game(encoding)
    if not is_whole:
        encoder(encoding, solvers)
    efforts: tuple[Effort, ...] = ()
    if cpu_limit:
        # The cap counts in ticks, and may fire early on a busy machine. An audit asks about as much again.
        cap_processor_time(1.5 * cpu_limit * (2 if entrant.is_audited else 1))
    started, before = time.perf_counter(), processor_seconds()
    try:
        if is_whole:
            decision = decide_whole(Game(book), strict=strict, encoding=str(encoding), solvers=solvers)
        else:
            finder = Finder.of_wins(Game(book), strict=strict)
            decision = decide(finder, encoding=encoding, solvers=solvers, insist=entrant.name != AUTOMATIC)
        run, efforts = replace(run, verdict=decision.verdict, queries=len(decision.efforts)), decision.efforts
    except WrongAnswer as fault:
        # The whole game asks several kinds of question, so one answer does not stand for a verdict.
        claim: Verdict = "several" if fault.said_yes else "unique"
        if is_whole or fault.said_yes is None:
            claim = "undecided"
        run = replace(run, verdict=claim, wrong=True, reason=str(fault))
    except LimitReached as limit:
        run = replace(run, reason=str(limit))
    audits = sum(effort.audit_seconds for effort in efforts)
    seconds, used = time.perf_counter() - started - audits, processor_seconds() - before - audits
    run = replace(run, seconds=round(seconds, 4), cpu_seconds=round(used, 4), peak_megabytes=_peak())
    if cpu_limit and used > cpu_limit and run.solved:
        return replace(run, verdict="undecided", reason=_("the limit on processor time ran out"))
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


def _seconds_of_children() -> float:
    """All that is known of a worker that was killed. It stays at zero on Windows."""
    times = os.times()
    return times.children_user + times.children_system


def _peak() -> float | None:
    """The most memory that this process or a SAT program has held, in MB. macOS counts bytes, and Linux kilobytes."""
    if sys.platform == "win32":
        return None
    import resource

    most = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return round(most / 2 ** (20 if sys.platform == "darwin" else 10), 1)
