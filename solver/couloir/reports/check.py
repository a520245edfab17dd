"""The findings in the result of `check`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from couloir.base.book import Cell, Walk
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.checking.check import Check
from couloir.checking.forks import Fork
from couloir.checking.requirements import broken_requirement, broken_trap
from couloir.checking.shortfall import too_dear
from couloir.explain.explanation import Explanation, NearMiss, RouteFault
from couloir.game.game import Game
from couloir.reports.overlay import Overlay
from couloir.reports.report import Finding, Report, cause_lines, marking, sentence, short_walk
from couloir.reports.story import story
from couloir.reports.verdicts import clause


def shortage(result: Check) -> list[str]:
    """The sentence on what runs out, if that is why no walk wins; or on two walks that may not be bare routes."""
    if result.verdict == "several" and result.reason:
        return [sentence(result.reason)]
    return [too_dear(result.reason)] if result.verdict == "none" and result.reason else []


def findings(game: Game, result: Check) -> Iterator[Finding]:
    """All but the faults of the `route:` line, which `route_fault` tells."""
    for each in result.forks:
        yield fork(each, result.routes)
    for each in result.detours:
        overlay = replace(marking("fork", [each.parts]), walks=(result.routes[0], each.first))
        yield Finding("route", _("Your route can do without:"), (each.parts,), overlay, (short_walk(each.first),))
    if result.verdict == "none":
        yield from dead_end(game, result.furthest)
    for cell in result.broken_requirements:
        yield Finding("route", broken_requirement(game, cell), (cell,), marking("warning", [cell]))
    for cell in result.broken_traps:
        yield Finding("route", broken_trap(game, cell), (cell,), marking("warning", [cell]))


def fork(place: Fork, walks: Sequence[Walk]) -> Finding:
    if place.first and place.second:
        message = _("Two routes part at {parts} and rejoin at {rejoins}.")
    else:
        message = _("Only one of the routes makes the trip from {parts}.")
    cells = tuple(dict.fromkeys((place.parts, place.rejoins)))
    overlay = replace(marking("fork", cells), walks=tuple(walks), spotlight=True)
    return Finding("fork", message.format(parts=place.parts, rejoins=place.rejoins), cells, overlay, forks=(place,))


def dead_end(game: Game, furthest: Walk) -> Iterator[Finding]:
    """Where the walker is stopped, in a book with no route. It is nowhere if only a budget is too small."""
    entrance, way_out = game.walk(game.ends)
    if furthest:
        text = _("The walker gets as far as {cell}; the Exit is at {exit}.").format(cell=furthest[-1], exit=way_out)
        overlay = replace(story(game, furthest).overlay, walker=furthest[-1], spotlight=False)
        yield Finding("reach", text, furthest[-1:], overlay)
    elif not game.is_safe(game.ends[0], game.opening):
        text = _("The Entrance at {cell} is not safe, so no walk can start.").format(cell=entrance)
        yield Finding("obstacle", text, (entrance,), marking("obstacle", [entrance]))


def route_fault(fault: RouteFault) -> Finding:
    headings = {
        "start": _("The start, on {target}:"),
        "step": _("Move {number}, from {source} to {target}:"),
        "gap": _('The "..." from {source} to {target}:'),
        "end": _("The end, on {target}:"),
    }
    text = headings[fault.kind].format(number=fault.move, source=fault.cells[0], target=fault.cells[-1])
    cells, explanation = fault.cells[::-1], fault.explanation
    details = cause_lines(explanation.causes, fault.near_misses, explanation.also)
    return Finding("route", text, cells, refusal(cells, explanation, fault.near_misses), details)


def refusal(cells: Walk, explanation: Explanation, misses: Sequence[NearMiss]) -> Overlay:
    """The marks for why the first of these cells cannot be entered, with an arrow for each near miss."""
    overlay = marking("obstacle", cells[:1], (cell for cell in explanation.cells if cell not in cells))
    return replace(overlay, effects=tuple((miss.tool, miss.lands) for miss in misses))


def route_report(game: Game, result: Check, *, strict: bool, both: bool = False) -> Report:
    """A decided book's route, or how far its walker gets. With `both`, a second route and the forks too."""
    verdict = sentence(clause(result.verdict, result.routes))
    if result.verdict == "none":
        stops = (each.text for each in dead_end(game, result.furthest))
        return stranded(game, result.furthest, verdict, *stops, *shortage(result))
    if result.verdict == "several" and both:
        found = tuple(fork(each, result.routes) for each in result.forks)
        report = Report((verdict, *(each.text for each in found)), found, Overlay(walks=result.routes, spotlight=True))
    else:
        line = verdict if result.verdict == "unique" else _("This is one route among several.")
        report = story(game, result.routes[0], line)
    return report if strict else replace(report, overlay=replace(report.overlay, rooms=_rooms(game, result.routes)))


def stranded(game: Game, furthest: Walk, *summary: str) -> Report:
    """The story of a walk that does not win, with the walker at its end."""
    report = story(game, furthest, *summary)
    return replace(report, overlay=replace(report.overlay, walker=furthest[-1])) if furthest else report


def _rooms(game: Game, walks: Sequence[Walk]) -> tuple[frozenset[Cell], ...]:
    """The rooms that the walks enter, each as its cells."""
    members = grouped((room, game.strip.cell(cell)) for cell, rooms in game.rooms.items() for room in rooms)
    visited = set(chain(*walks))
    return tuple(sorted((frozenset(cells) for cells in members.values() if visited.intersection(cells)), key=min))
