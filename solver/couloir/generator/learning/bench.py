"""Playing small boards under a book's rules, to see what their tiles do.

Each board is a spread of its own, empty but for a few tiles, and a whole batch of them is ground as one book. A rule
that reaches from one spread into the next may blur a result. That does no harm, since a recipe is audited wherever it
is laid.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from couloir.base.book import EMPTY, Book, blank
from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.game.game import Game
from couloir.game.moves import Move, State
from couloir.generator.audit import flawed_cells
from couloir.generator.layout import closed_cells, printed

ROWS, COLUMNS = 7, 5  # of a page
CENTRE = (COLUMNS - 1, ROWS // 2)
_AREA = 2 * ROWS * COLUMNS
_BATCH = 150  # boards; a rule that joins every pair of some tile costs the square of this
_FIRST_PAGE = 2

Spot = tuple[int, int]  # a column and a row of the spread, from 0
Price = frozenset[tuple[int, int, bool]]  # for each change to a counter: its index, the amount, and whether spent


class Board(NamedTuple):
    tiles: frozenset[tuple[Spot, str]]
    local: str = ""  # a local rule that holds on it

    def without(self, *spots: Spot) -> "Board":
        return Board(frozenset(each for each in self.tiles if each[0] not in spots), self.local)

    @property
    def fits(self) -> bool:
        return all(0 <= column < 2 * COLUMNS and 0 <= row < ROWS for (column, row), _tile in self.tiles)


@dataclass(frozen=True)
class Outcome:
    """What the rules make of a board."""

    flawed: bool
    closed: frozenset[Spot]  # cells that the walker cannot enter at first
    keys: frozenset[Spot]  # tiles that give him something, or from which he can enter a closed cell
    opened: frozenset[Spot]  # closed cells that he can enter once he has been on all the keys
    carried: bool  # the keys go with him, so they may lie anywhere
    leaps: frozenset[tuple[Spot, Spot]]  # moves between cells that do not touch
    tolls: frozenset[Spot]  # tiles that cost more to enter than an empty cell, or let him in from some sides only
    supplies: frozenset[Spot]  # tiles that refill a counter


class Bench:
    """The boards are played under the rules, readings and settings of `book`."""

    def __init__(self, book: Book) -> None:
        self._book = blank(book, _FIRST_PAGE, 1, COLUMNS, ROWS)
        self._known: dict[Board, Outcome] = {}
        # What touches what, and what a step costs, when no tile has a say.
        empty = self._game([Board(frozenset())])
        self.has_counters = bool(empty.counters)
        self._steps = {
            move.step: _price(move, empty.opening) for cell in range(_AREA) for move in empty.moves_from(cell)
        }
        self._touching = [[other for other in range(_AREA) if (other, cell) in self._steps] for cell in range(_AREA)]

    def __getitem__(self, board: Board) -> Outcome:
        return self._known[board]

    def play(self, boards: Iterable[Board]) -> None:
        """Play those that have not been."""
        self._play([board for board in dict.fromkeys(boards) if board not in self._known])

    def replay_apart(self, boards: Iterable[Board]) -> None:
        """Play them again with an empty spread between each two, so that none blurs another."""
        self._play([each for board in dict.fromkeys(boards) for each in (board, None)])

    def _play(self, boards: Sequence[Board | None]) -> None:
        for start in range(0, len(boards), _BATCH):
            report_stage(_("trying out the house rules"))
            batch = boards[start : start + _BATCH]
            game = self._game([board or Board(frozenset()) for board in batch])
            closed = closed_cells(game)
            flawed = {cell // _AREA for cell in flawed_cells(game)}
            for index, board in enumerate(batch):
                if board is not None:
                    self._known[board] = self._outcome(game, board, index * _AREA, closed, index in flawed)

    def _game(self, boards: list[Board]) -> Game:
        tiles = [EMPTY] * (_AREA * len(boards))
        for index, board in enumerate(boards):
            for (column, row), tile in board.tiles:
                tiles[index * _AREA + column * ROWS + row] = tile
        local = tuple((_FIRST_PAGE + 2 * index, board.local) for index, board in enumerate(boards) if board.local)
        return Game(printed(replace(self._book, local_rules=local), tiles), lenient=True)

    def _outcome(self, game: Game, board: Board, first: int, closed: set[int], flawed: bool) -> Outcome:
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
        return Outcome(flawed, spots(shut), spots(keys), opened_spots, carried, jumps, spots(tolls), spots(supplies))


def _price(move: Move, state: State) -> Price:
    return frozenset(change[:3] for change in move.changes if change.condition.holds(state.fluents))
