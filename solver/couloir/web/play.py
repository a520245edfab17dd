"""The request `step`: one step of a walk, which is sent whole, judged by the engine. The worker keeps the game.

It is there for scripts. The reader's screen judges its own steps (playable/).
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from couloir.base.book import Book, Cell
from couloir.base.errors import InputError
from couloir.base.i18n import _, decimal
from couloir.explain.explainer import Explainer
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import carried_things, counter_values, legal_states, removed_cells
from couloir.reports.story import story
from couloir.rules.rulebook import term_of
from couloir.web.directions import DIRECTIONS, adjoin, toward
from couloir.web.reasons import explainer_of, told

Json = dict[str, Any]


def step(book: Book, walk: Sequence[str], target: Cell | None, direction: str) -> Json:
    """Try the move to `target`, or in a direction. With neither, only say how things stand.

    `outcome` is "walking", "won", "refused" (no harm done) or "dead". A move that fails is not added to the walk.
    """
    explainer = explainer_of(book)
    game = explainer.game
    path, state = _still_legal(game, walk)
    here, failure = path[-1], {}
    if here == game.ends[1]:
        return _standing(game, path, state)
    if direction in DIRECTIONS and not (target := _aimed_at(game, here, state, direction)):
        failure = _refusal(_("The book ends there."))
    elif target and (number := game.strip.number(target)) != here:
        if after := game.step(here, number, state):
            return _standing(game, [*path, number], after)
        failure = _failure(explainer, path, target)
    return _standing(game, path, state) | failure


def _still_legal(game: Game, walk: Sequence[str]) -> tuple[Path, State]:
    """As much of the walk as the book allows, for it may have been edited since; and the state at its end."""
    path: Path = []
    with suppress(InputError):
        for address in walk:
            path += game.path([address])
    states = game.replay(path)
    return (path[: len(states)], states[-1]) if states else ([game.entrance], legal_states(game, [game.entrance])[0])


def _refusal(text: str) -> Json:
    return {"outcome": "refused", "causes": [{"text": text, "cells": []}]}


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
        return _refusal(_("You cannot get there in one move."))
    causes = told(explainer.move(path[-1], number, moment).causes)
    if _kills(game, path[-1], number, moment.state):
        return {"outcome": "dead", "fatal": str(target), "causes": causes}
    return {"outcome": "refused", "causes": causes}


def _kills(game: Game, source: int, target: int, state: State) -> bool:
    """Whether the cell is deadly once the move, if it is open, has had its effects."""
    if (move := game.move(source, target)) and move.outcomes(state.fluents):
        state = game.force(source, target, state).state
    return game.unsafe_cells(state).get(target) == "deadly"


def _standing(game: Game, path: Path, state: State) -> Json:
    walk = game.walk(path)
    so_far = story(game, walk)
    return {
        "outcome": "won" if path[-1] == game.ends[1] else "walking",
        "walk": list(map(str, walk)),
        "causes": [],
        "journal": [event.text for event in so_far.findings],
        "removed": list(map(str, removed_cells(game, state.fluents))),
        "hit": [str(victim) for weapon, victim in so_far.overlay.effects if weapon == walk[-1]],
        "carried": [
            {"name": name, "label": game.rulebook.tile_label(name)} for name in carried_things(game, state.fluents)
        ],
        "counters": [
            {"label": game.rulebook.counter_label(name), "value": decimal(value)}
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
