"""A smaller game with the same number of routes, for searches that are repeated many times.

Take a cell outside any room whose moves, in and out, are always legal, change nothing and go both ways. With one
neighbour it is a dead end that no route enters. With two, a route takes both its passages or neither, so one passage
can stand for them. Doing that again and again leaves little of a book but its weapons, forks and rooms.
"""

from collections import defaultdict

from couloir.game.game import FREE, Game
from couloir.game.moves import Move


class Shortened(Game):
    """Its walks skip cells, so they are not for showing. `never` is fluents that will hold in none of its states."""

    def __init__(self, game: Game, never: int = 0) -> None:
        vars(self).update(vars(game))
        self._out: dict[int, dict[int, Move]] = {}
        self._into: dict[int, dict[int, Move]] = defaultdict(dict)
        pending = [game.entrance]
        while pending:
            if (cell := pending.pop()) not in self._out:
                self._out[cell] = {}
                for move in game.moves_from(cell):
                    if move.plain or move.reads & ~never or move.outcomes(0):
                        self._add(move)
                        pending.append(move.target)
        pending = list(self._out)
        while pending:
            pending += self._skip(pending.pop())
        self._moves = {cell: tuple(moves.values()) for cell, moves in self._out.items()}

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        return self._moves.get(cell, ())

    def _add(self, move: Move) -> None:
        self._out[move.source][move.target] = self._into[move.target][move.source] = move

    def _skip(self, cell: int) -> list[int]:
        """Take the cell out if it can be, and return its neighbours if it was."""
        out, into = self._out.get(cell), self._into[cell]
        if not out or len(out) > 2 or out.keys() != into.keys() or cell in self.rooms or cell in self.ends:
            return []
        if not all(move.plain for move in (*out.values(), *into.values())):
            return []
        one, other = min(out), max(out)
        if one != other:
            if other in self._out[one] or one in self._out[other] or self.passage(one, other) == FREE:
                return []
            self._add(Move(one, other, out[other].ways, plain=True))
            self._add(Move(other, one, out[one].ways, plain=True))
        for neighbour in self._out.pop(cell):
            del self._out[neighbour][cell], self._into[neighbour][cell]
        return [one, other]
