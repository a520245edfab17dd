"""What an explanation is made of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from couloir.base.book import Cell
from couloir.base.i18n import _
from couloir.game.moves import State

WALKING = "walking"  # in place of a rule, for what holds of every walk
HOUSE = "house"  # in place of a rule, where a house rule bars a move or cancels a danger without naming itself
BOARD = "board"  # in place of a rule, where none applies or the rule files name none
UNNAMED = (WALKING, HOUSE, BOARD)

FaultKind = Literal["start", "step", "gap", "end"]


@dataclass(frozen=True)
class Cause:
    """One link of a chain. `rule` is the rulebook's number, or else a name. `str` adds it to the sentence."""

    rule: int | str
    cells: tuple[Cell, ...]
    text: str
    rule_label: str = field(default="", compare=False, repr=False)  # what to call a rule that has no number

    def __str__(self) -> str:
        if self.rule in UNNAMED:
            return self.text
        if isinstance(self.rule, int):
            return _("{text} (rule {number})").format(text=self.text, number=self.rule)
        return _("{text} ({name} rule)").format(text=self.text, name=self.rule_label or self.rule)


@dataclass(frozen=True)
class Explanation:
    """`status` is "safe", "deadly" or "blocked" for a cell, and "legal" or "refused" for a move.

    `causes` run from the deciding one back to printed tiles. `also` is what the chain can do without: other causes
    that would decide alone, and remarks.
    """

    status: str
    causes: tuple[Cause, ...]
    also: tuple[Cause, ...] = ()

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell that the chain cites."""
        return tuple(dict.fromkeys(cell for cause in self.causes for cell in cause.cells))

    def __str__(self) -> str:
        return _("; ").join(map(str, self.causes))


@dataclass(frozen=True)
class NearMiss:
    """The tile at `tool` acts on `lands`, and would have helped by acting on `wanted`.

    Where those two are the same cell, the aim is right and something else is wrong.
    """

    cause: Cause
    tool: Cell
    lands: Cell
    wanted: Cell


@dataclass(frozen=True)
class RouteFault:
    """A broken part of a `route:` line.

    `index` is the place in `book.route` of the last of `cells`: the step's or gap's two, or the first or last one.
    `move` counts the moves up to there, with the gaps filled. `state` is the one in which the fault was judged.
    """

    kind: FaultKind
    index: int
    move: int
    cells: tuple[Cell, ...]
    explanation: Explanation
    state: State
    near_misses: tuple[NearMiss, ...] = ()


class Transition(NamedTuple):
    source: int
    target: int
    before: State
    after: State


class Moment(NamedTuple):
    """A state, with the moves that changed a fluent on the way to it, as far as they are known."""

    state: State
    past: tuple[Transition, ...] = ()

    def then(self, source: int, target: int, after: State) -> "Moment":
        if after.fluents == self.state.fluents:
            return Moment(after, self.past)
        return Moment(after, (*self.past, Transition(source, target, self.state, after)))

    def along(self, path: Sequence[int], states: Sequence[State]) -> list["Moment"]:
        """The moment on each cell of a path that starts at this one, as far as its `states` go."""
        moments = [self]
        for source, target, state in zip(path, path[1:], states[1:], strict=False):
            moments.append(moments[-1].then(source, target, state))
        return moments
