"""The PDF backend, on fpdf2. Groups are flattened here, so every shape arrives in points on the paper."""

import io
import logging
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, get_args

import PIL.Image
import PIL.ImageOps
import resvg_py
from fpdf import FPDF, ViewerPreferences
from fpdf.enums import Duplex, PageLayout

from couloir.drawing.images import SVG, unusable
from couloir.drawing.lettering import FONTS, legible
from couloir.drawing.paper import Paper, Side
from couloir.drawing.pdf_fonts import EMPTY_BOX, fallbacks, icon_letters, letters_of, write_font
from couloir.drawing.scene import Circle, Face, Group, Icon, Image, Line, Pen, Picture, Point, Polygon, Shape, Text

_ART_PIXELS = 800
_SHARES = {"start": 0, "middle": 0.5, "end": 1}


class _Place(NamedTuple):
    x: float
    y: float
    scale: float

    def of(self, point: Point) -> tuple[float, float]:
        return self.x + point.x * self.scale, self.y + point.y * self.scale


def pdf(sides: Sequence[Side], paper: Paper, title: str, language: str, font: Path | None) -> tuple[bytes, set[str]]:
    """The file, and the letters that no font could draw."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    shapes = [shape for side in sides for shape, _place in _flat(side.shapes, _Place(0, 0, 1))]
    sources = dict.fromkeys(shape.source for shape in shapes if isinstance(shape, Picture))
    letters = {
        letter for text in {shape.text for shape in shapes if isinstance(shape, Text)} for letter in legible(text)
    }
    with TemporaryDirectory() as folder:
        writer = _Writer(paper, title, language)
        missing = writer.add_fonts(letters, font, Path(folder) / "boxes.ttf")
        writer.add_icons([source for source in sources if isinstance(source, Icon)], Path(folder) / "icons.ttf")
        for index, side in enumerate(sides):
            writer.add_side(side, sides[index - 1] if index else None)
        return bytes(writer.document.output()), missing


def _flat(shapes: Iterable[Shape], place: _Place) -> Iterator[tuple[Shape, _Place]]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield from _flat(shape.shapes, _Place(*place.of(shape.at), place.scale * shape.scale))
        else:
            yield shape, place


class _Writer:
    def __init__(self, paper: Paper, title: str, language: str) -> None:
        self.document = document = FPDF(unit="pt", format=(paper.width * paper.zoom, paper.height * paper.zoom))
        document.set_auto_page_break(False)
        document.c_margin = 0
        document.set_title(title)
        document.set_creator("couloir")
        document.set_lang(language)
        document.page_layout = PageLayout.TWO_PAGE_RIGHT
        flip = Duplex.DUPLEX_FLIP_LONG_EDGE if paper.height >= paper.width else Duplex.DUPLEX_FLIP_SHORT_EDGE
        document.viewer_preferences = ViewerPreferences(display_doc_title=True, duplex=flip)
        document.alias_nb_pages("")
        self._zoom = paper.zoom
        self._icons: dict[Icon, str] = {}
        self._bitmaps: dict[tuple[Image, bool], bytes] = {}
        self._ours: set[str] = set()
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
        if side.bookmark:
            self.document.start_section(side.bookmark)
        self._state.clear()
        with self.document.local_context(stroke_cap_style="round", stroke_join_style="round"):
            for shape, place in _flat(side.shapes, _Place(0, 0, self._zoom)):
                self._draw(shape, place)

    def _draw(self, shape: Shape, place: _Place) -> None:
        match shape:
            case Line() | Polygon():
                points = [place.of(point) for point in shape.points]
                self.document.polyline(points, polygon=isinstance(shape, Polygon), style=self._take(shape.pen, place))
            case Circle():
                self.document.circle(*place.of(shape.centre), shape.radius * place.scale, self._take(shape.pen, place))
            case Text():
                self._text(shape, place)
            case Picture(source=Icon() as icon):
                self._use_font("icons", shape.size * place.scale, shape.colour or icon.colour)
                self.document.text(*place.of(shape.centre.moved(-shape.size / 2, shape.size / 2)), self._icons[icon])
            case Picture(source=Image() as image):
                if (image, shape.faint) not in self._bitmaps:
                    self._bitmaps[image, shape.faint] = _bitmap(image, shape.faint)
                x, y = place.of(shape.centre.moved(-shape.size / 2, -shape.size / 2))
                side = shape.size * place.scale
                self.document.image(self._bitmaps[image, shape.faint], x, y, side, side, keep_aspect_ratio=True)

    def _changed(self, name: str, value: object) -> bool:
        changed, self._state[name] = self._state.get(name) != value, value
        return changed

    def _take(self, pen: Pen, place: _Place) -> str:
        """Take up the pen, and give fpdf2's name for what it does."""
        if pen.fill and self._changed("fill", pen.fill):
            self.document.set_fill_color(pen.fill)
        if pen.stroke and self._changed("stroke", (pen, place.scale)):
            self.document.set_draw_color(pen.stroke)
            self.document.set_line_width(pen.width * place.scale)
            self.document.set_dash_pattern(*(length * place.scale for length in pen.dash or ()))
        return ("D" if pen.stroke else "") + ("F" if pen.fill else "")

    def _use_font(self, family: str, size: float, colour: str) -> None:
        self.document.set_font(family, size=size)
        if self._changed("text", colour):
            self.document.set_text_color(colour)

    def _text(self, shape: Text, place: _Place) -> None:
        document, text, size = self.document, legible(shape.text), shape.size * place.scale
        x, y = place.of(shape.at)
        self._use_font(shape.face, size, shape.colour)
        if self._ours.issuperset(text):
            document.text(x - document.get_string_width(text) * _SHARES[shape.anchor], y, text)
            return
        # Only a cell falls back on other fonts and shapes its text. Its baseline lies 0.8 of its height down.
        text = "".join(" " if letter.isspace() else letter for letter in text)
        # Without a context of its own, fpdf2 would lose track of which font the page has been left in.
        with document.local_context():
            document.set_text_shaping(True)
            document.set_xy(x - document.get_string_width(text) * _SHARES[shape.anchor], y - 0.8 * size)
            document.cell(h=size, text=text)
            document.set_text_shaping(False)


def _bitmap(image: Image, faint: bool) -> bytes:
    """An author's picture as one PNG of printing size, which the file then holds once."""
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
    stream = io.BytesIO()
    bitmap.save(stream, "PNG")
    return stream.getvalue()
