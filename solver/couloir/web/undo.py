"""The steps that Undo and Redo move through, and a compact form in which a draft stores them.

Each step remembers which state of the file it grew from. So a step from before another program's change can be gone
back to, but not saved over that change unasked.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import compress, count
from operator import ne
from pathlib import Path
from typing import Any, NamedTuple

from couloir.base.book import Book, Cell, Comment, Origin, Rectangle
from couloir.web.version import Version

MOST_UNDOS = 500
MOST_STORED_SOURCES = 6  # each is a whole file, and the draft is written at every edit


class UndoStep(NamedTuple):
    version: Version
    base: str  # the digest of the file that this version may replace without a question


@dataclass
class History:
    """The last step of each list is the one next to the present."""

    present: UndoStep
    undos: list[UndoStep] = field(default_factory=list)
    redos: list[UndoStep] = field(default_factory=list)
    stroke: str = ""

    def add(self, step: UndoStep, stroke: str = "") -> None:
        """Changes that follow one another with the same `stroke` are undone together."""
        if not stroke or stroke != self.stroke:
            self.undos = [*self.undos, self.present][-MOST_UNDOS:]
        self.present, self.redos, self.stroke = step, [], stroke

    def undo(self) -> None:
        self._move(self.undos, self.redos)

    def redo(self) -> None:
        self._move(self.redos, self.undos)

    def change_all(self, change: Callable[[UndoStep], UndoStep]) -> None:
        self.present = change(self.present)
        self.undos, self.redos = list(map(change, self.undos)), list(map(change, self.redos))

    def _move(self, ahead: list[UndoStep], behind: list[UndoStep]) -> None:
        if ahead:
            behind.append(self.present)
            self.present, self.stroke = ahead.pop(), ""


# ---- Storing steps. Each is written as the parts in which it differs from the one before.

_BOOK_PARTS = [each.name for each in fields(Book) if each.name != "origin"]


def packed(steps: Iterable[UndoStep], source: bytes) -> dict[str, Any]:
    """As JSON. `source` is stored elsewhere. Steps are left off the end if they would need too many other sources."""
    sources, changes = {source: 0}, []
    before: dict[str, Any] = {}
    for version, base in steps:
        if version.source not in sources and len(sources) == MOST_STORED_SOURCES:
            break
        book = version.book
        parts = {name: getattr(book, name) for name in _BOOK_PARTS}
        parts |= {"name": book.origin.name, "comments": book.origin.comments, "numbers": version.numbers}
        parts |= {"base": base, "source": sources.setdefault(version.source, len(sources))}
        changes.append(
            {
                name: _splice(before.get(name, ()), part) if isinstance(part, tuple) else part
                for name, part in parts.items()
                if part is not before.get(name) and part != before.get(name)
            }
        )
        before = parts
    return {"sources": [b64encode(each).decode() for each in list(sources)[1:]], "changes": changes}


def unpacked(record: dict[str, Any], source: bytes, folder: Path | None) -> Iterator[UndoStep]:
    sources = [source, *map(b64decode, record["sources"])]
    parts: dict[str, Any] = {}
    for change in record["changes"]:
        for name, part in change.items():
            if isinstance(part, list):
                (start, end, middle), old = part, parts.get(name, ())
                parts[name] = (*old[:start], *map(_ITEMS.get(name, _frozen), middle), *old[end:])
            else:
                parts[name] = part
        origin = Origin(parts["name"], folder, parts["comments"])
        book = Book(**{name: parts[name] for name in _BOOK_PARTS if name in parts}, origin=origin)
        yield UndoStep(Version(book, sources[parts["source"]], parts["numbers"]), parts["base"])


def _splice(old: Sequence[object], new: Sequence[object]) -> list[object]:
    """A start, an end and a middle, such that `old[start:end] = middle` gives `new`."""
    start = _alike(old, new)
    tail = _alike(old[start:][::-1], new[start:][::-1])
    return [start, len(old) - tail, new[start : len(new) - tail]]


def _alike(old: Sequence[object], new: Sequence[object]) -> int:
    """The length of the beginning that they share."""
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def _frozen(item: Any) -> Any:
    return tuple(map(_frozen, item)) if isinstance(item, list) else item


def _cell(item: Any) -> Cell | None:
    return Cell(*item) if item else None


def _rectangle(item: Any) -> Rectangle:
    return Rectangle(Cell(*item[0]), Cell(*item[1]))


_ITEMS: dict[str, Callable[[Any], object]] = {
    "route": _cell,
    "required": _cell,
    "traps": _cell,
    "rooms": _rectangle,
    "locks": _rectangle,
    "comments": lambda item: Comment(*item),
}
