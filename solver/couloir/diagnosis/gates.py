"""The logic in which a value is a literal of clingo, so that the solver can choose the tiles (see open_board.py).

Each AND becomes one rule, unless constants settle it or the same one was made before. So the boards along a walk share
all that the walk has not changed, and two walks share the steps that they have in common.
"""

from collections.abc import Hashable, Iterable
from contextlib import ExitStack

import clingo

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.diagnosis.open_board import Values
from couloir.rules.ground_program import Body, Program

_MOST_GATES = 300_000  # counted and not timed, so that a book gets the same answer on any machine


class Gates:
    def __init__(self, control: clingo.Control) -> None:
        self._control, self._writing = control, ExitStack()
        self._open_backend: clingo.Backend | None = None
        self._made: dict[Hashable, int] = {}
        self.true = self._backend.add_atom()
        self.false = -self.true
        self._backend.add_rule([self.true])

    def flush(self) -> None:
        """Hand the new rules to clingo, which must be done before it grounds or solves."""
        self._writing.close()
        self._open_backend = None

    def choice(self) -> int:
        """A new literal that the solver may set as it likes."""
        atom = self._backend.add_atom()
        self._backend.add_rule([atom], choice=True)
        return atom

    def name(self, value: int, predicate: str, *numbers: int) -> None:
        """Let an encoding read the value as this atom."""
        if value != self.false:
            atom = self._backend.add_atom(clingo.Function(predicate, list(map(clingo.Number, numbers))))
            self._backend.add_rule([atom], [] if value == self.true else [value])

    def demand(self, value: int) -> None:
        self._backend.add_rule([], [-value])

    def no(self, value: int) -> int:
        return -value

    def both(self, values: Iterable[int]) -> int:
        literals = frozenset(values) - {self.true}
        if self.false in literals or any(-literal in literals for literal in literals):
            return self.false
        if len(literals) <= 1:
            return next(iter(literals), self.true)
        if literals not in self._made:
            self._backend.add_rule([self._new(literals)], sorted(literals))
        return self._made[literals]

    def either(self, values: Iterable[int]) -> int:
        return -self.both(-value for value in values)

    def settle(self, program: Program, component: list[int], values: Values, negated: Values) -> None:
        def translated(body: Body) -> tuple[int, ...]:
            return tuple(values[literal] if literal > 0 else -negated[-literal] for literal in body.literals)

        rules = [(atom, body) for atom in component for body in program.rules[atom]]
        values.update(dict.fromkeys(component, self.false))
        if len(component) == 1 and not any(body.weights for _atom, body in rules):
            values[component[0]] = self.either([self.both(translated(body)) for _atom, body in rules])
            return
        # A loop or a count is given to the solver as it stands, once for each set of inputs.
        inputs = tuple(translated(body) for _atom, body in rules)
        is_new = (component[0], inputs) not in self._made
        values.update({atom: self._new((atom, inputs)) if is_new else self._made[atom, inputs] for atom in component})
        for atom, body in rules if is_new else ():
            if body.weights:
                weighted = list(zip(translated(body), body.weights, strict=True))
                self._backend.add_weight_rule([values[atom]], body.bound, weighted)
            else:
                self._backend.add_rule([values[atom]], translated(body))

    def _new(self, key: Hashable) -> int:
        if len(self._made) >= _MOST_GATES:
            raise LimitReached(_("the choice of tiles is too large for the solver"))
        self._made[key] = self._backend.add_atom()
        return self._made[key]

    @property
    def _backend(self) -> clingo.Backend:
        if self._open_backend is None:
            self._open_backend = self._writing.enter_context(self._control.backend())
        return self._open_backend
