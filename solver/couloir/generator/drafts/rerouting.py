"""The last resort for a draft with no `route:` line, whose own tiles leave few ways: the solver finds the way too.

It chooses tiles round the faults of the route that failed, so that some walk reaches the Exit. Each answer is checked.
The next must lead out of wherever the walker got stuck, and must break one side of each fork.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from couloir.base.book import UNDECIDED_TILE, Book
from couloir.base.errors import InputError, LimitReached
from couloir.base.graphs import closure, grouped
from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.tile_solver import Options, TileSolver
from couloir.game.game import Game, Path
from couloir.generator.drafts.offers import WIDTHS, Offers
from couloir.generator.groundwork import bare_book
from couloir.generator.layout import Grid, printed
from couloir.generator.palette import Palette
from couloir.rules.facts import printed_tiles

# These bounds let a hopeless draft fail in seconds.
_MOST_OPEN = 200  # blanks
_FEWEST_ANSWERS, _MOST_ANSWERS = 8, 40  # for one width
_CELLS_CHECKED = 20_000  # over those answers, within those bounds
_MOST_BLIND = 4  # answers whose fault the solver cannot see

Fault = tuple[int, ...]  # its cells


def rerouted(
    draft: Book, tiles: Sequence[str], failed: Path, faults: list[Fault], grid: Grid, palette: Palette
) -> tuple[Path, list[str]] | None:
    """Some route, and the tiles with the blanks filled that make it the only one. It adds to the `faults`."""
    book = bare_book(draft, tiles, failed, palette)
    standing = printed_tiles(book)
    blanks = [cell for cell, tile in enumerate(tiles) if tile == UNDECIDED_TILE]
    offers = Offers(standing, blanks, blanks, grid, palette)  # any blank may come to lie on the route
    with suppress(LimitReached, InputError):
        for width in WIDTHS[1:]:
            offered = grouped(each for fault in dict.fromkeys(faults) for each in offers.round(fault, width))
            options = {cell: list(dict.fromkeys([standing[cell], *offered[cell]])) for cell in sorted(offered)}
            if len(options) > _MOST_OPEN:
                break
            if sound := _sound(book, options, faults):
                route = sound.game.path(sound.result.routes[0])
                plain = printed_tiles(bare_book(draft, tiles, route, palette))
                triples = zip(tiles, plain, printed_tiles(sound.book), strict=True)
                return route, [given if chosen == stand_in else chosen for given, stand_in, chosen in triples]
    return None


def _sound(book: Book, options: Options, faults: list[Fault]) -> Inspection | None:
    """Choose, check and rule out in turn, until a book passes. The leaks that it meets are added to the `faults`."""
    game, tiles = Game(book, lenient=True), printed_tiles(book)
    solver = TileSolver(book, range(len(tiles)), options, erasable=game.path(book.required))
    with solver.wishing():
        reached = solver.reached(*game.ends)
        wishes = [reached[game.ends[1]], solver.within(reached), *solver.flawless().values()]
    blind = 0
    for _answer in range(min(max(_FEWEST_ANSWERS, _CELLS_CHECKED // len(tiles)), _MOST_ANSWERS)):
        report_stage(_("choosing tiles for {count} cells").format(count=len(options)))
        if (changes := solver.solve(wishes)) is None:
            break
        found = Inspection(printed(book, [changes.get(cell, tile) for cell, tile in enumerate(tiles)]), strict=False)
        if found.result.ok:
            return found
        with solver.wishing():
            lessons = list(_lessons(found, solver, reached))
        # If the solver believes that this answer already obeys them, its picture of the game is wrong here.
        if len(solver.granted(lessons, changes)) == len(lessons):
            if (blind := blind + 1) > _MOST_BLIND:
                break
            with solver.wishing():
                lessons.append(solver.avoids(changes))
        wishes += lessons
        faults += [fault.cells for fault in found.faults if fault.leak] if found.result.routes else []
    return None


def _lessons(found: Inspection, solver: TileSolver, reached: dict[int, int]) -> Iterator[int]:
    """Wishes that the next answer be without the faults of this one."""
    if not found.result.routes:
        if found.game.ends[1] not in (cells := _reached(found.game)):
            yield solver.leaves(cells)
        return
    path = found.path
    for fault in found.faults:
        if fault.leak and fault.leak.second:
            fork, rejoin = fault.steps[0] - 1, fault.steps[-1]
            rival = [*path[:fork], *found.game.path(fault.leak.second), *path[rejoin + 1 :]]
            yield solver.either(solver.bars(rival, path), solver.bars(path, rival), -reached[path[fork]])
        elif fault.kind == "requirement":
            yield solver.either(solver.needs(path, fault.cells[0]), *(-step for step in solver.arrivals(path).values()))


def _reached(game: Game) -> set[int]:
    """The cells that a walker gets to who keeps every fluent that any move gave."""
    state, cells, before = game.opening, {game.ends[0]}, None

    def onward(cell: int) -> Iterator[int]:
        nonlocal state
        for move in game.moves_from(cell):
            if after := game.step(cell, move.target, state):
                state = game.state(state.fluents | after.fluents, state.counts)
                yield move.target

    while before != (len(cells), state):
        before, cells = (len(cells), state), closure(sorted(cells), onward)
    return cells
