"""The flagship, as the generator makes it, reads like a designed book."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import couloir
from couloir.analysis.decision import decide
from couloir.asp.rulebook import load_rulebook
from couloir.game.game import Game
from couloir.generator.palette import RULES
from couloir.search.finder import Finder

BOOK = couloir.load(Path(__file__).parents[2] / "instances" / "flagship.book")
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


@pytest.mark.parametrize("rule", MISREADINGS)
def test_a_reader_who_ignores_a_rule_loses_the_route_or_finds_a_false_one(rule):
    tiles, taken_for = MISREADINGS[rule]
    misread = Game(BOOK.with_tiles({cell: taken_for for cell in BOOK.cells() if BOOK.tile(cell) in tiles.split()}))
    route = misread.path(BOOK.route)
    assert not misread.wins(route) or decide(Finder.of_wins(misread), route).verdict == "several"


def test_the_set_pieces_are_those_of_the_rulebook():
    counts = {tile: TILES[tile] for tile in ("titan", "chuck", "boss", "bazooka", "epilator", "excalibur")}
    assert counts == {"titan": 2, "chuck": 4, "boss": 1, "bazooka": 1, "epilator": 1, "excalibur": 1}
    assert [cell.page for cell in BOOK.route if BOOK.tile(cell) == "boss"] == [52]
    assert {"bazooka", "epilator", "excalibur"} <= set(map(BOOK.tile, BOOK.required))
    assert [name for _page, name in BOOK.local_rules] == ["medusa"]
    assert len(BOOK.required) <= 12


def test_pages_are_varied_and_walls_are_few():
    assert min(len({tile for row in page for tile in row}) for page in BOOK.pages) >= 12
    assert TILES["wall"] < 0.03 * TILES.total()
    assert max(TILES.values()) < 0.1 * TILES.total()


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


def test_most_of_what_hems_the_route_in_takes_a_rule_to_see(game, unsafe):
    fence = {other for cell in game.path(BOOK.route) for other in beside(game, cell) if other in unsafe}
    assert sum(deceives(game, unsafe, cell) for cell in fence) > 0.5 * len(fence)


def test_false_trails_run_deep_and_end_on_a_rule(game, unsafe):
    depths = dict.fromkeys(game.path(BOOK.route), 0)
    pending, tips = list(depths), []
    for cell in pending:
        onward = [other for other in beside(game, cell) if other not in unsafe and other not in depths]
        depths |= {other: depths[cell] + (other not in game.rooms) for other in onward}
        pending += onward
        tips += [cell] if not onward and depths[cell] >= 6 else []
    assert len(tips) > 0.8 * len(BOOK.pages)
    assert max(depths.values()) >= 15
    assert sum(any(deceives(game, unsafe, other) for other in beside(game, tip)) for tip in tips) > 0.8 * len(tips)


@pytest.mark.parametrize("first_page", [2, 3], ids=["leaf edge", "spine"])
def test_effects_cross_from_page_to_page(first_page, unsafe):
    """Tearing the book into spreads cuts every leaf's edge, and tearing it into leaves cuts every spine."""
    changed = 0
    for page in range(first_page, 42, 2):
        part = Game(replace(BOOK, first_page=page, pages=BOOK.pages[page - 2 : page], local_rules=()), lenient=True)
        if not any("titan" in row for near in BOOK.pages[max(0, page - 7) : page + 5] for row in near):
            offset = (page - 2) * BOOK.rows * BOOK.columns
            alone = {cell + offset for cell in part.unsafe_cells(part.opening)}
            changed += alone != {cell for cell in unsafe if 0 <= cell - offset < part.strip.size}
    assert changed >= 7
