"""A generated route does not hang on a reading that the request leaves open."""

from dataclasses import replace

import pytest

import couloir
from couloir.generator.other_readings import OpenReadings, disputed_cells, hinging_readings
from couloir.generator.request import blank_draft
from couloir.reports.generation import generation_notes
from couloir.rules.rulebook import load_rulebook

# In each, the way to the Exit is open under just one value.
DISPUTES = {
    "giants": "# # giant #\nentrance . troll exit\n# # # #\n# # giant #",
    "melee": "entrance orc exit\n# dwarf #\n# orc #",
    "numbers": "entrance 0 exit\n# orc dwarf",
    "chuck": "entrance # exit\n# chuck #",
    "arrows": "entrance bow # . . . troll exit\n# . . . # # # #",
    "masks": "entrance mask troll exit\n# # lava #",
    "cleared": "entrance sword dragon exit\n# # lava #",
}


def disputes(text):
    book = couloir.parse(text)
    game = OpenReadings(book).switched(book)
    return disputed_cells(game, range(game.strip.size))


@pytest.mark.parametrize("name", DISPUTES)
def test_the_audit_sees_a_dispute_unless_the_reading_is_set(name):
    text = "page 2\n" + DISPUTES[name]
    value = load_rulebook().readings[name][0]
    assert disputes(text)
    assert not disputes(f"reading: {name}={value}\n{text}")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_crowded_book_has_the_same_route_under_every_open_reading(seed):
    rules = ["melee", "giant", "number", "bow", "mask", "lava", "wolf"]
    book = couloir.generate(pages=4, seed=seed, difficulty="hard", rules=rules)
    assert set(couloir.readings(book).sensitive) <= {"edges"}


@pytest.mark.slow
def test_a_house_rules_own_reading_is_open_too(tmp_path):
    (tmp_path / "damp.lp").write_text(
        "reading_default(moss, dry).\nreading_alternative(moss, damp).\n"
        "trap(Cell, damp) :- reading(moss, damp), present(Cell, moss).\n"
    )
    draft = replace(blank_draft(2, 5, 5), house_rules=("damp.lp",))
    book = couloir.generate(draft=replace(draft, origin=replace(draft.origin, folder=tmp_path)))
    assert "moss" not in map(book.tile, book.route)
    assert set(couloir.readings(book).sensitive) <= {"edges"}


@pytest.mark.slow
def test_the_author_is_told_if_his_own_tiles_hinge_on_a_reading():
    made = couloir.generation(couloir.parse("page 2\nentrance orc . ? exit\n# dwarf # # ?\n# orc # # #\n", draft=True))
    assert made.hinging_readings == ("melee",)
    assert "The route depends on these readings: melee" in generation_notes(made)[-1]
    assert hinging_readings(made.book.with_readings({"melee": "pairs"}), [0, 3, 6, 9, 12]) == []
