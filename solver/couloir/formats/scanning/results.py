"""What `import` gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from couloir.base.book import UNDECIDED_TILE, Book, Cell
from couloir.base.showing import short_repr


@dataclass(frozen=True)
class ImportedLook:
    """Cells that look alike. The first is the one in the picture."""

    picture: Path | None  # None if no folder of pictures was given
    tile: str | None
    cells: tuple[Cell, ...]

    __repr__ = short_repr


@dataclass(frozen=True)
class PageDoubt:
    kind: str  # "missing", "doubled", "turned", "spread" or "strange"
    page: int  # of the book. A missing page would come just before it
    message: str


@dataclass(frozen=True)
class Import:
    """What `import_book` returns: the book, and each look with its cells."""

    book: Book  # with `?` wherever a look has no name
    groups: tuple[ImportedLook, ...]  # the commonest first
    skipped: tuple[int, ...]  # the source's pages that hold no grid, counted from 1
    doubts: tuple[PageDoubt, ...]
    unseen_rules: Mapping[str, tuple[int, ...]]  # local rules that may be printed as words, each with its pages
    kept: tuple[Cell, ...]  # where the draft has another tile than the pictures give

    __repr__ = short_repr

    @property
    def undecided(self) -> int:
        """How many cells are still `?`."""
        return sum(row.count(UNDECIDED_TILE) for page in self.book.pages for row in page)

    @property
    def ok(self) -> bool:
        return not self.undecided and not self.doubts
