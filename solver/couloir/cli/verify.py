"""`couloir verify`: whether a stored proof proves this book unique."""

import argparse
from dataclasses import asdict

from couloir.cli.common import Answer, Status, add_book, read_book
from couloir.i18n import _
from couloir.proof.verifying import verify
from couloir.reports.verdicts import labelled
from couloir.words import printable


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument("folder", metavar="DIR", help=_("the folder that `check --proof` wrote"))
    parser.add_argument("--checker", metavar="PATH", help=_("check the refutation with this drat-trim"))


def run(args: argparse.Namespace) -> Answer:
    result = verify(read_book(args), args.folder, checker=args.checker)
    if result.afresh:
        text = _(
            "valid: the book has exactly one route. Another release built this proof's formula, so its files were "
            "checked against each other, its walk was replayed, and the book was decided afresh."
        )
        return Answer(text, asdict(result))
    if result.valid:
        return Answer(_("valid: the proof shows that the book has exactly one route."), asdict(result))
    return Answer(_("invalid: {reason}.").format(reason=printable(result.reason)), asdict(result), Status.NO)


def undecided(_args: argparse.Namespace, reason: str, _so_far: None) -> Answer:
    text = labelled("undecided", reason)
    return Answer(text, {"valid": None, "fault": None, "reason": reason, "afresh": False}, Status.UNDECIDED)
