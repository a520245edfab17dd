"""Writing a book to a file. This stands above the engine, because a new workbook is coloured by the opening board."""

import io
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from couloir import formats
from couloir.base.book import UNDECIDED_TILE, Book, Cell, is_draft
from couloir.base.errors import InputError, LimitReached, Problem
from couloir.base.i18n import _
from couloir.base.marks import EXPORT
from couloir.base.outputs import Output, OutputKind, Outputs, is_same_file
from couloir.formats.kinds import kind_to_read, kind_to_write
from couloir.rules.sources import rule_sources

# Working out the board takes much longer than writing it.
MOST_CELLS_COLOURED = 100_000
BOOK = OutputKind(may_match=lambda _path: True)  # never ours to replace, even if couloir generated it
_DATES = "docProps/core.xml"  # the part of a workbook that says when it was written


def save(book: Book, path: str | Path) -> None:
    """Write the book in the format that the extension names. The file is replaced whole or not at all.

    The book's own file is changed where it differs, and so keeps its layout. So is a workbook that holds more than a
    book, such as notes or formulas. If that would lose something, the file is left as it was.
    """
    path = Path(path)
    output = reserve_book(Outputs(force=True, reads=rule_sources(book)), path)
    if _is_own_file(book, path) or holds_more_than_a_book(path):
        try:
            formats.load(path, draft=True)
        except InputError as error:
            message = _("left as it was, because it holds other work and cannot be read as a book; give another name")
            raise InputError(Problem(str(path), message), *error.problems) from None
        save_changed(book, path, output)
    else:
        write_book(book, output)


def reserve_book(outputs: Outputs, path: Path, may_be: Callable[[Book], bool] | None = None) -> Output:
    """A file for a book. A command with long work to do tells which books the result `may_be`, to refuse others now."""

    def may_match(existing: Path) -> bool:
        with suppress(InputError):
            return may_be is None or may_be(formats.load(existing, draft=True))
        return False

    return outputs.reserve(path, EXPORT if kind_to_write(str(path)) == ".lp" else replace(BOOK, may_match=may_match))


def has_frame_of(book: Book, other: Book) -> bool:
    """Whether both have the same title and pages, whatever their tiles."""
    frames = [(each.title, each.page_numbers, each.rows, each.columns) for each in (book, other)]
    return frames[0] == frames[1]


def fills(draft: Book, book: Book) -> bool:
    """Whether the book is the draft, with a tile for each `?`."""
    kept = (draft.tile(cell) in (UNDECIDED_TILE, book.tile(cell)) for cell in draft.cells())
    return has_frame_of(draft, book) and not is_draft(book) and all(kept)


def write_book(book: Book, output: Output) -> bool:
    """Write the book afresh, unless the file is a workbook that holds notes or formulas beside another book.

    Then only its tiles and lines are changed, and the result is True.
    """
    if holds_more_than_a_book(output.path) and _is_a_book(output.path):
        save_changed(book, output.path, output)
        return True
    _write(output, file_content(book, kind_to_write(str(output.path))))
    return False


def _is_a_book(path: Path) -> bool:
    with suppress(InputError):
        formats.load(path, draft=True)
        return True
    return False


def _write(output: Output, content: bytes) -> None:
    """A workbook records when it was written. One that differs in nothing else counts as the same file."""
    if output.path.suffix.lower() == ".xlsx" and output.path.is_file():
        from zipfile import BadZipFile, ZipFile

        with suppress(OSError, BadZipFile), ZipFile(output.path) as old, ZipFile(io.BytesIO(content)) as new:
            sums = [{part.filename: part.CRC for part in each.infolist()} | {_DATES: 0} for each in (old, new)]
            if sums[0] == sums[1]:
                content = output.path.read_bytes()
    output.write(content)


def _is_own_file(book: Book, path: Path) -> bool:
    """Whether the book was read from this file, and still has its comments."""
    with suppress(OSError, InputError):
        if book.origin.folder and path.samefile(book.origin.folder / Path(book.origin.name).name):
            return formats.load(path, draft=True).origin.comments == book.origin.comments
    return False


def holds_more_than_a_book(path: Path) -> bool:
    if kind_to_write(str(path)) == ".xlsx" and path.is_file():
        with suppress(InputError):
            return bool(formats.left_behind(formats.read_file(path), str(path), path.absolute().parent))
    return False


def file_content(book: Book, extension: str) -> bytes:
    """The book as a new file, in colour if it is a workbook."""
    return formats.to_bytes(book, extension, _statuses(book) if extension == ".xlsx" else None)


def save_changed(book: Book, source: Path, output: Output | Path) -> tuple[str, ...]:
    """Write a changed book to `output`, keeping what can be kept of `source`, the file that it was read from.

    Gives sentences for what `output` lacks. Nobody can be asked here, so a change that would lose something of
    `source` itself is refused.
    """
    if isinstance(output, Path):
        output = reserve_book(Outputs(force=True, reads=rule_sources(book)), output)
    target = output.path
    if str(source) == "-":
        write_book(book, output)
        return ()
    original, name, folder = formats.read_file(source), str(source), source.absolute().parent
    in_place = is_same_file(source, target)

    def write_afresh() -> tuple[str, ...]:
        write_book(replace(book, origin=formats.from_bytes(original, name, folder=folder, draft=True).origin), output)
        return formats.left_behind(original, name, folder)

    if not in_place and kind_to_read(name, original) != kind_to_write(str(target)):
        return write_afresh()
    try:
        content, losses = formats.revise(original, name, book, folder=folder)
    except formats.NeedsNewFile:
        if in_place:
            raise
        return write_afresh()
    if in_place and losses:
        message = _("left as it was, because this change would do the following; save under another name")
        raise InputError(Problem(str(target), message), *losses)
    _write(output, content)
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
