"""One step of a reader's walk. The page keeps the walk and sends it whole; the worker keeps the game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from couloir.asp.rulebook import term_of
from couloir.book import Book, Cell
from couloir.drawing.findings import story
from couloir.errors import InputError
from couloir.explain import Explainer
from couloir.explain.phrasing import amount, wording
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import carried_things, counter_values, events, legal_states, removed_cells
from couloir.i18n import _
from couloir.web.directions import DIRECTIONS, adjoin, toward
from couloir.web.reasons import explainer_of, told

Json = dict[str, Any]


def step(book: Book, walk: Sequence[str], target: Cell | None, direction: str) -> Json:
    """Try the move to `target`, or in a direction. With neither, only say how things stand.

    `outcome` is "walking", "won", "refused" (no harm done) or "dead". A move that fails is not added to the walk.
    """
    explainer = explainer_of(book)
    game = explainer.game
    path = _still_legal(game, walk)
    state = legal_states(game, path)[-1]
    if path[-1] == game.ends[1]:
        return _standing(game, path)
    if direction in DIRECTIONS and not (target := _aimed_at(game, path[-1], state, direction)):
        return _standing(game, path) | {
            "outcome": "refused",
            "causes": [{"text": _("The book ends there."), "cells": []}],
        }
    if target is None or (number := game.strip.number(target)) == path[-1]:
        return _standing(game, path)
    if game.step(path[-1], number, state):
        return _standing(game, [*path, number])
    return _standing(game, path) | _failure(explainer, path, target)


def _still_legal(game: Game, walk: Sequence[str]) -> Path:
    """As much of the walk as the book allows, for it may have been edited since."""
    path: Path = []
    with suppress(InputError):
        for address in walk:
            path += game.path([address])
    return path[: len(game.replay(path))] or [game.entrance]


def _aimed_at(game: Game, here: int, state: State, direction: str) -> Cell | None:
    """The next cell that way, or the one behind it if only that one can be reached."""
    book, hexagonal = game.book, game.rulebook.hexagonal
    near = toward(book, game.strip.cell(here), direction, hexagonal)
    far = near and toward(book, near, direction, hexagonal)
    return next((cell for cell in (near, far) if cell and game.step(here, game.strip.number(cell), state)), near)


def _failure(explainer: Explainer, path: Path, target: Cell) -> Json:
    game, moment = explainer.game, explainer.after(path)
    number = game.strip.number(target)
    near = adjoin(game.book, game.strip.cell(path[-1]), target, game.rulebook.hexagonal)
    if not near and not game.move(path[-1], number):
        # Explaining a far cell would let a reader probe its status.
        return {"outcome": "refused", "causes": [{"text": _("You cannot get there in one move."), "cells": []}]}
    causes = told(explainer.move(path[-1], number, moment).causes)
    if game.unsafe_cells(moment.state).get(number) == "deadly" or _unsafe_on_arrival(
        explainer, path[-1], number, moment.state
    ):
        return {"outcome": "dead", "fatal": str(target), "causes": causes}
    return {"outcome": "refused", "causes": causes}


def _unsafe_on_arrival(explainer: Explainer, source: int, target: int, state: State) -> bool:
    """The move is open, but what it sets off makes its own cell deadly."""
    game = explainer.game
    move = game.move(source, target)
    for outcome in move.outcomes(state.fluents)[:1] if move else ():
        after = State(state.fluents & ~outcome.lost | outcome.gained, state.counts)
        return game.unsafe_cells(after).get(target) == "deadly"
    return False


def _standing(game: Game, path: Path) -> Json:
    walk, state = game.walk(path), legal_states(game, path)[-1]
    last = events(game, path)[-1:]
    tiles = game.rulebook.tiles
    return {
        "outcome": "won" if path[-1] == game.ends[1] else "walking",
        "walk": list(map(str, walk)),
        "causes": [],
        "journal": [note.text for note in story(game, walk).notes],
        "removed": list(map(str, removed_cells(game, state.fluents))),
        "hit": [str(cell) for event in last for cell in event.removed if cell != event.target],
        "carried": [
            {"name": name, "label": tiles[name].label if name in tiles else name}
            for name in carried_things(game, state.fluents)
        ],
        "counters": [
            {"label": wording(game, f"label({term_of(name)})") or name, "value": amount(value)}
            for name, value in counter_values(game, state).items()
        ],
        "leaps": list(_leaps(game, path[-1], state)),
    }


def _leaps(game: Game, here: int, state: State) -> Iterator[Json]:
    """The open moves that no arrow key makes."""
    source = game.strip.cell(here)
    directions = [each for each in DIRECTIONS if not game.rulebook.hexagonal or each not in ("up", "down")]
    by_arrow = {_aimed_at(game, here, state, direction) for direction in directions}
    for move in game.moves_from(here):
        if (target := game.strip.cell(move.target)) not in by_arrow and (played := game.play(move, state)):
            text = game.rulebook.wording(f"legend_way({term_of(played[1].way)})", source=source, target=target)
            yield {"cell": str(target), "text": (text or _("Move to {cell}.").format(cell=target)).rstrip(".")}
