"""Reachability as a monotone circuit over the trace's passages.

An atom is eliminated by putting each of its definitions in place of each of its uses, as in Gaussian elimination.
The labels of the two rules meet in an AND gate, and rules that become equal share an OR gate. A rule with its head in
its body derives nothing new and is dropped, which is how cycles vanish. Each step keeps the least model on the other
atoms, for every choice of open passages. A corridor vanishes entirely; atoms that would multiply the rules are kept,
and left to `support` and `loops`.
"""

from collections import defaultdict
from heapq import heapify, heappop, heappush

from couloir.solve.encoders.formula import TRUE, Formula, solve
from couloir.solve.encoders.loops import Loops
from couloir.solve.encoders.merging import merged_rules
from couloir.solve.encoders.query import Query, Reply
from couloir.solve.encoders.support import supported
from couloir.solve.search.horn import GOAL

_MOST_GROWTH = 16  # in rules, for one atom

_Body = tuple[int, ...]


def ask(query: Query) -> Reply:
    return solve(query, reachability, shallow=True)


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
        self._readers: dict[int, int] = defaultdict(int)
        self._literals: dict[int, int] = {}
        self._failing: dict[int, int] = {TRUE: 0}

    def both(self, one: int, other: int) -> int:
        if not (one and other) or one == other:  # TRUE is 0
            return one or other
        return self._gate(True, one, other)

    def either(self, one: int, other: int) -> int:
        if not (one and other) or one == other:
            return one and other
        return self._gate(False, one, other)

    def _gate(self, is_and: bool, one: int, other: int) -> int:
        self._gates.append((is_and, one, other))
        self._readers[one] += 1
        self._readers[other] += 1
        return -len(self._gates)

    def literal(self, label: int) -> int:
        """Only gates that are asked for get clauses. The circuit is monotone, so "gate implies inputs" is enough."""
        pending: list[int] = []
        literal = self._named(label, pending)
        while pending:
            gate = pending.pop()
            output, inputs = -self._literals[gate], [self._named(each, pending) for each in self._inputs(gate)]
            is_and = self._gates[-gate - 1][0]
            self._formula.clauses += [[output, each] for each in inputs] if is_and else [[output, *inputs]]
        return literal

    def _inputs(self, gate: int) -> list[int]:
        """With those of the gates of the same kind that feed nothing else, so that a whole corridor is one gate."""
        is_and, *pending = self._gates[-gate - 1]
        inputs = []
        while pending:
            label = pending.pop()
            if label < 0 and self._readers[label] == 1 and self._gates[-label - 1][0] == is_and:
                pending += self._gates[-label - 1][1:]
            else:
                inputs.append(label)
        return list(dict.fromkeys(inputs))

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
