"""Moving a grid that has no lines onto its pictures.

The gaps between pictures place a grid only roughly. But each picture comes again on other pages, and where it lies
there tells how far off each cell is here.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.formats.scanning.arrays import Floats
from couloir.formats.scanning.cells import Cut, cut_cells, slots_of
from couloir.formats.scanning.grids import Grid
from couloir.formats.scanning.likeness import Template
from couloir.formats.scanning.looks import gathered, thumbnails_at
from couloir.formats.scanning.mesh import bent
from couloir.formats.scanning.noise import ROUGH, SIDE
from couloir.formats.scanning.source_pages import read_page

_WORTH_MOVING = 0.03  # of a cell


def centred(cuts: Sequence[Cut]) -> Iterator[Cut]:
    """The same pages, cut anew where that is needed. None of them may have been turned yet."""
    vague = tuple(cut for cut in cuts if cut.grid.is_vague)
    shifts = _shifts(vague)
    for cut in cuts:
        if cut.grid.is_vague:
            mesh = bent(cut.grid.mesh, next(shifts))
            cell = (cut.grid.area / np.prod(cut.grid.size)) ** 0.5
            if np.abs(mesh - cut.grid.mesh).max() > _WORTH_MOVING * cell:
                report(_("looking again at {page}").format(page=cut.source))
                cut = cut_cells(read_page(cut.source), Grid.of(mesh), cut.source)
        yield cut


def _shifts(cuts: tuple[Cut, ...]) -> Iterator[Floats]:
    """For each page, how far each picture lies to the right of its usual place, and below it. NaN where not known."""
    thumbnails = thumbnails_at(cuts, slots_of(cuts))
    shifts = np.full((len(thumbnails), 2), np.nan)
    for members, picture in gathered(thumbnails, ROUGH):
        template = Template.of(picture, ROUGH)
        if len(members) > 2 and template.is_drawn:
            own = template.fit(thumbnails[members]).shifts / SIDE
            shifts[members] = own - np.median(own, axis=0)
    for cut in cuts:
        rows, columns = cut.grid.size
        page, shifts = np.split(shifts, [rows * columns])
        yield page.reshape(rows, columns, 2)
