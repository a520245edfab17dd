"""`lint`: what is legal but probably unmeant. docs/reviewing.md lists the codes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from couloir.book import Book, Cell, Walk
from couloir.limits import collect
from couloir.review.advice import Advice, LintWarning
from couloir.review.choices import choiceless_spreads
from couloir.review.doom import points_of_no_return
from couloir.review.fragile import fragile_cells
from couloir.review.tiles import bypassed_guards, faults, idle_tools, slips
from couloir.review.trail import Trail
from couloir.search.check import Check, intended_path
from couloir.search.decision import Verdict, decide
from couloir.search.finder import Finder

__all__ = ["Lint", "LintWarning", "gathered", "lint"]


@dataclass(frozen=True)
class Lint:
    verdict: Verdict
    warnings: tuple[LintWarning, ...]
    route: Walk = ()  # the winning walk that the warnings were judged by
    fragile: tuple[Cell, ...] | None = None  # None unless it was asked for and the book is unique
    reason: str = ""  # the limit that ended the work, if one did; what is listed is still true


def lint(book: Book, *, fragile: bool = False, time_limit: float | None = None) -> Lint:
    """The warnings and, if asked, the fragile cells. With `time_limit`, in seconds, those found by then."""
    news, reason = collect(partial(_findings, book, fragile), time_limit)
    return gathered(news, fragile, reason)


def gathered(news: list[object], fragile: bool, reason: str = "") -> Lint:
    """The result that these findings make."""
    check = next((each for each in news if isinstance(each, Check)), Check("undecided"))
    warnings = tuple(each for each in news if isinstance(each, LintWarning))
    cells = tuple(sorted(each for each in news if isinstance(each, Cell)))
    mapped = fragile and check.verdict == "unique"
    return Lint(check.verdict, warnings, next(iter(check.routes), ()), cells if mapped else None, reason)


def _findings(book: Book, fragile: bool) -> Iterator[Check | LintWarning | Cell]:
    advice = Advice(book)
    game = advice.game
    finder = Finder.of_wins(game)
    yield from faults(advice)
    decision = decide(finder, intended_path(game))
    yield Check(decision.verdict, tuple(map(game.walk, decision.paths)))
    yield from slips(advice, [cell for path in decision.paths for cell in path])
    if not decision.paths:
        return
    trail = Trail(game, decision.paths[0])
    for search in (bypassed_guards, idle_tools, points_of_no_return, choiceless_spreads):
        yield from search(advice, trail)
    if fragile and decision.verdict == "unique":
        yield from fragile_cells(game, trail.path, finder.precision)
