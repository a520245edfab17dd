"""Letting clingo choose tiles, so that some walks are legal and others are not.

The rules are ground once with the tiles of some cells left open (repair/open-tiles.lp). A board is a copy of that
program for one set of triggers, the cells whose arrival changes something. An atom is copied only when it is asked
for, and is shared by all the boards that agree on the triggers that can reach it.

This is a model, and `check` has the last word: weapons are aimed on the opening board, nothing is ever lost, and
counters stay as they start.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import clingo
from clingo.backend import HeuristicType

from couloir.asp.open_tiles import program, window_facts
from couloir.asp.program import ALWAYS, ground_program
from couloir.errors import LimitReached
from couloir.game.game import Game

# Effort is counted and not timed, so that a seed gives the same book on any machine.
_MOST_COPIES = 300_000  # atoms
_MOST_EFFORT = 300_000_000  # conflicts times atoms, for one choice

Options = Mapping[int, Sequence[str]]  # by cell, its tiles, the most welcome first


class Choices:
    """`erasable` cells can be walked without. A set of triggers is a mask; a condition is a literal of the solver."""

    def __init__(self, game: Game, options: Options, erasable: Collection[int]) -> None:
        terms = {cell: [game.rulebook.tiles[tile].term for tile in tiles] for cell, tiles in options.items()}
        facts = window_facts(game.book, game.rulebook, game.book.page_numbers, terms)
        facts += "".join(f"fluent(removed({cell}))." for cell in erasable)
        self._program = ground_program(game.rulebook, facts + program("open-tiles"))
        self._ends = game.ends
        self._index(game, erasable)
        self._control = clingo.Control(["--heuristic=Domain", "--warn=none"])
        self._copies: dict[tuple[int, int], int] = {}
        self._unwritten: list[tuple[int, int]] = []
        self._steps: dict[tuple[int, ...], int] = {}
        self._printed: dict[int, dict[str, int]] = {}
        self._reached: dict[int, int] = {}
        with self.demanding():
            self._true = self._any([[]])
            self._offer(options, terms)
            for _terms, literal in self._program.atoms("flaw"):
                self.forbid([self._copy(literal)])
            for (cell,), literal in self._program.atoms("blocked") + self._program.atoms("deadly"):
                if int(cell) == self._ends[0]:
                    self.forbid([self._copy(literal)])

    @contextmanager
    def demanding(self) -> Iterator[None]:
        """The demands below are made inside this block. It raises LimitReached if they take too many atoms."""
        with self._control.backend() as self._backend:
            yield
            while self._unwritten:
                self._write(*self._unwritten.pop())

    def solve(self) -> dict[int, str] | None:
        """A tile for each open cell, or None if there is no such choice or it is too hard to find."""
        settings: Any = self._control.configuration.solve
        settings.solve_limit = str(_MOST_EFFORT // (1 + len(self._copies)))
        with self._control.solve(yield_=True) as models:
            for model in models:
                return {
                    cell: next(tile for tile, atom in atoms.items() if model.is_true(atom))
                    for cell, atoms in self._printed.items()
                }
        return None

    # ---- Demands

    def forbid(self, conditions: Iterable[int]) -> None:
        self._backend.add_rule([], list(conditions))

    def allow_walk(self, path: Sequence[int]) -> None:
        for step in self._walking(path):
            self.forbid([-step])

    def allow_some_walk(self) -> None:
        """The Exit can be reached if every move may use the opening board or the one with all triggers fired."""
        reached = defaultdict(self._backend.add_atom, {self._ends[0]: self._true})
        everything = sum(self._bits.values())
        for source, target in self._moves:
            for fired in (0, everything) if source != self._ends[1] and target != self._ends[0] else ():
                self._backend.add_rule([reached[target]], [reached[source], self._step(source, target, fired)])
        self.forbid([-reached[self._ends[1]]])
        self._reached = reached
        for gains in self._gains.values():
            for cell, literal in gains:
                if cell in self._printed:
                    self.forbid([self._copy(literal), -reached[cell]])

    def allow_way_out(self, cells: Collection[int]) -> None:
        """Some move leaves these cells, with no help from a trigger beyond them."""
        fired = sum(self._bits.get(cell, 0) for cell in cells)
        exits = [(source, target) for source, target in self._moves if source in cells and target not in cells]
        self.forbid(-self._step(*step, mask) for step in exits for mask in (0, fired))

    def forbid_rival(self, path: Sequence[int], rival: Sequence[int], fork: int) -> None:
        """Where two walks differ, they are not both legal, unless the fork is out of reach or they differ in rooms."""
        taken = set(map(frozenset, pairwise(rival)))
        spared = [step for step in pairwise(path) if frozenset(step) not in taken]
        differs = self._any([[-self._free(*step)] for step in spared])
        self.forbid(
            [
                differs,
                self._reached.get(fork, self._true),
                *sorted(set(self._walking(path)) ^ set(self._walking(rival))),
            ]
        )

    def forbid_without(self, path: Sequence[int], cell: int) -> None:
        """The walk is not legal both with this cell's tile and without it."""
        without = self._walking(path, self._erased[cell], spent=cell)
        self.forbid(sorted(set(self._walking(path)) ^ set(without)))

    def forbid_tiles(self, tiles: Mapping[int, str]) -> None:
        self.forbid(self._printed[cell][tile] for cell, tile in tiles.items() if cell in self._printed)

    # ---- Conditions

    def _walking(self, path: Sequence[int], fired: int = 0, spent: int = -1) -> Iterator[int]:
        for source, target in pairwise(path):
            yield self._step(source, target, fired)
            fired |= self._bits.get(target, 0) if target != spent else 0

    def _step(self, source: int, target: int, fired: int) -> int:
        ways = [self._copy(literal, fired) for literal in self._moves.get((source, target), ())]
        bars = [-self._copy(literal, fired) for literal in self._barred.get((source, target), ())]
        key = (source, target, *ways, *bars)
        if key not in self._steps:
            self._steps[key] = self._any([[way, *bars] for way in ways])
        return self._steps[key]

    def _free(self, one: int, other: int) -> int:
        shared = (room for room in self._rooms[one] if room in self._rooms[other])
        return self._any([[self._copy(self._rooms[cell][room]) for cell in (one, other)] for room in shared])

    def _any(self, bodies: Iterable[Sequence[int]]) -> int:
        atom: int = self._backend.add_atom()
        for body in bodies:
            self._backend.add_rule([atom], body)
        return atom

    def _copy(self, literal: int, fired: int = 0) -> int:
        if literal == ALWAYS:
            return self._true
        key = abs(literal), fired & self._reads.get(abs(literal), 0)
        if key not in self._copies:
            self._copies[key] = self._backend.add_atom()
            self._unwritten.append(key)
        return self._copies[key] if literal > 0 else -self._copies[key]

    def _write(self, atom: int, fired: int) -> None:
        if len(self._copies) > _MOST_COPIES:
            raise LimitReached
        head, backend = [self._copies[atom, fired]], self._backend
        for body in self._program.rules.get(atom, ()):
            literals = [self._copy(literal, fired) for literal in body.literals]
            if body.weights:
                backend.add_weight_rule(head, body.bound, list(zip(literals, body.weights, strict=True)))
            else:
                backend.add_rule(head, literals)
        if atom in self._held or fired & self._erasing.get(atom, 0):
            backend.add_rule(head, [])
        for cell, literal in self._gains.get(atom, ()):
            if fired & self._bits[cell]:
                backend.add_rule(head, [self._copy(literal, fired & self._all_erased)])

    # ---- Setting up

    def _offer(self, options: Options, terms: Options) -> None:
        """The solver first rules out the least welcome tiles, so it keeps only those that it cannot do without."""
        ground = {(int(cell), term): atom for (cell, term), atom in self._program.atoms("printed")}
        for cell, tiles in options.items():
            atoms = [self._backend.add_atom() for _tile in tiles]
            self._printed[cell] = dict(zip(tiles, atoms, strict=True))
            self._backend.add_rule(atoms, choice=True)
            self._backend.add_weight_rule([], 2, [(atom, 1) for atom in atoms])
            self.forbid(-atom for atom in atoms)
            for rank, (term, atom) in enumerate(zip(terms[cell], atoms, strict=True)):
                self._copies[ground[cell, term], 0] = atom
                if rank:
                    self._backend.add_heuristic(atom, HeuristicType.False_, rank, 1, [])

    def _index(self, game: Game, erasable: Collection[int]) -> None:
        atoms, fluents = self._program.atoms, dict(self._program.shown.get("holds", ()))
        self._held = {fluents.get(name) for name, bit in game.conditions.bit_of.items() if bit & game.opening.fluents}
        self._moves: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._barred: dict[tuple[int, int], list[int]] = defaultdict(list)
        for table, predicate in ((self._moves, "move"), (self._barred, "barred")):
            for (source, target, *_way), literal in atoms(predicate):
                table[int(source), int(target)].append(literal)
        self._rooms: dict[int, dict[object, int]] = defaultdict(dict)
        for (room, cell), literal in atoms("room"):
            self._rooms[int(cell)][room] = literal
        for rectangle in game.book.rooms:
            for number in game.strip.inside(rectangle):
                self._rooms[number][rectangle] = ALWAYS

        self._erased = {cell: 1 << index for index, cell in enumerate(erasable)}
        self._all_erased = sum(self._erased.values())
        self._erasing = {fluents[f"removed({cell})"]: bit for cell, bit in self._erased.items()}
        self._bits: dict[int, int] = {}
        self._gains: dict[int, list[tuple[int, int]]] = defaultdict(list)  # by fluent: the trigger, and when
        for (cell, *rest), literal in atoms("gains"):
            if len(rest) == 1 and rest[0] in fluents:
                self._bits.setdefault(int(cell), 1 << len(self._erased) + len(self._bits))
                self._gains[fluents[rest[0]]].append((int(cell), literal))
        aims, sources = self._spread(self._erasing), dict(self._erasing)
        for fluent, gains in self._gains.items():
            for trigger, literal in gains:
                sources[fluent] = sources.get(fluent, 0) | self._bits[trigger] | aims.get(abs(literal), 0)
        self._reads = self._spread(sources)

    def _spread(self, masks: Mapping[int, int]) -> dict[int, int]:
        """For each atom, the union of the masks of all that it depends on."""
        found, rules = dict(masks), self._program.rules
        for component in self._program.components:
            mask = 0
            for atom in component:
                for body in rules.get(atom, ()):
                    for literal in body.literals:
                        mask |= found.get(abs(literal), 0)
            if mask:
                found.update(dict.fromkeys(component, mask))
        return found
