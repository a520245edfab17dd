"""A move between two cells, with its guard and its effects as conditions on the fluents."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from couloir.game.conditions import FALSE, TRUE, Condition

PLENTY = 1 << 60  # a count that no walk can use up

Step = tuple[int, int]  # a source and a target


class State(NamedTuple):
    """All that a walk changes, apart from the walker's cell. `fluents` includes the thresholds that `counts` reach."""

    fluents: int
    counts: tuple[int, ...]


class Counter(NamedTuple):
    name: str
    start: int
    most: int
    thresholds: tuple[tuple[int, int], ...]  # an amount, and the fluent that holds from that amount up
    is_budget: bool  # never refilled and never read, so more of it is never worse

    def after(self, count: int, spent: int, refilled: int) -> int:
        """A move pays first, and is then refilled. One that can't pay is not legal, but is left with nothing."""
        left = max(0, count - spent)
        return min(self.most, left + refilled) if refilled else left


class Effect(NamedTuple):
    fluent: int
    gained: bool  # or else lost
    condition: Condition


class Change(NamedTuple):
    counter: int  # its index
    amount: int
    spent: bool  # or else refilled
    condition: Condition


class Way(NamedTuple):
    """One way to make a move. A pair of cells may be joined by several, such as a step and a tunnel."""

    name: str
    guard: Condition
    stealthy: bool
    effects: tuple[Effect, ...]


class Outcome(NamedTuple):
    way: str
    stealthy: bool
    gained: int
    lost: int

    def after(self, fluents: int) -> int:
        return fluents & ~self.lost | self.gained


@dataclass(slots=True, eq=False)
class Move:
    """`reads` is every fluent that decides whether the move is legal, or what it does to the counters. An effect
    reads more through its own condition. `writes` is every fluent that the move may change."""

    source: int
    target: int
    ways: tuple[Way, ...]
    barred: Condition = FALSE
    unsafe: tuple[Condition, ...] = ()  # any of these on the new board makes an unstealthy move illegal
    changes: tuple[Change, ...] = ()
    reads: int = 0
    writes: int = 0
    plain: bool = False  # always legal, and changes nothing

    @classmethod
    def of(
        cls,
        source: int,
        target: int,
        ways: tuple[Way, ...],
        barred: Condition = FALSE,
        unsafe: tuple[Condition, ...] = (),
        changes: tuple[Change, ...] = (),
    ) -> Self:
        """The move, with its last three fields worked out from the others."""
        reads = writes = 0
        for condition in (barred, *unsafe, *(change.condition for change in changes)):
            reads |= condition.reads
        for way in ways:
            reads |= way.guard.reads
            for effect in way.effects:
                writes |= effect.fluent
        plain = barred is FALSE and len(ways) == 1 and ways[0].guard is TRUE and not (unsafe or changes or writes)
        return cls(source, target, ways, barred, unsafe, changes, reads, writes, plain)

    @property
    def step(self) -> Step:
        return self.source, self.target

    @property
    def effects(self) -> list[Effect]:
        """Those of all its ways."""
        return [effect for way in self.ways for effect in way.effects]

    @property
    def all_reads(self) -> int:
        """Every fluent that decides whether the move is legal, or what it does."""
        return self.reads | self.reads_for(self.writes) if self.writes else self.reads

    def reads_for(self, fluents: int) -> int:
        """What decides whether the move changes these fluents, beyond `reads`."""
        reads = 0
        for way in self.ways:
            for effect in way.effects:
                if effect.fluent & fluents:
                    reads |= effect.condition.reads
        return reads

    def outcomes(self, fluents: int) -> list[Outcome]:
        """What each open way would do, judged on the board before the move."""
        if self.barred.holds(fluents):
            return []
        outcomes = []
        for way in self.ways:
            if way.guard.holds(fluents):
                gained = lost = 0
                for effect in way.effects:
                    if effect.condition.holds(fluents):
                        gained |= effect.fluent if effect.gained else 0
                        lost |= 0 if effect.gained else effect.fluent
                outcomes.append(Outcome(way.name, way.stealthy, gained, lost & ~gained))
        return outcomes

    def may_be_legal(self, fluents: int, unknown: int) -> bool:
        """False only if, counters aside, it is illegal whatever the `unknown` fluents are."""
        if self.barred.must_hold(fluents, unknown):
            return False
        ways = [way for way in self.ways if way.guard.may_hold(fluents, unknown)]
        if not ways or any(way.stealthy for way in ways):
            return bool(ways)
        return not any(danger.must_hold(fluents, unknown | self.writes) for danger in self.unsafe)

    def may_change(self, fluents: int, unknown: int) -> int:
        """The known fluents that the move changes for some values of the `unknown` ones, and perhaps more."""
        changed = 0
        for way in self.ways:
            for fluent, gained, condition in way.effects:
                if fluent & ~unknown and gained != bool(fluents & fluent) and condition.may_hold(fluents, unknown):
                    changed |= fluent if way.guard.may_hold(fluents, unknown) else 0
        return changed

    def amount(self, counter: int, spent: bool, fluents: int) -> int:
        """How much of a counter the move spends, or refills."""
        return sum(
            change.amount
            for change in self.changes
            if change.counter == counter and change.spent == spent and change.condition.holds(fluents)
        )
