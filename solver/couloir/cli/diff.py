"""`couloir diff`: the verdicts and the ideas first, then each spread that changed."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from couloir.base.book import Book, Cell
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import printable
from couloir.cli.common import Answer, Status, add_readings, add_strict, read_book
from couloir.cli.text_picture import Sign, TextPicture
from couloir.reports.data import picked
from couloir.reports.editing import diff_summary, tile_word
from couloir.reports.ideas import idea_clause, idea_data
from couloir.reports.report import pages_named
from couloir.reports.verdicts import labelled, status_word
from couloir.review.volumes.comparing import Diff, diff
from couloir.rules.rulebook import rulebook_of

NOTHING_YET = Diff()

_MOST_LISTED = 12
_MOST_DRAWN = 4


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help=_("a book file, or - for standard input"))
    parser.add_argument("new", metavar="NEW", help=_("the book to compare it with, in any format"))
    parser.add_argument("--all", action="store_true", help=_("list and draw every change, however many"))
    add_readings(parser)
    add_strict(parser)


def run(args: argparse.Namespace) -> Answer:
    if args.old == args.new == "-":
        raise InputError(_("only one of the books can come from standard input"))
    old, new = read_book(args, args.old), read_book(args, args.new)
    return _answer(args, diff(old, new, strict=args.strict))


def undecided(args: argparse.Namespace, reason: str, so_far: Diff) -> Answer:
    if not so_far.books:
        return Answer(labelled("undecided", reason), {"verdicts": so_far.verdicts, "reason": reason}, Status.UNDECIDED)
    return _answer(args, replace(so_far, reason=reason))


def _answer(args: argparse.Namespace, result: Diff) -> Answer:
    old, new = result.books
    status = Status.UNDECIDED if result.reason else Status.DONE
    if args.json:
        return Answer(data=_data(old, new, result), status=status)
    most = None if args.all else _MOST_LISTED
    blocks = ["\n".join(map(printable, diff_summary(old, new, result)))]
    for heading, book, found in (
        (_("Ideas lost:"), old, [idea for idea in result.ideas_lost if not idea.left]),
        (_("Ideas weakened:"), old, [idea for idea in result.ideas_lost if idea.left]),
        (_("Ideas gained:"), new, list(result.ideas_gained)),
    ):
        weapons_first = sorted(found, key=lambda idea: idea.kind != "weapon")
        blocks.append(_list(heading, [idea_clause(rulebook_of(book), idea) for idea in weapons_first], most))
    lines = [
        ("+ " if added else "- ") + (f"{pages_named([page])}, " if page else "") + line
        for line, added, page in result.lines
    ]
    blocks.append(_list(_("Lines:"), lines, most))
    blocks += _spreads(args, old, new, result) if result.boards else []
    return Answer("\n\n".join(filter(None, blocks)), status=status)


def _list(heading: str, items: Sequence[str], most: int | None) -> str:
    shown = [*items[:most]]
    if len(shown) < len(items):
        shown.append(_("and {count} more (--all shows them)").format(count=len(items) - len(shown)))
    return "\n  ".join(map(printable, [heading, *shown])) if items else ""


def _spreads(args: argparse.Namespace, old: Book, new: Book, result: Diff) -> Iterator[str]:
    """Each page is set against the one that it came from, so a page that has only moved shows no change."""
    came_from = {after: before for before, after in result.moved_pages}
    left = set(came_from.values())
    changes: dict[Cell, str] = {}
    marks: dict[Cell, Sign] = {}
    for cell in new.cells():
        was = cell._replace(page=came_from.get(cell.page, 0 if cell.page in left else cell.page))
        if old.has(was):
            parts = []
            if result.boards[0][was] != result.boards[1][cell]:
                parts.append(f"{status_word(result.boards[0][was])} -> {status_word(result.boards[1][cell])}")
                marks[cell] = Sign.CITED
            if old.tile(was) != new.tile(cell):
                parts.insert(0, f"{tile_word(old, old.tile(was))} -> {tile_word(new, new.tile(cell))}")
                marks[cell] = Sign.FOCUS
            if parts:
                changes[cell] = f"{cell}  {', '.join(parts)}"
    picture = TextPicture(new, result.boards[1], args.color, marks)
    spreads = [list(cells) for _spread, cells in groupby(changes, lambda cell: cell.spread)]
    drawn = spreads if args.all else spreads[:_MOST_DRAWN]
    for cells in drawn:
        listing = _list(_("Changes:"), [changes[cell] for cell in cells], None if args.all else _MOST_LISTED)
        yield f"{picture.spreads([cells[0].page])}\n{listing}"
    if drawn:
        yield picture.key({Sign.FOCUS: _("a new tile"), Sign.CITED: _("a new status")})
    if rest := [cell for cells in spreads[len(drawn) :] for cell in cells]:
        pages = ", ".join(f"{page} ({len(list(cells))})" for page, cells in groupby(rest, lambda cell: cell.page))
        yield _("More pages, with their numbers of changes (--all shows them): {pages}").format(pages=pages)


def _data(old: Book, new: Book, result: Diff) -> dict[str, Any]:
    return {
        **picked(result, "tiles", "statuses", "lines"),
        "moved_pages": [{"before": before, "after": after} for before, after in result.moved_pages],
        **picked(result, "verdicts", "route_changed"),
        "ideas_lost": [idea_data(rulebook_of(old), idea) for idea in result.ideas_lost],
        "ideas_gained": [idea_data(rulebook_of(new), idea) for idea in result.ideas_gained],
        "reason": result.reason or None,
    }
