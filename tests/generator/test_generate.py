"""Generated books keep their promises, by the word of the brute-force checker."""

import os
import subprocess
import sys
from functools import cache

import pytest

import brute
import couloir
from couloir.formats import to_bytes
from couloir.generator.build import generate
from couloir.generator.named_rules import book_rules

RULES = book_rules()
WEAPONS = {"bow", "sword", "mask", "molotov"}
made = cache(generate)


def tiles_of(book, pages=None):
    return {book.tile(cell) for cell in book.cells() if pages is None or cell.page in pages}


def brute_game(book):
    return brute.read(to_bytes(book, ".book").decode())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pages", "rows", "columns"), [(1, 1, 2), (2, 1, 1), (1, 3, 3), (3, 1, 7), (5, 6, 1), (3, 4, 9), (1, 12, 10)]
)
def test_a_book_of_any_shape_has_one_route(pages, rows, columns):
    book = generate(pages=pages, rows=rows, columns=columns, seed=1)
    assert (book.first_page, len(book.pages), book.rows, book.columns) == (2, pages, rows, columns)
    assert brute_game(book).verdict() == "unique"
    assert couloir.check(book).intended == "confirmed"


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_four_pages_need_a_weapon(difficulty):
    book = made(pages=4, seed=1, difficulty=difficulty)
    weapon = next(cell for cell in book.required if book.tile(cell) in WEAPONS)
    assert brute_game(book).verdict() == "unique"
    assert brute_game(book.with_tiles({weapon: "."})).verdict() == "none"


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_book_rates_at_its_level(difficulty):
    assert couloir.rate(made(pages=4, seed=1, difficulty=difficulty)).level == difficulty


def test_its_trap_lines_are_true():
    book = made(pages=4, seed=1, difficulty="easy")
    assert book.traps
    assert {brute_game(book.with_tiles({cell: "."})).verdict() for cell in book.traps} == {"several"}


@pytest.mark.slow
def test_a_book_that_misses_its_level_is_not_accepted(monkeypatch):
    monkeypatch.setattr("couloir.review.solution.rating.HARD_FROM", 1000)
    monkeypatch.setattr("couloir.generator.build._BOOKS_WITH_A_FREE_HAND", 1)
    with pytest.raises(couloir.InputError, match="came up to the level hard"):
        generate(pages=4, rows=5, columns=5, difficulty="hard")


def test_the_boss_stands_on_his_page():
    draft = couloir.Book(49, ((("?",) * 4,) * 4,) * 5)
    book = generate(draft=draft, rules=["boss"], difficulty="easy")
    assert [cell.page for cell in book.route if book.tile(cell) == "boss"] == [52]
    assert {"bazooka", "epilator", "excalibur"} <= set(map(book.tile, book.required))


@pytest.mark.slow
def test_a_seed_gives_one_book_whatever_the_hash_seed():
    def printed(seed, hash_seed):
        command = [sys.executable, "-m", "couloir", "generate", "--pages", "2", "--size", "5x5", "--seed", seed]
        return subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True, check=True)

    assert printed("5", "1").stdout == printed("5", "2").stdout != printed("6", "1").stdout


@pytest.mark.slow
@pytest.mark.parametrize("asked", [["wolf", "sword"], ["boss", "chuck", "medusa"], ["titan", "molotov"]])
def test_a_book_uses_the_rules_asked_for_and_no_others(asked):
    tiles = tiles_of(generate(pages=4, rules=asked))
    used = {name for name, rule in RULES.items() if not rule.basic and tiles & set(rule.tiles)}
    assert used == set(asked)


@pytest.mark.slow
def test_a_rule_that_is_left_out_leaves_no_tile():
    tiles = tiles_of(generate(pages=3, without=["loup", "7", "deadly-terrain", "Épée"]))
    assert tiles.isdisjoint({"wolf", "orc", "dwarf", "spikes", "swamp", "chasm", "sword"})


@pytest.mark.slow
def test_a_gradual_book_brings_its_rules_in_one_by_one():
    book = generate(pages=10, rules=["wolf", "torch", "giant"], gradual=True)
    debuts = [
        min(cell.page for cell in book.cells() if book.tile(cell) == tile) for tile in ("wolf", "shadow", "giant")
    ]
    assert debuts[0] < 4 <= debuts[1] < 6 <= debuts[2]
    assert [comment.text for comment in book.origin.comments] == [
        f"New from here: {rule}" for rule in ("wolf", "torch", "giant")
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"pages": 1, "rows": 1, "columns": 1}, "two cells"),
        ({"pages": 0}, "at least one page"),
        ({"pages": 10**9}, "past the limit"),
        ({}, "either a number of pages or a draft"),
        ({"pages": 2, "rules": ["wollf"]}, "did you mean 'wolf'"),
        ({"pages": 2, "difficulty": "herd"}, "did you mean 'hard'"),
        ({"pages": 2, "rules": ["bow"], "without": ["22"]}, "both asked for and left out: bow"),
        ({"pages": 2, "without": ["villains", "wall", "deadly-terrain"]}, "nothing is left to bar the way"),
        ({"pages": 1, "rows": 3, "columns": 3, "rules": ["reaper"]}, "no room for these rules: reaper"),
        ({"pages": 1, "rules": ["tunnel"]}, "no room for these rules: tunnel"),
        ({"pages": 1, "rows": 2, "columns": 2, "rules": ["bow"]}, "no room for these rules: bow"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(request_, message):
    with pytest.raises(couloir.InputError, match=message):
        generate(**request_)
