"""What the user can do to an import. Each change is made on a record that was just read, and is then written whole."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from math import dist

from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.scanning.grids import check_size
from couloir.rules.rulebook import load_rulebook
from couloir.web.edits import shipped_packs
from couloir.web.fields import Fields, unreadable_request
from couloir.web.importing.record import PlacedGrid, Record, Scan, changed_elsewhere
from couloir.web.importing.worker_steps import grid_of, placement

_MOST_GRIDS = 8  # on one scan


def carry_out(record: Record, fields: Fields) -> None:
    _CHANGES[fields.one_of("change", _CHANGES)](record, fields)


def add_scans(record: Record, scans: list[Scan], before: str) -> None:
    """They go before the scan with that key, or else at the end."""
    bounds.SOURCE_PAGES.check(len(record.scans) + len(scans))
    place = record.scans.index(record.scan_at(before)) if before else len(record.scans)
    record.scans[place:place] = scans


def place_grid(record: Record, scan: Scan, new: PlacedGrid, replaced: str) -> None:
    """`replaced` is the key of the grid whose corners were dragged, if this is not one more."""
    if replaced:
        old = _grid_on(scan, replaced)
        scan.grids.remove(old)
        new.turns = old.turns
        if not record.names.keys().isdisjoint(chain(*old.cells())):
            scan.former.append(old)
        # So a slip of the hand loses no name: they come back when the corners do.
        if alike := [grid for grid in scan.former if _has_the_same_cells(grid, new)]:
            _hand_over(record, alike[-1], new)
    elif len(scan.grids) >= _MOST_GRIDS:
        raise InputError(_("This scan has enough grids. Drag the corners of one of them."))
    scan.grids = _in_reading_order([*(grid for grid in scan.grids if grid.key != new.key), new])


def _has_the_same_cells(old: PlacedGrid, new: PlacedGrid) -> bool:
    """Whether no corner of a cell has moved by as much as a third of a cell."""
    if (len(old.nodes), len(old.nodes[0])) != (len(new.nodes), len(new.nodes[0])):
        return False
    pitch = min(dist(old.nodes[0][0], old.nodes[0][1]), dist(old.nodes[0][0], old.nodes[1][0]))
    return max(map(dist, chain(*old.nodes), chain(*new.nodes))) < pitch / 3


def _hand_over(record: Record, old: PlacedGrid, new: PlacedGrid) -> None:
    for was, now in zip(chain(*old.cells()), chain(*new.cells()), strict=True):
        for decisions in record.names, record.apart:
            if was in decisions:
                decisions[now] = decisions[was]
    for rule, grids in record.rules.items():
        record.rules[rule] = [new.key if key == old.key else key for key in grids]


def _in_reading_order(grids: list[PlacedGrid]) -> list[PlacedGrid]:
    """To the right and then down, as the first one lies: along its diagonal."""
    (left, top), (right, bottom) = grids[0].nodes[0][0], grids[0].nodes[-1][-1]
    return sorted(grids, key=lambda grid: (right - left) * grid.nodes[0][0][0] + (bottom - top) * grid.nodes[0][0][1])


def _grid_on(scan: Scan, key: str) -> PlacedGrid:
    for grid in scan.grids:
        if grid.key == key:
            return grid
    raise changed_elsewhere()


# ---- Pages


def _leave_out(record: Record, fields: Fields) -> None:
    _grid_on(record.scan_at(fields.text("scan")), fields.text("grid")).left_out = fields.flag("on")


def _turn(record: Record, fields: Fields) -> None:
    """One scan, or all of them. A grid that is not square can take a quarter turn only with all the others."""
    quarters, every = fields.number("quarters") % 4, not fields.has("scan")
    if every and quarters % 2:
        record.size.reverse()
    elif quarters % 2 and len(set(record.size)) > 1:
        raise unreadable_request()
    for scan in record.scans if every else [record.scan_at(fields.text("scan"))]:
        turned = [
            replace(placement(scan, grid_of(old).turned(quarters), (old.turns + quarters) % 4), left_out=old.left_out)
            for old in scan.grids
        ]
        scan.grids = turned and _in_reading_order(turned)
        record.answered += [record.doubt_key("turned", grid) for grid in turned]


def _shift(record: Record, fields: Fields) -> None:
    scan = record.scan_at(fields.text("scan"))
    place = record.scans.index(scan) + fields.number("by")
    record.scans.remove(scan)
    record.scans.insert(min(max(0, place), len(record.scans)), scan)


def _remove_file(record: Record, fields: Fields) -> None:
    file = record.scan_at(fields.text("scan")).file
    record.scans = [scan for scan in record.scans if scan.file != file]
    if not record.scans:
        record.size, record.halved = [], False


def _resize(record: Record, fields: Fields) -> None:
    """Every scan is searched again."""
    size = fields.number("rows"), fields.number("columns")
    check_size(size)
    record.size, record.halved = list(size), False
    for scan in record.scans:
        scan.searched, scan.grids = False, []


def _first_page(record: Record, fields: Fields) -> None:
    if fields.number("page") < 1:
        raise InputError(_("The first page's number is at least 1."))
    bounds.PAGE_NUMBER.check(fields.number("page") + len(record.pages))
    record.first_page = fields.number("page")


def _packs(record: Record, fields: Fields) -> None:
    load_rulebook(packs := shipped_packs(fields))
    record.packs = list(packs)


def _answer(record: Record, fields: Fields) -> None:
    record.answered += [doubt.key for doubt in record.open_doubts() if doubt.key == fields.text("doubt")]


def _local_rule(record: Record, fields: Fields) -> None:
    rule, key = fields.one_of("rule", load_rulebook(tuple(record.packs)).local_rules), fields.text("grid")
    if all(page.grid.key != key for page in record.pages):
        raise changed_elsewhere()
    others = [each for each in record.rules.get(rule, []) if each != key]
    record.rules[rule] = [*others, key] if fields.flag("on") else others


# ---- Pictures. The page lists the very cells that the user saw, since the groups may have been made anew meanwhile.


def _name(record: Record, fields: Fields) -> None:
    tile = load_rulebook(tuple(record.packs)).tile_named(fields.text("tile"))
    record.names |= dict.fromkeys(_chosen_cells(record, fields), tile)


def _split(record: Record, fields: Fields) -> None:
    """The cells become a group of their own, which has no name."""
    cells = _chosen_cells(record, fields)
    label = f"{cells[0]} {len(cells)}"
    record.apart |= dict.fromkeys(cells, label)
    for cell in cells:
        record.names.pop(cell, None)


def _chosen_cells(record: Record, fields: Fields) -> list[str]:
    cells = fields.texts("cells")
    if not cells or not set(cells) <= set(record.cells()):
        raise changed_elsewhere()
    return cells


_CHANGES: dict[str, Callable[[Record, Fields], None]] = {
    "leave-out": _leave_out,
    "turn": _turn,
    "shift": _shift,
    "remove-file": _remove_file,
    "resize": _resize,
    "first-page": _first_page,
    "packs": _packs,
    "answer": _answer,
    "local-rule": _local_rule,
    "name": _name,
    "split": _split,
}
