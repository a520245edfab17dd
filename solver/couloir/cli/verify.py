"""`couloir verify`: whether a stored certificate or proof holds for this book."""

import argparse
from dataclasses import asdict
from pathlib import Path

from couloir.base.i18n import _
from couloir.base.words import printable
from couloir.cli.common import Answer, Status, add_book, read_book
from couloir.proof.manifest import MANIFEST
from couloir.proof.verification import Verification
from couloir.proof.verifying import verify
from couloir.reports.verdicts import clause, labelled


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument("folder", metavar="DIR", help=_("the folder that `check --certificate` or `--proof` wrote"))
    parser.add_argument("--checker", metavar="PATH", help=_("check the refutation with this drat-trim"))


def run(args: argparse.Namespace) -> Answer:
    result = verify(read_book(args), args.folder, checker=args.checker)
    if not result.valid:
        return _answer(_("invalid: {reason}.").format(reason=printable(result.reason)), result)
    if not Path(args.folder, MANIFEST).exists():
        sentences = [_("valid: the certificate shows that {clause}.").format(clause=clause(result.verdict or ""))]
        if result.afresh:
            sentences.append(
                _("The rules in its book.lp are worded differently, so it was checked under the installed ones too.")
            )
    elif result.afresh:
        sentences = [
            _(
                "valid: the book has exactly one route. This proof's formula is not the one that this release builds, "
                "so its files were checked against each other, its walk was replayed, and the book was decided afresh."
            )
        ]
    else:
        sentences = [_("valid: the proof shows that the book has exactly one route.")]
    if result.strict:
        sentences.append(_("Passages inside rooms count too, as with --strict."))
    return _answer(" ".join(sentences), result)


def _answer(text: str, result: Verification) -> Answer:
    if result.stray:
        note = _("The folder also holds {files}. That is no part of the proof, and was not read.")
        text += "\n" + note.format(files=printable(", ".join(result.stray)))
    return Answer(text, asdict(result), Status.DONE if result.valid else Status.NO)


def undecided(_args: argparse.Namespace, reason: str, _so_far: None) -> Answer:
    data = asdict(Verification(False, reason=reason)) | {"valid": None}
    return Answer(labelled("undecided", reason), data, Status.UNDECIDED)
