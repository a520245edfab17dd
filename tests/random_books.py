"""Seeded random books. A generator takes a random.Random and returns the text of a well-formed book.

Tiles thrown down at random nearly always make a book that nobody can win. So a maze is grown one
gadget at a time, keeping those after which the brute force still wins. Rival ways are then shut, and many mazes get a
last edit that changes the verdict. That leaves most books one cell away from another verdict,
which is where an unsound proof would show.
"""

from copy import copy
from math import dist
from random import Random

from hypothesis import strategies

import brute
import random_gadgets as gadgets
from brute.book import READINGS, address
from brute.jungle import CURRENTS, Jungle
from brute.tiles import TileSet
from random_sketch import Sketch

# Tiles that act on each other. A fragment mixes a few themes, so that rules meet often.
THEMES = [
    "rat rat rat rat rat rat rat mimic",
    "wolf wolf wolf wolf mimic",
    "orc orc orc dwarf dwarf dwarf",
    "vampire brigand thief thief disciple gold gem",
    "giant giant troll goblin #",
    "mage ghost ghost scroll",
    "medusa medusa mirror kobold imp #",
    "torch shadow shadow shadow #",
    "oracle ogre demon witch #",
    "0 1 2 3 4 5 goblin spider",
    "mimic mimic mimic dragon boss",
    "lava bridge spikes mask snake",
    "bow molotov zombie zombie sword dragon",
]
# Readings that seldom bear on a random book, each with tiles among which it often does.
DISPUTES = {
    "oracle": "oracle oracle oracle ogre ogre troll troll troll mimic bow . .",
    "masks": "mask mask mask troll troll troll wolf wolf lava . . . #",
    "cleared": "sword dragon dragon molotov molotov zombie zombie bow wolf wolf lava . . . .",
}
JUNGLE_TILES = ["jungle", "thicket", "mire", "shallows", "shallows", "deep", "deep", *sorted(CURRENTS)]


def fragment(rng, pack=None):
    """A dense board with any tiles and readings. It has an Entrance and an Exit, but seldom a route."""
    tile_set = Jungle.tile_set if pack else TileSet()
    anything = sorted(tile_set.everything - {"entrance", "exit", "tunnel"})
    while True:
        sketch = _blank(rng, rng.randint(1, 5), rng.randint(1, 6), rng.randint(1, 7), odd_readings=0.4)
        sketch.headers += [f"rules: {pack}"] if pack else []
        tiles = " ".join(rng.sample(THEMES, rng.randint(1, 4))).split()
        tiles += ["plant", "jungle", "jungle", "quicksand", "deep", "boat"] if pack else []
        sketch.fill(tiles + ["."] * rng.randint(1, len(tiles)))
        spots = list(sketch.grid)
        for tile in rng.choices(anything, k=len(spots) // 8) + rng.choices(["titan", "chuck", "reaper", *"...."]):
            sketch.put(rng.choice(spots), tile)
        for tile in ("entrance", "exit"):
            sketch.put(rng.choice(spots), tile)
        if sketch.pages >= 3 and rng.random() < 0.3:
            front = sketch.first_page | 1
            for face in (front, front + 1):
                sketch.put(rng.choice(sketch.on_pages(face)), "tunnel")
        sketch.medusa_pages = {sketch.page(spot) for spot in rng.choices(spots, k=2)}
        if sketch.solve() is not None:
            return sketch.text()


def _dispute(rng, name):
    """A crowded little book whose routes hang on this reading, which it takes the other way."""
    default, other = (f"reading: {name}={value}" for value in READINGS[name])
    while True:
        sketch = _blank(rng, rng.randint(1, 2), 3, 4 if name == "oracle" else 3, odd_readings=0.15)
        sketch.headers = [line for line in sketch.headers if line != other] + [other]
        sketch.fill(DISPUTES[name].split())
        tiles = ["entrance", "exit", *["titan"] * (name == "oracle")]
        for spot, tile in zip(rng.sample(list(sketch.grid), len(tiles)), tiles, strict=True):
            sketch.put(spot, tile)
        if sketch.solve() is None:
            continue
        games = [brute.read(sketch.text().replace(other, line)) for line in (default, other)]
        if not all(game.legal([cell for cell, tile in game.tiles.items() if tile == "entrance"]) for game in games):
            continue
        if len({(game.verdict(), frozenset(game.unavoidable())) for game in games}) > 1:
            return sketch.text()


def oracle_dispute(rng):
    return _dispute(rng, "oracle")


def masks_dispute(rng):
    return _dispute(rng, "masks")


def cleared_dispute(rng):
    return _dispute(rng, "cleared")


def small_maze(rng):
    """Two to four pages with a few weapons, close enough to meddle with each other."""
    return _maze(rng, (2, 4), (3, 5), (3, 7), gadget_count=rng.randint(2, 6)).text()


def long_book(rng):
    """Six to twelve narrow pages, so that a walker can leave a weapon's effects behind and come back to them."""
    return _maze(rng, (6, 12), (2, 4), (3, 6), gadget_count=rng.randint(3, 8)).text()


def jungle_fragment(rng):
    return fragment(rng, "jungle")


def jungle_book(rng):
    """A maze with water and boats, whose budget is close to the cost of the cheapest win."""
    sketch = _maze(rng, (2, 5), (2, 4), (3, 5), gadget_count=rng.randint(0, 2), last_edit=0)
    sketch.headers.append("rules: jungle")
    sketch.headers += [
        f"set: {name}={rng.choice(['yes', 'no'])}" for name in ("aquatic", "armour") if rng.random() < 0.6
    ]
    sketch = _grow(
        sketch, [_flood] * 5 + [_boat, _boat, _plant, _shortcut, _shortcut, gadgets.arson], rng.randint(4, 9)
    )
    if rng.random() < 0.85:
        cheapest = _least(sketch, lambda halves: f"set: movement={halves / 2:g}", 128)
        halves = max(2, cheapest + rng.choice([-2, -1, 0, 0, 0, 1, 2, 4, 8]))
        sketch.headers.append(f"set: movement={halves / 2:g}")
    return sketch.text()


def hex_map(rng):
    """A hex map with rations, where food or time is only just enough, or only just short."""
    while True:
        sketch = _blank(rng, rng.randint(1, 5), rng.randint(3, 4), rng.randint(2, 5), odd_readings=0)
        sketch.fill(["#"])
        sketch.carve(loops=rng.randint(0, 2))
        for spot in sketch.lanes:
            sketch.put(spot, rng.choice([".", ".", "rough"]))
        dead_ends = [spot for spot in sketch.lanes if len(set(sketch.straight(spot)) & set(sketch.lanes)) == 1]
        for spot in rng.choices(sketch.lanes + 4 * dead_ends, k=rng.randint(0, 3)):
            sketch.put(spot, "rations")
        sketch.headers += ["rules: hexcrawl", *rng.choice([[], [], ["set: slots=1"], ["set: slots=2"]])]
        if sketch.solve():
            break
    if rng.random() < 0.8:
        sketch.headers.append(f"set: food={_least(sketch, 'set: food={}'.format, 3) + rng.choice([0, 0, 0, 1])}")
    if rng.random() < 0.6 and sketch.solve():
        sketch = _tighten(sketch, gates=0)
    if rng.random() < 0.3:
        sketch.put(rng.choice(sketch.holding(".", "rations") or sketch.lanes), "rough")
    if rng.random() < 0.5:
        watches = _least(sketch, "set: watches={}".format, 40) + rng.choice([-1, 0, 0, 1, 3])
        sketch.headers.append(f"set: watches={max(1, watches)}")
    return sketch.text()


def random_walk(rng, game, longest=40):
    """A legal walk of a brute-force game that prefers new cells; empty if the Entrance is not safe."""
    walk = [cell for cell, tile in game.tiles.items() if tile == "entrance"]
    if not game.legal(walk):
        return []
    if rng.random() < 0.6:
        walk = (game.winning_walk() or walk)[: rng.randint(1, longest)]
    for _ in range(rng.randint(0, longest)):
        choices = game.next_cells(walk)
        if choices:
            walk.append(min(choices, key=lambda cell: walk.count(cell) + rng.random()))
    return walk


def illegal_moves(rng, game, walk):
    """The cells where a legal walk cannot go next, shuffled, but with the nearest first."""
    places = {address(cell): (game.book.along(cell), cell.row) for cell in game.book.tiles}
    here = places[walk[-1]] if walk else (0, 0)
    skipped = {walk[-1], *game.next_cells(walk)} if walk else set()
    refused = [cell for cell in places if cell not in skipped]
    return sorted(refused, key=lambda cell: dist(places[cell], here) + 1.5 * rng.random())


def _blank(rng, pages, width, height, odd_readings):
    sketch = Sketch(rng, rng.randint(1, 4), pages, width, height)
    odd = {}
    for name, values in READINGS.items():
        # The rare readings draw on a copy, so that the maze of a seed does not depend on how many there are.
        rng = copy(rng) if name in DISPUTES else rng
        if rng.random() < odd_readings:
            odd[name] = rng.choice(values[1:])
    sketch.headers = [f"reading: {name}={value}" for name, value in odd.items()]
    return sketch


def _maze(rng, pages, width, height, gadget_count, last_edit=0.6):
    while True:
        sketch = _blank(rng, rng.randint(*pages), rng.randint(*width), rng.randint(*height), odd_readings=0.12)
        sketch.fill(["#"] * 8 + rng.choice([[], ["spikes"], ["spikes", "troll"]]))
        sketch.carve(loops=rng.choice([0, 0, 1, 1, 2]))
        if rng.random() < 0.35:  # start further in, with a long dead end behind
            sketch.grid[sketch.lanes[0]] = "."
            sketch.put(sorted(sketch.lanes)[len(sketch.lanes) // 3], "entrance")
        if rng.random() < 0.25:
            sketch.mirror()
        if len(sketch.solve() or []) >= sketch.length // 2 + 2:
            break
    sketch = _tighten(_grow(sketch, gadgets.GADGETS, gadget_count // 2))
    sketch = _grow(sketch, gadgets.GADGETS, gadget_count - gadget_count // 2)
    sketch = _tighten(_grow(sketch, gadgets.SNARES, rng.randint(0, 1)))  # a snare stays if there is a way round it
    return _upset(sketch) if rng.random() < last_edit else sketch


def _tighten(sketch, gates=0.35):
    """Shut the shortest way wherever there is another, until one route is left or we give up."""
    for _ in range(20):
        game = sketch.game()
        if game.verdict() == "unique":
            break
        needed = {sketch.spot(cell) for cell in set().union(*game.unavoidable())}
        spare = [spot for spot in sketch.solve() if spot not in needed]
        edited = sketch.copy()
        if not spare or sketch.rng.random() < 0.1:
            _excuse(edited, game.trace(game.winning_walk()) - game.unavoidable())
        elif sketch.rng.random() < gates:
            sketch.rng.choice([gadgets.shut_gate, gadgets.second_arrow])(edited, spare)
        else:
            edited.put(sketch.rng.choice(spare), "#")
        sketch = edited if edited.solve() else sketch
    return sketch


def _excuse(sketch, passages):
    """Declare a room round one of these passages, so that the ways through it count as one."""
    if passages:
        spot = sketch.spot(sketch.rng.choice(sorted(set().union(*passages))))
        ring = [spot, *sketch.ring(spot)]
        sketch.headers.append(f"room: {sketch.address(min(ring))}-{sketch.address(max(ring))}")


def _upset(sketch):
    """Look for one edit that changes the verdict."""
    walk, verdict = sketch.solve(), sketch.game().verdict()
    snares = [snare for snare in gadgets.SNARES if sketch.rng.random() < 0.6]
    edits = snares + sketch.rng.choices([*gadgets.GADGETS, *[gadgets.slip] * 8], k=4)
    wanted = {"none", "unique", "several"} - {verdict}
    if verdict == "unique" and sketch.rng.random() < 0.45:
        edits, wanted = sketch.rng.choices(gadgets.LEAKS, k=10), {"several"}
    for edit in edits:
        edited = sketch.copy()
        edit(edited, walk)
        if edited.solve() is not None and edited.game().verdict() in wanted:
            return edited
    return sketch


def _grow(sketch, edits, count):
    """Make up to `count` edits, each of which leaves a book that can be won."""
    walk = sketch.solve()
    for _ in range(count):
        edit = sketch.rng.choice(edits)
        for _attempt in range(3):
            edited = sketch.copy()
            edit(edited, walk)
            if new_walk := edited.solve():
                sketch, walk = edited, new_walk
                break
    return sketch


def _least(sketch, header, most):
    """The least value of a parameter with which the book is not plainly lost, found by halving."""
    least = 0
    while least < most:
        middle = (least + most) // 2
        trial = sketch.copy()
        trial.headers.append(header(middle))
        least, most = (middle + 1, most) if trial.solve() == [] else (least, middle)
    return least


def _flood(sketch, walk):
    start = sketch.rng.randrange(len(walk))
    for spot in [*walk[start : start + 3], sketch.rng.choice(sketch.lanes)]:
        if sketch.grid[spot] == ".":
            sketch.put(spot, sketch.rng.choice(JUNGLE_TILES))


def _boat(sketch, walk):
    sketch.put(sketch.rng.choice(sketch.lanes), "boat")
    sketch.put(sketch.rng.choice(walk), sketch.rng.choice(["deep", "strong-left", "weak-left"]))


def _plant(sketch, walk):
    spot = sketch.rng.choice(list(sketch.grid))
    sketch.put(spot, "plant")
    sketch.put(sketch.rng.choice(sketch.straight(spot, 5) or walk), "bow")


def _shortcut(sketch, walk):
    sketch.put(sketch.rng.choice(sketch.ring(sketch.rng.choice(walk))), sketch.rng.choice([*JUNGLE_TILES, "quicksand"]))


def books(*generators):
    """A Hypothesis strategy for the texts that these generators make."""
    return strategies.builds(
        lambda generator, seed: generator(Random(seed)),
        strategies.sampled_from(generators),
        strategies.integers(0, 2**32),
    )


fragments = books(fragment)
small_mazes = books(small_maze)
long_books = books(long_book)
jungle_fragments = books(jungle_fragment)
jungle_books = books(jungle_book)
hex_maps = books(hex_map)
