"""Making sure that the cited tiles are enough: wipe all the others, and work the board out again.

The rules' own causes nearly always pass. Where they do not, or a house rule gives none, the missing tiles are found
by experiment. The set that is kept has passed the test at every moment, so nothing rests on rules being monotone.
"""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property, partial

from couloir.base.book import EMPTY
from couloir.game.game import Game
from couloir.game.moves import State
from couloir.rules.control import ground
from couloir.rules.facts import LARGE_PAGE, book_facts, tile_terms

_FIRST_TRY = 8

_Test = Callable[[set[int]], bool]


class Wiper:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._page_size = game.strip.area
        self._lone: dict[tuple[str, str], bool] = {}

    def missing(self, goals: Collection[str], cell: int, cited: Collection[int], state: State) -> list[int]:
        """Tiles to keep beside the cited ones, so that these atoms about a cell stay true when the rest are wiped."""
        kept = {cell, *cited}
        quick, whole = (partial(self._survive, goals, state, whole) for whole in (False, True))
        if not self._game.rulebook.house:
            # No rule of the book reads an empty cell, so a page that is left out is as good as a wiped one.
            if len(kept) == 1 and not state.fluents & self._game.conditions.removal(cell):
                # Nor does any care where a lone tile stands, or what became of the others.
                key = (self._terms[cell], " ".join(goal.partition("(")[0] for goal in goals))
                self._lone[key] = self._lone.get(key) or quick(kept)
                if self._lone[key]:
                    return []
            return self.search(quick, cell, kept)
        if whole(kept):
            return []
        # A house rule may read anything, so the quick test only makes a guess, which the whole book must bear out.
        guess = self.search(quick, cell, kept)
        return _shrunk(whole, kept, guess) if whole(kept.union(guess)) else self.search(whole, cell, kept)

    def search(self, enough: _Test, cell: int, kept: set[int]) -> list[int]:
        """Put back more and more tiles, nearest first. All of them are enough, since that is the book."""
        if enough(kept):
            return []
        rows = self._game.strip.rows
        others = sorted(
            (other for other, term in enumerate(self._terms) if term != self._empty and other not in kept),
            key=lambda other: (other // rows - cell // rows) ** 2 + (other % rows - cell % rows) ** 2,
        )
        count = _FIRST_TRY
        while count < len(others) and not enough(kept.union(others[:count])):
            count *= 3
        return _shrunk(enough, kept, others[:count])

    def _survive(self, goals: Iterable[str], state: State, whole: bool, kept: set[int]) -> bool:
        """Are the atoms true with only these tiles? Unless `whole`, pages that have none of them are left out,
        and so are the wiped cells of a large page."""
        size = self._page_size
        pages = range(len(self._game.book.pages)) if whole else sorted({cell // size for cell in kept})
        facts = [
            f"tile({cell},{self._terms[cell] if cell in kept else self._empty})."
            for page in pages
            for cell in range(page * size, (page + 1) * size)
            if whole or size <= LARGE_PAGE or cell in kept
        ]
        facts += [f"holds({name})." for name in self._game.conditions.names_of(state.fluents)]
        facts += [f":- not {goal}." for goal in goals]
        control = ground(self._game.rulebook.files, self._heading + " ".join(facts))
        return bool(control.solve().satisfiable)

    @cached_property
    def _heading(self) -> str:
        """The book's facts, apart from its tiles."""
        return book_facts(self._game.book, self._game.rulebook, cells=())

    @cached_property
    def _empty(self) -> str:
        return self._game.rulebook.tiles[EMPTY].term

    @cached_property
    def _terms(self) -> list[str]:
        return tile_terms(self._game.book, self._game.rulebook)


def _shrunk(enough: _Test, kept: set[int], extra: list[int]) -> list[int]:
    """Take away all the extra tiles that can go, in ever smaller runs. `kept` alone is not enough."""
    run = len(extra)
    while run > 1:
        run = (run + 1) // 2
        for start in reversed(range(0, len(extra), run)):
            fewer = extra[:start] + extra[start + run :]
            if fewer and enough(kept.union(fewer)):
                extra = fewer
    return sorted(extra)
