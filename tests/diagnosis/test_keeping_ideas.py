"""The first fix keeps the author's idea, and each fix says what it gives up. The brute force confirms them."""

from dataclasses import replace

import pytest

import couloir
from couloir.cli.diagnosis_text import report_text


@pytest.fixture
def first_fix(assert_sound):
    def run(text):
        book = couloir.parse(text)
        (fix,) = couloir.diagnose(book, limit=1).fixes
        assert_sound(book, fix)
        return {str(cell): tile for cell, tile in fix.edits}

    return run


def corridor(*pages):
    """Pages of one row, from page 2."""
    return "\n".join(f"page {number}\n{row}" for number, row in enumerate(pages, 2))


SWORD = corridor("entrance . sword moss", ". . . .", ". . . .", ". . dragon exit")


def test_a_sword_is_brought_within_reach_however_far_that_is(first_fix):
    assert first_fix(SWORD) == {"2:C1": ".", "4:A1": "sword"}


def test_a_fix_is_not_said_to_give_up_what_only_another_fix_brings_back(couloir_command, tmp_path):
    (tmp_path / "a.book").write_text("lock: 4:B1-5:B1\n" + SWORD)
    first, second = couloir_command("diagnose", tmp_path / "a.book", "--limit", 2, "--json").data["fixes"]
    assert [idea["cells"] for idea in first["restores"]] == [["4:A1"]]
    assert (first["gives_up"], second["gives_up"], second["edits"][0]["cell"]) == ([], [], "5:C1")


@pytest.mark.parametrize(
    ("weapon", "row"),
    [
        ("bow", "entrance . . . . . . . troll . . . . bow exit"),
        ("molotov", "entrance molotov . . . . . . zombie troll exit"),
        ("mask", "entrance mask . . . . . troll troll . exit"),
    ],
)
def test_a_strayed_weapon_of_any_kind_is_put_back_to_use(first_fix, weapon, row):
    assert sorted(first_fix(f"page 2\n{row}").values()) == [".", weapon]


@pytest.mark.slow
def test_a_weapon_that_is_walled_in_far_from_its_victim_is_brought_out(first_fix):
    pages = ["entrance bazooka epilator\n# # #\n# # #\n# excalibur #", *[". . .\n# # #\n# # #\n# # #"] * 13]
    assert "excalibur" in first_fix(corridor(*pages, ". boss exit\n# # #\n# # #\n# # #")).values()


def test_an_idle_weapon_is_brought_from_the_other_end_of_the_book(first_fix):
    pages = [
        "entrance . . .\n# # # #\n# bow # #",
        *[". . . .\n# # # #\n# # # #"] * 13,
        ". troll . exit\n# # # #\n# # # #",
    ]
    assert first_fix(corridor(*pages)).items() >= {("15:A1", "bow")}


CHAIN = """
    route: 2:A2 2:A3 2:A4 2:B4 2:C4 2:D4 2:D3 2:D2
    page 2
    vampire  goblin #        #
    entrance thief  disciple exit
    .        #      #        .
    .        .      .        .
"""


def test_a_cut_chain_gets_its_link_back(first_fix):
    assert first_fix(CHAIN) in [{"2:B1": prey} for prey in ("thief", "brigand", "disciple")]


def test_a_shadow_on_the_route_gets_its_light(first_fix):
    assert list(first_fix("page 2\nentrance . shadow exit\n# # spikes #").values()) == ["torch"]


def test_a_leak_beside_a_vampire_gets_its_prey_back(first_fix):
    book = "page 2\nentrance . exit\n. # .\n. goblin .\n# vampire #"
    assert first_fix("route: 2:A1 2:B1 2:C1\n" + book) in [{"2:B3": prey} for prey in ("thief", "brigand", "disciple")]


def test_a_light_is_restored_though_one_wall_looks_the_easier_way(first_fix):
    book = """
        page 2
        entrance .      spikes .      exit
        .        #      #      #      .
        .        shadow shadow shadow .
        #        #      #      #      #
    """
    assert list(first_fix(book).values()) == ["torch"]


ORACLE = """
    route: 2:A2 2:B2 2:C2 2:D2 2:E2
    page 2
    #        troll  spikes #     #
    entrance troll  oracle troll exit
    #        spikes spikes #     #
"""


def test_an_oracle_who_lacks_a_monster_is_named_and_gets_it(first_fix):
    book = couloir.parse(ORACLE)
    assert "Oracle" in report_text(couloir.diagnose(book, limit=0), book, color=False)
    assert list(first_fix(ORACLE).values()) == ["troll"]


@pytest.mark.slow
def test_opening_a_whole_page_is_the_last_resort_and_mends_come_from_the_first_fix():
    text = "route: 2:A1 2:B1 2:C1 2:D1 2:E1 2:F1 2:G1\npage 2\nentrance # . . . . exit\n# # # . . # #"
    found = couloir.diagnose(couloir.parse(text))
    assert [tile for _cell, tile in found.fixes[0].edits].count("chuck") == 0
    assert {edit for fault in found.faults for edit in fault.mend.edits} == set(found.fixes[0].edits)


GUARDED = "page 2\nentrance troll exit\n. # .\n. . ."


def test_a_fix_keeps_a_trap_true(first_fix):
    assert list(first_fix("trap: 2:B1\n" + GUARDED.replace(". . .", ". # ."))) in (["2:B3"], ["2:B2"])


def test_a_broken_trap_is_a_fault_and_is_mended():
    book = couloir.parse("trap: 2:B1\npage 2\nentrance troll # exit\n. # # .\n. . . .")
    found = couloir.diagnose(book, limit=1)
    assert [fault.kind for fault in found.faults] == ["trap"]
    assert couloir.check(found.fixes[0].book).ok


def test_a_required_tile_that_only_guards_is_said_to_be_a_trap():
    (fault,) = couloir.diagnose(couloir.parse(f"require: 2:B1\n{GUARDED}"), limit=0).faults
    assert "trap: 2:B1" in fault.text


def test_leaks_are_not_mended_by_erasing_a_weapon_that_is_needed_far_ahead():
    start = ["entrance bazooka epilator excalibur\n# # # #", ". . . .\n# . . #", ". . . .\n# . . #"]
    book = couloir.parse(corridor(*start, *[". . . .\n# # # #"] * 20, ". . boss exit\n# # # #"))
    book = replace(book, route=tuple(cell for cell in book.cells() if cell.row == 1))
    (fix,) = couloir.diagnose(book, limit=1).fixes
    assert [cell.row for cell, _tile in fix.edits] == [2, 2]
