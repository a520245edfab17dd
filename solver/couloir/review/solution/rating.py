"""`rate`: how much a book asks of its reader, spread by spread. docs/authors/walkthrough.md gives the formula.

The weights are a judgement, and have not been tested on people.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import median
from typing import Literal, NamedTuple

from couloir.base.book import Book, Walk, spread_of
from couloir.base.graphs import grouped
from couloir.explain.explainer import Explainer
from couloir.game.game import Path
from couloir.review.solution.idle import IdleRule, idle_rules
from couloir.review.solution.reader import Reader
from couloir.review.solution.steps import Load, Step
from couloir.review.solution.walkthrough import solved, steps_of
from couloir.solve.decision import Verdict

Level = Literal["easy", "medium", "hard"]

MEDIUM_FROM = 35.0
HARD_FROM = 60.0

_PLAIN_CELLS = 98  # a score is points for this many cells: a spread of 7 by 7
_FEWEST_CELLS = 50  # a smaller spread counts as this many, lest a step or two make it hard
_DULL_SHARE, _DULL_FLOOR = 0.4, 3.0
_SPIKE_RATIO, _SPIKE_MARGIN = 2.0, 10.0


class Spread(NamedTuple):
    """`parts` splits the score by what it comes from. A spread that the route never enters is not `visited`."""

    pages: tuple[int, ...]
    score: float
    visited: bool
    steps: int
    parts: dict[str, float]


class Tally(NamedTuple):
    traps: int = 0  # cells beside the route that look open and are refused
    bluffs: int = 0  # cells of the route that look deadly, or take some thought
    trails: int = 0  # false trails
    decoys: int = 0  # weapons, Bridges and the like on false trails
    returns: int = 0  # moves of the walk that go back to an earlier spread


@dataclass(frozen=True)
class Rating:
    """A book that is not unique has only a `verdict`."""

    verdict: Verdict
    score: float | None = None
    level: Level | None = None
    spreads: tuple[Spread, ...] = ()
    dull: tuple[tuple[int, ...], ...] = ()  # the pages of each dull stretch
    spikes: tuple[tuple[int, ...], ...] = ()  # the pages of each spike
    idle_rules: tuple[IdleRule, ...] = ()
    tally: Tally = field(default_factory=Tally)
    steps: tuple[Step, ...] = ()


def rate(book: Book, *, strict: bool = False) -> Rating:
    """Score the book's one route. A limit raises LimitReached."""
    explainer, verdict, path = solved(book, strict)
    return rate_walk(explainer, path) if verdict == "unique" else Rating(verdict)


def rate_walk(book: Book | Explainer, path: Path) -> Rating:
    """The same for a winning walk that is known to be the only route. A `Book` is ground again, with its causes."""
    reader = Reader(book, path)
    steps, walk = steps_of(reader), reader.game.walk(path)
    spreads = tuple(_spreads(reader.game.book, walk, steps))
    visited = [spread for spread in spreads if spread.visited]
    score = round(sum(each.score * len(each.pages) for each in visited) / sum(len(each.pages) for each in visited), 1)
    kinds = Counter(step.kind for step in steps)
    tally = Tally(
        kinds["trap"],
        kinds["bluff"],
        kinds["trail"],
        len({cell for step in steps for cell in step.decoys}),
        sum(after.spread < before.spread for before, after in pairwise(walk)),
    )
    dull, spikes = tuple(dull_stretches(spreads)), tuple(spiking(spreads))
    return Rating("unique", score, level_of(score), spreads, dull, spikes, idle_rules(reader, steps), tally, steps)


def level_of(score: float) -> Level:
    return "hard" if score >= HARD_FROM else "medium" if score >= MEDIUM_FROM else "easy"


def _spreads(book: Book, walk: Walk, steps: Sequence[Step]) -> Iterator[Spread]:
    """A step counts where the walker stands."""
    efforts = grouped((step.at.spread, step.load.points) for step in steps)
    visited = {cell.spread for cell in walk}
    for number, group in groupby(book.page_numbers, spread_of):
        pages = tuple(group)
        scale = _PLAIN_CELLS / max(len(pages) * book.rows * book.columns, _FEWEST_CELLS)
        parts = {part: scale * sum(each[part] for each in efforts[number]) for part in Load().points}
        rounded = {part: round(points, 1) for part, points in parts.items()}
        yield Spread(pages, round(sum(parts.values()), 1), number in visited, len(efforts[number]), rounded)


def dull_stretches(spreads: Sequence[Spread]) -> Iterator[tuple[int, ...]]:
    """The pages of each run of spreads that ask far less than the book's others, or next to nothing."""
    least = max(_DULL_FLOOR, _DULL_SHARE * median(spread.score for spread in spreads if spread.visited))
    for dull, run in groupby(spreads, lambda spread: spread.visited and spread.score < least):
        if dull:
            yield tuple(page for spread in run for page in spread.pages)


def spiking(spreads: Sequence[Spread]) -> Iterator[tuple[int, ...]]:
    """The pages of each spread that asks far more than the two before it and the two after it."""
    visited = [spread for spread in spreads if spread.visited]
    for index, spread in enumerate(visited):
        if around := [*visited[max(0, index - 2) : index], *visited[index + 1 : index + 3]]:
            usual = median(each.score for each in around)
            if spread.score >= max(_SPIKE_RATIO * usual, usual + _SPIKE_MARGIN):
                yield spread.pages
