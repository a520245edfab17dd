"""Print-on-demand services. Their limits are in printers.toml, with the source of each."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import suggestion
from couloir.publish.drawing.paper import INCH, Paper
from couloir.publish.drawing.typesetting import SMALLEST

# A book for sale is given these even by a service that sets no such limits. In points.
_LEAST_TEXT, _LEAST_LINE = 7, 0.75
_HAIR = 0.011  # inches or points: what rounding may add or take


@dataclass(frozen=True)
class Ink:
    """A way to print the pages. A row of `most_pages` has a width, a height, and the limit for a book within them."""

    name: str
    colour: bool
    least_pages: int
    most_pages: list[tuple[float, float, int]]
    pages_per_inch: float

    def pages(self, paper: Paper) -> range:
        """The page counts that are bound at this size; none, if it is too large."""
        across, down = paper.trim_width / INCH - _HAIR, paper.trim_height / INCH - _HAIR
        most = next((most for width, height, most in self.most_pages if across <= width and down <= height), 0)
        return range(self.least_pages, most + 1)


@dataclass(frozen=True)
class Printer:
    """Lengths are in inches; text and lines are in points."""

    name: str
    bleed: float
    bleeds_at_spine: bool
    margin: float
    gutters: list[tuple[int, float]]
    inks: list[Ink]  # the cheapest first
    trims: list[list[float]]  # a width and a height, or the least and the most of each
    least_text: float
    least_line: float
    least_dpi: int
    spine_extra: float
    spine_text_from: int
    spine_margin: float

    def gutter(self, pages: int) -> float:
        return next((gutter for most, gutter in self.gutters if pages <= most), self.gutters[-1][1])

    def inks_for(self, paper: Paper) -> list[Ink]:
        return [ink for ink in self.inks if ink.colour != paper.grey]

    def ink(self, pages: int, paper: Paper) -> Ink:
        """The cheapest that suits the paper and takes so many pages; or else just the cheapest."""
        inks = self.inks_for(paper)
        return next((ink for ink in inks if pages in ink.pages(paper)), inks[0])

    def spine(self, pages: int, paper: Paper) -> float:
        return pages / self.ink(pages, paper).pages_per_inch + self.spine_extra

    def trims_to(self, width: float, height: float) -> bool:
        spans = ([trim[0], *trim, trim[1]] if len(trim) == 2 else trim for trim in self.trims)
        return any(
            narrowest - _HAIR <= width <= widest + _HAIR and lowest - _HAIR <= height <= highest + _HAIR
            for narrowest, widest, lowest, highest in spans
        )

    def suited(self, paper: Paper) -> Paper:
        """The paper with this service's bleed and margins, apart from the gutter, which depends on the page count."""
        least_text = max(self.least_text, _LEAST_TEXT) + _HAIR
        return replace(
            paper,
            zoom=max(paper.zoom, least_text / SMALLEST),
            margin=self.margin * INCH,
            bleed=self.bleed * INCH,
            bleeds_at_spine=self.bleeds_at_spine,
            least_text=least_text,
            least_line=max(self.least_line, _LEAST_LINE),
            for_sale=True,
        )


@cache
def printers() -> dict[str, Printer]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    inks = {name: [Ink(**ink) for ink in limits.pop("inks")] for name, limits in table.items()}
    return {name: Printer(inks=inks[name], **limits) for name, limits in table.items()}


def printer_named(name: str) -> Printer:
    if name.lower() not in printers():
        message = _("unknown printer {word!r}; choose from {names}").format(word=name[:40], names=", ".join(printers()))
        raise InputError(message + suggestion(name, printers()))
    return printers()[name.lower()]
