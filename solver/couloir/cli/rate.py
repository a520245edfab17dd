"""`couloir rate`: how hard the book is, spread by spread."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from couloir.base.i18n import _, decimal
from couloir.cli.common import Answer, Status, add_book, add_force, add_strict, outputs_of, read_book
from couloir.reports.data import picked
from couloir.reports.rating import advice, headline, remark, remark_names, scale
from couloir.reports.verdicts import labelled
from couloir.reports.walkthrough import no_solution
from couloir.review.solution.rating import HARD_FROM, MEDIUM_FROM, Rating, rate

_LONGEST_BAR = 48


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_strict(parser)
    parser.add_argument("--plot", metavar="FILE", type=Path, help=_("draw the curve in a .svg, .png or .pdf file"))
    add_force(parser)


def run(args: argparse.Namespace) -> Answer:
    book, plot = read_book(args), None
    if args.plot:
        from couloir.research.comparison.chart import reserve_chart

        plot = reserve_chart(outputs_of(args, book), args.plot)
    rating = rate(book, strict=args.strict)
    if rating.verdict != "unique":
        return Answer(no_solution(rating.verdict), _data(rating), Status.NO)
    if plot:
        from couloir.publish.drawing.curve import write_curve

        write_curve(rating, plot)
    parts = [[headline(rating), scale()], list(_curve(rating)), list(advice(rating))]
    return Answer("\n\n".join("\n".join(lines) for lines in parts if lines), _data(rating))


def undecided(_args: argparse.Namespace, reason: str, _so_far: None) -> Answer:
    return Answer(labelled("undecided", reason), _data(Rating("undecided")) | {"reason": reason}, Status.UNDECIDED)


def _curve(rating: Rating) -> Iterator[str]:
    """A bar for each spread. Its sign changes where the levels do."""
    per_sign = max(HARD_FROM, *(spread.score for spread in rating.spreads)) / _LONGEST_BAR
    middles = ((index + 0.5) * per_sign for index in range(_LONGEST_BAR))
    whole = "".join("#" if score >= HARD_FROM else "=" if score >= MEDIUM_FROM else "-" for score in middles)
    key = _("- easy, = medium, # hard")
    yield f"{_('pages'):>9} {_('score'):>6}  {key}"
    for spread in rating.spreads:
        pages, bar = "-".join(map(str, spread.pages)), whole[: round(spread.score / per_sign)]
        words = " ".join(filter(None, [bar, remark_names()[remark(rating, spread)]]))
        yield f"{pages:>9} {decimal(spread.score):>6}  {words}".rstrip()


def _data(rating: Rating) -> dict[str, Any]:
    return picked(rating, "verdict", "score", "level", "spreads", "dull", "spikes", "idle_rules", "tally")
