"""Splitting the state into variables, and saying where each is remembered.

A fluent that can be lost is a variable of its own. The others belong to the cell whose arrival gains them, so that all
the victims of one blast make one variable. A fluent holds when any variable holds it. Whatever guards a refill, such
as a Key that is still there, goes into one variable that is remembered everywhere: forgetting it would make an endless
supply.

A variable's zone has both ends of every move that reads or changes it. Outside, its value is forgotten. Taking the
zone away cuts the rest of the core into regions, and a walker in a region can leave it only through the zone.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from couloir.base.graphs import grouped
from couloir.game.conditions import bits
from couloir.game.moves import Move
from couloir.solve.search.core import Core

_PICKUPS = "all pickups"  # the name of that variable, which no cell or fluent can have


@dataclass(frozen=True)
class Precision:
    """How much is remembered. Every choice is sound; a larger one lets through fewer walks that are not real."""

    radii: Mapping[str, int] = field(default_factory=dict)  # by variable: how many moves its zone is widened by
    counters: frozenset[str] = frozenset()  # those that are counted; the others never run out, if that is sound


class Variable(NamedTuple):
    name: str
    fluents: int
    initial: int
    cells: frozenset[int]  # the smallest zone

    @property
    def is_everywhere(self) -> bool:
        return self.name == _PICKUPS


class Variables(NamedTuple):
    each: tuple[Variable, ...]
    constant: int  # the fluents that hold from the start and that no variable can lose
    read_by: Mapping[Move, tuple[int, ...]]
    written_by: Mapping[Move, tuple[int, ...]]
    pickups: int  # how many went into the variable that is remembered everywhere


def find_variables(core: Core) -> Variables:
    active = [move for move in core.all_moves if not move.plain]
    losable = sum({effect.fluent for move in active for effect in move.effects if not effect.gained}) & core.relevant
    constant = core.state.fluents & ~losable
    owned: dict[str, int] = defaultdict(int)
    written: dict[Move, list[str]] = defaultdict(list)
    for move in active:
        changed = move.writes & core.relevant & ~constant
        shares = {core.game.conditions.name_of(fluent): fluent for fluent in bits(changed & losable)}
        if changed & ~losable:
            shares[str(core.game.strip.cell(move.target))] = changed & ~losable
        for name, fluents in shares.items():
            owned[name] |= fluents
            written[move].append(name)
    pickups = _pickups(active, owned)
    for name in pickups:
        owned[_PICKUPS] |= owned.pop(name)
    index_of = {name: index for index, name in enumerate(owned)}
    holders = grouped((fluent, index_of[name]) for name, fluents in owned.items() for fluent in bits(fluents))
    written_by = {
        move: tuple({index_of[_PICKUPS if name in pickups else name] for name in names})
        for move, names in written.items()
    }
    read_by = {}
    cells: dict[int, set[int]] = defaultdict(set)
    for move in active:
        reads = (move.reads | move.reads_for(core.relevant)) & core.relevant
        read_by[move] = tuple({index for fluent in bits(reads) for index in holders.get(fluent, ())})
        for index in (*read_by[move], *written_by.get(move, ())):
            cells[index] |= {move.source, move.target}
    each = tuple(
        Variable(name, fluents, core.state.fluents & fluents, frozenset(cells[index]))
        for index, (name, fluents) in enumerate(owned.items())
    )
    return Variables(each, constant, read_by, written_by, len(pickups))


def _pickups(moves: list[Move], owned: Mapping[str, int]) -> set[str]:
    """The names of those that own a fluent which guards a refill."""
    guarding = 0
    for move in moves:
        for change in move.changes:
            guarding |= 0 if change.spent else change.condition.reads
    return {name for name, fluents in owned.items() if fluents & guarding}


class Zones:
    def __init__(self, core: Core, variables: Variables, precision: Precision) -> None:
        self._start, self._count = core.start, len(variables.each)
        self._neighbours: dict[int, set[int]] = defaultdict(set)
        for move in core.all_moves if variables.each else ():
            self._neighbours[move.source].add(move.target)
            self._neighbours[move.target].add(move.source)
        self.tracked: dict[int, tuple[int, ...]] = {}  # by cell: the variables that are remembered there
        for index, variable in enumerate(variables.each):
            radius = len(self._neighbours) if variable.is_everywhere else precision.radii.get(variable.name, 0)
            for cell in self._widened(variable.cells, radius):
                self.tracked[cell] = (*self.tracked.get(cell, ()), index)

    def _widened(self, cells: frozenset[int], radius: int) -> set[int]:
        zone, rim = set(cells), set(cells)
        while rim and radius > 0:
            rim = {other for cell in rim for other in self._neighbours[cell]} - zone
            zone |= rim
            radius -= 1
        return zone

    @cached_property
    def regions(self) -> list[dict[int, int]]:
        """By variable: the region of the start, and of each cell beside the zone."""
        links = [(cell, other) for cell, others in self._neighbours.items() for other in others if cell < other]
        return _regions(links, self.tracked, range(self._count), self._start, {}) if self._count else []


def _regions(
    links: list[tuple[int, int]],
    tracked: Mapping[int, tuple[int, ...]],
    indices: range,
    start: int,
    merged: dict[int, int],
) -> list[dict[int, int]]:
    """The regions of several variables at once, halving them, so that many zones don't cost a search each.

    Links that touch none of their zones are merged, for as long as these variables are being worked on.
    """
    undo: list[int] = []
    touching = []

    def root(cell: int) -> int:
        while cell in merged:
            cell = merged[cell]
        return cell

    sizes: dict[int, int] = {}
    for one, other in links:
        if (one in tracked or other in tracked) and any(
            index in indices for index in tracked.get(one, ()) + tracked.get(other, ())
        ):
            touching.append((one, other))
        elif (small := root(one)) != (large := root(other)):
            if sizes.get(small, 1) > sizes.get(large, 1):
                small, large = large, small
            merged[small] = large
            sizes[large] = sizes.get(large, 1) + sizes.get(small, 1)
            undo.append(small)
    if len(indices) == 1:
        cells = {start, *(cell for link in touching for cell in link)}
        found = [{cell: root(cell) for cell in cells if indices[0] not in tracked.get(cell, ())}]
    else:
        halves = indices[: len(indices) // 2], indices[len(indices) // 2 :]
        found = [regions for half in halves for regions in _regions(touching, tracked, half, start, merged)]
    for cell in undo:
        del merged[cell]
    return found
