"""The .book format: one line for each row, with white space between tiles."""

from collections import defaultdict
from collections.abc import Sequence

from couloir.book import Book
from couloir.formats import bounds
from couloir.formats.lines import is_heading
from couloir.formats.manuscript import Line, Manuscript, Row, Spot, WrittenPage, key_and_value, page_digits, visible
from couloir.formats.outline import outline


def scan(content: str, name: str) -> Manuscript:
    script = Manuscript(name, lambda spot: f"{name}:{spot.row}")
    page: WrittenPage | None = None
    cells = 0
    lines = content.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        spot = Spot(0, number)
        code, slashes, remark = line.partition("//")
        if slashes:
            script.add_remark(spot, remark)
        if not (text := visible(code)):
            continue
        if digits := page_digits(text):
            page = script.add_page(spot, digits)
        elif ":" in text and (keyed := key_and_value(text)) and (page or not is_heading(keyed[0], text)):
            # A title keeps every character, those of no width included.
            value = code.partition(":")[2].strip() if keyed[0] == "title" else keyed[1]
            script.add_line(Line(spot, keyed[0], value, page.number if page else None))
        elif page is None:
            script.add_heading(spot, text)
        else:
            words = text.split(maxsplit=bounds.COLUMNS.most)
            page.rows.append(Row(spot, words))
            cells += len(words)
            script.check(bounds.COLUMNS, len(words), spot)
            script.check(bounds.ROWS, len(page.rows), spot)
            script.check(bounds.CELLS, cells, spot)
    return script


def write(book: Book) -> str:
    entries = list(outline(book))
    rows = defaultdict(list)
    for entry in entries:
        if entry.row:
            rows[entry.page].append(entry.words)
    drawn = {page: aligned(words) for page, words in rows.items()}
    lines = []
    for entry in entries:
        text = drawn[entry.page][entry.row - 1] if entry.row else "".join(entry.words)
        lines.append("  ".join(filter(None, (text, entry.comment))))
    return "\n".join(lines) + "\n"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
