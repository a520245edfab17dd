"""A walkthrough arranged for reading: by spread, with each reason given once; and as the printed solution."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from couloir.base.book import Book, Walk, spread_pages
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.explain.phrasing import listed
from couloir.game.game import Game
from couloir.game.story import events
from couloir.reports.overlay import Mark, MarkKind, Overlay
from couloir.reports.report import Finding, Report
from couloir.reports.verdicts import clause, labelled
from couloir.review.solution.steps import Step
from couloir.rules.rulebook import load_rulebook, term_of

_MOST_CAUSES_MARKED = 2


class ToldStep(NamedTuple):
    """A step, with the cells of the later ones that only repeat its reason."""

    step: Step
    likewise: Walk

    @property
    def text(self) -> str:
        if not self.likewise:
            return self.step.message
        return _("{message} Likewise {cells}.").format(message=self.step.message, cells=listed(self.likewise))


class Stay(NamedTuple):
    """A stretch of the walk that keeps to one spread."""

    pages: tuple[int, ...]
    walk: Walk
    again: bool
    entries: tuple[ToldStep, ...]


def stays(book: Book, walk: Walk, steps: Sequence[Step]) -> Iterator[Stay]:
    by_move, seen = grouped((step.move, step) for step in steps), set()
    for spread, run in groupby(range(len(walk)), lambda move: walk[move].spread):
        moves = list(run)
        alike: dict[object, list[Step]] = defaultdict(list)
        for index, step in enumerate(step for move in moves for step in by_move[move]):
            alike[(step.kind, step.gist, step.cell.spread) if step.gist else index].append(step)
        entries = tuple(ToldStep(first, tuple(step.cell for step in rest)) for first, *rest in alike.values())
        pages = tuple(spread_pages(book, walk[moves[0]].page))
        yield Stay(pages, walk[moves[0] : moves[-1] + 1], spread in seen, entries)
        seen.add(spread)


def no_solution(verdict: str) -> str:
    """Why a book that is not unique has no walkthrough and no rating."""
    advice = _("Only a book with one route has a solution to tell and to rate; `couloir diagnose` says what to mend.")
    return f"{labelled(verdict, clause(verdict))}\n{advice}"


def with_steps(game: Game, report: Report, steps: Sequence[Step]) -> Report:
    """The report of a walk, with its steps in place of its findings. They are numbered afresh on each spread."""
    walk = report.overlay.walks[0]
    visited, numbers, findings = {cell.spread for cell in walk}, Counter[int](), []
    own_words = _house_ways(game, walk)
    for entry in (entry for stay in stays(game.book, walk, steps) for entry in stay.entries):
        step = entry.step
        if step.kind == "doubt":  # it looked shut, so no reader of the solution went that way
            continue
        # A spread that the route never enters is not printed, so its notes go where the walker stands.
        home = step.cell if step.cell.spread in visited else step.at
        numbers[home.spread] += 1
        kind: MarkKind = "event" if step.on_route else "turning"
        marks = [Mark(cell, kind, str(numbers[home.spread])) for cell in (step.cell, *entry.likewise)]
        if step.kind == "bluff" and len(step.cells) <= _MOST_CAUSES_MARKED:
            marks += [Mark(cell, "cause") for cell in step.cells]
        text = " ".join(filter(None, [own_words.get(step.move) if step.kind == "move" else "", entry.text]))
        findings.append(Finding("event", text, (home,), Overlay(marks=tuple(marks))))
    # The notes speak of tiles all over the page, so none is paled.
    return replace(report, findings=tuple(findings), overlay=replace(report.overlay, spotlight=False))


def _house_ways(game: Game, walk: Walk) -> dict[int, str]:
    """By move, the sentence that a house rule wants printed for its way of moving."""
    sentences = {}
    for move, event in enumerate(events(game, game.path(walk)) if game.rulebook.house else (), 1):
        key = f"legend_way({term_of(event.way)})"
        if game.rulebook.wording(key) != load_rulebook().wording(key):
            sentences[move] = game.rulebook.wording(key, source=event.source, target=event.target)
    return sentences
