"""Finding a tiny board that shows what an author's own tile or rule does, knowing nothing of its rule file.

The board is compared with the same board less the rule, or with a plain tile in place of the new one. A tile is first
tried by itself. If nothing comes of that, a spread of the book is taken where something does, and every tile is wiped
that the difference can do without.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from couloir.base.book import EMPTY, Book, Cell, Walk, pages_of_spread
from couloir.explain.wiping import Wiper
from couloir.game.bench import FIRST_PAGE, bench_of, statuses
from couloir.game.game import Game
from couloir.game.story import removed_cells
from couloir.rules.rulebook import load_rulebook

_REACH = 3  # of the empty cells round a tile that is tried by itself
_PAGES_SEARCHED = 24
_MOST_TRIED = 3


class Experiment(NamedTuple):
    """A board with the cells to show, a walk whose last move is to be explained, and cells to explain after it."""

    board: Book
    shown: Walk
    walk: Walk = ()
    asked: Walk = ()


class _Influence(NamedTuple):
    """A tile changes a cell's status as it lies there, or when the walker arrives on it; or it leads to that cell."""

    kind: Literal["status", "arrival", "move"]
    cell: Cell


def trial_of_tile(book: Book, tile: str, plain: str) -> tuple[Experiment, bool]:
    """A trial, and whether it shows more than a step onto the tile. What a `plain` tile would do too is passed over."""
    middle, side = Cell(FIRST_PAGE, _REACH + 1, _REACH + 1), 2 * _REACH + 1
    alone = bench_of(book).page(side, side).with_tiles({middle: tile})
    look = statuses(alone).get(middle)
    if effects := list(_effects(alone, middle, look, plain)):
        return _trial(alone, middle, effects[0], [effect.cell for effect in effects]), True
    for focus in _likely_places(book, tile, look, plain):
        spread, focus = _spread_round(book, focus)
        effects_on = partial(_effects, focus=focus, look=look, plain=plain)
        for effect in effects_on(spread):
            board = _bare(spread, {focus, effect.cell}, effect, effects_on)
            return _trial(board, focus, effect, _tiles(board)), True
    walk = (middle._replace(column=_REACH), middle)
    return Experiment(alone, walk, walk), False


def trial_of_local_rule(book: Book, rule: str) -> Experiment | None:
    def without(board: Book) -> Book:
        return replace(board, local_rules=tuple(each for each in board.local_rules if each[1] != rule))

    return _trial_of_rule(book, [page for page, name in book.local_rules if name == rule], without)


def trial_of_other_rules(book: Book, packs: tuple[str, ...]) -> Experiment | None:
    """For what the author's files do to the tiles that the shipped rules, and these packs, know already."""
    base = load_rulebook(packs)
    known = book.with_tiles({cell: EMPTY for cell in book.cells() if book.tile(cell) not in base.tiles})
    known = replace(known, local_rules=tuple(each for each in book.local_rules if each[1] in base.local_rules))
    settings = tuple(each for each in book.settings if each[0] in base.parameters)
    readings = tuple(each for each in book.readings if each[1] in base.readings.get(each[0], ()))
    return _trial_of_rule(
        known, book.page_numbers[::2], partial(replace, house_rules=packs, settings=settings, readings=readings)
    )


def _trial_of_rule(book: Book, pages: Sequence[int], without: Callable[[Book], Book]) -> Experiment | None:
    """None if the rule changes no status and no move on the spreads of the first few of these pages."""

    def changed(board: Book) -> list[Walk]:
        """Each cell whose status differs, then each move that is legal on just one of the boards."""
        games = [Game(each, lenient=True) for each in (board, without(board))]
        one, other = (game.unsafe_cells(game.opening) for game in games)
        safe = [cell for cell in range(games[0].strip.size) if cell not in one and cell not in other]
        moves = [{(cell, target) for cell in safe for target in _targets(game, cell)} for game in games]
        cells = sorted({(cell,) for cell, _status in one.items() ^ other.items()})
        return [games[0].walk(each) for each in (*cells, *sorted(moves[0] ^ moves[1]))]

    for page in pages[:_MOST_TRIED]:
        spread, _corner = _spread_round(book, Cell(page, 1, 1))
        for cells in changed(spread):
            board = _bare(spread, set(cells), cells, changed)
            shown = (*cells, *_tiles(board))
            return Experiment(board, shown, walk=cells) if cells[1:] else Experiment(board, shown, asked=cells)
    return None


def _likely_places(book: Book, tile: str, look: str | None, plain: str) -> list[Cell]:
    """A few of the tile's cells, those first that lie nearest to a status which the tile has a part in."""
    first = next(cell.page for cell in book.cells() if book.tile(cell) == tile)
    part = book.excerpt(range(first - first % 2, first + _PAGES_SEARCHED))
    places = [cell for cell in part.cells() if part.tile(cell) == tile]
    now, wiped = statuses(part), statuses(part.with_tiles(dict.fromkeys(places, plain)))
    odd = [cell for cell in part.cells() if now.get(cell) != wiped.get(cell)]
    odd = [cell for cell in odd if part.tile(cell) != tile or now.get(cell) != look]
    places.sort(key=lambda place: min((_apart(book, place, cell) for cell in odd[:50]), default=0))
    return places[:_MOST_TRIED]


def _spread_round(book: Book, cell: Cell) -> tuple[Book, Cell]:
    """The cell's spread by itself, and the cell there. It is renumbered, so that no caption can name its real pages."""
    spread, shift = book.excerpt(pages_of_spread(cell.spread)), 2 * cell.spread - 2
    rules = tuple((page - shift, rule) for page, rule in spread.local_rules)
    renumbered = replace(spread, first_page=spread.first_page - shift, local_rules=rules)
    return renumbered, cell._replace(page=cell.page - shift)


def _effects(board: Book, focus: Cell, look: str | None, plain: str) -> Iterator[_Influence]:
    """What the tile at `focus` does, the nearest of each kind first. `look` is its status by itself, unless safe."""
    game, wiped = Game(board, lenient=True), Game(board.with_tiles({focus: plain}), lenient=True)
    here = game.strip.number(focus)
    unsafe, otherwise = game.unsafe_cells(game.opening), wiped.unsafe_cells(wiped.opening)
    usual = {here} if unsafe.get(here) == look else set()
    arrived = game.force(game.strip.number(_beside(board, focus)), here, game.opening).state
    struck = {cell for cell, _status in unsafe.items() ^ game.unsafe_cells(arrived).items()}
    found: dict[Literal["status", "arrival", "move"], set[int]] = {
        "status": {cell for cell, _status in unsafe.items() ^ otherwise.items()} - usual,
        "arrival": struck.union(game.path(removed_cells(game, arrived.fluents))) - {here},
        "move": _targets(game, here) - _targets(wiped, here),
    }
    for kind, cells in found.items():
        nearest = sorted(game.walk(sorted(cells)), key=lambda cell: _apart(board, focus, cell))
        yield from (_Influence(kind, cell) for cell in nearest)


def _trial(board: Book, focus: Cell, effect: _Influence, shown: Collection[Cell]) -> Experiment:
    walk = {"status": (), "arrival": (_beside(board, focus), focus), "move": (focus, effect.cell)}[effect.kind]
    return Experiment(board, (focus, effect.cell, *shown), walk, () if effect.kind == "move" else (effect.cell,))


def _bare(board: Book, kept: set[Cell], wanted: object, seen_on: Callable[[Book], Iterable[object]]) -> Book:
    """The board with the kept tiles, and as few others as will do for what is `wanted` to be seen on it still."""
    game = Game(board, lenient=True)

    def only(numbers: set[int]) -> Book:
        return board.with_tiles({cell: EMPTY for cell in board.cells() if game.strip.number(cell) not in numbers})

    numbers = set(game.path(kept))
    return only(numbers.union(Wiper(game).search(lambda some: wanted in seen_on(only(some)), min(numbers), numbers)))


def _targets(game: Game, cell: int) -> set[int]:
    return {move.target for move in game.moves_from(cell) if game.step(cell, move.target, game.opening)}


def _tiles(board: Book) -> list[Cell]:
    return [cell for cell in board.cells() if board.tile(cell) != EMPTY]


def _beside(board: Book, cell: Cell) -> Cell:
    """A cell from which to step onto this one: an empty one, if there is any."""
    near = [other for other in board.cells() if _apart(board, cell, other) == 1]
    return min(near, key=lambda other: board.tile(other) != EMPTY, default=cell)


def _apart(book: Book, one: Cell, other: Cell) -> int:
    return abs((one.page - other.page) * book.columns + one.column - other.column) + abs(one.row - other.row)
