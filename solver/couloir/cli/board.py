"""`couloir board`: the status of every cell."""

import argparse

from couloir.base.book import Book
from couloir.base.i18n import _, decimal
from couloir.base.words import printable
from couloir.checking.board import board
from couloir.cli.common import Answer, add_after, add_book, add_pages, pages_asked, read_book
from couloir.cli.text_picture import Sign, TextPicture
from couloir.game.board import Board
from couloir.reports.data import picked
from couloir.rules.rulebook import rulebook_of


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_after(parser)
    add_pages(parser)


def run(args: argparse.Namespace) -> Answer:
    book = read_book(args)
    pages = pages_asked(args, book)
    result = board(book, args.after)
    if not args.json:
        return Answer(_text(book, result, pages, args.color))
    cells = {
        str(cell): {"status": status, "tile": book.tile(cell)}
        for cell, status in result.cells.items()
        if cell.page in pages
    }
    return Answer(data={"cells": cells, **picked(result, "removed", "carried", "counters")})


def _text(book: Book, result: Board, pages: range, color: bool) -> str:
    marks = dict.fromkeys(result.walk, Sign.WALK) | dict.fromkeys(result.walk[-1:], Sign.WALKER)
    picture = TextPicture(book, result.cells, color, marks, frozenset(result.removed))
    rulebook = rulebook_of(book)
    removed = [f"{cell} ({rulebook.tile_label(book.tile(cell))})" for cell in result.removed]
    carried = [printable(rulebook.tile_label(name)) for name in result.carried]
    counters = [f"{rulebook.counter_label(name)} {decimal(count)}" for name, count in result.counters.items()]
    notes = [
        picture.key({Sign.WALK: _("the walk"), Sign.WALKER: _("the walker")} if marks else None),
        *(
            message.format(list=", ".join(items))
            for message, items in (
                (_("Removed: {list}"), removed),
                (_("Carried: {list}"), carried),
                (_("Left: {list}"), counters),
            )
            if items
        ),
    ]
    return "\n\n".join(filter(None, [printable(book.title), picture.spreads(pages), "\n".join(notes)]))
