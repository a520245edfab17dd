"""How big the pages of a spreadsheet are, when an empty cell may be an empty tile or mere padding.

Pages are as tall and as wide as the furthest tile on any of them. Where the file gives good reason to doubt that
reading, it is refused with a way to settle the matter. A dot in each empty cell always does.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from couloir.base.book import EMPTY
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.raw_book import Position, RawBook, Row, WrittenPage

# An author who leaves none of this many cells blank does not write empty tiles that way.
CELLS_THAT_SHOW_A_HABIT = 40
# A size that so many pages share exactly is the book's, and a page past it is suspect.
CLEAR_MAJORITY = 0.8
# How far down a page may stretch, with the comments and blank lines among its rows.
LONGEST_AREA = 10 * bounds.ROWS.most

Cells = dict[int, str]  # the cells of a row that are not empty, by column, from left to right


class Sheet(NamedTuple):
    name: str
    rows: dict[int, Cells]
    # What only a text file shows:
    lengths: Sequence[int] = ()  # how many cells each row spells out, empty or not; 0 for a blank line
    padded: bool = False  # whether some row ends with a separator

    def is_bare(self, number: int) -> bool:
        return number <= len(self.lengths) and not self.lengths[number - 1]


@dataclass
class PageArea:
    """The cells under a page cell. On a worksheet that is named after its page, that cell is taken to be above A1."""

    page: WrittenPage
    sheet: Sheet
    note_rows: dict[int, int]  # as `notes`, for the rows of the sheet with no tile in any area
    rows: dict[int, Cells] = field(default_factory=dict)
    notes: dict[int, int] = field(default_factory=dict)  # how far to the right each row's first note stands
    below: Position | None = None  # the next page cells
    beside: Position | None = None
    margin: int = 0
    places: list[int] = field(default_factory=list)  # the row of the sheet for each row of the page

    @property
    def corner(self) -> Position:
        return self.page.spot

    @property
    def top(self) -> int:
        """The row above the first row of tiles."""
        return (self.page.letters[0] if self.page.letters else self.corner).row

    @property
    def floats(self) -> bool:
        """Whether only its tiles show where it begins."""
        return self.top == 0

    @property
    def left_edge(self) -> int:
        return self.corner.column + self.margin

    @property
    def right_edge(self) -> int:
        return max([self.left_edge, *map(max, self.rows.values()), *(spot.column for spot in self.page.letters)])

    @property
    def width(self) -> int:
        return self.right_edge - self.left_edge + 1

    def is_row(self, number: int, columns: int) -> bool:
        """A row with only a note is no row of the page, unless the note stands off to its right."""
        offset = self.notes.get(number, self.note_rows.get(number))
        return number in self.rows or offset is None or offset >= self.margin + columns


def fill_pages(raw: RawBook, areas: list[PageArea]) -> None:
    """Give each page of the raw book its rows, all of one size."""
    dotted = _writes_every_cell(areas)
    top = _settle_margins(raw, [area for area in areas if area.floats and area.rows], dotted)
    widest = max(areas, key=lambda area: area.width)
    columns = widest.width
    raw.check(bounds.COLUMNS, columns, _furthest(widest))
    for area in areas:
        area.places = _rows_down_to_last_tile(raw, area, columns)[top if area.floats else 0 :]
    _settle_blank_rows(raw, areas, dotted, columns)
    tallest = max(areas, key=lambda area: len(area.places))
    rows = len(tallest.places)
    raw.check(bounds.ROWS, rows, tallest.corner)
    bounds.CELLS.check(len(areas) * rows * columns, raw.name)
    labelled = all(area.page.letters and area.width == columns and len(area.page.numbers) == rows for area in areas)
    if labelled or not _check_overhang(raw, areas, _writes_every_cell(areas, slips=1 + len(areas) // 10)):
        _check_room(raw, areas, rows, columns, dotted)
    for area in areas:
        span = range(area.left_edge, area.left_edge + columns)
        for number in _extended(area, rows, columns):
            cells = area.rows.get(number, {})
            words = [cells.get(column, EMPTY) for column in span]
            area.page.rows.append(Row(Position(area.corner.sheet, number, area.left_edge), words))


def _writes_every_cell(areas: list[PageArea], slips: int = 0) -> bool:
    """Whether this author writes empty tiles out: no more rows than `slips` have a blank before their last tile."""
    count, dots = 0, False
    for area in areas:
        left = min(map(min, area.rows.values()), default=0) if area.floats else area.left_edge
        for cells in area.rows.values():
            slips -= max(cells) - left + 1 != len(cells)
            if slips < 0:
                return False
            count += len(cells)
            dots = dots or EMPTY in cells.values()
    return dots or count >= CELLS_THAT_SHOW_A_HABIT


def _settle_margins(raw: RawBook, named: list[PageArea], dotted: bool) -> int:
    """On worksheets with no page cell, set the left margin and give the top one."""
    if not named:
        return 0
    left = min(min(cells) for area in named for cells in area.rows.values()) - 1
    top = min(min(area.rows) - 1 - sum(number < min(area.rows) for number in area.note_rows) for area in named)
    if (left or top) and not dotted:
        message = _(
            "no page uses the first row or column, which may be a margin or empty tiles; write a dot in each page's "
            "top-left cell if it is empty, or a cell such as 'page 2' above it"
        )
        if not all(area.rows[min(area.rows)].get(left + 1) == EMPTY for area in named):
            raw.complain(named[0].corner, message)
    for area in named:
        area.margin = min(map(min, area.rows.values())) - 1
    if not (dotted and _all_equal([area.width for area in named])):
        for area in named:
            area.margin = left
    return top


def _furthest(area: PageArea) -> Position:
    edge = area.right_edge
    number = next((number for number, cells in area.rows.items() if edge in cells), area.corner.row)
    return Position(area.corner.sheet, number, edge)


def _rows_down_to_last_tile(raw: RawBook, area: PageArea, columns: int) -> list[int]:
    last = max([area.top, *area.rows, *(spot.row for spot in area.page.numbers)])
    if last - area.corner.row > LONGEST_AREA:
        raise bounds.ROWS.refusal(raw.where(Position(area.corner.sheet, last, min(area.rows.get(last, [1])))))
    return [number for number in range(area.top + 1, last + 1) if area.is_row(number, columns)]


def _settle_blank_rows(raw: RawBook, areas: list[PageArea], dotted: bool, columns: int) -> None:
    """A row of empty cells is a row of empty tiles. A line with no cells at all may be only a blank line."""
    bare = [[number for number in area.places if area.sheet.is_bare(number)] for area in areas]
    if any(bare):
        even_with = _all_equal([len(area.places) for area in areas])
        even_without = _all_equal([len(area.places) - len(own) for area, own in zip(areas, bare, strict=True)])
        if areas[0].sheet.padded or (even_without and not even_with) or (dotted and (even_without or not even_with)):
            for area in areas:
                area.places = [number for number in area.places if not area.sheet.is_bare(number)]
        elif columns > 1 and (even_without or not even_with):
            message = _("this blank line may be a row of empty tiles, or nothing; write a dot in it, or remove it")
            raw.complain(Position(0, next(own[0] for own in bare if own), 1), message)
    full = [len(area.rows) for area in areas]
    if dotted and _all_equal(full) and not _all_equal([len(area.places) for area in areas]):
        for area in areas:
            area.places = list(area.rows)


def _all_equal(numbers: list[int]) -> bool:
    return len(set(numbers)) == 1


def _check_overhang(raw: RawBook, areas: list[PageArea], dotted: bool) -> bool:
    """One stray cell must not quietly enlarge every page. Tells whether any was found."""
    known = len(raw.problems)
    areas = [area for area in areas if area.rows]
    lengths = [max(cells) - area.left_edge + 1 for area in areas for cells in area.rows.values()]
    columns = _usual(lengths, 0.5) if dotted else _usual([area.width for area in areas], CLEAR_MAJORITY)
    rows = _usual([len(area.places) for area in areas], 0.5 if dotted else CLEAR_MAJORITY)
    for area in areas:
        if columns and area.width > columns:
            message = _(
                "page {page} reaches column {count}, but most rows end at column {common}; clear this cell, "
                "or write a dot in the last cell of each row if the pages are that wide"
            )
            raw.complain(_furthest(area), message.format(page=area.page.number, count=area.width, common=columns))
        if rows and len(area.places) > rows:
            message = _(
                "page {page} reaches row {count}, but most pages end at row {common}; clear this row, "
                "or write a dot in the last row of each page if the pages are that tall"
            )
            spot = Position(area.corner.sheet, area.places[-1], min(area.rows.get(area.places[-1], [area.left_edge])))
            raw.complain(spot, message.format(page=area.page.number, count=len(area.places), common=rows))
    return len(raw.problems) > known


def _usual(sizes: list[int], share: float) -> int:
    """The size that more than this share have, or 0."""
    return next((size for size, count in Counter(sizes).most_common(1) if count > share * len(sizes)), 0)


def _extended(area: PageArea, rows: int, columns: int) -> list[int]:
    """The page's rows, with the empty ones below its last tile."""
    places = list(area.places)
    number = places[-1] if places else area.top
    while len(places) < rows:
        number += 1
        if area.is_row(number, columns) or number > area.corner.row + LONGEST_AREA:
            places.append(number)
    return places


def _check_room(raw: RawBook, areas: list[PageArea], rows: int, columns: int, dotted: bool) -> None:
    for area in areas:
        places = _extended(area, rows, columns)
        short = area.below and places and places[-1] >= area.below.row
        if short or (area.beside and area.left_edge + columns > area.beside.column):
            message = _(
                "page {page} runs into the next page cell: pages here are {rows} by {columns} (rows by columns); "
                "give all pages the same size"
            )
            raw.complain(area.corner, message.format(page=area.page.number, rows=rows, columns=columns))
        elif dotted and area.sheet.lengths:
            _check_whole(raw, area, places, columns)


def _check_whole(raw: RawBook, area: PageArea, places: list[int], columns: int) -> None:
    """In a text file that spells every cell out, one that is not even there as an empty field has been lost."""
    for row, number in enumerate(places, 1):
        length = area.sheet.lengths[number - 1] if number <= len(area.sheet.lengths) else 0
        if length < area.left_edge + columns - 1:
            message = _(
                "row {row} of page {page} is short or missing, in a book that leaves no other cell blank; "
                "write a dot for each empty cell, and check that the file is whole"
            )
            spot = Position(area.corner.sheet, number, max(length + 1, area.left_edge))
            raw.complain(spot, message.format(row=row, page=area.page.number))
            return
