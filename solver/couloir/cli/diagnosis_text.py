"""A diagnosis in words and on the page."""

from collections.abc import Iterator
from dataclasses import replace

from couloir.base.book import Book, spread_of
from couloir.base.i18n import _, ngettext
from couloir.cli.findings import in_words, pages_of, signs
from couloir.cli.text_picture import Sign, TextPicture
from couloir.diagnosis.results import Diagnosis, Fault
from couloir.reports.diagnosis import balance_lines, fault_finding, headline, why_no_fewer, why_no_more_fixes
from couloir.reports.report import Finding
from couloir.reports.verdicts import labelled

_MOST_DRAWN = 4
_MOST_TOLD = 50


def report_text(found: Diagnosis, book: Book | None, color: bool) -> str:
    """Without the book, nothing is drawn."""
    if found.verdict == "undecided" or (found.verdict == "unique" and found.reason and not found.faults):
        return labelled("undecided", found.reason)
    if found.ok:
        return headline(found)
    paragraphs = [headline(found)]
    for number, fault in enumerate(found.faults[:_MOST_TOLD], 1):
        finding = fault_finding(fault)
        heading = _("Fault {number}. {text}").format(number=number, text=finding.text)
        paragraphs.append(in_words(replace(finding, text=heading), *_mends(fault)))
        if book and number <= _MOST_DRAWN and fault.statuses:
            paragraphs.append(_picture(book, found, fault, finding, color))
    if hidden := len(found.faults[_MOST_TOLD:]):
        message = ngettext(
            "{count} more fault is listed by --json.", "{count} more faults are listed by --json.", hidden
        )
        paragraphs.append(message.format(count=hidden))
    return "\n\n".join([*paragraphs, *_remedies(found, book)])


def _mends(fault: Fault) -> Iterator[str]:
    if fault.mend:
        yield _("Mend: {text}").format(text=fault.mend.text)
    for room in dict.fromkeys(leak.room for leak in fault.leaks if leak.room):
        yield _("The ways differ only inside one blast or melee. If any will do, add `room: {room}`.").format(room=room)


def _picture(book: Book, found: Diagnosis, fault: Fault, finding: Finding, color: bool) -> str:
    marks, pages = signs([finding], found.walk), pages_of(finding, fault.cells)
    shown = {mark for cell, mark in marks.items() if cell.spread in {spread_of(page) for page in pages}}
    meanings = {
        Sign.WALK: _("the walk"),
        Sign.FIRST: _("its own way"),
        Sign.SECOND: _("the other way"),
        Sign.FOCUS: _("the fault"),
        Sign.CITED: _("its cause"),
    }
    picture = TextPicture(book, fault.statuses, color, marks)
    return picture.spreads(pages) + "\n" + picture.key({mark: meanings[mark] for mark in meanings if mark in shown})


def _remedies(found: Diagnosis, book: Book | None) -> Iterator[str]:
    for number, fix in enumerate(found.fixes, 1):
        heading = _("Fix {number}:").format(number=number)
        lines = [mend.text for mend in fix.mends]
        lines = [f"{heading} {lines[0]}"] if len(lines) == 1 else [heading, *lines]
        yield "\n  ".join([*lines, *balance_lines(fix)])
    if found.rooms:
        lines = [
            _("Or change no tile, and add these lines (--apply rooms):"),
            *(f"room: {room}" for room in found.rooms),
        ]
        yield "\n  ".join(lines)
    if proof := list(why_no_fewer(found)):
        yield "\n  ".join([" ".join(proof[:2]), *proof[2:]])
    if found.fixes:
        yield _("Each fix was checked on the whole book. `--apply N -o FILE` writes one.")
    if found.reason or not found.fixes:
        yield why_no_more_fixes(found, book)
