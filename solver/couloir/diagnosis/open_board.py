"""A board on which some tiles are left open, so that each atom has a *value* and not just a truth.

What a value is depends on the logic. In masks.py it is the set of edited books in which the atom holds. In gates.py it
is a literal of a solver that chooses the tiles. An atom is only worked out when it is asked for.

A board may also leave fluents in doubt. Each atom then has two values, "perhaps" and "surely", which a negation swaps:
`not a` perhaps holds unless `a` surely does.
"""

from collections.abc import Iterable, Mapping
from typing import Protocol

from couloir.base.graphs import closure
from couloir.game.conditions import supports
from couloir.rules.ground_program import ALWAYS, Program

Values = dict[int, int]  # by atom


class Logic(Protocol):
    true: int
    false: int

    def no(self, value: int) -> int: ...

    def both(self, values: Iterable[int]) -> int: ...

    def either(self, values: Iterable[int]) -> int: ...

    def settle(self, program: Program, component: list[int], values: Values, negated: Values) -> None:
        """Put the least fixpoint of one component into `values`. An atom under `not` is looked up in `negated`."""


class Strata:
    """A ground program, with the atoms among its inputs that may differ from one board to the next."""

    def __init__(self, program: Program, variables: Iterable[int]) -> None:
        self.program = program
        self.index = {atom: index for index, component in enumerate(program.components) for atom in component}
        self.bit_of = {atom: 1 << index for index, atom in enumerate(variables)}
        self.support = supports(program, self.bit_of)

    def read_by(self, atom: int) -> list[int]:
        return [abs(literal) for body in self.program.rules.get(atom, ()) for literal in body.literals]


class OpenBoard:
    """`perhaps` and `surely` give the inputs. A `base` board answers for every atom that reads none that differ."""

    def __init__(
        self,
        strata: Strata,
        logic: Logic,
        perhaps: Mapping[int, int],
        surely: Mapping[int, int] | None = None,
        base: "OpenBoard | None" = None,
    ) -> None:
        self._strata, self._logic, self._base = strata, logic, base
        self._perhaps = dict(perhaps)
        self._surely = self._perhaps if surely is None else dict.fromkeys(perhaps, logic.false) | dict(surely)
        self._inputs: Mapping[int, int] = perhaps if base else {}
        differing = {atom for atom, _value in self._inputs.items() ^ base._inputs.items()} if base else ()
        self._changed = sum(strata.bit_of[atom] for atom in differing)

    def perhaps(self, literal: int) -> int:
        """On a board with no doubt, this is the literal's one value."""
        return self._value(literal, self._perhaps, self._surely)

    def surely(self, literal: int) -> int:
        return self._value(literal, self._surely, self._perhaps)

    def _value(self, literal: int, values: Values, negated: Values) -> int:
        if literal == ALWAYS:
            return self._logic.true
        if abs(literal) not in values:
            self._work_out(abs(literal))
        return values[literal] if literal > 0 else self._logic.no(negated[-literal])

    def _work_out(self, wanted: int) -> None:
        strata, logic, perhaps, surely = self._strata, self._logic, self._perhaps, self._surely

        def unknown(atom: int) -> list[int]:
            owner, support = self, strata.support.get(atom, 0)
            while owner._base and not support & owner._changed:
                owner = owner._base
            if owner is not self:
                perhaps[atom] = surely[atom] = owner.perhaps(atom)
            elif atom not in strata.program.rules:  # an input that is not given
                perhaps[atom] = surely[atom] = logic.false
            else:
                return [other for other in strata.read_by(atom) if other not in perhaps]
            return []

        missing = closure([wanted], unknown)
        for index in sorted({strata.index[atom] for atom in missing if atom not in perhaps}):
            logic.settle(strata.program, strata.program.components[index], perhaps, surely)
            if surely is not perhaps:
                logic.settle(strata.program, strata.program.components[index], surely, perhaps)
