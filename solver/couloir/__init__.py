"""Prove, diagnose, generate and print dungeon-maze puzzle books.

The names in `__all__` are the public API; every other module is internal. Each is imported on first use, so that
a command loads only the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from couloir.book import Book, Cell
    from couloir.errors import InputError, LimitReached
    from couloir.formats import load, parse, save
    from couloir.game.board import Board
    from couloir.proof.verifying import Verification, verify
    from couloir.proof.writing import prove
    from couloir.search.check import Check, check
    from couloir.search.routes import Routes, routes
    from couloir.search.typed import board

_HOMES = {
    "book": ("Book", "Cell"),
    "errors": ("InputError", "LimitReached"),
    "formats": ("load", "parse", "save"),
    "game.board": ("Board",),
    "search.typed": ("board",),
    "proof.verifying": ("Verification", "verify"),
    "proof.writing": ("prove",),
    "search.check": ("Check", "check"),
    "search.routes": ("Routes", "routes"),
}

__all__ = [
    "Board",
    "Book",
    "Cell",
    "Check",
    "InputError",
    "LimitReached",
    "Routes",
    "Verification",
    "board",
    "check",
    "load",
    "parse",
    "prove",
    "routes",
    "save",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"couloir.{module}"), name)
        raise AttributeError(f"module 'couloir' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
