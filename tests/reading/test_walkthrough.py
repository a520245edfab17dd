import random
import re
from pathlib import Path

import pytest

import brute
import couloir
import random_books
from couloir.base.book import addresses
from couloir.game.bench import Bench
from couloir.rules.rulebook import load_rulebook
from drawn import read_drawing

ROOT = Path(__file__).parents[2]

CELLAR = """
    entrance shadow moss  moss  moss | dragon moss ghost moss exit
    #        torch  #     sword #    | #      #    #     #    #
    #        #      #     #     #    | mage   #    #     #    #
"""


def book_of(drawing, rules="", folder=None):
    text = read_drawing(drawing)[0]
    if not rules:
        return couloir.parse(text)
    (folder / "mine.lp").write_text(rules, encoding="utf-8")
    (folder / "my.book").write_text(f"rules: mine.lp\n{text}", encoding="utf-8")
    return couloir.load(folder / "my.book")


def steps_of(*arguments):
    return {str(step.cell): step for step in couloir.walkthrough(book_of(*arguments)).steps}


def test_the_route_is_told_in_order_and_the_obvious_is_not():
    steps = steps_of(CELLAR)
    assert [(cell, step.on_route, step.rules) for cell, step in steps.items()] == [
        ("2:B1", True, (21,)),
        ("2:D2", True, (23,)),
        ("3:A1", True, (23,)),
        ("3:C1", True, (6,)),
    ]
    assert steps["2:B1"].message == "2:B1 looks deadly, but is safe: Shadow lit by the Torch at 2:B2 (rule 21)."
    assert "You will need this at 3:A1" in steps["2:D2"].message
    assert (steps["3:A1"].needs, addresses(steps["3:C1"].cells)) == ((1,), ["3:A3"])


def test_a_false_trail_says_how_far_in_it_fails_and_why():
    steps = steps_of("""
        entrance . .    exit  #
        .        # wolf wolf  #
        .        # #    #     #
        .        . gold thief #
    """)
    assert addresses(steps["2:A2"].trail) == ["2:A1", "2:A2", "2:A3", "2:A4", "2:B4"]
    assert "ends 4 moves in, at 2:B4. 2:C4 looks open, but is deadly: Gold beside the Thief" in steps["2:A2"].message
    assert [(cell, step.kind, step.rules) for cell, step in steps.items()] == [
        ("2:A2", "trail", (20,)),
        ("2:C2", "trap", (4,)),
    ]


def test_a_turning_is_judged_on_the_board_that_the_walk_has_made():
    # The arrow leaves three of the four Wolves, who turn from attacking the left to attacking the right.
    steps = steps_of("""
        entrance bow # # # #    wolf # #
        #        .   # # # #    wolf # #
        #        .   # # # #    wolf # exit
        #        .   # # # #    wolf . .
        #        .   . . . .    #    # .
        #        #   # # # .    .    . .
    """)
    assert (steps["2:H4"].kind, steps["2:H4"].rules) == ("trap", (4, 22))
    assert "pack of 3 Wolves" in steps["2:H4"].message and "the Bow at 2:B1" in steps["2:H4"].message


def test_a_weapon_off_the_route_is_useless_or_harmful():
    useless = steps_of("entrance . exit\n# sword #")["2:B2"]
    assert "It is no use reaching the Sword at 2:B2" in useless.message
    assert addresses(useless.decoys) == ["2:B2"]
    harmful = steps_of("""
        #        #   # # # # giant #
        entrance .   . . . . troll exit
        #        bow # # # # giant #
    """)["2:B3"]
    assert "as far as 2:B3: the arrow from the Bow at 2:B3 removes the Giant at 2:G3" in harmful.message
    assert "You would then be stopped at 2:G2" in harmful.message
    lost = steps_of(". . | . . | . sword | dragon exit\n# # | # # | # entrance | # #")["4:A1"]
    assert "as far as 2:B1: the Sword from page 4 is lost" in lost.message


def test_a_jump_may_have_no_way_back_or_a_false_landing():
    assert "no way back from 2:D1" in steps_of("entrance bridge spikes . #\nexit # # # #")["2:B1"].message
    landing = steps_of("entrance bridge spikes . lava\n# exit # # #")["2:D1"]
    assert (landing.kind, landing.rules) == ("trap", (15, 17))


def test_a_room_is_no_false_trail_but_its_doors_may_be():
    steps = steps_of("""
        entrance . . exit
        #        . . #
        #        # . #
        #        # . #
        room: 2:B1-C2
    """)
    assert [(cell, step.load.depth) for cell, step in steps.items()] == [("2:C3", 2)]


def test_a_dearer_way_fails_where_the_budget_runs_out():
    steps = steps_of("""
        entrance . . . . exit
        jungle   . # # # #
        rules: jungle
        set: movement=6
    """)
    assert "joins the route further on, at 2:B1, in 3 moves. You would then be stopped at 2:E1" in steps["2:A2"].message
    assert steps["2:F1"].message == "Your count on 2:F1: movement = 1."


def test_a_door_needs_the_key_that_was_picked_up():
    steps = steps_of("entrance key . door exit\nrules: keys")
    assert "You will need this at 2:D1" in steps["2:B1"].message
    assert (steps["2:D1"].needs, steps["2:D1"].load.dependence) == ((0,), 1)


HOUSE = """
    kind(golem, creature). kind(rune, object). kind(wasp, villain). local_rule(frost).
    looks(golem, ring).
    stilled(Golem) :- near(Golem, ring, Rune), tile(Golem, golem), present(Rune, rune).
    hostile(Golem, golem) :- living(Golem, golem), not stilled(Golem).
    endangered(Cell, wasp) :- living(Wasp, wasp), touches(Wasp, Cell).
    trap(Cell, frost) :- present(Cell, moss), spread(Cell, Spread), local(frost, Spread).
"""


@pytest.mark.slow
def test_house_rules_are_asked_what_a_tile_looks_like_though_they_give_no_causes(tmp_path):
    drawing = """
        entrance golem .    . . exit
        rune     #     moss . . #
        #        #     #    wasp wasp #
        rule: frost
    """
    steps = steps_of(drawing, HOUSE, tmp_path)
    assert {cell: (step.rules, addresses(step.cells)) for cell, step in steps.items()} == {
        "2:B1": ((), ["2:A2"]),
        "2:C2": (("frost",), []),
        "2:D2": (("wasp",), ["2:D3"]),
        "2:E2": (("wasp",), ["2:E3"]),
    }
    assert steps["2:B1"].message.startswith("2:B1 looks deadly, but is safe")


def test_tiles_that_are_tried_together_look_as_they_do_alone():
    book, names = couloir.parse("page 2\n."), sorted(load_rulebook().tiles)
    together = Bench(book).looks(names)
    assert together == {name: brute.read(f"page 2\n. . .\n. {name} .\n. . .").statuses([])["2:B2"] for name in names}


@pytest.mark.slow
@pytest.mark.parametrize("maker", [random_books.small_maze, random_books.long_book, random_books.jungle_book])
def test_the_steps_agree_with_the_brute_force(maker):
    told = 0
    for seed in range(5):
        text = maker(random.Random(seed))
        book, game = couloir.parse(text), brute.read(text)
        if game.layout_errors() or (result := couloir.walkthrough(book)).verdict != "unique":
            continue
        walk, steps = addresses(result.walk), result.steps
        looks = Bench(book).looks(sorted({book.tile(cell) for cell in book.cells()}))
        assert [step.move for step in steps] == sorted(step.move for step in steps)
        on_route = {step.cell for step in steps if step.on_route}
        assert {cell for cell in result.walk if looks[book.tile(cell)] != "safe"} <= on_route, text
        for move, here in enumerate(result.walk[:-1]):
            statuses = game.statuses(walk[: move + 1])
            for cell in (here._replace(row=here.row + 1), here._replace(column=here.column + 1)):
                if book.has(cell) and cell not in result.walk and looks[book.tile(cell)] == "safe":
                    refused = statuses[str(cell)] != "safe" and not game.legal([*walk[: move + 1], str(cell)])
                    assert not refused or any(step.cell == cell for step in steps), text
        for step in steps:
            so_far = walk[: step.move + 1]
            if step.kind == "trail" and step.trail[0] == step.at:
                assert game.legal(so_far + addresses(step.trail[1:])), text
            elif not step.on_route and step.kind != "trail":
                assert not game.legal([*so_far, str(step.cell)]), text
            told += 1
    assert told > 0


@pytest.mark.slow
def test_the_command_gives_json_pages_and_french(couloir_command):
    path = ROOT / "instances" / "bad-company.book"
    steps = couloir_command("walkthrough", path, "--json").data["steps"]
    assert {step["on_route"] for step in steps} == {True, False}
    assert all(step["cell"] in step["message"] and isinstance(step["rules"], list) for step in steps)
    some = couloir_command("walkthrough", path, "--json", "--pages", "4-5", "--route-only").data["steps"]
    assert some == [step for step in steps if step["on_route"] and step["cell"][0] in "45"] != []
    french = couloir_command("walkthrough", path, "--lang", "fr").out
    assert "semble libre, mais est mortelle" in french and "De même en" in french


@pytest.mark.parametrize("command", ["walkthrough", "rate"])
@pytest.mark.parametrize("verdict", ["none", "several"])
def test_a_book_that_is_not_unique_is_told_so(couloir_command, command, verdict):
    ran = couloir_command(command, ROOT / "instances" / f"{verdict}.book")
    assert (ran.status, ran.out.partition(":")[0]) == (1, verdict)
    assert "couloir diagnose" in ran.out


@pytest.mark.slow
def test_the_printed_solution_gives_the_reasons(tmp_path):
    def printed(book):
        return couloir.render(book, tmp_path / "out.html").path.read_text(encoding="utf-8")

    page = printed(book_of(CELLAR))
    assert "Shadow lit by the Torch at 2:B2" in page and "Ghost calmed by the Mage at 3:A3" in page
    assert "The turning from 2:A1 to 2:A2" in printed(book_of("entrance exit\n. #\n. #"))
    # Where there is a second route, no turning is called false.
    assert "The turning" not in printed(book_of("entrance . exit\n. # .\n. . ."))


@pytest.mark.slow
def test_a_house_rule_s_own_sentence_for_a_move_is_printed(tmp_path):
    rules = "kind(pole, object). move(From, To, vault) :- tile(From, pole), tile(To, exit).\n"
    rules += 'wording(legend_way(vault), en, "Vault from {source} to {target}.").'
    book = book_of("entrance pole # exit", rules, tmp_path)
    assert "Vault from 2:B1 to 2:D1." in couloir.render(book, tmp_path / "out.html").path.read_text(encoding="utf-8")


PAGE = (ROOT / "docs" / "authors" / "walkthrough.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("command", "shown"), re.findall(r"```console\n\$ couloir (.*?)\n(.*?)```", PAGE, re.DOTALL))
def test_each_command_of_the_manual_prints_what_it_shows(couloir_command, tmp_path, command, shown):
    path = tmp_path / "cellar.book"
    path.write_text(re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1])
    words = (path if word == path.name else word for word in command.split())
    assert " ".join(shown.split()) in " ".join(couloir_command(*words).out.split())
