"""The tiles that one book is made of, and the cells that may be changed."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from couloir.base.book import EMPTY
from couloir.base.graphs import turning_points
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.habits import CREATURES, Habits, habits_of
from couloir.diagnosis.masks import Edits
from couloir.rules.facts import printed_tiles

WALL = "wall"
PLAIN = (EMPTY, WALL)  # the tiles that a plain edit prints

_FILLER_CLASSES = ("terrain", "villain", "weakling")


def is_plain(edits: Edits) -> bool:
    return all(tile in PLAIN for tile in edits.values())


class Stock:
    """`fixed` are the cells that no edit may touch: the Entrance, the Exit, and those under `lock:`."""

    def __init__(self, inspection: Inspection) -> None:
        self._inspection = inspection
        self._game = game = inspection.game
        self.fixed = {*game.ends, *(cell for lock in game.book.locks for cell in game.strip.inside(lock))}
        self.tiles = printed_tiles(game.book)
        self.census = Counter(self.tiles)

    @cached_property
    def habits(self) -> Habits:
        return habits_of(self._game)

    @cached_property
    def awaiting(self) -> set[int]:
        """The cells that lack a weapon, where the book's lines call for one: ends of side trips, and required cells."""
        cells = (*turning_points(self._inspection.path), *self._game.path(self._game.book.required))
        return {cell for cell in cells if self.tiles[cell] not in self.habits.weapons}

    @cached_property
    def fillers(self) -> list[str]:
        """The plain tiles, and for each class and status the commonest tile that takes part in no pattern.

        Under a counter, each kind of ground may have a price of its own, so all the book's are fillers.
        """
        game = self._game
        unsafe = game.unsafe_cells(game.opening)
        seen = Counter((tile, unsafe.get(cell)) for cell, tile in enumerate(self.tiles))
        commonest: dict[tuple[str, str | None], str] = {}
        for (name, status), count in seen.most_common():
            if 2 * count > self.census[name] and self.class_of(name) in _FILLER_CLASSES and name in self.habits.inert:
                commonest.setdefault((self.class_of(name), status), name)
        priced = [name for name in self.census if game.counters and self.class_of(name) == "terrain"]
        return list(dict.fromkeys([*PLAIN, *commonest.values(), *sorted(self.habits.inert.intersection(priced))]))

    def class_of(self, tile: str) -> str:
        """Terrain, an object, or one of the classes of creature."""
        return self._game.rulebook.tiles[tile].category

    def is_creature(self, tile: str) -> bool:
        return self.class_of(tile) in CREATURES

    def distinct(self, tiles: Iterable[str]) -> list[str]:
        """Of tiles that have the same partners, only the commonest."""
        ordered = sorted(tiles, key=lambda tile: (self.census[tile], tile))
        return list({frozenset(self.habits.partners.get(tile) or [tile]): tile for tile in ordered}.values())
