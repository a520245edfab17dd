"""Everything that is wrong with a book's `route:` line.

After a broken step the walker is put on the next cell all the same, and whatever lies there takes effect. So each
later step is judged as the author pictured it, and one fault does not hide or invent another.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from couloir.base.book import Cell
from couloir.base.i18n import _
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import WALKING, Cause, Explanation, FaultKind, Moment, RouteFault
from couloir.explain.why_move import overspent, shortages
from couloir.game.game import Path
from couloir.game.moves import PLENTY, State
from couloir.solve.search.walk_gaps import shortest_walk

_MOST_OBSTACLES = 4  # that are told, of one gap

WayThrough = Callable[[int, State, int], Path | None]  # from a cell, in a state, to a cell, whatever is in the way


def route_faults(
    explainer: Explainer, route: Sequence[Cell | None] | None = None, *, way_through: WayThrough | None = None
) -> tuple[RouteFault, ...]:
    """The faults of the book's route, or of this one, in order. There are none exactly when it wins, or is empty.

    With `way_through`, a "..." that can't be filled is told with the obstacles on that way.
    """
    faults: dict[object, RouteFault] = {}
    for fault in _Walker(explainer, way_through).faults(explainer.game.book.route if route is None else route):
        # A cell that is crossed again, and refused for the same causes, is still one mistake.
        faults.setdefault((fault.cells[-1], fault.explanation.causes), fault)
    return tuple(faults.values())


class _Walker:
    def __init__(self, explainer: Explainer, way_through: WayThrough | None) -> None:
        self._explainer, self._game, self._way_through = explainer, explainer.game, way_through
        self._moment = Moment(self._game.opening)
        self._moves = 0
        self._excuse: int | str | None = None  # the rule that the last step broke
        self._spent: set[str] = set()  # budgets that have run out; each is reported once

    def faults(self, route: Sequence[Cell | None]) -> Iterator[RouteFault]:
        stops = [(index, self._game.strip.number(cell)) for index, cell in enumerate(route) if cell is not None]
        if not stops:
            return
        yield from self._start(*stops[0])
        for (earlier, source), (index, target) in pairwise(stops):
            yield from (self._step if index == earlier + 1 else self._gap)(index, source, target)
        (index, last), goal = stops[-1], self._game.ends[1]
        if last != goal:
            message = _("the route ends on {cell}, but the Exit is at {other}")
            yield self._fault("end", index, [last], self._misplaced(message, last, goal))

    def _start(self, index: int, first: int) -> Iterator[RouteFault]:
        entrance = self._game.ends[0]
        if first != entrance:
            message = _("the route starts on {cell}, but the Entrance is at {other}")
            yield self._fault("start", index, [first], self._misplaced(message, first, entrance))
        if not self._game.is_safe(first, self._moment.state):
            yield self._fault("start", index, [first], self._explainer.cell(first))

    def _step(self, index: int, source: int, target: int) -> Iterator[RouteFault]:
        self._moves += 1
        state = self._moment.state
        after = self._game.step(source, target, state)
        if explanation := self._objection(source, target, legal=after is not None):
            yield self._fault("step", index, [source, target], explanation)
        after = after or self._game.force(source, target, state).state
        self._excuse = explanation.causes[0].rule if explanation else None
        self._moment = self._moment.then(source, target, after)

    def _objection(self, source: int, target: int, legal: bool) -> Explanation | None:
        explainer, game, state = self._explainer, self._game, self._moment.state
        if legal:
            # A walker who was put on an unsafe cell has not earned the moves that lead on from it to another,
            # unless the step that failed was an attempt at that very rule.
            if self._excuse is None or game.is_safe(source, state) or game.is_safe(target, state):
                return None
            if explainer.move(source, target, self._moment).causes[0].rule == self._excuse:
                return None
            return replace(explainer.cell(target, self._moment), status="refused")
        pairs = zip(game.counters, state.counts, strict=True)
        granted = State(state.fluents, tuple(PLENTY if each.name in self._spent else count for each, count in pairs))
        if game.step(source, target, granted):
            return None
        explanation = explainer.move(source, target, self._moment._replace(state=granted))
        lacking = shortages(explainer.atoms(granted), source, target)
        self._spent |= {
            each.name for each in game.counters if each.is_budget and lacking.get(each.name) in explanation.causes
        }
        return explanation

    def _gap(self, index: int, source: int, target: int) -> Iterator[RouteFault]:
        if leg := shortest_walk(self._game, source, self._moment.state, target):
            for one, other in pairwise(leg):
                yield from self._step(index, one, other)
            return
        before, cells = self._moment, self._game.walk((source, target))
        text = _("no legal walk leads from {source} to {target}").format(source=cells[0], target=cells[1])
        dear = overspent(self._explainer.atoms(before.state), source, target)
        broken = self._push_through(index, source, target)
        told = [] if dear else broken[:_MOST_OBSTACLES]
        causes = [Cause(WALKING, cells, text), *dear, *(cause for fault in told for cause in self._located(fault))]
        if not broken and not dear and not self._game.is_safe(target, before.state):
            causes += self._explainer.cell(target, before).causes
        explanation = Explanation("refused", tuple(dict.fromkeys(causes)))
        misses = {miss.tool: miss for fault in reversed(told) for miss in fault.near_misses}
        nearest = tuple(misses.values()) or self._explainer.near_misses(explanation, before)
        yield RouteFault("gap", index, self._moves, cells, explanation, before.state, nearest)

    def _push_through(self, index: int, source: int, target: int) -> list[RouteFault]:
        """Puts the walker on `target`, and returns the broken steps of the way there, if one is known."""
        state = self._moment.state
        if self._way_through and (leg := self._way_through(source, state, target)):
            return [fault for one, other in pairwise(leg) for fault in self._step(index, one, other)]
        self._moves += 1
        self._moment = self._moment.then(source, target, self._game.force(source, target, state).state)
        return []

    def _located(self, fault: RouteFault) -> list[Cause]:
        """The causes of a step that the author never wrote. An unsafe cell names itself, but a move has to be named."""
        if not self._game.is_safe(self._game.strip.number(fault.cells[1]), fault.state):
            return list(fault.explanation.causes)
        text = _("the easiest way fails at the move from {source} to {target}")
        heading = Cause(WALKING, fault.cells, text.format(source=fault.cells[0], target=fault.cells[1]))
        return [heading, *fault.explanation.causes]

    def _misplaced(self, message: str, cell: int, other: int) -> Explanation:
        cells = self._game.walk((cell, other))
        return Explanation("refused", (Cause(WALKING, cells, message.format(cell=cells[0], other=cells[1])),))

    def _fault(self, kind: FaultKind, index: int, cells: list[int], explanation: Explanation) -> RouteFault:
        state = self._moment.state
        misses = self._explainer.near_misses(explanation, state)
        return RouteFault(kind, index, self._moves, self._game.walk(cells), explanation, state, misses)
