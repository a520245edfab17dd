"""The grids alone, for an author who lays the book out in a program of their own.

Each is as large as fits within the margins of the paper, and the file ends at the grid's edge.
"""

import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from couloir.base.marks import MAKER
from couloir.publish.drawing import grid, svg
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.frame import Frame
from couloir.publish.drawing.lettering import FONTS
from couloir.publish.drawing.paper import INCH, Paper, Side
from couloir.publish.drawing.scene import CELL, PAPER, Group, Image, Pen, Point, Scene, rectangle

_DPI = 300
_MOST_PIXELS = 8000  # on a side
_EDGE = 1.5  # the outer half of the line round a grid
_EDGE_FOR_MARKS = 30.0


def svg_files(edition: Edition) -> Iterator[str]:
    for page in edition.pages:
        yield svg.standalone(_scene(edition, page), grid.page_span([page]), document=True) + "\n"


def png_files(edition: Edition, paper: Paper) -> Iterator[bytes]:
    import PIL.Image
    import resvg_py
    from PIL.PngImagePlugin import PngInfo

    first, maker = _scene(edition, edition.pages[0]), PngInfo()
    maker.add_text("Software", MAKER)
    zoom = min(_points_per_unit(first, paper) * _DPI / INCH, _MOST_PIXELS / max(first.width, first.height))
    edition, fonts = _with_plain_art(edition, zoom * CELL / _DPI), list(map(str, FONTS.glob("*.ttf")))
    for page in edition.pages:
        drawing = svg.standalone(_scene(edition, page), "")
        pixels = resvg_py.svg_to_bytes(drawing, background=PAPER, zoom=zoom, font_files=fonts)
        picture, stream = PIL.Image.open(io.BytesIO(pixels)).convert("L" if paper.grey else "RGB"), io.BytesIO()
        picture.save(stream, "PNG", dpi=(_DPI, _DPI), pnginfo=maker, compress_level=3)
        yield stream.getvalue()


def pdf_file(edition: Edition, paper: Paper, font: Path | None) -> tuple[bytes, set[str]]:
    """The content, and the letters that no font could draw."""
    from couloir.publish.drawing.pdf import pdf

    scenes = [_scene(edition, page) for page in edition.pages]
    zoom = _points_per_unit(scenes[0], paper)
    sheet = Paper(scenes[0].width * zoom, scenes[0].height * zoom, zoom, grey=paper.grey)
    sides = [Side(scene.shapes, page) for page, scene in zip(edition.pages, scenes, strict=True)]
    printed = pdf(sides, sheet, edition, font)
    return printed.content, printed.missing


def _scene(edition: Edition, page: int) -> Scene:
    frame, overlay = Frame.of(edition.book, [page], edition.art.rulebook.hexagonal), edition.findings.overlay
    edge = _EDGE_FOR_MARKS if overlay.walks or overlay.marks else _EDGE
    width, height = frame.width + 2 * edge, frame.height + 2 * edge
    cells = Group(tuple(grid.grid(edition.book, edition.art, frame, overlay, lettered=False)), Point(edge, edge))
    return Scene(width, height, (rectangle(Point(0, 0), width, height, Pen(PAPER)), cells))


def _points_per_unit(scene: Scene, paper: Paper) -> float:
    return paper.zoom * min(paper.room / scene.width, paper.depth / scene.height)


def _with_plain_art(edition: Edition, inches: float) -> Edition:
    """The author's pictures as small upright PNGs, so that no page has to decode the originals again."""
    from couloir.publish.drawing.bitmaps import bitmap

    pictures = dict(edition.art.pictures)
    for tile in set(edition.tiles):
        if isinstance(image := pictures.get(tile), Image):
            stream = io.BytesIO()
            bitmap(image, [(inches, inches)]).save(stream, "PNG")
            pictures[tile] = Image(image.name, "image/png", stream.getvalue())
    return replace(edition, art=replace(edition.art, pictures=pictures))
