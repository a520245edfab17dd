"""`couloir check`: the verdict in one line, then only what the author must look at."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from couloir.base.book import Book, Walk
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.limits import report_settled
from couloir.base.words import printable
from couloir.checking.check import Check, check_game, cut_short, with_route_faults
from couloir.checking.requirements import promised_tiles_removable
from couloir.cli.common import Answer, Status, add_book, add_clingo_options, add_strict, read_book
from couloir.explain.explanation import RouteFault
from couloir.game.game import Game
from couloir.reports.data import picked, plain
from couloir.reports.verdicts import clause, labelled, on_intended
from couloir.solve.encoders import DEFAULT_BACKEND, DEFAULT_ENCODING, ENCODINGS, WHOLE_GAME, Solvers

NOTHING_YET = Check("undecided")


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_strict(parser)
    parser.add_argument(
        "--certificate", metavar="DIR", type=Path, help=_("write a certificate of the verdict, which anyone can check")
    )
    parser.add_argument("--proof", metavar="DIR", type=Path, help=_("write a proof that `couloir verify` can check"))
    parser.add_argument("--write-route", action="store_true", help=_("write the one route into the book's file"))
    parser.add_argument(
        "--encoding",
        metavar="{" + ",".join([*ENCODINGS, *WHOLE_GAME, "FILE.lp"]) + "}",
        default=DEFAULT_ENCODING,
        help=_("how to put the uniqueness query (default: %(default)s)"),
    )
    parser.add_argument(
        "--backend",
        metavar="SOLVER",
        default=DEFAULT_BACKEND,
        help=_("a python-sat solver, or a program that reads DIMACS (default: %(default)s)"),
    )
    add_clingo_options(parser)


def run(args: argparse.Namespace) -> Answer:
    if args.write_route and args.book == "-":
        raise InputError(_("--write-route needs a file to write to, not standard input"))
    if args.certificate:
        from couloir.proof.certifying import spare_other_files

        spare_other_files(args.certificate)
    book = read_book(args)
    game = Game.to_win(book, "" if args.proof or args.certificate else promised_tiles_removable(book))
    solvers = Solvers(args.backend, tuple(args.clingo_options))
    options = {"strict": args.strict, "encoding": args.encoding, "solvers": solvers}
    if args.proof:
        from couloir.proof.writing import prove_game

        result = prove_game(game, args.proof, **options)
    else:
        result = check_game(game, **options)
    notes = []
    if args.proof and result.verdict == "unique":
        notes.append(_("The proof is in {folder}.").format(folder=printable(str(args.proof))))
    if args.write_route and result.verdict == "unique":
        _write_route(args.book, result.routes[0])
        result = replace(result, intended="confirmed", detours=())
        notes.append(_("The route is now written in {file}.").format(file=printable(args.book)))
    if (args.proof or args.write_route) and result.verdict != "unique":
        notes.append(
            _("No proof or route was written, because the book is not unique.")
            if args.certificate
            else _("Nothing was written, because the book is not unique.")
        )
    result = with_route_faults(book, result)
    details = []
    if not (args.json or result.ok):
        from couloir.cli.check_text import paragraphs

        details = paragraphs(game, result, args.color)
    answer = Answer("\n\n".join([_headline(result), *details, *notes]), _data(result), _status(result))
    return _certified(args, book, result, answer) if args.certificate else answer


def undecided(args: argparse.Namespace, reason: str, so_far: Check | Answer) -> Answer:
    if isinstance(so_far, Check):
        result = cut_short(reason, so_far)
        so_far = Answer(_headline(result), _data(result), _status(result))
    return _uncertified(so_far, reason) if args.certificate else so_far


def _certified(args: argparse.Namespace, book: Book, result: Check, answer: Answer) -> Answer:
    from couloir.proof.certifying import certificate_files, write_files

    report_settled(answer)  # A limit that strikes from here on costs only the certificate.
    write_files(args.certificate, certificate_files(book, result, args.strict, args.time_limit))
    note = _("The certificate is in {folder}.").format(folder=printable(str(args.certificate)))
    data = answer.data | {"certificate": {"written": True, "reason": None}}
    return Answer(f"{answer.text}\n\n{note}", data, answer.status)


def _uncertified(answer: Answer, reason: str) -> Answer:
    data = answer.data | {"certificate": {"written": False, "reason": reason}}
    if answer.status == Status.UNDECIDED:
        return replace(answer, data=data)
    note = _("No certificate was written: {reason}. The verdict stands without it.").format(reason=reason)
    return Answer(f"{answer.text}\n\n{note}", data, answer.status)


def _write_route(path: str, walk: Walk) -> None:
    """The file is read again, so that --reading choices don't end up in it."""
    from couloir.formats import load
    from couloir.publish.saving import save_changed

    save_changed(replace(load(path), route=walk), Path(path), Path(path))


def _status(result: Check) -> Status:
    return Status.DONE if result.ok else Status.UNDECIDED if result.verdict == "undecided" else Status.NO


def _headline(result: Check) -> str:
    text = result.reason if result.verdict == "undecided" else clause(result.verdict, result.routes)
    return " ".join([labelled(result.verdict, text), *on_intended(result.intended)])


def _data(result: Check) -> dict[str, Any]:
    return {
        **picked(result, "verdict", "routes", "intended"),
        "route_faults": [_fault(fault) for fault in result.route_faults],
        **picked(result, "broken_requirements", "broken_traps"),
        "forks": [picked(fork, "parts", "rejoins") for fork in result.forks],
        **picked(result, "furthest", "shortfalls"),
        "reason": result.reason or None,
    }


def _fault(fault: RouteFault) -> dict[str, Any]:
    misses = [plain(miss.cause) | picked(miss, "tool", "lands", "wanted") for miss in fault.near_misses]
    reasons = picked(fault.explanation, "causes", "also")
    return picked(fault, "kind", "move", "cells") | reasons | {"near_misses": misses}
