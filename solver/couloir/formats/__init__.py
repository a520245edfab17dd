"""Reading and writing books: .book, .csv, .tsv, .xlsx and .json, and .lp as output.

Each format has a scanner that gives a Manuscript, which `assemble` turns into a Book. A format's module, and the
library behind it, is imported only when a file needs it.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from couloir.book import Book, Cell
from couloir.errors import InputError, Problem
from couloir.formats import bounds, text
from couloir.formats.assemble import assemble, tidied
from couloir.formats.changes import author_language, same_shape
from couloir.formats.decoding import check_text, decode
from couloir.formats.kinds import kind_to_read, kind_to_write
from couloir.formats.manuscript import Manuscript, Spot
from couloir.i18n import _, speaking

MOST_FILE_BYTES = bounds.FILE_BYTES.most
STANDARD_INPUT = "<stdin>"


def load(path: str | Path, *, draft: bool = False) -> Book:
    """The book in a file, or on standard input for "-". A draft may hold the tile "?"."""
    if str(path) == "-":
        data = sys.stdin.buffer.read(MOST_FILE_BYTES + 1) if sys.stdin else b""
        return from_bytes(data, STANDARD_INPUT, draft=draft)
    return from_bytes(read_file(Path(path)), str(path), folder=Path(path).absolute().parent, draft=draft)


def parse(text: str, *, folder: Path | None = None, draft: bool = False) -> Book:
    """The book in the text of a .book file. Its own rule files, if any, lie in `folder`."""
    return assemble(_scan_text(text, "<text>"), folder, draft=draft)


def from_bytes(data: bytes, name: str, *, folder: Path | None = None, draft: bool = False) -> Book:
    """The book in a file's content. The format goes by `name`, or by the content if the name does not tell."""
    bounds.FILE_BYTES.check(len(data), name)
    return assemble(_scan(data, name, folder), folder, draft=draft)


def to_bytes(book: Book, extension: str, statuses: Mapping[Cell, str] | None = None) -> bytes:
    """The book as a file, with tile names in the current language except in JSON. `statuses` colour a workbook."""
    kind = kind_to_write(f"book.{extension.lstrip('.')}")
    if kind == ".book":
        return text.write(book).encode()
    if kind == ".json":
        from couloir.formats import json_book

        return json_book.write(book).encode()
    if kind == ".lp":
        from couloir.formats import program

        return program.write(book).encode()
    if kind == ".xlsx":
        from couloir.formats import workbook_writer

        return workbook_writer.write(book, statuses or {})
    from couloir.formats import delimited

    return delimited.write(book, kind)


def rewrite(original: bytes, name: str, book: Book, *, folder: Path | None = None) -> bytes:
    """The original file, changed as little as possible so that it reads as `book`."""
    folder = folder or book.origin.folder
    script = _scan(original, name, folder)
    old = assemble(script, folder, draft=True)
    new = tidied(replace(book, origin=replace(old.origin, folder=book.origin.folder or folder)))
    if new == old:
        return original
    reasons: tuple[Problem, ...] = ()
    for result in _edited(original, script, old, new):
        try:
            if from_bytes(result, name, folder=new.origin.folder, draft=True) == new:
                return result
        except InputError as error:
            reasons = error.problems
    raise InputError(Problem(name, _("left as it was, because it would not read back as the changed book")), *reasons)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(MOST_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        message = _("there is no such file") + _similar_file(path)
    except OSError as error:
        message = _("cannot be read ({reason})").format(reason=error.strerror)
        if os.path.isdir(path):
            message = _("this is a folder; name the book file inside it")
    raise InputError(Problem(str(path), message))


def _similar_file(path: Path) -> str:
    try:
        names = [entry.name for entry in islice(path.parent.iterdir(), 2000)]
    except (OSError, ValueError):
        names = []
    nearest = get_close_matches(path.name, names, n=1, cutoff=0.75)
    return _("; did you mean {word!r}?").format(word=nearest[0]) if nearest else _("; check the name")


def _scan_text(content: str, name: str) -> Manuscript:
    check_text(content, name)
    return text.scan(content, name)


def _scan(data: bytes, name: str, folder: Path | None) -> Manuscript:
    kind = kind_to_read(name, data)
    if kind == ".book":
        return text.scan(decode(data, name).content, name)
    if kind == ".json":
        from couloir.formats import json_book

        return json_book.scan(decode(data, name).content, name)
    if kind == ".xlsx":
        from couloir.formats import workbook

        return workbook.scan(data, name, folder)
    from couloir.formats import delimited

    return delimited.scan(decode(data, name).content, name, kind, folder)


def _edited(original: bytes, script: Manuscript, old: Book, new: Book) -> Iterator[bytes]:
    """Versions of the file that should read as the new book, the least changed first."""
    from couloir.formats import json_book, sheet_edit, text_edit

    kind = kind_to_read(script.name, original)
    if kind == ".book":
        source = decode(original, script.name)
        yield source.encode(text_edit.edit(source, script, old, new))
    elif kind == ".json":
        source = decode(original, script.name)
        yield source.encode(json_book.rewrite(source.content, new).replace("\n", source.line_end))
    elif same_shape(old, new):
        edits = sheet_edit.cell_edits(script, old, new)
        yield _with_cells(original, script.name, kind, edits)
        yield _with_cells(original, script.name, kind, sheet_edit.dots_for_blanks(script) | edits)
    else:
        with speaking(author_language(script, old)):
            fresh = to_bytes(new, kind)
        yield fresh


def _with_cells(original: bytes, name: str, kind: str, edits: dict[Spot, str]) -> bytes:
    if kind == ".xlsx":
        from couloir.formats import workbook_edit

        return workbook_edit.edit(original, name, edits)
    from couloir.formats import delimited

    source = decode(original, name)
    return source.encode(delimited.edit(source, name, kind, edits))
