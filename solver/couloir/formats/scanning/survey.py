"""Going through the source's pages, and keeping the grids that are the book's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.formats import bounds
from couloir.formats.scanning.cells import Cut, cut_cells
from couloir.formats.scanning.centring import centred
from couloir.formats.scanning.grids import Usual, check_size, find_grids
from couloir.formats.scanning.likeness import sketches
from couloir.formats.scanning.mesh import Size
from couloir.formats.scanning.source_pages import SourcePage, read_page
from couloir.formats.scanning.turning import some_thumbnails, strangeness, upright

_SMALLEST = 0.4  # of the area of the usual grid. A smaller one is an example, or a map in the solution
_STRANGE = 4  # times as far from the maze's pictures as one of its own pages
_SETTLED = 3  # so many images with grids of one size tell what is usual


@dataclass(frozen=True)
class Survey:
    cuts: tuple[Cut, ...]  # the book's pages in their order, upright and all of one size
    skipped: tuple[SourcePage, ...]  # those with no such grid
    halved: bool = False  # whether wide grids were taken for spreads, with nothing but their shape to go by
    unread: tuple[SourcePage, ...] = ()  # just before or after the maze, with a grid like its own but of another size


def survey(pages: Sequence[SourcePage], size: Size | None = None) -> Survey:
    """Without a `size`, the book's is the one that covers most paper."""
    if size:
        check_size(size)
    searches = _first_look(pages, size)
    alike = _alike(searches)
    if not alike:
        return Survey((), tuple(pages))
    model = _middling(alike)
    usual, least = Usual.of([cut.grid for cut in model], model[0].image_size), _SMALLEST * _share(model[0])
    halved = False
    if not size:
        size = model[0].grid.size
        if _are_spreads(alike):
            size, usual, least = (size[0], size[1] // 2), usual._replace(grids=2), least / 2
            halved = all(cut.grid.size != size for search in searches for cut in search.cuts)
    maze = _longest_run([cuts[0] for cuts in alike], most_missing=3)
    cuts = []
    for page, sought, found in searches:
        fitting = [cut for cut in found if sorted(cut.grid.size) == sorted(size)]
        # Away from the maze, a page that was searched for the right size and had none is taken to be prose.
        if len(fitting) < usual.grids and (sought != size or maze.start <= page.number <= maze.stop):
            report(_("looking again at {page}").format(page=page))
            fitting = max(fitting, _cuts(page, size, None if sought == size else usual), key=len)
        cuts += [cut for cut in fitting if _share(cut) >= least]
    kept = sorted(_without_outliers(upright(list(centred(cuts)), size)), key=_reading_order)
    sources = {cut.source for cut in kept}
    skipped = tuple(page for page in pages if page not in sources)
    ends = (kept[0].source.number - 1, kept[-1].source.number + 1) if kept else ()
    unread = (
        page
        for page in skipped
        if page.number in ends and any(_is_near_miss(cut, kept[0]) for cut in _cuts(page, None, usual))
    )
    return Survey(tuple(kept), skipped, halved, tuple(unread))


class _Search(NamedTuple):
    page: SourcePage
    sought: Size | None
    cuts: list[Cut]


def _first_look(pages: Sequence[SourcePage], size: Size | None) -> list[_Search]:
    """While most pages have one sort of grid, the next is searched for that alone."""
    searches: list[_Search] = []
    cells = 0
    for done, page in enumerate(pages, 1):
        report(_("finding the grids: page {done} of {total}").format(done=done, total=len(pages)))
        alike, sought, usual = _alike(searches), size, None
        if len(alike) >= max(_SETTLED, (page.number - alike[0][0].source.number) / 2 if alike else 0):
            model = _middling(alike)
            sought, usual = size or model[0].grid.size, Usual.of([cut.grid for cut in model], model[0].image_size)
        searches.append(_Search(page, sought, _cuts(page, sought, usual)))
        cells += sum(len(row) for cut in searches[-1].cuts for row in cut.pictures)
        bounds.IMPORTED_CELLS.check(cells, str(page.path))
    return searches


def _cuts(page: SourcePage, size: Size | None, usual: Usual | None) -> list[Cut]:
    image = read_page(page)
    return [cut_cells(image, grid, page) for grid in find_grids(image, size, usual)]


def _share(cut: Cut) -> float:
    """The grid's area, beside that of a square as high as its image, which is the same for a page and a spread."""
    return cut.grid.area / cut.image_size[1] ** 2


def _is_near_miss(cut: Cut, page: Cut) -> bool:
    """Whether it may be such a page, with a row or a column lost or gained."""
    return bool(
        np.abs(np.subtract(cut.grid.size, page.grid.size)).max() <= 1 and _share(cut) > _SMALLEST * _share(page)
    )


def _alike(searches: Sequence[_Search]) -> list[list[Cut]]:
    """The grids of the size that covers most paper, image by image."""
    by_size = defaultdict(list)
    for search in searches:
        for size in dict.fromkeys(cut.grid.size for cut in search.cuts):
            by_size[size].append([cut for cut in search.cuts if cut.grid.size == size])
    return max(by_size.values(), key=lambda images: sum(_share(cut) for cuts in images for cut in cuts), default=[])


def _middling(images: Sequence[list[Cut]]) -> list[Cut]:
    """Each counts by the area of one grid, or the small maps of a long solution would outvote the pages."""
    ordered = sorted(images, key=lambda cuts: _share(cuts[0]) * len(cuts))
    covered = np.cumsum([_share(cuts[0]) for cuts in ordered])
    return ordered[int(np.searchsorted(covered, covered[-1] / 2))]


def _are_spreads(images: Sequence[list[Cut]]) -> bool:
    """Whether each grid is two pages that meet at the spine."""
    rows, columns = images[0][0].grid.size
    is_wide = all(len(cuts) == 1 and cuts[0].image_size[0] > cuts[0].image_size[1] for cuts in images)
    return columns % 2 == 0 and columns >= 1.5 * rows and is_wide


def _longest_run(cuts: Sequence[Cut], most_missing: int) -> range:
    """The source's pages from one of these cuts to another, with no more than so many in a row that have none."""
    numbers = sorted({cut.source.number for cut in cuts})
    run = max(np.split(numbers, np.flatnonzero(np.diff(numbers) > 1 + most_missing) + 1), key=len)
    return range(run[0], run[-1] + 1) if numbers else range(0)


def _without_outliers(cuts: list[Cut]) -> list[Cut]:
    """Before and after the maze, a table or a map may pass for a grid. It stands apart, and has other pictures."""
    longest = _longest_run(cuts, most_missing=0)
    maze = [cut for cut in cuts if cut.source.number in longest]
    if len(maze) < _SETTLED or len(maze) == len(cuts):
        return cuts
    model, *others = maze[:: 1 + len(maze) // 20]
    known = np.vstack([sketches(some_thumbnails(cut)) for cut in others])
    most = _STRANGE * strangeness(sketches(some_thumbnails(model)), known)
    familiar = [
        cut.source.number
        for cut in cuts
        if cut.source.number in longest or strangeness(sketches(some_thumbnails(cut)), known) < most
    ]
    return [cut for cut in cuts if min(familiar) - 1 <= cut.source.number <= max(familiar) + 1]


def _reading_order(cut: Cut) -> tuple[int, float]:
    """Within an image, to the right and then down, as the grid itself lies."""
    x, y = np.mean(cut.grid.corners, axis=0)
    right, down = [(x, y), (y, -x), (-x, -y), (-y, x)][cut.turns]
    return cut.source.number, right + down
