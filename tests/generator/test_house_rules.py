"""The tiles and local rules of a rule file are placed where they decide something, with no recipe written for them."""

from dataclasses import replace

import pytest

import couloir
from couloir.generator.learning.lessons import lessons_of

NIGHT = """
kind(owl, villain). name(owl, fr, "chouette").
offset(swoop, 1, 1).
looks(owl, swoop).
endangered(Cell, owl) :- living(Owl, owl), near(Owl, swoop, Cell).

kind(bard, creature).
overruled(Ogre, villain) :- living(Bard, bard), touches(Bard, Ogre), living(Ogre, ogre).

local_rule(eclipse).
hostile(Cell, eclipse) :- living(Cell, imp), spread(Cell, Spread), local(eclipse, Spread).
"""

GADGETS = """
kind(key, object; door, terrain).
pickup(key).
solid(Door, door) :- present(Door, door), not holds(carried(key)).

kind(spring, terrain).
looks(spring, toward(right, 3)).
move(Spring, Cell, bounce) :- present(Spring, spring), near(Spring, toward(right, 3), Cell), safe(Cell).

kind(eye, villain).
watcher(Cell) :- guise(Cell, eye).
endangered(Cell, eye) :- living(Eye, eye), sees(Eye, Cell).

kind(fern, terrain).
"""

MUD = """
kind(mud, terrain).
counter(breath, 24, 24).
spends(From, To, breath, 1) :- move(From, To, _), not tile(To, mud).
spends(From, To, breath, 4) :- move(From, To, _), tile(To, mud).
"""


@pytest.fixture(scope="module", autouse=True)
def few_boards():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("couloir.generator.learning.lessons._MOST_BOARDS", 20)
        yield


def draft_under(folder, rules, pages=2, lines=""):
    (folder / "house.lp").write_text(rules)
    blank = "".join(f"page {page}\n" + "? ? ? ? ? ?\n" * 6 for page in range(2, 2 + pages))
    (folder / "draft.book").write_text(f"rules: house.lp\n{lines}{blank}")
    return couloir.load(folder / "draft.book", draft=True)


def is_changed(book):
    return not couloir.check(replace(book, required=(), traps=())).ok


def decides(book, tile):
    """Whether the answer changes when every tile of this kind is wiped."""
    return is_changed(book.with_tiles({cell: "." for cell in book.cells() if book.tile(cell) == tile}))


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    return draft_under(tmp_path_factory.mktemp("night"), NIGHT)


@pytest.mark.slow
def test_a_danger_zone_a_charm_and_a_local_rule_each_decide_something(night):
    made = couloir.generation(night, difficulty="easy", without=["wolf", "bow"])
    assert couloir.check(made.book).ok
    assert made.idle_rules == ()
    assert decides(made.book, "owl")
    assert decides(made.book, "bard")
    assert is_changed(replace(made.book, local_rules=()))


def test_a_lopsided_rule_is_learnt_in_its_one_orientation(night):
    drawings = {recipe.draw for recipe in lessons_of(night).recipes if recipe.rule == "owl" and "@" in recipe.draw}
    assert drawings == {"owl -\n- @ground*"}


@pytest.mark.slow
def test_a_house_tile_is_asked_for_by_either_name_and_brings_no_other(night):
    book = couloir.generate(draft=night, rules=["chouette"], difficulty="easy")
    tiles = set(map(book.tile, book.cells()))
    assert ("owl" in tiles, "bard" in tiles, book.local_rules) == (True, False, ())
    with pytest.raises(couloir.InputError, match="did you mean 'bard'"):
        couloir.generate(draft=night, rules=["barde"])


@pytest.mark.slow
def test_a_key_a_leap_and_a_gaze_are_placed_and_an_idle_tile_is_named(tmp_path):
    draft = draft_under(tmp_path, GADGETS, pages=3)
    made = couloir.generation(draft, difficulty="easy", rules=["key", "door", "spring", "eye", "fern"])
    assert made.idle_rules == ("fern",)
    assert [tile for tile in ("key", "spring", "eye") if not decides(made.book, tile)] == []


@pytest.mark.slow
def test_a_dear_tile_guards_a_short_cut_that_the_walker_cannot_afford(tmp_path):
    book = couloir.generate(draft=draft_under(tmp_path, MUD), rules=["mud"], difficulty="easy")
    off_route = {cell: "." for cell in book.cells() if book.tile(cell) == "mud" and cell not in book.route}
    assert couloir.check(book).ok
    assert couloir.check(book.with_tiles(off_route)).verdict == "several"
