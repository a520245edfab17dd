"""What the `Finder` asks of an engine. Each engine is made for one start, state and goal."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from couloir.game.game import Path
from couloir.solve.search.horn import Price

# A real walk to the goal over open passages, or else some closed passages of which every such walk needs one.
Answer = Path | frozenset[int]
Rank = Callable[[int], tuple[int, ...]]


class Engine(Protocol):
    def answer(self, price: Price, room: int) -> Answer | None:
        """An exact answer, or None if that would take more than `room` times the engine's usual effort."""


class Guide(Engine, Protocol):
    """An engine that also knows which questions are worth asking."""

    def all_passages(self) -> set[int]:
        """Those that a walk to the goal may need, apart from free ones."""

    def spare_groups(self, trace: Sequence[int], price: Price) -> Iterator[Sequence[int]]:
        """Groups of the trace's passages that a walk over open ones may do without. It needs all that are in none."""

    def corridor(self, passage: int) -> set[int]:
        """This passage, and any others that are known to be needed whenever it is."""
