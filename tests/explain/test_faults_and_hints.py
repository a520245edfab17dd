"""Broken `route:` lines, near misses and hints, on tiny drawn books."""

import re

import pytest

import couloir
from couloir.explain.explainer import Explainer
from couloir.explain.faults import route_faults
from couloir.explain.hints import hint, hint_with
from drawn import read_drawing, read_walk


def book_of(drawing, route=""):
    words = " ".join("..." if cell.endswith("...") else cell for cell in read_walk(route))
    return couloir.parse(read_drawing(drawing)[0] + (f"route: {words}\n" if route else ""))


def faults_of(drawing, route):
    return route_faults(Explainer(book_of(drawing, route)))


def summary(faults):
    return [(fault.kind, fault.index, str(fault.cells[-1]), fault.explanation.causes[0].rule) for fault in faults]


def test_a_winning_route_has_no_fault():
    assert faults_of("entrance . . exit", "2:A1 ... D1") == ()


def test_every_broken_step_is_listed():
    faults = faults_of("entrance troll . spikes . . exit", "2:A1 B1 C1 D1 E1 G1")
    assert summary(faults) == [("step", 1, "2:B1", 1), ("step", 3, "2:D1", 14), ("step", 5, "2:G1", "walking")]


def test_a_wrong_start_a_gap_and_a_wrong_end_are_faults():
    faults = faults_of("entrance . # . exit", "2:B1 ... D1")
    assert [fault[:3] for fault in summary(faults)] == [("start", 0, "2:B1"), ("gap", 2, "2:D1"), ("end", 2, "2:D1")]


def test_a_weapon_on_a_broken_step_still_fires():
    faults = faults_of("entrance bow . . . . troll exit\n. lava . . . . . .", "2:A1 B1 ... G1 H1")
    assert summary(faults) == [("step", 1, "2:B1", 17)]


def test_a_walker_put_on_a_troll_is_not_disguised_as_one():
    assert summary(faults_of("entrance troll troll exit", "2:A1 B1 C1 D1")) == [
        ("step", 1, "2:B1", 1),
        ("step", 2, "2:C1", 1),
    ]


def test_a_failed_sneak_is_one_fault_and_the_walker_sneaks_on():
    faults = faults_of("entrance mask troll troll exit\n. . lava . .", "2:A1 B1 C1 D1 E1")
    assert summary(faults) == [("step", 2, "2:C1", 24)]


def test_a_budget_runs_out_once_and_hides_no_later_fault():
    faults = faults_of("rules: jungle\nset: movement=2\nentrance . . . troll . exit", "2:A1 B1 C1 D1 E1 F1 G1")
    assert summary(faults) == [("step", 3, "2:D1", "jungle"), ("step", 4, "2:E1", 1)]


@pytest.mark.parametrize(
    ("drawing", "route", "cells", "words"),
    [
        (
            "entrance bow . . . troll . exit",
            "2:A1 ... E1 F1 G1 H1",
            "2:B1 G1 F1",
            "lands on 2:G1, one cell past the Troll",
        ),
        ("entrance bow . . . . . troll exit", "2:A1 ... G1 H1 I1", "2:B1 G1 H1", "one cell short of the Troll"),
        ("bow entrance . . . troll exit", "2:B1 ... E1 F1 G1", "2:A1 F1 F1", "has not been there yet"),
        ("entrance molotov . . zombie exit", "2:A1 ... D1 E1 F1", "2:B1 D1 E1", "one cell from the Zombie"),
        ("entrance shadow exit\ntorch . #", "2:A1 B1 C1", "2:A2 A1 B1", "one cell from the Shadow"),
        ("entrance sword | . . | dragon exit", "2:A1 ... 3:B1 4:A1 B1", "2:B1 B1 4:A1", "one page too far"),
    ],
)
def test_a_near_miss_gives_the_tool_where_it_lands_and_what_it_missed(drawing, route, cells, words):
    [fault] = faults_of(drawing, route)
    [miss] = fault.near_misses
    assert [str(cell) for cell in (miss.tool, miss.lands, miss.wanted)] == read_walk(cells)
    assert words in miss.cause.text


def test_a_broken_route_is_told_with_its_page_and_each_near_miss_once(couloir_command, tmp_path):
    book = book_of("entrance bow . . wolf wolf . exit", "2:A1 B1 C1 D1 E1 F1 G1 H1")
    couloir.save(book, path := tmp_path / "a.book")
    text, data = couloir_command("check", path).out, couloir_command("check", path, "--json").data["route_faults"]
    assert text.count("the arrow from 2:B1 lands on 2:G1, one cell past the pack at 2:F1 (rule 22)") == 1
    assert ">wolf >wolf" in text
    assert [(fault["move"], fault["cells"]) for fault in data] == [(4, ["2:D1", "2:E1"]), (5, ["2:E1", "2:F1"])]


FETCH = "bow entrance . . . troll exit"
ONE_WAY = ". chasm bridge entrance exit"


def test_each_level_gives_away_one_thing_more():
    texts = [hint(book_of(FETCH), read_walk("2:B1 C1"), level).hint for level in (1, 2, 3)]
    assert texts[0] == "You can still win, by turning back. Look at page 2."
    assert texts[1] == f"{texts[0]} Think of rule 22: the Bow."
    assert texts[2].startswith(f"{texts[1]} Make for 2:A1, starting with 2:B1.")


def test_a_reader_who_follows_the_hints_reaches_the_exit():
    explainer = Explainer(book_of("bow entrance . . . troll | . shadow . . . exit\n# . . . . # | . torch . . . ."))
    walk = ["2:B1"]
    while (told := hint_with(explainer, walk, level=3)).cell:
        walk.append(re.search(r"(?:Move to|starting with) (\S+)\.", told.hint)[1])
        assert len(walk) < 20
    assert (walk[-1], told.hint) == ("3:F1", "You have reached the Exit.")


def test_a_lost_reader_is_led_to_the_move_that_lost():
    hints = [hint(book_of(ONE_WAY), read_walk("2:D1 C1 A1"), level) for level in (1, 2, 3)]
    assert [(each.can_win, each.page, each.rule, each.mistake_number) for each in hints[:2]] == [
        (False, 2, None, 2),
        (False, 2, 15, 2),
    ]
    assert ["2:A1" in each.hint for each in hints] == [False, False, True]


BOAT = "rules: jungle\nset: movement=8\nentrance jungle . deep exit\n# # boat # #"
STARVING = "rules: hexcrawl\nset: food=0\nrations entrance . . . exit"


@pytest.mark.parametrize(
    ("drawing", "walk", "thing"),
    [
        ("sword entrance bridge chasm . dragon exit", "2:B1 C1 E1", "the Sword from 2:A1"),
        ("rules: jungle\nboat entrance bridge chasm . deep exit", "2:B1 C1 E1", "the Boat from 2:A1"),
        ("rules: jungle\nset: movement=7\nboat entrance . . . deep exit", "2:B1 C1 D1", "the Boat from 2:A1"),
        (STARVING, "2:B1 C1 D1", "the Rations from 2:A1"),
    ],
)
def test_a_lost_reader_is_told_what_they_missed_before_being_told_where(drawing, walk, thing):
    texts = [hint(book_of(drawing), read_walk(walk), level).hint for level in (1, 2, 3)]
    name, _from, cell = thing.rpartition(" from ")
    assert [(f"You missed {name}." in text, cell in text) for text in texts] == [(0, 0), (1, 0), (1, 1)]
    assert f"With {thing}, you could still have won." in texts[2]


@pytest.mark.parametrize(
    ("drawing", "walk"),
    [
        ("rules: jungle\nset: movement=6\n. entrance . . boat shallows shallows exit", "2:B1 A1"),
        (
            "sword chasm bridge entrance\nbridge # # .\nchasm # # .\n. . chasm bridge\ndragon # # #\nexit # # #",
            "2:D1 D2 D3 D4 B4",
        ),
    ],
)
def test_a_thing_is_blamed_only_if_fetching_it_before_the_mistake_would_have_won(drawing, walk):
    told = hint(book_of(drawing), read_walk(walk), 3)
    assert (told.hint.startswith("You can no longer win"), "missed" in told.hint) == (True, False)


def test_a_thing_that_would_not_have_helped_is_not_blamed():
    told = hint(book_of("exit dragon sword entrance bridge chasm ."), read_walk("2:D1 E1 G1"), 3)
    assert (told.can_win, "Sword" in told.hint) == (False, False)


def test_a_hint_names_the_thing_to_fetch_and_the_cost_of_the_whole_way():
    told = hint(book_of(BOAT), level=3).hint
    assert "Look for the Boat." in told
    assert "Getting there costs 4, and you have 8 (movement)." in told


def test_a_reader_who_has_overspent_is_told_what_the_rest_would_cost():
    told = hint(book_of(BOAT), read_walk("2:A1 B1 A1"), 3).hint
    assert "From 2:A1 the cheapest walk to the Exit costs 7, and you had 5 (movement)." in told


@pytest.mark.parametrize("walk", ["2:B1 2:C1 2:D1 2:E1 2:F1 2:G1", "2:B1 ... 2:E1 2:F1 ... 2:G1"])
def test_a_fatal_step_says_which_rule_killed(walk):
    told = hint(book_of(FETCH), walk.split())
    assert (told.can_win, told.rule, told.mistake_number) == (False, 1, 4)
    assert "2:F1 is deadly: Troll, a villain (rule 1)" in told.hint


def test_the_reader_is_not_blamed_for_a_book_that_nobody_wins():
    told = hint(book_of("entrance . # exit"), read_walk("2:A1 B1"))
    assert (told.can_win, told.mistake) == (False, None)


def test_the_command_holds_back_in_json_what_the_level_holds_back(couloir_command, tmp_path):
    path = tmp_path / "a.book"
    path.write_text(f"page 2\n{ONE_WAY}\n")
    walk = ["--after", "2:D1", "2:C1", "2:A1", "--json"]
    assert "2:A1" not in couloir_command("hint", path, *walk).out
    assert couloir_command("hint", path, *walk, "--level", "3").data["mistake"] == {
        "move": 2,
        "cells": ["2:C1", "2:A1"],
    }
    assert couloir_command("hint", path, "--after", "2:A1").status == 2


def test_a_walk_that_goes_on_past_the_exit_is_bad_input():
    with pytest.raises(couloir.InputError, match="cannot go on to 2:B1"):
        hint(book_of("entrance . exit"), read_walk("2:A1 B1 C1 B1"))


def gap_causes(drawing, route):
    [fault] = couloir.check(book_of(drawing, route), explain=True).route_faults
    assert fault.kind == "gap"
    return [cause.text for cause in fault.explanation.causes[1:]]


def test_a_gap_that_cannot_be_filled_names_what_is_in_the_way():
    assert gap_causes("entrance . ogre . exit", "2:A1 ... E1") == ["2:C1 is deadly: Ogre, a villain"]


def test_a_weapon_inside_a_barred_gap_still_fires():
    assert len(gap_causes("entrance # bow . . . . troll exit", "2:A1 ... G1 H1 I1")) == 1


def test_a_gap_that_is_too_dear_gives_its_cost_and_what_is_left():
    drawing = "rules: jungle\nset: movement=6\nentrance thicket . . . exit"
    [cause] = gap_causes(drawing, "2:A1 ... C1 ... F1")
    assert cause.startswith("the cheapest walk there costs 3, and by then you have 1 (")
