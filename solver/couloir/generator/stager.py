"""Choosing what goes where: false trails and the lures that end them, gates on the paths, lures along their sides.

Each spread is dealt an allowance for each rule, with a few rules favoured, so that spreads differ in character.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from couloir.generator.fitting import Fitter
from couloir.generator.layout import Piece
from couloir.generator.palette import RULES
from couloir.generator.recipe import ANY_TILE, Claim, Recipe, Shape, recipes
from couloir.generator.request import PATCH, Difficulty
from couloir.generator.wander import thread, wander

_ALLOWANCE = {"lure": 0.9, "gate": 0.35}  # for a rule of weight 1, in a patch
_FAVOURED = 3
_FAVOUR = 2.5
_SHAPES_TRIED = 14
_FORKS_TRIED = 8
_SHORTEST_TRAIL = 2


class Stager:
    def __init__(self, fitter: Fitter, difficulty: Difficulty) -> None:
        self.fitter, self.difficulty = fitter, difficulty
        self.layout, self.palette, self.dice = fitter.layout, fitter.palette, fitter.dice
        self.grid = self.layout.grid
        self.menus: dict[str, dict[str, list[Recipe]]] = defaultdict(dict)  # by use, then by rule
        for use, group in recipes().items():
            for recipe in group:
                if recipe.level <= difficulty.level and recipe.rule in self.palette.since:
                    self.menus[use].setdefault(recipe.rule, []).append(recipe)
        self._allowances: dict[tuple[str, int], dict[str, int]] = {}
        self._spent: Counter[tuple[str, int, str]] = Counter()

    def recount(self) -> None:
        """Give back the allowance of the pieces that were dropped."""
        self._spent = Counter(
            (piece.recipe.use, self.grid.page(piece.mark) // 2, piece.recipe.rule)
            for piece in self.layout.pieces
            if piece.recipe
        )

    def add_trails(self) -> None:
        layout = self.layout
        for start in range(0, self.grid.strip.size, PATCH):
            for _trail in range(self.difficulty.trails):
                patch = range(start, min(start + PATCH, self.grid.strip.size))
                forks = self.dice.shuffled(filter(self._may_fork, patch))[:_FORKS_TRIED]
                trails = [wander(layout, fork, self.difficulty.depth, self.dice, {}) for fork in forks]
                self._end_trail(max(trails, key=len, default=[]))

    def add_gates(self) -> None:
        """On false trails too, or a gate would give the route away."""
        for cell in self.dice.shuffled(self.sites("gate", range(self.grid.strip.size))):
            if self.layout.takes_tile(cell):
                self._spend("gate", cell)

    def add_fences(self) -> None:
        """First the cells that lie between two paths, since a reader who misjudges one of them finds a short cut."""
        sites = self.dice.shuffled(self.sites("lure", range(self.grid.strip.size)))
        for cell in sorted(sites, key=lambda cell: sum(map(self.layout.is_joined, self.grid.touching[cell])) < 2):
            if self.layout.takes_tile(cell) and not self.layout.is_open(cell):
                self._spend("lure", cell)

    def sites(self, use: str, cells: range) -> Iterator[int]:
        """Where the marked cell of a recipe for this use may go."""
        layout = self.layout
        for cell in filter(layout.takes_tile, cells):
            if use in ("lure", "gaze"):
                if not layout.is_open(cell) and any(map(layout.is_joined, self.grid.touching[cell])):
                    yield cell
            elif cell in layout.order or (use == "gate" and layout.is_joined(cell)):
                yield cell

    def place(self, menu: Sequence[Recipe], mark: int, trail: Sequence[int] = ()) -> Piece | None:
        """Lay one of these recipes there, if any of a few shapes fits."""
        chosen = [self.dice.pick(menu) for _try in range(_SHAPES_TRIED)]
        tries = [(recipe, self.dice.pick(recipe.shapes)) for recipe in chosen]
        if self.dice.chance(self.difficulty.folds):
            tries.sort(key=lambda each: not self._folds(each[1], mark))
        for recipe, shape in tries:
            if piece := self.fitter.fit(recipe, shape, mark, trail):
                self.layout.add(piece)
                self._spent[recipe.use, self.grid.page(mark) // 2, recipe.rule] += 1
                return piece
        return None

    def _folds(self, shape: Shape, mark: int) -> bool:
        """Whether a tile of the shape would be on another page than the marked cell."""
        columns = self.grid.strip.columns
        column = mark // self.grid.strip.rows % columns
        return any(not 0 <= column + spot.right < columns for spot in shape.spots if spot.word != ANY_TILE)

    def _may_fork(self, cell: int) -> bool:
        layout = self.layout
        has_room = any(other not in layout.claims for other in self.grid.touching[cell])
        is_exit = cell == layout.groundwork.route[-1]
        return has_room and not is_exit and layout.claims.get(cell) is Claim.SAFE and layout.is_joined(cell)

    def _end_trail(self, trail: list[int]) -> None:
        """Lay as much of the trail as leaves room for a lure at its end, and let it seem to go on behind."""
        layout = self.layout
        for length in range(len(trail), _SHORTEST_TRAIL - 1, -1):
            kept = trail[:length]
            ends = [cell for cell in self.grid.touching[kept[-1]] if cell not in kept and not layout.is_open(cell)]
            if any(cell in layout.groundwork.reserved for cell in ends) and self.dice.chance(0.5):
                return layout.add(Piece(dict.fromkeys(kept, Claim.SAFE)))  # a landmark's zone is the lure
            for end in sorted(filter(layout.takes_tile, ends), key=lambda cell: -self._promise(cell, kept)):
                if self._spend("lure", end, kept):
                    return self._carry_on(end)
        if trail and not self.menus["lure"]:
            layout.add(Piece(dict.fromkeys(trail, Claim.SAFE)))
        return None

    def _promise(self, end: int, trail: list[int]) -> int:
        """An end tempts if there is a path behind it, or room for one."""
        behind = [cell for cell in self.grid.touching[end] if cell not in trail]
        return 2 * any(map(self.layout.is_open, behind)) + any(cell not in self.layout.claims for cell in behind)

    def _carry_on(self, end: int) -> None:
        layout = self.layout
        if sum(map(layout.is_open, self.grid.touching[end])) > 1:
            return
        for cell in self.dice.shuffled(self.grid.touching[end]):
            if cell not in layout.claims and layout.forest.looping([cell]) is None:
                return layout.add(Piece(dict.fromkeys(thread(layout, cell, 4, self.dice, {}), Claim.SAFE)))
        return

    def _spend(self, use: str, mark: int, trail: Sequence[int] = ()) -> Piece | None:
        """Try the rules that the spread has allowance left for; those with the most left come first, by and large."""
        page = self.grid.page(mark)
        left = {
            rule: allowed - self._spent[use, page // 2, rule]
            for rule, allowed in self._allowance(use, page // 2).items()
            if self.palette.allows(rule, page)
        }
        rules = sorted((rule for rule in left if left[rule] > 0), key=lambda rule: self.dice.fraction() / left[rule])
        return next(filter(None, (self.place(self.menus[use][rule], mark, trail) for rule in rules)), None)

    def _allowance(self, use: str, spread: int) -> dict[str, int]:
        if (use, spread) not in self._allowances:
            every = self.menus[use]
            rules = [rule for rule in every if self.palette.allows(rule, 2 * spread + 1)]
            favoured = self.dice.shuffled(rule for rule in rules if RULES[rule].weight >= 0.5)[:_FAVOURED]
            # With few rules in play, each is used more.
            scarcity = min(3.0, max(1.0, 8 / max(1, len(rules))))
            rate = _ALLOWANCE[use] * self.difficulty.recipes * scarcity * 2 * self.grid.area / PATCH
            self._allowances[use, spread] = {
                rule: self.dice.rounded(rate * RULES[rule].weight * (_FAVOUR if rule in favoured else _usual(rule)))
                for rule in rules
            }
        return self._allowances[use, spread]


def _usual(rule: str) -> float:
    """A rule that is rare anyway is held back further, since it is never favoured and would otherwise crowd in."""
    return 0.7 if RULES[rule].weight >= 0.5 else 0.35
