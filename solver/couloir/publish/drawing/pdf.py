"""The PDF backend, on fpdf2. Groups are flattened here, so every shape arrives in points on the paper."""

import logging
import math
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, get_args

from fpdf import FPDF, ViewerPreferences
from fpdf.drawing_primitives import DeviceGray, DeviceRGB
from fpdf.enums import Duplex, PageLayout

from couloir.base.graphs import grouped
from couloir.base.marks import MAKER
from couloir.publish.drawing.bitmaps import bitmap, on_white
from couloir.publish.drawing.edition import Edition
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

_PALEST_GREY = 229  # a press may lose a tint of under a tenth


class Printed(NamedTuple):
    content: bytes
    missing: set[str]  # the letters that no font could draw
    dpi: dict[str, float]  # for each file of the author's art, the coarsest that it is printed


def pdf(sides: Sequence[Side], paper: Paper, edition: Edition, font: Path | None) -> Printed:
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    placed = [each for side in sides for each in flattened(side.shapes, Placement(0, 0, paper.zoom))]
    pictures = [(shape, place.scale) for shape, place in placed if isinstance(shape, Picture)]
    texts = {shape.text for shape, _place in placed if isinstance(shape, Text)}
    icons = dict.fromkeys(shape.source for shape, _scale in pictures if isinstance(shape.source, Icon))
    boxes = grouped(
        ((shape.source, shape.faint), (shape.box[0] * scale / INCH, shape.box[1] * scale / INCH))
        for shape, scale in pictures
        if isinstance(shape.source, Image)
    )
    with TemporaryDirectory() as folder:
        writer = _Writer(paper, edition)
        writer.document.set_creator(MAKER)
        missing = writer.add_fonts(set("".join(map(legible, texts))), font, Path(folder) / "boxes.ttf")
        writer.add_icons(list(icons), Path(folder) / "icons.ttf")
        writer.add_images(boxes, Path(folder))
        for index, side in enumerate(sides):
            writer.add_side(side, sides[index - 1] if index else None)
        return Printed(bytes(writer.document.output()), missing, writer.dpi)


class _Writer:
    def __init__(self, paper: Paper, edition: Edition) -> None:
        sheet = paper.sheet(True)
        self.document = document = FPDF(unit="pt", format=(sheet.right - sheet.left, sheet.bottom - sheet.top))
        document.set_auto_page_break(False)
        document.c_margin = 0
        # With this on, every page has a transparency group in RGB, which suits neither a service nor black ink.
        document.allow_images_transparency = not (paper.for_sale or paper.grey)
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
        self._image_files: dict[tuple[Image, bool], str] = {}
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

    def add_images(self, boxes: Mapping[tuple[Image, bool], Sequence[tuple[float, float]]], folder: Path) -> None:
        """Each of the author's pictures, faint or not, with the boxes that it goes in, in inches. It is stored once."""
        for (image, faint), own in boxes.items():
            pixels = bitmap(image, own)
            coarsest = min(max(pixels.width / across, pixels.height / down) for across, down in own)
            self.dpi[image.name] = min(coarsest, self.dpi.get(image.name, math.inf))
            if faint:
                pixels.putalpha(pixels.getchannel("A").point(lambda alpha: alpha * 2 // 5))
            if not self.document.allow_images_transparency or (image.media_type == "image/jpeg" and not faint):
                pixels = on_white(pixels).convert("L" if self._paper.grey else "RGB")
            # A photograph stays a JPEG, at a tenth of the size.
            kind = "jpg" if image.media_type == "image/jpeg" and pixels.mode != "RGBA" else "png"
            self._image_files[image, faint] = file = str(folder / f"{len(self._image_files)}.{kind}")
            pixels.save(file, quality=95, subsampling=0, compress_level=1)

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
                (x, y), (across, down) = place.of(shape.centre), (side * place.scale for side in shape.box)
                file = self._image_files[image, shape.faint]
                self.document.image(file, x - across / 2, y - down / 2, across, down, keep_aspect_ratio=True)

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
