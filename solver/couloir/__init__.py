"""Prove, diagnose, generate and print dungeon-maze puzzle books.

The names in `__init__.pyi` are the public API; every other module is internal. Each is imported on first use, so that
a command loads only the libraries that it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
