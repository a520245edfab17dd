import pytest

from couloir.formats import parse
from format_samples import (
    BOOK,
    GRID,
    HEAD,
    LAYOUTS,
    LEFT,
    RIGHT,
    csv_text,
    dotted,
    errors,
    indented,
    patched,
    read,
    saved,
    workbook_of,
    xlsx,
)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", [",", ";", "\t", None])
def test_a_sheet_reads_the_same_however_it_is_laid_out(layout, separator):
    rows = LAYOUTS[layout]
    assert (read(csv_text(rows, separator), "a.csv") if separator else read(xlsx({"S": rows}), "a.xlsx")) == BOOK


@pytest.mark.parametrize("separator", [";", ",", "|"])
def test_excels_separator_line_is_obeyed(separator):
    assert read(f"sep={separator}\r\n" + csv_text(GRID, separator), "A.CSV") == BOOK


def test_commas_in_a_title_or_a_number_do_not_pick_the_separator():
    book = read("title: un, deux, trois, quatre\npage 2\n3,0;1,0\n", "a.csv")
    assert (book.title, book.pages) == ("un, deux, trois, quatre", ((("3", "1"),),))


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        (
            "page 2,,\nwolf,,\n,,\n,,rat\npage 3,,\n,rat,\n",
            "page 2\nwolf . .\n. . .\n. . rat\npage 3\n. rat .\n. . .\n. . .",
        ),
        ("page 2\n,\n,\n,\npage 3\n,\n,rat\n,\n", "page 2\n. .\n. .\npage 3\n. .\n. rat"),
        ("page 2\nwolf\n\n,rat\npage 3\nrat\nrat\nrat\n", "page 2\nwolf .\n. .\n. rat\npage 3\nrat .\nrat .\nrat ."),
        ("page 2\nwolf\n\nrat\n", "page 2\nwolf\n.\nrat"),
        ("page 2\n\nwolf,.\n\n.,rat\n", "page 2\nwolf .\n. rat"),
        ("page 2,,page 3,,\n,,,,// a\nrat,rat,rat,rat,\n", "page 2\n. .\nrat rat\npage 3\n. .\nrat rat"),
    ],
)
def test_empty_cells_are_empty_tiles_up_to_the_common_size(text, drawn):
    assert read(text, "a.csv") == parse(drawn)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("page 2\n.,.\n.,.,wolf\n.,.\n", "a.csv:3 (C3): page 2 reaches column 3, but most rows end at column 2"),
        ("page 2\n.,.\n.,,,3\n.,.\n", "a.csv:3 (D3): page 2 reaches column 4, but most rows end at column 2"),
        ("page 2\n.,.\n.\n.,.\n", "a.csv:3 (B3): row 2 of page 2 is short or missing"),
        ("page 2\n.,.\n.,.\npage 3\n.,.\n", "a.csv:6 (A6): row 2 of page 3 is short or missing"),
        ("page 1\n.\n\npage 2\n.\n.\npage 3\n.\n", "a.csv:6 (A6): page 2 reaches row 2, but most pages end at row 1"),
        ("page 2\n,rat\npage 3\n,rat\nrat,\n", "a.csv:1 (A1): page 2 runs into the next page cell"),
        ("page 2,page 3\nrat,rat,rat\n", "a.csv:1 (A1): page 2 runs into the next page cell"),
        ("page 2\nwolf,rat\n\nrat,rat\n", "a.csv:3 (A3): this blank line may be a row of empty tiles, or nothing"),
        ("page 2\n3,0\n1,0\n", "a.csv: 3,0 may be one Number or two"),
        (",page 2\nwolf,rat\n", "a.csv:2 (A2): 'wolf' is on no page"),
        ("page 2,wolf\nrat,rat\n", "a.csv:1 (B1): 'wolf' is on no page"),
        ("title: a, b\npage 2\nrat,rat\n", "a.csv:1 (A1): title: must stand in a cell of its own"),
        ("sep=;\npage 2\nrat;wollf\n", "a.csv:3 (B2): unknown tile 'wollf' at 2:B1; did you mean 'wolf'?"),
        ("page 2\nrat,=A2\n", "a.csv:2 (B2): unknown tile '=A2' at 2:B1; save the formula's value"),
        ('page 2\nrat,"wolf\nrat,rat', "a.csv:2: a double quote opens here and never closes"),
        ('"title: a\npage 2\nrat,"rat"\npage 3\nrat,rat', "a.csv:1: a double quote opens here and swallows a page"),
        ("a,b\nc,d\n", "a.csv: there is no page here"),
        ("Route 2:A1\npage 2\nrat,rat\n", "a.csv:1 (A1): 'Route 2:A1' is not understood"),
    ],
)
def test_a_doubtful_sheet_is_refused_with_its_cell(text, expected):
    assert errors(text, "a.csv")[0].startswith(expected)


def test_a_local_rule_beside_a_page_cell_is_not_given_to_the_page_above_it():
    rows = [["page 2", "", "page 3"], ["rat", "", "rat"], ["page 4", "", "rule: medusa"], ["rat"]]
    assert read(csv_text(rows), "a.csv").local_rules == ((4, "medusa"),)


def test_a_stray_cell_does_not_widen_a_book_that_leaves_cells_blank():
    rows = [row for page in range(2, 12) for row in ([f"page {page}"], *RIGHT)]
    rows[7] = [*rows[7], "", "rat"]
    (message,) = errors(xlsx({"S": rows}), "a.xlsx")
    assert message.startswith("a.xlsx:S!E8: page 4 reaches column 5, but most rows end at column 3")


@pytest.mark.parametrize(
    "sheets",
    [
        {"3": RIGHT, "Notes": [["à faire : relire"], *HEAD], "Page 2": [["rule: medusa"], *LEFT]},
        {"page 2": [*LEFT, [], ["rule: medusa"], *HEAD], "page 3": [["La salle des loups"], *RIGHT], "Feuil3": []},
        {"Info": HEAD, "2": [[], *indented(dotted(LEFT)), ["rule: medusa"]], "3": indented(dotted(RIGHT), 1)},
        {"2": GRID[:-3], "3": [[], *indented(GRID[-3:])], "Légende": [[name] for name in ("loup", "ogre", "rat")]},
    ],
)
def test_each_page_may_have_a_worksheet_of_its_own(sheets):
    assert read(xlsx(sheets), "a.xlsx") == BOOK


def test_a_margin_that_may_be_empty_tiles_is_not_guessed_at():
    (message,) = errors(xlsx({"2": indented(LEFT), "3": indented(RIGHT)}), "a.xlsx")
    assert message.startswith("a.xlsx:2: no page uses the first row or column")


def test_a_page_on_a_misnamed_worksheet_is_not_left_out():
    (message,) = errors(xlsx({"2": LEFT, "pgae 3": RIGHT}), "a.xlsx")
    assert message.startswith("a.xlsx:pgae 3!B1: this worksheet holds tiles but no page")


def formula_workbook(cached):
    data = xlsx({"S": [["page 2"], ["wolf", "=A2", "rat"]]})
    return patched(data, "sheet1.xml", (b'<c r="B2"><f>A2</f><v /></c>', cached)) if cached else data


@pytest.mark.parametrize(
    ("cached", "tile"),
    [
        (b'<c r="B2" t="str"><f>A2</f><v>wolf</v></c>', "wolf"),
        (b'<c r="B2"><f>1+2</f><v>3.0</v></c>', "3"),
        (b'<c r="B2" t="str"><f>""</f><v></v></c>', "."),
    ],
)
def test_a_formula_counts_by_its_cached_value(cached, tile):
    assert read(formula_workbook(cached), "a.xlsx").pages == ((("wolf", tile, "rat"),),)


def test_a_formula_with_no_cached_value_is_refused():
    (message,) = errors(formula_workbook(None), "a.xlsx")
    assert message.startswith("a.xlsx:S!B2: this formula has no cached value")


def test_merged_tiles_are_refused_and_a_merged_page_cell_is_not():
    workbook = workbook_of({"S": GRID})
    workbook["S"].merge_cells("A6:C6")
    assert read(saved(workbook), "a.xlsx") == BOOK
    workbook["S"].merge_cells("B8:C8")
    assert errors(saved(workbook), "a.xlsx")[0].startswith("a.xlsx:S!B8: merged cells")


def test_a_workbook_that_declares_a_wrong_size_is_read_whole():
    assert read(patched(xlsx({"S": GRID}), "sheet1.xml", (b"A1:C13", b"A1:A1")), "a.xlsx") == BOOK


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", "the file is empty"),
        (b"page 2\n.", "this is not a workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "this workbook is damaged"),
        (xlsx({"S": GRID})[:2000], "this workbook is damaged or cut short"),
        (patched(xlsx({"S": GRID}), "sheet1.xml", (b"</sheetData>", b"")), "this workbook is damaged"),
        (
            patched(xlsx({"S": GRID}), "sheet1.xml", (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet')),
            "this workbook is damaged",
        ),
    ],
    ids=["empty", "text", "xls", "truncated", "broken XML", "entities"],
)
def test_a_file_that_is_no_sound_workbook_is_refused(content, expected):
    assert errors(content, "a.xlsx")[0].startswith(f"a.xlsx: {expected}")
