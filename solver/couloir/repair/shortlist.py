"""Which variants of a batch may help a fault, judged along single walks.

Following every walk of a variant is dear: its states multiply with each weapon nearby and each amount that a counter
can hold. Following one given walk is cheap, and shows that most variants leave the fault just as it was.
"""

from collections.abc import Sequence
from itertools import pairwise

from couloir.analysis.faults import Inspection, PathFault
from couloir.repair.masks import ANYONE, UNEDITED, rid_of_any, union, with_a_new
from couloir.repair.stretch import Stretch
from couloir.repair.variant_boards import OpeningBoards
from couloir.repair.variant_graph import passage_of
from couloir.repair.variant_walks import force_along
from couloir.repair.variants import Edits, Variants, editors_of


def shortlist(
    inspection: Inspection,
    target: PathFault,
    stretch: Stretch,
    edits: Sequence[Edits],
    variants: Variants,
    boards: OpeningBoards,
    along_path: tuple[list[int], list[int]],
) -> int:
    """A mask. `along_path` is what `force_along` gives for the stretch's path."""
    refused, short = along_path
    arrivals, is_sure = stretch.arrivals_of(target), inspection.is_spelled_out
    if target.kind in ("obstacle", "gap"):
        clearing = rid_of_any(refused[index] for index in arrivals)
        if is_sure:
            return clearing & ~with_a_new(refused)
        # An edit may open quite another way than the guessed one. That is looked for unless there is much else to do.
        if not inspection.has_much_to_mend:
            return ANYONE
        return clearing | _arming(inspection, target, edits, variants)
    second = inspection.game.path(target.leak.second) if target.leak else []
    if not (second and arrivals and arrivals[0]):
        return ANYONE
    before, after = stretch.path[: arrivals[0]], stretch.path[arrivals[-1] :]
    if (before[-1], after[0]) != (second[0], second[-1]):
        return ANYONE
    barred, unpaid = force_along(variants, [*before, *second[1:-1], *after], inspection.states[stretch.first])
    if union([*barred[len(before) : len(before) + len(second) - 1], *unpaid]) & UNEDITED:
        return ANYONE  # the second way needs a trip of its own, so this is not the walk that leaks
    shutting = with_a_new([*barred, *unpaid, *(boards.free(passage_of(step)) for step in pairwise(second))])
    return shutting & ~with_a_new(refused) if is_sure else shutting | with_a_new([*refused, *short])


def _arming(inspection: Inspection, target: PathFault, edits: Sequence[Edits], variants: Variants) -> int:
    """The variants with an edit beside the obstacle, or on a cell from which a walker would come back able to pass."""
    strip, path = inspection.game.strip, inspection.path
    editors = editors_of(edits)
    values = variants.boards(inspection.states[max(0, target.steps[0] - 1)].fluents)
    gained: dict[str, int] = {}
    for cell, owners in editors.items():
        for source in strip.beside(cell):
            for name, mask in variants.step(values, source, cell).gained.items():
                gained[name] = gained.get(name, variants.fluent(values, name)) | mask & owners
    values = variants.changed(values, gained)
    passing = 0
    for step in pairwise(path[max(0, target.steps[0] - 1) : target.steps[-1] + 1]):
        effects = variants.step(values, *step)
        arrived = variants.changed(values, variants.fluents_after(values, effects))
        passing |= with_a_new([effects.open & variants.safe(arrived, step[1])])
    return passing | union(editors.get(other, 0) for cell in target.cells for other in strip.beside(cell))
