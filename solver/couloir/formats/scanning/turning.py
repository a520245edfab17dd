"""Setting upright the pages that lie upside down, or on their side.

Nothing is known of the art, so upright is how most pages lie. Each page is held against those before it, in each of its
four turns.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from couloir.formats.scanning.arrays import Floats, Pixels
from couloir.formats.scanning.cells import Cut, slots_of
from couloir.formats.scanning.likeness import distances, sketches
from couloir.formats.scanning.looks import thumbnails_at
from couloir.formats.scanning.mesh import Size

_KNOWN = 1500  # cells that a page is held against
_TRIED = 64  # of a page's cells
_BETTER = 0.6  # a turn must bring the cells this much nearer to the known ones


def upright(cuts: Sequence[Cut], size: Size) -> list[Cut]:
    known = np.zeros((0, 0), np.float32)
    turns = []
    for cut in cuts:
        thumbnails = some_thumbnails(cut)
        fitting = [turn for turn in range(4) if cut.grid.size[:: -1 if turn % 2 else 1] == size]
        views = {turn: sketches(np.rot90(thumbnails, turn, (1, 2))) for turn in fitting}
        best = fitting[0]
        if len(known):
            far = {turn: strangeness(view, known) for turn, view in views.items()}
            best = min(far, key=lambda turn: far[turn] * (_BETTER**0.5 if turn == fitting[0] else 1))
        known = np.vstack([known, views[best]])[-_KNOWN:] if len(known) else views[best]
        turns.append(best)
    # If the first page was the odd one, all the others have been turned to match it.
    usual = Counter(turn for turn in turns if size[0] == size[1] or turn % 2 == 0).most_common(1)
    back = usual[0][0] if usual else 0
    return [cut.turned(turn - back) for cut, turn in zip(cuts, turns, strict=True)]


def some_thumbnails(cut: Cut) -> Pixels:
    slots = slots_of((cut,))
    return thumbnails_at((cut,), slots[:: 1 + len(slots) // _TRIED])


def strangeness(cells: Floats, known: Floats) -> float:
    """How far these sketches lie from the known ones. The root keeps a few new tiles from outweighing the rest."""
    return float(np.sqrt(distances(cells, known).min(axis=1) + 0.02).mean())
