"""The tiles that one book is made of, and the cells that may be changed. It is worked out once, for the draft."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from math import log

from couloir.base.book import EMPTY
from couloir.base.graphs import turning_points
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.habits import CREATURES, Habits, habits_of
from couloir.rules.facts import printed_tiles

_FILLER_CLASSES = ("terrain", "villain", "weakling")


class Stock:
    """`fixed` are the cells that no edit may touch: the Entrance, the Exit, and those under `lock:`.

    `awaiting` are those where the book's lines say that a weapon belongs: the ends of side trips, and required cells.
    """

    def __init__(self, draft: Inspection) -> None:
        self._game = game = draft.game
        self.awaiting = {*turning_points(draft.path), *game.path(game.book.required)}
        self.locked = {cell for lock in game.book.locks for cell in game.strip.inside(lock)}
        self.fixed = {*game.ends, *self.locked}
        self.census = Counter(printed_tiles(game.book))

    @cached_property
    def habits(self) -> Habits:
        return habits_of(self._game)

    @cached_property
    def fillers(self) -> list[str]:
        """The empty cell, and for each class and status the commonest tile that takes part in no pattern."""
        game, habits = self._game, self.habits
        unsafe = game.unsafe_cells(game.opening)
        seen = Counter((tile, unsafe.get(cell)) for cell, tile in enumerate(printed_tiles(game.book)))
        commonest: dict[tuple[str, str | None], str] = {}
        for (name, status), count in seen.most_common():
            category = game.rulebook.tiles[name].category
            if 2 * count > self.census[name] and category in _FILLER_CLASSES and name in habits.inert:
                commonest.setdefault((category, status), name)
        return list(dict.fromkeys([*commonest.values(), EMPTY]))

    @cached_property
    def plain(self) -> list[str]:
        """The commonest filler that is safe, and the commonest that is not, if there is one. Neither is a creature."""
        grounds = [tile for tile in self.fillers if not self.is_creature(tile)]
        return list({tile in self.habits.harmful: tile for tile in reversed(grounds)}.values())

    @cached_property
    def corrections(self) -> list[str]:
        """Every kind of ground, since one may have been put for another, as with Numbers."""
        tiles = self._game.rulebook.tiles
        return [tile for tile in self.habits.tiles if tiles[tile].category == "terrain"]

    @cached_property
    def lost_weapons(self) -> list[str]:
        """The kinds of weapon that the book lacks, if its lines await one on a cell that has none."""
        game, weapons = self._game, self.habits.weapons
        is_awaited = any(game.book.tile(cell) not in weapons for cell in game.walk(self.awaiting))
        return sorted(weapons - self.census.keys()) if is_awaited else []

    def is_creature(self, tile: str) -> bool:
        return self._game.rulebook.tiles[tile].category in CREATURES

    def distinct(self, tiles: Iterable[str]) -> list[str]:
        """Of tiles that have the same partners, only the commonest."""
        ordered = sorted(tiles, key=lambda tile: (self.census[tile], tile))
        return list({frozenset(self.habits.partners.get(tile) or [tile]): tile for tile in ordered}.values())

    def rarity(self, tile: str) -> float:
        """From 0, for the book's commonest tile, to 1 for a tile that it lacks."""
        return 1 - log(1 + self.census[tile]) / self._most

    @cached_property
    def _most(self) -> float:
        return log(1 + max(self.census.values()))
