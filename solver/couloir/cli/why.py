"""`couloir why`: the chain of causes behind a cell's status, or behind a move."""

import argparse

from couloir.base.book import Cell
from couloir.base.i18n import _
from couloir.cli.common import Answer, add_after, add_book, read_book
from couloir.cli.findings import drawn
from couloir.cli.text_picture import Sign
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import Explanation, Moment
from couloir.reports.data import plain
from couloir.reports.report import cause_lines

_MOST_SPREADS = 3


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument("cell", metavar="CELL", help=_("the cell to explain, such as 3:B2"))
    parser.add_argument("target", metavar="TO", nargs="?", help=_("explain the move from CELL to this cell instead"))
    add_after(parser)


def run(args: argparse.Namespace) -> Answer:
    book = read_book(args)
    cells = [book.locate(word) for word in (args.cell, args.target) if word is not None]
    explainer = Explainer(book)
    moment = explainer.after_typed(args.after)
    explanation = explainer.ask(cells[0], cells[1] if cells[1:] else None, moment)
    if args.json:
        return Answer(data=plain(explanation))
    lines = cause_lines(explanation.causes, explainer.near_misses(explanation, moment), explanation.also)
    words = "\n  ".join([*_heading(cells, explanation), *lines])
    return Answer(f"{words}\n\n{_drawn(explainer, cells, explanation, moment, args.color)}")


def _heading(cells: list[Cell], explanation: Explanation) -> list[str]:
    """A cell needs none: its first cause gives its status."""
    headings = {
        "legal": _("The move from {source} to {target} is legal:"),
        "refused": _("The move from {source} to {target} is refused:"),
    }
    return [headings[explanation.status].format(source=cells[0], target=cells[1])] if cells[1:] else []


def _drawn(explainer: Explainer, cells: list[Cell], explanation: Explanation, moment: Moment, color: bool) -> str:
    marks = dict.fromkeys(explanation.cells, Sign.CITED) | {cells[0]: Sign.WALKER} | {cells[-1]: Sign.FOCUS}
    meanings = {Sign.WALKER: _("the walker"), Sign.FOCUS: _("this cell"), Sign.CITED: _("a cause")}
    key = {mark: meaning for mark, meaning in meanings.items() if mark in marks.values()}
    pages = list({cell.spread: cell.page for cell in (*cells, *explanation.cells)}.values())[:_MOST_SPREADS]
    return drawn(explainer.game, moment.state, marks, pages, key, color)
