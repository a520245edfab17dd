"""Where two readings of one book part ways: the cells whose status differs, and the moves that only one allows.

The same walk is played in two games, one for each reading. It is legal in the first. After a move that the second
refuses, the second is given the first one's state, so that one disputed cell does not hide those that come after it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from couloir.base.book import Cell, Walk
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


class BrokenWalk(NamedTuple):
    """A move that the other reading refuses, with the cells whose status is to blame, if any is."""

    source: int
    target: int
    blamed: list[Difference]


class _StatusLookup:
    """The status of one cell at a time, since working out a whole board at every place would be too slow."""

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
        """The cells whose status may differ between two states."""
        return {cell for fluent in bits(before.fluents ^ after.fluents) for cell in self._readers.get(fluent, ())}


class ReadingComparison:
    """Walks are legal in `game`, whose status comes first in a difference."""

    def __init__(self, game: Game, other: Game) -> None:
        self._game, self._other = game, other
        self._own, self._theirs = _StatusLookup(game), _StatusLookup(other)

    def differences(self, path: Path) -> list[Difference]:
        """Those on the opening board, along `path`, and wherever a reader who strays from it is found to get."""
        found = {each.cell: each for each in self._among(range(self._game.strip.size), None, self._other.opening)}
        other_states: dict[Place, State] = {}
        for place in stray(self._game, path):
            before = place.before
            theirs = self._follow(place, other_states[before])[0] if before else self._other.opening
            other_states[place] = theirs
            if before and (place.state is not before.state or theirs is not other_states[before]):
                cells = self._own.touched(before.state, place.state)
                cells |= self._theirs.touched(other_states[before], theirs)
                fresh = [cell for cell in cells if self._game.strip.cell(cell) not in found]
                found |= {each.cell: each for each in self._among(fresh, place, theirs)}
        return list(found.values())

    def refusals(self, path: Path) -> Iterator[BrokenWalk]:
        """The moves of a walk that the other reading does not allow."""
        other_state = self._other.opening
        if blamed := self._among(path[:1], None, other_state):
            yield BrokenWalk(path[0], path[0], blamed)
        for place in places_along(self._game, path)[1:]:
            before = place.before
            assert before
            after, followed = self._follow(place, other_state)
            if not followed:
                yield BrokenWalk(before.cell, place.cell, self._blamed(before, place, other_state, after))
            other_state = after

    def _blamed(self, before: Place, place: Place, other_state: State, after: State) -> list[Difference]:
        """What is to blame: the target, before or after the move; else the cell that it leaves or jumps over."""
        ends = (before.cell, place.cell)
        row = self._game.strip.rows
        beside = [before.cell + offset for offset in (-row, -1, 1, row) if before.cell + 2 * offset == place.cell]
        return (
            self._among(ends[1:], before, other_state)
            or self._among(ends[1:], place, after)
            or self._among([ends[0], *beside], before, other_state)
        )

    def _follow(self, place: Place, other_state: State) -> tuple[State, bool]:
        """The other game's state after the move that led to this place, and whether it allowed that move."""
        assert place.before
        if after := self._other.step(place.before.cell, place.cell, other_state):
            return after, True
        names = self._game.conditions.names_of(place.state.fluents)
        fluents = sum(self._other.conditions.bit_of.get(name, 0) for name in names)
        alike = [each.name for each in self._game.counters] == [each.name for each in self._other.counters]
        return self._other.state(fluents, place.state.counts if alike else other_state.counts), False

    def _among(self, cells: Iterable[int], place: Place | None, other_state: State) -> list[Difference]:
        """The differences among these cells, at a place or else on the opening board."""
        game = self._game
        state = place.state if place else game.opening
        statuses = [(cell, self._own.of(cell, state), self._theirs.of(cell, other_state)) for cell in cells]
        differing = [(cell, own, theirs) for cell, own, theirs in statuses if own != theirs]
        after = game.walk(place.path()) if place and differing else ()
        return [Difference(game.strip.cell(cell), own, theirs, after) for cell, own, theirs in differing]
