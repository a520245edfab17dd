"""Crossings: the moves that only an obstacle prevents, and which of them an author is likeliest to have meant."""

from collections import defaultdict
from functools import cached_property

from couloir.base.book import Book
from couloir.base.graphs import grouped
from couloir.game.atoms import MoveAtoms
from couloir.game.conditions import Conditions
from couloir.game.game import Game
from couloir.game.moves import Step
from couloir.rules.facts import book_facts, printed_tiles
from couloir.rules.ground_program import ground_program
from couloir.rules.open_tiles import program


def crossing_rules(book: Book) -> str:
    """The ASP text that a game must be ground with, for its crossings to be known."""
    return program("crossings") + ("" if _is_a_plain_grid(book) else program("side-steps"))


def is_dead_end(game: Game, cell: int) -> bool:
    return len(game.moves_from(cell)) <= 1


class Crossings:
    def __init__(self, game: Game) -> None:
        self._game, self._is_plain = game, _is_a_plain_grid(game.book)
        pairs = (arguments.partition(",") for arguments, _literal in game.program.shown.get("crossing", ()))
        steps = [(int(source), int(target)) for source, _comma, target in pairs]
        self._listed = grouped(sorted({*steps, *(_house_crossings(game) if game.book.house_rules else ())}))

    def targets(self, source: int) -> list[int]:
        """The cells that a step from here could enter, were they safe. Some of them may be."""
        if source == self._game.ends[1]:
            return []
        return [*(self._game.strip.beside(source) if self._is_plain else ()), *self._listed.get(source, ())]

    def doubt(self, source: int, target: int) -> int:
        """How unlikely it is that the author meant the walk to enter this obstacle from there.

        A corridor that one wrong tile has cut shows two dead ends, and its tile is mostly a harmless one. A monster
        that some weapon can remove is more likely meant to be.
        """
        game = self._game
        doubt = self.doubt_beside(source) + (len(game.moves_from(target)) > 2) + 3 * bool(game.move(source, target))
        return doubt + self._is_often_unsafe[target]

    def doubt_beside(self, cell: int) -> int:
        """The part of that doubt which comes of the cell before the obstacle, or of the one after it."""
        return 0 if is_dead_end(self._game, cell) else 2

    @cached_property
    def _is_often_unsafe(self) -> list[bool]:
        """For each cell, whether its tile is more often unsafe than not."""
        unsafe = self._game.unsafe_cells(self._game.opening)
        tiles = printed_tiles(self._game.book)
        balance: dict[str, int] = defaultdict(int)
        for cell, tile in enumerate(tiles):
            balance[tile] += -1 if cell in unsafe else 1
        return [balance[tile] < 0 for tile in tiles]


def _is_a_plain_grid(book: Book) -> bool:
    return not (book.house_rules or book.readings)


def _house_crossings(game: Game) -> list[Step]:
    """Rules may join cells that do not touch. Such a move onto an unsafe cell shows on a board where all is safe."""
    unsafe = game.unsafe_cells(game.opening)
    all_safe = ground_program(game.rulebook, book_facts(game.book, game.rulebook) + program("all-safe"))
    holds = Conditions(all_safe).model(0)
    atoms = MoveAtoms(all_safe)
    return [
        (source, target)
        for source in atoms.sources()
        for target, ways in atoms.ways_from(source).items()
        if target in unsafe and any(holds(literal) for _way, literal in ways)
    ]
