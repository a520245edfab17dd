"""What is wrong with each variant of a batch, on the stretch of the path round one fault, the target.

Within the stretch, the real rules and the real definition of a route apply. The rest of the book is taken to stay as it
is, which is why `check` has the last word. So are the stretch's other faults: their obstacles are forced and their
leaks shut, so that each fault can be mended by itself.

A defect is a refused step, a unit that a counter lacks, a passage of the path that a walk can do without, a known leak
that is still open, a required tile that does not matter, or a trap that does not guard. Each is held as the mask of the
variants that have it (see masks.py).
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from couloir.base.book import EMPTY, Cell
from couloir.diagnosis.faults import SHORT_BOOK, Inspection, PathFault
from couloir.diagnosis.masks import ANYONE, UNEDITED, rid_of_any, union, with_a_new
from couloir.diagnosis.shortlist import shortlist
from couloir.diagnosis.stretch import near, read_along, stretch_round
from couloir.diagnosis.variant_boards import OpeningBoards
from couloir.diagnosis.variant_graph import Edge, passage_of
from couloir.diagnosis.variant_walks import VariantWalks, force_along
from couloir.diagnosis.variants import Edits, Variants, editors_of
from couloir.game.moves import Step

_MOST_WATCHED = 3  # `require:` cells, and as many `trap:` cells; each costs another copy of the whole batch


class Defects:
    """Variant 0 is the unedited book, and then comes the batch; then all these again with each watched tile erased.

    `useful`    the variants that do the target some good. The other masks are only right for these, if any
    `rerouted`  those with one route that may leave the path, where the path is only a guess
    `leaky`     those that win by some new way, but by more than one
    `trace`     for each passage, the variants whose route has it
    `faults`    for each fault of the stretch, the variants that still have it
    `chores`    a mask for each further edit that a variant would seem to need
    `small`     a mask for each defect, which shows progress that ends no chore
    """

    def __init__(self, inspection: Inspection, target: PathFault, batch: Sequence[Edits]) -> None:
        game, book = inspection.game, inspection.book
        self._inspection, self._target = inspection, target
        self.edits: list[Edits] = [{}, *batch]
        self._all = (1 << len(self.edits)) - 1
        self.stretch = stretch = stretch_round(inspection, target, set().union(*batch))
        self.passages = list(dict.fromkeys(map(passage_of, pairwise(stretch.path))))
        self._required, self._traps = self._watched(book.required), self._watched(book.traps)
        self._watched_cells = list(dict.fromkeys([*self._required, *self._traps]))
        copies = [{**each, cell: EMPTY} for cell in self._watched_cells for each in self.edits]

        state = inspection.states[stretch.first]
        self.variants = variants = Variants(game, near(game, stretch.cells), self.edits + copies, state.fluents)
        self.boards = OpeningBoards(variants, inspection.strict)
        carrying = variants.names(stretch.needed_later | target.wanted)
        refused, short = force_along(variants, stretch.path, state, carrying)
        self._refused, self._short = [mask & self._all for mask in refused], [mask & self._all for mask in short]
        # To lose what is needed further on would end every leak here, since no walk would win.
        self._disarmed = with_a_new(self._short[len(short) - len(carrying) :])
        hopeful = shortlist(inspection, target, stretch, self.edits, variants, self.boards, (refused, short))
        self._hopeful = hopeful & self._all & ~self.boards.flawed() & ~UNEDITED
        self.useful = 0
        if not self._hopeful:
            return
        forced: dict[Step, int] = defaultdict(int)
        for step, mask in zip(pairwise(stretch.path), self._refused[1:], strict=True):
            if mask & UNEDITED:
                forced[step] |= self._with_copies(mask)
        usual = self._usual_fluents()
        if game.strip.size > SHORT_BOOK:
            self._mute_bystanders(usual)
        among = self._with_copies(self._hopeful | UNEDITED)
        combined = variants.turning_fluents(near(game, target.cells, margin=False)).union(variants.names(usual))
        walks = VariantWalks(variants, stretch.path[0], state, stretch.cells, forced, among, combined)
        self._graph = walks.toward(stretch.path[-1], carrying)
        self._here = [
            fault
            for fault in inspection.faults
            if fault == target or stretch.arrivals_of(fault) or (not fault.steps and fault.cells[0] in stretch.cells)
        ]
        self._barred = set(stretch.passages_of(target)) if target.kind in ("obstacle", "gap") else set()
        self._shut = self._other_leaks()
        self._judge()

    def _usual_fluents(self) -> int:
        """Those that the path or a leak has a use for."""
        inspection, game = self._inspection, self._inspection.game
        ways = [inspection.path, *(game.path(fault.leak.second) for fault in inspection.faults if fault.leak)]
        held = union(state.fluents for state in inspection.states)
        return union(read_along(game, way) for way in ways) | held | self._target.wanted

    def _mute_bystanders(self, usual: int) -> None:
        """Leave the other fluents out, except for a weapon that was edited or that lies on a spread of the target."""
        game = self._inspection.game
        heeded = {cell: self._with_copies(mask) for cell, mask in editors_of(self.edits).items()}
        heeded |= dict.fromkeys(near(game, self._target.cells, margin=False), ANYONE)
        self.variants.mute((1 << len(game.conditions.names)) - 1 & ~usual, heeded)

    def _judge(self) -> None:
        books = self._hopeful
        following = books & ~with_a_new(self._refused) & ~self._disarmed | UNEDITED
        # Finding the avoidable passages is dear, so a variant that leaves the target's obstacles standing is spared it.
        if self._target.kind in ("obstacle", "gap"):
            following &= UNEDITED | rid_of_any(self._refusals(self._target))
        guessed = 0 if self._inspection.is_spelled_out else books | UNEDITED
        self.rerouted, needed, self.leaky = self._with_one_route(guessed)
        self._following = following & ~self.rerouted | UNEDITED
        self.trace = self._traces(needed)
        self._avoidable, self._unguarded = self._avoidable_passages()
        self._needless = self._needless_tiles()
        self._usable = self._graph.usable()

        self.faults = {fault: union(self._defects_of(fault)) for fault in (*self._here, self._target)}
        helped = rid_of_any(self._defects_of(self._target))
        self.useful = books & helped & (self._following | self.rerouted | self.leaky)
        lines = [*self._needless.values(), *self._unguarded.values()]
        leaks = [mask for fault, mask in self.faults.items() if fault.leak and fault.leak.second]
        self.small = [*self._barring().values(), *self._shortages(), *self._avoidable.values(), *leaks, *lines]
        others = [union(self._shortages()), self.leaky]
        self.chores = [*self._barring().values(), *others, *leaks, *self._stray_runs(), *lines]

    # ---- The copies

    def _watched(self, cells: Iterable[Cell]) -> list[int]:
        game = self._inspection.game
        here = {cell for cell in game.path(cells) if cell in self.stretch.cells}.difference(game.ends)
        return sorted(here, key=lambda cell: (abs(cell - self._target.cells[0]), cell))[:_MOST_WATCHED]

    def _shift(self, cell: int) -> int:
        """Where the copies without this cell's tile begin."""
        return (1 + self._watched_cells.index(cell)) * len(self.edits)

    def _with_copies(self, mask: int, cells: Iterable[int] | None = None) -> int:
        return mask | union(mask << self._shift(cell) for cell in (self._watched_cells if cells is None else cells))

    # ---- Routes

    def _other_leaks(self) -> dict[Step, int]:
        """The passages of the second ways that keep clear of the target, each with the variants that may use it."""
        shut: dict[Step, int] = defaultdict(int)
        for fault in self._here:
            second = self._inspection.game.path(fault.leak.second) if fault.leak else []
            if (users := self._may_use(fault)) != ANYONE:
                for passage in set(map(passage_of, pairwise(second))).difference(self.passages):
                    shut[passage] |= self._with_copies(users)
        return shut

    def _may_use(self, leak: PathFault) -> int:
        """The variants for which a leak's second way is not shut.

        If the path is only a guess, they include those that bar the first way, since the second may be the one meant.
        """
        if not set(self._target.cells).isdisjoint(leak.cells):
            return ANYONE
        return 0 if self._inspection.is_spelled_out else with_a_new(self._refusals(leak))

    def _by_itself(self, edge: Edge) -> int:
        """The filter for the stretch in which the target is the only fault."""
        return 0 if edge.forced and edge.passage in self._barred else self._shut.get(edge.passage, ANYONE)

    def _with_one_route(self, among: int) -> tuple[int, dict[Step, int], int]:
        """The variants with one route; for each passage, those that need it; and those that only win, but anew."""
        if not among:
            return 0, {}, 0
        winners = self._graph.winners(among, self._by_itself) & ~self._refused[0]
        unique, needed = self._graph.sole_routes(winners & ~UNEDITED, self.boards.free, self._by_itself)
        still_barred = union(self._refusals(self._target)) if self._barred else 0
        leaky = 0 if winners & UNEDITED else winners & ~unique & still_barred
        if winners & UNEDITED:  # there was a way round already, and to leave the path barred is no cure
            unique &= ~still_barred
        return unique & self._true_to_route_line(needed), needed, leaky

    def _true_to_route_line(self, needed: Mapping[Step, int]) -> int:
        """The variants whose one route has the steps and the stops that a `route:` line with "..." names."""
        strip, boards = self._inspection.game.strip, self.boards
        stops = [None if stop is None else strip.number(stop) for stop in self._inspection.book.route]
        steps = {passage_of((one, other)) for one, other in pairwise(stops) if one is not None and other is not None}
        true = ANYONE
        for passage in steps.intersection(self.passages):
            true &= needed.get(passage, 0) | boards.free(passage)
        for stop in set(self.stretch.path[1:-1]).intersection(stops):
            true &= union(mask for passage, mask in needed.items() if stop in passage) | boards.in_a_room(stop)
        return true

    def _traces(self, needed: Mapping[Step, int]) -> dict[Step, int]:
        traces = {passage: self._following & ~self.boards.free(passage) for passage in self.passages}
        for passage, mask in needed.items():
            traces[passage] = traces.get(passage, 0) | mask & self.rerouted
        return traces

    def _own_route(self, edge: Edge) -> int:
        """The filter that leaves each variant the forced steps of its own route."""
        allowed = self._by_itself(edge)
        return allowed if allowed == ANYONE else allowed | self._with_copies(self._following)

    # ---- Who has each defect

    def _avoidable_passages(self) -> tuple[dict[Step, int], dict[int, int]]:
        """For each passage of the path, the variants that win without it; and for each trap, those where it is idle."""
        among = ANYONE if self._traps else self._following
        asked = {passage: self._with_copies(mask & among, self._traps) for passage, mask in self.trace.items()}
        without = self._graph.winners_without(asked, self._own_route)
        guarding = {cell: union(mask >> self._shift(cell) & ~mask for mask in without.values()) for cell in self._traps}
        avoidable = {passage: without[passage] & self._following for passage in self.passages}
        return avoidable, {cell: self._all & ~mask for cell, mask in guarding.items()}

    def _needless_tiles(self) -> dict[int, int]:
        """For each required cell, the variants whose copy without that tile still wins."""
        among = self._with_copies(self._following | self.rerouted, self._required) & ~self._all
        winners = self._graph.winners(among, self._own_route)
        return {cell: winners >> self._shift(cell) & self._all for cell in self._required}

    def _refusals(self, fault: PathFault) -> list[int]:
        return [self._refused[index] for index in self.stretch.arrivals_of(fault)]

    def _barring(self) -> dict[int, int]:
        """For each cell that the path is refused, the variants in which it still bars the route."""
        on_route: dict[int, int] = defaultdict(int)
        for passage, mask in self.trace.items():
            for cell in passage:
                on_route[cell] |= mask
        own = set(self._target.cells) if self._barred else set()
        barring: dict[int, int] = defaultdict(int)
        for cell, mask in zip(self.stretch.path, self._refused, strict=True):
            if mask & UNEDITED:
                barring[cell] |= mask & (self._following | (0 if cell in own else on_route[cell] | self.leaky))
        return barring

    def _shortages(self) -> list[int]:
        return [mask & self._following for mask in self._short]

    def _defects_of(self, fault: PathFault) -> list[int]:
        if fault.kind in ("requirement", "trap"):
            return [(self._needless if fault.kind == "requirement" else self._unguarded).get(fault.cells[0], UNEDITED)]
        if fault.kind == "budget":
            return self._shortages()
        if fault.leak is None:
            barring = self._barring()
            return [barring[self.stretch.path[index]] for index in self.stretch.arrivals_of(fault)]
        avoidable = [self._avoidable[passage] for passage in self.stretch.passages_of(fault)]
        # Where many ways run side by side, no one edit makes a passage needed, but shutting one way is still progress.
        second = pairwise(self._inspection.game.path(fault.leak.second))
        is_open = ~union(~self._usable.get(passage_of(step), 0) for step in second)
        whole = is_open & (union(avoidable) | self.leaky | self.rerouted & ~self._may_use(fault))
        return [whole, *(mask & whole if fault.leak.second else mask for mask in avoidable)]

    def _stray_runs(self) -> list[int]:
        """The avoidable passages that no known leak explains, in runs: idle side trips, and leaks that are new."""
        explained: dict[Step, int] = defaultdict(int)
        for fault, mask in self.faults.items():
            for passage in self.stretch.passages_of(fault) if fault.leak and fault.leak.second else ():
                explained[passage] |= mask
        stray = [self._avoidable[passage] & ~explained[passage] for passage in self.passages]
        runs = [union(run) for is_old, run in groupby(stray, lambda mask: mask & UNEDITED) if is_old]
        return [*runs, with_a_new(stray)]
