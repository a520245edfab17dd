"""What is asked for: the draft to fill, the rules to use, and how hard the book should be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from couloir.base.book import UNDECIDED_TILE, Book, Origin, blank, local_rules, spread_of
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import suggestion
from couloir.formats.renumbering import check_size
from couloir.generator.learning.lessons import Lessons, lessons_of
from couloir.generator.named_rules import NamedRule, rules_named, rules_of
from couloir.generator.seam import Seam
from couloir.rules.facts import printed_tiles
from couloir.rules.rulebook import rulebook_of

FIRST_PAGE = 2
PATCH = 49  # cells. Amounts are given for a patch, which is one page of the usual size.


@dataclass(frozen=True)
class Difficulty:
    """How the generator aims at a level. Whether it got there is for `acceptance` to say."""

    name: str
    level: int  # of the subtlest recipes in use
    theme: int  # rules on a spread
    winding: float  # the share of the cells that the route should take
    depth: int  # the most cells in a false trail
    across_pages: float  # how often a recipe is made to cross from one page to the next
    cunning: float  # how often a cell that is deadly whatever it holds is made to look harmless
    rise: float  # the book starts with this share less to work out than its average, and ends with as much more
    subtlety: float  # how much the subtle rules are favoured, in the middle of the book
    # For each patch:
    weapons: float  # obstacles that need a weapon
    trails: float  # tries at a false trail, in each round
    lures: float
    bluffs: float
    # For each page:
    decoys: float = 0  # weapons and Bridges off the route
    snares: float = 0  # weapons off the route that spoil it
    returns: float = 0  # times that the route goes back to an earlier spread

    def scaled(self, factor: float) -> Self:
        """The same, with so many times as much to work out."""
        return replace(self, trails=self.trails * factor, lures=self.lures * factor, bluffs=self.bluffs * factor)


DIFFICULTIES = {
    "easy": Difficulty(
        "easy", level=1, theme=2, winding=0.2, depth=5, across_pages=0.15, cunning=0.4, rise=0.9, subtlety=1,
        weapons=0.15, trails=0.7, lures=1.4, bluffs=0.5,
    ),
    "medium": Difficulty(
        "medium", level=2, theme=3, winding=0.27, depth=14, across_pages=0.7, cunning=0.85, rise=0.7, subtlety=1,
        weapons=0.3, trails=3, lures=6, bluffs=1.8, decoys=0.1, returns=1 / 16,
    ),
    "hard": Difficulty(
        "hard", level=3, theme=4, winding=0.3, depth=30, across_pages=1, cunning=0.95, rise=0.8, subtlety=1.8,
        weapons=0.4, trails=2, lures=17, bluffs=6, decoys=0.22, snares=0.08, returns=1 / 6,
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Request:
    draft: Book
    difficulty: Difficulty
    rules: Mapping[str, NamedRule]  # that may be used
    demanded: tuple[str, ...]  # that must be
    left_out: frozenset[str]  # the tiles of the rules that were left out by name
    gradual: bool
    lessons: Lessons  # what the house rules do
    seam: Seam | None = None  # with the book that this one continues

    @property
    def wanted(self) -> list[str]:
        """The rules to make a point of: those that were asked for, and the author's own."""
        return [name for name, rule in self.rules.items() if rule.house or name in self.demanded]

    def for_own_tiles(self) -> Self:
        """The request with the rules of the author's tiles in, unless they were left out by name."""
        placed = {tile for page in self.draft.pages for row in page for tile in row} - self.left_out
        rules = rules_of(rulebook_of(self.draft))
        kept = (name for name, rule in rules.items() if name in self.rules or not placed.isdisjoint(rule.tiles))
        return replace(self, rules={name: rules[name] for name in kept})

    @property
    def teaches(self) -> bool:
        """Whether the rules come in one by one."""
        return self.gradual or self.difficulty.level == 1

    def height(self, spread: int) -> float:
        """How much this spread should ask of its reader, beside the average."""
        first, last = spread_of(self.draft.first_page), spread_of(self.draft.last_page)
        way = (spread - first + 0.5) / (last + 1 - first)
        return 1 + (DIFFICULTIES["easy"] if self.teaches else self.difficulty).rise * (2 * way - 1)


class AttemptFailed(Exception):
    """An attempt failed, and uses up `cost` of those allowed. The message is what the user hears if it was the last."""

    def __init__(self, message: str, cost: int = 1) -> None:
        super().__init__(message)
        self.cost = cost


def is_blank(draft: Book) -> bool:
    has_tiles = any(tile != UNDECIDED_TILE for page in draft.pages for row in page for tile in row)
    return not (has_tiles or draft.route or draft.required or draft.house_rules or draft.rooms)


def blank_draft(pages: int, rows: int, columns: int, after: Book | None = None) -> Book:
    """Pages that come `after` a book have its size and its rules, and the local rules of a spread that they share."""
    first, rows, columns = (after.last_page + 1, after.rows, after.columns) if after else (FIRST_PAGE, rows, columns)
    if min(pages, rows, columns) < 1 or pages * rows * columns < 2:
        raise InputError(_("a book needs at least one page, and two cells for its Entrance and its Exit"))
    check_size(first, pages, rows, columns)
    draft = Book(first, (((UNDECIDED_TILE,) * columns,) * rows,) * pages)
    if not after:
        return draft
    return replace(
        blank(after, first, pages, columns, rows),
        pages=draft.pages,
        local_rules=tuple((first, rule) for rule in local_rules(after, first)),
        origin=Origin(folder=after.origin.folder),
    )


def request_for(
    draft: Book,
    difficulty: str,
    rules: Iterable[str] | None,
    without: Iterable[str],
    gradual: bool,
    after: Book | None = None,
) -> Request:
    if difficulty not in DIFFICULTIES:
        message = _("unknown difficulty {word!r}").format(word=difficulty[:40])
        raise InputError(message + suggestion(difficulty, DIFFICULTIES))
    rulebook = rulebook_of(draft)
    demanded, left_out = rules_named(rules or (), rulebook), rules_named(without, rulebook)
    if both := [name for name in demanded if name in left_out]:
        raise InputError(_("both asked for and left out: {rules}; choose one").format(rules=", ".join(both)))
    in_force, seam = rules_of(rulebook), Seam(after, draft) if after else None
    if after and "boss" in in_force and "boss" not in demanded:
        # A volume has one Boss, since his weapons are carried for good.
        left_out += [] if set(in_force["boss"].tiles).isdisjoint(printed_tiles(after)) else ["boss"]
    if absent := [name for name in demanded if name not in in_force]:
        raise InputError(_("the draft's rules have no place for these: {rules}").format(rules=", ".join(absent)))
    chosen = [name for name, rule in in_force.items() if rules is None or rule.basic or name in demanded]
    allowed = {name: in_force[name] for name in chosen if name not in left_out}
    tiles = frozenset(tile for name, rule in in_force.items() if name in left_out for tile in rule.tiles)
    placed = {tile for page in draft.pages for row in page for tile in row}
    ignored = [name for name, rule in in_force.items() if name not in allowed and placed.isdisjoint(rule.tiles)]
    lessons = lessons_of(draft, [name for name in ignored if in_force[name].house])
    return Request(draft, DIFFICULTIES[difficulty], allowed, tuple(demanded), tiles, gradual, lessons, seam)
