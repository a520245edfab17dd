"""Gathering fixes from the rounds, the solver and the concessions, and giving them out in the order of their rank.

Each has been accepted by `check`. More are only sought while none at hand is harmless, so the first few are the same
however many are asked for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from couloir.base.book import Book
from couloir.diagnosis.balance import weighed
from couloir.diagnosis.concessions import loosened, with_its_lines, with_its_route, without_lines
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.plain_edits import Least, least_plain, some_plain
from couloir.diagnosis.ranking import Rank
from couloir.diagnosis.results import Balance
from couloir.diagnosis.rounds import Rounds
from couloir.diagnosis.stock import Stock, is_plain
from couloir.diagnosis.tile_changes import TileChange, TriedFix, attempted

_MOST_VARIED = 8  # further attempts, each with an alternative in the place of one change


class Ranked(NamedTuple):
    rank: Rank
    balance: Balance
    fix: TriedFix


class FixSearch:
    """Run `rounds` first, take their fix `for_now`, then `prove`, and then ask for the `fixes`."""

    def __init__(self, draft: Inspection, suspects: Sequence[int] = ()) -> None:
        self._draft, self._suspects = draft, suspects
        self.rounds = Rounds(draft, suspects)
        self._plain: TriedFix | None = None  # the fix with the fewest plain edits that is known
        self._seen: list[Book] = []
        self._pool: list[Ranked] = []  # those that have not been given out

    def for_now(self) -> Ranked | None:
        """The fix that the rounds have made, if they have. A better one may follow."""
        self._pool += self._ranked(self.rounds.best if self.rounds.best.after.result.ok else None)
        return self._pool[0] if self._pool else None

    def prove(self) -> Least | None:
        """The least plain fix, if it can be proved least."""
        best, plain = self.rounds.best, self.rounds.plain_variation()
        if self._lacks_a_weapon():
            return None
        if best.after.result.ok and is_plain(best.edits):
            self._plain = best
        elif best.after.result.ok and len(plain) == 1:
            self._plain = self._accepted(plain)
        least = least_plain(self._draft, self._plain)
        self._plain = least.fix if least else self._plain
        return least

    def fixes(self) -> Iterator[Ranked]:
        """The best first. The least plain one comes no later than second, since the best may have moved a decoy."""
        pool, best = self._pool, self.rounds.best
        pool += self._ranked(self._finished(self.rounds) if best.changes or not self._plain else None)
        pool += self._ranked(self._plain)
        plain = self._plain.after.book if self._plain else None
        more = (ranked for fix in self._others() for ranked in self._ranked(fix))

        def will_do(each: Ranked) -> bool:
            return each.rank.is_harmless or self._draft.has_much_to_mend

        due: list[Ranked] = []
        while True:
            while not (due or any(map(will_do, pool))) and (another := next(more, None)):
                pool.append(another)
            if not pool:
                return
            yield pool.pop(pool.index(min(due or pool, key=lambda each: each.rank)))
            due = [each for each in pool if each.fix.after.book == plain]

    def _lacks_a_weapon(self) -> bool:
        """Whether the rounds put one where the book's lines call for it. No plain edit stands in for that."""
        stock, edits, book = Stock(self._draft), self.rounds.best.edits, self._draft.book
        armed = (cell for cell, tile in edits.items() if tile in stock.habits.weapons)
        return bool(book.route or book.required) and not stock.awaiting.isdisjoint(armed)

    def _others(self) -> Iterator[TriedFix | None]:
        draft = self._draft
        if self.rounds.best.after.result.ok:
            most = _MOST_VARIED if draft.is_short else _MOST_VARIED // 4
            yield from map(self._accepted, islice(self.rounds.variations(), most))
        if not self._seen and self.rounds.best.changes:
            yield some_plain(draft)
        yield self._rerouted(draft)
        is_only_false = all(fault.kind in ("requirement", "trap") for fault in draft.faults)
        if (draft.book.required or draft.book.traps) and (is_only_false or not self._seen):
            bare = Inspection(without_lines(draft.book), draft.strict, careful=True)
            fix = self._mended(bare) or self._rerouted(bare)
            yield fix and with_its_lines(draft, fix)

    def _rerouted(self, draft: Inspection) -> TriedFix | None:
        """The route gives way at each fault that has no harmless change; or else, if there are few, at all of them."""
        if not draft.book.route:
            return None
        kept = [change for change in self.rounds.best.changes if change.estimate[0].is_harmless and change.cures]
        start = attempted(draft, kept) if kept else None
        if not start or start.after.result.ok:
            if self._seen and draft.has_much_to_mend:
                return None
            start = TriedFix((), draft)
        book = loosened(start.after)
        fix = self._mended(Inspection(book, draft.strict, careful=True)) if book else None
        if fix and start.changes:  # which may only have served the stretch that the route now leaves
            unedited = Inspection(replace(draft.book, route=fix.after.book.route), draft.strict, careful=True)
            if unedited.result.ok:
                return with_its_route(draft, TriedFix((), unedited))
        return fix and with_its_route(draft, TriedFix([*start.changes, *fix.changes], fix.after))

    def _mended(self, draft: Inspection) -> TriedFix | None:
        """The first fix of a book that is the draft with looser lines."""
        rounds = Rounds(draft, self._suspects)
        for _round in rounds.run():
            pass
        return self._finished(rounds)

    @staticmethod
    def _finished(rounds: Rounds) -> TriedFix | None:
        """What the rounds have done, with plain edits for what they have left."""
        changes, latest = rounds.best
        if latest.result.ok:
            return rounds.best
        rest = some_plain(latest, rounds.best.edits) if latest.path else None
        return rest and TriedFix([*changes, *rest.changes], rest.after)

    def _accepted(self, changes: Sequence[TileChange]) -> TriedFix | None:
        attempt = attempted(self._draft, changes)
        return attempt if attempt and attempt.after.result.ok else None

    def _ranked(self, fix: TriedFix | None) -> Iterator[Ranked]:
        """Nothing for a fix that has been met before."""
        if fix and fix.after.book not in self._seen:
            self._seen.append(fix.after.book)
            yield Ranked(*weighed(self._draft, fix), fix)
