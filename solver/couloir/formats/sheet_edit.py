"""Which cells of an author's spreadsheet must change for it to read as another book. No cell moves."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, repeat

from couloir.base.book import EMPTY, Book
from couloir.formats.cell_ranges import Block, Shift
from couloir.formats.changes import author_spelling, changed_tiles, line_changes, speller
from couloir.formats.keywords import KEYWORDS, holds_text
from couloir.formats.lines import values_of
from couloir.formats.raw_book import Position, RawBook, RawLine, WrittenPage

# An emptied cell among a page's rows would become a row of empty tiles.
VOID_NOTE = "//"


class NoRoom(Exception):
    """A page cannot grow without running over something else."""


class FormulasInTheWay(Exception):
    """Cells would have to move, and no formula is ever rewritten to follow them."""


class Editor(ABC):
    """A spreadsheet file, open for change. What only a workbook can do has no effect on a text file."""

    @abstractmethod
    def put(self, cells: Mapping[Position, str]) -> None: ...

    @abstractmethod
    def shift(self, sheet: int, rows: Shift, columns: Shift) -> None: ...

    @abstractmethod
    def content(self) -> bytes: ...

    def losses(self) -> tuple[str, ...]:
        return ()

    def check_movable(self) -> None:
        """Raise FormulasInTheWay if the file holds any."""
        return

    def anchored_rows(self, sheet: int) -> set[int]:
        """The rows that must stay even when empty, because a comment or a reference is tied to them."""
        return set()

    def style(self, spot: Position, model: Position | None) -> None:
        """Give a cell the look of another, or none."""
        return

    def cover(self, sheet: int, area: Block, model: Position) -> None:
        """Give an area the drop-down and the conditional formats of a cell."""
        return

    def rename(self, names: Mapping[int, str]) -> None:
        return

    def remove_if_unused(self, sheet: int) -> None:
        return

    def add_sheet(self, name: str, model: int, *, before: bool) -> int:
        """An empty worksheet that looks like the model and stands beside it."""
        raise NoRoom


def cell_edits(raw: RawBook, old: Book, new: Book, *, under: bool = False) -> dict[Position, str]:
    """The new text of each cell that changes, between two books with the same pages.

    With `under`, a page's new lines go in the rows that `open_rows` has put under it.
    """
    spelling = author_spelling(raw, old, new)
    edits = {
        row.spot._replace(column=row.spot.column + cell.column - 1): spelling(new.tile(cell))
        for row, cell in changed_tiles(raw, old, new)
    }
    changes = line_changes(raw, old, new, in_cells=True)
    of_pages = _page_lines(raw, old, new, under)
    below = _free_cells(raw, of_pages)
    for key in dict.fromkeys(line.key for line in raw.lines if not KEYWORDS[line.key].of_page):
        if values_of(old, key) != values_of(new, key):
            lines = [line for line in raw.lines if line.key == key]
            grown = (
                changes.before.get(at) or changes.after.get(at) or changes.replaced.get(at, [])[1:] for at in lines
            )
            if any(grown):
                edits |= _refill(raw, lines, speller(raw, key, True)(values_of(new, key)), below)
                continue
            for line in filter(changes.replaced.__contains__, lines):
                edits |= _refill(raw, [line], changes.replaced[line], below)
    edits |= {next(below): text for text in changes.added}
    return edits | of_pages


def open_rows(editor: Editor, raw: RawBook, old: Book, new: Book) -> bool:
    """Put empty rows under each page that gains lines, for when there is no room beside its page cell. Has any?"""
    rows: dict[int, dict[int, int]] = {}
    keys = [key for key, keyword in KEYWORDS.items() if keyword.of_page]
    for page in raw.pages:
        gains = (len(values_of(new, key, page.number)) - len(values_of(old, key, page.number)) for key in keys)
        if gained := sum(max(0, gain) for gain in gains):
            inserted, last = rows.setdefault(page.spot.sheet, {}), page.rows[-1].spot.row
            inserted[last] = max(gained, inserted.get(last, 0))
    for sheet, inserted in rows.items():
        editor.shift(sheet, Shift(inserted), Shift())
    return bool(rows)


def dots_for_blanks(raw: RawBook) -> dict[Position, str]:
    """Edits that write every empty tile out, after which the size of the pages is beyond doubt."""
    return {
        row.spot._replace(column=column): EMPTY
        for page in raw.pages
        for row in page.rows
        for column in range(row.spot.column, row.spot.column + len(row.words))
        if column not in raw.sheets[row.spot.sheet].get(row.spot.row, ())
    }


def _refill(raw: RawBook, lines: list[RawLine], texts: list[str], below: Iterator[Position]) -> dict[Position, str]:
    """Put the texts in the cells of these lines, in order, and the rest below everything."""
    edits: dict[Position, str] = {}
    for index, line in enumerate(lines):
        edits |= dict.fromkeys(line_cells(line), "")
        edits[line.spot] = texts[index] + _comment(raw, line) if index < len(texts) else void(raw, line, raw.pages)
    return edits | {next(below): text for text in texts[len(lines) :]}


def line_cells(line: RawLine) -> list[Position]:
    return [line.spot._replace(column=line.spot.column + step) for step in range(line.spill + 1)]


def _comment(raw: RawBook, line: RawLine) -> str:
    """The comment that shares a line's cell, with a space before it."""
    text = raw.sheets[line.spot.sheet].get(line.spot.row, {}).get(line.spot.column, "")
    return "" if holds_text(line.key) or "//" not in text else " " + text[text.index("//") :]


def void(raw: RawBook, line: RawLine, pages: list[WrittenPage]) -> str:
    """What is left in the cell of a line that goes."""
    inside = any(page.spot[:2] < line.spot[:2] < page.rows[-1].spot[:2] for page in pages)
    return _comment(raw, line).strip() or (VOID_NOTE if inside else "")


def _free_cells(raw: RawBook, taken: Iterable[Position]) -> Iterator[Position]:
    """Cells below everything on the last worksheet that the book uses, so that they are read last."""
    spots = [row.spot for page in raw.pages for row in page.rows]
    spots += [line.spot for line in raw.lines] + [spot for spot, _text in raw.remarks]
    last = max([*spots, *taken])
    column = min(spot.column for spot in spots if spot.sheet == last.sheet)
    return (Position(last.sheet, row, column) for row in count(max([last.row, *raw.sheets[last.sheet]]) + 2))


def _page_lines(raw: RawBook, old: Book, new: Book, under: bool) -> dict[Position, str]:
    """A line that belongs to a page goes where the like stood, or else beside its page cell."""
    edits: dict[Position, str] = {}
    for page in raw.pages:
        last = page.rows[-1].spot
        below = map(Position, repeat(last.sheet), count(last.row + 1), repeat(last.column))
        beside = below if under else _beside(raw, page.spot, last)
        for key in (key for key, keyword in KEYWORDS.items() if keyword.of_page):
            if (values := values_of(new, key, page.number)) != values_of(old, key, page.number):
                lines = [line for line in raw.lines if line.key == key and line.page == page.number]
                texts = speller(raw, key, True)(values)
                if not holds_text(key) and texts:  # one cell is enough for them all
                    texts = [texts[0] + "".join(text.partition(":")[2] for text in texts[1:])]
                # Paragraphs keep their order only if the new cells take their turn among the old ones.
                added = [RawLine(next(beside), key, "") for _text in texts[len(lines) :]]
                edits |= _refill(raw, sorted([*lines, *added], key=lambda line: line.spot), texts, beside)
    return edits


def _beside(raw: RawBook, corner: Position, last_row: Position) -> Iterator[Position]:
    used = raw.sheets[corner.sheet]
    if corner.row == 0:
        return (last_row._replace(row=row) for row in count(max([last_row.row, *used]) + 1))
    return (corner._replace(column=column) for column in count(corner.column) if column not in used[corner.row])
