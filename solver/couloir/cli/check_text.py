"""What `check` prints under a verdict that the author must act on: each finding, and the page for the first few."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from couloir.base.book import Cell, Walk
from couloir.base.i18n import _, ngettext
from couloir.checking.check import Check
from couloir.cli.findings import drawn, in_words, pages_of, signs
from couloir.cli.text_picture import Sign, TextPicture
from couloir.explain.explanation import RouteFault
from couloir.game.board import board_in
from couloir.game.game import Game
from couloir.reports.check import findings, route_fault, shortage
from couloir.reports.report import Finding

_MOST_FORKS_DRAWN = 3
_MOST_SPREADS_DRAWN = 4  # for the faults of a route


def paragraphs(game: Game, result: Check, color: bool) -> list[str]:
    told = [*_route_faults(game, result.route_faults, color), *shortage(result)]
    for number, finding in enumerate(findings(game, result), 1):
        told.append(in_words(finding))
        if finding.kind == "fork" and number <= _MOST_FORKS_DRAWN:
            told.append(_fork_drawn(game, finding, color))
        if finding.kind == "fork" and number == len(result.forks) > 1:
            told.append(ngettext("{count} fork in all.", "{count} forks in all.", number).format(count=number))
        if finding.kind == "reach" and not result.intended:  # The faults of a route have been drawn already.
            told += _reach_drawn(game, result.furthest, color)
    if result.verdict != "unique":
        told.append(_("`couloir diagnose` suggests how to mend it."))
    return told


def _route_faults(game: Game, faults: Sequence[RouteFault], color: bool) -> Iterator[str]:
    if count := len(faults):
        yield ngettext("Your route has {count} fault.", "Your route has {count} faults.", count).format(count=count)
    for index, (_spread, run) in enumerate(groupby(faults, lambda fault: fault.cells[-1].spread)):
        together, tools = list(run), set[Cell]()
        for fault in together:
            # A near miss is told once, though it may lie behind several faults.
            misses = tuple(miss for miss in fault.near_misses if miss.tool not in tools)
            tools |= {miss.tool for miss in misses}
            yield in_words(route_fault(replace(fault, near_misses=misses)))
        if index < _MOST_SPREADS_DRAWN:
            yield _faults_drawn(game, together, color)


def _faults_drawn(game: Game, faults: Sequence[RouteFault], color: bool) -> str:
    """The spread of these faults, as it stands at the first of them."""
    marks = signs(list(map(route_fault, faults)), tuple(filter(None, game.book.route)))
    key = {Sign.WALK: _("your route"), Sign.FOCUS: _("a fault"), Sign.CITED: _("a cause")}
    # What bars a "..." may lie far from its end.
    barred = [cell for fault in faults if fault.kind == "gap" for cell in fault.explanation.cells[2:3]]
    return drawn(game, faults[0].state, marks, [cell.page for cell in (*barred, faults[0].cells[-1])], key, color)


def _fork_drawn(game: Game, finding: Finding, color: bool) -> str:
    marks = signs([finding], finding.overlay.walks[0]) | dict.fromkeys(finding.cells, Sign.WALK)
    pages = pages_of(finding, finding.forks[0].first + finding.forks[0].second)
    key = {Sign.WALK: _("both routes"), Sign.FIRST: _("the first"), Sign.SECOND: _("the second")}
    return drawn(game, game.opening, marks, pages, key, color)


def _reach_drawn(game: Game, walk: Walk, color: bool) -> list[str]:
    board = board_in(game, game.replay(game.path(walk))[-1])
    marks = dict.fromkeys(walk, Sign.WALK) | {walk[-1]: Sign.WALKER}
    picture = TextPicture(game.book, board.cells, color, marks, frozenset(board.removed))
    return [picture.spreads([walk[-1].page]), picture.key({Sign.WALK: _("the walk"), Sign.WALKER: _("the walker")})]
