"""`couloir family`: write test books whose verdict is known, or the book of a formula."""

import argparse
from itertools import product
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import InputError
from couloir.base.i18n import _, speaking
from couloir.base.outputs import Outputs, write_together
from couloir.base.words import printable
from couloir.cli.common import Answer, add_force, positive_integer, wrote
from couloir.formats import read_file, to_bytes
from couloir.publish.saving import BOOK, reserve_book, write_book
from couloir.research.families import FAMILIES, VERDICTS, family
from couloir.research.families.formulas import formula_book, read_dimacs

_MOST_SEEDS = 1000


def arguments(parser: argparse.ArgumentParser) -> None:
    names = _("one of {names}; or a .cnf file, for a book that can be won if it has a model")
    parser.add_argument("name", metavar="NAME", help=names.format(names=", ".join(FAMILIES)))
    parser.add_argument(
        "sizes", metavar="SIZE", nargs="*", default=[], type=positive_integer, help=_("the number that it grows with")
    )
    parser.add_argument(
        "--verdict", choices=VERDICTS, action="append", default=[], help=_("may repeat (default: unique)")
    )
    parser.add_argument("--seed", metavar="N", type=int, default=0, help=_("the first seed (default: 0)"))
    parser.add_argument(
        "--count", metavar="N", type=positive_integer, default=1, help=_("draw each book N times, with N seeds")
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        help=_("a book's file, or a folder for books named after their size"),
    )
    add_force(parser)


def run(args: argparse.Namespace) -> Answer:
    with speaking(args.lang):
        books = _books(args)
        in_folder = args.output and (args.output.is_dir() or not args.output.suffix)
        if len(books) > 1 and not in_folder:
            raise InputError(_("several books need a folder; name one with -o"))
        if not args.output:
            text = to_bytes(books[0][1], ".book").decode()
            return Answer(text.rstrip("\n"), {"books": [{"output": None, "verdict": books[0][2], "text": text}]})
        outputs = Outputs(args.force, reads=[Path(args.name)])
        if in_folder:
            texts = {f"{name}.book": to_bytes(book, ".book") for name, book, _verdict in books}
            reserved = outputs.reserve_folder(args.output, texts, BOOK)
            write_together({reserved[name]: text for name, text in texts.items()})
            paths = [output.path for output in reserved.values()]
        else:
            write_book(books[0][1], reserve_book(outputs, args.output))
            paths = [args.output]
        lines, written = [], []
        for path, (_name, book, verdict) in zip(paths, books, strict=True):
            lines.append(printable(wrote(path, len(book.pages))))
            written.append({"output": str(path), "verdict": verdict})
    return Answer("\n".join(lines), {"books": written})


def _books(args: argparse.Namespace) -> list[tuple[str, Book, str | None]]:
    """Each book with its name, and its verdict if that is known."""
    if args.name.lower().endswith(".cnf"):
        if args.sizes or args.verdict or args.count > 1:
            raise InputError(_("a formula's book has no size or verdict to choose"))
        text = read_file(Path(args.name)).decode("utf-8-sig", errors="replace")
        return [(Path(args.name).stem, formula_book(read_dimacs(text, args.name)), None)]
    sizes = dict.fromkeys(args.sizes or [0])  # with no size, `family` says which there are
    verdicts = dict.fromkeys(args.verdict or VERDICTS[:1])
    if args.count > _MOST_SEEDS:
        raise InputError(_("--count may be at most {most}").format(most=_MOST_SEEDS))
    books: list[tuple[str, Book, str | None]] = []
    for size, verdict, seed in product(sizes, verdicts, range(args.seed, args.seed + args.count)):
        book = family(args.name, size, verdict=verdict, seed=seed)
        books.append((book.origin.name, book, verdict))
    return books
