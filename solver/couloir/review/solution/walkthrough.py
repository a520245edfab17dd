"""`walkthrough`: the solution as a reader would work it out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from couloir.base.book import Book
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.checking.check import intended_path
from couloir.explain.explainer import Explainer
from couloir.game.game import Game, Path
from couloir.review.solution.on_route import OnRoute
from couloir.review.solution.reader import Reader, explainer_for
from couloir.review.solution.steps import Step, Walkthrough
from couloir.review.solution.turnings import Turnings
from couloir.solve.decision import Verdict, decide
from couloir.solve.search.finder import Finder

Told = Literal["all", "few", "none"]  # of the turnings


def walkthrough(book: Book, *, strict: bool = False) -> Walkthrough:
    """The steps of the book's one route. A limit raises LimitReached."""
    explainer, verdict, path = solved(book, strict)
    if verdict != "unique":
        return Walkthrough(verdict)
    reader = Reader(explainer, path)
    return Walkthrough(verdict, reader.game.walk(path), steps_of(reader))


def solved(book: Book, strict: bool) -> tuple[Explainer, Verdict, Path]:
    """The book with its causes, its verdict, and the walk that `check` gives. One grounding serves for all."""
    explainer = explainer_for(book, lenient=True)
    game = Game.to_win(explainer.game.grounding)
    decision = decide(Finder.of_wins(game, strict=strict), intended_path(game))
    return explainer, decision.verdict, decision.paths[0] if decision.paths else []


def steps_of(reader: Reader, told: Told = "all") -> tuple[Step, ...]:
    """The steps of the reader's walk, which must win: on each cell, the arrival and then the turnings.

    Turnings are most of the work. For `few`, they are told only on pages where the route itself has nothing to tell.
    """
    report(_("working out the steps"))
    route, turnings, walk = OnRoute(reader), Turnings(reader), reader.game.walk(reader.path)
    arrivals: Iterable[Step | None] = map(route.arriving, range(len(walk)))
    pages = {cell.page for cell in walk} if told != "none" else set()  # those whose turnings are told
    if told == "few":
        arrivals = list(arrivals)
        pages -= {step.cell.page for step in arrivals if step}
    steps: list[Step] = []
    step_at: dict[int, int] = {}  # by position in the walk
    # Otherwise the arrivals are worked out in turn with the turnings, since either can make the other familiar.
    for position, step in enumerate(arrivals):
        if step:
            step_at[position] = len(steps)
            needs = tuple(step_at[each] for each in route.needs.get(position, ()) if each in step_at)
            steps.append(replace(step, needs=needs))
        if walk[position].page in pages:
            steps += turnings.at(position)
        elif pages:
            turnings.cross(position)
        steps += route.leaving(position)
    return tuple(steps)
