"""`couloir compare`: every encoding on every book, as a table, JSON, CSV or a chart."""

import argparse
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from couloir.book import Book
from couloir.cli.common import Answer, Status, add_book, add_strict, positive_integer, positive_number, read_book
from couloir.cli.progress import Progress
from couloir.cli.streams import tell
from couloir.comparison.chart import check_chart, write_chart
from couloir.comparison.export import export, make_folder
from couloir.comparison.runs import (
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    Comparison,
    Limits,
    Run,
    by_name,
    contenders,
    each_run,
)
from couloir.comparison.tables import as_csv, table
from couloir.encoders import DEFAULT_BACKEND, ENCODINGS
from couloir.errors import InputError, Problem
from couloir.i18n import _, ngettext, speaking
from couloir.words import printable

SUPERVISED = False  # each run has its own process and limits


@dataclass
class _Outcome:
    """Filled in as the work goes, so that neither Ctrl-C nor a file that cannot be written costs the figures."""

    runs: list[Run] = field(default_factory=list)
    exported: dict[Path, str | None] = field(default_factory=dict)
    faults: tuple[Problem, ...] = ()
    complete: bool = False

    @property
    def disagreements(self) -> tuple[str, ...]:
        return Comparison(tuple(self.runs)).disagreements

    @property
    def unsettled(self) -> list[str]:
        decided = {run.book for run in self.runs if run.verdict != "undecided"}
        return list(dict.fromkeys(run.book for run in self.runs if run.book not in decided))

    @property
    def written(self) -> list[Path]:
        return [path for path, reason in self.exported.items() if not reason]


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser, count="+")
    add_strict(parser)
    encodings = _("one of {names}; may repeat (default: all)").format(names=", ".join(ENCODINGS))
    parser.add_argument("--encoding", metavar="NAME", action="append", default=[], help=encodings)
    backends = _("a python-sat solver; may repeat (default: {name})").format(name=DEFAULT_BACKEND)
    parser.add_argument("--backend", metavar="SOLVER", action="append", default=[], help=backends)
    parser.add_argument(
        "--time-limit",
        metavar="S",
        type=positive_number,
        default=DEFAULT_SECONDS,
        help=_("give up each run after S seconds (default: %(default)g)"),
    )
    parser.add_argument(
        "--memory-limit",
        metavar="MB",
        type=positive_integer,
        default=DEFAULT_MEGABYTES,
        help=_("give up each run at MB megabytes (default: %(default)s)"),
    )
    parser.add_argument("--csv", action="store_true", help=_("print the table as CSV"))
    parser.add_argument("--plot", metavar="FILE", type=Path, help=_("chart time against size, as .svg, .png or .pdf"))
    parser.add_argument("--export", metavar="DIR", type=Path, help=_("write each query as a .cnf or .lp file"))


def run(args: argparse.Namespace) -> Answer:
    with speaking(args.lang):
        entrants = contenders(args.encoding or ENCODINGS, args.backend)
        if args.csv and args.json:
            raise InputError(_("--csv and --json both print the results; keep one"))
        if args.plot:
            check_chart(args.plot)
        books = by_name(_read_books(args))
        if args.export:
            make_folder(args.export)
    outcome = _Outcome()
    with Progress() as progress, suppress(KeyboardInterrupt):
        limits = Limits(args.time_limit, args.memory_limit, partial(_show, progress))
        for each in each_run(books, entrants, args.strict, limits):
            outcome.runs.append(each)
        try:
            if args.plot:
                write_chart(outcome.runs, args.plot)
            if args.export:
                outcome.exported = export(books, list(dict(entrants)), args.strict, args.export, limits)
        except InputError as error:
            outcome.faults = error.problems
        outcome.complete = True
    return _answer(args, outcome)


def _show(progress: Progress, line: str) -> None:
    progress.hear(line)
    progress.tick()


def _read_books(args: argparse.Namespace) -> list[Book]:
    books: list[Book] = []
    problems: dict[Problem, None] = {}
    for path in args.book:
        try:
            if not path:
                raise InputError(_("a book's file name is empty"))
            books.append(read_book(args, path))
        except InputError as error:
            problems |= dict.fromkeys(error.problems)
    if problems:
        raise InputError(*problems)
    return books


def _answer(args: argparse.Namespace, outcome: _Outcome) -> Answer:
    notes = [printable(note) for note in _notes(outcome)]
    for line in [*(notes if args.csv else ()), *(printable(str(fault)) for fault in outcome.faults)]:
        tell(line)
    data = {
        "runs": [asdict(each) for each in outcome.runs],
        "disagreements": list(outcome.disagreements),
        "complete": outcome.complete,
        "exported": [str(path) for path in outcome.written],
    }
    if outcome.faults:
        data["errors"] = [asdict(fault) for fault in outcome.faults]
    text = as_csv(outcome.runs) if args.csv else "\n\n".join(filter(None, [table(outcome.runs), "\n".join(notes)]))
    return Answer(text, data, _status(outcome))


def _status(outcome: _Outcome) -> Status:
    if outcome.disagreements:
        return Status.NO
    if outcome.faults:
        return Status.BAD_INPUT
    return Status.DONE if outcome.complete and not outcome.unsettled else Status.UNDECIDED


def _notes(outcome: _Outcome) -> list[str]:
    notes = [_("The verdicts on {book} disagree.").format(book=book) for book in outcome.disagreements]
    notes += [_("No run decided {book}.").format(book=book) for book in outcome.unsettled]
    if not outcome.complete:
        notes.append(_("Stopped by Ctrl-C before the end."))
    notes = notes or [_("No two verdicts disagree.")]
    if written := outcome.written:
        message = ngettext("Wrote {count} file in {folder}.", "Wrote {count} files in {folder}.", len(written))
        notes.append(message.format(count=len(written), folder=written[0].parent))
    skipped = _("{file} was not written: {reason}.")
    return notes + [skipped.format(file=path, reason=reason) for path, reason in outcome.exported.items() if reason]
