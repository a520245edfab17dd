"""The walk that the author meant, as far as it can be told: the path along which faults are placed.

A `route:` line says it. Without one it is a guess: a winning walk, or a way through few obstacles. Of ways that are
as easy it takes the longest, since a maze is full of short cuts that were shut on purpose.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from couloir.base.book import Cell
from couloir.base.graphs import closure, distances
from couloir.diagnosis.leaks import Leak, open_areas, position_of
from couloir.game.game import Game, Path
from couloir.game.moves import Step
from couloir.game.views import Forced
from couloir.solve.search.finder import Finder
from couloir.solve.search.obstacles import Obstacles, blamed

_SPECIAL_MOVE = 6  # the steps that a jump, a weapon's use or the like is worth, as a sign of the meant route
_DOUBT = 3  # the steps that one unit of `Crossings.doubt` takes away
_MOST_FOR_A_REQUIREMENT = 3  # obstacles that are believed to lie on a way that a `require:` line implies


def way_for_a_requirement(game: Game, obstacles: Obstacles, broken: Sequence[Cell]) -> Path | None:
    """A way that uses a required tile, for a book in which that way is barred and a leak goes round it."""
    for cell in game.path(broken):
        path = obstacles.way_using(cell)
        if path and len({path[index] for index in blamed(game, path, game.opening)}) <= _MOST_FOR_A_REQUIREMENT:
            return path
    return None


def cheapest(finder: Finder) -> Path | None:
    """For a book in which a budget is too small, a walk that wins with the least that would do."""
    game, needed = finder.game, dict(finder.zones.overdrawn())
    counts = tuple(needed.get(index, count) for index, count in enumerate(game.opening.counts))
    return Finder.of_wins(game, state=game.state(game.opening.fluents, counts)).find()


def likeliest(obstacles: Obstacles, path: Path) -> Path:
    """A way through no more obstacles than this one, each where it leaves the longest and the least doubtful route."""
    game, (start, goal) = obstacles.game, obstacles.game.ends
    entries: dict[int, list[Step]] = defaultdict(list)
    for index in filter(None, blamed(game, path)):
        entries[path[index]].append((path[index - 1], path[index]))
    sides = _Sides(obstacles, [step for steps in entries.values() for step in steps])
    better = {cell: [step] for cell, steps in entries.items() if (step := sides.best_instead_of(steps[0])) != steps[0]}

    # `_Sides` knows no state, so the exact engine has to agree. What it refuses together is tried in halves.
    pending = [list(better)] if better else []
    while pending:
        cells = pending.pop()
        tried = entries | {cell: better[cell] for cell in cells}
        finder = Finder(Forced(game, [step for steps in tried.values() for step in steps]), start, game.opening, goal)
        other = finder.find()
        if other and len({other[index] for index in blamed(game, other) if index}) <= len(entries):
            entries, path = tried, finder.shrink(other)
        elif cells[1:]:
            pending += [cells[len(cells) // 2 :], cells[: len(cells) // 2]]
    return path


class _Sides:
    """What lies on each side of one obstacle when all the others are open, with weapons taken to be at hand."""

    def __init__(self, obstacles: Obstacles, steps: Sequence[Step]) -> None:
        self._game, self._crossings, game = obstacles.game, obstacles.crossings, obstacles.game
        self._onward: dict[int, dict[int, int]] = defaultdict(dict)
        self._back: dict[int, dict[int, int]] = defaultdict(dict)
        forced, effects = Forced(game, steps), game.table.arrival_effects()
        moves = [move for cell in range(game.strip.size) for move in forced.moves_from(cell)]
        sources = defaultdict(list)
        for move in moves:
            sources[move.target].append(move.source)
        # A weapon from which no way leads to the Exit is a decoy, and opens nothing.
        live = closure([game.ends[1]], lambda cell: sources.get(cell, ())) & {game.ends[0], *sources}
        gained = sum({effect.fluent for cell in live & effects.keys() for effect in effects[cell]})
        for move in moves:
            if move.source in live and (move.plain or move.reads & gained or game.play(move, game.opening)):
                self._join(*move.step, _length(forced, move.step))

    def best_instead_of(self, step: Step) -> Step:
        """The crossing between the same two sides that is likeliest to be meant. It is open from then on."""
        game, crossings, shut = self._game, self._crossings, step[1]
        near = distances([game.ends[0]], lambda cell: () if cell == shut else self._onward[cell].items())
        far = distances([game.ends[1]], lambda cell: () if cell == shut else self._back[cell].items())
        for side in (near, far):
            side.pop(shut, None)
        if not near.keys().isdisjoint(far):  # it stands before a weapon, or a weapon would remove it
            return step
        worth = {
            (source, target, move.target): length
            + far[move.target]
            - _DOUBT * (crossings.doubt(source, target) + crossings.doubt_beside(move.target))
            for source, length in near.items()
            for target in crossings.targets(source)
            if target not in near and target not in far
            for move in game.moves_from(target)
            if move.target in far and not move.reads
        }
        own = max((value for way, value in worth.items() if way[:2] == step), default=None)
        source, target, beyond = best = max(worth, key=worth.__getitem__, default=(*step, 0))
        if own is None or own == worth[best]:
            return step
        for other in self._back.pop(shut, {}):
            del self._onward[other][shut]
        self._join(source, target, 1)
        self._join(target, beyond, 1)
        return source, target

    def _join(self, source: int, target: int, length: int) -> None:
        self._onward[source][target] = self._back[target][source] = length


def lengthened(finder: Finder, path: Path, leaks: Sequence[Leak]) -> Path:
    """A winning path, moved onto each of its leaks that makes the route longer. Across an open area it stays short."""
    game, in_the_open = finder.game, {leak for area in open_areas(leaks) for leak in area}

    def worth(way: Path) -> int:
        return sum({frozenset(step): _length(game, step) for step in reversed(list(pairwise(way)))}.values())

    for leak in leaks:
        own, other = game.path(leak.first), game.path(leak.second)
        if worth(other) > worth(own) and leak not in in_the_open and (at := position_of(own, path)) is not None:
            moved = [*path[:at], *other, *path[at + len(own) :]]
            if len(game.replay(moved, game.opening)) == len(moved):
                path = max(path, finder.shrink(moved), key=worth)
    return path


def _length(game: Game, step: Step) -> int:
    move = game.move(*step)
    return 1 if move and not move.reads and step[1] in game.strip.beside(step[0]) else _SPECIAL_MOVE
