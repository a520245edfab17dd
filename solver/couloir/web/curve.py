"""The difficulty of each spread, for the strip. `of_walk` runs in a worker."""

from typing import Any

from couloir.base.book import Book, Walk
from couloir.base.i18n import _, decimal
from couloir.reports.rating import headline, remark, remark_names
from couloir.review.solution.rating import HARD_FROM, rate_walk
from couloir.rules.facts import Strip


def of_walk(book: Book, walk: Walk) -> dict[str, Any]:
    """A bar's `height` runs from 0 to 1."""
    rating = rate_walk(book, list(map(Strip.of(book).number, walk)))
    top = max(HARD_FROM, *(spread.score for spread in rating.spreads))
    bars = []
    for spread in rating.spreads:
        kind, score = remark(rating, spread), _("difficulty {score}").format(score=decimal(spread.score))
        text = ", ".join(filter(None, [score, remark_names()[kind]]))
        bars.append({"height": round(spread.score / top, 2), "remark": kind, "text": text})
    return {"text": headline(rating), "bars": bars}
