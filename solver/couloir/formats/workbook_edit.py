"""Changing cells inside an author's workbook.

Loading and saving with openpyxl would drop drawings and the cached values of formulas. So the worksheets' XML is
edited where it lies, and every other part of the archive is copied as it is.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from xml.dom.minidom import Document, Element, parseString

from openpyxl.utils.cell import coordinate_to_tuple

from couloir.book import column_name
from couloir.formats.manuscript import Spot
from couloir.formats.workbook import guarded, open_workbook, part_name

# The order in which formulas were last computed. Excel rebuilds it if it is missing, and balks if it is stale.
CALCULATION_CHAIN = "calcChain.xml"
_CHAIN_MENTION = re.compile(rb"<[^<>]*calcChain\.xml[^<>]*/>")


def edit(original: bytes, name: str, edits: Mapping[Spot, str]) -> bytes:
    stream = io.BytesIO()
    with guarded(name), zipfile.ZipFile(io.BytesIO(original)) as source, zipfile.ZipFile(stream, "w") as target:
        names = [part_name(worksheet) for worksheet in open_workbook(original, values=True).worksheets]
        by_part: dict[str, dict[Spot, str]] = defaultdict(dict)
        for spot, text in edits.items():
            by_part[names[spot.sheet]][spot] = text
        for entry in source.infolist():
            content = source.read(entry)
            if entry.filename in by_part:
                content = _edit_worksheet(content, by_part[entry.filename])
            elif entry.filename.endswith(("[Content_Types].xml", "workbook.xml.rels")):
                content = _CHAIN_MENTION.sub(b"", content)
            if not entry.filename.endswith(CALCULATION_CHAIN):
                target.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _edit_worksheet(content: bytes, edits: Mapping[Spot, str]) -> bytes:
    document = parseString(content)
    table = document.getElementsByTagNameNS("*", "sheetData")[0]
    rows = _numbered(table, "row", int, str)
    for spot, text in sorted(edits.items()):
        row = _child(document, table, "row", rows, spot.row)
        row.setAttribute("r", str(spot.row))
        if row.hasAttribute("spans"):
            row.removeAttribute("spans")
        cells = _numbered(row, "c", lambda address: coordinate_to_tuple(address)[1], _addresser(spot.row))
        cell = _child(document, row, "c", cells, spot.column)
        cell.setAttribute("r", _addresser(spot.row)(spot.column))
        _fill(document, cell, text)
    # The declared size may now be too small, and is optional.
    for dimension in document.getElementsByTagNameNS("*", "dimension"):
        if dimension.parentNode:
            dimension.parentNode.removeChild(dimension)
    return document.toxml("UTF-8")


def _addresser(row: int) -> Callable[[int], str]:
    return lambda column: f"{column_name(column)}{row}"


def _numbered(parent: Element, tag: str, read: Callable[[str], int], spell: Callable[[int], str]) -> dict[int, Element]:
    """The rows of a table or the cells of a row. Those that leave their position unsaid are made to say it."""
    found, number = {}, 0
    for node in parent.childNodes:
        if isinstance(node, Element) and node.localName == tag:
            number = read(node.getAttribute("r")) if node.hasAttribute("r") else number + 1
            node.setAttribute("r", spell(number))
            found[number] = node
    return found


def _child(document: Document, parent: Element, tag: str, children: dict[int, Element], number: int) -> Element:
    if number not in children:
        following = min((other for other in children if other > number), default=0)
        children[number] = _element(document, parent, tag)
        parent.insertBefore(children[number], children.get(following))
    return children[number]


def _element(document: Document, sibling: Element, tag: str) -> Element:
    return document.createElementNS(sibling.namespaceURI, f"{sibling.prefix}:{tag}" if sibling.prefix else tag)


def _fill(document: Document, cell: Element, text: str) -> None:
    """The cell keeps its style, and holds this text in place of its value or formula."""
    for formula in cell.getElementsByTagNameNS("*", "f"):
        if formula.hasAttribute("ref"):
            _freeze_followers(document, formula.getAttribute("si"))
    for node in list(cell.childNodes):
        cell.removeChild(node)
    for attribute in set(cell.attributes.keys()) - {"r", "s"}:
        cell.removeAttribute(attribute)
    if text:
        cell.setAttribute("t", "inlineStr")
        holder = cell.appendChild(_element(document, cell, "is")).appendChild(_element(document, cell, "t"))
        holder.appendChild(document.createTextNode(text))


def _freeze_followers(document: Document, group: str) -> None:
    """Cells that share the formula of a cell which loses it keep their values."""
    for formula in document.getElementsByTagNameNS("*", "f"):
        if group and formula.getAttribute("si") == group and formula.parentNode:
            formula.parentNode.removeChild(formula)
