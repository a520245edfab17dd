"""couloir convert: write a book in another format."""

import argparse
import filecmp
from pathlib import Path

from couloir.asp.library import PACKS
from couloir.asp.rulebook import rulebook_of
from couloir.book import Book
from couloir.cli.common import Answer, add_readings, read_book
from couloir.formats import save
from couloir.formats.kinds import kind_to_write
from couloir.i18n import _, ngettext, speaking
from couloir.words import printable


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "book", metavar="IN", help=_("a .book, .csv, .tsv, .xlsx or .json file, or - for standard input")
    )
    parser.add_argument("output", metavar="OUT", help=_("the file to write: any of those formats, or .lp for clingo"))
    add_readings(parser)


def run(args: argparse.Namespace) -> Answer:
    output = Path(args.output)
    with speaking(args.lang):
        kind = kind_to_write(args.output)
        book = read_book(args, draft=kind != ".lp")
        save(book, output)
    pages = len(book.pages)
    done = ngettext("Wrote {file}: {count} page.", "Wrote {file}: {count} pages.", pages)
    lines = [done.format(file=args.output, count=pages)]
    if missing := _rule_files_left_behind(book, output):
        advice = _("The book needs its own rule files: copy {files} from {source} to {target}.")
        lines.append(
            advice.format(files=", ".join(missing), source=book.origin.folder, target=output.absolute().parent)
        )
    data = {"output": args.output, "format": kind[1:], "pages": pages, "missing_rule_files": missing}
    return Answer("\n".join(map(printable, lines)), data)


def _rule_files_left_behind(book: Book, output: Path) -> list[str]:
    """The book's own rule files that are not beside the output, as they are beside the input."""
    own = [file.name for file in rulebook_of(book).house if file.folder != PACKS.resolve()]
    source = book.origin.folder or Path()
    return [name for name in own if not _same_content(source / name, output.parent / name)]


def _same_content(one: Path, other: Path) -> bool:
    try:
        return filecmp.cmp(one, other, shallow=False)
    except OSError:
        return False
