"""A few pages of a book, ground once with some tiles left open, and evaluated for many variants at once.

Each atom of the ground program has a mask as its value: the variants in which it holds (see masks.py). So one pass over
the program gives the boards of all the variants. The pages keep their cells' numbers, and so their fluents' names.

This is the fast counterpart of `Game`. The two share the reader of atoms, the fixpoint and the counters' arithmetic,
and tests/diagnosis/test_variants_against_the_game.py holds the rest equal.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from couloir.diagnosis.masks import union
from couloir.game.atoms import MoveAtoms
from couloir.game.conditions import settle
from couloir.game.game import Game
from couloir.game.moves import Counter, Step
from couloir.rules.ground_program import ALWAYS, Program, ground_program
from couloir.rules.open_tiles import program, window_facts
from couloir.rules.rulebook import word_of

Edits = Mapping[int, str]  # by cell, the name of its new tile
Values = dict[int, int]  # by atom, the variants in which it holds
Counts = tuple[int, ...]


class StepEffects(NamedTuple):
    """What one step does, as masks. Whether its target is safe afterwards is left to the caller."""

    open: int  # some way leads there, and the step is not barred
    stealthy: int  # the target need not be safe
    gained: dict[str, int]  # by fluent
    lost: dict[str, int]

    def same_as(self, variant: int) -> int:
        """The variants that gain and lose just what this one does. It is given as a mask."""
        return ~union(~mask if mask & variant else mask for mask in (*self.gained.values(), *self.lost.values()))

    def after(self, fluents: frozenset[str], variant: int) -> frozenset[str]:
        """The fluents of one variant after the step. It is given as a mask."""
        kept = fluents.difference(name for name, mask in self.lost.items() if mask & variant)
        return kept.union(name for name, mask in self.gained.items() if mask & variant)


class Variants:
    """Variant number N has `edits[N]`. No edit may move the Entrance or the Exit.

    `carried` is the fluents that a walker brings along, which these cells may not declare themselves.
    """

    def __init__(self, game: Game, cells: Iterable[int], edits: Sequence[Edits], carried: int = 0) -> None:
        self.game = game
        self.everyone = (1 << len(edits)) - 1
        printed = _printed(game, edits)
        brought = game.conditions.names_of(carried & ~game.thresholds)
        facts = window_facts(game.book, game.rulebook, cells, printed) + "".join(f"fluent({name})." for name in brought)
        self.program = ground_program(game.rulebook, facts + program("open-tiles"))
        self._fluents = dict(self.program.shown.get("holds", ()))
        self.atoms = MoveAtoms(self.program)
        self._muted: Collection[str] = ()
        self._heeded: Mapping[int, int] = {}
        self.ways_from = cache(self.atoms.ways_from)
        self.threshold_names = frozenset(self.names(game.thresholds))
        self.counters = [self._with_largest_most(counter) for counter in game.counters]
        self._counter_index = {counter.name: index for index, counter in enumerate(self.counters)}
        self._readers = _readers(self.program)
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
        return [name for name in self.game.conditions.names_of(fluents) if name in self._fluents]

    def turning_fluents(self, cells: Collection[int]) -> set[str]:
        """Those that tell that a weapon which some edit prints has been taken, those that a step may lose again, and
        those gained by forcing a way onto one of `cells`, as by slaying."""
        by_arriving = {effect.fluent for effects in self.atoms.arrival_effects.values() for effect in effects}
        by_a_way = [(target, effect) for (_, target, _), each in self.atoms.way_effects.items() for effect in each]
        new_weapons = by_arriving.difference((effect.fluent for _, effect in by_a_way), self.game.conditions.names)
        return new_weapons.union(effect.fluent for target, effect in by_a_way if target in cells or not effect.gained)

    def mute(self, fluents: int, heeded: Mapping[int, int]) -> None:
        """From here on no step gains these fluents, except onto a cell of `heeded`, in the variants given for it."""
        self._muted, self._heeded = set(self.names(fluents)), heeded

    def holds(self, values: Values, literal: int) -> int:
        if literal == ALWAYS:
            return self.everyone
        return values.get(literal, 0) if literal > 0 else self.everyone ^ values.get(-literal, 0)

    def fluent(self, values: Values, name: str) -> int:
        return values.get(self._fluents[name], 0) if name in self._fluents else 0

    def boards(self, fluents: int) -> Values:
        """The boards when every variant has just these of the whole game's fluents."""
        held = dict.fromkeys(self.names(fluents), self.everyone)
        return self.changed(self.opening, dict.fromkeys(self.threshold_names, 0) | held)

    def changed(self, values: Values, fluents: Mapping[str, int]) -> Values:
        """The boards once these fluents hold in these variants. Only what depends on a change is worked out again."""
        inputs = {self._fluents[name]: mask for name, mask in fluents.items() if mask != self.fluent(values, name)}
        if not inputs:
            return values
        values = values.copy()
        values.update(inputs)
        queued = {stratum for atom in inputs for stratum in self._readers.get(atom, ())}
        heap = sorted(queued)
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
        return self.everyone & ~union(self.holds(values, literal) for literal in self.atoms.dangers.get(cell, ()))

    def step(self, values: Values, source: int, target: int) -> StepEffects:
        """A step that is not open has its effects all the same, for a caller who forces it."""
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
            if is_gain and fluent in self._muted:
                among &= self._heeded.get(target, 0)
            if fluent in self._fluents and (mask := self.holds(values, literal) & among):
                changes = gained if is_gain else lost
                changes[fluent] = changes.get(fluent, 0) | mask
        if (source, target) in self.atoms.barred:
            is_open &= ~self.holds(values, self.atoms.barred[source, target])
        # The walk ends on the Exit, so no step from there is open.
        return StepEffects(0 if source == self.game.ends[1] else is_open, stealthy, gained, lost)

    def fluents_after(self, values: Values, effects: StepEffects) -> dict[str, int]:
        """For each fluent that a step gains or loses, the variants in which it then holds."""
        return {
            name: self.fluent(values, name) & ~effects.lost.get(name, 0) | effects.gained.get(name, 0)
            for name in (*effects.lost, *effects.gained)
        }

    def affected(self, values: Values, effects: StepEffects) -> int:
        """The variants in which a step changes some fluent."""
        if not (effects.gained or effects.lost):  # as for nearly every step
            return 0
        return union(mask ^ self.fluent(values, name) for name, mask in self.fluents_after(values, effects).items())

    def pay(self, values: Values, step: Step, counts: Counts, mask: int) -> Iterator[tuple[Counts, int, int]]:
        """The variants of `mask`, grouped by what the step does to their counters: new counts, missing units, who."""
        if not counts:
            yield counts, 0, mask
            return
        # Each group has a bill: what it spends of each counter, and then what it gets back of each.
        groups = {(0,) * 2 * len(counts): mask}
        for name, amount, spent, literal in self.atoms.changes.get(step, ()):
            if (index := self._counter_index.get(word_of(name))) is not None:
                groups = _billed(groups, self.holds(values, literal), index if spent else len(counts) + index, amount)
        for bill, payers in groups.items():
            after = tuple(map(Counter.after, self.counters, counts, bill, bill[len(counts) :]))
            yield after, sum(max(0, spend - count) for count, spend in zip(counts, bill, strict=False)), payers

    def thresholds(self, counts: Counts) -> list[str]:
        """The fluents that hold because the counters have reached these amounts."""
        return self.names(self.game.state(0, counts).fluents) if self.game.thresholds else []

    def _settle(self, component: list[int], values: Values) -> None:
        if component[0] in self.program.rules:  # or else it is an input
            settle(self.program, component, values, self.everyone)

    def _with_largest_most(self, counter: Counter) -> Counter:
        """A counter's most may depend on the tiles, as food's does on the Rations. All variants get the largest."""
        declared = self.program.atoms("counter")
        mosts = [int(most) for (name, _start, most), _literal in declared if word_of(name) == counter.name]
        return counter._replace(most=max([counter.most, *mosts]))


def editors_of(edits: Sequence[Edits]) -> dict[int, int]:
    """For each edited cell, the variants that edit it."""
    editors: dict[int, int] = defaultdict(int)
    for index, each in enumerate(edits):
        for cell in each:
            editors[cell] |= 1 << index
    return editors


def _readers(program: Program) -> dict[int, list[int]]:
    """For each atom, the indices of the components whose rules read it."""
    readers = defaultdict(list)
    for stratum, component in enumerate(program.components):
        for atom in component:
            for body in program.rules.get(atom, ()):
                for literal in body.literals:
                    readers[abs(literal)].append(stratum)
    return readers


def _billed(groups: dict[Counts, int], charged: int, item: int, amount: int) -> dict[Counts, int]:
    """The groups, split up, once the variants `charged` have had an amount added to one item of their bill."""
    split: dict[Counts, int] = defaultdict(int)
    for bill, payers in groups.items():
        split[bill] |= payers & ~charged
        split[*bill[:item], bill[item] + amount, *bill[item + 1 :]] |= payers & charged
    return {bill: payers for bill, payers in split.items() if payers}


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
