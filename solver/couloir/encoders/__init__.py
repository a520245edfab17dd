"""Ways to put the one question that decides uniqueness: does some winning walk leave out a passage of this trace?

An encoding is a module of its name, with `ask(query) -> Reply`. Its "no" must hold for every real walk. Its "yes" must
follow from the query's Horn rules, but may be no real walk, since the caller replays it and refines. One that cannot
handle a book raises LimitReached with the reason.

A SAT encoding also has `reachability(query, formula)`. An ASP one has a file of its name in encodings/reachability/.
"""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from couloir.encoders.backends import DEFAULT_BACKEND, check_backend
from couloir.encoders.query import Query, Reply
from couloir.errors import InputError
from couloir.i18n import _
from couloir.words import suggestion

__all__ = ["ASP_ENCODINGS", "DEFAULT_BACKEND", "DEFAULT_ENCODING", "ENCODINGS", "encoder", "module_of"]

ASP_ENCODINGS = ("plan", "recursive", "acyclic")
ENCODINGS = (*ASP_ENCODINGS, "flow", "elimination", "circuit")
DEFAULT_ENCODING = "circuit"


def encoder(name: str, backend: str = DEFAULT_BACKEND) -> Callable[[Query], Reply]:
    """Both names are checked here, so that a wrong one is refused even for a book that needs no query."""
    ask: Callable[[Query], Reply] = module_of(name).ask
    check_backend(backend)
    return ask


def module_of(name: str) -> ModuleType:
    if name not in ENCODINGS:
        raise InputError(_("unknown encoding {word!r}").format(word=name[:40]) + suggestion(name, ENCODINGS))
    return import_module(f"couloir.encoders.{name}")
