"""A comparison as text: a table for a person, or CSV for a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from dataclasses import astuple, fields
from itertools import groupby

from couloir.comparison.runs import Run
from couloir.i18n import _, language, ngettext
from couloir.words import printable

_TEXT_COLUMNS = 3


def table(runs: Sequence[Run]) -> str:
    """A block for each book, with the columns aligned across all of them. Reasons stand under their block."""
    heading = [_("encoding"), _("solver"), _("verdict"), _("total s"), _("build s"), _("solve s")]
    heading += [_("variables"), _("clauses"), _("conflicts"), _("peak MB")]
    widths = [max(map(len, column)) for column in zip(heading, *map(_row, runs), strict=True)]
    blocks = []
    for (book, cells), group in groupby(runs, key=lambda run: (run.book, run.cells)):
        own = list(group)
        title = ngettext("{book}: {count} cell", "{book}: {count} cells", cells)
        lines = [title.format(book=printable(book), count=figure(cells))]
        lines += [_aligned(row, widths) for row in (heading, *map(_row, own))]
        lines += [f"  * {run.encoding} ({run.backend}) – {run.reason}" for run in own if run.reason]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def figure(value: float | None, decimals: int = 0) -> str:
    text = "–" if value is None else f"{value:,.{decimals}f}"
    return text.replace(",", "\u00a0").replace(".", ",") if language() == "fr" else text


def _row(run: Run) -> list[str]:
    verdicts = {"unique": _("unique"), "several": _("several"), "none": _("none"), "undecided": _("undecided") + "*"}
    times = [figure(seconds, 3) for seconds in (run.seconds, run.build_seconds, run.solve_seconds)]
    counts = [figure(count) for count in (run.variables, run.clauses, run.conflicts, run.peak_megabytes)]
    return [run.encoding, run.backend, verdicts[run.verdict], *times, *counts]


def _aligned(row: list[str], widths: list[int]) -> str:
    return "".join(
        "  " + (text.ljust(width) if index < _TEXT_COLUMNS else text.rjust(width))
        for index, (text, width) in enumerate(zip(row, widths, strict=True))
    )


def as_csv(runs: Sequence[Run]) -> str:
    """The columns are the keys of the JSON."""
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerow(field.name for field in fields(Run))
    writer = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(value) if isinstance(value, str) else value for value in astuple(run)] for run in runs)
    return stream.getvalue().removesuffix("\n")


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading the text as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
