"""The verdict's card, and which findings the page lists under it. `judge` and `broken_steps` run in workers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, islice

from couloir.base.book import UNDECIDED_TILE, Book, Walk
from couloir.base.i18n import _, ngettext
from couloir.base.limits import report_aside
from couloir.checking.check import Check, check_game, faults_of_route
from couloir.checking.requirements import promised_tiles_removable
from couloir.diagnosis.results import Diagnosis
from couloir.diagnosis.unfinished import lacks_its_exit, stops_short
from couloir.game.game import Game
from couloir.reports import check, diagnosis
from couloir.reports.overlay import Overlay
from couloir.reports.report import Finding, marking, sentence
from couloir.reports.story import story
from couloir.reports.verdicts import on_intended
from couloir.web import statuses

MOST_OF_A_KIND = 40


@dataclass(frozen=True)
class Verdict:
    """`word` is that of `check`, "draft" if some cells are ?, or "incomplete" for another layout that is no book."""

    word: str
    ok: bool = False
    details: tuple[str, ...] = ()
    routes: tuple[Walk, ...] = ()
    intended: str | None = None
    is_begun: bool = False  # all that it lacks is an Exit, so it can be diagnosed
    weapons: Overlay = field(default_factory=Overlay)  # what the first route fires, and what that removes


def flaw(cells: Walk, text: str) -> Finding:
    return Finding("flaw", sentence(text), cells, marking("obstacle", cells))


def judge(book: Book) -> tuple[Verdict, list[Finding]]:
    """The statuses are sent ahead as an aside, so that one grounding serves for them and for the verdict."""
    if count := sum(row.count(UNDECIDED_TILE) for page in book.pages for row in page):
        message = ngettext("{count} cell is marked ?.", "{count} cells are marked ?.", count)
        return Verdict("draft", details=(message.format(count=count),)), []
    game = Game(book, facts=promised_tiles_removable(book), lenient=True)
    report_aside(statuses.of_game(game))
    if game.flaws:
        return Verdict("incomplete", details=(sentence(next(iter(game.flaws.values())).message),)), []
    if lacks_its_exit(game):
        return Verdict("incomplete", details=(sentence(_("the book has no Exit yet")),), is_begun=True), []
    result = check_game(game)
    told = story(game, result.routes[0]).overlay if result.routes else Overlay()
    weapons = Overlay(removed=told.removed, effects=told.effects)
    return replace(verdict_of(result, is_unfinished=stops_short(game)), weapons=weapons), _first_few(
        check.findings(game, result)
    )


def verdict_of(result: Check, *, is_unfinished: bool = False) -> Verdict:
    intended = "unfinished" if is_unfinished else result.intended
    return Verdict(result.verdict, result.ok, (*_details(result), *on_intended(intended)), result.routes, intended)


def broken_steps(book: Book) -> list[Finding]:
    return _first_few(map(check.route_fault, faults_of_route(book)))


def diagnosed(found: Diagnosis) -> list[Finding]:
    kinds = (diagnosis.reach, diagnosis.obstacles, diagnosis.leaks, diagnosis.fixes)
    return _first_few(finding for kind in kinds for finding in kind(found))


def last_resort(found: Diagnosis, book: Book) -> list[Finding]:
    """If nothing mends the whole book, whatever mends one of its faults."""
    if found.fixes or found.rooms:
        return []
    return _first_few(diagnosis.partial_fixes(found)) or [Finding("note", diagnosis.why_no_more_fixes(found, book))]


def untold(found: Iterable[Finding], told: Iterable[Finding]) -> list[Finding]:
    """Those that say something new, each once."""
    gists, new = set(map(_gist, told)), dict[object, Finding]()
    for finding in found:
        new.setdefault(_gist(finding), finding)
    return [finding for gist, finding in new.items() if gist not in gists]


def _gist(finding: Finding) -> object:
    """Equal for two findings that say the same thing in different words."""
    return finding.cells[0] if finding.kind in ("obstacle", "route") and finding.cells else finding.text


def _first_few(found: Iterable[Finding]) -> list[Finding]:
    return [each for _kind, run in groupby(found, lambda each: each.kind) for each in islice(run, MOST_OF_A_KIND)]


def _details(result: Check) -> Iterator[str]:
    """The card's title gives the verdict itself."""
    if result.verdict == "unique":
        moves = len(result.routes[0]) - 1
        yield ngettext("It takes {count} move.", "It takes {count} moves.", moves).format(count=moves)
    yield from check.shortage(result)
    if result.broken_requirements:
        yield _("A tile that must matter does not.")
    if result.broken_traps:
        yield _("A tile that must guard does not.")
