"""Filling the blanks that a draft needs, so that the planned route is the only one.

A Shadow on the route needs a Torch, and a lone Wolf on a short cut needs a second one. Each round finds the faults of
the bare book, as `diagnose` does. Then, spread by spread, clingo chooses tiles for a few blanks so that the faults
there are mended and all that held before still does. Where it finds none, it is given more (see `offers`). The solver
only approximates the game, so the rounds go on until `check` passes.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from couloir.base.book import UNDECIDED_TILE, Book
from couloir.base.errors import InputError, LimitReached
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.tile_solver import Options, TileSolver
from couloir.game.game import Game, Path
from couloir.generator.audit import flawed_cells
from couloir.generator.drafts.offers import WIDTHS, Offers
from couloir.generator.drafts.rerouting import rerouted
from couloir.generator.groundwork import bare_book
from couloir.generator.layout import Grid
from couloir.generator.palette import Palette
from couloir.generator.request import AttemptFailed
from couloir.rules.facts import printed_tiles
from couloir.rules.open_tiles import around, cells_on

_PATIENCE = 8  # rounds in a row that leave no fewer faults than an earlier one did
_MODEST_ROUNDS = 3  # of those, after which every width is tried before the route gives way
_MODEST = 2  # widths that are tried before the route gives way, and all that an impatient caller gets
_COST_OF_FAILING = 3  # in attempts
_MOST_LISTED = 8


class Unmendable(AttemptFailed):
    """No tiles were found that make this route the only one."""


class _Need(NamedTuple):
    """A fault, as the solver must hear of it. `steps` are the arrivals at fault, as indices into the route."""

    kind: Literal["flaw", "refused", "leak", "detour", "requirement"]
    cells: tuple[int, ...]
    steps: tuple[int, ...] = ()
    instead: tuple[int, ...] = ()  # for a leak or a detour, another way from the cell before those steps to the last

    def rival(self, route: Path) -> Path:
        return [*route[: self.steps[0] - 1], *self.instead, *route[self.steps[-1] + 1 :]]


def mended(
    draft: Book, tiles: Sequence[str], route: Path, grid: Grid, palette: Palette, *, patient: bool
) -> tuple[Path, list[str]]:
    """The route, and the tiles with the blanks filled that make it the only one. Raises Unmendable.

    Where the author left the route free, it gives way to a rival that can't be barred. If he gave none at all, a
    `patient` caller may get quite another.
    """
    mender = _Mender(draft, tiles, route, grid, palette)
    try:
        return mender.run(WIDTHS if patient else WIDTHS[:_MODEST])
    except Unmendable:
        if patient and not draft.route and (other := rerouted(draft, tiles, route, mender.faults, grid, palette)):
            return other
        raise


class _Mender:
    def __init__(self, draft: Book, tiles: Sequence[str], route: Path, grid: Grid, palette: Palette) -> None:
        self._draft, self._tiles, self._route, self._grid, self._palette = draft, list(tiles), route, grid, palette
        self._blanks = [cell for cell, tile in enumerate(tiles) if tile == UNDECIDED_TILE]
        self._game: Game  # of the bare book, as the round began
        self._leaks: dict[_Need, None] = {}  # all that this route has had, so that none is opened again
        self._tried: dict[_Need, list[dict[int, str]]] = defaultdict(list)  # the changes that were made for each
        self._hopeless: set[object] = set()  # what the solver has been asked in vain
        self._routes = {tuple(route)}
        self.faults: list[tuple[int, ...]] = []  # the cells of each that it has met

    def run(self, widths: range) -> tuple[Path, list[str]]:
        first = needs = self._needs()
        fewest, idle = math.inf, 0
        while needs:
            report_stage(_("fitting the draft's own tiles"))
            self.faults += [need.cells for need in needs]
            before = list(self._tiles), self._route
            self._give_way(self._mend(needs, widths if idle >= _MODEST_ROUNDS else widths[:_MODEST]))
            if before == (self._tiles, self._route):
                self._mend(needs, widths[_MODEST:])
            if before == (self._tiles, self._route) or idle == _PATIENCE:
                raise Unmendable(self._explanation(needs, first), _COST_OF_FAILING)
            # A flaw hides all other faults, so the count only starts once there is none.
            count = math.inf if self._game.flaws else len(needs)
            fewest, idle = (count, 0) if count < fewest else (fewest, idle + 1)
            needs = self._needs()
        return self._route, self._tiles

    def _book(self) -> Book:
        book = bare_book(self._draft, self._tiles, self._route, self._palette)
        return replace(book, route=tuple(map(self._grid.strip.cell, self._route)))

    # ---- What is wrong

    def _needs(self) -> list[_Need]:
        book, path = self._book(), self._route
        try:
            inspection = Inspection(book, strict=False)
        except InputError:
            self._game = Game(book, lenient=True)
            if not self._game.flaws:
                raise
            return [self._flaw(cell) for cell in sorted(flawed_cells(self._game))]
        self._game, needs = inspection.game, []
        for fault in inspection.faults:
            if fault.leak:
                other = tuple(self._game.path(fault.leak.second))
                instead = other or (path[fault.steps[0] - 1],)
                needs.append(_Need("leak" if other else "detour", other or fault.cells, fault.steps, instead))
            elif fault.kind in ("obstacle", "gap", "budget"):
                needs.append(_Need("refused", fault.cells, fault.steps))
        self._leaks |= dict.fromkeys(need for need in needs if need.instead)
        # A required tile may be needless only because of some other fault.
        required = [fault.cells for fault in inspection.faults if fault.kind == "requirement"]
        needs = needs or [_Need("requirement", cells) for cells in required]
        if not needs and not inspection.result.ok:
            raise Unmendable(self._explanation([], []), _COST_OF_FAILING)
        return needs

    def _flaw(self, cell: int) -> _Need:
        """If the route leaps from the cell, as from a lone Tunnel, then that leap must be made legal too."""
        path, touching = self._route, self._grid.touching[cell]
        steps = [index for index in range(1, len(path)) if cell in path[index - 1 : index + 1]]
        leaps = [index for index in steps if not {path[index - 1], path[index]}.intersection(touching)]
        ends = (end for index in leaps for end in path[index - 1 : index + 1])
        return _Need("flaw", tuple(dict.fromkeys((cell, *ends))), tuple(leaps))

    def _explanation(self, needs: Sequence[_Need], first: Sequence[_Need]) -> str:
        """What to tell the author, about the gravest kind of fault that is left.

        Tiles that he never sees may have moved a fault, so the cells that were at fault at `first` are preferred.
        """
        known = {cell for need in first for cell in need.cells}
        messages = {
            "flaw": "; ".join(flaw.message for flaw in self._game.flaws.values()),
            "refused": _("no tiles were found that let the route enter {cells}; change it, or mark more cells with ?"),
            "leak": _("no tiles were found that shut a second route by {cells}; mark a cell there with ?"),
            "requirement": _("no tiles were found that make {cells} matter; mark more cells of the route with ?"),
        }
        for kind, message in messages.items():
            if left := {cell for need in needs if need.kind == kind for cell in need.cells}:
                cells = self._game.walk(sorted(left & known or left))
                listed = ", ".join(map(str, cells[:_MOST_LISTED])) + (", ..." if cells[_MOST_LISTED:] else "")
                return message.replace("{cells}", listed)
        return _("the route must lead from the Entrance to the Exit, with no needless detour")

    # ---- Putting it right

    def _mend(self, needs: Sequence[_Need], widths: range) -> list[_Need]:
        """Returns the needs that were not met."""
        unmet = []
        for left in grouped((self._grid.spread(need.cells[0]), need) for need in needs).values():
            with suppress(LimitReached):
                for width in widths:
                    left = left and self._unmet(left, width)
            unmet += left
        return unmet

    def _unmet(self, needs: list[_Need], width: int) -> list[_Need]:
        """Meet as many as can be met of these needs, which lie together, and return the others."""
        book, grid, route = self._book(), self._grid, self._route
        pages = [grid.page(cell) for need in needs for cell in need.cells]
        window = cells_on(book, around(book, pages))
        question = (tuple(needs), width, *self._tiles[window.start : window.stop])
        if question in self._hopeless:
            return needs
        required = [cell for cell in map(grid.strip.number, book.required) if cell in window]
        options = self._options(book, needs, grid.cells(min(pages) - 1, max(pages) + 1), width)
        solver = TileSolver(book, window, options, held=self._brought(window), erasable=required)
        with solver.wishing():
            arrivals, flawless, seals = solver.arrivals(route), solver.flawless(), solver.seals(route)
            leaks = [leak for leak in self._leaks if any(cell in window for cell in leak.cells)]
            barred = {leak: solver.bars(leak.rival(route), route) for leak in leaks}
            needed = {cell: solver.needs(route, cell) for cell in required}
            wishes = {need: [*map(solver.avoids, self._tried[need])] for need in needs}
        for need, own in wishes.items():
            if need.instead:
                own.append(barred[need])
            elif need.kind == "requirement":
                own.append(needed[need.cells[0]])
            else:
                own += [arrivals[index] for index in need.steps if index in arrivals]
                own += [flawless[cell] for cell in need.cells if cell in flawless]
            if len(solver.granted(own, {})) == len(own):
                # The solver's picture of the game misses this fault. If its own tiles are there, it takes one back.
                chosen = {cell: self._tiles[cell] for cell in need.cells if cell in options}
                with solver.wishing():
                    own.append(solver.avoids({cell: tile for cell, tile in chosen.items() if tile != UNDECIDED_TILE}))
        kept = solver.granted([*arrivals.values(), *flawless.values(), *barred.values(), *needed.values()], {})
        sealed = solver.granted(seals, {})
        changes: dict[int, str] = {}
        met = []
        for need in needs:
            if (found := solver.solve([*kept, *wishes[need]], if_possible=sealed)) is not None:
                kept, changes = [*kept, *wishes[need]], found
                met.append(need)
        if not met:
            self._hopeless.add(question)
        for need in met if changes else ():
            self._tried[need].append(changes)
        for cell, tile in changes.items():
            self._tiles[cell] = UNDECIDED_TILE if tile == self._stand_in(cell) else tile
        return [need for need in needs if need not in met]

    def _options(self, book: Book, needs: Sequence[_Need], cells: range, width: int) -> Options:
        """The offers for some of these cells. A tile that was chosen there earlier may be taken back."""
        tiles, blanks = printed_tiles(book), [cell for cell in self._blanks if cell in cells]
        offers = Offers(tiles, blanks, self._route, self._grid, self._palette)
        offered = [(cell, self._stand_in(cell)) for cell in blanks if self._tiles[cell] != UNDECIDED_TILE]
        offered += (each for need in needs for each in offers.round(need.cells, width))
        return {cell: list(dict.fromkeys([tiles[cell], *more])) for cell, more in sorted(grouped(offered).items())}

    def _stand_in(self, cell: int) -> str:
        return self._palette.open_stand_in if cell in self._route else self._palette.shut_stand_in

    def _brought(self, window: range) -> list[str]:
        """The fluents that the walker gains outside the window, before he leaves it for good."""
        game, route = self._game, self._route
        last = max((index for index, cell in enumerate(route) if cell in window), default=0)
        states = [arrival.state.fluents for arrival in game.force_along(route[: last + 1])]
        brought = game.opening.fluents
        for cell, before, after in zip(route[1:], states, states[1:], strict=False):
            brought |= 0 if cell in window else after & ~before
        return [name for name, bit in game.conditions.bit_of.items() if bit & brought]

    def _give_way(self, needs: Sequence[_Need]) -> None:
        """Move the route onto the leaks that can't be shut, as far as the author's `route:` line allows."""
        untouched = len(self._route)  # the steps before this one still have their indices
        for need in sorted(map(self._as_a_leap, needs), key=lambda need: need.steps, reverse=True):
            if need.instead and need.steps[-1] < untouched:
                rival = need.rival(self._route)
                if tuple(rival) not in self._routes and self._is_allowed(rival):
                    self._route, untouched = rival, need.steps[0]
                    self._routes.add(tuple(rival))
                    self._leaks.clear()
                    self._tried.clear()

    def _as_a_leap(self, need: _Need) -> _Need:
        """A deadly cell that the route crosses in a straight line may be jumped, from a blank that gets a Bridge."""
        if need.kind != "refused" or len(need.steps) > 1 or not 0 < need.steps[0] < len(self._route) - 1:
            return need
        index = need.steps[0]
        before, cell, after = self._route[index - 1 : index + 2]
        is_deadly = self._game.unsafe_cells(self._game.opening).get(cell) == "deadly"
        if is_deadly and before + after == 2 * cell and before in self._blanks:
            return need._replace(steps=(index, index + 1), instead=(before, after))
        return need

    def _is_allowed(self, walk: Sequence[int]) -> bool:
        """Whether the walk has every stop of the `route:` line, and every step that it spells out."""
        stops = [stop and self._grid.strip.number(stop) for stop in self._draft.route]
        steps = {step for step in pairwise(stops) if None not in step}
        return set(stops) - {None} <= set(walk) and steps <= set(pairwise(walk))
