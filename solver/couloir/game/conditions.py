"""Evaluating the ground program: each literal as a function of the fluents.

A set of fluents is an integer with one bit for each. Atoms are evaluated stratum by stratum to their least fixpoint,
which is the program's one stable model. (Clark's completion would be wrong here: contagion makes positive loops.)
Values are bit vectors, so one pass can evaluate a whole truth table and find which fluents really matter.

A condition can also be judged when some fluents are unknown. Two bits then go through the program together, "surely"
and "perhaps", and a negation swaps them: `not a` surely holds unless `a` perhaps does.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import product

from couloir.base.graphs import closure
from couloir.rules.ground_program import ALWAYS, Body, Program

_WIDEST_TABLE = 12

_Values = dict[int, int]

_NO, _PERHAPS, _YES = 0b00, 0b10, 0b11  # the high bit is "perhaps", and the low one "surely"
_SWAPPED = {_NO: 0b00, _PERHAPS: 0b01, _YES: 0b11}


def bits(mask: int) -> Iterator[int]:
    """Each set bit, as a mask of its own, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


def members(mask: int) -> Iterator[int]:
    """The position of each set bit, lowest first. Unlike `bits`, it stays quick on a long and dense mask."""
    digits = bin(mask)[:1:-1]
    index = digits.find("1")
    while index >= 0:
        yield index
        index = digits.find("1", index + 1)


def subsets(mask: int) -> Iterator[int]:
    """Each mask that lies inside this one, in the order of a truth table whose first column is the lowest bit."""
    return map(sum, product(*((0, bit) for bit in bits(mask))))


class Condition:
    """A test on the fluents that depends on none outside `reads`.

    `may_hold` and `must_hold` speak of all the states that agree with `fluents` outside `unknown`. The first may say
    yes when it holds in none of them, and the second no when it holds in all, but never the other way round.
    """

    __slots__ = ("_judge", "_judged", "_known", "reads")

    def __init__(self, reads: int, judge: Callable[[int, int], int]) -> None:
        self.reads = reads
        self._judge = judge
        self._known: dict[int, bool] = {}
        self._judged: dict[tuple[int, int], int] = {}

    def holds(self, fluents: int) -> bool:
        key = fluents & self.reads
        answer = self._known.get(key)
        if answer is None:
            answer = self._known[key] = self._judge(fluents, 0) == _YES
        return answer

    def may_hold(self, fluents: int, unknown: int) -> bool:
        return self.judge(fluents, unknown) != _NO

    def must_hold(self, fluents: int, unknown: int) -> bool:
        return self.judge(fluents, unknown) == _YES

    def judge(self, fluents: int, unknown: int) -> int:
        key = (fluents & self.reads & ~unknown, unknown & self.reads)
        answer = self._judged.get(key)
        if answer is None:
            answer = self._judged[key] = self._judge(fluents, unknown)
        return answer


TRUE = Condition(0, lambda _fluents, _unknown: _YES)
FALSE = Condition(0, lambda _fluents, _unknown: _NO)


def both(one: Condition, other: Condition) -> Condition:
    return Condition(one.reads | other.reads, lambda *state: one.judge(*state) & other.judge(*state))


def hopeful(reads: int, may_hold: Callable[[int, int], bool]) -> Condition:
    """The condition that holds wherever `may_hold(fluents, unknown)` says that it may."""
    return Condition(
        reads, lambda fluents, unknown: _NO if not may_hold(fluents, unknown) else _PERHAPS if unknown & reads else _YES
    )


class Conditions:
    def __init__(self, program: Program) -> None:
        self._program = program
        # Sorted, so that nothing downstream depends on the order in which clingo grounds.
        externals = sorted(program.shown.get("holds", ()))
        self.names = [name for name, _atom in externals]
        self.bit_of = {name: 1 << index for index, name in enumerate(self.names)}
        self._inputs = {atom: self.bit_of[name] for name, atom in externals}
        self._atom_of = {bit: atom for atom, bit in self._inputs.items()}
        self._stratum = {atom: index for index, component in enumerate(program.components) for atom in component}
        self._support = supports(program, self._inputs)
        self._tables: dict[int, _Values] = {}
        self._cache = {ALWAYS: TRUE}
        # Conditions that read many fluents mostly read the same atoms, so they share the work on one state.
        self._estimates: Callable[[int, int], tuple[_Values, _Values]] = lru_cache(32)(lambda *_state: ({}, {}))

    def __getitem__(self, literal: int) -> Condition:
        condition = self._cache.get(literal)
        if condition is None:
            condition = self._cache[literal] = self._condition(literal)
        return condition

    def name_of(self, fluent: int) -> str:
        return self.names[fluent.bit_length() - 1]

    def names_of(self, fluents: int) -> list[str]:
        return [self.names[index] for index in members(fluents)]

    def removal(self, cell: int) -> int:
        """The fluent that empties this cell, or 0 if nothing can."""
        return self.bit_of.get(f"removed({cell})", 0)

    def may_read(self, literal: int) -> int:
        """Every fluent that the literal's rules mention, however indirectly."""
        return self._support.get(abs(literal), 0)

    def model(self, fluents: int) -> Callable[[int], bool]:
        """A test of any literal, for one set of fluents."""
        values = {self._atom_of[bit]: 1 for bit in bits(fluents)}
        return lambda literal: literal == ALWAYS or self._value(literal, values, 1) == 1

    def _condition(self, literal: int) -> Condition:
        support = self._support.get(abs(literal), 0)
        if support.bit_count() > _WIDEST_TABLE:
            return Condition(support, lambda fluents, unknown: self._estimate(literal, fluents, unknown))
        inputs = list(bits(support))
        ones = (1 << (1 << len(inputs))) - 1
        # Column i of a truth table: runs of 2^i zeros and 2^i ones.
        columns = [ones // ((1 << (1 << index)) + 1) << (1 << index) for index in range(len(inputs))]
        if support not in self._tables:
            self._tables[support] = {self._atom_of[bit]: column for bit, column in zip(inputs, columns, strict=True)}
        table = self._value(literal, self._tables[support], ones)
        if table in (0, ones):
            return TRUE if table else FALSE
        essential = [
            (bit, column)
            for index, (bit, column) in enumerate(zip(inputs, columns, strict=True))
            if (table & column) >> (1 << index) != table & ~column
        ]

        def judge(fluents: int, unknown: int) -> int:
            rows = ones
            for bit, column in essential:
                if not unknown & bit:
                    rows &= column if fluents & bit else ~column
            return _YES if table & rows == rows else _PERHAPS if table & rows else _NO

        return Condition(sum(bit for bit, _column in essential), judge)

    def _estimate(self, literal: int, fluents: int, unknown: int) -> int:
        values, swapped = self._estimates(fluents, unknown)
        for component in self._missing(abs(literal), values):
            if bit := self._inputs.get(component[0]):
                values[component[0]] = _PERHAPS if unknown & bit else _YES if fluents & bit else _NO
            else:
                settle(self._program, component, values, _YES, swapped)
            for atom in component:
                swapped[atom] = _SWAPPED[values[atom]]
        return values[literal] if literal > 0 else _YES ^ swapped[-literal]

    def _read_by(self, atom: int) -> list[int]:
        return [abs(literal) for body in self._program.rules.get(atom, ()) for literal in body.literals]

    def _value(self, literal: int, values: _Values, ones: int) -> int:
        """Evaluate as much of the program as the literal needs, adding to `values`."""
        atom = abs(literal)
        for component in self._missing(atom, values):
            settle(self._program, component, values, ones)
        return values.get(atom, 0) if literal > 0 else ones ^ values.get(atom, 0)

    def _missing(self, atom: int, values: _Values) -> list[list[int]]:
        """The components that the atom needs and `values` lacks, each after those that it reads."""
        if atom in values or atom not in self._stratum:
            return []
        missing = closure([atom], lambda each: [other for other in self._read_by(each) if other not in values])
        return [self._program.components[stratum] for stratum in sorted({self._stratum[each] for each in missing})]


def supports(program: Program, masks: Mapping[int, int]) -> dict[int, int]:
    """For each atom, the union of the masks of the atoms that it depends on, itself included. Zeros are left out."""
    found = dict(masks)
    for component in program.components:
        mask = 0
        for atom in component:
            mask |= found.get(atom, 0)
            for body in program.rules.get(atom, ()):
                for literal in body.literals:
                    mask |= found.get(abs(literal), 0)
        if mask:
            found.update(dict.fromkeys(component, mask))
    return found


def settle(program: Program, component: list[int], values: _Values, ones: int, negated: _Values | None = None) -> None:
    """Put the least fixpoint of one component into `values`, which has those of the components before it.

    A value has one bit for each of several boards, and `ones` has them all. An atom under `not` is looked up in
    `negated`, if that is given.
    """
    negated = values if negated is None else negated
    if len(component) == 1:  # as nearly all are, and one pass is enough for it
        value = values[component[0]] = 0
        for body in program.rules.get(component[0], ()):
            value |= _body_value(body, values, negated, ones)
        values[component[0]] = value
        return
    readers: dict[int, list[int]] = {}
    for atom in component:
        values[atom] = 0
        for body in program.rules.get(atom, ()):
            for literal in body.literals:
                readers.setdefault(literal, []).append(atom)
    pending = list(component)
    while pending:
        atom = pending.pop()
        value = 0
        for body in program.rules.get(atom, ()):
            value |= _body_value(body, values, negated, ones)
        if value != values[atom]:
            values[atom] = value
            pending += readers.get(atom, ())


def _body_value(body: Body, values: _Values, negated: _Values, ones: int) -> int:
    if not body.weights:
        for literal in body.literals:
            ones &= values[literal] if literal > 0 else ~negated[-literal]
        return ones
    vectors = [values[literal] if literal > 0 else ones ^ negated[-literal] for literal in body.literals]
    sums = {min(0, body.bound): ones}  # for each total so far, capped at the bound, the rows that have it
    for vector, weight in zip(vectors, body.weights, strict=True):
        earlier, sums = sums, {}
        for total, rows in earlier.items():
            for reached, share in ((total, rows & ~vector), (min(total + weight, body.bound), rows & vector)):
                if share:
                    sums[reached] = sums.get(reached, 0) | share
    return sums.get(body.bound, 0)
