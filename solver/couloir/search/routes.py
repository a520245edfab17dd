"""Listing the routes: the minimal sets of passages through which a walk wins.

A SAT solver keeps the map of what is unexplored, as in MARCO (Liffiton, Previti, Malik and Marques-Silva, 2016). It
proposes which passages to close, so that no known route is left whole. Either a walk wins, and shrinks to a new route;
or a cut is learnt, of which every route needs a passage. An unlisted route satisfies all those clauses, so when the
solver has nothing left to propose the list is complete.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from couloir.book import Book, Walk
from couloir.errors import LimitReached
from couloir.game.game import FREE, Game, Path
from couloir.i18n import ngettext
from couloir.limits import report, run_limited
from couloir.search.finder import Finder, closing
from couloir.search.horn import GOAL
from couloir.search.simple_paths import simple_paths

DEFAULT_LIMIT = 10_000


@dataclass(frozen=True)
class Routes:
    routes: tuple[Walk, ...]  # one winning walk for each route
    complete: bool  # whether that is all of them
    reason: str = ""  # the limit on time or size that ended the search, if one did


def routes(book: Book, *, strict: bool = False, limit: int = DEFAULT_LIMIT, time_limit: float | None = None) -> Routes:
    """At most `limit` routes. With `time_limit`, in seconds, those found by then."""
    news: list[object] = []
    try:
        if time_limit is not None:
            work = partial(routes, book, strict=strict, limit=limit)
            return run_limited(work, seconds=time_limit, on_news=news.append)
        game = Game.to_win(book)
        for path in each_route(Finder.of_wins(game, strict=strict)):
            if len(news) >= limit:
                return found_so_far("", news)
            if not game.wins(path):
                raise AssertionError("a walk that was about to be reported does not win")
            news.append(game.walk(path))
            report(news[-1])
            report(ngettext("{count} route so far", "{count} routes so far", len(news)).format(count=len(news)))
    except LimitReached as stop:
        return found_so_far(str(stop), news)
    return replace(found_so_far("", news), complete=True)


def found_so_far(reason: str, news: list[object]) -> Routes:
    return Routes(tuple(each for each in news if isinstance(each, tuple)), False, reason)


def each_route(finder: Finder) -> Iterator[Path]:
    """Where nothing changes and nothing is free, the routes are the simple paths, which are much quicker to list."""
    changeless = not finder.abstraction.variables.each and not finder.game.counters
    roomless = all(rule.head == GOAL for rule in finder.horn.by_passage.get(FREE, ()))
    return simple_paths(finder.abstraction) if changeless and roomless else _minimal_sets(finder)


def _minimal_sets(finder: Finder) -> Iterator[Path]:
    from pysat.solvers import Solver

    first = finder.find()
    if first is None:
        return
    trace = finder.passages(first)
    optional = sorted(finder.horn.by_passage.keys() - {FREE, *trace} | set(finder.spare_passages(trace)))
    # Passages that every walk needs stay open, and get no variable.
    variables = {passage: index + 1 for index, passage in enumerate(optional)}
    found: Path | frozenset[int] = first
    with Solver(name="minisat22") as unexplored:
        while True:
            if isinstance(found, list):
                found = finder.shrink(found)
                yield found
                clause = [-variables[passage] for passage in finder.passages(found) if passage in variables]
            else:
                clause = [variables[passage] for passage in found if passage in variables]
            if not clause:
                return
            unexplored.add_clause(clause)
            unexplored.set_phases(list(variables.values()))
            if not unexplored.solve():
                return
            found = finder.find_or_cut(closing({optional[-each - 1] for each in unexplored.get_model() if each < 0}))
