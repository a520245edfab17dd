"""Reading .xlsx, .ods and .xls workbooks as their author sees them.

A library gives the values, and a survey of the file tells where they can't be taken as they stand. Hidden worksheets
are left out. A formula's error, such as #REF!, is kept as text, so that it is never taken for an empty tile.
"""

import io
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from pathlib import Path

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from couloir.base.book import EMPTY, column_name
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import N_, _
from couloir.formats import bounds, sheet
from couloir.formats.keywords import spells_line
from couloir.formats.kinds import OLD_OFFICE_MARK, ZIP_MARK
from couloir.formats.raw_book import Position, RawBook
from couloir.formats.sheet_edit import line_cells
from couloir.formats.sheet_rows import RowReader
from couloir.formats.sheet_size import Sheet
from couloir.formats.workbook_archive import Archive, guarded, listed
from couloir.formats.workbook_survey import SheetSurvey, Values, survey_ods, survey_xlsx

TILE_SHEET = "tiles"  # where a workbook that we wrote keeps the names for its drop-down


def scan(data: bytes, name: str, kind: str, folder: Path | None) -> RawBook:
    if not data.startswith((ZIP_MARK, OLD_OFFICE_MARK)):
        message = _("this is not a workbook; save it as .xlsx, or end its name in .csv or .book if it is text")
        raise InputError(Problem(name, message))
    sheets: list[Sheet] = []
    surveys: list[SheetSurvey] = []

    def where(spot: Position) -> str:
        cell = f"!{column_name(spot.column)}{spot.row}" if spot.row else ""
        return f"{name}:{sheets[spot.sheet].name}{cell}"

    raw = RawBook(name, where)
    reader = RowReader(raw)
    with guarded(name):
        for index, (survey, values) in enumerate(_worksheets(data, name, kind)):
            surveys.append(survey)
            sheets.append(Sheet(survey.name, {}))
            reader.begin_sheet(survey.name)
            if values is None:
                raw.hidden_sheets.append(index)
                continue
            for number, fields in enumerate(_texts(values, survey), 1):
                if cells := reader.row(Position(index, number, 1), fields):
                    sheets[index].rows[number] = cells
    raw = sheet.scan(raw, sheets, folder)
    shown = {index: survey for index, survey in enumerate(surveys) if index not in raw.hidden_sheets}
    _refuse_uncalculated(raw, shown)
    for index, survey in shown.items():
        _check_tiles_in_view(raw, index, survey)
    if raw.problems and not raw.pages:
        raise raw.failure()
    return raw


def _worksheets(data: bytes, name: str, kind: str) -> Iterator[tuple[SheetSurvey, Values | None]]:
    """Each worksheet, with its rows from A1 on, or None if it is hidden."""
    if kind == ".xls":
        from couloir.formats import workbook_xls

        yield from workbook_xls.worksheets(data, name)
        return
    archive = Archive(data, name)
    archive.measure()
    surveys = list(survey_ods(archive) if kind == ".ods" else survey_xlsx(archive))
    # calamine holds each worksheet as a whole rectangle.
    bounds.SHEET_CELLS.check(sum(survey.height * survey.width for survey in surveys), name)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = [tab for tab in workbook.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    for tab, survey in zip(tabs, surveys, strict=True):
        if tab.visible == SheetVisibleEnum.Visible:
            worksheet = workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
            yield survey, worksheet.to_python(skip_empty_area=False, preserve_errors=True)
        else:
            yield survey, None


def _texts(values: Values, survey: SheetSurvey) -> list[list[str]]:
    """What the cells show, row by row. One that lies under a merged cell shows nothing."""
    rows = [[_text(value) for value in row] for row in values]
    for (row, column), text in survey.texts.items():
        rows += [[] for _missing in range(row - len(rows))]
        rows[row - 1] += [""] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = text
    for merged in survey.merged:
        for number, fields in enumerate(rows[merged.top - 1 : merged.bottom], merged.top):
            covered = slice(merged.left - (number > merged.top), merged.right)
            fields[covered] = [""] * len(fields[covered])
    return rows


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _refuse_uncalculated(raw: RawBook, surveys: dict[int, SheetSurvey]) -> None:
    """Alone, since what stands in for the values makes false faults. A sum on a worksheet of notes does no harm."""
    in_book = {page.spot.sheet for page in raw.pages} | {line.spot.sheet for line in raw.lines}
    spots = [
        Position(index, *cell)
        for index, survey in surveys.items()
        for cell, formula in survey.uncalculated.items()
        if index in in_book or spells_line(formula) or not raw.pages
    ]
    if spots:
        message = _(
            "this formula has no cached value; open the workbook in a spreadsheet, recalculate it "
            "(Ctrl+Shift+F9 in LibreOffice) and save it again"
        )
        raw.problems.clear()
        for spot in spots:
            raw.complain(spot, message)
        raise raw.failure()


def _check_tiles_in_view(raw: RawBook, index: int, survey: SheetSurvey) -> None:
    """A blank cell of a page is a tile too, so no row or column of one may be hidden."""
    rows = [row for page in raw.pages if page.spot.sheet == index for row in page.rows]
    if not (survey.merged or survey.hidden_rows or survey.hidden_columns):
        return
    tiles = {row.spot._replace(column=at): word for row in rows for at, word in enumerate(row.words, row.spot.column)}
    for merged in survey.merged:
        if tiles.get(spot := Position(index, merged.top, merged.left), EMPTY) != EMPTY:
            message = _("merged cells may mean one tile or several; unmerge them, and write a tile in each")
            raw.complain(spot, message)
    if hidden := _among({spot.row for spot in tiles}, survey.hidden_rows):
        message = _("hidden rows hold tiles ({names}); show them if they belong to the book, or else delete them")
        first = min(spot for spot in tiles if spot.row == hidden[0])
        raw.complain(first, message.format(names=listed([str(row) for row in hidden])))
    if hidden := _among({spot.column for spot in tiles}, survey.hidden_columns):
        message = _("hidden columns hold tiles ({names}); show them if they belong to the book, or else delete them")
        first = min(spot for spot in tiles if spot.column == hidden[0])
        raw.complain(first, message.format(names=listed([column_name(column) for column in hidden])))


def _among(numbers: set[int], spans: Iterable[range]) -> list[int]:
    ordered = sorted(numbers)
    runs = (ordered[bisect_left(ordered, span.start) : bisect_left(ordered, span.stop)] for span in spans)
    return [number for run in runs for number in run]


def extras(data: bytes, kind: str, raw: RawBook) -> tuple[str, ...]:
    """Sentences for what a workbook holds that is no part of its book."""
    used = {page.spot.sheet for page in raw.pages}
    read = {spot for line in raw.lines for spot in line_cells(line)} | {spot for spot, _text in raw.remarks}
    others = [
        name
        for at, (name, rows) in enumerate(zip(raw.sheet_names, raw.sheets, strict=True))
        if at not in used
        and name != TILE_SHEET
        and any(Position(at, row, column) not in read for row, cells in rows.items() for column in cells)
    ]
    hidden = [raw.sheet_names[at] for at in raw.hidden_sheets if raw.sheet_names[at] != TILE_SHEET]
    found = [
        (N_("The text of these worksheets is left out: {names}."), others),
        (N_("Hidden worksheets are left out: {names}."), hidden),
    ]
    if kind == ".xlsx":
        with guarded(raw.name):
            archive = Archive(data, raw.name)
            tabs = archive.worksheets()
            kinds = {tab: {link.kind for link in archive.links(tab.part).values()} for tab in tabs}
            with_formulas = [tab.name for tab in tabs if re.search(rb"f(?<=[<:]f)[ >/]", archive.read(tab.part))]
        commented, drawn = ([tab.name for tab in tabs if part in kinds[tab]] for part in ("comments", "drawing"))
        found += [
            (N_("The comments of cells are left out, on: {names}."), commented),
            (N_("Pictures and charts are left out, on: {names}."), drawn),
            (N_("Formulas are left out, and only their values kept, on: {names}."), with_formulas),
        ]
    return tuple(_(message).format(names=listed(names)) for message, names in found if names)
