"""The whole game as an engine. Where weapons spoil one another, a solver that learns from its conflicts does better
than any search over states."""

from couloir.base.errors import LimitReached
from couloir.game.game import Game
from couloir.game.views import View
from couloir.solve.search.core import Core
from couloir.solve.search.engine import Answer
from couloir.solve.search.horn import Price

_CONFLICTS = 3000  # for each unit of room


class Unrolled:
    """`passages` are all that a walk to the goal may need."""

    def __init__(self, game: Game, strict: bool, passages: set[int]) -> None:
        self._game, self._strict, self._passages = game, strict, passages

    @staticmethod
    def suits(game: Game, core: Core) -> bool:
        """It reads the book itself, so it knows no view and no walk but a winning one. And it is poor at counting."""
        if isinstance(game, View) or game.counters or not game.has_ends:
            return False
        return (core.start, core.goal) == game.ends and core.state == game.opening

    def answer(self, price: Price, room: int) -> Answer | None:
        from couloir.solve.unrolling.asking import WholeGame  # most crowded books are settled without it

        closed = frozenset(passage for passage in self._passages if price(passage) is None)
        whole = WholeGame(self._game, strict=self._strict, conflicts=room * _CONFLICTS)
        try:
            return whole.find(within=self._passages - closed) or closed
        except LimitReached:
            return None
