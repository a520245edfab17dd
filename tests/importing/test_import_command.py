"""`couloir import` as its user meets it: the first run, the renaming of pictures, and the runs after that."""

import shutil
from pathlib import Path

import cv2
import pytest

import couloir
import printed

pytestmark = pytest.mark.slow

BOOK = couloir.parse("""
page 2
entrance .      goblin wall
troll    .      .      wall
wall     goblin .      .
wall     troll  medusa .
page 3
.        wall   wall   goblin
.        .      troll  .
goblin   .      .      .
wall     wall   .      exit
""")
LAYOUT = printed.LAYOUTS["ruled"]
IMPORT = "import volume.pdf -o volume.book --pictures tiles"


@pytest.fixture(scope="module")
def volume(tmp_path_factory):
    sheets = [printed.prose(LAYOUT), *printed.pages(BOOK, LAYOUT)]
    return printed.save_pdf(sheets, tmp_path_factory.mktemp("printed") / "volume.pdf")


@pytest.fixture
def run(volume, couloir_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(volume, tmp_path)
    return lambda line: couloir_command(*line.split())


def name_pictures(run, **spellings):
    """Rename each unnamed picture after the tile of its first cell. A spelling of None leaves it unnamed."""
    tiles = {str(cell): BOOK.tile(cell) for cell in BOOK.cells()}
    for group in run(f"{IMPORT} --json").data["groups"]:
        tile = tiles[group["cells"][0]].replace(".", "empty")
        if name := spellings.get(tile, tile):
            Path(group["picture"]).rename(f"tiles/{name}.png")


def edit(old, new):
    path = Path("volume.book")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(run, line):
    """The error of a command that must change nothing."""
    before, ran = everything(), run(line)
    assert (ran.status, everything()) == (2, before)
    return ran.err


def test_the_first_run_writes_a_draft_and_one_picture_for_each_look(run):
    ran = run(f"{IMPORT} --json")
    groups = ran.data["groups"]
    assert (ran.status, ran.data["skipped"], ran.data["doubts"], ran.data["undecided"]) == (1, [1], [], 32)
    assert [len(group["cells"]) for group in groups] == [14, 8, 4, 3, 1, 1, 1]
    assert {group["tile"] for group in groups} == {None}
    assert [Path(group["picture"]) for group in groups] == [Path(f"tiles/unnamed-{n}.png") for n in range(1, 8)]
    assert len(list(Path("tiles").iterdir())) == 7
    assert couloir.load("volume.book", draft=True).pages == ((("?",) * 4,) * 4,) * 2


def test_pictures_named_in_any_spelling_give_the_book_and_serve_as_its_art(run):
    name_pictures(run, goblin="Gobelin", wall="mur (2)", medusa="MÉDUSE")
    assert run(IMPORT).status == 0
    assert couloir.load("volume.book").pages == BOOK.pages
    assert run("render volume.book --art tiles --no-legend -o volume.svg").status == 0
    assert "data:image/png" in Path("volume.svg").read_text(encoding="utf-8")


def test_a_picture_never_names_its_look_alike(run):
    name_pictures(run, troll=None)
    ran = run(IMPORT)
    assert ran.status == 1
    assert "3 cells are still ?" in ran.out
    trolls = {cell: "?" for cell in BOOK.cells() if BOOK.tile(cell) == "troll"}
    assert couloir.load("volume.book", draft=True).pages == BOOK.with_tiles(trolls).pages


def test_the_pictures_of_one_printing_name_the_cells_of_another(run):
    name_pictures(run, troll=None)
    printed.save_images(printed.pages(BOOK, printed.Layout(shift=0)), Path("other"))
    result = couloir.import_book("other", pictures="tiles")
    assert [(BOOK.tile(group.cells[0]), group.tile) for group in result.groups[:4]] == [
        (".", "."),
        ("wall", "wall"),
        ("goblin", "goblin"),
        ("troll", None),
    ]


def test_a_later_run_fills_only_the_undecided_cells(run):
    name_pictures(run)
    edit("?", "dragon")
    edit("page 2", "title: Mine\npage 2")
    ran = run(f"{IMPORT} --json")
    book = couloir.load("volume.book", draft=True)
    assert ran.data["kept"] == ["2:A1"]
    assert (book.title, book.pages) == ("Mine", BOOK.with_tiles({next(iter(BOOK.cells())): "dragon"}).pages)


def test_a_medusa_brings_a_reminder_until_her_rule_is_written(run):
    name_pictures(run)
    assert "If the rule medusa is printed by page 2, add 'rule: medusa'" in run(IMPORT).out
    edit("page 2", "page 2\nrule: medusa")
    assert "medusa" not in run(IMPORT).out


def test_a_name_that_is_no_tile_is_refused(run):
    name_pictures(run, goblin="gobblin")
    assert "gobblin.png" in refusal(run, IMPORT)


def test_one_look_may_not_have_two_names(run):
    name_pictures(run)
    shutil.copy("tiles/goblin.png", "tiles/orc.png")
    assert "looks the same as goblin.png" in refusal(run, IMPORT)


def test_the_options_choose_the_pages_and_number_them(run):
    data = run("import volume.pdf -o one.book --pages 3 --first-page 7 --size 4x4 --json").data
    assert (data["pages"], data["skipped"]) == (1, [])
    assert sorted(data["groups"][-1]["cells"])[0].startswith("7:")
    assert "1-3" in refusal(run, f"{IMPORT} --pages 2-4")
    assert "no grid was found" in refusal(run, f"{IMPORT} --pages 1")
    assert "no grid was found" in refusal(run, f"{IMPORT} --pages 2 --size 6x6")


@pytest.mark.parametrize("text", ["Years of notes\n", "page 2\nentrance exit\n"])
def test_another_file_or_another_book_needs_force(run, text):
    Path("volume.book").write_text(text, encoding="utf-8")
    assert "--force" in refusal(run, IMPORT)
    assert run(f"{IMPORT} --force").status == 1
    assert len(couloir.load("volume.book", draft=True).pages) == 2


def test_a_picture_that_couloir_did_not_make_is_spared(run):
    Path("tiles").mkdir()
    cv2.imwrite("tiles/unnamed-1.png", printed.drawing("orc", "ink"))
    assert "unnamed-1.png" in refusal(run, IMPORT)


def test_the_folder_of_the_pages_is_not_taken_for_that_of_the_pictures(run):
    printed.save_images(printed.pages(BOOK, LAYOUT), Path("scans"))
    assert "this folder holds the pages" in refusal(run, "import scans -o volume.book --pictures scans")


def test_it_speaks_french(run):
    out = run(f"{IMPORT} --lang fr").out
    assert "32 cases" in out
    assert "le nom de leur tuile" in out
