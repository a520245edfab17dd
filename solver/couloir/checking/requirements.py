"""`require:` and `trap:` lines. Both speak of the book with an empty cell in place of one tile.

Without a required tile, no walk may win. Without a trap, some winning walk must leave out a passage of the route.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from couloir.base.book import EMPTY, Book, Cell
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.views import Shortened
from couloir.rules.facts import Strip
from couloir.rules.rulebook import load_rulebook, rulebook_of
from couloir.solve.search.bottlenecks import Bottlenecks
from couloir.solve.search.finder import Finder
from couloir.solve.search.short_cuts import short_cut_near


class Erasures:
    """The book without the tile of each of these cells in turn. Its `game` and a winning `walk` only save time."""

    def __init__(self, book: Book, cells: Sequence[Cell], game: Game | None = None, walk: Path | None = None) -> None:
        self._book, self._removable, self._strip = book, _as_good_as_erased(book, cells), Strip.of(book)
        self._game, self._walk = game, walk

    def needless(self, cells: Sequence[Cell]) -> Iterator[Cell]:
        """Those of the cells without whose tile some walk still wins."""
        for cell, game, state in self._each(cells):
            if state and self._wins(cell, game, state):
                yield cell

    def idle(self, cells: Sequence[Cell], route: Path, trace: Sequence[int]) -> Iterator[Cell]:
        """Those of the cells without whose tile every winning walk still uses all of the route's trace."""
        for cell, game, state in self._each(cells):
            if not (state and _can_skip(game, state, route, trace, self._strip.number(cell))):
                yield cell

    def _wins(self, cell: Cell, game: Game, state: State) -> bool:
        """The two quick proofs come first: the known walk still wins, or a few pages stop every walker."""
        if not game.is_safe(game.entrance, state):
            return False
        if self._walk and len(game.replay(self._walk, state)) == len(self._walk):
            return True
        if cell in self._removable:
            if self._walk and self._bottlenecks.stop_without(self._strip.number(cell), state, self._walk):
                return False
            game = self._shortened
        return bool(Finder.of_wins(game, state=state).find())

    @cached_property
    def _shortened(self) -> Game:
        return Shortened(self._shared)

    @cached_property
    def _bottlenecks(self) -> Bottlenecks:
        return Bottlenecks(self._shared)

    @cached_property
    def _shared(self) -> Game:
        """A game in which each of the removable tiles can be removed. The one at hand may do."""
        numbers = sorted(map(self._strip.number, self._removable))
        if self._game and all(map(self._game.conditions.removal, numbers)):
            return Game(self._game.grounding)
        return Game(self._book, facts=removable(numbers))

    def _each(self, cells: Sequence[Cell]) -> Iterator[tuple[Cell, Game, State | None]]:
        """Each cell, with the game and the opening state that lack its tile. With no Entrance or Exit, no state."""
        cells = list(dict.fromkeys(cells))
        for done, cell in enumerate(cells, 1):
            anew = cell not in self._removable
            game = Game(self._book.with_tiles({cell: EMPTY}), lenient=True) if anew else self._shared
            message = _("testing whether {cell} matters ({done} of {count})")
            report(message.format(cell=cell, done=done, count=len(cells)))
            number = self._strip.number(cell)
            removed = 0 if anew else game.conditions.bit_of[f"removed({number})"]
            playable = game.has_ends and number not in game.ends
            yield cell, game, game.state(removed, game.opening.counts) if playable else None


def _as_good_as_erased(book: Book, cells: Sequence[Cell]) -> set[Cell]:
    """Those of the cells where a removed tile is just an empty cell, so that one grounding serves for them all.

    That holds of the book's own tiles, under any of the shipped packs. It fails for the tiles of a pack, since a
    removed Lever has been pulled, and for every tile under an author's rules, which may read what is printed.
    It also fails with cleared=safe, where a danger zone covers an empty cell and spares one whose tile was removed.
    """
    if cells and rulebook_of(book).readings_of(book).get("cleared") == "safe":
        return set()
    if not (cells and book.house_rules):
        return set(cells)
    if not all(file.is_shipped for file in rulebook_of(book).house):
        return set()
    own_tiles = load_rulebook().tiles
    return {cell for cell in cells if book.tile(cell) in own_tiles}


def promised_tiles_removable(book: Book) -> str:
    """Facts that change no walk, and let one grounding serve for the verdict, for `require:` and for `trap:`."""
    cells = _as_good_as_erased(book, (*book.required, *book.traps))
    return removable(sorted(map(Strip.of(book).number, cells)))


def removable(cells: Iterable[int]) -> str:
    """Facts that let a state lack the tile of any of these cells."""
    return "".join(f"fluent(removed({cell}))." for cell in cells)


def _can_skip(game: Game, state: State, route: Path, trace: Sequence[int], erased: int) -> bool:
    """Whether some winning walk leaves out a passage of the trace. Most traps guard a short cut that is close by."""
    if short_cut_near(game, state, route, trace, erased):
        return True
    # The trace is the whole book's, so no room of this game may set one of its passages free.
    finder = Finder.of_wins(game, state=state, strict=True)
    walk = finder.find()
    if walk is None:
        return False
    return not game.trace(walk, strict=True).issuperset(trace) or bool(trace and finder.bypass(trace, trace[0]))


def idle_traps(game: Game, route: Path, cells: Sequence[Cell], *, strict: bool = False) -> Iterator[Cell]:
    """Those of the cells whose tiles do not guard `route`, a walk along the book's one route."""
    return Erasures(game.book, cells).idle(cells, route, sorted(game.trace(route, strict)))


def broken_requirement(game: Game, cell: Cell) -> str:
    message = _("require: {cell} is broken, because a walk wins without that tile ({tile}).")
    return message.format(cell=cell, tile=game.rulebook.tiles[game.book.tile(cell)].label)


def broken_trap(game: Game, cell: Cell) -> str:
    message = _("trap: {cell} is broken, because no winning walk skips any of the route without that tile ({tile}).")
    return message.format(cell=cell, tile=game.rulebook.tiles[game.book.tile(cell)].label)
