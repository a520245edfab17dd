"""`walkthrough`: the solution as a reader would work it out."""

from dataclasses import replace

from couloir.base.book import Book
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.checking.check import intended_path
from couloir.game.game import Game, Path
from couloir.review.solution.on_route import OnRoute
from couloir.review.solution.reader import Reader
from couloir.review.solution.steps import Step, Walkthrough
from couloir.review.solution.turnings import Turnings
from couloir.solve.decision import Verdict, decide
from couloir.solve.search.finder import Finder


def walkthrough(book: Book, *, strict: bool = False) -> Walkthrough:
    """The steps of the book's one route. A limit raises LimitReached."""
    verdict, path = solved(book, strict)
    if verdict != "unique":
        return Walkthrough(verdict)
    reader = Reader(book, path)
    return Walkthrough(verdict, reader.game.walk(path), steps_of(reader))


def solved(book: Book, strict: bool) -> tuple[Verdict, Path]:
    """The verdict, and the walk that `check` gives."""
    game = Game.to_win(book)
    decision = decide(Finder.of_wins(game, strict=strict), intended_path(game))
    return decision.verdict, decision.paths[0] if decision.paths else []


def steps_of(reader: Reader, *, is_only_route: bool = True) -> tuple[Step, ...]:
    """The steps of the reader's walk, which must win: on each cell, the arrival and then the turnings.

    Beside a walk that may not be the only route, no turning can be called false, so none is told.
    """
    report(_("working out the steps"))
    route, turnings = OnRoute(reader), Turnings(reader)
    steps: list[Step] = []
    step_at: dict[int, int] = {}  # by position in the walk
    for position in range(len(reader.path)):
        if step := route.arriving(position):
            step_at[position] = len(steps)
            needs = tuple(step_at[each] for each in route.needs.get(position, ()) if each in step_at)
            steps.append(replace(step, needs=needs))
        steps += turnings.at(position) if is_only_route else ()
        steps += route.leaving(position)
    return tuple(steps)
