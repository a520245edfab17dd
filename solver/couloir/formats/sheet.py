"""Finding the pages in spreadsheet cells, whether they came from a .csv file or from a workbook.

A cell that says `page N` opens a plot: the cells below it and to its right, up to the next such cell either way.
`sheet_size` then settles how much of each plot is page and how much is padding.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from couloir.formats import bounds
from couloir.formats.assemble import TileWords, rules_of
from couloir.formats.lines import FIELDS, is_heading, looks_like_line
from couloir.formats.manuscript import Line, Manuscript, Spot, key_and_value, page_digits
from couloir.formats.sheet_intake import is_note, page_of_worksheet
from couloir.formats.sheet_size import Cells, Plot, Sheet, fill_pages
from couloir.i18n import _


def scan(script: Manuscript, sheets: list[Sheet], folder: Path | None) -> Manuscript:
    plots: list[Plot] = []
    others = []
    script.sheets = [sheet.rows for sheet in sheets]
    for index, sheet in enumerate(sheets):
        reader = _SheetReader(script, index, sheet)
        plots += reader.plots
        if not reader.plots:
            others.append(reader)
    if plots:
        fill_pages(script, plots)
        for reader in others:
            _check_pageless(script, reader, folder)
    return script


class _SheetReader:
    def __init__(self, script: Manuscript, index: int, sheet: Sheet) -> None:
        self.script, self.index, self.sheet = script, index, sheet
        self.plots: list[Plot] = []
        self.loose: list[tuple[Spot, str]] = []  # the text of a sheet that has no page
        self._open: list[Plot] = []  # from left to right
        self._widest = 1
        self._note_rows: dict[int, int] = {}
        self._corners: list[int] = []  # the columns of the open plots
        self._is_note = cache(is_note)
        marked = any(self._markers(dict(cells)) for cells in sheet.rows.values())
        if not marked and (digits := page_of_worksheet(sheet.name)):
            self._begin(Spot(index, 0, 1), digits)
        self._has_pages = marked or bool(self.plots)
        for number, cells in sheet.rows.items():
            self._read_row(number, dict(cells))

    def _markers(self, cells: Cells) -> list[tuple[int, str]]:
        """Take the page cells out of a row. The number may stand in the next cell."""
        found = []
        for column in [column for column, text in cells.items() if self._is_note(text)]:
            if digits := page_digits(cells.get(column, "")):
                found.append((column, digits))
                del cells[column]
            elif not cells.get(column, "").strip(": ")[4:] and (
                digits := page_digits(f"{cells.get(column)} {cells.get(column + 1)}")
            ):
                found.append((column, digits))
                del cells[column], cells[column + 1]
        return found

    def _read_row(self, number: int, cells: Cells) -> None:
        noted = []
        if any(map(self._is_note, cells.values())):
            for column, digits in self._markers(cells):
                self._begin(Spot(self.index, number, column), digits)
            noted = self._take_notes(number, cells)
        tiles = False
        for column, text in cells.items():
            plot = self._plot_at(column)
            if plot and plot.corner.row != number and not self._is_title(plot, cells, text):
                plot.rows.setdefault(number, {})[column] = text
                tiles = True
            elif self._has_pages:
                self.script.add_heading(Spot(self.index, number, column), text)
                noted.append(column)
            else:
                self.loose.append((Spot(self.index, number, column), text))
        for column in noted:
            if plot := self._plot_at(column):
                offset = column - plot.corner.column
                notes = plot.notes if tiles else self._note_rows
                notes[number] = min(offset, notes.get(number, offset))

    def _is_title(self, plot: Plot, cells: Cells, text: str) -> bool:
        """Several words alone at the top of a worksheet that is named after its page."""
        return plot.corner.row == 0 and not plot.rows and len(cells) == 1 and len(text.split(maxsplit=1)) > 1

    def _plot_at(self, column: int) -> Plot | None:
        nearest = bisect_right(self._corners, column)
        return self._open[nearest - 1] if nearest else None

    def _begin(self, corner: Spot, digits: str) -> None:
        """Open a plot, and close those that it lies under."""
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
        for plot in self._open[start:end]:
            plot.below = corner
        if start and self._open[start - 1].corner.row == corner.row:
            self._open[start - 1].beside = corner
        self.plots.append(Plot(self.script.add_page(corner, digits), self.sheet, self._note_rows))
        self._open[start:end] = [self.plots[-1]]
        self._corners[start:end] = [corner.column]

    def _take_notes(self, number: int, cells: Cells) -> list[int]:
        """Take the comments and the lines such as `route:` out of a row, and give their columns."""
        columns = []
        for column in [column for column, text in cells.items() if self._is_note(text)]:
            spot, text = Spot(self.index, number, column), cells.get(column, "")
            plot = self._owner(spot)
            if text.startswith("//"):
                if cells.pop(column) != "//":
                    self.script.add_remark(spot, text[2:])
            elif (keyed := key_and_value(text)) and self._is_line(keyed[0], text, plot):
                del cells[column]
                self._add_line(Line(spot, *keyed, plot.page.number if plot else None), cells)
            else:
                continue
            columns.append(column)
        return columns

    def _owner(self, spot: Spot) -> Plot | None:
        """The plot that a note speaks of. The newest page cell, if on its left, beats a page that began above."""
        plot = self._plot_at(spot.column)
        newest = self.plots[-1] if self.plots else None
        if plot and newest and plot.corner.row < newest.corner.row == spot.row and newest.corner < spot:
            return newest
        return plot

    def _is_line(self, key: str, text: str, plot: Plot | None) -> bool:
        """A worksheet of notes may say anything, but a mistyped key must not be passed over."""
        if not self._has_pages:
            return key in FIELDS or looks_like_line(text)
        return bool(plot and (plot.rows or plot.corner.row)) or not is_heading(key, text)

    def _add_line(self, line: Line, cells: Cells) -> None:
        """A key alone in its cell takes its value from the cells that follow."""
        value, slashes, remark = (line.value, "", "") if line.key == "title" else line.value.partition("//")
        if slashes:
            self.script.add_remark(line.spot, remark)
        following = []
        column = line.spot.column + 1
        while column in cells and not cells[column].startswith("//") and not key_and_value(cells[column]):
            if (plot := self._plot_at(column)) and plot.corner.column == column:
                break
            following.append(cells.pop(column))
            column += 1
        if value and following and line.key != "route":
            message = _("{key}: must stand in a cell of its own; put the whole line in one cell, or in double quotes")
            self.script.complain(line.spot, message.format(key=line.key))
            following = []
        self.script.add_line(line._replace(value=" ".join([value, *following]).strip(), spill=len(following)))


def _check_pageless(script: Manuscript, reader: _SheetReader, folder: Path | None) -> None:
    """A worksheet of notes is passed over, but not one that looks like a page whose name was mistyped."""
    if reader.sheet.hidden or not reader.loose or not script.pages[0].rows:
        return
    tiles = TileWords(rules_of(script, folder)[1])
    spots = [spot for spot, text in reader.loose[: bounds.ROWS.most * bounds.COLUMNS.most] if tiles.get(text)]
    if len(spots) <= len(reader.loose) / 2:
        return
    rows, columns = _span(spot.row for spot in spots), _span(spot.column for spot in spots)
    fits = rows <= len(script.pages[0].rows) + 1 and 1 < columns <= len(script.pages[0].rows[0].words)
    if fits or re.search("[0-9]", reader.sheet.name):
        message = _("this worksheet holds tiles but no page; name it as in 'page 2', or hide it to have it left out")
        script.complain(spots[0], message)


def _span(numbers: Iterable[int]) -> int:
    ordered = sorted(numbers)
    return ordered[-1] - ordered[0] + 1
