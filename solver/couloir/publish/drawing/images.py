"""Reading an author's picture, which is not trusted.

An SVG file is rebuilt from a list of harmless elements, and may refer only to its own parts. It is then embedded as
an image, where a browser runs no script and loads nothing even if something had slipped through.
"""

import math
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import DefusedXMLParser

from couloir.base.errors import InputError, Problem
from couloir.base.files import unreadable
from couloir.base.i18n import _
from couloir.publish.drawing.scene import Image

SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")
SVG = "image/svg+xml"
MOST_BYTES = 8_000_000
MOST_COVER_BYTES = 50_000_000

_MOST_EXPANDED = 50_000_000  # letters that the entities of an SVG may stand for
_NAMESPACE = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
# A file's first bytes, and the mark that shows that it was not cut short.
_RASTERS = {"image/png": (b"\x89PNG\r\n\x1a\n", b"IEND"), "image/jpeg": (b"\xff\xd8\xff", b"\xff\xd9")}
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "tspan", "image", "use"}
_PAINTS = {"style", "linearGradient", "radialGradient", "stop", "pattern", "clipPath", "mask"}
_WRAPPERS = {"a", "switch"}
_KEPT = {"svg", "g", "defs", "symbol"} | _SHAPES | _PAINTS | _WRAPPERS
_OWN_PART = re.compile(r"#[\w.:-]+|data:image/(png|jpeg);base64,[\w+/=\s]*")
# Fonts and filters are not kept. The first would cost a style sheet its colours, and the second would hide a shape.
_DROPPED = re.compile(r"@font-face\s*+\{[^{}]*+\}|(?<![\w-])filter\s*+:[^;}]*+")
_REACHES_OUT = re.compile(r"""[\\@]|url\((?!\s*['"]?#)|image-set|(?:image|src|expression)\(|script:""", re.IGNORECASE)


def read_image(path: Path, most_bytes: int = MOST_BYTES) -> Image:
    try:
        with path.open("rb") as stream:
            data = stream.read(most_bytes + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > most_bytes:
        message = _("a picture may hold at most {most} bytes; save a smaller one").format(most=most_bytes)
        raise InputError(Problem(str(path), message))
    for media_type, (start, end) in _RASTERS.items():
        if data.startswith(start) and end in data:
            return Image(str(path), media_type, data)
    try:
        return Image(str(path), SVG, _rebuilt(data))
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise unusable(str(path)) from error


def unusable(name: str) -> InputError:
    return InputError(Problem(name, _("this is not a picture that can be used; save it as plain SVG, PNG or JPEG")))


def view_box(image: Image) -> tuple[float, float]:
    """The width and the height of an SVG that `read_image` gave."""
    return _sides(_parsed(image.data).attrib["viewBox"])


def _sides(box: str) -> tuple[float, float]:
    _left, _top, width, height = map(float, box.replace(",", " ").split())
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise ValueError("an empty view box")
    return width, height


def _parsed(data: bytes) -> Element:
    """Illustrator abbreviates its namespaces and styles with entities, so those that are plain text are expanded.

    Any other could name a file, or grow without bound.
    """
    references = data.count(b"&")

    def vet(_name: str, is_parameter: bool, text: str | None, *_source: object) -> None:
        if is_parameter or text is None or re.search("[&<]", text) or len(text) * references > _MOST_EXPANDED:
            raise ValueError("an entity that is not plain text")

    parser = DefusedXMLParser()
    parser.parser.EntityDeclHandler = vet
    parser.feed(data)
    root: Element = parser.close()
    return root


def _rebuilt(data: bytes) -> bytes:
    root = _harmless(_parsed(data))
    if root is None or root.tag != "svg":
        raise ValueError("not SVG")
    # Without a view box, a picture would be cropped to the cell instead of scaled.
    sides = [re.match(r"[0-9.]+(?=(px)?$)", root.attrib.pop(side, "")) for side in ("width", "height")]
    root.attrib.setdefault("viewBox", "0 0 " + " ".join(side[0] if side else "512" for side in sides))
    _sides(root.attrib["viewBox"])  # which refuses one that no picture can have
    root.attrib.update({"xmlns": _NAMESPACE, "xmlns:xlink": _XLINK})
    return ElementTree.tostring(root, encoding="unicode").encode()


def _harmless(element: Element) -> Element | None:
    tag = element.tag.removeprefix(f"{{{_NAMESPACE}}}")
    text = _DROPPED.sub("", element.text or "") if tag == "style" else element.text
    if tag not in _KEPT or (tag == "style" and (len(element) or _REACHES_OUT.search(text or ""))):
        return None
    copy = Element("g" if tag in _WRAPPERS else tag)
    copy.text, copy.tail = text, element.tail
    for name, given in element.attrib.items():
        value = _DROPPED.sub("", given) if name == "style" else given
        if name in ("href", f"{{{_XLINK}}}href"):
            if tag not in _WRAPPERS and _OWN_PART.fullmatch(value):
                copy.set("xlink:href", value)
        elif re.fullmatch(r"(?i)(?!on|src|filter)[a-z][a-z0-9-]*", name) and not _REACHES_OUT.search(value):
            copy.set(name, value)
    if tag in ("image", "use") and "xlink:href" not in copy.attrib:
        return None
    copy.extend([child for child in map(_harmless, element) if child is not None])
    return copy
