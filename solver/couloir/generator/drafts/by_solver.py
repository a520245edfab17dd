"""Filling a draft with a solver, where guessing has left defects.

clingo chooses the tiles of the blanks nearest to the defects, so that a walk wins. Each rival route that `check` then
finds is ruled out, and clingo chooses again. If no choice is left, it is given more blanks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from couloir.base.book import UNDECIDED_TILE, Book
from couloir.base.errors import LimitReached
from couloir.base.graphs import distances, grouped
from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.diagnosis.faults import Inspection
from couloir.game.game import Game
from couloir.generator.drafts.by_guessing import GuessingFailed
from couloir.generator.drafts.tile_solver import Options, TileSolver
from couloir.generator.groundwork import bare_book
from couloir.generator.layout import Grid, printed
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette
from couloir.rules.facts import printed_tiles

# The work grows with the square of the blanks that lie together. These bounds let a hopeless draft fail in seconds.
_CELLS_PER_SPREAD = (8, 24)  # blanks given to the solver on each try, for each spread that has a defect
_MOST_CELLS = 200
_MOST_HOUSE_TILES = 6
_FEWEST_ROUNDS, _MOST_ROUNDS = 8, 40
_CELLS_CHECKED = 20_000  # over all the rounds, within those bounds
_MOST_REPEATS = 4  # times that the solver may come back with a choice that has already failed
_OUT_OF_LINE = 2  # multiplies the distance of a blank that is off the route and off the defect's row and column


def filled_by_solver(draft: Book, failure: GuessingFailed, grid: Grid, palette: Palette) -> Book | None:
    """The draft with a route, and with the blanks filled that make it the only one; or None.

    With stand-ins in its other blanks, that book has passed `check`.
    """
    bare = bare_book(draft, failure.tiles, failure.route, palette)
    bare = replace(bare, route=tuple(map(grid.strip.cell, failure.route)) if draft.route else ())
    game = Game(bare, lenient=True)
    blanks = [
        cell for cell, tile in enumerate(printed_tiles(draft)) if tile == UNDECIDED_TILE and cell not in game.ends
    ]
    tried: list[int] = []
    for count in _CELLS_PER_SPREAD:
        cells = _nearest(blanks, failure, grid, count)
        if cells == tried or len(cells) > _MOST_CELLS:
            break
        tried = cells
        try:
            inspection = _search(game, {cell: _options(game, cell, grid, palette) for cell in cells}, grid)
        except LimitReached:
            break
        if inspection:
            return _with_blanks(inspection, set(blanks), palette)
    return None


def _nearest(blanks: Sequence[int], failure: GuessingFailed, grid: Grid, count: int) -> list[int]:
    """For each spread that has defects, the `count` blanks nearest to them."""
    rows, walked = grid.strip.rows, set(failure.route)

    def distance(cell: int, defect: int) -> int:
        in_line = cell % rows == defect % rows or cell // rows == defect // rows
        return grid.distance(cell, defect) * (1 if in_line or cell in walked else _OUT_OF_LINE)

    by_spread = grouped((grid.spread(defect), defect) for defect in failure.cells)
    chosen: set[int] = set()
    for defects in by_spread.values():
        chosen.update(sorted(blanks, key=lambda cell: min(distance(cell, each) for each in defects))[:count])
    return sorted(chosen)


def _options(game: Game, cell: int, grid: Grid, palette: Palette) -> list[str]:
    """The tiles to try in a blank, starting with its stand-in.

    Villains differ only in name, so one is enough, besides those next to the cell: some rules count equal neighbours.
    """
    tile, page = game.book.tile, grid.page(cell)
    plain = [palette.open_stand_in, palette.shut_stand_in]
    if tile(grid.strip.cell(cell)) != plain[0]:
        plain.reverse()
    twins = [tile(other) for other in game.walk(grid.touching[cell]) if tile(other) in members("@villain")]
    house = [name for rule in palette.rules.values() if rule.house for name in rule.tiles]
    wanted = [*plain, *members("@helpful"), *twins, *house[:_MOST_HOUSE_TILES]]
    return list(dict.fromkeys(name for name in wanted if name in plain or palette.tiles_for(name, page)))


def _search(game: Game, options: Options, grid: Grid) -> Inspection | None:
    """Choose, check and rule out in turn, until a book passes or the limits are reached."""
    news = _("choosing tiles for {count} cells").format(count=len(options))
    report_stage(news)
    book, route = game.book, game.path(filter(None, game.book.route))
    required = [cell for cell in dict.fromkeys(game.path(book.required)) if cell not in game.ends]
    solver = TileSolver(game, options, required)
    # The first step that is refused takes far fewer atoms than the whole walk, and is where a hopeless draft fails.
    if route and 0 < (legal := len(game.replay(route))) < len(route):
        with solver.demanding():
            solver.require_entry(route[: legal + 1])
        if solver.solve() is None:
            return None
    with solver.demanding():
        if route:
            solver.require_walk(route)
            for cell in required:
                solver.forbid_without(route, cell)
        else:
            solver.require_some_walk()
    tiles = printed_tiles(book)
    seen: list[dict[int, str]] = []
    repeats, rounds = 0, min(max(_FEWEST_ROUNDS, _CELLS_CHECKED // len(tiles)), _MOST_ROUNDS)
    while len(seen) < rounds and repeats <= _MOST_REPEATS and (chosen := solver.solve()) is not None:
        report_stage(news)
        inspection = Inspection(
            printed(book, [chosen.get(cell, tile) for cell, tile in enumerate(tiles)]), strict=False
        )
        if inspection.result.ok:
            return inspection
        with solver.demanding():
            if chosen not in seen:
                _rule_out(inspection, solver)
            elif seen.count(chosen) == 1 and inspection.result.verdict == "several":
                # The rival may need a weapon that the path fires only later, so forbid it whole, not leak by leak.
                for rival in map(game.path, inspection.result.routes):
                    solver.forbid_rival(inspection.path, rival, rival[0])
            else:
                repeats += 1
                solver.forbid_tiles(_suspects(inspection, chosen, options, grid))
        seen.append(chosen)
    return None


def _rule_out(inspection: Inspection, solver: TileSolver) -> None:
    """Demand that the next choice avoids the faults of this one."""
    if inspection.result.verdict == "none" and not inspection.book.route:
        solver.require_move_out_of(_reached(inspection.game))
    path = inspection.path
    for fault in inspection.faults:
        if fault.leak:
            fork, rejoin = fault.steps[0] - 1, fault.steps[-1]
            other = inspection.game.path(fault.leak.second) or [path[fork]]
            solver.forbid_rival(path, path[:fork] + other + path[rejoin + 1 :], path[fork])
        elif fault.kind == "requirement" and fault.cells[0] not in inspection.game.ends:
            solver.forbid_without(path, fault.cells[0])


def _reached(game: Game) -> set[int]:
    """The cells that a walker gets to who keeps every fluent that any move gave."""
    state, cells, before = game.opening, {game.ends[0]}, None

    def arcs(cell: int) -> Iterator[tuple[int, int]]:
        nonlocal state
        for move in game.moves_from(cell):
            if after := game.step(cell, move.target, state):
                state = game.state(state.fluents | after.fluents, state.counts)
                yield move.target, 1

    while before != (len(cells), state):
        before, cells = (len(cells), state), set(distances(sorted(cells), arcs))
    return cells


def _suspects(inspection: Inspection, chosen: dict[int, str], options: Options, grid: Grid) -> dict[int, str]:
    """The tiles to forbid together when the solver repeats a choice that fails.

    Its approximation of the game is wrong about something, most likely a tile near the worst fault that is no stand-in.
    """
    gravest = sorted(inspection.faults, key=lambda fault: bool(fault.leak))[:1]
    pages = {grid.page(cell) + far for fault in gravest for cell in fault.cells for far in (-1, 0, 1)}
    unusual = {cell: tile for cell, tile in chosen.items() if tile not in options[cell][:2]}
    return {cell: tile for cell, tile in unusual.items() if grid.page(cell) in pages} or unusual or chosen


def _with_blanks(inspection: Inspection, blanks: set[int], palette: Palette) -> Book:
    """The book with a route, and with "?" again in each blank that only holds its stand-in."""
    book, walk = inspection.book, tuple(filter(None, inspection.book.route)) or inspection.result.routes[0]
    plain = bare_book(book, [UNDECIDED_TILE] * inspection.game.strip.size, inspection.game.path(walk), palette)
    free = {cell: UNDECIDED_TILE for cell in inspection.game.walk(blanks) if book.tile(cell) == plain.tile(cell)}
    return replace(book.with_tiles(free), route=walk)
