"""A book that is being edited: its versions for undo and redo, its draft, and the file that it belongs to, if any.

A Document is not thread-safe; its Session holds a lock round it.
"""

import os
from collections import deque
from functools import partial
from pathlib import Path

from couloir.book import Book
from couloir.errors import InputError, LimitReached
from couloir.files import unreadable, write_atomically
from couloir.formats import MOST_FILE_BYTES
from couloir.i18n import _
from couloir.web import pages
from couloir.web.drafts import Draft, Drawer, digest
from couloir.web.version import Version
from couloir.web.workers import once

MOST_UNDOS = 500
FILE_SECONDS = 60


class ChangedOnDisk(Exception):
    """Saving would overwrite changes that another program made."""


class Document:
    """`restored` holds while the book is as a draft left it. `trouble` is why a draft could not be read or kept."""

    def __init__(self, drawer: Drawer, path: Path | None = None, first: Version | None = None) -> None:
        self.path = path
        self.receipts: deque[str] = deque(maxlen=50)
        self.restored = False
        self.trouble = ""
        self.unreadable = ""  # why the file, as another program left it, is not a book
        self._drawer = drawer
        self._stroke = ""
        self._undos: deque[Version] = deque(maxlen=MOST_UNDOS)
        self._redos: list[Version] = []
        self._signature: object = None
        self.version = self._saved = first or pages.blank()
        self._on_disk = self._known = digest(self.version.source)
        self._restore()

    @property
    def book(self) -> Book:
        return self.version.book

    @property
    def key(self) -> str:
        return self._drawer.path.stem

    @property
    def unsaved(self) -> bool:
        return self.book != self._saved.book

    @property
    def changed_on_disk(self) -> bool:
        return self.path is not None and self._on_disk != self._known

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    # ---- History

    def become(self, version: Version, stroke: str = "") -> None:
        """Changes that follow one another with the same `stroke` are undone together."""
        if version == self.version and version.book.origin == self.book.origin:
            return
        if not stroke or stroke != self._stroke:
            self._undos.append(self.version)
        self._redos.clear()
        self._show(version, stroke)

    def undo(self) -> None:
        if self._undos:
            self._redos.append(self.version)
            self._show(self._undos.pop())

    def redo(self) -> None:
        if self._redos:
            self._undos.append(self.version)
            self._show(self._redos.pop())

    def start_from(self, version: Version) -> None:
        self._saved = version
        self.become(version)

    def downloaded(self, version: Version) -> None:
        """A download is the only way to save a book that has no file."""
        if self.path is None:
            self._saved = version

    def _show(self, version: Version, stroke: str = "") -> None:
        self.version, self._stroke, self.restored = version, stroke, False
        self._keep_draft()

    # ---- The draft

    def _keep_draft(self) -> None:
        self.trouble = ""
        if self.path and not self.unsaved:
            return self._drawer.empty()
        try:
            self._drawer.put(Draft(self.version, self._known, tuple(self.receipts)))
        except InputError as error:
            self.trouble = str(error)

    def _restore(self) -> None:
        try:
            draft = self._drawer.take(self.book.origin.folder)
        except InputError as error:
            self.trouble = str(error)
            return
        if draft and draft.version.book != self.book:
            self._undos.append(self.version)
            self.version, self._known, self.restored = draft.version, draft.on_disk, True
            self.receipts.extend(draft.receipts)

    # ---- The file

    def look_at_disk(self) -> None:
        """Notice what another program wrote, and follow it if the author has no edit to lose."""
        if self.path is None or (signature := _signature(self.path)) == self._signature:
            return
        self._signature, self.unreadable = signature, ""
        try:
            self._on_disk = digest(_read(self.path))
            if self.changed_on_disk and not self.unsaved:
                self.revert()
        except (InputError, LimitReached) as error:
            self.unreadable = str(error)

    def revert(self) -> None:
        """Go back to the file, or to a blank book. Undo brings the edits back."""
        version = pages.blank()
        if self.path:
            origin = self.book.origin
            version = once(partial(Version.read, _read(self.path), origin.name, origin.folder), FILE_SECONDS)
        self._on_disk = self._known = digest(version.source)
        self.start_from(version)
        self._show(version)

    def save(self, *, overwrite: bool = False) -> None:
        if self.path is None:
            raise InputError(_("this book has no file; download it instead"))
        content = once(self.version.content, FILE_SECONDS)
        # Compared last, so that the time in which another program's write could be missed is as short as can be.
        if os.path.exists(self.path):
            self._on_disk = digest(_read(self.path))
            if self.changed_on_disk and not overwrite:
                raise ChangedOnDisk
        write_atomically(self.path, content)
        self._on_disk = self._known = digest(content)
        self._saved, self.unreadable = self.version, ""
        self._show(self.version)


def read_version(path: Path) -> Version:
    return Version.read(_read(path), str(path), path.absolute().parent)


def _signature(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None
