"""The short cuts of lint and of `require:`, against the searches that they stand in for."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

import couloir
import random_books
from couloir.game.exploring import Place, explore
from couloir.game.game import Game
from couloir.review.known_walk import KnownWalk
from couloir.solve.search.bottlenecks import Bottlenecks
from couloir.solve.search.finder import Finder

TOOLS = ("bow", "sword", "molotov", "bazooka", "epilator", "excalibur")


def some_places(game, rng, count):
    """Places that a walker reaches, half of them with some fluent turned over."""
    places = list(islice(explore(game, [Place(game.entrance, game.opening)]), 400))
    fluents = [bit for bit in game.conditions.bit_of.values() if not bit & game.thresholds]
    for place in rng.choices(places, k=count):
        turned = rng.choice(fluents) if fluents and rng.random() < 0.5 else 0
        yield place.cell, game.state(place.state.fluents ^ turned, place.state.counts)


@pytest.mark.slow
def test_a_bottleneck_stops_no_walker_who_can_win(monkeypatch):
    monkeypatch.setattr("couloir.solve.search.bottlenecks._MARGINS", (0, 1))
    stopped = 0
    for seed in range(1, 7):
        rng = Random(f"bottlenecks {seed}")
        game = Game(couloir.parse((random_books.jungle_book if seed < 2 else random_books.long_book)(rng)))
        bottlenecks = Bottlenecks(game)
        for cell, state in some_places(game, rng, 15):
            if any(bottlenecks.stop(cell, state, near) for near in range(0, game.strip.size, game.strip.area)):
                stopped += 1
                assert Finder(game, cell, state, game.ends[1]).find() is None
    assert stopped > 5


@pytest.mark.slow
@pytest.mark.parametrize("generator", ["long_book", "jungle_book", "hex_map"])
def test_skipping_along_the_known_walk_is_the_same_as_replaying_it(generator):
    answers = set()
    for seed in range(6):
        rng = Random(f"known walk {seed}")
        game = Game(couloir.parse(getattr(random_books, generator)(rng)))
        if path := Finder.of_wins(game).find():
            known = KnownWalk(game, path)
            for _cell, state in some_places(game, rng, 40):
                position = rng.randrange(len(path))
                legal = len(game.replay(path[position:], state)) == len(path) - position
                assert known.finishes(position, state) == legal
                answers.add(legal)
    assert answers == {True, False}


@pytest.mark.parametrize("seed", range(5))
def test_required_tiles_are_judged_as_if_each_book_were_checked_anew(seed, monkeypatch):
    monkeypatch.setattr("couloir.solve.search.bottlenecks._MARGINS", (0, 1))
    book = couloir.parse(random_books.long_book(Random(f"required {seed}")))
    weapons = [cell for cell in book.cells() if book.tile(cell) in TOOLS]
    needless = [cell for cell in weapons if Finder.of_wins(Game(book.with_tiles({cell: "."}))).find()]
    assert list(couloir.check(replace(book, required=tuple(weapons))).broken_requirements) == needless


@pytest.mark.parametrize(
    ("pack", "row", "needless"),
    [
        ("levers", "lever entrance drawbridge exit", ["2:C1"]),
        ("levers", "lever entrance portcullis exit", ["2:A1", "2:C1"]),
        ("keys", "sword key entrance door exit", ["2:A1", "2:D1"]),
        ("jungle", "sword boat entrance deep dragon exit", ["2:D1", "2:E1"]),
        ("hexcrawl", "rations entrance rough exit", ["2:A1", "2:C1"]),
    ],
)
def test_under_a_pack_a_tile_is_needless_if_the_book_is_won_with_its_cell_empty(pack, row, needless):
    book = couloir.parse(f"rules: {pack}\npage 2\n{row}")
    cells = [cell for cell in book.cells() if book.tile(cell) not in ("entrance", "exit")]
    assert [str(cell) for cell in cells if Finder.of_wins(Game(book.with_tiles({cell: "."}))).find()] == needless
    assert list(map(str, couloir.check(replace(book, required=tuple(cells))).broken_requirements)) == needless


def test_lint_and_require_agree_on_a_weapon_that_an_authors_rule_reads_as_printed(tmp_path):
    (tmp_path / "awe.lp").write_text("overruled(Ogre, villain) :- tile(Ogre, ogre), tile(_, sword).")
    (tmp_path / "awe.book").write_text("rules: awe.lp\nrequire: 2:A1 2:B1\npage 2\nsword mask entrance ogre exit\n")
    book = couloir.load(tmp_path / "awe.book")
    idle = [cell for each in couloir.lint(book).warnings if each.code == "idle-weapon" for cell in each.cells]
    assert idle == list(couloir.check(book).broken_requirements) == [couloir.Cell(2, 2, 1)]


def test_lint_searches_no_whole_book_for_a_weapon_that_is_needed_close_by(monkeypatch):
    monkeypatch.setattr("couloir.checking.requirements.Finder", None)
    book = couloir.family("swords", 12)
    assert couloir.lint(book).verdict == "unique"
