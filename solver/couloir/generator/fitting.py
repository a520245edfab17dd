"""Finding out whether a recipe has room at one cell of a layout, and making the piece for it.

This is geometry alone: the cells must be free, and no loop may close. Whether the recipe works there is for `audit`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from couloir.generator.dice import Dice
from couloir.generator.layout import Layout, Piece
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette
from couloir.generator.recipe import ANY_TILE, Claim, Recipe, Shape, Spot, spot_of
from couloir.generator.side_paths import grow_path, path_to_route

_ON_THE_ROUTE = ("weapon", "boss", "leap")
_LONGEST_DETOUR = 7
_SHORTEST_CARRY = 3  # moves between a weapon that is fetched and its use
_LONGEST_LEAP = 6  # cells of the route that it leaves out
_TRIES = 12


@dataclass
class _LoosePiece:
    """A piece while it is being fitted. Nothing goes into the layout until all of it fits."""

    recipe: Recipe
    mark: int
    claims: dict[int, Claim]
    tiles: dict[int, str] = field(default_factory=dict)
    alike: dict[str, str] = field(default_factory=dict)  # the tile chosen for each "=group"
    keys: list[int] = field(default_factory=list)
    detours: list[tuple[int, ...]] = field(default_factory=list)


class Fitter:
    def __init__(self, layout: Layout, palette: Palette, dice: Dice) -> None:
        self.layout, self.palette, self.dice = layout, palette, dice
        self._grid = layout.grid

    def fit(self, recipe: Recipe, shape: Shape, mark: int, trail: Sequence[int] = ()) -> Piece | None:
        """The recipe with its first marked cell on `mark`, together with a new `trail`, if there is room."""
        if not shape.suits(self._grid.page(mark)):
            return None
        cells = []
        for spot in shape.spots:
            cell = self._grid.shifted(mark, spot.right, spot.down)
            if cell is None and spot.word == ANY_TILE and spot.claim is Claim.SHUT:
                continue
            if cell is None or not self._suits(spot, cell, Claim.SAFE if cell in trail else None):
                return None
            cells.append((spot, cell))
        drawn = [cell for spot, cell in cells if spot.word != ANY_TILE]
        if not (
            self._grid.has_pages_for(recipe, drawn) and self.palette.allows(recipe.rule, self._grid.page(min(drawn)))
        ):
            return None
        trial = _LoosePiece(recipe, mark, dict.fromkeys(trail, Claim.SAFE))
        if not (all(self._put(trial, *each) for each in cells) and self._is_loopless(trial)):
            return None
        if recipe.use in _ON_THE_ROUTE and not self._obstructs_the_route(trial, cells):
            return None
        if recipe.use in ("decoy", "snare") and not self._lies_aside(trial, cells):
            return None
        if not all(self._scatter(trial, spot_of(word)) for word in recipe.scatter.split()):
            return None
        trial.keys += [cell for cell, tile in trial.tiles.items() if tile == recipe.require][:1]
        leaps = ((trial.keys[0], mark), (mark, trial.keys[0])) if recipe.use == "leap" else ()
        return Piece(trial.claims, trial.tiles, recipe, mark, tuple(trial.keys), tuple(trial.detours), leaps)

    def _suits(self, spot: Spot, cell: int, pending: Claim | None = None) -> bool:
        """Whether the spot agrees with the cell's tile and claim. `pending` is a claim that is not laid yet."""
        layout = self.layout
        old = pending or layout.claims.get(cell)
        if cell in layout.guards:
            return False
        if spot.word != ANY_TILE and not layout.takes_tile(cell):
            authors = layout.groundwork.given.tiles.get(cell)
            return old is spot.claim and not spot.marked and authors in members(spot.word)
        if spot.claim is Claim.LATER or spot.claim is Claim.JUMPED:
            return old is Claim.SAFE if cell in layout.order else old is None and spot.claim is Claim.LATER
        return old is None or old is spot.claim

    def _put(self, trial: _LoosePiece, spot: Spot, cell: int) -> bool:
        """Claim the cell, and choose its tile. False if the page may use none that the spot allows."""
        trial.claims[cell] = spot.claim
        if spot.word == ANY_TILE or cell in self.layout.tiles:
            return True
        options = self.palette.tiles_in(trial.recipe, spot.word, self._grid.page(cell))
        if options:
            tile = self.dice.pick(options)
            trial.tiles[cell] = trial.alike.setdefault(spot.word, tile) if spot.word[0] == "=" else tile
        return bool(options)

    def _is_loopless(self, trial: _LoosePiece, *more: int) -> bool:
        opened = [cell for cell, claim in trial.claims.items() if claim.is_open]
        return self.layout.forest.closes_loop([*opened, *more]) is None

    def _scatter(self, trial: _LoosePiece, spot: Spot) -> bool:
        """Put the spot on any cell of the recipe's page or spread that suits it."""
        cells = self._grid.scatter_cells(trial.recipe, self._grid.page(trial.mark))
        for _try in range(3 * _TRIES):
            cell = self.dice.pick(cells)
            if cell in trial.tiles or cell in self.layout.tiles or not self._suits(spot, cell, trial.claims.get(cell)):
                continue
            if not spot.claim.is_open or self._is_loopless(trial, cell):
                return self._put(trial, spot, cell)
        return False

    # ---- Obstacles on the route, and the keys to them

    def _obstructs_the_route(self, trial: _LoosePiece, cells: list[tuple[Spot, int]]) -> bool:
        """Whether the marked cells lie on the route, and each key can be met before them.

        A key is a tile that gets the walker past the obstacle. This adds the keys, and the detours to them, to the
        trial.
        """
        order = self.layout.order
        if not all(cell in order for spot, cell in cells if spot.marked):
            return False
        obstacles = [cell for spot, cell in cells if spot.marked or spot.claim is not Claim.SAFE]
        obstacle_at = min(order[cell] for cell in obstacles if cell in order)
        for spot, cell in cells:
            if spot.key and not self._is_met_before(trial, cell, obstacle_at):
                return False
        return self._leaps(trial) if trial.recipe.use == "leap" else self._lay_tiles_to_fetch(trial, obstacle_at)

    def _leaps(self, trial: _LoosePiece) -> bool:
        """Whether the stretch of the route between the key and the marked cell can be shut. This shuts it."""
        layout = self.layout
        if layout.groundwork.route_is_fixed or trial.detours or not trial.keys:
            return False
        stretch = layout.groundwork.route[layout.order[trial.keys[0]] : layout.order[trial.mark] + 1]
        for cell in stretch[1:-1]:
            is_bare = layout.takes_tile(cell) and layout.claims[cell] is Claim.SAFE
            if not is_bare or sum(map(layout.is_open, self._grid.touching[cell])) != 2:
                return False
            if trial.claims.setdefault(cell, Claim.JUMPED) is not Claim.JUMPED:
                return False
        jumped = sum(claim is Claim.JUMPED for claim in trial.claims.values())
        return 0 < jumped == len(stretch) - 2 <= _LONGEST_LEAP

    def _lies_aside(self, trial: _LoosePiece, cells: list[tuple[Spot, int]]) -> bool:
        """Whether a decoy or a snare keeps off the route. A snare gets a side path, before the cell that it spoils."""
        order = self.layout.order
        is_snare = trial.recipe.use == "snare"
        if any((cell in order) != (is_snare and spot.marked) for spot, cell in cells if spot.word != ANY_TILE):
            return False
        reached = all(self._is_met_before(trial, cell, order[trial.mark]) for spot, cell in cells if spot.key)
        trial.detours.clear()
        return reached

    def _is_met_before(self, trial: _LoosePiece, key: int, obstacle_at: int) -> bool:
        """Whether the route passes the key before the index `obstacle_at`, by a new detour if need be."""
        layout = self.layout
        trial.keys.append(key)
        if key in layout.order:
            return layout.order[key] < obstacle_at
        if key in layout.claims or (layout.groundwork.route_is_fixed and trial.recipe.use != "snare"):
            return False
        path = path_to_route(layout, key, _LONGEST_DETOUR, self.dice, trial.claims)
        junctions = [
            cell for cell in self._grid.touching[path[-1]] if layout.order.get(cell, obstacle_at) < obstacle_at
        ]
        if junctions:
            trial.claims |= dict.fromkeys(path, Claim.SAFE)
            trial.detours.append((junctions[0], *path[::-1]))
        return bool(junctions) and layout.claims[junctions[0]] is Claim.SAFE

    def _lay_tiles_to_fetch(self, trial: _LoosePiece, obstacle_at: int) -> bool:
        """Put each tile to fetch in its own part of the route before the obstacle. False if there is no room."""
        wanted = self.dice.shuffled(trial.recipe.fetch.split())
        if not wanted:
            return True
        page, reach = self._grid.page(trial.mark), trial.recipe.reach + 2
        authors = self.layout.groundwork.given.tiles
        if any(authors.get(cell) in wanted for cell in self._grid.cells(page - reach, page + reach)):
            return False  # a second one might make the author's needless
        route = self.layout.groundwork.route
        earliest = max(page - trial.recipe.reach, self.palette.since[trial.recipe.rule])
        start = obstacle_at
        while start > 0 and self._grid.page(route[start - 1]) >= earliest:
            start -= 1
        before = route[start : max(start, obstacle_at - (_SHORTEST_CARRY if obstacle_at - start > 9 else 0))]
        parts = len(wanted)
        stretches = [before[len(before) * part // parts : len(before) * (part + 1) // parts] for part in range(parts)]
        return all(stretches) and all(
            self._put_in_dead_end(trial, *each) for each in zip(wanted, stretches, strict=True)
        )

    def _put_in_dead_end(self, trial: _LoosePiece, tile: str, stretch: Sequence[int]) -> bool:
        """Put the tile at the end of the longest side path that is found from this stretch, or else on the route."""
        layout = self.layout
        junctions = [self.dice.pick(stretch) for _try in range(_TRIES)]
        junctions = [cell for cell in junctions if trial.claims.get(cell, layout.claims[cell]) is Claim.SAFE]
        most = 0 if layout.groundwork.route_is_fixed else self.dice.between(2, _LONGEST_DETOUR)
        paths = [(junction, *grow_path(layout, junction, most, self.dice, trial.claims)) for junction in junctions]
        paths = [path for path in paths if layout.takes_tile(path[-1]) and path[-1] not in trial.tiles]
        if not paths:
            return False
        path = max(paths, key=len)
        trial.claims |= dict.fromkeys(path[1:], Claim.SAFE)
        trial.keys.append(path[-1])
        trial.detours += [path] if len(path) > 1 else []
        return self._put(trial, spot_of(f"({tile})"), path[-1])
