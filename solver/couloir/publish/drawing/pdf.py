"""The PDF backend, on fpdf2. Groups are flattened here, so every shape arrives in points on the paper."""

import io
import logging
import math
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, get_args

import PIL.Image
import PIL.ImageOps
import resvg_py
from fpdf import FPDF, ViewerPreferences
from fpdf.drawing_primitives import DeviceGray, DeviceRGB
from fpdf.enums import Duplex, PageLayout

from couloir.base.marks import MAKER
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.images import SVG, unusable
from couloir.publish.drawing.lettering import FONTS, legible
from couloir.publish.drawing.paper import INCH, Box, Paper, Side
from couloir.publish.drawing.pdf_fonts import EMPTY_BOX, fallbacks, icon_letters, letters_of, write_font
from couloir.publish.drawing.scene import (
    SHARES,
    Circle,
    Face,
    Icon,
    Image,
    Line,
    Pen,
    Picture,
    Placement,
    Polygon,
    Shape,
    Text,
    flattened,
)

_ART_PIXELS = 800
_PALEST_GREY = 229  # a press may lose a tint of under a tenth


class Printed(NamedTuple):
    content: bytes
    missing: set[str]  # the letters that no font could draw
    dpi: dict[str, float]  # for each file of the author's art, the coarsest that it is printed


def pdf(sides: Sequence[Side], paper: Paper, edition: Edition, font: Path | None) -> Printed:
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    shapes = [shape for side in sides for shape, _place in flattened(side.shapes, Placement(0, 0, 1))]
    sources = dict.fromkeys(shape.source for shape in shapes if isinstance(shape, Picture))
    letters = {
        letter for text in {shape.text for shape in shapes if isinstance(shape, Text)} for letter in legible(text)
    }
    with TemporaryDirectory() as folder:
        writer = _Writer(paper, edition)
        writer.document.set_creator(MAKER)
        missing = writer.add_fonts(letters, font, Path(folder) / "boxes.ttf")
        writer.add_icons([source for source in sources if isinstance(source, Icon)], Path(folder) / "icons.ttf")
        for index, side in enumerate(sides):
            writer.add_side(side, sides[index - 1] if index else None)
        return Printed(bytes(writer.document.output()), missing, writer.dpi)


class _Writer:
    def __init__(self, paper: Paper, edition: Edition) -> None:
        sheet = paper.sheet(True)
        self.document = document = FPDF(unit="pt", format=(sheet.right - sheet.left, sheet.bottom - sheet.top))
        document.set_auto_page_break(False)
        document.c_margin = 0
        document.set_lang(edition.language)
        document.page_layout = PageLayout.TWO_PAGE_RIGHT
        if not paper.for_sale:  # a printing service asks for no metadata and no bookmarks
            document.set_title(edition.title)
            if edition.authors:
                document.set_author(", ".join(edition.authors))
            flip = Duplex.DUPLEX_FLIP_LONG_EDGE if paper.height >= paper.width else Duplex.DUPLEX_FLIP_SHORT_EDGE
            document.viewer_preferences = ViewerPreferences(display_doc_title=True, duplex=flip)
        document.alias_nb_pages("")
        self.dpi: dict[str, float] = {}
        self._paper = paper
        self._icons: dict[Icon, str] = {}
        self._bitmaps: dict[tuple[Image, bool], tuple[bytes, int]] = {}
        self._ours: set[str] = set()
        self._widths: dict[tuple[str, Face], float] = {}  # at size 1; fpdf2 is slow to measure
        self._state: dict[str, object] = {}

    def add_fonts(self, letters: set[str], given: Path | None, boxes: Path) -> set[str]:
        """A letter that no font has is drawn as a box, from a font made for it, so that it can still be searched."""
        for face in get_args(Face):
            self.document.add_font(face, fname=FONTS / f"{face}.ttf")
        self._ours = set.intersection(*(letters_of(FONTS / f"{face}.ttf") for face in get_args(Face)))
        foreign = {letter for letter in letters - self._ours if unicodedata.category(letter) not in ("Cf", "Zs")}
        paths, missing = fallbacks(foreign, given)
        if missing:
            write_font(dict.fromkeys(sorted(missing), EMPTY_BOX), boxes)
            paths.append(boxes)
        for number, path in enumerate(paths):
            self.document.add_font(f"other{number}", fname=path)
        self.document.set_fallback_fonts([f"other{number}" for number in range(len(paths))])
        return missing

    def add_icons(self, icons: Sequence[Icon], path: Path) -> None:
        if icons:
            self._icons = icon_letters(icons)
            write_font({letter: icon.path for icon, letter in self._icons.items()}, path)
            self.document.add_font("icons", fname=path)

    def add_side(self, side: Side, previous: Side | None) -> None:
        """A viewer numbers the maze as the book does, and the other sides in Roman numerals."""
        if previous and (previous.number is None) == (side.number is None):
            self.document.add_page()
        elif side.number is None:
            self.document.add_page(label_style="r", label_start=self.document.page + 1)
        else:
            self.document.add_page(label_style="D", label_start=side.number)
        paper, right_hand = self._paper, self.document.page % 2 == 1
        if side.bookmark and not paper.for_sale:
            self.document.start_section(side.bookmark)
        sheet, start = paper.sheet(right_hand), paper.origin(right_hand)
        self._add_boxes(sheet)
        origin = Placement(start.x * paper.zoom - sheet.left, start.y * paper.zoom - sheet.top, paper.zoom)
        self._state.clear()
        with self.document.local_context(stroke_cap_style="round", stroke_join_style="round"):
            for shape, place in flattened(side.shapes, origin):
                self._draw(shape, place)

    def _add_boxes(self, sheet: Box) -> None:
        """fpdf2 has no call for these, but it writes out every attribute of a page."""
        paper, page = self._paper, vars(self.document.pages[self.document.page])
        trim = (-sheet.left, paper.bleed, paper.trim_width - sheet.left, paper.trim_height + paper.bleed)
        for name, box in (("trim_box", trim), ("bleed_box", (0, 0, self.document.w, self.document.h))):
            page[name] = "[" + " ".join(f"{abs(edge):.2f}" for edge in box) + "]"

    def _draw(self, shape: Shape, place: Placement) -> None:
        match shape:
            case Line() | Polygon():
                points = [place.of(point) for point in shape.points]
                self.document.polyline(points, polygon=isinstance(shape, Polygon), style=self._take(shape.pen, place))
            case Circle():
                self.document.circle(*place.of(shape.centre), shape.radius * place.scale, self._take(shape.pen, place))
            case Text() if shape.angle:
                self._use_font(shape.face, shape.size * place.scale, shape.colour)
                with self.document.rotation(shape.angle, *place.of(shape.at)):
                    self._text(shape, place)
            case Text():
                self._text(shape, place)
            case Picture(source=Icon() as icon):
                self._use_font("icons", shape.size * place.scale, shape.colour or icon.colour)
                self.document.text(*place.of(shape.centre.moved(-shape.size / 2, shape.size / 2)), self._icons[icon])
            case Picture(source=Image() as image):
                if (image, shape.faint) not in self._bitmaps:
                    self._bitmaps[image, shape.faint] = _bitmap(image, shape.faint, self._paper)
                x, y = place.of(shape.centre.moved(-shape.size / 2, -shape.size / 2))
                side, (bitmap, pixels) = shape.size * place.scale, self._bitmaps[image, shape.faint]
                self.dpi[image.name] = min(pixels * INCH / side, self.dpi.get(image.name, math.inf))
                self.document.image(bitmap, x, y, side, side, keep_aspect_ratio=True)

    def _changed(self, name: str, value: object) -> bool:
        changed, self._state[name] = self._state.get(name) != value, value
        return changed

    def _take(self, pen: Pen, place: Placement) -> str:
        """Take up the pen, and give fpdf2's name for what it does."""
        if pen.fill and self._changed("fill", pen.fill):
            self.document.set_fill_color(_ink(pen.fill, self._paper.grey))
        if pen.stroke and self._changed("stroke", (pen, place.scale)):
            self.document.set_draw_color(_ink(pen.stroke, self._paper.grey))
            self.document.set_line_width(max(pen.width * place.scale, self._paper.least_line))
            self.document.set_dash_pattern(*(length * place.scale for length in pen.dash or ()))
        return ("D" if pen.stroke else "") + ("F" if pen.fill else "")

    def _use_font(self, family: str, size: float, colour: str) -> None:
        self.document.set_font(family, size=size)
        if self._changed("text", colour):
            self.document.set_text_color(_ink(colour, self._paper.grey))

    def _text(self, shape: Text, place: Placement) -> None:
        document, text, size = self.document, legible(shape.text), shape.size * place.scale
        x, y = place.of(shape.at)
        self._use_font(shape.face, size, shape.colour)
        if self._ours.issuperset(text):
            if shape.anchor != "start":
                if (text, shape.face) not in self._widths:
                    self._widths[text, shape.face] = document.get_string_width(text) / size
                x -= self._widths[text, shape.face] * size * SHARES[shape.anchor]
            document.text(x, y, text)
            return
        # Only a cell falls back on other fonts and shapes its text. Its baseline lies 0.8 of its height down.
        text = "".join(" " if letter.isspace() else letter for letter in text)
        # Without a context of its own, fpdf2 would lose track of which font the page has been left in.
        with document.local_context():
            document.set_text_shaping(True)
            document.set_xy(x - document.get_string_width(text) * SHARES[shape.anchor], y - 0.8 * size)
            document.cell(h=size, text=text)
            document.set_text_shaping(False)


@cache
def _ink(colour: str, grey: bool) -> DeviceGray | DeviceRGB:
    red, green, blue = bytes.fromhex(colour[1:])
    if not grey:
        return DeviceRGB(red / 255, green / 255, blue / 255)
    level = round(0.299 * red + 0.587 * green + 0.114 * blue)
    return DeviceGray((level if level == 255 else min(level, _PALEST_GREY)) / 255)


def _bitmap(image: Image, faint: bool, paper: Paper) -> tuple[bytes, int]:
    """An author's picture as one PNG of printing size, which the file then holds once; and its longer side."""
    try:
        data: Any = image.data
        if image.media_type == SVG:
            data = resvg_py.svg_to_bytes(image.data.decode(), width=_ART_PIXELS, height=_ART_PIXELS, dpi=96)
        bitmap = PIL.ImageOps.exif_transpose(PIL.Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))).convert("RGBA")
    except (OSError, ValueError, SyntaxError, PIL.Image.DecompressionBombError) as error:
        raise unusable(image.name) from error
    bitmap.thumbnail((_ART_PIXELS, _ART_PIXELS))
    if faint:
        bitmap.putalpha(bitmap.getchannel("A").point(lambda alpha: alpha * 2 // 5))
    if paper.for_sale:  # a printing service asks for no transparency
        bitmap = PIL.Image.alpha_composite(PIL.Image.new("RGBA", bitmap.size, "white"), bitmap).convert("RGB")
    if paper.grey:
        bitmap = bitmap.convert("L" if paper.for_sale else "LA")
    stream = io.BytesIO()
    bitmap.save(stream, "PNG")
    return stream.getvalue(), max(bitmap.size)
