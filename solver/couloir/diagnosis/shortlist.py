"""Which variants of a batch may help a fault, judged along single walks.

Following every walk of a variant is dear: its states multiply with each weapon nearby and each amount that a counter
can hold. Following one given walk is cheap, and shows that most variants leave the fault just as it was.
"""

from collections.abc import Sequence
from itertools import pairwise

from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import ANYONE, UNEDITED, rid_of_any, union, with_a_new
from couloir.diagnosis.optimist import optimists
from couloir.diagnosis.stretch import Stretch
from couloir.diagnosis.variant_boards import OpeningBoards
from couloir.diagnosis.variant_graph import passage_of
from couloir.diagnosis.variant_walks import force_along
from couloir.diagnosis.variants import Edits, Variants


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
        # An edit may open quite another way than the guessed one.
        crossing = ANYONE if inspection.game.counters else optimists(inspection, stretch, edits, variants, target.cells)
        if crossing & UNEDITED:  # so that tells nothing
            return clearing if inspection.has_much_to_mend else ANYONE
        return clearing | crossing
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
