"""`verify`, and its checks of a DRAT proof. Those of a certificate are in certified.py.

The stored formula is never believed. It is built again from the book, and compared. If it differs, as another
release's may, the book is then decided afresh, and the stored files only have to agree with each other.
"""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem, SurroundingsError
from couloir.base.files import temporary_folder, unreadable
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.base.outputs import is_same_file
from couloir.game.game import Game
from couloir.proof.book_program import CERTIFICATE, CHECKER, PROGRAM
from couloir.proof.claim import claim
from couloir.proof.manifest import (
    FORMAT,
    FORMULA,
    MANIFEST,
    REFUTATION,
    WALK,
    Manifest,
    book_digest,
    digest,
    house_digest,
    rules_digest,
)
from couloir.proof.verification import Fault, Invalid, Verification
from couloir.rules.sources import sources_of
from couloir.solve.decision import decide
from couloir.solve.search.finder import Finder
from couloir.solve.search.zones import Precision


def verify(book: Book, folder: str | Path, *, checker: str | Path | None = None) -> Verification:
    """Whether the folder's certificate proves its verdict about this book, or its DRAT proof proves the book unique.

    If it has both, both must hold. `checker` is for a DRAT proof: a program that works like drat-trim.
    """
    folder = Path(folder)
    if not folder.is_dir():
        message = _("there is no such folder; give the one that `check --certificate` or `check --proof` wrote")
        raise InputError(Problem(str(folder), message))
    has_proof = any((folder / name).exists() for name in (MANIFEST, FORMULA, REFUTATION))
    has_certificate = (folder / CERTIFICATE).exists() or (not has_proof and (folder / PROGRAM).exists())
    if checker and has_certificate and not has_proof:
        raise InputError(Problem("--checker", _("a certificate has no DRAT refutation; leave this option out")))
    try:
        if has_certificate:
            from couloir.proof.certified import verify_certificate

            result = verify_certificate(book, folder)
        if has_proof or not has_certificate:
            result = _verify_proof(book, folder, checker)
    except Invalid as invalid:
        result = Verification(False, *invalid.args)
    return replace(result, stray=_stray_files(book, folder))


def _stray_files(book: Book, folder: Path) -> tuple[str, ...]:
    """The first release's check.py would import a clingo.py that lay beside it, so nothing there goes unmentioned."""
    parts, sources = (PROGRAM, CERTIFICATE, CHECKER, MANIFEST, FORMULA, REFUTATION, WALK), sources_of(book)
    try:
        others = sorted(path for path in folder.iterdir() if path.name not in parts)
    except OSError as error:
        raise unreadable(folder, error) from error
    # Python can be made to run a file that is also a book, but only under a name that ends in .py.
    return tuple(
        path.name for path in others if path.suffix == ".py" or not any(is_same_file(path, each) for each in sources)
    )


def _verify_proof(book: Book, folder: Path, checker: str | Path | None) -> Verification:
    manifest = _manifest(folder)
    if manifest.book != book_digest(book):
        raise Invalid("book", _("the book has changed since the proof was made, or is another book"))
    if manifest.house_rules != house_digest(book):
        raise Invalid("rules", _("the book's rule files have changed since the proof was made"))
    game = Game(book)
    path = _winning_path(game, _stored(folder, manifest, WALK, "walk"))
    formula = _stored(folder, manifest, FORMULA, "formula").replace("\r\n", "\n")
    afresh = _judge_formula(game, path, manifest, formula)
    _check_refutation(formula, _stored(folder, manifest, REFUTATION, "refutation"), checker)
    return Verification(True, afresh=afresh, verdict="unique", strict=manifest.strict)


def _read(path: Path, fault: Fault) -> bytes:
    try:
        if not path.is_file():
            raise Invalid(fault, _("{file} is missing").format(file=path.name))
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error


def _manifest(folder: Path) -> Manifest:
    try:
        manifest = Manifest.read(_read(folder / MANIFEST, "manifest"))
    except ValueError:
        raise Invalid("manifest", _("{file} is damaged").format(file=MANIFEST)) from None
    if manifest.format != FORMAT:
        raise Invalid("manifest", _("the proof is in a format that this release does not know; upgrade couloir"))
    return manifest


def _stored(folder: Path, manifest: Manifest, name: str, fault: Fault) -> str:
    data = _read(folder / name, fault)
    if not data.strip():
        raise Invalid(fault, _("{file} is empty").format(file=name))
    if digest(data) != manifest.files.get(name):
        whole = name != REFUTATION or _ends_well(data.decode(errors="replace"))
        message = _("{file} was edited after the proof was made") if whole else _("{file} is truncated")
        raise Invalid(fault, message.format(file=name))
    return data.decode(errors="replace")


def _ends_well(refutation: str) -> bool:
    return refutation.strip().rpartition("\n")[2].strip() == "0"


def _winning_path(game: Game, walk: str) -> list[int]:
    try:
        path = game.path(walk.split())
    except InputError:
        path = []
    if not game.wins(path):
        raise Invalid("walk", _("the walk in {file} does not win").format(file=WALK))
    return path


def _judge_formula(game: Game, path: list[int], manifest: Manifest, stored: str) -> bool:
    """False if the book gives this very formula. True if it need not, and the path is the book's one route anyway."""
    report(_("building the formula again"))
    precision = Precision(manifest.radii, frozenset(manifest.counters))
    finder = Finder.of_wins(game, strict=manifest.strict, precision=precision)
    if claim(finder, path).dimacs() == stored:
        return False
    trace = game.trace(path, manifest.strict)
    # In every release, the formula has a variable for each passage of the trace.
    header = re.match(r"p cnf (\d{1,12}) ", stored)
    if header and int(header[1]) >= len(trace):
        decision = decide(finder, path)
        if decision.verdict == "unique" and game.trace(decision.paths[0], manifest.strict) == trace:
            return True
    if manifest.rules == rules_digest(game.rulebook.files):
        raise Invalid("formula", _("{file} is not the formula that this book gives").format(file=FORMULA))
    raise Invalid("rules", _("the proof was made under other rules, which give another formula"))


def _check_refutation(formula: str, refutation: str, checker: str | Path | None) -> None:
    report(_("checking the refutation"))
    if not _ends_well(refutation):
        raise Invalid("refutation", _("{file} is truncated").format(file=REFUTATION))
    objection = _ask_program(formula, refutation, checker) if checker else _ask_library(formula, refutation)
    if objection:
        message = _("{file} does not refute the formula ({objection})")
        raise Invalid("refutation", message.format(file=REFUTATION, objection=objection))


def _ask_library(formula: str, refutation: str) -> str:
    from dratify import check_proof, parse_dimacs

    try:
        result = check_proof(parse_dimacs(formula), refutation)
    except ValueError as error:
        return str(error)[:200]
    return "" if result.ok and result.reached_empty else _("step {number} does not follow").format(number=result.steps)


def _ask_program(formula: str, refutation: str, checker: str | Path) -> str:
    """The program is given our own copies, so that it reads the very text that was compared."""
    with temporary_folder() as scratch:
        files = [Path(scratch, FORMULA), Path(scratch, REFUTATION)]
        for file, text in zip(files, (formula, refutation), strict=True):
            file.write_bytes(text.encode())
        program = Path(checker).absolute() if Path(checker).is_file() else checker
        try:
            ran = subprocess.run([program, *files], capture_output=True, stdin=subprocess.DEVNULL, check=False)
        except OSError as error:
            message = _("cannot be run ({reason}); give the path of drat-trim").format(reason=error.strerror)
            raise InputError(Problem(str(checker), message)) from error
    if not 0 <= ran.returncode < 256:  # a signal, or a crash on Windows
        raise SurroundingsError(_("the checker was killed or crashed before it gave a verdict"))
    # drat-trim's exit status is 1 for some proofs that it accepts, so its verdict line decides.
    verified = b"s VERIFIED" in map(bytes.strip, ran.stdout.splitlines())
    return "" if verified else _("the checker did not print 's VERIFIED'")
