"""What a report is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from couloir.base.book import Book, Cell, Rectangle, Walk
from couloir.base.i18n import _
from couloir.base.words import capitalised
from couloir.checking.forks import Fork
from couloir.explain.explanation import Cause, NearMiss
from couloir.reports.overlay import Mark, MarkKind, Overlay

Kind = Literal["flaw", "fork", "obstacle", "reach", "route", "fix", "warning", "note", "event"]

_LONGEST_WALK, _WALK_ENDS = 14, 4  # cells that are told: of a whole walk, and at each end of a longer one


@dataclass(frozen=True)
class Finding:
    """One thing to look at. `cells` are where, the first one first. A fix has `edits`, `rooms` or `lines`."""

    kind: Kind
    text: str
    cells: Walk = ()
    overlay: Overlay = field(default_factory=Overlay)
    details: tuple[str, ...] = ()  # lines that go under `text`, such as its causes
    forks: tuple[Fork, ...] = ()  # the pairs of ways that it is about
    edits: tuple[tuple[Cell, str], ...] = ()
    rooms: tuple[Rectangle, ...] = ()
    lines: Book | None = field(default=None, repr=False)  # whose `route:`, `require:` and `trap:` lines it takes

    @property
    def paragraph(self) -> str:
        """The text and its details, run together."""
        return " ".join([self.text, *map(sentence, self.details)])

    def applied(self, book: Book) -> Book:
        if self.lines:
            book = replace(book, route=self.lines.route, required=self.lines.required, traps=self.lines.traps)
        return replace(book.with_tiles(dict(self.edits)), rooms=book.rooms + self.rooms)


@dataclass(frozen=True)
class Report:
    """Findings that are shown all at once. `overlay` has the walks on which they lie."""

    summary: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    overlay: Overlay = field(default_factory=Overlay)
    other_walks: str = ""  # what to call the walks after the first, if they are not a second route


def marking(kind: MarkKind, cells: Iterable[Cell], causes: Iterable[Cell] = ()) -> Overlay:
    marks = {cell: Mark(cell, kind) for cell in cells}
    cited = {cell: Mark(cell, "cause") for cell in causes if cell not in marks}
    return Overlay(marks=(*marks.values(), *cited.values()))


def cause_lines(causes: Iterable[Cause], misses: Iterable[NearMiss], also: Iterable[Cause] = ()) -> tuple[str, ...]:
    return (
        *map(str, causes),
        *(_("Also: {cause}").format(cause=cause) for cause in also),
        *(_("Near miss: {cause}").format(cause=miss.cause) for miss in misses),
    )


def sentence(text: object) -> str:
    """With a capital and a full stop. A file's name keeps its own case."""
    words = str(text).rstrip(".") + "."
    return words if ".lp" in words.partition(" ")[0] else capitalised(words)


def short_walk(walk: Sequence[Cell]) -> str:
    """The walk's cells, with the middle of a long one left out."""
    if len(walk) <= _LONGEST_WALK:
        return " ".join(map(str, walk))
    return " ".join(map(str, [*walk[:_WALK_ENDS], "...", *walk[-_WALK_ENDS:]]))


def pages_named(pages: Sequence[int]) -> str:
    """The first and last of some pages, as they stand in a sentence."""
    if len(pages) == 1:
        return _("page {number}").format(number=pages[0])
    return _("pages {first}-{last}").format(first=pages[0], last=pages[-1])
