"""couloir import: read a printed book from a PDF, scans or photos."""

import argparse
from dataclasses import asdict
from pathlib import Path

from couloir.base.book import Book, addresses
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _, speaking
from couloir.base.outputs import Outputs
from couloir.base.words import printable
from couloir.cli.common import Answer, Status, add_force, files_action, grid_size, page_range, positive_integer, wrote
from couloir.formats import load
from couloir.formats.kinds import kind_to_write
from couloir.formats.scanning import use_one_thread
from couloir.formats.scanning.importing import import_book
from couloir.publish.saving import has_frame_of, reserve_book, save_changed, write_book
from couloir.reports.importing import import_summary


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", metavar="SOURCE", nargs="+", action=files_action(), help=_("a PDF, images, or a folder of them"))
    add("-o", "--output", metavar="BOOK", required=True, help=_("the book to write; if it exists, its ? are filled"))
    add("--pictures", metavar="DIR", help=_("a folder of pictures named after their tiles; new ones are written there"))
    add("--size", metavar="ROWSxCOLUMNS", type=grid_size, help=_("the size of a grid, if it is not to be worked out"))
    add("--pages", metavar="FIRST-LAST", type=_pages, help=_("read only these pages of the source"))
    add("--first-page", metavar="N", type=positive_integer, help=_("the book's number for the first grid (default: 2)"))
    add_force(parser)


def _pages(text: str) -> range:
    if pages := page_range(text):
        return pages
    raise argparse.ArgumentTypeError(_("{text!r} is not a page or a range, such as 5-94").format(text=text))


def run(args: argparse.Namespace) -> Answer:
    use_one_thread()
    path = Path(args.output)
    if kind_to_write(args.output) == ".lp":
        raise InputError(Problem(args.output, _("a book with ? cells cannot be written for clingo; end it in .book")))
    draft = _draft_at(path)
    outputs = Outputs(args.force, map(Path, args.sources), changes=path if draft else None)
    output = reserve_book(outputs, path, may_be=lambda _book: False)
    options = {name: getattr(args, name) for name in ("pictures", "size", "pages", "first_page", "force")}
    result = import_book(args.sources, draft=draft, **options)
    book = result.book
    with speaking(args.lang):
        if draft and _draft_at(path) != draft:
            raise InputError(Problem(args.output, _("this file changed while the pages were read; run this again")))
        if draft and has_frame_of(draft, book):
            save_changed(book, path, output)
        else:
            write_book(book, output)
    data = {
        "output": args.output,
        "pages": len(book.pages),
        "groups": [
            {"picture": group.picture and str(group.picture), "tile": group.tile, "cells": addresses(group.cells)}
            for group in result.groups
        ],
        "skipped": result.skipped,
        "undecided": result.undecided,
        "doubts": [asdict(doubt) for doubt in result.doubts],
        "unseen_rules": result.unseen_rules,
        "kept": addresses(result.kept),
    }
    lines = [wrote(args.output, len(book.pages)), *import_summary(result)]
    return Answer("\n".join(map(printable, lines)), data, Status.DONE if result.ok else Status.NO)


def _draft_at(path: Path) -> Book | None:
    """A file that is no book is left to the rule for replacing files."""
    try:
        return load(path, draft=True)
    except InputError:
        return None
