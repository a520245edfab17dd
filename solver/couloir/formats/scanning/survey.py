"""Going through the source's pages, and keeping the grids that are the book's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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
    sought: dict[SourcePage, Size | None] = {}  # what each page was expected to hold when it was searched
    cells = 0
    for done, page in enumerate(pages, 1):
        report(_("finding the grids: page {done} of {total}").format(done=done, total=len(pages)))
        like = _usual_image(found.values(), least=1 if size else 2)
        found[page], sought[page] = _cuts(page, size, like), like[0].grid.size if like else None
        cells += sum(len(row) for cut in found[page] for row in cut.pictures)
        bounds.IMPORTED_CELLS.check(cells, str(page.path))
    like = _usual_image(found.values())
    if not like:
        return Survey((), tuple(pages))
    usual, least = size or like[0].grid.size, _SMALLEST * _share(like[0])
    everything = [cut for cuts in found.values() for cut in cuts]
    halved = False
    if not size and _are_spreads(usual, everything):
        usual, least = (usual[0], usual[1] // 2), least / 2
        halved = all(cut.grid.size != usual for cut in everything)
    for page, cuts in found.items():
        fitting = [cut for cut in cuts if sorted(cut.grid.size) == sorted(usual)]
        may_be_mended = any(_share(cut) >= least / 2 for cut in cuts if cut not in fitting)
        was_misled = len(fitting) < len(like) and sought[page] != like[0].grid.size
        if may_be_mended or was_misled:
            report(_("looking again at {page}").format(page=page))
            fitting = _cuts(page, usual, like)
        found[page] = fitting
    everything = [cut for cuts in found.values() for cut in cuts]
    kept = upright([cut for cut in everything if _share(cut) >= least], usual)
    sources = {cut.source for cut in kept}
    return Survey(tuple(sorted(kept, key=_reading_order)), tuple(page for page in pages if page not in sources), halved)


def _cuts(page: SourcePage, size: Size | None, like: Sequence[Cut]) -> list[Cut]:
    image = read_page(page)
    return [cut_cells(image, grid, page) for grid in find_grids(image, size, [cut.grid for cut in like])]


def _share(cut: Cut) -> float:
    """The grid's area, beside that of a square as high as its image, which is the same for a page and a spread."""
    return cut.grid.area / cut.image_size[1] ** 2


def _usual_image(images: Iterable[list[Cut]], least: int = 1) -> list[Cut]:
    """The grids of a middling image, among those whose grids have the size that covers most paper.

    There are none unless at least so many images have that size.
    """
    by_size = defaultdict(list)
    for cuts in images:
        for size in {cut.grid.size for cut in cuts}:
            by_size[size].append([cut for cut in cuts if cut.grid.size == size])
    usual = max(by_size.values(), key=lambda each: sum(_share(cut) for cuts in each for cut in cuts), default=[])
    if len(usual) < least:
        return []
    # Each counts by its area, or the small maps of a long solution would outvote the pages.
    usual.sort(key=lambda cuts: _share(cuts[0]) * len(cuts))
    covered = np.cumsum([_share(cuts[0]) for cuts in usual])
    return usual[int(np.searchsorted(covered, covered[-1] / 2))]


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
