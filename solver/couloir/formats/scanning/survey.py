"""Going through the source's pages, and keeping the grids that are the book's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.formats import bounds
from couloir.formats.scanning.cells import Cut, cut_cells
from couloir.formats.scanning.grids import check_size, find_grids
from couloir.formats.scanning.mesh import Size
from couloir.formats.scanning.sources import SourcePage, read_page
from couloir.formats.scanning.turning import upright

_SMALLEST = 0.4  # of the area of the usual grid. A smaller one is an example, or a map in the solution


@dataclass(frozen=True)
class Survey:
    cuts: tuple[Cut, ...]  # the book's pages in their order, upright and all of one size
    skipped: tuple[SourcePage, ...]  # those with no such grid
    halved: bool = False  # whether wide grids were taken for spreads, with nothing but their shape to go by


def survey(pages: Sequence[SourcePage], size: Size | None = None) -> Survey:
    """Without a `size`, the book's is the one that covers most paper."""
    if size:
        check_size(size)
    found: dict[SourcePage, list[Cut]] = {}
    cells, usual = 0, size
    for done, page in enumerate(pages, 1):
        report(_("finding the grids: page {done} of {total}").format(done=done, total=len(pages)))
        found[page] = _cuts(page, size, usual)
        cells += sum(len(row) for cut in found[page] for row in cut.pictures)
        bounds.IMPORTED_CELLS.check(cells, str(page.path))
        usual = size or _usual_size([cut for cuts in found.values() for cut in cuts], least=3)
    everything = [cut for cuts in found.values() for cut in cuts]
    usual = size or _usual_size(everything)
    if not usual or not everything:
        return Survey((), tuple(pages))
    halved = False
    if not size and _are_spreads(usual, everything):
        usual = usual[0], usual[1] // 2
        halved = all(cut.grid.size != usual for cut in everything)
    for page in pages if not size else ():
        if any(sorted(cut.grid.size) != sorted(usual) for cut in found[page]):
            report(_("looking again at {page}").format(page=page))
            found[page] = _cuts(page, usual, usual)
    everything = [cut for cuts in found.values() for cut in cuts]
    least = _SMALLEST * _usual_share(everything) if everything else 0
    kept = upright([cut for cut in everything if _share(cut) >= least], usual)
    sources = {cut.source for cut in kept}
    return Survey(tuple(sorted(kept, key=_reading_order)), tuple(page for page in pages if page not in sources), halved)


def _cuts(page: SourcePage, size: Size | None, usual: Size | None) -> list[Cut]:
    image = read_page(page)
    return [cut_cells(image, grid, page) for grid in find_grids(image, size, usual)]


def _share(cut: Cut) -> float:
    """The grid's area, beside that of a square as high as its image, which is the same for a page and a spread."""
    return cut.grid.area / cut.image_size[1] ** 2


def _usual_share(cuts: Sequence[Cut]) -> float:
    shares = np.sort([_share(cut) for cut in cuts])
    return float(shares[np.searchsorted(np.cumsum(shares), shares.sum() / 2)])


def _usual_size(cuts: Sequence[Cut], least: int = 1) -> Size | None:
    """None unless at least so many grids have it."""
    areas = dict.fromkeys((cut.grid.size for cut in cuts), 0.0)
    for cut in cuts:
        areas[cut.grid.size] += _share(cut)
    size = max(areas, key=areas.__getitem__, default=None)
    return size if size and Counter(cut.grid.size for cut in cuts)[size] >= least else None


def _are_spreads(size: Size, cuts: Sequence[Cut]) -> bool:
    """Whether grids of this size are two pages that meet at the spine."""
    rows, columns = size
    wide = [cut for cut in cuts if cut.grid.size == size]
    is_alone = len({cut.source for cut in wide}) == len(wide)
    is_landscape = all(width > height for width, height in (cut.image_size for cut in wide))
    return columns % 2 == 0 and columns >= 1.5 * rows and is_alone and is_landscape


def _reading_order(cut: Cut) -> tuple[int, float]:
    """Within an image, to the right and then down, as the grid itself lies."""
    x, y = np.mean(cut.grid.corners, axis=0)
    right, down = [(x, y), (y, -x), (-x, -y), (-y, x)][cut.turns]
    return cut.source.number, right + down
