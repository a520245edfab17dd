"""Ways to put the one question that decides uniqueness: does some winning walk leave out a passage of this trace?

An encoding is a module with `ask(query) -> Reply`. Its "no" must hold for every real walk. Its "yes" may be wrong,
since the caller replays it and refines. One that cannot handle a book raises LimitReached with the reason.
"""

from collections.abc import Callable
from importlib import import_module

from couloir.encoders.query import Query, Reply
from couloir.errors import InputError
from couloir.i18n import _
from couloir.words import suggestion

ENCODINGS = {"circuit": "circuit"}  # each name, with its module
DEFAULT_ENCODING = "circuit"
DEFAULT_BACKEND = "cadical195"


def encoder(name: str) -> Callable[[Query], Reply]:
    if name not in ENCODINGS:
        raise InputError(_("unknown encoding {word!r}").format(word=name) + suggestion(name, ENCODINGS))
    ask: Callable[[Query], Reply] = import_module(f"couloir.encoders.{ENCODINGS[name]}").ask
    return ask
