"""Ways to put the one question that decides uniqueness: does some winning walk leave out a passage of this trace?

An encoding is a module of its name, with `ask(query) -> Reply`. Its "no" must hold for every real walk. Its "yes" must
follow from the query's Horn rules, but may be no real walk, since the caller replays it and refines. One that cannot
handle a book raises LimitReached with the reason.

A SAT encoding also has `reachability(query, formula)`. An ASP one has a file of its name in encodings/reachability/.
A user's own is an .lp file or a function, and is not trusted (see `own`).
"""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType

from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import suggestion
from couloir.solve.encoders.query import Ask, Question
from couloir.solve.solvers.backends import DEFAULT_BACKEND, DEFAULT_SOLVERS, Solvers

__all__ = ["DEFAULT_BACKEND", "DEFAULT_SOLVERS", "Solvers"]

ASP_ENCODINGS = ("plan", "recursive", "acyclic")
SAT_ENCODINGS = ("flow", "elimination", "circuit")
ENCODINGS = (*ASP_ENCODINGS, *SAT_ENCODINGS, "landmarks")
DEFAULT_ENCODING = "circuit"
# These decide a book from its rules, and are asked no query: see solve/whole_game.py.
WHOLE_GAME = WHOLE_GAME_ASP, WHOLE_GAME_SAT = ("whole-game", "whole-game-sat")
_OWN_GAME = f"{WHOLE_GAME_ASP}:"  # and then a file

Encoding = str | os.PathLike[str] | Callable[[Question], object]  # a name, a file or a function


def encoder(encoding: Encoding, solvers: Solvers = DEFAULT_SOLVERS) -> Ask:
    """All is checked here, so that a wrong name or file is refused even for a book that needs no query."""
    is_ours = not (callable(encoding) or file_of(encoding))
    solvers.check()
    if is_ours and solvers.are_ours:
        ours: Ask = module_of(name_of(encoding)).ask
        return ours
    from couloir.solve.encoders import own

    if callable(encoding):
        return own.audited(own.from_function(encoding), name_of(encoding))
    if path := file_of(encoding):
        return own.audited(own.from_file(path), name_of(encoding))
    solver = solvers.backend if encoding in SAT_ENCODINGS else " ".join(["clingo", *solvers.clingo_options])
    return own.audited(module_of(name_of(encoding)).ask, solver)


def name_of(encoding: Encoding) -> str:
    return getattr(encoding, "__name__", type(encoding).__name__) if callable(encoding) else os.fspath(encoding)


def file_of(encoding: Encoding) -> Path | None:
    """The user's own file, for the graph query or for the whole game."""
    if callable(encoding):
        return None
    name = name_of(encoding)
    return Path(name.removeprefix(_OWN_GAME)) if name.lower().endswith(".lp") or name.startswith(_OWN_GAME) else None


def is_whole_game(encoding: Encoding) -> bool:
    return isinstance(encoding, str) and (encoding in WHOLE_GAME or encoding.startswith(_OWN_GAME))


def module_of(name: str) -> ModuleType:
    if name not in ENCODINGS:
        advice = suggestion(name, (*ENCODINGS, *WHOLE_GAME)) or _("; a file of your own must end in .lp")
        raise InputError(_("unknown encoding {word!r}").format(word=name[:40]) + advice)
    return import_module(f"couloir.solve.encoders.{name}")
