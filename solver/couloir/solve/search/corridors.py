"""The Horn rules as a small graph, through which clingo finds a route, or shows that there is none.

An atom that only passes the walker on, between two neighbours, is left out, so that a whole corridor is one arc, and a
room is one node. A derivation that enters a corridor either comes out at its far end or gains nothing by it, so GOAL
follows in the graph just when it does in the rules. Reachability is encodings/reachability/recursive.lp, and route.lp
beside it chooses the corridors.
"""

from typing import NamedTuple

from couloir.base.errors import LimitReached
from couloir.base.graphs import grouped, strong_components
from couloir.game.game import FREE
from couloir.rules.control import ground
from couloir.rules.library import shipped_file
from couloir.solve.search.horn import GOAL, START, Horn, Rule

# Keep off every corridor until it proves to be needed. The first answer then has none to spare. A restart would only
# make the same choices again.
_OPTIONS = ("--opt-mode=ignore", "--heuristic=Domain", "--restarts=no", "--single-shot")
_MOST_CONFLICTS = 2000  # each may cost a pass over the graph; an ordinary page takes about two


class Corridor(NamedTuple):
    source: int
    target: int
    gates: tuple[int, ...]
    passages: frozenset[int]  # without FREE


def corridors_of(horn: Horn) -> list[Corridor]:
    junctions = _junctions(horn)

    def followed(first: Rule) -> Corridor | None:
        """None if it is a dead end."""
        rule, passages = first, {first.passage}
        while rule.head not in junctions:
            onward = [each for each in horn.readers[rule.head] if each.head != rule.source]
            if not onward:
                return None
            rule = onward[0]
            passages.add(rule.passage)
        return Corridor(first.source, rule.head, first.gates, frozenset(passages - {FREE}))

    return _with_rooms_merged([each for rule in horn.rules if rule.source in junctions and (each := followed(rule))])


def _junctions(horn: Horn) -> set[int]:
    """The atoms that stay: the ends, the forks, and all that have to do with a gate."""
    neighbours: list[set[int]] = [set() for _atom in range(horn.size)]
    junctions = {START, GOAL}
    for head, source, gates, _passage in horn.rules:
        neighbours[head].add(source)
        neighbours[source].add(head)
        if gates:
            junctions.update((head, source, *gates))
    return junctions.union(atom for atom, others in enumerate(neighbours) if len(others) > 2)


def _with_rooms_merged(corridors: list[Corridor]) -> list[Corridor]:
    """Junctions that free passages join both ways are reached together, so the lowest stands for all."""
    free = grouped((each.source, each.target) for each in corridors if not (each.gates or each.passages))
    leader: dict[int, int] = {}
    for room in strong_components(list(free), free.__getitem__):
        leader |= dict.fromkeys(room, min(room))
    ends = ((leader.get(each.source, each.source), leader.get(each.target, each.target), each) for each in corridors)
    return [Corridor(source, target, each.gates, each.passages) for source, target, each in ends if source != target]


def route_through(corridors: list[Corridor]) -> set[int] | None:
    """The passages of corridors by which GOAL follows, or None if it does not follow. May raise LimitReached."""
    numbers: dict[frozenset[int], int] = {}  # both directions of a corridor are one choice
    facts = [f"origin({START}). destination({GOAL})."]
    for arc, (source, target, gates, passages) in enumerate(corridors):
        facts += [f"arc({arc},{source},{target}).", *(f"gated({arc},{gate})." for gate in gates)]
        if passages:
            facts.append(f"crosses({arc},{numbers.setdefault(passages, len(numbers))}).")
    files = [shipped_file("reachability/recursive"), shipped_file("reachability/route")]
    control = ground(files, "\n".join(facts), options=(*_OPTIONS, f"--solve-limit={_MOST_CONFLICTS}"))
    with control.solve(yield_=True) as answers:
        for answer in answers:
            chosen = {atom.arguments[0].number for atom in answer.symbols(shown=True)}
            return {passage for passages, number in numbers.items() if number in chosen for passage in passages}
        if not answers.get().unsatisfiable:
            raise LimitReached
    return None
