import io
import shlex
import subprocess
import sys

import clingo
import openpyxl
import pytest

from couloir.formats import load, parse, to_bytes
from couloir.publish.saving import file_content
from couloir.rules.library import ENCODINGS
from format_samples import BOOK, GRID, TEXT, csv_text, xlsx


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "mon donjon é.BOOK"
    path.write_text(TEXT, encoding="utf-8")
    return path


def test_a_book_goes_through_every_format_and_back(couloir_command, source, tmp_path):
    for name in ("a.XLSX", "b é.csv", "c.json", "d.tsv", "e.book"):
        assert couloir_command("convert", source, tmp_path / name).status == 0
        source = tmp_path / name
    assert load(source) == BOOK


def test_a_french_csv_file_is_one_that_french_excel_opens(couloir_command, source, tmp_path):
    ran = couloir_command("convert", source, tmp_path / "a.csv", "--lang", "fr", "--json", "--reading", "edges=all")
    assert ran.data == {"output": str(tmp_path / "a.csv"), "format": "csv", "pages": 2, "missing_rule_files": []}
    text = (tmp_path / "a.csv").read_bytes().decode()
    assert text.startswith("\ufeff")
    assert "reading: edges=all;;\r\n" in text
    assert "entrée;mousse;.\r\n" in text


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-16"),
        TEXT.replace(" ", "\t").encode(),
        csv_text(GRID, ";").encode("cp1252"),
        csv_text(GRID, "\t").encode(),
        to_bytes(BOOK, "json"),
        xlsx({"S": GRID}),
    ],
    ids=["book", "book with tabs", "csv", "tsv", "json", "xlsx"],
)
def test_standard_input_is_recognised_by_its_content(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    book = load("-")
    assert (book, book.origin.folder) == (BOOK, None)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("mon donjon e.BOOK", "a.csv"), "there is no such file; did you mean 'mon donjon é.BOOK'?"),
        ((".", "a.csv"), "this is a folder"),
        (("mon donjon é.BOOK", "a.doc"), "end it in one of .book, .csv, .tsv, .xlsx, .json, .lp"),
        (("mon donjon é.BOOK", "nowhere/a.csv"), "cannot be written"),
    ],
)
def test_a_bad_file_name_exits_2_and_writes_nothing(couloir_command, source, tmp_path, names, expected):
    ran = couloir_command("convert", *(tmp_path / name for name in names))
    assert (ran.status, ran.out) == (2, "")
    assert expected in ran.err
    assert list(tmp_path.iterdir()) == [source]


def test_bad_input_leaves_an_existing_output_alone_and_cannot_steer_the_terminal(couloir_command, source, tmp_path):
    (tmp_path / "bad.book").write_text("page 2\n\x1b[2Jwolf")
    ran = couloir_command("convert", tmp_path / "bad.book", source)
    assert ran.status == 2
    assert "bad.book:2: unknown tile" in ran.err
    assert "\x1b" not in ran.err
    assert load(source) == BOOK


def test_a_rule_file_that_stays_behind_is_mentioned(couloir_command, tmp_path):
    (tmp_path / "ice.lp").write_text("kind(ice, terrain).")
    (tmp_path / "a.book").write_text("rules: ice.lp\npage 1\nice")
    (tmp_path / "away").mkdir()
    assert "ice.lp" not in couloir_command("convert", tmp_path / "a.book", tmp_path / "a.csv").out
    assert "copy ice.lp" in couloir_command("convert", tmp_path / "a.book", tmp_path / "away/a.csv").out


def test_an_output_never_replaces_the_books_own_rule_file(couloir_command, tmp_path):
    (tmp_path / "ice.lp").write_text("kind(ice, terrain).")
    (tmp_path / "ice.book").write_text("rules: ice.lp\npage 1\nice")
    assert couloir_command("convert", tmp_path / "ice.book", tmp_path / "ice.lp").status == 2
    assert (tmp_path / "ice.lp").read_text() == "kind(ice, terrain)."


def written_sheet(text):
    workbook = openpyxl.load_workbook(io.BytesIO(file_content(parse(text), ".xlsx")))
    return workbook, workbook.active


def test_a_written_workbook_has_square_coloured_cells_with_a_drop_down():
    workbook, sheet = written_sheet("page 2\nentrance exit wall spikes")
    assert [cell.style for cell in sheet[2]] == ["safe", "safe", "blocked", "deadly"]
    assert len({cell.fill.fgColor.rgb for cell in sheet[2]}) == 3
    assert sheet.column_dimensions["D"].width * 7 == pytest.approx(sheet.row_dimensions[2].height * 4 / 3, abs=1)
    (rule,) = sheet.data_validations.dataValidation
    assert str(rule.sqref) == "A2:D2"
    name, area = rule.formula1.split("!")
    assert {".", "wolf", "exit", 3} <= {cell.value for (cell,) in workbook[name][area]}


def test_a_layout_with_no_board_yet_is_written_uncoloured():
    _workbook, sheet = written_sheet("page 1\ntunnel tunnel\npage 2\n. .")
    assert {cell.style for cell in sheet[2]} == {"tile"}


def facts_of(text):
    control = clingo.Control()
    control.add(to_bytes(parse(text), ".lp").decode())
    control.ground()
    return {str(atom.symbol) for atom in control.symbolic_atoms}


def test_rooms_become_facts_and_text_does_not():
    pages = "page 2\n. .\n. .\npage 3\n. .\n. ."
    extra = facts_of(f'title: "*%\\nevil. %*"\n// *% evil.\nroom: 3:A2-2:B2\n{pages}') - facts_of(pages)
    assert extra == {"declared_room(1,3)", "declared_room(1,5)"}


@pytest.mark.parametrize("house", ["", "rules: jungle\n", "rules: hexcrawl\n"])
def test_plain_clingo_runs_the_command_in_the_header(tmp_path, house):
    program = to_bytes(parse(f"{house}page 2\nentrance wall exit"), ".lp").decode()
    (tmp_path / "book.lp").write_text(program)
    _clingo, _book, *names = shlex.split(program.splitlines()[1].lstrip("% "))
    command = [sys.executable, "-m", "clingo", tmp_path / "book.lp", *(ENCODINGS.parent / name for name in names)]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "blocked" in ran.stdout
    assert "SATISFIABLE" in ran.stdout.split()
