"""Which cells of an author's spreadsheet must change for it to read as another book. No cell moves."""

from collections.abc import Iterator
from itertools import count

from couloir.book import EMPTY, Book
from couloir.formats.changes import author_spelling, changed_tiles, line_changes
from couloir.formats.lines import spell, values_of
from couloir.formats.manuscript import Line, Manuscript, Spot

# An emptied cell among a page's rows would become a row of empty tiles.
VOID_NOTE = "//"


def cell_edits(script: Manuscript, old: Book, new: Book) -> dict[Spot, str]:
    """The new text of each cell that changes, between two books with the same pages."""
    spelling = author_spelling(script, old, new)
    edits = {
        row.spot._replace(column=row.spot.column + cell.column - 1): spelling(new.tile(cell))
        for row, cell in changed_tiles(script, old, new)
    }
    changes = line_changes(script, old, new, in_cells=True)
    below = _free_cells(script)
    for key in dict.fromkeys(line.key for line in script.lines if line.key != "rule"):
        if values_of(old, key) != values_of(new, key):
            lines = [line for line in script.lines if line.key == key]
            texts = spell(key, values_of(new, key), in_cell=True)
            edits |= _refill(script, lines, texts, below)
    edits |= {next(below): text for text in changes.added}
    return edits | _local_rules(script, old, new)


def dots_for_blanks(script: Manuscript) -> dict[Spot, str]:
    """Edits that write every empty tile out, after which the size of the pages is beyond doubt."""
    return {
        row.spot._replace(column=column): EMPTY
        for page in script.pages
        for row in page.rows
        for column in range(row.spot.column, row.spot.column + len(row.words))
        if column not in script.sheets[row.spot.sheet].get(row.spot.row, ())
    }


def _refill(script: Manuscript, lines: list[Line], texts: list[str], below: Iterator[Spot]) -> dict[Spot, str]:
    """Put the texts in the cells of these lines, in order, and the rest below everything."""
    edits: dict[Spot, str] = {}
    for index, line in enumerate(lines):
        edits |= {line.spot._replace(column=line.spot.column + step): "" for step in range(1, line.spill + 1)}
        edits[line.spot] = texts[index] if index < len(texts) else _void(script, line)
    return edits | {next(below): text for text in texts[len(lines) :]}


def _void(script: Manuscript, line: Line) -> str:
    spot = line.spot
    inside = any(page.spot[:2] < spot[:2] < page.rows[-1].spot[:2] for page in script.pages)
    return VOID_NOTE if inside else ""


def _free_cells(script: Manuscript) -> Iterator[Spot]:
    """Cells below everything on the last worksheet that the book uses, so that they are read last."""
    spots = [row.spot for page in script.pages for row in page.rows]
    spots += [line.spot for line in script.lines] + [spot for spot, _text in script.remarks]
    last = max(spots)
    column = min(spot.column for spot in spots if spot.sheet == last.sheet)
    return (Spot(last.sheet, row, column) for row in count(max([last.row, *script.sheets[last.sheet]]) + 2))


def _local_rules(script: Manuscript, old: Book, new: Book) -> dict[Spot, str]:
    """A page's local rules go in its first `rule:` cell, or else in the cell beside its page cell."""
    edits: dict[Spot, str] = {}
    for page in script.pages:
        names = [name for number, name in new.local_rules if number == page.number]
        if names == [name for number, name in old.local_rules if number == page.number]:
            continue
        lines = [line for line in script.lines if line.key == "rule" and line.page == page.number]
        texts = [f"rule: {' '.join(names)}"] if names else []
        edits |= _refill(script, lines, texts, iter([_beside(script, page.spot, page.rows[-1].spot)]))
    return edits


def _beside(script: Manuscript, corner: Spot, last_row: Spot) -> Spot:
    if corner.row == 0:
        return last_row._replace(row=max([last_row.row, *script.sheets[corner.sheet]]) + 1)
    taken = script.sheets[corner.sheet][corner.row]
    return corner._replace(column=next(column for column in count(corner.column) if column not in taken))
