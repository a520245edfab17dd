"""Faults that the last check would catch, but at the price of a whole new attempt, are caught where they arise."""

from dataclasses import replace
from itertools import pairwise

import pytest

import couloir
from couloir.game.game import Game
from couloir.generator.audit import Audit, mismatches
from couloir.generator.dice import Dice
from couloir.generator.groundwork import groundwork, routes_for
from couloir.generator.large_features import sketch
from couloir.generator.layout import Forest, Lattice, Layout, Piece
from couloir.generator.palette import Palette
from couloir.generator.recipe import Claim
from couloir.generator.request import blank_draft, request_for


@pytest.mark.parametrize("seed", range(2))
def test_landmarks_leave_a_way_through(seed):
    request = request_for(blank_draft(48, 5, 4), "medium", None, (), False)
    grid, dice = Lattice.of(request.draft), Dice(str(seed))
    palette = Palette(request, dice)
    drawn = sketch(request, grid, palette, dice, with_landmarks=True)
    route = next(routes_for(request, drawn, grid, palette, dice))
    assert couloir.check(Layout(groundwork(request.draft, drawn.tiles, route, grid, palette)).book()).ok
    assert {rule for rule, _cell in drawn.landmarks} == {"titan", "chuck", "oracle", "reaper", "tunnel"}


@pytest.mark.parametrize(("rows", "columns"), [(5, 5), (7, 7), (12, 6)])
def test_a_hard_route_goes_back_a_spread_once_in_six_pages(rows, columns):
    request = request_for(blank_draft(12, rows, columns), "hard", (), (), False)
    grid, dice = Lattice.of(request.draft), Dice("")
    palette = Palette(request, dice)
    route = next(routes_for(request, sketch(request, grid, palette, dice, with_landmarks=True), grid, palette, dice))
    assert sum(grid.spread(after) < grid.spread(before) for before, after in pairwise(route)) >= 2


@pytest.mark.slow
def test_a_return_among_hexagons_does_not_touch_itself():
    draft = replace(blank_draft(6, 6, 6), house_rules=("hexcrawl",))
    request, grid, dice = request_for(draft, "hard", (), (), False), Lattice.of(draft), Dice("")
    (visit,) = sketch(request, grid, Palette(request, dice), dice, with_landmarks=True).visits
    assert Forest(grid).closes_loop(visit.cells) is None
    assert all(after in grid.touching[before] for before, after in pairwise(visit.cells))


def test_neighbouring_spreads_have_different_themes_and_every_rule_has_its_turn():
    themes = list(Palette(request_for(blank_draft(90, 7, 7), "medium", None, (), False), Dice("")).themes.values())
    assert {len(theme) for theme in themes} == {3}
    assert all(len(set(one) & set(other)) < 3 for one, other in pairwise(themes))
    assert len({rule for theme in themes for rule in theme}) >= 14


def corridor():
    """Two rows of nine, with the route along the top. Cell 2x is on the route, and 2x + 1 is below it."""
    draft = blank_draft(1, 2, 9)
    palette = Palette(request_for(draft, "medium", None, (), False))
    return Layout(groundwork(draft, ["entrance", *"?" * 15, "exit", "?"], range(0, 17, 2), Lattice.of(draft), palette))


def sword_for(dragon, fork):
    claims = {dragon: Claim.LATER, fork + 1: Claim.SAFE}
    return Piece(claims, {dragon: "dragon", fork + 1: "sword"}, detours=((fork, fork + 1),))


def faults_with(*pieces):
    layout = corridor()
    layout.reset(pieces)
    return mismatches(layout, Game(layout.book()))


def test_a_second_sword_is_a_needless_detour():
    assert faults_with(sword_for(6, 2)) == []
    assert faults_with(sword_for(6, 2), sword_for(14, 10)) == [11]


def test_a_weapon_on_the_way_makes_the_rest_of_a_detour_needless():
    claims = {14: Claim.LATER, 3: Claim.SAFE, 5: Claim.SAFE}
    fetch = Piece(claims, {14: "dragon", 5: "sword"}, detours=((2, 3, 5),))
    assert faults_with(fetch) == []
    assert faults_with(fetch, Piece({3: Claim.SAFE}, {3: "sword"})) == [5]


def test_a_decoy_may_not_do_the_work_of_the_real_weapon():
    assert faults_with(sword_for(14, 10), Piece({3: Claim.SAFE}, {3: "sword"})) == [3]


def test_a_piece_that_spoils_the_route_is_dropped_and_the_others_stay():
    layout = corridor()
    troll, lava = Piece({3: Claim.SHUT}, {3: "troll"}), Piece({13: Claim.SHUT}, {13: "lava"})
    audit = Audit(layout)
    layout.reset([troll, lava])
    audit.drop_faulty_pieces()
    assert layout.pieces == [troll]
