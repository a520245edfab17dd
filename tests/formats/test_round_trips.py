import csv
import io
import json
import unicodedata
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files

import jsonschema
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from couloir.base.book import Book, Cell, Comment, Origin, Rectangle
from couloir.base.errors import InputError
from couloir.base.i18n import speaking
from couloir.formats import parse, to_bytes
from couloir.rules.rulebook import load_rulebook
from format_samples import BOOK, GRID, TEXT, csv_text, errors, read, rewrite, xlsx

FORMATS = [".book", ".csv", ".tsv", ".json", ".xlsx"]
SCHEMA = json.loads(files("couloir.formats").joinpath("book.schema.json").read_text())
AWKWARD = st.sampled_from([*' \t\n\r",;=\\/:%*\x1b\x00\u00a0\u200b\ufeffé', "//", "page 3", "_x000A_", "x005F_"])
TITLES = st.lists(AWKWARD | st.text(max_size=3), max_size=6).map(
    lambda bits: unicodedata.normalize("NFC", "".join(bits))
)


@st.composite
def books(draw, shape=None):
    rulebook = load_rulebook()
    first, count, rows, columns = shape or [draw(st.integers(1, most)) for most in (9, 3, 3, 3)]
    tiles = st.sampled_from([".", "0", "3", "?"]) | st.sampled_from(sorted(rulebook.tiles))
    pages = tuple(tuple(tuple(draw(tiles) for _ in range(columns)) for _ in range(rows)) for _ in range(count))
    numbers = st.integers(first, first + count - 1)
    cells = st.builds(Cell, numbers, st.integers(1, columns), st.integers(1, rows))
    rectangles = st.lists(st.builds(Rectangle, cells, cells), max_size=2).map(tuple)
    steps = draw(st.lists(st.tuples(st.booleans(), cells), max_size=20))
    route = [part for gap, cell in steps for part in ([None, cell] if gap else [cell])]
    names = draw(st.lists(st.sampled_from(sorted(rulebook.readings)), unique=True, max_size=2))
    return Book(
        first,
        pages,
        title=draw(TITLES),
        readings=tuple((name, draw(st.sampled_from(rulebook.readings[name]))) for name in names),
        local_rules=tuple((page, "medusa") for page in sorted(draw(st.sets(numbers)))),
        rooms=draw(rectangles),
        locks=draw(rectangles),
        required=tuple(draw(st.lists(cells, max_size=2))),
        route=tuple(route[1:] if route and route[0] is None else route),
    )


@pytest.mark.slow
@pytest.mark.parametrize("extension", FORMATS)
@settings(max_examples=40)
@given(book=books(), language=st.sampled_from(["en", "fr"]), remark=TITLES)
def test_a_written_book_reads_back_the_same(extension, book, language, remark):
    places = ("top", "title 1", f"page {book.first_page}", f"page {book.first_page} row 1", "end")
    comments = tuple(Comment(remark, at, beside) for at in places for beside in (False, True))
    with speaking(language):
        data = to_bytes(replace(book, origin=Origin(comments=comments)), extension)
    assert read(data, f"a{extension}", draft=True) == book
    assert read(data, "no extension", draft=True) == book
    assert b"\x1b" not in data or extension == ".xlsx"


@pytest.mark.slow
@pytest.mark.parametrize("extension", FORMATS)
@settings(max_examples=30)
@given(old=books(), data=st.data())
def test_a_file_can_be_rewritten_as_any_other_book(extension, old, data):
    shape = (old.first_page, len(old.pages), old.rows, old.columns)
    new = data.draw(books(shape) | books())
    assert read(rewrite(to_bytes(old, extension), f"a{extension}", new), f"a{extension}", draft=True) == new


@pytest.mark.parametrize("extension", FORMATS)
def test_comments_keep_their_places(extension):
    text = """\
// first
title: T  // of the title
// of the room
room: 2:A1-B1

// of the page
page 2  // beside it
rule: medusa  // why
entrance wolf  // a row
// between rows
.        exit

// last
"""
    assert to_bytes(read(to_bytes(parse(text), extension), f"a{extension}"), ".book").decode() == text


@pytest.mark.parametrize("extension", FORMATS)
def test_house_rules_and_their_parameters_survive(extension, tmp_path):
    (tmp_path / "my own.lp").write_text(
        'kind(ice, terrain). name(ice, fr, "glace").\n'
        "parameter(speed, 2). allows_number(speed, 0, 9). per_unit(speed, 2)."
    )
    book = parse("rules: my own.lp\nset: Speed = 1,5\npage 1\nice", folder=tmp_path)
    assert book.settings == (("speed", "1.5"),)
    with speaking("fr"):
        assert read(to_bytes(book, extension), f"a{extension}", folder=tmp_path) == book


@pytest.mark.parametrize("title", ["=1+1", "a;=1+1", "a,@b", "+1\t=2"])
def test_no_text_becomes_a_formula(title):
    book = replace(BOOK, title=title, origin=Origin(comments=(Comment(title, "page 2 row 1", beside=True),)))
    worksheet = openpyxl.load_workbook(io.BytesIO(to_bytes(book, ".xlsx"))).active
    assert "f" not in {cell.data_type for row in worksheet.iter_rows() for cell in row}
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(to_bytes(book, ".csv").decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "@"))]


@pytest.mark.slow
@settings(max_examples=15)
@given(book=books())
def test_written_json_follows_the_schema(book):
    jsonschema.validate(json.loads(to_bytes(replace(book, origin=Origin(comments=(Comment("a"),))), ".json")), SCHEMA)


def test_the_schema_and_the_reader_know_the_same_keys():
    from couloir.formats.json_book import KEYS, PAGE_KEYS

    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert set(SCHEMA["properties"]) == set(KEYS)
    assert set(SCHEMA["$defs"]["page"]["properties"]) == set(PAGE_KEYS)


def test_json_is_in_english_whatever_the_language():
    with speaking("fr"):
        assert json.loads(to_bytes(BOOK, ".json"))["pages"][1]["rows"][0] == [".", "wolf", "wall"]


PAGE = '"pages": [{"number": 2, "rows": [["wolf", 3]]}]'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[]", "a.json: a book in JSON is an object"),
        (f'{{"version": 2, {PAGE}}}', "a.json: this couloir reads version 1"),
        ('{"version": 1,\n"pages": [', "a.json:2: the JSON is cut short"),
        ('{"version": 1,\n,}', "a.json:2: this is not valid JSON at column 1"),
        (f'{{"version": 1, {PAGE}, {PAGE}}}', "a.json: the key 'pages' is repeated"),
        (f'{{"version": 1, "rout": [], {PAGE}}}', "a.json:rout: unknown key 'rout'; did you mean 'route'?"),
        (f'{{"version": 1, "route": [2], {PAGE}}}', "a.json:route[0]: this must be text"),
        (f'{{"version": 1, "rooms": ["2:A1-C1"], {PAGE}}}', "a.json:rooms: 2:C1 is off the book"),
        (f'{{"version": 1, "title": "\\ud800", {PAGE}}}', "a.json:title: this text holds half of a character"),
        ('{"version": 1, "pages": [{"number": true}]}', "a.json:pages[0].number: this must be a whole number"),
        ('{"version": 1, "pages": [{"number": 1, "rows": [[null]]}]}', "a.json:pages[0].rows[0]: unknown tile 'null'"),
    ],
)
def test_a_fault_in_json_is_placed_by_its_path(text, expected):
    assert errors(text, "a.json")[0].startswith(expected)


SEEDS = {
    ".book": TEXT.encode(),
    ".csv": csv_text(GRID).encode(),
    ".json": to_bytes(BOOK, ".json"),
    ".xlsx": xlsx({"S": GRID}),
}


@pytest.mark.parametrize("extension", SEEDS)
@given(
    splices=st.lists(
        st.tuples(st.integers(0, 9999), st.integers(0, 9), AWKWARD.map(str.encode) | st.binary(max_size=3)), max_size=3
    )
)
def test_a_damaged_file_gives_a_sound_book_or_an_input_error(extension, splices):
    data = SEEDS[extension]
    for position, length, insert in splices:
        data = data[: position % len(data)] + insert + data[position % len(data) + length :]
    with suppress(InputError):
        book = read(data, f"a{extension}")
        assert {(len(page), len(row)) for page in book.pages for row in page} == {(book.rows, book.columns)}
