"""Splitting the state into variables, and saying where each is remembered.

A fluent that can be lost is a variable of its own. The others belong to the cell whose arrival gains them, so that all
the victims of one blast make one variable. A fluent holds when any variable holds it.

A variable's zone has both ends of every move that reads or changes it. Outside, its value is forgotten. Taking the
zone away cuts the rest of the core into regions, and a walker in a region can leave it only through the zone.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from couloir.base.graphs import grouped
from couloir.game.conditions import bits
from couloir.game.moves import Move
from couloir.solve.search.core import Core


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
    everywhere: bool  # it guards a refill, and forgetting it would make an endless supply


class Variables(NamedTuple):
    each: tuple[Variable, ...]
    constant: int  # the fluents that hold from the start and that no variable can lose
    read_by: Mapping[Move, tuple[int, ...]]
    written_by: Mapping[Move, tuple[int, ...]]


class Zones(NamedTuple):
    tracked: Mapping[int, tuple[int, ...]]  # by cell: the variables that are remembered there
    regions: tuple[Mapping[int, int], ...]  # by variable: the region of the start, and of each cell beside the zone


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
    index_of = {name: index for index, name in enumerate(owned)}
    holders = grouped((fluent, index_of[name]) for name, fluents in owned.items() for fluent in bits(fluents))
    written_by = {move: tuple(index_of[name] for name in names) for move, names in written.items()}
    read_by = {}
    cells: dict[int, set[int]] = defaultdict(set)
    guards_refill: set[int] = set()
    for move in active:
        reads = move.reads | move.reads_for(core.relevant)
        read_by[move] = tuple({index for fluent in bits(reads) for index in holders.get(fluent, ())})
        for index in (*read_by[move], *written_by.get(move, ())):
            cells[index] |= {move.source, move.target}
        for change in move.changes:
            for fluent in () if change.spent else bits(change.condition.reads):
                guards_refill.update(holders.get(fluent, ()))
    each = tuple(
        Variable(name, fluents, core.state.fluents & fluents, frozenset(cells[index]), index in guards_refill)
        for index, (name, fluents) in enumerate(owned.items())
    )
    return Variables(each, constant, read_by, written_by)


def find_zones(core: Core, variables: Variables, precision: Precision) -> Zones:
    if not variables.each:
        return Zones({}, ())
    neighbours: dict[int, set[int]] = defaultdict(set)
    for source, moves in core.moves.items():
        for move in moves:
            neighbours[source].add(move.target)
            neighbours[move.target].add(source)
    tracked: dict[int, tuple[int, ...]] = {}
    for index, variable in enumerate(variables.each):
        zone, rim = set(variable.cells), set(variable.cells)
        radius = len(neighbours) if variable.everywhere else precision.radii.get(variable.name, 0)
        while rim and radius > 0:
            rim = {other for cell in rim for other in neighbours[cell]} - zone
            zone |= rim
            radius -= 1
        for cell in zone:
            tracked[cell] = (*tracked.get(cell, ()), index)
    links = [(cell, other) for cell, others in neighbours.items() for other in others if cell < other]
    return Zones(tracked, tuple(_regions(links, tracked, range(len(variables.each)), core.start, {})))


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
