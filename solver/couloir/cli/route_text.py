"""The faults of a `route:` line, in words and on the page."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from couloir.book import Book, addresses
from couloir.cli.picture import Mark, Picture
from couloir.explain import Explainer, Fault, route_faults
from couloir.explain.model import cause_data, explanation_data
from couloir.game.board import board_in
from couloir.i18n import _, ngettext
from couloir.search.obstacles import ways_through

_MOST_DRAWN = 4


def describe_route(book: Book, color: bool) -> tuple[list[str], list[dict[str, Any]]]:
    """Paragraphs for a person and a list for JSON. Both are empty if the route wins, or the book has none."""
    explainer = Explainer(book)
    faults = route_faults(explainer, way_through=ways_through(book))
    if not faults:
        return [], []
    count = len(faults)
    paragraphs = [
        ngettext("Your route has {count} fault.", "Your route has {count} faults.", count).format(count=count)
    ]
    for index, (_spread, run) in enumerate(groupby(faults, lambda fault: fault.cells[-1].spread)):
        together = list(run)
        paragraphs += _in_words(together)
        if index < _MOST_DRAWN:
            paragraphs.append(_drawn(explainer, together, color))
    return paragraphs, [_data(fault) for fault in faults]


def _in_words(faults: Sequence[Fault]) -> list[str]:
    """A near miss is told once, though it may lie behind several faults."""
    paragraphs, told = [], set()
    for fault in faults:
        lines = [_heading(fault), *(f"  {cause}" for cause in fault.explanation.causes)]
        lines += [f"  {_('Also: {cause}').format(cause=cause)}" for cause in fault.explanation.also]
        misses = [miss for miss in fault.near_misses if miss.tool not in told]
        lines += [f"  {_('Near miss: {cause}').format(cause=miss.cause)}" for miss in misses]
        told |= {miss.tool for miss in misses}
        paragraphs.append("\n".join(lines))
    return paragraphs


def _heading(fault: Fault) -> str:
    headings = {
        "start": _("The start, on {target}:"),
        "step": _("Move {number}, from {source} to {target}:"),
        "gap": _('The "..." from {source} to {target}:'),
        "end": _("The end, on {target}:"),
    }
    return headings[fault.kind].format(number=fault.move, source=fault.cells[0], target=fault.cells[-1])


def _drawn(explainer: Explainer, faults: Sequence[Fault], color: bool) -> str:
    """The spread of these faults, as it stands at the first of them."""
    book = explainer.game.book
    board = board_in(explainer.game, faults[0].state)
    marks = {cell: Mark.WALK for cell in book.route if cell}
    for fault in faults:
        tools = [miss.tool for miss in fault.near_misses]
        marks |= dict.fromkeys([*fault.explanation.cells, *tools], Mark.CITED)
    marks |= {fault.cells[0]: Mark.WALK for fault in faults} | {fault.cells[-1]: Mark.FOCUS for fault in faults}
    picture = Picture(book, board.cells, color, marks, frozenset(board.removed) - set(marks))
    key = picture.key({Mark.WALK: _("your route"), Mark.FOCUS: _("a fault"), Mark.CITED: _("a cause")})
    # What bars a "..." may lie far from its end.
    barred = [cell for fault in faults if fault.kind == "gap" for cell in fault.explanation.cells[2:3]]
    return f"{picture.spreads([cell.page for cell in (*barred, faults[0].cells[-1])])}\n\n{key}"


def _data(fault: Fault) -> dict[str, Any]:
    explanation = explanation_data(fault.explanation)
    misses = [
        {**cause_data(miss.cause), "tool": str(miss.tool), "lands": str(miss.lands), "wanted": str(miss.wanted)}
        for miss in fault.near_misses
    ]
    return {
        "kind": fault.kind,
        "move": fault.move,
        "cells": addresses(fault.cells),
        "causes": explanation["causes"],
        "also": explanation["also"],
        "near_misses": misses,
    }
