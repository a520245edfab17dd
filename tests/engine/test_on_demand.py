"""The engine grounds the geometry only where the book's rules ask for it. That must give the very same game."""

from dataclasses import replace
from random import Random

import pytest
from clingo import ast

import couloir
import random_books
from couloir.checking.check import check_with
from couloir.game.game import Game
from couloir.rules.on_demand import on_demand
from couloir.rules.rulebook import _read, rulebook_of
from couloir.solve.search.finder import Finder


def everywhere(book):
    """Any rule that is added to the book's brings in the geometry of every cell."""
    return Game(book, facts="unread.", lenient=True)


def true_atoms(game, fluents):
    holds = game.conditions.model(sum(game.conditions.bit_of[name] for name in fluents))
    return {(name, terms) for name, each in game.program.shown.items() for terms, literal in each if holds(literal)}


def assert_same_game(book, rng, states=5):
    sparing, whole = Game(book, lenient=True), everywhere(book)
    names = sorted(whole.conditions.bit_of)
    assert sorted(sparing.conditions.bit_of) == names
    for fluents in [], *([name for name in names if rng.random() < 0.3] for _ in range(states)):
        assert true_atoms(sparing, fluents) == true_atoms(whole, fluents), book.pages


@pytest.mark.parametrize("seed", range(8))
def test_dense_books(seed):
    rng = Random(f"on demand {seed}")
    assert_same_game(couloir.parse(random_books.fragment(rng)), rng)


@pytest.mark.parametrize("seed", range(6))
def test_every_tile_among_mimics_under_every_reading(seed):
    rng = Random(f"every tile {seed}")
    rulebook = _read(())
    tiles = [*rulebook.tiles, *["mimic"] * 12, *["wolf", "orc", "dwarf", "thief", "vampire", "mask", "troll"] * 3]
    readings = "".join(f"reading: {name}={each[seed % len(each)]}\n" for name, each in rulebook.readings.items())
    pages = (
        f"page {number}\n" + "".join(" ".join(rng.choices(tiles, k=6)) + "\n" for _row in range(9))
        for number in range(1, 17)
    )
    book = couloir.parse(readings + "".join(pages), draft=True)
    assert_same_game(replace(book, local_rules=((4, "medusa"), (9, "medusa"), (14, "medusa"))), rng, states=2)


def test_an_added_rule_reads_any_cell():
    book = couloir.parse("page 2\nentrance goblin exit\n")
    game = Game(book, facts="trap(Cell, mine) :- guise(Goblin, goblin), page(Goblin, 2), touches(Goblin, Cell).")
    assert set(game.unsafe_cells(game.opening)) == {0, 2}


def respaced(file):
    """As clingo prints it: a statement to a line, with other spaces and no comments."""
    statements = []
    ast.parse_string(file.text, statements.append)
    return file._replace(text=" ".join(str(each) for each in statements if each.ast_type != ast.ASTType.Comment))


@pytest.mark.parametrize(("gate", "verdict"), [("wolf wolf", "none"), ("wolf moss", "unique")])
def test_respaced_rules_give_the_same_verdict_on_a_long_book(gate, verdict, monkeypatch):
    rows = ["entrance . . . .", *[". . . . ."] * 20, f". {gate} . .", *[". . . . ."] * 20, ". . . . exit"]
    walls = "# # # # #"
    book = couloir.parse("".join(f"page {page}\n{walls}\n{row}\n{walls}\n" for page, row in enumerate(rows, 2)))
    as_written = Game(book)
    assert as_written.strip.size > 600
    assert couloir.check(book).verdict == verdict
    rulebook = replace(rulebook_of(book), shipped=tuple(map(respaced, as_written.rulebook.shipped)))
    monkeypatch.setattr("couloir.game.grounding.rulebook_of", lambda _book: rulebook)
    assert true_atoms(Game(book), []) == true_atoms(as_written, [])
    assert check_with(Finder.of_wins(Game(book))).verdict == verdict


@pytest.mark.parametrize(
    ("extra", "is_spared"),
    [
        ("", True),
        ("fluent(a). fluent(b).", True),
        ("parted(0, 1).", False),
        ("fluent(a) :- b.", False),
    ],
)
def test_only_fluents_may_be_added_to_the_sparing_rules(extra, is_spared):
    names = [file.name for file in on_demand(_read(()), extra).files]
    assert ("engine/on-demand.lp" in names, "core/everywhere.lp" in names) == (is_spared, not is_spared)
