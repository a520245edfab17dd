"""The nine readings, each under its default and under its other values."""

import pytest

import couloir
from drawn import assert_board, assert_routes, assert_walks, read_drawing


def test_top_and_bottom_edges_are_closed_by_default():
    assert_walks(
        """
        entrance # # | # # .
        """,
        illegal=["3:A1 4:C1"],
        first=3,
    )


def test_folded_edges_lead_to_the_mirrored_column_of_the_other_face():
    assert_walks(
        """
        reading: edges=all
        entrance # # | # # .
        #        # # | # # #
        """,
        legal=["3:A1 4:C1 3:A1"],
        first=3,
    )


def test_lava_burns_round_a_folded_edge_but_not_over_to_the_facing_page():
    assert_board("""
        reading: edges=all
        . . . | .! lava! .! | . .! .
        . . . | .  .!    .  | . .  .
    """)


def test_a_reaper_reaches_two_rows_round_a_folded_edge():
    assert_board(
        """
        reading: edges=all
        .!      .! .! . . | . . .  .  .
        .!      .! .! . . | . . .! .! .!
        reaper! .! .! . . | . . .! .! .!
        """,
        first=3,
    )


def test_an_arrow_flies_round_a_folded_edge():
    assert_board(
        """
        reading: edges=all
        entrance . | . .
        bow      . | . troll!
        .        . | . troll!
        .        . | . troll
        .        . | . troll!
        """,
        after="3:A1 A2",
        first=3,
    )


def test_a_bridge_jumps_round_a_folded_edge():
    assert_walks(
        """
        reading: edges=all
        bridge   # | # spikes!
        entrance # | # .
        """,
        legal=["3:A2 A1 4:B2"],
        first=3,
    )


def test_a_cell_reached_twice_counts_once_and_never_as_its_own_neighbour():
    assert_board(
        """
        reading: edges=all
        . 1 | rat .
        . . | .   .
        """,
        first=3,
    )
    assert_board(
        """
        reading: edges=all
        wolf .
        """,
        first=3,
    )


def test_a_scroll_and_a_mage_each_look_from_their_own_cell():
    # The Scroll's ring crosses the spine and folds onto page 4. The Mage's ring folds onto page 3 only.
    assert_board("""
        reading: edges=all
        . . scroll! | . . . | . . mage
        . . .       | . . . | . . .
    """)
    assert_board("""
        reading: edges=all
        . . mage! | . . . | . . scroll
        . . .     | . . . | . . .
    """)


def test_lines_and_bands_do_not_fold():
    assert_board(
        """
        reading: edges=all
        torch . | . .
        .     # | # shadow!
        """,
        first=3,
    )
    assert_board(
        """
        reading: edges=all
        titan# | .#
        .#     | .#
        .      | .
        """,
        first=3,
    )


def test_giants_crush_through_walls_by_default():
    assert_board("""
        giant! troll # troll giant!
    """)


def test_with_sight_a_wall_keeps_only_that_pair_of_giants_apart():
    assert_board("""
        reading: giants=sight
        giant! troll! # giant! troll giant!
    """)


def test_by_default_each_group_fights_its_neighbours_alone():
    assert_board("""
        orc orc dwarf! dwarf! dwarf! orc orc
    """)


def test_a_pooled_melee_counts_everyone_joined_by_touching():
    assert_board("""
        reading: melee=pooled
        orc! orc!  dwarf dwarf dwarf orc! orc!
        .    .     .     .     .     .    .
        orc  dwarf dwarf orc   .     orc! .
    """)


def test_numbers_count_the_living_by_default():
    assert_board("""
        orc dwarf .
        0   2!    .
    """)


def test_numbers_may_count_bodies():
    assert_board("""
        reading: numbers=bodies
        orc dwarf .
        0!  2     .
    """)


def test_a_removed_creature_leaves_no_body():
    assert_board(
        """
        reading: numbers=bodies
        entrance bow . . . 0 troll 1!
        """,
        after="2:A1 B1",
    )


def test_chuck_opens_walls_by_default():
    assert_walks(
        """
        entrance wall chuck
        """,
        legal=["2:A1 B1 C1"],
    )


def test_chuck_may_keep_walls():
    assert_walks(
        """
        reading: chuck=keeps-walls
        entrance # chuck troll
        """,
        illegal=["2:A1 B1"],
    )


def test_effects_cross_a_fold_that_the_walker_does_not():
    assert_board("reading: edges=effects\nlava! # # | # # .!", first=3)
    # The last column of the leaf's front still leads round the outer edge.
    assert_walks(
        """
        reading: edges=effects
        entrance . . | . . .
        """,
        legal=["3:A1 B1 C1 4:A1"],
        illegal=["3:A1 4:C1", "3:A1 B1 4:B1"],
        first=3,
    )


@pytest.mark.parametrize(
    ("drawing", "walk"),
    [
        ("entrance sword # | # dragon! #", "3:A1 B1 4:B1"),
        ("entrance mask # | # troll! #", "3:A1 B1 4:B1"),
        ("entrance mask troll! # | # troll! # #", "3:A1 B1 C1 4:B1"),
        ("entrance bridge # | # spikes! # \n # # # | # . #", "3:A1 B1 4:B2"),
        ("# spikes! # | # . # \n entrance bridge # | # # #", "3:A2 B2 4:B1"),
    ],
)
def test_no_slaying_sneak_or_jump_crosses_a_fold_for_effects(drawing, walk):
    assert_walks(f"reading: edges=all\n{drawing}", legal=[walk], first=3)
    assert_walks(f"reading: edges=effects\n{drawing}", illegal=[walk], first=3)


def test_a_tunnel_still_joins_two_cells_that_lie_back_to_back():
    assert_routes("reading: edges=effects\nentrance tunnel # | # tunnel exit", 1, first=3)


def test_an_arrow_crosses_a_fold_for_effects():
    drawing = """
        reading: edges=effects
        #        #   | #      #
        #        #   | #      #
        entrance bow | troll{} #
        #        #   | #      #
    """
    assert_board(drawing.format("!"), first=3)
    assert_board(drawing.format(""), after="3:A3 B3", first=3)


@pytest.mark.parametrize(
    ("between", "target"),
    [("# . . .", "troll!"), (". . . #", "troll!"), (". ogre! spikes! .", "troll"), (". . . .", "troll")],
)
def test_only_an_opaque_cell_before_the_target_stops_an_arrow(between, target):
    assert_board(f"reading: arrows=stopped\nentrance bow {between} {target} #", after="2:A1 B1")
    assert_board(f"entrance bow {between} troll #", after="2:A1 B1")


def test_a_band_stops_an_arrow():
    drawing = "reading: arrows={}\nentrance bow\n.# .#\ntitan# .#\n.# .#\n. .\n. {}"
    assert_board(drawing.format("stopped", "troll!"), after="2:A1 B1")
    assert_board(drawing.format("through-walls", "troll"), after="2:A1 B1")


def test_of_two_arrows_for_one_target_the_one_that_is_not_stopped_hits():
    drawing = """
        reading: arrows=stopped
        reading: edges=effects
        #        #   | #     #
        #        .   | .     #
        entrance bow | troll #
        #        .   | .     #
        #        .   | .     #
    """
    assert_board(drawing, after="3:A3 B3", first=3)


ORACLE_BY_A_BAND = """
    reading: oracle={reading}
    entrance #      #     #
    ogre     troll  ogre  #
    troll    oracle .     #
    .{band}  .{band} exit{band} .#
    .#       .#     .#    titan#
"""


def test_an_oracle_opens_a_band_unless_she_keeps_it():
    assert_routes(ORACLE_BY_A_BAND.format(reading="opens-band", band=""), 1)
    assert_routes(ORACLE_BY_A_BAND.format(reading="keeps-band", band="#"), 0)


def test_an_oracle_who_keeps_a_band_still_shelters_her_own_cell_in_it():
    assert_board("""
        reading: oracle=keeps-band
        ogre   troll  ogre .
        troll# oracle .#   .#
        .#     .#     .#   titan#
    """)


@pytest.mark.parametrize(
    ("drawing", "walk"),
    [
        ("entrance mask troll! . \n # # lava! #", "2:A1 B1 C1 D1"),
        ("entrance mask troll! troll! . \n # # # lava! #", "2:A1 B1 C1 D1 E1"),
    ],
)
def test_a_mask_enters_a_danger_zone_only_if_it_fools_any_creature(drawing, walk):
    assert_walks(f"reading: masks=any-creature\n{drawing}", legal=[walk])
    assert_walks(drawing, illegal=[walk.rpartition(" ")[0]])


def test_a_mask_that_fools_any_creature_is_no_help_on_an_empty_cell_of_a_zone():
    assert_walks("reading: masks=any-creature\nentrance mask troll! .! lava!", illegal=["2:A1 B1 C1 D1"])


def test_a_cleared_cell_may_be_out_of_danger_while_an_empty_one_is_not():
    drawing = "reading: cleared={}\nentrance bow . . . . troll{} lava! .!"
    assert_board(drawing.format("safe", "!"))
    assert_board(drawing.format("safe", ""), after="2:A1 B1")
    assert_board(drawing.format("zones-stay", "!"), after="2:A1 B1")


def test_a_dragon_beside_lava_can_be_slain_only_if_its_cleared_cell_is_safe():
    drawing = "reading: cleared={}\nentrance sword dragon! exit\n# # lava! #"
    assert_routes(drawing.format("safe"), 1)
    assert_routes(drawing.format("zones-stay"), 0)


def test_a_required_tile_is_left_out_of_the_print_and_its_cell_is_not_cleared():
    # With no Dragon to slay, nothing takes its cell out of the Lava's reach. So the Dragon is needed.
    text, _ = read_drawing("reading: cleared=safe\nrequire: 2:C1\nentrance sword dragon exit\n# # lava #")
    assert couloir.check(couloir.parse(text)).broken_requirements == ()


@pytest.mark.parametrize(
    ("drawing", "question", "sentence"),
    [
        (ORACLE_BY_A_BAND.format(reading="keeps-band", band=""), "2:A4", "oracle=keeps-band"),
        ("reading: masks=any-creature\nmask troll lava\nentrance # exit", "2:A1 2:B1", "masks=any-creature"),
        (
            "reading: cleared=safe\nentrance bow . . . exit troll lava",
            "2:G1 --after 2:A1 2:B1",
            "cleared=safe",
        ),
    ],
)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_explanation_names_the_reading_that_decides(
    couloir_command, tmp_path, drawing, question, sentence, language
):
    (tmp_path / "a.book").write_text(read_drawing(drawing)[0])
    said = " ".join(couloir_command("why", tmp_path / "a.book", *question.split(), "--lang", language).out.split())
    assert f"{'the reading' if language == 'en' else 'la lecture'} {sentence}" in said


@pytest.mark.parametrize(
    ("drawing", "sentence"),
    [
        ("reading: arrows=stopped\n", "the arrow from 3:B1 stops at 3:D1"),
        ("reading: edges=effects\n", "but the walker does not cross it"),
    ],
)
def test_an_explanation_names_the_reading_that_is_to_blame(couloir_command, tmp_path, drawing, sentence):
    pages = "entrance bow . # # . troll # | # # # # # # # exit\n# . . . . . . # | # # # # # # # #"
    couloir.save(couloir.parse(read_drawing(drawing + pages, first=3)[0]), tmp_path / "a.book")
    target = ["3:G1", "--after", "3:A1", "3:B1"] if "arrows" in drawing else ["3:A1", "4:H1"]
    assert sentence in " ".join(couloir_command("why", tmp_path / "a.book", *target).out.split())
