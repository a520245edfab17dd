"""Turning a derivation into one walk.

A derivation is a tree: a main path, and side branches that open its gates, such as the way to a weapon in a dead end.
The moves in it that change something become errands, and an exact search joins each errand to the next. This may fail
where a walk exists, which only costs a round of refinement. What it returns is made of legal moves.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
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
_NEAR_PAGES = 2
_MOST_THOROUGH_FAILURES = 3
_QUICK_STATES = 2000
_STATES_PER_CELL = 6


class _Errand(NamedTuple):
    source: int | None  # None for any
    target: int
    changed: int
    wanted: int  # what the changed fluents should become

    def is_done(self, state: State) -> bool:
        return state.fluents & self.changed == self.wanted


class Attempt(NamedTuple):
    path: Path  # empty if no walk was found
    breaks: list[tuple[int, int]]  # then, the first and last cell of each stretch of the strip where a leg failed


def run_errands(abstraction: Abstraction, derivation: Derivation, last: int, price: Price, strict: bool) -> Attempt:
    """A legal walk over open passages to the cell of the node `last`, if one is found.

    After a leg that fails, the walker is put where it should have ended, to find the other breaks in the same pass.
    """
    core = abstraction.core
    tree = list(derivation.tour(last))
    familiar = {derivation.reasons[atom].passage for atom in tree if atom != START}

    def toll(move: Move) -> int | None:
        passage = core.game.passage(move.source, move.target, strict)
        return None if price(passage) is None else 1 if passage in familiar else _STRAYING

    legs = _Legs(core, toll, _nearby_fluents(abstraction))
    page = core.game.strip.area
    path, state = [core.start], core.state
    breaks: list[tuple[int, int]] = []
    end = abstraction.node(last).cell
    for errand in [*_errands(abstraction, derivation, tree), _Errand(None, end, 0, 0)]:
        if errand.is_done(state) and (errand.changed or path[-1] == end):
            continue
        if leg := legs.search(path[-1], state, errand, thorough=len(breaks) < _MOST_THOROUGH_FAILURES):
            path += leg[0]
            state = leg[1]
        else:
            breaks.append((min(path[-1], errand.target) - page, max(path[-1], errand.target) + page))
            path.append(errand.target)
            state = State(state.fluents & ~errand.changed | errand.wanted, state.counts)
    return Attempt([] if breaks else path, breaks)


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
                yield _Errand(move.source, move.target, changed, played[0].fluents & changed)


def _nearby_fluents(abstraction: Abstraction) -> Mapping[int, int]:
    """For each page, counted from 0, the fluents that are changed or read on both sides of it, or close to it."""
    strip = abstraction.core.game.strip
    nearby: dict[int, int] = defaultdict(int)
    for variable in abstraction.variables.each:
        first, last = (cell // strip.area for cell in (min(variable.cells), max(variable.cells)))
        for page in range(first - _NEAR_PAGES, last + _NEAR_PAGES + 1):
            nearby[page] |= variable.fluents
    return nearby


class _Legs(NamedTuple):
    """An exact search, except that of two states that differ only far from the walker, the dearer is dropped."""

    core: Core
    toll: Callable[[Move], int | None]
    nearby: Mapping[int, int]

    def search(self, start: int, state: State, errand: _Errand, thorough: bool) -> tuple[Path, State] | None:
        """A cheap legal walk that ends with the errand, without its first cell, and the state after it."""
        core = self.core
        page = core.game.strip.area
        most = _QUICK_STATES + (_STATES_PER_CELL * len(core.moves) if thorough else 0)
        places: list[tuple[int, int]] = []  # a cell, and the index of the place before
        seen = set()
        tickets = count()
        heap = [(0, next(tickets), start, state, -1, False)]
        while heap and len(places) < most:
            cost, _ticket, cell, state, before, done = heappop(heap)
            if done:
                path = [cell]
                while before > 0:
                    cell, before = places[before]
                    path.append(cell)
                return path[::-1], state
            if (key := (cell, state.fluents & self.nearby[cell // page])) in seen:
                continue
            seen.add(key)
            places.append((cell, before))
            for move in core.moves.get(cell, ()):
                price = self.toll(move)
                after = state if move.plain else core.game.step(cell, move.target, state)
                if price is not None and after is not None:
                    done = move.target == errand.target and errand.source in (None, cell) and errand.is_done(after)
                    if not done and after is not state and (after.fluents ^ state.fluents) & core.relevant:
                        price += _MEDDLING
                    heappush(heap, (cost + price, next(tickets), move.target, after, len(places) - 1, done))
        return None
