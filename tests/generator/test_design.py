"""The samples of the three levels, as the generator makes them, read like designed books."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import couloir
from couloir.game.game import Game
from couloir.generator.layout import Lattice
from couloir.generator.named_rules import book_rules
from couloir.generator.readers import winning_readers
from couloir.review.solution.first_sight import looks_of
from couloir.review.solution.rating import rate_walk
from couloir.rules.rulebook import load_rulebook
from couloir.solve.decision import decide
from couloir.solve.search.finder import Finder

RULES = book_rules()
SAMPLES = {
    level: couloir.load(Path(__file__).parents[2] / "instances" / f"{level}.book")
    for level in ("easy", "medium", "hard")
}
BOOK = SAMPLES["medium"]
WEAPONS = ("bow", "sword", "mask", "molotov", "bridge")
CLASSES = {name: tile.category for name, tile in load_rulebook().tiles.items()}
TILES = Counter(map(BOOK.tile, BOOK.cells()))

# A reader who ignores a rule takes its tiles for plain ones: the tiles, and what they are taken for.
MISREADINGS = {
    "villains": ("skeleton mummy witch minotaur", "goblin"),
    "weaklings": ("goblin imp kobold", "troll"),
    "rat": ("rat", "goblin"),
    "wolf": ("wolf", "goblin"),
    "mimic": ("mimic", "goblin"),
    "mage": ("mage", "goblin"),
    "melee": ("orc dwarf", "troll"),
    "vampire": ("vampire", "troll"),
    "giant": ("giant", "troll"),
    "oracle": ("oracle", "goblin"),
    "reaper": ("reaper", "troll"),
    "titan": ("titan", "troll"),
    "chuck": ("chuck", "goblin"),
    "deadly-terrain": ("swamp", "floor"),
    "bridge": ("bridge", "floor"),
    "wall": ("wall", "spikes"),  # he does not walk into it, but sees through it
    "lava": ("lava", "spikes"),
    "tunnel": ("tunnel", "floor"),
    "number": ("0 1 2 3 4 5 6 7 8", "floor"),
    "treasure": ("gold gem", "floor"),
    "torch": ("shadow", "floor"),
    "bow": ("bow", "floor"),
    "sword": ("sword", "floor"),
    "mask": ("mask", "floor"),
    "molotov": ("molotov", "floor"),
    "medusa": ("mirror", "floor"),
    "boss": ("excalibur", "floor"),
}


@pytest.fixture(scope="module")
def game():
    return Game(BOOK)


@pytest.fixture(scope="module")
def unsafe(game):
    return game.unsafe_cells(game.opening)


def test_every_rule_has_a_misreading():
    assert set(MISREADINGS) == set(RULES)


@pytest.mark.slow
@pytest.mark.parametrize("rule", MISREADINGS)
def test_a_reader_who_ignores_a_rule_loses_the_route_or_finds_a_false_one(rule):
    tiles, taken_for = MISREADINGS[rule]

    def is_misled(book):
        misread = Game(book.with_tiles({cell: taken_for for cell in book.cells() if book.tile(cell) in tiles.split()}))
        route = misread.path(book.route)
        return not misread.wins(route) or decide(Finder.of_wins(misread), route).verdict == "several"

    assert is_misled(BOOK) or is_misled(SAMPLES["hard"])


@pytest.mark.slow
def test_the_levels_are_far_apart():
    easy, medium, hard = (rate_walk(book, Game(book).path(book.route)) for book in SAMPLES.values())
    assert [each.level for each in (easy, medium, hard)] == list(SAMPLES)
    assert hard.tally.traps >= 2 * easy.tally.traps
    for rating in (easy, hard):
        scores = [spread.score for spread in rating.spreads]
        assert sum(scores[-4:]) > 1.3 * sum(scores[:4])


@pytest.mark.parametrize("level", SAMPLES)
def test_no_cheap_strategy_wins(level):
    assert winning_readers(Game(SAMPLES[level]), Lattice.of(SAMPLES[level])) == []


@pytest.mark.slow
@pytest.mark.parametrize("level", SAMPLES)
def test_only_the_shape_of_the_strip_changes_the_route(level):
    assert set(couloir.readings(SAMPLES[level]).sensitive) <= {"edges"}


@pytest.mark.slow
@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_titans_band_looks_like_the_rest_of_its_pages(level):
    game = Game(SAMPLES[level])
    looks, statuses = looks_of(game), game.unsafe_cells(game.opening)
    titan = next(cell for cell in game.book.cells() if game.book.tile(cell) == "titan")
    near = [cell for cell in game.book.cells() if abs(cell.spread - titan.spread) <= 1]
    band = game.path(cell for cell in near if abs(cell.row - titan.row) <= 1)
    rest = game.path(cell for cell in near if abs(cell.row - titan.row) > 1)
    assert {statuses[cell] for cell in band} == {"blocked"}
    shares = [sum(looks[cell] == "safe" for cell in cells) / len(cells) for cells in (band, rest)]
    assert abs(shares[0] - shares[1]) < 0.12


def test_a_hard_route_goes_back_and_passes_weapons_by():
    book = SAMPLES["hard"]
    assert sum(after.spread < before.spread for before, after in pairwise(book.route)) >= 4
    assert sum(book.tile(cell) in WEAPONS and cell not in book.route for cell in book.cells()) >= 4


def test_a_reader_who_knows_every_rule_but_takes_every_weapon_is_stuck():
    book = SAMPLES["hard"]
    game = Game(book)
    route, effects = game.path(book.route), game.table.arrival_effects()
    fired = [
        game.state(sum(each.fluent for each in effects[cell] if each.condition.holds(0)), ())
        for cell in effects
        if cell not in route
    ]
    assert any(len(game.replay(route, state)) < len(route) for state in fired)


def rules_on(book, spread):
    tiles = {book.tile(cell) for cell in book.cells() if cell.spread == spread}
    return {name for name, rule in RULES.items() if not rule.basic and not tiles.isdisjoint(rule.tiles)}


def test_an_easy_book_starts_with_two_rules_and_adds_a_few_at_a_time():
    known = [set().union(*(rules_on(SAMPLES["easy"], each) for each in range(last + 1))) for last in range(1, 13)]
    assert known[0] == {"wolf", "bow"}
    assert all(len(after - before) <= 2 for before, after in pairwise(known))
    assert len(known[-1]) >= 10


def test_spreads_do_not_draw_on_one_mixture():
    rules = [rules_on(BOOK, spread) for spread in range(1, 13)]
    assert sum(map(len, rules)) / len(rules) < len(set().union(*rules)) / 3
    assert len(set(map(frozenset, rules))) == len(rules)


def test_pages_are_varied_and_walls_are_few():
    assert min(len({tile for row in page for tile in row}) for page in BOOK.pages) >= 8
    assert TILES["wall"] < 0.06 * TILES.total()
    assert max(TILES.values()) < 0.2 * TILES.total()


def test_the_route_winds(game):
    moves = [other - one for one, other in pairwise(game.path(BOOK.route))]
    assert len(moves) > 1.7 * len(BOOK.pages) * BOOK.columns
    assert sum(one != other for one, other in pairwise(moves)) > 0.4 * len(moves)


def beside(game, cell):
    rows = BOOK.rows
    others = (cell - rows, cell + rows, *(other for other in (cell - 1, cell + 1) if other // rows == cell // rows))
    return [other for other in others if 0 <= other < game.strip.size]


def deceives(game, unsafe, cell):
    """Not safe, though its tile alone would be."""
    tile = BOOK.tile(game.strip.cell(cell))
    plain = CLASSES[tile] == "villain" or tile in ("spikes", "swamp", "chasm", "wall", "lava", "vampire", "giant")
    return cell in unsafe and not plain


def test_much_of_what_hems_the_route_in_takes_a_rule_to_see(game, unsafe):
    fence = {other for cell in game.path(BOOK.route) for other in beside(game, cell) if other in unsafe}
    assert sum(deceives(game, unsafe, cell) for cell in fence) > 0.4 * len(fence)


def test_false_trails_run_deep_and_end_on_a_rule(game, unsafe):
    depths = dict.fromkeys(game.path(BOOK.route), 0)
    pending, tips = list(depths), []
    for cell in pending:
        onward = [other for other in beside(game, cell) if other not in unsafe and other not in depths]
        depths |= {other: depths[cell] + (other not in game.rooms) for other in onward}
        pending += onward
        tips += [cell] if not onward and depths[cell] >= 6 else []
    assert len(tips) > 0.4 * len(BOOK.pages)
    assert max(depths.values()) >= 12
    assert sum(any(deceives(game, unsafe, other) for other in beside(game, tip)) for tip in tips) > 0.7 * len(tips)


@pytest.mark.parametrize("first_page", [2, 3], ids=["leaf edge", "spine"])
def test_effects_cross_from_page_to_page(first_page, unsafe):
    """Tearing the book into spreads cuts every leaf's edge, and tearing it into leaves cuts every spine."""
    changed = []
    for page in range(first_page, 25, 2):
        if not any("titan" in row for near in BOOK.pages[max(0, page - 5) : page + 3] for row in near):
            part = Game(BOOK.excerpt(range(page, page + 2)), lenient=True)
            offset = (page - 2) * BOOK.rows * BOOK.columns
            alone = {cell + offset for cell in part.unsafe_cells(part.opening)}
            changed.append(alone != {cell for cell in unsafe if 0 <= cell - offset < part.strip.size})
    assert sum(changed) > len(changed) / 3
