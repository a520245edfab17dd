import csv
import sys
import time
from xml.etree import ElementTree

import pytest

import couloir
from couloir.comparison import runs
from couloir.encoders import ENCODINGS
from couloir.encoders.query import Effort, Reply

UNIQUE = "page 2\nsword . entrance . dragon . exit\n"
SEVERAL = "page 2\nentrance . . .\n. # # .\n. . . exit\n"
NONE = "page 2\nentrance # exit\n"
TWO = ("--encoding", "recursive", "--encoding", "circuit")


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="my.book"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return name

    return write


@pytest.fixture
def recursive_asks(monkeypatch):
    """Put a function in place of one encoding. Only a forked worker sees the change."""
    if sys.platform != "linux":
        pytest.skip("workers are forked only on Linux")
    monkeypatch.setattr("couloir.processes.start_method", lambda: "fork")
    return lambda ask: monkeypatch.setattr("couloir.encoders.recursive.ask", ask)


def test_every_encoding_runs_on_every_book_with_its_figures(couloir_command, book):
    books = {book(UNIQUE, "u.book"): "unique", book(SEVERAL, "s.book"): "several", book(NONE, "n.book"): "none"}
    ran = couloir_command("compare", *books, "--json")
    assert (ran.status, ran.data["disagreements"], ran.data["complete"]) == (0, [], True)
    assert [(run["book"], run["encoding"], run["verdict"]) for run in ran.data["runs"]] == [
        (name, encoding, verdict) for name, verdict in books.items() for encoding in ENCODINGS
    ]
    for run in ran.data["runs"]:
        if run["verdict"] == "none":
            assert (run["queries"], run["clauses"]) == (0, None)
        else:
            assert min(run["variables"], run["clauses"], run["queries"]) > 0
            assert run["seconds"] > run["build_seconds"] + run["solve_seconds"] > 0
        assert sys.platform == "win32" or run["peak_megabytes"] > 5


def test_back_ends_multiply_only_the_sat_encodings(couloir_command, book):
    ran = couloir_command("compare", book(UNIQUE), *TWO, "--backend", "glucose4", "--backend", "minisat22", "--json")
    assert [run["backend"] for run in ran.data["runs"]] == ["clingo", "glucose4", "minisat22"]


def test_the_api_tells_books_of_one_name_apart():
    result = runs.compare([couloir.parse(UNIQUE), couloir.parse(SEVERAL)], encodings=["circuit"])
    assert [(run.book, run.cells, run.verdict) for run in result.runs] == [
        ("<text>", 7, "unique"),
        ("<text> (2)", 12, "several"),
    ]
    assert result.disagreements == ()


def test_strict_reaches_the_runs(couloir_command, book):
    words = ("compare", book(f"room: 2:A1-D3\n{SEVERAL}"), "--encoding", "circuit", "--json")
    assert couloir_command(*words).data["runs"][0]["verdict"] == "unique"
    assert couloir_command(*words, "--strict").data["runs"][0]["verdict"] == "several"


def test_a_wrong_encoding_is_caught_by_the_others(couloir_command, book, recursive_asks):
    recursive_asks(lambda query: Reply(frozenset(), Effort()))
    ran = couloir_command("compare", book(SEVERAL), *TWO)
    assert ran.status == 1
    assert "The verdicts on my.book disagree." in ran.out


def test_a_run_past_its_time_is_undecided_and_disagrees_with_nothing(couloir_command, book, recursive_asks):
    recursive_asks(lambda query: time.sleep(600))
    ran = couloir_command("compare", book(SEVERAL), *TWO, "--time-limit", "2", "--json")
    assert ran.status == 0
    assert [(run["verdict"], run["reason"]) for run in ran.data["runs"]] == [
        ("undecided", "the time limit of 2 s ran out"),
        ("several", None),
    ]


def test_a_book_that_no_run_decides_exits_3(couloir_command, book, recursive_asks):
    recursive_asks(lambda query: bytearray(2**30))
    ran = couloir_command("compare", book(SEVERAL), "--encoding", "recursive", "--memory-limit", "300")
    assert ran.status == 3
    assert "the memory limit of 300 MB was reached" in ran.out


def test_ctrl_c_keeps_the_finished_runs(couloir_command, book, monkeypatch):
    def interrupted(limits, work, line):
        if line.startswith("run 2"):
            raise KeyboardInterrupt
        return limited(limits, work, line)

    limited = runs.Limits.run
    monkeypatch.setattr(runs.Limits, "run", interrupted)
    ran = couloir_command("compare", book(UNIQUE), *TWO, "--json")
    assert (ran.status, ran.data["complete"], len(ran.data["runs"])) == (3, False, 1)


def test_the_table_speaks_french(couloir_command, book):
    out = couloir_command("compare", book(SEVERAL), *TWO, "--lang", "fr").out
    assert out.splitlines()[0] == "my.book\u00a0: 12 cases"
    assert out.splitlines()[3].split()[:3] == ["circuit", "cadical195", "plusieurs"]


@pytest.mark.skipif(sys.platform == "win32", reason="such names are not allowed there")
def test_a_file_s_name_stays_text(couloir_command, book):
    name = book(UNIQUE, '=1+1,"x"\x1b[2J\n.book')
    header, row = csv.reader(couloir_command("compare", name, "--encoding", "circuit", "--csv").out.splitlines())
    assert dict(zip(header, row, strict=True))["book"] == '\'=1+1,"x"\\x1b[2J\\n.book'
    assert header == list(couloir_command("compare", name, "--encoding", "circuit", "--json").data["runs"][0])
    assert "\x1b" not in couloir_command("compare", name, "--encoding", "circuit", "--export", ".").out


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["--encoding", "plam"], "did you mean 'plan'"),
        (["--backend", "minisat2"], "did you mean 'minisat22'"),
        (["--plot", "chart.gif"], "must end in .svg, .png or .pdf"),
        (["--plot", "nowhere/chart.svg"], "folder does not exist"),
        (["--export", "my.book"], "cannot be used as a folder"),
        (["--csv", "--json"], "keep one"),
        (["--time-limit", "0"], "above zero"),
        ([""], "name is empty"),
    ],
)
def test_bad_usage_is_refused_before_any_run(couloir_command, book, words, advice):
    ran = couloir_command("compare", book(NONE), *words)
    assert ran.status == 2
    assert advice in ran.err
    assert "circuit" not in ran.out


@pytest.mark.parametrize("text", ["page 2\nwollf\n", "page 2\nentrance .\n"])
def test_every_bad_book_is_named_at_once(couloir_command, book, text):
    ran = couloir_command("compare", book(text, "a.book"), book(UNIQUE), book(text, "b.book"))
    assert (ran.status, ran.out) == (2, "")
    assert [line[:6] for line in ran.err.splitlines()[:2]] == ["a.book", "b.book"]


def test_books_of_one_stem_are_exported_to_different_files(couloir_command, book):
    books = [book(UNIQUE, "a/my.book"), book(NONE, "b/my.book")]
    ran = couloir_command("compare", *books, "--encoding", "flow", "--export", ".", "--json")
    assert ran.data["exported"] == ["my.flow.cnf", "my.route.lp", "my-2.route.lp"]


def test_a_file_that_cannot_be_written_does_not_cost_the_table(couloir_command, book, tmp_path):
    (tmp_path / "my.circuit.cnf").mkdir()
    ran = couloir_command("compare", book(UNIQUE), "--encoding", "circuit", "--export", ".")
    assert ran.status == 2
    assert "my.circuit.cnf: cannot be written" in ran.err
    assert "unique" in ran.out


@pytest.mark.parametrize("text", [UNIQUE, NONE])
def test_the_chart_names_each_encoding(couloir_command, book, tmp_path, text):
    pytest.importorskip("matplotlib")
    assert couloir_command("compare", book(text), *TWO, "--plot", "chart.svg").status == 0
    assert {"recursive (clingo)", "circuit (cadical195)"} <= set(
        ElementTree.parse(tmp_path / "chart.svg").getroot().itertext()
    )


def test_a_chart_without_matplotlib_says_what_to_install(couloir_command, book, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    ran = couloir_command("compare", book(UNIQUE), "--plot", "chart.png")
    assert (ran.status, "pip install matplotlib" in ran.err) == (2, True)
