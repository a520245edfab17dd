"""Rules 23 to 25 and the Boss: the Sword, the Mask, the Molotov and the three hidden weapons."""

from drawn import assert_board, assert_walks


def test_a_sword_slays_any_number_of_dragons_and_nothing_else():
    assert_walks(
        """
        entrance sword dragon! dragon! troll!
        dragon!  .     .       .       .
        """,
        legal=["2:A1 B1 C1 D1 C1 B1 A1 A2"],
        illegal=["2:A1 A2", "2:A1 B1 C1 D1 E1"],
    )


def test_a_sword_reaches_one_page_each_way():
    assert_walks(
        """
        dragon! . | . dragon! | entrance sword | dragon! . | dragon! .
        """,
        legal=["4:A1 B1 5:A1 4:B1 A1 3:B1"],
        illegal=["4:A1 B1 5:A1 B1 6:A1"],
    )


def test_a_sword_is_lost_for_good_two_pages_away():
    assert_walks(
        """
        entrance sword   | . . | . .
        #        dragon! | # # | # #
        """,
        legal=["2:A1 B1 3:A1 B1 A1 2:B1 B2"],
        illegal=["2:A1 B1 3:A1 B1 4:A1 3:B1 A1 2:B1 B2"],
    )


def test_each_sword_has_its_own_reach():
    assert_walks(
        """
        entrance sword | sword . | dragon! . | dragon! .
        """,
        illegal=["2:A1 B1 3:A1 B1 4:A1 B1 5:A1"],
    )


def test_a_dragon_beside_lava_cannot_be_slain():
    assert_walks(
        """
        entrance sword dragon! lava!
        """,
        illegal=["2:A1 B1 C1"],
    )


def test_a_mimicked_dragon_can_be_slain():
    assert_board(
        """
        entrance sword mimic dragon!
        """,
        after="2:A1 B1 C1",
    )


def test_a_mask_leads_through_creatures_of_one_kind():
    assert_walks(
        """
        entrance mask troll! mummy!
        #        #    troll! #
        .        .    troll! #
        """,
        legal=["2:A1 B1 C1 C2 C3 B3", "2:A1 B1 C1 B1 C1"],
        illegal=["2:A1 B1 C1 D1", "2:A1 B1 C1 C2 C3 B3 C3"],
    )


def test_a_mask_is_not_carried_away():
    assert_walks(
        """
        entrance mask . troll!
        """,
        illegal=["2:A1 B1 C1 D1"],
    )


def test_a_mask_fools_neither_danger_zones_nor_traps():
    assert_walks(
        """
        entrance mask    troll! lava!
        .        spikes! .      .!
        """,
        illegal=["2:A1 B1 C1", "2:A1 B1 B2"],
    )


def test_a_mask_does_not_lead_into_a_band():
    assert_walks(
        """
        titan#   .#
        .#       troll#
        entrance mask
        """,
        illegal=["2:A3 B3 B2"],
    )


def test_turned_prey_and_mimics_are_of_the_kind_that_they_became():
    assert_walks(
        """
        entrance mask thief! | vampire! mimic! .
        """,
        legal=["2:A1 B1 C1 3:A1 B1 C1"],
    )
    assert_walks(
        """
        entrance mask mimic! | troll! mimic! .
        """,
        legal=["2:A1 B1 C1 3:A1 B1 C1"],
    )


def test_a_masked_walker_with_a_sword_slays():
    assert_board(
        """
        entrance sword mask dragon 1!
        """,
        after="2:A1 B1 C1 D1",
    )


def test_a_masked_walker_sneaks_past_a_dragon_beyond_the_reach_of_the_sword():
    # The first Dragon is out of the Sword's reach, so the walker sneaks, and the Sword is lost.
    assert_walks(
        """
        entrance sword | . mask    | dragon! 2
        #        #     | # dragon! | dragon! #
        """,
        legal=["2:A1 B1 3:A1 B1 4:A1 A2 3:B2"],
        illegal=["2:A1 B1 3:A1 B1 4:A1 B1 A1"],
    )


def test_a_molotov_burns_the_ring_of_a_zombie_but_leaves_terrain():
    assert_board(
        """
        entrance .       troll    ogre   mummy  troll!
        .        molotov skeleton zombie swamp! .
        .        .       demon    shadow spider .
        """,
        after="2:A1 B1 B2",
    )


def test_a_molotov_reaches_two_cells_in_a_straight_line_through_walls():
    assert_board(
        """
        entrance molotov # zombie . .
        zombie!  .       . .      . .
        .        .       . .      . .
        .        zombie! . .      . .
        """,
        after="2:A1 B1",
    )


def test_a_zombie_burnt_in_a_ring_does_not_spread_the_fire():
    assert_board(
        """
        entrance molotov . zombie zombie troll!
        """,
        after="2:A1 B1",
    )


def test_a_molotov_burns_a_sheltered_zombie():
    assert_board(
        """
        entrance molotov 0 | zombie . chuck
        """,
        after="2:A1 B1",
    )


def test_a_molotov_spares_the_immune():
    assert_board(
        """
        entrance molotov zombie boss!
        """,
        after="2:A1 B1",
    )


def test_a_molotov_burns_a_statue_but_does_not_hit_a_petrified_zombie():
    assert_board(
        """
        rule: medusa
        entrance molotov zombie .   .
        .        .       .      imp medusa!
        """,
        after="2:A1 B1",
    )
    assert_board(
        """
        rule: medusa
        entrance molotov zombie# troll# medusa!
        """,
        after="2:A1 B1",
    )


def test_burnt_weapons_and_masks_are_gone():
    assert_walks(
        """
        entrance molotov zombie! sword dragon!
        #        #       bow     mask  troll!
        """,
        illegal=["2:A1 B1 C1 D1 E1", "2:A1 B1 C1 D1 D2 E2"],
    )
    assert_board(
        """
        entrance molotov zombie bow . . . . troll!
        """,
        after="2:A1 B1 C1 D1",
    )


def test_burning_a_torch_puts_out_its_light():
    assert_board(
        """
        entrance molotov zombie torch shadow!
        """,
        after="2:A1 B1",
    )


def test_the_boss_falls_to_all_three_weapons_wherever_they_lay():
    assert_walks(
        """
        bazooka entrance  | epilator . | . . | . boss!
        #       excalibur | #        # | # # | # #
        """,
        legal=["2:B1 A1 B1 B2 B1 3:A1 B1 4:A1 B1 5:A1 B1"],
        illegal=["2:B1 A1 B1 3:A1 B1 4:A1 B1 5:A1 B1"],
    )


def test_three_of_one_weapon_do_not_slay_the_boss():
    assert_walks(
        """
        entrance bazooka bazooka bazooka boss!
        """,
        illegal=["2:A1 B1 C1 D1 E1"],
    )


def test_a_mask_gets_past_the_boss_and_leaves_him_alive():
    assert_board(
        """
        entrance mask boss! 1
        """,
        after="2:A1 B1 C1 D1",
    )
