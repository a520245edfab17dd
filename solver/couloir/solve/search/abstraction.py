"""The core as Horn rules that cover every real walk.

A node is a cell, the values of the variables whose zones cover it, and the counters. Moves inside a zone are exact.
On leaving a zone, the value is forgotten, and a gate records that some walk takes this value into this region. On
entering, the value is guessed among those whose gates for that region hold.

Soundness: outside its zone a variable does not change, and the walker stays in one region. So a real walk enters with
the value that it took out into that same region, or with the first value if it started there. Its own earlier moves
derive that gate. Hence a real walk gives a derivation of GOAL that uses no passage but its own.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from couloir.base.errors import LimitReached
from couloir.base.graphs import closure, distances, grouped
from couloir.base.i18n import _
from couloir.game.conditions import subsets
from couloir.game.game import FREE
from couloir.game.moves import Move, Outcome, State
from couloir.solve.search.core import Core
from couloir.solve.search.horn import GOAL, START, Horn, Rule
from couloir.solve.search.zones import Precision, Variables, Zones

MOST_RULES = 2_000_000
_RULES_FOR_ANY_BOOK = 20_000
_RULES_PER_MOVE = 8
_NODES_PER_CELL = 1024
_MOST_READS_TRIED = 6


class Node(NamedTuple):
    cell: int
    values: tuple[int, ...]
    counts: tuple[int, ...]


@dataclass(frozen=True)
class Abstraction:
    core: Core
    variables: Variables
    zones: Zones
    horn: Horn
    nodes: list[Node | None]  # by atom; None for GOAL and for a gate

    def node(self, atom: int) -> Node:
        node = self.nodes[atom]
        assert node
        return node

    def spent(self, counter: int, rule: Rule) -> int:
        """How much of a counter the rule's move spends. A rule for a gate or for GOAL has no move."""
        node, arrival = self.node(rule.source), self.nodes[rule.head]
        move = arrival and self.core.game.move(node.cell, arrival.cell)
        if not move:
            return 0
        return move.amount(counter, True, state_at(self.core, self.variables, node.values, node.counts).fluents)


def state_at(core: Core, variables: Variables, values: tuple[int, ...], counts: tuple[int, ...]) -> State:
    """A state that is right in every fluent that a move from this node reads."""
    fluents = variables.constant
    for value in values:
        fluents |= value
    return core.game.state(fluents, counts) if counts else State(fluents, counts)


def value_after(variables: Variables, index: int, value: int, outcome: Outcome) -> int:
    return outcome.after(value) & variables.each[index].fluents


class TooCrowded(LimitReached):
    """The abstraction would be larger than was allowed."""


def abstract(
    core: Core, variables: Variables, precision: Precision, strict: bool, room: int | None = None
) -> Abstraction:
    """With `room`, it gives up early. A room of 1 is ample for an ordinary book of any length."""
    most = MOST_RULES
    zones = Zones(core, variables, precision)
    if room:
        most = min(most, room * (_RULES_FOR_ANY_BOOK + _RULES_PER_MOVE * sum(map(len, core.moves.values()))))
        # The variable of the pickups has as many values as one variable for each would have.
        on_one_cell = max(map(len, zones.tracked.values()), default=0) + max(0, variables.pickups - 1)
        if 2**on_one_cell > room * _NODES_PER_CELL:
            raise TooCrowded
    builder = _Builder(core, variables, zones, precision, strict, most)
    builder.explore()
    return Abstraction(core, variables, builder.zones, builder.horn(), builder.nodes)


class _ZoneEntry(NamedTuple):
    """A move into the zones of some variables, waiting for their values."""

    source: int
    passage: int
    target: int
    known: dict[int, int]
    counts: tuple[int, ...]
    entering: list[tuple[int, int]]  # each variable, with the region that it is entered from


class _Builder:
    def __init__(
        self, core: Core, variables: Variables, zones: Zones, precision: Precision, strict: bool, most: int
    ) -> None:
        self.core, self.variables, self.zones, self.strict, self.most = core, variables, zones, strict, most
        counters = list(enumerate(core.game.counters))
        budgets = [(index, counter.name in precision.counters) for index, counter in counters if counter.is_budget]
        self.endless = [index for index, counted in budgets if not counted]
        self.least_needed = [(index, _least_needed(core, index)) for index, counted in budgets if counted]
        values = tuple(variables.each[index].initial for index in self.zones.tracked.get(core.start, ()))
        first = Node(core.start, values, core.state.counts)
        self.nodes: list[Node | None] = [first, None]
        self.atoms = {first: START}
        self.rules: list[Rule] = []
        self.gates: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)  # by variable and region, then value
        self.entries: dict[tuple[int, int], list[_ZoneEntry]] = defaultdict(list)
        for index, regions in enumerate(self.zones.regions):
            if core.start in regions:
                self.gates[index, regions[core.start]][variables.each[index].initial] = START

    def explore(self) -> None:
        tracked, game, rules = self.zones.tracked, self.core.game, self.rules
        bare: dict[int, int] = {}  # the atom of each cell whose node is nothing more
        for atom, node in enumerate(self.nodes):  # which grows as it is read
            if node is None:
                continue
            cell = node.cell
            if cell == self.core.goal:
                self.rules.append(Rule(GOAL, atom, (), FREE))
            here = tracked.get(cell, ())
            for move in self.core.moves.get(cell, ()):
                if move.plain and not (node.counts or here or move.target in tracked):  # as most moves are
                    head = bare.get(move.target) or bare.setdefault(move.target, self._atom(Node(move.target, (), ())))
                    rules.append(Rule(head, atom, (), game.passage(cell, move.target, self.strict)))
                    continue
                arrival = node[1:] if move.plain else self._arrival(node, here, move)
                target = move.target
                if arrival is None or (self.least_needed and self._short(target, arrival[1])):
                    continue
                passage = game.passage(cell, target, self.strict)
                if here == tracked.get(target, ()):
                    self._link(Node(target, *arrival), atom, (), passage)
                else:
                    self._cross(atom, passage, move, dict(zip(here, arrival[0], strict=True)), arrival[1])

    def _arrival(self, node: Node, here: tuple[int, ...], move: Move) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
        played = self.core.game.play(move, state_at(self.core, self.variables, node.values, node.counts))
        if played is None:
            return None
        values, counts = node.values, played[0].counts
        if written := self.variables.written_by.get(move):
            values = tuple(
                value_after(self.variables, index, value, played[1]) if index in written else value
                for index, value in zip(here, values, strict=True)
            )
        if self.endless:
            counts = tuple(node.counts[index] if index in self.endless else count for index, count in enumerate(counts))
        return values, counts

    def _short(self, cell: int, counts: tuple[int, ...]) -> bool:
        return any(counts[index] < needed.get(cell, 0) for index, needed in self.least_needed)

    def _atom(self, node: Node) -> int:
        atom = self.atoms.setdefault(node, len(self.nodes))
        if atom == len(self.nodes):
            self.nodes.append(node)
        return atom

    def _link(self, node: Node, source: int, gates: tuple[int, ...], passage: int) -> None:
        self.rules.append(Rule(self._atom(node), source, gates, passage))
        if len(self.rules) > self.most:
            message = _("too many effects depend on one another round {cell} (the limit is {most} rules)")
            raise TooCrowded(message.format(cell=self.core.game.strip.cell(node.cell), most=self.most))

    def _cross(self, atom: int, passage: int, move: Move, known: dict[int, int], counts: tuple[int, ...]) -> None:
        there, regions = self.zones.tracked.get(move.target, ()), self.zones.regions
        for index, value in known.items():
            if index not in there:
                self._leave(atom, (index, regions[index][move.target]), value)
        entering = [(index, regions[index][move.source]) for index in there if index not in known]
        entry = _ZoneEntry(atom, passage, move.target, known, counts, entering)
        for border in entering:
            self.entries[border].append(entry)
        self._enter(entry, {})

    def _leave(self, atom: int, border: tuple[int, int], value: int) -> None:
        gates = self.gates[border]
        if value not in gates:
            gates[value] = len(self.nodes)
            self.nodes.append(None)
            for entry in self.entries[border]:
                self._enter(entry, {border: {value: gates[value]}})
        if gates[value] != START:
            self.rules.append(Rule(gates[value], atom, (), FREE))

    def _enter(self, entry: _ZoneEntry, only: dict[tuple[int, int], dict[int, int]]) -> None:
        there = self.zones.tracked.get(entry.target, ())
        for guesses in product(*(only.get(border, self.gates[border]).items() for border in entry.entering)):
            values = entry.known | {border[0]: guess[0] for border, guess in zip(entry.entering, guesses, strict=True)}
            node = Node(entry.target, tuple([values[index] for index in there]), entry.counts)
            self._link(node, entry.source, tuple([gate for _value, gate in guesses]), entry.passage)

    def horn(self) -> Horn:
        """The rules, less what says nothing: the gate of a region that has no other, and nodes that cannot win."""
        idle = {START, *(gate for gates in self.gates.values() if len(gates) == 1 for gate in gates.values())}
        rules = [
            Rule(rule.head, rule.source, tuple([gate for gate in rule.gates if gate not in idle]), rule.passage)
            if rule.gates
            else rule
            for rule in self.rules
        ]
        if self.core.goal is not None:
            sources: list[list[int]] = [[] for _node in self.nodes]
            for rule in rules:
                sources[rule.head].append(rule.source)
            winning = closure([GOAL], sources.__getitem__)
            winning |= {gate for rule in rules if rule.gates and rule.head in winning for gate in rule.gates}
            rules = [rule for rule in rules if rule.head in winning and rule.source in winning]
        return Horn(len(self.nodes), rules)


def _least_needed(core: Core, counter: int) -> dict[int, int]:
    """From each cell, a lower bound on what the rest of a winning walk spends. A node with less is dropped."""
    incoming = grouped((move.target, (move.source, _least_spent(move, counter))) for move in core.all_moves)
    return distances([] if core.goal is None else [core.goal], incoming.__getitem__)


def _least_spent(move: Move, counter: int) -> int:
    if move.reads.bit_count() > _MOST_READS_TRIED:
        return 0
    states = subsets(move.reads)
    return min((move.amount(counter, True, fluents) for fluents in states if move.outcomes(fluents)), default=0)
