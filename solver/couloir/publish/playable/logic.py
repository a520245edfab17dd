"""The part of the ground program that the page needs, with its atoms numbered afresh. static/table.js evaluates it.

Atom 1 is always true, the fluents come next in the order of their bits, and the derived atoms after them.
"""

from typing import Any

from couloir.base.graphs import closure
from couloir.game.conditions import FALSE, TRUE
from couloir.game.game import Game
from couloir.rules.ground_program import ALWAYS

Json = dict[str, Any]

YES, NO = 1, -1


class PageProgram:
    def __init__(self, game: Game) -> None:
        self._program, self._conditions = game.program, game.conditions
        fluents = [atom for _name, atom in sorted(game.program.shown.get("holds", ()))]
        self._numbers = {atom: number for number, atom in enumerate(fluents, YES + 1)}
        self._fluents = set(fluents)

    def literal(self, literal: int) -> int:
        """The page's number for a literal of the ground program."""
        condition = TRUE if literal == ALWAYS else self._conditions[literal]
        return YES if condition is TRUE else NO if condition is FALSE else self._renumbered(literal)

    def lacking(self, fluent: int) -> int:
        """The literal that holds while this fluent, given as its bit, does not."""
        return -(YES + fluent.bit_length())

    def rules(self) -> list[list[list[Any]]]:
        """What the literals given so far rest on, as groups of atoms that depend on one another.

        Each atom is [its number, its bodies...]. A body is a list of literals, or an object if it has weights.
        """
        rules = self._program.rules
        needed = closure(
            self._numbers, lambda atom: [abs(each) for body in rules.get(atom, ()) for each in body.literals]
        )
        needed -= self._fluents
        groups = [group for group in self._program.components if group[0] in needed]
        return [[[self._renumbered(atom), *self._bodies(atom)] for atom in group] for group in groups]

    def _bodies(self, atom: int) -> list[object]:
        bodies: list[object] = []
        for body in self._program.rules.get(atom, ()):
            literals = list(map(self._renumbered, body.literals))
            weighted = {"literals": literals, "weights": body.weights, "bound": body.bound}
            bodies.append(weighted if body.weights else literals)
        return bodies

    def _renumbered(self, literal: int) -> int:
        number = self._numbers.setdefault(abs(literal), len(self._numbers) + YES + 1)
        return number if literal > 0 else -number
