"""The .book format: one line for each row, with white space between tiles."""

from collections.abc import Sequence

from couloir.base.book import Book
from couloir.base.graphs import grouped
from couloir.formats import bounds
from couloir.formats.entries import entries_of
from couloir.formats.keywords import holds_text
from couloir.formats.lines import is_heading, split_comment
from couloir.formats.raw_book import Position, RawBook, Row, WrittenPage, keyed_line, page_digits, visible


def scan(content: str, name: str) -> RawBook:
    raw = RawBook(name, lambda spot: f"{name}:{spot.row}")
    page: WrittenPage | None = None
    cells = 0
    lines = content.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        spot = Position(0, number)
        code, comment = split_comment(line)
        if comment:
            raw.add_remark(spot, comment[2:])
        if not (text := visible(code)):
            continue
        if digits := page_digits(text):
            page = raw.add_page(spot, digits)
        elif ":" in text and (keyed := keyed_line(spot, text)) and (page or not is_heading(keyed, text)):
            # Text keeps every character, those of no width included.
            value = code.partition(":")[2].strip() if holds_text(keyed.key) else keyed.value
            raw.add_line(keyed._replace(value=value, page=page.number if page else None))
        elif page is None:
            raw.add_heading(spot, text)
        else:
            words = text.split(maxsplit=bounds.COLUMNS.most)
            page.rows.append(Row(spot, words))
            cells += len(words)
            raw.check(bounds.COLUMNS, len(words), spot)
            raw.check(bounds.ROWS, len(page.rows), spot)
            raw.check(bounds.CELLS, cells, spot)
    return raw


def write(book: Book) -> str:
    entries = list(entries_of(book))
    rows = grouped((entry.page, entry.words) for entry in entries if entry.row)
    drawn = {page: aligned(words) for page, words in rows.items()}
    lines = []
    for entry in entries:
        text = drawn[entry.page][entry.row - 1] if entry.row else "".join(entry.words)
        lines.append("  ".join(filter(None, (text, entry.comment))))
    return "\n".join(lines) + "\n"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
