"""Testing a group for kinds that hide in it.

A detail may be too faint to set one cell apart from noise, and yet plain once many cells are seen together: some have
it and the others don't, with none in between. Residues here are rows of numbers, in units of the tolerance.
"""

from collections.abc import Iterator

import numpy as np

from couloir.formats.scanning.arrays import Floats, Indexes, Mask

_APART = 5.5  # deviations between two heaps. One heap that is cut in two gives under 3.5


def parting(scores: Floats) -> Mask | None:
    """Which lie in the upper heap, if the scores fall into two."""
    ordered, count = np.sort(scores - scores.mean()).astype(np.float64), len(scores)
    if count < 2:
        return None
    lower = np.arange(1, count)
    sums = np.cumsum(ordered)[:-1]
    steps = -sums / lower - sums / (count - lower)
    within = (ordered @ ordered - steps**2 * lower * (count - lower) / count) / max(1, count - 2)
    apart = steps / np.sqrt(np.maximum(within, 1e-12))
    best = int(apart.argmax())
    return scores >= np.sort(scores)[best + 1] if apart[best] > _APART else None


def kinds(residues: Floats, members: Indexes) -> Iterator[Indexes]:
    """The members, in as many parts as they have kinds. One that lies between two kinds is a part by itself."""
    centred = residues - residues.mean(axis=0)
    for scores in _suspicions(centred) if len(members) > 2 else ():
        upper = scores > (scores.max() + scores.min()) / 2
        if upper.all() or not upper.any():
            continue
        detail = centred[upper].mean(axis=0) - centred[~upper].mean(axis=0)
        shares = share_of(detail, centred)
        heap = parting(shares)
        if heap is None:
            continue
        low, high = shares[~heap].mean(), shares[heap].mean()
        fewer = min(heap.sum(), (~heap).sum())
        if (high - low) * np.abs(detail).max() < 0.4 + 0.4 / fewer**0.5:
            continue
        shares = (shares - low) / (high - low)
        for part in shares < 0.35, shares > 0.65:
            yield from kinds(residues[part], members[part])
        yield from members[(shares >= 0.35) & (shares <= 0.65), None]
        return
    yield members


def share_of(detail: Floats, residues: Floats) -> Floats:
    """How much of the detail each residue shows: 1 for all of it. Only its strongest points are looked at."""
    strongest = np.where(np.abs(detail) > np.abs(detail).max() / 2, detail, 0)
    return np.asarray(residues @ strongest / max(float(strongest @ strongest), 1e-9))


def _suspicions(centred: Floats) -> Iterator[Floats]:
    """Scores by which the members may differ: the point that varies most, the first principal component, and the point
    at which one member strays furthest."""
    scores = centred[:, np.einsum("ij,ij->j", centred, centred).argmax()]
    yield scores
    for _round in range(4):
        scores = centred @ (scores @ centred)
        scores = scores / (np.linalg.norm(scores) + 1e-9)
    yield scores
    yield centred[:, np.abs(centred).max(axis=0).argmax()]
