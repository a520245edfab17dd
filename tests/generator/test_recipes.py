"""Every recipe, laid alone in an empty place, does what its drawing says."""

from dataclasses import replace

import pytest

import couloir
from couloir import Book, Cell
from couloir.generator.named_rules import PLAIN_TILES, book_rules, groups, members
from couloir.generator.recipe import ANY_TILE, NUMBER, PLACED_USES, Claim, recipes, spot_of
from couloir.rules.rulebook import load_rulebook

RULES = book_rules()
SIDE = 19
DRAWN = [recipe for use in PLACED_USES for recipe in recipes()[use] if NUMBER not in recipe.draw]


def placed(recipe, shape):
    """The shape's cells, on a left or right page as it asks, and over a leaf's edge if it must cross one."""
    page = 3 if shape.side == "right" or recipe.across else 2
    rightmost = max(spot.right for spot in shape.spots)
    column = SIDE + 1 - rightmost if recipe.across else 10
    cells = {}
    for spot in shape.spots:
        pages_on, index = divmod(column + spot.right - 1, SIDE)
        cells[Cell(page + pages_on, index + 1, 10 + spot.down)] = spot
    return cells | {Cell(page, index + 1, 1): spot_of(word) for index, word in enumerate(recipe.scatter.split())}


@pytest.mark.slow
@pytest.mark.parametrize("recipe", DRAWN, ids=lambda recipe: f"{recipe.use} {' '.join(recipe.draw.split())}")
def test_a_recipe_gives_the_statuses_that_it_draws(recipe):
    shapes = [shape for shape in recipe.shapes if not recipe.across or any(spot.right for spot in shape.spots)]
    shape = shapes[-1]
    cells = placed(recipe, shape)
    tiles = {cell: members(spot.word)[0] for cell, spot in cells.items() if spot.word != ANY_TILE}
    book = Book(2, ((("floor",) * SIDE,) * SIDE,) * (3 if recipe.across else 2)).with_tiles(tiles)
    statuses = couloir.board(replace(book, local_rules=((2, recipe.local),) if recipe.local else ())).cells
    drawn = {cell: spot.claim is Claim.SAFE for cell, spot in cells.items() if cell in tiles}
    assert {cell: statuses[cell] == "safe" for cell in drawn} == drawn
    # Every cell that it makes unsafe is in the drawing, so no path is laid through one.
    assert {cell for cell, status in statuses.items() if status != "safe"} <= set(cells)


def test_the_palette_has_every_tile_of_the_game_once():
    named = [tile for rule in RULES.values() for tile in rule.tiles] + list(PLAIN_TILES)
    assert sorted(named) == sorted(load_rulebook().tiles)


def test_the_palette_numbers_the_twenty_five_rules():
    assert sorted(rule.number for rule in RULES.values() if rule.number) == list(range(1, 26))


def test_classes_of_tiles_come_from_the_rules():
    assert members("@pit") == ("chasm", "spikes", "swamp")
    assert members("@prey") == ("brigand", "disciple", "thief")
    assert (RULES["melee"].number, RULES["melee"].tiles) == (7, ("dwarf", "orc"))


def test_recipes_name_only_real_rules_and_tiles():
    every = [recipe for group in recipes().values() for recipe in group]
    words = {spot.word for recipe in every for spot in recipe.shapes[0].spots} - {ANY_TILE, NUMBER}
    words |= {f"@{group}" for group in groups()}
    assert {tile for word in words for tile in members(word)} - {NUMBER} <= set(load_rulebook().tiles)
    assert {recipe.rule for recipe in every} <= set(RULES)


def test_an_easy_book_has_a_recipe_for_every_rule():
    easy = {recipe.rule for use in (*PLACED_USES, "landmark") for recipe in recipes()[use] if recipe.level == 1}
    assert {name for name, rule in RULES.items() if not rule.basic} <= easy
