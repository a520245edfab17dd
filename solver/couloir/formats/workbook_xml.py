"""One worksheet's XML, open for change. Elements are matched by local name, and keep their prefixes when written."""

import re
from collections.abc import Iterator
from xml.dom.minidom import Document, Element, Text

from couloir.base.book import column_name
from couloir.formats.cell_ranges import LAST_COLUMN, Block, Shift, block, moved, position

_INSIDE_TABLE = {"row", "c", "f"}  # a search for anything else skips the cells, which are most of a worksheet


def named(parent: Document | Element, *tags: str) -> Iterator[Element]:
    """The elements with these local names, at any depth."""
    for node in list(parent.childNodes):
        if isinstance(node, Element):
            if node.localName in tags:
                yield node
            if node.localName != "sheetData" or _INSIDE_TABLE.intersection(tags):
                yield from named(node, *tags)


def text_of(element: Element) -> str:
    return "".join(node.data for node in element.childNodes if isinstance(node, Text))


def set_text(element: Element, text: str) -> None:
    assert element.ownerDocument
    for node in list(element.childNodes):
        element.removeChild(node)
    element.appendChild(element.ownerDocument.createTextNode(text))


def remove(element: Element) -> None:
    if element.parentNode:
        element.parentNode.removeChild(element)


def unset(element: Element, *attributes: str) -> None:
    for attribute in filter(element.hasAttribute, attributes):
        element.removeAttribute(attribute)


class Worksheet:
    def __init__(self, name: str, part: str, document: Document) -> None:
        self.name, self.part, self.document = name, part, document
        self.table = next(named(document, "sheetData"))
        self.rows: dict[int, Element] = {}
        self.cells: dict[int, dict[int, Element]] = {}
        number = 0
        for row in named(self.table, "row"):
            number, column = int(float(row.getAttribute("r") or number + 1)), 0
            self.rows[number], self.cells[number] = row, {}
            for cell in named(row, "c"):
                column = position(cell.getAttribute("r"))[1] or column + 1
                self.cells[number][column] = cell
        self._write_addresses()

    def _write_addresses(self) -> None:
        for number, row in self.rows.items():
            row.setAttribute("r", str(number))
            unset(row, "spans")
            for column, cell in self.cells[number].items():
                cell.setAttribute("r", f"{column_name(column)}{number}")

    def formulas(self) -> Iterator[tuple[Element, Element]]:
        cells = (cell for row in self.cells.values() for cell in row.values())
        return ((cell, formula) for cell in cells for formula in named(cell, "f"))

    def element(self, tag: str) -> Element:
        prefix = self.table.prefix
        return self.document.createElementNS(self.table.namespaceURI, f"{prefix}:{tag}" if prefix else tag)

    def cell(self, row: int, column: int) -> Element:
        """The cell, which is made if the worksheet does not list it."""
        cells = self.cells.setdefault(row, {})
        if column not in cells:
            parent = self._child(self.table, "row", self.rows, row, str(row))
            self._child(parent, "c", cells, column, f"{column_name(column)}{row}")
        return cells[column]

    def _child(self, parent: Element, tag: str, children: dict[int, Element], number: int, address: str) -> Element:
        if number not in children:
            following = min((other for other in children if other > number), default=0)
            children[number] = self.element(tag)
            children[number].setAttribute("r", address)
            parent.insertBefore(children[number], children.get(following))
        return children[number]

    def fill(self, cell: Element, text: str) -> None:
        """The cell keeps its style, and holds this text in place of its value or formula."""
        for node in list(cell.childNodes):
            cell.removeChild(node)
        unset(cell, "t", "cm", "vm")
        if re.fullmatch("0|[1-9][0-9]{0,8}", text):
            set_text(cell.appendChild(self.element("v")), text)
        elif text:
            cell.setAttribute("t", "inlineStr")
            set_text(cell.appendChild(self.element("is")).appendChild(self.element("t")), text)

    def moves_under(self, rows: Shift, columns: Shift) -> bool:
        """Whether any cell that stays would have another address."""
        kept = (row for row in self.cells if row not in rows.removed)
        return any(rows(row) != row or columns(column) != column for row in kept for column in self.cells[row])

    def shift(self, rows: Shift, columns: Shift) -> None:
        """Move the cells, and whatever the worksheet attaches to them."""
        for number in rows.removed & self.rows.keys():
            remove(self.rows.pop(number))
        self.cells = {rows(at): {columns(column): cell for column, cell in self.cells[at].items()} for at in self.rows}
        self.rows = {rows(number): row for number, row in self.rows.items()}
        self._write_addresses()
        for span in named(self.document, "col") if columns else ():
            # A new column is as wide as the one on its left.
            last = columns(int(span.getAttribute("max")) + 1) - 1
            span.setAttribute("min", str(columns(int(span.getAttribute("min")))))
            span.setAttribute("max", str(min(last, LAST_COLUMN)))
        for tag, shift in (("rowBreaks", rows), ("colBreaks", columns)):
            for page_break in (each for group in named(self.document, tag) for each in named(group, "brk")):
                page_break.setAttribute("id", str(shift(int(page_break.getAttribute("id") or 0) + 1) - 1))
        shift_ranges(self.document, rows, columns)

    def cover(self, area: Block, model: Block) -> None:
        """Extend to an area the drop-downs and conditional formats that a model cell has."""
        for rule in named(self.document, "dataValidation", "conditionalFormatting"):
            ranges = rule.getAttribute("sqref").split()
            blocks = [block(text) for text in ranges]
            if any(each.holds(model) for each in blocks) and not any(each.holds(area) for each in blocks):
                kept = [text for text, each in zip(ranges, blocks, strict=True) if not area.holds(each)]
                rule.setAttribute("sqref", " ".join([*kept, str(area)]))


def shift_ranges(document: Document, rows: Shift, columns: Shift) -> None:
    """Move the ranges of merged cells, comments, drop-downs and the like. One whose rows are all gone goes too."""

    def follow(ranges: str) -> str:
        blocks = ((text, block(text)) for text in ranges.split())
        left = (text for text, each in blocks if rows(each.top) <= rows.end(each.bottom))
        return " ".join(moved(text, rows, columns) for text in left)

    for element in document.getElementsByTagName("*"):
        if element.localName == "sqref":
            set_text(element, follow(text_of(element)) or text_of(element))
        for attribute in filter(element.hasAttribute, ("ref", "sqref")):
            if ranges := follow(element.getAttribute(attribute)):
                element.setAttribute(attribute, ranges)
            elif element.localName in ("dataValidation", "conditionalFormatting", "ignoredError", "protectedRange"):
                group = element.parentNode
                remove(element)
                if isinstance(group, Element):
                    unset(group, "count")
                    if not group.getElementsByTagName("*"):
                        remove(group)


def shift_drawing(content: bytes, rows: Shift, columns: Shift) -> bytes:
    """Move pictures and the boxes of comments. They count from 0, and the boxes' markup is not always sound XML."""

    def corner(match: re.Match[bytes]) -> bytes:
        shift = rows if match[2].lower() == b"row" else columns
        return b"%s%d" % (match[1], shift(int(match[3]) + 1) - 1)

    def box(match: re.Match[bytes]) -> bytes:
        numbers = [int(word) for word in match[2].split(b",")]
        for index, shift in zip((0, 2, 4, 6), (columns, rows, columns, rows), strict=True):
            numbers[index] = shift(numbers[index] + 1) - 1
        return match[1] + b", ".join(b"%d" % number for number in numbers)

    content = re.sub(rb"(<(?:\w+:)?(row|col|Row|Column)>)\s*([0-9]+)", corner, content)
    return re.sub(rb"(<\w+:Anchor>)((?:\s*[0-9]+\s*,){7}\s*[0-9]+)", box, content)
