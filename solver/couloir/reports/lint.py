"""The findings in the result of `lint`."""

from couloir.reports.report import Finding, marking, sentence
from couloir.review.lint import Lint


def warnings(found: Lint) -> list[Finding]:
    return [
        Finding("warning", sentence(each.message), each.cells, marking("warning", each.cells))
        for each in found.warnings
    ]
