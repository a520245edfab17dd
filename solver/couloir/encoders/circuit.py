"""Reachability as a monotone circuit over the trace's passages.

An atom is eliminated by putting each of its definitions in place of each of its uses, as in Gaussian elimination.
The labels of the two rules meet in an AND gate, and rules that become equal share an OR gate. A rule with its head in
its body derives nothing new and is dropped, which is how cycles vanish. Each step keeps the least model on the other
atoms, for every choice of open passages. A corridor vanishes entirely; atoms that would multiply the rules are kept,
and left to `support` and `loops`.
"""

from collections import defaultdict
from heapq import heapify, heappop, heappush

from couloir.encoders.formula import TRUE, Formula, solve
from couloir.encoders.loops import Loops
from couloir.encoders.merging import merged_rules
from couloir.encoders.query import Query, Reply
from couloir.encoders.support import supported
from couloir.search.horn import GOAL

_MOST_GROWTH = 16  # in rules, for one atom

_Body = tuple[int, ...]


def ask(query: Query) -> Reply:
    return solve(query, reachability)


def reachability(query: Query, formula: Formula) -> int:
    circuit = _Circuit(formula)
    system = _System(circuit)
    for head, body, passage in merged_rules(query.abstraction.horn, formula.is_open):
        system.add(head, body, formula.is_open.get(passage, TRUE))
    system.eliminate()
    loops = Loops(formula, system.rules, circuit.literal, circuit.failing)
    return supported(formula, system.rules, circuit.literal, loops.untangle)


class _Circuit:
    """A label is TRUE, a passage's variable, or a gate, numbered downward from -1."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._gates: list[tuple[bool, int, int]] = []
        self._literals: dict[int, int] = {}
        self._failing: dict[int, int] = {TRUE: 0}

    def both(self, one: int, other: int) -> int:
        if not (one and other) or one == other:  # TRUE is 0
            return one or other
        self._gates.append((True, one, other))
        return -len(self._gates)

    def either(self, one: int, other: int) -> int:
        if not (one and other) or one == other:  # TRUE is 0
            return one and other
        self._gates.append((False, one, other))
        return -len(self._gates)

    def literal(self, label: int) -> int:
        """Only gates that are asked for get clauses. The circuit is monotone, so "gate implies inputs" is enough."""
        pending: list[int] = []
        literal = self._named(label, pending)
        while pending:
            gate = pending.pop()
            is_and, one, other = self._gates[-gate - 1]
            output, first, second = -self._literals[gate], self._named(one, pending), self._named(other, pending)
            self._formula.clauses += [[output, first], [output, second]] if is_and else [[output, first, second]]
        return literal

    def failing(self, label: int) -> int:
        """The passages, as a bit mask, whose closing alone makes the label false."""
        known = self._failing
        pending = [label]
        while label not in known:
            top = pending[-1]
            if top > 0:
                return 1 << top - 1
            is_and, *inputs = self._gates[-top - 1]
            if unknown := [each for each in inputs if each < 0 and each not in known]:
                pending += unknown
            else:
                one, other = (1 << each - 1 if each > 0 else known[each] for each in inputs)
                known[pending.pop()] = one | other if is_and else one & other
        return known[label]

    def _named(self, label: int, pending: list[int]) -> int:
        if label < 0 and label not in self._literals:
            self._literals[label] = self._formula.variable()
            pending.append(label)
        return self._literals[label] if label < 0 else label


class _System:
    def __init__(self, circuit: _Circuit) -> None:
        self._circuit = circuit
        self.rules: dict[int, dict[_Body, int]] = defaultdict(dict)
        self._uses: dict[int, dict[tuple[int, _Body], None]] = defaultdict(dict)

    def add(self, head: int, body: _Body, label: int) -> None:
        bodies = self.rules[head]
        if body in bodies:
            bodies[body] = self._circuit.either(bodies[body], label)
        else:
            bodies[body] = label
            for atom in body:
                self._uses[atom][head, body] = None

    def eliminate(self) -> None:
        """The atom that adds the fewest rules goes first."""
        heap = [(self._growth(atom), atom) for atom in sorted({*self.rules, *self._uses} - {GOAL})]
        heapify(heap)
        listed = {atom: growth for growth, atom in heap}
        while heap and heap[0][0] <= _MOST_GROWTH:
            growth, atom = heappop(heap)
            if listed.get(atom) != growth:
                continue
            del listed[atom]
            for other in self._substitute(atom):
                if other in listed and listed[other] != (growth := self._growth(other)):
                    listed[other] = growth
                    heappush(heap, (growth, other))

    def _growth(self, atom: int) -> int:
        definitions, uses = len(self.rules[atom]), len(self._uses[atom])
        return definitions * uses - definitions - uses

    def _substitute(self, atom: int) -> list[int]:
        """Eliminate the atom, and return its neighbours."""
        definitions, uses = self.rules.pop(atom), self._uses.pop(atom)
        neighbours: list[int] = []
        for body in definitions:
            neighbours += body
            for other in body:
                del self._uses[other][atom, body]
        for head, body in uses:
            label = self.rules[head].pop(body)
            rest = [other for other in body if other != atom] if len(body) > 1 else []
            neighbours += (head, *rest)
            for other in rest:
                del self._uses[other][head, body]
            for inner, inner_label in definitions.items():
                if head not in inner:
                    joined = tuple(sorted({*rest, *inner})) if rest else inner
                    self.add(head, joined, self._circuit.both(label, inner_label))
        return neighbours
