"""What each fix keeps of the draft's ideas, what it brings back, and what it gives up."""

from collections.abc import Iterable, Sequence, Set

from couloir.base.book import Cell
from couloir.checking.ideas import Idea, ideas_of, lost
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.results import Balance
from couloir.diagnosis.stretch import apart, near
from couloir.diagnosis.tile_changes import TileChange

_NEARBY = 3  # cells from an edit or its fault, within which an idea that is kept is worth naming


class Ledger:
    """It is asked about the fixes in order. A later fix also gives up whatever only the first one brings back.

    `blamed` are the cells that the explanations of the obstacles cite.
    """

    def __init__(self, draft: Inspection, blamed: Set[Cell]) -> None:
        self._draft, self._blamed = draft, blamed
        self._restored: tuple[Idea, ...] | None = None

    def balance(self, changes: Sequence[TileChange], mended: Inspection) -> Balance:
        draft, game = self._draft, self._draft.game
        path = mended.path if mended.book.route else game.path(mended.result.routes[0])
        touched = {cell for change in changes for cell in (*change.edits, *change.aimed_at)}
        among = {other for cell in {*touched, *{*path} ^ {*draft.path}} for other in near(game, [cell])}
        before = self._without_faults(ideas_of(draft.explainer(among), game.walk(draft.path), among))
        after = ideas_of(mended.explainer(among), game.walk(path), among)
        restored = lost(after, before)
        if self._restored is None:
            self._restored = restored
        kept = [idea for idea in after if idea not in restored and self._is_near(idea, touched)]
        missed = [idea for idea in self._restored if idea.kind == "weapon" or self._is_near(idea, touched)]
        return Balance(tuple(kept), restored, lost((*before, *missed), after))

    def _without_faults(self, ideas: Iterable[Idea]) -> list[Idea]:
        """A pattern that bars the draft's walk is a fault, and no idea."""
        barred = set(self._draft.game.walk(self._draft.path[index] for index in self._draft.refused))
        return [
            idea
            for idea in ideas
            if idea.kind == "weapon" or (barred.isdisjoint(idea.opens) and not self._blamed >= set(idea.cells))
        ]

    def _is_near(self, idea: Idea, cells: Iterable[int]) -> bool:
        game = self._draft.game
        extent = game.path(idea.extent)
        return any(apart(game, one, other) <= _NEARBY for one in cells for other in extent)
