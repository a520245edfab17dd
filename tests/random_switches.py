"""Switches for the random mazes, one for each way in which a removed tile can change another cell.

A switch draws tiles round a gate, and returns the victim: the spot whose removal opens or shuts that gate.
"""

from brute.tiles import BOSS_WEAPONS, TileSet

PORTABLE = ("bow", "sword", "molotov", "mask", *sorted(BOSS_WEAPONS), "boat")


def place(sketch, spots, tile):
    """Draw a tile on one of the spots: under an arrow if possible, and otherwise off the lanes."""
    aimed_at = [spot for bow in sketch.holding("bow") for spot in sketch.straight(bow, 5)]
    rock = [spot for spot in spots if spot not in sketch.lanes and sketch.grid[spot] != tile]
    spot = sketch.rng.choice([spot for spot in rock if spot in aimed_at] or rock or spots or sketch.lanes)
    sketch.put(spot, tile)
    return spot


def _near_lanes(sketch, spots):
    """One of the spots that a walker might reach: on a lane, or in a new dead end beside one."""
    lanes = set(sketch.lanes)
    usable = [
        spot
        for spot in spots
        if (sketch.grid[spot] == "." if spot in lanes else len(lanes.intersection(sketch.straight(spot))) == 1)
    ]
    return sketch.rng.choice(usable or spots or sketch.lanes)


def drop(sketch, spots, tile):
    spot = _near_lanes(sketch, spots)
    sketch.put(spot, tile)
    if spot not in sketch.lanes:
        sketch.lanes.append(spot)


def creatures_round(sketch, spot):
    return sum(sketch.grid[near] in TileSet().creatures for near in sketch.ring(spot))


def guard(sketch, gate):
    sketch.put(gate, sketch.rng.choice(["troll", "troll", "dragon", "zombie"]))
    return gate


def number(sketch, gate):
    victim = place(sketch, sketch.ring(gate), "ogre")
    sketch.put(gate, str(max(0, creatures_round(sketch, gate) - sketch.rng.randint(0, 1))))
    return victim


def giants(sketch, gate):
    sketch.put(gate, "mummy")
    axis = sketch.rng.randrange(2)
    line = [spot for spot in sketch.on_spread(gate) if spot[axis] == gate[axis]]
    place(sketch, [spot for spot in line if spot < gate], "giant")
    return place(sketch, [spot for spot in line if spot > gate], "giant")


def oracle(sketch, gate):
    """Her ring is safe from arrows, so her fourth neighbour is a Wolf whose partner stands outside it."""
    sketch.put(gate, "demon")
    middle = place(sketch, sketch.ring(gate), "oracle")
    ring = [spot for spot in sketch.ring(middle) if spot != gate]
    for kind in ("demon", "demon", "wolf"):
        last = place(sketch, ring, kind)
        ring = [spot for spot in ring if spot != last]
    return place(sketch, [spot for spot in sketch.straight(last) if spot not in [middle, *sketch.ring(middle)]], "wolf")


def pack(sketch, gate):
    wolves = [gate if sketch.rng.random() < 0.5 else place(sketch, sketch.straight(gate), "wolf")]
    sketch.put(wolves[0], "wolf")
    for _ in range(sketch.rng.randint(1, 4)):
        wolves.append(place(sketch, [near for wolf in wolves for near in sketch.straight(wolf)], "wolf"))
    return sketch.rng.choice(wolves)


def melee(sketch, gate):
    sketch.put(gate, "orc")
    armies = ["dwarf", *sketch.rng.choices(["orc", "dwarf"], k=sketch.rng.randint(0, 2))]
    return sketch.rng.choice([place(sketch, sketch.straight(gate), kind) for kind in armies])


def vampires(sketch, gate):
    chain = [gate]
    for _ in range(sketch.rng.randint(0, 14)):
        ahead = [spot for spot in sketch.straight(chain[-1]) if spot in sketch.lanes and spot not in chain]
        chain += sketch.rng.sample(ahead, min(1, len(ahead)))
    for spot in chain:
        if sketch.grid[spot] not in PORTABLE:
            sketch.put(spot, sketch.rng.choice(["brigand", "thief", "disciple"]))
    return place(sketch, sketch.straight(chain[-1]), "vampire")


def treasure(sketch, gate):
    sketch.put(gate, "gold")
    thief = place(sketch, sketch.straight(gate), "thief")
    return place(sketch, sketch.straight(thief), "vampire") if sketch.rng.random() < 0.6 else thief


def mage(sketch, gate):
    sketch.put(gate, "ghost")
    victim = place(sketch, sketch.on_pages(sketch.page(gate)), "mage")
    drop(sketch, sketch.ring(victim), "scroll")
    return victim


def mimic(sketch, gate):
    sketch.put(gate, "mimic")
    return place(sketch, sketch.around(gate, [(-1 if sketch.page(gate) % 2 else 1, 0)]), "dragon")


def reaper(sketch, gate):
    return place(sketch, sketch.ring(gate, 2), "reaper")


def titan(sketch, gate):
    reach = 3 * sketch.width
    return place(sketch, sketch.around(gate, [(x, y) for x in range(-reach, reach) for y in (-1, 1)]), "titan")


def rats(sketch, gate):
    sketch.put(gate, "rat")
    return sketch.rng.choice([place(sketch, sketch.on_spread(gate), "rat") for _ in range(9)])


def sight(sketch, gate):
    tile, viewer = sketch.rng.choice([("goblin", "medusa"), ("shadow", "torch")])
    sketch.put(gate, tile)
    sketch.medusa_pages.add(sketch.page(gate))
    victim = place(sketch, sketch.straight(gate, 1, 2), viewer)
    return place(sketch, sketch.straight(victim), "mirror") if sketch.rng.random() < 0.3 else victim


SWITCHES = [guard] * 4 + [number, giants, oracle, pack, vampires] * 2
SWITCHES += [melee, treasure, mage, mimic, reaper, titan, rats, sight]


COUNTING_SWITCHES = [number, number, giants, oracle, pack, melee]
