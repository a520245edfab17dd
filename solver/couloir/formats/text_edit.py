"""Changing a .book file in place: lines that need no change keep every byte."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from couloir.base.book import EMPTY, Book
from couloir.base.decoding import LINE_END, DecodedText
from couloir.formats.changes import LineChanges, Moves, author_spelling, changed_tiles, line_changes, renumbered
from couloir.formats.keywords import KEYWORDS, key_of
from couloir.formats.lines import split_comment
from couloir.formats.raw_book import INVISIBLE, RawBook, WrittenPage
from couloir.formats.text import aligned

_WORD = re.compile(r"(\s*)(\S+)")


@dataclass
class _EditedLines:
    """The lines of a file by their numbers, each with what now stands before it, in its place and after it."""

    lines: list[str]
    ends: list[str]
    usual_end: str
    before: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    instead: dict[int, list[str]] = field(default_factory=dict)
    after: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    def parts(self, number: int) -> tuple[str, str]:
        """A line's code, and its comment with the spaces before it."""
        line = self.lines[number - 1]
        code = split_comment(line)[0].rstrip()
        return code, line[len(code) :]

    def replace(self, number: int, texts: list[str]) -> None:
        """The line's indentation and comment stay, even if the line goes."""
        code, tail = self.parts(number)
        indent = code[: len(code) - len(code.lstrip())]
        lines = [indent + text for text in texts]
        if lines:
            lines[0] += f" {tail}" if lines[0].endswith("/") and tail.startswith("/") else tail
        elif tail.strip():
            lines = [indent + tail.lstrip()]
        self.instead[number] = lines

    def joined(self) -> str:
        result = []
        for number, (line, end) in enumerate(zip(self.lines, self.ends, strict=True), 1):
            if lines := self.before.get(number, []) + self.instead.get(number, [line]) + self.after.get(number, []):
                result.append(self.usual_end.join(lines) + end)
        return "".join(result)


def _document(text: DecodedText) -> _EditedLines:
    pieces = LINE_END.split(text.content)
    return _EditedLines(pieces[::2], [*pieces[1::2], ""], text.line_end)


def edit(text: DecodedText, raw: RawBook, old: Book, new: Book) -> str:
    """The text of a book with the same page numbers."""
    document = _document(text)
    spelling = author_spelling(raw, old, new)
    _edit_lines(document, raw, line_changes(raw, old, new))
    if (old.rows, old.columns) == (new.rows, new.columns):
        _edit_tiles(document, raw, old, new, spelling)
    else:
        _redraw_pages(document, raw, new, spelling)
    return document.joined()


def with_pages(text: DecodedText, raw: RawBook, new: Book, moves: Moves) -> str:
    """The text with its pages renumbered, removed and added, so that each comment stays with its page."""
    document = _document(text)
    for line in raw.lines:
        if KEYWORDS[line.key].names_cells:
            document.instead[line.spot.row] = [renumbered(document.lines[line.spot.row - 1], moves)]
        elif KEYWORDS[line.key].of_page and line.page not in moves:
            document.replace(line.spot.row, [])
    for page in raw.pages:
        row = page.spot.row
        if page.number in moves:
            document.instead[row] = [re.sub("[0-9]+", str(moves[page.number]), document.lines[row - 1], count=1)]
            continue
        for number in (row, *(each.spot.row for each in page.rows)):
            document.replace(number, [])
        if row > 1 and not document.lines[row - 2].strip():
            document.replace(row - 1, [])
    _add_pages(document, raw, new, moves)
    return document.joined()


def _edit_lines(document: _EditedLines, raw: RawBook, changes: LineChanges) -> None:
    for line, texts in changes.replaced.items():
        document.replace(line.spot.row, texts)
    for line, texts in changes.before.items():
        document.before[line.spot.row] += texts
    for line, texts in changes.after.items():
        document.after[line.spot.row] += texts
    for page in raw.pages:
        document.after[page.spot.row] += changes.under_page.get(page.number, [])
    first_page = raw.pages[0].spot.row
    head = [line.spot.row for line in raw.lines if line.spot.row < first_page]
    if head:
        for text in changes.added:
            is_title = key_of(text.partition(":")[0]) == "title"
            (document.before[head[0]] if is_title else document.after[head[-1]]).append(text)
    elif changes.added:
        document.before[first_page] += [*changes.added, ""]


def _edit_tiles(document: _EditedLines, raw: RawBook, old: Book, new: Book, spelling: Callable[[str], str]) -> None:
    edits: dict[int, dict[tuple[int, int], str]] = defaultdict(dict)
    for _row, cell in changed_tiles(raw, old, new):
        edits[cell.page][cell.row - 1, cell.column - 1] = spelling(new.tile(cell))
    for page in raw.pages:
        if page.number in edits:
            _edit_page(document, page, edits[page.number])


def _edit_page(document: _EditedLines, page: WrittenPage, edits: dict[tuple[int, int], str]) -> None:
    codes, tails = zip(*(document.parts(row.spot.row) for row in page.rows), strict=True)
    found = [list(_WORD.finditer(INVISIBLE.sub("", code))) for code in codes]
    starts = {tuple(match.start(2) for match in row) for row in found}
    gaps = [[match[1] for match in row] for row in found]
    words = [[edits.get((row, at), match[2]) for at, match in enumerate(line)] for row, line in enumerate(found)]
    in_columns = len(starts) == 1 and all(set(gap) == {" "} for row in gaps for gap in row[1:])
    if in_columns:
        _keep_columns(gaps, words, starts.pop())
    for row, code, tail, own_gaps, own_words in zip(page.rows, codes, tails, gaps, words, strict=True):
        text = "".join(gap + word for gap, word in zip(own_gaps, own_words, strict=True))
        if tail.startswith("  ") and tail.strip():  # a comment that was set off keeps its column if it can
            tail = " " * max(1, len(code) + len(tail) - len(tail.lstrip()) - len(text)) + tail.lstrip()
        document.instead[row.spot.row] = [text + tail]


def _keep_columns(gaps: list[list[str]], words: list[list[str]], starts: tuple[int, ...]) -> None:
    """Each column keeps its width, unless a new tile is too long for it."""
    for column in range(1, len(starts)):
        width, longest = starts[column] - starts[column - 1], max(len(row[column - 1]) for row in words)
        if longest >= width:
            width = longest + min(len(row[column]) for row in gaps)
        for own_gaps, own_words in zip(gaps, words, strict=True):
            own_gaps[column] = " " * (width - len(own_words[column - 1]))


def _redraw_pages(document: _EditedLines, raw: RawBook, new: Book, spelling: Callable[[str], str]) -> None:
    for page in raw.pages:
        texts = aligned([[spelling(tile) for tile in row] for row in new.pages[page.number - new.first_page]])
        for index, row in enumerate(page.rows):
            document.replace(row.spot.row, texts[index:] if row is page.rows[-1] else texts[index : index + 1])


def _add_pages(document: _EditedLines, raw: RawBook, new: Book, moves: Moves) -> None:
    """Empty pages in the old size, each above the page that follows it and that page's comments."""
    kept = {moves[page.number]: page for page in raw.pages if page.number in moves}
    last = raw.pages[-1]
    end = max([last.rows[-1].spot.row, *(line.spot.row for line in raw.lines if KEYWORDS[line.key].of_page)])
    for number in (number for number in new.page_numbers if number not in kept):
        lines = [f"page {number}", *(" ".join(EMPTY * len(row.words)) for row in last.rows)]
        if following := min((later for later in kept if later > number), default=0):
            top = kept[following].spot.row
            while kept[following] is not raw.pages[0] and document.lines[top - 2].lstrip().startswith("//"):
                top -= 1
            document.before[top] += [*lines, ""]
        else:
            document.after[end] += ["", *lines]
