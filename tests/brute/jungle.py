"""The `jungle` pack: the book's rules, with more tiles and a price on every move."""

from dataclasses import replace

from .book import DOWN, LEFT, RIGHT, UP
from .dungeon import Dungeon
from .tiles import names

FLOWS = {"left": LEFT, "right": RIGHT, "up": UP, "down": DOWN}
CURRENTS = {f"{force}-{way}" for force in ("weak", "strong") for way in FLOWS}
WATER = CURRENTS | {"shallows", "deep"}
LAND_COSTS = {"jungle": 2, "thicket": 4, "mire": 4}
NO_ENTRY = float("inf")


class Jungle(Dungeon):
    tile_set = replace(
        Dungeon.tile_set,
        hostile=Dungeon.tile_set.hostile | {"plant"},
        kept=Dungeon.tile_set.kept | {"boat"},
        terrain=Dungeon.tile_set.terrain | WATER | set(LAND_COSTS) | {"quicksand"},
        opaque=names("wall jungle"),
        blocking=names("wall quicksand"),
        far_reaching=names("reaper plant"),
    )

    def __init__(self, book):
        super().__init__(book)
        self.movement = float(book.settings["movement"]) if "movement" in book.settings else None
        self.aquatic = book.settings.get("aquatic") == "yes"
        self.armour = book.settings.get("armour") == "yes"

    def moves(self, state):
        prices = {}
        for side, after in self.headed_moves(state):
            cost = self._cost(self.book.tiles[after.cell], side, "boat" in state.kept)
            if cost < prices.get(after, NO_ENTRY):
                prices[after] = cost
        if self.movement is None:
            return list(prices)
        paid = [after._replace(spent=state.spent + cost) for after, cost in prices.items()]
        return [after for after in paid if after.spent <= self.movement]

    def _cost(self, tile, side, has_boat):
        if tile not in WATER:
            return LAND_COSTS.get(tile, 1)
        cost = self._swimming_cost(tile, side)
        return min(cost, 1) if has_boat else cost

    def _swimming_cost(self, tile, side):
        if tile == "deep":
            return 2 if self.aquatic and not self.armour else NO_ENTRY
        if tile in CURRENTS:
            force, way = tile.split("-")
            across, down = FLOWS[way]
            if side == (across, down):
                return 0.5
            if side == (-across, -down):
                if force == "strong":
                    return NO_ENTRY
                return 1 if self.aquatic else 4
        return 1 if self.aquatic else 2
