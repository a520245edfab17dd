"""Making the author's tiles matter, by planning the route round them.

Before the route is laid, a tile that makes some cell safe gets a visit to that cell. One that does nothing yet, such as
a Bow or a lone Torch, is completed by a recipe that agrees with the tiles round it, and gets a visit to the recipe's
key and obstacle. After the route is laid, a tile that makes some cell deadly gets two side paths, so that this cell
bars a short cut. It is all geometry and hope: `own_tiles` asks the rules whether it worked.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from couloir.base.book import UNDECIDED_TILE, Book
from couloir.generator.dice import Dice
from couloir.generator.drafts.own_tiles import OwnTile
from couloir.generator.drafts.sieges import ORACLE
from couloir.generator.groundwork import Sketch, open_game
from couloir.generator.layout import Lattice, Piece, closed_cells, first_visits
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette
from couloir.generator.placing import Placer
from couloir.generator.recipe import ANY_TILE, NUMBER, Claim, Recipe, Shape, Spot
from couloir.generator.route import Visit

_USES = ("weapon", "boss", "leap", "remedy", "bluff", "landmark", "lure")  # the most welcome first
_SITES = 8  # blanks that are tried for an obstacle that may stand anywhere
_FURTHEST_CARRY = 2  # pages from a key to an obstacle that is added for it


class _Plan(NamedTuple):
    cost: float
    edits: dict[int, str]
    visits: list[Visit]
    guard: int | None  # for a lure, its marked cell
    used: list[int]  # the author's tiles that have a part in it


class Weaver:
    """It adds tiles and visits to the sketch. With more `whim`, it may pass over the best-looking plan."""

    def __init__(self, draft: Book, drawn: Sketch, grid: Lattice, palette: Palette, dice: Dice, whim: float) -> None:
        self._drawn, self._tiles, self._grid, self._palette, self._dice = drawn, drawn.tiles, grid, palette, dice
        self._opened, self._whim = open_game(draft, drawn.tiles, palette), whim
        self._closed = closed_cells(self._opened)
        stops = [stop for stop in drawn.stops if stop is not None]
        self._order = None if None in drawn.stops else first_visits(stops)  # of a route that is given in full
        self._heading = 1 if stops[0] < stops[-1] else -1
        self._goal, self._is_drawn = stops[-1], bool(draft.route)
        self._taken = {*stops, *(cell for visit in drawn.visits for cell in visit.cells)}

    def weave(self, own: Sequence[OwnTile]) -> list[OwnTile]:
        """Returns the tiles that are left to matter as guards, each with the cells that it closes."""
        done: set[int] = set()
        guards = []
        for tile in sorted(self._dice.shuffled(own), key=lambda tile: (not tile.is_key, not tile.opens)):
            if tile.cell in done:
                continue
            passable = [cell for cell in (*sorted(tile.opens), *[tile.cell] * tile.is_bluff) if self._is_passable(cell)]
            if passable and not tile.is_key:
                cell = max(self._dice.shuffled(passable), key=lambda cell: sum(cell in each.opens for each in own))
                # A cell that some weapon may make unsafe again is often best left to that weapon's plan.
                is_left = cell in self._taken or (
                    self._opened.table.dangers(cell) and not self._dice.chance(1 - 1 / self._whim)
                )
                self._add([] if is_left else [Visit((cell,), (cell,), optional=True)])
                done.update(other for each in own if cell in (each.cell, *each.opens) for other in each.group)
                guards += [tile] if tile.closes else []
            elif self._is_drawn and self._tiles[tile.cell] == ORACLE:
                # She gets her monsters once the route is whole (`sieges`).
                self._add([] if tile.cell in self._taken else [Visit((tile.cell,), (tile.cell,), optional=True)])
            elif plan := min(self._plans(tile), key=lambda plan: plan.cost, default=None):
                for cell, new in plan.edits.items():
                    self._tiles[cell] = new
                self._add(plan.visits)
                done.update(plan.used)
                guards += [] if plan.guard is None else [tile._replace(closes=frozenset([plan.guard]))]
            else:
                guards.append(tile)
        return guards

    def _add(self, visits: list[Visit]) -> None:
        self._drawn.visits += visits
        self._taken.update(cell for visit in visits for cell in visit.cells)

    def _is_passable(self, cell: int) -> bool:
        ways = sum(other not in self._closed for other in self._grid.touching[cell])
        return ways > 1 if self._order is None else cell in self._order

    def _is_blank(self, cell: int) -> bool:
        return self._tiles[cell] == UNDECIDED_TILE

    def _along(self, cell: int) -> int:
        """How far along the route the cell is, or will roughly be."""
        return cell // self._grid.strip.rows * self._heading if self._order is None else self._order.get(cell, -1)

    # ---- Completing a tile

    def _plans(self, own: OwnTile) -> Iterator[_Plan]:
        """A tile that closes some cell has work already, and gets a recipe only if it is an obstacle with a key."""
        tile = self._tiles[own.cell]
        for rank, use in enumerate(_USES):
            for recipe in self._palette.recipes[use]:
                if (own.closes and not (recipe.fetch and tile in recipe.words)) or not _serves(
                    recipe, tile, own.is_key
                ):
                    continue
                for shape, mark in self._placings(recipe, own.cell):
                    if plan := self._plan(recipe, shape, mark, own.cell):
                        yield plan._replace(cost=plan.cost + rank + self._whim * self._dice.fraction())

    def _placings(self, recipe: Recipe, cell: int) -> Iterator[tuple[Shape, int]]:
        """The shapes and marked cells with which the recipe would have this tile in it."""
        grid, tile, page = self._grid, self._tiles[cell], self._grid.page(cell)
        if recipe.leaf:
            cells = grid.cells(*[page + 1 if page % 2 else page - 1] * 2)
        elif tile in recipe.fetch.split():
            cells = grid.cells(page - recipe.reach, page + recipe.reach)
        elif recipe.scatter and tile == recipe.require:
            cells = grid.scatter_cells(recipe, page)
        else:
            spots = ((shape, spot) for shape in recipe.shapes for spot in shape.spots if _is_part(recipe, spot, tile))
            marks = ((shape, grid.shifted(cell, -spot.right, -spot.down)) for shape, spot in spots)
            yield from ((shape, mark) for shape, mark in marks if mark is not None)
            return
        authors = [other for other in cells if self._tiles[other] in recipe.words and other != cell]
        keys = [other for other in authors if self._tiles[other] in recipe.fetch.split()]
        last = max([cell, *keys], key=self._along)
        blanks = [other for other in cells if self._is_blank(other) and other not in self._closed]
        blanks = [other for other in blanks if abs(grid.page(other) - grid.page(last)) <= _FURTHEST_CARRY]
        later = [other for other in blanks if self._along(last) + 1 < self._along(other) < self._along(self._goal)]
        for mark in (*authors, *self._dice.shuffled(later or blanks)[:_SITES]):
            yield self._dice.pick(recipe.shapes), mark

    def _plan(self, recipe: Recipe, shape: Shape, mark: int, own: int) -> _Plan | None:
        grid, edits, alike = self._grid, dict[int, str](), dict[str, str]()
        spots = {grid.shifted(mark, spot.right, spot.down): spot for spot in shape.spots}
        cells = {cell: spot for cell, spot in spots.items() if cell is not None}
        drawn = [cell for cell, spot in cells.items() if spot.word != ANY_TILE or spot.marked]
        if len(drawn) < sum(spot.word != ANY_TILE or spot.marked for spot in shape.spots):
            return None
        if not (shape.suits(grid.page(mark)) and grid.has_pages_for(recipe, drawn)):
            return None
        for cell in sorted(cells, key=self._is_blank):
            spot = cells[cell]
            word = alike.get(spot.word, spot.word)
            if not self._may_lie(recipe, spot, cell):
                return None
            if word != ANY_TILE and self._is_blank(cell):
                options = self._palette.tiles_in(recipe, "@villain" if word == "@anyone" else word, grid.page(cell))
                if not options:
                    return None
                edits[cell] = self._dice.pick(options)
            elif word != ANY_TILE and self._tiles[cell] not in members(word):
                return None
            alike |= {word: edits.get(cell, self._tiles[cell])} if word[0] == "=" else {}
        used = [own, *(cell for cell in drawn if not self._is_blank(cell))]
        if recipe.use == "lure":
            return _Plan(len(edits) / 4 - len(used), edits, [], mark, used)
        keys = [cell for cell, spot in cells.items() if spot.key] + [own] * recipe.leaf
        fetched = self._fetched(recipe, mark, own, edits)
        if fetched is None:
            return None
        marks = [cell for cell, spot in cells.items() if spot.marked]
        marks.sort(key=lambda cell: grid.distance(cell, (keys or [mark])[0]))
        if recipe.leaf and self._along(mark) < self._along(own):
            keys, marks = marks, keys
        backward = sum(self._along(key) > self._along(marks[0]) for key in (*keys, *fetched))
        if self._order is not None and (backward or min(map(self._along, (*keys, *fetched, *marks))) < 0):
            return None
        if self._order is not None and (recipe.leaf or recipe.use == "leap"):
            return None  # a route that is given has its leaps already
        used += [cell for cell in fetched if cell not in edits]
        cost = len(edits) / 4 - 3 * len(set(used)) + 1.5 * backward
        return _Plan(cost, edits, self._visits(recipe, fetched, keys, marks), None, used)

    def _may_lie(self, recipe: Recipe, spot: Spot, cell: int) -> bool:
        """Whether the spot agrees with what the other tiles do to the cell, and with the stops."""
        if spot.claim is Claim.SAFE:
            return cell not in self._closed or not self._is_blank(cell)
        if spot.claim is Claim.LATER:
            return cell not in self._closed if self._is_blank(cell) else cell in self._closed or not spot.marked
        return cell not in self._taken or (spot.marked and recipe.use == "landmark")

    def _fetched(self, recipe: Recipe, mark: int, own: int, edits: dict[int, str]) -> list[int] | None:
        """The cell of each tile to fetch: the author's if there is one in reach, or else a blank, which gets it."""
        page, found = self._grid.page(mark), []
        cells = self._grid.cells(page - recipe.reach, page + recipe.reach)
        for tile in recipe.fetch.split():
            authors = [cell for cell in (own, *cells) if self._tiles[cell] == tile and cell in cells]
            blanks = [cell for cell in cells if self._is_blank(cell) and cell not in edits and cell not in self._closed]
            blanks = [cell for cell in blanks if self._along(cell) < self._along(mark) - 1 and self._is_passable(cell)]
            if not authors and not (blanks and self._palette.tiles_in(recipe, tile, page)):
                return None
            found.append(authors[0] if authors else self._dice.pick(blanks))
            edits |= {} if authors else {found[-1]: tile}
        return found

    def _visits(self, recipe: Recipe, fetched: list[int], keys: list[int], marks: list[int]) -> list[Visit]:
        """A key on the way is a visit of its own. One that lies beyond its obstacle is fetched just before."""
        early = [cell for cell in fetched if self._along(cell) < self._along(marks[0])]
        stops: list[int | None] = []
        for cell in (*(cell for cell in fetched if cell not in early), *keys, *marks):
            is_next = recipe.use == "leap" or recipe.leaf or (stops and stops[-1] in self._grid.touching[cell])
            stops += [cell] if is_next or not stops else [None, cell]
        through = tuple(marks if None in stops else (*keys, *marks))
        return [*(Visit((cell,), optional=True) for cell in early), Visit(tuple(stops), through, optional=True)]


def _serves(recipe: Recipe, tile: str, is_key: bool) -> bool:
    """Whether the recipe is a plain one, of a use that may make this tile matter."""
    if recipe.level > 1 or NUMBER in recipe.words or recipe.local or (recipe.scatter and tile != recipe.require):
        return False
    if recipe.use in ("lure", "bluff"):
        return not is_key and (recipe.use == "lure" or tile == recipe.require or recipe.learnt)
    if recipe.use == "landmark":
        return tile == recipe.rule and "*" in recipe.draw
    return recipe.use != "remedy" or is_key


def _is_part(recipe: Recipe, spot: Spot, tile: str) -> bool:
    """Whether the tile may be this spot of the recipe, and not just fill it."""
    return spot.word == tile or (
        spot.marked and recipe.use == "lure" and spot.word != "@innocent" and tile in members(spot.word)
    )


def lay_guards(tiles: Sequence[OwnTile], placer: Placer) -> None:
    """Make a cell that each tile closes bar a short cut. The cell that most tiles have a part in comes first."""
    layout = placer.layout
    done = {cell for tile in tiles if not tile.closes.isdisjoint(layout.guards) for cell in tile.group}
    shares = Counter(cell for tile in tiles for cell in sorted(tile.closes))
    placer.measure_paths()
    for cell in sorted(placer.dice.shuffled(shares), key=lambda cell: -shares[cell]):
        served = {each for tile in tiles if cell in tile.closes for each in tile.group}
        claim = layout.claims.get(cell)
        if not served <= done and claim in (None, Claim.SHUT):
            # A blank that the author's tiles close gets plain ground, so that nothing else does.
            tile = placer.dice.pick(placer.palette.tiles_for("@ground", layout.grid.page(cell)))
            tiles_added = {} if cell in layout.tiles else {cell: tile if claim else placer.palette.shut_stand_in}
            if placer.guard(cell, Piece({cell: Claim.SHUT}, tiles_added)):
                done |= served
