"""The files of a user's own encoding or solver, which no output may replace."""

from pathlib import Path

from couloir.rules.sources import paths_of
from couloir.solve.encoders import Encoding, Solvers, file_of
from couloir.solve.encoders.own import files_of
from couloir.solve.solvers.programs import command_of


def solver_sources(encoding: Encoding, solvers: Solvers) -> list[Path]:
    """An encoding's file with those that it includes, and any file that the solver's command line names."""
    path = file_of(encoding)
    return [*paths_of(files_of(path) if path else ()), *map(Path, command_of(solvers.backend))]
