"""Walks as people type them, where "..." stands for a shortest legal walk between two cells."""

from collections.abc import Sequence

from couloir.base.book import Cell
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.game.exploring import Place, explore
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import legal_states
from couloir.solve.search.finder import Finder

_NEARBY_STATES = 3000


def typed_path(game: Game, words: Sequence[Cell | str]) -> Path:
    """The cells of a walk with its gaps filled. It may break a rule, but a gap that can't be filled is bad input."""
    stops = typed_stops(game, words)
    if stops and None in (stops[0], stops[-1]):
        raise InputError(_('"..." must stand between two cells'))
    path, unreached = spell_out(game, stops)
    if unreached is not None:
        legal_states(game, path)
        message = _("no legal walk leads from {source} to {target}")
        raise InputError(message.format(source=game.strip.cell(path[-1]), target=unreached))
    return path


def typed_stops(game: Game, words: Sequence[Cell | str]) -> list[Cell | None]:
    return [None if word in ("...", "…") else game.book.locate(word) for word in words]


def spell_out(game: Game, stops: Sequence[Cell | None]) -> tuple[Path, Cell | None]:
    """The walk with its gaps filled, as far as they can be; and the far end of the first gap that cannot."""
    path: Path = []
    state: State | None = None
    in_gap = False
    for stop in stops:
        if stop is None:
            in_gap = bool(path)
            continue
        cell = game.strip.number(stop)
        if not path:
            path, state = [cell], next(iter(game.replay([cell])), None)
        elif not in_gap:
            state = state and game.step(path[-1], cell, state)
            path.append(cell)
        elif state and (leg := shortest_walk(game, path[-1], state, cell)):
            state = game.replay(leg, state)[-1]
            path += leg[1:]
        else:
            return path, stop
        in_gap = False
    return path, None


def shortest_walk(game: Game, start: int, state: State, goal: int) -> Path | None:
    """Most gaps are short, so a search over whole states goes first, for as long as it stays small."""
    for visited, place in enumerate(explore(game, [Place(start, state)])):
        if place.cell == goal:
            return place.path()
        if visited == _NEARBY_STATES:
            return Finder(game, start, state, goal).zones.shortest()
    return None
