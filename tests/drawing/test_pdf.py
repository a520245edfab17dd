from dataclasses import replace

import pytest
from pypdf import PdfReader

from couloir import Book, InputError
from couloir.publish import rendering
from couloir.publish.drawing import pdf_fonts
from couloir.publish.drawing.paper import SIZES
from couloir.publish.rendering import render


@pytest.fixture
def printed(tmp_path):
    def read(book, **options):
        render(book, tmp_path / "out.pdf", **options)
        return PdfReader(tmp_path / "out.pdf")

    return read


def side(reader, page):
    return reader.pages[reader.page_labels.index(str(page))]


def lettering(page):
    """Where each piece of text starts."""
    return [tuple(map(float, operands)) for operands, name in page.get_contents().operations if name == b"Td"]


def corners(page):
    """The points of every line and outline, in points from the lower left of the paper."""
    return [tuple(map(float, operands)) for operands, name in page.get_contents().operations if name in (b"m", b"l")]


@pytest.mark.parametrize("options", [{}, {"legend": False}, {"overlays": ["route"]}, {"pages": "3-"}])
def test_every_page_is_on_a_side_of_its_own_parity(shot, printed, options):
    labels = printed(shot, **options).page_labels
    maze = [(position, int(label)) for position, label in enumerate(labels, 1) if label.isdigit()]
    assert [page for _position, page in maze] == list(range(3 if "pages" in options else 2, 6))
    assert len({position - page for position, page in maze}) == 1
    assert all(position % 2 == page % 2 for position, page in maze)
    assert len(labels) % 2 == 0


def test_a_grid_lies_exactly_behind_the_one_on_the_other_face_of_its_leaf(shot, printed):
    reader = printed(shot, solution=False)
    front, back = side(reader, 3), side(reader, 4)
    width = float(front.mediabox.width)
    # Two rows of four cells have fifteen corners; page 4 has a local rule under its grid, and page 3 has none.
    top = max(y for _x, y in corners(front))
    upper = [{(x, y) for x, y in corners(page) if y > top - 210 and 30 < x < width - 30} for page in (front, back)]
    grid = [point for point in upper[0] if point[1] in (top, top - 100, top - 200)]
    assert len(grid) == 15
    assert all(any(abs(width - x - u) < 0.03 and y == v for u, v in upper[1]) for x, y in grid)


def test_a_local_rule_is_printed_on_both_pages_of_its_spread(shot, printed):
    reader = printed(shot)
    assert [page for page in shot.page_numbers if "Local rule: Medusa" in side(reader, page).extract_text()] == [4, 5]


@pytest.mark.slow
def test_the_solution_starts_on_a_leaf_of_its_own_and_can_be_left_out(shot, printed):
    texts = [page.extract_text() for page in printed(shot).pages]
    divider = next(index for index, text in enumerate(texts) if "Solution" in text)
    assert divider % 2 == 0
    assert "The arrow from the Bow at 2:C1 removes the Troll at 3:D1" in texts[divider + 1]
    assert not [page for page in printed(shot, solution=False).pages if "Solution" in page.extract_text()]


@pytest.mark.parametrize(
    ("paper", "millimetres"), [("A5", (148, 210)), ("letter", SIZES["letter"]), ("297x100", (297, 100))]
)
def test_the_paper_has_the_size_asked_for_and_all_the_text_is_on_it(shot, printed, paper, millimetres):
    for page in printed(replace(shot, title="Long " * 200), paper=paper).pages:
        width, height = float(page.mediabox.width), float(page.mediabox.height)
        assert (width * 25.4 / 72, height * 25.4 / 72) == pytest.approx(millimetres, abs=0.01)
        assert all(0 < x < width and 0 < y < height for x, y in lettering(page))


@pytest.mark.parametrize("title", ["(a) \\b {nb} **c**", "Лабиринт Ωμέγα", "迷宮の書", "Maze 🐺"])
def test_a_title_stays_text_even_with_no_font_for_it(shot, printed, monkeypatch, title):
    monkeypatch.setattr(pdf_fonts, "font_folders", list)
    reader = printed(replace(shot, title=title), solution=False)
    assert reader.metadata.title == title
    assert "".join(title.split()) in "".join(reader.pages[0].extract_text().split())


def test_a_line_after_one_in_another_script_is_in_the_right_font(shot, printed, monkeypatch):
    monkeypatch.setattr(pdf_fonts, "font_folders", list)
    assert (
        "Labyrinthine" in printed(replace(shot, title="迷宮の書 Labyrinthine"), solution=False).pages[0].extract_text()
    )


def test_letters_with_no_font_are_reported_until_one_is_given(shot, tmp_path, monkeypatch):
    monkeypatch.setattr(pdf_fonts, "font_folders", list)
    book, path, font = replace(shot, title="迷"), tmp_path / "out.pdf", tmp_path / "mine.ttf"
    pdf_fonts.write_font({"迷": "M0 0H512V512z"}, font)
    assert "迷" in render(book, path, solution=False).warnings[0]
    assert render(book, path, solution=False, font=font).warnings == ()
    with pytest.raises(InputError, match="cannot be read as a font"):
        render(book, tmp_path / "other.pdf", solution=False, font=path)


def test_an_icon_is_stored_once_however_often_it_is_drawn(tmp_path):
    render(Book(2, ((("medusa",) * 7,) * 7,) * 20), tmp_path / "out.pdf")
    assert (tmp_path / "out.pdf").stat().st_size < 120_000


def test_cells_too_small_to_read_get_a_warning(tmp_path):
    (warning,) = render(Book(2, ((("moss",) * 30,),)), tmp_path / "out.pdf", solution=False).warnings
    assert "6 mm" in warning


def test_a_missing_library_names_the_extra(shot, tmp_path, monkeypatch):
    monkeypatch.setattr(rendering, "find_spec", lambda _name: None)
    with pytest.raises(InputError, match=r"couloir\[pdf\]"):
        render(shot, tmp_path / "out.pdf")
    assert render(shot, tmp_path / "out.html").solution
