"""Whatever was released goes on working. Anything may be added; nothing may be removed or changed.

The product is reached only as its users reach it, so moving a module never changes this test. The files in `files/`
were written by, or for, the first release, and are never edited. Stored proofs are in tests/engine/proofs.
"""

import pytest

import couloir
from couloir import Cell
from released.surface import FILES, PARTS


def recorded(part):
    text = (FILES.parent / "surface.txt").read_text(encoding="utf-8")
    return text.split(f"# {part}\n")[1].split("\n# ")[0].splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_is_removed_or_changed(part):
    today = set(PARTS[part]())
    assert [fact for fact in recorded(part) if fact not in today] == []


def test_bad_input_lists_its_problems():
    with pytest.raises(couloir.InputError) as refusal:
        couloir.parse("page 2\nentrance xyzzy exit\n")
    (problem,) = refusal.value.problems
    assert "2" in problem.where
    assert "xyzzy" in problem.message


@pytest.mark.parametrize("suffix", ["book", "csv", "tsv", "xlsx", "json"])
def test_a_stored_book_is_read_as_it_was_written(suffix):
    book = couloir.load(FILES / f"sound.{suffix}")
    assert (book.title, book.first_page) == ("L'été du couloir", 2)
    assert [" / ".join(map(" ".join, page)) for page in book.pages] == [
        "troll wall wall floor / entrance bow moss rubble / wall wall wall ogre",
        "wall wall wall wall / floor gold troll wall / wall wall exit wall",
    ]
    assert (book.readings, book.local_rules) == ((("melee", "pooled"),), ((3, "medusa"),))
    assert (book.route, book.required) == ((Cell(2, 1, 2), None, Cell(3, 3, 3)), (Cell(2, 2, 2),))
    assert [str(each) for each in (*book.rooms, *book.locks)] == ["2:C2-D2", "2:A1-B1"]
    assert couloir.check(book).ok


@pytest.mark.slow
def test_a_stored_rule_file_means_what_it_meant(couloir_command):
    shortfalls = couloir_command("check", FILES / "den.book", "--json").data["shortfalls"]
    assert [(each["counter"], each["needed"], each["available"]) for each in shortfalls] == [("oil", 12, 11)]
    assert "under the gaze of the Basilisk at 2:C3" in couloir_command("why", FILES / "den.book", "2:C1").out


def test_a_rule_file_may_use_every_public_predicate(couloir_command):
    ran = couloir_command("check", FILES / "probe.book")
    assert (ran.status, ran.err) == (0, "")
