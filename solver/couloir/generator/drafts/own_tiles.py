"""The tiles that an author placed in a draft: what each does there, and whether the finished book turns on it.

A tile matters if the answer changes with an empty cell in its place, as for a `require:` or a `trap:` line; or if it
looks deadly, or is closed at first, and the route walks on it. Like tiles that touch, such as a pack, matter together.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from couloir.base.book import UNDECIDED_TILE, Book, Cell
from couloir.base.graphs import closure
from couloir.checking.requirements import Erasures, removable
from couloir.game.game import Game, Path
from couloir.generator.groundwork import bare_book
from couloir.generator.layout import Lattice, closed_cells
from couloir.generator.named_rules import PLAIN_TILES, members, rules_of
from couloir.generator.palette import Palette
from couloir.generator.request import Request
from couloir.review.solution.first_sight import looks_of
from couloir.rules.facts import printed_tiles

_SKETCHED = 1 / 2  # a page with this share of blanks is a sketch; one with fewer is finished work


class OwnTile(NamedTuple):
    """`opens` and `closes` are the cells that it makes safe, and unsafe, while the blanks hold plain ground."""

    cell: int
    group: frozenset[int]  # the like tiles that it is joined to, and itself
    is_key: bool  # walking on it gets the walker past something
    is_bluff: bool  # it looks deadly, and is safe
    opens: frozenset[int]
    closes: frozenset[int]
    has_room: bool  # there are blanks enough nearby to give it something to do


def own_tiles(request: Request, grid: Lattice, palette: Palette) -> list[OwnTile]:
    """Those that should matter: all but plain ground and idle weaklings. On a finished page, only the keys and the
    tiles that a line of the draft names, since most of its others are there to fill it."""
    draft, tiles = request.draft, printed_tiles(request.draft)
    blanks = Counter(grid.page(cell) for cell, tile in enumerate(tiles) if tile == UNDECIDED_TILE)
    sketched = {page for page, count in blanks.items() if count >= _SKETCHED * grid.strip.area}
    named = set(map(grid.strip.number, (*draft.required, *draft.traps)))
    keys, plain = key_tiles(palette), {UNDECIDED_TILE, *PLAIN_TILES, *request.lessons.scenery}
    cells = [
        cell
        for cell, tile in enumerate(tiles)
        if tile not in plain and (tile in keys or cell in named or grid.page(cell) in sketched)
    ]
    # A `trap:` line on a blank asks for a guard there.
    blank_traps = (frozenset([grid.strip.number(cell)]) for cell in draft.traps if draft.tile(cell) == UNDECIDED_TILE)
    found = [OwnTile(min(alone), alone, False, False, frozenset(), alone, True) for alone in blank_traps]
    if not cells:
        return found
    game = Game(bare_book(draft, tiles, range(len(tiles)), palette), facts=removable(cells), lenient=True)
    unsafe, closed, looks = set(game.unsafe_cells(game.opening)), closed_cells(game), looks_of(game)
    basic = {tile for rule in rules_of(game.rulebook).values() if rule.basic for tile in rule.tiles}
    basic -= {word for recipe in palette.recipes["lure"] for word in recipe.words}
    for cell in cells:
        without = set(game.unsafe_cells(game.state(game.conditions.removal(cell), game.opening.counts)))
        is_bluff = cell not in closed and (looks[cell] != "safe" or tiles[cell] in members("@digit"))
        closes = frozenset(unsafe - without | closed & {cell} - without)
        if tiles[cell] not in basic or is_bluff or closes or without != unsafe:
            has_room = cell in named or not sketched.isdisjoint(range(grid.page(cell) - 1, grid.page(cell) + 2))
            group = frozenset([cell] if tiles[cell] in keys else _group(cell, tiles, grid))
            found.append(
                OwnTile(cell, group, tiles[cell] in keys, is_bluff, frozenset(without - unsafe), closes, has_room)
            )
    return found


def key_tiles(palette: Palette) -> set[str]:
    """The tiles that some recipe has the route pass over on its way to an obstacle, or to a leap."""
    every = [recipe for use in ("weapon", "boss", "leap", "landmark") for recipe in palette.recipes[use]]
    drawn = {spot.word for each in every for spot in each.shapes[0].spots if spot.key or (spot.marked and each.leaf)}
    return drawn | {tile for recipe in every for tile in recipe.fetch.split()}


def _group(cell: int, tiles: Sequence[str], grid: Lattice) -> set[int]:
    return closure([cell], lambda each: (other for other in grid.touching[each] if tiles[other] == tiles[cell]))


class Mattering:
    """Which of these `cells` matter in a finished book, whose one route is `path`."""

    def __init__(self, game: Game, path: Path, cells: Iterable[int]) -> None:
        self._game, self._path, self._walked = game, path, set(path)
        self._trace, self._looks = sorted(game.trace(path)), looks_of(game)
        self._closed = closed_cells(game)
        self._erasures = Erasures(game.book, game.walk(cells))

    def is_needed(self, cell: int) -> bool:
        return not list(self._erasures.needless(self._game.walk([cell])))

    def guards(self, cell: int) -> bool:
        return not list(self._erasures.idle(self._game.walk([cell]), self._path, self._trace))

    def matters(self, cell: int) -> bool:
        is_digit = self._game.book.tile(self._game.strip.cell(cell)) in members("@digit")
        if cell in self._walked and (is_digit or self._looks[cell] != "safe" or cell in self._closed):
            return True
        return self.guards(cell) or self.is_needed(cell)


def idle_tiles(book: Book, path: Path, own: Sequence[OwnTile]) -> list[Cell]:
    """Those of the author's tiles that do not matter in the finished book."""
    if not own:
        return []
    game, groups = Game(book), dict.fromkeys(tile.group for tile in own)
    judge = Mattering(game, path, sorted(cell for group in groups for cell in group))
    lines = set(game.path((*book.required, *book.traps)))
    idle = {group for group in groups if group.isdisjoint(lines) and not any(map(judge.matters, sorted(group)))}
    return [game.strip.cell(tile.cell) for tile in own if tile.group in idle]
