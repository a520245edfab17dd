"""Reading the cells of .xlsx, .ods and .xls workbooks, row by row, so that one past a limit is refused early.

Only values are read: no style can make a workbook unreadable. A formula's error, such as #REF!, is kept as text,
so that it is reported and never taken for an empty tile.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from couloir.base.book import EMPTY, column_name
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import N_, _
from couloir.formats import bounds, foreign, sheet
from couloir.formats.raw_book import Position, RawBook
from couloir.formats.references import position
from couloir.formats.sheet_edit import line_cells
from couloir.formats.sheet_rows import RowReader, page_of_worksheet
from couloir.formats.sheet_size import Sheet
from couloir.formats.workbook_archive import Archive, guarded, listed, local

TILE_SHEET = "tiles"  # where a workbook that we wrote keeps the names for its drop-down

_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f]|005[Ff])_")


@dataclass
class _Cells:
    """What the reader of any kind of workbook fills in."""

    raw: RawBook
    sheets: list[Sheet]
    reader: RowReader
    merged: set[Position] = field(default_factory=set)  # the top-left cell of each block

    def begin(self, name: str, hidden: bool) -> None:
        self.sheets.append(Sheet(name, {}, hidden))
        self.reader.begin_sheet(name)

    def spot(self, row: int, column: int) -> Position:
        return Position(len(self.sheets) - 1, row, column)

    def add_row(self, number: int, texts: dict[int, str]) -> None:
        bounds.SHEET_CELLS.check(number, self.raw.name)
        fields = [texts.get(column, "") for column in range(1, max(texts, default=0) + 1)]
        if cells := self.reader.row(self.spot(number, 1), fields):
            self.sheets[-1].rows[number] = cells

    def lacks_value(self, row: int, column: int) -> None:
        message = _("this formula has no cached value; open the workbook in a spreadsheet and save it again")
        self.raw.complain(self.spot(row, column), message)


def scan(data: bytes, name: str, kind: str, folder: Path | None) -> RawBook:
    sheets: list[Sheet] = []

    def where(spot: Position) -> str:
        cell = f"!{column_name(spot.column)}{spot.row}" if spot.row else ""
        return f"{name}:{sheets[spot.sheet].name}{cell}"

    raw = RawBook(name, where)
    if not data:
        raise InputError(Problem(name, _("the file is empty; a book needs a line such as 'page 2', then its rows")))
    if not data.startswith((foreign.ZIP_MARK, foreign.OLD_OFFICE_MARK)):
        message = _("this is not a workbook; save it as .xlsx, or end its name in .csv or .book if it is text")
        raise InputError(Problem(name, message))
    cells = _Cells(raw, sheets, RowReader(raw))
    with guarded(data, name):
        {".xlsx": _read_xlsx, ".ods": _read_ods, ".xls": _read_xls}[kind](data, cells)
    raw = sheet.scan(raw, sheets, folder)
    for row in (row for page in raw.pages for row in page.rows) if cells.merged else ():
        for column, word in enumerate(row.words, row.spot.column):
            if word != EMPTY and row.spot._replace(column=column) in cells.merged:
                message = _("merged cells may mean one tile or several; unmerge them, and write a tile in each")
                raw.complain(row.spot._replace(column=column), message)
    if raw.problems and not raw.pages:
        raise raw.failure()
    return raw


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
    found = [(N_("The text of these worksheets is left out: {names}."), others)]
    if kind == ".xlsx":
        with guarded(data, raw.name):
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


def _elements(archive: Archive, part: str, *tags: str) -> Iterator[Element]:
    """The elements with these names, each forgotten once it has been looked at."""
    with archive.zip.open(archive.entries[part]) as stream:
        for _event, element in iterparse(stream):
            if local(element.tag) in tags:
                yield element
                element.clear()


def _read_xlsx(data: bytes, cells: _Cells) -> None:
    archive = Archive(data, cells.raw.name)
    pages, tabs = archive.measure(), archive.worksheets()
    cells.reader.announced = max(pages, sum(bool(page_of_worksheet(tab.name)) for tab in tabs))
    parts = [link.part for link in archive.links(archive.main_part()).values() if link.kind == "sharedStrings"]
    shared = [_rich_text(item) for part in parts if part in archive.entries for item in _elements(archive, part, "si")]
    for tab in tabs:
        cells.begin(tab.name, tab.hidden)
        number = 0
        for element in _elements(archive, tab.part, "row", "mergeCell"):
            if local(element.tag) == "mergeCell":
                cells.merged.add(cells.spot(*position(element.attrib["ref"].partition(":")[0])))
                continue
            number, column, texts = int(float(element.get("r", number + 1))), 0, {}
            for cell in element:
                column = position(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if (text := _xlsx_text(cell, shared)) is None:
                    cells.lacks_value(number, column)
                elif text:
                    texts[column] = text
            cells.add_row(number, texts)


def _rich_text(item: Element) -> str:
    """Its runs of text, without the guide to pronunciation that may follow them."""
    runs = (run for child in item if local(child.tag) != "rPh" for run in child.iter() if local(run.tag) == "t")
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), "".join(run.text or "" for run in runs))


def _xlsx_text(cell: Element, shared: list[str]) -> str | None:
    """None for a formula that was never worked out."""
    children, kind = {local(child.tag): child for child in cell}, cell.get("t", "n")
    if "is" in children:
        return _rich_text(children["is"])
    value = children["v"].text if "v" in children else None
    if not value:
        return None if "f" in children and not (kind == "str" and "v" in children) else ""
    if kind == "s":
        return shared[int(value)]
    return str(value == "1") if kind == "b" else _number(float(value)) if kind == "n" else value


def _number(value: float) -> str:
    return str(value).removesuffix(".0")


def _read_ods(data: bytes, cells: _Cells) -> None:
    archive = Archive(data, cells.raw.name)
    cells.reader.announced = archive.measure()
    hidden, number = set(), 0
    with archive.zip.open("content.xml") as stream:
        for event, element in iterparse(stream, ("start", "end")):
            tag = local(element.tag)
            if (event, tag) == ("start", "table"):
                cells.begin(_attributes(element)["name"], _attributes(element).get("style-name") in hidden)
                number = 0
            elif (event, tag) == ("end", "style"):
                if any(_attributes(child).get("display") == "false" for child in element):
                    hidden.add(_attributes(element)["name"])
            elif (event, tag) == ("end", "table-row"):
                texts = _ods_row(element, number + 1, cells)
                repeats = int(_attributes(element).get("number-rows-repeated", 1))
                for step in range(1, repeats + 1 if texts else 2):
                    cells.add_row(number + step, texts)
                number += repeats
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {local(key): value for key, value in element.items()}


def _ods_row(row: Element, number: int, cells: _Cells) -> dict[int, str]:
    texts: dict[int, str] = {}
    column = 1
    for cell in row:
        said = _attributes(cell)
        repeats = int(said.get("number-columns-repeated", 1))
        paragraphs = [_ods_text(child) for child in cell if local(child.tag) == "p"]
        text = "\n".join(paragraphs) or said.get("string-value", "")
        if "value" in said and said.get("value-type") != "error":
            text = _number(float(said["value"]))
        if "formula" in said and not paragraphs and "value-type" not in said:
            cells.lacks_value(number, column)
        if said.get("number-columns-spanned", "1") != "1" or said.get("number-rows-spanned", "1") != "1":
            cells.merged.add(cells.spot(number, column))
        if text and local(cell.tag) == "table-cell":
            cells.raw.check(bounds.ROW_CELLS, column + repeats - 1, cells.spot(number, column))
            texts |= dict.fromkeys(range(column, column + repeats), text)
        column += repeats
    return texts


def _ods_text(element: Element) -> str:
    if local(element.tag) in ("s", "tab", "line-break"):
        return " " * min(int(_attributes(element).get("c", 1)), 100)
    return (element.text or "") + "".join(_ods_text(child) + (child.tail or "") for child in element)


def _read_xls(data: bytes, cells: _Cells) -> None:
    import xlrd

    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True, "logfile": io.StringIO()}
    try:
        workbook = xlrd.open_workbook(file_contents=data, **options)
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise foreign.refusal(cells.raw.name, N_("a password-protected document")) from None
        raise
    spell = {
        xlrd.XL_CELL_NUMBER: _number,
        xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.__getitem__,
        xlrd.XL_CELL_BOOLEAN: lambda value: str(bool(value)),
    }
    for index in range(workbook.nsheets):
        worksheet = workbook.sheet_by_index(index)
        cells.begin(worksheet.name, bool(worksheet.visibility))
        cells.merged |= {cells.spot(top + 1, left + 1) for top, _bottom, left, _right in worksheet.merged_cells}
        for number, row in enumerate(worksheet.get_rows(), 1):
            cells.add_row(number, {at: spell.get(cell.ctype, str)(cell.value) for at, cell in enumerate(row, 1)})
        workbook.unload_sheet(index)
