"""Letting clingo choose the tiles of some cells, so that some walks are legal and others are not.

The rules are ground once, for a window of pages, with those tiles left open (repair/open-tiles.lp and choose-tiles.lp).
Whether a step is legal depends on the events before it. An event is the arrival on a trigger, which is a cell such as a
Bow that gives a fluent; or the erasure of a `require:` tile. So the solver gets a copy of the ground program for each
set of events that a wish mentions. To keep that small, an atom is copied only when it is needed, and sets that differ
only in events that cannot change the atom share one copy.

A wish is a literal of the solver. Nothing is demanded for good, so one grounding answers for any set of wishes.

This only approximates the game: nothing outside the window has any effect, weapons are aimed on the opening board, no
fluent is ever lost, and counters stay as they start. So the caller must `check` each answer, and None proves nothing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise

import clingo

from couloir.base.book import Book
from couloir.base.errors import LimitReached
from couloir.base.graphs import grouped
from couloir.checking.requirements import removable
from couloir.game.atoms import MoveAtoms
from couloir.game.conditions import supports
from couloir.rules.ground_program import ALWAYS, ground_program
from couloir.rules.open_tiles import program, window_facts
from couloir.rules.rulebook import rulebook_of

# Effort is counted and not timed, so that a seed gives the same book on any machine.
_MOST_COPIES = 150_000  # atoms
_MOST_CONFLICTS = 2000  # for one choice

Options = Mapping[int, Sequence[str]]  # by cell: its present tile, and then the others, the most welcome first


class TileSolver:
    """It chooses among the `options`, and sees only the cells of the `window`.

    `held` names the fluents that the walker brings from outside it. `erasable` lists the cells that `needs` may be
    asked about.
    """

    def __init__(
        self, book: Book, window: range, options: Options, *, held: Collection[str] = (), erasable: Collection[int] = ()
    ) -> None:
        rulebook = rulebook_of(book)
        terms = {cell: [rulebook.tiles[tile].term for tile in tiles] for cell, tiles in options.items()}
        facts = window_facts(book, rulebook, window, terms) + "".join(f"fluent({name})." for name in held)
        self._program = ground_program(rulebook, facts + removable(erasable) + program("open-tiles"))
        self._window, self._options = window, options
        self._read_moves(book, held, erasable)
        self._relevant = self._events_by_atom()
        self._control = clingo.Control(["--heuristic=Domain", f"--solve-limit={_MOST_CONFLICTS}", "--warn=none"])
        self._copies: dict[tuple[int, int], int] = {}  # by atom of the program and its relevant events
        self._undefined: list[tuple[int, int]] = []  # copies whose rules the solver has not been given yet
        self._steps: dict[tuple[int, ...], int] = {}
        self._chosen: dict[int, dict[str, int]] = defaultdict(dict)  # by cell and tile, the atom that chooses it
        self._offer(terms)
        with self.wishing():
            self._true = self._any([[]])

    @contextmanager
    def wishing(self) -> Iterator[None]:
        """The wishes below are made inside this block. It raises LimitReached if they take too many atoms."""
        with self._control.backend() as self._backend:
            yield
            while self._undefined:
                self._define(*self._undefined.pop())

    def solve(self, wishes: Sequence[int], if_possible: Sequence[int] = ()) -> dict[int, str] | None:
        """The tiles to change so that the wishes hold, or None if there is no such choice or it is too hard to find.

        Of the wishes `if_possible`, those are given up that the solver finds to be in the way.
        """
        with self._control.solve(assumptions=[*wishes, *if_possible], yield_=True) as models:
            for model in models:
                return {
                    cell: tile
                    for cell, tiles in self._options.items()
                    for tile in tiles[1:]
                    if model.is_true(self._chosen[cell][tile])
                }
            core = models.core() if models.get().unsatisfiable else list(if_possible)
        fewer = [wish for wish in if_possible if wish not in core]
        return self.solve(wishes, fewer) if len(fewer) < len(if_possible) else None

    def granted(self, wishes: Iterable[int], changes: Mapping[int, str]) -> list[int]:
        """Those of the wishes that hold with just these tiles changed."""
        chosen = [self._chosen[cell][changes.get(cell, tiles[0])] for cell, tiles in self._options.items()]
        with self._control.solve(assumptions=chosen, yield_=True) as models:
            for model in models:
                return [wish for wish in wishes if model.is_true(wish)]
        return []

    # ---- Wishes

    def arrivals(self, path: Sequence[int]) -> dict[int, int]:
        """By index in the path, that the arrival there is legal if the steps before it are made."""
        start = {0: self._none(self._copy(each) for each in self._dangers.get(path[0], ()))}
        return start | dict(self._legal_steps(path))

    def flawless(self) -> dict[int, int]:
        """For each cell that may have a part in a flaw, that it has none."""
        flaws = grouped((int(cell), self._copy(literal)) for (*_kind, cell), literal in self._program.atoms("flaw"))
        return {cell: self._none(literals) for cell, literals in flaws.items()}

    def seals(self, path: Sequence[int]) -> list[int]:
        """For each step off the path, that it is illegal: before any event, and after all those of the path."""
        walked, taken = set(path), set(map(frozenset, pairwise(path)))
        events = sum(self._trigger_bit.get(cell, 0) for cell in walked)
        steps = [step for step in self._ways if step[0] in walked and frozenset(step) not in taken]
        return [self._none([self._legal(*step, mask)]) for step in steps for mask in dict.fromkeys((0, events))]

    def bars(self, rival: Sequence[int], path: Sequence[int]) -> int:
        """That some step of the rival which the path lacks is illegal, or that all it skips lies inside rooms."""
        taken = set(map(frozenset, pairwise(rival)))
        skipped = [step for step in pairwise(path) if frozenset(step) not in taken]
        differs = self._any([[-self._in_one_room(*step)] for step in skipped])
        return self._any([[-differs], *([-step] for step in self._steps_beyond(self._legal_steps(rival), path))])

    def needs(self, path: Sequence[int], cell: int) -> int:
        """That some step of the path is legal with this cell's tile, and not without it."""
        without = dict(self._legal_steps(path, self._erasure_bit[cell], erased=cell))
        return self._any([step, -without[index]] for index, step in self._legal_steps(path) if step != without[index])

    def reached(self, start: int, goal: int) -> dict[int, int]:
        """By cell, that some walk leads there, if each move may assume that no trigger has fired or that all have."""
        reached = {cell: self._true if cell == start else self._backend.add_atom() for cell in self._window}
        everything = sum(self._trigger_bit.values())
        for source, target in self._ways:
            for events in (0, everything) if source != goal and target != start else ():
                self._backend.add_rule([reached[target]], [reached[source], self._legal(source, target, events)])
        return reached

    def within(self, reached: Mapping[int, int]) -> int:
        """That each weapon which the solver chooses lies on a cell that is reached."""
        triggers = (each for gains in self._gains.values() for each in gains if each[0] in self._options)
        return -self._any([self._copy(literal), -reached[cell]] for cell, literal in triggers)

    def leaves(self, cells: Collection[int]) -> int:
        """That some move leaves these cells, with no help from a trigger beyond them."""
        events = sum(self._trigger_bit.get(cell, 0) for cell in cells)
        exits = [(source, target) for source, target in self._ways if source in cells and target not in cells]
        return self.either(*(self._legal(*step, mask) for step in exits for mask in (0, events)))

    def either(self, *wishes: int) -> int:
        return self._any([wish] for wish in wishes)

    def avoids(self, tiles: Mapping[int, str]) -> int:
        """That not all of these tiles are chosen."""
        atoms = (self._chosen.get(cell, {}).get(tile, -self._true) for cell, tile in tiles.items())
        return self._any([-atom] for atom in atoms)

    # ---- Literals of the solver

    def _legal_steps(self, path: Sequence[int], events: int = 0, erased: int = -1) -> Iterator[tuple[int, int]]:
        """For each step inside the window, its index and that it is legal. An `erased` cell is no trigger."""
        for index, (source, target) in enumerate(pairwise(path), 1):
            if source in self._window and target in self._window:
                yield index, self._legal(source, target, events)
            events |= self._trigger_bit.get(target, 0) if target != erased else 0

    def _steps_beyond(self, steps: Iterable[tuple[int, int]], path: Sequence[int]) -> list[int]:
        """The literals of those of the steps that are not also the path's."""
        return sorted({step for _index, step in steps} - {step for _index, step in self._legal_steps(path)})

    def _none(self, literals: Iterable[int]) -> int:
        return self._any([[-literal for literal in literals]])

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

    def _offer(self, terms: Options) -> None:
        """Ground the choice, whose atoms then serve as the only copies of `printed`."""
        offers = (f"offer({cell},{term},{rank})." for cell in terms for rank, term in enumerate(terms[cell]))
        self._control.add("".join(offers) + program("choose-tiles"))
        self._control.ground()
        printed = {(int(cell), term): atom for (cell, term), atom in self._program.atoms("printed")}
        for atom in self._control.symbolic_atoms.by_signature("chosen", 2):
            cell, term = atom.symbol.arguments[0].number, str(atom.symbol.arguments[1])
            tile = self._options[cell][terms[cell].index(term)]
            self._chosen[cell][tile] = self._copies[printed[cell, term], 0] = atom.literal

    def _read_moves(self, book: Book, held: Collection[str], erasable: Collection[int]) -> None:
        atoms, fluents = MoveAtoms(self._program), dict(self._program.shown.get("holds", ()))
        self._ways = {
            (source, target): ways for source in atoms.sources() for target, ways in atoms.ways_from(source).items()
        }
        self._barred, self._dangers, self._rooms = atoms.barred, atoms.dangers, atoms.rooms(book)
        self._held = {fluents[name] for name in held}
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
