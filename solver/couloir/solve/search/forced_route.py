"""A `route:` line, walked to its end whatever is in the way. `check` and `diagnose` both find its faults on this path.

After a broken step the walker is put on the next cell all the same, and whatever lies there takes effect (see
`Game.force_along`). So each later step is judged as the author pictured it, and one fault does not hide or invent
another.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from couloir.base.book import Cell
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.solve.search.walk_gaps import shortest_walk

WayThrough = Callable[[int, State, int], Path | None]  # from a cell, in a state, to a cell, whatever is in the way
LegKind = Literal["walked", "barred", "skipped"]


class Leg(NamedTuple):
    """The way to one stop of the line.

    It is "walked" if the author wrote its step, or if a legal walk fills its "...". Otherwise it is "barred", and goes
    through obstacles; or, where no such way is known either, "skipped" in one leap.
    """

    kind: LegKind
    stop: int  # an index into the line
    steps: range  # its arrivals, as indices into the path


class ForcedRoute(NamedTuple):
    path: Path
    legs: list[Leg]  # the first is only the arrival on the first stop


def forced_route(game: Game, route: Sequence[Cell | None], way_through: WayThrough | None = None) -> ForcedRoute:
    """The route, with each "..." filled by a legal walk, or else by `way_through`."""
    path: Path = []
    legs: list[Leg] = []
    state = game.opening
    for index, stop in enumerate(route):
        if stop is None:
            continue
        cell = game.strip.number(stop)
        kind: LegKind = "walked"
        way = [*path[-1:], cell]
        if path and route[index - 1] is None:
            kind, way = _filled(game, path[-1], state, cell, way_through)
        state = game.force_along(way, state)[-1].state
        start = len(path)
        path += way[1:] if path else way
        legs.append(Leg(kind, index, range(start, len(path))))
    return ForcedRoute(path, legs)


def _filled(game: Game, start: int, state: State, goal: int, way_through: WayThrough | None) -> tuple[LegKind, Path]:
    if way := shortest_walk(game, start, state, goal):
        return "walked", way
    if way_through and (way := way_through(start, state, goal)):
        return "barred", way
    return "skipped", [start, goal]
