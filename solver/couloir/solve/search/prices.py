"""Prices of passages, by which a question says which ones a walk may use, and which it should keep off."""

from collections.abc import Collection

from couloir.game.game import FREE
from couloir.solve.search.horn import Price

_CHEAP = 1 << 10
_DEAR = 1 << 24


def closing(closed: Collection[int] = (), shunned: Collection[int] | None = None) -> Price:
    """Close some passages, and use as few of the `shunned` as possible: by default, of all that are not free."""
    if shunned is None:
        return lambda passage: _CHEAP if passage == FREE else None if passage in closed else _DEAR
    return lambda passage: None if passage in closed else _DEAR if passage in shunned else _CHEAP


def keeping(kept: Collection[int]) -> Price:
    """Close every passage but these and the free ones."""
    return lambda passage: _CHEAP if passage == FREE else _DEAR if passage in kept else None


def by_the_move(_passage: int) -> int:
    """Every move costs the same, even inside a room."""
    return _DEAR
