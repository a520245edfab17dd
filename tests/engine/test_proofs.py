import json
import shutil
import sys
from pathlib import Path
from random import Random

import pytest
from dratify import check_proof, parse_dimacs
from pysat.formula import CNF
from pysat.solvers import Solver

import couloir
import random_books
from couloir.game.game import Game
from couloir.proof.claim import claim
from couloir.proof.manifest import book_digest, digest
from couloir.solve.search.finder import Finder

INSTANCES = Path(__file__).parents[2] / "instances"
STORED = Path(__file__).parent / "proofs"
BOOK = INSTANCES / "drafts" / "sound.book"


@pytest.fixture
def proof(tmp_path):
    assert couloir.prove(couloir.load(BOOK), tmp_path / "proof").verdict == "unique"
    return tmp_path / "proof"


def forge(folder, changes, **fields):
    """Change files and make the manifest agree with them, as a forger would."""
    manifest = json.loads((folder / "manifest.json").read_text())
    for name, text in changes.items():
        (folder / name).write_text(text)
        manifest["files"][name] = digest(text)
    (folder / "manifest.json").write_text(json.dumps(manifest | fields))


def fault(folder, book=None):
    result = couloir.verify(book or couloir.load(BOOK), folder)
    assert result.valid == (result.fault is None)
    return result.fault


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stress/boss-first", "house/jungle", "house/hexcrawl"])
def test_the_command_writes_a_proof_that_verifies(couloir_command, tmp_path, name):
    book = INSTANCES / f"{name}.book"
    assert couloir_command("check", book, "--proof", tmp_path).status == 0
    ran = couloir_command("verify", book, tmp_path, "--json")
    assert (ran.data["valid"], ran.status) == (True, 0)


@pytest.mark.parametrize(
    "folder", sorted(STORED.glob("format-*/*")), ids=lambda path: f"{path.parent.name}-{path.name}"
)
def test_a_proof_stored_by_an_earlier_release_still_verifies(folder):
    assert fault(folder, couloir.load(folder / "proved.book")) is None


@pytest.fixture
def later_release(monkeypatch):
    """An engine that builds another formula for the same book."""
    monkeypatch.setattr("couloir.proof.claim._STRETCHES", 3)


def test_a_proof_with_another_formula_verifies_afresh_and_says_so(couloir_command, proof, later_release):
    assert couloir.verify(couloir.load(BOOK), proof) == couloir.Verification(True, afresh=True, verdict="unique")
    assert "afresh" in couloir_command("verify", BOOK, proof).out
    forge(proof, {"unique.drat": "0\n"})
    assert fault(proof) == "refutation"


def test_deciding_afresh_refuses_a_book_with_two_routes_and_a_walk_with_a_detour(proof, later_release):
    roomy = {"unique.cnf": "p cnf 999 2\n1 0\n-1 0\n", "unique.drat": "0\n"}
    several = couloir.parse("page 2\nentrance .\n. exit\n")
    forge(proof, roomy | {"walk.txt": "2:A1 2:B1 2:B2"}, book=book_digest(several))
    assert fault(proof, several) == "formula"
    unique = couloir.parse("page 2\nentrance exit\n. wall\n")
    forge(proof, {"walk.txt": "2:A1 2:A2 2:A1 2:B1"}, book=book_digest(unique))
    assert fault(proof, unique) == "formula"
    forge(proof, {"walk.txt": "2:A1 2:B1"})
    assert fault(proof, unique) is None


@pytest.mark.slow
def test_random_unique_books_get_proofs_that_verify(tmp_path):
    books = [couloir.parse(random_books.small_maze(Random(f"proof {seed}"))) for seed in range(8)]
    proved = [
        index for index, book in enumerate(books) if couloir.prove(book, tmp_path / str(index)).verdict == "unique"
    ]
    assert proved
    assert [fault(tmp_path / str(index), books[index]) for index in proved] == [None] * len(proved)
    assert sorted(int(path.name) for path in tmp_path.iterdir()) == proved


def test_a_route_that_lies_inside_one_room_has_a_proof(tmp_path):
    book = couloir.parse("page 2\nentrance chuck\n. exit\n")
    couloir.prove(book, tmp_path)
    assert fault(tmp_path, book) is None


def test_the_refutation_carries_the_argument(proof):
    text = (proof / "unique.cnf").read_text()
    assert check_proof(parse_dimacs(text), (proof / "unique.drat").read_text()).ok
    assert not check_proof(parse_dimacs(text), "0\n").ok
    with Solver(bootstrap_with=CNF(from_string=text).clauses[:-1]) as solver:
        assert solver.solve(assumptions=CNF(from_string=text).clauses[-2][:1])


def test_another_spelling_of_the_same_book_verifies(proof, tmp_path):
    couloir.save(couloir.load(BOOK).with_readings({"edges": "sides"}), tmp_path / "same.csv")
    assert fault(proof, couloir.load(tmp_path / "same.csv")) is None


def test_a_changed_book_is_named(couloir_command, proof):
    ran = couloir_command("verify", BOOK.with_name("idle-bow.book"), proof, "--json")
    assert (ran.data["valid"], ran.data["fault"], ran.status) == (False, "book", 1)
    assert couloir_command("verify", BOOK, proof, "--reading", "melee=pooled").status == 1


@pytest.mark.parametrize(
    ("name", "change", "part", "word"),
    [
        ("unique.drat", lambda text: "", "refutation", "empty"),
        ("unique.drat", lambda text: text[: len(text) // 2], "refutation", "truncated"),
        ("unique.drat", lambda text: "1 0\n" + text, "refutation", "edited"),
        ("unique.cnf", lambda text: text + "0\n", "formula", "edited"),
        ("walk.txt", lambda text: text[:-5], "walk", "edited"),
        ("manifest.json", lambda text: text[:-5], "manifest", "damaged"),
        ("manifest.json", lambda text: "[]", "manifest", "damaged"),
        ("manifest.json", lambda text: text.replace('"format": 1', '"format": 99'), "manifest", "upgrade"),
    ],
)
def test_a_damaged_file_is_named(proof, name, change, part, word):
    (proof / name).write_text(change((proof / name).read_text()))
    result = couloir.verify(couloir.load(BOOK), proof)
    assert (result.valid, result.fault) == (False, part)
    assert word in result.reason


@pytest.mark.parametrize(
    ("changes", "part"),
    [
        ({"unique.drat": "0\n"}, "refutation"),
        ({"unique.drat": "x y\n0\n"}, "refutation"),
        ({"unique.cnf": "p cnf 1 2\n1 0\n-1 0\n", "unique.drat": "0\n"}, "formula"),
        ({"walk.txt": "2:A4\n5:G6\n"}, "walk"),
    ],
)
def test_matching_hashes_do_not_save_a_forgery(proof, changes, part):
    forge(proof, changes)
    assert fault(proof) == part


def test_no_refutation_can_be_forged_for_a_book_with_two_routes(proof):
    leaky = couloir.load(BOOK.with_name("leak-round-the-leaf.book"))
    finder = Finder.of_wins(Game(leaky))
    forge(proof, {"unique.cnf": claim(finder, finder.game.path(leaky.route)).dimacs()}, book=book_digest(leaky))
    assert fault(proof, leaky) == "refutation"


def test_a_changed_rule_file_is_named(tmp_path):
    (tmp_path / "mine.lp").write_text("kind(statue, terrain).\nsolid(Cell, statue) :- present(Cell, statue).\n")
    book = couloir.parse("rules: mine.lp\npage 2\nentrance exit\nstatue .\n", folder=tmp_path)
    couloir.prove(book, tmp_path / "proof")
    assert fault(tmp_path / "proof", book) is None
    (tmp_path / "mine.lp").write_text("kind(statue, terrain).\n")
    assert fault(tmp_path / "proof", book) == "rules"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
@pytest.mark.parametrize(("says", "status"), [("s VERIFIED", 0), ("s NOT VERIFIED", 1), ("", 1)])
def test_an_outside_checker_has_the_last_word(couloir_command, proof, tmp_path, says, status):
    checker = tmp_path / "checker"
    checker.write_text(f'#!/bin/sh\ncmp "$1" {proof}/unique.cnf && cmp "$2" {proof}/unique.drat && echo "{says}"\n')
    checker.chmod(0o755)
    assert couloir_command("verify", BOOK, proof, "--checker", checker).status == status


def test_a_missing_folder_or_checker_is_bad_input(couloir_command, proof, tmp_path):
    assert couloir_command("verify", BOOK, proof, "--checker", tmp_path / "nothing").status == 2
    shutil.rmtree(proof)
    assert couloir_command("verify", BOOK, proof).status == 2
