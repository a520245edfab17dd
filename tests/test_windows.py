"""Every command, on the Windows builds of Python and of the libraries, under Wine.

Python, the books and the temporary files all lie in folders with accents, some of which no Western code page has.
"""

import json
import os
import shlex
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

import pytest
from PIL import Image

import couloir
import printed
from couloir.cli.shell import COMMANDS
from web.serving import Client

ROOT = Path(__file__).parent.parent
BUILDS = Path(os.environ.get("COULOIR_WINDOWS", ROOT / ".windows"))

# A new command adds a line: what is typed, its exit status, and words of its output. "a && b" runs both.
TABLE = [
    ("check forêt.book --proof démo --write-route && verify forêt.book démo", 0, "valid"),
    ("check maison.book --certificate piégé && verify maison.book piégé", 0, "valid"),
    ("check anneau.book --lang fr", 1, "se séparent"),
    ("check maison.book --encoding recursive", 0, "unique"),
    ("check Łódź.book", 2, "Łódź.book"),
    ("board fermé.book --color always", 0, "\x1b[31m!troll"),
    ("routes anneau.book --json", 0, '"complete": true'),
    ("why fermé.book 2:C1", 0, "Troll"),
    ("diagnose fermé.book", 0, "2:C1"),
    ("lint forêt.book --json", 0, '"verdict": "unique"'),
    ("readings anneau.book --json", 0, '"verdict": "several"'),
    ("hint anneau.book --after 2:A1 --json", 0, "true"),
    ("walkthrough forêt.book --lang fr", 0, "flèche"),
    ("rate forêt.book --plot difficulté.png --json", 0, '"level": "easy"'),
    ("compare ann*.book --encoding circuit --plot durée.png", 0, "several"),
    ("compare forêt.book --encoding vide.lp --repeat 2 --resume suivi.jsonl --export dépôt", 1, "disagree"),
    ("family keys 2 -o clés.book && check clés.book", 0, "unique"),
    ("generate --pages 2 --size 5x5 --seed 1 -o créé.book", 0, "créé.book"),
    ("render forêt.book -o forêt.pdf --paper 6x9in --printer kdp --grey", 0, "forêt-cover.pdf"),
    ("render forêt.book -o grilles/forêt.png --bare --paper a5", 0, "forêt-2.png"),
    ("render forêt.book --play -o forêt.html", 0, "forêt.html"),
    ("import scan*.png -o lu.book --pictures pièces", 1, "unnamed"),
    ("diff fermé.book forêt.book", 0, "troll -> empty cell"),
    ("join forêt.book forêt.book -o réuni.book", 0, "unique"),
    ("convert forêt.book forêt.xlsx && check forêt.xlsx", 0, "unique"),
]
FILES = {
    "vide.lp": "% Rien n'est exigé.\n",
    "forêt.book": "title: Forêt\npage 2\nentrance bow . . . . troll exit\n",
    "anneau.book": "page 2\nentrance . .\n. # .\n. . exit\n",
    "fermé.book": "page 2\nentrance . troll exit\n",
    "maison.book": "rules: règles/piège.lp\npage 2\nentrance . exit\n. snare .\n",
    "règles/piège.lp": 'kind(snare, villain).\nname(snare, fr, "piège").\n'
    "endangered(Cell, snare) :- living(Cell, snare).\n",
}


class Windows:
    def __init__(self, folder):
        self.books, self.temporary = folder / "Mes énigmes Ł", folder / "Données Ł"
        self.temporary.mkdir()
        for name, text in FILES.items():
            (self.books / name).parent.mkdir(exist_ok=True)
            (self.books / name).write_text(text, encoding="utf-8", newline="\r\n")
        page = printed.page(couloir.load(ROOT / "instances" / "flagship.book"), 2, printed.LAYOUTS["ruled"])
        Image.fromarray(page).save(self.books / "scan é.png")
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "TMPDIR"))
        } | {
            "tmpdir": f"Z:{self.temporary}",  # in small letters, it reaches Python but not Wine itself
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": f"Z:{folder}",
        }

    def start(self, *words, **streams):
        streams = {"stdin": PIPE, "stdout": PIPE, "stderr": subprocess.STDOUT} | streams
        command = [ROOT / ".ci" / "wine", *words]
        return subprocess.Popen(
            command, cwd=self.books, env=self.environment, encoding="utf-8", errors="replace", **streams
        )

    def python(self, *words):
        process = self.start(*words)
        try:
            output, _nothing = process.communicate(timeout=300)
        finally:
            process.kill()
        assert "Traceback" not in output, output
        return process.returncode, output


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    if not (shutil.which("wine") and any(BUILDS.glob("*/python.exe"))):
        assert not os.environ.get("COULOIR_REQUIRE_WINE")
        pytest.skip("the Windows tests need Wine, and the builds that .ci/windows installs")
    import fcntl

    # One idle process keeps Wine up. Otherwise each command would start it, and lend its services our pipes.
    with (BUILDS / "starting").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        windows = Windows(tmp_path_factory.mktemp("wine"))
        idle = windows.start("-c", "print('up', flush=True); input()", stderr=DEVNULL)
        assert idle.stdout.readline() == "up\n"
    with idle:
        yield
        idle.stdin.write("\n")


@pytest.fixture
def windows(wine, tmp_path):
    return Windows(tmp_path)


def test_the_table_has_every_command():
    assert {part.split()[0] for typed, *_rest in TABLE for part in typed.split("&&")} | {"serve"} == set(COMMANDS)


@pytest.mark.parametrize(("typed", "status", "words"), TABLE, ids=[row[0].split()[0] for row in TABLE])
def test_a_command_works(windows, typed, status, words):
    for command in typed.split("&&"):
        ended, output = windows.python("-m", "couloir", *shlex.split(command))
        assert ended == status, output
    assert words in output
    assert list(windows.temporary.iterdir()) == []


def test_the_sandbox_solves_and_saves_and_stops_on_ctrl_c(windows):
    script = (
        "import signal, sys, threading; from couloir.cli import main; "
        "threading.Thread(target=lambda: (sys.stdin.readline(), signal.raise_signal(signal.SIGINT))).start(); "
        "sys.exit(main())"
    )
    with windows.start("-c", script, "serve", "forêt.book", "--port", "0", "--no-browser", "--json") as server:
        try:
            ask = Client(json.loads(server.stdout.readline())["url"]).text
            assert "<html" in ask("")
            ask("api/file/edit", change="title", title="Łódź")
            ask("api/file/edit", change="save")
            assert "Łódź" in (windows.books / "forêt.book").read_text(encoding="utf-8")
            deadline = time.monotonic() + 120
            while '"unique"' not in (state := ask("api/file/state")):
                assert time.monotonic() < deadline, state
                time.sleep(0.3)
        finally:
            output, _nothing = server.communicate("\n", timeout=120)
    assert (server.returncode, "Traceback" in output) == (0, False), output
    assert list(windows.temporary.iterdir()) == []


def test_the_language_is_that_of_windows_and_a_disk_needs_no_short_names(windows):
    script = """if True:
        import os, couloir, couloir.base.i18n, couloir.base.windows as windows
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            os.environ.pop(name, None)
        print(couloir.base.i18n.locale_language())
        windows._kernel.GetUserDefaultUILanguage = lambda: 0x0C0C  # Canadian French
        print(couloir.base.i18n.locale_language())
        windows.short_path = str
        print(couloir.check(couloir.load("anneau.book")).verdict, os.path.exists("anneau.book"))
    """
    assert windows.python("-c", script)[1].split()[-4:] == ["en", "fr", "several", "True"]


def test_a_worker_in_a_solver_dies_with_its_parent(windows):
    shutil.copy(ROOT / "tests" / "stuck.py", windows.books)
    with windows.start("stuck.py", "die", stderr=DEVNULL) as parent:
        # The pipe stays open for as long as the worker lives.
        assert parent.communicate(timeout=60)[0].split() == ["solving"]


STARVED = """\
import ctypes, os, struct
from couloir.base import limits, windows
from couloir.base.errors import LimitReached

calls = []


def spy(name, real):
    def call(*arguments):
        sent = ctypes.string_at(*arguments[2:]) if name == "SetInformationJobObject" else b""
        calls.append((real(*arguments), sent))

    setattr(windows._kernel, name, call)


for name in ("K32GetProcessMemoryInfo", "SetInformationJobObject", "AssignProcessToJobObject"):
    spy(name, getattr(windows._kernel, name))


def asked():
    sent = calls[1][1]  # winnt.h puts LimitFlags at byte 16, and ProcessMemoryLimit at 112
    return all(done for done, _sent in calls), len(sent), *struct.unpack_from("<I92xQ", sent, 16)


def greedy():
    bytearray(2**46)


def unloadable():
    raise ImportError(f"DLL load failed while importing _clingo: {ctypes.FormatError(1455)}")


def crashing():
    ctypes.windll.kernel32.ExitProcess(ctypes.c_uint(0xC0000005))


if __name__ == "__main__":
    print(*limits.run_limited(asked, megabytes=300))
    for work in (greedy, unloadable, crashing):
        try:
            limits.run_limited(work, megabytes=300)
        except LimitReached as limit:
            print(limit)
"""


def test_a_worker_asks_for_its_memory_cap_and_each_kind_of_refusal_is_a_limit(windows):
    """Wine accepts the cap and ignores it. So this reads the request, and brings the refusals about in other ways."""
    (windows.books / "starved.py").write_text(STARVED, encoding="utf-8")
    request, *endings = windows.python("starved.py")[1].splitlines()
    accepted, size, flags, cap = request.split()
    assert (accepted, int(size), int(flags)) == ("True", 144, 0x100)
    assert 300 < int(cap) / 2**20 < 600
    assert endings == [
        *["the memory limit of 300 MB was reached"] * 2,
        "the solver stopped, probably for lack of memory",
    ]


def test_a_console_gets_colours_and_not_their_codes(windows):
    """Wine draws its console on our terminal, and would spell out an escape code that it was given as text."""
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    windows.environment |= {"TERM": "xterm", "NO_COLOR": ""}
    shown = b""
    with windows.start("-m", "couloir", "board", "fermé.book", stdin=terminal, stdout=terminal) as command:
        os.close(terminal)
        with open(screen, "rb", buffering=0) as stream, suppress(OSError):
            while chunk := stream.read(4096):
                shown += chunk
    assert command.returncode == 0
    assert b"\x1b[31m!troll" in shown
    assert b"[0m" not in shown
