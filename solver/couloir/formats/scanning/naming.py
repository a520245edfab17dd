"""Giving each look the name of the picture that shows it.

A picture names one look at most, so it can't undo what the grouping has told apart. One that was cut from these very
pages names the look of its own cell. Any other must pass the test that the look's members passed, and pass it clearly
better than for any other look.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.formats.scanning.arrays import Pixels
from couloir.formats.scanning.cells import Cut, slots_of
from couloir.formats.scanning.likeness import distances, sketches, template_of, thumbnail
from couloir.formats.scanning.looks import Look, noise_in, thumbnails_at
from couloir.formats.scanning.noise import Noise
from couloir.formats.scanning.tones import LEAST_STEP

_CANDIDATES = 6
_WITNESSES = 24  # members of a look that a picture is held against
_CLEARLY = 0.7


@dataclass(frozen=True, eq=False)
class NamedPicture:
    path: Path
    tile: str
    pixels: Pixels


def name_looks(
    cuts: tuple[Cut, ...], looks: Sequence[Look], pictures: Sequence[NamedPicture]
) -> tuple[NamedPicture | None, ...]:
    """For each look, the picture that names it."""
    names: list[NamedPicture | None] = [None] * len(looks)
    if not pictures:
        return tuple(names)
    slots = slots_of(cuts)
    thumbnails = thumbnails_at(cuts, slots)
    numbers = {slot: number for number, slot in enumerate(slots)}
    members = [np.array([numbers[slot] for slot in look.slots]) for look in looks]
    own = {thumbnails[cell].tobytes(): index for index, cells in enumerate(members) for cell in cells}
    outlines = sketches(thumbnails[cells[0]] for cells in members)
    noise = None
    for picture in pictures:
        small = thumbnail(picture.pixels)
        index = own.get(small.tobytes())
        if index is None:
            noise = noise or noise_in(thumbnails)
            nearest = np.argsort(distances(sketches([small]), outlines)[0])[:_CANDIDATES]
            misfits = sorted((_misfit(small, thumbnails[members[each]], noise), each) for each in nearest)
            (best, index), (second, _other) = [*misfits, (np.inf, 0)][:2]
            if best > 1 or (second < 1 and best > _CLEARLY * second):
                continue
        first = names[index] = names[index] or picture
        if first.tile != picture.tile:
            message = _("this looks the same as {file}, which names another tile; rename or remove one of the two")
            raise InputError(Problem(str(picture.path), message.format(file=first.path.name)))
    return tuple(names)


def _misfit(picture: Pixels, members: Pixels, noise: Noise) -> float:
    """Up to 1 if the picture could be one of these cells, in shape and in tone."""
    members = members[:: 1 + len(members) // _WITNESSES]
    template = template_of(members, np.arange(len(members)), noise)
    theirs, its = template.fit(members), template.fit(picture[None])
    middle = np.median(theirs.tones, axis=0)
    tolerance = LEAST_STEP + np.abs(theirs.tones - middle).max(axis=0)
    return float(max(template.strays(its.residues)[0], (np.abs(its.tones[0] - middle) / tolerance).max()))
