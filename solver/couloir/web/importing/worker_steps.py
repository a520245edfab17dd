"""The steps of `formats/scanning/`, between records. Whatever opens one of the user's files runs in a worker."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import cv2

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import LANGUAGES, _, speaking
from couloir.base.limits import report
from couloir.formats import bounds
from couloir.formats.scanning.arrays import Pixels
from couloir.formats.scanning.cells import Cut, cut_cells
from couloir.formats.scanning.doubts import page_doubts
from couloir.formats.scanning.grids import Grid, Point, grid_between
from couloir.formats.scanning.looks import Look, group_cells
from couloir.formats.scanning.source_pages import SourcePage, list_pages, natural_order, read_page
from couloir.formats.scanning.survey import Survey, survey
from couloir.web.drafts import digest
from couloir.web.importing.folder import ImportFolder
from couloir.web.importing.record import Doubt, PlacedGrid, Record, Scan

_SIDES = {"": 1800, "-small": 300}  # the most pixels along a scan's picture, by the end of its key


class Found(NamedTuple):
    scans: list[Scan]
    size: list[int]
    halved: bool

    def enter(self, record: Record) -> None:
        record.scans, record.size, record.halved = self


class Compared(NamedTuple):
    looks: list[list[str]]
    doubts: list[Doubt]

    def enter(self, record: Record) -> None:
        record.take_looks(self.looks)
        record.doubts, record.compared = self.doubts, record.layout


def next_step(folder: ImportFolder, record: Record) -> Found | Compared:
    """The page shows what each step gives while the next one runs."""
    with _by_name():
        if not all(scan.pixels for scan in record.scans):
            return _read(folder, record)
        if not all(scan.searched for scan in record.scans):
            return _search(folder, record)
        return _compare(folder, record)


def scans_in(paths: list[Path]) -> list[Scan]:
    """Each file lies in a folder of its own, which must not count in their order."""
    scans: list[Scan] = []
    with _by_name():
        for path in sorted(paths, key=lambda path: natural_order(Path(path.name))):
            scans += [Scan(path.parent.name, path.name, page.index) for page in list_pages([path])]
            bounds.SOURCE_PAGES.check(len(scans))
    return scans


def placed_between(folder: ImportFolder, scan: Scan, corners: list[Point], size: list[int]) -> PlacedGrid:
    with _by_name():
        return placement(scan, grid_between(read_page(source_of(folder, scan)), corners, (size[0], size[1])))


def source_of(folder: ImportFolder, scan: Scan, number: int = 1) -> SourcePage:
    return SourcePage(number, folder.files / scan.file / scan.name, scan.index)


def placement(scan: Scan, grid: Grid, turns: int = 0) -> PlacedGrid:
    nodes = [[[round(x, 2), round(y, 2)] for x, y in row] for row in grid.nodes]
    return PlacedGrid(digest(ascii((scan.key, nodes)).encode())[:12], nodes, turns)


def grid_of(placed: PlacedGrid) -> Grid:
    return Grid(tuple(tuple((x, y) for x, y in row) for row in placed.nodes))


def _read(folder: ImportFolder, record: Record) -> Found:
    unread = [scan for scan in record.scans if not scan.pixels]
    for done, scan in enumerate(unread, 1):
        report(_("reading the files: page {done} of {total}").format(done=done, total=len(unread)))
        _keep_pictures(folder, scan, read_page(source_of(folder, scan)))
    return Found(record.scans, record.size, record.halved)


def _search(folder: ImportFolder, record: Record) -> Found:
    """Only new scans are searched, so a grid that the user has mended stays."""
    scans = {source: scan for source, scan in _sources(folder, record).items() if not scan.searched}
    found = survey(list(scans), (record.size[0], record.size[1]) if record.size else None)
    for source, scan in scans.items():
        scan.searched, scan.unread = True, source in found.unread
    for cut in found.cuts:
        scans[cut.source].grids.append(placement(scans[cut.source], cut.grid, cut.turns))
    size = list(found.cuts[0].grid.size) if found.cuts else record.size
    return Found(record.scans, size, record.halved or found.halved)


def _keep_pictures(folder: ImportFolder, scan: Scan, image: Pixels) -> None:
    scan.pixels = [image.shape[1], image.shape[0]]
    for ending, side in _SIDES.items():
        scale = min(1, side / max(scan.pixels))
        shrunk = cv2.resize(image, [max(1, round(scale * each)) for each in scan.pixels], interpolation=cv2.INTER_AREA)
        folder.keep_scan(scan.key + ending, cv2.imencode(".jpg", shrunk, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes())


def _compare(folder: ImportFolder, record: Record) -> Compared:
    bounds.IMPORTED_CELLS.check(len(list(record.cells())))
    sources, grids = _sources(folder, record), [page.grid for page in record.pages]
    cuts: list[Cut] = []
    for source, scan in sources.items():
        used = [grid for grid in scan.grids if not grid.left_out]
        if not used:
            continue
        report(_("cutting out the cells: page {done} of {total}").format(done=len(cuts) + 1, total=len(grids)))
        image = read_page(source)
        for grid in used:
            cuts.append(cut_cells(image, grid_of(grid).turned(-grid.turns), source).turned(grid.turns))
            folder.keep_cells(grid, cuts[-1].pictures)
    skipped = tuple(source for source, scan in sources.items() if not scan.grids)
    found = Survey(tuple(cuts), skipped, record.halved, tuple(source for source in skipped if sources[source].unread))
    looks = group_cells(found.cuts)
    cells = [[grids[slot.cut].cell(slot.row, slot.column) for slot in look.slots] for look in looks]
    return Compared(cells, _doubts(record, found, looks))


def _doubts(record: Record, found: Survey, looks: Sequence[Look]) -> list[Doubt]:
    """In every language, since the page may change its own at any time."""
    grids = {page.number: page.grid for page in record.pages}
    doubts: dict[str, Doubt] = {}
    for code in LANGUAGES:
        with speaking(code):
            for doubt in page_doubts(found, looks, record.first_page):
                kind = doubt.kind if doubt.page in grids else "missing-after"
                grid = grids[min(doubt.page, max(grids))]
                key = record.doubt_key(kind, grid)
                doubts.setdefault(key, Doubt(key, kind, grid.key, {})).messages[code] = doubt.message
    return list(doubts.values())


def _sources(folder: ImportFolder, record: Record) -> dict[SourcePage, Scan]:
    return {source_of(folder, scan, number): scan for number, scan in enumerate(record.scans, 1)}


@contextmanager
def _by_name() -> Iterator[None]:
    """The user knows a file by its name, and not by where the sandbox keeps it."""
    try:
        yield
    except InputError as error:
        raise InputError(*(Problem(Path(each.where).name, each.message) for each in error.problems)) from error
