"""Having the generator fill the ? cells of a book, while the page follows it and may stop it."""

import threading
from dataclasses import replace
from functools import partial

from couloir.base.book import Book
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.web.fields import Fields
from couloir.web.workers import once

_SEARCHES = 10  # it makes and checks several books, so it gets the time of this many searches


class GeneratorRun:
    """One at a time for a session. `progress` is the generator's latest line."""

    def __init__(self) -> None:
        self.progress = ""
        self._turn = threading.Lock()
        self._stopped = threading.Event()

    def fill(self, draft: Book, fields: Fields, seconds: float) -> tuple[Book, list[str]]:
        """The filled book, and what to tell the author about it."""
        without = fields.text("without", "").replace(",", " ").split()
        choices = (fields.number("seed"), fields.text("difficulty"), without, fields.flag("gradual"))
        if not self._turn.acquire(blocking=False):
            raise InputError(_("This book is being filled already, in another tab."))
        try:
            self.progress = ""
            self._stopped.clear()
            work = partial(_filled, draft, *choices)
            return once(work, _SEARCHES * seconds, self._stopped.is_set, on_line=partial(setattr, self, "progress"))
        finally:
            self._turn.release()

    def stop(self) -> None:
        self._stopped.set()


def _filled(draft: Book, seed: int, difficulty: str, without: list[str], gradual: bool) -> tuple[Book, list[str]]:
    from couloir.generator.build import generation
    from couloir.generator.request import is_blank
    from couloir.generator.titles import titled
    from couloir.reports.generation import generation_notes, rated

    if is_blank(draft) and not draft.title:
        draft = titled(draft, seed)
    made = generation(draft, seed=seed, difficulty=difficulty, without=without, gradual=gradual)
    return replace(made.book, origin=draft.origin), [rated(made), *generation_notes(made)]
