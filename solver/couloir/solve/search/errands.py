"""Turning a derivation into one walk.

A derivation is a tree: a main path, and side branches that open its gates, such as the way to a weapon in a dead end.
The moves in it that change something become errands, and an exact search joins each errand to the next. This may fail
where a walk exists, which only costs a round of refinement. What it returns is made of legal moves.
"""

from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from couloir.game.exploring import Place, explore, nearby_fluents
from couloir.game.game import Path
from couloir.game.moves import State
from couloir.solve.search.abstraction import Abstraction, state_at
from couloir.solve.search.core import Core
from couloir.solve.search.horn import START, Derivation, Price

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

    def ends_at(self, place: Place) -> bool:
        if place.cell != self.target or place.before is None:
            return False
        return self.source in (None, place.before.cell) and self.is_done(place.state)


class JoinedPath(NamedTuple):
    path: Path  # empty if no walk was found
    breaks: list[tuple[int, int]]  # then, the first and last cell of each stretch of the strip where a leg failed


def run_errands(abstraction: Abstraction, derivation: Derivation, last: int, price: Price, strict: bool) -> JoinedPath:
    """A legal walk over open passages to the cell of the node `last`, if one is found.

    After a leg that fails, the walker is put where it should have ended, to find the other breaks in the same pass.
    """
    core = abstraction.core
    tree = list(derivation.tour(last))
    familiar = {derivation.reasons[atom].passage for atom in tree if atom != START}

    def toll(source: int, target: int) -> int | None:
        passage = core.game.passage(source, target, strict)
        return None if price(passage) is None else 1 if passage in familiar else _STRAYING

    spans = ((min(each.cells), max(each.cells), each.fluents) for each in abstraction.variables.each)
    legs = _Legs(core, toll, nearby_fluents(core.game, spans, _NEAR_PAGES))
    page = core.game.strip.area
    path, state = [core.start], core.state
    breaks: list[tuple[int, int]] = []
    end = abstraction.node(last).cell
    for errand in [*_errands(abstraction, derivation, tree), _Errand(None, end, 0, 0)]:
        if errand.is_done(state) and (errand.changed or path[-1] == end):
            continue
        if leg := legs.search(Place(path[-1], state), errand, thorough=len(breaks) < _MOST_THOROUGH_FAILURES):
            path += leg.path()[1:]
            state = leg.state
        else:
            breaks.append((min(path[-1], errand.target) - page, max(path[-1], errand.target) + page))
            path.append(errand.target)
            state = State(state.fluents & ~errand.changed | errand.wanted, state.counts)
    return JoinedPath([] if breaks else path, breaks)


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


class _Legs(NamedTuple):
    """An exact search, except that of two states that differ only far from the walker, the dearer is dropped."""

    core: Core
    toll: Callable[[int, int], int | None]
    nearby: Callable[[Place], int]

    def search(self, start: Place, errand: _Errand, thorough: bool) -> Place | None:
        """The end of a cheap legal walk that ends with the errand."""
        core = self.core

        def key(place: Place) -> Hashable:
            return "done" if errand.ends_at(place) else (place.cell, self.nearby(place))

        def toll(before: Place, after: Place) -> int | None:
            price = self.toll(before.cell, after.cell)
            meddles = (after.state.fluents ^ before.state.fluents) & core.relevant and not errand.ends_at(after)
            return price + _MEDDLING if price and meddles else price

        places = explore(core.game, [start], key=key, toll=toll, moves_from=lambda cell: core.moves.get(cell, ()))
        most = _QUICK_STATES + (_STATES_PER_CELL * len(core.moves) if thorough else 0)
        return next(filter(errand.ends_at, islice(places, most)), None)
