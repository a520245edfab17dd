"""Sets of variants, as integers with a bit for each. Variant 0 is the book as it stands, and -1 is everyone."""

from collections import Counter
from collections.abc import Iterable

from couloir.game.conditions import members


def has(mask: int, variant: int) -> bool:
    return bool(mask >> variant & 1)


def union(masks: Iterable[int]) -> int:
    result = 0
    for mask in masks:
        result |= mask
    return result


def newly(masks: Iterable[int]) -> int:
    """The variants that are in some mask that the book as it stands is not in."""
    return union(mask for mask in masks if not mask & 1)


def tally(masks: Iterable[int], among: int) -> Counter[int]:
    """For each variant, in how many more of the masks it is than the book as it stands."""
    counts: Counter[int] = Counter()
    for mask in masks:
        if mask & 1:
            counts.subtract(members(among & ~mask))
        else:
            counts.update(members(among & mask))
    return counts
