"""The file of a book that is being edited, which another program may change, damage or move at any moment."""

import os
import time
from functools import partial
from pathlib import Path

from couloir.base.errors import InputError, LimitReached, SurroundingsError
from couloir.base.files import unreadable
from couloir.formats import MOST_FILE_BYTES
from couloir.web.drafts import digest
from couloir.web.undo import UndoStep
from couloir.web.version import Version
from couloir.web.workers import once

FILE_SECONDS = 60
RETRY_SECONDS = 2  # before a file that was not a book is read again: the fault may lie in a rule file, or be a lock


class BookFile:
    """`digest` is that of the content that was last seen, and `fault` is why it is not a book, if it is not."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.first = Version.read(self._content(), str(path), path.absolute().parent)
        self.digest = digest(self.first.source)
        self.fault = ""
        self.missing = False
        self._signature: object = None
        self._retry_at = 0.0

    def news(self, known: str, *, afresh: bool = False) -> UndoStep | None:
        """The book in the file, if its digest is no longer `known`. Unless `afresh`, the file's dates are trusted."""
        signature, started = self._status(), time.monotonic()
        if signature == self._signature and not afresh and not (self.fault and started >= self._retry_at):
            return None
        self._signature, self.fault, self.missing = signature, "", not os.path.exists(self.path)
        try:
            content, origin = self._content(), self.first.book.origin
            self.digest = digest(content)
            if self.digest != known:
                return UndoStep(
                    once(partial(Version.read, content, origin.name, origin.folder), FILE_SECONDS), self.digest
                )
        except (InputError, LimitReached, SurroundingsError) as error:
            self.fault = str(error)
            self._retry_at = time.monotonic() + RETRY_SECONDS * (1 + 5 * (time.monotonic() - started))
        return None

    def digest_now(self) -> str | None:
        """None if there is no file."""
        return digest(self._content()) if os.path.exists(self.path) else None

    def _status(self) -> object:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _content(self) -> bytes:
        try:
            with self.path.open("rb") as stream:
                return stream.read(MOST_FILE_BYTES + 1)
        except OSError as error:
            raise unreadable(self.path, error) from None
