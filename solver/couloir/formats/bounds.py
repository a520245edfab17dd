"""How big a file may be. Each reader counts as it goes, so that a refusal comes before the work would."""

from typing import NamedTuple

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import N_, _, language


class Bound(NamedTuple):
    most: int
    wording: str

    def check(self, amount: int, where: str = "") -> None:
        if amount > self.most:
            raise self.refusal(where)

    def refusal(self, where: str = "") -> InputError:
        limit = _(self.wording).format(most=f"{self.most:,}".replace(",", " " if language() == "fr" else ","))
        return InputError(Problem(where, _("past the limit of {limit}").format(limit=limit)))


FILE_BYTES = Bound(64_000_000, N_("{most} bytes in a file"))
PAGES = Bound(5_000, N_("{most} pages in a book"))
PAGE_NUMBER = Bound(1_000_000, N_("{most} for a page number"))
ROWS = Bound(100, N_("{most} rows on a page"))
COLUMNS = Bound(100, N_("{most} columns on a page"))
CELLS = Bound(2_000_000, N_("{most} cells in a book"))
TEXT_LINES = Bound(1_000_000, N_("{most} lines in a file"))
NOTES = Bound(100_000, N_("{most} comments and lines such as route:"))
NOTE_LETTERS = Bound(4_000_000, N_("{most} characters in comments and lines such as route:"))
TITLE_LETTERS = Bound(2_000, N_("{most} characters in a title"))
PARAGRAPH_LETTERS = Bound(20_000, N_("{most} characters in a paragraph"))
RULE_FILES = Bound(100, N_("{most} rule packs and files"))
CELL_LETTERS = Bound(32_767, N_("{most} characters in a cell of a workbook"))
FILLED_CELLS = Bound(CELLS.most + PAGES.most + NOTES.most, N_("{most} spreadsheet cells in use"))
SHEET_CELLS = Bound(10_000_000, N_("{most} spreadsheet cells, empty ones included"))
ROW_CELLS = Bound(100_000, N_("{most} cells in use on one row of a sheet"))
ROW_BYTES = Bound(4_000_000, N_("{most} bytes in one row of a workbook"))
UNPACKED_BYTES = Bound(200_000_000, N_("{most} bytes in an unpacked workbook"))
PART_BYTES = Bound(16_000_000, N_("{most} bytes in a workbook's styles or shared texts"))
WORKBOOK_PARTS = Bound(20_000, N_("{most} parts in a workbook"))
WORKBOOK_TAGS = Bound(16_000_000, N_("{most} XML tags in a workbook"))
JSON_DEPTH = Bound(20, N_("{most} levels of nesting in JSON"))
JSON_LISTS = Bound(1_000_000, N_("{most} lists and objects in JSON"))
JSON_VALUES = Bound(4_000_000, N_("{most} values in JSON"))
SOURCE_BYTES = Bound(2_000_000_000, N_("{most} bytes in a file"))
SOURCE_PAGES = Bound(2_000, N_("{most} pages to import"))
PIXELS = Bound(120_000_000, N_("{most} pixels in an image"))
IMPORTED_CELLS = Bound(50_000, N_("{most} cells to import"))
LOOKS = Bound(2_000, N_("{most} different pictures in the cells"))
