from dataclasses import replace
from pathlib import Path

import pytest

import couloir
from couloir import Cell

OLD = "page 2\nentrance . . . exit\n# thief brigand vampire #\n"
RING = "page 2\nentrance . .\n. # .\n. . exit\n"


def compared(old, new):
    return couloir.diff(couloir.parse(old), couloir.parse(new))


def test_the_command_on_two_formats(couloir_command, tmp_path):
    old, new = tmp_path / "old.book", tmp_path / "new.xlsx"
    old.write_text(OLD)
    couloir.save(couloir.parse("lock: 2:A1\n" + OLD.replace("brigand", "troll")), new)
    ran = couloir_command("diff", old, new, "--json")
    assert (ran.status, ran.data["verdicts"], ran.data["route_changed"]) == (0, ["unique", "unique"], False)
    assert ran.data["tiles"] == [{"cell": "2:C2", "before": "brigand", "after": "troll"}]
    assert ran.data["statuses"] == [{"cell": "2:B2", "before": "deadly", "after": "safe"}]
    assert ran.data["lines"] == [{"line": "lock: 2:A1", "added": True, "page": None}]
    assert [(idea["rule"], idea["cells"]) for idea in ran.data["ideas_lost"]] == [(8, ["2:B2", "2:C2", "2:D2"])]
    text = couloir_command("diff", old, new).out
    assert all(part in text for part in (">troll", "~thief", "2:C2  brigand -> troll"))
    manual = (Path(__file__).parents[2] / "docs/authors/diff-and-join.md").read_text(encoding="utf-8")
    assert text.split("\n\n")[1] in manual


@pytest.mark.parametrize(
    ("old", "new", "verdicts", "changed"),
    [
        (RING, RING, ("several", "several"), False),
        (RING, RING.replace("#", "troll"), ("several", "several"), False),
        (RING, RING.replace("#", "."), ("several", "several"), True),
        (RING.replace(". # .", "# # ."), RING.replace(". # .", ". # #"), ("unique", "unique"), True),
        (OLD, "room: 2:A1-C1\n" + OLD, ("unique", "unique"), False),
        (OLD, OLD.replace(". . .", ". # ."), ("unique", "none"), True),
        (OLD, OLD.replace("exit", "."), ("unique", "invalid"), True),
    ],
)
def test_whether_the_route_changed(old, new, verdicts, changed):
    result = compared(old, new)
    assert (result.verdicts, result.route_changed, result.ideas_lost) == (verdicts, changed, ())


def test_books_of_other_sizes():
    result = compared(OLD, OLD + "# # # # #\n")
    assert result.tiles == tuple((Cell(2, column, 3), None, "wall") for column in range(1, 6))


def test_ideas_follow_pages_that_moved():
    old = couloir.parse(OLD)
    result = couloir.diff(old, replace(old, first_page=4))
    assert (result.moved_pages, result.ideas_lost, result.ideas_gained) == (((2, 4),), (), ())


def test_paragraphs_in_another_order_are_a_change():
    assert len(compared("preface: a\npreface: b\n" + OLD, "preface: b\npreface: a\n" + OLD).lines) == 4


def test_hundreds_of_changes_stay_short(couloir_command, tmp_path):
    for name, tile in (("old", "troll"), ("new", "ogre")):
        pages = (f"page {page}\n" + f"{tile} {tile} {tile} {tile}\n" * 4 for page in range(2, 42))
        (tmp_path / f"{name}.book").write_text("".join(pages))
    text = couloir_command("diff", tmp_path / "old.book", tmp_path / "new.book").out
    assert "tiles 640" in text
    assert "41 (16)" in text
    assert len(text.splitlines()) < 120
