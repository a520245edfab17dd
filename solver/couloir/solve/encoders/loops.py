"""Loop formulas for a tangle: a large cycle of atoms, where acyclicity clauses leave the solver lost.

For any set U of atoms, one of them can be derived only if some rule leads into U from outside it (Lin and Zhao,
"ASSAT", 2004). That holds whatever U is, so choosing the sets badly could never give a wrong "no". They are chosen by
closing each passage in turn, all at once in bit vectors, and taking the atoms of the tangle that no longer follow.
With those, a model can close a passage only if that passage alone can be closed.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from functools import cached_property

from couloir.game.conditions import members
from couloir.solve.encoders.formula import TRUE, Formula
from couloir.solve.encoders.support import Bodies


class Loops:
    """A case is the closing of one passage, and `failing` gives the cases in which a label is false, as a bit mask."""

    def __init__(
        self,
        formula: Formula,
        rules: Mapping[int, Bodies],
        literal_of: Callable[[int], int],
        failing: Callable[[int], int],
    ) -> None:
        self._formula, self._rules, self._literal_of, self._failing = formula, rules, literal_of, failing
        self._all_cases = (1 << len(formula.is_open)) - 1

    def untangle(self, tangle: list[int], holds: Mapping[int, int]) -> None:
        """Add the clauses for those of the tangle's atoms that the rest of the formula reads."""
        inside = set(tangle)
        rules = [(head, body, label) for head in tangle for body, label in self._rules[head].items()]
        entries = self._entries(tangle, rules)
        reasons: dict[int, int] = {}
        for output in tangle:
            if all(reader in inside for reader in self._readers[output]):
                continue
            lost = self._lost[output]
            for ways_in in dict.fromkeys(tuple(found) for case, found in entries.items() if lost >> case & 1):
                for index in ways_in:
                    if index not in reasons:
                        _head, body, label = rules[index]
                        reasons[index] = self._formula.variable()
                        needs = [self._literal_of(label), *(holds[atom] for atom in body if atom not in inside)]
                        self._formula.clauses += [[-reasons[index], need] for need in needs if need != TRUE]
                self._formula.clauses.append([-holds[output], *(reasons[index] for index in ways_in)])

    def _entries(self, tangle: list[int], rules: list[tuple[int, tuple[int, ...], int]]) -> dict[int, list[int]]:
        """For each case that loses part of the tangle, the rules that lead into that part."""
        inside = set(tangle)
        all_lost, any_lost = self._all_cases, 0
        for atom in tangle:
            all_lost &= self._lost[atom]
            any_lost |= self._lost[atom]
        cases = any_lost & ~all_lost | all_lost & -all_lost  # those that lose everything are alike, so one will do
        entries: dict[int, list[int]] = {case: [] for case in members(cases)}
        for index, (head, body, _label) in enumerate(rules):
            leads_in = cases & self._lost[head]
            for atom in inside.intersection(body):
                leads_in &= ~self._lost[atom]
            for case in members(leads_in):
                entries[case].append(index)
        return entries

    @cached_property
    def _readers(self) -> Mapping[int, list[int]]:
        readers = defaultdict(list)
        for head, bodies in self._rules.items():
            for atom in dict.fromkeys(atom for body in bodies for atom in body):
                readers[atom].append(head)
        return readers

    @cached_property
    def _lost(self) -> Mapping[int, int]:
        """For each atom, the cases in which it does not follow."""
        lost: dict[int, int] = defaultdict(lambda: self._all_cases)
        pending = deque(sorted(self._rules))
        queued = set(pending)
        while pending:
            head = pending.popleft()
            queued.remove(head)
            cases = lost[head]
            for body, label in self._rules[head].items():
                fails = self._failing(label)
                for atom in body:
                    fails |= lost[atom]
                cases &= fails
            if cases != lost[head]:
                lost[head] = cases
                pending += [reader for reader in self._readers[head] if reader not in queued]
                queued.update(self._readers[head])
        return lost
