"""Faults and changes as sentences."""

from collections.abc import Sequence

from couloir.base.book import EMPTY, Book, Cell, Walk
from couloir.base.i18n import _
from couloir.checking.forks import Fork
from couloir.checking.requirements import broken_requirement, broken_trap
from couloir.checking.shortfall import too_dear
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.leaks import Leak
from couloir.diagnosis.results import Edit
from couloir.rules.rulebook import rulebook_of

_MOST_LISTED = 8


def change_text(book: Book, edits: Sequence[Edit], *, makes_room: bool) -> str:
    warning = _("This makes a room, where any way will do.")
    return " ".join([_edits_text(book, edits), *[warning] * makes_room])


def _edits_text(book: Book, edits: Sequence[Edit]) -> str:
    """For a moved tile, the first edit is where it arrives."""
    tiles = rulebook_of(book).tiles
    first, last = edits[0], edits[-1]
    if len(edits) == 2 and (first.tile, last.tile) == (book.tile(last.cell), book.tile(first.cell)):
        return _('Move "{tile}" from {source} to {target}, swapping it with "{other}".').format(
            tile=tiles[first.tile].label, source=last.cell, target=first.cell, other=tiles[last.tile].label
        )
    if len(edits) == 2 and first.tile == book.tile(last.cell) and first.tile != last.tile:
        return _('Move "{tile}" from {source} to {target}, and print "{other}" where it was.').format(
            tile=tiles[first.tile].label, source=last.cell, target=first.cell, other=tiles[last.tile].label
        )
    if len(edits) > 2 and len({tile for _cell, tile in edits}) == 1:
        cells = ", ".join(str(cell) for cell, _tile in edits)
        return _('Print "{tile}" at {cells}.').format(tile=tiles[first.tile].label, cells=cells)
    message = _('At {cell}, replace "{old}" with "{new}".')
    return " ".join(
        message.format(cell=cell, old=tiles[book.tile(cell)].label, new=tiles[tile].label) for cell, tile in edits
    )


def rerouting_text(fork: Fork, old: Walk, new: Walk) -> str:
    """For one place at which two walks differ."""
    dropped = [cell for cell in dict.fromkeys(fork.first) if cell not in new]
    added = [cell for cell in dict.fromkeys(fork.second) if cell not in old]
    if added and dropped:
        message = _("Let the route pass through {added} in place of {dropped}.")
    elif added or dropped:
        message = _("Let the route pass through {added}.") if added else _("Let the route leave out {dropped}.")
    else:
        message = _("Let the route go another way from {parts} to {rejoins}.")
    return message.format(
        added=first_cells(added), dropped=first_cells(dropped), parts=fork.parts, rejoins=fork.rejoins
    )


def completing_text(last: Cell) -> str:
    return _("Draw the rest of the route, from {cell} to the Exit.").format(cell=last)


def dropping_text(key: str, cell: Cell) -> str:
    return _("Take {cell} off the {key}: line.").format(cell=cell, key=key)


def fault_text(inspection: Inspection, fault: PathFault) -> str:
    game = inspection.game
    cells = game.walk(fault.cells)
    if fault.leak:
        return _leak_text(fault.leak, inspection.result.verdict == "unique")
    if fault.kind == "obstacle":
        return _("The way is barred at {cells}.").format(cells=first_cells(cells))
    if fault.kind == "gap":
        return _("The route goes from {source} to {target}, and no move does.").format(source=cells[0], target=cells[1])
    if fault.kind == "budget":
        if inspection.result.shortfalls:
            return too_dear(inspection.result.reason)
        return _("The walker cannot afford the move to {cell}.").format(cell=cells[0])
    if fault.kind == "requirement" and inspection.book.tile(cells[0]) == EMPTY:
        return _("require: {cell} can never hold while that cell is empty: it has no tile to need.").format(
            cell=cells[0]
        )
    if fault.kind == "requirement":
        advice = _("It guards the route, though: if that is what was meant, write trap: {cell}.").format(cell=cells[0])
        return " ".join([broken_requirement(game, cells[0]), *[advice] * (fault.cells[0] in inspection.guards)])
    if fault.kind == "trap":
        return broken_trap(game, cells[0])
    message = _("The route runs from {first} to {last}, but the Entrance is at {entrance} and the Exit at {exit}.")
    first, last, entrance, way_out = game.walk((inspection.path[0], inspection.path[-1], *game.ends))
    return message.format(first=first, last=last, entrance=entrance, exit=way_out)


def open_area_text(leaks: Sequence[Leak]) -> str:
    message = _("The area from {first} to {last} is open: many ways cross it. Wall some of it, or make it a room.")
    return message.format(first=leaks[0].parts, last=leaks[-1].rejoins)


def _leak_text(leak: Leak, is_unique: bool) -> str:
    if leak.second:
        return _("A second way parts at {parts} and rejoins at {rejoins}.").format(
            parts=leak.parts, rejoins=leak.rejoins
        )
    text = _("A walk can win without the route's trip from {parts}.").format(parts=leak.parts)
    advice = _("Drop it from the route: line.")
    return f"{text} {advice}" if is_unique else text


def first_cells(cells: Sequence[Cell]) -> str:
    return ", ".join(map(str, cells[:_MOST_LISTED])) + (", ..." if cells[_MOST_LISTED:] else "")
