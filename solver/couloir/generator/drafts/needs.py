"""What keeps a bare book from having its planned route and no other: in words, and as wishes for the solver."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from couloir.base.book import Book
from couloir.base.graphs import turning_points
from couloir.base.i18n import _
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.tile_solver import TileSolver
from couloir.diagnosis.wording import first_cells
from couloir.game.game import Game, Path
from couloir.generator.audit import flawed_cells
from couloir.generator.drafts.guesses import Kind


class Need(NamedTuple):
    """A fault. `rival` is a walk that wins and should not."""

    kind: Kind
    cells: tuple[int, ...]
    rival: tuple[int, ...] = ()


def needs_of(book: Book, route: Path) -> list[Need] | None:
    """The faults that `diagnose` finds, or None if the book has one that no tile can mend."""
    # A layout with a flaw has no routes to inspect.
    if flawed := flawed_cells(Game(book, lenient=True)):
        return [Need(Kind.FLAW, (cell,)) for cell in sorted(flawed)]
    inspection = Inspection(book, strict=False)
    needs = [need for fault in inspection.faults for need in _as_needs(fault, inspection.game, route)]
    return needs if needs or inspection.result.ok else None


def _as_needs(fault: PathFault, game: Game, route: Path) -> Iterator[Need]:
    if fault.leak and fault.leak.second:
        way = game.path(fault.leak.second)
        yield Need(Kind.LEAK, tuple(way[1:-1] or way), tuple(fault.rival(game, route)))
    elif fault.leak:
        ends = turning_points(game.path(fault.leak.first)) or fault.cells
        yield Need(Kind.NEEDLESS, tuple(ends), tuple(fault.rival(game, route)))
    elif fault.kind == "requirement":
        yield Need(Kind.NEEDLESS, fault.cells)
    elif fault.kind != "ends":
        steps = fault.steps[:1] if fault.kind == "budget" else fault.steps
        yield from (Need(Kind.REFUSED, (route[index],)) for index in steps)


def explanation(needs: Sequence[Need], book: Book) -> str:
    """What to tell the author, about the gravest kind of fault that is left."""
    game, gravest = Game(book, lenient=True), max((need.kind for need in needs), default=None)
    if gravest is Kind.FLAW:
        return "; ".join(flaw.message for flaw in game.flaws.values())
    if gravest is Kind.REFUSED:
        message = _("no tiles were found that let the route enter {cells}; change it, or mark more cells with ?")
    elif gravest is Kind.NEEDLESS:
        message = _("no tiles were found that make {cells} matter; mark more cells of the route with ?")
    elif gravest is Kind.LEAK:
        message = _("no tiles were found that shut a second route by {cells}; mark a cell there with ?")
    else:
        message = _("the route must lead from the Entrance to the Exit, with no needless detour")
    found = sorted({cell for need in needs if need.kind is gravest for cell in need.cells})
    return message.format(cells=first_cells(game.walk(found)))


class Wishes:
    """What is wanted of a route, as literals of the solver."""

    def __init__(self, solver: TileSolver, route: Path) -> None:
        self.solver, self._book, self._gates, self._route = solver, solver.book, solver.gates, route
        self._arrivals = self._arrivals_along(route)

    def of_the_route(self) -> list[int]:
        """That each arrival is legal, and that no cell has a flaw."""
        return [*self._arrivals, *(-value for _cell, value in self._book.flaws())]

    def of(self, need: Need) -> int:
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
