"""Choosing one reason for each claim, so that the chain is short and never goes round in a circle.

A claim may have several reasons, and a reason may need further claims. Two bitten Thieves side by side each give the
other a reason, so reasons are settled cheapest first, each after all that it needs (Knuth's generalisation of
Dijkstra's algorithm, 1977).
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from couloir.explain.true_atoms import Atoms, unpack


class ChainLink(NamedTuple):
    """One true cause/3 atom, with what its reason mentions and needs."""

    claim: str
    rule: str
    reason: str
    mentions: tuple[int, ...] = ()
    needs: tuple[str, ...] = ()


def links_for(atoms: Atoms, claim: str) -> list[ChainLink]:
    return [link_of(atoms, claim, *rest) for rest in atoms.rest("cause", claim) if len(rest) == 2]


def link_of(atoms: Atoms, claim: str, rule: str, reason: str) -> ChainLink:
    mentions = sorted(atoms.cells([term for (term,) in atoms.rest("_mentions", reason)]))
    needs = [need for (need,) in atoms.rest("needs", reason)]
    topic, about = unpack(claim)
    # Whether a creature is hostile depends on what it has become.
    own = [need for (need,) in atoms.rest("_changed", about[0])] if topic in ("hostile", "spared") and about else []
    return ChainLink(claim, rule, reason, tuple(mentions), tuple(dict.fromkeys(own + needs)))


class Chains:
    """The best reasons for some claims, and for all that those need."""

    def __init__(self, atoms: Atoms, claims: Iterable[str]) -> None:
        self.links: dict[str, list[ChainLink]] = {}
        pending = list(claims)
        while pending:
            claim = pending.pop()
            if claim not in self.links:
                self.links[claim] = links_for(atoms, claim)
                pending += [need for link in self.links[claim] for need in link.needs]
        self.best: dict[str, ChainLink] = {}
        self.costs: dict[str, int] = {}
        self._settle()

    def chain(self, first: ChainLink) -> list[ChainLink]:
        """This link, then those that it needs, depth first."""
        chain, seen, pending = [], {first.claim}, [first]
        while pending:
            chain.append(pending.pop())
            needs = [need for need in chain[-1].needs if need in self.best and need not in seen]
            seen.update(needs)
            pending += [self.best[need] for need in reversed(needs)]
        return chain

    def _settle(self) -> None:
        """A claim for which the rules give no reason costs nothing, since nothing is said of it."""
        waiting: dict[ChainLink, set[str]] = {}
        readers = defaultdict(list)
        for links in self.links.values():
            for link in links:
                waiting[link] = {need for need in link.needs if self.links[need] and need != link.claim}
                for need in waiting[link]:
                    readers[need].append(link)
        ready = [(self._cost(link), link) for link, needs in waiting.items() if not needs]
        heapify(ready)
        while ready:
            cost, link = heappop(ready)
            if link.claim in self.best:
                continue
            self.best[link.claim], self.costs[link.claim] = link, cost
            for reader in readers[link.claim]:
                waiting[reader].discard(link.claim)
                if not waiting[reader]:
                    heappush(ready, (self._cost(reader), reader))

    def _cost(self, link: ChainLink) -> int:
        return 1 + len(link.mentions) + sum(self.costs.get(need, 0) for need in link.needs)
