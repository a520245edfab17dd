"""Where an import is kept: among the drafts, for this account alone.

record.json           see record.py. It is read anew for each request, so two servers can share it
files/KEY/NAME        each file as it was sent
scans/KEY.jpg         each scan as the page shows it, and KEY-small.jpg
cells/KEY.zip         the pictures of a grid's cells
books/DIGEST.json     for a book that was made here, where each of its pages lies on its scan
"""

import json
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from couloir.base.errors import InputError, Problem
from couloir.base.files import unreadable
from couloir.base.i18n import _
from couloir.web.drafts import digest, keep_private, write_privately
from couloir.web.importing.record import PlacedGrid, Record
from couloir.web.version import Version

_KEY = re.compile(r"[0-9a-f]+(-[0-9]+)*(-small)?")


@dataclass(frozen=True)
class ImportFolder:
    path: Path

    @property
    def files(self) -> Path:
        return self.path / "files"

    def prepare(self) -> None:
        """The drafts may have no folder yet, and it must be closed before anything goes in."""
        with suppress(OSError):  # the write that follows says what is wrong
            self.files.mkdir(parents=True, exist_ok=True)
        keep_private(self.path.parent)

    def empty(self) -> None:
        """The record goes first, so that it never names a file that is gone."""
        self.write(Record())
        shutil.rmtree(self.path, ignore_errors=True)

    # ---- The record

    def content(self) -> bytes:
        try:
            return (self.path / "record.json").read_bytes()
        except FileNotFoundError:
            return Record().written().encode()
        except OSError as error:
            raise unreadable(self.path / "record.json", error) from error

    def read(self, content: bytes | None = None) -> Record:
        try:
            return Record.read(content or self.content())
        except (ValueError, LookupError, TypeError) as error:
            message = _("the import that is kept here cannot be read; start again")
            raise InputError(Problem(str(self.path), message)) from error

    def write(self, record: Record) -> None:
        write_privately(self.path / "record.json", record.written())

    # ---- Pictures. Their keys come back in requests, so nothing else may pass for one.

    def keep_scan(self, key: str, picture: bytes) -> None:
        write_privately(self.path / "scans" / f"{key}.jpg", picture)

    def scan(self, key: str) -> bytes | None:
        with suppress(OSError):
            return (self.path / "scans" / f"{key}.jpg").read_bytes() if _KEY.fullmatch(key) else None
        return None

    def keep_cells(self, grid: PlacedGrid, pictures: tuple[tuple[bytes, ...], ...]) -> None:
        path = self.path / "cells" / f"{grid.key}.zip"
        if path.exists():
            return
        with ZipFile(content := BytesIO(), "w") as archive:
            for cells, row in zip(grid.cells(), pictures, strict=True):
                for cell, picture in zip(cells, row, strict=True):
                    archive.writestr(cell, picture)
        write_privately(path, content.getvalue())

    def cell(self, key: str) -> bytes | None:
        if _KEY.fullmatch(key):
            with suppress(OSError, KeyError), ZipFile(self.path / "cells" / f"{key.partition('-')[0]}.zip") as archive:
                return archive.read(key)
        return None

    # ---- Books

    def keep_origins(self, version: Version, record: Record) -> None:
        origins = {
            number: {"key": scan.key, "pixels": scan.pixels, "nodes": grid.nodes} for number, scan, grid in record.pages
        }
        write_privately(self._origins(version), json.dumps(origins))

    def origin(self, version: Version, page: int) -> dict[str, Any] | None:
        """Where a page lies on its scan: empty for one that was added since, and None if no import made the book."""
        try:
            origins: dict[str, dict[str, Any]] = json.loads(self._origins(version).read_bytes())
        except (OSError, ValueError):
            return None
        numbers = dict(zip(version.book.page_numbers, version.numbers, strict=True))
        return origins.get(str(numbers.get(page)), {})

    def _origins(self, version: Version) -> Path:
        return self.path / "books" / f"{digest(version.source)[:24]}.json"
