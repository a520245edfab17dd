"""Pictures to set inside a web page: a spread, and one tile's icon.

They hold no script, no style attribute and no reference to anything outside. A house rule's own picture is a `data:`
image, which a content security policy must allow. Words are in the current language (`couloir.base.i18n.speaking`).
"""

from couloir.base.book import Book, Cell, spread_pages
from couloir.publish.drawing import grid, svg, tiles
from couloir.publish.drawing.art import Artwork
from couloir.reports.overlay import Overlay


def spread_svg(
    book: Book, page: int, overlay: Overlay | None = None, *, edges: bool = False, alone: bool = False
) -> str:
    """One <svg>, with a view box and no size, of the spread that holds `page`, or of that page `alone`.

    `edges` adds the nearest column of the pages before and after. Every cell, those included, is a
    `<g data-cell="3:B2">` that holds a <title> and then the cell's outline as a <path>. Only cells take pointer events.
    """
    book.locate(Cell(page, 1, 1))
    pages = [page] if alone else spread_pages(book, page)
    scene = grid.spread(book, Artwork.of(book), pages, overlay or Overlay(), edges=edges)
    return svg.standalone(scene, grid.page_span(pages))


def icon_svg(book: Book, tile: str) -> str:
    """One square <svg> of a tile that the book's rules know, by its English name, without its label."""
    return svg.standalone(tiles.icon(Artwork.of(book), tile), "")
