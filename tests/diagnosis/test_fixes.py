"""Which fixes are offered. The brute force confirms every one."""

import pytest

import couloir
from couloir.diagnosis.diagnosis import diagnose


@pytest.fixture
def mend(assert_sound):
    """The diagnosis of a text, and each fix as a dict from address to tile."""

    def run(text, limit=1, strict=False):
        book = couloir.parse(text)
        found = diagnose(book, limit=limit, strict=strict)
        for fix in found.fixes:
            assert_sound(book, fix, strict)
        return found, [{str(cell): tile for cell, tile in fix.edits} for fix in found.fixes]

    return run


@pytest.mark.slow
@pytest.mark.parametrize("route", [True, False])
def test_a_bow_that_is_one_cell_off_is_moved_back(draft, mend, route):
    _found, fixes = mend(draft("bow-one-cell-off", route=route), limit=3)
    assert fixes[0] == {"2:E4": "bow", "2:F4": "kobold"}
    assert fixes[1] == {"3:C5": "."}


def test_an_idle_weapon_is_not_moved_when_it_would_stay_idle(mend):
    _found, fixes = mend("page 2\nentrance . troll exit\n# bow # #")
    assert list(fixes[0]) == ["2:C1"]


@pytest.mark.slow
def test_four_mistakes_are_mended_one_by_one(draft, mend):
    found, (fix,) = mend(draft("four-mistakes"))
    mends = [[str(edit.cell) for edit in fault.mend.edits] for fault in found.faults]
    assert mends == [["2:E4", "2:F4"], ["4:E5"], ["4:G4"], ["5:D4"]]
    assert fix["5:D4"] == "4"


def test_a_route_with_gaps_is_kept_true(draft, mend):
    _found, fixes = mend(draft("leak-round-the-leaf", "route: 2:A4 ... 4:A5 ... 5:G6", route=False))
    assert len(fixes[0]) == 1


@pytest.mark.slow
def test_a_locked_cell_is_left_alone(draft, mend):
    _found, fixes = mend(draft("bow-one-cell-off", "lock: 2:E4"))
    assert len(fixes[0]) == 1


def test_there_is_no_fix_when_everything_is_locked(draft, mend):
    found, fixes = mend(draft("bow-one-cell-off", "lock: 2:A1-5:G7"))
    assert (fixes, found.faults[0].mend, found.reason) == ([], None, "")


@pytest.mark.slow
def test_the_faults_that_can_be_mended_are_even_if_another_cannot(mend):
    found, fixes = mend("lock: 2:A1-5:A1\npage 2\nentrance #\npage 3\n. .\npage 4\n. .\npage 5\n. .\npage 6\n# exit")
    assert fixes == []
    assert [bool(fault.mend) for fault in found.faults] == [False, True]


@pytest.mark.slow
def test_a_required_weapon_gets_its_use_back(draft, mend):
    found, fixes = mend(draft("idle-bow", "require: 2:E4"))
    assert [fault.kind for fault in found.faults] == ["requirement"]
    assert fixes == [{"3:C4": "wolf"}]


def test_a_missing_helper_is_put_back_when_no_other_single_edit_will_do(mend):
    _found, fixes = mend("""
        route: 2:A2 2:B2 2:B3 2:B4 2:B5 2:C5
        lock: 2:A2-C5
        page 2
        #        #     #
        entrance troll #
        #        ogre  #
        #        witch #
        #        troll exit
        #        giant #
    """)
    assert fixes == [{"2:B1": "giant"}]


def test_a_missing_bridge_is_put_back(mend):
    _found, fixes = mend("route: 2:A1 2:B1 2:D1\npage 2\nentrance . chasm exit")
    assert fixes == [{"2:B1": "bridge"}]


def test_a_misplaced_tunnel_is_moved_onto_the_route(mend):
    _found, fixes = mend("""
        route: 3:A1 3:B1 4:B1 4:C1
        page 3
        entrance tunnel #
        # # #
        page 4
        # . exit
        tunnel # #
    """)
    assert fixes == [{"4:A2": ".", "4:B1": "tunnel"}]


def test_an_unsafe_entrance_is_made_safe_without_moving_it(mend):
    _found, fixes = mend("page 2\nentrance . exit\nlava # #")
    assert list(fixes[0]) == ["2:A2"]


@pytest.mark.slow
def test_an_open_field_is_walled_until_one_route_is_left(mend):
    _found, fixes = mend("page 2\nentrance . . .\n. . . .\n. . . exit", strict=True)
    assert fixes


def test_strict_mends_a_leak_inside_a_room(mend):
    text = "room: 2:A1-B2\npage 2\nentrance .\n. exit"
    assert mend(text)[0].ok
    assert len(mend(text, strict=True)[1][0]) == 1


@pytest.mark.parametrize("route", ["", "route: 2:A1 2:B1 2:C1 2:D1"])
def test_a_route_over_budget_gets_cheaper_ground(mend, route):
    _found, fixes = mend(f"rules: jungle\nset: movement=4\n{route}\npage 2\nentrance jungle thicket exit")
    assert list(fixes[0]) == ["2:C1"]


def test_a_walker_who_would_starve_is_fed(mend):
    _found, fixes = mend("rules: hexcrawl\nset: food=0\npage 2\nentrance . . . . . exit")
    assert list(fixes[0].values()) == ["rations"]


def test_a_leak_under_two_counters_gets_one_edit(mend):
    rows = "# . rough rough\nrations . # rations\n# # # .\nentrance rations . .\n# rations # exit"
    found, fixes = mend(f"rules: hexcrawl\nset: food=0\nset: watches=5\npage 2\n{rows}")
    assert (found.verdict, len(fixes[0])) == ("several", 1)


@pytest.mark.slow
def test_an_authors_own_tile_can_be_the_fix(tmp_path):
    (tmp_path / "charm.lp").write_text(
        "kind(charm, object).\noverruled(Cell, villain) :- present(Charm, charm), touches(Charm, Cell)."
    )
    path = tmp_path / "charmed.book"
    path.write_text("rules: charm.lp\nlock: 2:A1-C1\npage 2\nentrance troll exit\n# # #")
    fixes = diagnose(couloir.load(path), limit=5).fixes
    assert [(str(cell), tile) for fix in fixes[:1] for cell, tile in fix.edits] == [("2:B2", "charm")]


@pytest.mark.slow
def test_a_house_rule_under_which_no_plain_ground_is_safe_still_gets_a_fix(tmp_path):
    (tmp_path / "thin.lp").write_text("endangered(Cell, thin_ice) :- tile(Cell, _), place(Cell, _, 0).")
    (tmp_path / "a.book").write_text("rules: thin.lp\npage 2\n# # # #\nentrance troll troll exit")
    (fix,) = couloir.diagnose(couloir.load(tmp_path / "a.book"), limit=1).fixes
    assert couloir.check(fix.book).ok
