"""What a finished book must be, beyond unique: of its level by `rate`, and true to the author's tiles and rules.

A new book of some length must also meet its level's quotas, and beat the `readers`. Anything that a book lacks is a
miss, and `build` tries again until there is none.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from couloir.base.book import UNDECIDED_TILE, Book, Cell
from couloir.game.game import Game, Path
from couloir.generator.drafts.own_tiles import OwnTile, idle_tiles
from couloir.generator.large_features import SWITCHBACK_SIDE
from couloir.generator.layout import Lattice
from couloir.generator.named_rules import book_rules
from couloir.generator.other_readings import hinging_readings
from couloir.generator.readers import winning_readers
from couloir.generator.request import PATCH, Request
from couloir.review.solution.rating import HARD_FROM, MEDIUM_FROM, Rating, rate_walk
from couloir.rules.facts import printed_tiles

_SHORTEST_WITH_A_LEVEL = 4  # pages
_SHORTEST_WITH_QUOTAS = 12
_LEAST_CLIMB = {"easy": 1.3, "medium": 1.0, "hard": 1.2}  # the score of a book's last third, over that of its first
_MOST_EASY_TRAPS, _FEWEST_HARD_TRAPS = 2.25, 4.5  # for each patch
# A hard book has a decoy and a return for every 6 pages, up to 4 of each; and beyond that, for every 9.
_PAGES_FOR_ONE, _MOST_AT_THAT_RATE, _PAGES_FOR_ONE_MORE = 6, 4, 9

# The score to steer for after a miss.
_AIMS = {"easy": 0.7 * MEDIUM_FROM, "medium": (MEDIUM_FROM + HARD_FROM) / 2, "hard": 1.15 * HARD_FROM}


class Miss(NamedTuple):
    kind: Literal["level", "climb", "traps", "decoys", "returns", "reader"]
    found: float = 0
    wanted: float = 0


@dataclass(frozen=True)
class Generation:
    """A book that `generate` made, with its `rating`, and with whatever it falls short of."""

    book: Book
    rating: Rating
    difficulty: str  # that was asked for
    idle_tiles: tuple[Cell, ...] = ()  # of the author's, those that do not matter
    idle_rules: tuple[str, ...] = ()  # the house rules that decide nothing
    lost_traps: tuple[Cell, ...] = ()  # the draft's `trap:` lines that could not be made true, and are left out
    misses: tuple[Miss, ...] = ()
    hinging_readings: tuple[str, ...] = ()  # those that the request does not set, and that change the route


def judged(
    book: Book, path: Path, request: Request, grid: Lattice, own: Sequence[OwnTile], used: Collection[str]
) -> Generation:
    """`path` is the book's one route, and `used` the house rules that were seen to decide something."""
    rating = rate_walk(book, path)
    idle_rules = [name for name, rule in request.rules.items() if rule.house and name not in used]
    misses = _misses(book, rating, request, grid)
    lost = tuple(cell for cell in request.draft.traps if cell not in book.traps)
    idle = tuple(cell for cell in idle_tiles(book, path, own) if cell not in lost)
    hinging = tuple(hinging_readings(book, path))
    return Generation(book, rating, request.difficulty.name, idle, tuple(idle_rules), lost, tuple(misses), hinging)


def is_free_hand(request: Request) -> bool:
    """Whether nothing keeps the generator from the level: the pages are blank and roomy, and all the rules are in."""
    has_all = book_rules().keys() <= request.rules.keys() and not request.draft.house_rules and not request.seam
    return has_all and not request.gradual and _has_room(request.draft, _SHORTEST_WITH_A_LEVEL)


def _has_room(draft: Book, pages: int) -> bool:
    is_open = not draft.route and not draft.rooms and set(printed_tiles(draft)) == {UNDECIDED_TILE}
    return is_open and len(draft.pages) >= pages and min(draft.rows, draft.columns) >= SWITCHBACK_SIDE


def _misses(book: Book, rating: Rating, request: Request, grid: Lattice) -> Iterator[Miss]:
    level, tally = request.difficulty.name, rating.tally
    if rating.level != level:
        yield Miss("level", rating.score or 0, _AIMS[level])
    if not _has_room(request.draft, _SHORTEST_WITH_QUOTAS):
        return
    patches, pages = grid.strip.size / PATCH, len(book.pages)
    if level == "easy" and tally.traps > (most := int(_MOST_EASY_TRAPS * patches)):
        yield Miss("traps", tally.traps, most)
    scores = [spread.score for spread in rating.spreads]
    first, last = sum(scores[: len(scores) // 3]), sum(scores[-(len(scores) // 3) :])
    if last < _LEAST_CLIMB[level] * first:
        yield Miss("climb", last, _LEAST_CLIMB[level] * first)
    elif max(scores[2:]) < max(scores[:2]):
        yield Miss("climb", max(scores[2:]), max(scores[:2]))
    if level == "hard":
        fewest = max(min(pages // _PAGES_FOR_ONE, _MOST_AT_THAT_RATE), pages // _PAGES_FOR_ONE_MORE)
        quotas = (
            Miss("traps", tally.traps, 2 * int(_FEWEST_HARD_TRAPS * patches / 2)),
            Miss("decoys", tally.decoys, fewest),
            Miss("returns", tally.returns, fewest),
        )
        yield from (quota for quota in quotas if quota.found < quota.wanted)
    if winners := winning_readers(Game(book), grid):
        yield Miss("reader", len(winners))


def correction(made: Generation) -> float:
    """How many times as much there should be to work out in the next attempt."""
    for miss in made.misses:
        if miss.kind in ("level", "traps"):
            aim = miss.wanted * (1 if miss.kind == "level" else 1.1 if miss.found < miss.wanted else 0.85)
            return min(2.0, max(0.4, float((aim / max(1, miss.found)) ** 1.5)))
    return 1
