"""The table of moves: the atoms of game/atoms.py, with each literal turned into a condition on the fluents.

A cell's moves are put together when they are first asked for.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.game.atoms import ChangeAtom, EffectAtom, MoveAtoms
from couloir.game.conditions import FALSE, TRUE, Condition, Conditions, both
from couloir.game.moves import Change, Counter, Effect, Move, Way
from couloir.rules.ground_program import ALWAYS, Program, split_terms
from couloir.rules.rulebook import word_of

_LARGEST_AMOUNT = 10**9  # clingo's integers wrap silently at 32 bits


class Table:
    """`misrule` makes the error for a fault in the rules, from a message and words that find its line."""

    def __init__(self, program: Program, conditions: Conditions, size: int, misrule: Callable[..., InputError]) -> None:
        self._conditions = conditions
        self._size = size
        self._misrule = misrule
        self._moves: dict[int, tuple[Move, ...]] = {}
        self._plain_ways: dict[str, tuple[Way, ...]] = {}
        self._shared_changes: dict[tuple[ChangeAtom, ...], tuple[Change, ...]] = {}
        self._fixed(program, "stealthy")
        self.atoms = atoms = MoveAtoms(program, self.cell, self._amount)
        for effects in (*atoms.arrival_effects.values(), *atoms.way_effects.values()):
            for effect in effects:
                self._check_declared(effect.fluent)
        self.counters = self._counters(program)
        self._counter_index = {counter.name: index for index, counter in enumerate(self.counters)}
        # Steps to any other cell, if they are facts, need no closer look.
        self._special = {*atoms.dangers, *atoms.arrival_effects}
        self._special |= {target for _source, target in (*atoms.barred, *atoms.changes)}
        self._special |= {target for _source, target, _way in atoms.way_effects}

    def cell(self, term: str) -> int:
        if not (term.isdigit() and int(term) < self._size):
            raise self._misrule(_("the rules give {term} where a cell of the book is needed").format(term=term))
        return int(term)

    def with_rival_moves(self) -> list[int]:
        """The cells from which two ways lead to the same cell."""
        atoms = self.atoms
        return sorted(cell for cell in atoms.sources() if any(ways[1:] for ways in atoms.ways_from(cell).values()))

    def dangers(self, cell: int) -> tuple[Condition, ...]:
        """The cell is safe when none of these holds."""
        conditions = (self._conditions[literal] for literal in self.atoms.dangers.get(cell, ()))
        return tuple(condition for condition in conditions if condition is not FALSE)

    def arrival_effects(self) -> dict[int, tuple[Effect, ...]]:
        """For each cell on which arriving may change a fluent, those effects."""
        effects = {cell: self._effects(written) for cell, written in self.atoms.arrival_effects.items()}
        return {cell: each for cell, each in effects.items() if each}

    def moves_from(self, source: int) -> tuple[Move, ...]:
        moves = self._moves.get(source)
        if moves is None:
            ways = self.atoms.ways_from(source)
            found = [self._move(source, target, ways[target]) for target in sorted(ways) if target != source]
            moves = self._moves[source] = tuple([move for move in found if move])
        return moves

    def forced_move(self, source: int, target: int) -> Move:
        """A move between any two cells that nothing forbids. It has the effects and costs that the rules give it."""
        effects = list(self._effects(self.atoms.arrival_effects.get(target, ())))
        for way, literal in self.atoms.ways_from(source).get(target, ()):
            for effect in self._effects(self.atoms.way_effects.get((source, target, way), ())):
                effects.append(effect._replace(condition=both(self._conditions[literal], effect.condition)))
        ways = (Way("forced", TRUE, True, tuple(effects)),)
        return Move.of(source, target, ways, changes=self._changes(source, target))

    def _move(self, source: int, target: int, written: list[tuple[str, int]]) -> Move | None:
        atoms, conditions = self.atoms, self._conditions
        if len(written) == 1 and written[0][1] == ALWAYS and target not in self._special:
            return Move(source, target, self._plain(written[0][0]), plain=True)
        ways = []
        for name, literal in sorted(written):
            if conditions[literal] is not FALSE:
                effects = [*atoms.arrival_effects.get(target, ()), *atoms.way_effects.get((source, target, name), ())]
                ways.append(Way(word_of(name), conditions[literal], name in atoms.stealthy, self._effects(effects)))
        barred = conditions[atoms.barred[source, target]] if (source, target) in atoms.barred else FALSE
        if not ways or barred is TRUE:
            return None
        unsafe = () if all(way.stealthy for way in ways) else self.dangers(target)
        return Move.of(source, target, tuple(ways), barred, unsafe, self._changes(source, target))

    def _plain(self, name: str) -> tuple[Way, ...]:
        """The ways of a move that is always open and changes nothing. All such moves share them."""
        if name not in self._plain_ways:
            self._plain_ways[name] = (Way(word_of(name), TRUE, name in self.atoms.stealthy, ()),)
        return self._plain_ways[name]

    def _effects(self, written: Iterable[EffectAtom]) -> tuple[Effect, ...]:
        conditions = self._conditions
        effects = [Effect(conditions.bit_of[each.fluent], each.gained, conditions[each.literal]) for each in written]
        return tuple(effect for effect in effects if effect.condition is not FALSE)

    def _changes(self, source: int, target: int) -> tuple[Change, ...]:
        written = tuple(self.atoms.changes.get((source, target), ()))
        if written not in self._shared_changes:
            self._shared_changes[written] = tuple(
                Change(self._counter_index[word_of(counter)], amount, spent, self._conditions[literal])
                for counter, amount, spent, literal in written
            )
        return self._shared_changes[written]

    # ---- What a house rule may get wrong

    def _check_declared(self, fluent: str) -> None:
        if fluent not in self._conditions.bit_of or fluent.startswith("at_least("):
            message = _("a move changes {term}, which the rules do not declare; add a fluent/1 rule for it")
            raise self._misrule(message.format(term=fluent), fluent)

    def _fixed(self, program: Program, predicate: str) -> list[list[str]]:
        atoms = program.atoms(predicate)
        if any(self._conditions[literal] is not TRUE for _arguments, literal in atoms):
            raise self._misrule(_("{predicate} must not depend on holds/1").format(predicate=predicate), predicate)
        return [arguments for arguments, _literal in atoms]

    def _amount(self, term: str) -> int:
        if not (term.isdigit() and int(term) <= _LARGEST_AMOUNT):
            message = _("the rules give {term} where an amount from 0 to {most} is needed")
            raise self._misrule(message.format(term=term, most=_LARGEST_AMOUNT))
        return int(term)

    def _counters(self, program: Program) -> tuple[Counter, ...]:
        thresholds = defaultdict(list)
        for fluent, bit in self._conditions.bit_of.items():
            if fluent.startswith("at_least("):
                name, *_others, amount = split_terms(fluent[len("at_least(") : -1])
                thresholds[name].append((self._amount(amount), bit))
        changes = {(change.counter, change.spent) for each in self.atoms.changes.values() for change in each}
        counters: dict[str, Counter] = {}
        for name, start, most in sorted(self._fixed(program, "counter")):
            if name in counters or self._amount(start) > self._amount(most):
                message = _("the counter {name} must be declared once, with a start no larger than its most")
                raise self._misrule(message.format(name=name), name)
            is_budget = (name, False) not in changes and name not in thresholds
            counters[name] = Counter(word_of(name), int(start), int(most), tuple(thresholds.get(name, ())), is_budget)
        if undeclared := {*thresholds, *(name for name, _spent in changes)} - counters.keys():
            message = _("the rules use the counter {name} but do not declare it; add counter({name}, Start, Most)")
            raise self._misrule(message.format(name=min(undeclared)), min(undeclared))
        return tuple(counters.values())
