"""What a diagnosis says is wrong."""

import couloir
from couloir.diagnosis.diagnosis import diagnose


def faults_of(text, **options):
    return diagnose(couloir.parse(text), **{"limit": 0, **options})


def names(cells):
    return [str(cell) for cell in cells]


def test_a_sound_book_has_nothing_to_mend(draft):
    found = faults_of(draft("sound"), limit=3)
    assert found.ok
    assert (found.verdict, found.faults, found.fixes) == ("unique", (), ())


def test_an_obstacle_comes_with_its_cause_and_the_near_miss(draft):
    found = faults_of(draft("bow-one-cell-off"))
    assert (found.verdict, str(found.furthest[-1])) == ("none", "3:C6")
    assert names(obstacle.cell for obstacle in found.obstacles) == ["3:C5", "3:D5"]
    assert found.obstacles[0].explanation.causes[0].rule == 4
    assert str(found.obstacles[0].near_misses[0].lands) == "3:D4"


def test_without_a_route_the_obstacles_are_the_fewest():
    found = faults_of("""
        page 2
        entrance # # exit
        .        # # .
        .        . # .
    """)
    assert names(obstacle.cell for obstacle in found.obstacles) == ["2:C3"]


def test_one_obstacle_before_a_weapon_is_fewer_than_the_two_that_it_kills():
    found = faults_of("""
        page 2
        sword #      #      #
        troll #      #      #
        .     #      #      #
        entrance dragon dragon exit
    """)
    assert names(obstacle.cell for obstacle in found.obstacles) == ["2:A2"]


def test_a_weapon_that_would_be_lost_on_the_way_is_not_counted_on():
    # The only way from the Sword to the Dragon goes by page 4, where the Sword is lost.
    found = faults_of("""
        page 2
        entrance sword
        # #
        # #
        exit dragon
        page 3
        . .
        # #
        # #
        . .
        page 4
        . #
        . #
        . #
        . #
    """)
    assert names(obstacle.cell for obstacle in found.obstacles) == ["2:B4"]


def test_an_unsafe_tunnel_is_an_obstacle():
    found = faults_of("""
        page 3
        entrance tunnel # #
        #        #      # #
        page 4
        # # lava tunnel
        # # #    exit
    """)
    assert names(obstacle.cell for obstacle in found.obstacles) == ["4:D1"]


def test_every_leak_is_listed():
    found = faults_of("""
        route: 2:A2 2:B2 2:C2 2:D2 2:E2 2:F2 2:G2
        page 2
        .        . # # # . .
        entrance . . . . . exit
    """)
    assert [names(leak.second) for leak in found.leaks] == [
        ["2:A2", "2:A1", "2:B1", "2:B2"],
        ["2:F2", "2:F1", "2:G1", "2:G2"],
    ]


def test_two_leaks_round_the_same_stretch_are_both_listed():
    found = faults_of("""
        route: 2:A2 2:B2
        page 2
        .        .
        entrance exit
        .        .
    """)
    assert sorted(str(leak.second[1]) for leak in found.leaks) == ["2:A1", "2:A3"]


def test_a_leak_inside_a_melee_is_offered_a_room(draft):
    book = couloir.parse(draft("sound"))
    found = diagnose(book.with_tiles({book.locate("4:E5"): "dwarf"}), limit=0)
    assert names(leak.room for leak in found.leaks) == names(found.rooms) == ["4:C3-E5"]


BLAST = """
    page 2
    #        #       troll  troll #
    entrance molotov zombie troll exit
"""


def test_a_leak_inside_a_blast_is_offered_a_room_that_makes_the_book_unique():
    (room,) = faults_of(BLAST).rooms
    assert couloir.check(couloir.parse(f"room: {room}\n{BLAST}")).ok


def test_no_room_is_said_to_be_enough_when_rooms_do_not_count():
    assert faults_of(BLAST, strict=True).rooms == ()


def test_a_plain_leak_is_offered_no_room(draft):
    (leak,) = faults_of(draft("leak-round-the-leaf")).leaks
    assert (str(leak.parts), str(leak.rejoins), leak.room) == ("3:E4", "4:B6", None)


def test_a_needless_side_trip_is_a_detour():
    found = faults_of("""
        route: 2:A1 2:A2 2:A1 2:B1 2:C1
        page 2
        entrance . exit
        .        # #
    """)
    assert [fault.kind for fault in found.faults] == ["detour"]


def test_a_budget_that_is_too_small_is_named():
    found = faults_of("rules: jungle\nset: movement=3\npage 2\nentrance thicket exit")
    assert [fault.text for fault in found.faults] == [
        "Too dear: the cheapest route costs 5, and you have 3 (movement)."
    ]
