"""Playing one book exactly: states, legal moves, replaying a walk, and the passages that it leaves behind.

Cells are numbers here (see `Strip`). A passage is one number for an unordered pair of cells.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Self

from couloir.asp.facts import Strip, book_facts
from couloir.asp.program import ground_program
from couloir.asp.rulebook import rulebook_of, word_of
from couloir.book import Book, Cell, Walk
from couloir.errors import InputError, Problem
from couloir.game.conditions import Conditions
from couloir.game.moves import Move, Outcome, State
from couloir.game.table import Table
from couloir.i18n import _
from couloir.limits import report

FREE = -1  # in place of a passage that lies inside a room

Path = list[int]


class Game:
    """`facts` adds ASP text to the book's, and `parts` names the program parts to ground.

    A layout that is not a book is bad input, unless `lenient`; `flaws` then lists what is wrong with it.
    """

    def __init__(self, book: Book, *, facts: str = "", parts: Sequence[str] = ("base",), lenient: bool = False) -> None:
        report(_("working out the board"))
        self.book = book
        self.rulebook = rulebook_of(book)
        self.strip = Strip.of(book)
        self.program = ground_program(self.rulebook, book_facts(book, self.rulebook) + facts, parts)
        self.conditions = Conditions(self.program)
        self._table = Table(self.program, self.conditions, self.strip.size, self._misrule)
        self.counters = self._table.counters
        self.thresholds = sum(bit for counter in self.counters for _amount, bit in counter.thresholds)
        self.opening = self.state(0, tuple(counter.start for counter in self.counters))
        self._on_opening_board = self.conditions.model(self.opening.fluents)
        self.flaws = self._flaws()
        if self.flaws and not lenient:
            raise InputError(*self.flaws.values())
        self._goals = self._cells_of("goal")
        if self.rulebook.house:
            for cell in self._table.with_rival_moves():
                for move in self._table.moves_from(cell):
                    self._outcome(move, self.opening.fluents)

    # ---- The layout

    @classmethod
    def to_win(cls, book: Book) -> Self:
        """The game of a book that must have a route, with all the faults of its layout reported at once."""
        game = cls(book, lenient=True)
        if problems := [*game.flaws.values(), *game._faults_of_ends()]:
            raise InputError(*problems)
        return game

    @cached_property
    def ends(self) -> tuple[int, int]:
        """The Entrance and the Exit."""
        if problems := self._faults_of_ends():
            raise InputError(*problems)
        return self.entrance, self._goals[0]

    @property
    def has_ends(self) -> bool:
        return not self._faults_of_ends()

    @cached_property
    def entrance(self) -> int:
        """The Entrance alone, for a walk that need not win."""
        starts = self._cells_of("start")
        if fault := self._not_one(_("Entrance"), starts):
            raise InputError(Problem(self.book.origin.name, fault))
        return starts[0]

    @cached_property
    def rooms(self) -> dict[int, set[object]]:
        """For each cell that is in any room, those rooms."""
        rooms: dict[int, set[object]] = defaultdict(set)
        for (room, term), literal in self.program.atoms("room"):
            if self._on_opening_board(literal):
                rooms[self._table.cell(term)].add(room)
        for rectangle in self.book.rooms:
            for cell in self.strip.inside(rectangle):
                rooms[cell].add(rectangle)
        return dict(rooms)

    def passage(self, one: int, other: int, strict: bool = False) -> int:
        if not strict and one in self.rooms and not self.rooms[one].isdisjoint(self.rooms.get(other, ())):
            return FREE
        return one * self.strip.size + other if one < other else other * self.strip.size + one

    def frees(self, strict: bool = False) -> Callable[[Cell, Cell], bool]:
        """A test of whether the passage between two cells is free."""
        return lambda one, other: self.passage(self.strip.number(one), self.strip.number(other), strict) == FREE

    def passage_cells(self, passage: int) -> tuple[int, int]:
        return divmod(passage, self.strip.size)

    def trace(self, path: Sequence[int], strict: bool = False) -> frozenset[int]:
        return frozenset(self.passage(one, other, strict) for one, other in pairwise(path)) - {FREE}

    def path(self, walk: Iterable[Cell | str]) -> Path:
        return [self.strip.number(self.book.locate(cell)) for cell in walk]

    def walk(self, path: Iterable[int]) -> Walk:
        return tuple(map(self.strip.cell, path))

    @cached_property
    def well_stocked(self) -> Self:
        """A game with all the walks of this one and more, since no counter but a budget ever changes in it.

        That holds only if thresholds decide nothing but those other counters. Otherwise it is this very game.
        """
        budgets = {counter.name for counter in self.counters if counter.is_budget}
        if len(budgets) == len(self.counters):
            return self
        deciding = ("move", "barred", "gains", "loses", "blocked", "deadly")
        literals = [literal for predicate in deciding for _arguments, literal in self.program.shown.get(predicate, ())]
        literals += [literal for terms, literal in self.program.atoms("spends") if word_of(terms[2]) in budgets]
        if any(self.conditions.may_read(literal) & self.thresholds for literal in literals):
            return self
        game = copy(self)
        game._table = self._table.with_budgets_only()
        return game

    # ---- States

    def state(self, fluents: int, counts: tuple[int, ...]) -> State:
        """The state with these fluents and counts, and the thresholds that follow."""
        fluents &= ~self.thresholds
        for counter, count in zip(self.counters, counts, strict=True):
            for amount, bit in counter.thresholds:
                fluents |= bit if count >= amount else 0
        return State(fluents, counts)

    def unsafe_cells(self, state: State) -> dict[int, str]:
        """Every cell that is not safe, with its status."""
        holds = self.conditions.model(state.fluents)
        shown = self.program.shown
        return {
            int(cell): status
            for status in ("deadly", "blocked")
            for cell, literal in shown.get(status, ())
            if holds(literal)
        }

    def is_safe(self, cell: int, state: State) -> bool:
        return not any(condition.holds(state.fluents) for condition in self._table.dangers(cell))

    # ---- Moves

    def moves_from(self, cell: int) -> tuple[Move, ...]:
        """The moves that are legal in some state, perhaps. The walk ends on the Exit, so there are none from it."""
        return () if cell in self._goals else self._table.moves_from(cell)

    def move(self, source: int, target: int) -> Move | None:
        for move in self.moves_from(source):
            if move.target == target:
                return move
        return None

    def play(self, move: Move, state: State) -> tuple[State, Outcome] | None:
        """The state after the move and what the move did, or None if it is not legal."""
        outcome = self._outcome(move, state.fluents)
        if outcome is None:
            return None
        after = State(state.fluents & ~outcome.lost | outcome.gained, state.counts)
        if move.changes:
            counts = []
            for index, (counter, count) in enumerate(zip(self.counters, state.counts, strict=True)):
                left = count - move.amount(index, True, state.fluents)
                if left < 0:
                    return None
                refill = move.amount(index, False, state.fluents)
                counts.append(min(counter.most, left + refill) if refill else left)
            after = self.state(after.fluents, tuple(counts))
        if not outcome.stealthy and any(condition.holds(after.fluents) for condition in move.unsafe):
            return None
        return after, outcome

    def step(self, source: int, target: int, state: State) -> State | None:
        move = self.move(source, target)
        if move is None or move.plain:
            return None if move is None else state
        played = self.play(move, state)
        return played and played[0]

    def replay(self, path: Sequence[int], state: State | None = None) -> list[State]:
        """The state on each cell of the path, as far as it is legal. Without `state`, it must leave the Entrance."""
        if state is None:
            state = self.opening
            if not path or path[0] != self.entrance or not self.is_safe(path[0], state):
                return []
        states = [state]
        for source, target in pairwise(path):
            after = self.step(source, target, states[-1])
            if after is None:
                break
            states.append(after)
        return states

    def wins(self, path: Sequence[int]) -> bool:
        return bool(path) and path[-1] == self.ends[1] and len(self.replay(path)) == len(path)

    # ---- Faults

    def _outcome(self, move: Move, fluents: int) -> Outcome | None:
        """A walk is a list of cells, so it cannot say which of two different moves between them it means."""
        outcomes = move.outcomes(fluents)
        for other in outcomes[1:]:
            if other[1:] != outcomes[0][1:]:
                message = _(
                    "two moves from {source} to {target}, {one} and {other}, have different effects; "
                    "let only one of them apply"
                )
                source, target = self.walk((move.source, move.target))
                text = message.format(source=source, target=target, one=outcomes[0].way, other=other.way)
                raise self._misrule(text, outcomes[0].way, other.way)
        return outcomes[0] if outcomes else None

    def _misrule(self, message: str, *words: str) -> InputError:
        from couloir.asp.house import line_naming

        return InputError(Problem(line_naming(self.rulebook.house, words), message))

    def _cells_of(self, predicate: str) -> list[int]:
        atoms = self.program.shown.get(predicate, ())
        return sorted(self._table.cell(term) for term, literal in atoms if self._on_opening_board(literal))

    def _faults_of_ends(self) -> list[Problem]:
        faults = [self._not_one(_("Entrance"), self._cells_of("start")), self._not_one(_("Exit"), self._goals)]
        return [Problem(self.book.origin.name, fault) for fault in faults if fault]

    def _not_one(self, tile: str, cells: list[int]) -> str:
        if not cells:
            return _("the book has no {tile}; place exactly one").format(tile=tile)
        message = _("the book has more than one {tile}, at {cells}; keep exactly one")
        return message.format(tile=tile, cells=self._listed(cells)) if len(cells) > 1 else ""

    def _flaws(self) -> dict[Walk, Problem]:
        groups = defaultdict(list)
        for (name, group, term), literal in self.program.atoms("flaw"):
            if self._on_opening_board(literal):
                groups[name, group].append(self._table.cell(term))
        flaws = {}
        for cells, name in sorted((sorted(cells), name) for (name, _group), cells in groups.items()):
            listed = self._listed(cells)
            message = self.rulebook.wording(name, cells=listed) or f"{name}: {listed}"
            flaws[self.walk(cells)] = Problem(self.book.origin.name, message)
        return flaws

    def _listed(self, cells: list[int]) -> str:
        return ", ".join(map(str, self.walk(cells[:40]))) + (", ..." if cells[40:] else "")
