"""A walkthrough arranged for reading: by spread, with each reason given once; and as the printed solution."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from couloir.base.book import Book, Cell, Walk, spread_pages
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
_MOST_KEY_STEPS, _MOST_KEY_LETTERS = 3, 450  # of one spread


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


def with_steps(game: Game, report: Report, steps: Sequence[Step], *, key_only: bool = False) -> Report:
    """The report of a walk, with its steps in place of its findings. They are numbered afresh on each spread."""
    walk = report.overlay.walks[0]
    visited, numbers, findings = {cell.spread for cell in walk}, Counter[int](), []
    own_words = _house_ways(game, walk)

    def home_of(step: Step) -> Cell:
        """A spread that the route never enters is not printed, so its notes go where the walker stands."""
        return step.cell if step.cell.spread in visited else step.at

    # A doubt looked shut, so no reader of the solution went that way.
    entries = [entry for stay in stays(game.book, walk, steps) for entry in stay.entries if entry.step.kind != "doubt"]
    if key_only:
        by_spread = grouped((home_of(entry.step).spread, entry) for entry in entries)
        entries = [entry for own in by_spread.values() for entry in _key_steps(own)]
    for entry in entries:
        step, home = entry.step, home_of(entry.step)
        numbers[home.spread] += 1
        kind: MarkKind = "event" if step.on_route else "turning"
        marks = [Mark(cell, kind, str(numbers[home.spread])) for cell in (step.cell, *entry.likewise)]
        if step.kind == "bluff" and len(step.cells) <= _MOST_CAUSES_MARKED:
            marks += [Mark(cell, "cause") for cell in step.cells]
        text = " ".join(filter(None, [own_words.get(step.move) if step.kind == "move" else "", entry.text]))
        findings.append(Finding("event", text, (home,), Overlay(marks=tuple(marks))))
    # The notes speak of tiles all over the page, so none is paled.
    return replace(report, findings=tuple(findings), overlay=replace(report.overlay, spotlight=False))


def _key_steps(entries: Sequence[ToldStep]) -> list[ToldStep]:
    """The few of one spread at which a reader is most likely stuck, in their order.

    The map shows which turnings are false, but not why the route is open. So the route's steps come first: moves, which
    a reader must think of, and then the cells that take most effort. Each rule is told once, and the first step is told
    however long it is.
    """

    def urgency(entry: ToldStep) -> tuple[bool, bool, float]:
        return entry.step.on_route, entry.step.kind == "move", entry.step.effort

    kept: list[ToldStep] = []
    for entry in sorted(entries, key=urgency, reverse=True):
        is_new = all(entry.step.rules[:1] != other.step.rules[:1] for other in kept)
        letters = sum(len(each.text) for each in (*kept, entry))
        if not kept or (is_new and len(kept) < _MOST_KEY_STEPS and letters <= _MOST_KEY_LETTERS):
            kept.append(entry)
    return [entry for entry in entries if entry in kept]


def _house_ways(game: Game, walk: Walk) -> dict[int, str]:
    """By move, the sentence that a house rule wants printed for its way of moving."""
    sentences = {}
    for move, event in enumerate(events(game, game.path(walk)) if game.rulebook.house else (), 1):
        key = f"legend_way({term_of(event.way)})"
        if game.rulebook.wording(key) != load_rulebook().wording(key):
            sentences[move] = game.rulebook.wording(key, source=event.source, target=event.target)
    return sentences
