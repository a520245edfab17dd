"""Everything that goes into one rendering, whatever its format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from couloir.base.book import Book, Cell, spread_of
from couloir.base.i18n import _
from couloir.publish.drawing.art import Artwork
from couloir.publish.drawing.findings import Annotations
from couloir.publish.drawing.lettering import legible
from couloir.publish.drawing.scene import Image
from couloir.reports.graded_hints import Grade
from couloir.reports.overlay import Overlay
from couloir.review.solution.examples import Example


@dataclass(frozen=True)
class Edition:
    book: Book
    art: Artwork
    pages: range
    legend: bool
    language: str  # of the printed words
    start: Cell | None = None
    findings: Annotations = field(default_factory=Annotations)  # drawn on the pages themselves
    solution: Annotations | None = None  # drawn at the back
    examples: tuple[Example, ...] = ()
    hints: tuple[Grade, ...] = ()
    arrivals: Mapping[int, frozenset[str]] = field(default_factory=dict)  # by page, the tiles to introduce there
    cover: Image | None = None  # the author's picture
    tells_all: bool = False  # the solution has every note, and not just the key steps

    @property
    def title(self) -> str:
        return legible(self.book.title).strip() or _("The Maze")

    @property
    def subtitle(self) -> str:
        return legible(self.book.subtitle).strip()

    @property
    def blurb(self) -> list[str]:
        return _legible(self.book.blurb)

    @property
    def authors(self) -> list[str]:
        return _legible(self.book.authors)

    @property
    def preface(self) -> list[str]:
        return _legible(self.book.preface)

    @property
    def colophon(self) -> list[str]:
        return _legible(self.book.colophon)

    def chapters(self, page: int) -> list[str]:
        return _legible(text for where, text in self.book.chapters if where == page)

    def texts(self, page: int) -> list[str]:
        return _legible(text for where, text in self.book.texts if where == page)

    @property
    def spreads(self) -> list[list[int]]:
        return [list(pages) for _spread, pages in groupby(self.pages, spread_of)]

    @property
    def solved_spreads(self) -> list[list[int]]:
        """The spreads on which the solution shows something."""
        overlay = self.solution.overlay if self.solution else Overlay()
        visited = {cell.page for cells in (*overlay.walks, overlay.removed) for cell in cells}
        return [pages for pages in self.spreads if visited.intersection(pages)]

    @cached_property
    def tiles(self) -> list[str]:
        """The tile of every cell that is drawn."""
        pages = (self.book.pages[page - self.book.first_page] for page in self.pages)
        return [tile for page in pages for row in page for tile in row]


def _legible(paragraphs: Iterable[str]) -> list[str]:
    return [legible(text).strip() for text in paragraphs if text.strip()]
