"""Reading and writing books: .book, .csv, .tsv, .xlsx and .json; .ods and .xls as input, and .lp as output.

Each format has a scanner that gives a RawBook, which `assemble` turns into a Book. `to_bytes` writes a new file,
and `revise` changes an author's own.
"""

from collections.abc import Mapping

from couloir.base.book import Book, Cell
from couloir.formats import text
from couloir.formats.kinds import kind_to_write
from couloir.formats.loading import MOST_FILE_BYTES, from_bytes, load, parse, read_file
from couloir.formats.revising import NeedsNewFile, Revision, left_behind, revise

__all__ = [
    "MOST_FILE_BYTES",
    "NeedsNewFile",
    "Revision",
    "from_bytes",
    "left_behind",
    "load",
    "parse",
    "read_file",
    "revise",
    "to_bytes",
]


def to_bytes(book: Book, extension: str, statuses: Mapping[Cell, str] | None = None) -> bytes:
    """The book as a file, with tile names in the current language except in JSON. `statuses` colour a workbook."""
    kind = kind_to_write(f"book.{extension.lstrip('.')}")
    if kind == ".book":
        return text.write(book).encode()
    if kind == ".json":
        from couloir.formats import json_book

        return json_book.write(book).encode()
    if kind == ".lp":
        from couloir.formats import lp_book

        return lp_book.write(book).encode()
    if kind == ".xlsx":
        from couloir.formats import workbook_writer

        return workbook_writer.write(book, statuses or {})
    from couloir.formats import delimited

    return delimited.write(book, kind)
