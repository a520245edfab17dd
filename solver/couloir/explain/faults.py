"""The words for everything that is wrong with a book's `route:` line, as `forced_route` walks it."""

from collections.abc import Iterator
from dataclasses import replace

from couloir.base.i18n import _
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import WALKING, Cause, Explanation, FaultKind, Moment, RouteFault
from couloir.explain.why_move import overspent, shortages
from couloir.game.moves import PLENTY, State
from couloir.solve.search.forced_route import ForcedRoute, Leg, WayThrough, forced_route

_MOST_OBSTACLES = 4  # that are told, of one gap


def route_faults(explainer: Explainer, *, way_through: WayThrough | None = None) -> tuple[RouteFault, ...]:
    """The faults of the book's route, in order. There are none exactly when it wins, or is empty.

    With `way_through`, a "..." that can't be filled is told with the obstacles on that way.
    """
    walk = forced_route(explainer.game, explainer.game.book.route, way_through)
    faults: dict[object, RouteFault] = {}
    for fault in _Teller(explainer, walk).faults() if walk.path else ():
        # A cell that is crossed again, and refused for the same causes, is still one mistake.
        faults.setdefault((fault.cells[-1], fault.explanation.causes), fault)
    return tuple(faults.values())


class _Teller:
    """`step` is everywhere an index into the path."""

    def __init__(self, explainer: Explainer, walk: ForcedRoute) -> None:
        self._explainer, self._game, self._path, self._legs = explainer, explainer.game, walk.path, walk.legs
        self._arrivals = self._game.force_along(walk.path)
        self._moments = Moment(self._game.opening).along(walk.path, [arrival.state for arrival in self._arrivals])
        self._broken_rules: dict[int, int | str] = {}  # by step
        self._spent: set[str] = set()  # budgets that have run out; each is reported once

    def faults(self) -> Iterator[RouteFault]:
        yield from self._start(self._legs[0])
        for leg in self._legs[1:]:
            yield from self._broken_steps(leg) if leg.kind == "walked" else [self._gap(leg)]
        last, goal = self._path[-1], self._game.ends[1]
        if last != goal:
            explanation = self._misplaced(_("the route ends on {cell}, but the Exit is at {other}"), last, goal)
            yield self._fault("end", self._legs[-1], len(self._path) - 1, explanation)

    def _start(self, leg: Leg) -> Iterator[RouteFault]:
        first, entrance = self._path[0], self._game.ends[0]
        if first != entrance:
            message = _("the route starts on {cell}, but the Entrance is at {other}")
            yield self._fault("start", leg, 0, self._misplaced(message, first, entrance))
        if self._arrivals[0].refused:
            yield self._fault("start", leg, 0, self._explainer.cell(first))

    def _broken_steps(self, leg: Leg) -> Iterator[RouteFault]:
        for step in leg.steps:
            arrival = self._arrivals[step]
            if (arrival.refused or arrival.short) and (explanation := self._objection(step)):
                self._broken_rules[step] = explanation.causes[0].rule
                yield self._fault("step", leg, step, explanation)

    def _objection(self, step: int) -> Explanation | None:
        """What to say of a step that had to be forced, unless an earlier fault has said it."""
        explainer, game, moment = self._explainer, self._game, self._moments[step - 1]
        source, target, state = self._path[step - 1], self._path[step], moment.state
        if game.step(source, target, state):
            # It is refused only because the walker was put on an unsafe cell, and has not earned the moves that lead on
            # from it to another. He has, if the step that failed was an attempt at that very rule.
            rule = self._broken_rules.get(step - 1)
            if rule is None or explainer.move(source, target, moment).causes[0].rule == rule:
                return None
            return replace(explainer.cell(target, moment), status="refused")
        pairs = zip(game.counters, state.counts, strict=True)
        granted = State(state.fluents, tuple(PLENTY if each.name in self._spent else count for each, count in pairs))
        if game.step(source, target, granted):
            return None
        explanation = explainer.move(source, target, moment._replace(state=granted))
        lacking = shortages(explainer.atoms(granted), source, target)
        self._spent |= {
            each.name for each in game.counters if each.is_budget and lacking.get(each.name) in explanation.causes
        }
        return explanation

    def _gap(self, leg: Leg) -> RouteFault:
        source, target = self._path[leg.steps[0] - 1], self._path[leg.steps[-1]]
        before, cells = self._moments[leg.steps[0] - 1], self._game.walk((source, target))
        text = _("no legal walk leads from {source} to {target}").format(source=cells[0], target=cells[1])
        dear = overspent(self._explainer.atoms(before.state), source, target)
        broken = list(self._broken_steps(leg)) if leg.kind == "barred" else []
        told = [] if dear else broken[:_MOST_OBSTACLES]
        causes = [Cause(WALKING, cells, text), *dear, *(cause for fault in told for cause in self._located(fault))]
        if not broken and not dear and not self._game.is_safe(target, before.state):
            causes += self._explainer.cell(target, before).causes
        explanation = Explanation("refused", tuple(dict.fromkeys(causes)))
        misses = {miss.tool: miss for fault in reversed(told) for miss in fault.near_misses}
        nearest = tuple(misses.values()) or self._explainer.near_misses(explanation, before)
        return RouteFault("gap", leg.stop, leg.steps[-1], cells, explanation, before.state, nearest)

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

    def _fault(self, kind: FaultKind, leg: Leg, step: int, explanation: Explanation) -> RouteFault:
        first = step - 1 if kind == "step" else step
        cells, state = self._game.walk(self._path[first : step + 1]), self._moments[first].state
        misses = self._explainer.near_misses(explanation, state)
        return RouteFault(kind, leg.stop, step, cells, explanation, state, misses)
