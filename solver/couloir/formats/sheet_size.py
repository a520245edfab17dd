"""How big the pages of a spreadsheet are, when an empty cell may be an empty tile or mere padding.

Pages are as tall and as wide as the furthest tile on any of them. Where the file gives good reason to doubt that
reading, it is refused with a way to settle the matter. A dot in each empty cell always does.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from couloir.book import EMPTY
from couloir.formats import bounds
from couloir.formats.manuscript import Manuscript, Row, Spot, WrittenPage
from couloir.i18n import _

# An author who leaves none of this many cells blank does not write empty tiles that way.
CELLS_THAT_SHOW_A_HABIT = 40
# A size that so many pages share exactly is the book's, and a page past it is suspect.
CLEAR_MAJORITY = 0.8
# How far down a page may stretch, with the comments and blank lines among its rows.
LONGEST_PLOT = 10 * bounds.ROWS.most

Cells = dict[int, str]  # the cells of a row that are not empty, by column, from left to right


class Sheet(NamedTuple):
    name: str
    rows: dict[int, Cells]
    hidden: bool = False
    # What only a text file shows:
    lengths: Sequence[int] = ()  # how many cells each row spells out, empty or not; 0 for a blank line
    padded: bool = False  # whether some row ends with a separator

    def is_bare(self, number: int) -> bool:
        return number <= len(self.lengths) and not self.lengths[number - 1]


@dataclass
class Plot:
    """The cells under a page cell. On a worksheet that is named after its page, that cell is taken to be above A1."""

    page: WrittenPage
    sheet: Sheet
    note_rows: dict[int, int]  # as `notes`, for the rows of the sheet with no tile in any plot
    rows: dict[int, Cells] = field(default_factory=dict)
    notes: dict[int, int] = field(default_factory=dict)  # how far to the right each row's first note stands
    below: Spot | None = None  # the next page cells
    beside: Spot | None = None
    margin: int = 0
    places: list[int] = field(default_factory=list)  # the row of the sheet for each row of the page

    @property
    def corner(self) -> Spot:
        return self.page.spot

    @property
    def left_edge(self) -> int:
        return self.corner.column + self.margin

    @property
    def right_edge(self) -> int:
        return max(map(max, self.rows.values()), default=self.left_edge)

    @property
    def width(self) -> int:
        return self.right_edge - self.left_edge + 1

    def is_row(self, number: int, columns: int) -> bool:
        """A row with only a note is no row of the page, unless the note stands off to its right."""
        offset = self.notes.get(number, self.note_rows.get(number))
        return number in self.rows or offset is None or offset >= self.margin + columns


def fill_pages(script: Manuscript, plots: list[Plot]) -> None:
    """Give each page of the manuscript its rows, all of one size."""
    dotted = _writes_every_cell(plots)
    top = _settle_margins(script, [plot for plot in plots if plot.corner.row == 0 and plot.rows], dotted)
    widest = max(plots, key=lambda plot: plot.width)
    columns = widest.width
    script.check(bounds.COLUMNS, columns, _furthest(widest))
    for plot in plots:
        plot.places = _rows_down_to_last_tile(script, plot, columns)[top if plot.corner.row == 0 else 0 :]
    _settle_blank_rows(script, plots, dotted, columns)
    tallest = max(plots, key=lambda plot: len(plot.places))
    rows = len(tallest.places)
    script.check(bounds.ROWS, rows, tallest.corner)
    bounds.CELLS.check(len(plots) * rows * columns, script.name)
    if not _check_overhang(script, plots, _writes_every_cell(plots, slips=1 + len(plots) // 10)):
        _check_room(script, plots, rows, columns, dotted)
    for plot in plots:
        span = range(plot.left_edge, plot.left_edge + columns)
        for number in _extended(plot, rows, columns):
            cells = plot.rows.get(number, {})
            words = [cells.get(column, EMPTY) for column in span]
            plot.page.rows.append(Row(Spot(plot.corner.sheet, number, plot.left_edge), words))


def _writes_every_cell(plots: list[Plot], slips: int = 0) -> bool:
    """Whether this author writes empty tiles out: no more rows than `slips` have a blank before their last tile."""
    count, dots = 0, False
    for plot in plots:
        left = min(map(min, plot.rows.values()), default=0) if plot.corner.row == 0 else plot.left_edge
        for cells in plot.rows.values():
            slips -= max(cells) - left + 1 != len(cells)
            if slips < 0:
                return False
            count += len(cells)
            dots = dots or EMPTY in cells.values()
    return dots or count >= CELLS_THAT_SHOW_A_HABIT


def _settle_margins(script: Manuscript, named: list[Plot], dotted: bool) -> int:
    """On worksheets with no page cell, set the left margin and give the top one."""
    if not named:
        return 0
    left = min(min(cells) for plot in named for cells in plot.rows.values()) - 1
    top = min(min(plot.rows) - 1 - sum(number < min(plot.rows) for number in plot.note_rows) for plot in named)
    if (left or top) and not dotted:
        message = _(
            "no page uses the first row or column, which may be a margin or empty tiles; write a dot in each page's "
            "top-left cell if it is empty, or a cell such as 'page 2' above it"
        )
        if not all(plot.rows[min(plot.rows)].get(left + 1) == EMPTY for plot in named):
            script.complain(named[0].corner, message)
    for plot in named:
        plot.margin = min(map(min, plot.rows.values())) - 1
    if not (dotted and _all_equal([plot.width for plot in named])):
        for plot in named:
            plot.margin = left
    return top


def _furthest(plot: Plot) -> Spot:
    edge = plot.right_edge
    number = next((number for number, cells in plot.rows.items() if edge in cells), plot.corner.row)
    return Spot(plot.corner.sheet, number, edge)


def _rows_down_to_last_tile(script: Manuscript, plot: Plot, columns: int) -> list[int]:
    last = max(plot.rows, default=plot.corner.row)
    if last - plot.corner.row > LONGEST_PLOT:
        raise bounds.ROWS.refusal(script.where(Spot(plot.corner.sheet, last, min(plot.rows[last]))))
    return [number for number in range(plot.corner.row + 1, last + 1) if plot.is_row(number, columns)]


def _settle_blank_rows(script: Manuscript, plots: list[Plot], dotted: bool, columns: int) -> None:
    """A row of empty cells is a row of empty tiles. A line with no cells at all may be only a blank line."""
    bare = [[number for number in plot.places if plot.sheet.is_bare(number)] for plot in plots]
    if any(bare):
        even_with = _all_equal([len(plot.places) for plot in plots])
        even_without = _all_equal([len(plot.places) - len(own) for plot, own in zip(plots, bare, strict=True)])
        if plots[0].sheet.padded or (even_without and not even_with) or (dotted and (even_without or not even_with)):
            for plot in plots:
                plot.places = [number for number in plot.places if not plot.sheet.is_bare(number)]
        elif columns > 1 and (even_without or not even_with):
            message = _("this blank line may be a row of empty tiles, or nothing; write a dot in it, or remove it")
            script.complain(Spot(0, next(own[0] for own in bare if own), 1), message)
    full = [len(plot.rows) for plot in plots]
    if dotted and _all_equal(full) and not _all_equal([len(plot.places) for plot in plots]):
        for plot in plots:
            plot.places = list(plot.rows)


def _all_equal(numbers: list[int]) -> bool:
    return len(set(numbers)) == 1


def _check_overhang(script: Manuscript, plots: list[Plot], dotted: bool) -> bool:
    """One stray cell must not quietly enlarge every page. Tells whether any was found."""
    known = len(script.problems)
    plots = [plot for plot in plots if plot.rows]
    lengths = [max(cells) - plot.left_edge + 1 for plot in plots for cells in plot.rows.values()]
    columns = _usual(lengths, 0.5) if dotted else _usual([plot.width for plot in plots], CLEAR_MAJORITY)
    rows = _usual([len(plot.places) for plot in plots], 0.5 if dotted else CLEAR_MAJORITY)
    for plot in plots:
        if columns and plot.width > columns:
            message = _(
                "page {page} reaches column {count}, but most rows end at column {common}; clear this cell, "
                "or write a dot in the last cell of each row if the pages are that wide"
            )
            script.complain(_furthest(plot), message.format(page=plot.page.number, count=plot.width, common=columns))
        if rows and len(plot.places) > rows:
            message = _(
                "page {page} reaches row {count}, but most pages end at row {common}; clear this row, "
                "or write a dot in the last row of each page if the pages are that tall"
            )
            spot = Spot(plot.corner.sheet, plot.places[-1], min(plot.rows[plot.places[-1]]))
            script.complain(spot, message.format(page=plot.page.number, count=len(plot.places), common=rows))
    return len(script.problems) > known


def _usual(sizes: list[int], share: float) -> int:
    """The size that more than this share have, or 0."""
    return next((size for size, count in Counter(sizes).most_common(1) if count > share * len(sizes)), 0)


def _extended(plot: Plot, rows: int, columns: int) -> list[int]:
    """The page's rows, with the empty ones below its last tile."""
    places = list(plot.places)
    number = places[-1] if places else plot.corner.row
    while len(places) < rows:
        number += 1
        if plot.is_row(number, columns) or number > plot.corner.row + LONGEST_PLOT:
            places.append(number)
    return places


def _check_room(script: Manuscript, plots: list[Plot], rows: int, columns: int, dotted: bool) -> None:
    for plot in plots:
        places = _extended(plot, rows, columns)
        short = plot.below and places and places[-1] >= plot.below.row
        if short or (plot.beside and plot.left_edge + columns > plot.beside.column):
            message = _(
                "page {page} runs into the next page cell: pages here are {rows} by {columns} (rows by columns); "
                "give all pages the same size"
            )
            script.complain(plot.corner, message.format(page=plot.page.number, rows=rows, columns=columns))
        elif dotted and plot.sheet.lengths:
            _check_whole(script, plot, places, columns)


def _check_whole(script: Manuscript, plot: Plot, places: list[int], columns: int) -> None:
    """In a text file that spells every cell out, one that is not even there as an empty field has been lost."""
    for row, number in enumerate(places, 1):
        length = plot.sheet.lengths[number - 1] if number <= len(plot.sheet.lengths) else 0
        if length < plot.left_edge + columns - 1:
            message = _(
                "row {row} of page {page} is short or missing, in a book that leaves no other cell blank; "
                "write a dot for each empty cell, and check that the file is whole"
            )
            spot = Spot(plot.corner.sheet, number, max(length + 1, plot.left_edge))
            script.complain(spot, message.format(row=row, page=plot.page.number))
            return
