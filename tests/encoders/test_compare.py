import csv
import errno
import hashlib
import sys
import time
from xml.etree import ElementTree

import pytest

import couloir
from couloir.base.files import unwritable
from couloir.research.comparison import runs
from couloir.research.comparison.results import Comparison, Run
from couloir.solve.encoders import ENCODINGS
from couloir.solve.encoders.query import Reply
from couloir.solve.solvers.exchange import Effort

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
    monkeypatch.setattr("couloir.base.processes.start_method", lambda: "fork")
    return lambda ask: monkeypatch.setattr("couloir.solve.encoders.recursive.ask", ask)


@pytest.mark.slow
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
            assert run["cpu_seconds"] >= run["build_seconds"] + run["solve_seconds"]
        assert sys.platform == "win32" or run["peak_megabytes"] > 5


def test_back_ends_multiply_only_the_sat_encodings(couloir_command, book):
    ran = couloir_command("compare", book(UNIQUE), *TWO, "--backend", "glucose4", "--backend", "minisat22", "--json")
    assert [run["backend"] for run in ran.data["runs"]] == ["clingo", "glucose4", "minisat22"]


def test_clingo_s_configurations_multiply_only_the_asp_encodings(couloir_command, book):
    words = ("--clingo-options=", "--clingo-options=--configuration=crafty --sat-prepro=2")
    data = couloir_command("compare", book(UNIQUE), *TWO, *words, "--json").data
    expected = [("clingo", ""), ("clingo", "--configuration=crafty --sat-prepro=2"), ("cadical195", "")]
    for listed in (data["runs"], data["summary"]):
        assert [(each["backend"], each["options"]) for each in listed] == expected


@pytest.mark.slow
def test_a_flat_list_of_options_is_one_configuration():
    def options(given):
        result = runs.compare([couloir.parse(UNIQUE)], encodings=["recursive"], clingo_options=given)
        return [run.options for run in result.runs]

    assert options(["--eq=0", "--sat-prepro=2"]) == ["--eq=0 --sat-prepro=2"]
    assert options([["--eq=0"], ["--sat-prepro=2"]]) == ["--eq=0", "--sat-prepro=2"]


@pytest.mark.slow
def test_each_family_has_its_panel_and_its_columns(couloir_command, book, tmp_path):
    pytest.importorskip("matplotlib")
    couloir_command("family", "bows", 2, "--count", 2, "-o", ".")
    couloir_command("family", "swords", 3, "-o", ".")
    names = [*sorted(tmp_path.glob("*.book")), book(UNIQUE)]
    ran = couloir_command("compare", *names, "--encoding", "circuit", "--csv", "--plot", "chart.svg")
    rows = [(row["family"], row["size"]) for row in csv.DictReader(ran.out.splitlines())]
    assert rows == [("bows", "2"), ("bows", "2"), ("swords", "3"), ("", "")]
    assert {"bows", "swords", "Other books"} <= set(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())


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


@pytest.mark.slow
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


@pytest.mark.slow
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
        (["--export", "my.book"], "cannot be made into a folder"),
        (["--cactus", "chart.gif"], "must end in .svg, .png or .pdf"),
        (["--encoding", "mine.lp"], "mine.lp: there is no such encoding file"),
        (["--clingo-options=--no-such-option"], "clingo refuses these options"),
        (["--backend", "bin/solver"], "not a program that can be run"),
        (["--seed", "-1"], "cannot be negative"),
        (["--resume", "my.book"], "reads that file"),
        (["--resume", "nowhere/runs"], "cannot be written"),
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


@pytest.mark.slow
def test_books_of_one_stem_are_exported_to_different_files(couloir_command, book):
    books = [book(UNIQUE, "a/my.book"), book(NONE, "b/my.book")]
    ran = couloir_command("compare", *books, "--encoding", "flow", "--export", ".", "--json")
    assert {"my.flow.cnf", "my.route.lp", "my-2.route.lp"} <= set(ran.data["exported"])
    assert "my-2.flow.cnf" not in ran.data["exported"]


def test_a_file_that_cannot_be_written_does_not_cost_the_table(couloir_command, book, monkeypatch):
    def full_disk(path, *_content, **_options):
        raise unwritable(path, OSError(errno.ENOSPC, "No space left on device"))

    monkeypatch.setattr("couloir.base.outputs.write_atomically", full_disk)
    ran = couloir_command("compare", book(UNIQUE), "--encoding", "circuit", "--export", ".")
    assert ran.status == 2
    assert "cannot be written" in ran.err
    assert "unique" in ran.out


@pytest.mark.slow
@pytest.mark.parametrize("text", [UNIQUE, NONE])
def test_the_chart_names_each_encoding(couloir_command, book, tmp_path, text):
    pytest.importorskip("matplotlib")
    assert couloir_command("compare", book(text), *TWO, "--plot", "chart.svg", "--cactus", "cactus.svg").status == 0
    for name in ("chart.svg", "cactus.svg"):
        words = set(ElementTree.parse(tmp_path / name).getroot().itertext())
        assert {"recursive (clingo)", "circuit (cadical195)"} <= words


def test_a_chart_without_matplotlib_says_what_to_install(couloir_command, book, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    ran = couloir_command("compare", book(UNIQUE), "--plot", "chart.png")
    assert (ran.status, "pip install matplotlib" in ran.err) == (2, True)


def test_repeats_are_runs_with_seeds_of_their_own_and_the_conditions_are_recorded(couloir_command, book):
    data = couloir_command("compare", book(UNIQUE), *TWO, "--repeat", 2, "--seed", 5, "--json").data
    assert [(run["repeat"], run["seed"], run["verdict"]) for run in data["runs"]] == [
        *[(1, 5, "unique")] * 2,
        *[(2, 6, "unique")] * 2,
    ]
    assert [(each["encoding"], each["backend"], each["solved"]) for each in data["summary"]] == [
        ("recursive", "clingo", 1),
        ("circuit", "cadical195", 1),
    ]
    with open("my.book", "rb") as file:
        assert data["books"][0]["sha256"] == hashlib.sha256(file.read()).hexdigest()
    assert data["limits"] == {"seconds": 20, "cpu_seconds": None, "megabytes": 2048}
    assert all(data["versions"][name] for name in ("python", "clingo", "python-sat", "source"))
    assert data["machine"]["cores"] >= 1


def test_par2_charges_twice_the_limit_for_a_run_that_is_undecided_or_wrong():
    def run(book, verdict, seconds, wrong=False):
        return Run(book, 1, "e", "b", verdict, cpu_seconds=seconds, wrong=wrong)

    finished = [run("a", "unique", 1), run("a", "unique", 3), run("b", "none", 2), run("b", "undecided", 9)]
    comparison = Comparison((*finished, run("c", "unique", 1, wrong=True)), limits={"seconds": 10})
    (score,) = comparison.summary
    assert (score.books, score.solved, score.wrong, score.par2) == (3, 1, 1, (1 + 3 + 2 + 20 + 20) / 5)
    assert comparison.disagreements == ("c",)
    assert Comparison(tuple(finished)).summary[0].par2 is None


def test_waiting_is_not_processor_time(couloir_command, book, recursive_asks):
    recursive_asks(lambda query: time.sleep(0.3) or Reply(frozenset(), Effort()))
    (run,) = couloir_command("compare", book(UNIQUE), "--encoding", "recursive", "--json").data["runs"]
    assert run["seconds"] - run["cpu_seconds"] > 0.25


def test_the_limit_on_processor_time_stops_a_solver_and_sets_the_penalty(couloir_command, book, recursive_asks):
    recursive_asks(lambda query: sum(range(10**12)))
    data = couloir_command("compare", book(UNIQUE), "--encoding", "recursive", "--cpu-limit", 0.2, "--json").data
    assert (data["runs"][0]["reason"], data["summary"][0]["par2"]) == ("the limit on processor time ran out", 0.4)


@pytest.mark.slow
def test_a_comparison_is_resumed_only_where_nothing_has_changed(couloir_command, book, tmp_path):
    def resume(*words):
        return couloir_command("compare", "my.book", "--encoding", "circuit", *words, "--resume", "runs", "--json").data

    book(UNIQUE)
    first = resume()
    with (tmp_path / "runs").open("a") as journal:
        journal.write('\n{"key": "cut sho')
    second = resume("--repeat", 2)
    assert (second["resumed"], second["runs"][0], len(second["runs"])) == (1, first["runs"][0], 2)
    assert resume("--repeat", 2, "--encoding", "landmarks")["resumed"] == 2
    assert resume("--time-limit", 19)["resumed"] == 0
    book(SEVERAL)
    assert [run["verdict"] for run in resume()["runs"]] == ["several"]


def test_the_whole_game_and_the_automatic_choice_can_be_compared():
    result = runs.compare([couloir.parse(UNIQUE)], encodings=["whole-game", "whole-game-sat", "auto"])
    assert [(run.backend, run.verdict) for run in result.runs] == [
        ("clingo", "unique"),
        *[("cadical195", "unique")] * 2,
    ]


def test_one_encoding_or_back_end_needs_no_list():
    result = couloir.compare([couloir.parse("page 2\nentrance exit")], encodings="circuit", backends="glucose4")
    assert [(run.encoding, run.backend, run.verdict) for run in result.runs] == [("circuit", "glucose4", "unique")]
