"""Writing a workbook to draw in: square cells, coloured by their status, each with a drop-down of tile names."""

import io
from collections.abc import Mapping
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from couloir.base.book import Book, Cell, column_name
from couloir.base.i18n import _
from couloir.base.words import fold
from couloir.formats import bounds
from couloir.formats.entries import Entry, entries_of, tile_labels
from couloir.formats.workbook import TILE_SHEET

# Both are 68 pixels: a width counts digits of 7 pixels, and a height counts points.
CELL_WIDTH = 68 / 7
CELL_HEIGHT = 51
# The fill and the text. Safe cells are light, deadly ones darker and blocked ones dark, which shows without colour.
COLOURS = {"safe": ("FFE8F5E0", "FF000000"), "deadly": ("FFF2A49B", "FF000000"), "blocked": ("FF505050", "FFFFFFFF")}


def write(book: Book, statuses: Mapping[Cell, str]) -> bytes:
    entries = list(entries_of(book, in_cells=True))
    bounds.CELL_LETTERS.check(max(len(text) for entry in entries for text in (*entry.words, entry.comment)))
    workbook: Any = Workbook(write_only=True)
    workbook.properties.creator = "couloir"
    for style in _styles():
        workbook.add_named_style(style)
    worksheet = workbook.create_sheet(_("Book"))
    for column in range(1, book.columns + 1):
        worksheet.column_dimensions[column_name(column)].width = CELL_WIDTH
    areas: list[list[int]] = []
    for number, entry in enumerate(entries, 1):
        if entry.row:
            worksheet.row_dimensions[number].height = CELL_HEIGHT
            if entries[number - 2].row:
                areas[-1][1] = number
            else:
                areas.append([number, number])
        worksheet.append(_row(worksheet, entry, statuses))
    _add_drop_down(workbook, worksheet, book, [f"A{top}:{column_name(book.columns)}{end}" for top, end in areas])
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def _styles() -> list[NamedStyle]:
    edge = Side(style="thin", color="FFA0A0A0")
    shared: dict[str, Any] = {
        "alignment": Alignment(horizontal="center", vertical="center", shrink_to_fit=True),
        "border": Border(left=edge, right=edge, top=edge, bottom=edge),
    }
    coloured = [
        NamedStyle(status, Font(name="Calibri", size=10, color=ink), PatternFill("solid", fgColor=fill), **shared)
        for status, (fill, ink) in COLOURS.items()
    ]
    return [
        *coloured,
        NamedStyle("tile", Font(name="Calibri", size=10), **shared),
        NamedStyle("page", Font(name="Calibri", size=12, bold=True)),
        NamedStyle("comment", Font(name="Calibri", size=10, italic=True, color="FF606060")),
    ]


def _row(worksheet: Any, entry: Entry, statuses: Mapping[Cell, str]) -> list[Any]:
    if entry.row:
        places = (Cell(entry.page, column, entry.row) for column in range(1, len(entry.words) + 1))
        styles = [str(statuses.get(cell, "tile")) for cell in places]
    else:
        styles = ["page" if entry.page else "Normal"] * len(entry.words)
    texts = [*zip(entry.words, styles, strict=True), *([(entry.comment, "comment")] if entry.comment else [])]
    return [_cell(worksheet, text, style) for text, style in texts]


def _cell(worksheet: Any, text: str, style: str) -> Any:
    """A Number is stored as a number, as typing it would; nothing is ever stored as a formula."""
    number = text.isascii() and text.isdigit() and len(text) == 1
    cell = WriteOnlyCell(worksheet, int(text) if number else text)
    cell.data_type = "n" if number else "s"
    cell.style = style
    return cell


def _add_drop_down(workbook: Any, worksheet: Any, book: Book, areas: list[str]) -> None:
    """The names are too many for a list written inside the rule, so they stand on a hidden worksheet."""
    names = workbook.create_sheet(TILE_SHEET)
    names.sheet_state = "hidden"
    labels = sorted(tile_labels(book).values(), key=lambda label: (label != ".", not label[0].isalpha(), fold(label)))
    for label in labels:
        names.append([_cell(names, label, "Normal")])
    # Other spellings are tiles too, so the spreadsheet offers the list without enforcing it.
    choices = f"{TILE_SHEET}!$A$1:$A${len(labels)}"
    worksheet.data_validations.append(DataValidation("list", choices, allow_blank=True, sqref=" ".join(areas)))
