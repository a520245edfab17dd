"""The first tiles on a draft: the Entrance, the Exit, and the landmarks.

A landmark is a large feature that shapes the route, such as a Titan or a pair of Tunnels (recipes/landmarks.toml). They
come before the route, because it must visit some of them and go round the cells that others make deadly.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from couloir.book import UNDECIDED_TILE
from couloir.errors import InputError
from couloir.generator.dice import Dice
from couloir.generator.groundwork import open_game
from couloir.generator.layout import Grid, tiles_of
from couloir.generator.palette import BOSS_PAGE, Palette
from couloir.generator.recipe import Recipe, recipes
from couloir.generator.request import Request, is_blank
from couloir.i18n import _

_ENTRANCE, _EXIT = "entrance", "exit"
_SMALLEST_SIDE = 3


@dataclass
class Sketch:
    """`tiles` has one for each cell, "?" included. `stops` is the route so far, with None for a stretch to be found."""

    tiles: list[str]
    stops: list[int | None] = field(default_factory=list)
    landmarks: list[tuple[str, int]] = field(default_factory=list)  # a rule, and a cell of it


def sketch(request: Request, grid: Grid, palette: Palette, dice: Dice, *, with_landmarks: bool) -> Sketch:
    """Add the ends and the landmarks to the draft, and list the stops. An author's route gets no landmarks."""
    draft = request.draft
    drawn = Sketch(tiles_of(draft))
    given = [cell and grid.strip.number(cell) for cell in draft.route]
    start = _place_end(drawn, grid, _ENTRANCE, given[0] if given else None, dice)
    goal = _place_end(drawn, grid, _EXIT, given[-1] if given else None, dice)
    if given:
        drawn.stops = given
        return drawn
    visits = [[cell] for cell in map(grid.strip.number, draft.required) if _is_key(drawn.tiles[cell])]
    if with_landmarks and start < goal:
        visits += _place_landmarks(drawn, range(grid.page(start), grid.page(goal) + 1), request, grid, palette, dice)
    if drawn.landmarks or not is_blank(draft):
        game = open_game(draft, drawn.tiles, palette)
        always_unsafe = game.unsafe_cells(game.opening)
        for tile, cell in ((_ENTRANCE, start), (_EXIT, goal)):
            if cell in always_unsafe and draft.tile(grid.strip.cell(cell)) == UNDECIDED_TILE:
                drawn.tiles[cell] = UNDECIDED_TILE
                _place_end(drawn, grid, tile, None, dice, always_unsafe)
    between = (stop for cells in sorted(visits, reverse=start > goal) for stop in (None, *cells))
    drawn.stops = [drawn.tiles.index(_ENTRANCE), *between, None, drawn.tiles.index(_EXIT)]
    return drawn


def _is_key(tile: str) -> bool:
    """Whether some recipe has the route pass over this tile on its way to an obstacle."""
    every = [recipe for group in recipes().values() for recipe in group]
    drawn = {spot.word for recipe in every for spot in recipe.shapes[0].spots if spot.key}
    return tile in drawn or any(tile in recipe.fetch.split() for recipe in every)


def _place_end(
    drawn: Sketch, grid: Grid, tile: str, wanted: int | None, dice: Dice, always_unsafe: Collection[int] = ()
) -> int:
    """The cell of the Entrance or the Exit. If the draft lacks it, it goes on `wanted`, or on an outermost blank."""
    if tile in drawn.tiles:
        return drawn.tiles.index(tile)
    blank = [cell for cell, each in enumerate(drawn.tiles) if each == UNDECIDED_TILE and wanted in (None, cell)]
    blank = [cell for cell in blank if cell not in always_unsafe] or blank
    if not blank:
        message = _("the draft needs an Entrance and an Exit at the ends of its route, or cells marked ? there")
        raise InputError(message)
    outermost = blank if tile == _ENTRANCE else blank[::-1]
    rows = grid.strip.rows
    is_tall = rows * rows > grid.strip.size
    cell = outermost[0] if is_tall else dice.pick([each for each in outermost if each // rows == outermost[0] // rows])
    drawn.tiles[cell] = tile
    return cell


def _place_landmarks(
    drawn: Sketch, walked: range, request: Request, grid: Grid, palette: Palette, dice: Dice
) -> Iterator[list[int]]:
    """Spread landmarks evenly over the blank pages. Yields, for each, the cells that the route must visit."""
    draft = request.draft
    if min(draft.rows, draft.columns) < _SMALLEST_SIDE:
        return
    free = {
        page
        for page in walked
        if all(draft.tile(grid.strip.cell(cell)) == UNDECIDED_TILE for cell in grid.cells(page, page))
    } - {BOSS_PAGE}
    for recipe in recipes()["landmark"]:
        if recipe.rule not in palette.since:
            continue
        demanded = recipe.rule in request.demanded
        usual = len(draft.pages) >= recipe.shortest and draft.rows > recipe.margin
        count = max(1, round(len(draft.pages) / recipe.every)) if usual or demanded else 0
        first = palette.since[recipe.rule]
        span = (draft.last_page + 1 - first) / max(1, count)
        for index in range(count):
            ideal = first + int(span * (index + 0.15 + 0.7 * dice.fraction()))
            ideal = first if request.gradual and index == 0 else ideal
            near = range(max(first, ideal - int(span) - 1), ideal + int(span) + 2)
            for page in sorted(near, key=lambda page: abs(page - ideal)):
                pages = _pages_taken(recipe, page)
                if not pages or not free.issuperset(set(pages) & set(draft.page_numbers) if demanded else pages):
                    continue
                if (marks := _draw_landmark(drawn, recipe, pages, grid, palette, dice)) is not None:
                    # Two landmarks side by side might shut the path between them, or open a second one.
                    free -= {page - 1, *pages, pages.stop}
                    yield from [marks] if marks else []
                    break


def _pages_taken(recipe: Recipe, page: int) -> range:
    """The pages that the landmark takes if it starts here: a leaf, whole spreads, or one page."""
    fits = recipe.pages == 1 or page % 2 == recipe.leaf
    return range(page, page + recipe.pages if fits else page)


def _draw_landmark(
    drawn: Sketch, recipe: Recipe, pages: range, grid: Grid, palette: Palette, dice: Dice
) -> list[int] | None:
    """Put it on these pages, and return its marked cells; or None if it does not fit."""
    tiles: dict[int, str] = {}
    marks = []
    for page in pages if recipe.leaf else [pages[len(pages) // 2]]:
        sites = [cell for cell in grid.cells(page, page) if _is_site(recipe, cell, grid)]
        if not sites:
            return None
        site = dice.pick(sites)
        for spot in dice.pick(recipe.shapes).spots:
            cell = grid.shifted(site, spot.right, spot.down)
            options = palette.tiles_for(spot.word, page)
            if cell is None or not options or drawn.tiles[cell] != UNDECIDED_TILE:
                return None
            tiles[cell] = dice.pick(options)
            marks += [cell] if spot.marked else []
    for cell, tile in tiles.items():
        drawn.tiles[cell] = tile
    drawn.landmarks.append((recipe.rule, min(tiles)))
    return marks


def _is_site(recipe: Recipe, cell: int, grid: Grid) -> bool:
    """Whether a landmark may go here: off the page's rim, with `margin` rows on one side if the page has them."""
    _page, column, row = grid.strip.cell(cell)
    rows = grid.strip.rows
    if not 1 < column < grid.strip.columns:
        return False
    if recipe.margin:
        return max(row - 1, rows - row) >= min(recipe.margin + 1, rows - 1) and (1 < row < rows or rows < 7)
    return 1 < row < rows
