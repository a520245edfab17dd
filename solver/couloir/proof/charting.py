"""Filling in a given set of charts, with the strongest entries that every move keeps true.

Each chart starts with the opening state. Each move is followed from each entry, and where the chart does not allow for
what comes of it, an entry is added or weakened. A move may read variables that the chart does not have. Its case is
then cut in two on one of them, and that variable's own charts say what a walk in either half must have used, or that
there is none. So charts lean on each other, and thirty weapons take thirty small charts, not a product of them all.
"""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from couloir.base.graphs import grouped
from couloir.proof.cell_order import CellOrder, Runs
from couloir.proof.checker import COUNT, FALSE, HUGE, NO_WALK, TRUE, Case, Chart, Game, Move
from couloir.proof.reads import Cut, Reads

Entry = tuple[Case, int, dict[str, Any]]  # a case, a label, and the checker's hint for each move that needs one

_FEW = 6  # so many undecided variables are always worth cutting on
_BRANCHES = (64, 200, 5000)  # by effort: how many cuts that leave both halves open one move may take


class OutOfTime(Exception):
    pass


@dataclass(frozen=True)
class Outline:
    """What a chart is to follow, and where."""

    variables: frozenset[str]
    runs: Runs
    leading: bool = False  # it cuts on the variables of other charts wherever that may help, and all others lean on it
    exact: bool = False  # or else it keeps only an upper bound of each counter, which stands for all lower counts
    forgetful: bool = False  # it drops each fluent that the rest of a case makes moot
    errands: frozenset[str] = frozenset()  # fluents of which it only notes that they are still false
    needs: Mapping[str, Mapping[int, int]] = field(default_factory=dict)  # by budget and cell: too little below this


class ChartingTask(NamedTuple):
    game: Game
    layout: CellOrder
    reads: Reads
    bits: Mapping[Any, int]  # by passage
    changers: Mapping[str, Sequence[Move]]  # by variable


class _OpenChart:
    """A chart in the making. The runs of one part share one list of entries."""

    def __init__(self, number: int, outline: Outline, problem: ChartingTask) -> None:
        self.number, self.outline = number, outline
        parts, moves = outline.runs
        entries: dict[int, list[Entry]] = {part: [] for part in parts.values()}
        self.chart = Chart(problem.layout.places, list(parts), [entries[part] for part in parts.values()])
        self.names = sorted(outline.variables)
        changers = [move for name in self.names for move in problem.changers[name]]
        distinct = {id(move): move for move in (*moves, *changers)}.values()
        # By the list of entries of their source.
        self.followed = grouped((id(self.chart.at(move.source)), move) for move in distinct)


_Task = tuple[_OpenChart, Entry, Move]


class Charting:
    """The first outline has no variable, and a run for every cell. `effort` is 0, 1 or 2."""

    def __init__(self, problem: ChartingTask, outlines: Sequence[Outline], effort: int) -> None:
        self.problem, self.game, self.effort = problem, problem.game, effort
        self.drafts = [_OpenChart(number, outline, problem) for number, outline in enumerate(outlines)]
        self.leading = [draft for draft in self.drafts if draft.outline.leading]
        self.drafts_of = grouped((name, draft) for draft in self.drafts for name in draft.names)
        self.surpluses = {self.game.surpluses[name][0]: name for name in self.drafts_of if name in self.game.surpluses}
        self._heap: list[tuple[int, int, int, int, _Task]] = []
        self._tickets = count()
        self._queued: set[tuple[int, int]] = set()
        self._leaning: dict[int, list[_Task]] = defaultdict(list)  # by run: what to do again if it changes
        self._deadline = 0.0

    def fill(self, deadline: float) -> list[Chart]:
        """Raises OutOfTime once the process has used this many seconds."""
        self._deadline = deadline
        for draft in self.drafts if self.game.can_start else ():
            self.add(draft, self.game.start, self.game.opening, 0)
        while self._heap:
            draft, entry, move = task = heappop(self._heap)[-1]
            self._queued.remove((id(entry), id(move)))
            if any(each is entry for each in draft.chart.at(move.source)):
                self.mind_the_time()
                for other in _FollowedMove(self, draft, move).follow(entry):
                    self._leaning[id(other.chart.at(move.source))].append(task)
        return [draft.chart for draft in self.drafts]

    def mind_the_time(self) -> None:
        if time.process_time() > self._deadline:
            raise OutOfTime

    def add(self, draft: _OpenChart, cell: int, state: Case, used: int) -> None:
        """Make the chart allow for these states on the cell."""
        case = {name: state[name] for name in draft.names if name in state}
        case = {name: bounds for name, bounds in case.items() if not (bounds[1] and name in draft.outline.errands)}
        if draft.outline.forgetful:
            case = self.problem.reads.without_moot(case)
        if not draft.outline.exact:
            ranges = self.game.ranges
            case |= {name: (ranges[name][0], case[name][1]) for name in case if ranges[name] != (0, 1)}
        # Walks that can't afford the Exit need not be told apart, and one entry stands for them all.
        for budget, needs in draft.outline.needs.items():
            if self.game.bounds(case, budget)[1] < (least := needs.get(cell, HUGE)):
                case, used = {budget: (0, min(least - 1, self.game.ranges[budget][1]))}, 0
                break
        run = draft.chart.at(cell)
        # The label loses nothing by this: walks in the wider case could not be told from these anyway.
        for other, label, _hints in run:
            if _within(case, other):
                used &= label
        run[:] = [each for each in run if not (each[1] & used == used and _within(each[0], case))]
        entry: Entry = case, used, {}
        run.append(entry)
        for move in draft.followed[id(run)]:
            self._push((draft, entry, move))
        for task in self._leaning.pop(id(run), ()):
            self._push(task, again=True)

    def _push(self, task: _Task, again: bool = False) -> None:
        """Small labels and large counts come first, since little can weaken them later. Costly moves come last.

        To follow one of those again comes last of all, and the latest first. Otherwise each new Door of a long book
        would send the search back over every earlier one.
        """
        _draft, entry, move = task
        if (id(entry), id(move)) not in self._queued:
            self._queued.add((id(entry), id(move)))
            is_costly = not _is_plain(move) and (
                len(self.problem.reads.of(move)) > _FEW or not self.surpluses.keys().isdisjoint(move.changes)
            )
            counts = sum(high for name, (_low, high) in entry[0].items() if name.startswith(COUNT))
            if is_costly and again:
                heappush(self._heap, (2, 0, 0, -next(self._tickets), task))
            else:
                heappush(self._heap, (is_costly, entry[1].bit_count(), -counts, next(self._tickets), task))


class _Part(NamedTuple):
    """Some of the states before a move, with what a walk in them has used, and the charts that show it."""

    case: Case
    used: int
    leans_on: frozenset[_OpenChart]


class _FollowedMove:
    """One move, followed from one entry of one chart."""

    def __init__(self, charting: Charting, draft: _OpenChart, move: Move) -> None:
        self.charting, self.game, self.draft, self.move = charting, charting.game, draft, move
        self.branches = _BRANCHES[charting.effort]
        self.leans_on: set[_OpenChart] = set()

    def follow(self, entry: Entry) -> set[_OpenChart]:
        """Make the chart allow for all that comes of it, and note the hint. Returns the charts that this leaned on."""
        (case, label, hints), move, charting = entry, self.move, self.charting
        bit = charting.problem.bits.get(self.game.passage(move.source, move.target), 0)
        others = [charting.drafts[0]]
        if not _is_plain(move):
            others += [*charting.leading[1:], *(draft for name in case for draft in charting.drafts_of[name])]
        tree = self._settle(self._learn(_Part(case, label | bit, frozenset()), others))
        numbers = sorted(draft.number for draft in self.leans_on if draft.number)
        key = f"{move.source} {move.target} {move.way}"
        hints.pop(key, None)
        if numbers or tree:
            hints[key] = numbers, tree
        return self.leans_on

    def _learn(self, part: _Part, drafts: Sequence[_OpenChart]) -> _Part:
        case, used, leans_on = part
        for draft in drafts:
            if draft is not self.draft and (shown := draft.chart.shows(self.move.source, case)) & ~used:
                used, leans_on = used | shown, leans_on | {draft}
        return _Part(case, used, leans_on)

    def _unallowed(self, part: _Part) -> Case | None:
        """What the move leads to, if the chart does not yet allow for that."""
        after = None if part.used == NO_WALK else self.game.play(self.move, part.case)
        if after is None or self.draft.chart.allows(self.game, self.move.target, after, part.used):
            return None
        return after

    def _half(self, part: _Part, cut: Cut, upper: bool, learning: bool = True) -> _Part:
        name, least = cut
        low, high = self.game.bounds(part.case, name)
        half = part._replace(case=part.case | {name: (least, high) if upper else (low, least - 1)})
        return self._learn(half, self.charting.drafts_of[name]) if learning else half

    def _settle(self, part: _Part) -> Any:
        """The tree of cuts that the checker needs. Cuts that dispose of one half at once are made first."""
        chain: list[tuple[Cut, bool]] = []  # each such cut, with the half that is left
        tree = None
        while (after := self._unallowed(part)) is not None:
            cuts, may_branch = self._cuts(part.case, after)
            length = len(chain)
            for cut, upper, learning in self._promising(part, after, cuts) + self._sums():
                low, high = self.game.bounds(part.case, cut[0])
                if low < cut[1] <= high and self._unallowed(half := self._half(part, cut, upper, learning)) is None:
                    self.leans_on |= half.leans_on
                    chain.append((cut, not upper))
                    part = self._half(part, cut, not upper)
                    if self._unallowed(part) is None:
                        break
            if len(chain) > length:
                continue
            if cuts and may_branch and self.branches:
                self.branches -= 1
                self.charting.mind_the_time()
                tree = [*cuts[0], *(self._settle(self._half(part, cuts[0], upper)) for upper in (False, True))]
            else:
                self.charting.add(self.draft, self.move.target, after, part.used)
            break
        self.leans_on |= part.leans_on
        for cut, upper in reversed(chain):
            tree = [*cut, None, tree] if upper else [*cut, tree, None]
        return tree

    def _promising(self, part: _Part, after: Case, cuts: list[Cut]) -> list[tuple[Cut, bool, bool]]:
        """The halves that are worth playing the move in. With many cuts, playing it in each would take most time."""
        halves, own = [], self.draft.outline.variables
        for upper in (False, True):
            closing = self._closing(part, cuts, upper) if len(cuts) > _FEW else cuts
            for cut in cuts:
                used = NO_WALK if cut in closing or cut[0] in own else self._half(part, cut, upper).used
                if used == NO_WALK or self.draft.chart.allows(self.game, self.move.target, after, used):
                    halves.append((cut, upper, True))
        return halves

    def _closing(self, part: _Part, cuts: list[Cut], upper: bool) -> list[Cut]:
        """The cuts whose half makes the move illegal. If all of them together do not, none does."""
        together = part
        for cut in cuts:
            together = self._half(together, cut, upper, learning=False)
        if self.game.play(self.move, together.case) is not None:
            return []
        halves = cuts[: len(cuts) // 2], cuts[len(cuts) // 2 :]
        return [cut for some in halves for cut in self._closing(part, some, upper)] if cuts[1:] else cuts

    @property
    def _is_thorough(self) -> bool:
        """A chart that only passes by need not work hard: it learns from the first chart one move later."""
        return self.draft.outline.leading or not self.draft.outline.variables.isdisjoint(self.move.changes)

    def _cuts(self, case: Case, after: Case) -> tuple[list[Cut], bool]:
        """The cuts that bear on the move's legality or on the chart's variables, and whether to branch on them."""
        move, reads, effort = self.move, self.charting.problem.reads, self.charting.effort
        if _is_plain(move):
            return [], False
        own = self.draft.outline.variables
        afterwards = reads.cuts(move.atoms[2:3], after)
        legality = reads.cuts(move.atoms[:2], case) + afterwards
        legality += self._deciding({name for name, _least in afterwards}, case)
        counted = {counter for counter, surplus in self.charting.surpluses.items() if surplus in own or surplus in case}
        effects = self._deciding(own | counted, case)
        if len(effects) > _FEW and effort < 2:
            effects = [cut for cut in effects if cut[0] in own]
        bounds, every = self.game.bounds, dict.fromkeys(legality + effects)
        cuts = [(name, least) for name, least in every if bounds(case, name)[0] < least <= bounds(case, name)[1]]
        if len(cuts) > _FEW and not self._is_thorough:
            return [], False
        return cuts, len(cuts) <= _FEW or effort > 0

    def _deciding(self, names: set[str] | frozenset[str], case: Case) -> list[Cut]:
        """The cuts that bear on what the move does to these variables."""
        changes = [sides for name, sides in self.move.changes.items() if name in names]
        atoms = tuple(atom for sides in changes for terms in sides for atom, _size in terms)
        return self.charting.problem.reads.cuts(atoms, case) if atoms else []

    def _sums(self) -> list[tuple[Cut, bool, bool]]:
        """Halves that a surplus may rule out, if the move spends its counter; and whether other charts can help.

        A walk can't have more of the surplus than its chart says. Each of its fluents then either can't have the value
        that would add to the count, or can't have the other and still pay.
        """
        halves = []
        for counter, surplus in self.charting.surpluses.items():
            if counter in self.move.changes and self.move.changes[counter][1] and self._is_thorough:
                entries = self.charting.drafts_of[surplus][0].chart.at(self.move.source)
                most = max((case[surplus][1] for case, _label, _hints in entries), default=0)
                halves.append(((surplus, most + 1), True, True))
                weights = self.game.surpluses[surplus][1].items()
                halves += [((fluent, 1), weight > 0, True) for fluent, weight in weights]
                halves += [((fluent, 1), weight < 0, False) for fluent, weight in weights]
        return halves


def _within(case: Case, other: Case) -> bool:
    return all(name in case and low <= case[name][0] and case[name][1] <= high for name, (low, high) in other.items())


def _is_plain(move: Move) -> bool:
    return move.atoms == (TRUE, FALSE, TRUE)
