"""`couloir join`: write a volume, and say what happens at its seams."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from couloir.base.book import addresses
from couloir.base.errors import InputError
from couloir.base.i18n import _, speaking
from couloir.base.limits import reporter
from couloir.base.words import printable
from couloir.cli.common import Answer, Status, add_book, add_force, add_strict, outputs_of, read_book, wrote
from couloir.cli.convert import advice_on_cover, advice_on_rule_files, missing_rule_files, note_on_workbook
from couloir.formats import bounds, left_behind, read_file
from couloir.formats.kinds import kind_to_write
from couloir.publish.saving import reserve_book, write_book
from couloir.reports.editing import crossing_sentence, standing, volume_summary
from couloir.reports.verdicts import labelled
from couloir.review.volumes.joining import Volume, stages

_MOST_OF_A_KIND = 10


@dataclass(frozen=True)
class Written:
    """The volume is written before it is checked, so a limit costs only its report."""

    volume: Volume | None = None
    notes: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()


NOTHING_YET = Written()


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser, count="+")
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help=_("the file to write the volume to"))
    parser.add_argument("--title", help=_("the volume's title (default: the first chapter's)"))
    add_strict(parser)
    add_force(parser)


def run(args: argparse.Namespace) -> Answer:
    output, kind = Path(args.output), kind_to_write(args.output)
    if "-" in args.book:
        raise InputError(_("chapters must be files, not standard input"))
    bounds.TITLE_LETTERS.check(len(args.title or ""), "--title")
    books = [read_book(args, path) for path in args.book]
    reserved = reserve_book(outputs_of(args, *books), output)
    work = stages(books, args.title, args.strict)
    volume = next(work)
    existed = output.is_file()
    with speaking(args.lang):
        updated = write_book(volume.book, reserved)
    notes = [wrote(args.output, len(volume.book.pages))]
    if updated:
        notes.append(note_on_workbook())
    elif existed:
        notes.append(_("It replaces the file that had that name."))
    for path, book in zip(args.book, books, strict=True):
        notes += [f"{path}: {note}" for note in left_behind(read_file(Path(path)), path, book.origin.folder)]
    missing = [] if kind == ".lp" else missing_rule_files(volume.book, output)
    notes += advice_on_rule_files(volume.book, output, missing)
    if kind != ".lp":
        notes += advice_on_cover(next((book for book in books if book.cover), books[0]), output)
    reporter(Written)(Written(volume, tuple(notes), tuple(missing)))
    return _answer(next(work), args.output, notes, missing)


def undecided(args: argparse.Namespace, reason: str, so_far: Written) -> Answer:
    if so_far.volume:
        return _answer(replace(so_far.volume, reason=reason), args.output, so_far.notes, so_far.missing)
    return Answer(labelled("undecided", reason), {"verdict": "undecided", "reason": reason}, Status.UNDECIDED)


def _answer(volume: Volume, output: str, notes: Sequence[str], missing: Sequence[str]) -> Answer:
    crossings = [
        {"kind": each.kind, "cells": addresses(each.cells), "message": crossing_sentence(volume.book, each)}
        for each in volume.crossings
    ]
    seams = []
    for _kind, group in groupby(volume.crossings, lambda each: each.kind):
        alike = list(group)
        seams += [crossing_sentence(volume.book, each) for each in alike[:_MOST_OF_A_KIND]]
        if rest := alike[_MOST_OF_A_KIND:]:
            seams.append(_("And {count} more of this kind (--json lists them).").format(count=len(rest)))
    if not (seams or volume.reason):
        seams = [_("The doors meet, and nothing else crosses a seam.")]
    blocks = [[*notes, *volume_summary(volume)], seams, [standing(volume.check, volume.flaws, volume.reason)]]
    data = {
        "output": output,
        "pages": len(volume.book.pages),
        "chapters": [
            {"name": name, "first_page": pages[0], "last_page": pages[-1], "reworded": reworded}
            for name, pages, reworded in volume.chapters
        ],
        "added_pages": volume.added_pages,
        "crossings": crossings,
        "verdict": volume.verdict,
        "ok": bool(volume.check and volume.check.ok),
        "flaws": volume.flaws,
        "missing_rule_files": missing,
        "notes": notes[1:],
        "reason": volume.reason or None,
    }
    text = "\n\n".join("\n".join(map(printable, block)) for block in blocks if block)
    return Answer(text, data, Status.UNDECIDED if volume.reason else Status.DONE)
