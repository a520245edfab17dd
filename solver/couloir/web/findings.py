"""The verdict, and what an author should look at, each with the overlay that shows it. This runs in workers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from couloir.analysis.check import Check, check_with, intended_path
from couloir.analysis.forks import Fork, forks
from couloir.book import Book, Cell, Rectangle, Walk
from couloir.drawing import Mark, MarkKind, Overlay
from couloir.drawing.findings import story, stranded, two_routes
from couloir.explain import Explainer, Explanation, NearMiss, route_faults
from couloir.game.game import Game
from couloir.i18n import _, ngettext
from couloir.search.finder import Finder
from couloir.search.obstacles import ways_through
from couloir.words import capitalised

MOST_OF_A_KIND = 40

Kind = Literal["flaw", "fork", "obstacle", "reach", "route", "fix", "warning", "note"]


@dataclass(frozen=True)
class Finding:
    """`cells` are where to look, the first one first. A fix has `edits`, `rooms` or both."""

    kind: Kind
    text: str
    cells: Walk = ()
    overlay: Overlay = field(default_factory=Overlay)
    edits: tuple[tuple[Cell, str], ...] = ()
    rooms: tuple[Rectangle, ...] = ()

    @property
    def gist(self) -> object:
        """Equal for two findings that say the same thing in different words."""
        return self.cells[0] if self.kind in ("obstacle", "route") and self.cells else self.text

    def applied(self, book: Book) -> Book:
        return replace(book.with_tiles(dict(self.edits)), rooms=book.rooms + self.rooms)


@dataclass(frozen=True)
class Verdict:
    """`word` is that of `check`, or "incomplete" for a layout that is not yet a book."""

    word: str
    ok: bool = False
    details: tuple[str, ...] = ()
    routes: tuple[Walk, ...] = ()
    intended: str | None = None
    weapons: Overlay = field(default_factory=Overlay)  # what the first route fires, and what that removes


def marking(kind: MarkKind, cells: Iterable[Cell], causes: Iterable[Cell] = ()) -> Overlay:
    marked = dict.fromkeys(cells)
    lit = (Mark(cell, "cause") for cell in causes if cell not in marked)
    return Overlay(marks=(*(Mark(cell, kind) for cell in marked), *lit))


def sentence(text: object) -> str:
    """With a capital and a full stop. A file's name keeps its own case."""
    words = str(text).rstrip(".") + "."
    return words if ".lp" in words.partition(" ")[0] else capitalised(words)


def flaw(cells: Walk, text: str) -> Finding:
    return Finding("flaw", sentence(text), cells, marking("obstacle", cells))


def judge(book: Book) -> tuple[Verdict, list[Finding]]:
    game = Game(book)
    result = check_with(Finder.of_wins(game))
    found = [*_where_it_fails(game, result), *_detours(game, result)]
    for cell in result.broken_requirements:
        message = _("require: {cell} is broken, because a walk wins without that tile ({tile}).")
        text = message.format(cell=cell, tile=game.rulebook.tiles[book.tile(cell)].label)
        found.append(Finding("route", text, (cell,), marking("warning", [cell])))
    told = story(game, result.routes[0]).overlay if result.routes else Overlay()
    return replace(verdict_of(result), weapons=Overlay(removed=told.removed, effects=told.effects)), found


def verdict_of(result: Check) -> Verdict:
    return Verdict(result.verdict, result.ok, tuple(_details(result)), result.routes, result.intended)


def broken_steps(book: Book) -> list[Finding]:
    faults = route_faults(Explainer(book), way_through=ways_through(book))[:MOST_OF_A_KIND]
    return [refusal("route", fault.cells[::-1], fault.explanation, fault.near_misses) for fault in faults]


def refusal(kind: Kind, cells: Walk, explanation: Explanation, misses: Sequence[NearMiss]) -> Finding:
    """The first of these cells cannot be entered."""
    overlay = marking("obstacle", cells[:1], explanation.cells)
    overlay = replace(overlay, effects=tuple((miss.tool, miss.lands) for miss in misses))
    return Finding(kind, " ".join(map(sentence, (explanation, *(miss.cause for miss in misses)))), cells, overlay)


def fork_finding(routes: Iterable[Walk], fork: Fork) -> Finding:
    shown = two_routes(tuple(routes), [fork])
    return Finding("fork", shown.summary[-1], tuple(dict.fromkeys((fork.parts, fork.rejoins))), shown.overlay)


def _details(result: Check) -> Iterator[str]:
    if result.verdict == "unique":
        moves = len(result.routes[0]) - 1
        yield ngettext("It takes {count} move.", "It takes {count} moves.", moves).format(count=moves)
    if result.verdict == "none" and result.reason:
        yield _("Too dear: {shortfall}.").format(shortfall=result.reason)
    if result.broken_requirements:
        yield _("A tile that must matter does not.")
    if result.intended:
        yield {
            "confirmed": _("Your route is confirmed."),
            "one-of-several": _("Your route is one of them."),
            "detour": _("Your route wins, but by a detour."),
            "illegal": _("Your route is illegal."),
        }[result.intended]


def _where_it_fails(game: Game, result: Check) -> Iterator[Finding]:
    if result.verdict == "several":
        for fork in forks(result.routes[0], result.routes[1], game.frees())[:MOST_OF_A_KIND]:
            yield fork_finding(result.routes, fork)
    elif result.furthest:
        shown = stranded(game, result.furthest)
        yield Finding("reach", shown.summary[-1], result.furthest[-1:], replace(shown.overlay, spotlight=False))
    elif result.verdict == "none" and not game.is_safe(game.ends[0], game.opening):
        entrance = game.strip.cell(game.ends[0])
        text = _("The Entrance at {cell} is not safe, so no walk can start.").format(cell=entrance)
        yield Finding("obstacle", text, (entrance,), marking("obstacle", [entrance]))


def _detours(game: Game, result: Check) -> Iterator[Finding]:
    if result.intended == "detour":
        walks = (result.routes[0], game.walk(intended_path(game) or ()))
        for fork in [fork for fork in forks(*walks, game.frees()) if fork.second][:MOST_OF_A_KIND]:
            text = _("Your route does not need its detour from {cell}.").format(cell=fork.parts)
            yield Finding("route", text, (fork.parts,), replace(marking("fork", [fork.parts]), walks=walks))
