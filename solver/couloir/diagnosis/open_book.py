"""A book with some tiles left open (repair/open-tiles.lp): ground once, and played for every choice of them at once.

This is the counterpart of `Game`, with a value (see open_board.py) wherever that has a truth. Along a given path it is
exact: weapons, losses and counters all have their say. tests/diagnosis/test_open_book.py holds the two equal.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from couloir.base.book import EMPTY, Book
from couloir.diagnosis.open_board import Logic, OpenBoard, Strata
from couloir.game.atoms import EffectAtom, MoveAtoms
from couloir.game.moves import Counter, Step
from couloir.rules.facts import Strip
from couloir.rules.ground_program import ALWAYS, ground_program
from couloir.rules.open_tiles import program, window_facts
from couloir.rules.rulebook import rulebook_of

_MOST_SHORT = 20  # missing units that are told apart, for one step

Fluents = Mapping[str, int]  # by name, the value of each that may hold
_Amounts = Mapping[tuple[int, int], int]  # for one counter: by what it holds and its most, the value of that case


class OpenStep(NamedTuple):
    """An arrival that is made in any case, as in `Game.force_along`."""

    allowed: int  # the rules allow it, given plenty of every counter
    short: Sequence[int] = ()  # a value for each unit that a counter lacks


class OpenBook:
    """`printed` gives each open cell its tiles, each with the value of its being the one that is printed.

    With `cells`, all others have no tile, and a step to or from one is taken on trust. `held` names the fluents that
    the walker brings from there. `erasable` lists the cells that a walk may be played without.
    """

    def __init__(
        self,
        book: Book,
        logic: Logic,
        printed: Mapping[int, Mapping[str, int]],
        cells: Collection[int] | None = None,
        *,
        held: Collection[str] = (),
        erasable: Collection[int] = (),
    ) -> None:
        self.logic, rulebook, strip = logic, rulebook_of(book), Strip.of(book)
        self.cells = range(strip.size) if cells is None else cells
        terms = {
            cell: {rulebook.tiles[tile].term: value for tile, value in tiles.items()} for cell, tiles in printed.items()
        }
        self._empty = rulebook.tiles[EMPTY].term
        for cell in erasable:
            terms.setdefault(cell, {rulebook.tiles[book.tile(strip.cell(cell))].term: logic.true})
            terms[cell].setdefault(self._empty, logic.false)
        facts = window_facts(book, rulebook, self.cells, terms) + "".join(f"fluent({name})." for name in held)
        self.program = ground_program(rulebook, facts + program("open-tiles"))
        self.atoms = MoveAtoms(self.program)
        self.ways_from = cache(self.atoms.ways_from)
        self.held = dict.fromkeys(held, logic.true)
        self.fluents = dict(self.program.shown.get("holds", ()))  # their atoms, by name
        self._printed: dict[int, dict[str, int]] = defaultdict(dict)  # by cell and kind, the atom
        inputs = {}
        for (term, kind), atom in self.program.atoms("printed"):
            self._printed[int(term)][kind] = atom
            inputs[atom] = terms[int(term)][kind]
        erased = (atom for cell in set(erasable) for atom in self._printed[cell].values())
        self.strata = Strata(self.program, [*self.fluents.values(), *erased])
        self.bare = OpenBoard(self.strata, logic, inputs)  # on which no fluent holds
        self.goals = {int(cell) for cell, literal in self.program.shown.get("goal", ()) if literal == ALWAYS}
        self.thresholds = {
            f"at_least({counter},{amount})": (counter, int(amount), self.bare.perhaps(literal))
            for (counter, amount), literal in self.program.atoms("threshold")
        }
        self._amounts: dict[str, dict[tuple[int, int], int]] = defaultdict(dict)
        for (counter, start, most), literal in self.program.atoms("counter"):
            self._amounts[counter][int(start), int(most)] = self.bare.perhaps(literal)
        self.opening = self.board(self.held | self._reached(self._amounts))
        self._rooms = self.atoms.rooms(book)

    # ---- Boards

    def board(
        self, perhaps: Fluents, surely: Fluents | None = None, erased: int | None = None, like: OpenBoard | None = None
    ) -> OpenBoard:
        """With `surely`, the board of every state between the two. An `erased` cell is empty, whatever is chosen.

        Without `surely`, a board that is `like` this one saves working out again what the two have in common.
        """
        logic, kinds = self.logic, {} if erased is None else self._printed[erased]
        erasure = {atom: logic.true if kind == self._empty else logic.false for kind, atom in kinds.items()}

        def inputs(fluents: Fluents) -> dict[int, int]:
            return {self.fluents[name]: value for name, value in fluents.items() if value != logic.false} | erasure

        if surely is None:
            return OpenBoard(self.strata, logic, inputs(perhaps), base=like or self.bare)
        return OpenBoard(self.strata, logic, inputs(perhaps), inputs(surely), self.bare)

    def safe(self, board: OpenBoard, cell: int) -> int:
        """That the cell perhaps is."""
        return self.logic.no(self.logic.either(map(board.surely, self.atoms.dangers.get(cell, ()))))

    def rooms(self, cell: int) -> dict[object, int]:
        return {room: self.opening.perhaps(literal) for room, literal in self._rooms.get(cell, {}).items()}

    def free(self, one: int, other: int) -> int:
        """That the passage between two cells lies inside a room."""
        own, theirs = self.rooms(one), self.rooms(other)
        return self.logic.either(self.logic.both((own[room], theirs[room])) for room in own if room in theirs)

    def flaws(self) -> list[tuple[int, int]]:
        """Each cell that may have a part in a flaw, with the value of that."""
        return [(int(cell), self.opening.perhaps(literal)) for (*_kind, cell), literal in self.program.atoms("flaw")]

    # ---- Walks

    def walk(self, path: Sequence[int], erased: int | None = None) -> list[OpenStep]:
        """The arrival on each cell of a path that starts in the opening state."""
        logic, amounts = self.logic, dict[str, _Amounts](self._amounts)
        fluents = self.held | self._reached(amounts)
        board = self.board(fluents, erased=erased)
        arrivals = [OpenStep(self.safe(board, path[0]))]
        for step in pairwise(path):
            before, changed = board, self._after(board, step, fluents)
            short: list[int] = []
            if step in self.atoms.changes:
                amounts = {name: self._paid(before, step, name, each, short) for name, each in amounts.items()}
                changed |= self._reached(amounts)
            if any(fluents.get(name, logic.false) != value for name, value in changed.items()):
                fluents = fluents | changed
                board = self.board(fluents, erased=erased, like=board)
            if step[0] not in self.cells or step[1] not in self.cells:
                arrivals.append(OpenStep(logic.true))
                continue
            # A walker who was forced onto a cell wears no disguise.
            disguised = logic.both((arrivals[-1].allowed, self._some_way(before, step, stealthily=True)))
            unharmed = logic.either((disguised, self.safe(board, step[1])))
            arrivals.append(OpenStep(logic.both((self.may_try(before, step), unharmed)), short))
        return arrivals

    def legal(self, path: Sequence[int], erased: int | None = None) -> int:
        """That every arrival of the path is allowed, and paid for."""
        arrivals = self.walk(path, erased)
        paid = (self.logic.no(value) for arrival in arrivals for value in arrival.short)
        return self.logic.both([*(arrival.allowed for arrival in arrivals), *paid])

    # ---- Steps, on a board that may be in doubt

    def steps(self) -> Iterator[Step]:
        """All that some choice of tiles may allow."""
        sources = (cell for cell in self.atoms.sources() if cell not in self.goals)
        return ((source, target) for source in sources for target in self.ways_from(source) if target != source)

    def reads(self, step: Step) -> int:
        """The bits, in `strata`, of every input that may decide whether the step can be tried."""
        literals = [literal for _way, literal in self.ways_from(step[0]).get(step[1], ())]
        literals += [self.atoms.barred[step]] if step in self.atoms.barred else []
        return reduce(or_, (self.strata.support.get(abs(literal), 0) for literal in literals), 0)

    def may_try(self, board: OpenBoard, step: Step) -> int:
        """That some way is perhaps open, and the step not surely barred. The walk ends on the Exit."""
        if step[0] in self.goals:
            return self.logic.false
        barred = board.surely(self.atoms.barred[step]) if step in self.atoms.barred else self.logic.false
        return self.logic.both((self._some_way(board, step), self.logic.no(barred)))

    def may_step(self, board: OpenBoard, step: Step) -> int:
        """True if the step is legal between any two states of the board, and perhaps also if it is not."""
        unharmed = self.logic.either((self._some_way(board, step, stealthily=True), self.safe(board, step[1])))
        return self.logic.both((self.may_try(board, step), unharmed))

    def is_quiet(self, board: OpenBoard, step: Step) -> int:
        """True only if, in every state of the board, the step is legal and changes nothing."""
        logic, atoms = self.logic, self.atoms
        is_open = logic.either(board.surely(literal) for _way, literal in self.ways_from(step[0]).get(step[1], ()))
        troubles = [*atoms.dangers.get(step[1], ()), *(change.literal for change in atoms.changes.get(step, ()))]
        troubles += [atoms.barred[step]] if step in atoms.barred else []
        effects = (value for _effect, value in self.effects(board, step))
        return logic.both((is_open, logic.no(logic.either([*map(board.perhaps, troubles), *effects]))))

    def effects(self, board: OpenBoard, step: Step) -> Iterator[tuple[EffectAtom, int]]:
        """What the step may gain or lose, each with the value of its perhaps doing so."""
        for effect in self.atoms.arrival_effects.get(step[1], ()):
            yield effect, board.perhaps(effect.literal)
        for way, literal in self.ways_from(step[0]).get(step[1], ()):
            for effect in self.atoms.way_effects.get((*step, way), ()):
                yield effect, self.logic.both((board.perhaps(literal), board.perhaps(effect.literal)))

    def _some_way(self, board: OpenBoard, step: Step, *, stealthily: bool = False) -> int:
        ways, stealthy = self.ways_from(step[0]).get(step[1], ()), self.atoms.stealthy
        return self.logic.either(board.perhaps(literal) for way, literal in ways if not stealthily or way in stealthy)

    # ---- What a step changes

    def _after(self, board: OpenBoard, step: Step, fluents: Fluents) -> dict[str, int]:
        """The new value of each fluent that the step may change. Losses come first, since a gain outranks them."""
        logic, after = self.logic, dict[str, int]()
        for (name, is_gain, _literal), value in sorted(self.effects(board, step), key=lambda each: each[0].gained):
            if name in self.fluents:
                old = after.get(name, fluents.get(name, logic.false))
                after[name] = logic.either((old, value)) if is_gain else logic.both((old, logic.no(value)))
        return after

    def _paid(self, board: OpenBoard, step: Step, counter: str, amounts: _Amounts, short: list[int]) -> _Amounts:
        """What one counter holds after the step. The units that it lacks are added to `short`."""
        logic = self.logic
        bills = {(0, 0): logic.true}  # by what is spent and what is refilled
        for name, amount, is_spent, literal in self.atoms.changes[step]:
            if name == counter:
                applies, cases = board.perhaps(literal), []
                for (spent, refilled), value in bills.items():
                    larger = (spent + amount, refilled) if is_spent else (spent, refilled + amount)
                    cases.append((larger, logic.both((value, applies))))
                    cases.append(((spent, refilled), logic.both((value, logic.no(applies)))))
                bills = self._gathered(cases)
        cases = []
        for (count, most), holding in amounts.items():
            rules = Counter(counter, count, most, (), is_budget=False)
            for (spent, refilled), billed in bills.items():
                value = logic.both((holding, billed))
                cases.append(((rules.after(count, spent, refilled), most), value))
                short += [value] * min(spent - count, _MOST_SHORT)
        return self._gathered(cases)

    def _gathered(self, cases: Sequence[tuple[tuple[int, int], int]]) -> dict[tuple[int, int], int]:
        alike = defaultdict(list)
        for key, value in cases:
            if value != self.logic.false:
                alike[key].append(value)
        return {key: self.logic.either(values) for key, values in alike.items()}

    def _reached(self, amounts: Mapping[str, _Amounts]) -> dict[str, int]:
        """The value of each threshold."""
        logic, reached = self.logic, {}
        for name, (counter, amount, declared) in self.thresholds.items():
            enough = (value for (count, _most), value in amounts.get(counter, {}).items() if count >= amount)
            reached[name] = logic.both((declared, logic.either(enough)))
        return reached
