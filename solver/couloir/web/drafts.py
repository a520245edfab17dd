"""Unsaved edits, kept in the user's state folder so that they outlive the server. Nothing is written beside a book.

Several servers may have one book open, and they need no lock. A draft file is never changed: each edit writes a new
one, and then removes the one that it grew from. So no server can remove work that it has not seen.
"""

import hashlib
import json
import os
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from couloir import formats
from couloir.base.errors import InputError, LimitReached
from couloir.base.files import write_atomically
from couloir.web.undo import History, UndoStep, packed, unpacked
from couloir.web.version import Version


def state_folder() -> Path:
    from platformdirs import user_state_path

    return user_state_path("couloir", appauthor=False) / "drafts"


def keep_private(folder: Path) -> None:
    """Close a folder to other accounts, whoever made it. On Windows, the state folder is private already."""
    with suppress(OSError):
        if folder.is_dir():
            folder.chmod(0o700)


def write_privately(path: Path, content: bytes | str) -> None:
    """The folder is closed first, so there is no moment at which others can open the file."""
    with suppress(OSError):  # the write that follows says what is wrong
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    keep_private(path.parent)
    write_atomically(path, content)
    with suppress(OSError):  # not every disk has permissions
        path.chmod(0o600)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class Draft:
    history: History
    receipts: tuple[str, ...]  # of the latest requests, so that one that is sent again is not carried out twice
    saved: UndoStep | None = None  # for a book with no file: as it was opened, or last downloaded


class Drawer:
    """Where one document's drafts are kept. `mine` is the one that this server wrote last, or took up.

    Its `place` and each `wider` one give a key. A draft's name holds them all, and any one of them finds it.
    """

    def __init__(self, folder: Path, session: str, place: str, *wider: str) -> None:
        places = (place, *wider)
        self.keys = tuple(dict.fromkeys(digest(os.fsencode(f"{session}\0{each}"))[:24] for each in places))
        self.mine: Path | None = None
        self.set_aside: Path | None = None  # a draft that could not be read
        self._folder = folder
        self._next: Path | None = None

    def others(self) -> dict[Path, float]:
        """The drafts of other runs of the server, with the times when they were written. The newest comes first."""
        found = []
        with suppress(OSError):
            for path in {path for key in self.keys for path in self._folder.glob(f"*{key}*.json")}:
                with suppress(OSError):
                    found.append((path.stat().st_mtime, path))
        return {path: written for written, path in sorted(found, reverse=True) if path != self.mine}

    def put(self, draft: Draft) -> None:
        # A name that could not be written is tried again, so that the message about it stays the same.
        self._next = self._next or self._folder / f"{'.'.join(self.keys)}.{time.time_ns()}-{os.urandom(4).hex()}.json"
        write_privately(self._next, _written(draft))
        self.empty()
        self.mine, self._next = self._next, None

    def read(self, path: Path, folder: Path | None, *, tidy: bool = False) -> Draft | None:
        """With `tidy`, a draft that makes no sense is set aside. One that cannot be opened is left for another time."""
        try:
            return _read(path.read_bytes(), folder)
        except (OSError, LimitReached):
            return None
        except (InputError, ValueError, LookupError, TypeError, AttributeError):
            if tidy:
                with suppress(OSError):
                    self.set_aside = path.rename(path.with_suffix(f".{os.urandom(3).hex()}.unread"))
            return None

    def empty(self) -> None:
        if self.mine:
            self.remove(self.mine)
        self.mine = None

    @staticmethod
    def remove(path: Path) -> None:
        with suppress(OSError):
            path.unlink()


def _written(draft: Draft) -> str:
    history = draft.history
    version, base = history.present
    lists = {"undos": history.undos[::-1], "redos": history.redos[::-1], "saved": [draft.saved] if draft.saved else []}
    record = {
        "name": version.book.origin.name,
        "on_disk": base,
        "receipts": draft.receipts,
        "numbers": version.numbers,
        "source": b64encode(version.source).decode(),
        "book": formats.to_bytes(version.book, ".json").decode(),
        "stroke": history.stroke,
        "steps": {name: packed(steps, version.source) for name, steps in lists.items()},
    }
    return json.dumps(record, separators=(",", ":"))


def _read(content: bytes, folder: Path | None) -> Draft:
    """The drafts of the first release have no stroke and no steps."""
    record = json.loads(content)
    book = formats.from_bytes(record["book"].encode(), "draft.json", folder=folder, draft=True)
    book = replace(book, origin=replace(book.origin, name=str(record["name"])))
    numbers = tuple(number for number, _page in zip(record["numbers"], book.pages, strict=True))
    version = Version(book, b64decode(record["source"]), numbers)
    undos, redos, saved = (
        list(unpacked(record["steps"][name], version.source, folder))[::-1] if "steps" in record else []
        for name in ("undos", "redos", "saved")
    )
    history = History(UndoStep(version, record["on_disk"]), undos, redos, record.get("stroke", ""))
    return Draft(history, (*record["receipts"],), saved[0] if saved else None)
