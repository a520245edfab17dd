"""Deciding whether a book has no route, one, or several."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from couloir.encoders import DEFAULT_ENCODING, DEFAULT_SOLVERS, Encoding, Solvers, encoder
from couloir.encoders.query import Effort, Query
from couloir.game.game import Game, Path
from couloir.game.views import View
from couloir.i18n import _
from couloir.limits import report
from couloir.search.finder import Finder, keeping
from couloir.search.horn import Price

_CONFLICTS = 3000  # for each unit of room

Verdict = Literal["unique", "several", "none", "undecided"]


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    paths: tuple[Path, ...]  # replayed, and each with a different route as its trace
    efforts: tuple[Effort, ...]  # one for each time that the encoding was asked
    minimal: bool = True  # False for "several" if the walks hold two routes, but may also hold detours


def decide(
    finder: Finder,
    path: Path | None = None,
    *,
    encoding: Encoding = DEFAULT_ENCODING,
    solvers: Solvers = DEFAULT_SOLVERS,
    insist: bool = False,
) -> Decision:
    """`path` is a winning walk, if one is known. If its trace is a route, it is the first of the walks returned.

    The book is unique, with route T, exactly when every winning walk uses all of T. The encoding looks for one that
    does not. What it finds is made real or refuted, and is then either a shorter trace or a second route.

    A crowded book has no small abstraction to encode. Unless `insist`, the default encoding then gives way to the
    finder's direct search.
    """
    ask = encoder(encoding, solvers)
    if not insist and not finder.game.counters and not isinstance(finder.game, View):
        finder.second_opinion = partial(_ask_the_whole_game, finder)
    report(_("looking for a winning walk"))
    path = path or finder.find()
    if path is None:
        return Decision("none", (), ())
    efforts = []
    while trace := tuple(finder.passages(path)):
        report(_("looking for a second route"))
        if not insist and encoding == DEFAULT_ENCODING and finder.is_crowded:
            return replayed(finder.game, _decide_directly(finder, path))
        reply = ask(Query(finder.abstraction, trace, solvers))
        efforts.append(reply.effort)
        if not reply.left_out:
            break
        rounds = finder.rounds
        other = finder.bypass(trace, min(reply.left_out))
        if other is None:
            assert finder.rounds > rounds, "the encoding found a walk that the abstraction does not have"
            continue
        other = finder.shrink(other)
        if not set(finder.passages(other)) < set(trace):
            return replayed(finder.game, Decision("several", (finder.shrink(path), other), tuple(efforts)))
        path = other
    return replayed(finder.game, Decision("unique", (path,), tuple(efforts)))


def _ask_the_whole_game(finder: Finder, price: Price, room: int) -> Path | None:
    """Where weapons spoil one another, a solver that learns from its conflicts does better than any search over
    states. It reads the ground rules, so it knows nothing of views, and it is poor at counting."""
    from couloir.encoders.unrolling import WholeGame

    whole = WholeGame(finder.game, strict=finder.strict, conflicts=room * _CONFLICTS)
    return whole.find(within=[passage for passage in finder.all_passages() if price(passage) is not None])


def _decide_directly(finder: Finder, path: Path) -> Decision:
    """Showing that a walk has no detour can be far harder than the verdict, which does not wait for it.

    If no walk wins inside both of two traces, then each holds a route that the other does not.
    """
    while other := finder.bypass(trace := finder.passages(path)):
        other, is_route = finder.trim(other)
        others = set(finder.passages(other))
        if others.issubset(trace):
            path = other
        elif not is_route and (inner := finder.find(keeping(others.intersection(trace)))):
            path = inner
        else:
            path, is_route_too = finder.trim(path)
            return Decision("several", (path, other), (), minimal=is_route and is_route_too)
    return Decision("unique", (path,), ())


def replayed(game: Game, decision: Decision) -> Decision:
    """The decision, once each of its walks has been seen to win."""
    if not all(map(game.wins, decision.paths)):
        raise AssertionError("a walk that was about to be reported does not win")
    return decision
