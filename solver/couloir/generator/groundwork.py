"""From a sketch to a bare book with one route, on which all else is laid.

In a bare book, every blank holds a stand-in: plain ground on the route, and a plain deadly tile elsewhere. Whatever the
tiles that were already there do in that book is taken as intended, and later pieces may not change it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from couloir.base.book import UNDECIDED_TILE, Book, Cell
from couloir.base.graphs import closure
from couloir.base.i18n import _
from couloir.game.game import Game
from couloir.game.views import well_stocked, without_counters
from couloir.generator.dice import Dice
from couloir.generator.layout import Groundwork, Lattice, Piece, closed_cells, printed, targets_in
from couloir.generator.palette import Palette
from couloir.generator.recipe import Claim
from couloir.generator.request import AttemptFailed, Request, is_blank
from couloir.generator.route import NoWayOn, Visit, Winder, join_stops, straightened, with_visits
from couloir.solve.search.walk_gaps import spell_out

_TRIES_FOR_A_VISIT = 3
_SNAG = 2  # how near a refused step must be to a visit for that to be blamed
_ZEALS = (1, 0.5, 0.25, 0.1)  # ever less winding, for a route that a counter may not pay for


@dataclass
class Sketch:
    """`tiles` has one for each cell, "?" included. `stops` is the route so far, with None for a stretch to be found."""

    tiles: list[str]
    stops: list[int | None] = field(default_factory=list)
    visits: list[Visit] = field(default_factory=list)  # to be made on those stretches
    landmarks: list[tuple[str, int]] = field(default_factory=list)  # a rule, and a cell of it


def routes_for(request: Request, drawn: Sketch, grid: Lattice, palette: Palette, dice: Dice) -> Iterator[list[int]]:
    """Paths through the stops, each shorter than the last. In a draft, they may not be legal yet (see `drafts`)."""
    if None not in drawn.stops:
        yield [stop for stop in drawn.stops if stop is not None]
        return
    opened = open_game(request.draft, drawn.tiles, palette)
    blank = {cell for cell, tile in enumerate(drawn.tiles) if tile == UNDECIDED_TILE}
    path = _first_path(opened, grid, blank, drawn, dice)
    path = straightened(path, grid, opened.rooms) if is_blank(request.draft) else path
    unsafe = closed_cells(opened)
    fixed = {cell for cell in range(grid.strip.size) if cell not in unsafe and cell not in blank} | set(opened.rooms)
    pinned = set(with_visits(drawn.stops, drawn.visits)) - {cell for visit in drawn.visits for cell in visit.loose}
    winder = Winder(grid, blank - unsafe - fixed - pinned, fixed, request.difficulty.winding, dice)
    refusals = _refusals(opened, path)
    for zeal in _ZEALS:
        if _refusals(opened, wound := winder.wind(path, zeal)) <= refusals and _is_in_budget(opened, wound):
            yield wound
    yield path
    if opened.counters:
        # The first path was bent at random, and may cross dear tiles.
        stops = _cells(with_visits(drawn.stops, drawn.visits), grid)
        cheapest, unreached = spell_out(well_stocked(opened), stops)
        yield from [] if unreached else [cheapest]


def _is_in_budget(game: Game, path: Sequence[int]) -> bool:
    """Whether the path can be paid for, as far as the counters go that nothing refills."""
    budgets = [(index, counter.start) for index, counter in enumerate(game.counters) if counter.is_budget]
    if not budgets:
        return True
    arrivals = zip(pairwise(path), game.force_along(path), strict=False)
    costs = [game.costs(source, target, arrival.state) for (source, target), arrival in arrivals]
    return all(sum(cost[index] for cost in costs) <= start for index, start in budgets)


def _refusals(game: Game, path: Sequence[int]) -> int:
    return sum(arrival.refused for arrival in game.force_along(path))


def _first_path(opened: Game, grid: Lattice, blank: set[int], drawn: Sketch, dice: Dice) -> list[int]:
    """A short path through the stops and the visits. An optional visit that hinders it is taken off the sketch."""
    failures: list[Visit] = []
    # A route that turns back at one of the author's stops has a needless detour, unless it gains something there.
    passing = {stop for stop in drawn.stops[1:-1] if stop is not None} - opened.table.arrival_effects().keys()
    while True:
        stops = with_visits(drawn.stops, drawn.visits)
        optional = [visit for visit in drawn.visits if visit.optional]
        try:
            through = passing | {cell for visit in drawn.visits for cell in visit.through}
            path = join_stops(opened, grid, blank, stops, dice, through=through)
            snags = [cell for cell, arrival in zip(path, opened.force_along(path), strict=True) if arrival.refused]
            suspects = [visit for visit in optional if any(_distance(grid, cell, visit) <= _SNAG for cell in snags)]
        except NoWayOn as stuck:
            path, end = [], dice.pick(stuck.ends)
            suspects = sorted(optional, key=partial(_distance, grid, end))[:1]
        if not suspects and not path and passing:
            passing = set()
            continue
        if not suspects:
            break
        failures.append(dice.pick(suspects))
        if failures.count(failures[-1]) == _TRIES_FOR_A_VISIT:
            drawn.visits.remove(failures[-1])
    if not path or _refusals(opened, path):
        # The path may depend on the author's weapons, which only a search over states can tell.
        walk, unreached = spell_out(without_counters(opened), _cells(stops, grid))
        path = path if unreached else walk
    with suppress(NoWayOn):
        return path or join_stops(opened, grid, blank, stops, dice, by_force=True)
    raise _no_route()


def _distance(grid: Lattice, cell: int, visit: Visit) -> int:
    return min(grid.distance(cell, other) for other in visit.cells)


def _cells(stops: Sequence[int | None], grid: Lattice) -> list[Cell | None]:
    return [None if stop is None else grid.strip.cell(stop) for stop in stops]


def _no_route() -> AttemptFailed:
    return AttemptFailed(_("no route can be laid from the Entrance to the Exit; mark more cells with ?"))


def bare_book(draft: Book, tiles: Sequence[str], route: Sequence[int], palette: Palette) -> Book:
    """The draft with these tiles, and with a stand-in for each "?" among them.

    It has no `trap:` lines, since a trap gets its short cut only in a later stage.
    """
    walked = set(route)
    stand_ins = (palette.open_stand_in if cell in walked else palette.shut_stand_in for cell in range(len(tiles)))
    filled = [new if old == UNDECIDED_TILE else old for old, new in zip(tiles, stand_ins, strict=True)]
    return replace(printed(draft, filled), traps=())


def groundwork(draft: Book, tiles: Sequence[str], route: Sequence[int], grid: Lattice, palette: Palette) -> Groundwork:
    """Read off the bare book what each cell is: safe, unsafe whatever it holds, or entered later on."""
    game = Game(bare_book(draft, tiles, route, palette))
    if not game.wins(route):
        raise _no_route()
    unsafe = closed_cells(game)
    opened = open_game(draft, tiles, palette)
    always_unsafe = closed_cells(opened)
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
