"""Walking in all the variants at once.

Each variant has its own states. A layer holds one state for each variant, so one evaluation of the program serves them
all, and there are only as many layers as the busiest variant has states. A node is a cell, a layer and the counters.
An edge carries the mask of the variants that have it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from couloir.game.conditions import members
from couloir.game.moves import State, Step
from couloir.repair.masks import union
from couloir.repair.variant_graph import Edge, VariantGraph, passage_of
from couloir.repair.variants import Counts, StepEffects, Values, Variants

_FEWEST_LAYERS = 40
_MOST_VALUES = 2_000_000  # in all the layers together, beyond the fewest
_MOST_SHORT = 20  # units, for one step
_MOST_NODES = 20_000

Fluents = frozenset[str]
Node = tuple[int, int, Counts]


class Replay(NamedTuple):
    """How a path goes in each variant when it is walked in any case."""

    refused: list[int]  # for each of its cells, those who may not arrive there
    short: list[int]  # a mask for each unit that some counter lacks


def replay(variants: Variants, path: Sequence[int], state: State) -> Replay:
    held = dict.fromkeys(variants.names(variants.game.opening.fluents), 0)
    values = variants.changed(variants.opening, held | dict.fromkeys(variants.names(state.fluents), variants.everyone))
    unsafe = variants.everyone & ~variants.safe(values, path[0])
    result = Replay([unsafe if path[0] == variants.game.ends[0] else 0], [])
    purses = {state.counts: variants.everyone}
    for step in pairwise(path):
        effects = variants.cross(values, *step)
        fluents = {name: variants.fluent(values, name) & ~mask for name, mask in effects.lost.items()}
        for name, mask in effects.gained.items():
            fluents[name] = fluents.get(name, variants.fluent(values, name)) | mask
        if state.counts:
            earlier, purses = purses, defaultdict(int)
            fluents |= dict.fromkeys(variants.names(variants.game.thresholds), 0)
            for after, short, share in (
                paid for purse in earlier.items() for paid in variants.pay(values, step, *purse)
            ):
                purses[after] |= share
                result.short.extend([share] * min(short, _MOST_SHORT))
                fluents |= {name: fluents[name] | share for name in variants.thresholds(after)}
        values = variants.changed(values, fluents)
        legal = effects.open & (effects.stealthy | variants.safe(values, step[1]))
        result.refused.append(variants.everyone & ~legal)
    return result


@dataclass
class _Layer:
    values: Values
    groups: dict[Fluents, int]
    state_of: dict[int, Fluents]
    effects: dict[Step, StepEffects] = field(default_factory=dict)


class _Arrival(NamedTuple):
    source: int
    cell: int
    counts: Counts
    cost: int
    forced: bool
    mask: int
    unharmed: int  # those who need not find the cell safe


class VariantWalks:
    """All the walks from `start` that keep to `cells`. `forced` gives steps, with the variants that may force them.

    The first budget is a cost on the edges and no part of a node, since more of it is never worse. A node that no
    variant can afford is not made. Past the limits on layers and nodes, walks are left out.
    """

    def __init__(self, variants: Variants, start: int, state: State, cells: range, forced: Mapping[Step, int]) -> None:
        self._variants, self._cells, self._forced = variants, cells, forced
        fluents, counts = frozenset(variants.names(state.fluents)), state.counts
        self._budget = next((index for index, each in enumerate(variants.counters) if each.is_budget), None)
        self._allowance = 0 if self._budget is None else counts[self._budget]
        self._thresholds = frozenset(variants.names(variants.game.thresholds))
        self._layers: list[_Layer] = []
        self._homes: dict[Fluents, list[tuple[int, int]]] = defaultdict(list)  # each layer with it, and for whom
        self._waiting: dict[Fluents, list[_Arrival]] = defaultdict(list)
        self._add_layer({fluents: variants.everyone})
        self._nodes: list[Node] = [(start, 0, counts)]
        self._numbers = {self._nodes[0]: 0}
        self._reached = [variants.everyone]
        self._cheapest = [0]  # for any variant
        self._edges: list[dict[Edge, int]] = [defaultdict(int)]
        self._news = {0: variants.everyone}
        self._explore()

    def toward(self, cell: int, carrying: Sequence[str]) -> VariantGraph:
        """The graph on which a walk wins by reaching this cell with all these fluents."""
        goals = {}
        for number, (place, layer, _counts) in enumerate(self._nodes):
            if place == cell:
                goals[number] = ~union(~self._variants.fluent(self._layers[layer].values, name) for name in carrying)
        return VariantGraph(self._edges, goals, self._allowance)

    def _explore(self) -> None:
        most_layers = max(_FEWEST_LAYERS, _MOST_VALUES // (1 + len(self._variants.opening)))
        while self._news:
            for node in list(self._news):
                self._leave(node, self._news.pop(node))
            while self._waiting and not self._news and len(self._layers) < most_layers:
                self._house_the_waiting()

    def _leave(self, node: int, mask: int) -> None:
        cell, index, counts = self._nodes[node]
        variants, layer = self._variants, self._layers[index]
        if cell == variants.game.ends[1]:
            return
        targets = {*variants.ways_from(cell), *(target for source, target in self._forced if source == cell)}
        for target in sorted(target for target in targets if target in self._cells):
            step = (cell, target)
            if step not in layer.effects:
                layer.effects[step] = variants.cross(layer.values, *step)
            effects, forced = layer.effects[step], self._forced.get(step, 0)
            for is_forced, going in ((False, mask & effects.open), (True, mask & forced)):
                for after, cost, share in self._paid(layer, step, counts, going) if going else ():
                    arrival = _Arrival(
                        node, target, after, cost, is_forced, share, -1 if is_forced else effects.stealthy
                    )
                    self._move(index, effects, arrival, after != counts and bool(self._thresholds))

    def _paid(self, layer: _Layer, step: Step, counts: Counts, mask: int) -> Iterator[tuple[Counts, int, int]]:
        if not counts:
            yield counts, 0, mask
            return
        budget = self._budget
        for after, short, share in self._variants.pay(layer.values, step, counts, mask):
            if not short and budget is None:
                yield after, 0, share
            elif not short and budget is not None:
                yield (*after[:budget], counts[budget], *after[budget + 1 :]), counts[budget] - after[budget], share

    def _move(self, index: int, effects: StepEffects, arrival: _Arrival, recount: bool) -> None:
        layer, changing = self._layers[index], arrival.mask if recount else 0
        for name, mask in effects.gained.items():
            changing |= arrival.mask & mask & ~self._variants.fluent(layer.values, name)
        for name, mask in effects.lost.items():
            changing |= arrival.mask & mask & self._variants.fluent(layer.values, name)
        self._arrive(index, arrival, arrival.mask & ~changing)
        while changing:
            lowest = changing & -changing
            state = layer.state_of[lowest.bit_length() - 1]
            alike = changing & layer.groups[state]
            for mask in (*effects.gained.values(), *effects.lost.values()):
                alike &= mask if mask & lowest else ~mask
            changing &= ~alike
            state = state.difference(self._thresholds, (name for name, mask in effects.lost.items() if mask & lowest))
            gained = (name for name, mask in effects.gained.items() if mask & lowest)
            self._enter(state.union(gained, self._variants.thresholds(arrival.counts)), arrival._replace(mask=alike))

    def _enter(self, state: Fluents, arrival: _Arrival) -> None:
        homeless = arrival.mask
        for index, owners in self._homes[state]:
            self._arrive(index, arrival, homeless & owners)
            homeless &= ~owners
        if homeless:
            self._waiting[state].append(arrival._replace(mask=homeless))

    def _arrive(self, index: int, arrival: _Arrival, mask: int) -> None:
        spent = self._cheapest[arrival.source] + arrival.cost
        if spent > self._allowance:
            return
        if mask:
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
        if spent < self._cheapest[number]:
            self._cheapest[number] = spent
            fresh |= self._reached[number]
        if fresh:
            self._reached[number] |= fresh
            self._news[number] = self._news.get(number, 0) | fresh

    def _house_the_waiting(self) -> None:
        """A new layer, which takes one waiting state of each variant that has any."""
        waiting, self._waiting = self._waiting, defaultdict(list)
        groups, taken = {}, 0
        for state, arrivals in waiting.items():
            mask = 0
            for arrival in arrivals:
                mask |= arrival.mask & ~taken
            if mask:
                groups[state] = mask
                taken |= mask
        self._add_layer(groups)
        for state, arrivals in waiting.items():
            for arrival in arrivals:
                self._enter(state, arrival)

    def _add_layer(self, groups: dict[Fluents, int]) -> None:
        variants = self._variants
        owners = sum(groups.values())
        base = self._layers[-1].values if self._layers else variants.opening
        known = {name for state in (*self._homes, *groups) for name in state} | self._thresholds
        fluents = {name: variants.fluent(base, name) & ~owners for name in known}
        for state, mask in groups.items():
            self._homes[state].append((len(self._layers), mask))
            for name in state:
                fluents[name] |= mask
        state_of = {member: state for state, mask in groups.items() for member in members(mask)}
        self._layers.append(_Layer(variants.changed(base, fluents), groups, state_of))
