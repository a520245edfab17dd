"""The Horn rules of a query, with the atoms that always follow from one another made one.

Only passages of the trace can be closed. So atoms joined both ways by other passages are reached together, whatever
the solver chooses. Merging them erases rooms and side loops, and changes no answer.
"""

from collections.abc import Container
from typing import NamedTuple

from couloir.base.graphs import grouped, strong_components
from couloir.game.game import FREE
from couloir.solve.search.horn import GOAL, START, Horn


class Definition(NamedTuple):
    """`head` follows from all of `body`, which is sorted, if the passage is open. A FREE one always is."""

    head: int
    body: tuple[int, ...]
    passage: int


def merged_rules(horn: Horn, trace: Container[int]) -> list[Definition]:
    """START holds from the outset, so it is in no head and no body."""
    always = grouped((rule.source, rule.head) for rule in horn.rules if not rule.gates and rule.passage not in trace)
    leader = list(range(horn.size))
    for component in strong_components(list(always), lambda atom: always.get(atom, ())):
        first = min(component)
        for atom in component:
            leader[atom] = first
    assert leader[GOAL] == GOAL
    definitions: dict[Definition, None] = {}
    for head, source, gates, passage in horn.rules:
        head, source = leader[head], leader[source]
        body: tuple[int, ...] = () if source == START else (source,)
        if gates:
            body = tuple(sorted({*body, *gates}))
        if head != START and head not in body:
            definitions[Definition(head, body, passage if passage in trace else FREE)] = None
    return list(definitions)
