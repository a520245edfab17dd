"""Reachability by degree constraints: a unit of flow runs from the start to the goal.

A node has one used arc in and one out, or none. So the arcs that lead back from the goal can only end at the start.
Stray cycles may appear beside that path; they do no harm, and nothing forbids them.

A gate that a used arc needs gets a unit of flow of its own, from the start, and no two gates may wait for one another.
Sound, because a derivation reaches the goal and each gate by a simple path whose gates were all derived before.
"""

from collections import defaultdict
from itertools import combinations

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.solve.encoders.formula import Formula, solve
from couloir.solve.encoders.graph import Arc, arcs_of
from couloir.solve.encoders.query import Query, Reply
from couloir.solve.encoders.support import forbid_cycles
from couloir.solve.search.horn import GOAL, START

MOST_FLOW_VARIABLES = 1_000_000
_MOST_PAIRWISE = 5


def ask(query: Query) -> Reply:
    return solve(query, reachability)


def reachability(query: Query, formula: Formula) -> int:
    arcs = arcs_of(query.abstraction, formula.is_open)
    sinks = sorted({GOAL, *(gate for arc in arcs for gate in arc.gates)})
    if len(sinks) * len(arcs) > MOST_FLOW_VARIABLES:
        message = _("the weapons need {flows} flows over {moves} moves each, and the limit is {most} in all")
        raise LimitReached(message.format(flows=len(sinks), moves=len(arcs), most=MOST_FLOW_VARIABLES))
    fed = {sink: formula.variable() for sink in sinks}
    waits: dict[tuple[int, int], int] = defaultdict(formula.variable)
    for sink in sinks:
        usable = [arc for arc in arcs if sink not in arc.gates and (arc.target == sink or arc.target not in fed)]
        used = {arc: formula.variable() for arc in usable}
        _conserve(formula, used, sink, fed[sink])
        for arc, literal in used.items():
            needs = [waits[sink, gate] for gate in arc.gates]
            needs += [formula.is_open[arc.passage]] if arc.passage in formula.is_open else []
            formula.clauses += [[-literal, need] for need in needs]
    formula.clauses += [[-literal, fed[gate]] for (_sink, gate), literal in waits.items()]
    forbid_cycles(formula, waits)
    return fed[GOAL]


def _conserve(formula: Formula, used: dict[Arc, int], sink: int, fed: int) -> None:
    """The literal `fed` acts as one more arc, from the sink back to the start, so that all nodes are alike."""
    arriving: dict[int, list[int]] = defaultdict(list, {START: [fed]})
    leaving: dict[int, list[int]] = defaultdict(list, {sink: [fed]})
    for arc, literal in used.items():
        leaving[arc.source].append(literal)
        arriving[arc.target].append(literal)
    for node in sorted(arriving.keys() | leaving.keys()):
        on_path = formula.variable()
        for side in (arriving[node], leaving[node]):
            formula.clauses += [[-on_path, *side], *([-literal, on_path] for literal in side)]
            _at_most_one(formula, side)


def _at_most_one(formula: Formula, literals: list[int]) -> None:
    """By pairs. A long list is cut down first: a new variable stands for "one of these three"."""
    rest = list(literals)
    while len(rest) > _MOST_PAIRWISE:
        group = formula.variable()
        _at_most_one(formula, [rest.pop(), rest.pop(), rest.pop(), -group])
        rest.append(group)
    formula.clauses += [[-one, -other] for one, other in combinations(rest, 2)]
