"""Rule 22: the Bow. A drawing with `after` keeps the printed tiles, but shows the statuses at the end of the walk."""

from drawn import assert_board, assert_walks


def test_a_bow_shoots_at_exactly_five_cells_through_anything():
    assert_board(
        """
        entrance bow # troll! . troll! troll troll!
        """,
        after="2:A1 B1",
    )


def test_a_bow_shoots_in_all_four_directions_and_across_pages():
    assert_board(
        """
        .    . . . | .        troll . . | . . .     .
        .    . . . | .        .     . . | . . .     .
        .    . . . | .        .     . . | . . .     .
        .    . . . | .        .     . . | . . .     .
        .    . . . | .        .     . . | . . .     .
        ogre . . . | entrance bow   . . | . . demon .
        .    . . . | .        .     . . | . . .     .
        .    . . . | .        .     . . | . . .     .
        .    . . . | .        .     . . | . . .     .
        .    . . . | .        .     . . | . . .     .
        .    . . . | .        witch . . | . . .     .
        """,
        after="3:A6 B6",
        first=2,
    )


def test_shooting_the_middle_wolf_breaks_up_the_pack():
    assert_board(
        """
        .        . . . . wolf .
        bow      . . . . wolf .
        entrance . . . . wolf .
        """,
        after="2:A3 A2",
    )


def test_a_bow_spares_the_immune():
    assert_board(
        """
        entrance bow . . . . boss!
        """,
        after="2:A1 B1",
    )


def test_a_bow_spares_a_harmless_creature():
    assert_board(
        """
        entrance bow . . . . thief gold!
        """,
        after="2:A1 B1",
    )


def test_a_bow_spares_a_sheltered_creature():
    assert_board(
        """
        entrance bow . . . 1 | troll chuck . . . .
        """,
        after="2:A1 B1",
    )


def test_a_troll_shot_beside_lava_leaves_a_deadly_cell():
    assert_board(
        """
        entrance bow . . . . troll! lava!
        """,
        after="2:A1 B1",
    )


def test_shooting_a_giant_revives_its_victims():
    assert_board(
        """
        entrance bow . . giant! troll! giant
        """,
        after="2:A1 B1",
    )


def test_an_active_oracle_shelters_her_four_from_arrows():
    assert_board(
        """
        entrance bow . . . . ogre oracle troll
        .        .   . . . . ogre spikes troll
        """,
        after="2:A1 B1",
    )


def test_calming_one_of_her_four_puts_an_oracle_to_sleep():
    assert_board(
        """
        entrance bow . . . . wolf wolf  oracle  troll!
        .        .   . . . . .    ogre! spikes! troll!
        """,
        after="2:A1 B1",
    )


def test_shooting_a_vampire_frees_its_whole_chain():
    assert_board(
        """
        entrance bow . . . . vampire thief    gold!
        .        .   . . . . brigand disciple .
        """,
        after="2:A1 B1",
    )


def test_shooting_a_titan_lifts_its_band():
    assert_board(
        """
        .        .
        .        .
        .        titan
        .        .
        .        .
        .        .
        .        .
        entrance bow
        """,
        after="2:A8 B8",
    )


def test_shooting_a_model_unmasks_its_mimic():
    assert_board(
        """
        entrance bow . . . mimic troll
        """,
        after="2:A1 B1",
    )


def test_a_shot_changes_what_numbers_count():
    assert_board(
        """
        entrance bow . . . 1! troll 0
        """,
        after="2:A1 B1",
    )


def test_a_bow_shoots_once():
    assert_board(
        """
        .        .   . . . . giant! .
        entrance bow . . . . troll! .
        .        bow . . . . giant  .
        """,
        after="2:A2 B2 B3 B2",
    )


def test_a_shot_that_would_kill_the_archer_is_not_a_legal_move():
    # The arrow takes the right-hand Giant, and the Reaper wakes two cells from the Bow.
    assert_walks(
        """
        entrance bow giant! reaper . . giant!
        """,
        illegal=["2:A1 B1"],
    )


def test_revived_wolves_may_make_a_pack_of_seven_that_attacks_upward():
    assert_board(
        """
        .   .        .!    .!    .!    giant! .!    .!    .!
        .   .        wolf! wolf! wolf! wolf!  wolf! wolf! wolf!
        bow entrance .     .     .     giant  .     .     .
        """,
        after="2:B3 A3",
    )
