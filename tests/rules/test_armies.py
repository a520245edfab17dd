"""Rules 7 to 9: Orcs and Dwarves, Vampires and Giants."""

from drawn import assert_board


def test_orcs_and_dwarves_that_do_not_touch_are_deadly():
    assert_board("""
        orc! orc! .
        .    .    dwarf!
    """)


def test_the_smaller_side_of_a_melee_falls():
    assert_board("""
        orc! orc! orc! dwarf dwarf
    """)


def test_one_point_of_contact_brings_in_both_whole_groups():
    assert_board("""
        orc orc .      dwarf!
        .   orc dwarf! dwarf!
        .   .   .      dwarf!
    """)


def test_both_sides_fall_on_a_tie():
    assert_board("""
        orc orc dwarf dwarf
    """)


def test_a_melee_crosses_the_spine_and_the_leaf_edge():
    assert_board("""
        . orc | dwarf! dwarf! | orc .
    """)


def test_a_group_that_falls_still_fells_a_smaller_one():
    assert_board("""
        orc dwarf dwarf orc! orc! orc!
    """)


def test_a_vampire_turns_prey_until_something_else_breaks_the_chain():
    assert_board("""
        vampire! brigand! thief! swamp! disciple
    """)


def test_a_vampire_turns_neither_across_a_corner_nor_other_weaklings():
    assert_board("""
        vampire! goblin   thief
        imp      disciple .
    """)


def test_the_bite_crosses_the_spine_and_the_leaf_edge():
    assert_board("""
        vampire! thief! | disciple! brigand! | thief! .
    """)


def test_a_turned_thief_no_longer_guards_gold():
    assert_board("""
        vampire! thief! gold
    """)


def test_giants_crush_creatures_but_leave_terrain_and_objects():
    assert_board("""
        giant! mummy swamp! zombie gem shadow! giant! troll!
    """)


def test_giants_crush_along_a_column():
    assert_board("""
        giant! .
        troll  troll!
        giant! .
    """)


def test_giants_crush_over_the_spine_but_not_round_the_leaf_edge():
    assert_board("""
        giant! troll | troll giant! | troll! giant!
    """)


def test_a_giant_between_giants_is_not_crushed():
    assert_board("""
        giant! troll giant! troll giant!
    """)


def test_the_immune_are_not_crushed():
    assert_board("""
        giant! boss! 2 oracle troll giant!
    """)
    assert_board("""
        giant! troll | chuck giant
    """)


def test_a_mimicked_giant_crushes():
    assert_board("""
        mimic! giant!
        troll  .
        giant! .
    """)


def test_a_crushed_creature_has_lost_its_power():
    assert_board("""
        giant! vampire reaper mage   wolf giant!
        .      thief   ghost! scroll wolf .
    """)


def test_a_mimic_keeps_the_shape_of_a_creature_that_is_then_crushed():
    assert_board("""
        .      giant!
        mimic! troll
        .      giant!
    """)


def test_a_crushed_orc_does_not_fight():
    assert_board("""
        .      giant! .
        dwarf! orc    .
        .      giant! .
    """)
