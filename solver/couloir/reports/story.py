"""What happens along a legal walk, in words and marks."""

from collections.abc import Iterator
from dataclasses import replace

from couloir.base.book import Walk
from couloir.base.i18n import _
from couloir.explain.phrasing import nouns, tiles_at
from couloir.game.board import Board
from couloir.game.game import Game
from couloir.game.story import Event, events
from couloir.reports.overlay import Mark, Overlay
from couloir.reports.report import Finding, Report
from couloir.rules.rulebook import term_of


def story(game: Game, walk: Walk, *summary: str) -> Report:
    """The walk, with a numbered finding wherever it does more than step."""
    if not walk:
        return Report(summary)
    told = events(game, game.path(walk), plain_steps=bool(game.rulebook.wording("legend_way(step)")))
    findings: list[Finding] = []
    for event in told:
        if text := " ".join(_sentences(game, event)):
            cell = event.target if event.removed or event.gained or event.lost else event.source
            mark = Mark(cell, "event", str(len(findings) + 1))
            findings.append(Finding("event", text, (cell,), Overlay(marks=(mark,))))
    effects = tuple((event.target, cell) for event in told for cell in event.removed if cell != event.target)
    # A tile that the walker takes or uses up stays readable; only what a weapon hits is struck out.
    removed = frozenset(victim for _weapon, victim in effects)
    return Report(summary, tuple(findings), Overlay(walks=(walk,), removed=removed, effects=effects, spotlight=True))


def with_statuses(game: Game, report: Report, board: Board) -> Report:
    """The report over the statuses of this board. The walk that led to the board, if any, takes the report's place."""
    if board.walk:
        report = story(game, board.walk)
        report = replace(report, overlay=replace(report.overlay, walker=board.walk[-1], removed=board.removed))
        line = _("The statuses are those that hold once the walker has reached {cell}.").format(cell=board.walk[-1])
    else:
        line = _("The statuses are those that hold before the first step.")
    overlay = replace(report.overlay, statuses=board.cells, spotlight=False)
    return replace(report, overlay=overlay, summary=(*report.summary, line))


def _sentences(game: Game, event: Event) -> Iterator[str]:
    noun = game.rulebook.noun
    here = noun(game.book.tile(event.target))
    if way := game.rulebook.wording(f"legend_way({term_of(event.way)})", source=event.source, target=event.target):
        yield way
    if hit := [cell for cell in event.removed if cell != event.target]:
        victims = tiles_at(game, game.path(hit))
        yield _("The {tile} at {cell} removes {victims}.").format(tile=here, cell=event.target, victims=victims)
    elif event.removed and not event.gained:
        yield _("Gone once you reach {cell}: {tile}.").format(tile=here, cell=event.target)
    if event.gained:
        yield _("Picked up at {cell}: {things}.").format(cell=event.target, things=nouns(map(noun, event.gained)))
    if event.lost:
        yield _("Lost at {cell}: {things}.").format(cell=event.target, things=nouns(map(noun, event.lost)))
