"""Deciding a book on the whole game, unrolled. With our own program and solvers, the search has no part in it."""

from dataclasses import replace

from couloir.base.book import EMPTY
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.game import Game, Path
from couloir.solve.decision import Decision, Verdict, decide, replayed
from couloir.solve.encoders import WHOLE_GAME_ASP, WHOLE_GAME_SAT, file_of
from couloir.solve.encoders.own import blamed_on, failed_control, files_of
from couloir.solve.own_game import OwnGame
from couloir.solve.search.finder import Finder
from couloir.solve.solvers.backends import DEFAULT_SOLVERS, Solvers, processor_seconds
from couloir.solve.solvers.exchange import WrongAnswer
from couloir.solve.unrolling.asking import WholeGame, WholeGameBySat

_WAYS_ROUND = ([0, 1, 3], [0, 2, 3])  # a square of four cells


def decide_whole(
    game: Game,
    path: Path | None = None,
    *,
    strict: bool = False,
    encoding: str = WHOLE_GAME_ASP,
    solvers: Solvers = DEFAULT_SOLVERS,
) -> Decision:
    """As `decide`: `path` is a winning walk, if one is known, and comes first if its trace is a route."""
    solvers.check()
    file = file_of(encoding)
    own = files_of(file) if file else []

    def player(of_game: Game) -> WholeGame:
        if own:
            return OwnGame(own, of_game, strict=strict, solvers=solvers)
        return (WholeGameBySat if encoding == WHOLE_GAME_SAT else WholeGame)(of_game, strict=strict, solvers=solvers)

    whole = player(game)
    if solvers.are_ours and not own:
        return decide_by(whole, path)
    with blamed_on(encoding):
        decision = decide_by(whole, path)
        started = processor_seconds()
        _audit(decision, Finder.of_wins(game, strict=strict))
        # An answer of "no" may be right for no good reason. These two questions are answered by a walk.
        if path and player(game).find() is None:
            raise failed_control(encoding)
        if (square := _square(game)) and not _finds_both_ways(player(square)):
            raise failed_control(encoding)
    whole.audited_since(started)
    return replace(decision, efforts=tuple(whole.efforts))


def decide_by(whole: WholeGame, path: Path | None = None) -> Decision:
    """A walk that leaves out a passage of the trace gives either a shorter trace or a second route."""
    game, strict = whole.game, whole.strict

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


def _audit(decision: Decision, finder: Finder) -> None:
    """Each walk has been replayed, so only a "no" can be wrong. It would hide a walk, a route, or a detour."""
    has_detour = any(set(finder.passages(finder.shrink(path))) < set(finder.passages(path)) for path in decision.paths)
    if has_detour or (decision.verdict != "several" and decide(finder, *decision.paths).verdict != decision.verdict):
        raise WrongAnswer(_("the solver disagrees with couloir: it misses a walk"), False)


def _square(game: Game) -> Game | None:
    """Four cells under the same rules, unless those close one of the two ways from corner to corner."""
    entrance, way_out = map(game.book.tile, game.walk(game.ends))
    page = ((entrance, EMPTY), (EMPTY, way_out))
    square = Game(replace(game.book, pages=(page,), settings=(), rooms=(), local_rules=()), lenient=True)
    is_open = square.has_ends and not square.rooms and all(map(square.wins, _WAYS_ROUND))
    return square if is_open else None


def _finds_both_ways(whole: WholeGame) -> bool:
    return all(whole.find(one_of=whole.game.trace(path)) for path in _WAYS_ROUND)
