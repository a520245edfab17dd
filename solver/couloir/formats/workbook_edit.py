"""Changing an author's workbook.

Loading and saving with openpyxl would drop drawings and the stored values of formulas. So the XML is edited where it
lies, and every part of the archive that needs no change is copied as it is.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any
from xml.dom.minidom import Document, Element, parseString

from couloir.base.i18n import ngettext
from couloir.formats.cell_ranges import Block, Shift, block, moved
from couloir.formats.raw_book import Position, RawBook
from couloir.formats.sheet_edit import Editor, FormulasInTheWay, NoRoom
from couloir.formats.workbook_archive import Archive, guarded, links_part, listed
from couloir.formats.workbook_formulas import Place, blocks_read, formulas_of, lone_range, stale
from couloir.formats.workbook_survey import asks_for_calculation
from couloir.formats.workbook_xml import Worksheet, named, remove, shift_drawing, shift_ranges, text_of, unset

_CONTENT_TYPES = "[content_types].xml"
# What a new worksheet takes from its model.
_LOOK = ("sheetFormatPr", "cols", "sheetData", "conditionalFormatting", "dataValidations", "pageMargins")
# The elements of a workbook that must follow <calcPr>.
_AFTER_CALCULATION = (
    *("oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes"),
    *("webPublishing", "fileRecoveryPr", "webPublishObjects", "extLst"),
)


def _spot_block(spot: Position) -> Block:
    return Block(spot.row, spot.column, spot.row, spot.column)


class WorkbookEditor(Editor):
    def __init__(self, original: bytes, raw: RawBook) -> None:
        self._documents: dict[str, Document] = {}
        self._as_found: dict[str, str] = {}
        self._drawings: dict[str, bytes] = {}
        self._dropped: set[str] = set()
        with guarded(raw.name):
            self._archive = archive = Archive(original, raw.name)
            self._main = archive.main_part()
            self._sheets = [Worksheet(tab.name, tab.part, self._open(tab.part)) for tab in archive.worksheets()]
            self._charts = [self._open(part) for part in archive.entries if re.search(r"charts/chart[^/]*\.xml$", part)]
            self._workbook = self._open(self._main)
        self._as_found = {part: document.toxml() for part, document in self._documents.items()}
        self._tabs = list(named(self._workbook, "sheet"))  # in their first order, charts included
        by_name = {tab.getAttribute("name"): tab for tab in self._tabs}
        self._tab_of = {sheet: by_name[sheet.name] for sheet in self._sheets}
        self._last_added: dict[int, Element] = {}
        in_book = {page.spot.sheet for page in raw.pages} | {line.spot.sheet for line in raw.lines}
        self._formulas = [each for at, sheet in enumerate(self._sheets) for each in formulas_of(sheet, at in in_book)]
        self._addresses = {each.cell: f"{each.worksheet.name}!{each.cell.getAttribute('r')}" for each in self._formulas}
        self._holds_formulas = bool(self._formulas)
        self._pinned: list[str] = []
        self._overwritten: list[str] = []

    def _open(self, part: str) -> Document:
        if part not in self._documents:
            self._documents[part] = parseString(self._archive.read(part))
            self._as_found[part] = self._documents[part].toxml() if self._as_found else ""
        return self._documents[part]

    def _attached(self, sheet: int, *kinds: str) -> list[str]:
        links = self._archive.links(self._sheets[sheet].part).values()
        return [link.part for link in links if link.kind in kinds and link.part in self._archive.entries]

    def put(self, cells: Mapping[Position, str]) -> None:
        targets = {self._sheets[spot.sheet].cell(spot.row, spot.column): spot for spot in cells}
        self._overwritten += [self._addresses[each.cell] for each in self._formulas if each.cell in targets]
        self._formulas = [each for each in self._formulas if each.cell not in targets]
        for cell, spot in targets.items():
            self._sheets[spot.sheet].fill(cell, cells[spot])
        self._pin([(self._sheets[spot.sheet].name.casefold(), _spot_block(spot)) for spot in cells])

    def _names(self) -> dict[str, str]:
        """What each defined name stands for. One that means several things is left out, and so counts as unknown."""
        pairs = [(each.getAttribute("name").upper(), text_of(each)) for each in named(self._workbook, "definedName")]
        return {name: text for name, text in pairs if sum(name == other for other, _text in pairs) == 1}

    def _pin(self, changed: list[Place]) -> None:
        """Replace by their values the formulas of the book that read these cells, and have the others worked out."""
        found = stale(self._formulas, changed, self._names())
        for formula in (each for each in self._formulas if each in found and each.may_be_read):
            self._pinned.append(self._addresses[formula.cell])
            remove(formula.element)
            unset(formula.cell, "cm")
            if formula.cell.getAttribute("t") == "str":
                formula.worksheet.fill(formula.cell, "".join(map(text_of, named(formula.cell, "v"))))
        self._formulas = [each for each in self._formulas if not (each in found and each.may_be_read)]
        if any(not formula.may_be_read for formula in found):
            self._recalculate_on_opening()

    def _recalculate_on_opening(self) -> None:
        setting = next(named(self._workbook, "calcPr"), None)
        if setting is None:
            root = next(named(self._workbook, "workbook"))
            setting = self._workbook.createElementNS(root.namespaceURI, root.tagName.replace("workbook", "calcPr"))
            later = (each for each in named(root, *_AFTER_CALCULATION) if each.parentNode is root)
            root.insertBefore(setting, next(later, None))
        if not asks_for_calculation(dict(setting.attributes.items())):
            setting.setAttribute("calcCompleted", "1")  # its stored values are real ones, and must still read as such
        setting.setAttribute("fullCalcOnLoad", "1")

    def _references(self) -> Iterator[tuple[Any, str]]:
        """Every text that may name cells, with the worksheet that it is on."""
        homes = [(sheet.document, sheet.name) for sheet in self._sheets if sheet.part not in self._dropped]
        for document, home in homes + [(document, "") for document in (self._workbook, *self._charts)]:
            for each in named(document, "f", "formula", "formula1", "formula2", "definedName", "hyperlink"):
                if (node := each.getAttributeNode("location") or each.firstChild) and node.nodeValue:
                    yield node, home

    def _blocks_read(self, sheet: int) -> list[Block]:
        places = (place for node, home in self._references() for place in blocks_read(node.nodeValue, home, {}))
        return [place[1] for place in places if place and place[0] == self._sheets[sheet].name.casefold()]

    def check_movable(self) -> None:
        if self._holds_formulas:
            raise FormulasInTheWay

    def _move_addresses(self, sheet: str, rows: Shift, columns: Shift) -> None:
        """A print area, a link or the like follows its cells. The formula of a conditional format can't."""
        for node, home in self._references():
            if address := lone_range(node.nodeValue, home):
                if address[0] == sheet:
                    node.nodeValue = node.nodeValue.removesuffix(address[1]) + moved(address[1], rows, columns)
                continue
            for name, area in filter(None, blocks_read(node.nodeValue, home, {})):
                if name == sheet and block(moved(str(area), rows, columns)) != area:
                    raise FormulasInTheWay

    def _rename_addresses(self, names: Mapping[str, str]) -> None:
        for node, _home in self._references():
            places = list(blocks_read(node.nodeValue, "", {}))
            if None in places:
                self.check_movable()
            if any(place and place[0] in names for place in places):
                self.check_movable()
                if not (address := lone_range(node.nodeValue, "")):
                    raise FormulasInTheWay
                node.nodeValue = "'{}'!{}".format(names[address[0]].replace("'", "''"), address[1])

    def anchored_rows(self, sheet: int) -> set[int]:
        documents = [self._sheets[sheet].document, *map(self._open, self._attached(sheet, "comments", "table"))]
        holders = (each for document in documents for each in named(document, "comment", "hyperlink", "table"))
        rows = {block(each.getAttribute("ref")).top for each in holders}
        for merged in (block(each.getAttribute("ref")) for each in named(documents[0], "mergeCell")):
            rows.update(range(merged.top, merged.bottom + 1))
        rows |= {each.fills[1].top for each in self._formulas if each.worksheet is self._sheets[sheet]}
        return rows | {each.top for each in self._blocks_read(sheet)}

    def shift(self, sheet: int, rows: Shift, columns: Shift) -> None:
        if not rows and not columns:
            return
        worksheet = self._sheets[sheet]
        for part in self._attached(sheet, "table"):  # a table lists its columns, and would be refused with more
            table = block(next(named(self._open(part), "table")).getAttribute("ref"))
            if columns(table.right) - columns(table.left) != table.right - table.left:
                raise NoRoom
        if worksheet.moves_under(rows, columns):
            self.check_movable()
            self._move_addresses(worksheet.name.casefold(), rows, columns)
        worksheet.shift(rows, columns)
        for part in self._attached(sheet, "comments", "threadedComment", "table"):
            shift_ranges(self._open(part), rows, columns)
        for part in self._attached(sheet, "drawing", "vmlDrawing"):
            self._drawings[part] = shift_drawing(self._archive.read(part), rows, columns)

    def style(self, spot: Position, model: Position | None) -> None:
        worksheet = self._sheets[spot.sheet]
        cell, is_new_row = None, spot.row not in worksheet.rows
        if model or spot.column in worksheet.cells.get(spot.row, ()):
            cell = worksheet.cell(spot.row, spot.column)
            unset(cell, "s")
        if cell and model and model.row in (source := self._sheets[model.sheet]).rows:
            if (like := source.cells[model.row].get(model.column)) and like.hasAttribute("s"):
                cell.setAttribute("s", like.getAttribute("s"))
            for attribute in filter(source.rows[model.row].hasAttribute, ("ht", "customHeight") if is_new_row else ()):
                worksheet.rows[spot.row].setAttribute(attribute, source.rows[model.row].getAttribute(attribute))

    def cover(self, sheet: int, area: Block, model: Position) -> None:
        self._sheets[sheet].cover(area, _spot_block(model))

    def _free_name(self, name: str, taken: set[str]) -> str:
        options = (name if number == 1 else f"{name[:25]} ({number})" for number in count(1))
        return next(option for option in options if option.casefold() not in taken)

    def rename(self, names: Mapping[int, str]) -> None:
        sheets = {self._sheets[at]: name for at, name in names.items() if self._sheets[at].part not in self._dropped}
        taken = {tab.getAttribute("name").casefold() for tab in named(self._workbook, "sheet")}
        taken -= {sheet.name.casefold() for sheet in sheets}
        wanted = {sheet: self._free_name(name, taken) for sheet, name in sheets.items() if name != sheet.name}
        changes = {sheet.name.casefold(): name for sheet, name in wanted.items()}
        if changes:
            self._rename_addresses(changes)
        for sheet, name in wanted.items():
            sheet.name = name
            self._tab_of[sheet].setAttribute("name", name)

    def _listing(self, part: str) -> list[Element]:
        """The two elements by which the archive knows a part: its link from the workbook, and its content type."""
        ids = [key for key, link in self._archive.links(self._main).items() if link.part == part]
        links = named(self._open(links_part(self._main)), "Relationship")
        types = named(self._open(_CONTENT_TYPES), "Override")
        return [each for each in links if each.getAttribute("Id") in ids] + [
            each for each in types if each.getAttribute("PartName").lower() == f"/{part}"
        ]

    def _drop(self, part: str) -> None:
        self._dropped |= {part, links_part(part)}
        for element in self._listing(part):
            remove(element)

    def remove_if_unused(self, sheet: int) -> None:
        worksheet = self._sheets[sheet]
        if self._attached(sheet, "comments", "drawing", "table") or any(worksheet.formulas()):
            return
        self._dropped.add(worksheet.part)  # its own references do not count
        if self._blocks_read(sheet):
            self._dropped.remove(worksheet.part)
        else:
            self._drop(worksheet.part)
            remove(self._tab_of[worksheet])

    def add_sheet(self, name: str, model: int, *, before: bool) -> int:
        source = self._sheets[model]
        document = parseString(source.document.toxml())
        root = next(named(document, "worksheet"))
        for node in list(root.childNodes):
            if node.localName not in _LOOK:
                root.removeChild(node)
        for row in list(named(root, "row")):
            remove(row)
        number = 1 + max(int(tab.getAttribute("sheetId")) for tab in (*self._tabs, *self._tab_of.values()))
        parts = (f"xl/worksheets/added{each}.xml" for each in count(number))
        part = next(part for part in parts if part not in self._archive.entries and part not in self._documents)
        self._documents[part] = document
        link_id = part.rpartition("/")[2]
        for element in self._listing(source.part):
            copy = self._copy(element, element)
            values = {"Id": link_id, "Target": f"/{part}", "PartName": f"/{part}"}
            for attribute in filter(copy.hasAttribute, values):
                copy.setAttribute(attribute, values[attribute])
        beside = self._tab_of[source]
        tab = self._copy(beside, beside if before else self._last_added.get(model, beside).nextSibling)
        unset(tab, "state")
        name = self._free_name(name, {each.getAttribute("name").casefold() for each in self._tabs if each.parentNode})
        link_attribute = next(key for key, _value in tab.attributes.items() if key.endswith(":id"))
        for attribute, value in (("name", name), ("sheetId", str(number)), (link_attribute, link_id)):
            tab.setAttribute(attribute, value)
        self._sheets.append(Worksheet(name, part, document))
        self._tab_of[self._sheets[-1]] = tab
        if not before:
            self._last_added[model] = tab
        return len(self._sheets) - 1

    def _copy(self, element: Element, following: object) -> Element:
        copy, parent = element.cloneNode(False), element.parentNode
        assert isinstance(copy, Element) and isinstance(parent, Element)
        parent.insertBefore(copy, next((node for node in parent.childNodes if node is following), None))
        return copy

    def losses(self) -> tuple[str, ...]:
        overwritten = ngettext(
            "The formula in {cells} is overwritten, because that cell changes.",
            "The formulas in {cells} are overwritten, because those cells change.",
            len(self._overwritten),
        )
        pinned = ngettext(
            "The formula in {cells} is replaced by its value, because it may read a cell that changes.",
            "The formulas in {cells} are replaced by their values, because they may read a cell that changes.",
            len(self._pinned),
        )
        pairs = ((overwritten, self._overwritten), (pinned, self._pinned))
        return tuple(message.format(cells=listed(cells)) for message, cells in pairs if cells)

    def content(self) -> bytes:
        # The order in which formulas were worked out. Excel rebuilds it if it is missing, and balks if it is stale.
        for link in self._archive.links(self._main).values():
            if link.kind == "calcChain":
                self._drop(link.part)
        places = {tab: str(index) for index, tab in enumerate(named(self._workbook, "sheet"))}
        for element in named(self._workbook, "definedName", "workbookView"):
            for attribute in filter(element.hasAttribute, ("localSheetId", "activeTab", "firstSheet")):
                element.setAttribute(attribute, places.get(self._tabs[int(element.getAttribute(attribute))], "0"))
        changed = dict(self._drawings)
        for part, document in self._documents.items():
            if document.toxml() != self._as_found.get(part):
                for dimension in named(document, "dimension"):  # it may be too small by now, and is optional
                    remove(dimension)
                changed[part] = document.toxml("UTF-8")
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as target:
            for part in dict.fromkeys([*self._archive.entries, *changed]):
                if part not in self._dropped:
                    found = self._archive.entries.get(part)
                    entry = zipfile.ZipInfo(found.filename, found.date_time) if found else zipfile.ZipInfo(part)
                    target.writestr(entry, changed.get(part) or self._archive.read(part), zipfile.ZIP_DEFLATED)
        return stream.getvalue()
