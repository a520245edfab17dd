"""A walk through few obstacles, for a book in which no legal walk gets there.

The exact walker advances as far as it can with no cell cleared, then with one, and so on. It may turn back, so it
fetches a weapon that lies behind an obstacle when that clears fewer cells than going without. Every state would be too
many, so at each cell it drops a walker who is no better equipped, for the pages round there, than one who came at less
cost. Faults far apart thus never multiply, and the time goes with the length of the book.

That dropping may lose the best way. So the result is only called the fewest when it meets a lower bound.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from couloir.base.book import Book
from couloir.base.graphs import cheapest_first
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.conditions import bits, subsets
from couloir.game.exploring import Place, nearby_fluents
from couloir.game.game import Game, Path
from couloir.game.moves import Move, State, Step
from couloir.game.views import Forced, without_counters
from couloir.solve.search.crossings import Crossings, crossing_rules
from couloir.solve.search.finder import Finder
from couloir.solve.search.prices import closing

_MARGIN = 2  # pages beyond a weapon and its victims, on which having used it still tells two walkers apart
_MOST_BEHIND = 3  # obstacles that a walker may have cleared beyond the first one to reach the same cell
_MOST_RIVALS = 16  # walkers that are kept for one cell
_MOST_READS = 6  # fluents of one move, of which every subset is tried

# A cost counts the obstacles, then the doubts that the author meant to pass there, and then favours more fluents.
_DOUBT = 1 << 16
_OBSTACLE = 1 << 32


def ways_through(book: Book) -> Callable[[int, State, int], Path | None]:
    """`Obstacles.way` for this book, which is ground only if a way is asked for."""
    obstacles = cache(lambda: Obstacles(Game(book, facts=crossing_rules(book))))
    return lambda start, state, goal: obstacles().way(start, state, goal)


def blamed(game: Game, path: Path, state: State | None = None) -> list[int]:
    """The indices of the path's refused arrivals, less those that are refused only because the one before is."""
    arrivals = game.force_along(path, state)
    return [
        index
        for index, arrival in enumerate(arrivals)
        if arrival.refused
        and not (
            index and arrivals[index - 1].refused and _can_be_entered(game, path[index], arrivals[index - 1].state)
        )
    ]


def _can_be_entered(game: Game, cell: int, state: State) -> bool:
    """Whether an unsafe cell would give way to a walker who came from some other side, as a Dragon does to a Sword.

    Such a move may need a safe cell to start from. If an obstacle spoils that footing, this cell is not to blame.
    """
    entries = (game.move(move.target, cell) for move in game.moves_from(cell))
    plays = (game.play(move, state) for move in entries if move)
    return not game.is_safe(cell, state) and any(played and not played[1].stealthy for played in plays)


@dataclass(slots=True, eq=False)
class _Walker(Place):
    cleared: frozenset[int] = frozenset()
    door: int | None = None  # the cell from which it went through one of the `doors`, and to which it may not return
    junction: int | None = None  # the last cell that it cleared, if three ways or more meet there


class Obstacles:
    """The ways through the obstacles of a game that was ground with `crossing_rules`. Counters are left aside."""

    def __init__(self, game: Game) -> None:
        self.game = game = without_counters(game)
        self.crossings = Crossings(game)
        self._triggers = game.table.arrival_effects()

    def way(self, start: int, state: State, goal: int) -> Path | None:
        """A path to `goal` that enters few forbidden cells; None if there is none, however many are cleared."""
        report(_("looking for the fewest obstacles"))
        walker = self._advance(_Walker(start, state), goal, ())
        return self._tidied(walker, state) if walker else None

    def way_using(self, tool: int) -> Path | None:
        """The same from the Entrance to the Exit, but on through some move that the tile on this cell makes legal."""
        game = self.game
        gained = sum({effect.fluent for effect in self._triggers.get(tool, ())})
        doors = {move for move in self._special if move.reads & gained and not game.play(move, game.opening)}
        doors |= {move for move in game.moves_from(tool) if all(way.stealthy for way in move.ways)}
        walker = self._advance(_Walker(game.ends[0], game.opening), game.ends[1], doors) if doors else None
        if walker is None or walker.door is None:
            return None
        # Any other walk might go round the door again, so this one is only shortened over its own passages.
        path = walker.path()
        finder = Finder(Forced(game, self._refused(path, game.opening)), path[0], game.opening, path[-1])
        return finder.shrink(path)

    def lower_bound(self) -> int:
        """No way to the Exit enters fewer unsafe cells, since here every move that is ever legal is free."""
        game = self.game

        def arcs(cell: int) -> Iterable[tuple[int, int]]:
            free = {move.target: 0 for move in game.moves_from(cell)}
            return (dict.fromkeys(self.crossings.targets(cell), 1) | free).items()

        costs = (cost for cell, cost, _before in cheapest_first([game.ends[0]], arcs) if cell == game.ends[1])
        return next(costs, 0) + (not game.is_safe(game.ends[0], game.opening))

    # ---- Advancing

    def _advance(self, first: _Walker, goal: int, doors: Collection[Move]) -> _Walker | None:
        nearby, harmful = self._nearby, self._harmful
        reach = _MARGIN * self.game.strip.area
        # These go by a cell, and by whether a door lies behind.
        fewest: dict[tuple[int, bool], int] = {}
        rivals: dict[tuple[int, bool, int | None], list[int]] = {}

        def spot_of(walker: _Walker) -> tuple[int, bool, int | None]:
            """A cleared junction may save an obstacle on the way back, so it sets apart a walker who is not behind."""
            place, junction = (walker.cell, walker.door is None), walker.junction
            if junction is None or abs(junction - walker.cell) > reach:
                return *place, None
            return *place, junction if len(walker.cleared) <= fewest.get(place, len(walker.cleared)) else None

        def is_outdone(walker: _Walker) -> bool:
            others = rivals.get(spot_of(walker), ())
            held = nearby(walker) if others else 0
            return any(not (held & ~other | other & harmful & ~held) for other in others)

        def arcs(walker: _Walker) -> Iterator[tuple[_Walker, int]]:
            spot, held, count = spot_of(walker), nearby(walker), len(walker.cleared)
            if count > fewest.setdefault(spot[:2], count) + _MOST_BEHIND or is_outdone(walker):
                return
            kept = [other for other in rivals.get(spot, ()) if other & ~held | held & harmful & ~other]
            if len(kept) < _MOST_RIVALS:
                rivals[spot] = [*kept, held]
                for after, cost in self._steps(walker, doors, is_outdone):
                    yield after, cost + walker.state.fluents.bit_count() - after.state.fluents.bit_count()

        # The costs can fall as a weapon is gained, so a walker who has more goes first, and outdoes the others.
        arrivals = (walker for walker, _cost, _before in cheapest_first([first], arcs) if walker.cell == goal)
        return next((walker for walker in arrivals if walker.door is not None or not doors), None)

    def _steps(
        self, walker: _Walker, doors: Collection[Move], is_outdone: Callable[[_Walker], bool]
    ) -> Iterator[tuple[_Walker, int]]:
        game, cell, state, cleared, door = self.game, walker.cell, walker.state, walker.cleared, walker.door
        is_cleared, taken = cell in cleared, {door}
        for move in game.moves_from(cell):
            played = (state, None) if move.plain else game.play(move, state)
            # A cleared cell holds no menace to sneak on from.
            if played and move.target != door and not (is_cleared and played[1] and played[1].stealthy):
                taken.add(move.target)
                passed = cell if door is None and move in doors else door
                after = _Walker(move.target, played[0], walker, cleared, passed, walker.junction)
                if not is_outdone(after):
                    yield after, _DOUBT * self.crossings.doubt_beside(move.target) if is_cleared else 0
        for target in self.crossings.targets(cell):
            if target not in taken:
                forced = game.force(cell, target, state).state if target in self._triggers else state
                if is_outdone(after := _Walker(target, forced, walker, cleared, door, walker.junction)):
                    continue
                if target in cleared or (is_cleared and _can_be_entered(game, target, state)):
                    yield after, 0
                else:
                    after.cleared |= {target}
                    after.junction = target if self._special and len(game.moves_from(target)) > 2 else None
                    yield after, _OBSTACLE + _DOUBT * self.crossings.doubt(cell, target)

    @cached_property
    def _special(self) -> list[Move]:
        """The moves that may read or change a fluent."""
        cells = range(self.game.strip.size if self.game.conditions.names else 0)
        return [move for cell in cells for move in self.game.moves_from(cell) if not move.plain]

    @cached_property
    def _nearby(self) -> Callable[[Place], int]:
        """The fluents that some move near a walker reads, or is on the way to reading."""
        read, cells = 0, defaultdict(list)
        for move in self._special:
            read |= move.reads | move.reads_for(self._losable)
            for fluent in bits(move.all_reads | move.writes):
                cells[fluent].append(move.target)
        spans = ((min(each), max(each), fluent) for fluent, each in cells.items() if fluent & read)
        return nearby_fluents(self.game, spans, _MARGIN)

    @cached_property
    def _losable(self) -> int:
        effects = (effect for move in self._special for way in move.ways for effect in way.effects)
        return sum({effect.fluent for effect in effects if not effect.gained})

    @cached_property
    def _harmful(self) -> int:
        """The fluents that a walker may be better off without: they forbid a move, or use up what can be lost."""
        game, harmful = self.game, 0
        for move in self._special:
            harmful |= move.reads_for(self._losable) & move.writes & ~self._losable
            if 0 < move.reads.bit_count() <= _MOST_READS and not all(way.stealthy for way in move.ways):
                legal = {
                    subset for subset in subsets(move.reads) if game.play(move, State(subset, game.opening.counts))
                }
                harmful |= sum({bit for subset in legal for bit in bits(move.reads) if subset | bit not in legal})
        return harmful

    # ---- Tidying

    def _refused(self, path: Path, state: State) -> list[Step]:
        arrivals = self.game.force_along(path, state)[1:]
        return [step for step, arrival in zip(pairwise(path), arrivals, strict=True) if arrival.refused]

    def _tidied(self, walker: _Walker, state: State) -> Path:
        """The walker picks up all that it can. This path has no needless trip, and no obstacle that it can do without.

        The `Finder` is exact, so it also spares a monster whose weapon lies too far off for the walker to remember.
        """
        path = walker.path()
        if not self._special:
            return path
        refused = self._refused(path, state)
        finder = Finder(Forced(self.game, refused), path[0], state, path[-1], strict=True)
        entries: dict[int, set[int]] = defaultdict(set)
        for source, target in refused:
            entries[target].add(self.game.passage(source, target, strict=True))
        path = finder.find(closing(shunned=set().union(*entries.values()))) or path
        spare, closed = set(finder.spare_passages(finder.passages(path))), set[int]()
        for passages in entries.values():
            if not spare.isdisjoint(passages) and (other := finder.find(closing(closed | passages))):
                path, closed = other, closed | passages
        # A forced step is legal in any state, so that path may have left out the very weapon that excuses one.
        ways = finder.shrink(path), walker.path()
        return min(ways, key=lambda way: len({way[index] for index in blamed(self.game, way, state)}))
