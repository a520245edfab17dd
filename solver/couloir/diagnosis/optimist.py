"""A quick guess, for all the variants at once, at where a walker can get and by which way.

An optimist keeps all that he could gain anywhere, and may use it or not as suits each step. So he has one board for
each variant, where a real walker has one for each choice of weapons. He floods, gains, and floods again.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

from couloir.base.graphs import grouped
from couloir.diagnosis.masks import tally
from couloir.diagnosis.open_board import OpenBoard
from couloir.diagnosis.open_book import OpenBook
from couloir.game.moves import Step


class Optimist:
    """The variants `among` set out from `start`. `forced` gives steps, each with those that take it in any case."""

    def __init__(
        self, variants: OpenBook, among: int, start: int, forced: Mapping[Step, int], erased: int | None = None
    ) -> None:
        self._variants, self._among, self._start, self._forced = variants, among, start, forced
        self.reached: dict[int, int] = {}  # by cell, the variants that get there
        self._crossed: dict[Step, int] = {}
        self._arrivals: list[tuple[Step, int]] = []  # in the order of the flood, each with its first comers
        gained = variants.held | dict.fromkeys(variants.thresholds, among)
        while True:
            board, earlier = variants.board(gained, variants.held, erased), dict(gained)
            self._flood(board)
            for step, going in self._crossed.items():
                for effect, mask in variants.effects(board, step):
                    if effect.gained and mask & going and effect.fluent in variants.fluents:
                        gained[effect.fluent] = gained.get(effect.fluent, 0) | mask & going
            if gained == earlier:
                break

    def way_to(self, goal: int) -> dict[int, int]:
        """By cell, the variants whose shortest way to the goal has it. Trips to fetch a weapon are left out."""
        on_way = defaultdict(int, {goal: self.reached.get(goal, 0)})
        for (source, target), first_comers in reversed(self._arrivals):
            on_way[source] |= on_way[target] & first_comers
        return on_way

    @cached_property
    def loops(self) -> Counter[int]:
        """For each variant, how many more loops its ground has than the unedited book's. A new leak makes one."""
        passages: dict[frozenset[int], int] = defaultdict(int)
        for step, going in self._crossed.items():
            passages[frozenset(step)] |= going
        loops = tally(passages.values(), self._among)
        loops.subtract(tally(self.reached.values(), self._among))
        return loops

    def _flood(self, board: OpenBoard) -> None:
        variants, leaps = self._variants, grouped(self._forced)
        self.reached, self._crossed, self._arrivals = defaultdict(int), defaultdict(int), []
        allowed: dict[Step, int] = {}
        wave = {self._start: self._among}
        self.reached.update(wave)
        while wave:
            leaving, wave = wave, defaultdict(int)
            for source, mask in leaving.items():
                for target in dict.fromkeys([*variants.ways_from(source), *leaps.get(source, ())]):
                    step = source, target
                    if step not in allowed:
                        is_inside = target in variants.cells
                        allowed[step] = self._forced.get(step, 0) | (variants.may_try(board, step) if is_inside else 0)
                    if going := mask & allowed[step]:
                        self._crossed[step] |= going
                    if fresh := going & ~self.reached[target]:
                        self.reached[target] |= fresh
                        wave[target] |= fresh
                        self._arrivals.append((step, fresh))
