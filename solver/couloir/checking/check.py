"""`check`: the verdict, with what it means for the author's `route:`, `require:` and `trap:` lines."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal

from couloir.base.book import Book, Cell, Walk
from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.base.limits import SoFar, reporter, run_limited
from couloir.base.showing import Pictured, short_repr
from couloir.checking.forks import Fork, forks
from couloir.checking.requirements import Erasures, promised_tiles_removable
from couloir.checking.shortfall import Shortfall, describe, furthest, running_out, shortfalls
from couloir.explain.explanation import RouteFault
from couloir.game.game import Game, Path
from couloir.solve.decision import Decision, Verdict, decide
from couloir.solve.encoders import DEFAULT_BACKEND, DEFAULT_ENCODING, DEFAULT_SOLVERS, Encoding, Solvers, is_whole_game
from couloir.solve.search.finder import Finder
from couloir.solve.search.walk_gaps import spell_out

Intended = Literal["illegal", "detour", "one-of-several", "confirmed"]


@dataclass(frozen=True)
class Check(Pictured):
    """What `check` returns: the verdict, and whether the book's lines hold. It is true only if it is `ok`."""

    verdict: Verdict
    routes: tuple[Walk, ...] = ()  # one for "unique" and two for "several", each replayed
    intended: Intended | None = None  # None without a `route:` line, and when undecided
    broken_requirements: tuple[Cell, ...] = ()  # required tiles without which a walk still wins
    furthest: Walk = ()  # for "none" with no shortfall: the walk that was found to get nearest the Exit
    shortfalls: tuple[Shortfall, ...] = ()  # for "none": the budgets that are too small
    reason: str = ""  # for "undecided", the limit; for "none", what runs out; for "several", any doubt on the walks
    forks: tuple[Fork, ...] = ()  # for "several": where the two routes part
    detours: tuple[Fork, ...] = ()  # for a "detour": each `first` is a stretch that the author's walk can do without
    route_faults: tuple[RouteFault, ...] = ()  # for an "illegal" route, if `explain` asked for them
    broken_traps: tuple[Cell, ...] = ()  # for "unique": trap tiles without which no walk skips any of the route

    __repr__ = short_repr

    @property
    def ok(self) -> bool:
        """The book is unique, and its `route:`, `require:` and `trap:` lines are true."""
        broken = self.broken_requirements or self.broken_traps
        return self.verdict == "unique" and self.intended in (None, "confirmed") and not broken


def check(
    book: Book,
    *,
    strict: bool = False,
    time_limit: float | None = None,
    encoding: Encoding = DEFAULT_ENCODING,
    backend: str = DEFAULT_BACKEND,
    clingo_options: Sequence[str] = (),
    explain: bool = False,
) -> Check:
    """Decide the book. With `time_limit`, in seconds, the work runs in a process that can be stopped.

    `explain` also looks for the faults of an illegal route, which grounds the book a second time.
    """
    so_far = SoFar(Check("undecided"))
    try:
        if time_limit is not None:
            work = partial(check, book, strict=strict, encoding=encoding, backend=backend, explain=explain)
            return run_limited(partial(work, clingo_options=clingo_options), seconds=time_limit, so_far=so_far)
        solvers = Solvers(backend, tuple(clingo_options))
        game = Game.to_win(book, promised_tiles_removable(book))
        result = check_game(game, strict=strict, encoding=encoding, solvers=solvers)
        return with_route_faults(book, result) if explain else result
    except LimitReached as limit:
        return cut_short(str(limit), so_far.result)


def cut_short(reason: str, so_far: Check) -> Check:
    """The result when a limit strikes: a "no" that was already certain, or else "undecided"."""
    return replace(so_far, reason=reason) if so_far.verdict == "undecided" else so_far


def check_game(
    game: Game, *, strict: bool = False, encoding: Encoding = DEFAULT_ENCODING, solvers: Solvers = DEFAULT_SOLVERS
) -> Check:
    """`check` for a caller that goes on to use the game. A limit raises LimitReached."""
    return _checked(game, strict, cache(partial(Finder.of_wins, game, strict=strict)), encoding, solvers)


def check_with(finder: Finder, *, encoding: Encoding = DEFAULT_ENCODING, solvers: Solvers = DEFAULT_SOLVERS) -> Check:
    """The same for a finder of winning walks, which is left with the precision that the verdict needed."""
    return _checked(finder.game, finder.strict, lambda: finder, encoding, solvers)


def _checked(game: Game, strict: bool, finder: Callable[[], Finder], encoding: Encoding, solvers: Solvers) -> Check:
    """The finder is built on demand, since the whole game is decided without one."""
    send = reporter(Check)
    meant = intended_path(game)
    if is_whole_game(encoding):
        from couloir.solve.whole_game import decide_whole

        decision = decide_whole(game, meant, strict=strict, encoding=str(encoding), solvers=solvers)
    else:
        decision = decide(finder(), meant, encoding=encoding, solvers=solvers)
    result = Check(decision.verdict, tuple(map(game.walk, decision.paths)), _intended(game, strict, meant, decision))
    if not decision.minimal:
        result = replace(result, reason=_("each of the two walks holds a route of its own, but perhaps a detour too"))
    if not result.ok:
        send(result)  # A "no" is certain, and stands even if a limit strikes among the details below.
    is_free = game.frees(strict)
    if result.verdict == "several":
        result = replace(result, forks=tuple(forks(result.routes[0], result.routes[1], is_free)))
    if meant and result.intended == "detour":
        extra = forks(game.walk(meant), result.routes[0], is_free)
        result = replace(result, detours=tuple(fork for fork in extra if fork.first))
    if result.verdict == "none":
        with suppress(LimitReached):
            short = shortfalls(finder())
            reason = _("; ").join(describe(each, game.rulebook) for each in short) or running_out(game)
            result = replace(result, shortfalls=short, reason=reason)
            result = replace(result, furthest=() if result.shortfalls else game.walk(furthest(game)))
    book = game.book
    traps = book.traps if result.verdict == "unique" else ()  # Any other book has no one route to guard.
    erasures = Erasures(book, (*book.required, *traps), game, decision.paths[0] if decision.paths else None)
    result = replace(result, broken_requirements=tuple(erasures.needless(book.required)))
    if not traps:
        return result
    if result.broken_requirements:
        send(result)
    route = decision.paths[0]
    return replace(result, broken_traps=tuple(erasures.idle(traps, route, sorted(game.trace(route, strict)))))


def with_route_faults(book: Book, result: Check) -> Check:
    """The result with the faults of an illegal route, or as it was if a limit strikes."""
    if result.intended == "illegal":
        with suppress(LimitReached):
            return replace(result, route_faults=faults_of_route(book))
    return result


def faults_of_route(book: Book) -> tuple[RouteFault, ...]:
    # A check that explains nothing does not pay for loading these.
    from couloir.explain.explainer import Explainer
    from couloir.explain.faults import route_faults
    from couloir.solve.search.obstacles import ways_through

    return route_faults(Explainer(book), way_through=ways_through(book))


def intended_path(game: Game) -> Path | None:
    """The author's walk, if the book has one and it wins."""
    path, unreached = spell_out(game, game.book.route)
    return path if unreached is None and game.wins(path) else None


def _intended(game: Game, strict: bool, meant: Path | None, decision: Decision) -> Intended | None:
    if meant is None:
        return "illegal" if game.book.route else None
    if game.trace(meant, strict) != game.trace(decision.paths[0], strict):
        return "detour"
    if not decision.minimal:
        return None
    return "confirmed" if decision.verdict == "unique" else "one-of-several"
