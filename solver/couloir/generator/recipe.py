"""Recipes: small drawings of tiles, each with the status that it is meant to have.

The tiles round a recipe may spoil it, so wherever one is put, `audit` asks the rules whether it works there.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).parent / "recipes"
ANY_TILE = "_"
NUMBER = "N"  # a Number whose digit is chosen last
# The uses that `placing` lays.
PLACED_USES = ("weapon", "boss", "leap", "bluff", "lure", "mirror", "gaze", "decoy", "snare")
_LONGEST_STRETCH = 3  # columns that a "~" may stand for

# The orientations that each value of `turns` allows, as (swap the axes, sign of x, sign of y).
TURNS = {
    "all": list(product((False, True), (1, -1), (1, -1))),
    "spineward": list(product((False,), (1, -1), (1, -1))),
    "upright": [(False, 1, 1), (False, 1, -1)],
    "level": [(False, 1, 1), (False, -1, 1)],
    "fixed": [(False, 1, 1)],
}
_WORD = re.compile(r"([(\[{]?)([^)\]}*>]+)[)\]}]?([*>]?)")


class Claim(Enum):
    """What a cell is meant to be."""

    SHUT = ""  # never entered
    SAFE = "("  # safe on the opening board
    LATER = "["  # not safe at first, but a weapon or a disguise may get the walker in
    JUMPED = "{"  # shut, and jumped by the route

    @property
    def is_open(self) -> bool:
        return self is Claim.SAFE or self is Claim.LATER

    def around(self, word: str) -> str:
        """The word as a drawing writes it with this claim."""
        return self.value + word + {"(": ")", "[": "]", "{": "}"}.get(self.value, "")


class Spot(NamedTuple):
    """One cell of a drawing, placed relative to its first marked cell."""

    right: int
    down: int
    word: str
    claim: Claim
    marked: bool  # the cell that the recipe is about
    key: bool  # to be walked on before the marked cells


class Shape(NamedTuple):
    """A recipe's drawing in one orientation and length."""

    spots: tuple[Spot, ...]
    side: str  # "left" or "right" if the marked cell must be on such a page

    def suits(self, page: int) -> bool:
        return self.side in ("", "right" if page % 2 else "left")


@dataclass(frozen=True)
class Recipe:
    """An entry of recipes/*.toml. docs/contributors/recipes.md has the keys, and landmarks.toml those of a landmark.

    `use` is the name of its table. A "lure" looks safe and is not, and a "bluff" looks deadly and is safe. A "weapon"
    or "boss" is an obstacle with what removes it. A "leap" jumps a cell of the route. "gaze" and "mirror" show Medusa's
    local rule. A "decoy" is a weapon or a Bridge off the route that is of no use, and a "snare" one that spoils the
    route. "remedy" and "crossing" serve only to fill drafts.
    """

    use: str
    rule: str
    draw: str
    level: int = 1
    turns: str = "all"
    side: str = ""
    within: str = ""  # "page" or "spread"
    across: str = ""  # "page" or "leaf"
    scatter: str = ""
    fetch: str = ""
    reach: int = 0
    local: str = ""
    require: str = ""
    learnt: bool = False  # by trying a house rule; it brings the tiles that it names, whatever rules they belong to
    # Landmarks only.
    every: float = 0
    shortest: int = 0
    pages: int = 1
    margin: int = 0
    leaf: bool = False

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        """The drawing in every length and orientation that it allows."""
        shapes = []
        for spots, (swap, flip_x, flip_y) in product(self._stretched(), TURNS[self.turns]):
            anchor = next((spot for spot in spots if spot.marked), spots[0])
            turned = []
            for spot in spots:
                right, down = spot.right - anchor.right, spot.down - anchor.down
                right, down = (down, right) if swap else (right, down)
                turned.append(spot._replace(right=right * flip_x, down=down * flip_y))
            side = ("left" if flip_x == 1 else "right") if self.turns == "spineward" else self.side
            shapes.append(Shape(tuple(turned), side))
        return tuple(dict.fromkeys(shapes))

    @cached_property
    def size(self) -> int:
        return len(self.shapes[0].spots) + len(self.scatter.split())

    @cached_property
    def words(self) -> frozenset[str]:
        """Every tile and group that it names."""
        loose = (spot_of(word).word for word in (*self.scatter.split(), *self.fetch.split()))
        return frozenset((*loose, *(spot.word for spot in self.shapes[0].spots))) - {ANY_TILE}

    def _stretched(self) -> Iterator[list[Spot]]:
        """The drawing with every width of its "~" columns."""
        rows = [line.split() for line in self.draw.strip().splitlines()]
        widths = [range(_LONGEST_STRETCH + 1) if word == "~" else (1,) for word in rows[0]]
        for chosen in product(*widths):
            yield [
                spot_of(word, sum(chosen[:column]), down)
                for down, row in enumerate(rows)
                for column, word in enumerate(row)
                if word not in "-~"
            ]


def spot_of(text: str, right: int = 0, down: int = 0) -> Spot:
    """One word of a drawing, such as "[troll]*"."""
    match = _WORD.fullmatch(text)
    assert match, text
    return Spot(right, down, match[2], Claim(match[1]), match[3] == "*", match[3] == ">")


def data(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def recipes() -> Mapping[str, tuple[Recipe, ...]]:
    """By use."""
    return {
        use: tuple(Recipe(use, **fields) for fields in entries)
        for name in ("landmarks", "weapons", "bluffs", "lures", "decoys", "remedies")
        for use, entries in data(name).items()
    }
