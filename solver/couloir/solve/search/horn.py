"""Horn rules labelled by passage, and what follows from them when some passages are closed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from couloir.base.graphs import grouped
from couloir.game.game import FREE

START = 0  # the only fact
GOAL = 1

Price = Callable[[int], int | None]  # of a passage, FREE included; None closes it


class Rule(NamedTuple):
    """`head` follows from `source` and all the `gates`, if the passage is open. A FREE one always is."""

    head: int
    source: int
    gates: tuple[int, ...]
    passage: int


@dataclass(frozen=True)
class Horn:
    """Atoms are the numbers below `size`."""

    size: int
    rules: list[Rule]

    @cached_property
    def readers(self) -> list[list[Rule]]:
        readers: list[list[Rule]] = [[] for _atom in range(self.size)]
        for rule in self.rules:
            readers[rule.source].append(rule)
            for gate in rule.gates:
                readers[gate].append(rule)
        return readers

    @cached_property
    def by_passage(self) -> dict[int, list[Rule]]:
        return dict(grouped((rule.passage, rule) for rule in self.rules))


class Derivation(NamedTuple):
    """The atoms reached, in order, with the cost of each and the rule that gave it."""

    costs: dict[int, int]
    reasons: dict[int, Rule]

    def chain(self, atom: int) -> list[int]:
        """The atoms from START to this one, each the source of the next."""
        atoms = [atom]
        while atoms[-1] != START:
            atoms.append(self.reasons[atoms[-1]].source)
        return atoms[::-1]

    def passages(self, last: int) -> set[int]:
        """Those of the rules that the node `last` rests on."""
        return {self.reasons[atom].passage for atom in self.tour(last) if atom != START}

    def tour(self, last: int) -> Iterator[int]:
        """The nodes that `last` rests on: depth first, short branches first, each after those that open its gates."""
        reasons = self.reasons

        def openers(atom: int) -> list[int]:
            return [reasons[gate].source for gate in reasons[atom].gates] if atom != START else []

        children = defaultdict(list)
        depth = {START: 0}  # the cost of the dearest leaf below
        leaves = [(-self.costs[last] - 1, last)]
        while leaves:
            negated, atom = heappop(leaves)
            while atom not in depth:
                depth[atom] = -negated
                for opener in openers(atom):
                    heappush(leaves, (-self.costs[opener], opener))
                children[reasons[atom].source].append(atom)
                atom = reasons[atom].source
        visited: set[int] = set()
        pending = [START]
        while pending:
            atom = pending.pop()
            if missing := [opener for opener in openers(atom) if opener not in visited]:
                children[missing[0]].append(atom)
                continue
            visited.add(atom)
            yield atom
            pending += sorted(children[atom], key=depth.__getitem__, reverse=True)


def derive(
    horn: Horn, price: Price, *, until: int | None = GOAL, surcharge: Callable[[Rule], int] | None = None
) -> Derivation:
    """The cheapest derivations, by Knuth's generalisation of Dijkstra's algorithm (1977).

    A gate adds 1, which only breaks ties when prices are much larger. Without `until`, derives all that follows.
    """
    costs: dict[int, int] = {}
    reasons: dict[int, Rule] = {}
    offered = {START: 0}
    heap = [(0, START)]
    readers = horn.readers
    while heap:
        cost, atom = heappop(heap)
        if atom in costs:
            continue
        costs[atom] = cost
        if atom == until:
            break
        for rule in readers[atom]:
            head, source, gates, passage = rule
            if head in costs or (gates and not (source in costs and all(gate in costs for gate in gates))):
                continue
            toll = price(passage)
            if surcharge and toll is not None:
                toll += surcharge(rule)
            if toll is not None and cost + toll + len(gates) < offered.get(head, inf):
                offered[head] = cost + toll + len(gates)
                reasons[head] = rule
                heappush(heap, (offered[head], head))
    return Derivation(costs, reasons)


def avoidable(horn: Horn, passages: Sequence[int], others: Iterable[int] = ()) -> Iterator[Sequence[int]]:
    """Groups of `passages` that can be closed together with GOAL still following, when `others` stay open too.

    Every passage that can be closed alone is in some group. Halving the list on an undo trail takes n log n steps
    where trying each would take n squared; it works best with the passages in the order of a walk.
    """
    readers, by_passage = horn.readers, horn.by_passage
    reached = bytearray(horn.size)
    reached[START] = 1
    trail: list[int] = []
    is_open: set[int] = set()

    def open_up(opened: Sequence[int]) -> None:
        is_open.update(opened)
        pending = [rule for passage in opened for rule in by_passage.get(passage, ()) if reached[rule[1]]]
        while pending:
            head, source, gates, passage = pending.pop()
            if reached[head] or passage not in is_open:
                continue
            if not gates or (reached[source] and all(reached[gate] for gate in gates)):
                reached[head] = 1
                trail.append(head)
                pending += readers[head]

    def search(closed: Sequence[int]) -> Iterator[Sequence[int]]:
        if reached[GOAL]:
            yield closed
        elif len(closed) > 1:
            halves = closed[: len(closed) // 2], closed[len(closed) // 2 :]
            for kept, opened in (halves, halves[::-1]):
                mark = len(trail)
                open_up(opened)
                yield from search(kept)
                is_open.difference_update(opened)
                while len(trail) > mark:
                    reached[trail.pop()] = 0

    open_up([FREE, *others])
    return search(passages) if passages else iter(())
