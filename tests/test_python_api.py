"""The API as it is used at a prompt or in a notebook. The first tests go through every public function."""

import inspect
import pickle
import re
import typing
from dataclasses import asdict, replace
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import pytest

import couloir
from couloir import Book, Cell
from couloir.publish.api import public

INSTANCES = Path(__file__).parents[1] / "instances"
TEXT = "page 2\nentrance . #\n# . exit\n"
FUNCTIONS = [name for name in couloir.__all__ if inspect.isfunction(getattr(couloir, name))]


def mentions(hint, kind):
    return hint is kind or any(mentions(each, kind) for each in typing.get_args(hint))


def parameters(kind):
    """Each function and parameter that takes a `kind`, and whether it takes a list of them."""
    for name in FUNCTIONS:
        hints = typing.get_type_hints(getattr(couloir, name).__wrapped__)
        for parameter, hint in hints.items():
            if parameter != "return" and mentions(hint, kind):
                yield name, parameter, kind not in (hint, *typing.get_args(hint)) or "[" in str(hint)


def received(name, parameter, value, path):
    """What the function behind this public name is handed for that value."""
    function = getattr(couloir, name).__wrapped__
    signature = inspect.signature(function)
    spy = public(wraps(function)(lambda *given, **named: signature.bind(*given, **named).arguments))
    required = {each.name: each.annotation for each in signature.parameters.values() if each.default is each.empty}
    others = {each: Cell(2, 1, 1) if mentions(hint, Cell) else path for each, hint in required.items()}
    return spy(**others | {parameter: value})[parameter]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.book").write_text(TEXT)
    return tmp_path / "a.book"


@pytest.mark.parametrize(("name", "parameter", "is_list"), [*parameters(Book)])
def test_a_path_does_wherever_a_book_does(name, parameter, is_list, path):
    book = couloir.parse(TEXT)
    for value in (path, str(path), book):
        assert received(name, parameter, value, path) == ([book] if is_list else book)
    if is_list:
        assert received(name, parameter, iter([path, book]), path) == [book, book]
    for value, message in ((7, f"{name}({parameter}=...): expected a Book"), (TEXT, "parse"), ("b.book", "no such")):
        with pytest.raises(couloir.InputError, match=re.escape(message)):
            received(name, parameter, value, path)


@pytest.mark.parametrize(("name", "parameter", "is_list"), [*parameters(Cell)])
def test_an_address_does_wherever_a_cell_does(name, parameter, is_list, path):
    locate = couloir.parse(TEXT).locate
    for value in ("2:B1", Cell(2, 2, 1)):
        got = received(name, parameter, value, path)
        assert [*map(locate, got if is_list else [got])] == [Cell(2, 2, 1)]
    with pytest.raises(couloir.InputError, match="such as '3:B2', and got int"):
        received(name, parameter, 7, path)


def test_whatever_is_named_a_book_or_a_cell_is_annotated_as_one():
    covered = {(name, parameter) for kind in (Book, Cell) for name, parameter, _is_list in parameters(kind)}
    for name in FUNCTIONS:
        for parameter in inspect.signature(getattr(couloir, name)).parameters:
            assert parameter not in ("book", "books", "cell", "cells", "after") or (name, parameter) in covered


def test_real_calls_take_paths_and_addresses(path):
    book = couloir.load(path)
    assert couloir.check(path) == couloir.check(book)
    assert couloir.why(path, "2:B1", "2:C1", after="2:A1 2:B1") == couloir.why(
        book, Cell(2, 2, 1), Cell(2, 3, 1), after=[Cell(2, 1, 1), Cell(2, 2, 1)]
    )
    board = couloir.board(path, "2:A1 ... 2:B2")
    assert (len(board.walk), board.cells["2:C1"], board.cells.get("2:b1")) == (3, "blocked", "safe")
    assert ("2:A1" in board.cells, "9:A1" in board.cells) == (True, False)


def test_the_methods_of_a_book_take_addresses():
    book = couloir.parse(TEXT)
    walled = book.with_tiles({"2:B1": "wall"})
    assert walled == book.with_tiles({Cell(2, 2, 1): "wall"})
    assert (book.tile("2:B1"), walled.tile("2:B1"), book.has("2:C2"), book.has("3:A1")) == (".", "wall", True, False)
    with pytest.raises(couloir.InputError, match="1:A1 is off the book"):
        book.tile("1:A1")


def test_a_draft_is_read_where_a_draft_will_do(path):
    path.write_text(TEXT.replace(".", "?"))
    couloir.save(path, path.with_suffix(".json"))
    assert couloir.load(path.with_suffix(".json"), draft=True) == couloir.load(path, draft=True)
    with pytest.raises(couloir.InputError, match=r"a\.book:2"):
        couloir.check(path)


def test_the_version_is_that_of_the_package():
    assert couloir.__version__ == version("couloir")


def test_only_a_valid_proof_is_true(path):
    couloir.certify(path, path.parent / "proof")
    assert couloir.verify(path, path.parent / "proof")
    assert not couloir.verify(couloir.parse(TEXT.replace("# .", ". .")), path.parent / "proof")


def shown(result):
    """The pages that a picture shows, and its words."""
    root = ElementTree.fromstring(result._repr_svg_())
    pages = {int(each.get("data-cell").partition(":")[0]) for each in root.iter() if each.get("data-cell")}
    return sorted(pages), " ".join("".join(each.itertext()) for each in root.findall(".//{*}text"))


def test_the_picture_of_a_check_says_which_line_is_untrue():
    assert "require: 2:C1 is broken" in shown(couloir.check(couloir.parse(f"{TEXT}require: 2:C1\n")))[1]


def test_a_result_keeps_its_book_out_of_its_data(path):
    result = couloir.check(path)
    assert result == couloir.Check(**asdict(result))
    assert replace(result, reason="made by hand")._repr_svg_() is None
    assert shown(pickle.loads(pickle.dumps(result)))[0] == [2]


@pytest.mark.parametrize("function", [couloir.load, couloir.check, couloir.diagnose, couloir.routes, couloir.board])
def test_a_book_and_its_results_are_one_short_line_at_a_prompt(function):
    assert len(repr(function(INSTANCES / "drafts" / "sound.book"))) < 300


def test_a_long_book_shows_its_first_spreads():
    assert shown(couloir.load(INSTANCES / "flagship.book"))[0] == [2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("function", [couloir.check, couloir.diagnose])
def test_a_result_shows_the_spread_at_fault(function):
    corridor = "".join(f"page {page}\n. . .\n# # #\n" for page in range(3, 11))
    book = couloir.parse(f"page 2\nentrance . .\n# # #\n{corridor}page 11\n. . .\n. . exit\n")
    assert shown(function(book))[0] == [6, 7, 8, 9, 10, 11]
