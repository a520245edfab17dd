"""Listing the routes: the minimal sets of passages through which a walk wins.

A SAT solver keeps the map of what is unexplored, as in MARCO (Liffiton, Previti, Malik and Marques-Silva, 2016). It
proposes which passages to close, so that no known route is left whole. Either a walk wins, and shrinks to a new route;
or a cut is learnt, of which every route needs a passage. An unlisted route satisfies all those clauses, so when the
solver has nothing left to propose the list is complete.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial

from couloir.base.book import Book, Walk
from couloir.base.i18n import ngettext
from couloir.base.limits import More, report, run_job
from couloir.base.showing import short_repr
from couloir.game.game import FREE, Game, Path
from couloir.solve.decision import replayed
from couloir.solve.search.finder import Finder
from couloir.solve.search.horn import GOAL
from couloir.solve.search.prices import closing
from couloir.solve.search.simple_paths import simple_paths

DEFAULT_LIMIT = 10_000


@dataclass(frozen=True)
class Routes:
    """What `routes` returns."""

    routes: tuple[Walk, ...]  # one winning walk for each route
    complete: bool  # whether that is all of them
    reason: str = ""  # the limit on time or size that ended the search, if one did

    __repr__ = short_repr


def routes(book: Book, *, strict: bool = False, limit: int = DEFAULT_LIMIT, time_limit: float | None = None) -> Routes:
    """At most `limit` routes. With `time_limit`, in seconds, those found by then."""
    return run_job(partial(_list_routes, book, strict, limit), Routes((), False), time_limit)


def _list_routes(book: Book, strict: bool, limit: int) -> Iterator[Routes | More]:
    game = Game.to_win(book)
    walks: list[Walk] = []
    for path in each_route(Finder.of_wins(game, strict=strict)):
        if len(walks) >= limit:
            return
        walks += map(game.walk, replayed(game, path))
        yield More("routes", walks[-1])
        report(ngettext("{count} route so far", "{count} routes so far", len(walks)).format(count=len(walks)))
    yield Routes(tuple(walks), True)


def each_route(finder: Finder) -> Iterator[Path]:
    """Where nothing changes and nothing is free, the routes are the simple paths, which are much quicker to list."""
    if finder.zones.is_crowded:
        return _minimal_sets(finder)
    changeless = not finder.abstraction.variables.each and not finder.game.counters
    roomless = all(rule.head == GOAL for rule in finder.zones.horn.by_passage.get(FREE, ()))
    return simple_paths(finder.abstraction) if changeless and roomless else _minimal_sets(finder)


def _minimal_sets(finder: Finder) -> Iterator[Path]:
    if first := finder.find():
        known = [finder.shrink(first)]
        yield known[0]
        while not (yield from _further_routes(finder, known)):
            pass


def _further_routes(finder: Finder, known: list[Path]) -> Generator[Path, None, bool]:
    """Adds to `known`, and returns whether the list is complete. It is not if the finder has moved to a larger core,
    with passages that the map lacks."""
    from pysat.solvers import Solver

    core = finder.core
    trace = finder.passages(known[0])
    # Passages that every walk needs stay open, and get no variable.
    optional = sorted(finder.all_passages().difference(trace) | set(finder.spare_passages(trace)))
    variables = {passage: index + 1 for index, passage in enumerate(optional)}

    def not_again(path: Path) -> list[int]:
        return [-variables[passage] for passage in finder.passages(path) if passage in variables]

    clauses = list(map(not_again, known))
    with Solver(name="minisat22") as unexplored:
        while all(clauses):
            unexplored.append_formula(clauses)
            unexplored.set_phases(list(variables.values()))
            if not unexplored.solve():
                break
            found = finder.find_or_cut(closing({optional[-each - 1] for each in unexplored.get_model() if each < 0}))
            found = finder.shrink(found) if isinstance(found, list) else found
            if finder.core is not core:
                return False
            if isinstance(found, list):
                known.append(found)
                yield found
                clauses = [not_again(found)]
            else:
                clauses = [[variables[passage] for passage in found if passage in variables]]
    return True
