"""An author's picture as pixels to print, through Pillow and resvg."""

import io
import math
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import PIL.Image
import PIL.ImageCms
import PIL.ImageOps
import PIL.PngImagePlugin
import resvg_py
from PIL.ExifTags import Base as Exif

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.publish.drawing.images import SVG, unusable, view_box
from couloir.publish.drawing.scene import Image

DPI = 400  # a picture is kept or drawn this fine, which leaves a printer's 300 something to spare
_MOST_SIDE = 8000  # pixels
_SIDEWAYS = (5, 6, 7, 8)  # the Exif orientations that swap width and height
_BIT_DEPTH = 24  # where a PNG gives it

# Photoshop keeps its history in the file, often more than the megabyte that Pillow allows. The total is still limited.
PIL.PngImagePlugin.MAX_TEXT_CHUNK = PIL.PngImagePlugin.MAX_TEXT_MEMORY


def proportions(image: Image) -> tuple[float, float]:
    """The width and the height, as the picture is to be seen. They are pixels, except for an SVG."""
    if image.media_type == SVG:
        return view_box(image)
    with _opened(image) as picture:
        is_sideways = picture.getexif().get(Exif.Orientation) in _SIDEWAYS
        return (picture.height, picture.width) if is_sideways else picture.size


def sharp_up_to(image: Image, dpi: float) -> float:
    """The most inches that the longer side can take at this fineness."""
    return math.inf if image.media_type == SVG else max(proportions(image)) / dpi


def bitmap(image: Image, boxes: Iterable[tuple[float, float]]) -> PIL.Image.Image:
    """The picture in RGBA, with enough pixels to be fitted in any of these boxes, in inches, if it has that many."""
    width, height = proportions(image)
    inches = max(width, height) * max(min(across / width, down / height) for across, down in boxes)
    side = min(math.ceil(inches * DPI), _MOST_SIDE)
    with _opened(image, side) as picture:
        picture.draft(None, (side, side))
        upright = PIL.ImageOps.exif_transpose(picture)
        if image.media_type == "image/png":
            upright = _in_eight_bits(upright, image.data[_BIT_DEPTH])
        pixels = _in_screen_colours(upright)
    pixels.thumbnail((side, side))
    return pixels


def on_white(pixels: PIL.Image.Image) -> PIL.Image.Image:
    return PIL.Image.alpha_composite(PIL.Image.new("RGBA", pixels.size, "white"), pixels).convert("RGB")


@contextmanager
def _opened(image: Image, side: int = 0) -> Iterator[PIL.Image.Image]:
    """An SVG is drawn with its longer side of `side` pixels. Whatever fails in the block is the picture's fault."""
    try:
        data = image.data
        if image.media_type == SVG:
            data = resvg_py.svg_to_bytes(data.decode(), width=side, height=side, dpi=96)
        with warnings.catch_warnings(action="ignore"):  # of damaged Exif data, which is then passed over
            warnings.simplefilter("error", PIL.Image.DecompressionBombWarning)
            yield PIL.Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
    except (PIL.Image.DecompressionBombWarning, PIL.Image.DecompressionBombError) as error:
        message = _("a picture may hold at most {most} pixels; save a smaller one")
        raise InputError(Problem(image.name, message.format(most=PIL.Image.MAX_IMAGE_PIXELS))) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise unusable(image.name) from error


def _in_eight_bits(picture: PIL.Image.Image, depth: int) -> PIL.Image.Image:
    """Pillow would clip 16-bit greys to white, and it leaves a transparent colour at the file's own depth."""
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda level: level / 256).convert("L")
    clear = picture.info.get("transparency")
    if picture.mode in ("L", "RGB") and clear is not None:
        levels = [clear] if picture.mode == "L" else clear
        levels = [level >> 8 if depth == 16 else level * 255 // (2**depth - 1) for level in levels]
        picture.info["transparency"] = levels[0] if picture.mode == "L" else tuple(levels)
    return picture


def _in_screen_colours(picture: PIL.Image.Image) -> PIL.Image.Image:
    """RGBA, by way of the picture's colour profile if it has one that can be used."""
    pixels = picture.convert("RGBA")
    if profile := picture.info.get("icc_profile"):
        with suppress(PIL.ImageCms.PyCMSError):
            source = picture if picture.mode == "CMYK" else pixels.convert("RGB")
            screen = PIL.ImageCms.createProfile("sRGB")
            if matched := PIL.ImageCms.profileToProfile(source, io.BytesIO(profile), screen, outputMode="RGB"):
                matched.putalpha(pixels.getchannel("A"))
                pixels = matched
    pixels.info.clear()
    return pixels
