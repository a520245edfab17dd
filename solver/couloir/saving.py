"""Writing a book to a file. This stands above the engine, because a new workbook is coloured by the opening board."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from couloir import formats
from couloir.book import UNDECIDED_TILE, Book, Cell
from couloir.errors import InputError, LimitReached, Problem
from couloir.files import write_atomically
from couloir.formats.changes import same_shape
from couloir.formats.kinds import kind_to_read, kind_to_write
from couloir.i18n import _

# Working out the board takes much longer than writing it.
MOST_CELLS_COLOURED = 100_000


def save(book: Book, path: str | Path) -> None:
    """Write the book in the format that the extension names. The file is replaced whole or not at all."""
    write_atomically(Path(path), file_content(book, kind_to_write(str(path))))


def file_content(book: Book, extension: str) -> bytes:
    """The book as a new file, in colour if it is a workbook."""
    return formats.to_bytes(book, extension, _statuses(book) if extension == ".xlsx" else None)


def save_changed(book: Book, source: Path, target: Path) -> None:
    """Write a changed book to `target`, keeping what can be kept of `source`, the file that it was read from."""
    if str(source) == "-":
        return save(book, target)
    original, folder = formats.read_file(source), source.absolute().parent
    in_place = os.path.realpath(source) == os.path.realpath(target)
    old = formats.from_bytes(original, str(source), folder=folder, draft=True)
    kind = kind_to_read(str(source), original)
    if in_place and kind == ".xlsx" and not same_shape(old, book):
        message = _("pages cannot be added, removed or resized inside your own workbook; save under another name")
        raise InputError(Problem(str(target), message))
    if in_place or kind == kind_to_write(str(target)):
        return write_atomically(target, formats.rewrite(original, str(source), book, folder=folder))
    return save(replace(book, origin=old.origin), target)


def _statuses(book: Book) -> Mapping[Cell, str]:
    """The opening board, or nothing for a layout that does not have one yet."""
    undecided = any(UNDECIDED_TILE in row for page in book.pages for row in page)
    if undecided or len(book.pages) * book.rows * book.columns > MOST_CELLS_COLOURED:
        return {}
    from couloir.analysis.board import board

    try:
        return board(book).cells
    except (InputError, LimitReached):
        return {}
