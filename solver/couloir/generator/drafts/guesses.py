"""Guesses at the tiles that would put right one defect of a draft, the likeliest first.

Most come from the recipes: one that has the defect's tile in it, and that agrees with the author's tiles round it, may
be what the author had in mind. Which guesses help, alone or together, is for the solver to find out.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from couloir.base.book import UNDECIDED_TILE
from couloir.base.graphs import closure, turning_points
from couloir.generator.dice import Dice
from couloir.generator.layout import Lattice, first_visits
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette
from couloir.generator.recipe import ANY_TILE, NUMBER, Claim, Recipe, Shape, Spot, spot_of

Edits = dict[int, str]

_USES = ("weapon", "boss", "bluff", "lure", "remedy")
_MOST_GUESSES = 30
_MOST_COPIES = 4
_DRAWS = 6  # tries at a recipe with loose tiles: those to fetch or to scatter, which have no fixed cell


class Kind(IntEnum):
    """Of a defect, the gravest last."""

    NEEDLESS = 1  # the route should depend on this cell's tile, and does not
    LEAK = 2  # this cell is part of a second path between two cells of the route
    REFUSED = 3  # the route cannot enter this cell
    FLAW = 4  # this cell makes the layout no book at all


class Defect(NamedTuple):
    cell: int
    kind: Kind


def _distinct(guesses: list[Edits]) -> list[Edits]:
    return list({tuple(sorted(edits.items())): edits for edits in guesses if edits}.values())


class Guesser:
    """`tiles` is the draft as filled so far."""

    def __init__(self, tiles: Sequence[str], route: Sequence[int], grid: Lattice, palette: Palette, dice: Dice) -> None:
        self._tiles, self._route, self._grid, self._palette, self._dice = tiles, route, grid, palette, dice
        self._order = first_visits(route)
        self._dead_ends = set(turning_points(route))

    def guesses(self, defect: Defect) -> list[Edits]:
        cell = defect.cell
        if defect.kind is Kind.FLAW:
            found = list(self._partners(cell))
        else:
            ranked = sorted(self._from_recipes(defect), key=lambda guess: guess[0])
            found = [*self._leap_ends(defect), *self._crowds(cell), *(edits for _rank, edits in ranked)]
        return _distinct([*_distinct(found)[:_MOST_GUESSES], *sorted(self._copies(cell), key=len)])

    def _is_blank(self, cell: int) -> bool:
        return self._tiles[cell] == UNDECIDED_TILE

    def _partners(self, cell: int) -> Iterator[Edits]:
        """For a tile that lacks its pair: the same tile on the next or the previous page, on the route if it can be."""
        page = self._grid.page(cell)
        index = self._order.get(cell, 0)
        near = [other for other in self._grid.cells(page - 1, page + 1) if self._grid.page(other) != page]
        for other in (*self._route[max(0, index - 1) : index + 2], *self._dice.shuffled(near)):
            if self._grid.page(other) != page and self._is_blank(other):
                yield {other: self._tiles[cell]}

    def _leap_ends(self, defect: Defect) -> Iterator[Edits]:
        """Tiles for the two ends of a step of the route between cells that do not touch, such as two Tunnels."""
        index = self._order.get(defect.cell, 0)
        for ends in (self._route[max(0, index - 1) : index + 1], self._route[index : index + 2]):
            if defect.kind is not Kind.LEAK and len(ends) == 2 and ends[1] not in self._grid.touching[ends[0]]:
                for recipe in self._palette.recipes["crossing"]:
                    wanted = zip(ends, recipe.draw.split(), strict=True)
                    edits = {cell: tile for cell, tile in wanted if tile != ANY_TILE and self._is_blank(cell)}
                    yield edits if self._palette.allows(recipe.rule, self._grid.page(ends[0])) else {}

    def _crowds(self, cell: int) -> Iterator[Edits]:
        """One more creature, then two, and so on, round a tile nearby that counts them."""
        for centre in (cell, *self._grid.ring(cell)):
            if self._tiles[centre] in members("@counter"):
                blanks = self._dice.shuffled(filter(self._is_blank, self._grid.ring(centre)))
                edits: Edits = {}
                for other in sorted(blanks, key=lambda other: other in self._order):
                    word = "@weakling" if other in self._order else "@villain"
                    if self._choose(edits, other, word):
                        yield dict(edits)

    def _copies(self, cell: int) -> Iterator[Edits]:
        """A creature nearby repeated in more and more blank cells, to lengthen a pack, an army or a chain."""
        touching = self._grid.touching
        for model in (cell, *self._grid.ring(cell)):
            tile = self._tiles[model]
            edits: Edits = {}
            while tile in members("@anyone") and len(edits) < _MOST_COPIES:
                group = closure([model], partial(self._alike_beside, tile, edits))
                blanks = sorted({other for each in group for other in touching[each] if self._is_blank(other)} - group)
                if not blanks:
                    break
                edits[self._dice.pick([other for other in blanks if other not in self._order] or blanks)] = tile
                yield dict(edits)

    def _alike_beside(self, tile: str, edits: Edits, cell: int) -> list[int]:
        return [other for other in self._grid.touching[cell] if edits.get(other, self._tiles[other]) == tile]

    def _from_recipes(self, defect: Defect) -> Iterator[tuple[float, Edits]]:
        """The guesses that recipes give, each with its rank. A lower rank is likelier."""
        cell, tile = defect.cell, self._tiles[defect.cell]
        for recipe in (recipe for use in _USES for recipe in self._palette.recipes[use]):
            loose = recipe.fetch or recipe.scatter
            if defect.kind is Kind.NEEDLESS and loose:
                fits = tile in (*recipe.fetch.split(), recipe.require) or (self._is_blank(cell) and recipe.fetch)
                sites = self._obstacle_sites(cell, recipe) if fits else []
                placings = [(self._dice.pick(recipe.shapes), site) for site in sites]
            else:
                placings = [
                    (shape, self._grid.shifted(cell, -spot.right, -spot.down) or 0)
                    for shape in recipe.shapes * (_DRAWS if loose else 1)
                    for spot in shape.spots
                    if self._may_be_the_defect(recipe, spot, defect)
                ]
            for shape, mark in placings:
                if guess := self._match(recipe, shape, mark, defect):
                    yield guess

    def _obstacle_sites(self, key: int, recipe: Recipe) -> list[int]:
        """Some blanks of the route where the recipe could stand, so as to make the tile on `key` matter."""
        page = self._grid.page(key)
        later = self._route[self._order.get(key, 0) + 1 :] if recipe.fetch else self._route
        sites = [cell for cell in later if 0 <= self._grid.page(cell) - page <= recipe.reach and self._is_blank(cell)]
        return self._dice.some(sites, _DRAWS) + sites[-1:]

    def _may_be_the_defect(self, recipe: Recipe, spot: Spot, defect: Defect) -> bool:
        """Whether the recipe would put the defect right, if this spot of it lay on the defect's cell."""
        tile = self._tiles[defect.cell]
        agrees = tile in members(spot.word) or (spot.word == ANY_TILE and spot.marked)
        if defect.kind is Kind.NEEDLESS:
            return (spot.key or spot.word == recipe.require) and (agrees or self._is_blank(defect.cell))
        return agrees and not spot.key and spot.claim.is_open == (defect.kind is Kind.REFUSED)

    def _match(self, recipe: Recipe, shape: Shape, mark: int, defect: Defect) -> tuple[float, Edits] | None:
        """The tiles to add for the recipe to stand there, with a rank that favours few of them."""
        if not shape.suits(self._grid.page(mark)):
            return None
        edits: Edits = {}
        alike: dict[str, str] = {}
        cells = [(spot, self._grid.shifted(mark, spot.right, spot.down)) for spot in shape.spots]
        agreed = 0
        for spot, cell in sorted(cells, key=lambda each: each[1] is None or self._is_blank(each[1])):
            if cell is None or spot.word == NUMBER or not self._may_lie(spot, cell, defect):
                return None
            word = alike.get(spot.word, spot.word)
            if word == ANY_TILE:
                continue
            if not (
                self._choose(edits, cell, word, recipe) if self._is_blank(cell) else self._tiles[cell] in members(word)
            ):
                return None
            agreed += not self._is_blank(cell)
            alike |= {word: edits.get(cell, self._tiles[cell])} if word[0] == "=" else {}
        if not self._add_loose_tiles(recipe, mark, edits, defect):
            return None
        return len(edits) - agreed + recipe.level / 2 + self._dice.fraction(), edits

    def _may_lie(self, spot: Spot, cell: int, defect: Defect) -> bool:
        """Whether the spot agrees with the route: a key must be on it, and a new tile that shuts a cell must not."""
        if spot.key or (spot.marked and defect.kind is Kind.NEEDLESS):
            return cell in self._order
        is_the_defect = cell == defect.cell and spot.word != ANY_TILE
        return spot.claim is not Claim.SHUT or cell not in self._order or is_the_defect

    def _add_loose_tiles(self, recipe: Recipe, mark: int, edits: Edits, defect: Defect) -> bool:
        """Add the tiles to fetch or to scatter that the draft lacks. False if there is no room for one."""
        page = self._grid.page(mark)
        if recipe.fetch:
            earlier = self._route[: self._order.get(mark, 0)]
            cells = [cell for cell in earlier if page - self._grid.page(cell) <= recipe.reach]
            wanted = [spot_of(f"({tile})") for tile in recipe.fetch.split()]
        else:
            cells = list(self._grid.scatter_cells(recipe, page))
            wanted = [spot_of(word) for word in recipe.scatter.split()]
        present = [self._tiles[cell] for cell in dict.fromkeys(cells) if cell != mark] if wanted else []
        for spot in wanted:
            if spot.word in present:
                present.remove(spot.word)
                continue
            blanks = (cell for cell in cells if self._is_blank(cell) and cell not in edits)
            free = [cell for cell in blanks if self._may_lie(spot, cell, defect)]
            best = [cell for cell in free if cell == defect.cell] or [cell for cell in free if cell in self._dead_ends]
            if not free or not self._choose(edits, self._dice.pick((recipe.fetch and best) or free), spot.word):
                return False
        return True

    def _choose(self, edits: Edits, cell: int, word: str, recipe: Recipe | None = None) -> bool:
        """Add a tile that the word of a recipe stands for. False if the page may use none."""
        word, page = "@villain" if word == "@anyone" else word, self._grid.page(cell)
        options = self._palette.tiles_in(recipe, word, page) if recipe else self._palette.tiles_for(word, page)
        if options:
            edits[cell] = self._dice.pick(options)
        return bool(options)
