"""The whole game with nothing but clingo, by the command lines of the manual."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import clingo
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import brute
import couloir
from house_rules import DOUBLED, LAMP, house_book

ROOT = Path(__file__).parents[2]
ARMOURY = ROOT / "instances" / "armoury.book"
REACHABILITY = ROOT / "encodings" / "reachability"
FETCH_THE_SWORD = "page 2\nsword . entrance . dragon . exit\n"


def blocks(page):
    found = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    return [block for block in found if "clingo encodings/reachability/whole-game.lp" in block]


A_ROUTE, EVERY_ROUTE = blocks("docs/researchers/whole-game.md")


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "encodings", tmp_path / "encodings")
    (tmp_path / "instances").mkdir()
    shutil.copy(ARMOURY, tmp_path / "instances")
    return tmp_path


def run(block, folder):
    """What the last command line prints. clingo may remark on an author's rules, and on having nothing to choose."""
    programs = {"python": [sys.executable], "couloir": [sys.executable, "-m", "couloir"]}
    for program, *words in map(shlex.split, block.splitlines()):
        ran = subprocess.run([*programs[program], *words], cwd=folder, capture_output=True, text=True)
        assert not re.search(r"error|whole-game(.encoding)?.lp:", ran.stderr)
    return ran.stdout


def answers(printed):
    return [line.split() for line in re.findall(r"^Answer: .*\n(.*)$", printed, re.MULTILINE)]


def trace_in(atoms):
    passages = [re.findall(r"cell\((\d+),(\d+),(\d+)\)", atom) for atom in atoms]
    return frozenset(frozenset(str(couloir.Cell(*map(int, cell))) for cell in cells) for cells in passages)


def every_route(book, folder, options=""):
    """By the files that `compare` exports."""
    couloir.save(book, folder / "my.book")
    run("couloir compare my.book --encoding whole-game --export .", folder)
    line = EVERY_ROUTE.replace("encodings/reachability/whole-game.lp book.lp", "whole-game.encoding.lp my.facts.lp")
    return answers(run(f"{line.strip()} {options}", folder))


def first_answer(*paths):
    control = clingo.Control(["--warn=none"])
    for path in paths:
        control.load(str(path))
    control.ground()
    with control.solve(yield_=True) as models:
        return next(([atom.name for atom in model.symbols(shown=True)] for model in models), None)


@pytest.mark.slow
def test_the_documented_commands_print_the_route_and_show_that_it_is_the_only_one(folder):
    assert blocks("README.md") == [A_ROUTE]
    text = ARMOURY.read_text(encoding="utf-8")
    model = brute.read(text)
    [route] = answers(run(A_ROUTE, folder))
    assert trace_in(route) == model.trace(model.book.route)

    printed = run(EVERY_ROUTE, folder)
    assert re.search(r"^Models +: 1$", printed, re.MULTILINE)
    assert list(map(trace_in, answers(printed))) == [trace_in(route)]

    (folder / "trace.lp").write_text("".join(f"{atom}.".replace("route", "traced") for atom in route))
    question = A_ROUTE.splitlines()[-1] + " trace.lp"
    assert "\nUNSATISFIABLE" in run(question, folder)


@pytest.mark.slow
@pytest.mark.parametrize("strict", [False, True])
def test_every_route_is_listed_with_and_without_rooms(folder, strict):
    text = "room: 2:B1-C2\npage 2\nentrance . . dragon exit\n# . . # #\nsword . # # #\n"
    found = every_route(couloir.parse(text), folder, "-c strict=yes" if strict else "")
    assert set(map(trace_in, found)) == brute.read(text).routes(strict)


@pytest.mark.slow
def test_a_literal_that_occurs_twice_in_a_sum_counts_twice(folder):
    assert list(map(len, every_route(house_book(folder, DOUBLED, "page 2\nkey entrance gate exit"), folder))) == [3]


@pytest.mark.slow
def test_a_pack_that_replaces_the_rules_reads_its_thresholds(folder):
    text = "rules: hexcrawl\nset: food=0\npage 2\nrations entrance rough rough exit\n"
    assert set(map(trace_in, every_route(couloir.parse(text), folder))) == brute.read(text).routes() != set()


@pytest.mark.slow
def test_too_few_epochs_are_owned_up_to(folder):
    book = house_book(folder, LAMP, "set: lamp=3\npage 2\nentrance . . . exit\n# # oil # #")
    assert ["too_few_epochs" in atoms for atoms in every_route(book, folder, "-c events=4")] == [True]
    assert list(map(len, every_route(book, folder))) == [5]


@pytest.mark.slow
def test_an_author_s_constant_may_stand_in_both_exported_files(folder):
    rules = "#const most = 2.\ncounter(coins, most, most).\nspends(From, To, coins, 1) :- move(From, To, _)."
    assert list(map(len, every_route(house_book(folder, rules, "page 2\nentrance . exit\n. . ."), folder))) == [2]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(REACHABILITY.rglob("*.lp")), ids=lambda path: path.name)
def test_no_file_answers_no_for_lack_of_another(tmp_path, path):
    couloir.save(couloir.parse(FETCH_THE_SWORD), tmp_path / "book.lp")
    assert None not in (first_answer(path), first_answer(path, tmp_path / "book.lp"))


@pytest.mark.parametrize("name", ["whole-game", "opening", "question"])
def test_a_file_says_what_it_lacks(name):
    assert first_answer(REACHABILITY / f"{name}.lp") == ["missing"]


@pytest.mark.parametrize("text", ["rules: keys\npage 2\nentrance . exit", "page 2\nentrance . ."])
def test_the_shipped_game_says_when_it_cannot_play_a_book(tmp_path, text):
    couloir.save(couloir.parse(text), tmp_path / "book.lp")
    assert first_answer(REACHABILITY / "whole-game.lp", tmp_path / "book.lp") == ["missing"]


def test_the_rules_for_one_board_do_no_harm_beside_the_whole_game(tmp_path):
    couloir.save(couloir.parse(FETCH_THE_SWORD), tmp_path / "book.lp")
    files = [ROOT / "encodings" / "couloir.lp", REACHABILITY / "whole-game.lp", REACHABILITY / "route.lp"]
    assert first_answer(tmp_path / "book.lp", *files) == ["route"] * 6


@pytest.mark.slow
def test_books_with_different_rules_each_get_their_program(couloir_command, tmp_path):
    (tmp_path / "a.book").write_text(FETCH_THE_SWORD)
    (tmp_path / "b.book").write_text("rules: keys\npage 2\nentrance door key exit\n")
    couloir_command("compare", *tmp_path.glob("?.book"), "--encoding", "whole-game", "--export", tmp_path)
    found = [first_answer(tmp_path / f"{stem}.whole-game.encoding.lp", tmp_path / f"{stem}.facts.lp") for stem in "ab"]
    assert found == [["route"] * 6, None]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "text", "satisfiable"),
    [
        ("", FETCH_THE_SWORD, False),
        ("", "page 2\nentrance .\n. exit", True),
        # The first count of epochs is too small for this walk.
        (LAMP, "set: lamp=20\npage 2\noil entrance " + ". " * 9 + "exit", False),
        (LAMP, "set: lamp=20\npage 2\nentrance .\n. exit", True),
    ],
)
def test_the_exported_formula_is_unsatisfiable_exactly_for_a_unique_book(
    couloir_command, tmp_path, rules, text, satisfiable
):
    house_book(tmp_path, rules, text)
    couloir_command("compare", tmp_path / "mine.book", "--encoding", "whole-game-sat", "--export", tmp_path)
    with Solver(bootstrap_with=CNF(from_file=tmp_path / "mine.whole-game-sat.cnf")) as solver:
        assert solver.solve() == satisfiable
