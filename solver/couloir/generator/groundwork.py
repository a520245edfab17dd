"""From a sketch to a bare book with one route, on which all else is laid.

In a bare book, every blank holds a stand-in: plain ground on the route, and a plain deadly tile elsewhere. Whatever the
tiles that were already there do in that book is taken as intended, and later pieces may not change it.
"""

from collections.abc import Sequence
from dataclasses import replace

from couloir.book import UNDECIDED_TILE, Book
from couloir.game.game import Game
from couloir.generator.audit import refused_cells
from couloir.generator.dice import Dice
from couloir.generator.layout import Grid, Groundwork, Piece, printed, targets_in
from couloir.generator.palette import Palette
from couloir.generator.recipe import Claim
from couloir.generator.request import AttemptFailed, Request, is_blank
from couloir.generator.route import Winder, join_stops, straightened
from couloir.graphs import closure
from couloir.i18n import _
from couloir.search.walk_gaps import spell_out


def lay_route(
    request: Request, tiles: Sequence[str], stops: Sequence[int | None], grid: Grid, palette: Palette, dice: Dice
) -> list[int]:
    """A path through the stops. In a draft, it may not be legal until some blanks are filled (see `drafts`)."""
    if None not in stops:
        return [stop for stop in stops if stop is not None]
    opened = open_game(request.draft, tiles, palette)
    blank = {cell for cell, tile in enumerate(tiles) if tile == UNDECIDED_TILE}
    path = join_stops(opened, grid, blank, stops, dice)
    if not path or refused_cells(opened, path):
        # The path may depend on the author's weapons, which only a search over states can tell.
        walk, unreached = spell_out(opened, [None if stop is None else grid.strip.cell(stop) for stop in stops])
        path = path if unreached else walk
    path = path or join_stops(opened, grid, blank, stops, dice, by_force=True)
    if not path:
        raise _no_route()
    path = straightened(path, grid, opened.rooms) if is_blank(request.draft) else path
    unsafe = opened.unsafe_cells(opened.opening)
    fixed = {cell for cell in range(grid.strip.size) if cell not in unsafe and cell not in blank} | set(opened.rooms)
    free = blank - set(unsafe) - fixed - set(stops)
    wound = Winder(grid, free, fixed, request.difficulty.winding, dice).wind(path)
    # Under a house rule, the longer path may break a budget.
    return wound if len(refused_cells(opened, wound)) <= len(refused_cells(opened, path)) else path


def _no_route() -> AttemptFailed:
    return AttemptFailed(_("no route can be laid from the Entrance to the Exit; mark more cells with ?"))


def bare_book(draft: Book, tiles: Sequence[str], route: Sequence[int], palette: Palette) -> Book:
    """The draft with these tiles, and with a stand-in for each "?" among them."""
    walked = set(route)
    stand_ins = (palette.open_stand_in if cell in walked else palette.shut_stand_in for cell in range(len(tiles)))
    return printed(draft, [new if old == UNDECIDED_TILE else old for old, new in zip(tiles, stand_ins, strict=True)])


def groundwork(draft: Book, tiles: Sequence[str], route: Sequence[int], grid: Grid, palette: Palette) -> Groundwork:
    """Read off the bare book what each cell is: safe, unsafe whatever it holds, or entered later on."""
    game = Game(bare_book(draft, tiles, route, palette))
    if not game.wins(route):
        raise _no_route()
    unsafe = game.unsafe_cells(game.opening)
    opened = open_game(draft, tiles, palette)
    always_unsafe = opened.unsafe_cells(opened.opening)
    safe = [cell for cell in range(grid.strip.size) if cell not in unsafe]
    targets = targets_in(game)
    entered = sorted(closure(safe, targets))
    claims = dict.fromkeys(sorted(always_unsafe), Claim.SHUT) | dict.fromkeys(entered, Claim.LATER)
    claims |= dict.fromkeys(safe, Claim.SAFE)
    given = {cell: tile for cell, tile in enumerate(tiles) if tile != UNDECIDED_TILE}
    links = tuple((cell, other) for cell in entered for other in targets(cell) if other not in grid.touching[cell])
    walked = set(route)
    sheltered = [cell for cell in safe if cell not in walked or cell in game.rooms]
    return Groundwork(
        book=replace(draft, route=(), required=()),
        grid=grid,
        stand_ins=(palette.open_stand_in, palette.shut_stand_in),
        given=Piece(claims, given, links=links),
        route=tuple(route),
        reserved=frozenset(cell for cell in (*always_unsafe, *sheltered) if cell not in given),
        off_limits=tuple(cell for cell in entered if any(move.writes for move in game.moves_from(cell))),
        route_is_fixed=bool(draft.route),
    )


def open_game(draft: Book, tiles: Sequence[str], palette: Palette) -> Game:
    """The game with plain ground in every blank. A cell that is unsafe even here is made so by another tile."""
    return Game(bare_book(draft, tiles, range(len(tiles)), palette), lenient=True)
