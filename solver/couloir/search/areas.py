"""A book as facts for repair/obstacles.lp, which finds the fewest obstacles between two cells.

Cells that all lead to each other by moves that are always legal are merged into one area. Three things join areas: a
link, which is always legal; a conditional move, which is legal once the walker has gained one of its keys, a key being
a set of fluents; and a crossing, which only an obstacle prevents. Counting the crossings, with every conditional move
taken to be legal, gives a lower bound on the obstacles.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from couloir.game.conditions import bits
from couloir.game.game import Game
from couloir.game.moves import Move, State, Step
from couloir.graphs import closure, distances, strong_components

_MOST_READS = 6  # fluents, of which every subset is tried as a key
_FAR = 1 << 30


class Areas:
    """`steps` are the moves that only an obstacle prevents. No way to `goal` has fewer obstacles than `least`."""

    def __init__(self, game: Game, steps: Sequence[Step], start: int, state: State, goal: int) -> None:
        self._game, self._state = game, state
        moves = [move for cell in range(game.strip.size) for move in game.moves_from(cell)]
        self._keys = {move: _keys(game, move, state) for move in moves if not move.plain}
        sure = defaultdict(list)
        for move in moves:
            if move.plain or self._keys[move] == [0]:
                sure[move.source].append(move.target)
        components = strong_components(range(game.strip.size), sure.__getitem__)
        self._area = area = {cell: index for index, cells in enumerate(components) for cell in cells}
        # What is reached anyway needs no reasoning, and is much of a long book.
        area |= dict.fromkeys(closure([start], sure.__getitem__), area[start])
        self._origin, self._destination = area[start], area[goal]
        self._links = {(area[source], area[target]) for source, targets in sure.items() for target in targets}
        self._crossings = {(area[one], cell) for one, cell in steps if area[cell] not in (area[one], area[start])}
        self._behind_conditions = {move.target for move, keys in self._keys.items() if keys not in ([], [0])}
        conditional = [(area[move.source], area[move.target]) for move, keys in self._keys.items() if keys]
        arcs = [(*link, 0) for link in (*self._links, *conditional)] + [
            (one, area[cell], 1) for one, cell in self._crossings
        ]
        self._from_origin = _distances(self._origin, arcs)
        self._to_goal = _distances(self._destination, [(other, one, cost) for one, other, cost in arcs])
        self.least = self._from_origin[self._destination]

    @property
    def is_hopeless(self) -> bool:
        return self.least == _FAR

    def facts(self, *, direct: bool) -> str:
        """If `direct`, the only obstacles that may be cleared are those on a way that meets the lower bound, and those
        that a conditional move leads onto."""
        area, depth = self._area, self._from_origin
        crossings = sorted(
            (one, cell)
            for one, cell in self._crossings
            if not direct or cell in self._behind_conditions or depth[one] + 1 + self._to_goal[area[cell]] == self.least
        )
        lines = [f"origin({self._origin}). destination({self._destination})."]
        lines += [f"link({one},{other})." for one, other in sorted(self._links) if other not in (one, self._origin)]
        lines += [f"crossing({one},{cell},{area[cell]})." for one, cell in crossings]
        # Every way passes each depth once at least, so it clears one of the cells that lead to that depth.
        lines += [
            f"barrier({depth[area[cell]]},{cell})."
            for one, cell in crossings
            if depth[one] < depth[area[cell]] <= self.least
        ]
        lines += [f"often_safe({cell})." for cell in sorted(self._often_safe() & {cell for _one, cell in crossings})]
        return "\n".join([*lines, *self._conditional_moves()])

    def _conditional_moves(self) -> Iterator[str]:
        area = self._area
        for number, (move, keys) in enumerate(self._keys.items()):
            if keys != [0]:
                yield f"conditional({area[move.source]},{area[move.target]},{number})."
                for index, fluents in enumerate(keys):
                    yield f"key({number},({number},{index}))."
                    yield from (f"needs(({number},{index}),{fluent.bit_length()})." for fluent in bits(fluents))
            yield from (f"gives({area[move.target]},{fluent.bit_length()})." for fluent in bits(move.writes))
        for cell, effects in self._game.table.arrival_effects().items():
            yield from (f"gives({area[cell]},{effect.fluent.bit_length()})." for effect in effects)

    def _often_safe(self) -> set[int]:
        """The cells whose tile is more often safe than not."""
        unsafe = self._game.unsafe_cells(self._state)
        tiles = [self._game.book.tile(cell) for cell in self._game.book.cells()]
        balance: dict[str, int] = defaultdict(int)
        for cell, tile in enumerate(tiles):
            balance[tile] += -1 if cell in unsafe else 1
        return {cell for cell, tile in enumerate(tiles) if balance[tile] >= 0}


def _distances(origin: int, arcs: Iterable[tuple[int, int, int]]) -> dict[int, int]:
    leaving = defaultdict(list)
    for one, other, cost in arcs:
        leaving[one].append((other, cost))
    return defaultdict(lambda: _FAR, distances([origin], leaving.__getitem__))


def _keys(game: Game, move: Move, state: State) -> list[int]:
    """The least sets of fluents to gain for the move to be legal: [0] if it needs none, [] if none will do.

    If the move reads too many fluents to try their subsets, any one of them is taken to be enough.
    """
    reads = move.reads | move.reads_for(move.reads)
    if reads.bit_count() > _MOST_READS:
        return [0] if reads & state.fluents or game.play(move, state) else list(bits(reads))
    found: list[int] = []
    for size in range(reads.bit_count() + 1):
        for chosen in map(sum, combinations(bits(reads), size)):
            gained = chosen & ~state.fluents
            if not any(key & gained == key for key in found) and game.play(move, State(chosen, state.counts)):
                found.append(gained)
    return [0] if 0 in found else found
