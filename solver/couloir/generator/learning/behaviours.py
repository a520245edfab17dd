"""What a walker can do on each of the small boards that the lessons lay on the bench.

Each board is a spread of its own, empty but for a few tiles, and a whole batch of them is ground as one book. A rule
that reaches from one spread into the next may blur a result. That does no harm, since a recipe is audited wherever it
is laid.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.game.bench import Bench, Setup, Spot
from couloir.game.game import Game
from couloir.game.moves import Move, State
from couloir.generator.audit import flawed_cells
from couloir.generator.layout import closed_cells

ROWS, COLUMNS = 7, 5  # of a page
CENTRE = (COLUMNS - 1, ROWS // 2)
_AREA = 2 * ROWS * COLUMNS
_BATCH = 150  # boards; a rule that joins every pair of some tile costs the square of this

Price = frozenset[tuple[int, int, bool]]  # for each change to a counter: its index, the amount, and whether spent


def fits(board: Setup) -> bool:
    return all(0 <= column < 2 * COLUMNS and 0 <= row < ROWS for (column, row), _tile in board.tiles)


@dataclass(frozen=True)
class Behaviour:
    """What the rules make of a board."""

    flawed: bool
    closed: frozenset[Spot]  # cells that the walker cannot enter at first
    keys: frozenset[Spot]  # tiles that give him something, or from which he can enter a closed cell
    opened: frozenset[Spot]  # closed cells that he can enter once he has been on all the keys
    carried: bool  # the keys go with him, so they may lie anywhere
    leaps: frozenset[tuple[Spot, Spot]]  # moves between cells that do not touch
    tolls: frozenset[Spot]  # tiles that cost more to enter than an empty cell, or let him in from some sides only
    supplies: frozenset[Spot]  # tiles that refill a counter


class Behaviours:
    """Those of the boards that have been played."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._known: dict[Setup, Behaviour] = {}
        # What touches what, and what a step costs, when no tile has a say.
        empty = self._game([Setup()])
        self.has_counters = bool(empty.counters)
        self._steps = {
            move.step: _price(move, empty.opening) for cell in range(_AREA) for move in empty.moves_from(cell)
        }
        self._touching = [[other for other in range(_AREA) if (other, cell) in self._steps] for cell in range(_AREA)]

    def __getitem__(self, board: Setup) -> Behaviour:
        return self._known[board]

    def play(self, boards: Iterable[Setup]) -> None:
        """Play those that have not been."""
        self._play([board for board in dict.fromkeys(boards) if board not in self._known])

    def replay_apart(self, boards: Iterable[Setup]) -> None:
        """Play them again with an empty spread between each two, so that none blurs another."""
        self._play([each for board in dict.fromkeys(boards) for each in (board, None)])

    def _play(self, boards: Sequence[Setup | None]) -> None:
        for start in range(0, len(boards), _BATCH):
            report_stage(_("trying out the house rules"))
            batch = boards[start : start + _BATCH]
            game = self._game([board or Setup() for board in batch])
            closed = closed_cells(game)
            flawed = {cell // _AREA for cell in flawed_cells(game)}
            for index, board in enumerate(batch):
                if board is not None:
                    self._known[board] = self._behaviour(game, board, index * _AREA, closed, index in flawed)

    def _game(self, boards: list[Setup]) -> Game:
        return Game(self._bench.lay(boards, COLUMNS, ROWS), lenient=True)

    def _behaviour(self, game: Game, board: Setup, first: int, closed: set[int], flawed: bool) -> Behaviour:
        cells = range(first, first + _AREA)
        shut = closed.intersection(cells)
        placed = sorted(first + column * ROWS + row for (column, row), _tile in board.tiles)

        def entries(cell: int) -> Iterator[Move]:
            sources = (first + other for other in self._touching[cell - first])
            return filter(None, (game.move(source, cell) for source in sources if source not in shut))

        def spots(numbers: Iterable[int]) -> frozenset[Spot]:
            return frozenset(divmod(cell - first, ROWS) for cell in numbers)

        state, keys, tolls, supplies, leaps, sneaked = game.opening, set(), set(), set(), set(), set()
        for cell in (cell for cell in placed if cell not in shut):
            legal = [move for move in entries(cell) if game.play(move, game.opening)]
            extra = {
                change
                for move in legal
                for change in _price(move, game.opening) - self._steps[move.source - first, cell - first]
            }
            sides = sum(first + other not in shut for other in self._touching[cell - first])
            if not all(spent for _counter, _amount, spent in extra):
                supplies.add(cell)
            elif extra or len(legal) < sides:
                tolls.add(cell)
            after = game.play(legal[0], state) if legal else None
            if after and (after[1].gained or cell in supplies):
                state = after[0]
                keys.add(cell)
            for move in game.moves_from(cell):
                if move.target in cells and game.play(move, game.opening):
                    if move.target in shut:
                        sneaked.add(move.target)
                        keys.add(cell)
                    elif (cell - first, move.target - first) not in self._steps:
                        leaps.add((divmod(cell - first, ROWS), divmod(move.target - first, ROWS)))
        opened = {cell for cell in shut if keys and any(game.play(move, state) for move in entries(cell))}
        names = (name for name, bit in game.conditions.bit_of.items() if bit & state.fluents) if opened else ()
        carried = bool(supplies) or any(name.startswith("carried(") for name in names)
        opened_spots, jumps = spots(opened | sneaked), frozenset(leaps)
        return Behaviour(flawed, spots(shut), spots(keys), opened_spots, carried, jumps, spots(tolls), spots(supplies))


def _price(move: Move, state: State) -> Price:
    return frozenset(change[:3] for change in move.changes if change.condition.holds(state.fluents))
