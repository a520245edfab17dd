"""Which variables a move depends on: in any state, and in a case that leaves it undecided."""

from couloir.base.graphs import closure
from couloir.proof.checker import Case, Game, Move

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

    def _cone(self, atoms: tuple[int, ...]) -> tuple[list[int], dict[int, Cut]]:
        if atoms not in self._cones:
            cone, inputs = self._game.rules.cone(atoms), self._game.inputs
            self._cones[atoms] = cone, {atom: inputs[atom] for atom in cone if atom in inputs}
        return self._cones[atoms]
