"""A user's own file in place of a shipped rule: its size and time, and wherever it differs."""

from pathlib import Path

import pytest

import brute
import couloir
from couloir.game.game import Game
from couloir.game.grounding import Grounding
from couloir.research.differences import trial
from couloir.research.differences.in_book import differences_in
from couloir.research.differences.small_boards import Boards, search
from couloir.research.differences.twins import twin_program
from couloir.rules.library import ENCODINGS, shipped
from couloir.rules.rulebook import load_rulebook
from couloir.rules.swapping import read_swaps, swapped

# It declares no tile, and its helper `near` has the name of another predicate of ours.
WOLVES = """
looks(wolf, toward(Way, 1)) :- direction(Way, _, _).
near(Wolf, Wolf) :- living(Wolf, wolf).
near(Wolf, Next) :- near(Wolf, Other), touches(Other, Next), living(Next, wolf).
lit(Wolf) :- near(Wolf, Other), Other != Wolf.
hostile(Wolf, wolf) :- lit(Wolf).
aims(3, right; 4, left; 5, down; 6, up).
endangered(Cell, wolf) :-
    aims(Size, Way), near(Wolf, toward(Way, 1), Cell), lit(Wolf), #count { Other : near(Wolf, Other) } = Size,
    not living(Cell, wolf).
"""
SLIP = WOLVES.replace("5, down", "5, up")
THREE = "page 2\nentrance wolf wolf wolf .\n. . . . exit\n"
FIVE = "page 2\nentrance . . . . .\nwolf wolf wolf wolf wolf exit\n. . . . . .\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("three.book").write_text(THREE)
    Path("five.book").write_text(FIVE)


def swaps_of(rule, text):
    Path("mine.lp").write_text(text, encoding="utf-8")
    return read_swaps([(rule, Path("mine.lp"))])


def changed(name, old, new):
    text = (ENCODINGS / "rules" / f"{name}.lp").read_text(encoding="utf-8")
    assert old in text
    return swaps_of(name, text.replace(old, new))


def differences(text, swaps):
    found = differences_in("", couloir.parse(text), twin_program(load_rulebook(), swaps))
    return {str(each.cell): each.message for each in found}


@pytest.mark.slow
def test_an_equal_rule_is_run_beside_ours_and_proved_equal_on_small_boards(couloir_command):
    Path("mine.lp").write_text(WOLVES)
    words = ("--encoding", "circuit", "--encoding", "whole-game", "--rule", "4=mine.lp", "--json")
    ran = couloir_command("compare", "three.book", *words)
    assert (ran.status, ran.data["differences"], ran.data["small_book"]) == (0, [], None)
    runs = ran.data["runs"]
    assert [(run["rules"], run["verdict"]) for run in runs] == [("shipped", "unique"), ("4=mine.lp", "unique")] * 2
    assert 0 < runs[0]["ground_rules"] != runs[1]["ground_rules"]
    assert all(0 < run["ground_seconds"] <= run["cpu_seconds"] for run in runs)
    assert ran.data["small_boards"][0]["outcome"] == "same"


@pytest.mark.slow
def test_a_slip_that_the_book_does_not_show_is_found_on_a_small_one(couloir_command):
    Path("mine.lp").write_text(SLIP)
    ran = couloir_command("compare", "three.book", "--encoding", "circuit", "--rule", "wolf=mine.lp", "--json")
    assert (ran.status, {each["book"] for each in ran.data["differences"]}) == (1, {"<small book>"})
    text = ran.data["small_book"]
    assert text.count("wolf") == 5
    game = Game(Grounding(couloir.parse(text), rulebook=swapped(load_rulebook(), swaps_of("4", SLIP))))
    yours = {str(game.strip.cell(cell)) for cell in game.unsafe_cells(game.opening)}
    ours = {cell for cell, status in brute.read(text).statuses().items() if status != "safe"}
    assert {each["cell"] for each in ran.data["differences"]} == ours ^ yours


@pytest.mark.slow
def test_each_run_plays_by_its_own_rule():
    Path("mine.lp").write_text(SLIP)
    result = couloir.compare([couloir.load("five.book")], encodings=["circuit", "whole-game"], rules={4: "mine.lp"})
    assert [run.verdict for run in result.runs] == ["unique", "none"] * 2
    in_the_book = {str(each.cell) for each in result.differences if each.book == "five.book"}
    assert in_the_book == {f"2:{column}{row}" for column in "ABCDE" for row in (1, 3)}


@pytest.mark.slow
def test_the_report_shows_the_sizes_and_the_book_in_french(couloir_command):
    Path("mine.lp").write_text(SLIP)
    out = couloir_command("compare", "five.book", "--encoding", "circuit", "--rule", "4=mine.lp", "--lang", "fr").out
    assert "règles instanciées" in out
    assert "Le petit livre ci-dessous" in out
    assert "2:B1  mortelle selon votre règle, et sûre selon celle de couloir" in out
    assert couloir.parse(out[out.index("page 2") :]).rows == 3


@pytest.mark.slow
def test_a_difference_that_needs_a_weapon_names_it():
    found = differences(
        "page 2\nentrance bow . . . . wolf wolf exit\n", swaps_of("4", WOLVES.replace("living(", "tile("))
    )
    assert found["2:H1"] == "deadly by your rule, and safe by couloir's, given removed(2:G1)"


@pytest.mark.slow
def test_a_move_that_differs_is_told_where_it_arrives():
    found = differences("page 2\nentrance bow . . . . troll exit\n", swaps_of("bow", ""))
    assert list(found) == ["2:B1"]
    assert found["2:B1"].endswith("gains removed(2:B1) by couloir's rule only")


@pytest.mark.slow
def test_the_solver_chooses_a_reading_if_the_difference_needs_one():
    swaps = changed("cleared", "emptied(Cell).", "emptied(Cell), #false.")
    _boards, book = search(Boards(1, 2, 3, any_tile=True), twin_program(load_rulebook(), swaps), swaps)
    assert book.readings == (("cleared", "safe"),)


@pytest.mark.slow
@pytest.mark.parametrize("file", shipped("rules"), ids=lambda file: file.name)
def test_a_copy_of_any_shipped_rule_differs_nowhere(file):
    armoury = (Path(__file__).parents[2] / "instances" / "armoury.book").read_text(encoding="utf-8")
    assert differences(armoury, swaps_of(Path(file.name).stem, file.text)) == {}


@pytest.mark.slow
def test_a_limit_is_not_taken_for_agreement():
    def out_of_time(_work, _line):
        raise couloir.LimitReached("out of time")

    result = trial.try_rules({"five": couloir.parse(FIVE)}, swaps_of("4", SLIP), out_of_time)
    assert (result.uncompared, {each.outcome for each in result.small_boards}) == (("five",), {"undecided"})


@pytest.mark.slow
def test_a_resumed_run_is_of_the_same_rule(couloir_command, monkeypatch):
    monkeypatch.setattr(trial, "SIZES", ())

    def resumed(text):
        Path("mine.lp").write_text(text)
        words = ("--encoding", "circuit", "--rule", "4=mine.lp", "--resume", "runs", "--json")
        return couloir_command("compare", "three.book", *words).data["resumed"]

    assert [resumed(WOLVES), resumed(WOLVES), resumed(SLIP)] == [0, 2, 1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "words", "advice"),
    [
        (WOLVES, ["--rule", "mine.lp"], "as in 4=mine.lp"),
        (WOLVES, ["--rule", "26=mine.lp"], "unknown rule '26'"),
        (WOLVES, ["--rule", "wolfs=mine.lp"], "did you mean 'wolf'"),
        (WOLVES, ["--rule", "3=nowhere.lp"], "no such rule file"),
        (WOLVES, ["--rule", "wolf=mine.lp"], "replaced twice"),
        (WOLVES, ["--rule", "Loup=mine.lp"], "replaced twice"),
        (WOLVES, ["--encoding", "whole-game:mine.lp"], "has its own rules"),
        (WOLVES, ["--resume", "mine.lp", "--force"], "reads that file"),
        (WOLVES, ["hex.book"], "does not use the shipped rules"),
        ("hostile(Wolf, wolf).", [], "mine.lp:1: unsafe variable Wolf"),
        ("hostile(Wolf, wolf) :- livng(Wolf, wolf).", [], "did you mean 'living'"),
        ("{ hostile(Wolf, wolf) } :- living(Wolf, wolf).", [], "more than one board"),
        ("fallen(Wolf) :- living(Wolf, wolf).", [], "depends on itself"),
    ],
)
def test_bad_input_is_refused_before_any_run(couloir_command, text, words, advice):
    Path("mine.lp").write_text(text)
    Path("hex.book").write_text("rules: hexcrawl\npage 2\nentrance . exit\n")
    ran = couloir_command("compare", "three.book", *words, "--rule", "4=mine.lp", "--encoding", "circuit")
    assert (ran.status, ran.out) == (2, "")
    assert advice in ran.err
