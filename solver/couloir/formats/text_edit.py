"""Changing a .book file in place: lines that need no change keep every byte."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from couloir.book import Book
from couloir.formats.changes import LineChanges, author_spelling, changed_tiles, line_changes
from couloir.formats.decoding import LINE_END, Text
from couloir.formats.manuscript import INVISIBLE, Manuscript, WrittenPage
from couloir.formats.text import aligned

_WORD = re.compile(r"(\s*)(\S+)")


@dataclass
class _Document:
    """The lines of a file by their numbers, each with what now stands before it, in its place and after it."""

    lines: list[str]
    before: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    instead: dict[int, list[str]] = field(default_factory=dict)
    after: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    def parts(self, number: int) -> tuple[str, str]:
        """A line's code, and its comment with the spaces before it."""
        line = self.lines[number - 1]
        code = line.partition("//")[0].rstrip()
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


def edit(text: Text, script: Manuscript, old: Book, new: Book) -> str:
    pieces = LINE_END.split(text.content)
    document = _Document(pieces[::2])
    spelling = author_spelling(script, old, new)
    changes = line_changes(script, old, new)
    _edit_lines(document, script, changes)
    if (old.rows, old.columns) == (new.rows, new.columns):
        _edit_tiles(document, script, old, new, spelling)
    else:
        _redraw_pages(document, script, new, spelling)
    _remove_pages(document, script, new)
    _add_pages(document, script, new, changes, spelling)
    result = []
    usual = text.line_end
    for number, (line, end) in enumerate(zip(document.lines, [*pieces[1::2], ""], strict=True), 1):
        lines = document.before.get(number, []) + document.instead.get(number, [line]) + document.after.get(number, [])
        if lines:
            result.append(usual.join(lines) + end)
    return "".join(result)


def _edit_lines(document: _Document, script: Manuscript, changes: LineChanges) -> None:
    for line, texts in changes.replaced.items():
        document.replace(line.spot.row, texts)
    for line, texts in changes.before.items():
        document.before[line.spot.row] += texts
    for line, texts in changes.after.items():
        document.after[line.spot.row] += texts
    for page in script.pages:
        document.after[page.spot.row] += changes.under_page.get(page.number, [])
    first_page = script.pages[0].spot.row
    head = [line.spot.row for line in script.lines if line.spot.row < first_page]
    if head:
        for text in changes.added:
            (document.before[head[0]] if text.startswith("title:") else document.after[head[-1]]).append(text)
    elif changes.added:
        document.before[first_page] += [*changes.added, ""]


def _edit_tiles(document: _Document, script: Manuscript, old: Book, new: Book, spelling: Callable[[str], str]) -> None:
    edits: dict[int, dict[tuple[int, int], str]] = defaultdict(dict)
    for _row, cell in changed_tiles(script, old, new):
        edits[cell.page][cell.row - 1, cell.column - 1] = spelling(new.tile(cell))
    for page in script.pages:
        if page.number in edits:
            _edit_page(document, page, edits[page.number])


def _edit_page(document: _Document, page: WrittenPage, edits: dict[tuple[int, int], str]) -> None:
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


def _drawn(book: Book, number: int, spelling: Callable[[str], str]) -> list[str]:
    return aligned([[spelling(tile) for tile in row] for row in book.pages[number - book.first_page]])


def _redraw_pages(document: _Document, script: Manuscript, new: Book, spelling: Callable[[str], str]) -> None:
    for page in script.pages:
        if page.number in new.page_numbers:
            texts = _drawn(new, page.number, spelling)
            for index, row in enumerate(page.rows):
                document.replace(row.spot.row, texts[index:] if row is page.rows[-1] else texts[index : index + 1])


def _remove_pages(document: _Document, script: Manuscript, new: Book) -> None:
    for page in script.pages:
        if page.number not in new.page_numbers:
            for number in (page.spot.row, *(row.spot.row for row in page.rows)):
                document.replace(number, [])
            if page.spot.row > 1 and not document.lines[page.spot.row - 2].strip():
                document.replace(page.spot.row - 1, [])


def _add_pages(
    document: _Document, script: Manuscript, new: Book, changes: LineChanges, spelling: Callable[[str], str]
) -> None:
    present = {page.number for page in script.pages}
    lowest, last = min(present), script.pages[-1]
    end = max([last.rows[-1].spot.row, *(line.spot.row for line in script.lines if line.key == "rule")])
    for number in new.page_numbers:
        if number not in present:
            lines = [f"page {number}", *changes.under_page.get(number, []), *_drawn(new, number, spelling)]
            if number < lowest:
                document.before[script.pages[0].spot.row] += [*lines, ""]
            else:
                document.after[end] += ["", *lines]
