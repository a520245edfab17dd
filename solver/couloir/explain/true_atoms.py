"""Looking up the shown atoms that are true in one state.

A book has tens of thousands, and an explanation reads a few. So they stay as sorted text, are found by their first
arguments, and only then are parsed and evaluated.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import product

from couloir.game.game import Game
from couloir.game.moves import State
from couloir.rules.ground_program import split_terms


def unpack(term: str) -> tuple[str, list[str]]:
    """A term's name and its arguments."""
    name, bracket, rest = term.partition("(")
    return (name, split_terms(rest[:-1])) if bracket and not term.startswith('"') else (term, [])


class Index:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._sorted: dict[str, list[tuple[str, int]]] = {}
        self._parsed: dict[tuple[object, ...], list[tuple[list[str], int]]] = {}

    def rest(self, predicate: str, first: tuple[object, ...]) -> list[tuple[list[str], int]]:
        """The other arguments and the literal of each atom that has these first. Every state asks for much the same."""
        found = self._parsed.get((predicate, first))
        if found is None:
            atoms = self.starting(predicate, "".join(f"{argument}," for argument in first))
            found = [(split_terms(text)[len(first) :], literal) for text, literal in atoms]
            self._parsed[predicate, first] = found
        return found

    def starting(self, predicate: str, prefix: str) -> Iterator[tuple[str, int]]:
        """The arguments and literal of each atom whose arguments, with a comma after them, start with this text."""
        if predicate not in self._sorted:
            shown = self.game.program.shown.get(predicate, ())
            self._sorted[predicate] = sorted((f"{arguments},", literal) for arguments, literal in shown)
        atoms = self._sorted[predicate]
        position = bisect_left(atoms, (prefix,))
        while position < len(atoms) and atoms[position][0].startswith(prefix):
            yield atoms[position][0][:-1], atoms[position][1]
            position += 1


class Atoms:
    def __init__(self, index: Index, state: State) -> None:
        self.index, self.game, self.state = index, index.game, state
        self._holds = self.game.conditions.model(state.fluents)

    def starting(self, predicate: str, prefix: str) -> list[list[str]]:
        return [split_terms(text) for text, literal in self.index.starting(predicate, prefix) if self._holds(literal)]

    def rest(self, predicate: str, *first: object) -> list[list[str]]:
        """The other arguments of each true atom that has these first."""
        return [rest for rest, literal in self.index.rest(predicate, first) if self._holds(literal)]

    def has(self, predicate: str, *arguments: object) -> bool:
        return [] in self.rest(predicate, *arguments)

    def status(self, cell: int) -> str:
        return next((status for status in ("blocked", "deadly") if self.has(status, cell)), "safe")

    def unsafe_beside(self, cell: int) -> list[int]:
        """The cells that touch this one and are not safe."""
        return sorted(self.cells([other for (other,) in self.rest("_harms", cell)]))

    def special_refusals(self, cell: int) -> Iterator[tuple[int, int]]:
        """For each special move from a cell that may be refused: its target, and a cell whose status decides that."""
        for claim, _rule, reason in self.starting("cause", f"refused({cell},"):
            needs = [unpack(need)[1][0] for (need,) in self.rest("needs", reason) if need.startswith("status(")]
            yield from product(self.cells(unpack(claim)[1][1:]), self.cells(needs))

    def cells(self, terms: list[str]) -> list[int]:
        """Those of the terms that are cells of the book. A house rule may give anything."""
        return [int(term) for term in terms if term.isdigit() and int(term) < self.game.strip.size]
