"""What the rules say of each tile by itself and beside another: which are weapons, and which make patterns together.

The tiles are tried on three cells in a line, every pair at once as variants: there are thousands, which is too many to
lay out on the bench one after another.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import product

from couloir.base.book import EMPTY
from couloir.base.graphs import closure
from couloir.diagnosis.masks import has, union
from couloir.diagnosis.variants import Variants
from couloir.game.bench import Bench, bench_of
from couloir.game.game import Game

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
    `harmful`   those that are not safe by themselves; and `blocking`, those of them that are not deadly
    `weapons`   those that change something when the walker arrives, or let it onto an unsafe cell
    `loud`      those that act on nearly any neighbour, or answer to nearly any, as Lava and a Number do
    `partners`  for each other tile, those beside which one of the two changes its status
    `inert`     those that take part in no such pattern
    `flankers`  those that change the status of a cell between two of them
    """

    def __init__(self, bench: Bench, ends: Collection[str]) -> None:
        game, cells = Game(bench.page(columns=3, rows=1), lenient=True), range(3)
        self.tiles = tiles = [name for name in game.rulebook.tiles if name not in ends]
        pairs = list(product(tiles, repeat=2))
        lines = [(*pair, EMPTY) for pair in pairs] + [(one, other, one) for one, other in pairs]
        variants = Variants(game, cells, [dict(zip(cells, line, strict=True)) for line in lines])
        number = {pair: index for index, pair in enumerate(pairs)}
        first, second = (variants.safe(variants.opening, cell) for cell in cells[:2])
        self.harmful = {tile for tile in tiles if not has(first, number[tile, EMPTY])}

        def holding(literal: int) -> int:
            return variants.holds(variants.opening, literal)

        solid = union(holding(literal) for cell, literal in variants.program.shown.get("blocked", ()) if cell == "0")
        self.blocking = {tile for tile in tiles if has(solid, number[tile, EMPTY])}
        acts = union(holding(effect.literal) for effect in variants.atoms.arrival_effects.get(0, ()))
        ways = variants.ways_from(0).get(1, ())
        acts |= first & ~second & union(holding(literal) for way, literal in ways if way in variants.atoms.stealthy)
        self.weapons = {one for (one, _other), index in number.items() if has(acts, index)} - self.harmful
        self.weapons -= {tile for tile in tiles if game.rulebook.tiles[tile].category in CREATURES}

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
        self.flankers = {one for one, other in flanked if self.loud.isdisjoint((one, other))}
        self.partners = {tile: linked[tile] - self.loud for tile in tiles if tile not in self.loud}
        self.inert = {tile for tile, others in self.partners.items() if not others} - self.flankers

    def family(self, tile: str) -> set[str]:
        """The tile's partners, their partners and so on. It is empty for a tile that has none."""
        return closure(self.partners.get(tile, ()), self.partners.__getitem__)
