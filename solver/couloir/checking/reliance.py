"""What a given walk needs a weapon for. Whether any walk could do without it is asked in `requirements.py`."""

from collections.abc import Iterator, Sequence

from couloir.game.game import Game
from couloir.game.moves import State

Arrival = tuple[int | None, int]  # from where, and on which cell; with no source, the walker is just put there


def arrive(game: Game, arrival: Arrival, state: State) -> tuple[State, bool]:
    """The state after an arrival that is made in any case, and whether it was legal."""
    source, cell = arrival
    if source is None:
        return state, True
    forcing = game.force(source, cell, state)
    return forcing.state, not (forcing.refused or forcing.short)


def served_by(game: Game, walk: Sequence[Arrival], states: Sequence[State], index: int) -> Iterator[int]:
    """The indices of the legal arrivals that would fail, if the one at `index` and any return there gained nothing.

    `states` has the state before each arrival, and after the last.
    """
    weapon, state = walk[index][1], states[index]
    if _without_gains(game, state, states[index + 1]) == states[index + 1]:
        return
    for later in range(index, len(walk)):
        arrived, is_legal = arrive(game, walk[later], state)
        if walk[later][1] == weapon:
            arrived = _without_gains(game, state, arrived)
        elif not is_legal and arrive(game, walk[later], states[later])[1]:
            yield later
        state = arrived


def _without_gains(game: Game, before: State, after: State) -> State:
    if after is before:
        return after
    return game.state(after.fluents & before.fluents, tuple(map(min, before.counts, after.counts)))
