"""`readings`: what changes when one disputed reading takes another value, all the others staying as the book has them.

Two values agree when they give the same set of routes, each taken as its set of passages. Most readings do
not touch a given book, which equal signatures of the moves show with no search. For a book that is not unique,
reading_sets.py then changes several at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import Literal

from couloir.base.book import Book, Cell, Walk
from couloir.base.i18n import _
from couloir.base.limits import report, run_job
from couloir.checking.check import intended_path
from couloir.checking.routes import each_route
from couloir.game.game import Game, Path
from couloir.review.differences import Difference, ReadingComparison
from couloir.review.lint_rules import LintRules, lint_game
from couloir.review.move_signature import signature
from couloir.review.reading_sets import Changes, Choices, smallest_sets
from couloir.solve.decision import Decision, Verdict, decide
from couloir.solve.search.finder import Finder
from couloir.solve.search.prices import keeping

MOST_ROUTES = 100  # of each value, when both have several


@dataclass(frozen=True)
class Alternative:
    """One reading, with a value other than the book's."""

    name: str
    value: str  # the book's
    other: str
    meaning: str  # of the other value, in a sentence
    verdict: Verdict | Literal["not-a-book"]  # with the other value
    sensitive: bool | None  # None if both have too many routes to compare, and those compared agree
    cells: tuple[Difference, ...] = ()
    moves: tuple[tuple[Cell, Cell], ...] = ()  # of the two walks below, those that one of the values refuses
    lost_route: Walk = ()  # along a route that only the book's value has
    new_route: Walk = ()  # along a route that only the other value has
    flaws: tuple[str, ...] = ()  # for "not-a-book"


@dataclass(frozen=True)
class Readings:
    """What `readings` returns. Each of `unique_under` can be handed to `Book.with_readings`."""

    verdict: Verdict  # with the book's own values
    alternatives: tuple[Alternative, ...]
    reason: str = ""  # the limit that left something undecided, if one did
    unique_under: tuple[Mapping[str, str], ...] = ()  # the smallest sets of changes that make the book unique
    tried_up_to: int = 0  # no set of this many changes or fewer has been missed
    complete: bool = False  # `unique_under` has all the smallest sets, or there is none, or none is needed

    @property
    def sensitive(self) -> tuple[str, ...]:
        """The readings whose other value is known to change the verdict or the routes."""
        return tuple(dict.fromkeys(each.name for each in self.alternatives if each.sensitive))


def readings(book: Book, *, time_limit: float | None = None) -> Readings:
    """Try each reading the other way; and, if the book is not unique, find the fewest changes that make it so.

    With `time_limit`, in seconds, the result holds what was found by then.
    """
    return run_job(partial(_findings, book), Readings("undecided", ()), time_limit)


class _Interpretation:
    """The book under one choice of values."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def signature(self) -> object:
        return signature(self.game)

    @cached_property
    def finder(self) -> Finder:
        return Finder.of_wins(self.game)

    @cached_property
    def decision(self) -> Decision:
        return decide(self.finder, intended_path(self.game))

    @cached_property
    def routes(self) -> list[Path]:
        """One more than MOST_ROUTES, if there are so many."""
        if self.decision.verdict != "several":
            return list(self.decision.paths)
        return list(islice(each_route(self.finder), MOST_ROUTES + 1))

    def has_route(self, trace: frozenset[int]) -> bool:
        if self.decision.verdict != "several":
            return any(self.game.trace(path) == trace for path in self.decision.paths)
        path = self.finder.find(keeping(trace))
        return path is not None and self.game.trace(self.finder.shrink(path)) == trace

    def first_missing(self, paths: Sequence[Path], game: Game) -> Path:
        """The first of another game's routes that is not a route here; empty if all are."""
        return next((path for path in paths if not self.has_route(game.trace(path))), [])


def _findings(book: Book) -> Iterator[Readings]:
    rules = LintRules(book)
    own = _Interpretation(rules.game)
    found = Readings(own.decision.verdict, (), complete=own.decision.verdict == "unique")
    yield found
    choices = Choices(book)
    for name, other in choices.others:
        each = Alternative(name, choices.values[name], other, rules.meaning(name, other), found.verdict, False)
        if name not in choices.unread:
            game = lint_game(choices.changed(((name, other),)), lenient=True)
            report(_("trying the reading {name}={value}").format(name=name, value=other))
            each = _compared(own, _Interpretation(game), each)
        if each.verdict == "unique" != found.verdict:
            found = replace(found, unique_under=(*found.unique_under, {name: other}))
        yield (found := replace(found, alternatives=(*found.alternatives, each)))
    if any(each.sensitive is None for each in found.alternatives):
        reason = _("only the first {most} routes of each value were compared").format(most=MOST_ROUTES)
        yield (found := replace(found, reason=reason))
    if found.unique_under:
        yield replace(found, tried_up_to=1, complete=True)
    elif found.verdict != "unique":
        yield from _with_sets(found, choices)


def _with_sets(found: Readings, choices: Choices) -> Iterator[Readings]:
    verdicts: dict[Changes, str] = {((each.name, each.other),): each.verdict for each in found.alternatives}
    for sets, size, complete, reason in smallest_sets(choices, verdicts):
        found = replace(found, unique_under=tuple(map(dict, sets)), tried_up_to=size, complete=complete)
        yield replace(found, reason=reason or found.reason)


def _compared(own: _Interpretation, other: _Interpretation, unchanged: Alternative) -> Alternative:
    game = own.game
    comparison = ReadingComparison(game, other.game)
    cells = {each.cell: each for each in comparison.differences(next(iter(own.decision.paths), [game.entrance]))}
    result = replace(unchanged, cells=tuple(cells[cell] for cell in sorted(cells)))
    if other.game.flaws:
        flaws = tuple(problem.message for problem in other.game.flaws.values())
        return replace(result, verdict="not-a-book", sensitive=True, flaws=flaws)
    if own.signature == other.signature:
        return result
    lost, new, sensitive = _unshared_routes(own, other)
    assert (not lost or game.wins(lost)) and (not new or other.game.wins(new))
    forward, backward = list(comparison.refusals(lost)), list(ReadingComparison(other.game, game).refusals(new))
    blamed = [each for refusal in forward for each in refusal.blamed]
    blamed += [_mirrored(each) for refusal in backward for each in refusal.blamed]
    for each in blamed:
        cells[each.cell] = replace(cells.get(each.cell, each), matters=True)
    moves = [(game.strip.cell(source), game.strip.cell(target)) for source, target, _cells in forward + backward]
    return replace(
        result,
        verdict=other.decision.verdict,
        sensitive=sensitive,
        cells=tuple(cells[cell] for cell in sorted(cells)),
        moves=tuple(dict.fromkeys(move for move in moves if move[0] != move[1])),
        lost_route=game.walk(lost),
        new_route=game.walk(new),
    )


def _mirrored(difference: Difference) -> Difference:
    return replace(difference, status=difference.other_status, other_status=difference.status)


def _unshared_routes(own: _Interpretation, other: _Interpretation) -> tuple[Path, Path, bool | None]:
    """A route that is lost, one that is new (either may be empty), and whether the sets of routes differ."""
    lost = other.first_missing(own.decision.paths, own.game)
    new = own.first_missing(other.decision.paths, other.game)
    if lost or new or own.decision.verdict != "several":
        return lost, new, bool(lost or new)
    ours, theirs = ({version.game.trace(path): path for path in version.routes} for version in (own, other))
    lost = other.first_missing([path for trace, path in ours.items() if trace not in theirs], own.game)
    new = own.first_missing([path for trace, path in theirs.items() if trace not in ours], other.game)
    if lost or new:
        return lost, new, True
    return [], [], False if max(len(ours), len(theirs)) <= MOST_ROUTES else None
