"""Each family's books have the verdict that they were made for."""

from collections import Counter
from random import Random

import pytest
from pysat.solvers import Solver

import brute
import couloir
from couloir.formats import to_bytes
from couloir.research.families import FAMILIES, VERDICTS
from couloir.research.families.formulas import read_dimacs

BRUTE_KNOWS = ("length", "page-size", "bows", "horde", "swords", "budget", "rations")


def text_of(book):
    return to_bytes(book, ".book").decode()


@pytest.mark.slow
@pytest.mark.parametrize("name", FAMILIES)
def test_the_smallest_books_have_their_verdict(name):
    for extra in range(1 if name in ("3-sat", "rations") else 3):
        for verdict in VERDICTS:
            book = couloir.family(name, FAMILIES[name].sizes[extra], verdict=verdict, seed=extra)
            if name in BRUTE_KNOWS:
                assert brute.read(text_of(book)).verdict() == verdict, text_of(book)
            if name not in BRUTE_KNOWS or extra == 2:
                assert couloir.check(couloir.parse(text_of(book))).verdict == verdict, text_of(book)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["length", "page-size", "bows", "horde", "swords", "keys", "budget"])
def test_each_seed_draws_another_book_with_the_same_verdict(name):
    for verdict in VERDICTS:
        books = [couloir.family(name, 5, verdict=verdict, seed=seed) for seed in range(1, 5)]
        assert len(set(books)) > 2
        assert {couloir.check(book).verdict for book in books} == {verdict}


@pytest.mark.parametrize(
    ("name", "size", "tiles"),
    [
        ("horde", 30, {"bow": 30}),
        ("bows", 25, {"bow": 25, "troll": 25}),
        ("keys", 30, {"key": 30, "door": 30}),
        ("key-maze", 30, {"key": 30, "door": 30}),
        ("rations", 15, {"rations": 20}),
    ],
)
def test_the_size_counts_what_it_says(name, size, tiles):
    book = couloir.family(name, size)
    counts = Counter(map(book.tile, book.cells()))
    assert {tile: counts[tile] for tile in tiles} == tiles


@pytest.mark.slow
def test_a_formula_s_book_can_be_won_exactly_when_it_has_a_model():
    answers = Counter()
    for seed in range(24):
        dice = Random(seed)
        literals = [sign * variable for sign in (1, -1) for variable in (1, 2, 3, 7)]
        clauses = [dice.choices(literals, k=dice.choice([1, 2, 3, 3])) for _ in range(dice.randint(4, 14))]
        with Solver(bootstrap_with=clauses) as solver:
            satisfiable = solver.solve()
        assert (couloir.check(couloir.formula_book(clauses)).verdict != "none") == satisfiable, clauses
        answers[satisfiable] += 1
    assert min(answers[True], answers[False]) >= 6


@pytest.mark.parametrize(("clauses", "verdict"), [([], "unique"), ([[]], "none"), ([[1, -1]], "unique")])
def test_the_least_formulas(clauses, verdict):
    assert couloir.check(couloir.formula_book(clauses)).verdict == verdict


def test_dimacs_may_break_its_lines_anywhere():
    assert read_dimacs("c hello\r\np cnf 3 3\n1 -2\n 3 0 0 -1 0\n%\n0\n", "f.cnf") == [[1, -2, 3], [], [-1]]


def test_the_command_writes_a_book_for_each_size_and_verdict(couloir_command, tmp_path):
    words = ("family", "key-maze", 2, 3, "--verdict", "none", "--verdict", "several", "--seed", 4)
    books = couloir_command(*words, "-o", tmp_path / "out", "--json").data["books"]
    assert [each["verdict"] for each in books] == ["none", "several"] * 2
    assert couloir.load(tmp_path / "out" / "key-maze-3-none-4.book") == couloir.family(
        "key-maze", 3, verdict="none", seed=4
    )


def test_the_command_prints_the_book_of_a_formula(couloir_command, tmp_path):
    (tmp_path / "f.cnf").write_text("p cnf 2 2\n1 2 0\n-1 0\n")
    assert couloir.parse(couloir_command("family", tmp_path / "f.cnf").out) == couloir.formula_book([[1, 2], [-1]])


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["hord", 3], "did you mean 'horde'"),
        (["horde"], "sizes from 2 to"),
        (["3-sat", 99], "sizes from 4 to 98"),
        (["horde", 2, 3], "need a folder"),
        (["bad.cnf"], "bad.cnf:2: 'x' is not a literal"),
        (["wide.cnf"], "at most 100 variables"),
        (["missing.cnf"], "missing.cnf"),
    ],
)
def test_bad_requests_are_refused(couloir_command, tmp_path, monkeypatch, words, advice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.cnf").write_text("p cnf 1 1\n1 x 0\n")
    (tmp_path / "wide.cnf").write_text("p cnf 101 1\n" + " ".join(map(str, range(101, -1, -1))))
    ran = couloir_command("family", *words)
    assert (ran.status, advice in ran.err) == (2, True)


def test_the_packs_explain_themselves():
    book = couloir.parse("rules: levers\npage 2\nlever entrance drawbridge portcullis exit\n")
    assert couloir.why(book, "2:C1").status == "blocked"
    assert couloir.why(book, "2:D1", after=["2:B1", "2:A1"]).status == "blocked"
    assert couloir.why(book, "2:C1", after=["2:B1", "2:A1"]).status == "safe"
