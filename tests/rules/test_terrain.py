"""Rules 14 to 19: terrain, with the step, the jump and the tunnel."""

from drawn import assert_board, assert_walks


def test_spikes_swamp_and_chasm_are_deadly_and_other_ground_is_safe():
    assert_board("""
        spikes! swamp! chasm! rubble moss floor bridge .
    """)


def test_a_step_goes_to_a_safe_cell_that_shares_a_side():
    assert_walks(
        """
        entrance . troll!
        #        . .
        """,
        legal=["2:A1 B1 B2 C2 B2 B1 A1"],
        illegal=["2:A1 A2", "2:A1 B2", "2:A1 B1 C1", "2:A1 A1", "2:B1"],
    )


def test_steps_cross_the_spine_and_the_leaf_edge():
    assert_walks(
        """
        . entrance | . . | . .
        """,
        legal=["2:B1 3:A1 B1 4:A1 3:B1"],
        illegal=["2:B1 3:B1"],
    )


def test_a_walk_ends_on_the_exit():
    assert_walks(
        """
        entrance exit .
        """,
        illegal=["2:A1 B1 C1"],
    )


def test_a_bridge_jumps_one_deadly_cell_one_way():
    assert_walks(
        """
        entrance bridge spikes! goblin
        """,
        legal=["2:A1 B1 D1"],
        illegal=["2:A1 B1 D1 B1", "2:A1 B1 C1"],
    )


def test_a_bridge_jumps_creatures_and_crosses_pages():
    assert_walks(
        """
        entrance bridge | boss! bridge | troll! .
        """,
        legal=["2:A1 B1 3:B1 4:B1", "2:A1 B1 3:B1 2:B1"],
    )


def test_a_bridge_jumps_neither_a_blocked_nor_a_safe_cell():
    assert_walks(
        """
        entrance bridge # .
        .        .      . .
        .        .      . .
        """,
        illegal=["2:A1 B1 D1", "2:A1 B1 B3"],
    )


def test_a_jump_must_land_on_a_safe_cell():
    assert_walks(
        """
        entrance bridge spikes! spikes! .
        """,
        illegal=["2:A1 B1 D1", "2:A1 B1 E1"],
    )


def test_lava_burns_the_four_cells_that_it_touches():
    assert_board("""
        .     goblin! . .
        gold! lava!   # .
        .     rubble! . .
    """)


def test_lava_burns_over_the_spine_and_round_the_leaf_edge():
    assert_board("""
        .! lava! | .! .     | .  .
        .  .!    | .  .!    | .  .
        .  .     | .! lava! | .! .
    """)


def test_a_tunnel_joins_the_two_faces_of_its_leaf_both_ways():
    assert_walks(
        """
        entrance tunnel # | # # #
        #        #      # | # . tunnel
        """,
        legal=["3:A1 B1 4:C2 B2 C2 3:B1"],
        first=3,
    )


def test_a_tunnel_does_not_lead_to_the_facing_page():
    assert_walks(
        """
        entrance tunnel | # tunnel | # tunnel | # tunnel
        """,
        illegal=["1:A1 B1 2:B1 3:B1"],
        first=1,
    )


def test_a_tunnel_with_a_deadly_far_end_is_shut():
    assert_walks(
        """
        entrance tunnel # | # tunnel! lava!
        """,
        illegal=["3:A1 B1 4:B1"],
        first=3,
    )


def test_a_number_is_safe_when_its_ring_holds_that_many_creatures():
    assert_board("""
        ogre!  .    troll!
        .      3    .
        goblin gold spikes!
    """)


def test_a_number_is_deadly_with_too_few_or_too_many():
    assert_board("""
        ogre! 3! troll! 1! imp . 0
    """)


def test_a_number_counts_over_the_spine_and_round_the_leaf_edge():
    assert_board("""
        . rat | 2   2 | rat .
        . .   | rat . | .   .
    """)


def test_a_number_counts_a_harmless_mimic_and_a_sheltered_creature():
    assert_board("""
        mimic 2 | troll chuck
    """)


def test_eight_creatures_satisfy_an_eight():
    assert_board("""
        imp imp imp
        imp 8   imp
        imp imp imp
    """)
