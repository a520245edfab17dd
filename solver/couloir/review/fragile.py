"""Fragile cells: in a unique book, those that would give it several routes if that one cell were always safe.

Each unsafe cell gets a shelter, a fluent that makes it safe, so one grounding serves for thousands of cells. Three
tests follow, cheapest first, and each is exact where it answers. If the cell opens only a dead end (pockets.py), it is
not fragile. If a short detour from the route wins, it is. Otherwise the book is searched anew with that shelter.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from couloir.base.book import Book, Cell
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.conditions import bits
from couloir.game.game import FREE, Game, Path
from couloir.game.moves import State
from couloir.game.views import Shortened
from couloir.review.known_walk import KnownWalk
from couloir.review.lint_rules import lint_game
from couloir.review.pockets import Pockets
from couloir.solve.search.finder import Finder
from couloir.solve.search.zones import Precision

_MOST_AT_ONCE = 4000  # cells to a grounding; each adds a bit to every state, which slows all the moves
_SHORTENED_FOR = 16  # cells that share one shortened game; each keeps a little of it from being shortened


def fragile_cells(game: Game, route: Path, precision: Precision) -> Iterator[Cell]:
    """`route` is a walk along the one route. The cells come in no particular order."""
    unsafe = sorted(game.table.atoms.dangers)
    doubtful = []
    for first in range(0, len(unsafe), _MOST_AT_ONCE):
        cells = unsafe[first : first + _MOST_AT_ONCE]
        tests = _QuickTests(_openable(game.book, cells), route, cells)
        report(_("looking for fragile cells from page {page} on").format(page=game.strip.cell(cells[0]).page))
        for cell in cells:
            answer = tests.is_fragile(cell)
            if answer is None:
                doubtful.append(cell)
            elif answer:
                yield game.strip.cell(cell)
    if doubtful:
        yield from _by_whole_search(_openable(game.book, doubtful), doubtful, precision)


def _openable(book: Book, cells: Sequence[int]) -> Game:
    return lint_game(book, "".join(f"lint_openable({cell})." for cell in cells))


def _shelter(game: Game, cell: int) -> int:
    return game.conditions.bit_of[f"lint_opened({cell})"]


def _by_whole_search(game: Game, cells: list[int], precision: Precision) -> Iterator[Cell]:
    """Those of the cells that are fragile."""
    shelters = [_shelter(game, cell) for cell in cells]
    for first in range(0, len(cells), _SHORTENED_FOR):
        report(_("testing whether a cell is fragile ({done} of {count})").format(done=first + 1, count=len(cells)))
        batch = slice(first, first + _SHORTENED_FOR)
        short = Shortened(game, never=sum(shelters) - sum(shelters[batch]))
        for cell, shelter in zip(cells[batch], shelters[batch], strict=True):
            state = game.state(shelter, game.opening.counts)
            if _has_several_routes(Finder.of_wins(short, state=state, precision=precision)):
                yield game.strip.cell(cell)


def _has_several_routes(finder: Finder) -> bool:
    """There is a second route exactly when some walk wins without a passage of the first."""
    path = finder.find()
    trace = finder.passages(finder.shrink(path)) if path else []
    return bool(trace) and finder.bypass(trace, trace[0]) is not None


class _QuickTests:
    """The first two tests, in a game that has a shelter for each of `cells`."""

    def __init__(self, game: Game, route: Path, cells: list[int]) -> None:
        self._game = game
        self._known = KnownWalk(game, route)
        shelters = sum(_shelter(game, cell) for cell in cells)
        self._pockets = Pockets(game, shelters)
        moves = (move for source in self._pockets.reached for move in game.moves_from(source))
        self._readers = grouped((shelter, move) for move in moves for shelter in bits(move.all_reads & shelters))
        self._passages = [game.passage(source, target) for source, target in pairwise(route)]
        self._uses = grouped((passage, position) for position, passage in enumerate(self._passages))

    def is_fragile(self, cell: int) -> bool | None:
        """None if it takes a whole search to tell."""
        shelter = _shelter(self._game, cell)
        readers = self._readers.get(shelter, [])
        pocket = self._pockets.behind(readers, shelter)
        if pocket.is_idle:
            return False
        # If the route's own moves and the free ones are as they were, it is still a route. Any walk that wins without
        # one of its passages then holds another.
        passages = (self._game.passage(move.source, move.target) for move in readers)
        if any(passage == FREE or passage in self._uses for passage in passages):
            return None
        return any(self._wins_without(passage, shelter) for passage in self._at_risk(pocket.anchors)) or None

    def _at_risk(self, anchors: frozenset[int]) -> list[int]:
        """Passages of the route that a link between these cells is likely to make needless, the likeliest first."""
        positions = sorted(self._known.positions[cell][0] for cell in anchors if cell in self._known.positions)
        everywhere = range(len(self._passages))
        stretches = [everywhere[position:] for position in positions[:-1] or positions]
        stretches += [everywhere[:position][::-1] for position in positions[1:] or positions]
        nearest = (next((each for each in stretch if self._passages[each] != FREE), None) for stretch in stretches)
        return list(dict.fromkeys(self._passages[position] for position in nearest if position is not None))

    def _wins_without(self, passage: int, shelter: int) -> bool:
        """Follow the route, and find a way round each time that it comes to the passage."""
        known, uses = self._known, self._uses[passage]
        position, state = uses[0], State(known.states[uses[0]].fluents | shelter, known.states[uses[0]].counts)
        for use in uses:
            if use >= position:
                state = self._game.replay(known.path[position : use + 1], state)[-1]
                found = known.rejoin(known.path[use], state, beyond=use, closed=passage)
                if found.position is None:
                    return False
                position, state = found.position, found.state
        return True
