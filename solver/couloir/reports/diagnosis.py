"""The findings in the result of `diagnose`.

A fault gathers the obstacles and leaks that come of one mistake. That grouping is only settled once a mend is found,
so whoever follows a diagnosis as it grows shows the obstacles and leaks one by one instead.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from couloir.base.book import Book, Walk
from couloir.base.i18n import _, ngettext
from couloir.checking.ideas import Idea
from couloir.diagnosis.results import Diagnosis, Edit, Fault, Fix
from couloir.game.game import Game
from couloir.reports.check import fork, refusal, stranded
from couloir.reports.ideas import idea_name, weakening
from couloir.reports.overlay import Overlay
from couloir.reports.report import Finding, Report, cause_lines, marking, pages_named, sentence
from couloir.reports.story import story
from couloir.reports.verdicts import clause, labelled, on_intended
from couloir.rules.rulebook import rulebook_of

_MOST_EXPLAINED = 4  # obstacles of one fault
_MOST_IDEAS = 4  # that a fix is said to keep
_MOST_NAMED = 12  # cells of one place
_MOST_SUMMED_UP = 12  # faults


def headline(found: Diagnosis) -> str:
    word = "unfinished" if found.unfinished == "book" else found.verdict
    return " ".join([labelled(word, verdict_clause(found)), *overview(found)])


def verdict_clause(found: Diagnosis) -> str:
    if found.unfinished == "book":
        return _("the book has no Exit yet")
    if found.verdict != "unique" or (found.unfinished and not found.faults):
        return clause(found.verdict)
    if found.ok:
        return _("the book has exactly one route, and there is nothing to mend")
    return _("the book has exactly one route, but not as its lines say")


def overview(found: Diagnosis) -> Iterator[str]:
    """The sentences that follow the verdict."""
    if found.unfinished == "route":
        yield from on_intended("unfinished")
    if found.furthest:
        yield _("The walker gets as far as {cell}.").format(cell=found.furthest[-1])
    count = len(found.obstacles) if found.intended is None and found.verdict == "none" and not found.unfinished else 0
    if count and found.fewest:
        yield ngettext(
            "The easiest way on has {count} obstacle.", "The easiest way on has {count} obstacles.", count
        ).format(count=count)
    elif count:
        yield _("One way on has {count} obstacles, though another may have fewer.").format(count=count)
    if count := len(found.faults):
        yield ngettext("{count} fault.", "{count} faults.", count).format(count=count)
    elif found.unfinished and found.walk:
        yield _("No fault so far.")


def why_no_fewer(found: Diagnosis) -> Iterator[str]:
    """The proved number of plain edits, if it is more than one; and then the places that account for it."""
    if (found.fewest_edits or 0) > 1:
        message = _("With only empty cells and Walls, the book as written takes {count} edits, and no fewer.")
        yield message.format(count=found.fewest_edits)
    if found.places[1:]:
        yield _("These {count} places each need an edit of their own:").format(count=len(found.places))
        yield from map(_place, found.places)


def _place(cells: Walk) -> str:
    if len(cells) <= _MOST_NAMED:
        return ", ".join(map(str, cells))
    pages = pages_named(sorted({cell.page for cell in cells}))
    return _("{count} cells of {pages}").format(count=len(cells), pages=pages)


def fault_finding(fault: Fault) -> Finding:
    if fault.leaks and not fault.obstacles:
        ends = tuple(cell for leak in fault.leaks for cell in (leak.parts, leak.rejoins))
        return Finding("fork", fault.text, ends, marking("fork", ends), forks=fault.leaks)
    explained = fault.obstacles[:_MOST_EXPLAINED]
    causes = (cause for obstacle in explained for cause in obstacle.explanation.causes)
    misses = {miss.tool: miss for obstacle in reversed(explained) for miss in obstacle.near_misses}
    remarks = (cause for obstacle in explained for cause in obstacle.explanation.also)
    details = tuple(dict.fromkeys(cause_lines(causes, misses.values(), remarks)))
    cells = tuple(obstacle.cell for obstacle in fault.obstacles) or fault.cells
    overlay = marking("obstacle", cells, (cell for obstacle in explained for cell in obstacle.explanation.cells))
    return Finding("obstacle", fault.text, cells, overlay, details, fault.leaks)


def obstacles(found: Diagnosis) -> Iterator[Finding]:
    for obstacle in found.obstacles:
        cells, misses = (obstacle.cell,), obstacle.near_misses
        overlay = replace(refusal(cells, obstacle.explanation, misses), walks=(found.walk,))
        details = cause_lines((), misses, obstacle.explanation.also)
        yield Finding("obstacle", sentence(obstacle.explanation), cells, overlay, details)


def reach(found: Diagnosis) -> Iterator[Finding]:
    """How far the walker gets in a book with no Exit. For any other, `check` says so."""
    if found.unfinished == "book" and found.furthest:
        last = found.furthest[-1]
        text = _("The walker gets as far as {cell}.").format(cell=last)
        yield Finding("reach", text, (last,), Overlay(walks=(found.furthest,), walker=last))


def leaks(found: Diagnosis) -> Iterator[Finding]:
    return (fork(leak, (found.walk or leak.first, leak.second)) for leak in found.leaks)


def fixes(found: Diagnosis) -> Iterator[Finding]:
    """Each mends the whole book: the edits best first, and then the rooms."""
    for fix in found.fixes:
        finding = _change("\n".join(mend.text for mend in fix.mends), fix.edits)
        overlay = replace(finding.overlay, walks=(fix.route,) if fix.route else ())
        lines = fix.book if fix.route or fix.dropped else None
        cells = (*finding.cells, *(cell for mend in fix.mends for cell in mend.cells if cell not in finding.cells))
        yield replace(finding, cells=cells, overlay=overlay, details=balance_lines(fix), lines=lines)
    yield from _rooms(found)


def balance_lines(fix: Fix) -> tuple[str, ...]:
    """What a fix brings back, keeps and gives up. It always says whether it gives anything up."""
    rulebook, balance = rulebook_of(fix.book), fix.balance

    def told(message: str, ideas: Sequence[Idea], most: int | None = None) -> list[str]:
        names = [weakening(rulebook, idea) if idea.left else idea_name(rulebook, idea) for idea in ideas[:most]]
        if more := len(ideas) - len(names):
            names.append(_("and {count} more").format(count=more))
        return [message.format(ideas=_("; ").join(names))] if ideas else []

    costs = told(_("It gives up: {ideas}."), [idea for idea in balance.gives_up if not idea.left])
    costs += told(_("It weakens: {ideas}."), [idea for idea in balance.gives_up if idea.left])
    return (
        *told(_("It brings into play: {ideas}."), balance.restores, _MOST_IDEAS),
        *told(_("It keeps: {ideas}."), balance.keeps, _MOST_IDEAS),
        " ".join(costs) or _("It gives up no idea."),
    )


def news(found: Diagnosis) -> Iterator[str]:
    """A line for each fault and each mend that is known so far, for someone who waits."""
    for fault in found.faults:
        yield _("Mend: {text}").format(text=fault.mend.text) if fault.mend else fault.text


def partial_fixes(found: Diagnosis) -> Iterator[Finding]:
    for mend in (fault.mend for fault in found.faults if fault.mend and fault.mend.edits):
        yield _change(_("For one fault only: {change}").format(change=mend.text), mend.edits)


def why_no_more_fixes(found: Diagnosis, book: Book | None) -> str:
    """For a diagnosis that was cut short, or has no fix."""
    if found.reason:
        return _("The search for fixes was cut short: {reason}.").format(reason=found.reason)
    if found.unfinished == "book":
        return _("Fixes are offered once the book has an Exit.")
    stuck = [fault for fault in found.faults if not fault.mend]
    if any(fault.kind in ("gap", "ends") for fault in stuck):
        return _("No edit was found that makes the route true as it is written. Correct the route: line.")
    if book and book.locks:
        return _("No fix was found. The lock: lines may be in the way.")
    return _("No fix was found.")


def diagnosis_report(game: Game, found: Diagnosis) -> Report:
    """Every fault and the best fix, over the walk on which they lie."""
    verdict = sentence(verdict_clause(found))
    if found.ok:
        return Report((verdict,))
    if found.verdict == "none":
        overlay, others = stranded(game, found.furthest).overlay, _("the way that is barred")
    else:
        legal = found.walk[: len(game.replay(game.path(found.walk)))]
        overlay, others = story(game, legal).overlay, _("another way")
    walks = (*(overlay.walks or [()]), found.walk, *(leak.second for leak in found.leaks))
    mends = [_change(mend.text, mend.edits) for fix in found.fixes[:1] for mend in fix.mends if mend.edits]
    summary = (" ".join([verdict, *overview(found)]), *_summary(found, game.book))
    findings = (*map(fault_finding, found.faults), *mends)
    return Report(summary, findings, replace(overlay, walks=walks, spotlight=True), others)


def _summary(found: Diagnosis, book: Book) -> Iterator[str]:
    yield from (fault.text for fault in found.faults[:_MOST_SUMMED_UP])
    if found.faults[_MOST_SUMMED_UP:]:
        yield _("The other faults are noted under their pages.")
    for number, fix in enumerate(found.fixes, 1):
        yield _("Fix {number}:").format(number=number) + " " + " ".join([fix.text, balance_lines(fix)[-1]])
    yield from (each.text for each in _rooms(found))
    if found.reason or not found.fixes:
        yield why_no_more_fixes(found, book)


def _change(text: str, edits: Sequence[Edit]) -> Finding:
    cells = tuple(sorted(cell for cell, _tile in edits))
    return Finding("fix", text, cells, marking("fix", cells), edits=tuple(edits))


def _rooms(found: Diagnosis) -> Iterator[Finding]:
    if found.rooms:
        text = _("Declare as a room: {rooms}.").format(rooms=", ".join(map(str, found.rooms)))
        yield Finding("fix", text, tuple(room.corner for room in found.rooms), rooms=found.rooms)
