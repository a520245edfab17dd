import codecs
import subprocess
import sys
import unicodedata
from dataclasses import replace

import pytest

from couloir.base.book import Cell, Rectangle
from couloir.base.i18n import speaking
from couloir.formats import parse, to_bytes
from format_samples import BOOK, GRID, TEXT, csv_text, errors, read

SAVED_AS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "crcrlf": lambda text: text.replace("\n", "\r\r\n"),
    "no last line end": str.rstrip,
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "trailing spaces": lambda text: text.replace("\n", " \u00a0\n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "french punctuation": lambda text: text.replace("page 3", "Page 3\u00a0:").replace("room:", "Room :"),
    "no accents": lambda text: text.replace("épée", "epee").replace("entrée", "ENTREE"),
    "a heading": lambda text: "Mon livre\nBrouillon : le second\n\n" + text,
    "autocorrect": lambda text: text.replace("...", "…").replace("A1-B2", "A1 – B2"),
    "a pasted mark": lambda text: text.replace("page 3", "\ufeffpage 3").replace("loup", "loup\u200b"),
}


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("separator", [None, ",", ";", "\t"])
def test_text_reads_the_same_however_it_was_saved(form, separator):
    text = csv_text(GRID, separator).replace("\r", "") if separator else TEXT
    assert read(SAVED_AS[form](text), "a.csv" if separator else "a.book") == BOOK


@pytest.mark.parametrize("title", ["Œuvre à 5 €", "ÉÀÈÇ", "ç’était…", "——— «é» ———", "é", "coding: latin-1 é"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-be"])
def test_a_tiny_book_that_looks_nothing_like_prose_keeps_its_letters(title, encoding):
    for row in ("#", "# #", "#\u00a0#\u00a0épée", "épée" + "\u00a0." * 5):
        assert read(f"title: {title}\npage 2\n{row}\n".encode(encoding)).title == title


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf16_is_read_even_if_little_of_it_is_latin(encoding):
    title = " ".join(["Лабиринт"] * 100)
    assert read(f"title: {title}\npage 2\n#\n".encode(encoding)).title == title


def test_tabs_separate_words():
    assert parse(TEXT.replace(" ", "\t")) == BOOK


def test_letter_case_matters_only_in_the_title():
    assert parse(TEXT.upper()) == replace(BOOK, title="L'ANTRE DU GÉANT")


def test_pages_and_lines_may_stand_in_any_order():
    head, left, right = TEXT.split("\n\n")
    assert parse(f"{right}\n{left}\n{head}") == BOOK


@pytest.mark.parametrize("number", ["3", "3.0", "3,0", "3,00"])
def test_a_number_may_have_a_decimal_part_of_zero(number):
    assert parse(f"page 1\n{number} .").pages == ((("3", "."),),)


def test_rectangles_run_across_pages_and_past_column_z():
    rows = " ".join(["."] * 28)
    book = parse(f"room: 2:AB1-1:z1\nlock: 1:AA1, 1:A1-B1\nrequire: 1:A1 2:B1\npage 1\n{rows}\npage 2\n{rows}")
    assert book.rooms == (Rectangle(Cell(2, 28, 1), Cell(1, 26, 1)),)
    assert [str(lock) for lock in book.locks] == ["1:AA1", "1:A1-B1"]
    assert book.required == (Cell(1, 1, 1), Cell(2, 2, 1))


def test_a_title_keeps_its_quotes_and_french_spacing():
    assert parse('title: "Qui\u00a0?"\npage 1\n.').title == '"Qui\u00a0?"'


def test_every_fault_is_reported_in_one_run_in_the_order_of_the_file():
    text = """\
rout: 2:A1
reading: mele=pooled
reading: melee=poled
room: 2:A1-D9
route: ... 2:A1 2-B1
rule: medusa
page 2
entrance wollf .
. .
page 5
rule: meduza
. . .
. . .
page 5
. . .
"""
    assert errors(text) == [
        "a.book:1: unknown line 'rout:'; did you mean 'route:'?",
        "a.book:2: unknown reading 'mele'; did you mean 'melee'?",
        "a.book:3: the reading melee has no value 'poled'; did you mean 'pooled'?",
        "a.book:4: 2:D9 is off the book, which runs from 2:A1 to 5:C2",
        "a.book:5: '2-B1' is not a cell; write the page, the column and the row, as in 3:B2",
        "a.book:5: ... must stand between two cells of the route",
        "a.book:6: rule: belongs to a page; move it under a page line",
        "a.book:8: unknown tile 'wollf' at 2:B1; did you mean 'wolf'?",
        "a.book:9: this row of page 2 has 2 tiles, but other rows have 3; an empty cell is a dot",
        "a.book:10: pages 3 to 4 are missing; add them, or renumber the pages after them",
        "a.book:11: unknown local rule 'meduza'; did you mean 'medusa'?",
        "a.book:14: page 5 is repeated (it is also at a.book:10); renumber or remove one",
        "a.book:14: page 5 has 1 row, but other pages have 2; give all pages the same size",
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", "a.book: the file is empty"),
        (" \n\n", "a.book: the file is empty"),
        ("// nothing\n", "a.book: there is no page here"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.book: this is a picture"),
        (b"PK\x03\x04abc", "a.book: this workbook is damaged"),
        (
            "page 1\nentrée épé".encode()[:-1],
            "a.book:2: this line is UTF-8, but the file mixes two encodings or is cut",
        ),
        (TEXT.encode("utf-16")[:-1], "a.book: this is not a text file"),
        ("title: Pièges\npage 1\n.".encode("mac_roman"), "a.book: this is not a text file; save it as UTF-8"),
        ("page 1\nentrée\n".encode() + "épée\n".encode("cp1252"), "a.book:2: this line is UTF-8, but the file mixes"),
        (". wolf\npage 2\n. .", "a.book:1: '. wolf' is on no page"),
        ("route 2:A1\npage 2\n.", "a.book:1: 'route 2:A1' is not understood"),
        ("colour: red\npage 2\n.", "a.book:1: unknown line 'colour:'"),
        ("chemn : 2:A1\npage 2\n.", "a.book:1: unknown line 'chemn:'; did you mean 'chemin:'?"),
        ("page 0\n.", "a.book:1: pages are numbered from 1"),
        ("page 1\n.\npage 2", "a.book:3: page 2 has no rows"),
        ("page 1\n. .\npage two", "a.book:3: unknown tile 'page' at 1:A2; a page line holds only the number"),
        ("title: a\ntitle: b\npage 1\n.", "a.book:2: the book already has a title: line, at a.book:1"),
        ("reading: edges=all edges=sides\npage 1\n.", "a.book:1: edges is already set to all"),
        ("reading: edges\npage 1\n.", "a.book:1: 'edges' has no value"),
        ("room: 1:A1-\npage 1\n.", "a.book:1: '1:A1-' is not a rectangle"),
        ("route: 1:A1 1:A0\npage 1\n.", "a.book:1: 1:A0 is off the book"),
        ("set: food=3\npage 1\n.", "a.book:1: no loaded rule pack has a parameter 'food'"),
        ("page 1\n.\nrules: nothing", "a.book:3: unknown rule pack 'nothing'"),
        ("rules: own.lp\npage 1\n.", "a.book:1: this book has no folder of its own"),
        ("page 1\n? ?", "a.book:2: ? marks a cell of a draft"),
        ("page 1\n9", "a.book:2: unknown tile '9'"),
        ("page 1\nwolf,ogre", "a.book:2: unknown tile 'wolf,ogre' at 1:A1; put spaces between tiles"),
    ],
)
def test_bad_input_is_given_its_place_and_cause(content, expected):
    assert errors(content)[0].startswith(expected)


def test_a_draft_may_leave_cells_open():
    assert parse("page 1\n? wolf", draft=True).pages == ((("?", "wolf"),),)
    (message,) = errors("page 1\n? ?")
    assert "couloir generate --from" in message


def test_a_flood_of_errors_is_cut_short():
    found = errors("page 1\n" + "".join(f"x{row} y{row}\n" for row in range(90)))
    assert len(found) == 51
    assert found[-1] == "a.book: reading stopped after 50 errors; mend these first"


def test_a_book_loads_its_own_rule_file_whose_name_has_spaces(tmp_path):
    (tmp_path / "mes règles.lp").write_text("kind(ice, terrain).")
    text = unicodedata.normalize("NFD", "rules: mes règles.lp\npage 1\nice")
    book = parse(text, folder=tmp_path)
    assert (book.house_rules, book.pages) == (("mes règles.lp",), ((("ice",),),))


def test_the_writer_aligns_columns_in_the_current_language():
    with speaking("fr"):
        assert to_bytes(BOOK, ".book").decode() == TEXT.replace("#      3", "mur    3").replace("#", "mur")


def test_reading_text_imports_no_spreadsheet_library():
    code = "import sys, couloir; couloir.parse('page 1\\n.'); sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
