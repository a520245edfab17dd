"""Small edits that make weapons matter in a carved sketch.

A switch draws tiles round a gate, and returns the victim: the spot whose removal opens or shuts
that gate. A gadget is a whole edit, given a winning walk to get in the way of. Neither promises
anything: the generators ask the brute force what became of the book.
"""

from brute.book import other_face
from brute.tiles import BOSS_WEAPONS, TileSet

PORTABLE = ("bow", "sword", "molotov", "mask", *sorted(BOSS_WEAPONS), "boat")


def _place(sketch, spots, tile):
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


def _drop(sketch, spots, tile):
    spot = _near_lanes(sketch, spots)
    sketch.put(spot, tile)
    if spot not in sketch.lanes:
        sketch.lanes.append(spot)


def _stretch(sketch, walk, longest):
    """A few consecutive spots from the middle of the walk."""
    start = sketch.rng.randrange(len(walk))
    return walk[start : start + sketch.rng.randint(1, longest)]


def guard(sketch, gate):
    sketch.put(gate, sketch.rng.choice(["troll", "troll", "dragon", "zombie"]))
    return gate


def number(sketch, gate):
    victim = _place(sketch, sketch.ring(gate), "ogre")
    count = sum(sketch.grid[spot] in TileSet().creatures for spot in sketch.ring(gate))
    sketch.put(gate, str(max(0, count - sketch.rng.randint(0, 1))))
    return victim


def giants(sketch, gate):
    sketch.put(gate, "mummy")
    axis = sketch.rng.randrange(2)
    line = [spot for spot in sketch.on_spread(gate) if spot[axis] == gate[axis]]
    _place(sketch, [spot for spot in line if spot < gate], "giant")
    return _place(sketch, [spot for spot in line if spot > gate], "giant")


def oracle(sketch, gate):
    """Her ring is safe from arrows, so her fourth neighbour is a Wolf whose partner stands outside it."""
    sketch.put(gate, "demon")
    middle = _place(sketch, sketch.ring(gate), "oracle")
    ring = [spot for spot in sketch.ring(middle) if spot != gate]
    for kind in ("demon", "demon", "wolf"):
        last = _place(sketch, ring, kind)
        ring = [spot for spot in ring if spot != last]
    return _place(
        sketch, [spot for spot in sketch.straight(last) if spot not in [middle, *sketch.ring(middle)]], "wolf"
    )


def pack(sketch, gate):
    wolves = [gate if sketch.rng.random() < 0.5 else _place(sketch, sketch.straight(gate), "wolf")]
    sketch.put(wolves[0], "wolf")
    for _ in range(sketch.rng.randint(1, 4)):
        wolves.append(_place(sketch, [near for wolf in wolves for near in sketch.straight(wolf)], "wolf"))
    return sketch.rng.choice(wolves)


def melee(sketch, gate):
    sketch.put(gate, "orc")
    armies = ["dwarf", *sketch.rng.choices(["orc", "dwarf"], k=sketch.rng.randint(0, 2))]
    return sketch.rng.choice([_place(sketch, sketch.straight(gate), kind) for kind in armies])


def vampires(sketch, gate):
    chain = [gate]
    for _ in range(sketch.rng.randint(0, 14)):
        ahead = [spot for spot in sketch.straight(chain[-1]) if spot in sketch.lanes and spot not in chain]
        chain += sketch.rng.sample(ahead, min(1, len(ahead)))
    for spot in chain:
        if sketch.grid[spot] not in PORTABLE:
            sketch.put(spot, sketch.rng.choice(["brigand", "thief", "disciple"]))
    return _place(sketch, sketch.straight(chain[-1]), "vampire")


def treasure(sketch, gate):
    sketch.put(gate, "gold")
    thief = _place(sketch, sketch.straight(gate), "thief")
    return _place(sketch, sketch.straight(thief), "vampire") if sketch.rng.random() < 0.6 else thief


def mage(sketch, gate):
    sketch.put(gate, "ghost")
    victim = _place(sketch, sketch.on_pages(sketch.page(gate)), "mage")
    _drop(sketch, sketch.ring(victim), "scroll")
    return victim


def mimic(sketch, gate):
    sketch.put(gate, "mimic")
    return _place(sketch, sketch.around(gate, [(-1 if sketch.page(gate) % 2 else 1, 0)]), "dragon")


def reaper(sketch, gate):
    return _place(sketch, sketch.ring(gate, 2), "reaper")


def titan(sketch, gate):
    reach = 3 * sketch.width
    return _place(sketch, sketch.around(gate, [(x, y) for x in range(-reach, reach) for y in (-1, 1)]), "titan")


def rats(sketch, gate):
    sketch.put(gate, "rat")
    return sketch.rng.choice([_place(sketch, sketch.on_spread(gate), "rat") for _ in range(9)])


def sight(sketch, gate):
    tile, viewer = sketch.rng.choice([("goblin", "medusa"), ("shadow", "torch")])
    sketch.put(gate, tile)
    sketch.medusa_pages.add(sketch.page(gate))
    victim = _place(sketch, sketch.straight(gate, 1, 2), viewer)
    return _place(sketch, sketch.straight(victim), "mirror") if sketch.rng.random() < 0.3 else victim


SWITCHES = [guard] * 4 + [number, giants, oracle, pack, vampires] * 2
SWITCHES += [melee, treasure, mage, mimic, reaper, titan, rats, sight]


def _burn(sketch, victim):
    zombie = _place(sketch, sketch.ring(victim), "zombie")
    _drop(sketch, [spot for spot in sketch.straight(zombie, 1, 2) if spot != victim], "molotov")


def armed_switch(sketch, walk):
    gate = sketch.rng.choice(walk if sketch.rng.random() < 0.8 else sketch.lanes)
    victim = sketch.rng.choice(SWITCHES)(sketch, gate)
    if sketch.grid[victim] in ("torch", "mirror", "thief") or sketch.rng.random() < 0.2:
        _burn(sketch, victim)
    else:
        _drop(sketch, sketch.straight(victim, 5), "bow")


def second_arrow(sketch, walk):
    """Give a Bow one more effect, so that it may open one way and shut another."""
    targets = [spot for bow in sketch.holding("bow") for spot in sketch.straight(bow, 5)]
    gates = [spot for target in targets for spot in sketch.ring(target) if sketch.grid[spot] == "."]
    gates = [gate for gate in gates if gate in walk] or gates
    sketch.rng.choice([number, number, giants, oracle, pack, melee])(sketch, sketch.rng.choice(gates or walk))


def spare_weapon(sketch, walk):
    """A second Bow for a creature that may be shot already, or a second copy of a carried weapon."""
    targets = [spot for bow in sketch.holding("bow") for spot in sketch.straight(bow, 5)]
    targets = [spot for spot in targets if sketch.grid[spot] in TileSet().creatures]
    if targets and sketch.rng.random() < 0.6:
        _drop(sketch, sketch.straight(sketch.rng.choice(targets), 5), "bow")
    else:
        carried = [sketch.grid[spot] for spot in sketch.holding("sword", *BOSS_WEAPONS)]
        _drop(sketch, sketch.lanes, sketch.rng.choice(carried or ["sword"]))


def arson(sketch, walk):
    """A Molotov that burns something useful."""
    _burn(sketch, sketch.rng.choice(sketch.holding(*PORTABLE) or walk))


def dragons(sketch, walk):
    lair = _stretch(sketch, walk, 8)
    for spot in (lair[0], lair[-1]):
        sketch.put(spot, "dragon")
    page = sketch.page(lair[0])
    _drop(sketch, sketch.on_pages(page - 1, page + 1, page + sketch.rng.choice([-2, 0, 2])), "sword")


def boss(sketch, walk):
    lair = sketch.rng.randrange(len(walk) * 2 // 3, len(walk))
    sketch.put(walk[lair], "boss")
    early = [near for spot in walk[: lair // 2 + 1] for near in sketch.ring(spot)]
    for weapon in sorted(BOSS_WEAPONS):
        _drop(sketch, early if sketch.rng.random() < 0.85 else sketch.lanes, weapon)


def masquerade(sketch, walk):
    door, *crowd = _stretch(sketch, walk, 5)[:: sketch.rng.choice([1, 1, -1])]
    kind = sketch.rng.choice(["troll", "dragon", "wolf", "zombie"])
    for spot in crowd:
        sketch.put(spot, kind)
    sketch.put(door, "mask")


def bridge(sketch, walk):
    """A one-way passage, on the walk or between lanes; a second Bridge may allow the return trip."""
    x, y = foot = sketch.rng.choice(sketch.rng.choice([walk, sketch.lanes]))
    landing = sketch.rng.choice([spot for spot in sketch.straight(foot, 2) if spot in sketch.lanes] or [foot])
    sketch.put(((x + landing[0]) // 2, (y + landing[1]) // 2), sketch.rng.choice(["chasm", "chasm", "troll"]))
    sketch.put(foot, "bridge")
    if sketch.rng.random() < 0.5:
        _drop(sketch, sketch.ring(landing, 2) if sketch.rng.random() < 0.6 else [landing], "bridge")


def tunnel(sketch, walk):
    page = sketch.page(sketch.rng.choice(walk))
    for face in (page, other_face(page)):
        _drop(sketch, sketch.on_pages(face), "tunnel")
    if sketch.rng.random() < 0.7:
        sketch.put(sketch.rng.choice([spot for spot in walk if sketch.page(spot) == page]), "#")


def room(sketch, walk):
    corner = sketch.rng.choice(walk)
    if sketch.width * sketch.height <= 16 and sketch.rng.random() < 0.3:
        _place(sketch, sketch.on_pages(sketch.page(corner)), "chuck")
        return
    opposite = sketch.rng.choice(sketch.ring(corner, 2))
    sketch.headers.append(f"room: {sketch.address(corner)}-{sketch.address(opposite)}")
    for spot in sketch.holding("#"):
        if all(min(ends) <= middle <= max(ends) for middle, *ends in zip(spot, corner, opposite, strict=True)):
            sketch.put(spot, ".")


def shut_gate(sketch, walk):
    """A switch on the walk, whose Bow may be out of reach, or may shut the gate and not open it."""
    _drop(sketch, sketch.straight(sketch.rng.choice(SWITCHES)(sketch, sketch.rng.choice(walk)), 5), "bow")


def slip(sketch, walk):
    """One cell drawn wrong, on the walk or beside it."""
    spots = sketch.holding(*PORTABLE) if sketch.rng.random() < 0.3 else sketch.ring(sketch.rng.choice(walk))
    sketch.put(sketch.rng.choice(spots or walk), sketch.rng.choice([".", ".", "troll", "bow", "bridge"]))


GADGETS = [armed_switch] * 9 + [second_arrow] * 3 + [dragons, bridge, arson] * 2
GADGETS += [spare_weapon, boss, masquerade, tunnel, room]
