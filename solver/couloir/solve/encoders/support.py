"""Clauses that give every true atom a rule that derives it, with no atom resting on itself.

Cycles are excluded by vertex elimination (Rankooh and Rintanen, "Propositional Encodings of Acyclicity and
Reachability by Using Vertex Elimination", AAAI 2022): removing a vertex joins each arc into it to each arc out of
it, so any cycle shrinks to two opposite arcs, which a clause forbids. A derivation is acyclic, so none is lost.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from heapq import heapify, heappop, heappush

from couloir.base.graphs import strong_components
from couloir.solve.encoders.formula import TRUE, Formula
from couloir.solve.search.horn import GOAL

Bodies = Mapping[tuple[int, ...], int]  # each body, with the label that its rule needs


_LARGEST_PLAIN_CYCLE = 16


def supported(
    formula: Formula,
    rules: Mapping[int, Bodies],
    literal_of: Callable[[int], int],
    untangle: Callable[[list[int], Mapping[int, int]], None] | None = None,
) -> int:
    """The literal of GOAL. `literal_of` turns a label into a literal, and `untangle` takes over the large cycles."""
    components = strong_components([GOAL], lambda head: [atom for body in rules.get(head, ()) for atom in body])
    holds = {atom: formula.variable() for component in components for atom in component}
    for component in components:
        if untangle and len(component) > _LARGEST_PLAIN_CYCLE:
            untangle(component, holds)
            continue
        members = set(component)
        arcs: dict[tuple[int, int], int] = defaultdict(formula.variable)
        for head in component:
            reasons = []
            for body, label in rules.get(head, {}).items():
                reason = formula.variable()
                reasons.append(reason)
                needs = [literal_of(label), *(holds[atom] for atom in body)]
                needs += [arcs[head, atom] for atom in body if atom in members]
                formula.clauses += [[-reason, need] for need in needs if need != TRUE]
            formula.clauses.append([-holds[head], *reasons])
        if arcs:
            forbid_cycles(formula, arcs)
    return holds[GOAL]


def forbid_cycles(formula: Formula, given: Mapping[tuple[int, int], int]) -> None:
    """`given` has a literal for each arc. The vertex with the fewest arcs in times arcs out goes first."""
    outgoing: dict[int, dict[int, int]] = defaultdict(dict)
    incoming: dict[int, dict[int, int]] = defaultdict(dict)
    for (tail, tip), literal in given.items():
        outgoing[tail][tip] = incoming[tip][tail] = literal

    def cost(vertex: int) -> int:
        return len(incoming[vertex]) * len(outgoing[vertex])

    heap = [(cost(vertex), vertex) for vertex in list(outgoing)]
    heapify(heap)
    while heap:
        listed, vertex = heappop(heap)
        if listed != cost(vertex) or listed == 0:
            continue
        arriving, leaving = incoming.pop(vertex), outgoing.pop(vertex)
        for tail, first in arriving.items():
            del outgoing[tail][vertex]
            for tip, second in leaving.items():
                if tail != tip and tip not in outgoing[tail]:
                    outgoing[tail][tip] = incoming[tip][tail] = formula.variable()
                formula.clauses.append([-first, -second] if tail == tip else [-first, -second, outgoing[tail][tip]])
        for tip in leaving:
            del incoming[tip][vertex]
        for other in arriving.keys() | leaving.keys():
            heappush(heap, (cost(other), other))
