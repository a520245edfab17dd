"""Which variables a move depends on: in any state, and in a case that leaves it undecided."""

from collections import defaultdict
from functools import cached_property
from itertools import chain

from couloir.base.graphs import closure
from couloir.proof.checker import COUNT, Case, Game, Move

Cut = tuple[str, int]  # the states with at least so much of a variable, and the others


class Reads:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._cones: dict[tuple[int, ...], tuple[list[int], dict[int, Cut]]] = {}
        self._cuts: dict[object, list[Cut]] = {}

    def of(self, move: Move) -> set[str]:
        """The variables that decide whether the move is legal, or what it does."""
        return self.of_atoms(move.atoms)

    def of_atoms(self, atoms: tuple[int, ...]) -> set[str]:
        ranges = self._game.ranges
        return {name for name, _least in self._cone(atoms)[1].values() if ranges[name][0] < ranges[name][1]}

    def cuts(self, atoms: tuple[int, ...], case: Case) -> list[Cut]:
        """The cuts that may help to decide these atoms. One that only a rule which cannot apply reads is left out."""
        cone, inputs = self._cone(atoms)
        bounds = self._game.bounds
        sure = {atom for atom, (name, least) in inputs.items() if bounds(case, name)[0] >= least}
        possible = {atom for atom, (name, least) in inputs.items() if bounds(case, name)[1] >= least}
        if sure == possible:
            return []
        key = atoms, tuple(sure), tuple(possible)
        if key not in self._cuts:
            rules = self._game.rules
            rules.derive(cone, sure, possible)
            undecided = possible - sure

            def undecided_reads(atom: int) -> list[int]:
                return [
                    abs(literal)
                    for bound, terms in rules.bodies.get(atom, ())
                    if sum(n for each, n in terms if (each in possible if each > 0 else -each not in sure)) >= bound
                    for literal, _n in terms
                    if abs(literal) in undecided
                ]

            found = closure(undecided.intersection(atoms), undecided_reads)
            self._cuts[key] = sorted(inputs[atom] for atom in found & inputs.keys())
        return self._cuts[key]

    def without_moot(self, case: Case) -> Case:
        """A wider case, less each fluent that decides nothing but itself, given the rest.

        Once one Lever of a row is pulled, the others are moot. To widen a case is always sound.
        """
        for fluent in [name for name in case if not name.startswith(COUNT)]:
            rest = {name: bounds for name, bounds in case.items() if name != fluent}
            if (fluent, 1) not in self.cuts(self._decided_by.get(fluent, ()), rest):
                case = rest
        return case

    @cached_property
    def _decided_by(self) -> dict[str, tuple[int, ...]]:
        """By variable, the atoms that read it, and that decide whether a move is legal or what it does to others."""
        found: dict[str, set[int]] = defaultdict(set)
        for move in chain.from_iterable(self._game.moves.values()):
            effects = [(atom, name) for name, sides in move.changes.items() for terms in sides for atom, _size in terms]
            for atom, changed in (*((atom, "") for atom in move.atoms[:3]), *effects):
                for name in self.of_atoms((atom,)) - {changed}:
                    found[name].add(atom)
        return {name: tuple(atoms) for name, atoms in found.items()}

    def _cone(self, atoms: tuple[int, ...]) -> tuple[list[int], dict[int, Cut]]:
        if atoms not in self._cones:
            cone, inputs = self._game.rules.cone(atoms), self._game.inputs
            self._cones[atoms] = cone, {atom: inputs[atom] for atom in cone if atom in inputs}
        return self._cones[atoms]
