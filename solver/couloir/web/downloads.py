"""A book as a file to download, in any format. This runs in a worker."""

import tempfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import ZipFile

from couloir.base.book import is_draft
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats import NeedsNewFile, left_behind
from couloir.formats.kinds import WRITABLE
from couloir.publish.saving import file_content
from couloir.web.fields import Fields
from couloir.web.version import Version

PICTURES = (".pdf", ".html", ".svg")
KINDS = (*WRITABLE, *PICTURES)


class Printing(NamedTuple):
    """The author's choices for a PDF, as `render` takes them."""

    paper: str
    printer: str | None
    grey: bool
    solution: bool

    @classmethod
    def asked(cls, fields: Fields) -> Self:
        printer = fields.text("printer", "") or None
        return cls(fields.text("paper", "a4"), printer, fields.flag("grey"), not fields.flag("unsolved"))


class Download(NamedTuple):
    """`notes` say what the author may not expect of it."""

    kind: str
    content: bytes
    notes: tuple[str, ...]


def download(version: Version, kind: str, printing: Printing) -> Download:
    """A PDF for a printer comes with its cover, in a .zip file."""
    book = version.book
    if kind == version.kind:
        with suppress(NeedsNewFile):
            return Download(kind, *version.revision())
    if kind == ".lp" and is_draft(book):
        raise InputError(_("A book with ? cells has no facts yet. Fill them in first."))
    if kind not in PICTURES:
        notes = left_behind(version.source, book.origin.name, book.origin.folder)
        return Download(kind, file_content(book, kind), notes)
    from couloir.publish.rendering import render

    with tempfile.TemporaryDirectory(prefix="couloir-") as folder:
        done = render(book, Path(folder) / f"book{kind}", **printing._asdict())
        if not done.cover:
            return Download(kind, done.path.read_bytes(), done.warnings)
        with ZipFile(both := BytesIO(), "w") as archive:
            for path in (done.path, done.cover):
                archive.write(path, path.name)
        return Download(".zip", both.getvalue(), done.warnings)
