"""What `diagnose` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from couloir.base.book import Book, Cell, Rectangle, Walk
from couloir.base.showing import Pictured, short_repr
from couloir.checking.check import Intended
from couloir.checking.ideas import Idea
from couloir.checking.shortfall import Shortfall
from couloir.diagnosis.faults import FaultKind
from couloir.diagnosis.leaks import Leak
from couloir.explain.explanation import Explanation, NearMiss
from couloir.solve.decision import Verdict


class Edit(NamedTuple):
    cell: Cell
    tile: str


@dataclass(frozen=True)
class Mend:
    """In a fix, one change: tiles replaced, a tile moved or a line altered. For a fault, all that it takes."""

    edits: tuple[Edit, ...]
    text: str
    cells: Walk = ()  # for a line that is altered, those concerned


@dataclass(frozen=True)
class Balance:
    """What a fix does to the ideas round its edits."""

    keeps: tuple[Idea, ...] = ()
    restores: tuple[Idea, ...] = ()  # those that the draft's walk lacks
    gives_up: tuple[Idea, ...] = ()  # those of the draft that are lost, or weakened: these have cells `left`


@dataclass(frozen=True)
class Fix:
    """Edits after which `check` accepts the book. `book` is the mended book."""

    edits: tuple[Edit, ...]
    mends: tuple[Mend, ...]
    book: Book = field(repr=False)
    balance: Balance = Balance()
    route: Walk | None = None  # the walk that takes the place of the `route:` lines, if one does
    dropped: tuple[str, ...] = ()  # the `require:` and `trap:` lines that go

    @property
    def text(self) -> str:
        return " ".join(mend.text for mend in self.mends)


@dataclass(frozen=True)
class Obstacle:
    """A cell that the walker has to enter and cannot."""

    cell: Cell
    explanation: Explanation
    near_misses: tuple[NearMiss, ...] = ()


@dataclass(frozen=True)
class Fault:
    """One mistake, with the obstacles and leaks that come of it, and the change that mends it if one was found."""

    kind: FaultKind
    cells: Walk
    text: str
    obstacles: tuple[Obstacle, ...] = ()
    leaks: tuple[Leak, ...] = ()
    statuses: Mapping[Cell, str] = field(default_factory=dict, repr=False, compare=False)  # of its spreads, just then
    mend: Mend | None = None


@dataclass(frozen=True)
class Diagnosis(Pictured):
    """What `diagnose` returns: the verdict, all that is wrong with the book, and the fixes that were found."""

    verdict: Verdict
    intended: Intended | Literal["unfinished"] | None = None
    furthest: Walk = ()  # for "none": a walk that gets as near the Exit as any
    obstacles: tuple[Obstacle, ...] = ()  # on the `route:` line; or, without one, on the easiest way that was found
    leaks: tuple[Leak, ...] = ()
    shortfalls: tuple[Shortfall, ...] = ()
    faults: tuple[Fault, ...] = ()  # all that is wrong, in the order of the walk
    walk: Walk = ()  # the walk on which the faults lie; it goes through the obstacles
    fixes: tuple[Fix, ...] = ()  # best first
    rooms: tuple[Rectangle, ...] = ()  # `room:` lines that would make the book sound with no edit at all
    reason: str = ""  # the limit that ended the work, if one did
    fewest: bool = False  # it is certain that no way to the Exit has fewer obstacles
    fewest_edits: int | None = None  # the least number of plain edits that mend the book as written, if that is proved
    places: tuple[Walk, ...] = ()  # why no fewer will do: each of these sets of cells needs a plain edit of its own
    unfinished: Literal["book", "route"] | None = None  # there is no Exit yet, or the route stops short of it

    __repr__ = short_repr

    @property
    def ok(self) -> bool:
        """There is nothing to mend."""
        return self.verdict == "unique" and self.intended in (None, "confirmed") and not (self.faults or self.reason)
