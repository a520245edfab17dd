"""Letting clingo choose the tiles of some cells, so that some walks are legal and others are not.

The rules are ground once, with those tiles left open (repair/open-tiles.lp). Whether a step is legal depends on the
events before it. An event is the arrival on a trigger, which is a cell such as a Bow that gives a fluent; or the
erasure of a `require:` tile. So the solver gets a copy of the ground program for each set of events that a demand
mentions. To keep that small, an atom is copied only when it is needed, and sets that differ only in events that cannot
change the atom share one copy.

This only approximates the game: weapons are aimed on the opening board, no fluent is ever lost, and counters stay as
they start. So the caller must `check` each answer.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import clingo
from clingo.backend import HeuristicType

from couloir.base.errors import LimitReached
from couloir.checking.requirements import removable
from couloir.game.atoms import MoveAtoms
from couloir.game.conditions import supports
from couloir.game.game import Game
from couloir.rules.ground_program import ALWAYS, ground_program
from couloir.rules.open_tiles import program, window_facts

# Effort is counted and not timed, so that a seed gives the same book on any machine.
_MOST_COPIES = 150_000  # atoms
_MOST_EFFORT = 200_000_000  # conflicts times atoms, for all the choices together
_START_UP = 200  # conflicts that a choice counts for, however easy

Options = Mapping[int, Sequence[str]]  # by cell, its tiles, the preferred one first


class TileSolver:
    """It chooses among the `options`. `erasable` lists the cells that `forbid_without` may be asked about."""

    def __init__(self, game: Game, options: Options, erasable: Collection[int]) -> None:
        terms = {cell: [game.rulebook.tiles[tile].term for tile in tiles] for cell, tiles in options.items()}
        facts = window_facts(game.book, game.rulebook, range(game.strip.size), terms)
        self._program = ground_program(game.rulebook, facts + removable(erasable) + program("open-tiles"))
        self._ends, self._effort_left = game.ends, _MOST_EFFORT
        self._read_moves(game, erasable)
        self._relevant = self._events_by_atom()
        self._control = clingo.Control(["--heuristic=Domain", "--warn=none"])
        self._copies: dict[tuple[int, int], int] = {}  # by atom of the program and its relevant events
        self._undefined: list[tuple[int, int]] = []  # copies whose rules the solver has not been given yet
        self._steps: dict[tuple[int, ...], int] = {}
        self._printed: dict[int, dict[str, int]] = {}  # by cell and tile, the atom that chooses it
        self._reached: dict[int, int] = {}  # by cell; empty unless `require_some_walk` was called
        with self.demanding():
            self._true = self._any([[]])
            self._offer(options, terms)
            for _terms, literal in self._program.atoms("flaw"):
                self.forbid([self._copy(literal)])
            for literal in self._dangers.get(self._ends[0], ()):
                self.forbid([self._copy(literal)])

    @contextmanager
    def demanding(self) -> Iterator[None]:
        """The demands below are made inside this block. It raises LimitReached if they take too many atoms."""
        with self._control.backend() as self._backend:
            yield
            while self._undefined:
                self._define(*self._undefined.pop())

    def solve(self) -> dict[int, str] | None:
        """A tile for each open cell, or None if there is no such choice or it is too hard to find."""
        allowed = self._effort_left // (1 + len(self._copies))
        if allowed <= 0:
            return None
        settings: Any = self._control.configuration.solve
        settings.solve_limit, chosen = str(allowed), None
        with self._control.solve(yield_=True) as models:
            for model in models:
                chosen = {
                    cell: next(tile for tile, atom in atoms.items() if model.is_true(atom))
                    for cell, atoms in self._printed.items()
                }
                break
        conflicts = int(self._control.statistics["solving"]["solvers"]["conflicts"])
        self._effort_left -= (conflicts + _START_UP) * len(self._copies)
        return chosen

    # ---- Demands

    def forbid(self, conditions: Iterable[int]) -> None:
        """These literals of the solver are not all true."""
        self._backend.add_rule([], list(conditions))

    def require_walk(self, path: Sequence[int]) -> None:
        """Each step of this path is legal."""
        for step in self._legal_steps(path):
            self.forbid([-step])

    def require_entry(self, path: Sequence[int]) -> None:
        """The last step of this path is legal, if the others are made."""
        events = sum(self._trigger_bit.get(cell, 0) for cell in set(path[1:-1]))
        self.forbid([-self._legal(path[-2], path[-1], events)])

    def require_some_walk(self) -> None:
        """The Exit can be reached, if each move may assume either that no trigger has fired or that all have."""
        reached = defaultdict(self._backend.add_atom, {self._ends[0]: self._true})
        everything = sum(self._trigger_bit.values())
        for source, target in self._ways:
            for events in (0, everything) if source != self._ends[1] and target != self._ends[0] else ():
                self._backend.add_rule([reached[target]], [reached[source], self._legal(source, target, events)])
        self.forbid([-reached[self._ends[1]]])
        self._reached = reached
        # A weapon that the solver chooses must lie where the walker can get to it.
        for gains in self._gains.values():
            for cell, literal in gains:
                if cell in self._printed:
                    self.forbid([self._copy(literal), -reached[cell]])

    def require_move_out_of(self, cells: Collection[int]) -> None:
        """Some move leaves these cells, with no help from a trigger beyond them."""
        events = sum(self._trigger_bit.get(cell, 0) for cell in cells)
        exits = [(source, target) for source, target in self._ways if source in cells and target not in cells]
        self.forbid(-self._legal(*step, mask) for step in exits for mask in (0, events))

    def forbid_rival(self, path: Sequence[int], rival: Sequence[int], fork: int) -> None:
        """The stretches on which two walks differ are not both legal.

        That is excused if the walker cannot get to the `fork`, or if all that the rival skips lies inside rooms.
        """
        taken = set(map(frozenset, pairwise(rival)))
        skipped = [step for step in pairwise(path) if frozenset(step) not in taken]
        differs = self._any([[-self._in_one_room(*step)] for step in skipped])
        one_only = sorted(set(self._legal_steps(path)) ^ set(self._legal_steps(rival)))
        self.forbid([differs, self._reached.get(fork, self._true), *one_only])

    def forbid_without(self, path: Sequence[int], cell: int) -> None:
        """The walk is not legal both with this cell's tile and without it."""
        without = self._legal_steps(path, self._erasure_bit[cell], erased=cell)
        self.forbid(sorted(set(self._legal_steps(path)) ^ set(without)))

    def forbid_tiles(self, tiles: Mapping[int, str]) -> None:
        """Not all of these tiles are chosen together."""
        self.forbid(self._printed[cell][tile] for cell, tile in tiles.items() if cell in self._printed)

    # ---- Literals of the solver

    def _legal_steps(self, path: Sequence[int], events: int = 0, erased: int = -1) -> Iterator[int]:
        """For each step, that it is legal after those before it. An `erased` cell is no trigger."""
        for source, target in pairwise(path):
            yield self._legal(source, target, events)
            events |= self._trigger_bit.get(target, 0) if target != erased else 0

    def _legal(self, source: int, target: int, events: int) -> int:
        """That the step is legal after these events: one of its ways holds, and it is not barred."""
        ways = [self._copy(literal, events) for _name, literal in self._ways.get((source, target), ())]
        bars = [-self._copy(self._barred[source, target], events)] if (source, target) in self._barred else []
        key = (source, target, *ways, *bars)
        if key not in self._steps:
            self._steps[key] = self._any([[way, *bars] for way in ways])
        return self._steps[key]

    def _in_one_room(self, one: int, other: int) -> int:
        shared = (room for room in self._rooms.get(one, ()) if room in self._rooms.get(other, ()))
        return self._any([[self._copy(self._rooms[cell][room]) for cell in (one, other)] for room in shared])

    def _any(self, bodies: Iterable[Sequence[int]]) -> int:
        """A new atom that holds if all the literals of some body do."""
        atom: int = self._backend.add_atom()
        for body in bodies:
            self._backend.add_rule([atom], body)
        return atom

    def _copy(self, literal: int, events: int = 0) -> int:
        """The solver's literal for one of the ground program, after these events."""
        if literal == ALWAYS:
            return self._true
        key = abs(literal), events & self._relevant.get(abs(literal), 0)
        if key not in self._copies:
            self._copies[key] = self._backend.add_atom()
            self._undefined.append(key)
        return self._copies[key] if literal > 0 else -self._copies[key]

    def _define(self, atom: int, events: int) -> None:
        """Give the solver the rules of one copy: those of the program, and for a fluent, what makes it hold."""
        if len(self._copies) > _MOST_COPIES:
            raise LimitReached
        head, backend = [self._copies[atom, events]], self._backend
        for body in self._program.rules.get(atom, ()):
            literals = [self._copy(literal, events) for literal in body.literals]
            if body.weights:
                backend.add_weight_rule(head, body.bound, list(zip(literals, body.weights, strict=True)))
            else:
                backend.add_rule(head, literals)
        if atom in self._held or events & self._erased_by.get(atom, 0):
            backend.add_rule(head, [])
        for cell, literal in self._gains.get(atom, ()):
            if events & self._trigger_bit[cell]:
                backend.add_rule(head, [self._copy(literal, events & self._erasures)])

    # ---- Setting up

    def _offer(self, options: Options, terms: Options) -> None:
        """Each cell gets just one of its options. The solver tries to do without the last ones first."""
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

    def _read_moves(self, game: Game, erasable: Collection[int]) -> None:
        atoms, fluents = MoveAtoms(self._program), dict(self._program.shown.get("holds", ()))
        self._ways = {
            (source, target): ways for source in atoms.sources() for target, ways in atoms.ways_from(source).items()
        }
        self._barred, self._dangers, self._rooms = atoms.barred, atoms.dangers, atoms.rooms(game.book)
        self._held = {fluents.get(name) for name, bit in game.conditions.bit_of.items() if bit & game.opening.fluents}
        # A mask of events has a bit for each erasable cell, and above those a bit for each trigger.
        self._erasure_bit = {cell: 1 << index for index, cell in enumerate(erasable)}
        self._erasures = sum(self._erasure_bit.values())
        self._erased_by = {fluents[f"removed({cell})"]: bit for cell, bit in self._erasure_bit.items()}
        self._trigger_bit: dict[int, int] = {}
        self._gains: dict[int, list[tuple[int, int]]] = defaultdict(list)  # by fluent: each trigger, and its condition
        for cell, effects in atoms.arrival_effects.items():
            for effect in effects:
                if effect.gained and effect.fluent in fluents:
                    self._trigger_bit.setdefault(cell, 1 << (len(erasable) + len(self._trigger_bit)))
                    self._gains[fluents[effect.fluent]].append((cell, effect.literal))

    def _events_by_atom(self) -> dict[int, int]:
        """The events that can change each atom. A fluent's are its triggers, and the erasures that alter their aim."""
        erasures, by_fluent = supports(self._program, self._erased_by), defaultdict(int, self._erased_by)
        for fluent, gains in self._gains.items():
            for trigger, literal in gains:
                by_fluent[fluent] |= self._trigger_bit[trigger] | erasures.get(abs(literal), 0)
        return supports(self._program, by_fluent)
