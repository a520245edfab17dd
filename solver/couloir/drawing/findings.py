"""Asking the engine about a book, and turning its answers into overlays with their words."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from couloir.analysis.board import board
from couloir.analysis.check import Check, check, intended_path
from couloir.analysis.forks import Fork, forks
from couloir.asp.rulebook import term_of
from couloir.book import Book, Cell, Walk
from couloir.drawing.edition import Findings, Note
from couloir.drawing.overlay import Mark, MarkKind, Overlay
from couloir.errors import LimitReached
from couloir.game.board import Board
from couloir.game.game import Game
from couloir.game.story import Event, events
from couloir.i18n import _, ngettext, speaking
from couloir.words import capitalised

SOLUTION_SECONDS = 60


def asked_for(game: Game, names: Collection[str], after: Sequence[Cell | str], strict: bool, tongue: str) -> Findings:
    """The overlays that were named. Their words are in `tongue`, while errors stay in the current language."""
    found = Findings()
    if "diagnosis" in names:
        from couloir.drawing.diagnosis import diagnosis

        found = diagnosis(game, strict, tongue)
    elif "route" in names or "fork" in names:
        result = _checked(game.book, strict)
        with speaking(tongue):
            found = verdict(game, result, strict, both="fork" in names)
    if "statuses" not in names and not after:
        return found
    standing = board(game.book, after)
    with speaking(tongue):
        return _with_statuses(game, found, standing)


def _with_statuses(game: Game, found: Findings, standing: Board) -> Findings:
    if standing.walk:
        found = story(game, standing.walk)
        found = replace(found, overlay=replace(found.overlay, walker=standing.walk[-1], removed=standing.removed))
        line = _("The statuses are those that hold once the walker has reached {cell}.").format(cell=standing.walk[-1])
    else:
        line = _("The statuses are those that hold before the first step.")
    overlay = replace(found.overlay, statuses=standing.cells, spotlight=False)
    return replace(found, overlay=overlay, summary=(*found.summary, line))


def solution(game: Game, strict: bool, tongue: str) -> tuple[Findings | None, str]:
    """What to print at the back, in `tongue`, and a warning unless it is proved to be the only route."""
    result = _checked(game.book, strict, SOLUTION_SECONDS)
    if result.routes:
        warning = _("the book has more than one route; the solution shows one of them") if result.routes[1:] else ""
        with speaking(tongue):
            return verdict(game, result, strict, both=False), warning
    if result.verdict == "none":
        return None, _("no walk reaches the Exit, so there is no solution to print")
    if path := intended_path(game):
        warning = _("the solution is your route, not proved unique: {reason}").format(reason=result.reason)
        with speaking(tongue):
            line = _("This is the author's route. It wins, but it was not proved to be the only one.")
            return replace(story(game, game.walk(path)), summary=(line,)), warning
    return None, _("no solution is printed: {reason}").format(reason=result.reason)


def _checked(book: Book, strict: bool, seconds: float | None = None) -> Check:
    """`require:` lines cost a search each, and change nothing that is drawn."""
    return check(replace(book, required=()), strict=strict, time_limit=seconds)


def verdict(game: Game, result: Check, strict: bool, *, both: bool) -> Findings:
    if result.verdict == "undecided":
        raise LimitReached(result.reason)
    if result.verdict == "none":
        dear = [_("Too dear: {shortfall}.").format(shortfall=result.reason)] if result.reason else []
        found = stranded(game, result.furthest)
        return replace(found, summary=(*found.summary, *dear))
    moves = len(result.routes[0]) - 1
    if result.verdict == "unique":
        line = ngettext(
            "There is exactly one route, of {count} move.", "There is exactly one route, of {count} moves.", moves
        )
        found = replace(story(game, result.routes[0]), summary=(line.format(count=moves),))
    elif both:
        found = two_routes(result.routes, forks(result.routes[0], result.routes[1], game.frees(strict)))
    else:
        found = replace(story(game, result.routes[0]), summary=(_("This is one route among several."),))
    return found if strict else replace(found, overlay=replace(found.overlay, rooms=_rooms(game, result.routes)))


def stranded(game: Game, furthest: Walk) -> Findings:
    summary = [_("No walk reaches the Exit.")]
    if not furthest:
        return Findings(summary=tuple(summary))
    found = story(game, furthest)
    summary.append(_("The walker gets as far as {cell}.").format(cell=furthest[-1]))
    return Findings(replace(found.overlay, walker=furthest[-1]), tuple(summary), found.notes)


def two_routes(walks: Sequence[Walk], places: Iterable[Fork]) -> Findings:
    marks, notes, summary = list[Mark](), list[Note](), [_("There is more than one route.")]
    for fork in places:
        if fork.parts == fork.rejoins:
            text = _("Only one route makes the side trip from {cell}.").format(cell=fork.parts)
        else:
            text = _("Two routes part at {cell} and meet again at {other}.").format(cell=fork.parts, other=fork.rejoins)
        summary.append(text)
        shown, said = remark("fork", "Y", text, (fork.parts, fork.rejoins))
        marks += shown
        notes += said
    return Findings(Overlay(walks=tuple(walks), marks=tuple(marks), spotlight=True), tuple(summary), tuple(notes))


def remark(kind: MarkKind, label: str, text: str, cells: Sequence[Cell]) -> tuple[list[Mark], list[Note]]:
    """A mark on each cell, and one note for each spread that they are on."""
    pages = {cell.spread: cell.page for cell in reversed(cells)}
    return [Mark(cell, kind, label) for cell in dict.fromkeys(cells)], [
        Note(page, label, text) for page in pages.values()
    ]


def story(game: Game, walk: Walk) -> Findings:
    """A legal walk, with a numbered note wherever it does more than step."""
    told = events(game, game.path(walk))
    marks, notes = [], []
    remarks = [(event, text) for event in told if (text := " ".join(_sentences(game, event)))]
    for number, (event, text) in enumerate(remarks, 1):
        cell = event.target if event.removed or event.gained or event.lost else event.source
        marks.append(Mark(cell, "event", str(number)))
        notes.append(Note(cell.page, str(number), text))
    effects = tuple((event.target, cell) for event in told for cell in event.removed if cell != event.target)
    # A tile that the walker takes or uses up stays readable; only what a weapon hits is struck out.
    removed = frozenset(victim for _weapon, victim in effects)
    return Findings(
        Overlay(walks=(walk,), marks=tuple(marks), removed=removed, effects=effects, spotlight=True), (), tuple(notes)
    )


def _sentences(game: Game, event: Event) -> Iterator[str]:
    def named(tiles: Iterable[str]) -> str:
        return ", ".join(game.rulebook.tiles[tile].label if tile in game.rulebook.tiles else tile for tile in tiles)

    here = named([game.book.tile(event.target)])
    if way := game.rulebook.wording(f"legend_way({term_of(event.way)})", source=event.source, target=event.target):
        yield way
    if hit := [cell for cell in event.removed if cell != event.target]:
        victims = (_("the {tile} at {cell}").format(tile=named([game.book.tile(cell)]), cell=cell) for cell in hit)
        sentence = _("The {tile} at {cell} removes {victims}.")
        yield capitalised(sentence.format(tile=here, cell=event.target, victims=", ".join(victims)))
    elif event.removed and not event.gained:
        yield _("Gone once you reach {cell}: {tile}.").format(tile=here, cell=event.target)
    if event.gained:
        yield _("Picked up at {cell}: {things}.").format(cell=event.target, things=named(event.gained))
    if event.lost:
        yield _("Lost at {cell}: {things}.").format(cell=event.target, things=named(event.lost))


def _rooms(game: Game, walks: Sequence[Walk]) -> tuple[frozenset[Cell], ...]:
    """The rooms that the walks enter, each as its cells."""
    members: dict[object, set[Cell]] = {}
    for number, rooms in game.rooms.items():
        for room in rooms:
            members.setdefault(room, set()).add(game.strip.cell(number))
    visited = set(chain(*walks))
    return tuple(sorted((frozenset(cells) for cells in members.values() if cells & visited), key=min))
