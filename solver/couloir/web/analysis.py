"""All that is found out about one version of a book, in the background, in one language.

An edit closes the Analysis and starts another, so nothing in one can be stale.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from couloir.base.book import Book, Walk
from couloir.base.errors import InputError, LimitReached, SurroundingsError
from couloir.base.i18n import _, language, speaking
from couloir.base.limits import SoFar
from couloir.checking.check import Check
from couloir.diagnosis.diagnosis import diagnose
from couloir.diagnosis.results import Diagnosis
from couloir.reports.lint import warnings
from couloir.reports.report import Finding, sentence
from couloir.review.lint import Lint, lint
from couloir.web import curve, findings, statuses
from couloir.web.curve import Curve
from couloir.web.findings import Verdict
from couloir.web.statuses import Statuses
from couloir.web.workers import Crew, Worker, in_background, once

Result = TypeVar("Result")

_PAUSE = 0.01  # before starting, in case the edit is one of a stroke
_GAP_SECONDS = 5
_QUESTIONS = 3000  # before the worker is replaced


@dataclass(frozen=True)
class Knowledge:
    """What is known so far. `stage` is what is being worked on: "board", "verdict", "fixes", "warnings" or "done"."""

    stage: str = "board"
    statuses: Statuses | None = None
    intended: Walk | None = None
    verdict: Verdict | None = None
    findings: tuple[Finding, ...] = ()  # only ever added to, so that an index names one
    curve: Curve | None = None
    previewed: int = 0  # grows whenever more is known about a book that a fix would leave


class Analysis:
    def __init__(
        self,
        book: Book,
        seconds: float,
        judges: Crew,
        on_news: Callable[[], None],
        previewing: "Analysis | None" = None,
    ) -> None:
        """A preview stops at the verdict. It shares the worker of the analysis whose fix it shows, and ends with it."""
        self.book = book
        self.name = os.urandom(6).hex()
        self.known = Knowledge()
        self._seconds = seconds
        self._judges = judges
        self._on_news = on_news
        self._advises = previewing is None
        self._closed: threading.Event = previewing._closed if previewing else threading.Event()
        self._worker: Worker = previewing._worker if previewing else Worker(_QUESTIONS)
        self._previews: dict[Book, Analysis] = {}
        self._changing = threading.RLock()
        self._filling: threading.Thread | None = None
        in_background(partial(self._run, language()))

    def close(self) -> None:
        self._closed.set()
        self._worker.close()

    def ask(self, question: Callable[..., Result], *arguments: Any) -> Result:
        """`question(book, *arguments)`, in the worker that keeps this book's game."""
        return self._worker.ask(partial(question, self.book, *arguments), self._seconds)

    def search(self, question: Callable[..., Result], *arguments: Any) -> Result:
        """The same for a question that may take long, and so gets a process of its own."""
        return once(partial(question, self.book, *arguments), self._seconds, self._is_closed)

    def preview(self, fixed: Book) -> "Analysis":
        """That of the book as a fix would leave it."""
        with self._changing:
            if fixed not in self._previews:
                self._previews[fixed] = Analysis(fixed, self._seconds, self._judges, self._hear_preview, self)
            return self._previews[fixed]

    def _hear_preview(self) -> None:
        with self._changing:
            self.known = replace(self.known, previewed=self.known.previewed + 1)
        self._on_news()

    def _is_closed(self) -> bool:
        return self._closed.is_set() or not threading.main_thread().is_alive()

    def _run(self, tongue: str) -> None:
        if self._closed.wait(_PAUSE):
            return
        if None in self.book.route:
            self._filling = in_background(partial(self._fill_gaps, tongue))
        with speaking(tongue):
            try:
                self._study()
            except InputError as error:
                # Without a board, the fault is in a rule file, and its place matters.
                self._stop(
                    "incomplete", [each.message if self.known.statuses else str(each) for each in error.problems]
                )
            except (LimitReached, SurroundingsError) as limit:
                self._stop("undecided", [str(limit)])
            except Exception:
                self._stop("undecided", [_("Something went wrong; the terminal has the details.")])
                raise

    def _study(self) -> None:
        so_far: SoFar[Any] = SoFar(Check("undecided"), self._hear_no)
        judge = partial(findings.judge, self.book)
        verdict, found = self._judges.ask(
            judge, self._seconds, self._is_closed, so_far=so_far, on_aside=self._hear_statuses
        )
        if verdict.word in ("incomplete", "draft") and not verdict.is_begun:
            self._learn(verdict=verdict, stage="done")
            return
        self._learn(*found, verdict=verdict, stage="warnings" if verdict.ok else "fixes")
        if not self._advises:
            return
        if verdict.intended == "illegal":
            self._learn(*self.search(findings.broken_steps))
        if verdict.ok:
            with suppress(LimitReached):
                self._learn(curve=self.search(curve.of_walk, verdict.routes[0]))
            linted = self._follow(lint, SoFar(Lint("undecided", ()), lambda now: self._add(warnings(now))))
            reason, last = linted.reason, []
        else:
            so_far = SoFar(Diagnosis("undecided"), lambda now: self._add(findings.diagnosed(now)))
            diagnosis = self._follow(diagnose, so_far)
            reason, last = diagnosis.reason, findings.last_resort(diagnosis, self.book)
        if reason:
            raise LimitReached(reason)
        self._learn(*last, stage="done")

    def _follow(self, search: Callable[[Book], Result], so_far: SoFar[Any]) -> Result:
        return once(partial(search, self.book), self._seconds, self._is_closed, so_far)

    def _hear_statuses(self, board: Statuses) -> None:
        self._learn(*(findings.flaw(cells, text) for cells, text in board.flaws), statuses=board, stage="verdict")

    def _fill_gaps(self, tongue: str) -> None:
        """Spell out the author's route. It goes on beside the verdict, so that neither waits for the other."""
        with speaking(tongue), suppress(InputError, LimitReached, SurroundingsError):
            self._learn(intended=self._worker.ask(partial(statuses.intended_walk, self.book), _GAP_SECONDS))

    def _hear_no(self, so_far: Check) -> None:
        """A "no" is certain before its place is known."""
        self._learn(verdict=findings.verdict_of(so_far), stage="fixes")

    def _add(self, found: list[Finding]) -> None:
        """A search may repeat what it, or an earlier one, has found."""
        if new := findings.untold(found, self.known.findings):
            self._learn(*new)

    def _stop(self, word: str, reasons: list[str]) -> None:
        """A verdict that was reached stands, even if the search for fixes or warnings then fails."""
        if self.known.verdict:
            text = _("The search for advice stopped: {reason}").format(reason=_("; ").join(reasons))
            self._learn(Finding("note", sentence(text)), stage="done")
        else:
            self._learn(verdict=Verdict(word, details=tuple(map(sentence, reasons))), stage="done")

    def _learn(self, *found: Finding, **news: Any) -> None:
        if self._filling and news.get("stage") == "done":
            self._filling.join()
        if not self._closed.is_set():
            with self._changing:
                self.known = replace(self.known, findings=self.known.findings + found, **news)
            self._on_news()
