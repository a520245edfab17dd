import pytest

from couloir import Cell, InputError, parse
from couloir.web.play import step
from couloir.web.reasons import hint_for


def walked(text, directions):
    book = parse(text)
    game = step(book, [], None, "")
    for direction in directions.split():
        game = step(book, game["walk"], None, direction)
    return game


def said(game):
    return " ".join(cause["text"] for cause in game["causes"])


def test_a_fatal_step_names_its_rule_and_is_not_part_of_the_walk():
    game = walked("page 2\nentrance . lava exit", "right")
    assert (game["outcome"], game["fatal"], game["walk"]) == ("dead", "2:B1", ["2:A1"])
    assert "rule 17" in said(game)


def test_a_weapon_that_makes_its_own_cell_deadly_kills():
    # The arrow kills the last Wolf. The pack of five attacked below, and the pack of four attacks to its left.
    game = walked("page 2\nentrance bow wolf wolf wolf wolf wolf exit", "right")
    assert (game["outcome"], game["fatal"]) == ("dead", "2:B1")


@pytest.mark.parametrize("direction", ["right", "left", "up-left"])
def test_a_wall_or_an_edge_does_no_harm(direction):
    game = walked("page 2\nentrance wall exit", direction)
    assert (game["outcome"], game["walk"]) == ("refused", ["2:A1"])


def test_a_far_cell_keeps_its_secret():
    book = parse("page 2\nentrance . troll . exit")
    assert step(book, [], Cell(2, 3, 1), "") == step(book, [], Cell(2, 4, 1), "")


def test_an_arrow_key_jumps_from_a_bridge():
    assert walked("page 2\nentrance bridge chasm exit", "right right")["outcome"] == "won"


def test_a_move_that_no_arrow_makes_is_offered():
    game = walked("page 1\nentrance tunnel\nwall wall\npage 2\nwall wall\nexit tunnel", "right")
    assert [leap["cell"] for leap in game["leaps"]] == ["2:B2"]


def test_the_inventory_follows_the_walk():
    text = "page 2\nentrance sword dragon exit"
    assert [thing["name"] for thing in walked(text, "right")["carried"]] == ["sword"]
    assert walked(text, "right right")["removed"] == ["2:B1", "2:C1"]


def test_a_budget_is_shown_and_stops_the_walker_without_killing():
    game = walked("rules: jungle\nset: movement=3\npage 2\nentrance jungle jungle exit", "right right")
    assert (game["outcome"], [counter["value"] for counter in game["counters"]]) == ("refused", ["1"])


def test_a_walk_is_kept_as_far_as_an_edited_book_allows():
    assert step(parse("page 2\nentrance . wall exit"), ["2:A1", "2:B1", "2:C1", "9:A1"], None, "")["walk"] == [
        "2:A1",
        "2:B1",
    ]


def test_a_book_without_ends_cannot_be_played():
    with pytest.raises(InputError, match="no Entrance"):
        walked("page 2\n. exit", "")


def test_only_the_last_hint_says_where_the_reader_went_wrong():
    book = parse("page 2\nexit entrance bridge chasm moss")
    walk = tuple(map(Cell.parse, ["2:B1", "2:C1", "2:E1"]))
    hints = [hint_for(book, walk, level) for level in (1, 2, 3)]
    assert [(hint["canWin"], hint["keep"]) for hint in hints] == [(False, None), (False, None), (False, 2)]
