"""Unsaved edits, kept in the user's state folder so that they outlive the server. Nothing is written beside a book."""

import hashlib
import json
import os
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from couloir import formats
from couloir.errors import InputError, Problem
from couloir.files import write_atomically
from couloir.i18n import _
from couloir.web.version import Version


def state_folder() -> Path:
    from platformdirs import user_state_path

    return user_state_path("couloir", appauthor=False) / "drafts"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class Draft:
    version: Version
    on_disk: str  # the digest of the file that the author last saw or saved
    receipts: tuple[str, ...]  # of the latest requests, so that one that is sent again is not carried out twice


@dataclass(frozen=True)
class Drawer:
    """Where one document's draft is kept."""

    path: Path

    @classmethod
    def named(cls, folder: Path, *words: object) -> "Drawer":
        return cls(folder / f"{digest(os.fsencode(chr(0).join(map(str, words))))[:24]}.json")

    def put(self, draft: Draft) -> None:
        version = draft.version
        record = {
            "name": version.book.origin.name,
            "on_disk": draft.on_disk,
            "receipts": draft.receipts,
            "numbers": version.numbers,
            "source": b64encode(version.source).decode(),
            "book": formats.to_bytes(version.book, ".json").decode(),
        }
        with suppress(OSError):  # the write that follows says what is wrong
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(self.path, json.dumps(record))

    def take(self, folder: Path | None) -> Draft | None:
        """A draft that can no longer be read is set aside, and is bad input."""
        if not os.path.isfile(self.path):
            return None
        try:
            record = json.loads(self.path.read_bytes())
            book = formats.from_bytes(record["book"].encode(), "draft.json", folder=folder)
            book = replace(book, origin=replace(book.origin, name=str(record["name"])))
            numbers = tuple(number for number, _page in zip(record["numbers"], book.pages, strict=True))
            return Draft(Version(book, b64decode(record["source"]), numbers), record["on_disk"], (*record["receipts"],))
        except (InputError, OSError, ValueError, LookupError, TypeError, AttributeError):
            aside = self.path.with_suffix(f".{os.urandom(3).hex()}.unread")
            with suppress(OSError):
                self.path.rename(aside)
            raise InputError(
                Problem(str(aside), _("earlier unsaved edits could not be read; they are kept here"))
            ) from None

    def empty(self) -> None:
        with suppress(OSError):
            self.path.unlink()
