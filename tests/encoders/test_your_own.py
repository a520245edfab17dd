"""A user's own encoding or solver takes part like ours, and is never believed."""

import re
import shlex
import shutil
import sys
import time
from pathlib import Path

import pytest
from pysat.formula import CNF, IDPool

import couloir
from couloir.solve.encoders import Solvers
from couloir.solve.solvers.backends import solve_cnf
from couloir.solve.unrolling.program import SHIPPED

UNIQUE = "page 2\nsword . entrance . dragon . exit\n"
SEVERAL = "page 2\nentrance . . .\n. # # .\n. . . exit\n"
MANUAL = (Path(__file__).parents[2] / "docs" / "researchers" / "comparing.md").read_text(encoding="utf-8")
needs_cadical = pytest.mark.skipif(not shutil.which("cadical"), reason="the cadical program is not installed")


@pytest.fixture(autouse=True)
def books(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("unique.book").write_text(UNIQUE)
    Path("several.book").write_text(SEVERAL)


def file(text):
    Path("mine.lp").write_text(text, encoding="utf-8")
    return ["--encoding", "mine.lp"]


def program(code):
    Path("solver.py").write_text(code)
    return ["--encoding", "circuit", "--backend", shlex.join([sys.executable, "-S", "solver.py"])]


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_manual_s_file_works(couloir_command):
    ran = couloir_command(
        "compare", "unique.book", "several.book", *file(example("prolog") + "#show reached/1."), "--json"
    )
    assert (ran.status, [run["verdict"] for run in ran.data["runs"]]) == (0, ["unique", "several"])
    assert couloir_command("check", "several.book", "--encoding", "mine.lp", "--json").data["verdict"] == "several"


def test_the_manual_s_function_works():
    names = {"__name__": "manual"}
    exec(example("python"), names)
    verdicts = [couloir.check(couloir.parse(text), encoding=names["one_by_one"]).verdict for text in (UNIQUE, SEVERAL)]
    assert verdicts == ["unique", "several"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("liar", "text", "book"),
    [
        (file, ":- origin(_).", "several.book"),
        (file, ":- origin(_).", "unique.book"),
        (file, ":- shut(_).", "unique.book"),
        (file, example("prolog") + ":- gated(_, _).", "unique.book"),
        (file, SHIPPED.read_text(encoding="utf-8"), "unique.book"),
        (program, "print('s UNSATISFIABLE')", "unique.book"),
        (file, "", "unique.book"),
        (file, "r(N) :- origin(N). r(N) :- r(M), arc(A,M,N), not shut(A). :- destination(N), not r(N).", "unique.book"),
        (program, "print('s UNSATISFIABLE')", "several.book"),
        (program, "print('s SATISFIABLE'); print('v -1 2 0')", "unique.book"),
    ],
    ids=[
        "always no",
        "no, rightly",
        "no arc shut",
        "no at a gate",
        "another question",
        "a solver's no, rightly",
        "always yes",
        "no gates",
        "a solver's no",
        "a solver's yes",
    ],
)
def test_a_wrong_answer_is_a_disagreement_and_gives_no_verdict_or_proof(couloir_command, liar, text, book):
    couloir.save(couloir.family("bows", 2), "unique.book")
    words = liar(text)
    ran = couloir_command("compare", book, *words, "--json")
    assert (ran.status, ran.data["disagreements"], ran.data["summary"][0]["solved"]) == (1, [book], 0)
    ran = couloir_command(
        "check", book, *words, "--proof", "proof", "--certificate", "shown", "--write-route", "--json"
    )
    assert (ran.status, ran.data["verdict"], ran.err) == (3, "undecided", "")
    assert not (Path("proof").exists() or Path("shown").exists())
    assert not couloir.load(book).route


def test_a_solver_s_no_is_not_believed_for_the_whole_game(couloir_command):
    words = [*program("print('s UNSATISFIABLE')")[2:], "--encoding", "whole-game-sat"]
    assert couloir_command("compare", "unique.book", *words, "--json").data["disagreements"] == ["unique.book"]


def crashes(question):
    return 1 / 0


def invents(question):
    return ["2:A1"]


def closes_all(question):
    return question.trace


@pytest.mark.slow
def test_a_function_that_goes_wrong_spoils_only_its_own_runs():
    result = couloir.compare([couloir.parse(UNIQUE)], encodings=[crashes, invents, closes_all, "circuit"])
    assert [(run.encoding, run.solved, run.wrong) for run in result.runs] == [
        ("crashes", False, False),
        ("invents", False, True),
        ("closes_all", False, True),
        ("circuit", True, False),
    ]
    assert "ZeroDivisionError" in result.runs[0].reason


def by_rounds(question):
    """Variable (node, round) may be true only if the node is reached in so many rounds."""
    pool, rounds = IDPool(), len(question.arcs)
    nodes = {question.destination, *(node for arc in question.arcs for node in (arc.source, arc.target, *arc.gates))}
    formula = CNF(from_clauses=[[pool.id(passage) for passage in question.trace]])
    formula.append([pool.id((question.destination, rounds))])
    formula.extend([-pool.id((node, 0))] for node in nodes - {question.origin})
    for now in range(1, rounds + 1):
        for arc in question.arcs:
            taken = pool.id((arc, now))
            formula.extend([-taken, pool.id((node, now - 1))] for node in (arc.source, *arc.gates))
            formula.extend([[-taken, -pool.id(arc.passage)]] if arc.passage else [])
        for node in nodes:
            ways_in = [pool.id((arc, now)) for arc in question.arcs if arc.target == node]
            formula.append([-pool.id((node, now)), pool.id((node, now - 1)), *ways_in])
    return formula


def padded_and_slow(question):
    formula, started = by_rounds(question), time.process_time()
    formula.extend([formula.nv + 1] for _clause in range(48_001 - len(formula.clauses)))
    while time.process_time() - started < 0.3:
        pass
    return formula


@pytest.mark.slow
def test_a_formula_runs_on_each_back_end_with_its_own_size_and_building_time():
    books = [couloir.parse(UNIQUE), couloir.parse(SEVERAL)]
    runs = couloir.compare(books, encodings=[padded_and_slow], backends=["glucose4", "minisat22"]).runs
    assert [(run.backend, run.verdict, run.clauses) for run in runs] == [
        (backend, verdict, 48_001) for verdict in ("unique", "several") for backend in ("glucose4", "minisat22")
    ]
    assert all(run.build_seconds >= 0.3 for run in runs)


@pytest.mark.parametrize(
    ("clauses", "text", "reason"),
    [
        ([[1], [-1]], UNIQUE, "control question"),
        ([[1], [-1]], SEVERAL, "misses a way"),
        ([[1]], UNIQUE, "every walk needs"),
        ([[1]], "page 2\nentrance . . .\n# # . exit\n", "control question"),
        ([[1, 0]], UNIQUE, "other than 0"),
    ],
)
def test_a_formula_that_ignores_the_question_gives_no_verdict(clauses, text, reason):
    result = couloir.check(couloir.parse(text), encoding=lambda _question: CNF(from_clauses=clauses))
    assert (result.verdict, reason in result.reason) == ("undecided", True)


def test_a_function_that_a_worker_cannot_import_is_refused(monkeypatch):
    monkeypatch.setattr("couloir.base.processes.start_method", lambda: "spawn")
    with pytest.raises(couloir.InputError, match="top level"):
        couloir.compare([couloir.parse(UNIQUE)], encodings=[lambda question: ()])


@pytest.mark.parametrize(
    ("text", "advice"),
    [("a.\nreached(N) :- origin(N)\nb.", "mine.lp:3: syntax error"), ("reached(N).", "mine.lp:1: unsafe variable N")],
)
@pytest.mark.parametrize("command", ["check", "compare"])
def test_a_file_that_does_not_parse_is_bad_input(couloir_command, command, text, advice):
    ran = couloir_command(command, "unique.book", *file(text))
    assert (ran.status, ran.out) == (2, "")
    assert advice in ran.err


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("print('s UNKNOWN')", "printed neither"),
        ("raise SystemExit(7)", "status 7"),
        ("print('s SATISFIABLE')", "no model"),
    ],
)
def test_a_program_that_gives_no_answer_leaves_the_book_undecided(couloir_command, code, reason):
    ran = couloir_command("check", "several.book", *program(code))
    assert (ran.status, reason in ran.out) == (3, True)


@pytest.mark.slow
@needs_cadical
def test_cadical_decides_books(couloir_command):
    words = ("--encoding", "flow", "--backend", "cadical", "--backend", "cadical --seed={seed}", "--seed", 3, "--json")
    data = couloir_command("compare", "unique.book", "several.book", *words).data
    assert [run["verdict"] for run in data["runs"]] == ["unique", "unique", "several", "several"]
    assert data["versions"]["own"]["cadical"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
def test_a_program_ends_with_its_run(couloir_command):
    words = program("import os, time\nopen('pid', 'w').write(str(os.getpid()))\ntime.sleep(60)")
    assert couloir_command("check", "unique.book", *words, "--time-limit", 3).status == 3
    status = Path(f"/proc/{Path('pid').read_text()}/cmdline")
    deadline = time.monotonic() + 10
    while status.exists() and status.read_bytes():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_clingo_gets_its_options_and_giving_up_is_no_verdict():
    book = couloir.family("bows", 3)
    assert couloir.check(book, encoding="recursive", clingo_options=["--configuration=crafty"]).verdict == "unique"
    assert couloir.check(book, encoding="recursive", clingo_options=["--solve-limit=1"]).verdict == "undecided"


def test_a_seed_changes_the_search_and_repeats_exactly():
    pigeons = [[6 * pigeon + hole for hole in range(1, 7)] for pigeon in range(7)]
    clauses = pigeons + [[-a, -b] for hole in zip(*pigeons, strict=True) for a in hole for b in hole if a < b]
    conflicts = [solve_cnf(clauses, 42, Solvers(seed=seed)).conflicts for seed in (1, 2, 3, 1)]
    assert conflicts[0] == conflicts[3]
    assert len(set(conflicts)) > 1
