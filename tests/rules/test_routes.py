"""What counts as a route, and the layouts that are not books."""

from drawn import assert_not_a_book, assert_routes


def test_a_corridor_with_dead_ends_has_one_route():
    assert_routes(
        """
        entrance . . exit
        #        . # #
        """,
        count=1,
    )


def test_a_loop_gives_two_routes():
    assert_routes(
        """
        entrance . .
        .        # .
        .        . exit
        """,
        count=2,
    )


def test_open_ground_has_one_route_for_each_simple_path():
    assert_routes(
        """
        entrance . .
        .        . .
        .        . exit
        """,
        count=12,
    )


def test_a_shut_corridor_has_no_route():
    assert_routes(
        """
        entrance troll! exit
        """,
        count=0,
    )


def test_a_deadly_entrance_has_no_route():
    assert_routes(
        """
        lava! entrance! exit
        """,
        count=0,
    )


def test_weapons_fetched_in_any_order_make_one_route():
    assert_routes(
        """
        bazooka #         epilator #     #
        .       entrance  .        boss! exit
        #       excalibur #        #     #
        """,
        count=1,
    )


def test_a_needless_weapon_adds_no_route():
    assert_routes(
        """
        entrance . . . . .      exit
        bow      # # # # troll! #
        """,
        count=1,
    )


def test_either_of_two_swords_makes_its_own_route():
    assert_routes(
        """
        sword    #       #
        entrance dragon! exit
        sword    #       #
        """,
        count=2,
    )


def test_a_shortcut_opened_by_a_weapon_is_a_second_route():
    assert_routes(
        """
        bow entrance . . . troll! exit
        #   #        # # . #      .
        #   #        # # . .      .
        """,
        count=2,
    )


def test_a_bow_that_opens_one_gate_and_shuts_the_next_leaves_no_route():
    assert_routes(
        """
        bow entrance . . . troll! 1 exit
        """,
        count=0,
    )


def test_a_weapon_behind_the_gate_that_it_opens_is_no_use():
    assert_routes(
        """
        entrance troll! . . . . bow exit
        """,
        count=0,
    )


def test_a_weapon_beyond_a_bridge_needs_a_way_back():
    assert_routes(
        """
        exit dragon! entrance bridge chasm! sword
        """,
        count=0,
    )
    assert_routes(
        """
        exit dragon! entrance bridge chasm! bridge sword
        """,
        count=1,
    )


def test_a_sword_that_cannot_be_avoided_is_lost_on_the_way_to_a_far_bow():
    assert_routes(
        """
        exit dragon! | troll!   .     | . . | . bow
        #    #       | entrance sword | # # | # #
        """,
        count=0,
    )
    # From a dead end, the Sword can be fetched after the Bow.
    assert_routes(
        """
        exit dragon! | troll! entrance | . . | . bow
        #    #       | #      sword    | # # | # #
        """,
        count=1,
    )


def test_passages_on_the_page_of_chuck_are_free_unless_strict():
    assert_routes(
        """
        # entrance | .     chuck | #    #
        # #        | troll wall  | exit #
        """,
        count=1,
    )
    assert_routes(
        """
        # entrance | .     chuck | #    #
        # #        | troll wall  | exit #
        """,
        count=2,
        strict=True,
    )


def test_the_ring_of_an_active_oracle_is_a_room():
    assert_routes(
        """
        entrance ogre troll  #
        #        ogre oracle #
        #        #    ogre   exit
        """,
        count=1,
    )


def test_a_declared_room_may_cross_pages():
    assert_routes(
        """
        room: 3:A2-2:B1
        entrance . | . #
        #        . | . exit
        """,
        count=1,
    )


def test_strict_mode_counts_the_ways_through_a_room():
    assert_routes(
        """
        room: 2:B1-3:A2
        entrance . | . #
        #        . | . exit
        """,
        count=2,
        strict=True,
    )


def test_two_doors_into_a_room_are_two_routes():
    assert_routes(
        """
        room: 2:B1-B2
        entrance . exit
        .        . #
        """,
        count=2,
    )


def test_a_passage_between_two_rooms_is_not_free():
    assert_routes(
        """
        room: 2:A1-A2
        room: 2:B1-B2
        entrance .
        .        exit
        """,
        count=2,
    )


def test_a_tunnel_needs_a_twin_on_the_other_face():
    assert_not_a_book(
        """
        entrance tunnel | tunnel exit | tunnel .
        """,
        fault="tunnel",
        cells="2:B1",
    )


def test_a_face_holds_one_tunnel_at_most():
    assert_not_a_book(
        """
        entrance tunnel tunnel | tunnel . exit
        """,
        fault="tunnel",
        cells="3:B1 C1 4:A1",
        first=3,
    )


def test_a_pack_of_seven_is_refused():
    assert_not_a_book(
        """
        entrance wolf wolf wolf wolf wolf wolf wolf exit
        """,
        fault="pack",
        cells="2:B1 C1 D1 E1 F1 G1 H1",
    )


def test_a_route_needs_exactly_one_entrance_and_one_exit():
    assert_not_a_book(
        """
        entrance entrance exit
        """,
        fault="entrance",
        cells="2:A1 B1",
    )
    assert_not_a_book(
        """
        entrance .
        """,
        fault="exit",
    )
