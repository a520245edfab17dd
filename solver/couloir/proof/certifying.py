"""Writing a certificate's folder. Nothing is written unless the checker has accepted it."""

import time
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.base.limits import report, run_limited
from couloir.base.outputs import Output, OutputKind, Outputs, write_together
from couloir.checking.check import Check, check
from couloir.proof import checker
from couloir.proof.book_program import CERTIFICATE, CHECKER, HEADER, PROGRAM, BookProgram
from couloir.proof.invariant import certificate_text, find_certificate
from couloir.proof.manifest import digest
from couloir.rules.facts import Strip
from couloir.rules.sources import sources_of

# How each file begins, by which it is told from an author's file of the same name.
_BEGINNINGS = {PROGRAM: HEADER, CHECKER: '"""Checks that certificate.json', CERTIFICATE: '{\n"format"'}


@dataclass(frozen=True)
class Certification:
    """What `certify` returns: the verdict, and whether a certificate of it was written."""

    check: Check  # its verdict stands, with or without a certificate
    written: bool
    reason: str = ""  # why none was written


def certify(
    book: Book, folder: str | Path, *, strict: bool = False, time_limit: float | None = None, force: bool = False
) -> Certification:
    """Check the book, and write a certificate of its verdict into the folder. `time_limit` is for both together.

    An older certificate is replaced. Any other file of the same name is refused, unless by `force`.
    """
    started = time.monotonic()
    reserved = reserve_certificate(Outputs(force, sources_of(book)), Path(folder))
    result = check(book, strict=strict, time_limit=time_limit)
    if result.verdict == "undecided":
        return Certification(result, False, result.reason)
    work = partial(certificate_files, book, result, strict, time_limit)
    try:
        texts = work() if time_limit is None else run_limited(work, seconds=time_limit, started=started)
    except LimitReached as limit:
        return Certification(result, False, str(limit))
    write_together({reserved[name]: text for name, text in texts.items()})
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


def reserve_certificate(outputs: Outputs, folder: Path) -> dict[str, Output]:
    return outputs.reserve_folder(folder, _BEGINNINGS, OutputKind(_is_part_of_a_certificate))


def _is_part_of_a_certificate(path: Path) -> bool:
    """As against, say, the book.lp that an author made with `convert`. A part that was cut short counts."""
    beginning = _BEGINNINGS[path.name]
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        return beginning.startswith(stream.read(len(beginning)))
