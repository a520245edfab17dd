"""The processor time and memory of whole processes, with their workers. Linux or macOS.

Linux counts a parent's memory in the peak of each later child, so a benchmark that reports memory must not import
couloir itself.
"""

import compileall
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

COULOIR = (sys.executable, "-m", "couloir")
ANSWERED = (0, 1)  # the exit statuses of a yes and of a no


class Run(NamedTuple):
    seconds: float
    megabytes: int  # the peak of the largest process
    output: str


def measure(*command: object) -> Run:
    """A command that gives no answer ends the benchmark, since its time would mean nothing."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _pid, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    if code not in ANSWERED or not output:
        sys.exit(f"no answer (exit status {code}) from: {' '.join(words)}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(usage.ru_utime + usage.ru_stime, round(megabytes), output)


def quickest(commands: Sequence[Sequence[object]], runs: int) -> list[Run]:
    """The quickest run of each command. They take turns, so that a change of load falls on all alike."""
    rounds = [[measure(*command) for command in commands] for _run in range(runs)]
    return [min(each) for each in zip(*rounds, strict=True)]


def precompile(checkout: Path) -> None:
    """As installing does, so that no run is charged for it."""
    compileall.compile_dir(checkout / "solver", quiet=1)


def bare(book: Path) -> str:
    """The text of a book without its route:, require: and trap: lines."""
    return re.sub(r"(?m)^(route|require|trap):.*\n", "", book.read_text(encoding="utf-8"))
