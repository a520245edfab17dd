"""Saving a changed book over its author's file, keeping all else that the file holds.

There are two steps. If pages were added, removed or resized, the file is first given the new pages. Then the tiles
and lines that still differ are changed where they stand. Each result is read back before it is trusted.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from couloir.base.book import Book
from couloir.base.decoding import decode
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.formats.assemble import assemble, tidied
from couloir.formats.changes import Moves, shape
from couloir.formats.kinds import WORKBOOKS, kind_to_read
from couloir.formats.loading import from_bytes, scan
from couloir.formats.raw_book import RawBook
from couloir.formats.renumbering import origin_following

if TYPE_CHECKING:
    from couloir.formats.sheet_edit import Editor


class Revision(NamedTuple):
    """A file's new content. `losses` tells, in sentences for the author, whatever of the old one it does not keep."""

    content: bytes
    losses: tuple[str, ...] = ()


class NeedsNewFile(InputError):
    """The change can't be made in the author's workbook. The book can still be written afresh, under another name."""


class _File(NamedTuple):
    content: bytes
    raw: RawBook
    book: Book


def revise(
    original: bytes, name: str, book: Book, *, numbers: Sequence[int | None] | None = None, folder: Path | None = None
) -> Revision:
    """The original file, changed as little as possible so that it reads as `book`.

    `numbers` gives each page's number in the original, or None for a new page, so that what the author wrote around
    a page follows it. Without it, a page is the one that had its number.
    """
    folder = folder or book.origin.folder
    raw = scan(original, name, folder)
    file = _File(original, raw, assemble(raw, folder, draft=True))
    new = tidied(replace(book, origin=replace(file.book.origin, folder=book.origin.folder or folder)))
    moves = _moves(file.book, new, numbers)
    if new == file.book and _in_place(moves, new):
        return Revision(original)
    kind = kind_to_read(name, original)
    if kind in (".ods", ".xls"):
        message = _("a {kind} workbook is read but not changed; save it as .xlsx, or convert it")
        raise InputError(Problem(name, message.format(kind=kind)))
    from couloir.formats.sheet_edit import FormulasInTheWay

    try:
        return _first_that_reads_back(file, kind, new, moves)
    except FormulasInTheWay:
        message = _(
            "left as it was, because this change would move cells in a workbook that holds formulas; "
            "save the book as a new file, such as {other}"
        )
        other = _("{name}-new.xlsx").format(name=Path(name).stem)
        raise NeedsNewFile(Problem(name, message.format(other=other))) from None


def _first_that_reads_back(file: _File, kind: str, new: Book, moves: Moves) -> Revision:
    original, name = file.content, file.raw.name
    reasons: tuple[Problem, ...] = ()
    for content, losses in _attempts(file, kind, new, moves):
        try:
            if from_bytes(content, name, folder=new.origin.folder, draft=True) != new:
                continue
        except InputError as error:
            reasons = error.problems
            continue
        if kind not in WORKBOOKS and (encoding := decode(original, name).encoding) != decode(content, name).encoding:
            message = _("The file becomes UTF-8, because its encoding ({encoding}) lacks a letter that is needed.")
            losses += (message.format(encoding=encoding),)
        return Revision(content, losses)
    raise InputError(Problem(name, _("left as it was, because it would not read back as the changed book")), *reasons)


def _moves(old: Book, new: Book, numbers: Sequence[int | None] | None) -> Moves:
    pairs = zip(new.page_numbers if numbers is None else numbers, new.page_numbers, strict=True)
    moves = {before: after for before, after in pairs if before is not None and before in old.page_numbers}
    # If no page is left, the new ones take the places of the old.
    return moves or dict(zip(old.page_numbers, new.page_numbers, strict=False))


def _in_place(moves: Moves, book: Book) -> bool:
    return list(moves) == list(moves.values()) == list(book.page_numbers)


def _attempts(file: _File, kind: str, new: Book, moves: Moves) -> Iterator[Revision]:
    """Versions of the file that should read as the new book, the least changed first."""
    from couloir.formats import json_book, sheet_edit, sheet_pages, text_edit

    same_pages = shape(file.book) == shape(new) and _in_place(moves, new)
    if kind == ".json":
        source = decode(file.content, file.raw.name)
        content = json_book.rewrite(source.content, replace(new, origin=origin_following(new.origin, moves.get)))
        yield Revision(source.encode(content.replace("\n", source.line_end)))
    elif kind == ".book":
        if not same_pages:
            source = decode(file.content, file.raw.name)
            file = _reread(source.encode(text_edit.with_pages(source, file.raw, new, moves)), file)
        source = decode(file.content, file.raw.name)
        yield Revision(source.encode(text_edit.edit(source, file.raw, file.book, new)))
    elif same_pages:
        yield from _with_cells(file, kind, new, ())
    else:
        for way in sheet_pages.Rearrangement:
            editor = _editor(file, kind)
            try:
                sheet_pages.lay_out(editor, file.raw, file.book, new, moves, way)
                midway = _reread(editor.content(), file)
            except (InputError, sheet_edit.NoRoom):
                continue
            if shape(midway.book) == shape(new):
                yield from _with_cells(midway, kind, new, (*way.losses(), *editor.losses()))


def _with_cells(file: _File, kind: str, new: Book, losses: tuple[str, ...], under: bool = False) -> Iterator[Revision]:
    from couloir.formats import sheet_edit

    edits = sheet_edit.cell_edits(file.raw, file.book, new, under=under)
    if not edits:
        yield Revision(file.content, losses)
    for cells in (edits, sheet_edit.dots_for_blanks(file.raw) | edits):
        editor = _editor(file, kind)
        editor.put(cells)
        yield Revision(editor.content(), (*losses, *editor.losses()))
    if not under:
        with suppress(InputError, sheet_edit.NoRoom):
            editor = _editor(file, kind)
            # Once its blanks are dots, the new rows can't be taken for part of a page.
            editor.put(sheet_edit.dots_for_blanks(file.raw))
            file, losses = _reread(editor.content(), file), (*losses, *editor.losses())
            if sheet_edit.open_rows(editor := _editor(file, kind), file.raw, file.book, new):
                opened = _reread(editor.content(), file)
                yield from _with_cells(opened, kind, new, (*losses, *editor.losses()), under=True)


def _editor(file: _File, kind: str) -> "Editor":
    if kind == ".xlsx":
        from couloir.formats.workbook_edit import WorkbookEditor

        return WorkbookEditor(file.content, file.raw)
    from couloir.formats.delimited import TextEditor

    return TextEditor(decode(file.content, file.raw.name), file.raw.name, kind)


def _reread(content: bytes, file: _File) -> _File:
    folder = file.book.origin.folder
    raw = scan(content, file.raw.name, folder)
    return _File(content, raw, assemble(raw, folder, draft=True, midway=True))


def left_behind(original: bytes, name: str, folder: Path | None = None) -> tuple[str, ...]:
    """Sentences for what a file holds besides its book, and so would be missing from one written afresh."""
    kind = kind_to_read(name, original)
    if kind not in WORKBOOKS:
        return ()
    from couloir.formats.workbook import extras

    return extras(original, kind, scan(original, name, folder))
