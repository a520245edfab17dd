"""The tiles of the game, by class."""

from dataclasses import dataclass


def names(text):
    return frozenset(text.split())


VILLAINS = names("skeleton mummy witch ogre troll demon cyclops minotaur spider snake zombie medusa ghost dragon")
WEAKLINGS = names("goblin imp brigand thief disciple kobold")
PREY = names("brigand thief disciple")
IMMUNE = names("oracle chuck boss")
BOSS_WEAPONS = names("bazooka epilator excalibur")
NUMBERS = names("0 1 2 3 4 5 6 7 8")
PITFALLS = names("spikes swamp chasm lava")


@dataclass(frozen=True)
class TileSet:
    """The classes that a pack may add to."""

    hostile: frozenset = VILLAINS | names("vampire orc dwarf giant reaper titan boss")
    other_creatures: frozenset = WEAKLINGS | names("rat wolf mimic mage oracle chuck")
    kept: frozenset = BOSS_WEAPONS
    other_objects: frozenset = names("gold gem scroll torch shadow bow sword mask molotov mirror")
    terrain: frozenset = NUMBERS | PITFALLS | names(". rubble moss floor bridge wall tunnel entrance exit")
    opaque: frozenset = names("wall")
    blocking: frozenset = names("wall")
    far_reaching: frozenset = names("reaper")

    @property
    def creatures(self):
        return self.hostile | self.other_creatures

    @property
    def objects(self):
        return self.kept | self.other_objects

    @property
    def everything(self):
        return self.creatures | self.objects | self.terrain
