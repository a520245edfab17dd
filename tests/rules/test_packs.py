"""The two packs of house rules, at the edge of each budget."""

from drawn import assert_board, assert_routes, assert_walks


def test_a_jungle_move_costs_what_its_destination_costs():
    assert_walks(
        """
        rules: jungle
        set: movement=13
        entrance jungle thicket mire shallows . .
        """,
        legal=["2:A1 B1 C1 D1 E1 F1"],
        illegal=["2:A1 B1 C1 D1 E1 F1 G1"],
    )


def test_a_current_costs_a_half_along_it_and_more_against_it():
    assert_walks(
        """
        rules: jungle
        set: movement=5
        entrance weak-right strong-right
        .        weak-left  .
        """,
        legal=["2:A1 B1 C1 B1", "2:A1 B1 B2 B1"],
        illegal=["2:A1 B1 C1 B1 C1", "2:A1 A2 B2 A2"],
    )


def test_a_strong_current_is_safe_but_cannot_be_entered_against_its_flow():
    assert_walks(
        """
        rules: jungle
        set: aquatic=yes
        entrance strong-left
        .        .
        """,
        legal=["2:A1 A2 B2 B1"],
        illegal=["2:A1 B1"],
    )


def test_deep_water_takes_only_an_aquatic_walker_without_armour():
    assert_routes(
        """
        rules: jungle
        set: aquatic=yes
        entrance deep exit
        """,
        count=1,
    )
    assert_routes(
        """
        rules: jungle
        set: aquatic=yes
        set: armour=yes
        entrance deep exit
        """,
        count=0,
    )


def test_a_boat_crosses_any_water_for_one_point_at_most():
    assert_routes(
        """
        rules: jungle
        set: movement=4.5
        entrance boat deep strong-left weak-right exit
        """,
        count=1,
    )
    assert_routes(
        """
        rules: jungle
        set: movement=4
        entrance boat deep strong-left weak-right exit
        """,
        count=0,
    )


def test_a_molotov_burns_a_boat():
    assert_routes(
        """
        rules: jungle
        entrance molotov zombie! boat deep exit
        """,
        count=0,
    )


def test_a_jump_enters_a_current_in_its_own_direction():
    assert_walks(
        """
        rules: jungle
        entrance bridge chasm! strong-left
        .        bridge chasm! strong-right
        """,
        legal=["2:A1 B1 B2 D2"],
        illegal=["2:A1 B1 D1"],
    )


def test_jungle_is_opaque_and_quicksand_is_blocked_and_a_plant_reaches_two_cells():
    assert_board("""
        rules: jungle
        torch quicksand# shadow jungle shadow! . .! .! plant!
    """)


def test_a_hexagon_touches_six_others():
    assert_walks(
        """
        rules: hexcrawl
        . .        .
        . entrance .
        . .        .
        """,
        legal=["2:B2 B1 B2 C1 B2 A2 B2 C2 B2 B3 B2 C3"],
        illegal=["2:B2 A1", "2:B2 A3"],
    )


def test_a_day_that_ends_without_a_meal_needs_a_spare_slot():
    assert_walks(
        """
        rules: hexcrawl
        set: food=0
        entrance . rough . .
        """,
        illegal=["2:A1 B1 C1 D1"],
    )
    assert_walks(
        """
        rules: hexcrawl
        set: food=0
        set: slots=1
        entrance rough rough rough rough
        """,
        illegal=["2:A1 B1 C1 D1 E1"],
    )


def test_rations_come_after_the_meal_of_the_day_that_ends_on_them():
    assert_routes(
        """
        rules: hexcrawl
        set: food=0
        entrance rough . rations exit
        """,
        count=0,
    )
    assert_routes(
        """
        rules: hexcrawl
        set: food=0
        entrance rough rations rough exit
        """,
        count=1,
    )


def test_a_walk_may_end_on_the_last_watch_but_no_later():
    assert_routes(
        """
        rules: hexcrawl
        set: watches=3
        entrance rough exit
        """,
        count=1,
    )
    assert_routes(
        """
        rules: hexcrawl
        set: watches=2
        entrance rough exit
        """,
        count=0,
    )
