"""Taking in the rows of a sheet as they are parsed, and stopping early at one that is plainly past a limit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from couloir.formats import bounds
from couloir.formats.keywords import holds_text, key_of
from couloir.formats.raw_book import Position, RawBook, page_digits, visible
from couloir.formats.sheet_size import LONGEST_AREA, Cells


def cell_text(text: str) -> str:
    """A cell without its outer spaces. A title keeps every other character."""
    bare = visible(text)
    is_text = ":" in bare and holds_text(key_of(bare.partition(":")[0].strip()[:40]))
    return text.strip().lstrip("\ufeff") if is_text else bare


def is_note(text: str) -> bool:
    """Whether a cell may be anything but a tile."""
    return ":" in text or text.startswith("//") or text[:4].lower() == "page"


def page_of_worksheet(name: str) -> str | None:
    """The number, if the name is `page 3` or `3`."""
    return page_digits(visible(name)) or page_digits(f"page {visible(name)}")


def page_cells(cells: Cells) -> Iterator[tuple[int, str, int]]:
    """Each page cell of a row: its column, its number, and the column of the number, which may be the next."""
    for column, text in cells.items():
        if text[:4].lower() == "page":
            if digits := page_digits(text):
                yield column, digits, column
            elif not text.strip(": ")[4:] and (digits := page_digits(f"{text} {cells.get(column + 1)}")):
                yield column, digits, column + 1


class RowReader:
    def __init__(self, raw: RawBook) -> None:
        self._raw = raw
        self._tidy: Callable[[str], str] = cache(cell_text)
        self._is_note: Callable[[str], bool] = cache(is_note)
        self._pages = self._filled = self._spanned = 0
        self._in_pages = False
        self._rows_of_tiles = 0  # since the last page cell

    def begin_sheet(self, name: str) -> None:
        self._in_pages, self._rows_of_tiles = bool(page_of_worksheet(name)), 0

    def row(self, spot: Position, fields: Sequence[str]) -> Cells:
        """The cells of a row that hold something."""
        raw = self._raw
        filled = len(fields) - fields.count("")
        self._spanned += max(len(fields), 4)
        self._filled += filled
        bounds.SHEET_CELLS.check(self._spanned, raw.name)
        bounds.FILLED_CELLS.check(self._filled, raw.name)
        if not filled:
            return {}
        raw.check(bounds.ROW_CELLS, filled, spot)
        cells = {column: text for column, field in enumerate(fields, 1) if field and (text := self._tidy(field))}
        notes = list(filter(self._is_note, cells.values()))
        if notes and (corners := list(page_cells(cells))):
            self._pages += len(corners)
            self._in_pages, self._rows_of_tiles = True, 0
            raw.check(bounds.PAGES, self._pages, spot)
        elif self._in_pages and len(notes) < len(cells):
            self._rows_of_tiles += 1
            if self._rows_of_tiles > LONGEST_AREA:
                raise bounds.ROWS.refusal(raw.where(spot))
        return cells
