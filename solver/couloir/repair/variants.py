"""A few pages of a book, ground once with some tiles left open, and evaluated for many variants at once.

A mask is an integer with one bit for each variant. Each atom of the ground program has a mask as its value, so one
pass over the program gives the boards of all the variants. The pages keep their cells' numbers, and so their fluents.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from couloir.asp.open_tiles import program, window_facts
from couloir.asp.program import ALWAYS, ground_program
from couloir.asp.rulebook import word_of
from couloir.game.conditions import bits, body_value
from couloir.game.game import Game
from couloir.game.moves import Counter
from couloir.repair.masks import union

Edits = Mapping[int, str]  # by cell, the name of its new tile
Values = dict[int, int]  # by atom, the variants in which it holds
Counts = tuple[int, ...]


class Crossing(NamedTuple):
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
        facts = window_facts(game, pages, printed) + "".join(f"fluent({name})." for name in brought)
        self.program = ground_program(game.rulebook, facts + program("open-tiles"))
        self._fluents = dict(self.program.shown.get("holds", ()))
        self._index_moves()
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
        return self.everyone & ~self._any(values, self.dangers.get(cell, ()))

    def cross(self, values: Values, source: int, target: int) -> Crossing:
        is_open = stealthy = 0
        effects = [(effect, self.everyone) for effect in self.effects.get((target,), ())]
        for way, literal in self.moves[source].get(target, ()):
            mask = self.holds(values, literal)
            is_open |= mask
            stealthy |= mask if way in self._stealthy else 0
            effects += [(effect, mask) for effect in self.effects.get((source, target, way), ())]
        gained: dict[str, int] = {}
        lost: dict[str, int] = {}
        for (fluent, is_gain, literal), among in effects:
            if mask := self.holds(values, literal) & among:
                changes = gained if is_gain else lost
                changes[fluent] = changes.get(fluent, 0) | mask
        is_open &= ~self._any(values, self._barred.get((source, target), ()))
        return Crossing(is_open, stealthy, gained, lost)

    def pay(
        self, values: Values, step: tuple[int, int], counts: Counts, mask: int
    ) -> Iterator[tuple[Counts, int, int]]:
        """The variants of `mask`, split by what the step does to the counters: new counts, what is short, and who."""
        shares = {((0,) * len(counts), (0,) * len(counts)): mask}
        for index, amount, spent, literal in self._changes.get(step, ()):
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
            left = [count - spend for count, spend in zip(counts, spends, strict=True)]
            refilled = zip(self.counters, left, refills, strict=True)
            after = tuple(min(counter.most, max(0, count) + refill) for counter, count, refill in refilled)
            yield after, sum(-count for count in left if count < 0), share

    def thresholds(self, counts: Counts) -> list[str]:
        return self.names(self.game.state(0, counts).fluents) if self.game.thresholds else []

    def _any(self, values: Values, literals: Sequence[int]) -> int:
        return union(self.holds(values, literal) for literal in literals)

    def _settle(self, component: list[int], values: Values) -> None:
        rules, everyone = self.program.rules, self.everyone
        if component[0] not in rules:
            return
        for atom in component:
            values[atom] = 0
        growing = True
        while growing:
            growing = False
            for atom in component:
                value = 0
                for body in rules[atom]:
                    if body.weights:
                        value |= body_value(body, values, everyone)
                        continue
                    mask = everyone
                    for literal in body.literals:
                        mask &= values[literal] if literal > 0 else ~values[-literal]
                    value |= mask
                if value != values[atom]:
                    values[atom] = value
                    growing = len(component) > 1

    def _index_program(self) -> None:
        self._readers: dict[int, list[int]] = defaultdict(list)
        for stratum, component in enumerate(self.program.components):
            for atom in component:
                for body in self.program.rules.get(atom, ()):
                    for literal in body.literals:
                        self._readers[abs(literal)].append(stratum)

    def _index_moves(self) -> None:
        atoms = self.program.atoms
        self.moves: dict[int, dict[int, list[tuple[str, int]]]] = defaultdict(dict)
        for (source, target, way), literal in atoms("move"):
            self.moves[int(source)].setdefault(int(target), []).append((way, literal))
        self._stealthy = {way for (way,), _literal in atoms("stealthy")}
        self._barred = {(int(source), int(target)): [literal] for (source, target), literal in atoms("barred")}
        self.dangers: dict[int, list[int]] = defaultdict(list)
        for (cell,), literal in atoms("blocked") + atoms("deadly"):
            self.dangers[int(cell)].append(literal)
        # By target for any arrival, or by source, target and way.
        self.effects: dict[tuple[int | str, ...], list[tuple[str, bool, int]]] = defaultdict(list)
        for predicate in ("gains", "loses"):
            for (*place, fluent), literal in atoms(predicate):
                if fluent in self._fluents:
                    self.effects[(*map(int, place[:2]), *place[2:])].append((fluent, predicate == "gains", literal))
        self.counters = [self._roomiest(counter) for counter in self.game.counters]
        index_of = {counter.name: index for index, counter in enumerate(self.counters)}
        self._changes = defaultdict(list)
        for predicate in ("spends", "refills"):
            for (source, target, name, amount), literal in atoms(predicate):
                if word_of(name) in index_of:
                    change = (index_of[word_of(name)], int(amount), predicate == "spends", literal)
                    self._changes[int(source), int(target)].append(change)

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
