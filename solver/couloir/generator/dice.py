"""Seeded chance. Only `random()` is promised to be the same in every Python, so all else is built on it."""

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

    def some(self, things: Sequence[Thing], most: int) -> list[Thing]:
        """All of them, or about `most` if there are more, in their order."""
        if len(things) <= most:
            return list(things)
        return [things[index] for index in sorted({self.between(0, len(things) - 1) for _each in range(most)})]

    def rounded(self, amount: float) -> int:
        """A whole number whose average is `amount`."""
        return int(amount + self.fraction())
