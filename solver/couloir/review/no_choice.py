"""Spreads with no real choice: the walk crosses them, and meets no fork and no lure.

A lure is an unsafe cell that looks harmless (encodings/lint/lures.lp).
"""

from collections.abc import Iterator
from itertools import groupby

from couloir.base.book import spread_pages
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.review.known_walk import KnownWalk
from couloir.review.lint_rules import LintRules, LintWarning, warning
from couloir.solve.search.core import find_core


def choiceless_spreads(rules: LintRules, known: KnownWalk) -> Iterator[LintWarning]:
    """One warning for each run of such spreads, with the walk's cells on them."""
    game = rules.game
    walk = game.walk(known.path[:-1])
    visits = grouped((cell.spread, position) for position, cell in enumerate(walk))
    with_choice = {game.strip.cell(cell).spread for cell in _decisions(rules, known)}
    without = sorted(visits.keys() - with_choice)
    for _offset, run in groupby(enumerate(without), lambda pair: pair[1] - pair[0]):
        spreads = {spread for _index, spread in run}
        positions = sorted(position for spread in spreads for position in visits[spread])
        cells = tuple(dict.fromkeys(walk[position] for position in positions))
        first, last = spread_pages(game.book, min(cells).page)[0], spread_pages(game.book, max(cells).page)[-1]
        if first == last:
            message = _("Page {first} offers no real choice: from {start} to {end}, there is no fork and no lure")
        else:
            message = _(
                "Pages {first}-{last} offer no real choice: from {start} to {end}, there is no fork and no lure"
            )
        yield warning("no-choice", cells, message.format(first=first, last=last, start=cells[0], end=cells[-1]))


def _decisions(rules: LintRules, known: KnownWalk) -> Iterator[int]:
    """The known walk's cells where there may be more to do than to go on or turn back.

    The core holds every move that any walk makes, so no real fork is missed.
    """
    game = rules.game
    moves = find_core(game, game.entrance, game.opening, None).moves
    tempted = {int(cell) for (cell,) in rules.opening_atoms("lint_tempted")}
    for cell in known.path[:-1]:
        first = known.positions[cell][0]
        came_from = known.path[first - 1 : first]  # nothing for the Entrance
        if cell in tempted or len({move.target for move in moves.get(cell, ())}.difference(came_from)) > 1:
            yield cell
