"""The families in which the walker counts something: Keys, movement points or meals."""

from itertools import count
from random import Random

from couloir.base.book import EMPTY, Book
from couloir.base.graphs import path_to
from couloir.research.families.canvas import WALL, Canvas, Place, Variety

_SPARE = {"unique": 0, "several": 1, "none": -1}  # beyond what the cheapest walk needs
_MAZE_ROWS = 15


def keys(doors: int, verdict: str, dice: Variety) -> Book:
    """A corridor with Keys in alcoves, then Doors. With as many Keys as Doors, each alcove is needed.

    With one Key more, any can be left. With one fewer, the last Door stays shut.
    """
    canvas = Canvas()
    alcoves = dice.spaced(1, doors + 1, (2, 3, 4))
    *doorways, end = dice.spaced(alcoves[-1] + 1, doors + 1, (2, 1, 3))
    canvas.open(range(end), [1])
    canvas.open(alcoves[: doors + _SPARE[verdict]], [0], "key")
    canvas.open(doorways, [1], "door")
    canvas[0, 1], canvas[end, 1] = "entrance", "exit"
    return canvas.book(7, 3, "keys")


def key_maze(doors: int, verdict: str, dice: Random) -> Book:
    """The same count of Keys and Doors in a maze with no loop: Doors on the way to the Exit, and Keys in dead ends.

    The way passes the turning to the k-th Key before the k-th Door, and the turning to a spare Key before any Door.
    """
    for pages in count(1 + doors // 10):
        before = _maze(8 * pages - 1, dice)
        way = path_to((8 * pages - 2, _MAZE_ROWS - 1), before)
        turning = {place: index for index, place in enumerate(way)}
        for place, parent in before.items():  # each comes after its parent
            if parent and place not in turning:
                turning[place] = turning[parent]
        dead_ends = sorted(before.keys() - set(before.values()))
        early = [place for place in dead_ends if turning[place] < len(way) * 2 // 3]
        if len(early) <= doors:
            continue
        spare, *needed = sorted(dice.sample(early, doors + 1), key=turning.__getitem__)
        stops = [0]
        for key in needed:
            stops.append(max(stops[-1], turning[key]) + dice.randint(1, 2))
        if stops[-1] < len(way) - 1:
            break
    canvas = Canvas(dict.fromkeys(before, EMPTY))
    canvas.update(dict.fromkeys([*needed, spare][: doors + _SPARE[verdict]], "key"))
    canvas.update({way[stop]: "door" for stop in stops[1:]})
    canvas[way[0]], canvas[way[-1]] = "entrance", "exit"
    return canvas.book(8, _MAZE_ROWS, "keys")


def _maze(width: int, dice: Random) -> dict[Place, Place | None]:
    """A random tree from the top left corner, as the place before each open place. Junctions have even coordinates."""
    before: dict[Place, Place | None] = {(0, 0): None}
    growing = [(0, 0)]
    while growing:
        x, y = growing[index := dice.randrange(len(growing))]
        ways = [(x + 2, y), (x, y + 2), (x - 2, y), (x, y - 2)]
        if fresh := [to for to in ways if 0 <= to[0] < width and 0 <= to[1] < _MAZE_ROWS and to not in before]:
            growing.append(to := dice.choice(fresh))
            between = (x + to[0]) // 2, (y + to[1]) // 2
            before[between], before[to] = (x, y), between
        else:
            del growing[index]
    return before


def budget(forks: int, verdict: str, dice: Variety) -> Book:
    """A chain of forks, each of which costs 6 movement points by one branch and 7 by the other, through Jungle.

    The walker has just enough for the cheap branches, or a point more, or a point less.
    """
    canvas = Canvas()
    end = 4 * forks
    canvas.open(range(0, end, 4), [1])
    canvas.open(range(1, end, 2), range(3))
    canvas.open(range(2, end, 4), [0, 2])
    canvas.update({(x, dice.vary(2 * (index % 2), (0, 2))): "jungle" for index, x in enumerate(range(2, end, 4))})
    canvas[0, 1], canvas[end, 1] = "entrance", "exit"
    return canvas.book(8, 3, "jungle", movement=6 * forks + _SPARE[verdict])


def rations(side: int, verdict: str, dice: Random) -> Book:
    """An open square of hexagons with 4/3 × side Rations, crossed by a straight road that has enough of them.

    A move gains one column at most, and a walk that leaves the road's row has a move that gains none. So a deadline of
    the road's own length gives `unique`, and one watch less gives `none`. `several` has no deadline: its first step
    may be replaced by two, and the one meal still lasts until the first Rations.
    """
    road = side // 2
    canvas = Canvas(
        {(x, y): dice.choice([*[EMPTY] * 6, *["rough"] * 3, WALL]) for x in range(side) for y in range(side)}
    )
    canvas.open(range(side), [road])
    canvas.open([0, 1], [road - 1])
    on_the_road = range(6, side - 1, 10)
    canvas.open(on_the_road, [road], "rations")
    field = [(x, y) for x, y in canvas if y != road]
    canvas.update(dict.fromkeys(dice.sample(field, 4 * side // 3 - len(on_the_road)), "rations"))
    canvas[0, road], canvas[side - 1, road] = "entrance", "exit"
    deadline = {} if verdict == "several" else {"watches": side - 1 + _SPARE[verdict]}
    return canvas.book(side, side, "hexcrawl", food=1, **deadline)
