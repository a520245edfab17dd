"""What `diagnose` and `lint` report as they go, as findings."""

from dataclasses import replace

from couloir.i18n import _
from couloir.repair.results import Diagnosis, Edit, Obstacle
from couloir.review.lint import Lint
from couloir.web.findings import MOST_OF_A_KIND, Finding, fork_finding, marking, refusal, sentence


def warnings_in(found: Lint) -> list[Finding]:
    return [
        Finding("warning", sentence(each.message), each.cells, marking("warning", each.cells))
        for each in found.warnings
    ]


def findings_in(news: Diagnosis) -> list[Finding]:
    findings = [_obstacle(news, obstacle) for obstacle in news.obstacles[:MOST_OF_A_KIND]]
    findings += [fork_finding((news.walk or leak.first, leak.second), leak) for leak in news.leaks[:MOST_OF_A_KIND]]
    findings += [_change("\n".join(mend.text for mend in fix.mends), fix.edits) for fix in news.fixes]
    if news.rooms:
        text = _("Declare as a room: {rooms}.").format(rooms=", ".join(map(str, news.rooms)))
        findings.append(Finding("fix", text, tuple(room.corner for room in news.rooms), rooms=news.rooms))
    return findings


def last_resort(found: Diagnosis) -> list[Finding]:
    """If nothing mends the whole book, whatever mends one of its faults."""
    if found.fixes or found.rooms:
        return []
    mends = [fault.mend for fault in found.faults[:MOST_OF_A_KIND] if fault.mend]
    partial = [_change(_("For one fault only: {change}").format(change=mend.text), mend.edits) for mend in mends]
    return partial or [Finding("note", _("No fix was found."))]


def _obstacle(found: Diagnosis, obstacle: Obstacle) -> Finding:
    finding = refusal("obstacle", (obstacle.cell,), obstacle.explanation, obstacle.near_misses)
    return replace(finding, overlay=replace(finding.overlay, walks=(found.walk,)))


def _change(text: str, edits: tuple[Edit, ...]) -> Finding:
    cells = tuple(sorted(cell for cell, _tile in edits))
    return Finding("fix", text, cells, marking("fix", cells), edits)
