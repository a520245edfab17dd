"""Choosing where the false trails, the lures and the bluffs go.

A false trail is a side path that leads nowhere. A lure is a cell that looks safe and is not: lures end the trails and
line the paths. A bluff is a cell on a path that looks deadly and is safe.

Each spread is allowed so many recipes, which the few rules of its theme share, so that spreads differ in character.
Each round picks recipes for what is left of that allowance, and tries the largest first, while there is still room.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from couloir.base.graphs import grouped
from couloir.generator.dice import Dice
from couloir.generator.fitting import Fitter
from couloir.generator.layout import Layout, Piece
from couloir.generator.palette import Palette
from couloir.generator.recipe import ANY_TILE, PLACED_USES, Claim, Recipe, Shape
from couloir.generator.request import PATCH, Request
from couloir.generator.side_paths import grow_path, path_to_route, paths_to_guard

_DECOY_PATH = (2, 7)  # cells, from the route
_SHAPES_TRIED = 10
_JUNCTIONS_TRIED = 8
_SITES_TRIED = 50
_RECIPES_TRIED = 20
_SHORTEST_TRAIL = 2
_LARGE = 6  # cells


class Placer:
    """It adds pieces to the layout. The caller audits them."""

    def __init__(self, layout: Layout, palette: Palette, dice: Dice, request: Request) -> None:
        self.layout, self.grid, self.palette, self.dice = layout, layout.grid, palette, dice
        self.fitter, self.difficulty, self._height = Fitter(layout, palette, dice), request.difficulty, request.height
        # By use, then by rule.
        self.menus = {use: self._menu(use) for use in PLACED_USES}
        self._spreads = range(self.grid.spread(0), self.grid.spread(self.grid.strip.size - 1) + 1)
        self._allowances = {
            (use, spread): self._allowance(use, spread) for use in ("lure", "bluff") for spread in self._spreads
        }
        self._unused: dict[tuple[str, int], list[Recipe]] = {}  # by use and spread: picked, and not placed yet
        self._junctions: dict[int, int] = {}

    def _menu(self, use: str) -> dict[str, list[Recipe]]:
        recipes = (recipe for recipe in self.palette.recipes[use] if recipe.level <= self.difficulty.level)
        return dict(grouped((recipe.rule, recipe) for recipe in recipes if recipe.rule in self.palette.since))

    def pick_recipes(self) -> None:
        """Start a round: pick a recipe for each unit of each spread's allowance that no piece has used."""
        pieces = self.layout.pieces
        used = Counter((one.recipe.use, self.grid.spread(one.mark), one.recipe.rule) for one in pieces if one.recipe)
        for (use, spread), allowance in self._allowances.items():
            rules = [rule for rule, allowed in allowance.items() for _each in range(allowed - used[use, spread, rule])]
            unused = [self.dice.pick(self.menus[use][rule]) for rule in rules]
            self._unused[use, spread] = sorted(unused, key=lambda recipe: -recipe.size - 3 * self.dice.fraction())

    def add_trails(self) -> None:
        """In each patch, grow side paths from a few cells, and lay the longest."""
        for start in range(0, self.grid.strip.size, PATCH):
            height = self._height(self.grid.spread(start))
            depth = round(self.difficulty.depth * (1 + height) / 2)
            for _trail in range(self.dice.rounded(self.difficulty.trails * height)):
                patch = range(start, min(start + PATCH, self.grid.strip.size))
                junctions = self.dice.shuffled(filter(self._may_branch, patch))[:_JUNCTIONS_TRIED]
                trails = [grow_path(self.layout, junction, depth, self.dice, {}) for junction in junctions]
                self._lay_trail(max(trails, key=len, default=[]))

    def add_large_lures(self) -> None:
        """One large lure beside the route on each spread, before the trails take the room."""
        for spread in self._spreads:
            large = [recipe for recipe in self._unused["lure", spread] if recipe.size >= _LARGE]
            self._place_all("lure", spread, self.dice.shuffled(large)[:1])

    def add_lures_across_pages(self) -> None:
        """At a spine or a leaf's edge, a lure whose cause lies on the other page."""
        grid, rows = self.grid, self.grid.strip.rows
        for edge in range(grid.strip.area, grid.strip.size, grid.strip.area):
            rules = dict.fromkeys(rule for cell in (edge - 1, edge) for rule in self.palette.themes[grid.spread(cell)])
            menus = [self.menus["lure"][rule] for rule in rules if self.palette.rules[rule].across_pages]
            if self.dice.chance(self.difficulty.across_pages):
                sites = sorted(self.sites("lure", range(edge - rows, edge + rows)), key=self.short_cut, reverse=True)
                chosen = [self.dice.pick(menu) for menu in self.dice.shuffled(menus)]
                tries = ((recipe, shape, cell) for recipe in chosen for cell in sites for shape in recipe.shapes)
                pieces = (self.fitter.fit(*each) for each in tries if self._crosses_pages(*each[1:]))
                if piece := next(filter(None, pieces), None):
                    self.layout.add(piece)

    def add_bluffs(self) -> None:
        """They go on false trails too, or a bluff would give the route away."""
        for spread in self._spreads:
            self._place_all("bluff", spread, self._unused["bluff", spread][:])

    def add_lures(self) -> None:
        """Along the sides of the paths, and first where a reader would be tempted by a short cut."""
        self.measure_paths()
        for spread in self._spreads:
            self._place_all("lure", spread, self._unused["lure", spread][:])

    def sites(self, use: str, cells: Iterable[int]) -> Iterator[int]:
        """Where the marked cell of a recipe for this use may go."""
        layout = self.layout
        for cell in filter(layout.takes_tile, cells):
            if use in ("lure", "gaze"):
                if not layout.is_open(cell) and any(map(layout.is_joined, self.grid.touching[cell])):
                    yield cell
            elif cell in layout.order or (use == "bluff" and layout.is_joined(cell)):
                yield cell

    def measure_paths(self) -> None:
        """Note where each side path leaves the route, for `short_cut` and the guards."""
        self._junctions = self.layout.junctions()

    def short_cut(self, cell: int) -> int:
        """How many moves of the route a reader would skip through this cell, as of the last `measure_paths`."""
        junctions = [self._junctions[other] for other in self.grid.touching[cell] if other in self._junctions]
        return max(junctions, default=0) - min(junctions, default=0)

    def place(self, recipe: Recipe, mark: int, trail: Sequence[int] = ()) -> Piece | None:
        """Lay the recipe there, if any of a few of its shapes fits."""
        shapes = self.dice.shuffled(recipe.shapes)[:_SHAPES_TRIED]
        if self.dice.chance(self.difficulty.across_pages):
            shapes.sort(key=lambda shape: not self._crosses_pages(shape, mark))
        piece = next(filter(None, (self.fitter.fit(recipe, shape, mark, trail) for shape in shapes)), None)
        if piece:
            self.layout.add(piece)
        return piece

    def place_guard(self, recipe: Recipe, mark: int) -> Piece | None:
        """Lay a lure there, with the paths that make it bar a short cut."""
        shapes = self.dice.shuffled(recipe.shapes)[:_SHAPES_TRIED]
        pieces = filter(None, (self.fitter.fit(recipe, shape, mark) for shape in shapes))
        return next(filter(None, (self.guard(mark, piece) for piece in pieces)), None)

    def place_behind_leaf(self, recipe: Recipe, mark: int) -> Piece | None:
        """Lay a lure that bars a shorter route, and that is safe by all that its own spread shows."""
        spread = self.grid.spread(mark)
        for shape in recipe.shapes:
            piece = self.fitter.fit(recipe, shape, mark)
            hidden = piece and all(self.grid.spread(cell) != spread for cell in piece.tiles if cell != mark)
            if piece and hidden and (laid := self.guard(mark, piece, saving=1)):
                return laid
        return None

    def place_on_side_path(self, recipe: Recipe, junction: int) -> Piece | None:
        """Lay the recipe at the end of a new side path from this cell of the route."""
        if self._may_branch(junction):
            path = grow_path(self.layout, junction, self.dice.between(*_DECOY_PATH), self.dice, {})
            for length in range(len(path), _DECOY_PATH[0] - 1, -1):
                if piece := self.place(recipe, path[length - 1], path[:length]):
                    return piece
        return None

    def guard(self, cell: int, piece: Piece, saving: int | None = None) -> Piece | None:
        """Lay the piece, with the paths that make this shut cell bar a short cut, if there is room for them."""
        paths = paths_to_guard(self.layout, cell, self._junctions, piece.claims, saving)
        if paths is None:
            return None
        piece = replace(piece, claims={**dict.fromkeys(paths, Claim.SAFE), **piece.claims}, guard=cell)
        self.layout.add(piece)
        return piece

    def _place_all(self, use: str, spread: int, chosen: list[Recipe]) -> None:
        """Try each recipe on some cells of the spread, the most appealing first."""
        sites = list(self.sites(use, self.grid.spread_cells(spread)))
        appeal = {cell: self._appeal(cell) for cell in sites}
        for recipe in chosen:
            tried = filter(self.layout.takes_tile, self.dice.some(sites, _SITES_TRIED))
            ranked = sorted(tried, key=lambda cell: -appeal[cell] - 2 * self.dice.fraction())
            if any(self.place(recipe, cell) for cell in ranked):
                self._unused[use, spread].remove(recipe)

    def _appeal(self, cell: int) -> float:
        """Higher where a reader's mistake would change the route, and on a page's rim, where mistakes are likely."""
        on_rim = self.grid.strip.cell(cell).column in (1, self.grid.strip.columns)
        stake = cell in self.layout.order if self.layout.is_open(cell) else min(self.short_cut(cell), 8) / 5
        return stake + on_rim * self.difficulty.across_pages

    def _crosses_pages(self, shape: Shape, mark: int) -> bool:
        """Whether a tile of the shape would be on another page than the marked cell."""
        columns = self.grid.strip.columns
        column = mark // self.grid.strip.rows % columns
        return any(not 0 <= column + spot.right < columns for spot in shape.spots if spot.word != ANY_TILE)

    def _allowance(self, use: str, spread: int) -> dict[str, int]:
        """How many recipes of each rule the spread may hold."""
        palette = self.palette
        weights = {rule: palette.rules[rule].weight * palette.favour(rule, spread) for rule in palette.themes[spread]}
        amount = self.difficulty.lures if use == "lure" else self.difficulty.bluffs
        amount *= self._height(spread) * len(self.grid.spread_cells(spread)) / PATCH
        weights = {rule: weight for rule, weight in weights.items() if rule in self.menus[use]}
        total = max(1, sum(weights.values()))
        return {rule: self.dice.rounded(amount * weight / total) for rule, weight in weights.items()}

    # ---- False trails

    def _may_branch(self, cell: int) -> bool:
        layout = self.layout
        has_room = any(other not in layout.claims for other in self.grid.touching[cell])
        is_exit = cell == layout.groundwork.route[-1]
        return has_room and not is_exit and layout.claims.get(cell) is Claim.SAFE and layout.is_joined(cell)

    def _lay_trail(self, trail: list[int]) -> None:
        """Lay as much of the trail as leaves room for a lure at its end, and let it seem to go on behind."""
        layout = self.layout
        for length in range(len(trail), _SHORTEST_TRAIL - 1, -1):
            kept = trail[:length]
            ends = [cell for cell in self.grid.touching[kept[-1]] if cell not in kept and not layout.is_open(cell)]
            if any(cell in layout.groundwork.reserved for cell in ends) and self.dice.chance(0.5):
                layout.add(Piece(dict.fromkeys(kept, Claim.SAFE)))  # what a landmark makes deadly serves as the lure
                return
            for end in sorted(filter(layout.takes_tile, ends), key=lambda cell: -self._temptation(cell, kept)):
                if self._end_with_lure(end, kept):
                    self._continue_behind(end)
                    return
        # On a spread that may have no lure, a trail just stops.
        if len(trail) >= _SHORTEST_TRAIL and not any(self._allowances["lure", self.grid.spread(trail[-1])].values()):
            layout.add(Piece(dict.fromkeys(trail, Claim.SAFE)))

    def _end_with_lure(self, end: int, trail: list[int]) -> bool:
        unused = self._unused["lure", self.grid.spread(end)]
        recipe = next((each for each in self.dice.some(unused, _RECIPES_TRIED) if self.place(each, end, trail)), None)
        if recipe:
            unused.remove(recipe)
        return recipe is not None

    def _temptation(self, end: int, trail: list[int]) -> int:
        """How well a cell suits the lure that ends a trail: best with a path behind it, or room for one."""
        behind = [cell for cell in self.grid.touching[end] if cell not in trail]
        return 2 * any(map(self.layout.is_open, behind)) + any(cell not in self.layout.claims for cell in behind)

    def _continue_behind(self, end: int) -> None:
        """Lay a short path behind a lure, so that the trail seems to go on."""
        layout = self.layout
        behind = self.dice.shuffled(self.grid.touching[end])
        starts = [cell for cell in behind if cell not in layout.claims and layout.forest.closes_loop([cell]) is None]
        if starts and sum(map(layout.is_open, behind)) < 2:
            layout.add(Piece(dict.fromkeys(path_to_route(layout, starts[0], 4, self.dice, {}), Claim.SAFE)))
