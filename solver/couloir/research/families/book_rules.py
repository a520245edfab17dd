"""The families that need only the book's own rules: corridors, Bows and Swords."""

from couloir.base.book import EMPTY, Book
from couloir.research.families.canvas import WALL, Canvas, Variety

_ARROW = 5  # how far a Bow shoots


def _winding(width: int, rows: int, second_gap: bool) -> Canvas:
    """One corridor, down and up the even columns. A second gap in its last wall makes a loop."""
    canvas = Canvas()
    columns = range(0, width, 2)
    canvas.open(columns, range(rows))
    ends = [rows - 1 if index % 2 == 0 else 0 for index in range(len(columns))]
    canvas.update({(x + 1, y): EMPTY for x, y in zip(columns[:-1], ends, strict=False)})
    if second_gap:
        canvas[columns[-1] - 1, rows // 2] = EMPTY
    canvas[0, 0], canvas[columns[-1], ends[-1]] = "entrance", "exit"
    return canvas


def length(pages: int, verdict: str, dice: Variety) -> Book:
    """A winding corridor. On each page it crosses a Bow, and then the Troll that the Bow shoots.

    `several` has a loop at the far end, and `none` lacks the last Bow.
    """
    canvas = _winding(8 * pages, 7, verdict == "several")
    for page in range(pages):
        # The corridor runs down columns 0 and 4 of a page, and the Entrance takes the top of the very first.
        x, y = 8 * page + dice.vary(4, (0, 4) if page else (4,)), dice.vary(0, (0, 1))
        canvas[x, y + _ARROW] = "troll"
        if verdict != "none" or page < pages - 1:
            canvas[x, y] = "bow"
    return canvas.book(8, 7)


def page_size(side: int, verdict: str, dice: Variety) -> Book:
    """A winding corridor over two square pages. At the far end, `several` has a loop and `none` a Troll."""
    canvas = _winding(2 * side, side, verdict == "several")
    for x in range(1, 2 * side - 3, 2):  # a turn that comes early leaves two dead ends
        early = dice.vary(0, range(side // 2))
        end, turn = (0, early) if (x, 0) in canvas else (side - 1, side - 1 - early)
        canvas[x, end] = WALL
        canvas[x, turn] = EMPTY
    if verdict == "none":
        canvas[2 * side - 2, side // 2] = "troll"
    return canvas.book(side, side)


def _gallery(count: int, dice: Variety) -> tuple[Canvas, list[int], int]:
    """Bows in alcoves above a corridor, which then turns down to the row where their arrows land.

    With it come the columns of the alcoves, and that of the turn.
    """
    canvas, alcoves = Canvas(), dice.spaced(1, count, (2, 4))
    turn = alcoves[-1] + 3
    canvas.open(alcoves, [0], "bow")
    canvas.open(range(turn), [1])
    canvas.open([turn], range(1, _ARROW + 1))
    canvas[0, 1] = "entrance"
    return canvas, alcoves, turn


def bows(count: int, verdict: str, dice: Variety) -> Book:
    """Keys in any order: each Bow shoots its own Troll in the one corridor to the Exit, so all are needed.

    `several` has a way round the last Troll, in place of fetching its Bow. `none` lacks that Bow.
    """
    canvas, alcoves, turn = _gallery(count, dice)
    canvas.open(range(turn), [_ARROW])
    canvas.open(alcoves, [_ARROW], "troll")
    canvas[0, _ARROW] = "exit"
    if verdict == "several":
        canvas.open(range(3), [_ARROW + 1])
    if verdict == "none":
        canvas[alcoves[0], 0] = WALL
    return canvas.book(7, 7)


def horde(count: int, verdict: str, dice: Variety) -> Book:
    """Optional Bows aimed at the upper row of a Vampire chain two rows thick, whose last link guards the Exit.

    An arrow cuts the chain only where the lower row has a Wall: once for `unique`, twice for `several`, never for
    `none`. Yet the guard's status reads every Bow. The cured part of the chain is a dead end.
    """
    canvas, alcoves, guard = _gallery(count, dice)
    canvas.open(range(guard + 1), [_ARROW], "thief")
    canvas.open(range(guard - 1), [_ARROW + 1], "thief")
    canvas[0, _ARROW], canvas[guard, _ARROW + 1] = "vampire", "exit"
    cut = dice.vary(count // 2, range(1, count))
    thin = {"unique": [cut], "several": [cut, cut - 1], "none": []}[verdict]
    canvas.open([alcoves[index] for index in thin], [_ARROW + 1], WALL)
    return canvas.book(7, 7)


def swords(pages: int, verdict: str, dice: Variety) -> Book:
    """A corridor with a Sword and then a Dragon on each page, so three Swords reach each Dragon.

    For `unique` the Swords lie in the corridor. For `several` they lie in alcoves, and the last Dragon falls to either
    of the last two. `none` has one more Dragon, out of every Sword's reach.
    """
    canvas = Canvas()
    end = 5 * (pages + 2 if verdict == "none" else pages) - 1
    canvas.open(range(end), [1])
    lefts = range(0, 5 * pages, 5)
    canvas.open([left + dice.vary(1, (1, 2)) for left in lefts], [0 if verdict == "several" else 1], "sword")
    canvas.open([left + dice.vary(3, (3, 4)) for left in lefts[:-1]], [1], "dragon")
    canvas.open([lefts[-1] + 3, end - 1], [1], "dragon")
    canvas[0, 1], canvas[end, 1] = "entrance", "exit"
    return canvas.book(5, 2)
