"""A SAT solver that is a program of its own, and follows the output rules of the SAT competition.

It gets the name of a DIMACS file as its last argument. It prints `s UNSATISFIABLE`, or `s SATISFIABLE` with a model on
lines that start with `v`. No shell is involved.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from couloir.base.errors import LimitReached
from couloir.base.files import no_room_for_temporary_files, temporary_folder
from couloir.base.i18n import _
from couloir.base.words import printable
from couloir.solve.solvers.exchange import Solution, WrongAnswer, dimacs

_CONFLICTS = re.compile(rb"c conflicts\s*:\s*(\d{1,18})\b")  # as CaDiCaL and Kissat report them
_LITERAL = re.compile(rb"-?\d{1,18}")


def command_of(backend: str) -> list[str]:
    """The program's file and its arguments, or nothing if there is no such program. A path may hold spaces."""
    try:
        if os.path.isfile(backend) and not shutil.which(backend):  # in the working folder, which the PATH leaves out
            backend = os.path.abspath(backend)
        words = [backend] if shutil.which(backend) else shlex.split(backend, posix=sys.platform != "win32")
        words = [word.strip('"') for word in words]
        program = words and shutil.which(words[0])
    except ValueError:  # an unclosed quote, or a null character
        return []
    return [os.path.abspath(program), *words[1:]] if program else []


def solve_by_program(clauses: list[list[int]], variables: int, backend: str, seed: int) -> tuple[Solution, float]:
    """The program's answer, and the processor time that it took."""
    name = printable(backend)
    command = [word.replace("{seed}", str(seed)) for word in command_of(backend)]
    with temporary_folder() as folder:
        path = Path(folder) / "query.cnf"
        try:
            path.write_bytes(dimacs(clauses, variables).encode())
        except OSError as error:
            raise no_room_for_temporary_files() from error
        started = _clock_of_children()
        try:
            status, lines = _run([*command, str(path)])
        except OSError as error:
            message = _("{program} could not be run ({reason})")
            raise LimitReached(message.format(program=name, reason=error.strerror)) from error
        seconds = _clock_of_children() - started
    answers = {line[2:].strip() for line in lines if line.startswith(b"s ")}
    conflicts = next((int(match[1]) for match in map(_CONFLICTS.match, reversed(lines)) if match), None)
    if answers == {b"UNSATISFIABLE"}:
        return Solution(None, conflicts), seconds
    if answers != {b"SATISFIABLE"}:
        message = _("{program} ended with status {status}, and printed neither s SATISFIABLE nor s UNSATISFIABLE")
        raise LimitReached(message.format(program=name, status=status))
    words = [word for line in lines if line.startswith(b"v") for word in line[1:].split()]
    if not words or not all(map(_LITERAL.fullmatch, words)):
        raise LimitReached(_("{program} printed no model that can be read from its v lines").format(program=name))
    true = frozenset(literal for literal in map(int, words) if 0 < literal <= variables)
    if not all(any((literal > 0) == (abs(literal) in true) for literal in clause) for clause in clauses):
        raise WrongAnswer(_("{program} gave a model that does not satisfy the formula").format(program=name), True)
    return Solution(true, conflicts), seconds


def _run(command: list[str]) -> tuple[int, list[bytes]]:
    """The exit status, and the lines of output that matter."""
    quiet: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with _doomed_group() as group, subprocess.Popen(command, process_group=group, **quiet) as process:
        try:
            lines = [line for line in process.stdout or () if line.startswith((b"s ", b"v ", b"v\t", b"c conflicts"))]
            return process.wait(), lines
        finally:
            process.kill()


@contextmanager
def _doomed_group() -> Iterator[int | None]:
    """A process group that is killed when the block ends, or when we are: a limit leaves us no time to tidy up.

    Its leader waits for our end of a pipe to close. On Windows, the worker's job object does the same.
    """
    if sys.platform == "win32":
        yield None
        return
    with subprocess.Popen(["/bin/sh", "-c", "read line; kill -9 0"], stdin=subprocess.PIPE, process_group=0) as leader:
        yield leader.pid


def _clock_of_children() -> float:
    """Windows does not add up the processor time of children, so there it is the time that passes."""
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
