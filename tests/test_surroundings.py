"""A failure of the machine, or of couloir itself, is never taken for an answer, and leaves nothing behind."""

import errno
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path
from subprocess import PIPE

import pytest

import couloir
from couloir.base import processes
from couloir.base.errors import LimitReached, SurroundingsError
from couloir.base.limits import run_limited

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the signals and devices of Linux")

RING = "page 2\nentrance . .\n. # .\n. . exit\n"


@pytest.fixture(autouse=True)
def books(tmp_path, monkeypatch):
    (tmp_path / "ring.book").write_text(RING)
    (tmp_path / "house.book").write_text("rules: snare.lp\npage 2\nentrance . exit\n. snare .\n")
    (tmp_path / "snare.lp").write_text("kind(snare, villain).\nendangered(Cell, snare) :- living(Cell, snare).\n")
    (tmp_path / "temporary").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COULOIR_TRACEBACK")


def shell(line, python="-m couloir"):
    command = f'exec "{sys.executable}" {python} {line}'
    return subprocess.run(command, shell=True, capture_output=True, text=True, timeout=120)


def after(setup):
    """The options that make Python run couloir after this code."""
    Path("start.py").write_text(f"{setup}\nfrom couloir.cli import main\nraise SystemExit(main())\n")
    return "start.py"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check ring.book >/dev/full", "standard output cannot be written"),
        ("check ring.book --json >/dev/full", "standard output cannot be written"),
        ("--help >/dev/full", "standard output cannot be written"),
        ("check ring.book >&-", "standard output is closed"),
        ("check ring.book --lang fr <&- >&-", "la sortie standard est fermée"),
    ],
)
def test_output_that_cannot_be_written_gives_one_message_and_status_2(line, words):
    ran = shell(line)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1)
    assert words in ran.stderr


@pytest.mark.parametrize("line", ["check missing.book 2>/dev/full", "check missing.book 2>&-", "check 2>/dev/full"])
def test_a_refusal_keeps_its_status_when_it_cannot_be_told(line):
    ran = shell(line)
    assert (ran.returncode, ran.stdout) == (2, "")


def test_a_reader_that_leaves_early_is_no_failure():
    with subprocess.Popen([sys.executable, "-m", "couloir", "routes", "ring.book"], stdout=PIPE, stderr=PIPE) as ran:
        ran.stdout.close()
        assert (ran.stderr.read(), ran.wait()) == (b"", 0)


@pytest.mark.parametrize("words", [["check"], ["compare"], ["serve", "--no-browser", "--port", "0"]])
def test_no_temporary_folder(couloir_command, monkeypatch, words):
    monkeypatch.setattr("tempfile.tempdir", "ring.book")
    ran = couloir_command(*words, "ring.book", "--json")
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert "TMPDIR" in ran.data["errors"][0]["message"]


def test_a_disk_that_fills_while_grounding():
    ran = shell("diagnose ring.book", after("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))"))
    assert (ran.returncode, ran.stdout, len(ran.stderr.splitlines())) == (2, "", 1)
    assert "free some disk space" in ran.stderr


def test_a_temporary_folder_whose_name_is_not_utf_8(monkeypatch):
    os.mkdir(b"caf\xe9")
    monkeypatch.setattr("tempfile.tempdir", os.path.abspath(os.fsdecode(b"caf\xe9")))
    assert couloir.check(couloir.load("ring.book")).verdict == "several"


class Awkward(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} {second}")


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (KeyError("slip"), 4, "internal error (KeyError: 'slip')"),
        (Awkward("will not", "unpickle"), 4, "will not unpickle"),
        (OSError(errno.EMFILE, "Too many open files"), 2, "Too many open files"),
        (ImportError("No module named 'clingo'"), 2, "install couloir again"),
    ],
)
def test_an_unforeseen_error_is_one_line_and_no_answer(couloir_command, monkeypatch, error, status, words):
    def fail(_args):
        raise error

    monkeypatch.setattr("couloir.base.processes.start_method", lambda: "fork")
    monkeypatch.setattr("couloir.cli.check.run", fail)
    ran = couloir_command("check", "ring.book", "--json")
    assert (ran.status, len(ran.err.splitlines()), list(ran.data)) == (status, 1, ["errors"])
    assert words in ran.err
    monkeypatch.setenv("COULOIR_TRACEBACK", "1")
    assert "in fail" in couloir_command("check", "ring.book").err


@pytest.mark.parametrize("module", ["argparse", "couloir.base.limits", "clingo"])
def test_ctrl_c_during_start_up_gives_undecided(module):
    hook = f"lambda event, args: event == 'import' and args[0] == {module!r} and os.kill(os.getpid(), 2)"
    ran = shell("check ring.book --json", after(f"import os, sys; sys.addaudithook({hook})"))
    assert (ran.returncode, json.loads(ran.stdout)["reason"], ran.stderr) == (3, "stopped by Ctrl-C", "")


class Interrupting:
    """Sends Ctrl-C to the process that unpickles it, which is then still starting."""

    def __reduce__(self):
        return signal.raise_signal, (signal.SIGINT,)


def test_a_worker_is_deaf_to_ctrl_c_while_it_starts(monkeypatch):
    monkeypatch.setattr("couloir.base.processes.start_method", lambda: "spawn")
    assert run_limited(partial(repr, Interrupting())) == "None"


def verdicts_and_flag():
    found = [couloir.check(couloir.load("ring.book"), time_limit=60), couloir.check(couloir.load("house.book"))]
    return [each.verdict for each in found], multiprocessing.current_process().daemon


def test_limits_and_rule_files_work_inside_a_pool():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(verdicts_and_flag) == (["several", "unique"], True)


def test_a_worker_that_cannot_be_made_is_not_blamed_on_memory(couloir_command, monkeypatch):
    def refuse():
        raise BlockingIOError(errno.EAGAIN, "Resource temporarily unavailable")

    monkeypatch.setattr("couloir.base.processes.start_method", lambda: "fork")
    monkeypatch.setattr("os.fork", refuse)
    ran = couloir_command("check", "ring.book")
    assert (ran.status, ran.err) == (
        2,
        "couloir: a worker process could not start (Resource temporarily unavailable)\n",
    )


def test_a_worker_that_dies_while_starting_is_not_blamed_on_memory(monkeypatch):
    monkeypatch.setattr("couloir.base.processes.start_method", lambda: "fork")
    monkeypatch.setattr("couloir.base.processes._cap_memory", lambda _megabytes: os._exit(7))
    with pytest.raises(SurroundingsError, match=r"could not start \(exit status 7\)"):
        couloir.check(couloir.load("ring.book"), time_limit=60)


@pytest.mark.parametrize(("name", "words"), [("SIGKILL", "lack of memory"), ("SIGTERM", r"unexpectedly \(signal 15")])
def test_a_worker_that_is_killed_says_how(name, words):
    with pytest.raises(LimitReached, match=words):
        run_limited(partial(signal.raise_signal, getattr(signal, name)))


@pytest.mark.parametrize(
    ("method", "name"),
    [("fork", "SIGKILL"), ("forkserver", "SIGKILL"), ("spawn", "SIGKILL"), ("fork", "SIGTERM"), ("fork", "SIGHUP")],
)
def test_a_worker_in_a_solver_dies_with_its_parent(tmp_path, method, name):
    command = [sys.executable, Path(__file__).with_name("stuck.py"), method]
    default = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    folder = {} if method == "forkserver" else {"TMPDIR": "temporary"}  # too deep for a fork server's socket
    parent = subprocess.Popen(command, stdout=PIPE, env={**os.environ, **folder}, preexec_fn=default)
    assert parent.stdout.readline() == b"solving\n"
    parent.send_signal(getattr(signal, name))
    parent.communicate(timeout=20)  # the pipe stays open for as long as the worker lives
    assert parent.returncode == -getattr(signal, name)
    assert name == "SIGKILL" or list((tmp_path / "temporary").iterdir()) == []


def test_a_deep_temporary_folder_does_not_stop_a_worker_beside_a_thread(tmp_path, monkeypatch):
    (deep := tmp_path / ("deep" * 30)).mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(deep))
    monkeypatch.setattr("threading.active_count", lambda: 2)
    assert processes.start_method() == "spawn"
    assert run_limited(int) == 0


def test_we_never_fork_while_a_thread_runs(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("threading.active_count", lambda: 2)
        assert processes.start_method() != "fork"
    # A worker forks again to read a rule file, so it must have no thread of its own.
    monkeypatch.setattr("couloir.base.processes.start_method", lambda: "fork")
    assert run_limited(threading.active_count) == 1


def test_a_checker_that_is_killed_does_not_make_a_proof_invalid(couloir_command):
    couloir.prove(couloir.parse("page 2\nentrance . exit\n"), "proof")
    Path("line.book").write_text("page 2\nentrance . exit\n")
    Path("checker").write_text("#!/bin/sh\nkill -9 $$\n")
    Path("checker").chmod(0o755)
    ran = couloir_command("verify", "line.book", "proof", "--checker", "checker")
    assert (ran.status, ran.out) == (2, "")
    assert "killed or crashed" in ran.err


def test_a_refutation_that_the_disk_cut_short_is_not_written(monkeypatch):
    monkeypatch.setattr("pysat.solvers.Solver.get_proof", lambda _solver: ["1 -2"])
    with pytest.raises(SurroundingsError, match="disk space"):
        couloir.prove(couloir.parse("page 2\nentrance . . exit\n# . # #\n"), "proof")
    assert not Path("proof").exists()
