"""Drawing a book. Pages become a scene of plain shapes, which a backend writes as SVG or PDF.

For a web page, `spread_svg(book, page, Overlay(...))` and `icon_svg(book, tile)` give inline SVG, and `font_css()` the
style sheet of the fonts that they were laid out for. For a file, see `couloir.publish.rendering`.
"""

from couloir.publish.drawing.inline import icon_svg, spread_svg
from couloir.publish.drawing.svg import font_css
from couloir.reports.overlay import Mark, MarkKind, Overlay

__all__ = ["Mark", "MarkKind", "Overlay", "font_css", "icon_svg", "spread_svg"]
