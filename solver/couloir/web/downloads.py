"""A book as a file to download, in any format. This runs in a worker."""

import tempfile
from pathlib import Path

from couloir.formats.kinds import WRITABLE
from couloir.saving import file_content
from couloir.web.version import Version

PICTURES = (".pdf", ".html", ".svg")
KINDS = (*WRITABLE, *PICTURES)


def download(version: Version, kind: str) -> tuple[bytes, tuple[str, ...]]:
    """The content, and what the author may not expect of it."""
    if kind not in PICTURES:
        return version.revision() if kind == version.kind else (file_content(version.book, kind), ())
    from couloir.rendering import render

    with tempfile.TemporaryDirectory(prefix="couloir-") as folder:
        done = render(version.book, Path(folder) / f"book{kind}")
        return done.path.read_bytes(), done.warnings
