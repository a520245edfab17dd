"""The whole game of one book as a classical planning task, in PDDL 2.2. A plan is a winning walk.

Nothing is abstracted. A fluent is a predicate, and the ground rules that read fluents become derived predicates, which
are stratified because the rules are. A move that is always legal and changes nothing is the action `step`; any other
is an action of its own.

PDDL can't ask about the state after an action. So a move leaves some things due, and nothing else may be done until
small actions have settled them, in order: what it spends, what it refills, and whether the walker's cell is then safe.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.game.game import Game
from couloir.game.moves import Move
from couloir.rules.ground_program import Body
from couloir.rules.rulebook import word_of

MOST_LEVELS = 10_000  # of a counter, each of which is an object

_YES, _NO = "(and)", "(or)"
_UNCHECKED = "(unchecked)"

_Due = tuple[bool, int, int]  # whether it is a refill, the counter's index, and the amount


def _all(parts: Iterable[str]) -> str:
    kept = [part for part in parts if part != _YES]
    return _NO if _NO in kept else kept[0] if len(kept) == 1 else f"({' '.join(['and', *kept])})"


def _any(parts: Iterable[str]) -> str:
    kept = [part for part in parts if part != _NO]
    return _YES if _YES in kept else kept[0] if len(kept) == 1 else f"({' '.join(['or', *kept])})"


def _not(part: str) -> str:
    return _NO if part == _YES else _YES if part == _NO else part[5:-1] if part.startswith("(not ") else f"(not {part})"


def _when(condition: str, effect: str) -> str:
    return _YES if condition == _NO else effect if condition == _YES else f"(when {condition} {effect})"


def _word(term: str) -> str:
    """Any term as the end of a name. A number in front of it keeps names apart."""
    return "-".join(re.findall("[a-z0-9]+", term.lower())) or "x"


def _action(name: str, needs: Iterable[str], effects: Iterable[str], parameters: str = "") -> str:
    return f"(:action {name} :parameters ({parameters})\n  :precondition {_all(needs)}\n  :effect {_all(effects)})"


class _Literals:
    """The literals of the ground program as PDDL formulas, with the derived predicates that they need."""

    def __init__(self, game: Game) -> None:
        self._rules, self._conditions = game.program.rules, game.conditions
        names = self._conditions.names
        self.fluents = {1 << index: f"(f{index}-{_word(name)})" for index, name in enumerate(names)}
        self._formulas: dict[int, str] = {}
        self._undefined: list[int] = []

    def __getitem__(self, literal: int) -> str:
        if literal < 0:
            return _not(self[-literal])
        if literal not in self._formulas:
            condition = self._conditions[literal]
            if condition.reads.bit_count() > 1:
                self._formulas[literal] = f"(rule{literal})"
                self._undefined.append(literal)
            else:  # a constant, one fluent or its negation, as most are
                without, with_it = condition.holds(0), condition.holds(condition.reads)
                formula = _YES if without == with_it else self.fluents[condition.reads]
                self._formulas[literal] = formula if with_it else _not(formula)
        return self._formulas[literal]

    def definitions(self) -> Iterator[tuple[str, str]]:
        """Each derived predicate that has been asked for so far, with its formula."""
        while self._undefined:
            atom, reasons = self._undefined.pop(), []
            for index, body in enumerate(self._rules.get(atom, ())):
                if body.weights:
                    reasons.append(f"(sum{atom}-{index}-0-{body.bound})" if body.bound > 0 else _YES)
                    yield from self._sums(f"sum{atom}-{index}", body)
                else:
                    reasons.append(_all(self[literal] for literal in body.literals))
            yield self[atom], _any(reasons)

    def _sums(self, name: str, body: Body) -> Iterator[tuple[str, str]]:
        """NAME-I-K holds if the true literals from the I-th on weigh at least K."""
        wanted = {body.bound} if body.bound > 0 else set()
        for index, (literal, weight) in enumerate(zip(body.literals, body.weights, strict=True)):
            left = sum(body.weights[index + 1 :])
            rests = {rest for total in wanted for rest in (total, total - weight)}
            later = {k: _YES if k <= 0 else _NO if k > left else f"({name}-{index + 1}-{k})" for k in rests}
            for total in sorted(wanted):
                yield f"({name}-{index}-{total})", _any([later[total], _all([self[literal], later[total - weight]])])
            wanted = {rest for rest in rests if 0 < rest <= left}


class Task:
    """Raises LimitReached for a counter with too many values."""

    def __init__(self, game: Game) -> None:
        self._game, self._atoms, self._board = game, game.table.atoms, _Literals(game)
        self._cells = sorted(game.within_reach(game.ends))
        self._moves = [move for cell in self._cells for move in game.moves_from(cell)]
        changes = {change for move in self._moves for change in move.changes}
        self._dues: list[_Due] = sorted(
            {(not each.spent, each.counter, each.amount) for each in changes if each.amount}
        )
        self._idle = [*(_not(self._due(due)) for due in self._dues), _not(_UNCHECKED), "(not (choosing))"]
        self._counters = [f"counter{index}-{_word(each.name)}" for index, each in enumerate(game.counters)]
        self._tops = [counter.start if counter.is_budget else counter.most for counter in game.counters]
        for counter, top in zip(game.counters, self._tops, strict=True):
            if top > MOST_LEVELS:
                message = _("the counter {name} goes up to {top}, and in PDDL the limit is {most}")
                raise LimitReached(message.format(name=counter.name, top=top, most=MOST_LEVELS))

    def domain(self) -> str:
        here_and_there, pair = "?from ?to - cell", "?from ?to - level"
        walking = ["(not (at ?from))", "(at ?to)"]
        closing = ["(not (choosing))", "(not (open ?from ?to))", "(not (open ?to ?from))"]
        actions = [
            _action("close", ["(choosing)", "(traced ?from ?to)"], closing, here_and_there),
            _action(
                "step", ["(at ?from)", "(plain ?from ?to)", "(open ?from ?to)", *self._idle], walking, here_and_there
            ),
            *(action for move in self._moves if not move.plain for action in self._ways(move)),
            *self._settling(),
        ]
        derived = dict(self._board.definitions())
        for name, counter in zip(self._counters, self._game.counters, strict=True):
            for amount, bit in counter.thresholds:
                derived[self._board.fluents[bit]] = f"(exists (?n - level) (and ({name} ?n) (at-least n{amount} ?n)))"
        predicates = [
            f"(at ?cell - cell) (open {here_and_there}) (plain {here_and_there}) (traced {here_and_there})",
            f"(choosing) {_UNCHECKED} (at-least {pair})",
            *(f"({name} ?n - level)" for name in self._counters),
            *(f"{self._due(due)} ({self._verb(due)} {pair})" for due in self._dues),
            *dict.fromkeys([*self._board.fluents.values(), *derived]),
        ]
        amounts = [amount for counter in self._game.counters for amount, _bit in counter.thresholds]
        levels = sorted({*range(max(self._tops, default=0) + 1), *amounts})
        return "\n".join(
            [
                "; The moves and rules of one couloir book. p3-b2 is the cell 3:B2.",
                "(define (domain book)",
                "(:requirements :adl :derived-predicates)",
                "(:types cell level)",
                f"(:constants {' '.join(map(self._cell, self._cells))} - cell",
                f"  {' '.join(f'n{level}' for level in levels)} - level)",
                "(:predicates\n  " + "\n  ".join(predicates) + ")",
                *(f"(:derived {head} {formula})" for head, formula in derived.items()),
                *actions,
                ")\n",
            ]
        )

    def problem(self, *, without: Sequence[int] = (), one_of: Sequence[int] = ()) -> str:
        """Win with none of the passages `without`. With `one_of`, a plan begins by closing one of those too."""
        game, (start, goal) = self._game, self._game.ends
        facts = [f"(at {self._cell(start)})"] if game.is_safe(start, game.opening) else []
        facts += [f"({name} n{counter.start})" for name, counter in zip(self._counters, game.counters, strict=True)]
        for move in self._moves:
            if game.passage(move.source, move.target, strict=True) not in without:
                facts.append(f"(open {self._pair(move.step)})" + f" (plain {self._pair(move.step)})" * move.plain)
        facts += ["(choosing)"] * bool(one_of)
        facts += [f"(traced {self._pair(game.passage_cells(passage))})" for passage in one_of]
        return "\n".join(
            [
                "; Reach the Exit" + (" with one of the traced passages closed." if one_of else "."),
                "(define (problem walk) (:domain book)",
                "(:init\n  " + "\n  ".join([*facts, *self._arithmetic()]) + ")",
                f"(:goal {_all([f'(at {self._cell(goal)})', *self._idle])}))\n",
            ]
        )

    def _ways(self, move: Move) -> Iterator[str]:
        """An action for each way to make the move. As in the game, an effect that adds beats one that deletes."""
        atoms, board, (source, target) = self._atoms, self._board, move.step
        needs = [f"(at {self._cell(source)})", f"(open {self._pair(move.step)})", *self._idle]
        needs += [_not(board[atoms.barred[move.step]])] if move.step in atoms.barred else []
        effects = [f"(not (at {self._cell(source)}))", f"(at {self._cell(target)})"]
        indices = {counter.name: index for index, counter in enumerate(self._game.counters)}
        for counter, amount, spent, literal in atoms.changes.get(move.step, ()):
            if amount:
                effects.append(_when(board[literal], self._due((not spent, indices[word_of(counter)], amount))))
        for number, (way, guard) in enumerate(sorted(atoms.ways_from(source)[target]), 1):
            own_needs, own_effects = [board[guard]], []
            for effect in (*atoms.arrival_effects.get(target, ()), *atoms.way_effects.get((source, target, way), ())):
                fluent = board.fluents[self._game.conditions.bit_of[effect.fluent]]
                own_effects.append(_when(board[effect.literal], fluent if effect.gained else _not(fluent)))
            if way not in atoms.stealthy and self._is_checked_after(move):
                own_effects.append(_UNCHECKED)
            elif way not in atoms.stealthy:
                own_needs += self._safety(target)
            if _NO not in (*needs, *own_needs):
                name = f"move-{self._cell(source)}-{self._cell(target)}-{number}-{_word(way)}"
                yield _action(name, [*needs, *own_needs], [*effects, *own_effects])

    def _is_checked_after(self, move: Move) -> bool:
        """Whether the move may itself change the safety of the cell that it leads to."""
        changed = move.writes | (self._game.thresholds if move.changes else 0)
        return any(danger.reads & changed for danger in move.unsafe)

    def _safety(self, cell: int) -> list[str]:
        return [_not(self._board[literal]) for literal in self._atoms.dangers.get(cell, ())]

    def _settling(self) -> Iterator[str]:
        """A due that can't be paid, or a cell that is not safe, leaves a dead end."""
        for index, due in enumerate(self._dues):
            counter = self._counters[due[1]]
            needs = [self._due(due), *self._idle[:index], f"({counter} ?from)", f"({self._verb(due)} ?from ?to)"]
            effects = [_not(self._due(due)), f"(not ({counter} ?from))", f"({counter} ?to)"]
            yield _action(f"do-{self._verb(due)}", needs, effects, "?from ?to - level")
        for cell in sorted({move.target for move in self._moves if self._is_checked_after(move)}):
            needs = [_UNCHECKED, f"(at {self._cell(cell)})", *self._idle[: len(self._dues)], *self._safety(cell)]
            if _NO not in needs:
                yield _action(f"survive-{self._cell(cell)}", needs, [_not(_UNCHECKED)])

    def _arithmetic(self) -> Iterator[str]:
        """The tables of what each due makes of each level, and of the levels that reach each threshold."""
        for due in self._dues:
            refill, index, amount = due
            for level in range(0 if refill else amount, self._tops[index] + 1):
                after = self._game.counters[index].after(level, 0 if refill else amount, amount if refill else 0)
                yield f"({self._verb(due)} n{level} n{after})"
        for amount in sorted({amount for counter in self._game.counters for amount, _bit in counter.thresholds}):
            yield from (f"(at-least n{amount} n{level})" for level in range(amount, max(self._tops) + 1))

    def _verb(self, due: _Due) -> str:
        return f"{'refill' if due[0] else 'spend'}-{due[2]}-counter{due[1]}"

    def _due(self, due: _Due) -> str:
        return f"(due-{self._verb(due)})"

    def _cell(self, cell: int) -> str:
        return "p" + str(self._game.strip.cell(cell)).lower().replace(":", "-")

    def _pair(self, cells: tuple[int, int]) -> str:
        return " ".join(map(self._cell, cells))
