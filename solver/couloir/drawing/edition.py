"""Everything that goes into one rendering, whatever its format."""

from collections.abc import Collection
from dataclasses import dataclass, field

from couloir.book import Book, Cell
from couloir.drawing.art import Artwork
from couloir.drawing.grid import spread_pages
from couloir.drawing.lettering import legible
from couloir.drawing.overlay import Overlay
from couloir.i18n import _


@dataclass(frozen=True)
class Note:
    """A sentence to print under a page. `label` is that of the mark that it explains."""

    page: int
    label: str
    text: str


@dataclass(frozen=True)
class Findings:
    """An overlay, with the words that go with it."""

    overlay: Overlay = field(default_factory=Overlay)
    summary: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    other_walks: str = ""  # what the key calls the dotted walks, if they are not a second route

    def notes_on(self, pages: Collection[int]) -> list[Note]:
        return [note for note in self.notes if note.page in pages]


@dataclass(frozen=True)
class Edition:
    book: Book
    art: Artwork
    pages: range
    start: Cell | None
    findings: Findings  # drawn on the pages themselves
    solution: Findings | None  # drawn at the back
    legend: bool
    language: str  # of the printed words

    @property
    def title(self) -> str:
        return legible(self.book.title).strip() or _("The Maze")

    @property
    def spreads(self) -> list[list[int]]:
        openings = [page for page in self.pages if page % 2 == 0 or page == self.pages[0]]
        return [[each for each in spread_pages(self.book, page) if each in self.pages] for page in openings]

    @property
    def solved_spreads(self) -> list[list[int]]:
        """The spreads on which the solution shows something."""
        overlay = self.solution.overlay if self.solution else Overlay()
        visited = {cell.page for cells in (*overlay.walks, overlay.removed) for cell in cells}
        return [pages for pages in self.spreads if visited.intersection(pages)]

    @property
    def tiles(self) -> list[str]:
        """The tile of every cell that is drawn."""
        pages = (self.book.pages[page - self.book.first_page] for page in self.pages)
        return [tile for page in pages for row in page for tile in row]
