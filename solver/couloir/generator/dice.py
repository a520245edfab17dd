"""Seeded chance. Python promises the same sequence in every version for `random()` alone, so all else is built on it."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Thing = TypeVar("Thing")


class Dice:
    def __init__(self, seed: str) -> None:
        self.fraction = Random(seed).random

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def between(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))

    def pick(self, things: Sequence[Thing]) -> Thing:
        return things[int(self.fraction() * len(things))]

    def shuffled(self, things: Iterable[Thing]) -> list[Thing]:
        return sorted(things, key=lambda _thing: self.fraction())

    def rounded(self, amount: float) -> int:
        """A whole number whose average is `amount`."""
        return int(amount + self.fraction())
