"""Filling the blanks that a draft needs, so that it has one route. clingo chooses the tiles (encodings/repair/).

A Shadow on the route needs a Torch, and a lone Wolf on a short cut needs a second one. Each round finds the faults of
the bare book, as `diagnose` does. The solver is offered a few tiles round each (see `offers`), and mends as many faults
as it can while the rest of the route stays legal. Where one is left, the next round offers more.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf

from couloir.base.book import UNDECIDED_TILE, Book
from couloir.base.errors import InputError, LimitReached
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.diagnosis.demands import Demands
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.tile_solver import Options, TileSolver
from couloir.game.game import Path
from couloir.generator.dice import Dice
from couloir.generator.drafts.guesses import Kind
from couloir.generator.drafts.needs import Need, Wishes, explanation, needs_of
from couloir.generator.drafts.offers import MODEST, WIDEST, Offers
from couloir.generator.groundwork import bare_book
from couloir.generator.layout import Lattice, printed
from couloir.generator.palette import Palette
from couloir.generator.request import AttemptFailed
from couloir.rules.facts import printed_tiles

_ROUNDS_FOR_A_SPREAD = 14  # in which it may have a fault
_BATCH = 400  # tiles on offer, past which the next spread is left to another solver
_MOST_OPEN = 200  # blanks, for a solver that also finds the route
_MOST_CHOICES = 30  # of that solver's
_COST_OF_FAILING = 3  # in attempts


class Unmendable(AttemptFailed):
    """No tiles were found that give the draft one route."""


def mended(
    draft: Book, tiles: Sequence[str], route: Path, grid: Lattice, palette: Palette, dice: Dice, *, patient: bool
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
    raise Unmendable(explanation(left or [], mender.book()), _COST_OF_FAILING)


class _Mender:
    """`tiles` has the choices so far, and "?" wherever the stand-in will do."""

    def __init__(
        self, draft: Book, tiles: Sequence[str], route: Path, grid: Lattice, palette: Palette, dice: Dice
    ) -> None:
        self._draft, self._given, self._route, self._grid, self._palette = draft, tiles, route, grid, palette
        self.tiles = list(tiles)
        self._offers = Offers(tiles, route, grid, palette, dice)
        self._rivals: dict[Need, None] = {}  # all that were ever found, so that none is let in again
        self._required = [cell for cell in map(grid.strip.number, draft.required) if cell not in (route[0], route[-1])]

    def mend(self, widest: int) -> list[Need] | None:
        """Returns the faults that are left, or None if the book has one that no tile can mend."""
        rounds, widths = Counter[int](), Counter[int]()  # by spread
        while needs := needs_of(self.book(), self._route):
            by_spread = self._by_spread(needs)
            rounds.update(by_spread.keys())
            if any(rounds[spread] > _ROUNDS_FOR_A_SPREAD or widths[spread] > widest for spread in by_spread):
                break
            self._rivals |= dict.fromkeys(need for need in needs if need.rival)
            for batch, options in self._batches(by_spread, widths):
                report_stage(_("fitting the draft's own tiles"))
                unmet = batch
                with _may_give_up():
                    unmet = self._choose(batch, options)
                widths.update(self._by_spread(unmet).keys())
        return needs

    def _by_spread(self, needs: Sequence[Need]) -> dict[int, list[Need]]:
        return grouped((self._grid.spread(need.cells[0]), need) for need in needs)

    def _batches(
        self, by_spread: Mapping[int, Sequence[Need]], widths: Mapping[int, int], most: float = _BATCH
    ) -> Iterator[tuple[list[Need], Options]]:
        """The needs of a few spreads at a time, with their offers."""
        batch, options = list[Need](), dict[int, dict[str, int]]()
        for spread, needs in sorted(by_spread.items()):
            batch += needs
            for cell, tiles in self._offers.round([need[:2] for need in needs], widths[spread], self.tiles).items():
                options[cell] = {**tiles, **options.get(cell, {})}
            if sum(map(len, options.values())) > most or spread == max(by_spread):
                yield batch, options
                batch, options = [], {}

    def book(self) -> Book:
        """The bare book, with the planned route."""
        book = bare_book(self._draft, self.tiles, self._route, self._palette)
        return replace(book, route=tuple(map(self._grid.strip.cell, self._route)))

    # ---- Keeping to the route

    def _choose(self, needs: Sequence[Need], options: Options) -> list[Need]:
        """Change the tiles so as to meet the needs, the gravest first. Returns those that could not be met."""
        near = {self._grid.page(cell) + far for cell in options for far in (-1, 0, 1)}

        def is_near(cells: Sequence[int]) -> bool:
            return not near.isdisjoint(map(self._grid.page, cells))

        required = [cell for cell in self._required if is_near([cell]) or Need(Kind.NEEDLESS, (cell,)) in needs]
        wishes = Wishes(TileSolver(self.book(), options, erasable=required), self._route)
        earlier = [need for need in self._rivals if is_near(need.cells)]
        earlier += [Need(Kind.NEEDLESS, (cell,)) for cell in required]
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

    def reroute(self, needs: Sequence[Need]) -> tuple[Path, list[str]] | None:
        """Some other route, with its tiles. Each choice that `check` refuses is ruled out in turn."""
        book = replace(self.book(), route=self._draft.route)
        by_spread = self._by_spread(needs)
        for width in range(MODEST + 1, WIDEST + 1):
            [(_all, options)] = self._batches(by_spread, dict.fromkeys(by_spread, width), most=inf)
            with _may_give_up():
                if len(options) <= _MOST_OPEN and (sound := _sound(book, options, self._required)):
                    route = sound.game.path(sound.result.routes[0])
                    plain = printed_tiles(bare_book(self._draft, self._given, route, self._palette))
                    triples = zip(self._given, plain, printed_tiles(sound.book), strict=True)
                    return route, [given if chosen == stand_in else chosen for given, stand_in, chosen in triples]
        return None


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
