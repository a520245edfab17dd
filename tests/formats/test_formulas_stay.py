"""No save rewrites a formula. One that would have to leaves the workbook alone."""

import io
import re
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from openpyxl.formatting.rule import FormulaRule

from couloir.base.book import Cell
from couloir.formats import NeedsNewFile, load, parse, revise, to_bytes
from couloir.publish.saving import save_changed
from format_samples import BOOK, GRID, LEFT, RIGHT, patched, read, saved, workbook_of, xlsx


def formulas(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = b"".join(archive.read(name) for name in sorted(archive.namelist()) if "worksheets/" in name)
    return re.findall(rb"<f[ >][^<]*", parts)


def taller(book):
    return replace(book, pages=tuple((*page, page[-1]) for page in book.pages))


def wider(book):
    return replace(book, pages=tuple(tuple((*row, "rat") for row in page) for page in book.pages))


def longer(book):
    return replace(book, pages=(*book.pages, book.pages[-1]))


def filled_down(formula):
    """The book, and notes whose H3 is filled down from H2."""
    data = xlsx({"S": [["page 2"], *LEFT, ["page 3"], *RIGHT], "Notes": [[], *([*[""] * 7, at] for at in (2, 3))]})
    first = f'<f t="shared" ref="H2:H3" si="0">{formula}</f><v>2</v>'.encode()
    return patched(data, "sheet2.xml", (b"<v>2</v>", first), (b"<v>3</v>", b'<f t="shared" si="0"/><v>3</v>'))


@pytest.mark.parametrize("formula", ["SUM(B2:INDEX(B2:F2,3))", "COUNTA(S!A2:C2)"])
def test_formulas_are_untouched_while_no_cell_moves(formula):
    original, name = filled_down(formula), "a.xlsx"
    book = read(original, name)
    for changed in (book.with_tiles({Cell(2, 2, 1): "rat"}), longer(book), wider(book)):
        content, losses = revise(original, name, changed)
        assert (formulas(content), losses) == (formulas(original), ())
    for changed in (taller(book), replace(book, first_page=3, pages=book.pages[1:])):
        with pytest.raises(NeedsNewFile, match=r"left as it was.*holds formulas.*-new\.xlsx"):
            revise(original, name, changed)


def test_a_command_leaves_the_workbook_alone_and_names_a_new_file_that_works(couloir_command, tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(original := filled_down("B2"))
    (source := tmp_path / "taller.book").write_bytes(to_bytes(changed := taller(load(path)), ".book"))
    ran = couloir_command("convert", source, path, "--force")
    assert (ran.status, "a-new.xlsx" in ran.err) == (2, True)
    losses = save_changed(changed, path, tmp_path / "a-new.xlsx")
    assert "Formulas are left out, and only their values kept, on: Notes." in losses
    assert (path.read_bytes(), load(tmp_path / "a-new.xlsx")) == (original, changed)


def test_a_worksheet_that_a_formula_names_is_not_renamed():
    original = xlsx({"page 2": LEFT, "page 3": RIGHT, "Notes": [["='page 3'!B1"]]})
    with pytest.raises(NeedsNewFile):
        revise(original, "a.xlsx", longer(read(original, "a.xlsx")), numbers=[2, None, 3])


def test_a_conditional_format_is_a_formula_once_its_cell_would_move():
    def coloured(cell):
        workbook = workbook_of({"S": GRID})
        workbook["S"].conditional_formatting.add(f"{cell}:C13", FormulaRule([f'{cell}="loup"']))
        return saved(workbook)

    assert read(revise(coloured("A8"), "a.xlsx", taller(BOOK)).content, "a.xlsx") == taller(BOOK)
    with pytest.raises(NeedsNewFile):
        revise(coloured("A12"), "a.xlsx", taller(BOOK))


def filled_across():
    """Row 3 copies row 2."""
    first = b'<c r="A3"><f t="shared" ref="A3:B3" si="0">A2</f><v>1</v></c>'
    second = b'<c r="B3"><f t="shared" si="0"/><v>1</v></c>'
    data = xlsx({"S": [["page 2"], [1, 1, "rat"], [1, "", "rat"]]})
    return patched(data, "sheet1.xml", (b'<c r="A3" t="n"><v>1</v></c>', first + second))


@pytest.mark.parametrize(
    ("drawn", "row"),
    [
        ("1 1 wolf\n1 1 rat", ["=A2", "=B2", "rat"]),
        ("1 wolf rat\n1 1 rat", [1, 1, "rat"]),
        ("1 1 rat\nwolf 1 rat", ["wolf", 1, "rat"]),
        ("1 1 rat\n1 wolf rat", ["=A2", "wolf", "rat"]),
    ],
)
def test_filled_formulas_are_pinned_together_or_not_at_all(drawn, row):
    content = revise(filled_across(), "a.xlsx", parse(f"page 2\n{drawn}")).content
    found = [cell.value for cell in openpyxl.load_workbook(io.BytesIO(content))["S"][3]]
    assert found == row


def test_a_real_zero_still_reads_once_a_save_has_asked_for_recalculation():
    data = xlsx({"S": [["page 2"], ["rat", "=1-1", "rat"]], "Notes": [["=S!A2"]]})
    data = patched(data, "sheet1.xml", (b"<v />", b"<v>0</v>"))
    data = patched(data, "workbook.xml", (b' fullCalcOnLoad="1"', b""))
    content = revise(data, "a.xlsx", changed := parse("page 2\nwolf 0 rat")).content
    assert openpyxl.load_workbook(io.BytesIO(content)).calculation.fullCalcOnLoad
    assert read(content, "a.xlsx") == changed


def test_a_new_page_takes_its_name_from_a_hidden_worksheet():
    workbook = workbook_of({"page 2": LEFT, "page 3": RIGHT, "page 4": LEFT})
    workbook["page 4"].sheet_state = "hidden"
    original = saved(workbook)
    content, losses = revise(original, "a.xlsx", longer(read(original, "a.xlsx")))
    names = openpyxl.load_workbook(io.BytesIO(content)).sheetnames
    assert (names, losses) == (["page 2", "page 3", "page 4", "hidden page 4"], ())
