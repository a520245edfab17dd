"""Grouping the cells that look alike.

A group too many costs the user one more name, and a wrong cell costs a false proof. So every doubt splits:

1. The noise is measured on a sample of the book itself.
2. Cells gather round templates. None joins if it strays beyond the noise at even one point.
3. Each group is tested for kinds that hide below the noise (hidden_kinds.py).
4. A member that shows half of what sets some other group apart is turned out.
5. Each group is split by tone (tones.py).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.formats import bounds
from couloir.formats.scanning.arrays import Floats, Indexes, Pixels
from couloir.formats.scanning.cells import Cut, Slot, decoded, picture_at, slots_of
from couloir.formats.scanning.hidden_kinds import kinds, share_of
from couloir.formats.scanning.likeness import Template, distances, sketches, template_of, thumbnail
from couloir.formats.scanning.noise import ROUGH, SIDE, Noise, Sample
from couloir.formats.scanning.tones import by_tone

_SAMPLE = 400  # cells on which the noise is measured
_ROUNDS = 4
_RIVALS = 4
_BATCH = 256


@dataclass(frozen=True)
class Look:
    """Cells that show one picture, from the most typical to the least."""

    slots: tuple[Slot, ...]


class _Group(NamedTuple):
    members: Indexes
    thumbnail: Pixels  # of its template


def group_cells(cuts: tuple[Cut, ...]) -> tuple[Look, ...]:
    """Every cell is in one look. The commonest comes first."""
    slots = slots_of(cuts)
    if not slots:
        return ()
    thumbnails = thumbnails_at(cuts, slots)
    noise = noise_in(thumbnails)
    groups = _rehomed(list(gathered(thumbnails, noise)), thumbnails, noise)
    outlines = sketches(group.thumbnail for group in groups)
    tones, strays, is_drawn = np.zeros((len(slots), 4)), np.zeros(len(slots)), np.zeros(len(slots), bool)
    parts: list[Indexes] = []
    for index, (members, picture) in enumerate(groups):
        report(_("looking for look-alikes: picture {done} of {total}").format(done=index + 1, total=len(groups)))
        if len(members) == 1:
            parts.append(members)
            continue
        template = Template.of(picture, noise, len(members))
        residues, tones[members], strays[members] = _examined(template, thumbnails[members])
        is_drawn[members] = template.is_drawn
        nearest = np.argsort(distances(outlines[[index]], outlines)[0], kind="stable")[: _RIVALS + 1]
        rivals = [groups[other].thumbnail for other in nearest if other != index]
        is_sure = np.ones(len(members), bool)
        for detail in _examined(template, np.array(rivals))[0] if rivals else ():
            if np.abs(detail).max() > 1:
                is_sure &= share_of(detail, residues) < 0.5
        parts += [*members[~is_sure, None], *(kinds(residues[is_sure], members[is_sure]) if is_sure.any() else ())]
    final = sorted(by_tone(parts, tones, is_drawn, np.array(slots)), key=lambda part: (-len(part), part.min()))
    return tuple(Look(tuple(slots[cell] for cell in sorted(part, key=strays.__getitem__))) for part in final)


def thumbnails_at(cuts: tuple[Cut, ...], slots: list[Slot]) -> Pixels:
    return np.array([thumbnail(decoded(picture_at(cuts, slot))) for slot in slots])


def noise_in(thumbnails: Pixels) -> Noise:
    """Faint pictures that differ may pass for one at first, which overstates the noise. So it is measured again on the
    groups that it gives, for as long as they come apart."""
    sample = thumbnails[np.random.default_rng(0).permutation(len(thumbnails))[:_SAMPLE]]
    noise, count = ROUGH, 0
    for _round in range(_ROUNDS):
        groups = list(gathered(sample, noise))
        if len(groups) < 1.1 * count:
            break
        count, samples = len(groups), []
        for members, picture in groups:
            if len(members) > 1:
                template = Template.of(picture, ROUGH)
                fit = template.fit(sample[members])
                samples.append(Sample(template.relief, fit.residues, fit.shades))
        noise = Noise.of(samples)
        if not noise.is_close:
            break
    return noise


def gathered(thumbnails: Pixels, noise: Noise) -> Iterator[_Group]:
    """Each cell that has no group yet starts one, and the others are tried from the nearest on, until none joins."""
    outlines, is_free = sketches(thumbnails), np.ones(len(thumbnails), bool)
    count = 0
    while is_free.any():
        report(_("comparing the cells: {done} of {total}").format(done=(~is_free).sum(), total=len(is_free)))
        bounds.LOOKS.check(count := count + 1)
        first = int(is_free.argmax())
        is_free[first] = False
        free = np.flatnonzero(is_free)
        waiting = free[np.argsort(((outlines[free] - outlines[first]) ** 2).sum(axis=1), kind="stable")]
        members, template = np.array([first]), Template.of(thumbnails[first], noise)
        start = 0
        while len(batch := waiting[start : start + min(_BATCH, max(8, len(members) // 2))]):
            joining = batch[template.strays(template.fit(thumbnails[batch]).residues) < 1]
            if not len(joining):
                break
            is_free[joining] = False
            if len(members) < 8:  # a template of few cells is itself noisy, so those that it refused get another try
                template = template_of(thumbnails, np.append(members, joining), noise)
                waiting = waiting[is_free[waiting]]
            else:
                start += len(batch)
            members = np.append(members, joining)
        yield _Group(members, template.thumbnail)


def _rehomed(groups: list[_Group], thumbnails: Pixels, noise: Noise) -> list[_Group]:
    """A group that a poor print began, or that was begun late, gives up the members that fit a larger one."""
    groups = sorted(groups, key=lambda group: -len(group.members))
    outlines = sketches(group.thumbnail for group in groups)
    nearest = np.argsort(distances(outlines, outlines) + np.triu(np.full((len(groups),) * 2, np.inf)), kind="stable")
    homes = np.zeros(len(thumbnails), int)
    for index, group in enumerate(groups):
        homes[group.members] = index
    for index, group in enumerate(groups):
        guests = [other for other in range(index + 1, len(groups)) if index in nearest[other, :3]]
        members = np.flatnonzero(homes == index)
        if not len(members):
            continue
        template = template_of(thumbnails, members, noise)
        groups[index] = group._replace(thumbnail=template.thumbnail)
        if guests:
            strays = _examined(template, np.array([groups[other].thumbnail for other in guests]))[2]
            cells = np.flatnonzero(np.isin(homes, np.array(guests)[strays < 1]))
            if len(cells):
                homes[cells[_examined(template, thumbnails[cells])[2] < 1]] = index
    return [_Group(np.flatnonzero(homes == index), groups[index].thumbnail) for index in np.unique(homes)]


def _examined(template: Template, thumbnails: Pixels) -> tuple[Floats, Floats, Floats]:
    """Each cell's residue at half size and in units of the tolerance, its tone, and how far it strays."""
    residues, tones, strays = [], [], []
    for start in range(0, len(thumbnails), _BATCH):
        fit = template.fit(thumbnails[start : start + _BATCH])
        scaled = (fit.residues / template.tolerance).reshape(-1, SIDE, 4)
        residues.append(
            cv2.resize(scaled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).reshape(len(fit.tones), -1)
        )
        tones.append(fit.tones)
        strays.append(template.strays(fit.residues))
    return np.concatenate(residues), np.concatenate(tones), np.concatenate(strays)
