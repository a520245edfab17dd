"""A few pages of a book, ground once with some tiles left open, and evaluated for many variants at once.

A mask is an integer with one bit for each variant. Each atom of the ground program has a mask as its value, so one
pass over the program gives the boards of all the variants. The pages keep their cells' numbers, and so their fluents.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from couloir.asp.open_tiles import program, window_facts
from couloir.asp.program import ALWAYS, ground_program
from couloir.asp.rulebook import word_of
from couloir.game.atoms import MoveAtoms
from couloir.game.conditions import bits, settle
from couloir.game.game import Game
from couloir.game.moves import Counter
from couloir.repair.masks import union

Edits = Mapping[int, str]  # by cell, the name of its new tile
Values = dict[int, int]  # by atom, the variants in which it holds
Counts = tuple[int, ...]


class StepEffects(NamedTuple):
    """What one move does in each variant. Whether the target is safe afterwards is left to the caller."""

    open: int
    stealthy: int
    gained: dict[str, int]
    lost: dict[str, int]


class Variants:
    """`carried` is the fluents that a walker brings along, which the pages may not declare themselves."""

    def __init__(self, game: Game, pages: range, edits: Sequence[Edits], carried: int = 0) -> None:
        self.game = game
        self.everyone = (1 << len(edits)) - 1
        printed = _printed(game, edits)
        brought = (name for name, bit in game.conditions.bit_of.items() if bit & carried & ~game.thresholds)
        facts = window_facts(game.book, game.rulebook, pages, printed) + "".join(f"fluent({name})." for name in brought)
        self.program = ground_program(game.rulebook, facts + program("open-tiles"))
        self._fluents = dict(self.program.shown.get("holds", ()))
        self.atoms = MoveAtoms(self.program)
        self.ways_from = cache(self.atoms.ways_from)
        self.counters = [self._roomiest(counter) for counter in game.counters]
        self._counter_index = {counter.name: index for index, counter in enumerate(self.counters)}
        self._index_program()
        values: Values = defaultdict(int)
        for (cell, term), literal in self.program.atoms("printed"):
            values[literal] = printed[int(cell)][term]
        for name in self.names(game.opening.fluents):
            values[self._fluents[name]] = self.everyone
        for component in self.program.components:
            self._settle(component, values)
        self.opening = values

    def names(self, fluents: int) -> list[str]:
        """Those of the whole game's fluents that exist on these pages."""
        names = (self.game.conditions.names[bit.bit_length() - 1] for bit in bits(fluents))
        return [name for name in names if name in self._fluents]

    def holds(self, values: Values, literal: int) -> int:
        if literal == ALWAYS:
            return self.everyone
        return values.get(literal, 0) if literal > 0 else self.everyone ^ values.get(-literal, 0)

    def fluent(self, values: Values, name: str) -> int:
        return values.get(self._fluents[name], 0) if name in self._fluents else 0

    def changed(self, values: Values, fluents: Mapping[str, int]) -> Values:
        """The boards once these fluents hold in these variants. Only what depends on a change is worked out again."""
        inputs = {self._fluents[name]: mask for name, mask in fluents.items() if mask != self.fluent(values, name)}
        if not inputs:
            return values
        values = values.copy()
        values.update(inputs)
        queued = {stratum for atom in inputs for stratum in self._readers.get(atom, ())}
        heap = list(queued)
        heapify(heap)
        while heap:
            component = self.program.components[heappop(heap)]
            before = [values[atom] for atom in component]
            self._settle(component, values)
            for atom, old in zip(component, before, strict=True):
                for stratum in self._readers.get(atom, ()) if values[atom] != old else ():
                    if stratum not in queued:
                        queued.add(stratum)
                        heappush(heap, stratum)
        return values

    def safe(self, values: Values, cell: int) -> int:
        return self.everyone & ~self._any(values, self.atoms.dangers.get(cell, ()))

    def cross(self, values: Values, source: int, target: int) -> StepEffects:
        is_open = stealthy = 0
        effects = [(effect, self.everyone) for effect in self.atoms.arrival_effects.get(target, ())]
        for way, literal in self.ways_from(source).get(target, ()):
            mask = self.holds(values, literal)
            is_open |= mask
            stealthy |= mask if way in self.atoms.stealthy else 0
            effects += [(effect, mask) for effect in self.atoms.way_effects.get((source, target, way), ())]
        gained: dict[str, int] = {}
        lost: dict[str, int] = {}
        for (fluent, is_gain, literal), among in effects:
            if fluent in self._fluents and (mask := self.holds(values, literal) & among):
                changes = gained if is_gain else lost
                changes[fluent] = changes.get(fluent, 0) | mask
        if (source, target) in self.atoms.barred:
            is_open &= ~self.holds(values, self.atoms.barred[source, target])
        return StepEffects(is_open, stealthy, gained, lost)

    def pay(
        self, values: Values, step: tuple[int, int], counts: Counts, mask: int
    ) -> Iterator[tuple[Counts, int, int]]:
        """The variants of `mask`, split by what the step does to the counters: new counts, what is short, and who."""
        shares = {((0,) * len(counts), (0,) * len(counts)): mask}
        for name, amount, spent, literal in self.atoms.changes.get(step, ()):
            if (index := self._counter_index.get(word_of(name))) is None:
                continue
            charged = self.holds(values, literal)
            earlier, shares = shares, defaultdict(int)
            for sums, share in earlier.items():
                side = sums[not spent]
                more = (*side[:index], side[index] + amount, *side[index + 1 :])
                for key, part in (
                    (sums, share & ~charged),
                    ((more, sums[1]) if spent else (sums[0], more), share & charged),
                ):
                    if part:
                        shares[key] |= part
        for (spends, refills), share in shares.items():
            after = tuple(map(Counter.after, self.counters, counts, spends, refills))
            yield after, sum(max(0, spend - count) for count, spend in zip(counts, spends, strict=True)), share

    def thresholds(self, counts: Counts) -> list[str]:
        return self.names(self.game.state(0, counts).fluents) if self.game.thresholds else []

    def _any(self, values: Values, literals: Sequence[int]) -> int:
        return union(self.holds(values, literal) for literal in literals)

    def _settle(self, component: list[int], values: Values) -> None:
        if component[0] in self.program.rules:  # or else it is an input
            settle(self.program, component, values, self.everyone)

    def _index_program(self) -> None:
        self._readers: dict[int, list[int]] = defaultdict(list)
        for stratum, component in enumerate(self.program.components):
            for atom in component:
                for body in self.program.rules.get(atom, ()):
                    for literal in body.literals:
                        self._readers[abs(literal)].append(stratum)

    def _roomiest(self, counter: Counter) -> Counter:
        """A counter's most may depend on the tiles. All the variants get the largest."""
        declared = self.program.atoms("counter")
        mosts = [int(most) for (name, _start, most), _literal in declared if word_of(name) == counter.name]
        return counter._replace(most=max([counter.most, *mosts]))


def _printed(game: Game, edits: Sequence[Edits]) -> dict[int, dict[str, int]]:
    """For each open cell and each kind, the variants that print it there."""
    tiles = game.rulebook.tiles
    printed: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for index, variant in enumerate(edits):
        for cell, tile in variant.items():
            printed[cell][tiles[tile].term] |= 1 << index
    for cell, kinds in printed.items():
        untouched = (1 << len(edits)) - 1 - sum(kinds.values())
        kinds[tiles[game.book.tile(game.strip.cell(cell))].term] |= untouched
    return printed
