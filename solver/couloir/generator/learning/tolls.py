"""Tiles that act only on what a move costs: supplies that refill a counter, and tolls that are dear or one-way.

No drawing can show what they do, since that depends on the whole walk. So they are tried in the book itself. Supplies
go on the route, wherever it would run short. Tolls first use up what the route has to spare, and then go on short cuts,
which the walker can no longer afford.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from couloir.base.book import UNDECIDED_TILE, Book
from couloir.game.game import Game, Path
from couloir.generator.dice import Dice
from couloir.generator.layout import Layout, Piece, first_visits, printed
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette
from couloir.generator.recipe import Claim
from couloir.rules.facts import printed_tiles

_MOST_SUPPLY_ROUNDS = 30
_SHARE_OF_ROUTE = 0.3  # that tolls may take
_CORNERS_FOR_A_TOLL = 4
_PAGES_FOR_A_CORNER = 2
_MOST_SAVED = 4  # moves, by a short cut that a toll is to spoil
_ROUNDS = 4


def first_shortage(game: Game, route: Path) -> int | None:
    """The index of the first cell that the route cannot pay to enter."""
    return next((index for index, arrival in enumerate(game.force_along(route)) if arrival.short), None)


def supplied(
    tiles: Sequence[str], route: Path, supplies: Sequence[str], play: Callable[[list[str]], Game]
) -> list[str]:
    """The tiles, with a supply on the route just before each cell where it would run short, as far as that helps.

    Once two have been laid, the rest are laid as far apart as those, and taken back from where that is too far.
    """
    tiles, laid, reached, kinds = list(tiles), list[int](), -1, list(supplies)
    for _round in range(_MOST_SUPPLY_ROUNDS if supplies else 0):
        short = first_shortage(play(tiles), route)
        if short is None:
            break
        while laid and laid[-1] >= short:
            tiles[route[laid.pop()]] = UNDECIDED_TILE
        if short <= reached:  # the last one was of no help, so the next kind is tried in its place
            kinds.pop(0)
            if laid:
                tiles[route[laid.pop()]] = UNDECIDED_TILE
        blanks = [index for index in range(short) if tiles[route[index]] == UNDECIDED_TILE]
        if not (blanks and kinds):
            break
        gap = blanks[-1] - laid[-1] if laid and short > reached else 0
        reached = short
        for index in range(blanks[-1], len(route) - 1, gap) if gap > 1 else blanks[-1:]:
            if tiles[route[index]] == UNDECIDED_TILE:
                tiles[route[index]] = kinds[0]
                laid.append(index)
        kinds += [kind for kind in supplies if kind not in kinds] if gap else []
    return tiles


def keep_corners(layout: Layout, tolls: Sequence[str], dice: Dice) -> list[Piece]:
    """Set aside cells that would be small short cuts, before lures take them. They hold the stand-in until the end."""
    grid, walk = layout.grid, layout.walk()
    pieces: list[Piece] = []
    wanted = max(_CORNERS_FOR_A_TOLL * len(tolls), len(layout.groundwork.book.pages) // _PAGES_FOR_A_CORNER)
    order = first_visits(walk)
    for cell in dice.shuffled(range(grid.strip.size)) if tolls else ():
        beside = [other for other in grid.touching[cell] if layout.is_open(other)]
        along = sorted(order[other] for other in beside if other in order)
        is_free = cell not in layout.claims and layout.guards.isdisjoint(grid.touching[cell])
        if is_free and len(along) == len(beside) > 1 and 1 < along[-1] - along[0] <= 2 + _MOST_SAVED:
            others = (other for other in grid.touching[cell] if other not in layout.claims)
            claims = dict.fromkeys((cell, *others), Claim.SHUT)
            pieces.append(Piece(claims, {cell: layout.groundwork.stand_ins[1]}, guard=cell))
            layout.add(pieces[-1])
            if len(pieces) == wanted:
                break
    return pieces


def with_tolls(
    book: Book, layout: Layout, corners: Sequence[int], tolls: Sequence[str], palette: Palette, dice: Dice
) -> Iterator[Book]:
    """The book with tolls, and then with ever fewer, in case `check` finds a second route."""
    walk, tiles, game = layout.walk(), printed_tiles(book), Game(book)
    ground = {*members("@ground"), palette.open_stand_in}

    def play(edits: dict[int, str]) -> Game:
        return Game(printed(book, [edits.get(cell, tile) for cell, tile in enumerate(tiles)]), lenient=True)

    def allowed(cell: int, tile: str) -> bool:
        return bool(palette.tiles_for(tile, layout.grid.page(cell)))

    bare = [cell for cell in dict.fromkeys(walk) if tiles[cell] in ground and cell not in layout.groundwork.given.tiles]
    bare = dice.shuffled(bare)[: int(_SHARE_OF_ROUTE * len(walk)) + 1] if game.counters else []
    offers = {cell: tile for cell, tile in zip(bare, cycle(dice.shuffled(tolls))) if allowed(cell, tile)}
    paid = _affordable(offers, walk, play)
    guards: dict[int, str] = {}
    for _round in range(_ROUNDS):
        # The tolls that guard nothing yet get the first turns.
        turns = cycle(sorted(dice.shuffled(tolls), key=list(guards.values()).count))
        left = [cell for cell in corners if cell not in guards]
        trial = {cell: tile for cell, tile in zip(left, turns, strict=False) if allowed(cell, tile)}
        tried = play(paid | guards | trial) if trial else game
        if tried.wins(walk):
            guards |= {cell: tile for cell, tile in trial.items() if not any(map(tried.wins, _via(cell, walk, layout)))}
    kept = list(guards.items())
    for count in dict.fromkeys((len(kept), len(kept) // 2, min(1, len(kept)), 0)):
        yield play(paid | dict(kept[:count])).book
    yield book


def _affordable(offers: dict[int, str], walk: Path, play: Callable[[dict[int, str]], Game]) -> dict[int, str]:
    """As many of the offers as the walk can pay for. They are taken in ever smaller lots."""
    if offers:
        refused = {cell for cell, arrival in zip(walk, play(offers).force_along(walk), strict=True) if arrival.refused}
        offers = {cell: tile for cell, tile in offers.items() if cell not in refused}
    paid: dict[int, str] = {}
    left, size, misses = list(offers.items()), len(offers), 0
    while left and misses < _ROUNDS:
        if play(paid | dict(left[:size])).wins(walk):
            paid |= left[:size]
        elif size > 1:
            size //= 2
            continue
        else:
            misses += 1
        del left[:size]
    return paid


def _via(corner: int, walk: Path, layout: Layout) -> Iterator[Path]:
    """The walks that go through this cell in place of a stretch."""
    beside = [index for index, cell in enumerate(walk) if cell in layout.grid.touching[corner]]
    for start, end in ((one, other) for one in beside for other in beside if one < other and walk[one] != walk[other]):
        yield [*walk[: start + 1], corner, *walk[end:]]
