"""From an edition to the files for a printer: the pages, perhaps a cover, and what the author should know of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from couloir.base.i18n import _, speaking
from couloir.explain.phrasing import listed
from couloir.publish.drawing.booklet import Booklet, booklet
from couloir.publish.drawing.cover import wrap_round
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.paper import INCH, Paper, length
from couloir.publish.drawing.preflight import broken_limits
from couloir.publish.drawing.printers import Printer, printer_named

SMALLEST_CELL_MILLIMETRES = 9


class Pressed(NamedTuple):
    content: bytes
    cover: bytes | None
    sides: int
    spine: float | None  # in inches
    warnings: list[str]
    broken_limits: list[str]


@dataclass(frozen=True)
class Press:
    """How a PDF is to be printed. Unless the author gave the gutter, a printer's follows the page count."""

    paper: Paper
    printer: Printer | None
    own_gutter: bool
    font: Path | None

    @classmethod
    def of(
        cls, size: str, printer: str | None, bleed: str | None, gutter: str | None, grey: bool, font: Path | None
    ) -> Self:
        paper, service = replace(Paper.named(size), grey=grey), None if printer is None else printer_named(printer)
        paper = service.suited(paper) if service else paper
        if bleed is not None:
            paper = replace(paper, bleed=length(bleed, "--bleed", INCH))
        if gutter is not None:
            paper = replace(paper, gutter=length(gutter, "--gutter", paper.trim_width / 4))
        return cls(paper, service, gutter is not None, font)

    def run(self, edition: Edition) -> Pressed:
        from couloir.publish.drawing.pdf import pdf

        with speaking(edition.language):
            bound = self._bound(edition)
            paper, count = bound.maze.paper, len(bound.sides)
            pages = pdf(bound.sides, paper, edition, self.font)
            wrap = self.printer and wrap_round(edition, paper, self.printer, count)
            cover = wrap and pdf([wrap.side], wrap.sheet, edition, self.font)
        if not (self.printer and wrap and cover):
            return Pressed(pages.content, None, count, None, list(_warnings(bound, pages.missing)), [])
        warnings = list(_warnings(bound, pages.missing | cover.missing))
        if not wrap.has_whole_blurb:
            warnings.append(_("the blurb does not fit on the back cover, so its end is left out; shorten it"))
        if self.printer.ink(count, paper).name == "premium":
            message = _("{printer} binds this book in premium colour but not in standard, so the cover is for premium")
            warnings.append(message.format(printer=self.printer.name))
        dpi = pages.dpi | {file: min(dots, pages.dpi.get(file, dots)) for file, dots in cover.dpi.items()}
        broken = list(broken_limits(bound.sides, paper, self.printer, dpi))
        return Pressed(pages.content, cover.content, count, self.printer.spine(count, paper), warnings, broken)

    def _bound(self, edition: Edition) -> Booklet:
        """A wider gutter can make more pages, which can ask for a wider gutter. It only grows, so this ends."""
        if not self.printer or self.own_gutter:
            return booklet(edition, self.paper)
        gutter = self.printer.gutter(len(edition.pages))
        while True:
            bound = booklet(edition, replace(self.paper, gutter=gutter * INCH))
            if self.printer.gutter(len(bound.sides)) <= gutter:
                return bound
            gutter = self.printer.gutter(len(bound.sides))


def missing_letters(missing: set[str]) -> Iterator[str]:
    if missing:
        message = _("no font on this computer has {letters}, so boxes stand in; install one that does")
        yield message.format(letters=" ".join(sorted(missing)[:12]))


def _warnings(bound: Booklet, missing: set[str]) -> Iterator[str]:
    maze, edition = bound.maze, bound.maze.edition
    yield from missing_letters(missing)
    with speaking(edition.language):
        nameless = maze.nameless(maze.scale)
    if nameless:
        message = _("cells of {side:.0f} mm are too small for these names, so only their pictures are printed: {tiles}")
        yield message.format(side=maze.cell_millimetres, tiles=listed(nameless))
    if maze.cell_millimetres < SMALLEST_CELL_MILLIMETRES:
        message = _("cells are only {side:.0f} mm wide, so labels will be hard to read; choose a larger paper")
        yield message.format(side=maze.cell_millimetres)
    if bound.authors_moved:
        yield _("the authors do not fit on the title page, so they are printed on its back")
    if bound.colophon_sides > 1:
        message = _("the colophon does not fit on the back of the title page; it runs on to PDF page {side}")
        yield message.format(side=1 + bound.colophon_sides)
    for page, side in bound.continued.items():
        message = _("the text of page {page} does not fit; the rest is printed after the maze, on PDF page {side}")
        yield message.format(page=page, side=side)
    if crowded := [page for page in edition.arrivals if page in edition.pages and maze.under(page).names_only]:
        message = _("the new rules do not fit under the grid, so they are only named there (pages: {pages})")
        yield message.format(pages=listed(sorted(crowded)))
