"""`lint`: what is legal but probably unmeant. docs/authors/reviewing.md lists the codes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from couloir.base.book import Book, Cell, Walk
from couloir.base.limits import More, run_job
from couloir.checking.check import intended_path
from couloir.review.fragile import fragile_cells
from couloir.review.known_walk import KnownWalk
from couloir.review.lint_rules import LintRules, LintWarning
from couloir.review.no_choice import choiceless_spreads
from couloir.review.no_return import points_of_no_return
from couloir.review.tile_warnings import almost_safe_cells, board_warnings, bypassed_foes, idle_tools
from couloir.solve.decision import Verdict, decide
from couloir.solve.search.finder import Finder

__all__ = ["Lint", "LintWarning", "lint"]


@dataclass(frozen=True)
class Lint:
    """What `lint` returns: warnings about a book, which may well be unique."""

    verdict: Verdict
    warnings: tuple[LintWarning, ...]
    route: Walk = ()  # the winning walk that the warnings were judged by
    fragile: tuple[Cell, ...] | None = None  # None unless it was asked for and the book is unique
    reason: str = ""  # the limit that ended the work, if one did; what is listed is still true

    def __post_init__(self) -> None:
        if self.fragile:
            object.__setattr__(self, "fragile", tuple(sorted(self.fragile)))


def lint(book: Book, *, fragile: bool = False, time_limit: float | None = None) -> Lint:
    """The warnings and, if asked, the fragile cells. With `time_limit`, in seconds, those found by then."""
    return run_job(partial(_findings, book, fragile), Lint("undecided", ()), time_limit)


def _findings(book: Book, fragile: bool) -> Iterator[Lint | More]:
    rules = LintRules(book)
    game = rules.game
    finder = Finder.of_wins(game)
    found = Lint("undecided", tuple(board_warnings(rules)))
    yield found
    decision = decide(finder, intended_path(game))
    mapped = fragile and decision.verdict == "unique"
    route = game.walk(decision.paths[0]) if decision.paths else ()
    warnings = [*found.warnings, *almost_safe_cells(rules, [cell for path in decision.paths for cell in path])]
    found = Lint(decision.verdict, tuple(warnings), route, fragile=() if mapped else None)
    yield found
    if not decision.paths:
        return
    known = KnownWalk(game, decision.paths[0])
    for warning in chain(bypassed_foes(rules, known), idle_tools(rules, known)):
        warnings.append(warning)
        yield More("warnings", warning)
    # These are all found at once. Sent together, their long walks share their cells.
    yield replace(found, warnings=(*warnings, *points_of_no_return(rules, known)))
    yield from (More("warnings", each) for each in choiceless_spreads(rules, known))
    if mapped:
        yield from (More("fragile", cell) for cell in fragile_cells(game, known.path, finder.precision))
