"""Writing a book to a file. This stands above the engine, because a new workbook is coloured by the opening board."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from couloir import formats
from couloir.base.book import Book, Cell, is_draft
from couloir.base.errors import InputError, LimitReached, Problem
from couloir.base.files import write_atomically
from couloir.base.i18n import _
from couloir.formats.kinds import kind_to_read, kind_to_write

# Working out the board takes much longer than writing it.
MOST_CELLS_COLOURED = 100_000


def save(book: Book, path: str | Path) -> None:
    """Write the book in the format that the extension names. The file is replaced whole or not at all.

    The book's own file is changed where it differs, and so keeps its layout. So is a workbook that holds more than a
    book, such as notes or formulas. If that would lose something, the file is left as it was.
    """
    path = Path(path)
    kind = kind_to_write(str(path))
    if not (_is_own_file(book, path) or holds_more_than_a_book(path)):
        return write_atomically(path, file_content(book, kind))
    try:
        formats.load(path, draft=True)
    except InputError as error:
        message = _("left as it was, because it holds other work and cannot be read as a book; give another name")
        raise InputError(Problem(str(path), message), *error.problems) from None
    save_changed(book, path, path)
    return None


def _is_own_file(book: Book, path: Path) -> bool:
    """Whether the book was read from this file, and still has its comments."""
    with suppress(OSError, InputError):
        if book.origin.folder and path.samefile(book.origin.folder / Path(book.origin.name).name):
            return formats.load(path, draft=True).origin.comments == book.origin.comments
    return False


def holds_more_than_a_book(path: Path) -> bool:
    if kind_to_write(str(path)) == ".xlsx" and os.path.isfile(path):
        with suppress(InputError):
            return bool(formats.left_behind(formats.read_file(path), str(path), path.absolute().parent))
    return False


def file_content(book: Book, extension: str) -> bytes:
    """The book as a new file, in colour if it is a workbook."""
    return formats.to_bytes(book, extension, _statuses(book) if extension == ".xlsx" else None)


def save_changed(book: Book, source: Path, target: Path) -> tuple[str, ...]:
    """Write a changed book to `target`, keeping what can be kept of `source`, the file that it was read from.

    Gives sentences for what `target` lacks. Nobody can be asked here, so a change that would lose something of
    `source` itself is refused.
    """
    if str(source) == "-":
        save(book, target)
        return ()
    original, name, folder = formats.read_file(source), str(source), source.absolute().parent
    in_place = os.path.exists(target) and os.path.samefile(source, target)
    if not in_place and kind_to_read(name, original) != kind_to_write(str(target)):
        save(replace(book, origin=formats.from_bytes(original, name, folder=folder, draft=True).origin), target)
        return formats.left_behind(original, name, folder)
    content, losses = formats.revise(original, name, book, folder=folder)
    if in_place and losses:
        message = _("left as it was, because this change would do the following; save under another name")
        raise InputError(Problem(str(target), message), *losses)
    write_atomically(target, content)
    return losses


def _statuses(book: Book) -> Mapping[Cell, str]:
    """The opening board, or nothing for a layout that does not have one yet."""
    if is_draft(book) or len(book.pages) * book.rows * book.columns > MOST_CELLS_COLOURED:
        return {}
    from couloir.checking.board import board

    try:
        return board(book).cells
    except (InputError, LimitReached):
        return {}
