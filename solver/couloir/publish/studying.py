"""What the engine adds to an edition before it is drawn: overlays, the solution, hints and worked examples."""

from collections.abc import Sequence
from dataclasses import replace

from couloir.base.book import Book, Cell, is_draft
from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import _, speaking
from couloir.base.limits import report
from couloir.checking.board import board
from couloir.checking.check import Check, check, intended_path
from couloir.explain.explainer import Explainer
from couloir.game.game import Game
from couloir.publish.drawing import legend as legends
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.findings import laid_out
from couloir.reports.check import route_report
from couloir.reports.graded_hints import graded_hints
from couloir.reports.report import Report
from couloir.reports.story import story, with_statuses
from couloir.reports.walkthrough import with_steps
from couloir.review.solution.examples import examples
from couloir.review.solution.reader import Reader, explainer_for
from couloir.review.solution.walkthrough import Told, steps_of

SOLUTION_SECONDS = 60


def studied(
    edition: Edition, overlays: set[str], after: Sequence[Cell | str], strict: bool, detail: str
) -> tuple[Edition, list[str]]:
    """The edition with what the engine knows. A book that is not finished can still be drawn, with nothing over it."""
    book = edition.book
    if is_draft(book):
        if overlays or after:
            raise InputError(_("a draft with ? cells has no board to draw over; fill them in first"))
        return edition, [_("a draft with ? cells has no solution to print")] if detail else []
    explainer = explainer_for(book) if detail else None  # whose game serves for the rest too
    game = explainer.game if explainer else Game(book)
    edition = replace(edition, findings=laid_out(_asked_for(game, overlays, after, strict, edition.language)))
    try:
        edition = replace(edition, start=game.strip.cell(game.ends[0]))
    except InputError as error:
        warning = _("no solution is printed: {reason}").format(reason=error.problems[0].message)
        return edition, [warning] if detail else []
    if not explainer:
        return edition, []
    report(_("looking for the solution"))
    solution, is_only_route, warning = _solution(game, strict, edition.language)
    with speaking(edition.language):
        return _reasoned(edition, explainer, solution, is_only_route, detail) if solution else edition, [warning]


def taught(edition: Edition, gradual: bool) -> Edition:
    """The edition with its worked examples and, if it is gradual, the page on which each rule arrives."""
    if not edition.legend:
        return edition
    report(_("working out the examples"))
    with speaking(edition.language):
        edition = replace(edition, examples=examples(edition.book, edition.pages))
        return replace(edition, arrivals=legends.arrivals(edition)) if gradual else edition


def _asked_for(game: Game, names: set[str], after: Sequence[Cell | str], strict: bool, tongue: str) -> Report:
    """The overlays that were named. Their words are in `tongue`, while errors stay in the current language."""
    found = Report()
    if "diagnosis" in names:
        found = _diagnosis(game, strict, tongue)
    elif "route" in names or "fork" in names:
        result = checked(game.book, strict)
        if result.verdict == "undecided":
            raise LimitReached(result.reason)
        with speaking(tongue):
            found = route_report(game, result, strict=strict, both="fork" in names)
    if "statuses" not in names and not after:
        return found
    standing = board(game.book, after)
    with speaking(tongue):
        return with_statuses(game, found, standing)


def _diagnosis(game: Game, strict: bool, tongue: str) -> Report:
    from couloir.diagnosis.diagnosis import diagnose
    from couloir.reports.diagnosis import diagnosis_report

    _ends = game.ends  # A book without them is refused here, in the current language.
    with speaking(tongue):
        found = diagnose(game.book, strict=strict)
        if found.verdict == "undecided":
            raise LimitReached(found.reason)
        return diagnosis_report(game, found)


def _solution(game: Game, strict: bool, tongue: str) -> tuple[Report | None, bool, str]:
    """The walk to print at the back, told in `tongue`; whether it is proved to be the only route; else a warning."""
    result = checked(game.book, strict, SOLUTION_SECONDS)
    if result.routes:
        warning = _("the book has more than one route; the solution shows one of them") if result.routes[1:] else ""
        with speaking(tongue):
            return route_report(game, result, strict=strict), result.verdict == "unique", warning
    if result.verdict == "none":
        return None, False, _("no walk reaches the Exit, so there is no solution to print")
    if path := intended_path(game):
        warning = _("the solution is your route, not proved unique: {reason}").format(reason=result.reason)
        with speaking(tongue):
            line = _("This is the author's route. It wins, but it was not proved to be the only one.")
            return story(game, game.walk(path), line), False, warning
    return None, False, _("no solution is printed: {reason}").format(reason=result.reason)


def _reasoned(edition: Edition, explainer: Explainer, solution: Report, is_only_route: bool, detail: str) -> Edition:
    """The edition with a winning walk. One walkthrough gives both its notes and the hints."""
    game, walk = explainer.game, solution.overlay.walks[0]
    # Beside a walk that may not be the only route, no turning can be called false.
    turnings: Told = "none" if not is_only_route else "all" if detail == "full" else "few"
    steps = steps_of(Reader(explainer, game.path(walk)), turnings)
    notes = with_steps(game, solution, () if detail == "maps" else steps, key_only=detail == "key")
    return replace(edition, solution=laid_out(notes), hints=graded_hints(game, walk, steps, edition.pages))


def checked(book: Book, strict: bool, seconds: float | None = None) -> Check:
    """`require:` and `trap:` lines cost a search each, and change nothing that is drawn."""
    return check(replace(book, required=(), traps=()), strict=strict, time_limit=seconds)
