"""Which of the useful edits keeps most of the puzzle.

The easiest edit is usually to delete the puzzle, so an edit is judged by what the route still makes a reader work out:
the cells that need a weapon, and those that a rule decides. Putting an idle weapon to use and completing a pattern come
first, and opening a room last. Between the rest, a common tile of the old one's class is best. The weights decide only
the order.
"""

from collections.abc import Sequence
from functools import cached_property

from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.stock import Stock
from couloir.diagnosis.stretch import apart
from couloir.diagnosis.trials import Trial
from couloir.solve.search.crossings import is_dead_end

SLIGHT = 5.0  # a change that does less harm ends the search at once
MILD = 8.0  # and one that does less than this, after the likely edits
CHORE = 14.0  # the harm of needing one more edit

_COMMON = 0.3  # the greatest rarity of a tile that is not exotic

# The harm of each thing that a change may do.
_OTHER_CLASS = 1.0  # the new tile is of another class than the old
_UNSEEN_TILE = 1.0  # the book has no such tile yet
_EXOTIC_TILE = 2.5
_WATCHFUL_TILE = 2.0  # printing or erasing a tile that looks at other cells
_PATTERN_TILE = 1.0  # replacing a tile that can take part in a pattern
_NEW_WEAPON = 5.0
_NAMED_TILE = 6.0  # replacing a weapon, or a tile that a `require:` or `trap:` line names
_MOVED_TILE = 12.0
_MOVED_CELL = 0.2  # for each cell, up to thirty, that a weapon is moved by
_LURE = 4.0  # moving a weapon that looks put where it lies on purpose
_NEW_ROOM = 4.5 * CHORE
_LOST_OPENING = 5.0  # for each cell of the route, up to two, that no longer needs a weapon
_LOST_BLUFF = 1.5  # the same, up to four, for one that a rule no longer decides
_CALMED_CELL = 0.9  # for each cell, up to three, that ceases to be puzzling
_DISTURBED_CELL = 0.15  # for each other cell, up to twenty, whose status changes
_LOST_PASSAGE = 0.25  # for each passage, up to forty, that the route loses
_DEFECT = 0.05

# And the good.
_WEAPON_IN_USE = 8.0
_AWAITED = 4.0  # it goes to a cell where the book's lines say that one belongs
_LONGER_ROUTE = 0.01  # for each passage, up to forty, which decides between places where a weapon serves as well
_COMPLETED = 3.0  # a pattern that nearly held, and now decides a cell at fault
_ON_THE_FAULT = 0.3  # taken off, since a missing tile more likely lay off the route
_WOKEN_CELL = 0.5  # for each of its cells, up to four


class Ranking:
    """The harm of each of the trials that were made for one fault."""

    def __init__(self, inspection: Inspection, stock: Stock, target: PathFault, trials: Sequence[Trial]) -> None:
        self._inspection, self._game, self._stock, self._target = inspection, inspection.game, stock, target
        self._named = set(self._game.path((*self._game.book.required, *self._game.book.traps)))
        gentle = [trial for trial in trials if self._is_gentle(trial)]
        self._gentle_chores = min((trial.chores for trial in gentle), default=None)
        self._is_cut_corridor = self._between_dead_ends()

    def cost(self, trial: Trial) -> float:
        """Lower is better: the harm, and the edits that would still be needed."""
        return self.harm(trial) + CHORE * trial.chores + _DEFECT * max(-20, min(trial.defects, 20))

    def harm(self, trial: Trial) -> float:
        (cell, tile), *others = trial.edits.items()
        stock = self._stock
        harm = _LOST_OPENING * min(2, max(0, -trial.opened)) + _LOST_BLUFF * min(4, max(0, -trial.bluffs))
        harm += _CALMED_CELL * min(trial.calmed, 3) - _LOST_PASSAGE * max(-40, min(trial.length, 8)) * trial.leaves_path
        # A room that a plain tile brings back was there in the author's mind, as round an Oracle who lacks a monster.
        harm += _NEW_ROOM * (trial.makes_room and (bool(others) or tile not in stock.fillers))
        if others and tile in stock.habits.weapons and tile == self._tile(others[0][0]):
            return harm + self._moving_a_weapon(trial)
        if others:
            return harm + _MOVED_TILE * (1 if tile == self._tile(others[0][0]) else 2)
        harm += _NAMED_TILE * (self._tile(cell) in stock.habits.weapons or self._is_named(cell))
        harm += self._overwriting(cell)
        if self._completes_a_pattern(trial):
            harm += _ON_THE_FAULT * (cell in self._target.cells)
            return harm + self._other_class(cell, tile) - _COMPLETED - _WOKEN_CELL * min(trial.woken, 4)
        harm += _DISTURBED_CELL * min(trial.disturbed, 20) + _NEW_WEAPON * (tile in stock.habits.weapons)
        if trial.newly_opened and tile in stock.lost_weapons:  # a later round moves it to any cell that awaits it
            return harm - _WEAPON_IN_USE
        return harm + self._replacing(trial)

    def spares_weapons(self, trial: Trial) -> bool:
        """Whether this edit is so clearly what was meant that no weapon would be moved in its place."""
        return trial.sound and self._inspection.is_spelled_out and self._is_gentle(trial)

    def _overwriting(self, cell: int) -> float:
        """The tile may be part of an idea that the opening board does not show, such as a lone Wolf."""
        is_in_the_way = self._target.kind == "obstacle" and cell in self._target.cells
        return _PATTERN_TILE * (self._tile(cell) not in self._stock.habits.inert and not is_in_the_way)

    def _is_named(self, cell: int) -> bool:
        return cell in self._named and not (self._target.kind in ("requirement", "trap") and cell in self._target.cells)

    def _completes_a_pattern(self, trial: Trial) -> bool:
        """Whether tiles that were idle now act with the new one, and so decide a cell at fault as the route needs."""
        [(cell, tile)] = trial.edits.items()
        habits = self._stock.habits
        if tile in habits.loud or tile in habits.weapons or (trial.makes_room and tile not in self._stock.fillers):
            return False
        is_in_the_leak = self._target.leak is not None and cell in self._target.cells
        if trial.woken >= 1:
            opens_a_door = self._target.kind == "obstacle" and trial.leaves_path and trial.bluffs > 0
            acts = trial.by_a_rule or is_in_the_leak or opens_a_door
        else:  # it is the new tile that is acted on, as prey beside a Vampire is
            acts = trial.by_a_rule and is_in_the_leak and tile not in habits.inert
        return acts and not (trial.calmed or trial.watchers[0])

    def _moving_a_weapon(self, trial: Trial) -> float:
        (cell, _weapon), (origin, left) = trial.edits.items()
        harm = _MOVED_CELL * min(apart(self._game, cell, origin), 30) + 0.5 * (left != self._tile(cell))
        harm += (
            _DISTURBED_CELL * min(trial.disturbed, 20)
            + self._overwriting(cell)
            + self._stock.is_creature(self._tile(cell))
        )
        harm -= _LONGER_ROUTE * min(trial.length, 40) + _AWAITED * (cell in self._stock.awaiting)
        harm += 2 * _WATCHFUL_TILE * trial.watchers[0] + _LURE * self._is_a_lure(origin)
        is_of_use = trial.newly_opened > 0 or self._target.kind in ("detour", "requirement", "budget")
        return harm + (-_WEAPON_IN_USE if is_of_use and not self._may_be_a_decoy(trial, origin) else _MOVED_TILE)

    def _is_a_lure(self, origin: int) -> bool:
        """A decoy ends a side path of its own, and seems to do something there. A stray lies just anywhere."""
        game, moves = self._game, self._game.moves_from(origin)
        if origin in self._inspection.path or origin not in self._reachable:
            return False
        ways_out = sum(game.is_safe(move.target, game.opening) for move in moves)
        return ways_out == 1 and (ways_out < len(moves) or origin in game.table.arrival_effects())

    @cached_property
    def _reachable(self) -> set[int]:
        return self._game.within_reach(self._inspection.path)

    def _may_be_a_decoy(self, trial: Trial, origin: int) -> bool:
        """A weapon off the walk is left where it is, if a plain edit that spares every creature is clearly meant."""
        if origin in self._inspection.path or self._gentle_chores is None or self._gentle_chores > trial.chores:
            return False
        return not trial.leaves_path or (self._is_cut_corridor and trial.opened < 2)

    def _between_dead_ends(self) -> bool:
        path, steps = self._inspection.path, self._target.steps
        beside = path[max(0, steps[0] - 1) : steps[0]] + path[steps[-1] + 1 : steps[-1] + 2] if steps else []
        return all(is_dead_end(self._game, cell) for cell in beside)

    def _is_gentle(self, trial: Trial) -> bool:
        """One edit that ends the fault on the path, with a filler or a corrected tile, and removes no creature."""
        (cell, tile), *others = trial.edits.items()
        if others or trial.leaves_path or self._target not in trial.cures or self._stock.is_creature(self._tile(cell)):
            return False
        return tile in self._stock.fillers or self._replacing(trial) == 0

    def _replacing(self, trial: Trial) -> float:
        """The harm of printing another tile on a cell, judged by the two tiles alone."""
        stock, tiles = self._stock, self._game.rulebook.tiles
        cell, new = next(iter(trial.edits.items()))
        old = self._tile(cell)
        if trial.keeps_shapes and tiles[old].category == tiles[new].category == "terrain":
            return 0  # a tile corrected to another of its family, such as a Number
        is_in_the_way = self._target.kind == "obstacle" and cell in self._target.cells
        harm = 1 + self._other_class(cell, new)
        harm += _WATCHFUL_TILE * ((trial.watchers[0] and not is_in_the_way) + trial.watchers[1])
        if new not in stock.fillers:
            harm += _EXOTIC_TILE * (stock.rarity(new) > _COMMON) + _WATCHFUL_TILE * (new in stock.habits.loud) + 0.5
        return harm + stock.rarity(old) / 2 + stock.rarity(new) + _UNSEEN_TILE * (new not in stock.census)

    def _other_class(self, cell: int, new: str) -> float:
        tiles = self._game.rulebook.tiles
        return _OTHER_CLASS * (tiles[self._tile(cell)].category != tiles[new].category)

    def _tile(self, cell: int) -> str:
        return self._game.book.tile(self._game.strip.cell(cell))
