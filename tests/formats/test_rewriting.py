import io
import json
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from couloir.base.book import Cell
from couloir.base.errors import InputError
from couloir.formats import load, parse, to_bytes
from couloir.publish.saving import save_changed
from format_samples import (
    BOOK,
    GRID,
    HEAD,
    LEFT,
    RIGHT,
    TEXT,
    csv_text,
    patched,
    read,
    rewrite,
    saved,
    workbook_of,
    xlsx,
)

DRAFT = """\
// Mon brouillon
Title:  Le Chenil   // à revoir
route: 2:a1  2:b1   // le début
route: 2:B2
route: 3:A2 … 3:B2

Page 2 :
  Entrée  Mousse    // haut
  #       Loup      // bas

page 3
.\tOr
Ogre\tSortie
"""


def rewritten(text, change):
    return rewrite(text.encode(), "a.book", change(parse(text))).decode()


def with_tile(address, tile):
    return lambda book: book.with_tiles({Cell.parse(address): tile})


def test_an_unchanged_book_keeps_every_byte():
    assert rewritten(DRAFT, lambda book: book) == DRAFT


def test_a_new_tile_follows_the_authors_language_case_and_columns():
    assert rewritten(DRAFT, with_tile("2:A2", "giant")) == DRAFT.replace("#    ", "Géant")
    assert rewritten(DRAFT, with_tile("2:B2", "wall")) == DRAFT.replace("Loup", "#   ")
    assert rewritten(DRAFT, with_tile("3:A1", "dwarf")) == DRAFT.replace(".\tOr", "Nain\tOr")


def test_a_long_tile_widens_its_column():
    assert rewritten("page 1\nrat . .\n.   . rat\n", with_tile("1:B1", "wolf")) == "page 1\nrat wolf .\n.   .    rat\n"


def test_only_the_route_lines_that_changed_are_touched():
    def detour(book):
        return replace(book, route=(*book.route[:2], Cell(3, 1, 1), *book.route[3:]))

    assert rewritten(DRAFT, detour) == DRAFT.replace("route: 2:B2", "route: 3:A1")


def test_a_removed_line_leaves_its_comment():
    lines = rewritten(DRAFT, lambda book: replace(book, route=(), title="Neuf")).splitlines()
    assert lines[:4] == ["// Mon brouillon", "title: Neuf   // à revoir", "// le début", ""]


def test_new_lines_go_above_the_pages_and_local_rules_under_theirs():
    def add(book):
        return replace(book, route=(Cell(1, 1, 1),), local_rules=((1, "medusa"),))

    assert rewritten("// a\n\npage 1\n.", add) == "// a\n\nroute: 1:A1\n\npage 1\nrule: medusa\n."


def test_pages_are_added_and_removed():
    def shift(book):
        return replace(book, first_page=3, pages=(book.pages[1], (("wolf", "."),)), local_rules=((4, "medusa"),))

    text = "// a\n\npage 2\nrule: medusa\nmur or\n\npage 3\nmur  .  // b\n"
    assert rewritten(text, shift) == "// a\n\npage 3\nmur  .  // b\n\npage 4\nrule: medusa\nloup .\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_encoding_and_line_ends_are_kept(encoding, end):
    result = rewrite(TEXT.replace("\n", end).encode(encoding), "a.book", replace(BOOK, required=(Cell(2, 3, 2),)))
    assert result == TEXT.replace("3:C2\n", "3:C2\nrequire: 2:C2\n").replace("\n", end).encode(encoding)


def test_the_byte_order_is_kept():
    result = rewrite(f"\ufeff{TEXT}".encode("utf-16-be"), "a.book", replace(BOOK, title="Neuf"))
    assert result.decode("utf-16-be").startswith("\ufefftitle: Neuf")


def test_an_encoding_that_lacks_a_letter_gives_way_to_utf8():
    assert "Лабиринт" in rewrite(TEXT.encode("cp1252"), "a.book", replace(BOOK, title="Лабиринт")).decode()


def test_a_book_that_would_not_read_back_is_refused():
    with pytest.raises(InputError, match="left as it was"):
        rewrite(TEXT.encode(), "a.book", replace(BOOK, route=(Cell(9, 1, 1),)))


CHANGED = replace(
    BOOK.with_tiles({Cell(2, 3, 1): "giant", Cell(3, 2, 1): "."}),
    route=(Cell(2, 1, 1), Cell(2, 2, 1), Cell(2, 2, 2), Cell(2, 3, 2), Cell(3, 1, 2)),
)


def test_a_csv_file_changes_only_in_the_cells_concerned():
    text = "sep=;\r\n" + csv_text([["Mon livre"], *GRID], ";").replace("ogre", '"ogre"')
    expected = text.replace("mousse;", "mousse;géant").replace("loup", ".").replace("... 3:C2", "2:B2 2:C2")
    assert rewrite(text.encode("cp1252"), "a.csv", CHANGED).decode("cp1252") == expected + ";;\r\nroute: 3:A2;;\r\n"


def test_an_authors_workbook_keeps_its_formatting_formulas_and_other_sheets():
    workbook = workbook_of({"Notes": [["à relire", "=1+1"]], "Plan": GRID})
    workbook["Plan"]["B12"].fill = PatternFill("solid", fgColor="FF123456")
    workbook["Plan"].column_dimensions["B"].width = 33
    original = patched(saved(workbook), "sheet1.xml", (b"<v />", b"<v>2</v>"))
    result = rewrite(original, "a.xlsx", CHANGED)
    plan = openpyxl.load_workbook(io.BytesIO(result))["Plan"]
    assert (plan["C8"].value, plan["B12"].value) == ("géant", ".")
    assert (plan["B12"].fill.fgColor.rgb, plan.column_dimensions["B"].width) == ("FF123456", 33)
    before, after = (zipfile.ZipFile(io.BytesIO(data)) for data in (original, result))
    assert [name for name in before.namelist() if before.read(name) != after.read(name)] == ["xl/worksheets/sheet2.xml"]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Info": HEAD, "2": [["rule: medusa"], *LEFT], "3": RIGHT},
        {"S": [*HEAD, ["page 2", "rule: medusa", "", "page 3"], *map(list.__add__, LEFT, RIGHT)]},
        {"S": [*HEAD[:3], ["route:", "2:A1", "2:B1", "...", "3:C2"], *GRID[4:-3], ["page", 3], *RIGHT]},
    ],
)
def test_lines_and_local_rules_change_in_any_layout(sheets):
    changed = replace(CHANGED, local_rules=((3, "medusa"),), rooms=(), required=(Cell(2, 3, 2),))
    assert read(rewrite(xlsx(sheets), "a.xlsx", changed), "a.xlsx") == changed


def test_blank_cells_get_dots_when_a_change_would_make_the_page_size_doubtful():
    original = b"page 2,\nrat,rat\nrat,\nrat,\n"
    changed = read(original, "a.csv").with_tiles({Cell(2, 1, 1): "."})
    assert rewrite(original, "a.csv", changed) == b"page 2,\n.,rat\nrat,.\nrat,.\n"


def test_a_mark_of_no_width_does_not_glue_tiles_together():
    assert rewritten("page 1\nrat \u200brat .", with_tile("1:C1", "wolf")) == "page 1\nrat rat wolf"


def test_json_keeps_its_link_to_the_schema():
    original = json.dumps({"$schema": "book.schema.json", **json.loads(to_bytes(BOOK, ".json"))}).encode()
    assert json.loads(rewrite(original, "a.json", CHANGED))["$schema"] == "book.schema.json"


def test_saving_a_change_in_another_format_carries_the_comments(tmp_path):
    source = tmp_path / "a.book"
    source.write_text("// keep me\n" + TEXT, encoding="utf-8")
    save_changed(CHANGED, source, tmp_path / "b.csv")
    assert load(tmp_path / "b.csv") == CHANGED
    assert load(tmp_path / "b.csv").origin.comments[0].text == "keep me"
    save_changed(CHANGED, source, source)
    assert source.read_text(encoding="utf-8").startswith("// keep me\n")
    assert load(source) == CHANGED
