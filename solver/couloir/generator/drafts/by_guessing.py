"""Filling the blanks that a draft needs, by trying likely guesses and keeping those that help.

A Shadow on the route needs a Torch, and a lone Wolf on a short cut needs a second one. Grounding the rules is what
costs, so guesses for defects that lie far apart are tried together. Each is kept if the defects round it weigh less.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from couloir.base.book import Book
from couloir.base.graphs import turning_points
from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.checking.check import check_game
from couloir.checking.requirements import needless_tiles
from couloir.game.game import Game
from couloir.generator.dice import Dice
from couloir.generator.drafts.defects import Defect, Kind, defects
from couloir.generator.drafts.guesses import Edits, Guesser
from couloir.generator.groundwork import bare_book
from couloir.generator.layout import Grid
from couloir.generator.palette import Palette
from couloir.generator.request import AttemptFailed

_REACH = 2  # pages on each side of a defect, over which a guess is judged
_MOST_ROUNDS = 300  # with many blanks, long guessing succeeds where `by_solver` gives up
_PATIENCE = 40  # rounds in a row that keep no guess
_CELLS_TRIED = 40_000  # in those rounds; a long draft gets as few as a quarter of them
_COST_OF_FAILING = 3  # in attempts
_MOST_LISTED = 8


class GuessingFailed(AttemptFailed):
    """`tiles` is as far as the guessing got, and `cells` are those of the defects that it left."""

    def __init__(self, message: str, tiles: list[str], route: list[int], cells: list[int]) -> None:
        super().__init__(message, _COST_OF_FAILING)
        self.tiles, self.route, self.cells = tiles, route, cells


def filled_by_guessing(
    draft: Book, tiles: list[str], route: list[int], grid: Grid, palette: Palette, dice: Dice, patient: bool
) -> list[str]:
    """The tiles, with the blanks filled that make the route the only one. Raises GuessingFailed if that fails.

    It fails sooner unless it is `patient`.
    """
    search = _Search(draft, list(tiles), route, grid, palette, dice)
    search.patience = _PATIENCE if patient else _PATIENCE // 4
    if search.is_sound():
        return search.tiles
    search.improve(with_needless=False)
    if all(defect.kind is Kind.LEAK for defect in search.found):
        for guesser in (search.guesser, Guesser(tiles, route, grid, palette, dice)):
            if search.is_sound():
                return search.tiles
            # The second guesser sees the draft as it came, and so may undo an early guess that is in the way.
            search.guesser = guesser
            search.improve(with_needless=True)
        if search.is_sound():
            return search.tiles
    raise GuessingFailed(search.explanation(), search.tiles, route, [defect.cell for defect in search.found])


class _Search:
    """`tiles` has the guesses kept so far, and `found` the defects that are left."""

    def __init__(
        self, draft: Book, tiles: list[str], route: list[int], grid: Grid, palette: Palette, dice: Dice
    ) -> None:
        self.draft, self.tiles, self.route, self.grid, self.palette = draft, tiles, route, grid, palette
        self.guesser = Guesser(tiles, route, grid, palette, dice)
        self.found: list[Defect] = []
        self.patience = _PATIENCE
        self._should_matter = [*map(grid.strip.number, draft.required), *turning_points(route)]

    def improve(self, *, with_needless: bool) -> None:
        """Try guesses until none is left.

        Needless tiles are worth seeking only once the route wins. They are sought among those that should matter: the
        `require:` tiles, and the ends of the route's detours.
        """
        self.found = self._defects({}, self._should_matter if with_needless else ())
        waiting: dict[Defect, list[Edits]] = {}
        last_kept, patience = 0, max(self.patience // 4, min(self.patience, _CELLS_TRIED // len(self.tiles)))
        for done in range(_MOST_ROUNDS):
            report_stage(_("fitting the draft's own tiles"))
            batch = self._next_guesses(waiting)
            if not batch or done - last_kept > patience:
                return
            needless = self._perhaps_needless(batch) if with_needless else []
            after = self._defects({cell: tile for edits in batch.values() for cell, tile in edits.items()}, needless)
            kept = [page for page in batch if self._weight(after, page) < self._weight(self.found, page)]
            for cell, tile in (edit for page in kept for edit in batch[page].items()):
                self.tiles[cell] = tile
            if kept:
                last_kept = done
                self.found = after if len(kept) == len(batch) else self._defects({}, needless)
                # Guesses near a change are out of date.
                near = {page + far for page in kept for far in (-1, 0, 1)}
                waiting = {defect: left for defect, left in waiting.items() if self.grid.page(defect.cell) not in near}

    def _next_guesses(self, waiting: dict[Defect, list[Edits]]) -> dict[int, Edits]:
        """One guess for each of several pages. The gravest defects come first, and those of a kind take turns."""
        batch: dict[int, Edits] = {}
        for defect in self.found:
            if defect not in waiting:
                waiting[defect] = self.guesser.guesses(defect)
        turns = {defect: turn for turn, defect in enumerate(waiting)}
        for defect in sorted(self.found, key=lambda defect: (-defect.kind, turns[defect])):
            page = self.grid.page(defect.cell)
            if waiting[defect] and all(abs(page - other) > 2 * _REACH for other in batch):
                batch[page], *waiting[defect] = waiting.pop(defect)
        return batch

    def _perhaps_needless(self, pages: Collection[int]) -> list[int]:
        """The cells to ask about again after guesses on these pages."""
        near = {page + far for page in pages for far in range(-_REACH, _REACH + 1)}
        return [
            cell for cell in self._should_matter if self.grid.page(cell) in near or (cell, Kind.NEEDLESS) in self.found
        ]

    def _weight(self, found: list[Defect], page: int) -> int:
        return sum(defect.kind for defect in found if abs(self.grid.page(defect.cell) - page) <= _REACH)

    def _book(self, edits: Edits) -> Book:
        tiles = [edits.get(cell, tile) for cell, tile in enumerate(self.tiles)]
        return bare_book(self.draft, tiles, self.route, self.palette)

    def _defects(self, edits: Edits, suspects: Sequence[int]) -> list[Defect]:
        """The defects with these edits made. Only the `suspects` are tested for being needless."""
        book, strip = self._book(edits), self.grid.strip
        game = Game(book, lenient=True)
        needless = suspects if game.flaws else map(strip.number, needless_tiles(book, game.walk(suspects)))
        return defects(game, self.route) + [Defect(cell, Kind.NEEDLESS) for cell in needless]

    def is_sound(self) -> bool:
        route = self.draft.route or tuple(map(self.grid.strip.cell, self.route))
        book = replace(self._book({}), route=route)
        game = Game(book, lenient=True)
        return not game.flaws and game.wins(self.route) and check_game(game).ok

    def explanation(self) -> str:
        """What to tell the author, about the gravest kind of defect that is left."""
        gravest = max((defect.kind for defect in self.found), default=None)
        if gravest is Kind.FLAW:
            return "; ".join(flaw.message for flaw in Game(self._book({}), lenient=True).flaws.values())
        if gravest is Kind.REFUSED:
            message = _("no tiles were found that let the route enter {cells}; change it, or mark more cells with ?")
        elif gravest is Kind.NEEDLESS:
            message = _("no tiles were found that make {cells} matter; mark more cells of the route with ?")
        elif gravest is Kind.LEAK:
            message = _("no tiles were found that shut a second route by {cells}; mark a cell there with ?")
        else:
            message = _("the route must lead from the Entrance to the Exit, with no needless detour")
        cells = [str(self.grid.strip.cell(defect.cell)) for defect in self.found if defect.kind is gravest]
        return message.format(cells=", ".join(cells[:_MOST_LISTED]) + (", ..." if cells[_MOST_LISTED:] else ""))
