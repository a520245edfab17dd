"""The search for crowded books, forced onto small ones, against a search that prunes nothing and the brute force."""

import os
from itertools import islice, product
from random import Random

import pytest

import brute
import couloir
import random_books
from couloir.game.conditions import bits
from couloir.game.exploring import Place, explore
from couloir.game.game import Game
from couloir.solve.search.core import find_core
from couloir.solve.search.crowded import Crowded, blurred
from couloir.solve.search.finder import Finder
from couloir.solve.search.prices import closing
from couloir.solve.search.unrolled import Unrolled
from couloir.solve.search.zones import Precision

FUZZ = int(os.environ.get("COULOIR_FUZZ", "1"))
MOST_PLACES = 4000

TOLLS = """
kind(coin, object; (turnstile; toll; scales; spring; chute), terrain).
counter(coins, {start}, {most}).
fluent(removed(Cell)) :- tile(Cell, (coin; turnstile)).
gains(Cell, removed(Cell)) :- present(Cell, (coin; turnstile)).
refills(From, To, coins, {worth}) :- move(From, To, _), present(To, coin).
spends(From, To, coins, 1) :- move(From, To, _), present(To, (turnstile; toll)).
barred(From, From - 1) :- tile(From, chute), touches(From, From - 1).
"""
TWISTS = [
    "threshold(coins, 2). barred(From, To) :- tile(To, scales), touches(From, To), holds(at_least(coins, 2)).",
    "refills(From, To, coins, 1) :- move(From, To, _), tile(To, spring).",
    "barred(From, To) :- touches(From, To), tile(To, scales), touches(To, Near), holds(removed(Near)).",
    "loses(To, removed(Near)) :- tile(To, spring), touches(To, Near), tile(Near, (coin; turnstile)).",
    "gains(To, removed(Near)) :- tile(To, spring), touches(To, Near), tile(Near, (coin; turnstile)).",
]


def toll_book(rng, folder):
    """Coins and turnstiles, often with a twist that spoils some argument about counting."""
    start = rng.randint(0, 1)
    rules = TOLLS.format(start=start, most=rng.choice([start + 1, 2, 99, 99]), worth=rng.choice([1, 1, 2]))
    (folder / "tolls.lp").write_text(rules + "\n".join(rng.sample(TWISTS, rng.choice([0, 0, 1, 2]))))
    tiles = [".", "#", "coin", "turnstile", "toll", "scales", "spring", "chute"]
    grid = [rng.choices(tiles, [3, 3, 3, 5, 0.4, 1, 1, 0.5], k=5) for _row in range(3)]
    grid[rng.randrange(3)][rng.randrange(2)], grid[-1][-1] = "entrance", "exit"
    return couloir.parse("rules: tolls.lp\npage 2\n" + "\n".join(map(" ".join, grid)), folder=folder)


def horde_book(rng, _folder):
    """Bows that cut, and spoil each other's aim at, two rows of prey."""
    prey = [rng.choices(["thief", "vampire", "#", "."], [12, 1, 1, 1], k=6) for _row in range(2)]
    prey[0][0], prey[1][5] = "vampire", "exit"
    bows = [["entrance" if row and not x else rng.choice(["bow", "bow", ".", "#"]) for x in range(6)] for row in (0, 1)]
    stairs = [["." if x == 3 else "#" for x in range(6)]] * 3
    bows[1][1:4] = [rng.choice(["bow", "."]) for _column in range(3)]
    return couloir.parse("page 2\n" + "\n".join(map(" ".join, bows + stairs + prey)))


def key_book(rng, _folder):
    """A road with Doors, and side branches in which Keys lie behind more Doors. Some branches join."""
    road = ["entrance", *rng.choices([".", "door", "key"], [6, 3, 1], k=7), "exit"]
    grid = [
        [rng.choices([".", "key", "door", "#"], [1, 1, 0.4, 20] if x % 2 else [3, 4, 2, 1])[0] for x in range(9)]
        for _row in range(3)
    ]
    return couloir.parse("rules: keys\npage 2\n" + "\n".join(map(" ".join, [road, *grid])))


def trek_book(rng, _folder):
    """A long, narrow hex map, whose Rations may add up to enough and still come too late."""
    grid = [rng.choices([".", "rough", "rations", "#"], [14, 5, 1.5, 2 * row], k=18) for row in (0, 1)]
    grid[0][0], grid[0][-1] = "entrance", "exit"
    heading = f"rules: hexcrawl\nset: food={rng.randint(0, 2)}\nset: slots={rng.choice([0, 0, 1])}\npage 2\n"
    return couloir.parse(heading + "\n".join(map(" ".join, grid)))


def drawn(generator):
    return lambda rng, _folder: couloir.parse(getattr(random_books, generator)(rng))


BOOKS = {
    "tolls": (toll_book, 20),
    "keys": (key_book, 15),
    "trek": (trek_book, 15),
    "horde": (horde_book, 8),
    "hex": (drawn("hex_map"), 8),
    "jungle": (drawn("jungle_book"), 3),
    "maze": (drawn("small_maze"), 3),
}


def can_win(game, closed):
    """By visiting every place; None if there are too many."""

    def toll(before, after):
        return None if game.passage(before.cell, after.cell) in closed else 1

    places = list(islice(explore(game, [Place(game.entrance, game.opening)], toll=toll), MOST_PLACES))
    return any(place.cell == game.ends[1] for place in places) or (False if len(places) < MOST_PLACES else None)


@pytest.mark.slow
@pytest.mark.parametrize("kind", BOOKS)
def test_a_walk_is_found_exactly_when_there_is_one_and_blurring_loses_none(kind, tmp_path):
    make, count = BOOKS[kind]
    answers = set()
    for seed in range(count * FUZZ):
        rng = Random(f"{kind} {seed}")
        game = Game(make(rng, tmp_path))
        start, goal = game.ends
        crowded = Crowded(find_core(game, start, game.opening, goal), strict=False, in_the_blur=None)
        in_the_blur = Finder(blurred(crowded.core, Precision()), start, game.opening, goal)
        closed = set()
        while (expected := can_win(game, closed)) is not None:
            search = crowded.search(closing(closed))
            path = search.run(10**7)
            assert (path is not None) == expected, (seed, closed)
            answers.add(expected)
            if not path:
                assert search.is_exhausted
                break
            assert len(game.replay(path, game.opening)) == len(path) and path[-1] == goal
            assert closed.isdisjoint(game.trace(path)) and in_the_blur.find(closing(closed))
            if not game.trace(path):
                break
            closed.add(rng.choice(sorted(game.trace(path))))
    assert answers == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["tolls", "keys"])
def test_no_walk_does_without_a_passage_that_counting_calls_needed(kind, tmp_path):
    make, count = BOOKS[kind]
    counted = 0
    for seed in range(2 * count * FUZZ):
        rng = Random(f"needed {kind} {seed}")
        game = Game(make(rng, tmp_path))
        crowded = Crowded(find_core(game, game.entrance, game.opening, game.ends[1]), strict=False, in_the_blur=None)
        passages = sorted(crowded.all_passages())
        closed = set(rng.sample(passages, min(len(passages), rng.choice([0, 0, 1, 2]))))
        if can_win(game, closed):
            for passage in crowded._lead_to_needed_pickups(set(passages) - closed, closing(closed)):
                assert not can_win(game, closed | {passage}), (seed, passage)
                counted += 1
    assert counted


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["tolls", "keys", "trek"])
def test_zones_that_remember_all_pickups_as_one_find_a_walk_exactly_when_there_is_one(kind, tmp_path):
    make, count = BOOKS[kind]
    answers = set()
    for seed in range(count * FUZZ):
        game = Game(make(Random(f"pickups {kind} {seed}"), tmp_path))
        zones = Finder.of_wins(game).zones
        zones.count_stocks()
        if (expected := can_win(game, ())) is not None and (found := zones.answer(closing(), 1)) is not None:
            assert isinstance(found, list) == expected, seed
            answers.add(expected)
    assert answers == {True, False}


@pytest.fixture
def always_crowded(monkeypatch):
    monkeypatch.setattr("couloir.solve.search.abstraction._NODES_PER_CELL", 1)
    monkeypatch.setattr("couloir.solve.search.abstraction._RULES_FOR_ANY_BOOK", 1)
    monkeypatch.setattr("couloir.solve.search.abstraction._RULES_PER_MOVE", 1)


@pytest.mark.slow
@pytest.mark.parametrize("generator", ["small_maze", "hex_map", "jungle_book"])
def test_verdicts_and_routes_are_the_brute_forces(generator, always_crowded, monkeypatch):
    for seed in range(4 * FUZZ):
        # With next to no effort, the direct search keeps handing over to the zones.
        monkeypatch.setattr("couloir.solve.search.crowded._EFFORT", 1 if seed % 4 == 3 else 40_000)
        text = getattr(random_books, generator)(Random(f"crowded {seed}"))
        game, book = brute.read(text), couloir.parse(text)
        try:
            expected = game.routes(False)
        except brute.TooBig:
            continue
        result = couloir.check(book)
        assert result.verdict == game.verdict(), text
        assert {game.trace(walk, False) for walk in result.routes} <= expected, text
        listed = couloir.routes(book, limit=6)
        found = {game.trace(walk, False) for walk in listed.routes}
        assert found <= expected and len(found) == min(6, len(expected)), text


@pytest.mark.parametrize("widest", [0, 12])
def test_a_condition_judged_with_unknowns_covers_every_state_that_fits(widest, monkeypatch, tmp_path):
    monkeypatch.setattr("couloir.game.conditions._WIDEST_TABLE", widest)
    certain = 0
    for seed in range(6):
        rng = Random(seed)
        game = Game(horde_book(rng, tmp_path))
        for _cell, literal in game.program.shown.get("deadly", ()):
            condition = game.conditions[literal]
            fluents = rng.getrandbits(len(game.conditions.names))
            unknown = rng.sample(list(bits(condition.reads)), min(rng.randint(1, 3), condition.reads.bit_count()))
            guesses = map(sum, product(*((0, fluent) for fluent in unknown)))
            truths = {game.conditions.model(fluents & ~sum(unknown) | guess)(literal) for guess in guesses}
            assert condition.may_hold(fluents, sum(unknown)) >= any(truths)
            assert condition.must_hold(fluents, sum(unknown)) <= all(truths)
            assert condition.holds(fluents) == game.conditions.model(fluents)(literal)
            certain += bool(unknown) and not condition.may_hold(fluents, sum(unknown))
    assert certain


@pytest.mark.slow
@pytest.mark.parametrize("verdict", ["unique", "several", "none"])
@pytest.mark.parametrize(("name", "size"), [("horde", 30), ("key-maze", 30), ("rations", 15)])
def test_crowded_families_are_decided_without_listing_their_states(name, size, verdict, monkeypatch):
    monkeypatch.setattr("couloir.solve.search.abstraction.MOST_RULES", 20_000)
    monkeypatch.setattr("couloir.solve.search.finder._ROOMS", (1,))
    result = couloir.check(couloir.family(name, size, verdict=verdict))
    assert result.verdict == verdict
    assert verdict == "none" or not result.reason


def test_several_is_given_even_if_no_walk_can_be_shown_to_be_bare(always_crowded, monkeypatch):
    monkeypatch.setattr("couloir.solve.search.crowded._PATIENCE", 0)
    monkeypatch.setattr("couloir.solve.search.crowded._PASSES", 0)
    monkeypatch.setattr("couloir.solve.search.zone_finder.ZoneFinder._fits", lambda *_: False)
    text = "rules: keys\npage 2\nkey # key # key\nentrance . . . .\n# door # # #\n# exit # # #\n"
    result = couloir.check(couloir.parse(text))
    assert result.verdict == "several"
    assert "perhaps a detour" in result.reason
    assert all(Game(couloir.parse(text)).wins(Game(couloir.parse(text)).path(walk)) for walk in result.routes)


def test_the_whole_game_answers_when_the_other_engines_tire(always_crowded, monkeypatch):
    monkeypatch.setattr("couloir.solve.search.crowded.Crowded.answer", lambda *_: None)
    monkeypatch.setattr("couloir.solve.search.zone_finder.ZoneFinder.answer", lambda *_: None)
    monkeypatch.setattr("couloir.solve.search.zone_finder.ZoneFinder.answer_at_any_cost", None)
    game = Game(couloir.parse("page 2\nentrance bow . . . . troll exit\n"))
    finder = Finder.of_wins(game)
    path = finder.find()
    assert game.wins(path)
    passage = finder.passages(path)[3]
    assert finder.find_or_cut(closing({passage})) == {passage}


def test_the_whole_game_is_asked_only_for_wins_from_the_opening():
    game = Game(couloir.parse("page 2\nentrance bow . . . . troll exit\n"))
    start, goal = game.ends
    armed = game.step(start, start + 1, game.opening)
    assert Unrolled.suits(game, find_core(game, start, game.opening, goal))
    for other in (start + 1, game.opening, goal), (start, armed, goal), (start, game.opening, start + 1):
        assert not Unrolled.suits(game, find_core(game, *other))
