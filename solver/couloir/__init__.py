"""Prove, diagnose, generate and print dungeon-maze puzzle books.

The names in `__all__` are the public API; every other module is internal. Each is imported on first use, so that
a command loads only the libraries that it needs.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would lengthen the moment at start-up when Ctrl-C gives a traceback

if TYPE_CHECKING:
    from couloir.analysis.board import board as board
    from couloir.analysis.check import Check as Check
    from couloir.analysis.check import check as check
    from couloir.analysis.routes import Routes as Routes
    from couloir.analysis.routes import routes as routes
    from couloir.book import Book as Book
    from couloir.book import Cell as Cell
    from couloir.comparison.results import Comparison as Comparison
    from couloir.comparison.runs import compare as compare
    from couloir.editing.comparing import Diff as Diff
    from couloir.editing.comparing import diff as diff
    from couloir.editing.joining import Volume as Volume
    from couloir.editing.joining import join as join
    from couloir.encoders.query import Question as Question
    from couloir.errors import InputError as InputError
    from couloir.errors import LimitReached as LimitReached
    from couloir.explain.explainer import why as why
    from couloir.explain.hints import Hint as Hint
    from couloir.explain.hints import hint as hint
    from couloir.explain.model import Explanation as Explanation
    from couloir.families import family as family
    from couloir.families.formulas import formula_book as formula_book
    from couloir.formats import load as load
    from couloir.formats import parse as parse
    from couloir.game.board import Board as Board
    from couloir.generator.acceptance import Generation as Generation
    from couloir.generator.build import generate as generate
    from couloir.generator.build import generation as generation
    from couloir.proof.certifying import Certification as Certification
    from couloir.proof.certifying import certify as certify
    from couloir.proof.verification import Verification as Verification
    from couloir.proof.verifying import verify as verify
    from couloir.proof.writing import prove as prove
    from couloir.reading.model import Walkthrough as Walkthrough
    from couloir.reading.rating import Rating as Rating
    from couloir.reading.rating import rate as rate
    from couloir.reading.walkthrough import walkthrough as walkthrough
    from couloir.rendering import Rendering as Rendering
    from couloir.rendering import render as render
    from couloir.repair.diagnosis import diagnose as diagnose
    from couloir.repair.results import Diagnosis as Diagnosis
    from couloir.review.lint import Lint as Lint
    from couloir.review.lint import lint as lint
    from couloir.review.readings import Readings as Readings
    from couloir.review.readings import readings as readings
    from couloir.saving import save as save

_HOMES = {
    "book": ("Book", "Cell"),
    "comparison.results": ("Comparison",),
    "comparison.runs": ("compare",),
    "rendering": ("Rendering", "render"),
    "editing.comparing": ("Diff", "diff"),
    "editing.joining": ("Volume", "join"),
    "errors": ("InputError", "LimitReached"),
    "explain.explainer": ("why",),
    "explain.hints": ("Hint", "hint"),
    "explain.model": ("Explanation",),
    "families": ("family",),
    "families.formulas": ("formula_book",),
    "encoders.query": ("Question",),
    "formats": ("load", "parse"),
    "saving": ("save",),
    "game.board": ("Board",),
    "generator.acceptance": ("Generation",),
    "generator.build": ("generate", "generation"),
    "proof.certifying": ("Certification", "certify"),
    "proof.verification": ("Verification",),
    "proof.verifying": ("verify",),
    "proof.writing": ("prove",),
    "reading.model": ("Walkthrough",),
    "reading.rating": ("Rating", "rate"),
    "reading.walkthrough": ("walkthrough",),
    "repair.diagnosis": ("diagnose",),
    "repair.results": ("Diagnosis",),
    "review.lint": ("Lint", "lint"),
    "review.readings": ("Readings", "readings"),
    "analysis.check": ("Check", "check"),
    "analysis.routes": ("Routes", "routes"),
    "analysis.board": ("board",),
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"couloir.{module}"), name)
        raise AttributeError(f"module 'couloir' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
