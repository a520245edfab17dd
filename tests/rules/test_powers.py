"""Rules 10 to 13: the Oracle, the Reaper, the Titan and Chuck."""

import pytest

from drawn import assert_board


def test_four_hostile_neighbours_make_an_oracle_shelter_all_but_walls():
    assert_board("""
        ogre   rubble   troll  troll!
        #      oracle   demon  .
        spikes skeleton rubble .
    """)


def test_three_hostile_neighbours_are_not_enough():
    assert_board("""
        ogre! rubble troll!
        moss  oracle rubble
        floor demon! moss
    """)


def test_a_weakling_in_a_danger_zone_is_not_one_of_the_four():
    assert_board("""
        ogre!  troll! .       .!
        demon! oracle goblin! lava!
    """)


@pytest.mark.parametrize("first", [2, 3])
def test_an_oracle_shelters_over_the_spine_and_round_the_leaf_edge(first):
    assert_board(
        """
        . ogre   | troll .
        . oracle | demon troll!
        . ogre   | swamp .
        """,
        first=first,
    )


def test_a_mimicked_oracle_shelters_her_own_ring():
    assert_board("""
        ogre  troll .      spikes!
        demon mimic oracle spikes!
        ogre  swamp .      spikes!
    """)


def test_a_sheltered_creature_still_acts_on_other_cells():
    assert_board("""
        ogre troll  .       .
        ogre oracle vampire thief!
    """)


def test_sheltered_lava_still_burns_outside_the_shelter():
    assert_board("""
        ogre troll  .    .
        ogre oracle lava .!
        ogre .      .    .
    """)


def test_a_reaper_endangers_two_rows_and_two_columns():
    assert_board("""
        . .  .       .       .  .  .
        . .! .!      .!      .! .! .
        . .! goblin! .!      .! .! .
        . .! .!      reaper! #  .! .
        . .! .!      .!      .! .! .
        . .! .!      .!      .! .! .
        . .  .       .       .  .  .
    """)


def test_a_reaper_reaches_over_the_spine_and_round_the_leaf_edge():
    assert_board("""
        . .! | .! reaper! | .! .! | . .
    """)


def test_an_oracle_stands_safe_beside_a_reaper():
    assert_board("""
        reaper! oracle .! .
    """)


def test_a_titan_blocks_three_rows_on_three_spreads():
    assert_board(
        """
        . | .  | .      | .  | .      | .  | .  | .
        . | .# | .#     | .# | .#     | .# | .# | .
        . | .# | troll# | .# | titan# | .# | .# | .
        . | .# | .#     | .# | .#     | .# | .# | .
        . | .  | .      | .  | .      | .  | .  | .
        """,
        first=1,
    )


def test_a_crushed_titan_has_no_band():
    assert_board("""
        giant! titan giant!
        .      .     .
    """)


def test_a_band_stops_light():
    assert_board("""
        torch
        .#
        titan#
        .#
        shadow!
    """)


def test_an_oracle_shelters_band_cells():
    assert_board("""
        titan# .# ogre troll  .
        .#     .# ogre oracle .
        .      .  ogre .      spikes
    """)


def test_a_creature_in_a_band_still_acts():
    assert_board("""
        titan# .#
        .#     vampire#
        .      thief!
    """)


def test_chuck_makes_his_own_page_safe_and_no_other():
    assert_board("""
        troll lava  spikes | troll! . .
        wall  chuck shadow | #      . .
    """)


def test_dangers_on_the_page_of_chuck_still_reach_the_next_page():
    assert_board("""
        chuck lava | .! .
    """)


def test_chuck_opens_a_band_on_his_page():
    assert_board("""
        titan# .# | . chuck
    """)


def test_a_mimicked_chuck_shelters_the_page_of_the_mimic():
    assert_board("""
        troll mimic | chuck troll | troll! .
    """)
