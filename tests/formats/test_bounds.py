from pathlib import Path

import pytest

from couloir.formats import MOST_FILE_BYTES, bounds
from format_samples import GRID, errors, patched, read, xlsx


def pages(count, rows=1, columns=1, separator=" "):
    page = (separator.join("." * columns) + "\n") * rows
    return "".join(f"page {number}\n{page}" for number in range(1, count + 1))


def workbook_with(old, new):
    return patched(xlsx({"S": GRID}), "sheet1.xml", (old, new))


PAST = [
    ("a.book", lambda: bytes(MOST_FILE_BYTES + 1), "64,000,000 bytes in a file"),
    ("a.book", lambda: pages(5001), "5,000 pages"),
    ("a.csv", lambda: pages(5001), "5,000 pages"),
    ("a.book", lambda: pages(1, rows=101), "100 rows"),
    ("a.csv", lambda: pages(1, rows=101), "100 rows"),
    ("a.book", lambda: pages(1, columns=101), "100 columns"),
    ("a.csv", lambda: pages(1, columns=101, separator=";"), "100 columns"),
    ("a.book", lambda: pages(201, 100, 100), "2,000,000 cells"),
    ("a.csv", lambda: pages(1, 100, 100, ",") + "".join(f"page {n}\n" for n in range(2, 300)), "2,000,000 cells"),
    ("a.book", lambda: f"page {'9' * 5000}\n.", "1,000,000 for a page number"),
    ("a.book", lambda: "\n" * 1_000_001 + pages(1), "1,000,000 lines"),
    ("a.book", lambda: f"title: {'a' * 2001}\n" + pages(1), "2,000 characters in a title"),
    ("a.book", lambda: "route:" + " 1:A1" * 900_000, "4,000,000 characters"),
    ("a.csv", lambda: "page 1\n" + "," * 10_000_001, "10,000,000 spreadsheet cells"),
    ("a.csv", lambda: pages(1, rows=900_000), "100 rows"),
    ("a.csv", lambda: pages(1, columns=200_000, separator=","), "100,000 cells in use on one row"),
    ("a.xlsx", lambda: workbook_with(b"</sheetData>", b"<row>" + b"<c/>" * 1_100_000), "bytes in one row"),
    ("a.json", lambda: '{"pages":' + "[" * 21 + "]" * 21 + "}", "20 levels of nesting"),
    ("a.json", lambda: '{"a":' * 100_000, "20 levels of nesting"),
    ("a.json", lambda: "[" * 2_000_000, "20 levels of nesting"),
    ("a.json", lambda: '{"version": 1, "pages": [{"number": 1' + "0" * 5000 + "}]}", "1,000,000 for a page number"),
    ("a.xlsx", lambda: workbook_with(b'<row r="13"><c r="A13"', b'<row r="9999"><c r="A9999"'), "100 rows"),
    ("a.xlsx", lambda: workbook_with(b'r="C13"', b'r="XFD13"'), "100 columns"),
    ("a.xlsx", lambda: workbook_with(b'r="C13"', b'r="XFD5000"'), "10,000,000 spreadsheet cells"),
    ("a.xlsx", lambda: workbook_with(b"</sheetData>", b"<c><v>1</v></c>" * 2_200_000), "spreadsheet cells in use"),
]


@pytest.mark.parametrize(("name", "make", "limit"), PAST, ids=[f"{name} {limit}" for name, _make, limit in PAST])
def test_a_refusal_names_the_limit(name, make, limit):
    (message,) = errors(make(), name)
    assert "past the limit of" in message
    assert limit in message


def test_a_workbook_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(bounds, "UNPACKED_BYTES", bounds.UNPACKED_BYTES._replace(most=100_000))
    data = workbook_with(b"</sheetData>", b" " * 100_000 + b"</sheetData>")
    assert errors(data, "a.xlsx") == ["a.xlsx: past the limit of 100,000 bytes in an unpacked workbook"]


@pytest.mark.parametrize(("name", "separator"), [("a.book", " "), ("a.csv", ",")])
def test_a_book_right_at_the_limits_is_read(name, separator):
    assert len(read(pages(5000), name).pages) == 5000
    book = read("require: 1:CV100\n" + pages(1, 100, 100, separator), name)
    assert (book.rows, book.columns) == (100, 100)


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/reference/book-format.md").read_text(encoding="utf-8")
    limits = [bound for bound in vars(bounds).values() if isinstance(bound, bounds.Bound)]
    assert [bound.wording for bound in limits if f" {bound.most:,}" not in manual] == []


def sheets_laid_out(layout, count):
    """`count` pages of 10 by 10, with a label in the margin and a title where the layout can have them."""
    page = [["."] * 10] * 10
    numbers = range(1, count + 1)
    if layout == "named":
        return {str(number): [["My own book"], *page] if number == 1 else page for number in numbers}
    if layout == "beside":
        rows = [[f"page {number}", *[None] * 11] for number in numbers]
        return {"S": [[text for row in rows for text in row], *[[*row, None, None] * count for row in page]]}
    if layout == "sparse":
        page = [[".", *[None] * 8, "."]] * 10
    return {"S": [row for n in numbers for row in [[None, f"page {n}"], *(["label", *row] for row in page)]]}


@pytest.mark.parametrize("layout", ["stacked", "sparse", "beside", "named"])
def test_too_many_cells_are_refused_in_any_layout(monkeypatch, layout):
    monkeypatch.setattr(bounds, "CELLS", bounds.CELLS._replace(most=2000))
    assert len(read(xlsx(sheets_laid_out(layout, 20)), "a.xlsx").pages) == 20
    assert errors(xlsx(sheets_laid_out(layout, 21)), "a.xlsx") == ["a.xlsx: past the limit of 2,000 cells in a book"]
