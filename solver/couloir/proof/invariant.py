"""Finding charts that prove a verdict. It owes nothing to the engine but the verdict's walks.

The cheapest charts are tried first: one for the cells alone, and one for each weapon. If they prove too little, they
give way to finer ones: each weapon followed cell by cell, then the counters, then several weapons together round the
passages that are still in doubt. The last chart follows everything exactly, and so proves any verdict that is true.
"""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from couloir.base.errors import LimitReached
from couloir.base.graphs import cheapest_first, distances, grouped
from couloir.base.i18n import _
from couloir.game.conditions import members
from couloir.proof.cell_order import CellOrder, Runs
from couloir.proof.charting import Charting, ChartingTask, Outline, OutOfTime
from couloir.proof.checker import (
    COUNT,
    HUGE,
    MOST_BITS,
    NO_WALK,
    TOO_LARGE,
    Case,
    Chart,
    Game,
    Move,
    Rules,
    pose,
    require,
)
from couloir.proof.reads import Reads

# Without a time limit, the search gives up after this much processor time, and so much more for each move of the book.
SECONDS, SECONDS_A_MOVE = 15.0, 0.002
_GROUP_SIZES = (2, 4, 8)


class ChartAttempt(NamedTuple):
    outlines: list[Outline]  # the charts besides the first
    effort: int = 0
    share: float = 0.6  # of the time that is left


class FalseVerdict(AssertionError):
    """Following every state exactly showed a winning walk that the verdict rules out."""


def find_certificate(
    rules: Rules, verdict: str, walks: Sequence[Sequence[int]], seconds: float | None = None
) -> dict[str, Any]:
    """The content of certificate.json. Raises LimitReached if it can't be found in time, and Refusal for a bad walk."""
    game = Game(rules)
    bits, needed = pose(game, verdict, [list(walk) for walk in walks])
    require(len(bits) ** 2 < MOST_BITS, TOO_LARGE)  # it would take a label for each passage at least
    prover = _Prover(game, bits, needed)
    charts = prover.search(seconds or 0)
    return {"format": 1, "verdict": verdict, "walks": walks, "cells": prover.layout.cells, **_written(game, charts)}


def certificate_text(certificate: dict[str, Any]) -> str:
    """JSON, with a line for each key and for each chart."""

    def compact(value: object) -> str:
        return json.dumps(value, separators=(",", ":"))

    lines = [f'"{key}": {compact(value)}' for key, value in certificate.items() if key != "charts"]
    charts = ",\n".join(map(compact, certificate["charts"]))
    return "{\n" + ",\n".join([*lines, f'"charts": [\n{charts}\n]']) + "\n}\n"


class _Prover:
    def __init__(self, game: Game, bits: dict[Any, int], needed: int) -> None:
        self.game, self.needed, self.passages = game, needed, list(bits)
        self.layout, self.reads = CellOrder(game), Reads(game)
        self.changers: dict[str, list[Move]] = defaultdict(list)
        gained: dict[int, set[str]] = defaultdict(set)
        for move in self.layout.moves:
            for name, (gains, _losses) in move.changes.items():
                self.changers[name].append(move)
                if gains and not name.startswith(COUNT):
                    gained[move.target].add(name)
        self.counters = frozenset(name for name in self.changers if name.startswith(COUNT))
        # A weapon is all that arriving on one cell may gain. Any other fluent is never true, which needs a chart too.
        self.weapons = list(dict.fromkeys(map(frozenset, gained.values())))
        varying = {name for name, (low, high) in game.ranges.items() if low < high}
        self.idle = frozenset(varying.difference(self.counters, *self.weapons))
        self.problem = ChartingTask(game, self.layout, self.reads, bits, self.changers)
        self.missing = needed  # the passages that the latest charts did not show to be used
        self.cut_short: list[ChartAttempt] = []

    def search(self, most_seconds: float) -> list[Chart]:
        """An attempt that grows out of hand must leave time for the others. If there is more, it is made again."""
        started, allowance = time.process_time(), SECONDS + SECONDS_A_MOVE * len(self.layout.moves)
        for attempt in self._attempts():
            left = max(started + allowance - time.process_time(), 0)
            if charts := self._try(attempt, left * attempt.share + 0.2):
                return charts
        while self.cut_short and time.process_time() - started < most_seconds:
            attempts, self.cut_short, allowance = self.cut_short, [], allowance * 2
            for attempt in attempts:
                if charts := self._try(attempt, allowance):
                    return charts
        raise LimitReached(_("too many effects depend on one another; with a long --time-limit, the search goes on"))

    def _try(self, attempt: ChartAttempt, seconds: float) -> list[Chart] | None:
        """The charts, if they prove the verdict."""
        outlines, effort = attempt.outlines, attempt.effort
        first = Outline(frozenset(), self.layout.every_cell(), leading=True)
        idle = [Outline(self.idle, self.layout.one_run(), exact=True)] if self.idle else []
        try:
            charts = Charting(self.problem, [first, *outlines, *idle], effort).fill(time.process_time() + seconds)
        except OutOfTime:
            self.cut_short.append(attempt)
            return None
        self.missing = self.needed
        for chart in charts:
            self.missing &= ~(chart.shows(self.game.goal, {}) if self.game.goal in chart.places else NO_WALK)
        if self.missing and any(outline.exact for outline in outlines):
            raise FalseVerdict("a winning walk contradicts the verdict")
        return None if self.missing else charts

    def _attempts(self) -> Iterator[ChartAttempt]:
        layout = self.layout
        each = [Outline(weapon, layout.one_run()) for weapon in self.weapons]
        yield ChartAttempt(each)
        # A weapon that only bears on a counter gains nothing from a finer chart until the counter has one.
        guarding = {name for move in layout.moves for name in self.reads.of_atoms(move.atoms[:3])}
        for runs in (layout.round, layout.between) if guarding - self.counters else ():
            each = [self._followed(one.variables, runs) if one.variables & guarding else one for one in each]
            yield ChartAttempt(each)
        counting: list[Outline] = []
        for outlines in self._with_counters(each, guarding) if self.counters else ():
            yield (attempt := ChartAttempt(_without_repeats(outlines)))
            if not any(other is attempt for other in self.cut_short):
                counting = [outline for outline in outlines if outline.leading] or counting
        each = [self._followed(weapon, layout.between) for weapon in self.weapons]
        if each:
            yield ChartAttempt(_without_repeats([*counting, *each]), effort=1)
        # In a short book, large groups overlap so much that one chart of everything costs less. Try that briefly.
        everything = self.counters.union(name for name in self._users if self.changers[name])
        whole = replace(self._counting(everything), forgetful=True)
        yield (early := ChartAttempt([whole], effort=2, share=0.1))
        for size in _GROUP_SIZES:
            if size < len(each):
                groups = [self._followed(group, layout.between, leading=True) for group in self._groups(size)]
                yield ChartAttempt(_without_repeats([*counting, *groups, *each]), effort=1 + (size > 2))
        if early in self.cut_short:
            self.cut_short.remove(early)
            yield ChartAttempt([whole], effort=2)
        yield ChartAttempt([Outline(everything, layout.every_cell(), leading=True, exact=True)], effort=2)

    def _with_counters(self, each: list[Outline], guarding: set[str]) -> Iterator[list[Outline]]:
        """Budgets; all counters; surpluses; counters with the fluents that set prices, then those that cost a trip."""
        layout = self.layout
        prices = {name for move in layout.moves for name in self._prices(move)}
        for names in dict.fromkeys([frozenset(self._needs), self.counters]):
            if names:
                yield [self._counting(names), *each]
        if surpluses := self._declare_surpluses():
            sums = [Outline(frozenset([name]), layout.one_run()) for name in surpluses]
            finer = (one if one.runs.moves else self._followed(one.variables, layout.round) for one in each)
            yield [*sums, *finer]
        if prices - self.counters:
            yield [self._counting(self.counters | prices), *each]
        if errands := frozenset(name for name in guarding - prices - self.counters if self.changers[name]):
            yield [self._counting(self.counters | prices | errands, errands), *each]

    def _prices(self, move: Move) -> set[str]:
        """What decides the move's effect on the counters, other than whether there is such a move at all."""
        sides = [terms for name in self.counters & move.changes.keys() for terms in move.changes[name]]
        ways = tuple(other.atoms[0] for other in self.game.moves[move.source] if other.target == move.target)
        return self.reads.of_atoms(tuple(atom for terms in sides for atom, _n in terms)) - self.reads.of_atoms(ways)

    def _counting(self, names: frozenset[str], errands: frozenset[str] = frozenset()) -> Outline:
        return Outline(names, self.layout.every_cell(), leading=True, errands=errands, needs=self._needs)

    @cached_property
    def _needs(self) -> dict[str, dict[int, int]]:
        """For each counter that is never refilled, and each cell, the least that any way to the Exit spends."""
        needs = {}
        for name in sorted(self.counters):
            if not any(move.changes[name][0] for move in self.changers[name]):
                moves = self.layout.moves
                incoming = grouped((move.target, (move.source, self._least_spent(move, name))) for move in moves)
                needs[name] = distances([self.game.goal], incoming.__getitem__)
        return needs

    def _least_spent(self, move: Move, counter: str) -> int:
        """Over the states in which the move may be open. A price that depends on many is taken to be 0."""
        _refills, prices = move.changes.get(counter, ((), ()))
        cuts = self.reads.cuts(tuple(atom for atom, _size in prices), {})
        cases: list[Case] = [{}]
        for name, least in cuts if len(cuts) <= 3 else ():
            halves = (self.game.ranges[name][0], least - 1), (least, self.game.ranges[name][1])
            cases = [case | {name: half} for case in cases for half in halves]
        truths = [self.game.truth(move.atoms, case) for case in cases]
        spent = [sum(n * truth[atom][0] for atom, n in prices) for truth in truths if truth[move.atoms[0]][1]]
        return min(spent, default=0)

    @cached_property
    def _users(self) -> dict[str, list[Move]]:
        """By variable, the moves that read it."""
        return dict(grouped((name, move) for move in self.layout.moves for name in self.reads.of(move)))

    def _touching(self, names: Iterable[str]) -> list[Move]:
        return [move for name in names for move in (*self.changers[name], *self._users.get(name, ()))]

    def _followed(self, names: frozenset[str], runs: Callable[[list[Move]], Runs], leading: bool = False) -> Outline:
        return Outline(names, runs(self._touching(names)), leading)

    def _groups(self, size: int) -> list[frozenset[str]]:
        """So many weapons together, those that are changed or read nearest to each place that is in doubt."""
        weapons_at, neighbours = defaultdict(list), defaultdict(list)
        for weapon in self.weapons:
            for cell in {move.target for move in self._touching(weapon)}:
                weapons_at[cell].append(weapon)
        for move in self.layout.moves:
            neighbours[move.source].append((move.target, 1))
            neighbours[move.target].append((move.source, 1))
        doubts = [min(self.passages[index]) for index in members(self.missing)] if self.missing > 0 else [*weapons_at]
        groups, seen = dict[frozenset[str], None](), set[int]()
        for doubt in doubts:
            nearest: dict[frozenset[str], None] = {}
            for cell, _cost, _before in () if doubt in seen else cheapest_first([doubt], neighbours.__getitem__):
                if len(nearest) <= size // 2:
                    seen.add(cell)
                nearest |= dict.fromkeys(weapons_at.get(cell, ()))
                if len(nearest) >= size:
                    break
            if nearest:
                groups[frozenset[str]().union(*list(nearest)[:size])] = None
        return list(groups)

    def _declare_surpluses(self) -> list[str]:
        """A fluent's weight is what a counter gets, or pays, on the one move that makes that fluent true."""
        game = self.game
        for counter in sorted(self.counters):
            weights = {}
            for move in self.changers[counter]:
                for sign, terms in zip((1, -1), move.changes[counter], strict=True):
                    for atom, size in terms:
                        for fluent in sorted(self.reads.of_atoms((atom,)) & move.changes.keys() - self.counters):
                            if not game.truth((atom,), {fluent: (1, 1)})[atom][1]:
                                weights[fluent] = sign * size
            if weights:
                name = f"surplus of {counter.removeprefix(COUNT)}"
                game.surpluses[name], game.ranges[name] = (counter, weights), (-HUGE, HUGE)
                game.opening[name] = game.opening[counter]
                self.changers[name] = [move for part in (counter, *weights) for move in self.changers[part]]
        return list(game.surpluses)


def _without_repeats(outlines: list[Outline]) -> list[Outline]:
    """Less each chart whose variables are all in a larger one."""
    larger = [outline.variables - outline.errands for outline in outlines if outline.leading]
    return [each for each in outlines if not any(each.variables < variables for variables in larger)]


def _written(game: Game, charts: list[Chart]) -> dict[str, Any]:
    """The charts as the checker reads them. Labels are sorted, so that each differs little from the one before."""
    labels = sorted({0, *(label for chart in charts for run in chart.runs for _case, label, _hints in run)})
    number = {label: index for index, label in enumerate(labels)}
    differences = [one ^ other for one, other in pairwise(labels)]
    written = []
    for chart in charts:
        runs: list[tuple[int, list[Any]]] = []
        for start, run in zip(chart.starts, chart.runs, strict=True):
            entries = [(case, number[label], hints) for case, label, hints in run]
            if not runs or entries != runs[-1][1]:
                runs.append((start, entries))
        written.append(runs)
    return {
        "surpluses": game.surpluses,
        "labels": [[index + 1 for index in members(bits ^ bits >> 1)] for bits in differences],
        "charts": written,
    }
