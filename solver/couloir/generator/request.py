"""What is asked for: the draft to fill, the rules to use, and how hard the book should be."""

from collections.abc import Iterable
from dataclasses import dataclass

from couloir.book import UNDECIDED_TILE, Book
from couloir.errors import InputError
from couloir.formats import bounds
from couloir.generator.palette import RULES, rules_named
from couloir.i18n import _
from couloir.words import suggestion

FIRST_PAGE = 2
PATCH = 49  # cells. Amounts are given for a patch, which is one page of the usual size.


@dataclass(frozen=True)
class Difficulty:
    level: int  # of the subtlest recipes in use
    winding: float  # the share of the cells that the route should take
    weapons: float  # obstacles that need a weapon, for each patch
    trails: int  # tries at a false trail, for each patch and round
    depth: int  # the most cells in a false trail
    recipes: float  # scales how many bluffs and lures a spread may hold
    across_pages: float  # how often a recipe is made to cross from one page to the next


DIFFICULTIES = {
    "easy": Difficulty(level=1, winding=0.22, weapons=0.2, trails=1, depth=5, recipes=0.5, across_pages=0.15),
    "medium": Difficulty(level=2, winding=0.27, weapons=0.3, trails=2, depth=14, recipes=1, across_pages=0.7),
    "hard": Difficulty(level=3, winding=0.3, weapons=0.45, trails=3, depth=30, recipes=1.5, across_pages=1),
}


@dataclass(frozen=True)
class Request:
    draft: Book
    difficulty: Difficulty
    rules: tuple[str, ...]  # that may be used
    demanded: tuple[str, ...]  # that must be
    gradual: bool


class AttemptFailed(Exception):
    """An attempt failed, and uses up `cost` of those allowed. The message is what the user hears if it was the last."""

    def __init__(self, message: str, cost: int = 1) -> None:
        super().__init__(message)
        self.cost = cost


def is_blank(draft: Book) -> bool:
    has_tiles = any(tile != UNDECIDED_TILE for page in draft.pages for row in page for tile in row)
    return not (has_tiles or draft.route or draft.required or draft.house_rules or draft.rooms)


def blank_draft(pages: int, rows: int, columns: int) -> Book:
    if min(pages, rows, columns) < 1 or pages * rows * columns < 2:
        raise InputError(_("a book needs at least one page, and two cells for its Entrance and its Exit"))
    for bound, amount in ((bounds.PAGES, pages), (bounds.ROWS, rows), (bounds.COLUMNS, columns)):
        bound.check(amount)
    bounds.CELLS.check(pages * rows * columns)
    return Book(FIRST_PAGE, (((UNDECIDED_TILE,) * columns,) * rows,) * pages)


def request_for(
    draft: Book, difficulty: str, rules: Iterable[str] | None, without: Iterable[str], gradual: bool
) -> Request:
    if difficulty not in DIFFICULTIES:
        message = _("unknown difficulty {word!r}").format(word=difficulty[:40])
        raise InputError(message + suggestion(difficulty, DIFFICULTIES))
    demanded, left_out = rules_named(rules or ()), rules_named(without)
    if both := [name for name in demanded if name in left_out]:
        raise InputError(_("both asked for and left out: {rules}; choose one").format(rules=", ".join(both)))
    chosen = [name for name, rule in RULES.items() if rules is None or rule.basic or name in demanded]
    allowed = tuple(name for name in chosen if name not in left_out)
    return Request(draft, DIFFICULTIES[difficulty], allowed, tuple(demanded), gradual)
