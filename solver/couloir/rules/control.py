"""Grounding rule files with clingo, with its errors turned into ours."""

import os
import sys
import threading
from collections.abc import Collection, Sequence
from contextlib import chdir
from pathlib import Path

import clingo

from couloir.base.errors import InputError, Problem
from couloir.base.files import no_room_for_temporary_files
from couloir.rules.library import RuleFile

_working_folder = threading.Lock()


def ground(
    files: Sequence[RuleFile],
    facts: str = "",
    *,
    parts: Sequence[str] = ("base",),
    output: Path | None = None,
    options: Sequence[str] = (),
) -> clingo.Control:
    """Ground everything in one call: rules added in a later one would not reach the rules already ground.

    With `output`, the ground program goes to that file, in clingo's aspif format, and not to the solver.
    `options` are as on clingo's command line.
    """
    messages: list[str] = []
    control = clingo.Control(["--warn=none", *options], logger=lambda _code, message: messages.append(message))
    if output:
        _send_output(control, output)
    try:
        control.add(_joined(files))
        control.add(facts)
        control.ground([(part, []) for part in parts])
        if output:
            control.solve()  # ends the step, which writes the shown atoms and flushes the file
    except RuntimeError as error:
        if "bad_alloc" in str(error):
            raise MemoryError from None
        raise _located(files, messages or [str(error)]) from None
    return control


def _send_output(control: clingo.Control, path: Path) -> None:
    """clingo hands the system a name in UTF-8, which Windows misreads unless it is plain ASCII."""

    def open_as(name: str) -> None:
        try:
            control.register_backend(clingo.control.BackendType.Aspif, name, replace=True)
        except RuntimeError as error:
            raise no_room_for_temporary_files() from error

    folder = str(path.parent)
    if sys.platform == "win32" and not folder.isascii():
        from couloir.base.windows import short_path

        folder = short_path(folder)
    if folder.isascii() or (sys.platform != "win32" and os.fsencode(folder) == folder.encode(errors="replace")):
        open_as(os.path.join(folder, path.name))
    else:
        # The last resort, since other threads share the working folder.
        with _working_folder, chdir(folder):
            open_as(path.name)


def refuse_unknown_predicates(files: Sequence[RuleFile], parts: Sequence[str]) -> None:
    """In an author's file, a predicate that nothing derives is most likely misspelt, and would silence its rule."""
    messages: list[str] = []
    control = clingo.Control(
        ["--warn=none", "--warn=atom-undefined"], lambda _code, message: messages.append(message), message_limit=10_000
    )
    control.add(_joined(files))
    control.ground([(part, []) for part in parts])
    own = tuple(f"{file.name}:" for file in files if not file.is_shipped)
    known = {name for name, _arity, _sign in control.symbolic_atoms.signatures}
    if problems := [each for each in _located(files, messages, known).problems if each.where.startswith(own)]:
        raise InputError(*dict.fromkeys(problems))


def _joined(files: Sequence[RuleFile]) -> str:
    return "".join(f"#program base. {file.text}\n" for file in files)


def _located(files: Sequence[RuleFile], messages: list[str], predicates: Collection[str] = ()) -> InputError:
    """The files were read as one text, so each line number is traced back to its file."""
    from couloir.rules.syntax import clingo_problems

    lines = [f"{file.name}:{line + 1}" for file in files for line in range(file.text.count("\n") + 1)]
    return InputError(
        *(
            Problem(lines[min(int(problem.where[1:]), len(lines)) - 1], problem.message) if problem.where else problem
            for problem in clingo_problems(messages, {"<block>": ""}, predicates)
        )
    )
