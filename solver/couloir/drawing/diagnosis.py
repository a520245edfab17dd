"""A diagnosis as an overlay: each fault with its causes, under the page where it lies, and the best fix."""

from collections.abc import Iterator
from dataclasses import replace

from couloir.drawing.edition import Findings, Note
from couloir.drawing.findings import remark, story, stranded
from couloir.drawing.overlay import Mark
from couloir.errors import LimitReached
from couloir.game.game import Game
from couloir.i18n import _, speaking
from couloir.repair.diagnosis import diagnose
from couloir.repair.results import Diagnosis, Fault, Fix

_MOST_EXPLAINED = 4  # obstacles of one fault
_MOST_SUMMED_UP = 12


def diagnosis(game: Game, strict: bool, tongue: str) -> Findings:
    _ends = game.ends  # A book without them is refused here, in the current language.
    with speaking(tongue):
        found = diagnose(game.book, strict=strict)
        if found.verdict == "undecided":
            raise LimitReached(found.reason)
        if found.ok:
            return Findings(summary=(_("The book has exactly one route, and there is nothing to mend."),))
        return _drawn(game, found)


def _drawn(game: Game, found: Diagnosis) -> Findings:
    if found.verdict == "none":
        base = stranded(game, found.furthest)
        name = _("the way that is barred")
    else:
        line = (
            _("There is more than one route.")
            if found.verdict == "several"
            else _("There is one route, but not as the book's lines say.")
        )
        legal = found.walk[: len(game.replay(game.path(found.walk)))]
        base = replace(story(game, legal) if legal else Findings(), summary=(line,))
        name = _("another way")
    parts = [*map(_fault, found.faults), *map(_fix, found.fixes[:1])]
    # The story's own marks are left out: they would crowd the faults.
    overlay = replace(
        base.overlay,
        walks=(*(base.overlay.walks or [()]), found.walk, *(leak.second for leak in found.leaks)),
        marks=tuple(mark for marks, _notes in parts for mark in marks),
        spotlight=True,
    )
    notes = tuple(dict.fromkeys(note for _marks, notes in parts for note in notes))
    return Findings(overlay, (*base.summary, *_summary(found)), notes, name)


def _summary(found: Diagnosis) -> Iterator[str]:
    yield from (fault.text for fault in found.faults[:_MOST_SUMMED_UP])
    if found.faults[_MOST_SUMMED_UP:]:
        yield _("The other faults are noted under their pages.")
    for number, fix in enumerate(found.fixes, 1):
        yield _("Fix {number}:").format(number=number) + f" {fix.text}"
    if found.rooms:
        yield _("Or change no tile, and declare these rooms: {rooms}").format(rooms=", ".join(map(str, found.rooms)))
    if found.reason:
        yield _("The search for fixes was cut short: {reason}.").format(reason=found.reason)
    elif not found.fixes:
        yield _("No fix was found.")


def _fault(fault: Fault) -> tuple[list[Mark], list[Note]]:
    if fault.leaks and not fault.obstacles:
        return remark("fork", "Y", fault.text, [cell for leak in fault.leaks for cell in (leak.parts, leak.rejoins)])
    explained = fault.obstacles[:_MOST_EXPLAINED]
    causes = dict.fromkeys(str(cause) for obstacle in explained for cause in obstacle.explanation.causes)
    cells = [obstacle.cell for obstacle in fault.obstacles] or list(fault.cells)
    marks, notes = remark(
        "obstacle", "!", " ".join([fault.text, *(f"{cause.rstrip('.')}." for cause in causes)]), cells
    )
    cited = dict.fromkeys(cell for obstacle in explained for cell in obstacle.explanation.cells if cell not in cells)
    return [*marks, *(Mark(cell, "cause") for cell in cited)], notes


def _fix(fix: Fix) -> tuple[list[Mark], list[Note]]:
    remarks = (remark("fix", "+", mend.text, [cell for cell, _tile in mend.edits]) for mend in fix.mends)
    marks = [Mark(cell, "fix", "+", tile) for cell, tile in fix.edits]
    return marks, [note for _marks, notes in remarks for note in notes]
