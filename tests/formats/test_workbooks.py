"""Workbooks as spreadsheets really save them: formulas, labels, contents, other dialects, and files that are none."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

import couloir
from couloir.base.book import Cell
from couloir.base.errors import InputError
from couloir.formats import load, parse, revise, to_bytes
from couloir.publish.saving import save_changed
from format_samples import BOOK, GRID, HEAD, LEFT, RIGHT, csv_text, errors, patched, read, saved, workbook_of, xlsx

# Each gives the troll of Plan!B2.
COPIES = [
    "B2",
    "Plan!$B$2",
    "Notes!A1",
    "beast",
    'INDIRECT("B"&2)',
    "OFFSET(A2,0,1)",
    "INDEX(A2:C2,1,2)",
    "INDEX(2:2,1,2)",
]


def with_values(workbook, value="troll"):
    """Saved with a stored value for each formula."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(workbook))) as source, zipfile.ZipFile(stream, "w") as target:
        for name in source.namelist():
            content = source.read(name).replace(b"><f>", b' t="str"><f>')
            target.writestr(name, content.replace(b"<v />", f"<v>{value}</v>".encode()))
    return stream.getvalue()


def linked():
    rows = [["page 2"], ["entrance", "troll", "troll"], *([f"={copy}", "=C2", "."] for copy in COPIES)]
    workbook = workbook_of({"Plan": rows, "Notes": [["=Plan!B2"], ["a note"], ["another"]]})
    workbook.defined_names["beast"] = DefinedName("beast", attr_text="Plan!$B$2")
    return with_values(workbook)


def test_only_the_books_formulas_that_read_a_changed_cell_are_pinned():
    content, (loss,) = revise(linked(), "a.xlsx", read(linked(), "a.xlsx").with_tiles({Cell(2, 2, 1): "rat"}))
    assert loss.startswith(f"The formulas in {', '.join(f'Plan!A{row}' for row in range(3, 11))} are replaced")
    workbook = openpyxl.load_workbook(io.BytesIO(content))
    assert {(row[0].value, row[1].value) for row in workbook["Plan"]["A3:B10"]} == {("troll", "=C2")}
    assert workbook["Notes"]["A1"].value == "=Plan!B2"


def test_an_overwritten_formula_is_told():
    losses = revise(linked(), "a.xlsx", read(linked(), "a.xlsx").with_tiles({Cell(2, 2, 2): "rat"})).losses
    assert losses[0].startswith("The formula in Plan!B3 is overwritten")


def test_formulas_are_pinned_in_a_copy_and_never_in_the_authors_file(tmp_path):
    (source := tmp_path / "a.xlsx").write_bytes(original := linked())
    changed = load(source).with_tiles({Cell(2, 2, 1): "rat"})
    for write in (lambda: save_changed(changed, source, source), lambda: couloir.save(changed, source)):
        with pytest.raises(InputError, match=r"(?s)another name.*Plan!A3"):
            write()
    assert source.read_bytes() == original
    assert "Plan!A3" in save_changed(changed, source, tmp_path / "b.xlsx")[0]


def test_diagnose_says_which_formulas_it_pinned(couloir_command, tmp_path):
    rows = [["route: 2:A1 2:B1 2:C1"], ["page 2"], ["entrance", "troll", "exit"], ["wall"] * 3, ["=B3", "wall", "wall"]]
    (tmp_path / "a.xlsx").write_bytes(with_values(workbook_of({"Plan": rows})))
    ran = couloir_command("diagnose", tmp_path / "a.xlsx", "--apply", "1", "-o", tmp_path / "b.xlsx")
    assert "The formula in Plan!A5 is replaced by its value" in ran.out + ran.err


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice (soffice) is not installed")
    folder = tmp_path_factory.mktemp("libreoffice")

    def convert(kind, **workbooks):
        for name, content in workbooks.items():
            (folder / f"{name}.xlsx").write_bytes(content)
        command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"]
        files = [folder / f"{name}.xlsx" for name in workbooks]
        subprocess.run(
            [*command, kind, "--outdir", folder / "out", *files], check=True, capture_output=True, timeout=300
        )
        return {name: (folder / "out" / f"{name}.{kind}").read_bytes() for name in workbooks}

    return convert


def without_values(content):
    """openpyxl drops the stored values, so that a spreadsheet has to work out every formula."""
    return saved(openpyxl.load_workbook(io.BytesIO(content)))


def test_a_changed_workbook_is_the_same_book_once_libreoffice_has_recalculated_it(libreoffice):
    old = read(linked(), "a.xlsx")
    painted = old.with_tiles({Cell(2, 2, 1): "rat"})
    longer = couloir.Book(2, (*old.pages, ((".",) * 3,) * old.rows))
    naive = patched(linked(), "sheet1.xml", (b'r="B2" t="inlineStr"><is><t>troll', b'r="B2" t="inlineStr"><is><t>rat'))
    files = {
        "naive": naive,
        "painted": revise(linked(), "a.xlsx", painted).content,
        "longer": revise(linked(), "a.xlsx", longer).content,
    }
    results = libreoffice("ods", **{name: without_values(content) for name, content in files.items()})
    assert {row[0] for row in read(results["naive"], "a.ods").pages[0][1:]} == {"rat"}
    assert (read(results["painted"], "a.ods"), read(results["longer"], "a.ods")) == (painted, longer)


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_other_kinds_of_workbook_are_read_but_not_changed(libreoffice, kind):
    merged = workbook_of({"S": GRID})
    merged["S"].merge_cells("B8:C8")
    failing = xlsx({"S": [["page 2"], ["rat", "=1/0", "rat"]]})
    plain = workbook_of({"S": GRID, "page 4": RIGHT})
    plain["page 4"].sheet_state = "hidden"
    plain["S"].row_dimensions[10].hidden = plain["S"].column_dimensions["E"].hidden = True
    hidden = workbook_of({"S": GRID})
    hidden["S"].row_dimensions[9].hidden = hidden["S"].column_dimensions["B"].hidden = True
    made = libreoffice(
        kind,
        plain=saved(plain),
        ours=to_bytes(BOOK, ".xlsx"),
        merged=saved(merged),
        error=failing,
        hidden=saved(hidden),
        calculated=xlsx({"S": [["page 2"], ["rat", '=""', "=1-1", "=B2", "=A2"]]}),
    )
    assert read(made["calculated"], f"a.{kind}").pages == ((("rat", ".", "0", ".", "rat"),),)
    assert [message.partition(";")[0] for message in errors(made["hidden"], f"a.{kind}")] == [
        f"a.{kind}:S!B8: hidden columns hold tiles (B)",
        f"a.{kind}:S!A9: hidden rows hold tiles (9)",
    ]
    assert read(made["plain"], f"a.{kind}") == read(made["ours"], "no extension") == BOOK
    assert "S!B8: merged cells" in errors(made["merged"], f"a.{kind}")[0]
    assert "'#DIV/0!' at 2:B1; this is a formula's error" in errors(made["error"], f"a.{kind}")[0]
    with pytest.raises(InputError, match=r"save it as \.xlsx"):
        revise(made["plain"], f"a.{kind}", BOOK.with_tiles({Cell(2, 1, 1): "rat"}))


def numbered(rows):
    return [[number, *row] for number, row in enumerate(rows, 1)]


ABC = ["A", "B", "C"]
PAGES = {2: LEFT, 3: RIGHT}
LABELLED = {
    "both": lambda number, rows: [[f"page {number}", *ABC], *numbered(rows)],
    "both, below the page cell": lambda number, rows: [[f"page {number}"], ["", *ABC], *numbered(rows)],
    "letters": lambda number, rows: [[f"page {number}"], ["a", "b", "c"], *rows],
    "numbers in the margin": lambda number, rows: [["", f"page {number}"], *numbered(rows)],
}


@pytest.mark.parametrize("style", LABELLED)
def test_labels_are_not_tiles(style):
    left, right = (LABELLED[style](number, rows) for number, rows in PAGES.items())
    beside = [[*one, *[""] * (5 - len(one)), *other] for one, other in zip(left, right, strict=True)]
    for rows in (left + right, beside):
        assert read(xlsx({"S": rows}), "a.xlsx").pages == read(csv_text(rows), "a.csv").pages == BOOK.pages


def test_labels_on_worksheets_named_after_their_pages():
    sheets = {str(number): [["", *ABC], *numbered(rows)] for number, rows in PAGES.items()}
    assert read(xlsx(sheets), "a.xlsx").pages == BOOK.pages


@pytest.mark.parametrize(
    "text",
    ["page 2\n1,rat\n2,rat\n", "page 2\nrat,0\nrat,1\n", "page 2\n1,2,3\nrat,rat,rat\n", "page 2\n,1,2\n1,.,.\n"],
)
def test_numbers_that_may_be_labels_are_refused(text):
    assert "look like labels" in errors(text, "a.csv")[0]


@pytest.mark.parametrize("extension", [".csv", ".xlsx"])
def test_numbers_that_only_look_like_labels_are_written_under_letters(extension):
    book = parse("page 2\n1 rat\n2 rat")
    assert read(to_bytes(book, extension), f"a{extension}") == book


@pytest.mark.parametrize(
    "contents",
    [
        [["Contents"], ["page 2"], ["page 3"]],
        [["Page 2", "The kennel", 3], [], ["Page 3", "wolf"], ["to be drawn:"], ["page 4"]],
        [["page 2"], ["needs more work"]],
    ],
)
@pytest.mark.parametrize("pages", [{"Plan": GRID}, {"page 2": [["rule: medusa"], *LEFT], "3": RIGHT, "Info": HEAD}])
def test_a_list_of_contents_holds_no_pages(contents, pages):
    assert read(xlsx({"Contents": contents, **pages}), "a.xlsx") == BOOK


def test_contents_may_stand_above_the_pages_but_a_repeated_page_is_still_an_error():
    assert read(csv_text([["page 2"], ["page 3"], [], *GRID]), "a.csv") == BOOK
    assert "page 3 is repeated" in errors(xlsx({"S": GRID, "T": [["page 3"], *RIGHT]}), "a.xlsx")[0]


def repacked(change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(to_bytes(BOOK, ".xlsx"))) as source, zipfile.ZipFile(stream, "w") as target:
        for name in source.namelist():
            target.writestr(*change(name, source.read(name)))
    return stream.getvalue()


def strict(name, content):
    for area in (b"spreadsheetml", b"officeDocument"):
        content = content.replace(b"schemas.openxmlformats.org/%s/2006" % area, b"purl.oclc.org/ooxml/%s" % area)
    return name, content


@pytest.mark.parametrize(
    "change",
    [
        strict,
        lambda name, content: (name, content.replace(b'rgb="FF505050"', b'rgb="555" odd="1"')),
        lambda name, content: (name.replace("sheet1", "Sheet1").replace("workbook", "Workbook"), content),
    ],
    ids=["strict", "style", "letter case"],
)
def test_an_unusual_workbook_is_read_and_changed(change):
    assert read(repacked(change), "a.xlsx") == BOOK
    longer = couloir.Book(2, BOOK.pages * 2)
    assert read(revise(repacked(change), "a.xlsx", longer).content, "a.xlsx") == longer


def archive(*names):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as target:
        for name in names:
            target.writestr(name, "<a/>")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b'<?xml version="1.0"?>\n<svg>', "a picture"),
        (b"%PDF-1.7\n\xe2\xc3\xa9", "a PDF document"),
        (archive("[Content_Types].xml", "word/document.xml"), "a word processor's document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0") + b"\xec\xa5\xc1\0", "a word processor's document"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "a password-protected document"),
        (b'<?xml version="1.0"?>\n<map version="1.10">', "a Tiled map or tileset"),
        (b'{"layers": [], "tilewidth": 32}', "a Tiled map or tileset"),
        (archive("a.book"), "an archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_named_for_what_it_is(content, what):
    for name in ("a.book", "a.xlsx", "a.other"):
        assert errors(content, name)[0].startswith(f"{name}: this is {what}; couloir reads books in .book, .csv")


@pytest.mark.parametrize("lock", ["~$a.xlsx", ".~lock.a.xlsx#"])
def test_an_open_workbook_is_read_but_not_written(tmp_path, monkeypatch, lock):
    couloir.save(BOOK, path := tmp_path / "a.xlsx")
    (tmp_path / lock).write_bytes(b"\x02me")
    assert load(path) == BOOK
    with pytest.raises(InputError, match="open in a spreadsheet"):
        couloir.save(BOOK, path)
    with pytest.raises(InputError, match="give the workbook itself"):
        load(tmp_path / lock)

    def denied(*_args):
        raise PermissionError(13, "Permission denied")

    (tmp_path / lock).unlink()
    with monkeypatch.context() as patch, pytest.raises(InputError, match="open in a spreadsheet"):
        patch.setattr(Path, "open", denied)
        load(path)


def test_convert_tells_what_it_leaves_out_and_spares_a_workbook_with_notes(couloir_command, tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(xlsx({"S": GRID, "Notes": [["Budget", 1200]]}))
    assert "left out: Notes." in couloir_command("convert", path, tmp_path / "a.book").out
    (tmp_path / "a.book").write_text("page 2\nrat")
    assert "only its tiles and lines" in couloir_command("convert", tmp_path / "a.book", path, "--force").out
    assert (load(path), openpyxl.load_workbook(path)["Notes"]["B1"].value) == (parse("page 2\nrat"), 1200)


def test_save_keeps_the_form_of_the_books_own_file_and_spares_an_unrelated_workbook(tmp_path):
    (path := tmp_path / "a.csv").write_bytes("page 2;\nentrée;loup\n".encode("cp1252"))
    couloir.save(load(path).with_tiles({Cell(2, 2, 1): "giant"}), path)
    assert path.read_bytes().decode("cp1252") == "page 2;\nentrée;géant\n"
    (path := tmp_path / "budget.xlsx").write_bytes(original := xlsx({"Costs": [["Printer", 1200]]}))
    with pytest.raises(InputError, match="holds other work"):
        couloir.save(BOOK, path)
    assert path.read_bytes() == original


@pytest.mark.parametrize(("rows", "columns"), [(10**9, 1), (1, 10**9), (10**6, 16_000)])
def test_repeats_in_an_ods_file_cannot_unpack_without_bound(rows, columns):
    cell = f'<table-cell number-columns-repeated="{columns}"><p>rat</p></table-cell>'
    top = "<table-row><table-cell><p>page 2</p></table-cell></table-row>"
    table = f'<table name="S">{top}<table-row number-rows-repeated="{rows}">{cell}</table-row></table>'
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as target:
        target.writestr("content.xml", f"<spreadsheet>{table}</spreadsheet>")
    assert "past the limit" in errors(stream.getvalue(), "a.ods")[0]
