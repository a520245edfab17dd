"""A comparison as text: a table for a person, or CSV for a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from dataclasses import astuple, fields

from couloir.base.graphs import grouped
from couloir.base.i18n import _, language, ngettext
from couloir.base.words import printable
from couloir.research.comparison.results import Run, Score, by_entrant


def table(runs: Sequence[Run]) -> str:
    """A block for each book, with the columns aligned across all of them. Reasons stand under their block."""
    heading = [_("encoding"), _("solver"), _("verdict"), _("CPU s"), _("range"), _("clock s"), _("build s")]
    heading += [_("solve s"), _("variables"), _("clauses"), _("conflicts"), _("peak MB")]
    books = grouped(((run.book, run.cells), run) for run in runs)
    rows = {book: [heading, *map(_row, by_entrant(own).values())] for book, own in books.items()}
    if all(run.repeat == 1 for run in runs):
        rows = {book: [row[:4] + row[5:] for row in own] for book, own in rows.items()}
    lines = iter(_aligned([row for own in rows.values() for row in own], 3))
    blocks = []
    for (book, cells), own in books.items():
        title = ngettext("{book}: {count} cell", "{book}: {count} cells", cells)
        block = [title.format(book=printable(book), count=figure(cells)), *(next(lines) for _row in rows[book, cells])]
        block += dict.fromkeys(
            printable(f"  * {run.encoding} ({run.backend}) – {run.reason}") for run in own if run.reason
        )
        blocks.append("\n".join(block))
    return "\n\n".join(blocks)


def ranking(scores: Sequence[Score]) -> str:
    """The best first."""
    rows = [[_("encoding"), _("solver"), _("solved"), _("PAR-2 s")]]
    for score in sorted(scores, key=lambda score: (-score.solved, score.par2 or 0)):
        rows.append([score.encoding, score.backend, f"{score.solved}/{score.books}", figure(score.par2, 3)])
    return "\n".join([_("All the books"), *_aligned(rows, 2)])


def figure(value: float | None, decimals: int = 0) -> str:
    text = "–" if value is None else f"{value:,.{decimals}f}"
    return text.replace(",", "\u00a0").replace(".", ",") if language() == "fr" else text


def _row(repeats: list[Run]) -> list[str]:
    """The figures of the median repeat, or of one that went wrong."""
    ordered = sorted(repeats, key=lambda run: (not run.solved, run.cpu_seconds or 0))
    run = next((run for run in ordered if run.wrong), ordered[(len(ordered) - 1) // 2])
    verdicts = {"unique": _("unique"), "several": _("several"), "none": _("none"), "undecided": _("undecided")}
    verdict = (_("wrong") if run.wrong else verdicts[run.verdict]) + "*" * any(each.reason for each in repeats)
    used = [each.cpu_seconds for each in repeats if each.cpu_seconds is not None]
    spread = f"{figure(min(used), 3)}–{figure(max(used), 3)}" if used else figure(None)
    times = [figure(seconds, 3) for seconds in (run.seconds, run.build_seconds, run.solve_seconds)]
    counts = [figure(count) for count in (run.variables, run.clauses, run.conflicts, run.peak_megabytes)]
    return [run.encoding, run.backend, verdict, figure(run.cpu_seconds, 3), spread, *times, *counts]


def _aligned(rows: list[list[str]], text_columns: int) -> list[str]:
    rows = [list(map(printable, row[:text_columns])) + row[text_columns:] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "".join(
            "  " + (text.ljust(width) if index < text_columns else text.rjust(width))
            for index, (text, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]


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
