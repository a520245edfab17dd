"""`couloir compare`: every encoding on every book, as a table, JSON, CSV or a chart."""

import argparse
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem
from couloir.base.graphs import grouped
from couloir.base.i18n import _, ngettext, speaking
from couloir.base.words import printable
from couloir.cli.common import (
    Answer,
    Status,
    add_book,
    add_force,
    add_strict,
    outputs_of,
    positive_integer,
    positive_number,
    read_book,
)
from couloir.cli.progress import Progress
from couloir.cli.streams import tell
from couloir.formats import to_bytes
from couloir.reports.data import picked
from couloir.research.comparison.chart import reserve_chart, write_cactus, write_chart
from couloir.research.comparison.entrants import AUTOMATIC, entrants_of
from couloir.research.comparison.export import Export
from couloir.research.comparison.journal import Journal, reserve_journal
from couloir.research.comparison.results import Comparison, Run
from couloir.research.comparison.runs import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Contest, Limits, by_name
from couloir.research.comparison.tables import as_csv, ranking, table, trial_text
from couloir.research.differences.trial import RuleTrial
from couloir.rules.sources import paths_of
from couloir.solve.encoders import DEFAULT_BACKEND, ENCODINGS, WHOLE_GAME
from couloir.solve.encoders.own_files import solver_sources

SUPERVISED = False  # each run has its own process and limits
_CLOCK_PER_CPU_SECOND = 10  # leaves room for a busy machine, and still stops a run that only waits


@dataclass
class _SoFar:
    """Filled in as the work goes, so that neither Ctrl-C nor a file that cannot be written costs the figures."""

    runs: list[Run] = field(default_factory=list)
    exported: dict[Path, str | None] = field(default_factory=dict)
    rule_trial: RuleTrial = field(default_factory=RuleTrial)
    faults: tuple[Problem, ...] = ()
    complete: bool = False
    resumed: int = 0

    @property
    def disagreements(self) -> tuple[str, ...]:
        return Comparison(tuple(self.runs)).disagreements

    @property
    def unsettled(self) -> list[str]:
        decided = {run.book for run in self.runs if run.solved}
        return list(dict.fromkeys(run.book for run in self.runs if run.book not in decided))

    @property
    def written(self) -> list[Path]:
        return [path for path, reason in self.exported.items() if not reason]


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser, count="+")
    add_strict(parser)
    encodings = _("one of {names}, or your own FILE.lp or whole-game:FILE.lp; may repeat (default: the first seven)")
    encodings = encodings.format(names=", ".join([*ENCODINGS, *WHOLE_GAME, AUTOMATIC]))
    parser.add_argument("--encoding", metavar="NAME", action="append", default=[], help=encodings)
    backends = _("a python-sat solver, or a program that reads DIMACS; may repeat (default: {name})").format(
        name=DEFAULT_BACKEND
    )
    parser.add_argument("--backend", metavar="SOLVER", action="append", default=[], help=backends)
    parser.add_argument(
        "--clingo-options",
        metavar="TEXT",
        type=str.split,
        action="append",
        default=[],
        help=_("options for the ASP encodings' solver; may repeat, to set configurations side by side"),
    )
    parser.add_argument(
        "--rule",
        metavar="RULE=FILE.lp",
        type=_rule_and_file,
        action="append",
        default=[],
        help=_("try your own file in place of a rule, given by number or name; may repeat"),
    )
    parser.add_argument(
        "--repeat", metavar="N", type=positive_integer, default=1, help=_("make each run N times, with N seeds")
    )
    parser.add_argument(
        "--seed", metavar="N", type=int, default=0, help=_("the first seed (default: 0, which shuffles nothing)")
    )
    parser.add_argument(
        "--resume", metavar="FILE", type=Path, help=_("keep finished runs in FILE, and skip those that it has")
    )
    parser.add_argument(
        "--time-limit",
        metavar="S",
        type=positive_number,
        help=_("give up each run after S seconds (default: {seconds:g})").format(seconds=DEFAULT_SECONDS),
    )
    parser.add_argument(
        "--cpu-limit", metavar="S", type=positive_number, help=_("give up each run after S seconds of processor time")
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
    parser.add_argument("--cactus", metavar="FILE", type=Path, help=_("chart time against the number of books solved"))
    parser.add_argument(
        "--export", metavar="DIR", type=Path, help=_("write each book for other solvers: DIMACS, ASP and PDDL")
    )
    add_force(parser)


def _rule_and_file(text: str) -> tuple[str, Path]:
    rule, _equals, file = text.partition("=")
    if not (rule and file):
        raise argparse.ArgumentTypeError(_("give a rule and a file, as in 4=mine.lp"))
    return rule, Path(file)


def run(args: argparse.Namespace) -> Answer:
    progress = Progress()
    seconds = args.time_limit or max(DEFAULT_SECONDS, _CLOCK_PER_CPU_SECOND * (args.cpu_limit or 0))
    limits = Limits(seconds, args.memory_limit, partial(_show, progress), args.cpu_limit)
    with speaking(args.lang):
        entrants = entrants_of(args.encoding or ENCODINGS, args.backend, args.clingo_options, args.rule)
        if args.csv and args.json:
            raise InputError(_("--csv and --json both print the results; keep one"))
        bench = Contest(by_name(_read_books(args)), entrants, limits, args.strict, args.repeat, args.seed)
        outputs = outputs_of(args, *bench.books.values())
        outputs.reads += [path for entrant in entrants for path in solver_sources(entrant.encoding, entrant.solvers)]
        outputs.reads += paths_of(file for entrant in entrants for swap in entrant.swaps for file in swap.own)
        wanted = [(args.plot, write_chart), (args.cactus, write_cactus)]
        charts = [(reserve_chart(outputs, path), write) for path, write in wanted if path]
        encodings = [entrant.encoding for entrant in entrants]
        export = Export(bench.books, encodings, outputs, args.export) if args.export else None
        if args.resume:
            reserve_journal(outputs, args.resume)
        journal = Journal(args.resume)
    outcome = _SoFar()
    with progress:
        try:
            for each in bench.each_run(journal):
                outcome.runs.append(each)
            outcome.rule_trial = bench.rule_trial()
            outcome.complete = True
            for output, write in charts:
                write(outcome.runs, output)
            if export:
                outcome.exported = export.write(args.strict, limits)
        except KeyboardInterrupt:
            outcome.complete = False
        except InputError as error:
            if not outcome.runs:
                raise
            outcome.faults = error.problems
    outcome.resumed = bench.resumed
    return _answer(args, outcome, bench.result(outcome.runs, outcome.rule_trial))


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


def _answer(args: argparse.Namespace, outcome: _SoFar, result: Comparison) -> Answer:
    notes = [printable(note) for note in _notes(outcome)]
    trial = trial_text(result.rule_trial)
    for line in [
        *([*notes, *trial.splitlines()] if args.csv else ()),
        *(printable(str(fault)) for fault in outcome.faults),
    ]:
        tell(line)
    data = {
        "runs": [asdict(each) for each in result.runs],
        **{key: getattr(result, key) for key in ("versions", "machine", "limits", "options", "books")},
        **_trial_data(result.rule_trial),
        "summary": [asdict(score) for score in result.summary],
        **picked(outcome, "disagreements", "complete", "resumed"),
        "exported": [str(path) for path in outcome.written],
    }
    if outcome.faults:
        data["errors"] = [asdict(fault) for fault in outcome.faults]
    blocks = [table(result.runs), ranking(result.summary) if result.runs and result.books[1:] else ""]
    blocks += ["\n".join(notes), trial]
    text = as_csv(result.runs) if args.csv else "\n\n".join(filter(None, blocks))
    return Answer(text, data, _status(outcome))


def _trial_data(trial: RuleTrial) -> dict[str, object]:
    return {
        "differences": [asdict(each) | {"cell": str(each.cell)} for each in trial.differences],
        "uncompared": trial.uncompared,
        "small_boards": [asdict(each) for each in trial.small_boards],
        "small_book": trial.small_book and to_bytes(trial.small_book, ".book").decode(),
    }


def _status(outcome: _SoFar) -> Status:
    if outcome.disagreements or outcome.rule_trial.differences or outcome.rule_trial.small_book:
        return Status.NO
    if outcome.faults:
        return Status.BAD_INPUT
    is_settled = outcome.complete and not (outcome.unsettled or outcome.rule_trial.uncompared)
    return Status.DONE if is_settled else Status.UNDECIDED


def _notes(outcome: _SoFar) -> list[str]:
    notes = [_("The verdicts on {book} disagree.").format(book=book) for book in outcome.disagreements]
    notes += [_("No run decided {book}.").format(book=book) for book in outcome.unsettled]
    if not (outcome.complete or outcome.faults):
        notes.append(_("Stopped by Ctrl-C before the end."))
    notes = notes or [_("No two verdicts disagree.")]
    if outcome.resumed:
        notes.append(_("Runs taken from the --resume file: {count}.").format(count=outcome.resumed))
    if written := outcome.written:
        message = ngettext("Wrote {count} file in {folder}.", "Wrote {count} files in {folder}.", len(written))
        notes.append(message.format(count=len(written), folder=written[0].parent))
    skipped = grouped((reason, path.name) for path, reason in outcome.exported.items() if reason)
    message = _("Not written, because {reason}: {files}.")
    return notes + [message.format(reason=reason, files=", ".join(names)) for reason, names in skipped.items()]
