"""Hints for a printed book: three for each page, from its hardest step in the walkthrough.

The first says where to look, the second names the rule, and the third tells one link of the step. Only the first is
listed by page. The others are numbered in a shuffled order, so the ones that a reader sees in passing are of no use
to them. Every page has all three, so the list does not show which pages the route visits, or in what order.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from couloir.base.book import Cell, Walk
from couloir.base.i18n import _
from couloir.explain.explanation import BOARD, WALKING, Cause
from couloir.game.game import Game
from couloir.game.story import events
from couloir.reports.report import sentence
from couloir.review.solution.examples import rule_heading
from couloir.review.solution.steps import Step


class Grade(NamedTuple):
    """Each hint is a label, which is a page or a number, and its text."""

    title: str
    opening: str
    hints: tuple[tuple[str, str], ...]


def graded_hints(game: Game, walk: Walk, steps: Sequence[Step], pages: range) -> tuple[Grade, ...]:
    on_page = defaultdict(list)
    # That the walker drops something on a plain step helps nobody who is stuck.
    moves = enumerate(events(game, game.path(walk)), 1)
    drops = {move for move, event in moves if event.lost and event.way == "step" and not event.removed}
    for step in steps:
        if step.kind != "count" and not (step.kind == "move" and step.move in drops):
            on_page[step.cell.page if step.on_route else step.at.page].append(step)
    leaving = {here.page: here for here, there in pairwise(walk) if here.page != there.page} | {walk[-1].page: walk[-1]}
    hints = {page: _hints(game, steps, on_page[page], leaving.get(page)) for page in pages}
    second, third = _numbers(pages, 1), _numbers(pages, len(pages) + 1)

    def onward(text: str, number: int) -> str:
        return f"{text} " + _("More: hint {number}.").format(number=number)

    return (
        Grade(
            _("Hints: where to look"),
            _("Find the page on which you are stuck. Each hint leads to a stronger one, further on."),
            tuple((_("Page {number}").format(number=page), onward(hints[page][0], second[page])) for page in pages),
        ),
        Grade(
            _("Hints: which rule"),
            _("Read only the number that you were sent to."),
            tuple((str(number), onward(hints[page][1], third[page])) for page, number in second.items()),
        ),
        Grade(
            _("Hints: what to see"),
            _("Read only the number that you were sent to."),
            tuple((str(number), hints[page][2]) for page, number in third.items()),
        ),
    )


def _numbers(pages: range, first: int) -> dict[int, int]:
    """A number for each page, in the order of the numbers. The shuffle is the same at every printing."""
    shuffled = sorted(pages, key=lambda page: hashlib.sha256(f"{first} {page}".encode()).digest())
    return {page: number for number, page in enumerate(shuffled, first)}


def _hints(game: Game, steps: Sequence[Step], own: Sequence[Step], last: Cell | None) -> tuple[str, str, str]:
    """For one page, which has the steps `own`, and on which the walk's last cell is `last`."""
    if not own:
        told = _("Make for {cell}.").format(cell=last) if last else _("The route does not come to this page.")
        return _("Look at where the page can be entered and left."), _("No special rule is needed here."), told
    # What opens the way helps more than what shuts a wrong one, and a thing to fetch first is easiest to miss.
    step = max(own, key=lambda step: (step.on_route, bool(step.needs), step.effort))
    first = steps[step.needs[0]] if step.needs else step
    where = _("Look along row {row}.").format(row=step.cell.row)
    if first.cell.page != step.cell.page:
        where += " " + _("Something on another page has to be done first.")
    if step.kind == "trail":
        rule = next(iter(step.rules), None)
        told = _("The turning from {source} to {cell} is a false one.").format(source=step.trail[0], cell=step.cell)
    else:
        cause = _crux(first, step.cell)
        rule, told = cause.rule if cause.rule not in (WALKING, BOARD) else None, sentence(cause)
    which = _("No special rule is needed here.") if rule is None else sentence(rule_heading(game.rulebook, rule))
    return where, which, told


def _crux(step: Step, cell: Cell) -> Cause:
    """The one cause to give away: what a move does, to the cell if it can be; or else the first rule that decides."""
    causes = step.deeds or step.causes
    return min(causes, key=lambda cause: (cause.rule in (WALKING, BOARD), bool(step.deeds) and cell not in cause.cells))
