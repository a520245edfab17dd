"""The shipped .lp files and the exported queries work with nothing but clingo or a SAT solver."""

import json
import re
import subprocess
import sys
from random import Random

import clingo
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import brute
import couloir
import random_books
from couloir.rules.library import ENCODINGS as FOLDER

GAME = FOLDER / "couloir.lp"
OPENING = FOLDER / "reachability" / "opening.lp"
EVERY_ROUTE = ["--opt-mode=ignore", "--heuristic=Domain", "--enum-mode=domRec", "--models=0"]
CANNOT_TELL = 'missing("reachability/whole-game.lp, for walks that change the board")'
SQUARE = "page 2\nentrance . .\n. . .\n. . exit\n"
FETCH_THE_SWORD = "page 2\nsword . entrance . dragon . exit\n# # . # # # #\n"


@pytest.fixture
def facts_of(tmp_path):
    def write(text):
        couloir.save(couloir.parse(text), tmp_path / "book.lp")
        return tmp_path / "book.lp"

    return write


def command_line(*words):
    """The answer sets that `python -m clingo` prints. It must have nothing to warn of."""
    command = [sys.executable, "-m", "clingo", "--outf=2", *map(str, words)]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.stderr == ""
    return [answer["Value"] for answer in json.loads(ran.stdout)["Call"][0].get("Witnesses", [])]


def answer_sets(*paths, options=()):
    control = clingo.Control(list(options))
    for path in paths:
        control.load(str(path))
    control.ground()
    with control.solve(yield_=True) as models:
        return [[str(atom) for atom in model.symbols(shown=True)] for model in models]


def cells_in(atom):
    return [str(couloir.Cell(*map(int, cell))) for cell in re.findall(r"cell\((\d+),(\d+),(\d+)\)", atom)]


def board_in(atoms):
    return {cells_in(atom)[0]: atom.partition("(")[0] for atom in atoms}


def trace_in(atoms):
    return frozenset(frozenset(cells_in(atom)) for atom in atoms)


def test_the_main_file_includes_every_rule():
    files = [path.relative_to(FOLDER).as_posix() for part in ("core", "rules") for path in FOLDER.glob(f"{part}/*.lp")]
    included = re.findall(r'^#include "(.*)"\.$', GAME.read_text(encoding="utf-8"), re.MULTILINE)
    assert included == sorted(set(files) - {"core/show.lp", "core/causes.lp"})


def test_the_clingo_command_prints_the_opening_board(facts_of):
    text = "room: 3:A1-B1\npage 3\nentrance wolf\n# wolf\npage 4\nlava .\ngoblin exit\n"
    assert [board_in(atoms) for atoms in command_line(facts_of(text), GAME)] == [brute.read(text).statuses()]


@pytest.mark.parametrize("seed", range(6))
def test_the_opening_board_is_the_brute_force_s(facts_of, seed):
    text = random_books.fragment(Random(seed))
    assert [board_in(atoms) for atoms in answer_sets(facts_of(text), GAME)] == [brute.read(text).statuses()]


def test_the_clingo_command_finds_a_route(facts_of):
    text = "page 2\nentrance . .\ntroll # bridge\n# # chasm\nexit . .\n"
    assert {trace_in(command_line(facts_of(text), GAME, OPENING)[-1])} == brute.read(text).routes()


@pytest.mark.parametrize(
    ("text", "strict", "count"),
    [
        (SQUARE, False, 12),
        (f"room: 2:A1-B2\n{SQUARE}", False, 4),
        (f"room: 2:A1-B2\n{SQUARE}", True, 12),
        ("page 2\nentrance .\n# .\npage 3\nchuck #\n. #\npage 4\n. exit\n# #\n", False, 2),
        ("page 2\nentrance mask troll troll exit\n", False, 1),
        ("page 2\nentrance lava\n. exit\n", False, 0),
    ],
)
def test_clingo_lists_every_route_of_a_book_without_weapons(facts_of, text, strict, count):
    found = answer_sets(facts_of(text), GAME, OPENING, options=EVERY_ROUTE + ["--const=strict=yes"] * strict)
    assert set(map(trace_in, found)) == brute.read(text).routes(strict)
    assert len(found) == count


def test_the_opening_board_gives_no_route_that_a_weapon_would_close(facts_of):
    """The Bow shoots a Giant, which brings back the Troll that was crushed in the way."""
    text = "page 2\nentrance bow # # # # giant\n# . . . . . troll\n# # # # # # exit\n# # # # # # giant\n"
    assert brute.read(text.replace("bow", ".")).verdict() == "unique"
    assert brute.read(text).verdict() == "none"
    assert answer_sets(facts_of(text), GAME, OPENING) == [[CANNOT_TELL]]


def test_the_opening_board_does_not_answer_no_for_a_book_that_a_weapon_solves(facts_of):
    assert command_line(facts_of(FETCH_THE_SWORD), GAME, OPENING) == [[CANNOT_TELL]]


def test_a_weapon_that_is_not_needed_leaves_the_route_on_the_opening_board(facts_of):
    text = FETCH_THE_SWORD.replace("dragon", ".")
    assert {trace_in(answer_sets(facts_of(text), GAME, OPENING, options=["0"])[-1])} == brute.read(text).routes()


@pytest.mark.parametrize("movement", [1, 3, 4, 6, 8])
def test_a_route_on_the_opening_board_keeps_to_the_budget(facts_of, movement):
    text = f"rules: jungle\nset: movement={movement}\n{SQUARE}"
    found = answer_sets(facts_of(text), GAME, FOLDER / "house" / "jungle.lp", OPENING, options=EVERY_ROUTE)
    assert set(map(trace_in, found)) == brute.read(text).routes()


@pytest.mark.slow
@pytest.mark.parametrize("text", [FETCH_THE_SWORD, SQUARE], ids=["unique", "several"])
def test_an_exported_query_is_unsatisfiable_exactly_for_a_unique_book(couloir_command, tmp_path, text):
    (tmp_path / "my.book").write_text(text)
    couloir_command("compare", tmp_path / "my.book", "--export", tmp_path / "out")
    satisfiable = {}
    for name in ("plan", "recursive", "acyclic"):
        satisfiable[name] = bool(answer_sets(tmp_path / "out" / f"my.{name}.lp"))
        apart = [tmp_path / "out" / file for file in (f"{name}.encoding.lp", "my.instance.lp")]
        satisfiable[f"{name}, apart"] = bool(answer_sets(*apart))
        assert ":-" not in apart[1].read_text()
    for name in ("flow", "elimination", "circuit"):
        with Solver(bootstrap_with=CNF(from_file=tmp_path / "out" / f"my.{name}.cnf")) as solver:
            satisfiable[name] = solver.solve()
    assert satisfiable == dict.fromkeys(satisfiable, brute.read(text).verdict() == "several")


@pytest.mark.slow
def test_the_clingo_command_finds_a_route_with_weapons_in_the_exported_graph(couloir_command, tmp_path):
    (tmp_path / "my.book").write_text(FETCH_THE_SWORD)
    couloir_command("compare", tmp_path / "my.book", "--encoding", "circuit", "--export", tmp_path)
    assert {trace_in(command_line(tmp_path / "my.route.lp")[-1])} == brute.read(FETCH_THE_SWORD).routes()
