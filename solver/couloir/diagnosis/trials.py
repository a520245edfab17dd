"""What each useful edit of a batch does: to the faults round it, and to what the route makes a reader work out.

A cell is *puzzling* if its status on the opening board is not the one that its tile has by itself, so that some rule
decides it: a bitten Thief, a lit Shadow, the ground beside a pack. That is the screening's quick measure of ideas.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from couloir.diagnosis.defects import Defects
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.habits import Habits
from couloir.diagnosis.masks import UNEDITED, has, tally, union, with_a_new
from couloir.diagnosis.variants import Edits
from couloir.game.conditions import members


class Trial(NamedTuple):
    """One useful change. The counts are differences from the unedited book."""

    edits: Edits
    cures: tuple[PathFault, ...]  # the faults that it ends
    chores: int  # edits that would still be needed; below zero if there are fewer
    defects: int
    sound: bool  # nothing is left wrong in the stretch
    leaves_path: bool
    leaky: bool  # it opens another way than the path, but not just one, so its route is unknown
    length: int  # passages of the route
    opened: int  # cells of the route that are unsafe at first, and so need a weapon
    newly_opened: int  # the same, not counting those that the unedited book's route has, or that it loses
    bluffs: int  # cells of the route that are puzzling, and its jumps and the like
    disturbed: int  # other cells whose status on the opening board changes
    woken: float  # other cells that become puzzling; a weakling counts half, since most stand about for no reason
    calmed: int  # cells, not at fault, that cease to be puzzling
    by_a_rule: bool  # a cell at fault becomes puzzling
    makes_room: bool  # it turns part of the path into a room, where there is nothing left to solve
    keeps_shapes: bool  # the new tile looks at the same cells as the old, as one Number does for another
    watchers: tuple[bool, bool]  # whether the old tile of its first edit looks at other cells; and the new one


def screen(inspection: Inspection, habits: Habits, target: PathFault, batch: Sequence[Edits]) -> list[Trial]:
    found = Defects(inspection, target, batch)
    useful, game = found.useful, inspection.game
    if not useful:
        return []
    variants, puzzling = found.variants, _puzzling(found, habits)
    on_route: dict[int, int] = defaultdict(int)
    for passage, mask in found.trace.items():
        for cell in passage:
            on_route[cell] |= mask
    # The unedited book gets no credit for the cells that it only seems to pass.
    for cell in target.cells if target.kind == "obstacle" else ():
        on_route[cell] &= ~UNEDITED
    safe = {cell: variants.safe(variants.opening, cell) for cell in on_route}
    at_fault = set(target.cells)
    standing = found.faults[target] if target.kind == "obstacle" else 0

    chores, defects = tally(found.chores, useful), tally(found.small, useful)
    length = tally(found.trace.values(), useful)
    armed = [mask & ~safe[cell] & ~(standing if cell in at_fault else 0) for cell, mask in on_route.items()]
    opened, newly_opened = tally(armed, useful), tally((mask for mask in armed if not mask & UNEDITED), useful)
    leaps = [mask for (one, other), mask in found.trace.items() if other not in game.strip.beside(one)]
    bluffs = tally([*leaps, *(mask & safe[cell] & puzzling.get(cell, 0) for cell, mask in on_route.items())], useful)
    disturbed = found.boards.disturbed(found.edits, useful)
    woken: Counter[int] = Counter()
    calmed: Counter[int] = Counter()
    for cell, mask in puzzling.items():
        if not mask & UNEDITED:
            is_common = game.rulebook.tiles[game.book.tile(game.strip.cell(cell))].category == "weakling"
            woken.update({each: 2 - is_common for each in members(mask & useful) if cell not in found.edits[each]})
        elif cell not in at_fault or not inspection.is_spelled_out or target.leak:
            calmed.update(members(useful & ~mask))
    by_a_rule = with_a_new(puzzling.get(cell, 0) for cell in at_fault)
    new_room, unsound = with_a_new(map(found.boards.free, found.passages)), union(found.chores)
    off_path = union(mask for passage, mask in found.trace.items() if passage not in found.passages)
    shapes: dict[str, set[str]] = defaultdict(set)
    for (term, shape), _literal in variants.program.atoms("looks"):
        shapes[term].add(shape)

    def trial(each: int) -> Trial:
        cell, tile = next(iter(found.edits[each].items()))
        old, new = (shapes[game.rulebook.tiles[name].term] for name in (game.book.tile(game.strip.cell(cell)), tile))
        return Trial(
            found.edits[each],
            cures=tuple(fault for fault, mask in found.faults.items() if mask & UNEDITED and not has(mask, each)),
            chores=chores[each],
            defects=defects[each],
            sound=not has(unsound, each),
            leaves_path=has(off_path, each),
            leaky=has(found.leaky, each),
            length=length[each],
            opened=opened[each],
            newly_opened=newly_opened[each],
            bluffs=bluffs[each],
            disturbed=disturbed[each],
            woken=woken[each] / 2,
            calmed=calmed[each],
            by_a_rule=has(by_a_rule, each),
            makes_room=has(new_room, each),
            keeps_shapes=bool(old) and old == new,
            watchers=(bool(old), bool(new)),
        )

    # Clearing an obstacle, or bringing a weapon for one, is progress even if it shows a leak, which can be closed next.
    trials = map(trial, members(useful))
    return [each for each in trials if each.defects < 0 or target.kind in ("obstacle", "gap") or target.wanted]


def _puzzling(found: Defects, habits: Habits) -> dict[int, int]:
    """For each cell that may be puzzling, the variants in which it is."""
    variants, game = found.variants, found.variants.game
    printed: dict[int, dict[bool, int]] = defaultdict(lambda: {False: 0, True: 0})
    for index, edits in enumerate(found.edits):
        for cell, tile in edits.items():
            printed[cell][tile in habits.harmful] |= 1 << index
    masks = {}
    for cell in found.stretch.cells:
        harmful = variants.everyone if game.book.tile(game.strip.cell(cell)) in habits.harmful else 0
        if cell in printed:
            harmful = harmful & ~printed[cell][False] | printed[cell][True]
        if mask := variants.everyone & ~(harmful ^ variants.safe(variants.opening, cell)):
            masks[cell] = mask
    return masks
