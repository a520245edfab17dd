"""Sets of variants, where a variant is the book with some edits made.

A mask is such a set, as an integer with one bit for each variant: `&` intersects, `|` unites and `~` negates. Variant 0
has no edits, so every other variant can be compared with the book as it stands.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from operator import and_, or_

from couloir.base.book import Book
from couloir.diagnosis.open_board import Values
from couloir.diagnosis.open_book import OpenBook
from couloir.game.conditions import members, settle
from couloir.rules.facts import Strip
from couloir.rules.ground_program import Program

UNEDITED = 1  # variant 0 alone
ANYONE = -1  # all the variants, however many there are

Edits = Mapping[int, str]  # by cell, its new tile


class Masks:
    """The logic in which a value is a mask (see open_board.py), so that one pass over the rules serves them all."""

    def __init__(self, variants: int) -> None:
        self.true, self.false = (1 << variants) - 1, 0

    def no(self, value: int) -> int:
        return self.true ^ value

    def both(self, values: Iterable[int]) -> int:
        return reduce(and_, values, self.true)

    def either(self, values: Iterable[int]) -> int:
        return union(values)

    def settle(self, program: Program, component: list[int], values: Values, negated: Values) -> None:
        settle(program, component, values, self.true, negated)


def variants_of(
    book: Book,
    edits: Sequence[Edits],
    cells: Collection[int],
    *,
    held: Collection[str] = (),
    erasable: Collection[int] = (),
) -> OpenBook:
    """Variant number N has `edits[N]`, as far as they lie on the `cells`. The rest is as for `OpenBook`."""
    logic, cell_at = Masks(len(edits)), Strip.of(book).cell
    printed: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for variant, each in enumerate(edits):
        for cell, tile in each.items():
            if cell in cells:
                printed[cell][tile] |= 1 << variant
    for cell, tiles in printed.items():
        tiles[book.tile(cell_at(cell))] |= logic.no(union(tiles.values()))
    return OpenBook(book, logic, printed, cells, held=held, erasable=erasable)


def has(mask: int, variant: int) -> bool:
    return bool(mask >> variant & 1)


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def with_a_new(defects: Iterable[int]) -> int:
    """The variants that have some defect that the unedited book has not. Each mask says who has one defect."""
    return union(mask for mask in defects if not mask & UNEDITED)


def tally(masks: Iterable[int], among: int) -> Counter[int]:
    """For each variant of `among`, how many of the masks hold it, less how many hold the unedited book."""
    counts: Counter[int] = Counter()
    for mask, times in Counter(masks).items():
        differing, change = (among & ~mask, -times) if mask & UNEDITED else (among & mask, times)
        counts.update(dict.fromkeys(members(differing), change))
    return counts
