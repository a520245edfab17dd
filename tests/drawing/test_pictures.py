"""Pictures as real programs save them. Most are black on the left and mid-grey on the right."""

import io
import struct
import zlib

import PIL.Image
import PIL.ImageCms
import pytest
from pypdf import PdfReader

import couloir
from couloir.publish.drawing.bitmaps import bitmap, on_white
from couloir.publish.drawing.images import read_image

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6

ILLUSTRATOR = """<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg">
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
  <!ENTITY st0 "fill:#000000;filter:url(#blur);">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 20 10" xml:space="preserve">
<style type="text/css">@font-face{font-family:'Mine';src:url("mine.otf")} .st1{fill:#808080;}</style>
<filter id="blur"><feGaussianBlur stdDeviation="0.1"/></filter>
<switch>
  <foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
  <g i:extraneous="self">
    <rect style="&st0;" width="10" height="10"/><rect class="st1" x="10" width="10" height="10"/></g>
</switch>
<i:pgf id="adobe_illustrator_pgf"><![CDATA[eJzs]]></i:pgf>
</svg>"""


def png(kind, depth, left, right, **chunks):
    """Sixteen pixels by eight, with these samples in each pixel of either half."""
    bits = "".join(f"{sample:0{depth}b}" for sample in left * 8 + right * 8)
    row = b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    parts = {"IHDR": struct.pack(">IIBBBBB", 16, 8, depth, kind, 0, 0, 0), **chunks}
    parts |= {"IDAT": zlib.compress(row * 8), "IEND": b""}
    named = ((name.encode() + data, len(data)) for name, data in parts.items())
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        size.to_bytes(4) + body + zlib.crc32(body).to_bytes(4) for body, size in named
    )


def halves(tmp_path, content):
    (tmp_path / "picture").write_bytes(content)
    pixels = on_white(bitmap(read_image(tmp_path / "picture"), [(1, 1)])).convert("L")
    assert pixels.width == 2 * pixels.height
    return [pixels.getpixel((pixels.width * share // 4, pixels.height // 2)) for share in (1, 3)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (png(GREY, 16, [300], [0x8000]), [1, 128]),
        (png(GREY, 16, [0x4000], [0x8000], tRNS=b"\x80\0"), [64, 255]),
        (png(GREY, 1, [0], [1]), [0, 255]),
        (png(GREY, 1, [0], [1], tRNS=b"\0\0"), [255, 255]),
        (png(GREY, 2, [1], [2], tRNS=b"\0\2"), [85, 255]),
        (png(GREY, 4, [0], [8], tRNS=b"\0\x08"), [0, 255]),
        (png(GREY, 8, [0], [128], tRNS=b"\0\x80"), [0, 255]),
        (png(GREY_ALPHA, 16, [0, 0xFFFF], [0, 0x8000]), [0, 127]),
        (png(RGB, 16, [0] * 3, [0x8000] * 3), [0, 128]),
        (png(RGB, 16, [0] * 3, [0x8000] * 3, tRNS=b"\x80\0" * 3), [0, 255]),
        (png(RGBA, 16, [0, 0, 0, 0xFFFF], [0, 0, 0, 0]), [0, 255]),
        (png(PALETTE, 2, [0], [1], PLTE=bytes(6), tRNS=b"\xff\x80"), [0, 127]),
        (png(RGB, 8, [0] * 3, [128] * 3, iCCP=b"odd\0\0" + zlib.compress(b"no profile")), [0, 128]),
        (png(RGB, 8, [0] * 3, [128] * 3, zTXt=b"history\0\0" + zlib.compress(b"x" * 3_000_000)), [0, 128]),
        (ILLUSTRATOR.encode(), [0, 128]),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else str(value),
)
def test_a_picture_prints_as_it_looks(tmp_path, content, expected):
    assert halves(tmp_path, content) == pytest.approx(expected, abs=1)


def test_a_photograph_taken_sideways_is_upright(tmp_path):
    photo, exif, stream = PIL.Image.new("RGB", (32, 64), "gray"), PIL.Image.Exif(), io.BytesIO()
    photo.paste("black", (0, 32, 32, 64))
    exif[PIL.ExifTags.Base.Orientation] = 6
    profile = PIL.ImageCms.ImageCmsProfile(PIL.ImageCms.createProfile("sRGB"))
    photo.save(stream, "JPEG", exif=exif, icc_profile=profile.tobytes())
    assert halves(tmp_path, stream.getvalue()) == pytest.approx([0, 128], abs=3)


def test_a_picture_of_too_many_pixels_is_refused_unread(tmp_path):
    with pytest.raises(couloir.InputError, match=r"at most \d+ pixels"):
        halves(tmp_path, png(GREY, 8, [0], [0], IHDR=struct.pack(">IIBBBBB", 10_000, 10_000, 8, GREY, 0, 0, 0)))


@pytest.mark.slow
def test_art_that_is_fine_enough_for_a_cell_breaks_no_limit_at_a4(shot, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "wall.svg").write_text(ILLUSTRATOR)
    for tile in ("ogre", "troll"):
        PIL.Image.new("RGB", (600, 600), "blue").save(tmp_path / "art" / f"{tile}.png")
    done = couloir.render(shot, tmp_path / "out.pdf", art=tmp_path / "art", printer="kdp", labels=False, legend=False)
    assert not [limit for limit in done.broken_limits if "dots" in limit]
    assert max(each.image.width for each in PdfReader(done.path).pages[0].images) == 600
