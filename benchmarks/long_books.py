"""Seeded books of any length, of the kinds that are least like the flagship. Each says why it has its verdict.

It imports nothing from couloir, for the reason given in timing.py. So its maze repeats that of the family `key-maze`.

Usage: python benchmarks/long_books.py KIND VERDICT PAGES [SEED]
"""

import sys
from random import Random

SIDE = 7
ROAD = SIDE // 2  # the row of the Entrance and the Exit

Strip = list[list[str]]  # the columns


def scattered(pages: int, weights: dict[str, float], dice: Random) -> Strip:
    return [dice.choices(list(weights), list(weights.values()), k=SIDE) for _column in range(pages * SIDE)]


def cleared(strip: Strip, dice: Random) -> list[tuple[int, int]]:
    """Clear a winding way from the Entrance to the Exit, with a loop at its start. Returns its places."""
    way, row = [], ROAD
    for x in range(len(strip)):
        turn = ROAD if x == len(strip) - 1 else min(SIDE - 1, max(0, row + dice.choice([-1, 0, 0, 1])))
        way += [(x, y) for y in range(min(row, turn), max(row, turn) + 1)]
        row = turn
    for x, y in [*way, *((x, y) for x in (0, 1) for y in range(SIDE))]:
        strip[x][y] = "."
    return way


def halls(strip: Strip, gate: str, dice: Random) -> str:
    """Make each page a room, with only this tile as a way to the next, so that all walks have one trace.

    Returns the `room:` lines.
    """
    for edge in range(SIDE - 1, len(strip) - 1, SIDE):
        strip[edge] = dice.sample([gate, *"#" * (SIDE - 1)], SIDE)
        strip[edge - 1], strip[edge + 1] = ["."] * SIDE, ["."] * SIDE
    return "".join(f"room: {page}:A1-G7\n" for page in range(2, len(strip) // SIDE + 2))


def wide_open(pages: int, verdict: str, dice: Random) -> tuple[str, Strip]:
    """Scattered monsters and weapons, under the book's own rules.

    For `unique`, the pages are halls. For `none`, a Wall crosses the last.
    """
    tiles = ["#", "spikes", "bridge", "zombie", "troll", "dragon", "mask", "bow", "sword", "molotov"]
    strip = scattered(pages, {".": 55} | dict.fromkeys(tiles, 1), dice)
    cleared(strip, dice)
    if verdict == "none":
        strip[-3] = ["#"] * SIDE
    return halls(strip, ".", dice) if verdict == "unique" else "", strip


def key_maze(pages: int, verdict: str, dice: Random) -> tuple[str, Strip]:
    """A maze with no loop. Each stretch has a Key in a dead end, and ends with a Door.

    For `several`, the middle stretch has a second Key. For `none`, the last has none.
    """
    strip = [["#"] * SIDE for _column in range(pages * SIDE)]
    lefts, row = range(2, len(strip) - 8, 8), ROAD - 1
    strip[0][row] = strip[1][row] = "."
    for left in lefts:
        way_in, row = (left, row), dice.randrange(0, SIDE, 2)
        keys = 2 if verdict == "several" and left == lefts[len(lefts) // 2] else 1
        dead_ends: list[tuple[int, int]] = []
        while len(dead_ends) < 2:
            before = _maze(way_in, dice)
            dead_ends = sorted(before.keys() - {*before.values(), (left + 6, row)})
        for x, y in before:
            strip[x][y] = "."
        for x, y in dice.sample(dead_ends, 0 if verdict == "none" and left == lefts[-1] else keys):
            strip[x][y] = "key"
        strip[left + 7][row] = "door"
    for column in strip[lefts[-1] + 8 :]:
        column[row] = "."
    strip[-1] = ["."] * SIDE
    return "rules: keys\n", strip


def _maze(root: tuple[int, int], dice: Random) -> dict[tuple[int, int], tuple[int, int] | None]:
    """A random tree, in a square with the root on its left side, as the place before each open place."""
    before: dict[tuple[int, int], tuple[int, int] | None] = {root: None}
    growing = [root]
    while growing:
        x, y = growing[index := dice.randrange(len(growing))]
        ways = [(x + 2, y), (x, y + 2), (x - 2, y), (x, y - 2)]
        if fresh := [to for to in ways if 0 <= to[0] - root[0] < SIDE and 0 <= to[1] < SIDE and to not in before]:
            growing.append(to := dice.choice(fresh))
            between = (x + to[0]) // 2, (y + to[1]) // 2
            before[between], before[to] = (x, y), between
        else:
            del growing[index]
    return before


def scattered_keys(pages: int, verdict: str, dice: Random) -> tuple[str, Strip]:
    """Scattered Walls and Doors. Only Doors lead from a page to the next, and each page has a Key beside the way.

    For `unique`, the pages are halls. For `none`, the last Key is missing and no others are scattered, so there are
    too few.
    """
    strip = scattered(pages, {".": 60, "#": 30, "door": 3, "key": 2 * (verdict != "none")}, dice)
    way = cleared(strip, dice)
    rows = dict(way)
    for page in range(pages - 1):
        edge = page * SIDE + SIDE - 1
        strip[edge] = [tile if tile == "#" else "door" for tile in strip[edge]]
        strip[edge - 1], strip[edge + 1] = ["."] * SIDE, ["."] * SIDE
        if verdict != "none" or page < pages - 2:
            x = edge - dice.randint(2, 4)
            strip[x][rows[x] + (1 if rows[x] < ROAD else -1)] = "key"
    return "rules: keys\n" + (halls(strip, "door", dice) if verdict == "unique" else ""), strip


def hex_map(pages: int, verdict: str, dice: Random) -> tuple[str, Strip]:
    """Open hexagons, crossed by a straight road with enough Rations. They lie beside it, which costs a watch more.

    For `unique` they lie on it, and the deadline is its length. For `none` they end after a third of the book.
    """
    strip = scattered(pages, {".": 54, "#": 27, "rough": 13, "rations": 6 * (verdict != "none")}, dice)
    for x, column in enumerate(strip):
        column[ROAD] = "."
        if x % 10 == 6 and (verdict != "none" or x < len(strip) // 3):
            column[ROAD + (0 if verdict == "unique" else dice.choice([-1, 1]))] = "rations"
    strip[0][ROAD - 1] = strip[1][ROAD - 1] = "."
    return "rules: hexcrawl\n" + (f"set: watches={len(strip) - 1}\n" if verdict == "unique" else ""), strip


KINDS = {"wide-open": wide_open, "key-maze": key_maze, "scattered-keys": scattered_keys, "hex-map": hex_map}


def long_book(kind: str, verdict: str, pages: int, seed: int = 0) -> str:
    """The text of a book."""
    heading, strip = KINDS[kind](pages, verdict, Random(seed))
    strip[0][ROAD], strip[-1][ROAD] = "entrance", "exit"
    lines = [heading]
    for page in range(pages):
        rows = zip(*strip[page * SIDE : (page + 1) * SIDE], strict=True)
        lines += [f"page {page + 2}", *map(" ".join, rows), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    print(long_book(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:])))
