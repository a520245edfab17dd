"""Small edits that make weapons matter in a carved sketch.

A gadget is given a winning walk to get in the way of. It promises nothing: the generators ask the
brute force what became of the book.
"""

from math import dist

from brute.book import other_face
from brute.tiles import BOSS_WEAPONS, TileSet
from random_switches import COUNTING_SWITCHES, PORTABLE, SWITCHES, creatures_round, drop, place


def _stretch(sketch, walk, longest):
    """A few consecutive spots from the middle of the walk."""
    start = sketch.rng.randrange(len(walk))
    return walk[start : start + sketch.rng.randint(1, longest)]


def _burn(sketch, victim):
    zombie = place(sketch, sketch.ring(victim), "zombie")
    drop(sketch, [spot for spot in sketch.straight(zombie, 1, 2) if spot != victim], "molotov")


def armed_switch(sketch, walk):
    gate = sketch.rng.choice(walk if sketch.rng.random() < 0.8 else sketch.lanes)
    victim = sketch.rng.choice(SWITCHES)(sketch, gate)
    if sketch.grid[victim] in ("torch", "mirror", "thief") or sketch.rng.random() < 0.2:
        _burn(sketch, victim)
    else:
        drop(sketch, sketch.straight(victim, 5), "bow")


def second_arrow(sketch, walk):
    """Give a Bow one more effect, so that it may open one way and shut another."""
    targets = [spot for bow in sketch.holding("bow") for spot in sketch.straight(bow, 5)]
    gates = [spot for target in targets for spot in sketch.ring(target) if sketch.grid[spot] == "."]
    gates = [gate for gate in gates if gate in walk] or gates
    sketch.rng.choice(COUNTING_SWITCHES)(sketch, sketch.rng.choice(gates or walk))


def spare_weapon(sketch, walk):
    """A second Bow for a creature that may be shot already, or a second copy of a carried weapon."""
    targets = [spot for bow in sketch.holding("bow") for spot in sketch.straight(bow, 5)]
    targets = [spot for spot in targets if sketch.grid[spot] in TileSet().creatures]
    if targets and sketch.rng.random() < 0.6:
        drop(sketch, sketch.straight(sketch.rng.choice(targets), 5), "bow")
    else:
        carried = [sketch.grid[spot] for spot in sketch.holding("sword", *BOSS_WEAPONS)]
        drop(sketch, sketch.lanes, sketch.rng.choice(carried or ["sword"]))


def arson(sketch, walk):
    """A Molotov that burns something useful."""
    _burn(sketch, sketch.rng.choice(sketch.holding(*PORTABLE) or walk))


def dragons(sketch, walk):
    lair = _stretch(sketch, walk, 8)
    for spot in (lair[0], lair[-1]):
        sketch.put(spot, "dragon")
    page = sketch.page(lair[0])
    drop(sketch, sketch.on_pages(page - 1, page + 1, page + sketch.rng.choice([-2, 0, 2])), "sword")


def boss(sketch, walk):
    lair = sketch.rng.randrange(len(walk) * 2 // 3, len(walk))
    sketch.put(walk[lair], "boss")
    early = [near for spot in walk[: lair // 2 + 1] for near in sketch.ring(spot)]
    for weapon in sorted(BOSS_WEAPONS):
        drop(sketch, early if sketch.rng.random() < 0.85 else sketch.lanes, weapon)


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
        drop(sketch, sketch.ring(landing, 2) if sketch.rng.random() < 0.6 else [landing], "bridge")


def tunnel(sketch, walk):
    page = sketch.page(sketch.rng.choice(walk))
    for face in (page, other_face(page)):
        drop(sketch, sketch.on_pages(face), "tunnel")
    if sketch.rng.random() < 0.7:
        sketch.put(sketch.rng.choice([spot for spot in walk if sketch.page(spot) == page]), "#")


def room(sketch, walk):
    corner = sketch.rng.choice(walk)
    if sketch.width * sketch.height <= 16 and sketch.rng.random() < 0.3:
        place(sketch, sketch.on_pages(sketch.page(corner)), "chuck")
        return
    opposite = sketch.rng.choice(sketch.ring(corner, 2))
    sketch.headers.append(f"room: {sketch.address(corner)}-{sketch.address(opposite)}")
    for spot in sketch.holding("#"):
        if all(min(ends) <= middle <= max(ends) for middle, *ends in zip(spot, corner, opposite, strict=True)):
            sketch.put(spot, ".")


def errand(sketch, walk):
    """A Boss with one weapon as far off the walk as can be."""
    boss(sketch, walk)
    for spot in sketch.holding("bazooka"):
        sketch.put(spot, ".")
    behind = [spot for spot in sketch.lanes if sketch.grid[spot] == "."] or walk
    sketch.put(max(behind, key=lambda spot: min(dist(spot, step) for step in walk)), "bazooka")


def lost_sword(sketch, walk):
    """A Sword and a Dragon on the walk, with a trip out of the Sword's reach in between."""
    pairs = []
    for found in (spot for spot in dict.fromkeys(walk) if sketch.grid[spot] == "."):
        away = [abs(sketch.page(spot) - sketch.page(found)) > 1 for spot in walk]
        if True in away[walk.index(found) :]:
            lost = away.index(True, walk.index(found))
            pairs += [(found, spot) for spot in walk[lost:] if not away[walk.index(spot)] and spot not in walk[:lost]]
    for spot, tile in zip(sketch.rng.choice(pairs or [()]), ("sword", "dragon"), strict=False):
        sketch.put(spot, tile)


def backfire(sketch, walk):
    """A Molotov on the walk, which burns something that the walk comes to later."""
    plans = [
        (molotov, zombie)
        for prize in walk
        if sketch.grid[prize] in PORTABLE
        for zombie in sketch.ring(prize)
        for molotov in sketch.straight(zombie, 1, 2)
        if molotov in walk[: walk.index(prize)]
    ]
    for spot, tile in zip(sketch.rng.choice(plans or [()]), ("molotov", "zombie"), strict=False):
        sketch.put(spot, tile)


def ricochet(sketch, walk):
    """A Bow on the walk, which spoils the count of a Number that the walk comes to later."""
    plans = [
        (bow, victim, gate)
        for index, bow in enumerate(walk)
        for victim in sketch.straight(bow, 5)
        for gate in sketch.ring(victim)
        if victim not in walk and gate in walk[index + 1 :]
    ]
    if plans:
        bow, victim, gate = sketch.rng.choice(plans)
        sketch.put(bow, "bow")
        sketch.put(victim, "ogre")
        sketch.put(gate, str(creatures_round(sketch, gate)))


def shut_gate(sketch, walk):
    """A switch on the walk, whose Bow may be out of reach, or may shut the gate and not open it."""
    drop(sketch, sketch.straight(sketch.rng.choice(SWITCHES)(sketch, sketch.rng.choice(walk)), 5), "bow")


def secret_way(sketch, walk):
    """A new link between two lanes, behind a switch."""
    lanes = set(sketch.lanes)
    links = [spot for spot in sketch.holding("#") if len(lanes.intersection(sketch.straight(spot))) == 2]
    gate = sketch.rng.choice(links or walk)
    sketch.put(gate, ".")
    sketch.lanes.append(gate)
    shut_gate(sketch, [gate])


def slip(sketch, walk):
    """One cell drawn wrong, on the walk or beside it."""
    spots = sketch.holding(*PORTABLE) if sketch.rng.random() < 0.3 else sketch.ring(sketch.rng.choice(walk))
    sketch.put(sketch.rng.choice(spots or walk), sketch.rng.choice([".", ".", "troll", "bow", "bridge"]))


GADGETS = [armed_switch] * 9 + [second_arrow] * 3 + [dragons, bridge, arson] * 2
GADGETS += [spare_weapon, boss, masquerade, tunnel, room, errand, errand]

# Edits that spoil a walk in ways that a careless proof would overlook.
SNARES = [lost_sword, backfire, ricochet]

# Edits that may add a route which is easy to miss.
LEAKS = [secret_way] * 4 + [spare_weapon] * 2 + [bridge, tunnel, slip]
