"""Prove, diagnose, generate and print dungeon-maze puzzle books.

The names in `__init__.pyi` are the public API; every other module is internal. Each is imported on first use, so that
a command loads only the libraries that it needs. A function then goes through `publish/api.py`, which lets a path
stand for a book and an address for a cell.
"""

from types import FunctionType

import lazy_loader

from couloir.base.showing import Pictured

_find, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name == "__version__":
        from importlib.metadata import version

        return version("couloir")
    found = _find(name)
    if isinstance(found, FunctionType):
        from couloir.publish.api import public

        found = globals()[name] = public(found)
    return found


def _picture(shown: Pictured) -> str | None:
    from couloir.publish.notebook import picture

    return picture(shown)


Pictured.painter = _picture
