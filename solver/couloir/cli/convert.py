"""couloir convert: write a book in another format."""

import argparse
import filecmp
import os
from dataclasses import replace
from pathlib import Path

from couloir.base.book import Book, Origin
from couloir.base.i18n import _, speaking
from couloir.base.words import printable
from couloir.cli.common import Answer, add_force, add_readings, outputs_of, read_book, wrote
from couloir.formats import left_behind, read_file
from couloir.formats.kinds import kind_to_write
from couloir.publish.saving import reserve_book, write_book
from couloir.rules.library import PACKS
from couloir.rules.rulebook import rulebook_of
from couloir.rules.sources import cover_file


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "book", metavar="IN", help=_("a .book, .csv, .tsv, .xlsx, .ods, .xls or .json file, or - for standard input")
    )
    parser.add_argument(
        "output", metavar="OUT", help=_("the file to write: .book, .csv, .tsv, .xlsx, .json, or .lp for clingo")
    )
    add_readings(parser)
    add_force(parser)


def run(args: argparse.Namespace) -> Answer:
    output = Path(args.output)
    with speaking(args.lang):
        kind = kind_to_write(args.output)
        book = read_book(args, draft=kind != ".lp")
        updated = write_book(book, reserve_book(outputs_of(args, book, changes=args.book), output))
    pages = len(book.pages)
    lines = [wrote(args.output, pages)]
    if updated:
        lines.append(note_on_workbook())
    if os.path.isfile(args.book) and not os.path.samefile(args.book, output):
        lines += left_behind(read_file(Path(args.book)), args.book, book.origin.folder)
    missing = [] if kind == ".lp" else missing_rule_files(book, output)
    lines += advice_on_rule_files(book, output, missing)
    lines += [] if kind == ".lp" else advice_on_cover(book, output)
    data = {"output": args.output, "format": kind[1:], "pages": pages, "missing_rule_files": missing}
    return Answer("\n".join(map(printable, lines)), data)


def note_on_workbook() -> str:
    return _("That workbook held more than a book, so only its tiles and lines were changed.")


def missing_rule_files(book: Book, output: Path) -> list[str]:
    """The book's own rule files that are not beside `output` too."""
    return [name for name, path in _rule_files(book).items() if not _same_content(path, output.parent / name)]


def advice_on_rule_files(book: Book, output: Path, missing: list[str]) -> list[str]:
    advice = _("The book needs its own rule files: copy {files} from {source} to {target}.")
    folders = {"source": book.origin.folder, "target": output.absolute().parent}
    return [advice.format(files=", ".join(missing), **folders)] if missing else []


def advice_on_cover(book: Book, output: Path) -> list[str]:
    """A sentence, if the book's cover is not beside `output` too."""
    moved = replace(book, origin=Origin(folder=output.absolute().parent))
    here, there = cover_file(book), cover_file(moved)
    if not here or (there and _same_content(here, there)):
        return []
    advice = _("The book needs its cover: copy {file} from {source} to {target}.")
    return [advice.format(file=book.cover, source=book.origin.folder, target=moved.origin.folder)]


def _rule_files(book: Book) -> dict[str, Path]:
    """The book's own rule files, by their names from its folder."""
    folder = book.origin.folder or Path()
    return {file.name: folder / file.name for file in rulebook_of(book).house if file.folder != PACKS.resolve()}


def _same_content(one: Path, other: Path) -> bool:
    try:
        return filecmp.cmp(one, other, shallow=False)
    except OSError:
        return False
