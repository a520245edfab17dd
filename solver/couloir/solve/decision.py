"""Deciding whether a book has no route, one, or several."""

from dataclasses import dataclass
from typing import Literal

from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.game import Game, Path
from couloir.solve.encoders import DEFAULT_ENCODING, DEFAULT_SOLVERS, Encoding, Solvers, encoder
from couloir.solve.encoders.query import Effort, Query
from couloir.solve.search.finder import Finder
from couloir.solve.search.prices import keeping
from couloir.solve.search.short_cuts import short_cut_near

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
    finder's other engines. There, showing that a walk has no detour can be far harder than the verdict, which does not
    wait for it: if no walk wins inside both of two traces, then each holds a route that the other does not.
    In a wide book, a second walk is first looked for beside the first, which needs no abstraction.
    """
    ask = encoder(encoding, solvers)
    report(_("looking for a winning walk"))
    path = path or finder.first_walk()
    if path is None:
        return Decision("none", (), ())
    efforts: list[Effort] = []
    may_skip_encoding = not insist and encoding == DEFAULT_ENCODING
    looks_nearby = may_skip_encoding and solvers == DEFAULT_SOLVERS and finder.is_wide

    def bypass(trace: tuple[int, ...]) -> Path | None:
        report(_("looking for a second route"))
        while not (may_skip_encoding and finder.zones.is_crowded):
            reply, rounds = ask(Query(finder.abstraction, trace, solvers)), finder.zones.rounds
            efforts.append(reply.effort)
            if not reply.left_out:
                return None
            if other := finder.bypass(trace, min(reply.left_out)):
                return other
            assert finder.zones.rounds > rounds, "the encoding found a walk that the abstraction does not have"
        return finder.bypass(trace)

    while trace := tuple(finder.passages(path)):
        other = (looks_nearby and _other_way_nearby(finder.game, path, trace)) or bypass(trace)
        if not other:
            break
        # What is left to ask lies inside the two traces, which are a small part of a wide book.
        inside = finder.within(path, other) if looks_nearby else finder
        other, is_route = inside.trim(other)
        others = set(finder.passages(other))
        if others.issubset(trace):
            path = other
        elif not is_route and (inner := inside.find(keeping(others.intersection(trace)))):
            path = inner
        else:
            path, is_route_too = inside.trim(path)
            paths = replayed(finder.game, path, other)
            return Decision("several", paths, tuple(efforts), minimal=is_route and is_route_too)
    return Decision("unique", replayed(finder.game, path), tuple(efforts))


def _other_way_nearby(game: Game, path: Path, trace: tuple[int, ...]) -> Path | None:
    """The walk with one short stretch replaced. The end is tried first, since least can be spoilt by a change there."""
    ways = (short_cut_near(game, game.opening, path, trace, cell) for cell in (path[-1], path[len(path) // 2], path[0]))
    return next(filter(None, ways), None)


def replayed(game: Game, *paths: Path) -> tuple[Path, ...]:
    """The walks, once each has been seen to win."""
    if not all(map(game.wins, paths)):
        raise AssertionError("a walk that was about to be reported does not win")
    return paths
