"""Rules 20 and 21, and the local rule of the Medusa and the Mirror."""

import pytest

from drawn import assert_board, assert_walks


def test_objects_are_safe():
    assert_board("""
        gold gem     scroll torch   bow      sword
        mask molotov mirror bazooka epilator excalibur
    """)


def test_a_thief_traps_the_treasure_that_he_touches():
    assert_board("""
        gold! thief rubble  gold
        gem   gem!  brigand gem
    """)


@pytest.mark.parametrize("first", [2, 3])
def test_a_thief_and_a_mage_reach_over_the_spine_and_round_the_leaf_edge(first):
    assert_board(
        """
        . thief | gold!   .
        . mage! | .       .
        . .     | scroll! .
        """,
        first=first,
    )


def test_a_scroll_outside_the_ring_of_a_mage_is_safe():
    assert_board("""
        scroll! mage! moss scroll
    """)


def test_light_passes_creatures_and_changes_only_shadows():
    assert_board("""
        torch  troll!  rubble gold shadow
        .      shadow! .      .    .
        shadow .       .      .    .
    """)


def test_a_wall_stops_light():
    assert_board("""
        torch troll! # rubble shadow!
    """)


def test_light_crosses_the_spine_but_not_the_leaf_edge():
    assert_board("""
        shadow torch | . shadow | shadow! .
    """)


def test_a_sheltered_wall_still_stops_light():
    assert_board("""
        torch wall chuck | shadow! . .
    """)


def test_a_medusa_petrifies_her_lines_up_to_a_wall():
    assert_board("""
        rule: medusa
        .        goblin# .    . .     .
        brigand# medusa! imp# # thief .
        kobold   troll#  .    . .     .
    """)


def test_a_medusa_petrifies_only_on_a_spread_with_the_local_rule():
    assert_board("""
        rule: medusa
        imp# . | medusa! imp# | imp medusa!
    """)


def test_a_mirror_turns_the_medusa_to_stone_and_spares_everyone():
    assert_board("""
        rule: medusa
        .      mirror .
        goblin medusa imp
        .      troll! .
    """)


def test_a_mirror_behind_a_wall_is_no_help():
    assert_board("""
        rule: medusa
        goblin# medusa! # mirror
    """)


def test_a_mirror_does_nothing_without_the_local_rule():
    assert_board("""
        medusa! mirror
    """)


def test_a_medusa_spares_medusas_and_the_immune():
    assert_board("""
        rule: medusa
        medusa! medusa! boss! oracle imp#
    """)


def test_a_statue_has_lost_its_power_but_does_not_stop_the_gaze():
    assert_board("""
        rule: medusa
        medusa! vampire# reaper# wolf#
        .       thief    .       wolf
    """)


def test_a_petrified_giant_has_already_crushed():
    assert_board("""
        rule: medusa
        giant#  troll giant!
        medusa! .     .
    """)


def test_a_crushed_creature_leaves_no_statue():
    assert_board("""
        rule: medusa
        giant! troll   giant!
        .      medusa! .
    """)


def test_a_medusa_in_a_band_sees_nothing():
    assert_board("""
        rule: medusa
        titan# .#
        .#     medusa#
        .      goblin
    """)


def test_a_bridge_does_not_jump_a_statue():
    assert_walks(
        """
        rule: medusa
        entrance bridge goblin# .
        .        .      medusa! .
        """,
        illegal=["2:A1 B1 D1"],
    )
