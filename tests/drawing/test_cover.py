from dataclasses import replace

import pdfplumber
import PIL.Image
import pytest
from pypdf import PdfReader

import couloir
from couloir import InputError

BOOK = """title: The Well
subtitle: Book Two
blurb: Few come back.
blurb: Will you?
cover: {}
page 2
entrance ogre exit
"""
QUICK = {"paper": "6x9in", "solution": False, "legend": False}
RED = (200, 0, 0)


def with_cover(folder, name="front.png", size=(60, 90)):
    folder.mkdir(exist_ok=True)
    PIL.Image.new("RGB", size, RED).save(folder / "front.png")
    (folder / "well.book").write_text(BOOK.format(name), encoding="utf-8")
    return couloir.load(folder / "well.book")


@pytest.mark.slow
@pytest.mark.parametrize(("size", "fills"), [((1900, 2850), True), ((1800, 1000), False)])
def test_the_cover_has_the_authors_picture_and_words_and_none_of_ours(tmp_path, size, fills):
    done = couloir.render(with_cover(tmp_path, size=size), tmp_path / "out.pdf", printer="kdp", **QUICK)
    assert not [limit for limit in done.broken_limits if "the PDF has" not in limit]
    with pdfplumber.open(done.cover) as pdf:
        (page,) = pdf.pages
        back, front = (page.filter(lambda each, side=side: (each["x0"] > page.width / 2) == side) for side in (0, 1))
        assert back.extract_text().split("\n") == ["The Well", "Few come back.", "Will you?"]
        assert front.extract_text().split("\n") == ["The Well", "Book Two"]
        (image,) = page.images
        assert image["x0"] > page.width / 2
        assert image["width"] / image["height"] == pytest.approx(size[0] / size[1], abs=0.01)
        picture = page.to_image(resolution=20).original
        assert (picture.getpixel((picture.width - 2, picture.height - 2)) == RED) == fills


@pytest.mark.slow
def test_a_coarse_cover_and_a_long_blurb_are_reported(tmp_path):
    book = replace(with_cover(tmp_path), blurb=("Few come back. " * 600,))
    warnings = " ".join(couloir.render(book, tmp_path / "out.pdf", printer="kdp", **QUICK).warnings)
    assert "front.png is printed at 9 dots" in warnings
    assert "the blurb does not fit" in warnings


@pytest.mark.parametrize("name", ["front.png", '"front.png"', r".\front.png"])
def test_with_no_printer_they_are_on_the_first_and_last_sides(tmp_path, name):
    pages = PdfReader(couloir.render(with_cover(tmp_path, name), tmp_path / "out.pdf", **QUICK).path).pages
    assert "Book Two" in pages[0].extract_text()
    assert pages[0].images[0].image.getpixel((0, 0))[:3] == RED
    assert "Few come back." in pages[-1].extract_text()
    assert len(pages) % 2 == 0


def test_a_web_page_has_them_too(tmp_path, said):
    assert "Book Two Few come back. Will you?" in said(with_cover(tmp_path), **QUICK)
    assert 'src="data:image/png' in (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["../private.png", "link.png", "{}/private.png", "absent.png", "well.book", "."])
def test_a_book_can_print_no_file_but_a_picture_in_its_folder(tmp_path, name):
    PIL.Image.new("RGB", (9, 9)).save(tmp_path / "private.png")
    book = with_cover(tmp_path / "book", name.format(tmp_path))
    (tmp_path / "book" / "link.png").symlink_to(tmp_path / "private.png")
    with pytest.raises(InputError, match=r"not in the book's folder|not a picture"):
        couloir.render(book, tmp_path / "out.html")
    assert not (tmp_path / "out.html").exists()


def test_a_book_with_no_folder_is_printed_without_its_cover(tmp_path, monkeypatch):
    with_cover(tmp_path)
    monkeypatch.chdir(tmp_path)
    done = couloir.render(couloir.parse(BOOK.format("front.png")), "out.html", **QUICK)
    assert "its cover is left out" in done.warnings[0]
    assert "<img" not in done.path.read_text(encoding="utf-8")


def test_the_cover_is_never_replaced(tmp_path, couloir_command):
    with_cover(tmp_path, "page-2.png")
    cover = (tmp_path / "front.png").rename(tmp_path / "page-2.png")
    before = cover.read_bytes()
    for command in (["render", "--bare", "-o", tmp_path / "page.png"], ["rate", "--plot", cover]):
        assert couloir_command(command[0], tmp_path / "well.book", *command[1:], "--force").status == 2
    assert cover.read_bytes() == before
