"""From a sketch to a bare book with one route, on which all else is laid.

Every blank cell of the route gets plain ground and every other one a plain obstacle. What the rules make of the
tiles that are already there is then taken as their meaning, which later pieces may not change.
"""

from collections.abc import Sequence
from dataclasses import replace

from couloir.book import UNDECIDED_TILE, Book
from couloir.game.game import Game
from couloir.generator.audit import stumbles
from couloir.generator.dice import Dice
from couloir.generator.layout import Grid, Groundwork, Piece, printed
from couloir.generator.palette import Palette
from couloir.generator.recipe import Claim
from couloir.generator.request import Request, Setback, is_blank
from couloir.generator.route import Winder, join_stops, straightened
from couloir.graphs import closure
from couloir.i18n import _
from couloir.search.walk_gaps import spell_out


def lay_route(
    request: Request, tiles: Sequence[str], stops: Sequence[int | None], grid: Grid, palette: Palette, dice: Dice
) -> list[int]:
    """A route through the stops. In a draft it may need `mending` before it can be walked."""
    if None not in stops:
        return [stop for stop in stops if stop is not None]
    board = survey(request.draft, tiles, palette)
    blank = {cell for cell, tile in enumerate(tiles) if tile == UNDECIDED_TILE}
    path = join_stops(board, grid, blank, stops, dice)
    if not path or any(True for _cell in stumbles(board, path)):
        # The way may depend on the author's weapons, which only a search over states can tell.
        walk, unreached = spell_out(board, [None if stop is None else grid.strip.cell(stop) for stop in stops])
        path = path if unreached else walk
    path = path or join_stops(board, grid, blank, stops, dice, by_force=True)
    if not path:
        raise Setback(no_route())
    path = straightened(path, grid, board.rooms) if is_blank(request.draft) else path
    unsafe = board.unsafe_cells(board.opening)
    fixed = {cell for cell in range(grid.strip.size) if cell not in unsafe and cell not in blank} | set(board.rooms)
    free = blank - set(unsafe) - fixed - set(stops)
    wound = Winder(grid, free, fixed, request.difficulty.winding, dice).wind(path)
    # Under a house rule, the longer way may break a budget.
    return wound if len(list(stumbles(board, wound))) <= len(list(stumbles(board, path))) else path


def no_route() -> str:
    return _("no route can be laid from the Entrance to the Exit; mark more cells with ?")


def bare_book(draft: Book, tiles: Sequence[str], route: Sequence[int], palette: Palette) -> Book:
    walked = set(route)
    stand_ins = (palette.open_stand_in if cell in walked else palette.shut_stand_in for cell in range(len(tiles)))
    return printed(draft, [new if old == UNDECIDED_TILE else old for old, new in zip(tiles, stand_ins, strict=True)])


def groundwork(draft: Book, tiles: Sequence[str], route: Sequence[int], grid: Grid, palette: Palette) -> Groundwork:
    game = Game(bare_book(draft, tiles, route, palette))
    if not game.wins(route):
        raise Setback(no_route())
    unsafe = game.unsafe_cells(game.opening)
    board = survey(draft, tiles, palette)
    doomed = board.unsafe_cells(board.opening)
    safe = [cell for cell in range(grid.strip.size) if cell not in unsafe]

    def targets(cell: int) -> list[int]:
        return [move.target for move in game.moves_from(cell)]

    entered = sorted(closure(safe, targets))
    claims = dict.fromkeys(sorted(doomed), Claim.SHUT) | dict.fromkeys(entered, Claim.LATER)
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
        reserved=frozenset(cell for cell in (*doomed, *sheltered) if cell not in given),
        aloof=tuple(cell for cell in entered if any(move.writes for move in game.moves_from(cell))),
        route_is_fixed=bool(draft.route),
    )


def survey(draft: Book, tiles: Sequence[str], palette: Palette) -> Game:
    """The game with plain ground in every blank cell."""
    return Game(bare_book(draft, tiles, range(len(tiles)), palette), lenient=True)
