"""Telling apart cells of one shape that differ in brightness, tint or contrast.

A shadow changes those too, but it falls on a cell's neighbours as well. So a cell's tone is taken beside theirs.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from couloir.formats.scanning.arrays import Floats, Indexes, Mask
from couloir.formats.scanning.hidden_kinds import parting

LEAST_STEP = np.array([0.03, 0.03, 0.03, 0.02])  # in each part of a tone; less is no difference
_WITNESSES = 6


def by_tone(groups: Sequence[Indexes], tones: Floats, is_drawn: Mask, slots: Indexes) -> Iterator[Indexes]:
    """Only a cell that `is_drawn` on tells of the light, since a plain one may be any plain tile."""
    own, is_witness = tones.copy(), np.zeros(len(tones), bool)
    for members in groups:
        is_witness[members] = is_drawn[members] & (len(members) > 1)
    for _round in range(2):
        shown = tones.copy()
        for members in groups:
            shown[members] -= np.median(own[members], axis=0)
        own = tones.copy()
        own[:, :3] -= _light(shown[:, :3], is_witness, slots)
    heaps = [heap for members in groups for heap in _heaps(members, own)]
    strays = [np.abs(own[heap] - np.median(own[heap], axis=0)) for heap in heaps if len(heap) > 2]
    tolerance = np.maximum(LEAST_STEP, 3.5 * np.quantile(np.concatenate(strays), 0.9, axis=0) if strays else 0)
    for members in heaps:
        while len(members):
            far = (np.abs(own[members] - np.median(own[members], axis=0)) / tolerance).max(axis=1)
            is_near = (np.abs(own[members] - own[members[far.argmin()]]) <= tolerance).all(axis=1)
            yield members[is_near]
            members = members[~is_near]


def _light(shown: Floats, is_witness: Mask, slots: Indexes) -> Floats:
    """For each cell, the middle tone of the nearest witnesses on its page."""
    light = np.zeros_like(shown)
    for page in np.split(np.arange(len(slots)), np.flatnonzero(np.diff(slots[:, 0])) + 1):
        witnesses = page[is_witness[page]]
        for cell in page if len(witnesses) > 3 else ():
            others = witnesses[witnesses != cell]
            nearest = np.argsort(((slots[others] - slots[cell]) ** 2).sum(axis=1), kind="stable")[:_WITNESSES]
            light[cell] = np.sort(shown[others[nearest]], axis=0)[(len(nearest) - 1) // 2 :][
                : 2 - len(nearest) % 2
            ].mean(axis=0)
    return light


def _heaps(members: Indexes, tones: Floats) -> Iterator[Indexes]:
    for scores, least in zip(tones[members].T, LEAST_STEP, strict=True):
        upper = parting(scores) if len(members) > 7 else None
        if upper is not None and scores[upper].mean() - scores[~upper].mean() > 1.5 * least:
            yield from _heaps(members[upper], tones)
            yield from _heaps(members[~upper], tones)
            return
    yield members
