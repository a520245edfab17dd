"""Which formulas of a workbook a change would leave with a stale value.

We read a formula's stored value and cannot work out a new one. So a formula that could be part of the book, and that
reads a changed cell, must be replaced by its value: otherwise the book would turn into another as soon as a
spreadsheet recalculated it. Any other formula stays, and passes the change on to those that read it in turn.
No formula is ever rewritten.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.dom.minidom import Element

from couloir.formats.cell_ranges import RANGE, Block, block
from couloir.formats.keywords import spells_line
from couloir.formats.workbook_xml import Worksheet, text_of

Place = tuple[str, Block]  # the worksheet's name is casefolded

_TOKEN = re.compile(
    r'"(?:[^"]|"")*+"|(?<![\w.$])'
    r"(?:(?P<sheet>'(?:[^']|'')++'|(?:\[[0-9]+\])?[\w.]++)!)?"
    rf"(?:(?P<block>{RANGE})(?![\w.(!\[])|(?P<word>[^\W\d][\w.]*+\(?))"
)
# Functions that read more than the cells which their arguments name.
_FAR_SIGHTED = {"INDIRECT(", "OFFSET(", "CELL(", "ROW(", "COLUMN(", "SHEET(", "SHEETS(", "SUMIF(", "AVERAGEIF("}


def _sheet(token: re.Match[str], home: str) -> str:
    name = token["sheet"] or home
    return (name[1:-1].replace("''", "'") if name.startswith("'") else name).casefold()


def lone_range(text: str, home: str) -> tuple[str, str] | None:
    """The worksheet and the range, if the text is no more than an address such as Plan!$B$3:C4."""
    token = _TOKEN.fullmatch(text)
    return (_sheet(token, home), token["block"]) if token and token["block"] else None


def blocks_read(formula: str, home: str, names: Mapping[str, str]) -> Iterator[Place | None]:
    """What a formula on the worksheet `home` reads. None stands for cells that cannot be told from its text."""
    # What is left shows a table's column, a spilled array, or a range between worksheets or between results.
    if re.search(r"[:\[]|#(?![A-Z])", _TOKEN.sub("", formula)):
        yield None
    for token in _TOKEN.finditer(formula):
        word = (token["word"] or "").upper()
        if token["block"]:
            yield _sheet(token, home), block(token["block"])
        elif word in names and names[word].count("$") >= 2 and not re.search(r"[!:][A-Za-z]|[A-Z][0-9]", names[word]):
            yield from blocks_read(names[word], home, {})
        elif word in _FAR_SIGHTED or (word and not word.endswith("(") and word not in ("TRUE", "FALSE")):
            yield None


class CellFormula(NamedTuple):
    worksheet: Worksheet
    cell: Element
    element: Element
    may_be_read: bool  # as part of the book
    first: tuple[Element, Element] | None  # if it was filled down or across: the cell and element that hold the text

    @property
    def fills(self) -> Place:
        """Its cell, or all the cells of an array."""
        array = "" if self.first else self.element.getAttribute("ref")
        return self.worksheet.name.casefold(), block(array or self.cell.getAttribute("r"))

    def reads(self, names: Mapping[str, str]) -> Iterator[Place | None]:
        cell, element = self.first or (self.cell, self.element)
        places = blocks_read(text, self.worksheet.name, names) if (text := text_of(element)) else [None]
        if not self.first:
            yield from places
            return
        # Filled cells stand or fall together. Each is taken to read all that any does, and the first, for its text.
        filled, start = block(element.getAttribute("ref")), block(cell.getAttribute("r"))
        yield self.worksheet.name.casefold(), start
        yield from (place and (place[0], _swept(place[1], start, filled)) for place in places)


def _swept(area: Block, start: Block, filled: Block) -> Block:
    """All that a reference to `area` may become, when its formula is copied from `start` to each cell of `filled`."""
    return Block(*(edge + last - first for edge, first, last in zip(area, start, filled, strict=True)))


def formulas_of(worksheet: Worksheet, holds_book: bool) -> Iterator[CellFormula]:
    pairs = list(worksheet.formulas())
    firsts = {each.getAttribute("si"): (cell, each) for cell, each in pairs if each.hasAttribute("ref")}
    for cell, element in pairs:
        first = firsts.get(element.getAttribute("si")) if element.getAttribute("t") == "shared" else None
        text = text_of(first[1] if first else element)
        yield CellFormula(worksheet, cell, element, holds_book or spells_line(text), first)


def stale(formulas: list[CellFormula], changed: Iterable[Place], names: Mapping[str, str]) -> set[CellFormula]:
    """The formulas that may give another value. One whose reach cannot be told is taken to read everything."""
    cells: dict[Place, list[CellFormula]] = defaultdict(list)
    ranges: dict[Place, list[CellFormula]] = defaultdict(list)
    reached: list[CellFormula] = []
    for formula in formulas:
        for place in formula.reads(names):
            (reached if place is None else cells[place] if place[1].is_cell else ranges[place]).append(formula)
        if not formula.fills[1].is_cell:  # an array cannot change in part
            ranges[formula.fills].append(formula)
    found: set[CellFormula] = set()
    waiting = list(changed)
    while waiting or reached:
        if waiting:
            sheet, area = waiting.pop()
            reached += cells.pop((sheet, area), [])
            for readers in (ranges,) if area.is_cell else (ranges, cells):
                for place in [place for place in readers if place[0] == sheet and place[1].meets(area)]:
                    reached += readers.pop(place)
        elif (formula := reached.pop()) not in found:
            found.add(formula)
            waiting += [] if formula.may_be_read else [formula.fills]
    return found
