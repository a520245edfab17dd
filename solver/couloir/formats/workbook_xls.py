"""The worksheets of an .xls workbook. xlrd tells everything but which cells hold formulas."""

import io
import re
import struct
from collections.abc import Iterator
from typing import Any

import xlrd

from couloir.base.i18n import N_
from couloir.formats import foreign
from couloir.formats.cell_ranges import Block
from couloir.formats.workbook_survey import PLACEHOLDERS, SheetSurvey, Values

# The records of the file that are looked at. RECALCID names the engine that calculated it, if any did.
_FORMULA, _END, _BOUNDSHEET, _RECALCID = 0x06, 0x0A, 0x85, 0x1C1
_QUOTE = re.compile(r"\x17.[\0\1]", re.DOTALL)  # what opens a text in a formula


def worksheets(data: bytes, name: str) -> Iterator[tuple[SheetSurvey, Values | None]]:
    log = io.StringIO()
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=log
        )
    except Exception as error:
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise foreign.refusal(name, N_("a password-protected document")) from None
        raise
    container = xlrd.compdoc.CompDoc(data, logfile=log)
    stream = container.get_named_stream("Workbook") or container.get_named_stream("Book")
    head = list(_records(stream, 0))
    # Before Excel 97, no file named its engine.
    calculated = book.biff_version < 80 or any(kind == _RECALCID for kind, _body in head)
    starts = [int.from_bytes(body[:4], "little") for kind, body in head if kind == _BOUNDSHEET and body[5] == 0]
    for index, start in enumerate(starts):
        sheet = book.sheet_by_index(index)
        survey = _survey(sheet)
        values = [[_value(cell) for cell in row] for row in sheet.get_rows()]
        for row, column, formula in () if calculated else _formulas(stream, start):
            if str(values[row][column]) in PLACEHOLDERS:
                survey.uncalculated[row + 1, column + 1] = formula
        yield survey, None if sheet.visibility else values
        book.unload_sheet(index)


def _survey(sheet: Any) -> SheetSurvey:
    """xlrd counts from 0, and leaves the last row and column out of a range."""
    rows = sorted(at for at, row in sheet.rowinfo_map.items() if row.hidden or not row.height)
    columns = sorted(at for at, column in sheet.colinfo_map.items() if column.hidden or not column.width)
    return SheetSurvey(
        sheet.name,
        hidden_rows=[range(at + 1, at + 2) for at in rows],
        hidden_columns=[range(at + 1, at + 2) for at in columns],
        merged=[Block(top + 1, left + 1, bottom, right) for top, bottom, left, right in sheet.merged_cells],
    )


def _value(cell: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value


def _records(stream: bytes, start: int) -> Iterator[tuple[int, bytes]]:
    kind = 0
    while kind != _END:
        kind, length = struct.unpack_from("<HH", stream, start)
        yield kind, stream[start + 4 : start + 4 + length]
        start += 4 + length


def _formulas(stream: bytes, start: int) -> Iterator[tuple[int, int, str]]:
    """The row and column of each. It is stored compiled, so only the beginnings of its texts are made legible."""
    for kind, body in _records(stream, start):
        if kind == _FORMULA:
            row, column = struct.unpack_from("<HH", body)
            yield row, column, _QUOTE.sub('"', body[22:].decode("latin-1"))
