"""Trying a recipe at one place of a layout. This is geometry alone: whether the recipe works is for `audit`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from couloir.book import spread_of
from couloir.generator.dice import Dice
from couloir.generator.layout import Layout, Piece
from couloir.generator.palette import Palette, members
from couloir.generator.recipe import ANY_TILE, Claim, Recipe, Shape, Spot, spot_of
from couloir.generator.wander import thread, wander

_ON_THE_ROUTE = ("weapon", "boss", "leap")
_LONGEST_DETOUR = 7
_SHORTEST_ERRAND = 3  # moves between a weapon that is fetched and its use
_TRIES = 12


@dataclass
class _Trial:
    recipe: Recipe
    mark: int
    claims: dict[int, Claim]
    tiles: dict[int, str] = field(default_factory=dict)
    alike: dict[str, str] = field(default_factory=dict)
    keys: list[int] = field(default_factory=list)
    detours: list[tuple[int, ...]] = field(default_factory=list)


class Fitter:
    def __init__(self, layout: Layout, palette: Palette, dice: Dice) -> None:
        self.layout, self.palette, self.dice = layout, palette, dice
        self._grid = layout.grid

    def fit(self, recipe: Recipe, shape: Shape, mark: int, trail: Sequence[int] = ()) -> Piece | None:
        """The recipe with its first marked cell on `mark`, together with a new `trail`, if there is room."""
        if shape.side and (shape.side == "left") != (self._grid.page(mark) % 2 == 0):
            return None
        cells = []
        for spot in shape.spots:
            cell = self._grid.shifted(mark, spot.right, spot.down)
            if cell is None and spot.word == ANY_TILE and spot.claim is Claim.SHUT:
                continue
            if cell is None or not self._suits(spot, cell, Claim.SAFE if cell in trail else None):
                return None
            cells.append((spot, cell))
        if not self._lies_right(recipe, [cell for spot, cell in cells if spot.word != ANY_TILE]):
            return None
        trial = _Trial(recipe, mark, dict.fromkeys(trail, Claim.SAFE))
        if not (all(self._put(trial, *each) for each in cells) and self._is_loopless(trial)):
            return None
        if recipe.use in _ON_THE_ROUTE and not self._stands_in_the_way(trial, cells):
            return None
        if not all(self._scatter(trial, spot_of(word)) for word in recipe.scatter.split()):
            return None
        trial.keys += [cell for cell, tile in trial.tiles.items() if tile == recipe.require][:1]
        leaps = ((trial.keys[0], mark),) if Claim.GAP in trial.claims.values() else ()
        return Piece(trial.claims, trial.tiles, recipe, mark, tuple(trial.keys), tuple(trial.detours), leaps)

    def _suits(self, spot: Spot, cell: int, pending: Claim | None = None) -> bool:
        layout = self.layout
        old = pending or layout.claims.get(cell)
        if spot.word != ANY_TILE and not layout.takes_tile(cell):
            authors = layout.groundwork.given.tiles.get(cell)
            return old is spot.claim and not spot.marked and authors in members(spot.word)
        if spot.claim is Claim.LATER or spot.claim is Claim.GAP:
            return old is Claim.SAFE if cell in layout.order else old is None and spot.claim is Claim.LATER
        return old is None or old is spot.claim

    def _lies_right(self, recipe: Recipe, cells: list[int]) -> bool:
        first, last = self._grid.page(min(cells)), self._grid.page(max(cells))
        apart = {
            "page": first != last,
            "spread": spread_of(first) != spread_of(last),
            "leaf": spread_of(first) != spread_of(last),
        }
        together = not (recipe.within and apart[recipe.within])
        return together and (not recipe.across or apart[recipe.across]) and self.palette.allows(recipe.rule, first)

    def _put(self, trial: _Trial, spot: Spot, cell: int) -> bool:
        trial.claims[cell] = spot.claim
        if spot.word == ANY_TILE or cell in self.layout.tiles:
            return True
        choices = self.palette.choices(spot.word, self._grid.page(cell))
        if choices:
            tile = self.dice.pick(choices)
            trial.tiles[cell] = trial.alike.setdefault(spot.word, tile) if spot.word[0] == "=" else tile
        return bool(choices)

    def _is_loopless(self, trial: _Trial, *more: int) -> bool:
        opened = [cell for cell, claim in trial.claims.items() if claim.is_open]
        return self.layout.forest.looping([*opened, *more]) is None

    def _scatter(self, trial: _Trial, spot: Spot) -> bool:
        page = self._grid.page(trial.mark)
        cells = self._grid.cells(*((page, page) if trial.recipe.within == "page" else (page & ~1, page | 1)))
        for _try in range(3 * _TRIES):
            cell = self.dice.pick(cells)
            if cell in trial.tiles or cell in self.layout.tiles or not self._suits(spot, cell, trial.claims.get(cell)):
                continue
            if not spot.claim.is_open or self._is_loopless(trial, cell):
                return self._put(trial, spot, cell)
        return False

    # ---- Obstacles on the route, and the keys to them

    def _stands_in_the_way(self, trial: _Trial, cells: list[tuple[Spot, int]]) -> bool:
        layout, order = self.layout, self.layout.order
        if not all(cell in order for spot, cell in cells if spot.marked):
            return False
        obstacles = [cell for spot, cell in cells if spot.marked or spot.claim is not Claim.SAFE]
        deadline = min(order[cell] for cell in obstacles if cell in order)
        for spot, cell in cells:
            if spot.key and not self._is_met_before(trial, cell, deadline):
                return False
            if spot.claim is Claim.GAP:
                beside = [other for other in self._grid.touching[cell] if layout.is_open(other)]
                in_line = order.get(trial.keys[0]) == order[cell] - 1 == order[trial.mark] - 2
                if layout.groundwork.route_is_fixed or len(beside) > 2 or not in_line:
                    return False
        return self._fetches(trial, deadline)

    def _is_met_before(self, trial: _Trial, key: int, deadline: int) -> bool:
        layout = self.layout
        trial.keys.append(key)
        if key in layout.order:
            return layout.order[key] < deadline
        if layout.groundwork.route_is_fixed or key in layout.claims:
            return False
        path = thread(layout, key, _LONGEST_DETOUR, self.dice, trial.claims)
        forks = [cell for cell in self._grid.touching[path[-1]] if layout.order.get(cell, deadline) < deadline]
        if forks:
            trial.claims |= dict.fromkeys(path, Claim.SAFE)
            trial.detours.append((forks[0], *path[::-1]))
        return bool(forks) and layout.claims[forks[0]] is Claim.SAFE

    def _fetches(self, trial: _Trial, deadline: int) -> bool:
        """Each tile to fetch lies in its own part of the route before the obstacle."""
        wanted = self.dice.shuffled(trial.recipe.fetch.split())
        if not wanted:
            return True
        page, reach = self._grid.page(trial.mark), trial.recipe.reach + 2
        authors = self.layout.groundwork.given.tiles
        if any(authors.get(cell) in wanted for cell in self._grid.cells(page - reach, page + reach)):
            return False  # a second one might make the author's needless
        route = self.layout.groundwork.route
        earliest = max(page - trial.recipe.reach, self.palette.since[trial.recipe.rule])
        start = deadline
        while start > 0 and self._grid.page(route[start - 1]) >= earliest:
            start -= 1
        before = route[start : max(start, deadline - (_SHORTEST_ERRAND if deadline - start > 9 else 0))]
        parts = len(wanted)
        stretches = [before[len(before) * part // parts : len(before) * (part + 1) // parts] for part in range(parts)]
        return all(stretches) and all(self._hide(trial, *each) for each in zip(wanted, stretches, strict=True))

    def _hide(self, trial: _Trial, tile: str, stretch: Sequence[int]) -> bool:
        """At the end of the longest dead end that can be found, or else on the route."""
        layout = self.layout
        forks = [self.dice.pick(stretch) for _try in range(_TRIES)]
        forks = [cell for cell in forks if trial.claims.get(cell, layout.claims[cell]) is Claim.SAFE]
        most = 0 if layout.groundwork.route_is_fixed else self.dice.between(2, _LONGEST_DETOUR)
        paths = [(fork, *wander(layout, fork, most, self.dice, trial.claims)) for fork in forks]
        paths = [path for path in paths if layout.takes_tile(path[-1]) and path[-1] not in trial.tiles]
        if not paths:
            return False
        path = max(paths, key=len)
        trial.claims |= dict.fromkeys(path[1:], Claim.SAFE)
        trial.keys.append(path[-1])
        trial.detours += [path] if len(path) > 1 else []
        return self._put(trial, spot_of(f"({tile})"), path[-1])
