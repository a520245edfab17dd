"""A book as a file to download, in any format. This runs in a worker."""

import tempfile
from contextlib import suppress
from pathlib import Path

from couloir.formats import NeedsNewFile, left_behind
from couloir.formats.kinds import WRITABLE
from couloir.publish.saving import file_content
from couloir.web.version import Version

PICTURES = (".pdf", ".html", ".svg")
KINDS = (*WRITABLE, *PICTURES)


def download(version: Version, kind: str) -> tuple[bytes, tuple[str, ...]]:
    """The content, and what the author may not expect of it."""
    if kind == version.kind:
        with suppress(NeedsNewFile):
            return version.revision()
    if kind not in PICTURES:
        origin = version.book.origin
        return file_content(version.book, kind), left_behind(version.source, origin.name, origin.folder)
    from couloir.publish.rendering import render

    with tempfile.TemporaryDirectory(prefix="couloir-") as folder:
        done = render(version.book, Path(folder) / f"book{kind}")
        return done.path.read_bytes(), done.warnings
