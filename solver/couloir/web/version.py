"""One version of a book in the sandbox, with the file that it grew from, whose comments and layout a save keeps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from couloir import formats
from couloir.book import Book
from couloir.formats import text
from couloir.formats.decoding import LINE_END, decode
from couloir.formats.kinds import kind_to_read
from couloir.formats.manuscript import WrittenPage

_PAGE_OF_CELL = re.compile(r"[0-9]+(?=\s*:\s*[A-Za-z])")
_LINES_WITH_CELLS = ("route", "room", "lock", "require")


@dataclass(frozen=True)
class Version:
    """`numbers` gives each page's number in `source`, or None for a page that was added since."""

    book: Book
    source: bytes
    numbers: tuple[int | None, ...]

    @classmethod
    def read(cls, source: bytes, name: str, folder: Path | None) -> Self:
        book = formats.from_bytes(source, name, folder=folder)
        return cls(book, source, tuple(book.page_numbers))

    @property
    def kind(self) -> str:
        return kind_to_read(self.book.origin.name, self.source)

    def content(self) -> bytes:
        """The source, changed as little as possible so that it reads as the book."""
        pairs = list(zip(self.numbers, self.book.page_numbers, strict=True))
        source = self.source
        if any(old not in (None, new) for old, new in pairs):
            if self.kind != ".book":
                return formats.to_bytes(self.book, self.kind)
            source = self._repaginated({old: new for old, new in pairs if old is not None})
        return formats.rewrite(source, self.book.origin.name, self.book)

    def _repaginated(self, moves: dict[int, int]) -> bytes:
        """The text with its pages renumbered, removed and added, so that each comment stays with its page."""
        decoded = decode(self.source, self.book.origin.name)
        script = text.scan(decoded.content, self.book.origin.name)
        lines = dict(enumerate(LINE_END.split(decoded.content)[::2], 1))
        first = min(moves.values())
        for line in script.lines:
            code, slashes, comment = lines[line.spot.row].partition("//")
            if line.key in _LINES_WITH_CELLS:
                # A cell of a removed page only has to be on the book: `rewrite` then corrects its line.
                code = _PAGE_OF_CELL.sub(lambda match: str(moves.get(int(match[0]), first)), code)
            elif line.key == "rule" and line.page not in moves:
                code = ""
            lines[line.spot.row] = code + slashes + comment
        dropped = set()
        for page in script.pages:
            rows = [page.spot.row, *(row.spot.row for row in page.rows)]
            if page.number in moves:
                lines[rows[0]] = re.sub("[0-9]+", str(moves[page.number]), lines[rows[0]], count=1)
                top = rows[0]  # or the comments just above it, unless they open the file
                while top > 1 and lines[top - 1].lstrip().startswith("//") and page is not script.pages[0]:
                    top -= 1
                lines[top] = decoded.line_end.join([*self._added_before(moves[page.number], page), lines[top]])
                continue
            for row in rows:
                lines[row] = "".join(lines[row].partition("//")[1:])
            dropped |= {row for row in (rows[0] - 1, *rows) if not lines.get(row, "").strip()}
        return decoded.encode(decoded.line_end.join(line for row, line in lines.items() if row not in dropped))

    def _added_before(self, number: int, model: WrittenPage) -> Iterator[str]:
        """Stand-ins for the new pages just before this one, in the size that the source has."""
        index = start = number - self.book.first_page
        while start and self.numbers[start - 1] is None:
            start -= 1
        for added in self.book.page_numbers[start:index]:
            yield from (f"page {added}", *(" ".join("." for _word in row.words) for row in model.rows), "")

    def showing(self, book: Book) -> Self:
        return replace(self, book=book)
