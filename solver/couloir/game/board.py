"""The status of every cell, in one state of the game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from couloir.base.book import Cell, Walk
from couloir.base.showing import short_repr
from couloir.game.game import Game
from couloir.game.moves import State
from couloir.game.story import carried_things, counter_values, removed_cells


class _Statuses(dict[Cell, str]):
    """An address does for its cell."""

    def __missing__(self, key: object) -> str:
        if isinstance(key, str):
            return self[Cell.parse(key)]
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return super().__contains__(Cell.parse(key) if isinstance(key, str) else key)

    def get(self, key: Cell | str, default: Any = None) -> Any:
        return super().get(Cell.parse(key) if isinstance(key, str) else key, default)


@dataclass(frozen=True)
class Board:
    """`cells` gives "safe", "deadly" or "blocked" for each cell. The rest is what `walk` has left behind."""

    cells: Mapping[Cell, str]
    walk: Walk
    removed: tuple[Cell, ...]
    carried: tuple[str, ...]
    counters: Mapping[str, float]

    __repr__ = short_repr


def board_in(game: Game, state: State, walk: Walk = ()) -> Board:
    unsafe = game.unsafe_cells(state)
    cells = _Statuses((cell, unsafe.get(number, "safe")) for number, cell in enumerate(game.book.cells()))
    fluents = state.fluents
    return Board(cells, walk, removed_cells(game, fluents), carried_things(game, fluents), counter_values(game, state))
