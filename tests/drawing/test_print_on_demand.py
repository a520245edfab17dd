"""The PDFs are measured with pdfplumber and PDFium, which share nothing with the code that writes and checks them."""

import re
from dataclasses import replace

import pdfplumber
import PIL.Image
import pytest
from pypdf import PdfReader

import couloir
from couloir import Book, InputError
from couloir.publish.drawing.paper import Paper, Side
from couloir.publish.drawing.preflight import broken_limits
from couloir.publish.drawing.printers import printer_named
from couloir.publish.drawing.scene import Line, Pen, Point, Text
from couloir.publish.rendering import render

WORDS = {
    "authors": ("A. Writer",),
    "preface": ("Before you begin. " * 30,),
    "colophon": ("All rights reserved.",),
    "chapters": ((2, "The Gate"),),
    "texts": ((3, "The air grows warm. " * 8),),
}


def widened(book, columns, rows):
    """The book with Walls under it, and with each row carried on to the right."""

    def longer(row):
        return row + ("wall" if row[-1] == "wall" else "moss",) * (columns - len(row))

    walls = (("wall",) * columns,) * (rows - book.rows)
    return replace(book, pages=tuple((*map(longer, page), *walls) for page in book.pages))


def inches_clear(page, trim, number):
    """From the ink that PDFium draws to the spine, the top and the foot; and whether any reaches the outer edge."""
    picture = page.to_image(resolution=72).original.convert("L")
    left, top, right, bottom = picture.point(lambda level: level < 250).getbbox() or (200, 200, 201, 201)
    spine = left - trim[0] if number % 2 else trim[2] - right
    bleeds = right >= picture.width - 3 if number % 2 else left <= 3
    return spine / 72, min(top - trim[1], trim[3] - bottom) / 72, bleeds


@pytest.mark.slow
@pytest.mark.parametrize(
    ("printer", "size", "sheet", "gutter", "margin", "language"),
    [("kdp", (7, 7), (441, 666), 0.375, 0.375, "fr"), ("lulu", (14, 10), (450, 666), 0.7, 0.5, "en")],
)
def test_the_pages_keep_to_the_printers_limits(shot, tmp_path, printer, size, sheet, gutter, margin, language):
    book = replace(widened(shot, *size), **WORDS).with_tiles({couloir.Cell(3, 4, 1): "moss"})
    done = render(book, tmp_path / "out.pdf", paper="6x9in", printer=printer, grey=True, language=language)
    assert done.solution
    assert [re.sub(r"\d+", "N", each)[:19] for each in done.broken_limits] == ["the PDF has N pages"]
    reader, bleeding = PdfReader(done.path), []
    assert not reader.outline
    with pdfplumber.open(done.path) as pdf:
        assert len(pdf.pages) == done.sides
        for number, (page, boxes) in enumerate(zip(pdf.pages, reader.pages, strict=True), 1):
            trim = tuple(map(float, boxes.trimbox))
            assert tuple(boxes.bleedbox) == tuple(boxes.mediabox) == (0, 0, *sheet)
            left = 0 if printer == "kdp" and number % 2 else 9
            assert trim == (left, 9, left + 432, 657)
            to_spine, to_ends, bleeds = inches_clear(page, trim, number)
            assert to_spine >= gutter - 1 / 72
            assert to_ends >= margin - 1 / 72
            bleeding += [reader.page_labels[number - 1]] if bleeds else []
            drawn = [*page.lines, *page.rects, *page.curves]
            assert all(char["size"] >= 7 for char in page.chars)
            assert all(min(char["x0"] - trim[0], trim[2] - char["x1"]) >= margin * 72 for char in page.chars)
            assert all(shape["linewidth"] >= 0.75 for shape in drawn if shape["stroke"])
            assert not {name for _operands, name in boxes.get_contents().operations} & {b"rg", b"RG", b"k", b"K"}
            assert "both sides" not in page.extract_text()
    assert bleeding == ["3", "4"]  # the only outer edges round which the maze goes on


@pytest.mark.parametrize("options", [{"printer": "kdp"}, {"printer": "lulu"}, {"gutter": "2,5cm", "bleed": "3mm"}])
def test_rows_meet_across_the_spine_and_round_the_leaf(shot, tmp_path, options):
    path = render(replace(shot, **WORDS), tmp_path / "out.pdf", paper="6x9in", solution=False, **options).path
    reader, grids = PdfReader(path), {}
    with pdfplumber.open(path) as pdf:
        for number in shot.page_numbers:
            index = reader.page_labels.index(str(number))
            assert index % 2 != number % 2
            frame = max([*pdf.pages[index].rects, *pdf.pages[index].curves], key=lambda shape: shape["linewidth"])
            trim = tuple(map(float, reader.pages[index].trimbox))
            from_spine = frame["x0"] - trim[0] if number % 2 else trim[2] - frame["x1"]
            grids[number] = (from_spine, frame["top"], frame["width"], frame["height"])
    assert grids[2][2] == pytest.approx(2 * grids[2][3], abs=0.05)
    assert all(grid == pytest.approx(grids[2], abs=0.03) for grid in grids.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("printer", "pages", "spine", "gutter", "lettered"),
    [
        ("kdp", 30, lambda sides: sides * 0.002347, 0.375, False),  # too thin for standard colour, so on premium paper
        ("kdp", 148, lambda sides: sides * 0.002252, 0.5, True),
        ("lulu", 148, lambda sides: sides / 444 + 0.06, 1, True),
    ],
)
def test_the_spine_and_the_gutter_follow_the_page_count(tmp_path, printer, pages, spine, gutter, lettered):
    book = Book(2, ((("moss",),),) * pages, title="Moss", authors=("A. Writer",))
    done = render(book, tmp_path / "out.pdf", paper="6x9in", printer=printer, solution=False, legend=False)
    assert done.broken_limits == ()
    with pdfplumber.open(done.path) as pdf:
        sides, title = len(pdf.pages), pdf.pages[0]
        assert inches_clear(title, (0 if printer == "kdp" else 9, 9, 441, 657), 1)[0] >= gutter - 1 / 72
    with pdfplumber.open(done.cover) as pdf:
        (page,) = pdf.pages
        assert (page.width / 72, page.height / 72) == pytest.approx((12.25 + spine(sides), 9.25), abs=0.001)
        assert tuple(map(float, PdfReader(done.cover).pages[0].trimbox)) == pytest.approx((9, 9, page.width - 9, 657))
        turned = [char for char in page.chars if not char["upright"]]
        assert ("".join(char["text"] for char in turned) == "Moss · A. Writer") == lettered
        assert all(
            abs(char[edge] - page.width / 2) < (spine(sides) / 2 - 0.06) * 72
            for char in turned
            for edge in ("x0", "x1")
        )
        picture = page.to_image(resolution=36).original
        assert picture.getpixel((0, 0)) == picture.getpixel((picture.width - 2, picture.height - 2)) != (255, 255, 255)


def test_each_broken_limit_is_named_with_its_pages():
    paper = replace(Paper.named("9x12in"), zoom=1, bleed=5)
    hairline = Line((Point(300, 18), Point(400, 18)), Pen(stroke="#000000", width=0.31))
    sides = [Side((Text(Point(18, 300), "tiny", 4.1, anchor="start"),)), Side(), Side((hairline,))]
    assert list(broken_limits(sides, paper, printer_named("kdp"), {"wolf.png": 96.5, "bow.png": 300})) == [
        "the PDF has 3 pages, and at this size KDP binds an even number from 24 to 590 in premium colour",
        "9 × 12 in is not a size that KDP is known to print; try the paper 6x9in",
        "the bleed is 0.069 in, and KDP asks for 0.125 in",
        "ink comes within 0.25 in of the spine, and KDP asks for 0.375 in (PDF pages: 1)",
        "there is text of 4.1 pt, and KDP asks for 7 pt (PDF pages: 1)",
        "ink comes within 0.248 in of the trim, and KDP asks for 0.375 in (PDF pages: 3)",
        "there are lines of 0.31 pt, and KDP asks for 0.75 pt (PDF pages: 3)",
        "wolf.png is printed at 96 dots to the inch, and KDP asks for 300",
    ]
    assert "25 pages" in next(broken_limits([Side()] * 25, Paper.named("6x9in"), printer_named("kdp"), {}))


def test_the_command_names_a_gutter_that_is_too_narrow(shot_file, tmp_path, couloir_command):
    options = ["--paper", "5,5x8,5in", "--printer", "lulu", "--gutter", "0,5in", "--no-solution", "--no-legend"]
    ran = couloir_command("render", shot_file, "-o", tmp_path / "out.pdf", *options, "--json")
    assert (ran.status, ran.data["cover"]) == (0, str(tmp_path / "out-cover.pdf"))
    assert ran.data["pdf_pages"] == len(PdfReader(tmp_path / "out.pdf").pages)
    assert "of the spine, and Lulu asks for 0.7 in" in ran.data["broken_limits"][1]
    assert set(ran.data["broken_limits"]) <= set(ran.data["warnings"])


def test_an_authors_art_is_made_grey_and_opaque_and_is_measured(shot, tmp_path):
    (tmp_path / "art").mkdir()
    PIL.Image.new("RGBA", (40, 40), (255, 0, 0, 128)).save(tmp_path / "art" / "wall.png")
    options = {"printer": "kdp", "grey": True, "solution": False, "legend": False}
    done = render(shot, tmp_path / "out.pdf", art=tmp_path / "art", **options)
    assert any("wall.png is printed at" in each for each in done.broken_limits)
    with pdfplumber.open(done.path) as pdf:
        (stream,) = {id(image["stream"]): image["stream"] for image in pdf.pages[0].images}.values()
        assert (stream["ColorSpace"].name, "SMask" in stream) == ("DeviceGray", False)


@pytest.mark.slow
def test_only_a_cover_of_our_own_is_written_over(shot, tmp_path):
    options = {"printer": "kdp", "solution": False, "legend": False}
    cover = render(shot, tmp_path / "out.pdf", **options).cover
    assert render(shot, tmp_path / "out.pdf", **options).cover == cover
    cover.write_bytes(b"%PDF the author's own")
    done = render(shot, tmp_path / "out.pdf", **options)
    assert done.cover is None
    assert "left alone" in done.warnings[0]
    assert cover.read_bytes() == b"%PDF the author's own"
    assert render(shot, tmp_path / "out.pdf", cover=tmp_path / "other.pdf", **options).cover.exists()


@pytest.mark.parametrize(
    ("name", "inches"),
    [
        ("6x9in", (6, 9)),
        ("5,5 × 8,5 IN", (5.5, 8.5)),
        ('6"x9"', (6, 9)),
        ("15,24x22.86cm", (6, 9)),
        ("127x203,2", (5, 8)),
    ],
)
def test_paper_sizes_take_inches_and_decimal_commas(name, inches):
    paper = Paper.named(name)
    assert (paper.trim_width / 72, paper.trim_height / 72) == pytest.approx(inches)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.pdf", {"printer": "kpd"}, "choose from kdp, lulu"),
        ("out.pdf", {"paper": "6x9"}, "6x9in"),
        ("out.pdf", {"bleed": "0.125"}, "with its unit"),
        ("out.pdf", {"bleed": "-3mm"}, "with its unit"),
        ("out.pdf", {"gutter": "5in"}, "at most 52 mm"),
        ("out.pdf", {"cover": "cover.pdf"}, "needs --printer"),
        ("out.pdf", {"printer": "kdp", "cover": "cover.svg"}, "file of its own"),
        ("out.html", {"grey": True}, "for a .pdf file"),
    ],
)
def test_a_bad_request_for_print_is_explained_and_writes_nothing(shot, tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        render(shot, tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []
