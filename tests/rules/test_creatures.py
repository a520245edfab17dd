"""Rules 1 to 6: villains, weaklings, Rats, Wolves, Mimics and Mages."""

import pytest

from drawn import assert_board


def test_every_villain_is_deadly():
    assert_board("""
        skeleton! mummy!  witch! ogre!   troll!  demon! cyclops!
        minotaur! spider! snake! zombie! medusa! ghost! dragon!
    """)


def test_every_weakling_is_safe():
    assert_board("""
        goblin imp brigand thief disciple kobold
    """)


def test_nine_rats_on_a_spread_are_safe():
    assert_board("""
        rat rat rat | rat rat .
        rat .   rat | .   rat rat
    """)


def test_ten_rats_on_a_spread_are_deadly():
    assert_board("""
        rat! rat! rat! | rat! rat! .    | rat . .
        rat! .    rat! | rat! rat! rat! | .   . .
    """)


def test_rats_on_the_two_faces_of_a_leaf_do_not_add_up():
    assert_board(
        """
        rat rat rat | rat rat rat
        rat rat rat | rat rat rat
        """,
        first=3,
    )


def test_wolves_that_meet_only_at_a_corner_are_safe():
    assert_board("""
        wolf .
        .    wolf
    """)


def test_two_wolves_are_deadly_but_attack_nothing():
    assert_board("""
        . .     .     .
        . wolf! wolf! .
        . .     .     .
    """)


def test_three_wolves_attack_to_the_right():
    assert_board("""
        . .     .       .
        . wolf! rubble! .
        . wolf! wolf!   thief!
        . .     .       .
    """)


def test_four_wolves_attack_to_the_left():
    assert_board("""
        .       .     .     .
        rubble! wolf! wolf! .
        moss!   wolf! wolf! .
        .       .     .     .
    """)


def test_five_wolves_attack_downward():
    assert_board("""
        .       .       .     .
        wolf!   wolf!   wolf! .
        wolf!   kobold! wolf! .
        goblin! .       moss! .
    """)


def test_six_wolves_attack_upward():
    assert_board("""
        .     rubble! thief! .       .
        .!    wolf!   wolf!  kobold! .
        wolf! wolf!   wolf!  wolf!   .
        .     .       .      .       .
    """)


@pytest.mark.parametrize("first", [2, 3])
def test_a_pack_forms_and_attacks_over_the_spine_and_round_the_leaf_edge(first):
    assert_board(
        """
        . wolf! | wolf! .!
        . wolf! | .!    .
        """,
        first=first,
    )


def test_a_mimic_copies_the_creature_on_its_spine_side():
    assert_board("""
        troll! mimic goblin mimic! ogre! | ogre! mimic! goblin mimic troll!
    """)


def test_a_chain_of_mimics_takes_the_creature_at_its_end():
    assert_board(
        """
        dragon! mimic! mimic!
        rubble  mimic  .
        thief   mimic  gold!
        """,
        first=3,
    )


def test_a_mimic_copies_across_the_spine():
    assert_board("""
        mimic! mimic! | troll! .
        .      troll! | mimic! mimic!
    """)


def test_mimics_that_face_each_other_stay_harmless():
    assert_board("""
        troll! mimic | mimic troll!
    """)


def test_a_mimic_copies_neither_terrain_nor_objects_nor_a_missing_page():
    assert_board("""
        mimic  spikes!
        mimic  #
        mimic  shadow!
        troll! mimic
    """)


def test_a_mimicked_wolf_joins_the_pack():
    assert_board("""
        mimic! wolf! wolf! .!
    """)


def test_a_mimicked_rat_is_the_tenth():
    assert_board("""
        mimic! rat! rat! rat! rat!
        rat!   rat! rat! rat! rat!
    """)


def test_a_mage_calms_the_ghosts_of_its_page_only():
    assert_board("""
        ghost ghost  rubble | ghost! . .
        ghost troll! mage   | .      . .
    """)


def test_a_mage_beside_a_scroll_is_deadly_and_still_calms_ghosts():
    assert_board("""
        mage! .       ghost
        .     scroll! .
    """)
