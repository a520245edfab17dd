"""What a walkthrough is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from couloir.base.book import Cell, Walk
from couloir.base.i18n import _
from couloir.explain.explanation import BOARD, WALKING, Cause
from couloir.solve.decision import Verdict

StepKind = Literal[
    "bluff",  # a cell of the route that looks deadly, or takes some thought, and is safe
    "move",  # a move of the route that is more than a step, or changes something
    "count",  # what is left of the counters when the walker leaves a spread
    "trap",  # a turning that looks open, and is refused at once
    "doubt",  # a turning that looks shut and is, but not by its own tile alone
    "trail",  # a turning that is legal, and leads nowhere
]


class Load(NamedTuple):
    """What a step asks of a reader. docs/authors/walkthrough.md defines each figure."""

    links: int = 0
    counted: int = 0
    facing: bool = False  # a cause lies on the other page of the spread
    hidden: bool = False  # a cause lies behind the leaf, or further
    depth: int = 0
    remembered: int = 0
    dependence: int = 0
    familiar: bool = False  # an earlier step worked out the same cause

    @property
    def points(self) -> dict[str, float]:
        """The effort, by what it comes from. The caps keep a long book from scoring by its length alone."""
        share = 0.25 if self.familiar else 1.0
        return {
            "chains": share * min(self.links, 8),
            "counting": share * 0.25 * min(self.counted, 16),
            "pages": share * (3 if self.hidden else 1 if self.facing else 0),
            "trails": 0.5 * min(self.depth, 20),
            "memory": share * min(self.remembered, 6),
            "dependence": share * 1.5 * min(self.dependence, 3),
        }


@dataclass(frozen=True)
class Step:
    """One thing to work out, about `cell`, when the walker has made `move` moves of the walk and is on `at`.

    On the route, `at` is `cell`. `needs` are the places in the walkthrough of the earlier steps without which this one
    is not legal. Steps of one kind that have the same `gist` differ only in their cell.
    """

    kind: StepKind
    cell: Cell
    at: Cell
    move: int
    message: str
    causes: tuple[Cause, ...]
    load: Load
    gist: str = ""
    needs: tuple[int, ...] = ()
    trail: Walk = ()  # for a false trail: from `at` to where it fails
    decoys: Walk = ()  # for a false trail: its cells that change something, or offer a move that is no plain step
    deeds: tuple[Cause, ...] = ()  # for a move: those of its causes that say what it does

    @property
    def on_route(self) -> bool:
        return self.kind in ("bluff", "move", "count")

    @property
    def effort(self) -> float:
        return sum(self.load.points.values())

    @property
    def rules(self) -> tuple[int | str, ...]:
        """Each rule's number or name, the deciding one first."""
        return tuple(dict.fromkeys(cause.rule for cause in self.causes if cause.rule not in (WALKING, BOARD)))

    @property
    def cells(self) -> Walk:
        """The other cells that a reader must look at."""
        return tuple(dict.fromkeys(cell for cause in self.causes for cell in cause.cells if cell != self.cell))


@dataclass(frozen=True)
class Walkthrough:
    """A book that is not unique has no one solution, so it has no `walk` and no `steps`."""

    verdict: Verdict
    walk: Walk = ()
    steps: tuple[Step, ...] = ()


def in_words(causes: Sequence[Cause]) -> str:
    """The causes in a row. A rule is named once for each run of its causes."""
    following = [*(cause.rule for cause in causes[1:]), None]
    return _("; ").join(
        cause.text if cause.rule == rule else str(cause) for cause, rule in zip(causes, following, strict=False)
    )
