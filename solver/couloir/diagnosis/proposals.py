"""The best changes for one fault. Batches are screened, the likeliest first, until one has a change that will do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from couloir.base.book import EMPTY
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.diagnosis.candidates import SMALL_BOOK, Candidates
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import union
from couloir.diagnosis.ranking import CHORE, MILD, SLIGHT, Ranking
from couloir.diagnosis.stock import Stock
from couloir.diagnosis.stretch import apart, near
from couloir.diagnosis.tile_changes import TileChange
from couloir.diagnosis.trials import Trial, screen
from couloir.diagnosis.variants import Edits
from couloir.diagnosis.walling_off import walls_for

_MOST_PROPOSALS = 8
_WIDE_FAULT = 250  # cells; round a fault that spans more, a further batch is too dear to try without need
_CLOSE = 2  # cells; where there is much to mend, faults further apart are taken to have causes of their own
_MOST_PLACES = 12  # where a weapon would serve, to which moving it is tried


def proposals(
    inspection: Inspection, stock: Stock, target: PathFault, suspects: Sequence[int], *, thorough: bool = True
) -> list[TileChange]:
    """Best first, and no two on the same cells: another tile on the same cell is hardly another change."""
    report(_("mending the fault at {cell}").format(cell=inspection.game.strip.cell(target.cells[0])))
    if target.kind == "ends":
        return [TileChange(edits, (target,)) for edits in _moved_end(inspection, stock, target)]
    area = inspection.area_of(target)
    changes = _Proposer(inspection, stock, target, suspects).changes(hasty=bool(area), thorough=thorough)
    for supply in _far_supplies(inspection, target):
        # The weapon's own stretch knows nothing of the obstacle, nor that deleting it would lose the weapon's use. And
        # the leaks that come to light there once a walk can win are not of its making.
        for each in _Proposer(inspection, stock, supply, ()).changes(hasty=True)[:1]:
            changes.append(
                replace(each, cures=(target,), cost=each.cost - CHORE * max(1, each.chores + 2), is_last=False)
            )
    changes.sort(key=lambda change: change.cost)
    if area and not (changes and set(area) <= set(changes[0].cures) and not changes[0].makes_room):
        changes[:0] = walls_for(inspection, stock, area)
    return changes or walls_for(inspection, stock, [target])


class _Proposer:
    def __init__(self, inspection: Inspection, stock: Stock, target: PathFault, suspects: Sequence[int]) -> None:
        self._inspection, self._stock, self._target = inspection, stock, target
        self._candidates = Candidates(inspection, stock, target, suspects)
        self._trials: list[Trial] = []
        self._ranking = Ranking(inspection, stock, target, ())

    def changes(self, *, hasty: bool, thorough: bool = False) -> list[TileChange]:
        candidates, is_small = self._candidates, self._inspection.game.strip.size <= SMALL_BOOK
        self._screen(candidates.obvious())
        self._move_weapons()
        if (self._target.kind == "obstacle" or self._target.wanted) and not self._is_settled():
            self._screen(candidates.placings())
            self._move_weapons()
        if not self._is_settled():
            self._screen(candidates.culprit_moves() if self._target.kind == "leak" else candidates.other_doors())
        if is_small or not self._is_hard_to_beat():
            self._screen(candidates.likely())
            self._move_weapons()
        if not hasty and not self._will_do(wholly=is_small):
            self._screen(candidates.wider())
            for batch in candidates.thorough() if thorough else ():
                is_mended = any(trial.sound and not trial.makes_room for trial in self._trials[:1])
                if is_mended or (not is_small and self._is_a_start()):
                    break
                self._screen(batch)
        best: dict[frozenset[int], Trial] = {}
        for trial in self._trials:
            best.setdefault(frozenset(trial.edits), trial)
        return [self._change(trial) for trial in list(best.values())[:_MOST_PROPOSALS]]

    def _screen(self, batch: Sequence[Edits]) -> None:
        if batch:
            self._rank(screen(self._inspection, self._stock.habits, self._target, batch))

    def _rank(self, trials: Sequence[Trial]) -> None:
        self._trials += trials
        self._ranking = Ranking(self._inspection, self._stock, self._target, self._trials)
        self._trials.sort(key=self._ranking.cost)

    def _move_weapons(self) -> None:
        """Where a new weapon would serve, try bringing one that the book has already."""
        far = {self._candidates.tile(cell): cell for cell in reversed(self._candidates.far_weapons)}
        kinds = {*far, *map(self._candidates.tile, self._candidates.weapons)}
        serving = [each for each in self._trials if len(each.edits) == 1 and kinds.issuperset(each.edits.values())]
        # A stray may open a second way where it lies. Then a copy in the right place is leaky, though the move is not.
        leaky = [each for each in serving if each.leaky]
        if self._target.kind == "obstacle":
            serving = [each for each in serving if each.newly_opened]
        # Of places that serve as well, those nearest to a weapon come first.
        distance = self._candidates.from_a_weapon
        serving.sort(key=lambda each: (each.chores, round(self._ranking.harm(each) / 4), distance(each.edits)))
        leaky.sort(key=lambda each: distance(each.edits))
        most = _MOST_PLACES // (3 if self._inspection.has_much_to_mend else 1)
        places = [*serving[:most], *leaky[: 2 * most]]
        self._screen(self._candidates.moves_to(each.edits for each in places))
        # To screen a long move would take in all the pages between. So `check` is left to judge where it starts.
        ground = next((tile for tile in self._stock.plain if tile not in self._stock.habits.harmful), EMPTY)
        brought = (
            each._replace(edits={**each.edits, far[tile]: ground})
            for each in serving[:most]
            for tile in far.keys() & each.edits.values()
        )
        self._rank([each for each in brought if each not in self._trials])

    def _is_settled(self) -> bool:
        """Whether a weapon has been put to use already, or none would be moved even if it could serve."""
        return bool(self._trials) and (
            self._ranking.harm(self._trials[0]) < -SLIGHT or self._ranking.spares_weapons(self._trials[0])
        )

    def _is_hard_to_beat(self) -> bool:
        """Whether the best change does little harm, and leaves no fault close by that may have the same cause."""
        if not self._will_do(wholly=False):
            return False
        best, spread = self._trials[0], near(self._inspection.game, self._target.cells, margin=False)
        if len(spread) > _WIDE_FAULT:
            return True
        if self._inspection.has_much_to_mend:
            game, own = self._inspection.game, self._target.cells
            spread = [cell for cell in spread if any(apart(game, cell, other) <= _CLOSE for other in own)]
        left = (fault for fault in self._inspection.faults if fault not in best.cures)
        return self._ranking.harm(best) < SLIGHT and (
            best.sound or not any(cell in spread for fault in left for cell in fault.cells)
        )

    def _will_do(self, *, wholly: bool) -> bool:
        """Whether the best change ends the fault and brings no other, or if `wholly` ends every fault; and is mild."""
        if not self._trials:
            return False
        best = self._trials[0]
        is_cure = best.sound if wholly else self._target in best.cures and (best.sound or best.chores < 0)
        return is_cure and self._ranking.harm(best) < (CHORE if best.sound or best.chores < -1 else MILD)

    def _is_a_start(self) -> bool:
        """Whether the best change leaves less to do. In a long book that is worth more than a long search."""
        return any(trial.chores < 0 and self._ranking.harm(trial) < CHORE for trial in self._trials[:1])

    def _change(self, trial: Trial) -> TileChange:
        is_quiet = len(trial.edits) == 1 and not (trial.disturbed or trial.leaves_path or trial.opened)
        cost = self._ranking.cost(trial)
        return TileChange(trial.edits, trial.cures, cost, trial.chores, trial.makes_room, is_quiet, trial.sound)


def _far_supplies(inspection: Inspection, target: PathFault) -> Iterator[PathFault]:
    """For an obstacle that a distant weapon would remove, a fault on that weapon: the walker leaves without it."""
    game, path = inspection.game, inspection.path
    steps = [index for index in target.steps if index] if target.kind == "obstacle" else []
    moves = (game.move(path[index - 1], path[index]) for index in steps)
    lacking = union(move.reads for move in moves if move) & ~inspection.states[max(steps, default=0)].fluents
    nearby = near(game, target.cells)
    for cell, effects in game.table.arrival_effects().items() if lacking else ():
        if cell not in nearby and (wanted := lacking & union(effect.fluent for effect in effects if effect.gained)):
            yield PathFault("budget", (cell,), wanted=wanted)


def _moved_end(inspection: Inspection, stock: Stock, fault: PathFault) -> Iterator[Edits]:
    """A route that starts or ends elsewhere can only be made true by bringing the Entrance or the Exit there."""
    game, wanted = inspection.game, fault.cells[0]
    printed = game.ends[wanted != inspection.path[0] or wanted == game.ends[0]]
    there, here = game.walk((wanted, printed))
    if stock.locked.isdisjoint((wanted, printed)):
        yield {wanted: game.book.tile(here), printed: game.book.tile(there)}
