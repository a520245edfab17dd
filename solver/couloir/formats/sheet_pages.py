"""Adding, removing, renumbering and resizing the pages of an author's spreadsheet, as the author would by hand.

What goes is cleared, whole rows and columns are put in or taken out, and the new cells are filled. So the styles and
comments of cells stay with their tiles. Nothing but tiles, labels and the lines of a removed page is ever cleared.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, auto

from couloir.base.book import Book, Cell, column_name
from couloir.base.i18n import _
from couloir.formats.cell_ranges import Block, Shift
from couloir.formats.changes import Moves, author_spelling, renumbered
from couloir.formats.keywords import KEYWORDS
from couloir.formats.raw_book import Position, RawBook, WrittenPage, page_digits
from couloir.formats.sheet_edit import Editor, NoRoom, dots_for_blanks, line_cells, void
from couloir.formats.sheet_rows import page_of_worksheet


class Rearrangement(Enum):
    """From the least change to the most."""

    IN_PLACE = auto()
    WITH_DOTS = auto()  # blank tiles are written out too, so that the new size is beyond doubt
    BELOW = auto()  # all pages are written again below everything else

    def losses(self) -> tuple[str, ...]:
        message = _(
            "The pages have no room where they stand, so they move to the bottom of the sheet, "
            "without the styles and comments of their cells."
        )
        return (message,) if self is Rearrangement.BELOW else ()


def lay_out(editor: Editor, raw: RawBook, old: Book, new: Book, moves: Moves, way: Rearrangement) -> None:
    """Give the spreadsheet the pages of the new book, in their new size."""
    if way is Rearrangement.BELOW:
        editor.check_movable()
    _PagePlacement(editor, raw, old, new, moves, way).carry_out()


def _numbered(text: str, number: int) -> str:
    return re.sub("[0-9]+", str(number), text, count=1)


class _PagePlacement:
    """Spots are those of the old file, unless they have gone through `_moved`."""

    def __init__(self, editor: Editor, raw: RawBook, old: Book, new: Book, moves: Moves, way: Rearrangement) -> None:
        self.editor, self.raw, self.old, self.new, self.way = editor, raw, old, new, way
        self.renumbering = moves
        self.moves = {} if way is Rearrangement.BELOW else moves
        self.kept = [page for page in raw.pages if page.number in self.moves]
        self.spelling = author_spelling(raw, old, new)
        self.rows: dict[int, Shift] = defaultdict(Shift)
        self.columns: dict[int, Shift] = defaultdict(Shift)
        self.cleared: set[Position] = set()
        self.written: dict[Position, str] = {}
        # A new tile takes the style of one like it.
        self.alike = {
            old.tile(Cell(page.number, column, row)): spot
            for page in self.kept
            for (row, column), spot in self._tiles(page)
            if row <= new.rows and column <= new.columns
        }
        sheets = Counter(page.spot.sheet for page in raw.pages)
        self.one_per_sheet = max(sheets.values()) == 1 and (len(sheets) > 1 or raw.pages[0].spot.row == 0)

    def carry_out(self) -> None:
        self._renumber_and_clear()
        added = [number for number in self.new.page_numbers if number not in self.moves.values()]
        places = [] if self.one_per_sheet and self.kept else [self._place(number) for number in added]
        for sheet in {page.spot.sheet for page in self.raw.pages}:
            self._make_room(sheet, places)
        for page in self.kept:
            self._grow(page)
        filled: Counter[tuple[int, int]] = Counter()
        for number, (model, after, height) in zip(added, places, strict=False):
            rows = self.rows[model.spot.sheet]
            first = rows(after + 1) - sum(
                each for page, row, each in places if (page.spot.sheet, row) == (model.spot.sheet, after)
            )
            ahead = after < model.spot.row  # then the blank row goes below the page, not above it
            top = first + filled[model.spot.sheet, after] + (not ahead)
            filled[model.spot.sheet, after] += height
            left = min(page.spot.column for page in self._band(model))
            self._draw(number, model, self._moved(model.spot._replace(column=left))._replace(row=top))
        self._rename_worksheets()
        for number in added if not places else ():
            self._add_worksheet(number)
        self.editor.put(self.written)

    def _text(self, spot: Position) -> str:
        return self.raw.sheets[spot.sheet].get(spot.row, {}).get(spot.column, "")

    def _moved(self, spot: Position) -> Position:
        return Position(spot.sheet, self.rows[spot.sheet](spot.row), self.columns[spot.sheet](spot.column))

    def _tiles(self, page: WrittenPage) -> Iterator[tuple[tuple[int, int], Position]]:
        for number, row in enumerate(page.rows, 1):
            for step in range(len(row.words)):
                yield (number, step + 1), row.spot._replace(column=row.spot.column + step)

    def _number_cell(self, corner: Position) -> Position:
        return corner if page_digits(self._text(corner)) else corner._replace(column=corner.column + 1)

    def _renumber_and_clear(self) -> None:
        raw, new = self.raw, self.new
        edits = dots_for_blanks(raw) if self.way is Rearrangement.WITH_DOTS else {}
        for page in raw.pages:
            rows, columns = (new.rows, new.columns) if page.number in self.moves else (0, 0)
            self.cleared |= {spot for (row, column), spot in self._tiles(page) if row > rows or column > columns}
            self.cleared |= {*page.letters[columns:], *page.numbers[rows:]}
            if page.spot.row and not rows:
                self.cleared |= {page.spot, self._number_cell(page.spot)}
        corners = [(page.spot, page.number) for page in self.kept if page.spot.row]
        for corner, number in corners + raw.mentions:
            if self.renumbering.get(number, number) != number:
                spot = self._number_cell(corner)
                edits[spot] = _numbered(self._text(spot), self.renumbering[number])
        for line in raw.lines:
            if KEYWORDS[line.key].of_page and line.page not in self.moves:
                self.cleared |= set(line_cells(line))
                alone = len(raw.sheets[line.spot.sheet][line.spot.row]) == line.spill + 1  # then its row goes too
                if rest := void(raw, line, [] if alone else self.kept):
                    self.cleared.remove(line.spot)
                    edits[line.spot] = rest
                continue
            texts = {spot: self._text(spot) for spot in line_cells(line)}
            if new.columns > self.old.columns:  # a new column would cut a line that runs over several cells
                texts = dict.fromkeys(texts, "") | {line.spot: " ".join(texts.values())}
            if KEYWORDS[line.key].names_cells:
                texts = {spot: renumbered(text, self.renumbering) for spot, text in texts.items()}
            edits |= texts
        edits |= dict.fromkeys(self.cleared, "")
        self.editor.put({spot: text for spot, text in edits.items() if text != self._text(spot)})
        for spot in self.cleared:
            self.editor.style(spot, None)

    def _model(self, number: int) -> WrittenPage:
        """The page that a new one follows, or else the one that it goes before."""
        before = [page for page in self.kept if self.moves[page.number] < number]
        if before:
            return max(before, key=lambda page: page.number)
        return min(self.kept, key=lambda page: page.number) if self.kept else self.raw.pages[-1]

    def _bottom(self, page: WrittenPage) -> int:
        lines = (line for line in self.raw.lines if line.page == page.number and KEYWORDS[line.key].of_page)
        return max([page.rows[-1].spot.row, *(line.spot.row for line in lines)])

    def _band(self, model: WrittenPage) -> list[WrittenPage]:
        """The pages side by side with this one, itself included."""
        top, bottom = model.spot.row, model.rows[-1].spot.row
        pages = (page for page in self.raw.pages if page.spot.sheet == model.spot.sheet)
        return [page for page in pages if page.spot.row <= bottom and top <= page.rows[-1].spot.row]

    def _place(self, number: int) -> tuple[WrittenPage, int, int]:
        """For a new page: its model, the row that it comes after, and how many rows it needs."""
        model = self._model(number)
        used = self.raw.sheets[model.spot.sheet]
        if not self.kept:
            after = max([self._bottom(model), *used])
        elif self.moves[model.number] < number:
            after = max(map(self._bottom, self._band(model)))
        else:
            top = after = min(page.spot.row for page in self._band(model)) - 1
            while used.get(after) and all(text.startswith("//") for text in used[after].values()):
                after -= 1
            after = max(after or top, 0)  # comments just above a page are its own, unless they open the sheet
        return model, after, self.new.rows + 2 + self._letters_below(model)

    def _letters_below(self, model: WrittenPage) -> bool:
        return bool(model.letters) and model.letters[0].row > model.spot.row

    def _make_room(self, sheet: int, places: list[tuple[WrittenPage, int, int]]) -> None:
        pages = [page for page in self.kept if page.spot.sheet == sheet]
        taller, wider = self.new.rows - self.old.rows, self.new.columns - self.old.columns
        inserted = Counter({page.rows[-1].spot.row: taller for page in pages if taller > 0})
        for model, after, height in places:
            if model.spot.sheet == sheet:
                inserted[after] += height
        edges = {page.rows[0].spot.column + self.old.columns - 1 for page in pages}
        # A new column would cut through a page that is not in line with the others.
        cuts = any(0 < edge - other < self.old.columns for edge in edges for other in edges)
        self.columns[sheet] = Shift(dict.fromkeys(edges, wider) if wider > 0 and not cuts else {})
        self.rows[sheet] = Shift(inserted, self._emptied_rows(sheet, pages))
        self.editor.shift(sheet, self.rows[sheet], self.columns[sheet])

    def _emptied_rows(self, sheet: int, pages: list[WrittenPage]) -> frozenset[int]:
        rows = {spot.row for spot in self.cleared if spot.sheet == sheet}
        corners = (page.spot for page in self.raw.pages if page.spot.sheet == sheet)
        rows |= {corner.row - 1 for corner in corners if corner in self.cleared and corner.row > 1}
        for page in pages:
            rows -= {row.spot.row for row in page.rows[: self.new.rows]}
        used = self.raw.sheets[sheet]
        emptied = {row for row in rows if all(Position(sheet, row, at) in self.cleared for at in used.get(row, ()))}
        return frozenset(emptied and emptied - self.editor.anchored_rows(sheet))

    def _write(self, spot: Position, text: str, model: Position) -> None:
        if spot in self.written:
            raise NoRoom
        self.written[spot] = text
        self.editor.style(spot, self._moved(model))

    def _write_tile(self, spot: Position, cell: Cell, neighbour: Position) -> None:
        tile = self.new.tile(cell)
        self._write(spot, self.spelling(tile), self.alike.get(tile, neighbour))

    def _grow(self, page: WrittenPage) -> None:
        if self.new.rows <= self.old.rows and self.new.columns <= self.old.columns:
            return
        starts = [self._moved(row.spot) for row in page.rows[: self.new.rows]]
        starts += [starts[-1]._replace(row=starts[-1].row + step + 1) for step in range(self.new.rows - len(starts))]
        for row, start in enumerate(starts, 1):
            neighbour = page.rows[:row][-1].spot
            for step in range(self.old.columns if row <= self.old.rows else 0, self.new.columns):
                there = neighbour._replace(column=neighbour.column + step)
                if row <= self.old.rows and not self.columns[start.sheet] and self._text(there):
                    raise NoRoom
                cell = Cell(self.moves[page.number], step + 1, row)
                self._write_tile(start._replace(column=start.column + step), cell, neighbour)
        letters = self._moved(page.letters[0]).row if page.letters else 0
        self._finish(page, starts, letters, len(page.letters), len(page.numbers))

    def _draw(self, number: int, model: WrittenPage, corner: Position, top: int = 0) -> None:
        """A new page in the manner of its model. A corner on row 0 has no page cell, and its tiles begin at `top`."""
        if corner.row:
            text = self._text(model.spot) if page_digits(self._text(model.spot)) else "page 0"
            self._write(corner, _numbered(text, number), model.spot)
            top = corner.row + 1 + self._letters_below(model)
        left = corner.column + model.rows[0].spot.column - model.spot.column
        starts = [Position(corner.sheet, top + step, left) for step in range(self.new.rows)]
        for row, start in enumerate(starts, 1):
            for step in range(self.new.columns):
                self._write_tile(start._replace(column=left + step), Cell(number, step + 1, row), model.rows[0].spot)
        self._finish(model, starts, top - 1, 0, 0)

    def _finish(self, model: WrittenPage, starts: list[Position], letters_row: int, letters: int, numbers: int) -> None:
        """Add the labels that a page lacks, if its model has some, and give all its cells the model's drop-down."""
        first = starts[0]
        for step in range(letters, self.new.columns) if model.letters else ():
            self._write(
                Position(first.sheet, letters_row, first.column + step), column_name(step + 1), model.letters[0]
            )
        for row, start in enumerate(starts[numbers:], numbers + 1) if model.numbers and first.column > 1 else ():
            self._write(start._replace(column=start.column - 1), str(row), model.numbers[0])
        area = Block(first.row, first.column, starts[-1].row, first.column + self.new.columns - 1)
        self.editor.cover(first.sheet, area, self._moved(model.rows[0].spot))

    def _rename_worksheets(self) -> None:
        """A worksheet that is named after its page follows it. One whose page is gone stays if it holds more."""
        names, emptied = {}, []
        for page in self.raw.pages:
            sheet, name = page.spot.sheet, self.raw.sheet_names[page.spot.sheet]
            if int(page_of_worksheet(name) or 0) != page.number:
                continue
            if page.number in self.moves:
                names[sheet] = _numbered(name, self.moves[page.number])
            elif self.one_per_sheet or not page.spot.row:
                names[sheet] = _("removed page {page}").format(page=page.number)
                spots = (Position(sheet, row, at) for row, cells in self.raw.sheets[sheet].items() for at in cells)
                emptied += [sheet] if self.kept and self.cleared.issuperset(spots) else []
        for sheet in self.raw.hidden_sheets:  # it must not keep its name from a page that needs it
            number = int(page_of_worksheet(self.raw.sheet_names[sheet]) or 0)
            if self.one_per_sheet and number in self.new.page_numbers:
                names[sheet] = _("hidden page {page}").format(page=number)
        for sheet in emptied:
            self.editor.remove_if_unused(sheet)
        self.editor.rename(names)

    def _add_worksheet(self, number: int) -> None:
        model = self._model(number)
        name = self.raw.sheet_names[model.spot.sheet]
        name = _numbered(name, number) if page_of_worksheet(name) else f"page {number}"
        sheet = self.editor.add_sheet(name, model.spot.sheet, before=number < self.moves[model.number])
        first = model.rows[0].spot.row
        notes = 0 if model.letters else sum(row < first for row in self.raw.sheets[model.spot.sheet])
        self._draw(number, model, Position(sheet, min(model.spot.row, 1), model.spot.column), max(first - notes, 1))
