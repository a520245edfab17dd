"""Parsing the command line, running one command under its limits, and printing its answer."""

import argparse
import io
import json
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import pairwise
from types import ModuleType

from couloir.base.errors import InputError, LimitReached, Problem
from couloir.base.i18n import LANGUAGES, N_, _, locale_language, ngettext, speaking
from couloir.base.limits import DEFAULT_MEGABYTES, SoFar, run_limited
from couloir.base.words import printable
from couloir.cli import streams
from couloir.cli.common import Answer, Status, positive_integer, positive_number
from couloir.cli.progress import Progress
from couloir.cli.usage import parse, parser_class, translated_argparse
from couloir.reports.verdicts import labelled

COMMANDS = {
    "check": N_("prove that a book has exactly one route"),
    "board": N_("show which cells are safe, deadly or blocked"),
    "routes": N_("list the routes"),
    "why": N_("explain a cell's status, or why a move is refused"),
    "diagnose": N_("say what is wrong with a layout, and how to mend it"),
    "lint": N_("warn of what is legal but probably unmeant"),
    "readings": N_("say which readings of the rules change the answer"),
    "hint": N_("help a reader, spoiling as little as possible"),
    "walkthrough": N_("tell the solution as a reader would work it out"),
    "rate": N_("score how hard each spread is"),
    "verify": N_("check a stored certificate or proof"),
    "compare": N_("run the encodings side by side"),
    "family": N_("write test books whose verdict is known"),
    "generate": N_("make a book that is proved unique"),
    "render": N_("draw a book as PDF, SVG or HTML"),
    "convert": N_("write a book in another format"),
    "import": N_("read a printed book from a PDF, scans or photos"),
    "diff": N_("show what changed between two books, and which ideas were lost"),
    "join": N_("make one volume of several chapters"),
    "serve": N_("open the sandbox in a browser"),
}


def run_command(argv: Sequence[str] | None, interrupted: Callable[[], bool]) -> int:
    """Whatever goes wrong, the exit status is 0 or 1 only for an answer. `interrupted` tells of a Ctrl-C."""
    words = list(sys.argv[1:] if argv is None else argv)
    as_json, tongue = "--json" in words, _language_asked(words)
    with speaking("en" if as_json else tongue):
        try:
            try:
                streams.prepare()
                streams.require_output()
                with translated_argparse():
                    args = parse(_parser(words), words)
                args.lang, as_json = tongue, args.json
                answer = _answer(_module(args.command), args, interrupted)
            except Exception as error:
                answer = _failure(error)
            if sys.stdout and (text := json.dumps(answer.data) if as_json else answer.text):
                with _interruptible():
                    streams.say(text)
        except KeyboardInterrupt:
            return Status.UNDECIDED
        except Exception as error:
            return _failure(error).status
    return answer.status


def _language_asked(words: list[str]) -> str:
    """Help and usage errors need the language before the command line has been parsed."""
    spelled = [part for word in words for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    asked = [value for flag, value in pairwise(spelled) if flag == "--lang"]
    return asked[-1] if asked and asked[-1] in LANGUAGES else locale_language()


def _module(command: str) -> ModuleType:
    return import_module(f"couloir.cli.{command}")


def _parser(words: list[str]) -> argparse.ArgumentParser:
    """Only the command that was asked for is imported."""
    parser = parser_class("--json" in words)(
        prog="couloir",
        description=_("Prove, diagnose, generate and print dungeon-maze puzzle books."),
        epilog=_("Exit status: 0 done, 1 the answer is no, 2 bad input, 3 undecided, 4 internal error."),
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=_version() if "--version" in words else "")
    parser.add_argument("--lang", choices=LANGUAGES, help=_("the language of messages and tile names"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    asked = next((word for word in words if word in COMMANDS), None)
    for name, summary in COMMANDS.items():
        if words[:1] == [asked] and name != asked:
            continue  # then no help or error will list the others
        command = commands.add_parser(name, help=_(summary), description=_(summary), allow_abbrev=False)
        if name == asked:
            _module(name).arguments(command)
            _add_shared(command, getattr(_module(name), "SUPERVISED", True))
    return parser


def _add_shared(parser: argparse.ArgumentParser, supervised: bool) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON object, in English"))
    parser.add_argument("--lang", choices=LANGUAGES, help=_("the language of messages and tile names"))
    parser.add_argument(
        "--color", choices=("auto", "always", "never"), default="auto", help=_("when to draw in colour")
    )
    if supervised:
        parser.add_argument("--time-limit", metavar="S", type=positive_number, help=_("give up after S seconds"))
        parser.add_argument(
            "--memory-limit",
            metavar="MB",
            type=positive_integer,
            default=DEFAULT_MEGABYTES,
            help=_("give up at MB megabytes (default: %(default)s)"),
        )


def _version() -> str:
    from couloir import __version__

    return f"couloir {__version__}"


def _answer(module: ModuleType, args: argparse.Namespace, interrupted: Callable[[], bool]) -> Answer:
    on_terminal = streams.is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    args.color = args.color == "always" or (args.color == "auto" and on_terminal)
    with Progress() as progress:
        news = getattr(module, "NEWS", None)
        on_change = (lambda result: progress.keep(news(result))) if news else None
        so_far = SoFar(module.NOTHING_YET, on_change) if hasattr(module, "NOTHING_YET") else None
        try:
            with _interruptible():
                if interrupted():
                    raise KeyboardInterrupt
                if not getattr(module, "SUPERVISED", True):
                    answer: Answer = module.run(args)
                    return answer
                piped = _standard_input(args)
            return run_limited(
                partial(_run_in_worker, args, piped),
                seconds=args.time_limit,
                megabytes=args.memory_limit,
                on_line=progress.hear,
                so_far=so_far,
                cancelled=lambda: progress.tick() or interrupted(),
            )
        except LimitReached as limit:
            reason = _("stopped by Ctrl-C") if interrupted() else str(limit)
        except KeyboardInterrupt:
            reason = _("stopped by Ctrl-C")
        undecided: Callable[..., Answer] = getattr(module, "undecided", _undecided)
        return undecided(args, reason, so_far and so_far.result)


@contextmanager
def _interruptible() -> Iterator[None]:
    """Inside the block Ctrl-C raises KeyboardInterrupt. Elsewhere it is only noted, so it never cuts tidying short."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _standard_input(args: argparse.Namespace) -> bytes | None:
    """A worker process has no standard input, so a book that comes that way is read here."""
    if "-" not in vars(args).values() or sys.stdin is None:
        return None
    from couloir.formats import MOST_FILE_BYTES

    return sys.stdin.buffer.read(MOST_FILE_BYTES + 1)


def _run_in_worker(args: argparse.Namespace, piped: bytes | None) -> Answer:
    import gc

    # The engine makes millions of small objects and no cycles worth a search, and the process is short-lived.
    gc.set_threshold(1_000_000)
    if piped is not None:
        sys.stdin = io.TextIOWrapper(io.BytesIO(piped))
    answer: Answer = _module(args.command).run(args)
    return answer


def _undecided(_args: argparse.Namespace, reason: str, _so_far: None) -> Answer:
    text = labelled("undecided", reason)
    return Answer(text, {"verdict": "undecided", "reason": reason}, Status.UNDECIDED)


def _failure(error: Exception) -> Answer:
    """Tell on standard error why there is no answer."""
    if isinstance(error, InputError):
        return _refusal(error.problems, Status.BAD_INPUT)
    if os.environ.get("COULOIR_TRACEBACK"):
        import traceback

        streams.tell("".join(traceback.format_exception(error)))
    if isinstance(error, OSError):
        return _refusal([Problem(str(error.filename or ""), error.strerror or str(error))], Status.BAD_INPUT)
    if isinstance(error, MemoryError):
        return _refusal([Problem("", _("the machine is out of memory"))], Status.BAD_INPUT)
    if isinstance(error, ImportError):
        message = _("a library could not be loaded ({reason}); install couloir again")
        return _refusal([Problem("", message.format(reason=error))], Status.BAD_INPUT)
    message = _("internal error ({reason}); please report it, with the details that COULOIR_TRACEBACK=1 gives")
    return _refusal([Problem("", message.format(reason=f"{type(error).__name__}: {error}"))], Status.OUR_FAULT)


def _refusal(problems: Sequence[Problem], status: Status) -> Answer:
    for problem in problems:
        streams.tell(printable(str(problem) if problem.where else f"couloir: {problem}"))
    if (count := len(problems)) > 1:
        streams.tell(ngettext("{count} error", "{count} errors", count).format(count=count))
    return Answer("", {"errors": [{"where": each.where, "message": each.message} for each in problems]}, status)
