"""Checking a stored certificate against a book.

The folder's check.py is never run. The verdict always comes from the installed checker, on a program made afresh from
the book and the installed rules. The folder's book.lp must be that program, unless another release worded the rules.
"""

import json
from pathlib import Path

from couloir.base.book import Book
from couloir.base.files import unreadable
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.proof import checker
from couloir.proof.book_program import CERTIFICATE, PROGRAM, STRICT, BookProgram
from couloir.proof.certifying import sentence
from couloir.proof.invariant import FalseVerdict, certificate_text, find_certificate
from couloir.proof.manifest import digest
from couloir.proof.verification import Fault, Invalid, Verification


def verify_certificate(book: Book, folder: Path) -> Verification:
    """Raises Invalid."""
    stored, text = BookProgram.read(_read(folder / PROGRAM, "book")), _read(folder / CERTIFICATE, "certificate")
    strict = STRICT in stored.statements
    program = BookProgram.of(book, strict)
    if not stored.rules:
        raise Invalid("book", _("{file} is damaged").format(file=PROGRAM))
    if stored.statements != program.statements:
        raise Invalid("book", _("the book has changed since the proof was made, or is another book"))
    if stored.house != program.house:
        raise Invalid("rules", _("the book's rule files have changed since the proof was made"))
    report(_("checking the certificate"))
    try:
        if stored.rules == program.rules:
            return Verification(True, verdict=checker.verdict_of(checker.Rules(program.text), text), strict=strict)
        return Verification(True, afresh=True, verdict=_across_releases(stored, program, text), strict=strict)
    except checker.Refusal as refusal:
        raise Invalid("certificate", sentence(refusal)) from None


def _read(path: Path, fault: Fault) -> str:
    try:
        return checker.read(path)
    except checker.Refusal as refusal:
        raise Invalid(fault, sentence(refusal)) from None
    except OSError as error:
        raise unreadable(path, error) from error


def _across_releases(stored: BookProgram, program: BookProgram, text: str) -> str:
    """The verdict, if the certificate holds under the rules that it was made for, and the installed ones agree.

    The hash only tells an edit from another release. Someone who forges it still has to pass all the rest.
    """
    if digest(stored.rules) not in text:
        raise Invalid("rules", _("{file} was edited after the proof was made").format(file=PROGRAM))
    old, new = checker.Rules(stored.text), checker.Rules(program.text)
    verdict = checker.verdict_of(old, text)
    other_game = Invalid("rules", _("the certificate was made under other rules, which give another game"))
    if _opening(old) != _opening(new):
        raise other_game
    try:
        return checker.verdict_of(new, text)
    except checker.Refusal:
        report(_("making the certificate"))  # a fluent may have been renamed, for instance
    try:
        return checker.verdict_of(new, certificate_text(find_certificate(new, verdict, json.loads(text)["walks"])))
    except (checker.Refusal, FalseVerdict):
        raise other_game from None


def _opening(rules: checker.Rules) -> list[set[tuple[str, ...]]]:
    game = checker.Game(rules)
    return [set(game.at_first("safe", 1)), {move[:2] for move in game.at_first("move", 3)}]
