"""The SVG backend. It writes presentation attributes only: no style attribute and no script."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable
from html import escape

from couloir.publish.drawing.lettering import FONTS, legible
from couloir.publish.drawing.scene import (
    ICON_BOX,
    Circle,
    Group,
    Icon,
    Image,
    Line,
    Pen,
    Picture,
    Point,
    Polygon,
    Scene,
    Shape,
    Text,
)

SANS = "'Alegreya Sans', 'Gill Sans', Calibri, Arial, sans-serif"
SERIF = "Alegreya, Georgia, serif"
_FACES = {"text": "", "bold": ' font-weight="700"', "title": f' font-family="{SERIF}" font-weight="800"'}
_FONT_FILES = {"text": ("Alegreya Sans", 400), "bold": ("Alegreya Sans", 700), "title": ("Alegreya", 800)}


def font_css() -> str:
    """The bundled fonts' Latin letters, as a style sheet that loads nothing."""
    return "".join(
        f"@font-face{{font-family:'{family}';font-weight:{weight};"
        f"src:url({data_url('font/woff2', (FONTS / f'{face}.woff2').read_bytes())})}}"
        for face, (family, weight) in _FONT_FILES.items()
    )


def standalone(scene: Scene, title: str, *, document: bool = False) -> str:
    """One <svg> with the pictures that it uses. A `document` also has a size, a <title> and its fonts."""
    writer = Writer()
    body = writer.shapes(scene.shapes)
    head = f"<title>{_text(title)}</title><style>{font_css()}</style>" if document else ""
    return element(scene, title, head + writer.definitions() + body, scale=0.75 if document else 0)


def element(scene: Scene, title: str, body: str, *, scale: float = 0) -> str:
    """Without a `scale` in pixels to the unit, it takes the size that the page gives it."""
    size = f' width="{scene.width * scale:.0f}" height="{scene.height * scale:.0f}"' if scale else ""
    name = f'role="group" aria-label="{_text(title)}"' if title else 'aria-hidden="true"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_number(scene.width)} {_number(scene.height)}"{size} '
        f'{name} font-family="{SANS}" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round" '
        f'pointer-events="none">{body}</svg>'
    )


class Writer:
    """Turns shapes into elements, and remembers their pictures so that each is defined once."""

    def __init__(self) -> None:
        self._ids: dict[Icon | Image, str] = {}

    def definitions(self) -> str:
        return "<defs>" + "".join(_definition(source, name) for source, name in self._ids.items()) + "</defs>"

    def shapes(self, shapes: Iterable[Shape]) -> str:
        return "".join(map(self._shape, shapes))

    def _shape(self, shape: Shape) -> str:
        match shape:
            case Line():
                return f'<path d="{_path(shape.points)}"{_pen(shape.pen)}/>'
            case Polygon():
                return f'<path d="{_path(shape.points)}z"{_pen(shape.pen)}/>'
            case Circle(centre=(x, y)):
                return f'<circle cx="{_number(x)}" cy="{_number(y)}" r="{_number(shape.radius)}"{_pen(shape.pen)}/>'
            case Text(at=(x, y)):
                anchor = "" if shape.anchor == "middle" else f' text-anchor="{shape.anchor}"'
                look = f'font-size="{_number(shape.size)}" fill="{shape.colour}"{_FACES[shape.face]}{anchor}'
                return f'<text x="{_number(x)}" y="{_number(y)}" {look}>{_text(shape.text)}</text>'
            case Picture():
                return self._picture(shape)
            case Group():
                return self._group(shape)

    def _group(self, group: Group) -> str:
        place = _transform(group.at, group.scale) if (*group.at, group.scale) != (0, 0, 1) else ""
        cell = f' data-cell="{_text(group.cell)}" pointer-events="all"' if group.cell else ""
        title = f"<title>{_text(group.title)}</title>" if group.title else ""
        return f"<g{cell}{place}>{title}{self.shapes(group.shapes)}</g>\n"

    def _picture(self, picture: Picture) -> str:
        source = picture.source
        if source not in self._ids:
            # An id says what the picture is, so that several drawings can share one page.
            name = source.name if isinstance(source, Icon) else hashlib.sha256(source.data).hexdigest()[:12]
            self._ids[source] = f"icon-{name}"
        if isinstance(source, Icon):
            look = f' fill="{picture.colour or source.colour}"'
        else:
            look = ' opacity=".4"' if picture.faint else ""
        place = _transform(picture.centre.moved(-picture.size / 2, -picture.size / 2), picture.size / ICON_BOX)
        return f'<use href="#{self._ids[source]}"{place}{look}/>'


def _definition(source: Icon | Image, name: str) -> str:
    if isinstance(source, Icon):
        return f'<path id="{name}" d="{source.path}"/>'
    address = data_url(source.media_type, source.data)
    return f'<image id="{name}" width="{ICON_BOX}" height="{ICON_BOX}" href="{address}"/>'


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def _transform(at: Point, scale: float) -> str:
    scaling = f" scale({scale:.4g})" if scale != 1 else ""
    return f' transform="translate({_number(at.x)} {_number(at.y)}){scaling}"'


def _path(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{_number(x)} {_number(y)}" for x, y in points)


def _pen(pen: Pen) -> str:
    stroke = f' stroke="{pen.stroke}" stroke-width="{_number(pen.width)}"' if pen.stroke else ""
    dash = f' stroke-dasharray="{_number(pen.dash[0])} {_number(pen.dash[1])}"' if pen.dash else ""
    return f' fill="{pen.fill or "none"}"{stroke}{dash}'


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _text(text: str) -> str:
    return escape(text if text.isascii() and text.isprintable() else legible(text))
