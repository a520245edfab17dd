from dataclasses import replace

import pytest

from couloir import Cell, load
from couloir.base.book import Rectangle
from couloir.web import changed_cells

A, B, C = map(Cell.parse, ("2:A2", "2:B2", "3:C3"))


@pytest.mark.parametrize(
    ("fields", "pages", "cells", "settings"),
    [
        ({"rooms": (Rectangle(C, B),)}, [2, 3], ["2:B2", "3:C3"], []),
        ({"locks": (Rectangle(C, C),)}, [3], ["3:C3"], []),
        ({"required": (B,)}, [2], ["2:B2"], []),
        ({"route": (A, B, None, C)}, [3], ["3:C3"], []),
        ({"local_rules": ((3, "medusa"),)}, [3], [], ["Local rules of this spread"]),
        ({"title": "Other", "readings": (("melee", "pooled"),)}, [], [], ["Title", "Readings"]),
        ({"house_rules": ("jungle",)}, [], [], ["House rules"]),
    ],
)
def test_a_change_is_found_both_ways(corridor, fields, pages, cells, settings):
    book = replace(load(corridor), route=(A, B))
    changed = replace(book, **fields)
    expected = {"pages": pages, "cells": cells, "settings": settings}
    assert changed_cells.between(book, changed) == changed_cells.between(changed, book) == expected


def test_tiles_pages_and_sizes_are_found(corridor):
    book = load(corridor)
    assert changed_cells.between(book, book.with_tiles({C: "rat"}))["cells"] == ["3:C3"]
    first, second = book.pages
    for pages, there, back in [((second, first, second), 2, 2), ((first, first, second), 3, 3), (book.pages * 2, 4, 3)]:
        longer = replace(book, pages=pages)
        assert (changed_cells.between(book, longer)["pages"], changed_cells.between(longer, book)["pages"]) == (
            [there],
            [back],
        )
    shorter = replace(book, pages=(first[:2], second[:2]))
    assert changed_cells.between(book, shorter) == {"pages": [], "cells": [], "settings": ["Rows"]}
