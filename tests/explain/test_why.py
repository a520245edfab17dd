"""What `why` says of tiny drawn books. The drawings are those of tests/drawn.py, from page 2."""

import pytest

import couloir
from couloir import why
from couloir.base.i18n import speaking
from drawn import read_drawing, read_walk


def explained(drawing, cells, after=""):
    return why(couloir.parse(read_drawing(drawing)[0]), *read_walk(cells), after=read_walk(after))


def chain(explanation):
    """Each cause as its rule and its cells, without the page."""
    return [(cause.rule, " ".join(str(cell)[2:] for cell in cause.cells)) for cause in explanation.causes]


@pytest.mark.parametrize(
    ("drawing", "status", "expected"),
    [
        ("troll ogre", "deadly", [(1, "A1")]),
        ("gold thief troll", "deadly", [(20, "A1 B1")]),
        ("gold mimic mimic thief", "deadly", [(20, "A1 B1"), (5, "B1 C1"), (5, "C1 D1")]),
        ("thief brigand vampire disciple", "deadly", [(8, "A1"), (8, "A1 B1"), (8, "B1 C1")]),
        ("gold thief vampire", "safe", [(20, "A1 B1"), (8, "B1 C1")]),
        ("orc dwarf dwarf", "safe", [(7, "A1"), (7, "B1 C1")]),
        ("orc orc dwarf", "deadly", [(7, "A1 B1"), (7, "C1")]),
        ("shadow . torch", "safe", [(21, "A1 C1")]),
        ("shadow # torch", "deadly", [(21, "A1")]),
        ("ghost . mage", "safe", [(6, "A1 C1")]),
        ("troll . chuck", "safe", [(13, "A1 C1")]),
        ("moss mimic titan", "blocked", [(12, "A1 C1")]),
        ("rule: medusa\nimp . medusa", "blocked", [("medusa", "A1 C1")]),
        ("rule: medusa\nmedusa . mirror", "safe", [("medusa", "A1 C1")]),
        ("0 . .\ngiant troll giant", "deadly", [(19, "A1 A2"), (9, "B2 A2 C2")]),
        ("troll ogre\nogre oracle\nogre .", "safe", [(10, "A1 B2"), (10, "B2 A1 A2 A3 B1")]),
        ("rules: jungle\nmoss . plant", "deadly", [("jungle", "A1 C1")]),
    ],
)
def test_a_chain_leads_back_to_printed_tiles(drawing, status, expected):
    explanation = explained(drawing, "2:A1")
    assert explanation.status == status
    assert chain(explanation) == expected


def test_a_cause_names_the_tiles_the_cells_and_the_rule_in_either_language():
    assert str(explained("gold thief", "2:A1")) == "2:A1 is deadly: Gold beside the Thief at 2:B1 (rule 20)"
    with speaking("fr"):
        assert str(explained("gold thief", "2:A1")) == "2:A1 est mortelle\u00a0: Or à côté du Voleur en 2:B1 (règle 20)"


def test_nine_rats_are_counted():
    assert "one of only 9" in str(explained("rat rat rat\n" * 3, "2:A1"))


def test_a_ring_of_bitten_thieves_is_traced_to_the_vampire_by_the_shortest_way():
    explanation = explained("thief thief thief\nthief . thief\nthief thief vampire", "2:A2")
    assert chain(explanation) == [(8, "A2"), (8, "A2 A3"), (8, "A3 B3"), (8, "B3 C3")]


def test_a_second_cause_and_a_hidden_torch_stay_out_of_the_chain():
    explanation = explained("shadow # torch\nlava . .", "2:A1")
    assert chain(explanation) == [(21, "A1")]
    assert [cause.text for cause in explanation.also] == [
        "2:A1 is deadly: it touches the Lava at 2:A2",
        "the light of the Torch at 2:C1 is stopped at 2:B1",
        "2:B1: Wall",
    ]


def test_a_cell_freed_by_an_arrow_names_the_old_danger_and_the_bow():
    explanation = explained("entrance bow . . . . wolf wolf", "2:H1", after="2:A1 B1")
    assert explanation.status == "safe"
    assert chain(explanation) == [(4, "H1"), (4, "H1 G1"), (22, "G1 B1")]


def test_of_two_bows_aimed_at_a_troll_the_one_that_fired_first_is_cited():
    drawing = "bow . . . . troll . . . . bow\n. . . . . . . . . . entrance"
    walk = "2:K2 K1 K2 J2 I2 H2 G2 F2 E2 D2 C2 B2 A2 A1"
    assert chain(explained(drawing, "2:F1", after=walk))[-1] == (22, "F1 K1")


def test_a_burnt_torch_explains_a_dark_shadow():
    explanation = explained("entrance molotov zombie\nshadow . torch", "2:A2", after="2:A1 B1")
    assert (explanation.status, chain(explanation)) == ("deadly", [(21, "A2"), (25, "C1 B1"), (25, "C2 B1 C1")])


@pytest.mark.parametrize(
    ("drawing", "cells", "after", "rule", "words"),
    [
        (". . .", "2:A1 C1", "", "walking", "do not touch"),
        (". troll", "2:A1 B1", "", 1, "2:B1 is deadly"),
        ("exit .", "2:A1 B1", "", "walking", "ends on the Exit"),
        ("bridge # .", "2:A1 C1", "", 15, "2:B1 is blocked: Wall"),
        ("bridge chasm ogre", "2:A1 C1", "", 15, "2:C1 is deadly: Ogre"),
        ("bridge chasm .", "2:C1 A1", "", 15, "none back"),
        ("mask troll lava", "2:A1 B1", "", 24, "2:B1: it touches the Lava at 2:C1"),
        ("entrance mask troll ogre", "2:C1 D1", "2:A1 B1 C1", 24, "of one kind"),
        (". dragon", "2:A1 B1", "", 23, "no Sword"),
        (". dragon sword", "2:A1 B1", "", 23, "the one at 2:C1 has not been picked up"),
        ("entrance bazooka boss epilator", "2:B1 C1", "2:A1 B1", "boss", "Epilator has not been picked up, at 2:D1"),
        ("entrance bazooka boss epilator", "2:B1 C1", "2:A1 B1", "boss", "no Excalibur, and none is left"),
        (". . | . tunnel | tunnel lava", "3:B1 4:A1", "", 18, "touches the Lava"),
        ("rules: jungle\n. deep", "2:A1 B1", "", "jungle", "takes a Boat"),
        ("rules: jungle\n. strong-left", "2:A1 B1", "", "jungle", "against the strong current"),
        ("rules: jungle\nset: movement=1.5\n. mire", "2:A1 B1", "", "jungle", "this move costs 4 and you have 1.5"),
        ("rules: hexcrawl\nset: food=0\nentrance rough rough", "2:B1 C1", "2:A1 B1", "hexcrawl", "no meal to eat"),
    ],
)
def test_a_refused_move_names_the_rule_that_refuses_it(drawing, cells, after, rule, words):
    explanation = explained(drawing, cells, after)
    assert (explanation.status, explanation.causes[0].rule) == ("refused", rule)
    assert words in str(explanation)


def test_a_sword_that_was_left_behind_is_named():
    drawing = "entrance sword | . . | . .\ndragon . | . . | . ."
    walk = "2:A1 B1 3:A1 B1 4:A1 3:B1 A1 2:B1 A1"
    assert "the one from 2:B1 has been lost" in str(explained(drawing, "2:A1 A2", after=walk))


def test_a_move_is_refused_if_its_weapon_leaves_the_cell_unsafe():
    drawing = "giant bow reaper . . . giant\n. entrance . . . . ."
    explanation = explained(drawing, "2:B2 B1")
    assert explanation.status == "refused"
    assert [cause.rule for cause in explanation.causes] == ["walking", 11, 22, 22]


def test_a_legal_move_tells_what_it_does():
    explanation = explained("entrance bow . . . . troll", "2:A1 B1")
    assert (explanation.status, chain(explanation)) == ("legal", [("walking", "A1 B1"), (22, "G1 B1"), (22, "B1")])


@pytest.mark.slow
def test_the_command_prints_the_chain_and_the_page(couloir_command, tmp_path):
    path = tmp_path / "a.book"
    path.write_text("page 2\ngold thief\n")
    ran = couloir_command("why", path, "2:a1")
    assert (ran.status, ran.out.splitlines()[0]) == (0, "2:A1 is deadly: Gold beside the Thief at 2:B1 (rule 20)")
    assert ">gold ~thief" in ran.out
    assert couloir_command("why", path, "2:A1", "--json", "--lang", "fr").data == {
        "status": "deadly",
        "causes": [{"rule": 20, "cells": ["2:A1", "2:B1"], "text": "2:A1 is deadly: Gold beside the Thief at 2:B1"}],
        "also": [],
    }
    assert couloir_command("why", path, "2:B1", "2:A1", "--json").data["status"] == "refused"
    assert couloir_command("why", path, "9:A1").status == 2
