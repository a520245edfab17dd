"""Finding fixes, in rounds. A round mends each fault in its own stretch, and then puts the whole book to `check`.

Faults far apart are nearly independent, so one round mends most of them, and the next sees to what is left or has come
to light. A fault waits for the next round if a change close by may have altered it. So the number of checks goes with
how crowded the faults are, and not with how many. A fix is yielded only after `check` has accepted the mended book.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from couloir.diagnosis.candidates import SMALL_BOOK
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.last_resort import plain_changes
from couloir.diagnosis.proposals import proposals
from couloir.diagnosis.stock import Stock
from couloir.diagnosis.stretch import apart, near
from couloir.diagnosis.tile_changes import TileChange, cells_at_fault, combined, inspect_after

MOST_ROUNDS = 40
_PATIENCE = 4  # further rounds, after one that does not bring the count of faults to a new low
_MOST_PLAIN_ROUNDS = 20
_MOST_REJECTED = 4  # changes for one fault that `check` may turn down
_QUIET_REACH = 2  # cells round a quiet change, within which another fault waits
_PRUNING_EFFORT = 30_000  # checks times cells, for dropping the changes that a fix can do without
_MOST_VARIED = 8  # checks for further fixes that may fail

# Causes come before their effects. A weapon that has strayed may leak where it lies, and it is its obstacle that says
# where it belongs. A side trip, a required tile or a trap is often idle only because of a leak.
_IDLE = ("detour", "requirement", "trap")
_TURN = {"leak": 1} | dict.fromkeys(_IDLE, 2)


class FixSearch:
    """`suspects` are cells that the explanations of the obstacles cite, and so are worth editing.

    `changes` are those of the first fix or, until there is one, as far as the search has got. `latest` inspects the
    book with them.
    """

    def __init__(self, draft: Inspection, suspects: Sequence[int] = ()) -> None:
        self._draft, self._suspects, self._stock = draft, suspects, Stock(draft)
        self.changes: list[TileChange] = []
        self.latest = draft
        self._tried: set[frozenset[tuple[int, str]]] = set()  # no change is made twice, so the rounds never circle
        self._hopeless: set[frozenset[int]] = set()
        self._is_second_try = self._has_taken_back = False
        self._one_at_a_time = draft.game.strip.size <= SMALL_BOOK or bool(draft.game.counters)

    def rounds(self) -> Iterator[None]:
        """Mend the book, and yield after each round that does not finish the work."""
        yield from self._careful_rounds()
        if not self.latest.result.ok:
            self._finish_plainly()

    def _careful_rounds(self) -> Iterator[None]:
        counts = [len(self.latest.faults)]
        for number in range(MOST_ROUNDS):
            if self._take_back_new_weapons():
                counts = [len(self.latest.faults)]
            planned = self._plan()
            if not planned and not self._is_second_try and (self.changes or self._draft.has_much_to_mend):
                # A fault may have seemed hopeless only because of its neighbours, which have been mended since.
                self._hopeless.clear()
                self._is_second_try = True
                planned = self._plan()
            if not planned:
                return
            self._take(planned)
            if self.latest.result.ok:
                if number:
                    self._drop_the_needless()
                return
            counts.append(len(self.latest.faults))
            if not self._one_at_a_time and len(counts) - 2 - counts.index(min(counts)) >= _PATIENCE:
                return
            yield

    def _take_back_new_weapons(self) -> bool:
        """If a side trip or a line of the book is idle, a weapon that a change has added may be doing its work.

        Then that weapon goes to the cell which awaits one, if that leaves fewer faults than to do without it.
        """
        added = [change for change in self.changes if self._adds_a_weapon(change)]
        idle = [fault for fault in self.latest.faults if fault.kind in _IDLE]
        if not (added and idle):
            return False
        kept = [change for change in self.changes if change not in added]
        places = sorted(self._stock.awaiting.intersection(cells_at_fault(self.latest, idle)) - self._stock.fixed)
        moved = (
            replace(change, edits={cell: tile}, alternatives=())
            for change in added
            for tile in change.edits.values()
            for cell in places
        )
        options = [kept, *(combined(self._draft, kept, [change]) for change in islice(moved, _MOST_REJECTED))]
        tried = [(changes, after) for changes in options if (after := inspect_after(self._draft, changes))]
        if not tried:
            return False
        self.changes, self.latest = min(tried, key=lambda each: each[1].badness)
        self._has_taken_back = True
        self._hopeless.clear()
        return True

    def _adds_a_weapon(self, change: TileChange) -> bool:
        (cell, tile), *others = change.edits.items()
        return not others and tile in self._stock.habits.weapons and cell not in self._stock.awaiting

    def _finish_plainly(self) -> None:
        """Clear and wall what is left. Such edits are only kept if they end in a fix."""
        changes, latest, made = self.changes, self.latest, set[tuple[int, str]]()
        for _round in range(_MOST_PLAIN_ROUNDS):
            plain = [each for each in plain_changes(latest, self._stock) if not made.issuperset(each.edits.items())]
            made.update(edit for each in plain for edit in each.edits.items())
            changes = combined(self._draft, changes, plain)
            if not plain or not (after := inspect_after(self._draft, changes)):
                return
            latest = after
            if latest.result.ok:
                self.changes, self.latest = changes, latest
                self._drop_the_needless()
                return

    def fixes(self) -> Iterator[tuple[list[TileChange], Inspection]]:
        """After the rounds: the first fix, and then others, each with an alternative in the place of one change."""
        if not self.latest.result.ok:
            return
        yield self.changes, self.latest
        options = [(other, change) for change in self.changes for other in change.alternatives]
        failed = 0
        for other, change in sorted(options, key=lambda pair: pair[0].cost - pair[1].cost):
            kept = [each for each in self.changes if each is not change and not each.aimed_at <= other.aimed_at]
            if kept and other.makes_room:
                continue
            varied = combined(self._draft, kept, [other])
            if (after := inspect_after(self._draft, varied)) and after.result.ok:
                yield varied, after
            elif (failed := failed + 1) == _MOST_VARIED:
                return

    # ---- One round

    def _plan(self) -> list[list[TileChange]]:
        """The proposals for each fault that this round mends, best first. One that nothing helps is passed over."""
        latest, planned = self.latest, list[list[TileChange]]()
        for fault in sorted(latest.faults, key=lambda fault: _TURN.get(fault.kind, 0)):
            cells = cells_at_fault(latest, [fault])
            if cells in self._hopeless or any(self._holds_up(each[0], fault) for each in planned):
                continue
            thorough = not self._draft.has_much_to_mend or (self._is_second_try and fault.kind not in _IDLE)
            found = [
                replace(change, aimed_at=cells | cells_at_fault(latest, change.cures))
                for change in proposals(latest, self._stock, fault, self._suspects, thorough=thorough)
                if frozenset(change.edits.items()) not in self._tried
                and not (self._has_taken_back and self._adds_a_weapon(change))
            ]
            if not found:
                self._hopeless.add(cells)
                continue
            # A change for this fault may end an earlier one too, as one cause often has several effects.
            cured = set(found[0].cures)
            planned = [each for each in planned if not (each[0].cures and cured.issuperset(each[0].cures))]
            if any(found[0].edits.keys() & each[0].edits.keys() for each in planned):
                continue
            planned.append(found)
            if self._one_at_a_time:
                break
        return planned

    def _holds_up(self, change: TileChange, fault: PathFault) -> bool:
        """Whether the fault may be gone, or different, once the change is made."""
        game = self.latest.game
        if fault in change.cures or not change.aimed_at.isdisjoint(fault.cells):
            return True
        if change.is_quiet:
            return any(apart(game, one, other) <= _QUIET_REACH for one in change.edits for other in fault.cells)
        nearby = near(game, change.edits, margin=change.makes_room or len(change.cures) > 1)
        return any(cell in nearby for cell in fault.cells)

    def _take(self, planned: list[list[TileChange]]) -> None:
        """Make the round's changes. If there is just one, `check` can tell whether the next best would do better."""
        if len(planned) > 1:
            changes = combined(self._draft, self.changes, [_with_alternatives(each, 0) for each in planned])
            after = inspect_after(self._draft, changes)
            if after and after.path:
                self._tried |= {frozenset(each[0].edits.items()) for each in planned}
                self.changes, self.latest = changes, after
                return
        found, latest = planned[0], self.latest
        chosen: tuple[list[TileChange], Inspection] | None = None
        for index, change in enumerate(found[:_MOST_REJECTED]):
            should_end = change.is_last and set(change.cures) == set(latest.faults)
            if chosen and not should_end:
                continue
            changes = combined(self._draft, self.changes, [_with_alternatives(found, index)])
            after = inspect_after(self._draft, changes)
            if after and (after.result.ok or (not chosen and after.badness <= latest.badness)):
                chosen = changes, after
                self._tried.add(frozenset(change.edits.items()))
                if after.result.ok or not should_end:
                    break
        if chosen:
            self.changes, self.latest = chosen
        else:
            self._hopeless.add(
                next(
                    cells for cells in self._fault_cells() if cells <= found[0].aimed_at and cells not in self._hopeless
                )
            )

    def _fault_cells(self) -> Iterator[frozenset[int]]:
        return (cells_at_fault(self.latest, [fault]) for fault in self.latest.faults)

    def _drop_the_needless(self) -> None:
        """Drop each change whose work a later one has done too. Only one that shares a fault with it is suspected."""
        is_small = self._draft.game.strip.size <= SMALL_BOOK
        suspects = (
            change
            for index, change in enumerate(self.changes, 1)
            if any(is_small or change.aimed_at & later.aimed_at for later in self.changes[index:])
        )
        for change in list(islice(suspects, 1 + _PRUNING_EFFORT // self._draft.game.strip.size)):
            fewer = [other for other in self.changes if other is not change]
            if (after := inspect_after(self._draft, fewer)) and after.result.ok:
                self.changes, self.latest = fewer, after


def _with_alternatives(found: Sequence[TileChange], index: int) -> TileChange:
    others = (other for other in found[index + 1 :] if other.chores <= found[index].chores)
    return replace(found[index], alternatives=tuple(others))
