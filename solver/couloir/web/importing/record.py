"""All that an import has found and that the user has decided. With the files, it is enough to go on after a restart.

A cell is known by its grid's key and its place there, and a grid's key by where it lies on its scan. So a name stays
with its cell when pages are added, left out or renumbered, and can never pass to another cell.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, Self

from couloir.base.book import UNDECIDED_TILE, Book
from couloir.base.errors import InputError
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.rules.rulebook import load_rulebook
from couloir.web.drafts import digest
from couloir.web.pages import FIRST_PAGE


@dataclass
class PlacedGrid:
    """A grid on a scan, and so a page of the book unless it is left out. `nodes` and `turns` are as in a `Cut`."""

    key: str
    nodes: list[list[list[float]]]
    turns: int = 0
    left_out: bool = False

    def cell(self, row: int, column: int) -> str:
        return f"{self.key}-{row}-{column}"

    def cells(self) -> list[list[str]]:
        rows, columns = len(self.nodes) - 1, len(self.nodes[0]) - 1
        return [[self.cell(row, column) for column in range(columns)] for row in range(rows)]


@dataclass
class Scan:
    """An image, or a page of a PDF."""

    file: str  # the key of the upload
    name: str  # of that file
    index: int | None  # as in a `SourcePage`
    pixels: list[int] = field(default_factory=list)  # its width and height, once it has been read
    searched: bool = False
    unread: bool = False  # as in a `Survey`
    grids: list[PlacedGrid] = field(default_factory=list)
    former: list[PlacedGrid] = field(default_factory=list)  # grids that had names when they were dragged away

    @property
    def key(self) -> str:
        return f"{self.file}-{self.index or 0}"


@dataclass
class Doubt:
    """`key` is the same for as long as the question is, so that it is asked once."""

    key: str
    kind: str  # as in a `PageDoubt`, or "missing-after" the last page
    grid: str
    messages: dict[str, str]  # by language


class BookPage(NamedTuple):
    number: int
    scan: Scan
    grid: PlacedGrid


class CellGroup(NamedTuple):
    tile: str | None
    cells: list[str]  # from the most typical to the least


@dataclass
class Record:
    scans: list[Scan] = field(default_factory=list)
    size: list[int] = field(default_factory=list)  # rows and columns, once they are known
    halved: bool = False  # as in a `Survey`
    first_page: int = FIRST_PAGE
    packs: list[str] = field(default_factory=list)
    compared: str = ""  # the `layout` that the looks and the doubts are about
    looks: list[list[str]] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    answered: list[str] = field(default_factory=list)  # the keys of doubts
    names: dict[str, str] = field(default_factory=dict)  # the tile of each cell that has one
    apart: dict[str, str] = field(default_factory=dict)  # cells that were split off together share a label
    rules: dict[str, list[str]] = field(default_factory=dict)  # for each local rule, the grids by which it is printed

    @classmethod
    def read(cls, content: bytes) -> Self:
        fields = json.loads(content)
        scans = [
            Scan(**scan | {name: [PlacedGrid(**grid) for grid in scan[name]] for name in ("grids", "former")})
            for scan in fields["scans"]
        ]
        return cls(**fields | {"scans": scans, "doubts": [Doubt(**doubt) for doubt in fields["doubts"]]})

    def written(self) -> str:
        return json.dumps(self, default=vars, separators=(",", ":"))

    # ---- Pages

    @property
    def pages(self) -> list[BookPage]:
        used = ((scan, grid) for scan in self.scans for grid in scan.grids if not grid.left_out)
        return [BookPage(number, *each) for number, each in enumerate(used, self.first_page)]

    @property
    def layout(self) -> str:
        """A name for all that the workers' results depend on."""
        scans = [(scan.key, scan.pixels, scan.searched, len(scan.grids)) for scan in self.scans]
        return digest(ascii((scans, [page.grid.key for page in self.pages], self.size, self.first_page)).encode())

    @property
    def is_compared(self) -> bool:
        return self.compared == self.layout or not self.scans

    def scan_at(self, key: str) -> Scan:
        for scan in self.scans:
            if scan.key == key:
                return scan
        raise changed_elsewhere()

    def doubt_key(self, kind: str, grid: PlacedGrid) -> str:
        """A missing page would lie between two, so that question is another one if either of them changes."""
        pairs = pairwise(self.pages) if kind == "missing" else ()
        return " ".join([kind, grid.key, *(before.grid.key for before, page in pairs if page.grid is grid)])

    def open_doubts(self) -> list[Doubt]:
        """Until the pages are compared again, those that a change has not settled still stand."""
        grids = {page.grid.key: page.grid for page in self.pages}
        unanswered = (doubt for doubt in self.doubts if doubt.grid in grids and doubt.key not in self.answered)
        return [doubt for doubt in unanswered if doubt.key == self.doubt_key(doubt.kind, grids[doubt.grid])]

    # ---- Tiles

    def cells(self) -> Iterator[str]:
        return (cell for page in self.pages for row in page.grid.cells() for cell in row)

    def tiles(self) -> dict[str, str]:
        """The names that the rules in force know. The others are kept, in case their pack comes back."""
        known = load_rulebook(tuple(self.packs)).tiles
        return {cell: tile for cell, tile in self.names.items() if tile in known}

    def groups(self) -> list[CellGroup]:
        """Each look, parted wherever the user has told its cells apart. The commonest comes first."""
        tiles, present = self.tiles(), set(self.cells())
        parts = grouped(
            ((index, tiles.get(cell), self.apart.get(cell)), cell)
            for index, look in enumerate(self.looks)
            for cell in look
            if cell in present
        )
        groups = [CellGroup(tile, cells) for (_look, tile, _apart), cells in parts.items()]
        return sorted(groups, key=lambda group: -len(group.cells))

    def take_looks(self, looks: list[list[str]]) -> None:
        """A new cell gets the name of those that it looks like, if they all have the same. No name is ever changed."""
        seen = {cell for look in self.looks for cell in look} | self.names.keys() | self.apart.keys()
        for look in looks:
            names = {self.names.get(cell) for cell in look if cell in seen}
            if len(names) == 1 and (tile := names.pop()):
                self.names |= dict.fromkeys(look, tile)
        self.looks = looks

    def book(self) -> Book:
        tiles, pages = self.tiles(), self.pages
        grids = tuple(
            tuple(tuple(tiles.get(cell, UNDECIDED_TILE) for cell in row) for row in page.grid.cells()) for page in pages
        )
        return Book(self.first_page, grids, house_rules=tuple(self.packs))


def changed_elsewhere() -> InputError:
    return InputError(_("The pages have been changed meanwhile, so nothing was done. Look again."))
