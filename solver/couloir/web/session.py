"""A document with its analyses, shared by the server's threads and by every tab that shows it."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import language
from couloir.rules.house import house_files
from couloir.rules.rulebook import Rulebook, rulebook_of
from couloir.web.analysis import Analysis
from couloir.web.document import Document
from couloir.web.drafts import digest
from couloir.web.generating import GeneratorRun
from couloir.web.workers import Crew

Made = TypeVar("Made")

_LOOK_SECONDS = 0.5  # between two looks at the disk, while a page waits for news
_VERDICTS = 50  # before the process that gives them is replaced


def status(document: Document) -> dict[str, object]:
    """How a document stands with its file, its drafts and its history, as the page is told."""
    file = document.file
    return {
        "hasFile": file is not None,
        "edited": document.edited,
        "unsaved": document.unsaved,
        "restored": document.restored,
        "onDisk": file.digest if file else "",
        "changedOnDisk": document.changed_on_disk,
        "missing": bool(file and file.missing),
        "unreadable": file.fault if file else "",
        "trouble": document.trouble,
        "otherDrafts": [{"name": path.name, "written": written} for path, written in document.offered.items()],
        "canUndo": bool(document.history.undos),
        "canRedo": bool(document.history.redos),
    }


class Session:
    """`epoch` tells this run of the server from the last one, and `stamp` grows with every change.

    `outcomes` has what the latest edits led to, by their receipts, for a page that missed an answer and asks again.
    """

    def __init__(self, document: Document, seconds: float) -> None:
        self.epoch = os.urandom(6).hex()
        self.outcomes: dict[str, dict[str, object]] = {}
        self.generator = GeneratorRun()
        self._document = document
        self._seconds = seconds
        self._judges = Crew(_VERDICTS)
        self._lock = threading.Condition()
        self._subject: object = None  # the book and the rule files that the analyses are about
        self._analyses: dict[str, Analysis] = {}
        self._rules: dict[tuple[object, str], Rulebook | InputError] = {}
        self._seen: dict[str, tuple[object, int]] = {}
        self._made: dict[object, object] = {}
        self._count = 0
        self._closed = False

    @contextmanager
    def open(self) -> Iterator[Document]:
        """The document, for this thread alone."""
        with self._lock:
            try:
                yield self._document
            finally:
                self._drop_stale_analyses()
                self._lock.notify_all()

    def analysis(self) -> Analysis:
        """That of the current version in the current language. It starts when it is first asked for."""
        with self._lock:
            self._drop_stale_analyses()
            if language() not in self._analyses:
                self._analyses[language()] = Analysis(self._document.book, self._seconds, self._judges, self._wake)
            return self._analyses[language()]

    def rulebook(self) -> Rulebook:
        """An author may break a rule file at any time. The failure is kept, because it can be slow to find."""
        with self._lock:
            book = self._document.book
            house_files(book.house_rules, book.origin.folder)  # why a file cannot be opened is never kept
            key = (self._rule_files(), language())
            if key not in self._rules:
                try:
                    self._rules = {key: rulebook_of(book)}
                except InputError as error:
                    self._rules = {key: error}
                except LimitReached as limit:
                    self._rules = {key: InputError(str(limit))}
            if isinstance(found := self._rules[key], InputError):
                raise InputError(*found.problems)
            return found

    def edition(self) -> str:
        """A name for the book and its rule files as they are now, which is the same in every run of the server."""
        with self._lock:
            self._document.look_at_disk()
            return digest(ascii((self._document.mark, self._rule_files())).encode())

    def made_once(self, key: object, make: Callable[[], Made]) -> Made:
        """`make()`, or what it gave last time if the key is the same."""
        made = self._made
        if key not in made:
            made = self._made = {key: make()}
        return cast(Made, made[key])

    def stamp(self) -> int:
        with self._lock:
            document, analysis = self._document, self.analysis()
            now = (document.version, status(document), analysis.name, analysis.known)
            if language() not in self._seen or self._seen[language()][0] != now:
                self._count += 1
                self._seen[language()] = (now, self._count)
            return self._seen[language()][1]

    def wait(self, stamp: int | None, seconds: float) -> bool:
        """Whether anything has changed since `stamp`, or does within this time."""
        deadline = time.monotonic() + seconds
        with self._lock:
            while True:
                self._document.look_at_disk()
                left = deadline - time.monotonic()
                if (changed := self.stamp() != stamp) or left <= 0 or self._closed:
                    return changed
                self._lock.wait(min(left, _LOOK_SECONDS))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self.generator.stop()
            self._document.secure()
            self._close_analyses()
            self._judges.close()
            self._lock.notify_all()

    def _close_analyses(self) -> None:
        for analysis in self._analyses.values():
            analysis.close()

    def _wake(self) -> None:
        with self._lock:
            self._lock.notify_all()

    def _rule_files(self) -> object:
        book = self._document.book
        try:
            return house_files(book.house_rules, book.origin.folder)
        except InputError:
            return book.house_rules

    def _drop_stale_analyses(self) -> None:
        subject = (self._document.book.without_words(), self._rule_files())
        if subject != self._subject:
            self._close_analyses()
            self._subject, self._analyses = subject, {}
