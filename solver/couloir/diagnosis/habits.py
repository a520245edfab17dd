"""What the rules say of each tile by itself and beside another: which are weapons, and which make patterns together.

The tiles are tried on three cells in a line, every pair at once as variants: there are thousands, which is too many to
lay out on the bench one after another.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import product

from couloir.base.book import EMPTY
from couloir.base.graphs import closure, grouped
from couloir.diagnosis.masks import has, union, variants_of
from couloir.game.bench import Bench, bench_of
from couloir.game.game import Game
from couloir.rules.rulebook import rulebook_of

CREATURES = ("villain", "weakling", "creature")  # classes of tile

_FEWEST_MANY = 6  # a tile with more partners than this, and than a third of all tiles, cares for none in particular


def habits_of(game: Game) -> "Habits":
    return _habits(bench_of(game.book), frozenset(map(game.book.tile, game.walk(game.ends))))


@lru_cache(maxsize=8)
def _habits(bench: Bench, ends: frozenset[str]) -> "Habits":
    return Habits(bench, ends)


class Habits:
    """
    `tiles`     all that may be printed, which leaves out the Entrance and the Exit
    `harmful`   those that are not safe by themselves
    `weapons`   those that change something when the walker arrives, or let it onto an unsafe cell
    `loud`      those that act on nearly any neighbour, or answer to nearly any, as Lava and a Number do
    `siblings`  for each kind of ground that looks at other cells, all that look at the same ones, as Numbers do
    `partners`  for each other tile, those beside which one of the two changes its status
    `inert`     those that take part in no such pattern
    `flankers`  those that change the status of a cell between two of them
    """

    def __init__(self, bench: Bench, ends: Collection[str]) -> None:
        page, cells = bench.page(columns=3, rows=1), range(3)
        kinds = rulebook_of(page).tiles
        self.tiles = tiles = [name for name in kinds if name not in ends]
        pairs = list(product(tiles, repeat=2))
        lines = [(*pair, EMPTY) for pair in pairs] + [(one, other, one) for one, other in pairs]
        variants = variants_of(page, [dict(zip(cells, line, strict=True)) for line in lines], cells)
        board, atoms = variants.opening, variants.atoms
        number = {pair: index for index, pair in enumerate(pairs)}
        first, second = (variants.safe(board, cell) for cell in cells[:2])
        self.harmful = {tile for tile in tiles if not has(first, number[tile, EMPTY])}

        acts = union(board.perhaps(effect.literal) for effect in atoms.arrival_effects.get(0, ()))
        sneaks = (literal for way, literal in variants.ways_from(0).get(1, ()) if way in atoms.stealthy)
        acts |= first & ~second & union(map(board.perhaps, sneaks))
        self.weapons = {one for (one, _other), index in number.items() if has(acts, index)} - self.harmful
        self.weapons -= {tile for tile in tiles if kinds[tile].category in CREATURES}

        looks = grouped((kind, shape) for (kind, shape), _literal in variants.program.atoms("looks"))
        shapes = {tile: set(looks[kinds[tile].term]) for tile in tiles if kinds[tile].category == "terrain"}
        self.siblings = {
            tile: [other for other in shapes if shapes[other] == own] for tile, own in shapes.items() if own
        }

        linked: dict[str, set[str]] = defaultdict(set)
        flanked = []
        for (one, other), index in number.items():
            if has(first, index) == (one in self.harmful) or has(second, index) == (other in self.harmful):
                linked[one].add(other)
                linked[other].add(one)
            elif has(second, index) != has(second, index + len(pairs)):
                flanked.append((one, other))
        many = max(_FEWEST_MANY, len(tiles) // 3)
        self.loud = {tile for tile, others in linked.items() if len(others) > many or EMPTY in others} - {EMPTY}
        self.loud |= {tile for tile, count in Counter(other for _one, other in flanked).items() if count > many}
        self.loud |= {other for tile in self.loud for other in self.siblings.get(tile, ())}
        self.flankers = {one for one, other in flanked if self.loud.isdisjoint((one, other))}
        self.partners = {tile: linked[tile] - self.loud for tile in tiles if tile not in self.loud}
        self.inert = {tile for tile, others in self.partners.items() if not others} - self.flankers

    def family(self, tile: str) -> set[str]:
        """The tile's partners, their partners and so on. It is empty for a tile that has none."""
        return closure(self.partners.get(tile, ()), self.partners.__getitem__)
