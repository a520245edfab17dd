"""Reading .xlsx workbooks with openpyxl, after a quick look at the archive to see that it is within bounds."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from couloir.book import EMPTY, column_name
from couloir.errors import InputError, Problem
from couloir.formats import bounds, sheet
from couloir.formats.decoding import OLD_OFFICE_MARK, ZIP_MARK
from couloir.formats.manuscript import Manuscript, Spot
from couloir.formats.sheet_intake import Intake, page_of_worksheet
from couloir.formats.sheet_size import Cells, Sheet
from couloir.i18n import _

# A pattern that begins with a fixed text is searched for many times faster.
_FORMULA = re.compile(rb"f(?<=[<:]f)[ >/]")
_MERGED = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]{1,3})([0-9]{1,7}):")
_PAGES = [re.compile(rb'%s (?<=[>"][Pp]....)([0-9]{1,7})[<"]' % word) for word in (b"age", b"AGE")]
_WORKSHEET = re.compile(rb"[<:]sheetData[ >/]")


@dataclass(frozen=True)
class _Part:
    """What a look at a worksheet's XML shows, which openpyxl's streaming reader does not tell."""

    has_formulas: bool = False
    merged: tuple[str, ...] = ()  # the top-left cell of each block


def scan(data: bytes, name: str, folder: Path | None) -> Manuscript:
    titles: list[str] = []

    def where(spot: Spot) -> str:
        cell = f"!{column_name(spot.column)}{spot.row}" if spot.row else ""
        return f"{name}:{titles[spot.sheet]}{cell}"

    script = Manuscript(name, where)
    _check_signature(data, name)
    with guarded(name):
        parts, pages = _survey(data, name)
        worksheets = open_workbook(data, values=True).worksheets
        titles += [worksheet.title for worksheet in worksheets]
        formulas = cache(lambda: open_workbook(data, values=False).worksheets)
        named = sum(bool(page_of_worksheet(title)) for title in titles)
        sheets, intake = [], Intake(script, max(pages, named))
        for index, worksheet in enumerate(worksheets):
            rows, unvalued = _cells(worksheet, index, intake)
            sheets.append(Sheet(worksheet.title, rows, hidden=worksheet.sheet_state != "visible"))
            if unvalued and parts[part_name(worksheet)].has_formulas:
                _check_formulas(script, index, formulas()[index], unvalued)
    sheet.scan(script, sheets, folder)
    _check_merged(script, [parts[part_name(worksheet)] for worksheet in worksheets])
    if script.problems and not script.pages:
        raise script.failure()
    return script


def open_workbook(data: bytes, *, values: bool) -> Any:
    """As `load_workbook`, but with no size for any worksheet.

    Some programs declare a wrong size, and where none is declared openpyxl parses the whole worksheet to look for one.
    So it is shown blank worksheets while it opens them.
    """
    from openpyxl.reader.excel import ExcelReader

    class Reader(ExcelReader):
        def read_worksheets(self) -> None:
            workbook: Any = self.wb
            workbook._archive = SimpleNamespace(open=lambda _name: io.BytesIO(b"<blank/>"))
            super().read_worksheets()
            workbook._archive = self.archive

    reader = Reader(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    reader.read()
    return reader.wb


def part_name(worksheet: Any) -> str:
    return str(worksheet._worksheet_path)


@contextmanager
def guarded(name: str) -> Iterator[None]:
    """openpyxl and zipfile meet a damaged file with every kind of exception, and an unusual one with warnings."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        message = _("this workbook is damaged or cut short; copy it again, or open it and save it as .xlsx")
        raise InputError(Problem(name, message)) from error


def _check_signature(data: bytes, name: str) -> None:
    if data.startswith(OLD_OFFICE_MARK):
        message = _("this is an old or password-protected Excel file; save it as .xlsx, with no password")
    elif not data:
        message = _("the file is empty; a book needs a line such as 'page 2', then its rows")
    elif not data.startswith(ZIP_MARK):
        message = _("this is not a workbook; save it as .xlsx, or end its name in .csv or .book if it is text")
    else:
        return
    raise InputError(Problem(name, message))


def _survey(data: bytes, name: str) -> tuple[dict[str, _Part], int]:
    """The parts, and how many pages they name.

    zipfile never gives more bytes than an entry declares, so the declared sizes can be trusted as bounds.
    """
    bounds.WORKBOOK_PARTS.check(data.count(b"PK\x01\x02"), name)
    parts, tags, values = {}, 0, 0
    pages: set[bytes] = set()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        bounds.UNPACKED_BYTES.check(sum(entry.file_size for entry in archive.infolist()), name)
        for entry in archive.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(entry.filename)
            with archive.open(entry) as stream:
                content = stream.read(entry.file_size)
            if not content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<") and content[:200].strip():
                continue
            content = content.replace(b"\0", b"")  # so that the searches below see UTF-16 too
            if b"<!ENTITY" in content:  # entities unpack without bound, and no spreadsheet writes them
                raise zipfile.BadZipFile(entry.filename)
            tags += content.count(b"<")
            values += content.count(b"</v>") + content.count(b"</is>")
            bounds.WORKBOOK_TAGS.check(tags, name)
            bounds.FILLED_CELLS.check(values, name)
            for pattern in _PAGES:
                pages.update(match[1] for match in islice(pattern.finditer(content), 2 * bounds.PAGES.most))
            bounds.PAGES.check(len(pages), name)
            if not _WORKSHEET.search(content, 0, 1_000_000):
                bounds.PART_BYTES.check(len(content), name)
            elif len(content) > bounds.ROW_BYTES.most:  # openpyxl holds a whole row in memory
                bounds.ROW_BYTES.check(max(map(len, content.split(b"row>"))), name)
            found = _MERGED.findall(content) if b"mergeCell" in content else []
            merged = tuple((letters + digits).decode() for letters, digits in found)
            parts[entry.filename] = _Part(bool(_FORMULA.search(content)), merged)
    return parts, len(pages)


def _cells(worksheet: Any, index: int, intake: Intake) -> tuple[dict[int, Cells], set[tuple[int, int]]]:
    """The text of a worksheet's cells, and the rows and columns of those that are present with no value."""
    from openpyxl.cell.read_only import EMPTY_CELL

    intake.begin_sheet(worksheet.title)
    rows, unvalued = {}, set()
    for number, row in enumerate(worksheet.iter_rows(), 1):
        fields = [""] * len(row)
        for cell in row:
            if cell is EMPTY_CELL:
                continue
            if cell.value is not None:
                fields[cell.column - 1] = str(cell.value)
            elif cell.data_type != "str":  # which a formula has when its value is the empty text
                unvalued.add((number, cell.column))
        if cells := intake.row(Spot(index, number, 1), fields):
            rows[number] = cells
    return rows, unvalued


def _check_formulas(script: Manuscript, index: int, worksheet: Any, unvalued: set[tuple[int, int]]) -> None:
    for number, row in enumerate(worksheet.iter_rows(values_only=True), 1):
        for column, formula in enumerate(row, 1):
            if formula is not None and (number, column) in unvalued:
                message = _("this formula has no cached value; open the workbook in a spreadsheet and save it again")
                script.complain(Spot(index, number, column), message)


def _check_merged(script: Manuscript, parts: list[_Part]) -> None:
    merged = {(index, address) for index, part in enumerate(parts) for address in part.merged}
    for row in (row for page in script.pages for row in page.rows) if merged else ():
        for column, word in enumerate(row.words, row.spot.column):
            if word != EMPTY and (row.spot.sheet, f"{column_name(column)}{row.spot.row}") in merged:
                message = _("merged cells may mean one tile or several; unmerge them, and write a tile in each")
                script.complain(row.spot._replace(column=column), message)
