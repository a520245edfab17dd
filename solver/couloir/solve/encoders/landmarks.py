"""The baseline, with no solver: the passages that every derivation of an atom needs, as a fixpoint over bit sets.

A rule needs its own passage, and all that its premises need. An atom needs what all of its rules need. The sets start
full and shrink to the greatest solution, as for the landmarks of a planning task (Keyder, Richter and Helmert, 2010).

Exact, because bit i of all the sets, taken alone, is plain forward chaining with passage i closed: the bit is cleared
just when the atom is derived. So the query is polynomial, and one run names every passage that can be left out.
"""

from collections import deque

from couloir.solve.encoders.query import Query, Reply
from couloir.solve.search.horn import GOAL, START
from couloir.solve.solvers.backends import processor_seconds
from couloir.solve.solvers.exchange import Effort


def ask(query: Query) -> Reply:
    started = processor_seconds()
    horn = query.abstraction.horn
    bit_of = {passage: 1 << index for index, passage in enumerate(query.trace)}
    needs = [(1 << len(bit_of)) - 1] * horn.size
    needs[START] = 0
    pending, queued = deque([START]), {START}
    while pending:
        atom = pending.popleft()
        queued.remove(atom)
        for head, source, gates, passage in horn.readers[atom]:
            by_this_rule = needs[source] | bit_of.get(passage, 0)
            for gate in gates:
                by_this_rule |= needs[gate]
            if (fewer := needs[head] & by_this_rule) != needs[head]:
                needs[head] = fewer
                if head not in queued:
                    queued.add(head)
                    pending.append(head)
    left_out = frozenset(passage for passage, bit in bit_of.items() if not needs[GOAL] & bit)
    return Reply(left_out, Effort(0.0, processor_seconds() - started, horn.size, len(horn.rules), None))
