"""`couloir lint`: warnings, kind by kind, with the page for the first few; and the map of fragile cells."""

import argparse
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

from couloir.base.book import Book, Cell, addresses
from couloir.base.i18n import N_, _, ngettext
from couloir.base.words import printable
from couloir.cli.common import Answer, Status, add_book, add_pages, pages_asked, read_book
from couloir.cli.text_picture import Sign, TextPicture
from couloir.game.board import board_in
from couloir.game.game import Game
from couloir.reports.data import picked
from couloir.reports.report import short_walk
from couloir.review.lint import Lint, LintWarning, lint

_MOST_OF_A_KIND = 5
_MOST_MAPPED = 3
NOTHING_YET = Lint("undecided", ())

# In English a kind of warning goes by its code. These have a name in French.
_CODES = (
    N_("no-way-back"),
    N_("no-choice"),
    N_("idle-weapon"),
    N_("boss-bypassed"),
    N_("number-off-by-one"),
    N_("too-many-titans"),
    N_("too-many-chucks"),
)


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument(
        "--fragile", action="store_true", help=_("map the cells that would open a second route if they were safe")
    )
    parser.add_argument("--all", action="store_true", help=_("list and draw everything, not only the first few"))
    add_pages(parser)


def run(args: argparse.Namespace) -> Answer:
    book = read_book(args)
    pages = pages_asked(args, book)
    result = lint(book, fragile=args.fragile)
    warnings = tuple(each for each in result.warnings if any(cell.page in pages for cell in each.cells))
    fragile = result.fragile and tuple(cell for cell in result.fragile if cell.page in pages)
    result = replace(result, warnings=warnings, fragile=fragile)
    return _answer(args, result, None if args.json else _Illustrator(book, pages, args.color))


def undecided(args: argparse.Namespace, reason: str, so_far: Lint) -> Answer:
    return _answer(args, replace(so_far, reason=reason), None)


class _Illustrator:
    def __init__(self, book: Book, pages: range, color: bool) -> None:
        game = Game(book)
        self._book, self._pages, self._color = book, pages, color
        self._statuses = board_in(game, game.opening).cells

    def draw(self, cells: tuple[Cell, ...], walk: tuple[Cell, ...], meaning: str, most: int | None) -> list[str]:
        """The first spreads that hold these cells, on the opening board."""
        marks = dict.fromkeys(walk, Sign.WALK) | dict.fromkeys(cells, Sign.FOCUS)
        picture = TextPicture(self._book, self._statuses, self._color, marks)
        pages = list({cell.spread: cell.page for cell in cells if cell.page in self._pages}.values())[:most]
        meanings = {Sign.WALK: _("the walk")} if walk else {}
        return [picture.spreads(pages), picture.key(meanings | {Sign.FOCUS: meaning})]


def _answer(args: argparse.Namespace, result: Lint, drawer: _Illustrator | None) -> Answer:
    paragraphs = []
    for _code, group in groupby(result.warnings, lambda warning: warning.code):
        paragraphs += _kind(list(group), result, drawer, args.all)
    if args.fragile:
        paragraphs += _fragile(result, drawer, args.all or args.pages is not None)
    paragraphs.append(_summary(result))
    data = _data(result) if args.json else {}  # which spells out every walk, and they are long
    return Answer("\n\n".join(paragraphs), data, Status.UNDECIDED if result.reason else Status.DONE)


def _kind(warnings: list[LintWarning], result: Lint, drawer: _Illustrator | None, everything: bool) -> list[str]:
    """With `everything`, each warning and its page. Otherwise the first with its page, and a few more in brief."""
    paragraphs = []
    for warning in warnings if everything else warnings[:1]:
        walk = [_("  A walk: {walk}").format(walk=short_walk(warning.walk))] if warning.walk else []
        paragraphs.append("\n".join([_line(warning), *walk]))
        if drawer:
            paragraphs += drawer.draw(warning.cells, warning.walk or result.route, _(warning.code), 1)
    if warnings[1:] and not everything:
        lines = [_line(warning) for warning in warnings[1:_MOST_OF_A_KIND]]
        if rest := warnings[_MOST_OF_A_KIND:]:
            message = _("{code}: {count} more, at {cells}; --all shows them.")
            cells = short_walk([warning.cells[0] for warning in rest])
            lines.append(message.format(code=_(rest[0].code), count=len(rest), cells=cells))
        paragraphs.append("\n".join(lines))
    return paragraphs


def _line(warning: LintWarning) -> str:
    return printable(_("{what}: {details}").format(what=_(warning.code), details=warning.message))


def _fragile(result: Lint, drawer: _Illustrator | None, everything: bool) -> list[str]:
    if result.fragile is None:
        return [] if result.reason else [_("Only a unique book has fragile cells to map.")]
    if not result.fragile:
        return [] if result.reason else [_("No cell would open a second route if it were safe.")]
    heading = ngettext(
        "{count} fragile cell would open a second route if it were safe:",
        "{count} fragile cells would each open a second route if they were safe:",
        len(result.fragile),
    )
    spreads = [list(cells) for _spread, cells in groupby(result.fragile, lambda cell: cell.spread)]
    most = None if everything else _MOST_MAPPED
    lines = ["  " + " ".join(addresses(cells)) for cells in spreads[:most]]
    paragraphs = ["\n".join([heading.format(count=len(result.fragile)), *lines])]
    if drawer:
        paragraphs += drawer.draw(result.fragile, result.route, _("fragile"), most)
    if len(lines) < len(spreads):
        message = _("The rest are on page {page} and after; --pages or --all shows them.")
        paragraphs.append(message.format(page=spreads[len(lines)][0].page))
    return paragraphs


def _summary(result: Lint) -> str:
    count = len(result.warnings)
    total = ngettext("{count} warning.", "{count} warnings.", count).format(count=count) if count else _("No warnings.")
    if result.reason:
        return _("Undecided: {reason}. What is listed is true, but there may be more.").format(reason=result.reason)
    notes = {
        "none": _("No walk wins, so only the tiles were looked at; `couloir diagnose` suggests how to mend it."),
        "several": _("The book has more than one route; `couloir diagnose` suggests how to mend it."),
    }
    return f"{total} {notes.get(result.verdict, '')}".strip()


def _data(result: Lint) -> dict[str, Any]:
    address = cache(str)
    warnings = [
        picked(warning, "code", "cells", "message", "rule") | {"walk": list(map(address, warning.walk))}
        for warning in result.warnings
    ]
    fragile = picked(result, "fragile")
    return {"verdict": result.verdict, "warnings": warnings, **fragile, "reason": result.reason or None}
