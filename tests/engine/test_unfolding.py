"""A long book is ground with its rules unfolded. That must give the very game that the rules give as written."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import couloir
import random_books
from couloir.game.game import Game
from couloir.review.lint_rules import lint_game
from couloir.rules.ground_program import UNFOLDED_FROM
from couloir.rules.library import PACKS, RuleFile
from couloir.rules.rulebook import _read
from couloir.rules.scope import PUBLIC

INSTANCES = Path(__file__).parents[2] / "instances"


def meaning(game, fluents):
    """All that the engine reads, for one set of fluents."""
    holds, atoms = game.conditions.model(fluents), game.table.atoms
    shown = {
        (predicate, arguments)
        for predicate, each in game.program.shown.items()
        for arguments, literal in each
        if predicate not in ("move", "safe") and holds(literal)
    }
    ways = sorted(
        (source, target, way)
        for source in atoms.sources()
        for target, written in atoms.ways_from(source).items()
        for way, literal in written
        if holds(literal)
    )
    cells = range(game.strip.size)
    outcomes = {move.step: each for cell in cells for move in game.moves_from(cell) if (each := move.outcomes(fluents))}
    return shown, ways, outcomes


def assert_same_game(book, rng, monkeypatch, ground=lambda book: Game(book, lenient=True), states=6):
    monkeypatch.setattr("couloir.rules.ground_program.UNFOLDED_FROM", 10**9)
    plain = ground(book)
    monkeypatch.setattr("couloir.rules.ground_program.UNFOLDED_FROM", 0)
    unfolded = ground(book)
    assert unfolded.conditions.names == plain.conditions.names
    width = len(plain.conditions.names)
    for fluents in {0, *(rng.getrandbits(width) & rng.getrandbits(width) for _ in range(states))}:
        assert meaning(unfolded, fluents) == meaning(plain, fluents)
    return unfolded


@pytest.mark.parametrize("seed", range(15))
def test_dense_books_and_random_edits_of_them(seed, monkeypatch):
    rng = Random(f"unfolding {seed}")
    book = couloir.parse(random_books.fragment(rng, "jungle" if seed % 5 == 4 else None))
    for _edit in range(3):
        game = assert_same_game(book, rng, monkeypatch)
        assert book.house_rules or game.program.steps
        tiles = sorted(game.rulebook.tiles)
        book = book.with_tiles({rng.choice(list(book.cells())): rng.choice(tiles) for _ in range(4)})


@pytest.mark.parametrize("edges", ["all", "effects"])
@pytest.mark.parametrize("row", [". sword dragon", "mask troll troll\n. troll ."])
def test_folds_that_join_cells_which_touch_anyway(edges, row, monkeypatch):
    book = couloir.parse(
        f"reading: edges={edges}\n" + "".join(f"page {page}\n{row}\n" for page in range(1, 6)), draft=True
    )
    assert_same_game(book, Random(0), monkeypatch)


@pytest.mark.parametrize("name", ["flagship.book", "house/hexcrawl.book"])
def test_whole_books(name, monkeypatch):
    assert_same_game(couloir.load(INSTANCES / name), Random(0), monkeypatch, states=1)


def test_the_questions_of_lint(monkeypatch):
    assert_same_game(couloir.load(INSTANCES / "armoury.book"), Random(0), monkeypatch, ground=lint_game)


READS = {
    "guise": "guise(Cell, goblin)",
    "page": "page(Cell, 3)",
    "spread": "spread(Cell, 1)",
    "place": "place(Cell, 4, _)",
    "touches": "tile(Other, goblin), touches(Cell, Other)",
    "present": "tile(Cell, _), not present(Cell, goblin)",
    "uncrushed": "uncrushed(Cell, goblin)",
    "unpetrified": "unpetrified(Cell, _)",
    "standing": "standing(Cell, vampire)",
    "safe": "tile(Cell, _), not safe(Cell)",
    "is_trap": "is_trap(Other), tile(Cell, _), Cell = Other + 1",
}
HOUSE_RULES = [
    *(f"endangered(Cell, mine) :- {body}." for name, body in READS.items() if name != "safe"),
    f"room(mine, Cell) :- {READS['safe']}.",
    "reading(giants, sight; edges, effects; melee, pooled; numbers, bodies).",
    "chosen_reading(edges, all).",
    "fenced(Cell, Cell + 1) :- tile(Cell, goblin).",
    'trap(Cell, mine) :- tile(Cell, Kind), name(Kind, fr, "loup").',
    "copies(Cell + 1, thief; Cell - 4, thief) :- tile(Cell, _).",  # off the book too
    "barred(From, To) :- move(From, To, step), tile(From, goblin).",
    "parted(Cell, Cell + 1) :- tile(Cell, (goblin; thief; vampire)).",
    "touches(Cell, Cell + 5; Cell + 5, Cell) :- tile(Cell, (goblin; vampire)), tile(Cell + 5, _).",
    "overruled(Cell, (villain; wall)) :- tile(Cell, _).",
    "becomes(Cell, wolf) :- tile(Cell, goblin).",
    "copies(Cell, chuck) :- tile(Cell, gold).",
    "copies(Cell, dragon) :- tile(Cell, goblin).",
]


@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_house_rules_that_read_or_derive_what_is_unfolded(rule, tmp_path, monkeypatch):
    page = "goblin thief vampire\ngoblin wolf gold\nsword troll #\n. bow .\n"
    (tmp_path / "mine.lp").write_text(rule + "\n", encoding="utf-8")
    path = tmp_path / "my.book"
    path.write_text("rules: mine.lp\n" + "".join(f"page {number}\n{page}" for number in range(2, 7)), encoding="utf-8")
    assert_same_game(couloir.load(path, draft=True), Random(rule), monkeypatch, states=3)


def test_every_public_predicate_that_is_unfolded_has_a_house_rule_above():
    from couloir.rules.unfolding import _UNFOLDED

    assert {name for name, _arity in PUBLIC} & set(_UNFOLDED) == set(READS)


def test_the_shipped_words_are_the_same_when_only_the_declarations_are_ground():
    nothing = RuleFile("nothing.lp", "", PACKS)  # with any house file, the shipped ones are read whole
    assert replace(_read((nothing,)), house=()) == _read(())


def test_a_real_book_is_long_enough_to_be_unfolded():
    game = Game(couloir.load(INSTANCES / "apprenticeship.book"))
    assert game.strip.size >= UNFOLDED_FROM
    assert not any(arguments.endswith(",step") for arguments, _literal in game.program.shown["move"])
