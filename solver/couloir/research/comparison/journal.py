"""The file that lets a long comparison be resumed: a heading, then one line of JSON for each finished run.

A run is filed under a hash of all that it depends on. So the file can serve any later comparison, and a run is taken
from it only if nothing has changed. Lines are only ever added.
"""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import get_args, get_type_hints

from couloir.base.errors import InputError, Problem
from couloir.base.files import unreadable, unwritable
from couloir.base.i18n import _
from couloir.base.outputs import OutputKind, Outputs
from couloir.research.comparison.results import Run
from couloir.solve.decision import Verdict

_HEADING = b'{"couloir": "finished runs", "format": 1}'


def reserve_journal(outputs: Outputs, path: Path) -> None:
    """A journal is only ever added to. Any other file is refused or, with --force, emptied to become one."""
    output = outputs.reserve(path, OutputKind(_is_journal))
    if path.exists() and not _is_journal(path):
        output.write(b"")


def _is_journal(path: Path) -> bool:
    return path.read_bytes().splitlines()[:1] in ([], [_HEADING])


class Journal:
    """With no path, it knows nothing and keeps nothing."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.runs: dict[str, Run] = {}
        if path is None:
            return
        try:
            lines = path.read_bytes().splitlines() if path.exists() else []
        except OSError as error:
            raise unreadable(path, error) from error
        if lines and lines[0] != _HEADING:
            raise InputError(Problem(str(path), _("this is not a file that --resume wrote; give another name")))
        for line in lines[1:]:
            with suppress(ValueError, TypeError, KeyError, RecursionError):  # one that was cut short is run again
                entry = json.loads(line)
                if _is_sound(run := Run(**entry["run"])):
                    self.runs[entry["key"]] = run
        self._append(b"" if lines else _HEADING)

    def add(self, key: str, run: Run) -> None:
        self._append(b"\n" + json.dumps({"key": key, "run": asdict(run)}).encode())

    def _append(self, data: bytes) -> None:
        """The line break comes first, so that a line is never joined to one that was cut short."""
        if self._path:
            try:
                with self._path.open("ab") as stream:
                    stream.write(data)
            except OSError as error:
                raise unwritable(self._path, error) from error


def _is_sound(run: Run) -> bool:
    kinds = get_type_hints(Run) | {"verdict": str}
    return run.verdict in get_args(Verdict) and all(
        isinstance(getattr(run, name), kind) for name, kind in kinds.items()
    )
