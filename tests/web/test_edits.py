from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from couloir import Cell, InputError, parse
from couloir.formats import from_bytes, to_bytes
from couloir.web.directions import DIRECTIONS, adjoin, toward
from couloir.web.edits import edited
from couloir.web.fields import Fields
from couloir.web.version import Version

TEXT = """\
// At the top.
room: 2:B1-4:A2  // a hall
require: 4:A1
lock: 3:A1
route: 2:A1 2:B1 3:A1 3:B1 4:A1 4:B1  // as meant

page 2  // first
ENTRÉE  MOUSSE
#       #

// Above the second.
page 3
rule: medusa
OR  RAT   // second
#   #

page 4  // third
ARC  SORTIE
#    #
"""


def version(text=TEXT, name="a.book"):
    return Version.read(text.encode() if isinstance(text, str) else text, name, None)


def after(*changes, start=None):
    current = start or version()
    for change, fields in changes:
        current = edited(current, Fields({"change": change, **fields}))
    return current


def test_inserted_pages_push_cells_rules_and_comments_along():
    text = after(("insert-pages", {"page": 3, "count": 2})).content().decode()
    assert "room: 2:B1-6:A2  // a hall\nrequire: 6:A1\nlock: 5:A1\n" in text
    assert "// Above the second.\npage 5\nrule: medusa\nOR  RAT   // second\n" in text
    assert "page 6  // third\nARC  SORTIE\n" in text


def test_a_removed_page_takes_its_cells_and_leaves_its_comments():
    changed = after(("remove-pages", {"page": 3}))
    book, text = changed.book, changed.content().decode()
    assert (book.locks, book.local_rules, book.required) == ((), ((2, "medusa"),), (Cell(3, 1, 1),))
    assert " ".join(map(str, book.route)) == "2:A1 2:B1 None 3:A1 3:B1"
    assert "page 3  // third\nARC  SORTIE\n" in text
    assert "// second" in text


def test_a_room_shrinks_with_the_pages():
    assert list(map(str, after(("resize", {"rows": 1, "columns": 2})).book.rooms)) == ["2:B1-4:A1"]
    assert list(map(str, after(("remove-pages", {"page": 4})).book.rooms)) == ["2:B1-3:B2"]


def test_a_far_cell_of_a_route_gets_a_gap():
    drawn = after(("clear-route", {}), ("extend-route", {"cells": ["2:B1", "3:A1", "3:A1", "4:B1"]}))
    assert drawn.book.route == (Cell(2, 2, 1), Cell(3, 1, 1), None, Cell(4, 2, 1))
    assert after(("cut-route", {}), start=drawn).book.route == (Cell(2, 2, 1), Cell(3, 1, 1))
    assert after(("cut-route", {"cell": "2:B1"}), start=drawn).book.route == (Cell(2, 2, 1),)


def test_a_drag_back_takes_steps_off_and_a_route_can_end_in_a_gap():
    overshoot = {"cells": ["2:A1", "2:B1", "3:A1", "3:B1", "3:A1", "2:B1", "2:B2"], "retracts": True}
    drawn = after(("clear-route", {}), ("extend-route", overshoot), ("extend-route", {"cells": ["2:B1", "4:B1"]}))
    assert " ".join(map(str, drawn.book.route)) == "2:A1 2:B1 2:B2 2:B1 None 4:B1"
    ended = after(("cut-route", {"cell": "3:B1", "after": 4}), start=drawn)
    assert " ".join(map(str, ended.book.route)) == "2:A1 2:B1 2:B2 2:B1 None 3:B1"


def test_picking_a_room_or_a_lock_removes_it():
    for name in ("rooms", "locks"):
        assert getattr(after(("rectangle", {"list": name, "corner": "3:A1", "opposite": "3:A1"})).book, name) == ()


def test_a_local_rule_is_turned_off_from_either_page_of_its_spread():
    assert after(("local-rule", {"page": 2, "name": "medusa", "on": False})).book.local_rules == ()


def test_a_pack_brings_its_tiles_and_cannot_leave_without_them():
    jungle = after(("packs", {"packs": ["jungle"]}), ("setting", {"name": "movement", "value": "7,5"}))
    assert jungle.book.settings == (("movement", "7.5"),)
    assert after(("packs", {"packs": []}), start=jungle).book == version().book
    with pytest.raises(InputError, match=r"mire \(2:B1\)"):
        after(("paint", {"cells": ["2:B1"], "tile": "mire"}), ("packs", {"packs": []}), start=jungle)


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ("paint", {"cells": ["9:A1"], "tile": "rat"}),
        ("paint", {"cells": ["2:A1"], "tile": "rat). tile(0,exit"}),
        ("paint", {"cells": "2:A1", "tile": "rat"}),
        ("remove-pages", {"page": 2, "count": 3}),
        ("remove-pages", {"page": 4, "count": 2}),
        ("insert-pages", {"page": 6}),
        ("insert-pages", {"page": 2, "count": 10**9}),
        ("insert-pages", {"page": True}),
        ("resize", {"rows": 0, "columns": 2}),
        ("resize", {"rows": 2, "columns": 101}),
        ("reading", {"name": "melee", "value": "fair"}),
        ("setting", {"name": "movement", "value": "3"}),
        ("packs", {"packs": ["mine.lp"]}),
        ("drop", {"list": "pages", "value": "x"}),
        ("title", {"title": "x" * 3000}),
        ("title", {"title": "\ud800"}),
        ("shuffle", {}),
        ("resize", {"rows": 2.5}),
        ("move", {"corner": "2:A1", "opposite": "2:B2", "cell": "4:B1"}),
        ("paste", {"cell": "2:A1", "tiles": ["rat"], "columns": 0}),
        ("paste", {"cell": "2:A1", "tiles": ["rat"], "columns": 1, "traps": ["1:B1"]}),
    ],
)
def test_a_change_that_makes_no_sense_is_bad_input(change, fields):
    with pytest.raises(InputError) as refusal:
        after((change, fields))
    assert "field" not in str(refusal.value)


def test_on_hexagons_the_even_rows_sit_to_the_right():
    book = parse("rules: hexcrawl\npage 1\n. . .\n. . .\n. . .")
    around = {str(toward(book, Cell(1, 1, 2), direction, True)) for direction in DIRECTIONS} - {"None"}
    assert around == {"1:A1", "1:B1", "1:B2", "1:A3", "1:B3"}
    assert adjoin(book, Cell(1, 2, 1), Cell(1, 1, 2), True)
    assert not adjoin(book, Cell(1, 2, 1), Cell(1, 1, 2), False)


PAGES = st.integers(2, 6)
CELLS = st.builds("{}:{}{}".format, PAGES, st.sampled_from("AB"), st.integers(1, 2))


def change(name, /, **fields):
    return st.tuples(st.just(name), st.fixed_dictionaries(fields))


CHANGES = st.one_of(
    change("insert-pages", page=PAGES, count=st.integers(1, 2)),
    change("remove-pages", page=PAGES, count=st.integers(1, 2)),
    change("resize", rows=st.integers(1, 3), columns=st.integers(1, 3)),
    change("paint", cells=st.lists(CELLS, max_size=2), tile=st.sampled_from(["wolf", "3", ".", "wall"])),
    change("extend-route", cells=st.lists(CELLS, max_size=3)),
    change("cut-route"),
    change("move", corner=CELLS, opposite=CELLS, cell=CELLS),
    change("flip", corner=CELLS, opposite=CELLS, axis=st.sampled_from(["horizontal", "vertical"])),
    change("clear", corner=CELLS, opposite=CELLS),
    change("rectangle", list=st.sampled_from(["rooms", "locks"]), corner=CELLS, opposite=CELLS),
    change("require", cell=CELLS),
    change("trap", cell=CELLS),
    change("paragraphs", line=st.sampled_from(["preface", "chapter", "text"]), page=PAGES, text=st.text(max_size=8)),
    change("local-rule", page=PAGES, name=st.just("medusa"), on=st.booleans()),
    change("title", title=st.text(max_size=8)),
)


@settings(max_examples=200)
@given(st.lists(CHANGES, max_size=6), st.sampled_from([".book", ".book", ".csv", ".json"]))
def test_any_edits_are_saved_exactly_and_keep_every_comment(changes, kind):
    current = version() if kind == ".book" else version(to_bytes(version().book, kind), f"a{kind}")
    for each in changes:
        with suppress(InputError):
            current = after(each, start=current)
    saved = from_bytes(current.content(), f"a{kind}")
    assert saved == current.book
    assert {comment.text for comment in saved.origin.comments} == {each.text for each in version().book.origin.comments}
