"""The picture of a `Book`, a `Check` or a `Diagnosis` in a notebook: a few spreads, from the first that matters."""

from dataclasses import replace

from couloir.base.book import Book, pages_of_spread, spread_of
from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import _, language
from couloir.base.showing import Pictured
from couloir.checking.check import Check
from couloir.diagnosis.results import Diagnosis
from couloir.game.game import Game
from couloir.publish.api import subject_of
from couloir.publish.drawing.art import Artwork
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.findings import laid_out
from couloir.publish.drawing.poster import poster
from couloir.reports.check import findings, route_report
from couloir.reports.diagnosis import diagnosis_report
from couloir.reports.editing import standing
from couloir.reports.report import Report, pages_named

_MOST_SPREADS = 3
_MOST_CELLS = 2000


def picture(shown: Pictured) -> str | None:
    """An SVG; or None if its book is not known, or has pages too large to show, or has lost its rule files."""
    subject = (shown, False) if isinstance(shown, Book) else subject_of(shown)
    if subject is None:
        return None
    book, strict = subject
    spreads = min(_MOST_SPREADS, _MOST_CELLS // (min(2, len(book.pages)) * book.rows * book.columns))
    try:
        return _drawn(book, _report(shown, book, strict), spreads) if spreads else None
    except (InputError, LimitReached):
        return None


def _report(shown: Pictured, book: Book, strict: bool) -> Report:
    if not isinstance(shown, Check | Diagnosis):
        return Report()
    if shown.verdict == "undecided":
        return Report((standing(None, (), shown.reason),))
    game = Game(book)
    if isinstance(shown, Diagnosis):
        return diagnosis_report(game, shown)
    report = route_report(game, shown, strict=strict, both=True)
    untrue = [finding for finding in findings(game, shown) if finding.kind == "route"]
    # The sentences on forks stand under their pages, and a long book may have too many for the heading.
    more = report.summary[1:] if shown.verdict == "none" else ()
    return replace(report, summary=(standing(shown, (), ""), *more), findings=(*untrue, *report.findings))


def _drawn(book: Book, report: Report, spreads: int) -> str:
    pages = _window(book, _focus(report) or book.first_page, spreads)
    if pages != book.page_numbers:
        message = _("This shows only {pages}; couloir.render draws the whole book.")
        report = replace(report, summary=(*report.summary, message.format(pages=pages_named(pages))))
    bare = replace(book.without_words(), title=book.title)
    return poster(Edition(bare, Artwork.of(book), pages, False, language(), findings=laid_out(report)))


def _focus(report: Report) -> int | None:
    """The page of the first thing that is wrong, or else of the start of the walk."""
    overlay = report.overlay
    faults = (cell for finding in report.findings if finding.kind != "event" for cell in finding.cells)
    cells = [*faults, overlay.walker, *(cell for walk in overlay.walks for cell in walk[:1])]
    return next((cell.page for cell in cells if cell), None)


def _window(book: Book, page: int, spreads: int) -> range:
    """The pages of so many spreads, from that of this page on, or else the last ones."""
    first = min(spread_of(page), spread_of(book.last_page) - spreads + 1)
    start = max(book.first_page, pages_of_spread(first).start)
    return range(start, min(book.last_page + 1, pages_of_spread(spread_of(start) + spreads - 1).stop))
