"""Deciding a book on the whole game, unrolled, with nothing from search/."""

from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.game import Game, Path
from couloir.solve.decision import Decision, Verdict, replayed
from couloir.solve.encoders import DEFAULT_SOLVERS, WHOLE_GAME_ASP, Solvers
from couloir.solve.encoders.unrolling import WholeGame


def decide_whole(
    game: Game,
    path: Path | None = None,
    *,
    strict: bool = False,
    encoding: str = WHOLE_GAME_ASP,
    solvers: Solvers = DEFAULT_SOLVERS,
    conflicts: int | None = None,
) -> Decision:
    """As `decide`: `path` is a winning walk, if one is known, and comes first if its trace is a route.

    A walk that leaves out a passage of the trace gives either a shorter trace or a second route. `conflicts` caps each
    call of the solver; past it LimitReached is raised.
    """
    solvers.check()
    whole = WholeGame(game, strict=strict, encoding=encoding, solvers=solvers, conflicts=conflicts)

    def decided(verdict: Verdict, *paths: Path) -> Decision:
        return Decision(verdict, replayed(game, *paths), tuple(whole.efforts))

    report(_("looking for a winning walk"))
    path = path or whole.find()
    if path is None:
        return decided("none")
    while (trace := game.trace(path, strict)) and (other := whole.find(one_of=trace)):
        if not game.trace(other, strict) < trace:
            other = whole.shrink(other)
        if not game.trace(other, strict) < trace:
            return decided("several", whole.shrink(path), other)
        path = other
    return decided("unique", path)
