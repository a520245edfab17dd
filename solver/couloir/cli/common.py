"""What the commands share.

A command is a module with `arguments(parser)` and `run(args) -> Answer`. The shell calls `run` in a worker process
under the time and memory limits, unless the module sets `SUPERVISED = False`. It may also have
`undecided(args, reason, so_far) -> Answer`, for when a limit strikes. `so_far` is the job's latest result, which starts
as the module's `NOTHING_YET`; without that, it is None.

A command that writes files has `add_force`, and reserves each with `outputs_of` before it starts work.
"""

import argparse
import math
import re
import sys
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _, ngettext

if TYPE_CHECKING:
    from couloir.base.outputs import Outputs


class Status(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2  # or a failure of the surroundings
    UNDECIDED = 3
    OUR_FAULT = 4


@dataclass(frozen=True)
class Answer:
    """`text` is printed for a person, and `data` with --json. Cells in `data` are addresses."""

    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    status: Status = Status.DONE


def add_book(parser: argparse.ArgumentParser, *, count: str | None = None) -> None:
    """The BOOK argument, with --reading. `count` is argparse's nargs."""
    action: Any = files_action() if count in ("+", "*") else "store"
    parser.add_argument(
        "book", metavar="BOOK", nargs=count, action=action, help=_("a book file, or - for standard input")
    )
    add_readings(parser)


def files_action() -> Any:
    """The action of an argument that takes many files."""
    return _Wildcards if sys.platform == "win32" else "store"


class _Wildcards(argparse.Action):
    """The shells of Windows leave `*.book` to the program."""

    def __call__(self, _parser: object, namespace: argparse.Namespace, values: Any, _option: object = None) -> None:
        from glob import glob

        found = [sorted(glob(name.replace("[", "[[]"))) or [name] for name in values]
        setattr(namespace, self.dest, [name for names in found for name in names])


def add_readings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--reading", metavar="NAME=VALUE", action="append", default=[], help=_("choose a reading; may repeat")
    )


def add_after(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--after", metavar="CELL", nargs="+", action="extend", default=[], help=_("a walk from the Entrance")
    )


def add_pages(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pages", metavar="FIRST[-LAST]", help=_("only these pages"))


def pages_asked(args: argparse.Namespace, book: Book) -> range:
    if args.pages is None:
        return book.page_numbers
    pages = page_range(args.pages)
    if not pages or pages[0] not in book.page_numbers or pages[-1] not in book.page_numbers:
        message = _("{text!r} is not a page or a range of this book; its pages are {first}-{last}")
        raise InputError(
            Problem("--pages", message.format(text=args.pages, first=book.first_page, last=book.last_page))
        )
    return pages


def page_range(text: str) -> range | None:
    match = re.fullmatch(r"([0-9]{1,9})(?:(?:-|\.\.)([0-9]{1,9}))?", text.replace(" ", ""))
    if not match:
        return None
    first, last = sorted((int(match[1]), int(match[2] or match[1])))
    return range(first, last + 1)


def grid_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r" *([0-9]{1,6}) *[xX×] *([0-9]{1,6}) *", text)
    if not match or not int(match[1]) or not int(match[2]):
        raise argparse.ArgumentTypeError(
            _("{text!r} is not a size; write rows and columns, as in 7x7").format(text=text)
        )
    return int(match[1]), int(match[2])


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help=_("count the passages inside rooms too"))


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help=_("replace a file even if what it holds would be lost"))


def outputs_of(args: argparse.Namespace, *books: Book, changes: str | None = None) -> "Outputs":
    """Where a command that has read these books reserves its files. It may write back to the file that it `changes`."""
    from couloir.base.outputs import Outputs
    from couloir.rules.sources import sources_of

    reads = [path for book in books for path in sources_of(book)]
    return Outputs(args.force, reads, None if changes in (None, "-") else Path(str(changes)))


def add_clingo_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--clingo-options",
        metavar="TEXT",
        type=str.split,
        action="extend",
        default=[],
        help=_("options for an ASP encoding's solver, as in --clingo-options=--configuration=trendy"),
    )


def positive_number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(_("{text!r} is not a number above zero").format(text=text))
    return number


def positive_integer(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) > 0):
        raise argparse.ArgumentTypeError(_("{text!r} is not a whole number above zero").format(text=text))
    return int(text)


def read_book(args: argparse.Namespace, path: str | None = None, *, draft: bool = False) -> Book:
    """The book that the command names, or the one at `path`, with the --reading choices applied."""
    from couloir.formats import load
    from couloir.rules.rulebook import rulebook_of

    book = load(path or args.book, draft=draft)
    try:
        choices = [choice.partition("=") for choice in args.reading]
        readings = [rulebook_of(book).reading(name.strip(), value.strip()) for name, _equals, value in choices]
    except InputError as error:
        raise InputError(Problem("--reading", str(error))) from None
    return book.with_readings(dict(readings))


def wrote(file: object, pages: int) -> str:
    return ngettext("Wrote {file}: {count} page.", "Wrote {file}: {count} pages.", pages).format(file=file, count=pages)
