"""The first tiles on a draft: the Entrance, the Exit, and the landmarks.

A landmark is a large feature that shapes the route, such as a Titan or a pair of Tunnels (recipes/landmarks.toml). They
come before the route, because it must visit some of them and go round the cells that others make deadly. So does a
switchback: a stretch of the route that crosses the edge of a leaf, comes back, and crosses it again.
"""

from collections.abc import Collection, Iterable

from couloir.base.book import UNDECIDED_TILE
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.generator.dice import Dice
from couloir.generator.groundwork import Sketch, bare_book, open_game
from couloir.generator.layout import Lattice
from couloir.generator.palette import BOSS_PAGE, Palette
from couloir.generator.recipe import Recipe
from couloir.generator.request import Request, is_blank
from couloir.generator.route import Visit
from couloir.generator.seam import Seam
from couloir.rules.facts import printed_tiles

_ENTRANCE, _EXIT, _WALL = "entrance", "exit", "wall"
_SMALLEST_SIDE = 3
SWITCHBACK_SIDE = 5  # three lanes and the two rows between them
_LONGEST_LANE = 3  # columns on each side of the leaf


def sketch(request: Request, grid: Lattice, palette: Palette, dice: Dice, *, with_landmarks: bool) -> Sketch:
    """Add the ends and the landmarks to the draft, and list the stops. An author's route gets no landmarks."""
    draft = request.draft
    drawn = Sketch(printed_tiles(draft))
    given = [cell and grid.strip.number(cell) for cell in draft.route]
    door = given[0] if given else request.seam.door if request.seam else None
    start = _place_end(drawn, grid, _ENTRANCE, door, dice)
    sealed = _seal(drawn, request, request.seam, grid, palette, dice) if request.seam else set()
    goal = _place_end(drawn, grid, _EXIT, given[-1] if given else None, dice)
    if given:
        drawn.stops = given
        return drawn
    if with_landmarks and start < goal:
        walked = set(range(grid.page(start), grid.page(goal) + 1)) - sealed
        _place_landmarks(drawn, walked, request, grid, palette, dice)
    if drawn.landmarks or not is_blank(draft):
        game = open_game(draft, drawn.tiles, palette)
        always_unsafe = game.unsafe_cells(game.opening)
        drawn.visits = [each for each in drawn.visits if not each.loose or always_unsafe.keys().isdisjoint(each.cells)]
        for tile, cell in ((_ENTRANCE, start), (_EXIT, goal)):
            if cell in always_unsafe and draft.tile(grid.strip.cell(cell)) == UNDECIDED_TILE:
                drawn.tiles[cell] = UNDECIDED_TILE
                _place_end(drawn, grid, tile, None, dice, always_unsafe)
    drawn.stops = [drawn.tiles.index(_ENTRANCE), None, drawn.tiles.index(_EXIT)]
    return drawn


def _seal(drawn: Sketch, request: Request, seam: Seam, grid: Lattice, palette: Palette, dice: Dice) -> set[int]:
    """Shut the blanks that the earlier book acts on. Returns the pages that are too near it for a landmark."""
    pages = {request.draft.first_page}
    while True:
        struck = seam.struck_cells(bare_book(request.draft, drawn.tiles, range(grid.strip.size), palette))
        blanks = sorted(cell for cell in struck if drawn.tiles[cell] == UNDECIDED_TILE)
        if not blanks:
            return pages
        for cell in blanks:
            pits = palette.tiles_for("@pit", grid.page(cell)) or [palette.shut_stand_in]
            drawn.tiles[cell] = _WALL if struck[cell] == "blocked" else dice.pick(pits)
        pages.update(map(grid.page, blanks))


def _place_end(
    drawn: Sketch, grid: Lattice, tile: str, wanted: int | None, dice: Dice, always_unsafe: Collection[int] = ()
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
    drawn: Sketch, walked: set[int], request: Request, grid: Lattice, palette: Palette, dice: Dice
) -> None:
    """Spread landmarks and switchbacks evenly over the blank pages, the hardest to fit first."""
    draft = request.draft
    if min(draft.rows, draft.columns) < _SMALLEST_SIDE:
        return
    blank = {
        page
        for page in walked
        if all(draft.tile(grid.strip.cell(cell)) == UNDECIDED_TILE for cell in grid.cells(page, page))
    } - {BOSS_PAGE}
    free = set(blank)  # two landmarks side by side might shut the path between them, or open a second one

    def place(recipe: Recipe) -> None:
        demanded, first = recipe.rule in request.demanded, palette.since[recipe.rule]
        usual = len(draft.pages) >= recipe.shortest and draft.rows > recipe.margin
        count = max(1, round((draft.last_page + 1 - first) / recipe.every)) if usual or demanded else 0
        for near in _evenly(count, range(first, draft.last_page + 1), dice, at_once=request.teaches):
            for pages in filter(None, (_pages_taken(recipe, page) for page in near)):
                fits = free.issuperset(set(pages) & set(draft.page_numbers) if demanded else pages)
                if fits and _draw_landmark(drawn, recipe, pages, grid, palette, dice):
                    free.difference_update(range(pages.start - 1, pages.stop + 1))
                    blank.difference_update(pages)
                    break

    recipes = [recipe for recipe in palette.recipes["landmark"] if recipe.rule in palette.since]
    urgent = [recipe for recipe in recipes if recipe.pages > 2 or recipe.rule in request.wanted]
    for recipe in urgent:
        place(recipe)
    has_room = min(draft.rows, draft.columns) >= SWITCHBACK_SIDE
    returns = int(len(draft.pages) * request.difficulty.returns + 0.5) if has_room else 0
    for near in _evenly(returns, draft.page_numbers, dice, reach=len(draft.pages)):
        if page := next((page for page in near if page % 2 and blank >= {page, page + 1}), None):
            drawn.visits.append(_switchback(grid.cells(page + 1, page + 1).start, grid, dice))
            blank -= {page, page + 1}
            free -= {page, page + 1}
    others = [recipe for recipe in recipes if recipe not in urgent]
    for recipe in dice.shuffled(others) if returns else others:
        place(recipe)


def _evenly(count: int, pages: range, dice: Dice, *, at_once: bool = False, reach: int = 0) -> Iterable[list[int]]:
    """For each of `count` things, the pages that would suit it, the best first. `at_once` starts on the first page."""
    span = len(pages) / max(1, count)
    reach = max(reach, int(span) + 1)
    for index in range(count):
        ideal = pages.start + (0 if at_once and not index else int(span * (index + 0.15 + 0.7 * dice.fraction())))
        yield sorted(range(max(pages.start, ideal - reach), ideal + reach + 1), key=lambda page: abs(page - ideal))


def _switchback(edge: int, grid: Lattice, dice: Dice) -> Visit:
    """Three lanes over the edge of a leaf, whose far side starts at the cell `edge`: out, back, and out again."""
    rows, most = grid.strip.rows, min(_LONGEST_LANE, grid.strip.columns - 3)
    top = dice.between(0, min(rows - SWITCHBACK_SIDE, rows // 3))
    middle = dice.between(top + 2, min(top + 4, rows - 3))
    lanes = [top, middle, dice.between(middle + 2, min(middle + 4, rows - 1))]
    out, back, on = lanes if dice.chance(0.5) else [rows - 1 - row for row in lanes]
    far, near = dice.between(0, most - 1), -dice.between(1, most)
    corners = [
        edge + right * rows + row for right, row in ((-1, out), (far, out), (far, back), (near, back), (near, on))
    ]
    cells = corners[:1]
    for corner in (*corners[1:], edge + on):
        step = (rows if abs(corner - cells[-1]) >= rows else 1) * (1 if corner > cells[-1] else -1)
        cells += range(cells[-1] + step, corner + step, step)
    # Whatever winding does, the route passes these two in this order, which takes it back a spread.
    turns = [corners[1], corners[4]]
    # Where cells also touch at a slant, as hexagons do, the path would touch itself at some corners.
    for before, cell, after in zip(cells[:], cells[1:], cells[2:], strict=False):
        if before in cells and after in grid.touching[before]:
            cells.remove(cell)
            turns = [before if turn == cell else turn for turn in turns]
    return Visit(tuple(cells), tuple(cells), tuple(cell for cell in cells if cell not in turns), optional=True)


def _pages_taken(recipe: Recipe, page: int) -> range:
    """The pages that the landmark takes if it starts here: a leaf, whole spreads, or one page."""
    fits = recipe.pages == 1 or page % 2 == recipe.leaf
    return range(page, page + recipe.pages if fits else page)


def _draw_landmark(drawn: Sketch, recipe: Recipe, pages: range, grid: Lattice, palette: Palette, dice: Dice) -> bool:
    """Put it on these pages, with a visit to its marked cells, if it fits."""
    tiles: dict[int, str] = {}
    marks = []
    for page in pages if recipe.leaf else [pages[len(pages) // 2]]:
        sites = [cell for cell in grid.cells(page, page) if _is_site(recipe, cell, grid)]
        if not sites:
            return False
        site = dice.pick(sites)
        for spot in dice.pick(recipe.shapes).spots:
            cell = grid.shifted(site, spot.right, spot.down)
            options = palette.tiles_for(spot.word, page)
            if cell is None or not options or drawn.tiles[cell] != UNDECIDED_TILE:
                return False
            tiles[cell] = dice.pick(options)
            marks += [cell] if spot.marked else []
    for cell, tile in tiles.items():
        drawn.tiles[cell] = tile
    drawn.landmarks.append((recipe.rule, min(tiles)))
    drawn.visits += [Visit(tuple(marks))] if marks else []
    return True


def _is_site(recipe: Recipe, cell: int, grid: Lattice) -> bool:
    """Whether a landmark may go here: off the page's rim, with `margin` rows on one side if the page has them. One that
    runs on for several spreads lies along the top or the bottom, since nobody could get to the rows behind it."""
    _page, column, row = grid.strip.cell(cell)
    rows = grid.strip.rows
    if not 1 < column < grid.strip.columns:
        return False
    if recipe.pages > 2 and 2 < row < rows - 1:
        return False
    if recipe.margin:
        return max(row - 1, rows - row) >= min(recipe.margin + 1, rows - 1) and (1 < row < rows or rows < 7)
    return 1 < row < rows
