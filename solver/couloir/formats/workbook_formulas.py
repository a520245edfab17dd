"""Which formulas of a workbook a change would leave with a stale value.

We read a formula's stored value and cannot work out a new one. So a formula that could be part of the book, and that
reads a changed cell, must be replaced by its value: otherwise the book would turn into another as soon as a
spreadsheet recalculated it. Any other formula stays, and passes the change on to those that read it in turn.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.dom.minidom import Element

from couloir.formats.keywords import KEYWORDS, key_of
from couloir.formats.references import Block, block, blocks_read
from couloir.formats.workbook_xml import Worksheet, text_of

Place = tuple[str, Block]  # the worksheet's name is casefolded


class Formula(NamedTuple):
    worksheet: Worksheet
    cell: Element
    element: Element
    may_be_read: bool  # as part of the book

    @property
    def fills(self) -> Place:
        """Its cell, or all the cells of an array."""
        return self.worksheet.name.casefold(), block(self.element.getAttribute("ref") or self.cell.getAttribute("r"))

    def reads(self, names: Mapping[str, str]) -> list[Place | None]:
        text = text_of(self.element)
        return list(blocks_read(text, self.worksheet.name, names)) if text else [None]


def formulas_of(worksheet: Worksheet, holds_book: bool) -> Iterator[Formula]:
    for cell, element in worksheet.formulas():
        spells_line = any(key_of(word) in KEYWORDS for word in re.findall(r'"\s*(\w+)\s*:', text_of(element)))
        yield Formula(worksheet, cell, element, holds_book or spells_line)


def stale(formulas: list[Formula], changed: Iterable[Place], names: Mapping[str, str]) -> set[Formula]:
    """The formulas that may give another value. One whose reach cannot be told is taken to read everything."""
    cells: dict[Place, list[Formula]] = defaultdict(list)
    ranges: dict[Place, list[Formula]] = defaultdict(list)
    reached: list[Formula] = []
    for formula in formulas:
        for place in formula.reads(names):
            (reached if place is None else cells[place] if place[1].is_cell else ranges[place]).append(formula)
        if not formula.fills[1].is_cell:  # an array cannot change in part
            ranges[formula.fills].append(formula)
    found: set[Formula] = set()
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
