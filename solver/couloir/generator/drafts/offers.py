"""Which blanks round a fault of a draft are opened to the solver, and with which tiles (recipes/offers.toml).

Free choice among many tiles on touching cells makes the grounding explode. So the first try offers little more than
what the tiles at the fault call for, such as a Torch in line with a Shadow. Each wider one has more kinds and cells.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from couloir.base.graphs import closure, turning_points
from couloir.generator.layout import Grid
from couloir.generator.named_rules import members
from couloir.generator.palette import Palette
from couloir.generator.recipe import data

_BLANKS = (6, 8, 12, 20)  # for each width, those that one offer gets
_EARLY_HOUSE_TILES = 6

WIDTHS = range(len(_BLANKS))


class _Offer(NamedTuple):
    tiles: Sequence[str]
    where: str
    callers: Collection[str]
    width: int


@cache
def _book_offers() -> list[_Offer]:
    return [
        _Offer(
            tiles=entry["tiles"].split(),
            where=entry["where"],
            callers={tile for word in entry.get("for", "").split() for tile in members(word)},
            width=entry.get("width", len(WIDTHS)),
        )
        for entry in data("offers")["offers"]
    ]


def _house_offers(palette: Palette) -> Iterator[_Offer]:
    """Nothing is known of where a house rule's tiles act, so they are offered in every way.

    A tile calls for itself and for all that shares a learnt recipe with it. Only a few come early without a call.
    """
    house = [tile for rule in palette.rules.values() if rule.house for tile in rule.tiles]
    learnt = [recipe.words for recipe in palette.lessons.recipes]
    for index, tile in enumerate(house):
        callers = {tile, *(word for words in learnt if tile in words for word in words)}
        for where in ("near", "route", "line"):
            yield _Offer([tile], where, callers, 1 if index < _EARLY_HOUSE_TILES else WIDTHS[-1])


class Offers:
    """For the `blanks` of a book that now has these `tiles` and this route."""

    def __init__(
        self, tiles: Sequence[str], blanks: Sequence[int], route: Sequence[int], grid: Grid, palette: Palette
    ) -> None:
        self._tiles, self._blanks, self._grid, self._palette = tiles, blanks, grid, palette
        self._walked, self._dead_ends = set(route), set(turning_points(route))
        self._offers = [*_book_offers(), *_house_offers(palette)]

    def round(self, fault: Collection[int], width: int) -> Iterator[tuple[int, str]]:
        """Blanks and tiles for a fault on these cells, the most welcome first."""
        around = {*fault, *(other for cell in fault for other in self._grid.touching[cell])}
        for cell in self._places("near", fault, width):
            yield cell, self._palette.open_stand_in
            yield cell, self._palette.shut_stand_in
            # Some rules count equal neighbours, as the Mask's does.
            beside = (self._tiles[other] for other in self._grid.touching[cell] if other in around)
            yield from ((cell, tile) for tile in beside if tile in members("@villain") and cell in self._walked)
        for offer in self._offers:
            callers = self._callers(offer, around)
            centres = [*([callers] if callers else []), *([fault] if width >= offer.width else [])]
            for cell in (cell for centre in centres for cell in self._places(offer.where, centre, width)):
                page = self._grid.page(cell)
                yield from ((cell, tile) for tile in offer.tiles if self._palette.tiles_for(tile, page))

    def _callers(self, offer: _Offer, around: Collection[int]) -> set[int]:
        """The cells round the fault whose tiles call for the offer, with the rest of their pack, army or chain."""

        def calling(cells: Collection[int]) -> list[int]:
            return [cell for cell in cells if self._tiles[cell] in offer.callers]

        return closure(calling(around), lambda cell: calling(self._grid.touching[cell]))

    def _places(self, where: str, centre: Collection[int], width: int) -> Sequence[int]:
        grid, rows, blanks = self._grid, self._grid.strip.rows, self._blanks
        if where in ("route", "aim"):
            blanks = [cell for cell in blanks if cell in self._walked]
        if where in ("line", "aim"):
            own_rows, own_columns = {cell % rows for cell in centre}, {cell // rows for cell in centre}
            blanks = [cell for cell in blanks if cell % rows in own_rows or cell // rows in own_columns]
        if where == "leaf":
            faces = {page + 1 if page % 2 else page - 1 for page in map(grid.page, centre)}
            blanks = [cell for cell in blanks if grid.page(cell) in faces]

        def remoteness(cell: int) -> tuple[bool, int]:
            """Where the route turns back is the likeliest place for a weapon, however far off."""
            is_likeliest = where == "route" and cell in self._dead_ends
            return not is_likeliest, min(self._steps_apart(cell, other) for other in centre)

        return blanks if where == "aim" else sorted(blanks, key=remoteness)[: _BLANKS[width]]

    def _steps_apart(self, one: int, other: int) -> int:
        rows = self._grid.strip.rows
        return abs(one // rows - other // rows) + abs(one % rows - other % rows)
