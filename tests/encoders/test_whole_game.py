"""The unrolled game, by clingo and by SAT, against the brute force and against the default engine.

COULOIR_FUZZ=4 tries four times as many books, and generated ones of up to 44 pages.
"""

import os
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import brute
import couloir
import random_books
from couloir.game.game import Game
from couloir.solve.encoders import WHOLE_GAME
from couloir.solve.search.finder import Finder
from couloir.solve.unrolling import asking
from couloir.solve.unrolling.asking import WholeGame, WholeGameBySat
from couloir.solve.whole_game import decide_by, decide_whole
from house_rules import DOUBLED, EVERYTHING, LAMP, LEVERS, house_book

FUZZ = float(os.environ.get("COULOIR_FUZZ", "1"))
INSTANCES = Path(__file__).parents[2] / "instances"

both = pytest.mark.parametrize("encoding", WHOLE_GAME)
both_players = pytest.mark.parametrize("player", [WholeGame, WholeGameBySat])


def seeds(count):
    return range(max(1, round(count * FUZZ)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("generator", "chosen"),
    # The last two are slow to unroll, so they do not grow with COULOIR_FUZZ.
    [
        *((f"{name}_dispute", seeds(2)) for name in random_books.DISPUTES),
        ("fragment", seeds(5)),
        ("small_maze", seeds(5)),
        ("jungle_book", [0]),
        ("hex_map", [2]),
    ],
)
def test_verdicts_and_routes_agree_with_the_brute_force(generator, chosen):
    for seed in chosen:
        text, strict = getattr(random_books, generator)(Random(seed)), seed % 3 == 2
        model, game = brute.read(text), Game.to_win(couloir.parse(text))
        for encoding in WHOLE_GAME:
            decision = decide_whole(game, strict=strict, encoding=encoding)
            found = [game.walk(path) for path in decision.paths]
            assert decision.verdict == model.verdict(strict), text
            assert all(model.wins(walk) and model.is_route(model.trace(walk, strict), strict) for walk in found), text
            assert len({model.trace(walk, strict) for walk in found}) == len(found), text


def assert_as_the_default_engine(book):
    expected, game = couloir.check(book), Game.to_win(book)
    for encoding in WHOLE_GAME:
        decision = decide_whole(game, encoding=encoding)
        assert decision.verdict == expected.verdict, book.pages
        finder = Finder.of_wins(game)
        assert all(game.trace(finder.shrink(path)) == game.trace(path) for path in decision.paths), book.pages
    return expected.verdict


@pytest.mark.slow
def test_a_generated_book_and_its_faulty_copies_agree_with_the_default_engine():
    for seed in seeds(1):
        book = replace(couloir.generate(pages=8 + 12 * seed, rows=6, columns=6, seed=seed), required=(), traps=())
        blocked = book.with_tiles({book.route[len(book.route) // 2]: "wall"})
        page = book.route[len(book.route) // 2].page
        cells = [couloir.Cell(page, column, row) for column in range(1, 7) for row in range(1, 7)]
        opened = book.with_tiles({cell: "." for cell in cells if book.tile(cell) == "wall"})
        verdicts = [assert_as_the_default_engine(replace(each, route=())) for each in (book, blocked, opened)]
        assert verdicts[0] == "unique" and verdicts[1:] != ["unique", "unique"]


@pytest.mark.slow
def test_random_books_with_levers_and_keys_agree_with_the_default_engine(tmp_path):
    tiles = [*"..##", "lever", "red", "blue", "key", "door", "sword", "dragon"]
    for seed in seeds(4):
        rng = Random(seed)
        rows = [rng.choices(tiles, k=5) for _ in range(2)]
        rows[0][1], rows[1][4] = "entrance", "exit"
        assert_as_the_default_engine(house_book(tmp_path, EVERYTHING, "\n".join(["page 2", *map(" ".join, rows)])))


@pytest.mark.slow
@both
@pytest.mark.parametrize(
    ("rules", "text", "verdict"),
    [
        (LEVERS, "page 2\nlever entrance . red . . blue exit", "none"),
        (LEVERS, "page 2\nlever entrance red . blue . red exit\n# # # lever # lever # #", "unique"),
        (LAMP, "set: lamp=3\npage 2\nentrance . . . exit\n# oil # # #", "none"),
        (LAMP, "set: lamp=3\npage 2\nentrance . . . exit\n# # oil # #", "unique"),
        # No count of events bounds this walk, but a passage that is closed cuts the Exit off.
        (LAMP, "set: lamp=1000\npage 2\noil entrance . . . exit", "unique"),
    ],
)
def test_house_rules(tmp_path, encoding, rules, text, verdict):
    assert couloir.check(house_book(tmp_path, rules, text), encoding=encoding).verdict == verdict


@pytest.mark.slow
@both
def test_a_literal_that_occurs_twice_in_a_sum_counts_twice(tmp_path, encoding):
    game = Game.to_win(house_book(tmp_path, DOUBLED, "page 2\nkey entrance gate exit"))
    sums = [body.literals for bodies in game.program.rules.values() for body in bodies if body.weights]
    assert any(len(set(literals)) < len(literals) for literals in sums)
    assert decide_whole(game, encoding=encoding).verdict == "unique"


@pytest.mark.slow
@both
def test_a_deadline_is_kept_beside_the_food(encoding):
    text = "rules: hexcrawl\nset: food=1\nset: watches={}\npage 2\nentrance rough rough . exit\n"
    verdicts = [couloir.check(couloir.parse(text.format(watches)), encoding=encoding).verdict for watches in (5, 6)]
    assert verdicts == ["none", "unique"]


@both
def test_losing_a_sword_is_an_event_that_the_bound_allows_for(encoding):
    # Each of the four events is needed: take the Sword, slay, lose it, and take the next one on the way out.
    pages = ["entrance sword", "dragon .", ". .", "sword exit"]
    book = couloir.parse("".join(f"page {number}\n{row}\n" for number, row in enumerate(pages, 2)))
    assert couloir.check(book, encoding=encoding).verdict == "unique"


@pytest.mark.slow
def test_a_walk_too_long_to_rule_out_is_undecided(tmp_path, monkeypatch):
    book = house_book(tmp_path, LAMP, "set: lamp=20\npage 2\noil entrance " + ". " * 9 + "exit")
    assert couloir.check(book, encoding="whole-game").verdict == "unique"
    monkeypatch.setattr(asking, "MOST_EVENTS", 8)
    result = couloir.check(book, encoding="whole-game")
    assert (result.verdict, "more than 8 events" in result.reason) == ("undecided", True)


def test_amounts_that_would_overflow_are_undecided(tmp_path):
    rules = "counter(coins, 1000000000, 1000000000).\nspends(From, To, coins, 400000000) :- move(From, To, _)."
    result = couloir.check(house_book(tmp_path, rules, "page 2\nentrance . . exit"), encoding="whole-game")
    assert (result.verdict, "too large" in result.reason) == ("undecided", True)


@pytest.mark.slow
@both
def test_the_verdict_needs_no_finder(monkeypatch, encoding):
    monkeypatch.setattr(Finder, "__init__", None)
    result = couloir.check(replace(couloir.load(INSTANCES / "armoury.book"), required=(), traps=()), encoding=encoding)
    assert (result.verdict, result.intended) == ("unique", "confirmed")


@pytest.mark.parametrize(
    ("lines", "intended", "broken"),
    [
        ("route: 2:A1 2:A2 2:A1 2:B1 2:C1", "detour", []),
        ("route: 2:A1 2:C1", "illegal", []),
        ("route: 2:A1 ... 2:C1\nrequire: 2:A2", "confirmed", ["2:A2"]),
    ],
)
def test_route_and_require_lines_are_judged_as_ever(couloir_command, tmp_path, lines, intended, broken):
    (tmp_path / "a.book").write_text(f"{lines}\npage 2\nentrance . exit\nbow # #\n")
    ran = couloir_command("check", tmp_path / "a.book", "--encoding", "whole-game", "--json")
    assert (ran.status, ran.data["intended"], ran.data["broken_requirements"]) == (1, intended, broken)


@pytest.mark.slow
@both_players
def test_passages_can_be_closed_kept_or_left_out(player):
    game = Game.to_win(couloir.parse("page 2\nentrance .\n. exit\n"))
    over, under = (game.path(["2:A1", middle, "2:B2"]) for middle in ("2:B1", "2:A2"))
    whole = player(game)
    assert whole.find(without=game.trace(over)) == whole.find(one_of=game.trace(over)) == under
    assert whole.find(within=game.trace(over)) == over
    assert whole.find(within=game.trace(over), one_of=game.trace(over)) is None
    assert len(whole.efforts) == 4


@pytest.mark.slow
@both_players
def test_a_cap_on_conflicts_is_a_limit_and_no_verdict(tmp_path, player):
    book = house_book(tmp_path, EVERYTHING, f"page 2\nentrance{' .' * 8}{' door' * 5} exit\n{'key # ' * 5}{'# ' * 5}")
    with pytest.raises(couloir.LimitReached, match="gave up"):
        decide_by(player(Game.to_win(book), conflicts=5))


@pytest.mark.skipif(sys.platform == "win32", reason="the solver is a shell script")
def test_a_program_that_always_says_no_is_caught_out(tmp_path):
    liar = tmp_path / "liar"
    liar.write_text("#!/bin/sh\necho s UNSATISFIABLE\nexit 20\n")
    liar.chmod(0o755)
    result = couloir.check(couloir.parse("page 2\nentrance . exit\n"), encoding="whole-game-sat", backend=str(liar))
    assert (result.verdict, "misses a walk" in result.reason) == ("undecided", True)
