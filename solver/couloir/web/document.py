"""A book that is being edited: its history, its draft, and the file that it belongs to, if any.

Whatever differs from the file is in a draft, and the file is replaced only by a version that grew from it, unless the
author agrees otherwise. A Document is not thread-safe; its Session holds a lock round it.
"""

import os
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem
from couloir.base.files import write_atomically
from couloir.base.i18n import _
from couloir.web import pages
from couloir.web.disk import FILE_SECONDS, BookFile
from couloir.web.drafts import Draft, Drawer, digest
from couloir.web.losses import require_consent
from couloir.web.undo import History, UndoStep
from couloir.web.version import Version, mark_of
from couloir.web.workers import once


class ChangedOnDisk(Exception):
    """Saving would overwrite changes that another program made."""


class Document:
    """`restored` holds while the book is as a draft left it. `offered` has the drafts of other runs of the server that
    hold other work, with the times when they were written."""

    def __init__(self, drawer: Drawer, path: Path | None = None) -> None:
        self.file = BookFile(path) if path else None
        self.receipts: deque[str] = deque(maxlen=50)
        self.restored = False
        self.offered: dict[Path, float] = {}
        self._drawer = drawer
        self._unwritten = ""  # why the draft could not be kept
        self._others: dict[Path, Draft] = {}
        self._illegible: set[Path] = set()
        self._given_up: set[tuple[bytes, str]] = set()  # what of a source the author has agreed that a save may drop
        # What the file held when it was last a book; with no file, the book as it was opened or last downloaded.
        self._saved = UndoStep(self.file.first, self.file.digest) if self.file else UndoStep(pages.blank(), "")
        self.history = History(self._saved)
        self._restore()

    @property
    def version(self) -> Version:
        return self.history.present.version

    @property
    def book(self) -> Book:
        return self.version.book

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def keys(self) -> tuple[str, ...]:
        return self._drawer.keys

    @property
    def mark(self) -> str:
        return mark_of(self.book)

    @property
    def edited(self) -> bool:
        return self.book != self._saved.version.book

    @property
    def unsaved(self) -> bool:
        return self.edited or bool(self.file and self.file.fault)

    @property
    def changed_on_disk(self) -> bool:
        return bool(self.file and not self.file.missing and self.file.digest != self.history.present.base)

    @property
    def trouble(self) -> str:
        """Why a draft could not be kept or read."""
        aside = self._drawer.set_aside
        if self._unwritten or not (aside and os.path.exists(aside)):
            return self._unwritten
        return str(InputError(Problem(str(aside), _("earlier unsaved edits could not be read; they are kept here"))))

    # ---- History

    def become(self, version: Version, stroke: str = "") -> None:
        self._add(UndoStep(version, self.history.present.base), stroke)
        self._changed()

    def undo(self) -> None:
        self.history.undo()
        self._changed()

    def redo(self) -> None:
        self.history.redo()
        self._changed()

    def start_from(self, version: Version) -> None:
        self._saved = UndoStep(version, "")
        self.become(version)

    def downloaded(self, version: Version) -> None:
        """A download is the only way to save a book that has no file."""
        if self.file is None:
            self._saved = UndoStep(version, "")
            self._changed()

    def revert(self) -> None:
        """Go back to the file, or to the book as it was opened or last downloaded. Undo brings the edits back."""
        self._follow_file(afresh=True)
        if self.file and self.file.fault:
            raise InputError(self.file.fault)
        if self.edited:
            self._add(self._saved)
        self._changed()

    def _add(self, step: UndoStep, stroke: str = "") -> None:
        if step != self.history.present or step.version.book.origin != self.book.origin:
            self.history.add(step, stroke)

    def _changed(self) -> None:
        self.restored, self._drawer.set_aside = False, None
        self._catch_up()
        self._keep_draft()

    # ---- Drafts

    def take_up(self, name: str) -> None:
        """Go on from a draft that is on offer. The present edits stay in their own draft, which is offered in turn."""
        path = self._on_offer(name)
        if self.edited:
            self._keep_draft()
            if self._unwritten:
                raise InputError(self._unwritten)
        else:
            self._drawer.empty()
        self._take_up(path)

    def throw_away(self, name: str) -> None:
        self._drawer.remove(self._on_offer(name))
        self._look_for_drafts()

    def _on_offer(self, name: str) -> Path:
        self._look_for_drafts()
        for path in self.offered:
            if path.name == name:
                return path
        raise InputError(_("those changes have since been saved, changed or deleted in another sandbox"))

    def _keep_draft(self) -> None:
        self._unwritten = ""
        if self.file and not self.edited:
            return self._drawer.empty()
        try:
            self._drawer.put(Draft(self.history, tuple(self.receipts), None if self.file else self._saved))
        except InputError as error:
            self._unwritten = str(error)

    def _restore(self) -> None:
        """Take up the newest draft that holds work. A book with no file comes back even if it has been downloaded."""
        self._look_for_drafts(tidy=True)
        spent = [path for path in self._others if path not in self.offered]
        chosen = next(iter(self.offered), spent[0] if spent and not self.file else None)
        for path in spent:
            if path != chosen:
                self._drawer.remove(path)
        if chosen:
            self._take_up(chosen)

    def _take_up(self, path: Path) -> None:
        draft = self._others[path]
        self.history, self._drawer.mine = draft.history, path
        self.receipts.extend(draft.receipts)
        if self.file is None:
            self._saved = draft.saved or self._as_opened()
        self.restored = self.edited
        self._look_for_drafts()

    def _as_opened(self) -> UndoStep:
        with suppress(InputError):
            return UndoStep(Version.read(self.version.source, self.book.origin.name, None), "")
        return self._saved

    def _look_for_drafts(self, *, tidy: bool = False) -> None:
        times, folder = self._drawer.others(), self.book.origin.folder
        for path in times.keys() - self._others.keys() - self._illegible:
            if draft := self._drawer.read(path, folder, tidy=tidy):
                self._others[path] = draft
            else:
                self._illegible.add(path)
        self._others = {path: self._others[path] for path in times if path in self._others}
        self.offered = {
            path: times[path]
            for path, draft in self._others.items()
            if draft.history.present.version.book not in (self.book, (draft.saved or self._saved).version.book)
        }

    # ---- The file

    def look_at_disk(self) -> None:
        """Notice what other programs and other servers have done."""
        self._follow_file()
        self.secure()
        self._look_for_drafts()

    def secure(self) -> None:
        """Write the draft again if that failed, or if another server has gone on from it."""
        if self._unwritten or (self._drawer.mine and not os.path.exists(self._drawer.mine)):
            self._keep_draft()

    def _follow_file(self, *, afresh: bool = False) -> None:
        """Show what another program wrote, if the author has no edit to lose."""
        if self.file and (theirs := self.file.news(self._saved.base, afresh=afresh)):
            if not self.edited and theirs.version.book != self.book:
                self._add(theirs)
            self._saved = theirs
            self._catch_up()
            self._keep_draft()
            self.restored &= self.edited

    def _catch_up(self) -> None:
        """If the file holds the present book with other comments or layout, the steps are carried over to that file.
        Undo then goes on undoing edits, and leaves the comments alone."""
        old, new = self.history.present, self._saved
        if self.file is None or self.edited or old.base == new.base:
            return

        def carried(step: UndoStep) -> UndoStep:
            if (step.base, step.version.source) != (old.base, old.version.source):
                return step
            return UndoStep(pages.carried_over(step.version, old.version, new.version), new.base)

        self.history.change_all(carried)

    def save(self, *, overwrite: str = "", agreed: Collection[str] = ()) -> None:
        """`overwrite` is the digest of another program's version that the author has agreed to lose, and `agreed` is
        what else they have been told that the save cannot keep."""
        if self.file is None:
            raise InputError(_("this book has no file; download it instead"))
        self._follow_file(afresh=True)
        version, base = self.history.present
        if self.changed_on_disk and self.file.digest != overwrite:
            raise ChangedOnDisk
        content, losses = once(version.revision, FILE_SECONDS)
        unheard = [loss for loss in losses if (version.source, loss) not in self._given_up]
        require_consent(_("Saving cannot keep all that the file holds. Save anyway?"), unheard, agreed)
        # Compared last, so that the time in which another program's write could be missed is as short as can be.
        if self.file.digest_now() not in (None, base, overwrite):
            raise ChangedOnDisk
        write_atomically(self.file.path, content)
        self._given_up |= {(version.source, loss) for loss in unheard}
        self._saved = saved = UndoStep(version, digest(content))
        self.history.change_all(lambda step: step._replace(base=saved.base) if step.base == base else step)
        self.history.stroke = ""
        self._changed()
        self._follow_file(afresh=True)
