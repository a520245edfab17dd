"""Turning a derivation into one walk.

A derivation is a tree: a main path, and side branches that open its gates, such as the way to a weapon in a dead end.
The moves in it that change something become errands, and an exact search joins each errand to the next. This may fail
where a walk exists, which only costs a round of refinement. What it returns is made of legal moves.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from couloir.game.game import Path
from couloir.game.moves import Move, State
from couloir.search.abstraction import Abstraction, state_at
from couloir.search.core import Core
from couloir.search.horn import START, Derivation, Price

_STRAYING = 10  # the cost of a passage that the derivation does not use; its own cost 1
_MEDDLING = 40  # the cost of changing something on the way
_MOST_MISSED = 3
_STATES_PER_CELL = 6


class _Errand(NamedTuple):
    move: Move
    changed: int
    wanted: int  # what the changed fluents should become

    def is_done(self, state: State) -> bool:
        return state.fluents & self.changed == self.wanted

    def ends_with(self, move: Move, state: State) -> bool:
        return move is self.move and self.is_done(state)


def run_errands(abstraction: Abstraction, derivation: Derivation, last: int, price: Price, strict: bool) -> Path | None:
    """A legal walk over open passages to the cell of the node `last`, if one is found."""
    core = abstraction.core
    tree = list(_tour(derivation, last))
    familiar = {derivation.reasons[atom].passage for atom in tree if atom != START}

    def toll(move: Move) -> int | None:
        passage = core.game.passage(move.source, move.target, strict)
        return None if price(passage) is None else 1 if passage in familiar else _STRAYING

    path, state, missed = [core.start], core.state, 0
    for errand in _errands(abstraction, derivation, tree):
        if errand.is_done(state):
            continue
        if leg := _leg(core, path[-1], state, toll, errand.ends_with):
            path, state = path + leg[0], leg[1]
        elif (missed := missed + 1) > _MOST_MISSED:
            return None
    end = abstraction.node(last).cell
    if path[-1] == end:
        return path
    leg = _leg(core, path[-1], state, toll, lambda move, _state: move.target == end)
    return leg and path + leg[0]


def _tour(derivation: Derivation, last: int) -> Iterator[int]:
    """The tree's nodes depth first, short branches before long ones, and each after the nodes that open its gates."""
    reasons = derivation.reasons

    def openers(atom: int) -> list[int]:
        return [reasons[gate].source for gate in reasons[atom].gates] if atom != START else []

    children = defaultdict(list)
    depth = {START: 0}  # the cost of the dearest leaf below
    leaves = [(-(1 << 62), last)]
    while leaves:
        negated, atom = heappop(leaves)
        while atom not in depth:
            depth[atom] = -negated
            for opener in openers(atom):
                heappush(leaves, (-derivation.costs[opener], opener))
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


def _errands(abstraction: Abstraction, derivation: Derivation, tree: list[int]) -> Iterator[_Errand]:
    core = abstraction.core
    for atom in tree[1:]:
        node = abstraction.node(derivation.reasons[atom].source)
        move = core.game.move(node.cell, abstraction.node(atom).cell)
        if move and move in abstraction.variables.written_by:
            before = state_at(core, abstraction.variables, node.values, node.counts)
            played = core.game.play(move, before)
            assert played
            if changed := (before.fluents ^ played[0].fluents) & core.relevant:
                yield _Errand(move, changed, played[0].fluents & changed)


def _leg(
    core: Core, start: int, state: State, toll: Callable[[Move], int | None], arrives: Callable[[Move, State], bool]
) -> tuple[Path, State] | None:
    """A cheap legal walk up to a move that `arrives`, without its first cell, and the state after it."""
    places: list[tuple[int, int]] = []  # a cell, and the index of the place before
    seen = set()
    tickets = count()
    heap = [(0, next(tickets), start, state, -1, False)]
    while heap and len(places) < _STATES_PER_CELL * len(core.moves) + 1000:
        cost, _ticket, cell, state, before, done = heappop(heap)
        if done:
            path = [cell]
            while before > 0:
                cell, before = places[before]
                path.append(cell)
            return path[::-1], state
        if (key := (cell, state.fluents & core.relevant)) in seen:
            continue
        seen.add(key)
        places.append((cell, before))
        for move in core.moves.get(cell, ()):
            price = toll(move)
            after = state if move.plain else core.game.step(cell, move.target, state)
            if price is not None and after is not None:
                done = arrives(move, after)
                if not done and after is not state and (after.fluents ^ state.fluents) & core.relevant:
                    price += _MEDDLING
                heappush(heap, (cost + price, next(tickets), move.target, after, len(places) - 1, done))
    return None
