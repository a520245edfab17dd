"""Writing a certificate's folder. Nothing is written unless the checker has accepted it."""

import time
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import InputError, LimitReached, Problem
from couloir.base.files import make_folder, unreadable, write_atomically
from couloir.base.i18n import _
from couloir.base.limits import report, run_limited
from couloir.checking.check import Check, check
from couloir.proof import checker
from couloir.proof.book_program import CERTIFICATE, CHECKER, HEADER, PROGRAM, BookProgram
from couloir.proof.invariant import certificate_text, find_certificate
from couloir.proof.manifest import digest
from couloir.rules.facts import Strip

# How each file begins, by which it is told from an author's file of the same name.
_BEGINNINGS = {PROGRAM: HEADER, CHECKER: '"""Checks that certificate.json', CERTIFICATE: '{\n"format"'}


@dataclass(frozen=True)
class Certification:
    check: Check  # its verdict stands, with or without a certificate
    written: bool
    reason: str = ""  # why none was written


def certify(book: Book, folder: str | Path, *, strict: bool = False, time_limit: float | None = None) -> Certification:
    """Check the book, and write a certificate of its verdict into the folder. `time_limit` is for both together."""
    started, folder = time.monotonic(), Path(folder)
    spare_other_files(folder)
    result = check(book, strict=strict, time_limit=time_limit)
    if result.verdict == "undecided":
        return Certification(result, False, result.reason)
    work = partial(certificate_files, book, result, strict, time_limit)
    try:
        texts = work() if time_limit is None else run_limited(work, seconds=time_limit, started=started)
    except LimitReached as limit:
        return Certification(result, False, str(limit))
    write_files(folder, texts)
    return Certification(result, True)


def certificate_files(book: Book, result: Check, strict: bool, seconds: float | None = None) -> dict[str, str]:
    """The folder's files, by name. Raises LimitReached if there is no certificate to be had within the limits."""
    report(_("making the certificate"))
    program, strip = BookProgram.of(book, strict), Strip.of(book)
    walks = [[strip.number(cell) for cell in walk] for walk in result.routes]
    try:
        rules = checker.Rules(program.text)
        certificate = find_certificate(rules, result.verdict, walks, seconds)
        text = certificate_text({**certificate, "rules": digest(program.rules)})
        for name, content in (PROGRAM, program.text), (CERTIFICATE, text):
            checker.require(len(content.encode()) <= checker.MOST_BYTES, checker.TOO_LARGE, file=name)
        report(_("checking the certificate"))
        checker.verdict_of(rules, text)
    except checker.Refusal as refusal:
        if refusal.args[0] in (checker.TOO_LARGE, checker.NO_BOARD, checker.NOT_PLAIN):
            raise LimitReached(sentence(refusal)) from refusal
        raise AssertionError(sentence(refusal)) from refusal  # the engine or the prover is at fault
    source = (files("couloir.proof") / "checker.py").read_text(encoding="utf-8")
    return {PROGRAM: program.text, CHECKER: source, CERTIFICATE: text}


def sentence(refusal: checker.Refusal) -> str:
    return _(refusal.args[0]).format(**refusal.args[1])


def spare_other_files(folder: Path) -> None:
    """An older certificate may be replaced, but not, say, the book.lp that an author made with `convert`."""
    if folder.exists() and not folder.is_dir():
        make_folder(folder)  # which refuses, before the work and not after it
    for name, beginning in _BEGINNINGS.items():
        if (path := folder / name).is_file():
            try:
                with path.open(encoding="utf-8-sig", errors="replace") as stream:
                    found = stream.read(len(beginning))
            except OSError as error:
                raise unreadable(path, error) from error
            if not beginning.startswith(found):
                message = _("is not part of a certificate, and would be lost; move it, or give another folder")
                raise InputError(Problem(str(path), message))


def write_files(folder: Path, texts: dict[str, str]) -> None:
    make_folder(folder)
    for name, text in texts.items():
        write_atomically(folder / name, text)
