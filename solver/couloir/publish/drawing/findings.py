"""A report laid out for print: every finding's marks at once, and its words as a note under its pages."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from couloir.publish.drawing.markers import label_of
from couloir.reports.report import Report


@dataclass(frozen=True)
class Note:
    """A sentence to print under a page. `label` is that of the mark that it explains."""

    page: int
    label: str
    text: str


@dataclass(frozen=True)
class Annotations(Report):
    """A report whose `overlay` has the marks of all its findings."""

    notes: tuple[Note, ...] = ()

    def notes_on(self, pages: Collection[int]) -> list[Note]:
        return [note for note in self.notes if note.page in pages]


def laid_out(report: Report) -> Annotations:
    marks, notes = list(report.overlay.marks), []
    for finding in report.findings:
        # A page is printed as the book stands, so a fix shows its new tiles beside the old.
        marks += [replace(mark, tile=dict(finding.edits).get(mark.cell, "")) for mark in finding.overlay.marks]
        pages = {cell.spread: cell.page for cell in reversed(finding.cells)}
        notes += [Note(page, label_of(finding.overlay.marks[0]), finding.paragraph) for page in pages.values()]
    overlay = replace(report.overlay, marks=tuple(marks))
    return Annotations(report.summary, report.findings, overlay, report.other_walks, tuple(dict.fromkeys(notes)))
