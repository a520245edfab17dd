"""What may be drawn over a book's pages. It is plain data: drawing asks the rules nothing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from couloir.base.book import Cell, Rectangle, Walk

MarkKind = Literal["focus", "cause", "event", "turning", "fork", "obstacle", "fix", "warning"]


@dataclass(frozen=True)
class Mark:
    """A frame round a cell, whose line and sign tell the kind. `label` is a word or a number on a tag.

    `tile` is shown small in a corner: the tile that a fix would put there.
    """

    cell: Cell
    kind: MarkKind = "focus"
    label: str = ""
    tile: str = ""


@dataclass(frozen=True)
class Overlay:
    """Cells that are not on the pages being drawn are ignored, so one overlay serves a whole book."""

    statuses: Mapping[Cell, str] = field(default_factory=dict)  # "safe", "deadly" or "blocked"
    walks: tuple[Walk, ...] = ()  # the first is a solid band; later ones are dotted where they leave it
    marks: tuple[Mark, ...] = ()
    rooms: tuple[Rectangle | frozenset[Cell], ...] = ()
    removed: Collection[Cell] = frozenset()  # drawn pale and struck out
    effects: tuple[tuple[Cell, Cell], ...] = ()  # a dashed arrow from a cause to what it hits
    walker: Cell | None = None
    spotlight: bool = False  # pale every tile that no walk, mark or effect is about
