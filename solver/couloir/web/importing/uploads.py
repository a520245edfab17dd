"""Taking in the files. They are announced first, so that too much is refused at once, and then sent in pieces."""

import os
import re
import shutil
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from couloir.base.errors import InputError
from couloir.base.files import unwritable
from couloir.base.i18n import N_, _
from couloir.base.words import printable
from couloir.formats import bounds
from couloir.web.fields import unreadable_request
from couloir.web.importing.folder import ImportFolder
from couloir.web.importing.record import Record

_ALL_BYTES = bounds.Bound(bounds.SOURCE_BYTES.most, N_("{most} bytes in the files of an import"))
_NAME_LETTERS = 60  # counted from the end, where a scan has its number


class _Awaited(NamedTuple):
    path: Path
    size: int


class Uploads:
    """One batch at a time. A new one takes the place of any that was left unfinished."""

    def __init__(self, folder: ImportFolder) -> None:
        self._folder = folder
        self._awaited: dict[str, _Awaited] = {}

    def announce(self, record: Record, names: list[str], sizes: list[int]) -> list[str]:
        """A key for each file."""
        if not names or len(names) != len(sizes) or min(sizes) < 0:
            raise unreadable_request()
        self.sweep(record)
        bounds.SOURCE_PAGES.check(len(record.scans) + len(names))
        _ALL_BYTES.check(sum(sizes) + sum(path.stat().st_size for path in self._folder.files.glob("*/*")))
        self._folder.prepare()
        for name, size in zip(names, sizes, strict=True):
            key = os.urandom(6).hex()
            self._awaited[key] = _Awaited(self._folder.files / key / _plain(name), size)
        return list(self._awaited)

    def take(self, key: str, offset: int, piece: bytes) -> None:
        path, size = self._file(key)
        if offset != _length(path) or offset + len(piece) > size:
            raise _broken_off()
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("ab") as stream:
                stream.write(piece)
        except OSError as error:
            raise unwritable(path, error) from error

    def whole(self, keys: list[str]) -> list[Path]:
        files = list(map(self._file, dict.fromkeys(keys)))
        if any(_length(path) != size for path, size in files):
            raise _broken_off()
        return [path for path, _size in files]

    def sweep(self, record: Record) -> None:
        """Delete the files that are no part of the import."""
        self._awaited = {}
        kept = {scan.file for scan in record.scans}
        for path in self._folder.files.glob("*"):
            if path.name not in kept:
                shutil.rmtree(path, ignore_errors=True)

    def _file(self, key: str) -> _Awaited:
        if key not in self._awaited:
            raise _broken_off()
        return self._awaited[key]


def _plain(name: str) -> str:
    """A name that any system can give a file. It is kept, since it orders the pages and stands in the messages."""
    plain = re.sub(r'[<>:"/\\|?*]', "_", printable(PureWindowsPath(name).name))
    return plain[-_NAME_LETTERS:].strip(". ") or "_"


def _length(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _broken_off() -> InputError:
    return InputError(_("The files did not all arrive, so none was added. Choose them again."))
