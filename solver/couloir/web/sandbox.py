"""What one run of `couloir serve` holds: the book that it was given, a scratch book, an import, a worker."""

import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from couloir.formats.scanning import require_libraries, use_one_thread
from couloir.web.document import Document
from couloir.web.drafts import Drawer, digest, keep_private, state_folder
from couloir.web.edits import edited
from couloir.web.fields import Fields
from couloir.web.importing.folder import ImportFolder
from couloir.web.session import Session
from couloir.web.workers import Worker, start_fork_server

if TYPE_CHECKING:
    from couloir.web.importing.importer import Importer

_GLANCES = 200  # before the worker is replaced


class Sandbox:
    """Only the session "file" can write to the disk. A new or uploaded book goes to the session "scratch", so that
    Save can never put it in the place of the book that was given."""

    def __init__(
        self, path: Path | None = None, *, seconds: float, drafts: Path | None = None, only_plays: bool = False
    ) -> None:
        """With `only_plays`, the plain address is the reader's screen, and that has no link to the editor."""
        use_one_thread()
        start_fork_server()
        drafts, place = drafts or state_folder(), os.path.realpath(path or ".")
        keep_private(drafts)
        self.name = path.name if path else ""
        self.seconds, self.folder, self.only_plays = seconds, drafts, only_plays
        self.sessions: dict[str, Session] = {}
        if path:
            self.sessions["file"] = Session(Document(Drawer(drafts, "file", place), path), seconds)
        # The scratch book is found again beside the same book, in that book's folder, and in the current folder.
        places = (place, os.path.dirname(place), os.path.realpath(".")) if path else (place,)
        self.sessions["scratch"] = Session(Document(Drawer(drafts, "scratch", *places)), seconds)
        self.glancer = Worker(_GLANCES)
        # An import is found again in the current folder.
        self.import_folder = ImportFolder(drafts / f"{digest(os.fsencode(places[-1]))[:24]}.import")
        self._importer: Importer | None = None
        self._starting = threading.Lock()

    def importer(self) -> "Importer":
        """Its libraries are optional and slow to load, so it is made when it is first needed."""
        with self._starting:
            if not self._importer:
                require_libraries()
                from couloir.web.importing.importer import Importer

                self._importer = Importer(self.import_folder)
            return self._importer

    def choose_readings(self, choices: list[str]) -> None:
        """Take each NAME=VALUE as an edit of the first book, which the author may save or undo."""
        with next(iter(self.sessions.values())).open() as document:
            for name, _equals, value in (choice.partition("=") for choice in choices):
                change = Fields({"change": "reading", "name": name.strip(), "value": value.strip()})
                document.become(edited(document.version, change))

    def close(self) -> None:
        self.glancer.close()
        if self._importer:
            self._importer.close()
        for session in self.sessions.values():
            session.close()
