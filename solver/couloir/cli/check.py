"""`couloir check`: the verdict in one line, then only what the author must look at."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from couloir.base.book import Book, Walk
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.limits import report_settled
from couloir.base.words import printable
from couloir.checking.check import Check, check_game, cut_short, with_route_faults
from couloir.checking.requirements import promised_tiles_removable
from couloir.cli.common import (
    Answer,
    Status,
    add_book,
    add_clingo_options,
    add_force,
    add_strict,
    outputs_of,
    read_book,
)
from couloir.explain.explanation import RouteFault
from couloir.game.game import Game
from couloir.reports.data import picked, plain
from couloir.reports.verdicts import clause, labelled, on_intended
from couloir.solve.encoders import DEFAULT_BACKEND, DEFAULT_ENCODING, ENCODINGS, WHOLE_GAME, Solvers

if TYPE_CHECKING:
    from couloir.base.outputs import Output

NOTHING_YET = Check("undecided")


class _Reserved(NamedTuple):
    """The files that the options ask for."""

    certificate: "dict[str, Output]"
    proof: "dict[str, Output]"
    book: "Output | None"


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_strict(parser)
    parser.add_argument(
        "--certificate", metavar="DIR", type=Path, help=_("write a certificate of the verdict, which anyone can check")
    )
    parser.add_argument("--proof", metavar="DIR", type=Path, help=_("write a proof that `couloir verify` can check"))
    parser.add_argument("--write-route", action="store_true", help=_("write the one route into the book's file"))
    add_force(parser)
    parser.add_argument(
        "--encoding",
        metavar="{" + ",".join([*ENCODINGS, *WHOLE_GAME, "FILE.lp", "whole-game:FILE.lp"]) + "}",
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
    book = read_book(args)
    solvers = Solvers(args.backend, tuple(args.clingo_options))
    reserved = _reserve(args, book, solvers)
    game = Game.to_win(book, "" if args.proof or args.certificate else promised_tiles_removable(book))
    options = {"strict": args.strict, "encoding": args.encoding, "solvers": solvers}
    if args.proof:
        from couloir.proof.writing import prove_game

        result = prove_game(game, reserved.proof, **options)
    else:
        result = check_game(game, **options)
    notes = []
    if args.proof and result.verdict == "unique":
        notes.append(_("The proof is in {folder}.").format(folder=printable(str(args.proof))))
    if reserved.book and result.verdict == "unique":
        _write_route(reserved.book, result.routes[0])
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
    return _certified(args, book, result, answer, reserved) if args.certificate else answer


def undecided(args: argparse.Namespace, reason: str, so_far: Check | Answer) -> Answer:
    if isinstance(so_far, Check):
        result = cut_short(reason, so_far)
        so_far = Answer(_headline(result), _data(result), _status(result))
    return _uncertified(so_far, reason) if args.certificate else so_far


def _reserve(args: argparse.Namespace, book: Book, solvers: Solvers) -> _Reserved:
    """Only what is asked for is imported, since a plain check must start quickly."""
    if not (args.certificate or args.proof or args.write_route):
        return _Reserved({}, {}, None)
    from couloir.solve.encoders.own_files import solver_sources

    outputs = outputs_of(args, book)
    outputs.reads += solver_sources(args.encoding, solvers)
    reserved = _Reserved({}, {}, None)
    if args.certificate:
        from couloir.proof.certifying import reserve_certificate

        reserved = reserved._replace(certificate=reserve_certificate(outputs, args.certificate))
    if args.proof:
        from couloir.proof.writing import reserve_proof

        reserved = reserved._replace(proof=reserve_proof(outputs, args.proof))
    if args.write_route:
        from couloir.publish.saving import BOOK

        reserved = reserved._replace(book=outputs_of(args, changes=args.book).reserve(Path(args.book), BOOK))
    return reserved


def _certified(args: argparse.Namespace, book: Book, result: Check, answer: Answer, reserved: _Reserved) -> Answer:
    from couloir.base.outputs import write_together
    from couloir.proof.certifying import certificate_files

    report_settled(answer)  # A limit that strikes from here on costs only the certificate.
    texts = certificate_files(book, result, args.strict, args.time_limit)
    write_together({reserved.certificate[name]: text for name, text in texts.items()})
    note = _("The certificate is in {folder}.").format(folder=printable(str(args.certificate)))
    data = answer.data | {"certificate": {"written": True, "reason": None}}
    return Answer(f"{answer.text}\n\n{note}", data, answer.status)


def _uncertified(answer: Answer, reason: str) -> Answer:
    data = answer.data | {"certificate": {"written": False, "reason": reason}}
    if answer.status == Status.UNDECIDED:
        return replace(answer, data=data)
    note = _("No certificate was written: {reason}. The verdict stands without it.").format(reason=reason)
    return Answer(f"{answer.text}\n\n{note}", data, answer.status)


def _write_route(output: "Output", walk: Walk) -> None:
    """The file is read again, so that --reading choices don't end up in it."""
    from couloir.formats import load
    from couloir.publish.saving import save_changed

    save_changed(replace(load(output.path), route=walk), output.path, output)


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
