"""The status of every cell, in one state of the game."""

from collections.abc import Mapping
from dataclasses import dataclass

from couloir.base.book import Cell, Walk
from couloir.game.game import Game
from couloir.game.moves import State
from couloir.game.story import carried_things, counter_values, removed_cells


@dataclass(frozen=True)
class Board:
    """`cells` gives "safe", "deadly" or "blocked" for each cell. The rest is what `walk` has left behind."""

    cells: Mapping[Cell, str]
    walk: Walk
    removed: tuple[Cell, ...]
    carried: tuple[str, ...]
    counters: Mapping[str, float]


def board_in(game: Game, state: State, walk: Walk = ()) -> Board:
    unsafe = game.unsafe_cells(state)
    cells = {cell: unsafe.get(number, "safe") for number, cell in enumerate(game.book.cells())}
    fluents = state.fluents
    return Board(cells, walk, removed_cells(game, fluents), carried_things(game, fluents), counter_values(game, state))
