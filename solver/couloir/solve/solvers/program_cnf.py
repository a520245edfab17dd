"""A ground ASP program as a CNF, so that a SAT solver gets the very problem that clingo gets.

The program must be stratified above its choices. Each choice becomes an input, each atom a gate of a circuit over the
inputs, and each constraint a unit clause. The models of the CNF are then the answer sets.

Clark's completion would let the atoms of a positive loop support each other: a ring of cells would be "reached" from
nowhere. So each loop is solved for its least fixpoint. If no rule reads two atoms of the loop, as in reachability,
that is Gaussian elimination: an atom is replaced by its rules wherever it is read, and a rule that then reads its own
head is dropped. Any other loop is applied to itself once for each of its atoms, starting from false.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush

from couloir.base.errors import LimitReached
from couloir.base.graphs import closure, strong_components
from couloir.base.i18n import _
from couloir.rules.ground_program import Body, body_of

MOST_GATES = 4_000_000

_TRUE, _FALSE = 1, -1
_OUTSIDE = 0  # in place of an atom of a loop, for what comes into it


class _Gates:
    """A signal is the number of an input or an AND gate, or its negative. Constants are folded, and gates shared."""

    def __init__(self) -> None:
        self._operands: list[tuple[int, ...]] = [(), ()]
        self._known: dict[tuple[int, ...], int] = {}

    def input(self) -> int:
        self._operands.append(())
        return len(self._operands) - 1

    def all(self, signals: Iterable[int]) -> int:
        operands = set(signals)
        operands.discard(_TRUE)
        if _FALSE in operands:
            return _FALSE
        if len(operands) < 2:
            return operands.pop() if operands else _TRUE
        key = tuple(sorted(operands))
        gate = self._known.get(key)
        if gate is None:
            gate = self._known[key] = len(self._operands)
            self._operands.append(key)
            if gate > MOST_GATES:
                raise LimitReached(_("the formula grew past {most} gates").format(most=MOST_GATES))
        return gate

    def any(self, signals: Iterable[int]) -> int:
        return -self.all([-signal for signal in signals])

    def at_least(self, signals: Sequence[int], weights: Sequence[int], bound: int) -> int:
        """A decision diagram: after each signal, one gate for each total that the signals so far may have to reach."""
        wanted, rest = [{bound}], sum(weights)
        size = 0
        for weight in reversed(weights):
            rest -= weight
            wanted.append({need for total in wanted[-1] for need in (total, total - weight) if 0 < need <= rest})
            if (size := size + len(wanted[-1])) > MOST_GATES:
                raise LimitReached(_("the formula grew past {most} gates").format(most=MOST_GATES))
        reached: dict[int, int] = {}

        def reaches(total: int) -> int:
            return _TRUE if total <= 0 else reached.get(total, _FALSE)

        for signal, weight, totals in zip(signals, weights, reversed(wanted[:-1]), strict=True):
            reached = {each: self.any((reaches(each), self.all((signal, reaches(each - weight))))) for each in totals}
        return reaches(bound)

    def clauses(self, roots: Iterable[int]) -> tuple[list[list[int]], dict[int, int]]:
        """Tseitin's clauses for the gates that the roots read, and the literal of each signal among those."""
        used = sorted(closure([_TRUE, *map(abs, roots)], lambda gate: map(abs, self._operands[gate])))
        literal = {sign * gate: sign * variable for variable, gate in enumerate(used, 1) for sign in (1, -1)}
        clauses = [[literal[_TRUE]]]
        for gate in used:
            if operands := self._operands[gate]:
                clauses += [[literal[-gate], literal[operand]] for operand in operands]
                clauses.append([literal[gate], *[literal[-operand] for operand in operands]])
        return clauses, literal


class ProgramCnf:
    """`lines` are a program in clingo's aspif format. `shown` has the literal of each shown atom, by its text."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self._circuit = _Gates()
        self._rules: dict[int, list[tuple[Body, int]]] = defaultdict(list)  # each with its choice, or _TRUE
        self._signals: dict[int, int] = {}
        constraints, shown = self._read(lines)
        roots = [abs(literal) for body in (*constraints, *shown.values()) for literal in body.literals]
        for component in strong_components(roots, self._read_by):
            self._define(component)
        forbidden = [self._signal(body) for body in constraints]
        outputs = {text: self._signal(body) for text, body in shown.items()}
        self.clauses, literal = self._circuit.clauses([*forbidden, *outputs.values()])
        self.clauses += [[-literal[signal]] for signal in forbidden if signal != _FALSE]
        self.variables = len(literal) // 2
        self.shown = {text: literal[signal] for text, signal in outputs.items()}

    def _read(self, lines: Iterable[bytes]) -> tuple[list[Body], dict[str, Body]]:
        constraints, shown = [], {}
        for line in lines:
            if line.startswith(b"1 "):
                _rule, is_choice, count, *rest = map(int, line.split())
                assert is_choice or count <= 1, "a disjunction has no circuit"
                body = body_of(rest[count:])
                for head in rest[:count]:
                    self._rules[head].append((body, self._circuit.input() if is_choice else _TRUE))
                if not (count or is_choice):
                    constraints.append(body)
            elif line.startswith(b"4 "):
                _output, length, tail = line.split(b" ", 2)
                text, condition = tail[: int(length)], tail[int(length) :].split()[1:]
                shown[text.decode()] = Body(tuple(map(int, condition)))
        return constraints, shown

    def _read_by(self, atom: int) -> list[int]:
        return [abs(literal) for body, _choice in self._rules.get(atom, ()) for literal in body.literals]

    def _signal(self, body: Body) -> int:
        known = self._signals
        signals = [known[literal] if literal > 0 else -known[-literal] for literal in body.literals]
        return self._circuit.at_least(signals, body.weights, body.bound) if body.weights else self._circuit.all(signals)

    def _derived(self, atom: int) -> int:
        circuit = self._circuit
        return circuit.any([circuit.all((self._signal(body), choice)) for body, choice in self._rules.get(atom, ())])

    def _define(self, component: list[int]) -> None:
        if len(component) == 1:
            self._signals[component[0]] = _FALSE  # for a rule that reads its own head
            self._signals[component[0]] = self._derived(component[0])
            return
        inside = set(component)
        bodies = [body for atom in component for body, _choice in self._rules[atom]]
        assert not any(-literal in inside for body in bodies for literal in body.literals), "not stratified"
        if all(len(inside.intersection(body.literals)) <= (not body.weights) for body in bodies):
            self._eliminate(component)
            return
        self._signals.update(dict.fromkeys(component, _FALSE))
        for _round in component:
            for atom in component:
                self._signals[atom] = self._derived(atom)

    def _eliminate(self, loop: list[int]) -> None:
        """`ways[head][atom]` is the signal under which the atom gives the head. The cheapest atom goes first."""
        circuit = self._circuit
        ways: dict[int, dict[int, int]] = {atom: {} for atom in loop}
        readers: dict[int, set[int]] = defaultdict(set)

        def add(head: int, atom: int, signal: int) -> None:
            if atom != head and signal != _FALSE:
                ways[head][atom] = circuit.any((ways[head].get(atom, _FALSE), signal))
                readers[atom].add(head)

        self._signals.update(dict.fromkeys(loop, _TRUE))  # so that a body's signal is that of its other literals
        for head in loop:
            for body, choice in self._rules[head]:
                source = next((literal for literal in body.literals if literal in ways), _OUTSIDE)
                add(head, source, circuit.all((self._signal(body), choice)))

        def cost(atom: int) -> int:
            return len(ways[atom]) * len(readers[atom])

        heap = [(cost(atom), atom) for atom in loop]
        heapify(heap)
        gone: dict[int, dict[int, int]] = {}
        while heap:
            listed, atom = heappop(heap)
            if atom in gone or listed != cost(atom):
                continue
            gone[atom] = sources = ways[atom]
            for source in sources:
                readers[source].remove(atom)
            for reader in readers[atom]:
                onward = ways[reader].pop(atom)
                for source, signal in sources.items():
                    add(reader, source, circuit.all((signal, onward)))
            for other in (readers[atom] | sources.keys()) - {_OUTSIDE}:
                heappush(heap, (cost(other), other))
        # Each atom now reads only those that went after it.
        self._signals[_OUTSIDE] = _TRUE
        for atom, sources in reversed(gone.items()):
            terms = [circuit.all((self._signals[source], signal)) for source, signal in sources.items()]
            self._signals[atom] = circuit.any(terms)
