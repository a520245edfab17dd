"""Row numbers and column letters around a page of a sheet, which are not tiles.

Letters cannot be tiles, so they show where the page begins, and numbers beside it are then labels too. So are numbers
to the left of a page cell. Any other run of 1, 2, 3 along an edge might be Numbers, and is refused as ambiguous.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, islice, takewhile

from couloir.base.book import EMPTY, column_name
from couloir.formats.raw_book import Position

Rows = dict[int, dict[int, str]]

# A run this long is suspect even if only one page has it.
LONG_RUN = 4


@dataclass
class Labels:
    letters: list[Position] = field(default_factory=list)
    numbers: list[Position] = field(default_factory=list)


def take_labels(rows: Rows, corners: Sequence[Position]) -> dict[Position, Labels]:
    """Take the labels out of a sheet's rows, and give them by their page cell."""
    found: dict[Position, Labels] = {}
    leftmost = min(corner.column for corner in corners)
    margin_is_numbered = False
    for corner in sorted(corners, key=lambda corner: corner.column):
        letters = _letters(rows, corner)
        first = letters[0] if letters else corner
        numbers = _numbers(rows, first._replace(column=first.column - 1))
        if first.column == corner.column:
            # To the left of this page may be the last tiles of another.
            margin_is_numbered |= corner.column == leftmost and bool(numbers)
            numbers = numbers if margin_is_numbered else []
        if len(letters) == 1 and not numbers and first.column != corner.column:
            letters = []
        found[corner] = Labels(letters, numbers)
        for spot in letters + numbers:
            del rows[spot.row][spot.column]
    return found


def _letters(rows: Rows, corner: Position) -> list[Position]:
    """A, B, C on the page cell's row or just under it. On a worksheet with no page cell, on one of its first rows."""
    for row in range(corner.row, corner.row + 3) if corner.row else islice(rows, 3):
        cells = rows.get(row, {})
        for left in (corner.column, corner.column + 1) if corner.row else cells:
            if cells.get(left) in ("A", "a"):
                run = takewhile(lambda at: cells.get(at, "").upper() == column_name(at - left + 1), count(left))  # noqa: B023
                return [Position(corner.sheet, row, column) for column in run]
        under = cells.get(corner.column, "")
        if corner.row and row > corner.row and under and ":" not in under and not under.startswith("//"):
            break
    return []


def _numbers(rows: Rows, above: Position) -> list[Position]:
    """1, 2, 3 down a column, with perhaps a row or two of notes between."""
    found: list[Position] = []
    row = above.row
    while (row := row + 1) <= (found[-1] if found else above).row + 3:
        text = rows.get(row, {}).get(above.column, "")
        if _whole(text) == str(len(found) + 1):
            found.append(above._replace(row=row))
        elif text and ":" not in text and not text.startswith("//"):
            break
    return found


def _whole(text: str) -> str:
    return text.removesuffix(".0").removesuffix(",0")


def numbered_edge(pages: Sequence[Sequence[Sequence[str]]]) -> int | None:
    """The index of a page with an edge that only counts up, if all have one or it is a long one."""
    runs = []
    for page in pages:
        edges = [[row[0] for row in page], [row[-1] for row in page], page[0], page[-1]] if page else []
        runs.append(max(map(_run, edges), default=0))
    longest = max(runs, default=0)
    return runs.index(longest) if longest >= LONG_RUN or min(runs, default=0) >= 2 else None


def _run(edge: Sequence[str]) -> int:
    words = [_whole(word) for word in edge[edge[0] == EMPTY :]]
    start = 0 if words[:1] == ["0"] else 1
    return len(words) if words == [str(number) for number in range(start, start + len(words))] else 0
