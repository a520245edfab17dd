"""Prove, diagnose, generate and print dungeon-maze puzzle books.

The names in `__all__` are the public API; every other module is internal. Each is imported on first use, so that
a command loads only the libraries that it needs.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would lengthen the moment at start-up when Ctrl-C gives a traceback

if TYPE_CHECKING:
    from couloir.analysis.board import board
    from couloir.analysis.check import Check, check
    from couloir.analysis.routes import Routes, routes
    from couloir.book import Book, Cell
    from couloir.comparison.results import Comparison
    from couloir.comparison.runs import compare
    from couloir.editing.comparing import Diff, diff
    from couloir.editing.joining import Volume, join
    from couloir.encoders.query import Question
    from couloir.errors import InputError, LimitReached
    from couloir.explain.explainer import why
    from couloir.explain.hints import Hint, hint
    from couloir.explain.model import Explanation
    from couloir.families import family
    from couloir.families.formulas import formula_book
    from couloir.formats import load, parse
    from couloir.game.board import Board
    from couloir.generator.acceptance import Generation
    from couloir.generator.build import generate, generation
    from couloir.proof.certifying import Certification, certify
    from couloir.proof.verification import Verification
    from couloir.proof.verifying import verify
    from couloir.proof.writing import prove
    from couloir.reading.model import Walkthrough
    from couloir.reading.rating import Rating, rate
    from couloir.reading.walkthrough import walkthrough
    from couloir.rendering import Rendering, render
    from couloir.repair.diagnosis import diagnose
    from couloir.repair.results import Diagnosis
    from couloir.review.lint import Lint, lint
    from couloir.review.readings import Readings, readings
    from couloir.saving import save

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

__all__ = [
    "Board",
    "Book",
    "Cell",
    "Certification",
    "Check",
    "Comparison",
    "Diagnosis",
    "Diff",
    "Explanation",
    "Generation",
    "Hint",
    "InputError",
    "LimitReached",
    "Lint",
    "Question",
    "Rating",
    "Readings",
    "Rendering",
    "Routes",
    "Verification",
    "Volume",
    "Walkthrough",
    "board",
    "certify",
    "check",
    "compare",
    "diagnose",
    "diff",
    "family",
    "formula_book",
    "generate",
    "generation",
    "hint",
    "join",
    "lint",
    "load",
    "parse",
    "prove",
    "rate",
    "readings",
    "render",
    "routes",
    "save",
    "verify",
    "walkthrough",
    "why",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"couloir.{module}"), name)
        raise AttributeError(f"module 'couloir' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
