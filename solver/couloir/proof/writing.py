"""Writing the proof that a book is unique."""

import re
from pathlib import Path
from typing import Any

from couloir.base.book import Book
from couloir.base.files import no_room_for_temporary_files
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.base.outputs import Output, OutputKind, Outputs, write_together
from couloir.checking.check import Check, check_with
from couloir.game import game as games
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
from couloir.rules.sources import sources_of
from couloir.solve.decision import decide
from couloir.solve.search.finder import Finder

_PROVER = "cadical195"  # not every python-sat solver writes proofs that check


def prove(book: Book, folder: str | Path, *, strict: bool = False, force: bool = False) -> Check:
    """Check the book and, if it is unique, write its proof into the folder.

    An older proof is replaced. Any other file of the same name is refused, unless by `force`.
    """
    reserved = reserve_proof(Outputs(force, sources_of(book)), Path(folder))
    return prove_game(games.Game.to_win(book), reserved, strict=strict)


def reserve_proof(outputs: Outputs, folder: Path) -> dict[str, Output]:
    kind = OutputKind(_is_part_of_a_proof, _looks_like_part_of_a_proof)
    return outputs.reserve_folder(folder, (FORMULA, REFUTATION, WALK, MANIFEST), kind)


def _is_part_of_a_proof(path: Path) -> bool:
    """A manifest, or a file just as the manifest beside it describes it."""
    try:
        manifest = Manifest.read(path.with_name(MANIFEST).read_bytes())
    except (OSError, ValueError):
        return False
    return path.name == MANIFEST or manifest.files.get(path.name) == digest(path.read_bytes())


def _looks_like_part_of_a_proof(path: Path) -> bool:
    """It may be what is left of this very proof, if writing it was cut short before the manifest."""
    return bool(re.match(rb"p cnf |(d )?-?[0-9]+[ :\n]", path.read_bytes()))


def prove_game(game: games.Game, reserved: dict[str, Output], *, strict: bool, **solving: Any) -> Check:
    """`solving` may choose the `encoding` and the `solvers` that decide the book."""
    finder = Finder.of_wins(game, strict=strict)
    result = check_with(finder, **solving)
    if result.verdict == "unique":
        texts = _proof_files(finder, finder.game.path(result.routes[0]))
        write_together({reserved[name]: text for name, text in texts.items()})
    return result


def _proof_files(finder: Finder, path: games.Path) -> dict[str, str]:
    """`path` is the one route of a book that `finder` has been used to decide."""
    from pysat.solvers import Solver

    # Another encoding may have decided the book without the precision that this formula needs.
    decide(finder, path, insist=True)
    report(_("writing the proof"))
    game = finder.game
    formula = claim(finder, path)
    lemmas: list[str] = []
    if all(formula.clauses):
        # A DRAT proof needs a fresh solver and no assumptions.
        with Solver(name=_PROVER, bootstrap_with=formula.clauses, with_proof=True) as solver:
            if solver.solve():
                raise AssertionError("the formula of a unique book is satisfiable")
            lemmas = [line.strip() for line in solver.get_proof()]
        # The solver writes to a temporary file, ending with the empty clause, and says nothing if that fails.
        if "0" not in lemmas:
            raise no_room_for_temporary_files()
        lemmas = lemmas[: lemmas.index("0")]
    files = {
        FORMULA: formula.dimacs(),
        REFUTATION: "\n".join([*lemmas, "0", ""]),
        WALK: "".join(f"{cell}\n" for cell in game.walk(path)),
    }
    manifest = Manifest(
        format=FORMAT,
        book=book_digest(game.book),
        rules=rules_digest(game.rulebook.files),
        house_rules=house_digest(game.book),
        files={name: digest(text) for name, text in files.items()},
        strict=finder.strict,
        radii=dict(finder.precision.radii),
        counters=sorted(finder.precision.counters),
    )
    return {**files, MANIFEST: manifest.text()}
