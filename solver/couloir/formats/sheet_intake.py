"""Taking in the rows of a sheet as they are parsed, and stopping early at one that is plainly past a limit."""

from collections.abc import Callable, Sequence
from functools import cache

from couloir.formats import bounds
from couloir.formats.manuscript import Manuscript, Spot, page_digits, visible
from couloir.formats.sheet_size import LONGEST_PLOT, Cells


def cell_text(text: str) -> str:
    """A cell without its outer spaces. A title keeps every other character."""
    bare = visible(text)
    return text.strip().lstrip("\ufeff") if bare[:5].lower() == "title" else bare


def is_note(text: str) -> bool:
    """Whether a cell may be anything but a tile."""
    return ":" in text or text.startswith("//") or text[:4].lower() == "page"


def page_of_worksheet(name: str) -> str | None:
    """The number, if the name is `page 3` or `3`."""
    return page_digits(visible(name)) or page_digits(f"page {visible(name)}")


class Intake:
    def __init__(self, script: Manuscript) -> None:
        self._script = script
        self._tidy: Callable[[str], str] = cache(cell_text)
        self._is_note: Callable[[str], bool] = cache(is_note)
        self._pages = self._filled = self._spanned = 0
        self._in_pages = False
        self._rows_of_tiles = 0  # since the last page cell

    def begin_sheet(self, name: str) -> None:
        self._in_pages, self._rows_of_tiles = bool(page_of_worksheet(name)), 0

    def row(self, spot: Spot, fields: Sequence[str]) -> Cells:
        """The cells of a row that hold something."""
        script = self._script
        filled = len(fields) - fields.count("")
        self._spanned += max(len(fields), 4)
        self._filled += filled
        bounds.SHEET_CELLS.check(self._spanned, script.name)
        bounds.FILLED_CELLS.check(self._filled, script.name)
        if not filled:
            return {}
        script.check(bounds.ROW_CELLS, filled, spot)
        cells = {column: text for column, field in enumerate(fields, 1) if field and (text := self._tidy(field))}
        notes = list(filter(self._is_note, cells.values()))
        if marks := [text for text in notes if text[:4].lower() == "page"]:
            self._pages += sum(bool(page_digits(text)) for text in marks)
            self._in_pages, self._rows_of_tiles = True, 0
            script.check(bounds.PAGES, self._pages, spot)
        elif self._in_pages and len(notes) < len(cells):
            self._rows_of_tiles += 1
            if self._rows_of_tiles > LONGEST_PLOT:
                raise bounds.ROWS.refusal(script.where(spot))
        return cells
