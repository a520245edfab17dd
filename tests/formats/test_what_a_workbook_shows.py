"""A workbook reads as its author sees it, or is refused by cause."""

import io
import zipfile

import pytest
import xlwt

from couloir.formats import left_behind
from format_samples import BOOK, GRID, LEFT, RIGHT, errors, patched, read, saved, workbook_of, xlsx

ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style", "manifest")
)


def ods_cell(text):
    return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'


def ods_rows(rows):
    return "".join(f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>" for row in rows)


def ods(after=""):
    """GRID on the worksheet S, and then more XML. A table of the style `unseen` is hidden."""
    unseen = '<style:style style:name="unseen" style:family="table"><style:table-properties table:display="false"/>'
    content = (
        f"<office:document-content {NAMESPACES}>"
        f"<office:automatic-styles>{unseen}</style:style></office:automatic-styles>"
        f'<office:body><office:spreadsheet><table:table table:name="S">{ods_rows(GRID)}</table:table>{after}'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", ODS_TYPE)
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {NAMESPACES}/>")
        archive.writestr("content.xml", content)
    return stream.getvalue()


EXIT = ods_cell("sortie")
COMMENT = "<office:annotation><text:p>look</text:p></office:annotation>"


def ods_with_exit(cell):
    return patched(ods(), "content.xml", (EXIT.encode(), cell.encode()))


@pytest.mark.parametrize(
    "cache",
    [
        """<table:table table:name="'file:///b.ods'#S" table:style-name="unseen">{}</table:table>""",
        "<table:dde-links><table:dde-link><table:table>{}</table:table></table:dde-link></table:dde-links>",
    ],
    ids=["linked file", "DDE"],
)
def test_the_cache_of_a_link_is_no_part_of_the_book(cache):
    assert read(ods(cache.format(ods_rows([["title: Other"], ["page 4"], *RIGHT]))), "a.ods") == BOOK


@pytest.mark.parametrize(
    "cell",
    [
        EXIT.replace(' office:value-type="string"', ""),
        EXIT.replace("<text:p>", "<table:shape><text:p>look</text:p></table:shape><text:p>"),
        EXIT.replace("<text:p>", f"{COMMENT}<text:p>"),
        ods_cell(f"{COMMENT}sortie"),
        ods_cell("<text:ruby><text:ruby-base>sortie</text:ruby-base><text:ruby-text>look</text:ruby-text></text:ruby>"),
    ],
    ids=["no type", "shape", "comment", "comment in the paragraph", "phonetic guide"],
)
def test_an_ods_cell_is_its_own_text(cell):
    assert read(ods_with_exit(cell), "a.ods") == BOOK


@pytest.mark.parametrize(
    "cell",
    [
        b't="inlineStr"><is><t>title: Bient_x00F4_t_x0020_fini</t></is>',
        't="str"><f>H1</f><v>title: Bientôt fini_x000D_\n</v>'.encode(),
        't="inlineStr"><is><t>title: Bientôt fini</t><rPh sb="0" eb="1"><t>look</t></rPh></is>'.encode(),
    ],
    ids=["escapes", "escapes in a formula's value", "phonetic guide"],
)
def test_an_xlsx_cell_is_its_own_text(cell):
    data = xlsx({"S": [["here"], *GRID[1:]]})
    data = patched(data, "sheet1.xml", (b't="inlineStr"><is><t>here</t></is>', cell))
    assert read(data, "a.xlsx").title == "Bientôt fini"


@pytest.mark.parametrize("stored", ["", 'office:value-type="float" office:value="0"', 'office:value-type="string"'])
def test_an_ods_formula_that_was_never_calculated_is_refused(stored):
    data = ods_with_exit(f'<table:table-cell table:formula="of:=[.A2]" {stored}/>')
    assert errors(data, "a.ods")[0].startswith("a.ods:S!C13: this formula has no cached value")


def test_an_xls_formula_that_was_never_calculated_is_refused():
    workbook = xlwt.Workbook()
    worksheet = workbook.add_sheet("S")
    worksheet.write(0, 0, "page 2")
    for column, value in enumerate(["wall", xlwt.Formula("A2"), "exit"]):
        worksheet.write(1, column, value)
    (message,) = errors(saved(workbook), "a.xls")
    assert message.startswith("a.xls:S!B2: this formula has no cached value")


def test_a_zero_is_believed_only_in_a_workbook_that_was_calculated():
    def with_setting(setting):
        data = patched(xlsx({"S": [["page 2"], ["wall", "=A2", "exit"]]}), "sheet1.xml", (b"<v />", b"<v>0</v>"))
        return patched(data, "workbook.xml", (b'fullCalcOnLoad="1"', setting))

    assert read(with_setting(b""), "a.xlsx").pages == ((("wall", "0", "exit"),),)
    for setting in (b'fullCalcOnLoad="1"', b'calcMode="manual" calcOnSave="0"'):
        (message,) = errors(with_setting(setting), "a.xlsx")
        assert message.startswith("a.xlsx:S!B2: this formula has no cached value")


def test_an_uncalculated_formula_among_notes_matters_only_if_it_may_spell_a_line():
    assert read(xlsx({"S": GRID, "Notes": [["=COUNTA(S!A1:C9)"]]}), "a.xlsx") == BOOK
    for formula in ('="reading: "&A2', '="page "&A2'):
        assert errors(xlsx({"S": GRID, "Notes": [[formula]]}), "a.xlsx")[0].startswith("a.xlsx:Notes!A1: this formula")


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_worksheet_is_left_out_and_told(state):
    workbook = workbook_of({"Old": [["title: Old"], ["page 2"], ["=1/0"]], "S": GRID})
    workbook["Old"].sheet_state, workbook.active = state, 1
    assert read(saved(workbook), "a.xlsx") == BOOK
    assert "Hidden worksheets are left out: Old." in left_behind(saved(workbook), "a.xlsx")


def test_a_hidden_row_or_column_is_refused_even_if_its_tiles_are_blank():
    workbook = workbook_of({"S": [["page 2"], ["rat", "", "rat"], [], ["rat", "", "rat"]]})
    workbook["S"].row_dimensions[3].hidden = True
    workbook["S"].column_dimensions["B"].hidden = True
    columns, rows = errors(saved(workbook), "a.xlsx")
    assert "hidden columns hold tiles (B)" in columns
    assert "hidden rows hold tiles (3)" in rows


def test_hidden_rows_and_columns_outside_the_pages_do_no_harm():
    workbook = workbook_of({"S": GRID})
    workbook["S"].row_dimensions[4].hidden = workbook["S"].column_dimensions["D"].hidden = True
    assert read(saved(workbook), "a.xlsx") == BOOK


def test_a_tile_under_a_merged_cell_is_not_read():
    data = xlsx({"2": LEFT, "3": RIGHT})
    merged = patched(
        data, "sheet2.xml", (b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A1:B1"/></mergeCells>')
    )
    assert read(merged, "a.xlsx").pages[1][0] == (".", ".", "wall")
