import re

import PIL.Image
import pytest
from pypdf import PdfReader

import couloir
from couloir import InputError

BLUE = (0, 0, 255)


@pytest.fixture
def art(tmp_path):
    (tmp_path / "art").mkdir()
    PIL.Image.new("RGB", (50, 50), BLUE).save(tmp_path / "art" / "entrance.png")
    return tmp_path / "art"


def test_each_page_gets_a_file_with_its_grid_alone(shot_file, tmp_path, couloir_command):
    ran = couloir_command(
        "render", shot_file, "-o", tmp_path / "new" / "page.svg", "--bare", "--pages", "3-4", "--json"
    )
    assert ran.data["files"] == [str(tmp_path / "new" / f"page-{page}.svg") for page in (3, 4)]
    words = re.findall(r"<text[^>]*>([^<]*)", (tmp_path / "new" / "page-3.svg").read_text(encoding="utf-8"))
    assert words == ["gold", "moss", "troll", "wall", "wall", "wall", "tunnel"]
    rule, credit = ran.data["warnings"]
    assert "(pages: 4)" in rule
    assert "CC BY" in credit


def test_one_pdf_has_a_side_the_size_of_each_grid(shot, tmp_path):
    reader = PdfReader(couloir.render(shot, tmp_path / "grids.pdf", bare=True, labels=False).path)
    assert reader.page_labels == ["2", "3", "4", "5"]
    assert reader.pages[0].mediabox.width / reader.pages[0].mediabox.height == pytest.approx(2, abs=0.02)
    assert not re.search(r"[A-Za-z0-9]", reader.pages[0].extract_text())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "fills"), [({}, False), ({"labels": False}, True), ({"labels": False, "overlays": ["route"]}, False)]
)
def test_art_fills_its_cell_unless_a_name_or_a_route_has_to_show(shot, art, tmp_path, options, fills):
    (file,) = couloir.render(shot, tmp_path / "p.png", bare=True, pages="2", paper="a5", art=art, **options).files
    with PIL.Image.open(file) as picture:
        assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.1)
        blue = dict(map(reversed, picture.getcolors(1 << 24)))[BLUE] / (picture.width * picture.height / 8)
    assert blue > 0.9 if fills else 0.1 < blue < 0.4


def test_only_our_own_pictures_are_replaced_and_then_all_or_none(shot_file, tmp_path, couloir_command):
    command = ("render", shot_file, "-o", tmp_path / "p.png", "--bare", "--paper", "100x100", "--pages", "2-3")
    assert [couloir_command(*command, *more).status for more in ((), ("--grey",))] == [0, 0]
    (tmp_path / "p-2.png").unlink()
    PIL.Image.new("RGB", (9, 9)).save(tmp_path / "p-3.png")
    assert couloir_command(*command).status == 2
    assert not (tmp_path / "p-2.png").exists()


def test_without_labels_the_legend_still_names_the_tiles(shot, said):
    assert "troll" not in said(shot, ".svg", labels=False, legend=False)
    assert "troll" in said(shot, ".svg", labels=False).lower()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("p.png", {}, "add --bare"),
        ("p.html", {"bare": True}, r"must end in \.png"),
        ("p.pdf", {"bare": True, "printer": "kdp"}, "grids alone"),
    ],
)
def test_a_bad_request_is_explained(shot, tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        couloir.render(shot, tmp_path / name, **options)
