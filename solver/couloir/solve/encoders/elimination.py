"""Reachability by support and acyclicity, with nothing substituted first.

Every atom of the merged rules gets a variable and must have a rule that derives it. Vertex elimination then forbids
cycles among those reasons (see `support`). Sound, because a derivation gives each of its atoms one reason, and has no
cycle. A gate is an atom like any other.
"""

from collections import defaultdict

from couloir.solve.encoders.formula import TRUE, Formula, solve
from couloir.solve.encoders.merging import merged_rules
from couloir.solve.encoders.query import Query, Reply
from couloir.solve.encoders.support import supported


def ask(query: Query) -> Reply:
    return solve(query, reachability)


def reachability(query: Query, formula: Formula) -> int:
    rules: dict[int, dict[tuple[int, ...], int]] = defaultdict(dict)
    for head, body, passage in merged_rules(query.abstraction.horn, formula.is_open):
        literal = formula.is_open.get(passage, TRUE)
        rules[head][body] = _either(formula, rules[head][body], literal) if body in rules[head] else literal
    return supported(formula, rules, lambda literal: literal)


def _either(formula: Formula, one: int, other: int) -> int:
    """For two passages that join the same atoms."""
    if TRUE in (one, other):
        return TRUE
    either = formula.variable()
    formula.clauses.append([-either, one, other])
    return either
