"""Completing a draft with a solver, where `mending` has run out of guesses.

The blank cells nearest to what is left wrong are opened, and clingo chooses their tiles so that a walk wins. Each rival
that `check` then finds is ruled out, and clingo chooses again. If no choice is left, more cells are opened.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from couloir.analysis.faults import Inspection
from couloir.book import UNDECIDED_TILE, Book, spread_of
from couloir.errors import LimitReached
from couloir.game.game import Game
from couloir.generator.choices import Choices, Options
from couloir.generator.groundwork import bare_book
from couloir.generator.layout import Grid, printed
from couloir.generator.mending import Unmended
from couloir.generator.palette import Palette, members
from couloir.i18n import _
from couloir.limits import report_stage

_WIDTHS = (8, 24, 72)  # open cells for each spread that has a defect
_MOST_OPEN = 600
_MOST_ROUNDS = 40
_MOST_REPEATS = 4  # of a choice that the model takes for sound
_MOVED_FURTHER = 2  # how much further off a cell seems if it is not in line with the defect, nor on the route


def completed(draft: Book, failure: Unmended, grid: Grid, palette: Palette) -> Book | None:
    """The draft with a route, and with as few blanks filled as make it the only one; or None."""
    bare = bare_book(draft, failure.tiles, failure.route, palette)
    bare = replace(bare, route=tuple(map(grid.strip.cell, failure.route)) if draft.route else ())
    game = Game(bare, lenient=True)
    blanks = [
        number
        for number, cell in enumerate(draft.cells())
        if draft.tile(cell) == UNDECIDED_TILE and number not in game.ends
    ]
    tried: list[int] = []
    for width in _WIDTHS:
        cells = _nearest(blanks, failure, grid, width)
        if cells == tried or len(cells) > _MOST_OPEN:
            break
        tried = cells
        try:
            survey = _search(game, {cell: _options(game, cell, grid, palette) for cell in cells}, grid)
        except LimitReached:
            break
        if survey:
            return _with_blanks(survey, set(blanks), palette)
    return None


def _nearest(blanks: Sequence[int], failure: Unmended, grid: Grid, width: int) -> list[int]:
    rows, walked = grid.strip.rows, set(failure.route)

    def distance(cell: int, defect: int) -> int:
        in_line = cell % rows == defect % rows or cell // rows == defect // rows
        return grid.distance(cell, defect) * (1 if in_line or cell in walked else _MOVED_FURTHER)

    by_spread = defaultdict(list)
    for defect in failure.cells:
        by_spread[spread_of(grid.page(defect))].append(defect)
    chosen: set[int] = set()
    for defects in by_spread.values():
        chosen.update(sorted(blanks, key=lambda cell: min(distance(cell, each) for each in defects))[:width])
    return sorted(chosen)


def _options(game: Game, cell: int, grid: Grid, palette: Palette) -> list[str]:
    """Of the tiles that differ only in name, one is enough, but for those that a neighbour may want a twin of."""
    tile, page = game.book.tile, grid.page(cell)
    plain = [palette.open_stand_in, palette.shut_stand_in]
    if tile(grid.strip.cell(cell)) != plain[0]:
        plain.reverse()
    twins = [tile(other) for other in game.walk(grid.touching[cell]) if tile(other) in members("@villain")]
    wanted = [*plain, *members("@helpful"), *twins]
    return list(dict.fromkeys(name for name in wanted if name in plain or palette.choices(name, page)))


def _search(game: Game, options: Options, grid: Grid) -> Inspection | None:
    news = _("choosing tiles for {count} cells").format(count=len(options))
    report_stage(news)
    book, route = game.book, game.path(filter(None, game.book.route))
    required = [cell for cell in dict.fromkeys(game.path(book.required)) if cell not in game.ends]
    choices = Choices(game, options, required)
    with choices.demanding():
        if route:
            choices.allow_walk(route)
            for cell in required:
                choices.forbid_without(route, cell)
        else:
            choices.allow_some_walk()
    tiles = [book.tile(cell) for cell in book.cells()]
    seen: list[dict[int, str]] = []
    repeats = 0
    while len(seen) < _MOST_ROUNDS and repeats <= _MOST_REPEATS and (chosen := choices.solve()) is not None:
        report_stage(news)
        survey = Inspection(printed(book, [chosen.get(cell, tile) for cell, tile in enumerate(tiles)]), strict=False)
        if survey.result.ok:
            return survey
        with choices.demanding():
            if chosen not in seen:
                _rule_out(survey, choices)
            elif seen.count(chosen) == 1 and survey.result.verdict == "several":
                # A leak may need a weapon that the path fires only later, and then just the whole walk shows it.
                for rival in map(game.path, survey.result.routes):
                    choices.forbid_rival(survey.path, rival, rival[0])
            else:
                repeats += 1
                choices.forbid_tiles(_suspects(survey, chosen, options, grid))
        seen.append(chosen)
    return None


def _rule_out(survey: Inspection, choices: Choices) -> None:
    if survey.result.verdict == "none" and not survey.book.route:
        choices.allow_way_out(_reached(survey.game))
    path = survey.path
    for trouble in survey.faults:
        if trouble.leak:
            fork, rejoin = trouble.steps[0] - 1, trouble.steps[-1]
            way = survey.game.path(trouble.leak.second) or [path[fork]]
            choices.forbid_rival(path, path[:fork] + way + path[rejoin + 1 :], path[fork])
        elif trouble.kind == "requirement" and trouble.cells[0] not in survey.game.ends:
            choices.forbid_without(path, trouble.cells[0])


def _reached(game: Game) -> set[int]:
    """The cells that a walker gets to who never loses anything."""
    state, cells, before = game.opening, {game.ends[0]}, None
    while before != (len(cells), state):
        before, queue = (len(cells), state), sorted(cells)
        for move in (move for cell in queue for move in game.moves_from(cell)):
            if after := game.step(move.source, move.target, state):
                state = game.state(state.fluents | after.fluents, state.counts)
                queue += [] if move.target in cells else [move.target]
                cells.add(move.target)
    return cells


def _suspects(survey: Inspection, chosen: dict[int, str], options: Options, grid: Grid) -> dict[int, str]:
    """The model takes this choice for sound, and is wrong. Most likely, a tile chosen near a fault has misled it."""
    gravest = sorted(survey.faults, key=lambda trouble: bool(trouble.leak))[:1]
    pages = {grid.page(cell) + far for trouble in gravest for cell in trouble.cells for far in (-1, 0, 1)}
    unusual = {cell: tile for cell, tile in chosen.items() if tile not in options[cell][:2]}
    return {cell: tile for cell, tile in unusual.items() if grid.page(cell) in pages} or unusual or chosen


def _with_blanks(survey: Inspection, blanks: set[int], palette: Palette) -> Book:
    """A cell that holds what `bare_book` would put there is left for the generator to dress."""
    book, walk = survey.book, tuple(filter(None, survey.book.route)) or survey.result.routes[0]
    plain = bare_book(book, [UNDECIDED_TILE] * survey.game.strip.size, survey.game.path(walk), palette)
    free = {cell: UNDECIDED_TILE for cell in survey.game.walk(blanks) if book.tile(cell) == plain.tile(cell)}
    return replace(book.with_tiles(free), route=walk)
