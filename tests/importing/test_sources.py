"""Which files `import` takes, in what order, and which it refuses."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter

import couloir
from couloir.formats.scanning.source_pages import list_pages, read_page

GRAIN = np.random.default_rng(0).integers(0, 256, (60, 40, 3), np.uint8)


def image_file(kind, image=None, **options):
    file = io.BytesIO()
    (image or Image.fromarray(GRAIN)).save(file, kind, **options)
    return file.getvalue()


def blank_pdf(pages, password=None):
    writer, file = PdfWriter(), io.BytesIO()
    for _page in range(pages):
        writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password)
    writer.write(file)
    return file.getvalue()


def png_that_claims(side):
    data = image_file("PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def read(path, content):
    path.write_bytes(content)
    return [read_page(page) for page in list_pages([path])]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("cut.pdf", lambda: blank_pdf(2)[:200], "damaged or cut short"),
        ("locked.pdf", lambda: blank_pdf(1, "secret"), "this PDF is locked"),
        pytest.param("long.pdf", lambda: blank_pdf(2001), "pages to import", marks=pytest.mark.slow),
        ("cut.jpg", lambda: image_file("JPEG")[:-900], "damaged or cut short"),
        ("cut.png", lambda: image_file("PNG")[:-900], "damaged or cut short"),
        ("large.png", lambda: png_that_claims(12_000), "pixels in an image"),
        ("enormous.png", lambda: png_that_claims(100_000), "pixels in an image"),
        ("empty.pdf", lambda: b"", "no PDF or image"),
        ("phone.heic", lambda: b"\0\0\0\x18ftypheic" + bytes(100), "save it as PDF, JPEG"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_nothing_is_written(couloir_command, tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content())
    ran = couloir_command("import", tmp_path, "-o", tmp_path / "out.book", "--pictures", tmp_path / "tiles")
    assert ran.status == 2
    assert name in ran.err
    assert words in ran.err
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_refusal_comes_in_french_too(couloir_command, tmp_path):
    (tmp_path / "a.pdf").write_bytes(blank_pdf(1, "secret"))
    assert "verrouillé" in couloir_command("import", tmp_path, "-o", tmp_path / "a.book", "--lang", "fr").err


@pytest.mark.parametrize(("name", "words"), [("absent.pdf", "no such file"), ("", "no PDF and no image")])
def test_a_source_that_holds_nothing_is_refused(tmp_path, name, words):
    with pytest.raises(couloir.InputError, match=words):
        couloir.import_book(tmp_path / name)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000)])
def test_an_image_of_any_shape_may_hold_no_grid(tmp_path, size):
    Image.new("RGB", size, "white").save(tmp_path / "a.png")
    with pytest.raises(couloir.InputError, match="no grid"):
        couloir.import_book(tmp_path)


def test_files_are_taken_in_natural_order_and_hidden_ones_left_out(tmp_path):
    names = ["scan.png", "scan (2).png", "Scan 2.png", "scan 10.png"]
    for name in *names, "._scan 3.png", "notes.txt":
        (tmp_path / name).write_bytes(image_file("PNG"))
    listed = [page.path.name for page in list_pages([tmp_path])]
    assert sorted(listed) == sorted(names)
    assert listed.index(names[0]) < listed.index(names[1])
    assert listed.index(names[2]) < listed.index(names[3])


def test_a_photo_is_turned_as_its_tag_says(tmp_path):
    tags = Image.Exif()
    tags[0x0112] = 6
    (pixels,) = read(tmp_path / "a.png", image_file("PNG", Image.fromarray(np.rot90(GRAIN)), exif=tags))
    assert (pixels[..., ::-1] == GRAIN).all()


@pytest.mark.parametrize(
    ("image", "level"), [(Image.new("RGBA", (9, 9), (0, 0, 0, 0)), 255), (Image.new("I;16", (9, 9), 100 * 257), 100)]
)
def test_clear_and_deep_images_are_read_as_a_viewer_shows_them(tmp_path, image, level):
    assert (read(tmp_path / "a.png", image_file("PNG", image))[0] == level).all()


def test_each_page_of_a_tiff_is_read(tmp_path):
    first, second = (Image.new("L", (9, 9), level) for level in (10, 200))
    pages = read(tmp_path / "a.tif", image_file("TIFF", first, save_all=True, append_images=[second]))
    assert [page.max() for page in pages] == [10, 200]


@pytest.mark.parametrize("command", ["check", "lint", "diagnose", "routes", "readings"])
@pytest.mark.parametrize(
    ("name", "content"), [("a.pdf", blank_pdf(1)), ("a.jpg", image_file("JPEG"))], ids=["pdf", "jpg"]
)
def test_other_commands_point_to_import(couloir_command, tmp_path, command, name, content):
    (tmp_path / name).write_bytes(content)
    ran = couloir_command(command, tmp_path / name)
    assert ran.status == 2
    assert "couloir import" in ran.err
