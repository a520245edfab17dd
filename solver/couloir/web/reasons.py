"""Why a cell has its status. This runs in workers."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from couloir.base.book import Book, Cell, Walk
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import Cause
from couloir.reports.report import sentence


@lru_cache(maxsize=1)
def explainer_of(book: Book) -> Explainer:
    """Kept for the worker's next question."""
    return Explainer(book, lenient=True)


def why(book: Book, cell: Cell, route: Walk) -> dict[str, Any]:
    """`later` is the explanation as a winning walk first reaches the cell, if the status has changed by then."""
    explainer = explainer_of(book)
    explanation = explainer.cell(cell)
    later = explainer.cell(cell, explainer.after(route[: route.index(cell)])) if cell in route else explanation
    return {
        "cell": str(cell),
        "status": explanation.status,
        "causes": told(explanation.causes),
        "also": told(explanation.also),
        "later": told(later.causes) if later.status != explanation.status else [],
    }


def told(causes: Iterable[Cause]) -> list[dict[str, Any]]:
    return [{"text": sentence(cause), "cells": list(map(str, cause.cells))} for cause in causes]
