"""A diagnosis in words and on the page."""

from collections.abc import Iterator

from couloir.analysis.leaks import Leak
from couloir.book import EMPTY, Book, Cell, spread_of
from couloir.cli.picture import Mark, Picture, short_walk
from couloir.i18n import _, ngettext
from couloir.repair.results import Diagnosis, Fault

_MOST_DRAWN = 4
_MOST_TOLD = 20
_MOST_CAUSES = 4  # obstacles that are explained, of one fault
_MOST_SPREADS = 2


def report_text(found: Diagnosis, book: Book | None, color: bool) -> str:
    """Without the book, nothing is drawn."""
    if found.verdict == "undecided" or (found.verdict == "unique" and found.reason and not found.faults):
        return _("undecided: {reason}.").format(reason=found.reason)
    if found.ok:
        return _("unique: the book has exactly one route, and there is nothing to mend.")
    paragraphs = [" ".join(_summary(found))]
    for number, fault in enumerate(found.faults[:_MOST_TOLD], 1):
        heading = _("Fault {number}. {text}").format(number=number, text=fault.text)
        paragraphs.append("\n".join([heading, *(f"  {line}" for line in _details(fault))]))
        if book and number <= _MOST_DRAWN and fault.statuses:
            paragraphs.append(_picture(book, found, fault, color))
    if hidden := len(found.faults[_MOST_TOLD:]):
        message = ngettext(
            "{count} more fault is listed by --json.", "{count} more faults are listed by --json.", hidden
        )
        paragraphs.append(message.format(count=hidden))
    return "\n\n".join([*paragraphs, *_remedies(found, book)])


def _summary(found: Diagnosis) -> Iterator[str]:
    if found.verdict == "none":
        yield _("none: no walk reaches the Exit.")
    elif found.verdict == "several":
        yield _("several: the book has more than one route.")
    else:
        yield _("unique: the book has exactly one route, but not as its lines say.")
    if found.furthest:
        yield _("The walker gets as far as {cell}.").format(cell=found.furthest[-1])
    if found.intended is None and (count := len(found.obstacles)):
        yield ngettext(
            "The easiest way on has {count} obstacle.", "The easiest way on has {count} obstacles.", count
        ).format(count=count)
    if count := len(found.faults):
        yield ngettext("{count} fault.", "{count} faults.", count).format(count=count)


def _details(fault: Fault) -> Iterator[str]:
    shown = fault.obstacles[:_MOST_CAUSES]
    yield from dict.fromkeys(f"{cause}" for obstacle in shown for cause in obstacle.explanation.causes)
    misses = {miss.tool: miss for obstacle in reversed(shown) for miss in obstacle.near_misses}
    yield from (_("Near miss: {cause}").format(cause=miss.cause) for miss in misses.values())
    for leak in fault.leaks[:_MOST_CAUSES]:
        ways = ((Mark.FIRST, leak.first), (Mark.SECOND, leak.second))
        yield from (f"{mark} {short_walk(walk)}" for mark, walk in ways if walk)
    if fault.mend:
        yield _("Mend: {text}").format(text=fault.mend.text)
    for room in dict.fromkeys(leak.room for leak in fault.leaks if leak.room):
        yield _("The ways differ only inside one blast or melee. If any will do, add `room: {room}`.").format(room=room)


def _picture(book: Book, found: Diagnosis, fault: Fault, color: bool) -> str:
    marks: dict[Cell, Mark] = dict.fromkeys(found.walk, Mark.WALK)
    for leak in fault.leaks:
        marks |= _leak_marks(leak, set(found.walk))
    marks |= {cell: Mark.CITED for obstacle in fault.obstacles for cell in obstacle.explanation.cells}
    barred = [obstacle.cell for obstacle in fault.obstacles]
    marks |= dict.fromkeys(barred if barred or fault.leaks else fault.cells, Mark.FOCUS)
    pages = {cell.page for cell in fault.cells}
    if len({spread_of(page) for page in pages}) > _MOST_SPREADS:
        ends = [cell for leak in fault.leaks for cell in (leak.parts, leak.rejoins)]
        pages = {cell.page for cell in (barred or ends or fault.cells)[:_MOST_SPREADS]}
    shown = {mark for cell, mark in marks.items() if cell.spread in {spread_of(page) for page in pages}}
    meanings = {
        Mark.WALK: _("the walk"),
        Mark.FIRST: _("its own way"),
        Mark.SECOND: _("the other way"),
        Mark.FOCUS: _("the fault"),
        Mark.CITED: _("its cause"),
    }
    picture = Picture(book, fault.statuses, color, marks)
    return picture.spreads(pages) + "\n" + picture.key({mark: meanings[mark] for mark in meanings if mark in shown})


def _leak_marks(leak: Leak, walk: set[Cell]) -> dict[Cell, Mark]:
    """Each way's own cells. Where the ways only take the same cells in another order, their inner cells."""
    first = set(leak.first[1:-1]) - set(leak.second)
    second = set(leak.second) - walk or set(leak.second) - set(leak.first)
    if not first and not second:
        ends = {leak.parts, leak.rejoins}
        second = set(leak.second) - ends
        first = set(leak.first) - ends - second
    return dict.fromkeys(first, Mark.FIRST) | dict.fromkeys(second, Mark.SECOND)


def _remedies(found: Diagnosis, book: Book | None) -> Iterator[str]:
    if _is_only_a_detour(found):
        yield _("No tile needs to change: `couloir check --write-route` writes the route without its side trips.")
    for number, fix in enumerate(found.fixes, 1):
        heading = _("Fix {number}:").format(number=number)
        lines = [mend.text for mend in fix.mends]
        yield f"{heading} {lines[0]}" if len(lines) == 1 else "\n  ".join([heading, *lines])
    if found.rooms:
        lines = [
            _("Or change no tile, and add these lines (--apply rooms):"),
            *(f"room: {room}" for room in found.rooms),
        ]
        yield "\n  ".join(lines)
    if found.fixes:
        yield _("Each fix was checked on the whole book. `--apply N -o FILE` writes one.")
    if found.reason:
        yield _("The search for fixes was cut short: {reason}.").format(reason=found.reason)
    elif not found.fixes and not _is_only_a_detour(found):
        yield _no_fix(found, book)


def _is_only_a_detour(found: Diagnosis) -> bool:
    return found.verdict == "unique" and {fault.kind for fault in found.faults} == {"detour"}


def _no_fix(found: Diagnosis, book: Book | None) -> str:
    stuck = [fault for fault in found.faults if not fault.mend]
    if any(fault.kind in ("gap", "ends") for fault in stuck):
        return _("No edit was found that makes the route true as it is written. Correct the route: line.")
    if book and any(fault.kind == "requirement" and book.tile(fault.cells[0]) == EMPTY for fault in stuck):
        return _("No fix was found. Correct the require: line, or remove it.")
    if book and book.locks:
        return _("No fix was found. The lock: lines may be in the way.")
    return _("No fix was found.")
