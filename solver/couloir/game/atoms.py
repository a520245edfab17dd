"""The one reader of the atoms that describe moves: `move`, `barred`, `gains`, `spends` and the like.

It only sorts them by cell. Each comes with its literal in the ground program, which says when it holds, and callers
evaluate that in their own way: for one state, for many edited books at once, or inside a solver.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from couloir.base.book import Book
from couloir.game.moves import Step
from couloir.rules.facts import Strip
from couloir.rules.ground_program import ALWAYS, Program, split_terms

STEP = "step"  # the way of moving that needs nothing but a safe cell to go to


class EffectAtom(NamedTuple):
    fluent: str
    gained: bool  # or else lost
    literal: int


class ChangeAtom(NamedTuple):
    counter: str  # as a term
    amount: int
    spent: bool  # or else refilled
    literal: int


class MoveAtoms:
    """`cell` and `amount` turn a term into a number. They are the place to refuse what a house rule got wrong."""

    def __init__(self, program: Program, cell: Callable[[str], int] = int, amount: Callable[[str], int] = int) -> None:
        self._program, self._cell = program, cell
        # Most of a program is moves, and most cells are never reached, so these stay text until they are asked for.
        self._unread: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for arguments, literal in program.shown.get("move", ()):
            source, _comma, rest = arguments.partition(",")
            self._unread[source].append((rest, literal))
        self.stealthy = {way for (way,), _literal in program.atoms("stealthy")}
        self.barred = {(cell(source), cell(target)): literal for (source, target), literal in program.atoms("barred")}
        self.dangers: dict[int, list[int]] = {}  # a cell is safe when none of its literals holds
        for predicate in ("blocked", "deadly"):
            for term, literal in program.shown.get(predicate, ()):
                self.dangers.setdefault(cell(term), []).append(literal)
        self.arrival_effects: dict[int, list[EffectAtom]] = {}  # of any move onto this cell
        self.way_effects: dict[tuple[int, int, str], list[EffectAtom]] = {}  # by source, target and way
        for predicate in ("gains", "loses"):
            for (*place, fluent), literal in program.atoms(predicate):
                effect = EffectAtom(fluent, predicate == "gains", literal)
                if len(place) == 1:
                    self.arrival_effects.setdefault(cell(place[0]), []).append(effect)
                else:
                    self.way_effects.setdefault((cell(place[0]), cell(place[1]), place[2]), []).append(effect)
        self.changes: dict[Step, list[ChangeAtom]] = {}
        # Where every move has a cost, the moves are many and the different costs few.
        cell_in = cache(cell)

        @cache
        def change_in(text: str, spent: bool, literal: int) -> ChangeAtom:
            counter, how_much = split_terms(text)
            return ChangeAtom(counter, amount(how_much), spent, literal)

        for predicate in ("spends", "refills"):
            for arguments, literal in program.shown.get(predicate, ()):
                source, target, rest = arguments.split(",", 2)
                step = cell_in(source), cell_in(target)
                self.changes.setdefault(step, []).append(change_in(rest, predicate == "spends", literal))

    def sources(self) -> list[int]:
        """Every cell that some move leaves."""
        return [self._cell(source) for source in self._unread]

    def ways_from(self, source: int) -> dict[int, list[tuple[str, int]]]:
        """By target, the name and the literal of each way there."""
        ways: dict[int, list[tuple[str, int]]] = {}
        for rest, literal in self._unread.get(str(source), ()):
            target, _comma, way = rest.partition(",")
            ways.setdefault(self._cell(target), []).append((way, literal))
        return ways

    def rooms(self, book: Book) -> dict[int, dict[object, int]]:
        """By cell, the literal of each room that may hold it: those of the rules, and the book's own."""
        rooms: dict[int, dict[object, int]] = {}
        for (room, term), literal in self._program.atoms("room"):
            rooms.setdefault(self._cell(term), {})[room] = literal
        for rectangle in book.rooms:
            for cell in Strip.of(book).inside(rectangle):
                rooms.setdefault(cell, {})[rectangle] = ALWAYS
        return rooms
