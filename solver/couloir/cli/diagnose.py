"""`couloir diagnose`: each fault with its cause, its page and its mend; then the fixes, by number."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from couloir.base.book import Book, addresses
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.base.outputs import Output
from couloir.base.words import printable
from couloir.cli.common import Answer, Status, add_book, add_force, add_strict, outputs_of, positive_integer, read_book
from couloir.diagnosis.diagnosis import diagnose
from couloir.diagnosis.results import Diagnosis, Edit, Fault, Fix, Obstacle
from couloir.reports.data import picked, plain
from couloir.reports.diagnosis import balance_lines, news
from couloir.reports.ideas import idea_data
from couloir.rules.rulebook import rulebook_of

ROOMS = "rooms"
NOTHING_YET = Diagnosis("undecided")
NEWS = news


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_strict(parser)
    parser.add_argument(
        "--limit", metavar="N", type=positive_integer, help=_("at most N fixes (default: 3, or 1 for a long book)")
    )
    parser.add_argument(
        "--apply",
        metavar="N",
        type=_choice,
        help=_("write the book with fix N, or with the offered rooms if N is 'rooms'"),
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help=_("where --apply writes; it may be BOOK itself")
    )
    add_force(parser)


def run(args: argparse.Namespace) -> Answer:
    if (args.apply is None) != (args.output is None):
        raise InputError(_("--apply and -o go together, as in: --apply 1 -o mended.book"))
    book = read_book(args)
    output = _reserved(args, book) if args.output else None
    limit = args.apply if isinstance(args.apply, int) and args.apply > (args.limit or 0) else args.limit
    found = diagnose(book, strict=args.strict, limit=limit)
    if output and (mended := _chosen(book, found, args.apply)):
        losses = _write(args, mended, output)
        told = [_("The mended book is in {file}.").format(file=printable(str(args.output)))]
        if args.apply != ROOMS:
            fix = found.fixes[args.apply - 1]
            told[:0] = [*(mend.text for mend in fix.mends), *balance_lines(fix)[-1:]]
        return Answer(
            "\n".join([*told, *map(printable, losses)]), _data(found) | {"written": str(args.output), "losses": losses}
        )
    return _answer(args, found, book)


def undecided(args: argparse.Namespace, reason: str, so_far: Diagnosis) -> Answer:
    return _answer(args, replace(so_far, reason=reason), None)


def _choice(text: str) -> int | str:
    return text if text == ROOMS else positive_integer(text)


def _answer(args: argparse.Namespace, found: Diagnosis, book: Book | None) -> Answer:
    text = ""
    if not args.json:
        from couloir.cli.diagnosis_text import report_text

        text = report_text(found, book, args.color)
        if args.apply:
            text += "\n\n" + _("Nothing was written.")
    return Answer(text, _data(found), Status.UNDECIDED if found.reason else Status.DONE)


def _chosen(book: Book, found: Diagnosis, choice: int | str) -> Book | None:
    """None if a limit ended the search before that fix was found."""
    if choice == ROOMS:
        offered = tuple(dict.fromkeys(leak.room for leak in found.leaks if leak.room))
        if offered:
            return replace(book, rooms=book.rooms + offered)
        message = _("no room is on offer for this book")
    elif isinstance(choice, int) and choice <= len(found.fixes):
        return found.fixes[choice - 1].book
    elif found.ok:
        message = _("the book needs no fix, so nothing was written")
    else:
        message = _("there is no fix {number}; fixes found: {count}").format(number=choice, count=len(found.fixes))
    if found.reason:
        return None
    raise InputError(Problem("--apply", message))


def _reserved(args: argparse.Namespace, book: Book) -> Output:
    from couloir.publish.saving import has_frame_of, reserve_book

    return reserve_book(outputs_of(args, book, changes=args.book), args.output, partial(has_frame_of, book))


def _write(args: argparse.Namespace, mended: Book, output: Output) -> list[str]:
    """The readings go back to the file's own, so that --reading choices don't end up in it."""
    from couloir.formats import load
    from couloir.publish.saving import save_changed

    if args.book != "-":
        mended = replace(mended, readings=load(args.book).readings)
    return list(save_changed(mended, Path(args.book), output))


def _data(found: Diagnosis) -> dict[str, Any]:
    return {
        **picked(found, "verdict", "intended", "unfinished", "furthest"),
        "obstacles": [_obstacle(obstacle) for obstacle in found.obstacles],
        "fewest": found.fewest,
        "leaks": [picked(leak, "parts", "rejoins", "first", "second", "room") for leak in found.leaks],
        "shortfalls": plain(found.shortfalls),
        "faults": [_fault(fault) for fault in found.faults],
        "fixes": [_fix(fix) for fix in found.fixes],
        "fewest_edits": found.fewest_edits,
        "places": plain(found.places),
        "rooms": plain(found.rooms),
        "reason": found.reason or None,
    }


def _edits(edits: tuple[Edit, ...]) -> list[dict[str, str]]:
    return [{"cell": str(cell), "tile": tile} for cell, tile in edits]


def _fix(fix: Fix) -> dict[str, Any]:
    rulebook = rulebook_of(fix.book)
    balance = {name: [idea_data(rulebook, idea) for idea in ideas] for name, ideas in vars(fix.balance).items()}
    return {"edits": _edits(fix.edits), **picked(fix, "route", "dropped"), "message": fix.text, **balance}


def _obstacle(obstacle: Obstacle) -> dict[str, Any]:
    misses = [plain(miss.cause) for miss in obstacle.near_misses]
    return {"cell": str(obstacle.cell), **plain(obstacle.explanation), "near_misses": misses}


def _fault(fault: Fault) -> dict[str, Any]:
    mend = fault.mend and {"edits": _edits(fault.mend.edits), "message": fault.mend.text}
    return {"kind": fault.kind, "cells": addresses(fault.cells), "message": fault.text, "mend": mend}
