"""Which edits of a batch help one fault, the target. They are all played at once, on the pages round it.

A defect is a refused step, a unit that a counter lacks, a rival that still wins, or a tile of a `require:` or `trap:`
line that does not matter. Each is held as the mask of the variants that have it (see masks.py). Other faults are taken
to be mended, and the rest of the book to stay as it is, which is why `check` has the last word.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import ANYONE, UNEDITED, Edits, has, tally, union, variants_of, with_a_new
from couloir.diagnosis.nearness import near
from couloir.diagnosis.open_book import OpenStep
from couloir.diagnosis.optimist import Optimist
from couloir.diagnosis.stock import Stock
from couloir.game.conditions import members
from couloir.game.moves import Step

_UNAIDED = 0b10  # a second unedited variant, for which the target's obstacles are not forced


class Screening:
    """
    `defects`   for each fault on these pages, a mask for each of its defects
    `rerouted`  the variants that end the target by another way than the path, where that is only a guess
    `useful`    those, and the ones that keep to the path and leave the target with fewer defects
    """

    def __init__(self, inspection: Inspection, stock: Stock, target: PathFault, batch: Sequence[Edits]) -> None:
        game, path = inspection.game, inspection.path
        self.inspection, self.target = inspection, target
        self.edits: list[Edits] = [{}, {}, *batch]
        # What a counter loses in one place may be missed anywhere after it.
        nearby = range(game.strip.size) if game.counters else near(game, target.cells)
        self._stretch = [cell for cell in path if cell in nearby]
        cells = {*nearby, *stock.awaiting.intersection(set().union(*batch))}
        erasable = target.cells if target.kind in ("requirement", "trap") else ()
        self.variants = variants_of(game.book, self.edits, cells, held=self._brought(cells), erasable=erasable)
        self._along = self.variants.walk(path)
        self.refused = [~step.allowed for step in self._along]
        books = self.variants.logic.true & ~with_a_new(mask for _cell, mask in self.variants.flaws())
        self._following = books & ~with_a_new(self.refused)
        here = (fault for fault in inspection.faults if fault.steps and cells.issuperset(fault.cells))
        self.defects = {fault: self._defects_of(fault) for fault in dict.fromkeys([target, *here])}
        progress = tally(self.defects[target], self._following)
        self._helped = union(1 << variant for variant, count in progress.items() if count < 0)
        is_sure = inspection.is_sure_at(target)
        if not is_sure and (halfway := self._helped & union(self.defects[target])):
            self._helped &= ~self._across(self._optimist(halfway, 0))  # they may have opened a whole way of their own
        self._hopeful = self._helped if is_sure else books
        self.rerouted = 0 if is_sure else books & ~self._helped & self._by_another_way()
        self.defects[target] = [mask & ~self.rerouted for mask in self.defects[target]]
        self.useful = self._helped | self.rerouted

    @cached_property
    def optimist(self) -> Optimist:
        return self._optimist(self._hopeful, self._helped)

    @cached_property
    def on_route(self) -> dict[int, int]:
        """By cell, the variants whose way across these pages has it."""
        return self.optimist.way_to(self._stretch[-1]) if self._stretch else {}

    def _brought(self, cells: set[int]) -> list[str]:
        """The fluents that the walker has gained elsewhere when he comes to the target."""
        game, path, states = self.inspection.game, self.inspection.path, self.inspection.states
        inside = [index for index in range(1, len(path)) if path[index] in cells]
        last = max(self.target.steps or inside or [0])
        gained_here = union(states[index].fluents & ~states[index - 1].fluents for index in inside if index <= last)
        return game.conditions.names_of(states[last].fluents & ~gained_here & ~game.thresholds)

    # ---- Along the path

    def _defects_of(self, fault: PathFault) -> list[int]:
        game, path, variants = self.inspection.game, self.inspection.path, self.variants
        if fault.kind == "budget":
            return [mask for step in self._along for mask in step.short]
        if fault.kind == "requirement":
            without = variants.walk(path, erased=fault.cells[0])
            return [~with_a_new(~one.allowed & other.allowed for one, other in zip(without, self._along, strict=True))]
        if fault.kind == "trap":
            loops, opened = (self._optimist(self._following, 0, cell).loops for cell in (None, fault.cells[0]))
            return [~union(1 << variant for variant in members(self._following) if opened[variant] > loops[variant])]
        if fault.leak:
            own = pairwise(game.path(fault.leak.first))
            in_a_room = 0 if self.inspection.strict else variants.logic.both(variants.free(*step) for step in own)
            return [~(_spoilt(variants.walk(fault.rival(game, path))) | with_a_new([in_a_room]))]
        return [self.refused[index] for index in fault.steps]

    # ---- Off it

    def _by_another_way(self) -> int:
        if self.target.kind != "leak":
            return self._across(self.optimist)
        # The path is barred. The rival is left; or some third way is, and the ground has fewer loops.
        tidier = union(1 << variant for variant, count in self.optimist.loops.items() if count < 0)
        third_way = 0 if self.inspection.game.counters else tidier & self.optimist.reached[self._stretch[-1]]
        return _spoilt(self._along) & (self.defects[self.target][0] | third_way)

    def _across(self, optimist: Optimist) -> int:
        """The variants that get past an obstacle, if that takes an edit. An optimist knows nothing of counters."""
        if self.target.kind != "obstacle" or self.inspection.game.counters:
            return 0
        across = optimist.reached[self._stretch[-1]]
        return 0 if across & _UNAIDED else across & ~UNEDITED

    def _optimist(self, among: int, aided: int, erased: int | None = None) -> Optimist:
        """He is let through the other faults, and along the path wherever it leaves these pages."""
        path = self.inspection.path
        steps = set(pairwise(path))
        forced: dict[Step, int] = {step: ANYONE for step in pairwise(self._stretch) if step not in steps}
        own = set() if self.target.leak else set(self.target.cells)
        for index, step in enumerate(pairwise(path), 1):
            if has(self.refused[index], 0):
                forced[step] = UNEDITED | aided if step[1] in own else ANYONE
        start = self._stretch[0] if self._stretch else self.target.cells[0]
        return Optimist(self.variants, among | UNEDITED | _UNAIDED, start, forced, erased)


def _spoilt(walk: Sequence[OpenStep]) -> int:
    """The variants in which a walk fails somewhere that it does not in the unedited book."""
    return with_a_new(mask for step in walk for mask in (~step.allowed, *step.short))
