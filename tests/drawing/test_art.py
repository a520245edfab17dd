import re
from base64 import b64decode

import PIL.Image
import pytest
from pypdf import PdfReader

import couloir
from couloir import InputError
from couloir.publish.drawing import icon_svg
from couloir.publish.drawing.images import read_image
from couloir.publish.rendering import render

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="red"/>{}</svg>'


@pytest.fixture
def art(tmp_path):
    (tmp_path / "art").mkdir()
    return tmp_path / "art"


def with_newt(folder, icon):
    folder.mkdir(exist_ok=True)
    (folder / "newt.lp").write_text(f'kind(newt, creature).\nicon(newt, "{icon}").\n')
    (folder / "pond.book").write_text("rules: newt.lp\npage 2\nentrance newt exit\n")
    return couloir.load(folder / "pond.book")


@pytest.mark.slow
def test_art_replaces_an_icon_by_any_spelling_of_its_tile_and_is_stored_once(shot, art, tmp_path):
    (art / "MUR.svg").write_text(SQUARE.format(""))
    render(shot, tmp_path / "out.html", art=art)
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    (embedded,) = re.findall(r"data:image/svg\+xml;base64,([^\"]*)", page)
    assert b'viewBox="0 0 8 8"' in b64decode(embedded)
    assert "icon-wall" not in page


@pytest.mark.slow
def test_svg_png_and_jpeg_art_all_reach_the_pdf(shot, art, tmp_path):
    (art / "ogre.svg").write_text(SQUARE.format(""))
    PIL.Image.new("RGB", (9, 5), "blue").save(art / "bow.png")
    PIL.Image.new("RGB", (5, 9), "black").convert("CMYK").save(art / "moss.jpg")
    render(shot, tmp_path / "out.pdf", art=art, solution=False)
    reader = PdfReader(tmp_path / "out.pdf")
    images = reader.pages[reader.page_labels.index("2")].images
    assert {each.image.convert("RGB").getpixel((2, 2)) for each in images} == {(255, 0, 0), (0, 0, 255), (0, 0, 0)}


@pytest.mark.parametrize(
    "extra",
    [
        "<script>unwanted()</script>",
        '<g onclick="unwanted()"/>',
        '<a href="javascript:unwanted()"><circle r="1"/></a>',
        '<image href="unwanted.png"/>',
        '<use xmlns:x="http://www.w3.org/1999/xlink" x:href="unwanted.svg#a"/>',
        '<circle fill="URL( unwanted.svg#a)"/>',
        r'<circle style="fill:u\72l(unwanted.svg)"/>',
        '<style>@import "unwanted.css";</style>',
        "<style>a{fill:ur<g/>l(unwanted.svg)}</style>",
        '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">unwanted</p></foreignObject>',
        '<set attributeName="href" to="unwanted"/>',
    ],
)
def test_svg_art_loses_scripts_and_outside_references(art, extra):
    (art / "ogre.svg").write_text(SQUARE.format(extra))
    cleaned = read_image(art / "ogre.svg").data
    assert b"unwanted" not in cleaned
    assert b'fill="red"' in cleaned


def test_svg_art_keeps_references_to_its_own_parts(art):
    (art / "ogre.svg").write_text(SQUARE.format('<g id="a" fill="url(#b)"/><use href="#a"/>'))
    assert re.findall(rb"#\w", read_image(art / "ogre.svg").data) == [b"#b", b"#a"]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"<html/>",
        b"\x89PNG\r\n\x1a\ncut short",
        b'<!DOCTYPE svg [<!ENTITY a SYSTEM "notes.txt">]><svg><text>&a;</text></svg>',
        b'<!DOCTYPE svg [<!ENTITY a "b"><!ENTITY c "&a;&a;">]><svg>&c;</svg>',
        b'<!DOCTYPE svg [<!ENTITY % a "b">]><svg/>',
        b'<!DOCTYPE svg [<!ENTITY a "' + b"b" * 10_000 + b'">]><svg>' + b"&a;" * 10_000 + b"</svg>",
        b'<svg viewBox="0 0 0 0"/>',
        b"<g>" * 5000 + b"</g>" * 5000,
    ],
    ids=["empty", "html", "cut", "file-entity", "nested-entity", "parameter-entity", "swelling", "no-size", "deep"],
)
def test_a_file_that_is_no_picture_is_named(shot, art, tmp_path, content):
    (art / "ogre.png").write_bytes(content)
    with pytest.raises(InputError, match=r"ogre\.png: this is not a picture"):
        render(shot, tmp_path / "out.svg", art=art)


def test_misnamed_art_gets_a_suggestion(shot, art, tmp_path):
    for name in ("ogre.svg", "trol.svg"):
        (art / name).write_text(SQUARE.format(""))
    (warning,) = render(shot, tmp_path / "out.svg", art=art).warnings
    assert "did you mean 'troll'" in warning


def test_a_house_rule_may_use_a_spare_icon_or_its_own_file(tmp_path):
    assert "#icon-frog" in icon_svg(with_newt(tmp_path, "frog"), "newt")
    (tmp_path / "newt.svg").write_text(SQUARE.format(""))
    assert "data:image/svg+xml" in icon_svg(with_newt(tmp_path, "newt.svg"), "newt")


def test_an_unknown_icon_becomes_a_monogram_with_a_warning(tmp_path):
    book = with_newt(tmp_path, "frogg")
    assert ">Ne<" in icon_svg(book, "newt")
    assert "did you mean 'frog'" in render(book, tmp_path / "out.svg").warnings[0]


@pytest.mark.parametrize("icon", ["../outside.svg", "link.svg", "absent.svg"])
def test_an_icon_file_must_be_in_the_books_folder(tmp_path, icon):
    (tmp_path / "outside.svg").write_text(SQUARE.format(""))
    book = with_newt(tmp_path / "book", icon)
    (tmp_path / "book" / "link.svg").symlink_to(tmp_path / "outside.svg")
    with pytest.raises(InputError, match="not in the book's folder"):
        icon_svg(book, "newt")
