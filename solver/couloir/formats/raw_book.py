"""What a reader found in a file, before any word has been given a meaning.

Every format is scanned into a RawBook, and one piece of code turns that into a Book, so that all formats accept
the same words and give the same errors.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from couloir.base.book import Comment
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.keywords import key_of

MOST_PROBLEMS = 50

_PAGE_LINE = re.compile(r"page\s*+(?::\s*+)?(?:n[°º]\s*+)?([0-9]++)(?:[.,]0++)?\s*+:?", re.IGNORECASE)
_KEYED_LINE = re.compile(r"([^\W\d_][\w\u0300-\u036f-]{0,30}+)\s*+:(.*)", re.DOTALL)
INVISIBLE = re.compile("[\ufeff\u200b\u2060\x1a]")


class Position(NamedTuple):
    """A place in a file: a line of text, or a cell of a sheet."""

    sheet: int
    row: int
    column: int = 0


class RawLine(NamedTuple):
    """A line such as `room: 2:A1-B2`. `page` is the page that it stands under."""

    spot: Position
    key: str
    value: str
    page: int | None = None
    french: bool = False  # the language of its keyword
    spill: int = 0  # how many more cells of a sheet the value takes up


class Row(NamedTuple):
    spot: Position
    words: list[str]


class WrittenPage(NamedTuple):
    """One page, as written."""

    spot: Position
    number: int
    rows: list[Row]
    letters: Sequence[Position] = ()  # the labels of its columns and rows, on a sheet
    numbers: Sequence[Position] = ()


@dataclass
class RawBook:
    name: str
    where: Callable[[Position], str]
    pages: list[WrittenPage] = field(default_factory=list)
    lines: list[RawLine] = field(default_factory=list)
    headings: list[Row] = field(default_factory=list)  # free text outside the pages
    remarks: list[tuple[Position, str]] = field(default_factory=list)
    placed: list[Comment] = field(default_factory=list)  # remarks whose file says where they belong
    problems: list[tuple[Position, Problem]] = field(default_factory=list)
    sheets: list[dict[int, dict[int, str]]] = field(default_factory=list)  # the cells in use, by row and column
    sheet_names: list[str] = field(default_factory=list)
    hidden_sheets: list[int] = field(default_factory=list)  # these are not read, and so have no cells in use
    mentions: list[tuple[Position, int]] = field(default_factory=list)  # page cells in a list of contents
    _notes: int = 0
    _letters: int = 0

    def add_page(
        self, spot: Position, digits: str, letters: Sequence[Position] = (), numbers: Sequence[Position] = ()
    ) -> WrittenPage:
        number = int(digits.lstrip("0")[:12] or 0)
        self.check(bounds.PAGE_NUMBER, number, spot)
        self.check(bounds.PAGES, len(self.pages) + 1, spot)
        self.pages.append(WrittenPage(spot, number, [], letters, numbers))
        return self.pages[-1]

    def add_line(self, line: RawLine) -> None:
        self._count(line.spot, line.value)
        self.lines.append(line)

    def add_remark(self, spot: Position, text: str) -> None:
        self._count(spot, text)
        self.remarks.append((spot, text.strip()))

    def add_placed(self, spot: Position, comment: Comment) -> None:
        self._count(spot, comment.text)
        self.placed.append(comment)

    def add_heading(self, spot: Position, text: str) -> None:
        self.add_remark(spot, text)
        self.headings.append(Row(spot, text.split(maxsplit=bounds.COLUMNS.most)))

    def start_again(self, mentions: list[tuple[Position, int]]) -> None:
        """Forget the pages and the notes, to scan again in the knowledge that these cells begin no page."""
        self.pages, self.lines, self.headings, self.remarks, self.mentions = [], [], [], [], mentions
        self._notes = self._letters = 0

    def _count(self, spot: Position, text: str) -> None:
        self._notes += 1
        self._letters += len(text)
        self.check(bounds.NOTES, self._notes, spot)
        self.check(bounds.NOTE_LETTERS, self._letters, spot)

    def check(self, bound: bounds.Bound, amount: int, spot: Position) -> None:
        if amount > bound.most:
            raise bound.refusal(self.where(spot))

    def complain(self, spot: Position, message: str) -> None:
        """Note a fault and go on, unless there is a flood of them."""
        if len(self.problems) == MOST_PROBLEMS:
            flood = _("reading stopped after {count} errors; mend these first").format(count=MOST_PROBLEMS)
            raise self.failure(Problem(self.name, flood))
        self.problems.append((spot, Problem(self.where(spot), message)))

    @contextmanager
    def blaming(self, spot: Position) -> Iterator[None]:
        """Note any bad input that the block raises as a fault at this spot, unless it has a place of its own."""
        try:
            yield
        except InputError as error:
            for problem in error.problems:
                self.complain(spot, str(problem))
                if problem.where:
                    self.problems[-1] = (spot, problem)

    def failure(self, *more: Problem) -> InputError:
        return InputError(*(problem for _spot, problem in sorted(self.problems, key=lambda each: each[0])), *more)

    def comments(self) -> tuple[Comment, ...]:
        """Each remark, tied to the thing on its left, or else to the next thing below."""
        if not self.remarks:
            return tuple(self.placed)
        things = sorted(self._things())
        spots = [spot for spot, _at in things]
        comments = []
        for spot, text in sorted(self.remarks):
            index = bisect_right(spots, spot)
            if index and spots[index - 1][:2] == spot[:2]:
                comments.append(Comment(text, things[index - 1][1], beside=True))
            else:
                comments.append(Comment(text, "end" if index == len(things) else things[index][1] if index else "top"))
        return tuple(comments)

    def _things(self) -> Iterator[tuple[Position, str]]:
        seen: Counter[str] = Counter()
        for line in self.lines:
            seen[line.key] += 1
            yield line.spot, f"{line.key} {seen[line.key]}"
        for page in self.pages:
            yield page.spot, f"page {page.number}"
            for index, row in enumerate(page.rows, 1):
                yield row.spot, f"page {page.number} row {index}"


def visible(text: str) -> str:
    """The text without outer spaces, or the marks of no width that editors and web pages leave."""
    return (text if text.isascii() and "\x1a" not in text else INVISIBLE.sub("", text)).strip()


def page_digits(text: str) -> str | None:
    """The number, if the text is a page line: `page 3`, `Page 3 :`."""
    match = _PAGE_LINE.fullmatch(text)
    return match[1] if match else None


def keyed_line(spot: Position, text: str) -> RawLine | None:
    """The line, if the text is a word, a colon and a value. Its key is in English."""
    match = _KEYED_LINE.fullmatch(text)
    if not match:
        return None
    key = key_of(match[1])
    return RawLine(spot, key, match[2].strip(), french=key != match[1].lower())
