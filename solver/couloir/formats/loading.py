"""From a file to a Book. A format's module, and the library behind it, is imported only when a file needs it."""

import os
import re
import sys
from itertools import islice
from pathlib import Path

from couloir.base.book import Book
from couloir.base.decoding import decode
from couloir.base.errors import InputError, Problem
from couloir.base.files import check_not_open
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.assemble import assemble
from couloir.formats.kinds import WORKBOOKS, kind_to_read
from couloir.formats.raw_book import RawBook
from couloir.formats.text import scan as scan_text

MOST_FILE_BYTES = bounds.FILE_BYTES.most
STANDARD_INPUT = "<stdin>"

_GARBLED_ACCENT = re.compile("Ã[\xa0-\xbf]")  # as in entrÃ©e


def load(path: str | Path, *, draft: bool = False) -> Book:
    """The book in a file, or on standard input for "-". A draft may hold the tile "?"."""
    if str(path) == "-":
        data = sys.stdin.buffer.read(MOST_FILE_BYTES + 1) if sys.stdin else b""
        return from_bytes(data, STANDARD_INPUT, draft=draft)
    return from_bytes(read_file(Path(path)), str(path), folder=Path(path).absolute().parent, draft=draft)


def parse(text: str, *, folder: Path | None = None, draft: bool = False) -> Book:
    """The book in the text of a .book file. Its own rule files, if any, lie in `folder`."""
    _check_text(text, "<text>")
    return assemble(scan_text(text, "<text>"), folder, draft=draft)


def from_bytes(data: bytes, name: str, *, folder: Path | None = None, draft: bool = False) -> Book:
    """The book in a file's content. The format goes by `name`, or by the content if the name does not tell."""
    if len(data) > MOST_FILE_BYTES:
        _refuse_foreign(data[:10_000], name)  # a scanned book is often this large
    bounds.FILE_BYTES.check(len(data), name)
    return assemble(scan(data, name, folder), folder, draft=draft)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(MOST_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        message = _("there is no such file") + _similar_file(path)
    except OSError as error:
        check_not_open(path, error)
        message = _("cannot be read ({reason})").format(reason=error.strerror)
        if os.path.isdir(path):
            message = _("this is a folder; name the book file inside it")
    raise InputError(Problem(str(path), message))


def _similar_file(path: Path) -> str:
    try:
        names = [entry.name for entry in islice(path.parent.iterdir(), 2000)]
    except (OSError, ValueError):
        names = []
    from difflib import get_close_matches

    nearest = get_close_matches(path.name, names, n=1, cutoff=0.75)
    return _("; did you mean {word!r}?").format(word=nearest[0]) if nearest else _("; check the name")


def scan(data: bytes, name: str, folder: Path | None) -> RawBook:
    try:
        raw = _scan(data, name, folder)
    except InputError:
        _refuse_foreign(data, name)
        raise
    if not raw.pages:
        _refuse_foreign(data, name)
    return raw


def _refuse_foreign(data: bytes, name: str) -> None:
    from couloir.formats import foreign

    foreign.refuse_if_known(data, name)


def _scan(data: bytes, name: str, folder: Path | None) -> RawBook:
    kind = kind_to_read(name, data)
    if kind in WORKBOOKS and data:
        from couloir.formats import workbook

        return workbook.scan(data, name, kind, folder)
    text = decode(data, name)
    _check_text(text.content, name)
    if text.encoding == "cp1252" and (garbled := _GARBLED_ACCENT.search(text.content)):
        line = len(text.content[: garbled.end()].splitlines())
        message = _("this line is UTF-8, but the file mixes two encodings or is cut short; save it all as UTF-8")
        raise InputError(Problem(f"{name}:{line}", message))
    if kind == ".book":
        return scan_text(text.content, name)
    if kind == ".json":
        from couloir.formats import json_book

        return json_book.scan(text.content, name)
    from couloir.formats import delimited

    return delimited.scan(text.content, name, kind, folder)


def _check_text(content: str, name: str) -> None:
    bounds.FILE_BYTES.check(len(content), name)
    bounds.TEXT_LINES.check(max(content.count("\n"), content.count("\r")), name)
    if not content or content.isspace():
        raise InputError(Problem(name, _("the file is empty; a book needs a line such as 'page 2', then its rows")))
