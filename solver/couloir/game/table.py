"""Reading the table of moves off the ground program. A cell's moves are put together when first asked for."""

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from typing import Self

from couloir.asp.program import ALWAYS, Program, split_terms
from couloir.asp.rulebook import word_of
from couloir.errors import InputError
from couloir.game.conditions import FALSE, TRUE, Condition, Conditions
from couloir.game.moves import Change, Counter, Effect, Move, Way
from couloir.i18n import _

_LARGEST_AMOUNT = 10**9  # clingo's integers wrap silently at 32 bits


class Table:
    """`misrule` makes the error for a fault in the rules, from a message and words that find its line."""

    def __init__(self, program: Program, conditions: Conditions, size: int, misrule: Callable[..., InputError]) -> None:
        self._conditions = conditions
        self._size = size
        self._misrule = misrule
        self._moves: dict[int, tuple[Move, ...]] = {}
        self._plain_ways: dict[str, tuple[Way, ...]] = {}
        self._written: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for arguments, literal in program.shown.get("move", ()):
            source, _comma, rest = arguments.partition(",")
            self._written[source].append((rest, literal))
        self._stealthy = {way for (way,), _literal in self._fixed(program, "stealthy")}
        self._barred = {
            (self.cell(one), self.cell(other)): literal for (one, other), literal in program.atoms("barred")
        }
        self._unsafe: dict[int, list[int]] = defaultdict(list)
        for predicate in ("blocked", "deadly"):
            for cell, literal in program.shown.get(predicate, ()):
                self._unsafe[self.cell(cell)].append(literal)
        # By target for any arrival, or by target, source and way.
        self._effects: dict[tuple[int] | tuple[int, int, str], list[tuple[int, bool, int]]] = defaultdict(list)
        for predicate in ("gains", "loses"):
            for (*place, fluent), literal in program.atoms(predicate):
                first = self.cell(place[0])
                key = (first,) if len(place) == 1 else (self.cell(place[1]), first, place[2])
                self._effects[key].append((self._fluent(fluent), predicate == "gains", literal))
        self.counters = self._counters(program)
        self._changes = self._counter_changes(program)
        # Steps to any other cell, if they are facts, need no closer look.
        self._special = set(self._unsafe) | {key[0] for key in self._effects}
        self._special |= {target for _source, target in (*self._barred, *self._changes)}

    def cell(self, term: str) -> int:
        if not (term.isdigit() and int(term) < self._size):
            raise self._misrule(_("the rules give {term} where a cell of the book is needed").format(term=term))
        return int(term)

    def with_rival_moves(self) -> list[int]:
        """The cells from which two ways lead to the same cell."""
        targets = {
            self.cell(source): [self.cell(rest.partition(",")[0]) for rest, _literal in written]
            for source, written in self._written.items()
        }
        return sorted(source for source, cells in targets.items() if len(set(cells)) < len(cells))

    def with_budgets_only(self) -> Self:
        """The same table, except that no move changes any other counter."""
        table = copy(self)
        table._moves = {}
        table._changes = {
            pair: [change for change in changes if self.counters[change[0]].is_budget]
            for pair, changes in self._changes.items()
        }
        return table

    def dangers(self, cell: int) -> tuple[Condition, ...]:
        """The cell is safe when none of these holds."""
        conditions = (self._conditions[literal] for literal in self._unsafe.get(cell, ()))
        return tuple(condition for condition in conditions if condition is not FALSE)

    def moves_from(self, source: int) -> tuple[Move, ...]:
        moves = self._moves.get(source)
        if moves is None:
            by_target: dict[int, list[tuple[str, int]]] = {}
            for rest, literal in self._written.get(str(source), ()):
                target, _comma, way = rest.partition(",")
                by_target.setdefault(self.cell(target), []).append((way, literal))
            found = [self._move(source, target, by_target[target]) for target in sorted(by_target) if target != source]
            moves = self._moves[source] = tuple([move for move in found if move])
        return moves

    def _move(self, source: int, target: int, written: list[tuple[str, int]]) -> Move | None:
        if len(written) == 1 and written[0][1] == ALWAYS and target not in self._special:
            name = written[0][0]
            if name not in self._plain_ways:
                self._plain_ways[name] = (Way(word_of(name), TRUE, name in self._stealthy, ()),)
            return Move(source, target, self._plain_ways[name], plain=True)
        conditions = self._conditions
        ways = tuple(
            Way(word_of(name), conditions[literal], name in self._stealthy, self._way_effects(source, target, name))
            for name, literal in sorted(written)
            if conditions[literal] is not FALSE
        )
        barred = conditions[self._barred[source, target]] if (source, target) in self._barred else FALSE
        if not ways or barred is TRUE:
            return None
        unsafe = () if all(way.stealthy for way in ways) else self.dangers(target)
        changes = tuple(
            Change(counter, amount, spent, conditions[literal])
            for counter, amount, spent, literal in self._changes.get((source, target), ())
        )
        move = Move(source, target, ways, barred, unsafe, changes)
        move.settle()
        return move

    def _way_effects(self, source: int, target: int, way: str) -> tuple[Effect, ...]:
        written = [*self._effects.get((target,), ()), *self._effects.get((target, source, way), ())]
        effects = [Effect(fluent, gained, self._conditions[literal]) for fluent, gained, literal in written]
        return tuple(effect for effect in effects if effect.condition is not FALSE)

    def _fluent(self, term: str) -> int:
        if term not in self._conditions.bit_of or term.startswith("at_least("):
            message = _("a move changes {term}, which the rules do not declare; add a fluent/1 rule for it")
            raise self._misrule(message.format(term=term), term.partition("(")[0])
        return self._conditions.bit_of[term]

    def _fixed(self, program: Program, predicate: str) -> list[tuple[list[str], int]]:
        atoms = program.atoms(predicate)
        if any(self._conditions[literal] is not TRUE for _arguments, literal in atoms):
            raise self._misrule(_("{predicate} must not depend on holds/1").format(predicate=predicate), predicate)
        return atoms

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
        refilled = {arguments[2] for arguments, _literal in program.atoms("refills")}
        counters: dict[str, Counter] = {}
        for (name, start, most), _literal in sorted(self._fixed(program, "counter")):
            if name in counters or self._amount(start) > self._amount(most):
                message = _("the counter {name} must be declared once, with a start no larger than its most")
                raise self._misrule(message.format(name=name), name)
            is_budget = name not in refilled and name not in thresholds
            counters[name] = Counter(word_of(name), int(start), int(most), tuple(thresholds.pop(name, ())), is_budget)
        if thresholds:
            raise self._undeclared(min(thresholds))
        return tuple(counters.values())

    def _counter_changes(self, program: Program) -> dict[tuple[int, int], list[tuple[int, int, bool, int]]]:
        index_of = {counter.name: index for index, counter in enumerate(self.counters)}
        changes = defaultdict(list)
        for predicate in ("spends", "refills"):
            for (source, target, name, amount), literal in program.atoms(predicate):
                if word_of(name) not in index_of:
                    raise self._undeclared(name)
                change = (index_of[word_of(name)], self._amount(amount), predicate == "spends", literal)
                changes[self.cell(source), self.cell(target)].append(change)
        return changes

    def _undeclared(self, counter: str) -> InputError:
        message = _("the rules use the counter {name} but do not declare it; add counter({name}, Start, Most)")
        return self._misrule(message.format(name=counter), counter)
