"""The merged Horn rules seen as a directed graph, for the encodings that think in paths.

A rule is an arc from its source to its head. Its gates are nodes too, which no arc leaves.
"""

from collections.abc import Container
from typing import NamedTuple

from couloir.solve.encoders.merging import merged_rules
from couloir.solve.search.abstraction import Abstraction
from couloir.solve.search.horn import START


class Arc(NamedTuple):
    source: int
    target: int
    gates: tuple[int, ...]  # nodes that must have been reached first
    passage: int  # FREE unless it can be closed


def arcs_of(abstraction: Abstraction, closable: Container[int]) -> list[Arc]:
    nodes, arcs = abstraction.nodes, []
    for head, body, passage in merged_rules(abstraction.horn, closable):
        source = next((atom for atom in body if nodes[atom]), START)
        arcs.append(Arc(source, head, tuple([atom for atom in body if not nodes[atom]]), passage))
    return arcs
