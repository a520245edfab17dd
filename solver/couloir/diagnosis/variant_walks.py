"""Walking in all the variants at once: along one given path, or everywhere.

The rules are evaluated for one state of each variant at a time, but the variants need not be in the same state. So
states are packed into layers. A layer has at most one state of each variant and costs one evaluation, and there are
about as many layers as the busiest variant has states. A state that no layer has yet waits until nothing else is left
to explore, so that the next layer is as full as can be.

The result is a graph (variant_graph.py). Its nodes are a cell, a layer and the counters, and each edge has the mask of
the variants that can take it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from couloir.diagnosis.masks import ANYONE, union
from couloir.diagnosis.variant_graph import Edge, VariantGraph, passage_of
from couloir.diagnosis.variants import Counts, StepEffects, Values, Variants
from couloir.game.conditions import members
from couloir.game.moves import State, Step

_EVERY_STATE = 12  # layers, up to which a state need have nothing new
_FEWEST_LAYERS = 40  # are always allowed, and more while they hold no more than _MOST_VALUES together
_MOST_VALUES = 2_000_000
_MOST_SHORT = 20  # missing units that are counted for one step
_MOST_NODES = 20_000

Fluents = frozenset[str]
Node = tuple[int, int, Counts]  # a cell, the index of a layer, and the counters


def force_along(
    variants: Variants, path: Sequence[int], state: State, carrying: Sequence[str] = ()
) -> tuple[list[int], list[int]]:
    """`Game.force_along` for every variant, from `state`.

    It gives, for each cell, the variants that may not arrive there; and for each unit that a counter lacks on the way,
    the variants that lack it. Each fluent of `carrying` that does not hold at the end counts as such a unit.
    """
    values = variants.boards(state.fluents)
    refused = [variants.everyone & ~variants.safe(values, path[0]) if path[0] == variants.game.ends[0] else 0]
    short: list[int] = []
    holders = {state.counts: variants.everyone}  # the variants, by what their counters hold
    for step in pairwise(path):
        effects = variants.step(values, *step)
        fluents = variants.fluents_after(values, effects)
        if state.counts:
            payments = [paid for counts, mask in holders.items() for paid in variants.pay(values, step, counts, mask)]
            holders = defaultdict(int)
            fluents |= dict.fromkeys(variants.threshold_names, 0)
            for counts, missing, payers in payments:
                holders[counts] |= payers
                short += [payers] * min(missing, _MOST_SHORT)
                fluents |= {name: fluents[name] | payers for name in variants.thresholds(counts)}
        values = variants.changed(values, fluents)
        legal = effects.open & (effects.stealthy & ~refused[-1] | variants.safe(values, step[1]))
        refused.append(variants.everyone & ~legal)
    return refused, short + [variants.everyone & ~variants.fluent(values, name) for name in carrying]


class _Layer(NamedTuple):
    values: Values
    groups: dict[Fluents, int]  # for each of its states, the variants that are in it
    state_of: dict[int, Fluents]  # by variant
    effects: dict[Step, StepEffects]  # of the steps that were tried so far


class _Arrival(NamedTuple):
    """A step that some variants make, before it is known which layer it leads to."""

    source: int  # a node's number
    cell: int
    counts: Counts
    cost: int
    forced: bool
    mask: int
    unharmed: int  # the variants that need not find the cell safe


class VariantWalks:
    """All the walks from `start` that keep to `cells`. `forced` gives steps, with the variants that may force them.

    The first budget is a cost on the edges and no part of a node, since more of it is never worse. A node that no
    variant can afford is not made. Past the limits on layers and nodes, walks are left out. Only the variants of
    `among` set out.

    Each decoy and each stray shot would double the states. So if the `usual` fluents are given, which are those that
    walks are known to have a use for, other fluents are tried one by one rather than in every combination: once there
    are many layers, a state is only admitted if one of them is new, for its variant and its usual fluents.
    """

    def __init__(
        self,
        variants: Variants,
        start: int,
        state: State,
        cells: Collection[int],
        forced: Mapping[Step, int],
        among: int = ANYONE,
        usual: Collection[str] | None = None,
    ) -> None:
        self._variants, self._cells, self._forced = variants, cells, forced
        self._usual = None if usual is None else variants.threshold_names.union(usual)
        self._seen: dict[tuple[Fluents, str], int] = defaultdict(int)  # usual fluents and one other, and by whom
        self._budget = next((index for index, each in enumerate(variants.counters) if each.is_budget), None)
        self._allowance = 0 if self._budget is None else state.counts[self._budget]
        self._layers: list[_Layer] = []
        self._layers_with: dict[Fluents, list[tuple[int, int]]] = defaultdict(list)  # an index, and for which variants
        self._waiting: dict[Fluents, list[_Arrival]] = defaultdict(list)
        self._add_layer({frozenset(variants.names(state.fluents)): variants.everyone})
        self._numbers: dict[Node, int] = {(start, 0, state.counts): 0}
        # These go by a node's number.
        self._nodes = list(self._numbers)
        self._reached = [variants.everyone & among]
        self._cheapest = [0]  # the least that any variant spends to get there
        self._edges: list[dict[Edge, int]] = [defaultdict(int)]
        self._unexplored = {0: self._reached[0]}  # the variants whose steps from there have yet to be tried
        most_layers = max(_FEWEST_LAYERS, _MOST_VALUES // (1 + len(variants.opening)))
        while self._unexplored:
            for node in list(self._unexplored):
                self._leave(node, self._unexplored.pop(node))
            while self._waiting and not self._unexplored and len(self._layers) < most_layers:
                self._admit_waiting_states()

    def toward(self, cell: int, carrying: Sequence[str]) -> VariantGraph:
        """The graph on which a walk wins by reaching this cell with all these fluents."""
        goals = {
            number: ~union(~self._variants.fluent(self._layers[layer].values, name) for name in carrying)
            for number, (reached, layer, _counts) in enumerate(self._nodes)
            if reached == cell
        }
        return VariantGraph(self._edges, goals, self._allowance)

    def _leave(self, node: int, mask: int) -> None:
        """Try every step from a node, for these variants."""
        cell, index, counts = self._nodes[node]
        variants, layer = self._variants, self._layers[index]
        targets = {*variants.ways_from(cell), *(target for source, target in self._forced if source == cell)}
        for target in sorted(target for target in targets if target in self._cells):
            step = (cell, target)
            if step not in layer.effects:
                layer.effects[step] = variants.step(layer.values, *step)
            effects = layer.effects[step]
            for forced, going in ((False, mask & effects.open), (True, mask & self._forced.get(step, 0))):
                for after, cost, payers in self._affordable(layer, step, counts, going) if going else ():
                    arrival = _Arrival(
                        node, target, after, cost, forced, payers, ANYONE if forced else effects.stealthy
                    )
                    self._apply(index, effects, arrival, after != counts and bool(variants.threshold_names))

    def _affordable(self, layer: _Layer, step: Step, counts: Counts, mask: int) -> Iterator[tuple[Counts, int, int]]:
        """The variants that can pay for a step, in groups: their new counts, the cost to the budget, and who."""
        budget = self._budget
        for after, missing, payers in self._variants.pay(layer.values, step, counts, mask):
            if not missing and budget is None:
                yield after, 0, payers
            elif not missing and budget is not None:
                yield (*after[:budget], counts[budget], *after[budget + 1 :]), counts[budget] - after[budget], payers

    def _apply(self, index: int, effects: StepEffects, arrival: _Arrival, moves_thresholds: bool) -> None:
        """The variants whose state the step leaves alone stay in their layer. The others go on in groups."""
        variants, layer = self._variants, self._layers[index]
        changing = arrival.mask & (ANYONE if moves_thresholds else variants.affected(layer.values, effects))
        self._arrive(index, arrival, arrival.mask & ~changing)
        while changing:
            first = changing & -changing
            state = layer.state_of[first.bit_length() - 1]
            alike = changing & layer.groups[state] & effects.same_as(first)
            changing &= ~alike
            state = effects.after(state - variants.threshold_names, first).union(variants.thresholds(arrival.counts))
            self._enter(state, arrival._replace(mask=alike))

    def _enter(self, state: Fluents, arrival: _Arrival) -> None:
        """Send each variant to the layer that has this state for it. If none has, it waits."""
        left = arrival.mask
        for index, owners in self._layers_with[state]:
            self._arrive(index, arrival, left & owners)
            left &= ~owners
        if left:
            self._waiting[state].append(arrival._replace(mask=left))

    def _arrive(self, index: int, arrival: _Arrival, mask: int) -> None:
        """Add the edge into this layer, for those variants of `mask` that survive there."""
        spent = self._cheapest[arrival.source] + arrival.cost
        if not mask or spent > self._allowance:
            return
        mask &= arrival.unharmed | self._variants.safe(self._layers[index].values, arrival.cell)
        node = (arrival.cell, index, arrival.counts)
        if not mask or (node not in self._numbers and len(self._nodes) >= _MOST_NODES):
            return
        number = self._numbers.setdefault(node, len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(node)
            self._reached.append(0)
            self._cheapest.append(spent)
            self._edges.append(defaultdict(int))
        passage = passage_of((self._nodes[arrival.source][0], arrival.cell))
        self._edges[arrival.source][Edge(number, passage, arrival.cost, arrival.forced)] |= mask
        fresh = mask & ~self._reached[number]
        if spent < self._cheapest[number]:  # steps from there that were too dear may no longer be
            self._cheapest[number] = spent
            fresh |= self._reached[number]
        if fresh:
            self._reached[number] |= fresh
            self._unexplored[number] = self._unexplored.get(number, 0) | fresh

    def _admit_waiting_states(self) -> None:
        """Make a new layer, with one waiting state of each variant that has any: a new one, if it can."""
        waiting, self._waiting = self._waiting, defaultdict(list)
        wanting = {state: union(arrival.mask for arrival in arrivals) for state, arrivals in waiting.items()}
        groups: dict[Fluents, int] = defaultdict(int)
        taken = 0
        for must_be_new in (True, False) if len(self._layers) < _EVERY_STATE else (True,):
            for state, mask in wanting.items():
                if mask := mask & ~taken & (self._new_to(state) if must_be_new and mask & ~taken else ANYONE):
                    groups[state] |= mask
                    taken |= mask
        if not groups:
            return
        self._add_layer(groups)
        for state, arrivals in waiting.items():
            for arrival in arrivals:
                self._enter(state, arrival)

    def _pairs(self, state: Fluents) -> list[tuple[Fluents, str]]:
        return [] if self._usual is None else [(state & self._usual, name) for name in state - self._usual]

    def _new_to(self, state: Fluents) -> int:
        """The variants in which this state has something new, or nothing unusual."""
        pairs = self._pairs(state)
        return union(~self._seen[pair] for pair in pairs) if pairs else ANYONE

    def _add_layer(self, groups: dict[Fluents, int]) -> None:
        """It is worked out from the layer before. Variants in no group keep their old fluents, which costs nothing."""
        variants, owners = self._variants, union(groups.values())
        base = self._layers[-1].values if self._layers else variants.opening
        names = variants.threshold_names.union(*self._layers_with, *groups)
        fluents = {name: variants.fluent(base, name) & ~owners for name in names}
        for state, mask in groups.items():
            self._layers_with[state].append((len(self._layers), mask))
            for name in state:
                fluents[name] |= mask
            for pair in self._pairs(state):
                self._seen[pair] |= mask
        state_of = {member: state for state, mask in groups.items() for member in members(mask)}
        self._layers.append(_Layer(variants.changed(base, fluents), groups, state_of, {}))
