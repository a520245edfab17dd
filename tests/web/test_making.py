"""Generating a book and printing it, with no terminal."""

import re
from zipfile import ZipFile

import pytest

from couloir import check, load, parse
from couloir.web.version import mark_of
from web.driving import button, title, verdict

DRAFT = "// Mine.\npage 2\n? ? ? ? ?\nentrance ? ? ? exit\n? ? wall ? ?\n"


def test_a_draft_outlives_a_restart_and_is_filled_as_one_step_on_its_own_version(sandbox, tmp_path):
    path = tmp_path / "draft.book"
    path.write_text(DRAFT)
    first = sandbox(path)
    stale = first.state()["version"]
    first.edit("paint", cells=["2:A1"], tile="ogre")
    session = sandbox(path)
    draft, asked = session.book, {"seed": 1, "difficulty": "easy"}
    assert session.analysis()["verdict"]["details"] == ["11 cells are marked ?."]
    assert "changed meanwhile" in session.post("generate", version=stale, **asked).json["error"]

    assert session.post("generate", version=session.state()["version"], **asked).json["notes"]
    session.edit("save")
    assert check(load(path)).ok
    assert path.read_text().startswith("// Mine.") and load(path).pages[0][0][0] == "ogre"
    session.edit("undo")
    assert session.book == draft


def test_a_book_is_generated_and_printed_for_a_service(serve, visit, expect):
    pytest.importorskip("fpdf")
    page = visit(serve())
    page.click("#file-menu summary")
    button(page, "Generate a book…").click()
    page.select_option('[name="pack"]', label="Keys and Doors")
    expect(page.locator("#pack-help")).to_contain_text("Any Key opens")
    page.select_option('[name="pack"]', "")
    for name, value in {"pages": "1", "rows": "4", "columns": "5"}.items():
        page.fill(f'#new-dialog [name="{name}"]', value)
    button(page, "Create").click()
    page.select_option('[name="difficulty"]', "easy")
    page.fill('[name="without"]', "wolff")
    button(page, "Generate").click()
    expect(page.locator("#generator-news")).to_contain_text("did you mean")
    expect(title(page, "2:A1")).to_contain_text("?")
    page.fill('[name="without"]', "wolf")
    button(page, "Generate").click()
    expect(verdict(page, "unique")).to_be_visible()

    page.click("#file-menu summary")
    button(page, ".pdf").click()
    page.select_option('[name="paper"]', label="Another size")
    page.select_option('[name="printer"]', label="Lulu")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.suggested_filename == "untitled.zip"
    with ZipFile(download.value.path()) as both:
        assert both.namelist() == ["book.pdf", "book-cover.pdf"]
        sides = re.search(rb"/MediaBox \[(.*?)\]", both.read("book.pdf"))[1].split()[2:]
    assert list(map(float, sides)) == pytest.approx([6.25 * 72, 9.25 * 72], abs=0.1)  # with the bleed
    expect(page.locator("#toast")).to_contain_text("Lulu binds")


def test_any_one_tile_of_a_long_book_changes_its_version():
    book = parse("".join(f"page {page}\n. . .\n. . .\n" for page in range(2, 30)))
    marks = {mark_of(book.with_tiles({cell: "wall"})) for cell in book.cells()}
    assert len(marks - {mark_of(book)}) == 28 * 6
