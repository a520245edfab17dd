"""Which of the edits that help does the puzzle least harm.

The weights are a matter of ranking and decide only the order. They prefer common tiles, the class of tile that was
there, an unchanged board, and a route that still has to be opened by the walker.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import log

from couloir.analysis.faults import Inspection
from couloir.repair.candidates import Candidates
from couloir.repair.edit_screening import Trial
from couloir.repair.variants import Variants

MILD = 8.0  # a change that does less harm is good enough to end the search

_CREATURES = ("villain", "weakling", "creature")
_COMMON = 0.3  # the greatest rarity of a tile that is not exotic; rarity runs from 0 to 1
_MOST_DISTURBED = 20  # cells that count

# The harm of each thing that a change may do.
_OTHER_CLASS = 1.0  # the new tile is of another class than the old
_UNSEEN_TILE = 1.0  # the book has no such tile yet
_EXOTIC_TILE = 2.5
_WATCHFUL_TILE = 2.0  # printing or erasing a tile that looks at other cells
_NEW_WEAPON = 5.0
_MOVED_TILE = 9.0
_MOVED_CELL = 5.0  # for each cell that an idle weapon is moved by
_NEW_ROOM = 10.0
_LOST_PUZZLE = 3.0  # for each passage, up to two, that no longer has to be opened
_NO_NEW_PUZZLE = 1.0
_DISTURBED_CELL = 0.4  # for each other cell whose status changes
_CALMED_CELL = 0.15  # the same, where a filler only ends what the old tile did
_ROUTE_PASSAGE = 0.02  # for each passage that the route loses


class Ranking:
    """The harm of each of one batch's trials."""

    def __init__(
        self, inspection: Inspection, candidates: Candidates, variants: Variants, trials: Sequence[Trial]
    ) -> None:
        self._candidates, self._tiles = candidates, inspection.game.rulebook.tiles
        self._most = max(candidates.census.values())
        self._shapes: dict[str, set[str]] = defaultdict(set)
        for (term, shape), _literal in variants.program.atoms("looks"):
            self._shapes[term].add(shape)
        self._walked = set(inspection.path)
        self._has_gentle_edit = any(map(self._is_gentle, trials))

    def harm(self, trial: Trial) -> float:
        """Lower is better. It is below zero only for moving an idle weapon to where it is of use."""
        (cell, tile), *others = trial.edits.items()
        # A filler has little effect of its own, so what it disturbs is what the old tile did.
        weight = _CALMED_CELL if tile in self._candidates.fillers else _DISTURBED_CELL
        harm = weight * min(trial.disturbed, _MOST_DISTURBED) - _ROUTE_PASSAGE * max(-50, min(trial.length, 25))
        harm += _NO_NEW_PUZZLE * (trial.puzzles <= 0) + _LOST_PUZZLE * min(2, max(0, -trial.puzzles))
        harm += _NEW_ROOM * trial.makes_room
        if not others:
            return 1 + harm + _NEW_WEAPON * trial.prints_trigger + self._replacing(cell, tile)
        origin = others[0][0]
        if self._puts_weapon_to_use(trial, origin):
            return harm - 100 + _MOVED_CELL * self._candidates.apart(cell, origin)
        return 1 + harm + _MOVED_TILE * (1 if tile == self._candidates.tile(origin) else 3)

    def is_mild(self, trial: Trial) -> bool:
        """Whether the change is so good that looking further afield is not worth the time."""
        is_plain = len(trial.edits) == 1 and not any(map(self._is_exotic, trial.edits.values()))
        return (trial.clean or trial.defects < -1 or trial.cleared > 1) and (is_plain or self.harm(trial) < MILD)

    def _is_exotic(self, tile: str) -> bool:
        return tile not in self._candidates.fillers and self._rarity(tile) > _COMMON

    def _puts_weapon_to_use(self, trial: Trial, origin: int) -> bool:
        """Whether moving an idle weapon clears an obstacle. One off the path may be a decoy, so it is a last resort."""
        if self._has_gentle_edit and origin not in self._walked:
            return False
        is_barred = self._candidates.faults[0].kind == "obstacle"
        return (
            is_barred and trial.prints_trigger and trial.needs_moved_tile and origin in self._candidates.idle_triggers
        )

    def _is_gentle(self, trial: Trial) -> bool:
        """One edit that ends the fault, with a filler or a corrected tile, and removes no creature."""
        (cell, tile), *others = trial.edits.items()
        if others or not trial.clean or self._tiles[self._candidates.tile(cell)].category in _CREATURES:
            return False
        return tile in self._candidates.fillers or self._replacing(cell, tile) == 0

    def _replacing(self, cell: int, new: str) -> float:
        """The harm of printing another tile on the cell, judged by the two tiles alone."""
        old, target = self._candidates.tile(cell), self._candidates.faults[0]
        before, after = self._tiles[old], self._tiles[new]
        shapes = self._shapes[before.term], self._shapes[after.term]
        if before.category == after.category == "terrain" and shapes[0] and shapes[0] == shapes[1]:
            return 0  # a tile corrected to another of its family, such as a Number
        harm = 1 + _OTHER_CLASS * (before.category != after.category)
        is_in_the_way = target.kind == "obstacle" and cell in target.cells
        harm += _WATCHFUL_TILE * (bool(shapes[0] and not is_in_the_way) + bool(shapes[1]))
        harm += _EXOTIC_TILE * self._is_exotic(new)
        return harm + self._rarity(old) / 2 + self._rarity(new) + _UNSEEN_TILE * (new not in self._candidates.census)

    def _rarity(self, tile: str) -> float:
        """From 0, for the book's commonest tile, to 1 for a tile that it lacks."""
        return 1 - log(1 + self._candidates.census[tile]) / log(1 + self._most)
