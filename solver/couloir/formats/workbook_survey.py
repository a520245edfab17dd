"""What a verdict needs to know of an .xlsx or .ods worksheet, and calamine does not tell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element

from couloir.formats import bounds
from couloir.formats.cell_ranges import Block, block, position
from couloir.formats.workbook_archive import Archive, local

Values = Sequence[Sequence[object]]

# What a program stores for a formula, when it writes one without working it out.
PLACEHOLDERS = ("", "0", "0.0")
_YES = ("1", "true")


@dataclass
class SheetSurvey:
    """Cells are given by row and column, counted from 1."""

    name: str = ""
    height: int = 0  # as far as any cell holds something
    width: int = 0
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[Block] = field(default_factory=list)
    uncalculated: dict[tuple[int, int], str] = field(default_factory=dict)  # with the text of the formula
    texts: dict[tuple[int, int], str] = field(default_factory=dict)  # of the cells that calamine misreads

    def reach(self, row: int, column: int) -> None:
        self.height = max(self.height, row)
        self.width = max(self.width, column)


def asks_for_calculation(settings: Mapping[str, str]) -> bool:
    """Whether these attributes of <calcPr> say that the stored values were not worked out."""
    asks = settings.get("fullCalcOnLoad") in _YES or settings.get("calcOnSave") in ("0", "false")
    return asks and settings.get("calcCompleted") not in _YES


def survey_xlsx(archive: Archive) -> Iterator[SheetSurvey]:
    doubtful = any(asks_for_calculation(each.attrib) for each in archive.elements(archive.main_part(), "calcPr"))
    for tab in archive.worksheets():
        survey, number = SheetSurvey(tab.name), 0
        for element in archive.elements(tab.part, "col", "row", "mergeCell"):
            tag = local(element.tag)
            hidden = element.get("hidden") in _YES or float(element.get("ht") or element.get("width") or 1) == 0
            if tag == "mergeCell":
                survey.merged.append(block(element.attrib["ref"]))
            elif tag == "row":
                number = int(element.get("r", number + 1))
                survey.hidden_rows += [range(number, number + 1)] if hidden else []
                _xlsx_row(element, number, survey, doubtful)
            elif hidden:
                survey.hidden_columns.append(range(int(element.attrib["min"]), int(element.attrib["max"]) + 1))
        yield survey


def _xlsx_row(row: Element, number: int, survey: SheetSurvey, doubtful: bool) -> None:
    column = 0
    for cell in row:
        number, column = position(cell.attrib["r"]) if "r" in cell.attrib else (number, column + 1)
        if not (parts := {local(child.tag): child.text or "" for child in cell}):
            continue
        survey.reach(number, column)
        value, kind = parts.get("v", ""), cell.get("t")
        if kind == "inlineStr" and "is" not in parts:
            survey.texts[number, column] = value
        if "f" in parts and "is" not in parts:
            is_stored = value or (kind == "str" and "v" in parts)
            if not is_stored or (doubtful and value and value in PLACEHOLDERS and kind not in ("s", "b")):
                survey.uncalculated[number, column] = parts["f"]


def survey_ods(archive: Archive) -> Iterator[SheetSurvey]:
    survey, row, column = SheetSurvey(), 1, 1
    for element in archive.elements("content.xml", "table-column", "table-row", "table"):
        tag, said = local(element.tag), _attributes(element)
        hidden = said.get("visibility", "visible") != "visible"
        if tag == "table-column":
            columns = range(column, column + int(said.get("number-columns-repeated", 1)))
            survey.hidden_columns += [columns] if hidden else []
            column = columns.stop
        elif tag == "table-row":
            rows = range(row, row + int(said.get("number-rows-repeated", 1)))
            survey.hidden_rows += [rows] if hidden else []
            _ods_row(element, rows, survey, archive.name)
            row = rows.stop
        else:
            if "name" in said:  # a table with no name is the cache of a link, and no worksheet
                survey.name = said["name"]
                yield survey
            survey, row, column = SheetSurvey(), 1, 1


def _attributes(element: Element) -> dict[str, str]:
    return {local(key): value for key, value in element.items()}


def _ods_row(row: Element, rows: range, survey: SheetSurvey, name: str) -> None:
    columns = range(1, 1)
    for cell in row:
        said = _attributes(cell)
        columns = range(columns.stop, columns.stop + int(said.get("number-columns-repeated", 1)))
        height, width = (int(said.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if height * width > 1:
            survey.merged.append(Block(rows[0], columns[0], rows[0] + height - 1, columns[0] + width - 1))
        if not (len(cell) or any("value" in key or key == "formula" for key in said)):
            continue
        survey.reach(rows[-1], columns[-1])
        bounds.SHEET_CELLS.check(survey.height * survey.width, name)
        paragraphs = [child for child in cell if local(child.tag) == "p"]
        value = next((said[key] for key in said if key.endswith("value")), "")
        if "formula" in said and not paragraphs and value in PLACEHOLDERS and "string-value" not in said:
            survey.uncalculated[rows[0], columns[0]] = said["formula"]
        # calamine skips a text that has no type, and glues to a text its phonetic guide, or a shape drawn on its cell.
        drawn = any(local(child.tag) not in ("p", "annotation") for child in cell)
        if not value and ("value-type" not in said or drawn or cell.find(".//{*}ruby") is not None):
            bounds.FILLED_CELLS.check(len(survey.texts) + len(rows) * len(columns), name)
            survey.texts |= dict.fromkeys(product(rows, columns), "\n".join(map(_shown, paragraphs)))


def _shown(element: Element) -> str:
    tag = local(element.tag)
    if tag in ("ruby-text", "annotation"):
        return ""
    if tag in ("s", "tab", "line-break"):
        return " "
    return (element.text or "") + "".join(_shown(child) + (child.tail or "") for child in element)
