"""Filling the blanks that a draft needs, so that it has one route. clingo chooses the tiles (encodings/repair/).

A Shadow on the route needs a Torch, and a lone Wolf on a short cut needs a second one. Each round finds the faults of
the bare book, as `diagnose` does. The solver is offered a few tiles round each (see `offers`), and mends as many faults
as it can while the rest of the route stays legal. Where one is left, the next round offers more.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from couloir.base.book import UNDECIDED_TILE, Book
from couloir.base.errors import InputError, LimitReached
from couloir.base.graphs import turning_points
from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.diagnosis.demands import Demands
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.tile_solver import Options, TileSolver
from couloir.game.game import Game, Path
from couloir.generator.audit import flawed_cells
from couloir.generator.dice import Dice
from couloir.generator.drafts.guesses import Kind
from couloir.generator.drafts.offers import MODEST, WIDEST, Offers
from couloir.generator.groundwork import bare_book
from couloir.generator.layout import Grid, printed
from couloir.generator.palette import Palette
from couloir.generator.request import AttemptFailed
from couloir.rules.facts import printed_tiles

_ROUNDS_FOR_A_PAGE = 14  # in which it may have a fault
_MOST_OPEN = 200  # blanks, for a solver that also finds the route
_MOST_CHOICES = 30  # of that solver's
_COST_OF_FAILING = 3  # in attempts
_MOST_LISTED = 8


class Unmendable(AttemptFailed):
    """No tiles were found that give the draft one route."""


class _Need(NamedTuple):
    """A fault. `rival` is a walk that wins and should not."""

    kind: Kind
    cells: tuple[int, ...]
    rival: tuple[int, ...] = ()


def mended(
    draft: Book, tiles: Sequence[str], route: Path, grid: Grid, palette: Palette, dice: Dice, *, patient: bool
) -> tuple[Path, list[str]]:
    """The route, and the tiles with the blanks filled that make it the only one. Raises Unmendable.

    A `patient` caller waits for the widest offers, and may get another route if the author has not spelled one out.
    """
    mender = _Mender(draft, tiles, route, grid, palette, dice)
    left = mender.mend(WIDEST if patient else MODEST)
    if left == []:
        return route, mender.tiles
    if left and patient and (not draft.route or None in draft.route) and (other := mender.reroute(left)):
        return other
    raise Unmendable(mender.explanation(left or []), _COST_OF_FAILING)


class _Mender:
    """`tiles` has the choices so far, and "?" wherever the stand-in will do."""

    def __init__(
        self, draft: Book, tiles: Sequence[str], route: Path, grid: Grid, palette: Palette, dice: Dice
    ) -> None:
        self._draft, self._given, self._route, self._grid, self._palette = draft, tiles, route, grid, palette
        self.tiles = list(tiles)
        self._offers = Offers(tiles, route, grid, palette, dice)
        self._rivals: dict[_Need, None] = {}  # all that were ever found, so that none is let in again
        self._required = [cell for cell in map(grid.strip.number, draft.required) if cell not in (route[0], route[-1])]

    def mend(self, widest: int) -> list[_Need] | None:
        """Returns the faults that are left, or None if the book has one that no tile can mend."""
        rounds, widths = Counter[int](), Counter[int]()  # by page
        while needs := self._needs():
            report_stage(_("fitting the draft's own tiles"))
            pages = {need: self._grid.page(need.cells[0]) for need in needs}
            rounds.update(set(pages.values()))
            if max(rounds.values()) > _ROUNDS_FOR_A_PAGE or max(widths.values(), default=0) > widest:
                break
            self._rivals |= dict.fromkeys(need for need in needs if need.rival)
            faults = [(need.kind, need.cells, widths[pages[need]]) for need in needs]
            unmet = needs
            with _may_give_up():
                unmet = self._choose(needs, self._offers.round(faults, self.tiles))
            widths.update({pages[need] for need in unmet})
        return needs

    def _book(self) -> Book:
        book = bare_book(self._draft, self.tiles, self._route, self._palette)
        return replace(book, route=tuple(map(self._grid.strip.cell, self._route)))

    # ---- What is wrong

    def _needs(self) -> list[_Need] | None:
        book = self._book()
        # A layout with a flaw has no routes to inspect.
        if flawed := flawed_cells(Game(book, lenient=True)):
            return [_Need(Kind.FLAW, (cell,)) for cell in sorted(flawed)]
        inspection = Inspection(book, strict=False)
        needs = [need for fault in inspection.faults for need in self._as_needs(fault, inspection.game)]
        return needs if needs or inspection.result.ok else None

    def _as_needs(self, fault: PathFault, game: Game) -> Iterator[_Need]:
        if fault.leak and fault.leak.second:
            way = game.path(fault.leak.second)
            yield _Need(Kind.LEAK, tuple(way[1:-1] or way), tuple(fault.rival(game, self._route)))
        elif fault.leak:
            ends = turning_points(game.path(fault.leak.first)) or fault.cells
            yield _Need(Kind.NEEDLESS, tuple(ends), tuple(fault.rival(game, self._route)))
        elif fault.kind == "requirement":
            yield _Need(Kind.NEEDLESS, fault.cells)
        elif fault.kind != "ends":
            steps = fault.steps[:1] if fault.kind == "budget" else fault.steps
            yield from (_Need(Kind.REFUSED, (self._route[index],)) for index in steps)

    def explanation(self, needs: Sequence[_Need]) -> str:
        """What to tell the author, about the gravest kind of fault that is left."""
        gravest = max((need.kind for need in needs), default=None)
        if gravest is Kind.FLAW:
            return "; ".join(flaw.message for flaw in Game(self._book(), lenient=True).flaws.values())
        if gravest is Kind.REFUSED:
            message = _("no tiles were found that let the route enter {cells}; change it, or mark more cells with ?")
        elif gravest is Kind.NEEDLESS:
            message = _("no tiles were found that make {cells} matter; mark more cells of the route with ?")
        elif gravest is Kind.LEAK:
            message = _("no tiles were found that shut a second route by {cells}; mark a cell there with ?")
        else:
            message = _("the route must lead from the Entrance to the Exit, with no needless detour")
        found = sorted({cell for need in needs if need.kind is gravest for cell in need.cells})
        cells = [str(self._grid.strip.cell(cell)) for cell in found]
        return message.format(cells=", ".join(cells[:_MOST_LISTED]) + (", ..." if cells[_MOST_LISTED:] else ""))

    # ---- Keeping to the route

    def _choose(self, needs: Sequence[_Need], options: Options) -> list[_Need]:
        """Change the tiles so as to meet the needs, the gravest first. Returns those that could not be met."""
        near = {self._grid.page(cell) + far for cell in options for far in (-1, 0, 1)}

        def is_near(cells: Sequence[int]) -> bool:
            return not near.isdisjoint(map(self._grid.page, cells))

        required = [cell for cell in self._required if is_near([cell]) or _Need(Kind.NEEDLESS, (cell,)) in needs]
        wishes = _Wishes(TileSolver(self._book(), options, erasable=required), self._route)
        earlier = [need for need in self._rivals if is_near(need.cells)]
        earlier += [_Need(Kind.NEEDLESS, (cell,)) for cell in required]
        wanted = {need: wishes.of(need) for need in [*earlier, *needs]}
        # All that is right as the tiles stand must stay so.
        kept = wishes.solver.granted([*wishes.of_the_route(), *wanted.values()])
        changes, unmet = dict[int, str](), []
        for need in sorted(needs, key=lambda need: -need.kind):
            if wanted[need] in kept or (choice := wishes.solver.solve([*kept, wanted[need]]).tiles) is None:
                unmet.append(need)
            else:
                kept, changes = [*kept, wanted[need]], choice
        for cell, tile in changes.items():
            self.tiles[cell] = UNDECIDED_TILE if tile == self._offers.stand_in(cell) else tile
        return unmet

    # ---- Leaving it to the solver

    def reroute(self, needs: Sequence[_Need]) -> tuple[Path, list[str]] | None:
        """Some other route, with its tiles. Each choice that `check` refuses is ruled out in turn."""
        book = replace(self._book(), route=self._draft.route)
        for width in range(MODEST + 1, WIDEST + 1):
            options = self._offers.round([(need.kind, need.cells, width) for need in needs], self.tiles)
            with _may_give_up():
                if len(options) <= _MOST_OPEN and (sound := _sound(book, options, self._required)):
                    route = sound.game.path(sound.result.routes[0])
                    plain = printed_tiles(bare_book(self._draft, self._given, route, self._palette))
                    triples = zip(self._given, plain, printed_tiles(sound.book), strict=True)
                    return route, [given if chosen == stand_in else chosen for given, stand_in, chosen in triples]
        return None


class _Wishes:
    """What is wanted of a route, as literals of the solver."""

    def __init__(self, solver: TileSolver, route: Path) -> None:
        self.solver, self._book, self._gates, self._route = solver, solver.book, solver.gates, route
        self._arrivals = self._arrivals_along(route)

    def of_the_route(self) -> list[int]:
        """That each arrival is legal, and that no cell has a flaw."""
        return [*self._arrivals, *(-value for _cell, value in self._book.flaws())]

    def of(self, need: _Need) -> int:
        """That the fault is gone."""
        gates, route = self._gates, self._route
        if need.kind is Kind.FLAW:
            return -gates.either(value for cell, value in self._book.flaws() if cell in need.cells)
        if need.kind is Kind.REFUSED:
            return gates.both(legal for cell, legal in zip(route, self._arrivals, strict=True) if cell in need.cells)
        if not need.rival:
            return self._fails(self._arrivals_along(route, erased=need.cells[0]))
        taken = set(map(frozenset, pairwise(need.rival)))
        in_rooms = gates.both(self._book.free(*step) for step in pairwise(route) if frozenset(step) not in taken)
        return gates.either([in_rooms, self._fails(self._arrivals_along(need.rival))])

    def _fails(self, arrivals: Sequence[int]) -> int:
        """That another walk is refused somewhere. An arrival that it shares with the route does not count."""
        return -self._gates.both(set(arrivals).difference(self._arrivals))

    def _arrivals_along(self, path: Sequence[int], erased: int | None = None) -> list[int]:
        steps = self._book.walk(path, erased)
        return [self._gates.both([step.allowed, *(-lack for lack in step.short)]) for step in steps]


def _sound(book: Book, options: Options, required: Sequence[int]) -> Inspection | None:
    """The book with tiles that `check` accepts, whatever route that gives it."""
    found, tiles = Inspection(book, strict=False), printed_tiles(book)
    changes: dict[int, str] | None = {}
    solver = TileSolver(book, options, erasable=required)
    demands = Demands(found, solver)
    for _choice in range(_MOST_CHOICES):
        if found.result.ok:
            return found
        report_stage(_("choosing tiles for {count} cells").format(count=len(options)))
        demands.rule_out(found)
        solver.gates.demand(-solver.gates.both(solver.exactly(changes or {})))
        if (changes := solver.solve().tiles) is None:
            break
        found = Inspection(printed(book, [changes.get(cell, tile) for cell, tile in enumerate(tiles)]), strict=False)
    return None


def _may_give_up() -> suppress:
    """The solver may run out of room; and a house rule may give no one board once the tiles are open."""
    return suppress(LimitReached, InputError)
