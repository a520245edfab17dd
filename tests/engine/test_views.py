"""A view is a game with some moves changed. It leaves its base alone, and any view can wrap any other."""

from random import Random

import pytest

import couloir
import random_books
from couloir.checking.check import check_with
from couloir.game.game import FREE, Game
from couloir.game.views import Forced, Shortened, WithRooms, well_stocked, without_counters
from couloir.solve.search.finder import Finder


def game_of(rows, *headers):
    return Game(couloir.parse("\n".join([*headers, "page 2", *rows.split("/")])))


def verdict(game):
    return check_with(Finder.of_wins(game)).verdict


def room(text):
    return couloir.parse(f"room: {text}\npage 2\nentrance . .\n. . exit").rooms


def test_a_shortened_game_with_food_is_searched_shortened():
    food = "counter(food, 0, 1). refills(0, 1, food, 1). spends(6, 7, food, 1)."
    game = Game(couloir.parse("page 2\nentrance . . . . . . exit"), facts=food)
    assert Finder.of_wins(game).find() == list(range(8))  # nothing that this works out may pass to the view
    assert Finder.of_wins(Shortened(game)).find() == [0, 1, 6, 7]


def test_a_shortened_hex_map_is_searched_without_the_cells_that_it_left_out():
    # Every move of hexcrawl takes time, so no corridor is shortened, and only what can't be reached is left out.
    game = game_of("entrance rations exit . .", "rules: hexcrawl")
    whole, short = Finder.of_wins(game).core.game, Finder.of_wins(Shortened(game)).core.game
    assert whole is not game  # the search starts from the well-stocked view
    assert [[move.target for move in each.moves_from(4)] for each in (whole, short)] == [[3], []]


def test_freezing_the_counters_lets_a_hex_map_be_shortened():
    game = game_of("entrance . . . exit", "rules: hexcrawl")
    assert len(Finder.of_wins(Shortened(game)).find()) == 5
    assert Finder.of_wins(Shortened(without_counters(game))).find() == [0, 3, 4]


def test_a_forced_step_opens_the_way_in_the_view_alone():
    game = game_of("entrance troll . exit")
    assert (verdict(Forced(game, [(0, 1)])), verdict(game)) == ("unique", "none")


def test_a_forced_step_is_paid_for_unless_the_counters_are_frozen():
    game = game_of("entrance quicksand mire exit", "rules: jungle", "set: movement=2")
    forced = Forced(game, [(0, 1), (1, 2)])
    assert verdict(forced) == verdict(without_counters(game)) == "none"
    assert verdict(without_counters(forced)) == "unique"


@pytest.mark.parametrize("rooms_first", [False, True])
def test_rooms_and_forced_steps_combine_in_either_order(rooms_first):
    game = game_of("entrance . troll/. . exit")
    steps = [tuple(game.path(["2:B1", "2:C1"]))]
    rooms = room("2:A1-B2")
    both = Forced(WithRooms(game, rooms), steps) if rooms_first else WithRooms(Forced(game, steps), rooms)
    assert (verdict(game), verdict(WithRooms(game, rooms)), verdict(both)) == ("several", "unique", "several")
    assert both.step(*steps[0], game.opening) == game.opening
    assert (both.passage(0, 1) == FREE, game.passage(0, 1) == FREE) == (True, False)


def test_a_shortened_game_keeps_the_rooms_of_its_base():
    game = game_of("entrance . wall/. . exit")
    assert (verdict(Shortened(game)), verdict(Shortened(WithRooms(game, room("2:A1-B2"))))) == ("several", "unique")


def test_a_well_stocked_walker_never_starves_but_still_runs_out_of_time():
    rows = "entrance . . . . . exit"
    starving = game_of(rows, "rules: hexcrawl", "set: food=0")
    late = game_of(rows, "rules: hexcrawl", "set: watches=5")
    path = list(range(7))
    assert [game.wins(path) for game in (starving, well_stocked(starving), well_stocked(late))] == [False, True, False]


@pytest.mark.parametrize("seed", range(6))
def test_shortening_keeps_the_verdict(seed):
    game = Game(couloir.parse(random_books.small_maze(Random(seed))))
    finder = Finder.of_wins(Shortened(game))
    path = finder.find()
    trace = finder.passages(finder.shrink(path)) if path else []
    assert ("none" if not path else "several" if trace and finder.bypass(trace, trace[0]) else "unique") == verdict(
        game
    )
