"""A comparison as text: a table for a person, or CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields

from couloir.base.graphs import grouped
from couloir.base.i18n import _, language, ngettext
from couloir.base.words import printable
from couloir.formats import to_bytes
from couloir.research.comparison.results import SHIPPED_RULES, Run, RunSetup, Score, by_entrant
from couloir.research.differences.in_book import RuleDifference
from couloir.research.differences.small_boards import SMALL_BOOK, Boards
from couloir.research.differences.trial import RuleTrial

_MOST_DIFFERENCES = 10  # for a book


def table(runs: Sequence[Run]) -> str:
    """A block for each book, with the columns aligned across all of them. Reasons stand under their block."""
    headings = {
        "encoding": _("encoding"),
        "solver": _("solver"),
        "rules": _("rules"),
        "verdict": _("verdict"),
        "ground_rules": _("ground rules"),
        "ground_seconds": _("ground s"),
        "cpu_seconds": _("CPU s"),
        "range": _("range"),
        "seconds": _("clock s"),
        "build_seconds": _("build s"),
        "solve_seconds": _("solve s"),
        "variables": _("variables"),
        "clauses": _("clauses"),
        "conflicts": _("conflicts"),
        "peak_megabytes": _("peak MB"),
    }
    if all(run.repeat == 1 for run in runs):
        del headings["range"]
    if all(run.rules == SHIPPED_RULES for run in runs):
        del headings["rules"], headings["ground_rules"], headings["ground_seconds"]
    books = grouped(((run.book, run.cells), run) for run in runs)
    rows = {book: [headings, *map(_row, by_entrant(own).values())] for book, own in books.items()}
    texts = [[row[column] for column in headings] for own in rows.values() for row in own]
    lines = iter(_aligned(texts, list(headings).index("verdict") + 1))
    blocks = []
    for (book, cells), own in books.items():
        title = ngettext("{book}: {count} cell", "{book}: {count} cells", cells)
        block = [title.format(book=printable(book), count=figure(cells)), *(next(lines) for _row in rows[book, cells])]
        block += dict.fromkeys(
            printable(f"  * {run.encoding} ({run.setup.variant}) – {run.reason}") for run in own if run.reason
        )
        blocks.append("\n".join(block))
    return "\n\n".join(blocks)


def ranking(scores: Sequence[Score]) -> str:
    """The best first."""
    rows = [[_("encoding"), _("solver"), _("solved"), _("PAR-2 s")]]
    for score in sorted(scores, key=lambda score: (-score.solved, score.par2 or 0)):
        setup = RunSetup(score.encoding, score.backend, score.options, score.rules)
        rows.append([setup.encoding, setup.variant, f"{score.solved}/{score.books}", figure(score.par2, 3)])
    return "\n".join([_("All the books"), *_aligned(rows, 2)])


def figure(value: float | None, decimals: int = 0) -> str:
    text = "–" if value is None else f"{value:,.{decimals}f}"
    return text.replace(",", "\u00a0").replace(".", ",") if language() == "fr" else text


def _row(repeats: list[Run]) -> dict[str, str]:
    """The figures of the median repeat, or of one that went wrong."""
    ordered = sorted(repeats, key=lambda run: (not run.solved, run.cpu_seconds or 0))
    run = next((run for run in ordered if run.wrong), ordered[(len(ordered) - 1) // 2])
    verdicts = {"unique": _("unique"), "several": _("several"), "none": _("none"), "undecided": _("undecided")}
    verdict = (_("wrong") if run.wrong else verdicts[run.verdict]) + "*" * any(each.reason for each in repeats)
    used = [each.cpu_seconds for each in repeats if each.cpu_seconds is not None]
    spread = f"{figure(min(used), 3)}–{figure(max(used), 3)}" if used else figure(None)
    rules = _("shipped") if run.rules == SHIPPED_RULES else run.rules
    times = ("ground_seconds", "cpu_seconds", "seconds", "build_seconds", "solve_seconds")
    counts = ("ground_rules", "variables", "clauses", "conflicts", "peak_megabytes")
    row = {"encoding": run.encoding, "solver": run.setup.solver, "rules": rules, "verdict": verdict, "range": spread}
    return row | {name: figure(getattr(run, name), 3 if name in times else 0) for name in (*times, *counts)}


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


def trial_text(trial: RuleTrial) -> str:
    """The first differences of each book; and then the small book, or else what was shown of small ones."""
    if not trial.small_boards:
        return ""
    by_book = grouped((each.book, each) for each in trial.differences)
    unfinished = _("A limit struck before the rules were compared on {book}.")
    lines = [unfinished.format(book=book) for book in trial.uncompared]
    if not lines and by_book.keys() <= {SMALL_BOOK}:
        lines.append(_("The rules give the same boards and moves in every book given."))
    for book, own in by_book.items():
        lines += _difference_lines(_("The small book below") if book == SMALL_BOOK else book, own)
    if trial.small_book:
        lines += ["", _("The solver drew this small book, on which the rules differ:"), ""]
        lines += to_bytes(trial.small_book, ".book").decode().splitlines()
    else:
        lines += [_("Small books, as pages × rows × columns:"), *map(_boards_line, trial.small_boards)]
    return "\n".join(map(printable, lines))


def _difference_lines(book: str, differences: list[RuleDifference]) -> Iterator[str]:
    count = len(differences)
    title = ngettext("{book}: the rules differ at {count} cell", "{book}: the rules differ at {count} cells", count)
    yield title.format(book=book, count=figure(count))
    yield from (f"  {each.cell}  {each.message}" for each in differences[:_MOST_DIFFERENCES])
    if count > _MOST_DIFFERENCES:
        yield _("  … and the others, which --json lists")


def _boards_line(boards: Boards) -> str:
    tiles = _("any tile") if boards.any_tile else _("the rule's tiles")
    outcome = _("no difference, proved") if boards.outcome == "same" else _("no difference found, but not proved")
    return f"  {boards.pages} × {boards.rows} × {boards.columns}, {tiles} – {outcome}"
