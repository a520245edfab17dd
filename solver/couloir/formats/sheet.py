"""Finding the pages in spreadsheet cells, whether they came from a .csv file or from a workbook.

A cell that says `page N` opens an area: the cells below it and to its right, up to the next such cell either way.
`sheet_size` then settles how much of each area is page and how much is padding.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.assemble import TileWords, rules_of
from couloir.formats.keywords import KEYWORDS, holds_text
from couloir.formats.lines import is_heading, is_prose, looks_like_line
from couloir.formats.raw_book import Position, RawBook, RawLine, WrittenPage, keyed_line
from couloir.formats.sheet_labels import numbered_edge, take_labels
from couloir.formats.sheet_rows import is_note, page_cells, page_of_worksheet
from couloir.formats.sheet_size import Cells, PageArea, Sheet, fill_pages


def scan(raw: RawBook, sheets: list[Sheet], folder: Path | None) -> RawBook:
    raw.sheets, raw.sheet_names = [sheet.rows for sheet in sheets], [sheet.name for sheet in sheets]
    known = len(raw.problems)
    readers = [_SheetReader(raw, index, sheet) for index, sheet in enumerate(sheets)]
    if mentions := _contents(raw, readers, folder):
        del raw.problems[known:]
        raw.start_again(mentions)
        readers = [_SheetReader(raw, index, sheet) for index, sheet in enumerate(sheets)]
    if areas := [area for reader in readers for area in reader.areas]:
        fill_pages(raw, areas)
        for reader in readers:
            _check_pageless(raw, reader, folder)
        unlabelled = [page for page in raw.pages if not page.letters and not page.numbers]
        if (index := numbered_edge([[row.words for row in page.rows] for page in unlabelled])) is not None:
            message = _(
                "the numbers along the edge of page {page} look like labels; remove them, or write A, B, C above "
                "the columns that hold tiles"
            )
            raw.complain(unlabelled[index].rows[0].spot, message.format(page=unlabelled[index].number))
    return raw


def _contents(raw: RawBook, readers: list["_SheetReader"], folder: Path | None) -> list[tuple[Position, int]]:
    """The page cells that only mention a page: those with no tiles under them, in a list of pages drawn elsewhere."""
    counts = Counter(page.number for page in raw.pages)
    if len(counts) == len(raw.pages):
        return []
    tiles = TileWords(rules_of(raw, folder)[1])

    def is_drawn(area: PageArea) -> bool:
        words = [word for cells in area.rows.values() for word in cells.values()]
        return area.corner.row == 0 or sum(bool(tiles.get(word)) for word in words) > len(words) / 2

    mentions = []
    for reader in sorted(readers, key=lambda reader: -len(reader.areas)):
        bare = [area.page for area in reader.areas if not is_drawn(area)]
        own = Counter(page.number for page in bare)
        listed = [page for page in bare if counts[page.number] > own[page.number]]
        if listed and len(bare) == len(reader.areas) and not page_of_worksheet(reader.sheet.name):
            listed = bare
        else:  # among real pages, a lone one is more likely an empty page with a wrong number
            spots = {page.spot for page in listed}
            adjoining = {spot._replace(row=spot.row + step) for spot in spots for step in (-1, 1)}
            listed = [page for page in listed if page.spot in adjoining]
        counts.subtract(page.number for page in listed)
        mentions += [(page.spot, page.number) for page in listed]
    return mentions


class _SheetReader:
    def __init__(self, raw: RawBook, index: int, sheet: Sheet) -> None:
        self.raw, self.index, self.sheet = raw, index, sheet
        self.areas: list[PageArea] = []
        self.loose: list[tuple[Position, str]] = []  # the text of a sheet that has no page
        self._open: list[PageArea] = []  # from left to right
        self._widest = 1
        self._note_rows: dict[int, int] = {}
        self._corners: list[int] = []  # the columns of the open areas
        self._is_note = cache(is_note)
        rows = {number: dict(cells) for number, cells in sheet.rows.items()}
        marks = self._take_page_cells(rows)
        if not marks and index not in raw.hidden_sheets and (digits := page_of_worksheet(sheet.name)):
            marks[Position(index, 0, 1)] = digits
        self._has_pages = bool(marks)
        labels = take_labels(rows, list(marks)) if marks else {}
        corners = grouped((corner.row, corner) for corner in marks)
        for number, cells in {0: {}, **rows}.items():
            for corner in corners.get(number, ()):
                self._begin(raw.add_page(corner, marks[corner], labels[corner].letters, labels[corner].numbers))
            self._read_row(number, cells)

    def _take_page_cells(self, rows: dict[int, Cells]) -> dict[Position, str]:
        marks, mentions = {}, dict(self.raw.mentions)
        for number, cells in rows.items():
            for column, digits, last in list(page_cells(cells)) if any(map(self._is_note, cells.values())) else ():
                if (spot := Position(self.index, number, column)) not in mentions:
                    marks[spot] = digits
                for taken in {column, last}:
                    del cells[taken]
        return marks

    def _read_row(self, number: int, cells: Cells) -> None:
        noted = self._take_notes(number, cells) if any(map(self._is_note, cells.values())) else []
        tiles = False
        for column, text in cells.items():
            area = self._area_at(column)
            if area and number > area.top and column >= area.left_edge and not self._is_title(area, cells, text):
                area.rows.setdefault(number, {})[column] = text
                tiles = True
            elif self._has_pages:
                self.raw.add_heading(Position(self.index, number, column), text)
                noted.append(column)
            else:
                self.loose.append((Position(self.index, number, column), text))
        for column in noted:
            if area := self._area_at(column):
                offset = column - area.corner.column
                notes = area.notes if tiles else self._note_rows
                notes[number] = min(offset, notes.get(number, offset))

    def _is_title(self, area: PageArea, cells: Cells, text: str) -> bool:
        """Several words alone at the top of a worksheet that is named after its page."""
        return area.floats and not area.rows and len(cells) == 1 and len(text.split(maxsplit=1)) > 1

    def _area_at(self, column: int) -> PageArea | None:
        nearest = bisect_right(self._corners, column)
        return self._open[nearest - 1] if nearest else None

    def _begin(self, page: WrittenPage) -> None:
        """Open an area, and close those that it lies under."""
        corner = page.spot
        index = bisect_right(self._corners, corner.column)
        start = end = index
        if index and self._open[index - 1].corner.row != corner.row:
            self._widest = max(self._widest, self._open[index - 1].width)
            start -= self._open[index - 1].right_edge >= corner.column
        while end < len(self._open):
            self._widest = max(self._widest, self._open[end].width)
            if self._open[end].corner.column >= corner.column + self._widest:
                break
            end += 1
        for area in self._open[start:end]:
            area.below = corner
        if start and self._open[start - 1].corner.row == corner.row:
            self._open[start - 1].beside = corner
        margin = page.letters[0].column - corner.column if page.letters else 0
        self.areas.append(PageArea(page, self.sheet, self._note_rows, margin=margin))
        self._open[start:end] = [self.areas[-1]]
        self._corners[start:end] = [corner.column]

    def _take_notes(self, number: int, cells: Cells) -> list[int]:
        """Take the comments and the lines such as `route:` out of a row, and give their columns."""
        columns = []
        for column in [column for column, text in cells.items() if self._is_note(text)]:
            spot, text = Position(self.index, number, column), cells.get(column, "")
            area = self._owner(spot)
            if text.startswith("//"):
                if cells.pop(column) != "//":
                    self.raw.add_remark(spot, text[2:])
            elif (line := keyed_line(spot, text)) and self._is_line(line, text, area):
                del cells[column]
                # `Author: Me` may head a sheet, with a date or the like in the next cell.
                heads = not area and line.key in KEYWORDS and KEYWORDS[line.key].everyday and holds_text(line.key)
                alone = heads and line.value and not (self._has_pages and text[0].islower())
                self._add_line(line._replace(page=area.page.number if area else None), {} if alone else cells)
            else:
                continue
            columns.append(column)
        return columns

    def _owner(self, spot: Position) -> PageArea | None:
        """The area that a note speaks of. The newest page cell, if on its left, beats a page that began above."""
        area = self._area_at(spot.column)
        newest = self.areas[-1] if self.areas else None
        if area and newest and area.corner.row < newest.corner.row == spot.row and newest.corner < spot:
            return newest
        return area

    def _is_line(self, line: RawLine, text: str, area: PageArea | None) -> bool:
        """A worksheet of notes may say anything, but a mistyped key must not be passed over."""
        if not self._has_pages:
            is_ours = line.key in KEYWORDS and not is_prose(line) and not (line.french and KEYWORDS[line.key].of_page)
            return is_ours or looks_like_line(text)
        return bool(area and (area.rows or area.corner.row)) or not is_heading(line, text)

    def _add_line(self, line: RawLine, cells: Cells) -> None:
        """A key alone in its cell takes its value from the cells that follow."""
        value, slashes, remark = (line.value, "", "") if holds_text(line.key) else line.value.partition("//")
        if slashes:
            self.raw.add_remark(line.spot, remark)
        following = []
        column = line.spot.column + 1
        while column in cells and not cells[column].startswith("//") and not keyed_line(line.spot, cells[column]):
            if (area := self._area_at(column)) and area.corner.column == column:
                break
            following.append(cells.pop(column))
            column += 1
        if value and following and line.key != "route":
            message = _("{key}: must stand in a cell of its own; put the whole line in one cell, or in double quotes")
            self.raw.complain(line.spot, message.format(key=line.key))
            following = []
        self.raw.add_line(line._replace(value=" ".join([value, *following]).strip(), spill=len(following)))


def _check_pageless(raw: RawBook, reader: _SheetReader, folder: Path | None) -> None:
    """A worksheet of notes is passed over, but not one that looks like a page whose name was mistyped."""
    lists_pages = any(spot.sheet == reader.index for spot, _number in raw.mentions)
    if lists_pages or not reader.loose or not raw.pages[0].rows:
        return
    tiles = TileWords(rules_of(raw, folder)[1])
    spots = [spot for spot, text in reader.loose[: bounds.ROWS.most * bounds.COLUMNS.most] if tiles.get(text)]
    if len(spots) <= len(reader.loose) / 2:
        return
    rows, columns = _span(spot.row for spot in spots), _span(spot.column for spot in spots)
    fits = rows <= len(raw.pages[0].rows) + 1 and 1 < columns <= len(raw.pages[0].rows[0].words)
    if fits or re.search("[0-9]", reader.sheet.name):
        message = _("this worksheet holds tiles but no page; name it as in 'page 2', or hide it to have it left out")
        raw.complain(spots[0], message)


def _span(numbers: Iterable[int]) -> int:
    ordered = sorted(numbers)
    return ordered[-1] - ordered[0] + 1
