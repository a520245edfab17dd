"""`compare`: each book under each encoding, in a process of its own.

A run starts from the book alone and ignores its `route:` line, so every encoding is asked about the same first walk.
The repeats of one encoding are not run in a row, so that a busy moment on the machine hits all the encodings alike.
"""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import TypeVar

from couloir.base.book import Book
from couloir.base.errors import InputError, LimitReached, Problem
from couloir.base.i18n import _
from couloir.base.limits import run_limited
from couloir.research.comparison import circumstances
from couloir.research.comparison.entrants import Entrant, entrants_of, unused
from couloir.research.comparison.journal import Journal
from couloir.research.comparison.measuring import ground_size, measured
from couloir.research.comparison.results import SHIPPED_RULES, Comparison, Run
from couloir.research.differences.trial import RuleTrial, try_rules
from couloir.research.families import member_of
from couloir.solve.encoders import ASP_ENCODINGS, DEFAULT_BACKEND, SAT_ENCODINGS, Encoding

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
    clingo_options: Iterable[str] | Iterable[Sequence[str]] = (),
    resume: str | Path | None = None,
    rules: Mapping[int | str, str | Path] | None = None,
) -> Comparison:
    """Decide each book with each encoding, and each SAT one with each back end. Limits are per run, in s and MB.

    `time_limit` is by the clock, and `cpu_limit` in processor time.
    The repeats have the seeds from `seed` up. `resume` is a file that keeps finished runs, which are not run again.
    `clingo_options` is a list of options, or several such lists to set side by side.
    With `rules={4: "mine.lp"}`, each run is made again with that file in place of the shipped rule.
    """
    files = [(str(rule), Path(path)) for rule, path in (rules or {}).items()]
    entrants = entrants_of(encodings, backends, _configurations(list(clingo_options)), files)
    bench = Contest(
        by_name(books), entrants, Limits(time_limit, memory_limit, cpu_seconds=cpu_limit), strict, repeat, seed
    )
    runs = list(bench.each_run(Journal(None if resume is None else Path(resume))))
    return bench.result(runs, bench.rule_trial())


def _configurations(options: list[str | Sequence[str]]) -> list[Sequence[str]]:
    words = [each for each in options if isinstance(each, str)]
    return [*([words] if words else []), *(each for each in options if not isinstance(each, str))]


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
        by_clingo = dict.fromkeys(each.solvers.clingo_options for each in entrants if each.solver == "clingo")
        clingo_options = list(map(list, by_clingo)) if len(by_clingo) > 1 else next(iter(by_clingo), ())
        self._setup = Comparison(
            (),
            versions=circumstances.versions(entrants),
            machine=circumstances.machine(),
            limits={"seconds": limits.seconds, "cpu_seconds": limits.cpu_seconds, "megabytes": limits.megabytes},
            options={"strict": strict, "repeat": repeat, "seed": seed, "clingo_options": list(clingo_options)},
            books=tuple(circumstances.about(name, book) for name, book in books.items()),
        )

    def result(self, runs: Iterable[Run], rule_trial: RuleTrial) -> Comparison:
        machine = {**self._setup.machine, "load_before": self._load, "load_after": circumstances.load()}
        return replace(self._setup, runs=tuple(runs), machine=machine, rule_trial=rule_trial)

    def rule_trial(self) -> RuleTrial:
        swaps = next((each.swaps for each in self.entrants if each.rules != SHIPPED_RULES), ())
        return try_rules(self.books, swaps, self.limits.run) if swaps else RuleTrial()

    def each_run(self, journal: Journal) -> Iterator[Run]:
        sizes = self._ground_sizes()
        total = len(self.books) * len(self._seeds) * len(self.entrants)
        planned = ((about, seed, each) for about in self._setup.books for seed in self._seeds for each in self.entrants)
        for number, (about, seed, entrant) in enumerate(planned, 1):
            name, repeat = about["book"], self._seeds.index(seed) + 1
            family, size = member_of(self.books[name]) or (None, None)
            key = self._key(about["game_sha256"], entrant, seed)
            if key in journal.runs:
                self.resumed += 1
                yield replace(journal.runs[key], book=name, repeat=repeat, family=family, size=size)
                continue
            line = _("run {number} of {total}: {encoding} on {book}")
            run = Run(
                name,
                about["cells"],
                entrant.name,
                entrant.solver,
                repeat=repeat,
                seed=seed,
                family=family,
                size=size,
                options=" ".join(entrant.solvers.clingo_options),
                rules=entrant.rules,
                ground_rules=sizes.get((name, entrant.rules)),
            )
            run = self._run(run, entrant, line.format(number=number, total=total, encoding=entrant.name, book=name))
            journal.add(key, run)
            yield run

    def _key(self, book: str, entrant: Entrant, seed: int) -> str:
        """All that a run depends on. The other entrants are no part of that."""
        versions = dict(self._setup.versions)
        versions["own"] = [versions["own"].get(name) for name in (entrant.name, entrant.solver, entrant.rules)]
        who = [entrant.name, entrant.solver, entrant.solvers.clingo_options, entrant.rules, seed]
        limits = [limit and float(limit) for limit in self._setup.limits.values()]
        return circumstances.sha256(json.dumps([book, self.strict, who, versions, self._setup.machine, limits]))

    def _run(self, run: Run, entrant: Entrant, line: str) -> Run:
        started, before = time.perf_counter(), _seconds_of_children()
        try:
            return self.limits.run(
                partial(measured, run, self.books[run.book], entrant, self.strict, self.limits.cpu_seconds), line
            )
        except LimitReached as limit:
            seconds, used = round(time.perf_counter() - started, 4), round(_seconds_of_children() - before, 4)
            return replace(run, seconds=seconds, cpu_seconds=used or None, reason=str(limit))

    def _ground_sizes(self) -> dict[tuple[str, str], int]:
        """By book and rules. It comes before the first run, so that a fault in the last book wastes no others."""
        sizes: dict[tuple[str, str], int] = {}
        problems: list[Problem] = []
        versions = {entrant.rules: entrant for entrant in self.entrants}
        for (name, book), (rules, entrant) in product(self.books.items(), versions.items()):
            try:
                with suppress(LimitReached):
                    line = _("reading {book}").format(book=name)
                    sizes[name, rules] = self.limits.run(partial(ground_size, book, entrant), line)
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*dict.fromkeys(problems))
        return sizes


def _seconds_of_children() -> float:
    """All that is known of a worker that was killed. It stays at zero on Windows."""
    times = os.times()
    return times.children_user + times.children_system
