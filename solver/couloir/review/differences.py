"""Where two readings of one book part ways: the cells whose status differs, and the moves that only one allows.

A walker goes by one reading, and a shadow makes the same moves by the other. After a move that the other refuses, the
shadow is given the walker's own state, so that one disputed cell does not hide those that come after it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from couloir.book import Cell, Walk
from couloir.game.conditions import bits
from couloir.game.exploring import Place, places_along
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.review.straying import stray


@dataclass(frozen=True)
class Difference:
    cell: Cell
    status: str  # with the book's value
    other_status: str
    after: Walk = ()  # a walk at whose end the two differ; empty for the opening board
    matters: bool = False  # it decides a move of a route that only one of the values has


class Refusal(NamedTuple):
    """A move that the shadow cannot make, with the cells whose status is to blame, if any is."""

    source: int
    target: int
    blamed: list[Difference]


class _Statuses:
    def __init__(self, game: Game) -> None:
        self._causes = defaultdict(list)
        self._readers = defaultdict(list)
        for status in ("blocked", "deadly"):
            for cell, literal in game.program.shown.get(status, ()):
                condition = game.conditions[literal]
                self._causes[int(cell)].append((status, condition))
                for fluent in bits(condition.reads):
                    self._readers[fluent].append(int(cell))

    def of(self, cell: int, state: State) -> str:
        causes = self._causes.get(cell, ())
        return next((status for status, condition in causes if condition.holds(state.fluents)), "safe")

    def touched(self, before: State, after: State) -> set[int]:
        return {cell for fluent in bits(before.fluents ^ after.fluents) for cell in self._readers.get(fluent, ())}


class ReadingComparison:
    """Walks are legal in `game`, whose status comes first in a difference."""

    def __init__(self, game: Game, other: Game) -> None:
        self._game, self._other = game, other
        self._own, self._theirs = _Statuses(game), _Statuses(other)

    def differences(self, path: Path) -> list[Difference]:
        """Those on the opening board, along `path`, and wherever a reader who strays from it is found to get."""
        found = {each.cell: each for each in self._among(range(self._game.strip.size), None, self._other.opening)}
        shadows: dict[Place, State] = {}
        for place in stray(self._game, path):
            before = place.before
            shadow = shadows[place] = self._follow(place, shadows[before])[0] if before else self._other.opening
            if before and (place.state is not before.state or shadow is not shadows[before]):
                cells = self._own.touched(before.state, place.state) | self._theirs.touched(shadows[before], shadow)
                fresh = [cell for cell in cells if self._game.strip.cell(cell) not in found]
                found |= {each.cell: each for each in self._among(fresh, place, shadow)}
        return list(found.values())

    def refusals(self, path: Path) -> Iterator[Refusal]:
        shadow = self._other.opening
        if blamed := self._among(path[:1], None, shadow):
            yield Refusal(path[0], path[0], blamed)
        for place in places_along(self._game, path)[1:]:
            before = place.before
            assert before
            after, followed = self._follow(place, shadow)
            if not followed:
                yield Refusal(before.cell, place.cell, self._blamed(before, place, shadow, after))
            shadow = after

    def _blamed(self, before: Place, place: Place, shadow: State, after: State) -> list[Difference]:
        """The target, before or after the move; else the cell that the move leaves, or one that it passes over."""
        ends = (before.cell, place.cell)
        row = self._game.strip.rows
        beside = [before.cell + offset for offset in (-row, -1, 1, row) if before.cell + 2 * offset == place.cell]
        return (
            self._among(ends[1:], before, shadow)
            or self._among(ends[1:], place, after)
            or self._among([ends[0], *beside], before, shadow)
        )

    def _follow(self, place: Place, shadow: State) -> tuple[State, bool]:
        assert place.before
        if after := self._other.step(place.before.cell, place.cell, shadow):
            return after, True
        names = (self._game.conditions.names[fluent.bit_length() - 1] for fluent in bits(place.state.fluents))
        fluents = sum(self._other.conditions.bit_of.get(name, 0) for name in names)
        alike = [each.name for each in self._game.counters] == [each.name for each in self._other.counters]
        return self._other.state(fluents, place.state.counts if alike else shadow.counts), False

    def _among(self, cells: Iterable[int], place: Place | None, shadow: State) -> list[Difference]:
        game = self._game
        state = place.state if place else game.opening
        statuses = [(cell, self._own.of(cell, state), self._theirs.of(cell, shadow)) for cell in cells]
        differing = [(cell, own, theirs) for cell, own, theirs in statuses if own != theirs]
        after = game.walk(place.path()) if place and differing else ()
        return [Difference(game.strip.cell(cell), own, theirs, after) for cell, own, theirs in differing]
