"""Walks as people type them, where "..." stands for a shortest legal walk between two cells."""

from collections import deque
from collections.abc import Sequence

from couloir.book import Book, Cell
from couloir.errors import InputError
from couloir.game.board import Board, board_in
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import legal_states
from couloir.i18n import _
from couloir.search.finder import Finder

_NEARBY_STATES = 3000


def board(book: Book, after: Sequence[Cell | str] = ()) -> Board:
    """The opening board, or the board at the end of `after`, a walk from the Entrance."""
    game = Game(book)
    path = typed_path(game, after)
    return board_in(game, legal_states(game, path)[-1] if path else game.opening, game.walk(path))


def typed_path(game: Game, words: Sequence[Cell | str]) -> Path:
    """The cells of a walk with its gaps filled. It may break a rule, but a gap that can't be filled is bad input."""
    stops = [None if word in ("...", "…") else game.book.locate(word) for word in words]
    if stops and None in (stops[0], stops[-1]):
        raise InputError(_('"..." must stand between two cells'))
    path, unreached = spell_out(game, stops)
    if unreached is not None:
        legal_states(game, path)
        message = _("no legal walk leads from {source} to {target}")
        raise InputError(message.format(source=game.strip.cell(path[-1]), target=unreached))
    return path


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
    before: dict[tuple[int, State], tuple[int, State] | None] = {(start, state): None}
    pending = deque(before)
    while pending and len(before) < _NEARBY_STATES:
        place = pending.popleft()
        if place[0] == goal:
            trail = [place]
            while earlier := before[trail[-1]]:
                trail.append(earlier)
            return [cell for cell, _state in reversed(trail)]
        for move in game.moves_from(place[0]):
            after = game.step(move.source, move.target, place[1])
            if after and (move.target, after) not in before:
                before[move.target, after] = place
                pending.append((move.target, after))
    return Finder(game, start, state, goal).shortest() if pending else None
