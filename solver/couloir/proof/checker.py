"""Checks that certificate.json proves its verdict about book.lp. Both lie beside this file.

It needs Python 3.10 or later, and clingo from 5.8 up to but not including 6:  pip install "clingo>=5.8,<6"

A walk's trace is the set of its passages that lie in no room. A route is a winning trace with no other inside it. So:
    none      no walk wins;
    unique    this walk wins, and every winning walk uses all of its trace;
    several   these two walks win, and no walk wins on just the passages that their traces share. Each trace holds a
              route, and a single route that lay in both would win on those passages.

Walks are replayed. What is said of every walk follows by induction from the certificate's charts. A chart gives each
cell some entries, each with a case and a label. A case bounds a few variables (fluents, counters and surpluses), and
stands for all the states within its bounds. A label is a set of passages. The chart claims that wherever a walk has
got to, its state is in the case of an entry for that cell, and it has used all of that entry's label.

If every chart is true at the start, and each move keeps it true provided that all were true before, then all are
always true. The verdict is then read off the entries of the Exit. Nothing in the certificate is taken on trust.

Start reading at `check`, near the end. Three passages are hard, and each has its argument beside it: `Rules.derive`,
`Game.follow_surpluses` and `MoveIndex`.
"""
# ruff: noqa: E402

import os  # Python holds these two already, so it looks in no folder for them
import sys


def shut_out_this_folder() -> None:
    """Python looks for modules beside a script first. A json.py or a clingo.py there could print any verdict."""

    def real(path: str) -> str:
        return os.path.normcase(os.path.realpath(path))

    folders = {real(os.path.dirname(__file__)), os.path.dirname(real(__file__))}  # two, if this file is a link
    sys.path[:] = [entry for entry in sys.path if real(entry) not in folders]
    # With the folder on PYTHONPATH, Python runs its sitecustomize before this file. `python -I` never does.
    for name, module in list(sys.modules.items()):
        origin = getattr(module, "__file__", None) or ""
        if hasattr(module, "__path__"):  # a package, whose file lies one folder down
            origin = os.path.dirname(origin)
        if origin and name != "__main__" and real(os.path.dirname(origin)) in folders:
            sys.exit(f"invalid: Python has already run {origin}. Remove it, or use: python -I check.py")


def insist_on_versions() -> None:
    """clingo 6 has another interface."""
    try:
        from clingo import __version__ as version
    except ImportError:
        version = "0.0"
    major, minor = (int(number) for number in version.split(".")[:2])
    if sys.version_info[:2] < (3, 10) or major != 5 or minor < 8:
        needs = 'Python 3.10 or later, and clingo 5.8 or a later 5.x: pip install "clingo>=5.8,<6"'
        print(f"check.py needs {needs}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    shut_out_this_folder()
    insist_on_versions()

import json
import math
import operator
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise, product
from pathlib import Path
from typing import Any, NamedTuple

import clingo
from clingo import ast

N_ = str  # marks the sentences that `couloir verify` translates
DAMAGED = N_("{file} is damaged")
MISSING = N_("{file} is missing")
TOO_LARGE = N_("{file} is too large")
UNKNOWN_FORMAT = N_("the proof is in a format that this release does not know; upgrade couloir")
NOT_PLAIN = N_("book.lp holds more than facts and rules")
NOT_A_BOOK = N_("book.lp is not a book")
NO_BOARD = N_("book.lp does not give exactly one board for each state")
OVERFLOWS = N_("line {line} of book.lp has a number that clingo cannot hold")
NOT_WHOLE = N_("a walk does not go from a safe Entrance to {cell}")
ILLEGAL = N_("a walk's move from {source} to {target} is not legal")
FAILS_AT_FIRST = N_("the certificate does not hold on the Entrance, {cell}")
FAILS = N_("the certificate does not hold for the move from {source} to {target}")
TOO_WEAK = N_("on the Exit, {cell}, the certificate leaves room for a walk that its verdict rules out")

MOST_BYTES = 64_000_000  # of either file
MOST_BITS = 2**33  # of all the labels together
MOST_WEIGHT = 2**40  # of a fluent in a surplus
HUGE = 10**30  # more than any surplus
LARGEST = 2**31 - 1  # of clingo's numbers

TRUE = -1  # in place of an atom that is a fact
FALSE = 0  # in place of an atom that nothing derives
NO_WALK = -1  # A label is an integer with a bit for each passage. This one has every bit, so no walk has used it.
COUNT = "count of "  # how the name of a counter's variable begins
SURPLUS = "surplus "  # and that of a surplus

Bounds = tuple[int, int]  # the least and the most
Case = dict[str, Bounds]  # of some variables; a fluent is 0 or 1
Terms = list[tuple[int, int]]  # atoms or literals, each with an amount
Truths = dict[int, tuple[bool, bool]]  # of some atoms: whether each is sure to hold, and whether it may
Passage = frozenset[int]  # its two cells
Entry = tuple[Case, int, Any]  # a case, a label, and hints for the moves from it


class Refusal(Exception):
    """Its arguments are a sentence, and the values of that sentence's fields."""


def require(condition: object, sentence: str = DAMAGED, **fields: object) -> None:
    if not condition:
        raise Refusal(sentence, {"file": "certificate.json", **fields})


# ---- The rules

UNARY: dict[str, Callable[[int], int]] = {"Minus": operator.neg, "Negation": operator.invert, "Absolute": abs}
BINARY: dict[str, Callable[[int, int], float]] = {
    "Plus": operator.add,
    "Minus": operator.sub,
    "Multiplication": operator.mul,
    "Division": operator.truediv,
    "Modulo": math.fmod,
    "Power": math.pow,
    "And": operator.and_,
    "Or": operator.or_,
    "XOr": operator.xor,
}


def bottom_up(root: ast.AST) -> list[tuple[ast.AST, int]]:
    """Each node after its children, with their number. A long sum is too deep for recursion."""
    order, pending = [], [root]
    while pending:
        node = pending.pop()
        children: list[ast.AST] = []
        for key in node.child_keys:
            child = getattr(node, key)
            children += [child] if isinstance(child, ast.AST) else child or []
        order.append((node, len(children)))
        pending += children
    return order[::-1]


class Numbers:
    """clingo silently reads 4294967297, or 65536 * 65536 + 1, as 1. Its game would then not be the one that you read.

    Arithmetic on variables is not followed.
    """

    def __init__(self, text: str) -> None:
        self.lines = text.encode().split(b"\n")  # clingo counts columns in bytes
        self.statements: list[ast.AST] = []
        ast.parse_string(text, self.statements.append, message_limit=0)
        self.definitions = {
            each.name: each.value for each in self.statements if each.ast_type == ast.ASTType.Definition
        }
        self.constants: dict[str, list[int]] = {}

    def check(self) -> None:
        # Most lines have neither a long number nor a sign of arithmetic, and are skipped to save time.
        suspect = [bool(re.search(rb"\d\w{9}|[+*]|(?<!:)-", line)) for line in self.lines]
        for statement in self.statements:
            begin, end = statement.location
            if any(suspect[begin.line - 1 : end.line]):
                try:
                    self.values(statement)
                except OverflowError:
                    raise Refusal(OVERFLOWS, {"line": begin.line}) from None

    def values(self, root: ast.AST) -> list[int]:
        """The least and the most that a constant term comes to. Raises OverflowError if any part of it overflows."""
        stack: list[list[int]] = []
        for node, children in bottom_up(root):
            parts = [stack.pop() for _child in range(children)]
            found = self.combined(node, parts[::-1])
            if any(abs(value) > LARGEST for value in found):
                raise OverflowError
            stack.append([min(found), max(found)] if found else [])
        return stack.pop()

    def combined(self, node: ast.AST, parts: list[list[int]]) -> list[int]:
        kind = node.ast_type
        if kind == ast.ASTType.SymbolicTerm and node.symbol.type == clingo.SymbolType.Number:
            begin, end = node.location
            return [int(self.lines[begin.line - 1][begin.column - 1 : end.column - 1], 0)]
        if kind == ast.ASTType.SymbolicTerm and (name := str(node)) in self.definitions:
            if name not in self.constants:
                self.constants[name] = self.values(self.definitions[name])
            return self.constants[name]
        if kind in (ast.ASTType.Pool, ast.ASTType.Interval):
            return [value for part in parts for value in part]
        if kind == ast.ASTType.UnaryOperation:
            return [UNARY[ast.UnaryOperator(node.operator_type).name](value) for value in parts[0]]
        found = []
        if kind == ast.ASTType.BinaryOperation:
            operation = BINARY[ast.BinaryOperator(node.operator_type).name]
            for left, right in product(*parts):
                with suppress(ZeroDivisionError, ValueError):  # clingo gives such a term no value either
                    found.append(int(operation(left, right)))
        return found


class Rules(clingo.Observer):
    """book.lp, ground. Atoms are positive numbers, and a negative literal is `not` that atom.

    The holds/1 atoms describe a state. The program is refused unless it has no choice, no constraint and no loop
    through `not`. They then decide all other atoms, in exactly one way, which is that state's *board*.
    """

    def __init__(self, text: str) -> None:
        self.facts = {TRUE}
        self.externals: set[int] = set()
        self.bodies: dict[int, list[tuple[int, Terms]]] = {}  # an atom holds if some body's amounts reach its bound
        self.is_normal = True  # each rule has one plain head, and no negative amount
        self.ground(text)

        holds = {atom for _fluent, atom in self.atoms("holds", 1)}
        derived = self.bodies.keys() | self.facts
        require(self.is_normal and holds == self.externals and holds.isdisjoint(derived), NO_BOARD)

        # By atom, the heads of the rules that read it, each with whether it does so through `not`.
        self.readers: dict[int, list[tuple[int, bool]]] = defaultdict(list)
        for head, bodies in self.bodies.items():
            for _bound, terms in bodies:
                for literal, _amount in terms:
                    self.readers[abs(literal)].append((head, literal < 0))
        self.strata = self.stratify()

    def ground(self, text: str) -> None:
        # clingo would run a script, or open an included file, as it parsed.
        require(not re.search(r"#(script|include|edge|theory)|\0", text), NOT_PLAIN)
        self.control = clingo.Control(["--warn=none"], message_limit=0)
        self.control.register_observer(self, replace=True)  # so clingo only grounds, and calls the next three methods
        try:
            self.control.add(text)
            Numbers(text).check()
            self.control.ground([("base", [])])
        except (RuntimeError, ValueError):
            raise Refusal(DAMAGED, {"file": "book.lp"}) from None

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        if not choice and len(head) == 1 and not body:
            self.facts.add(head[0])
        else:
            self.weight_rule(choice, head, len(body), [(literal, 1) for literal in body])

    def weight_rule(self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]) -> None:
        if choice or len(head) != 1 or any(amount < 0 for _literal, amount in body):
            self.is_normal = False
        else:
            self.bodies.setdefault(head[0], []).append((lower_bound, list(body)))

    def external(self, atom: int, value: clingo.TruthValue) -> None:
        self.externals.add(atom)

    def stratify(self) -> dict[int, int]:
        """Put each derived atom no lower than what it reads, and above what it negates.

        On a loop through `not` an atom would rise forever. With no such loop, there are no more strata than atoms.
        """
        strata = dict.fromkeys(self.bodies, 0)
        pending = list(self.readers)
        while pending:
            atom = pending.pop()
            for head, negated in self.readers[atom]:
                least = strata.get(atom, 0) + negated
                if strata[head] < least:
                    require(least <= len(self.bodies), NO_BOARD)
                    strata[head] = least
                    pending.append(head)
        return strata

    def atoms(self, name: str, arity: int) -> list[tuple[tuple[str, ...], int]]:
        """The arguments and the number of each atom of a predicate that may ever hold."""
        found = []
        for each in self.control.symbolic_atoms.by_signature(name, arity):
            atom = TRUE if each.is_fact else each.literal
            if atom != FALSE:
                found.append((tuple(map(str, each.symbol.arguments)), atom))
        return found

    def cone(self, atoms: Iterable[int]) -> list[int]:
        """These atoms and all that they depend on, lowest stratum first. Those with no rule come before all."""
        found: set[int] = set()
        fresh = set(atoms)
        while fresh:
            found |= fresh
            bodies = [terms for atom in fresh for _bound, terms in self.bodies.get(atom, ())]
            fresh = {abs(literal) for terms in bodies for literal, _amount in terms} - found
        return sorted(found, key=lambda atom: self.strata.get(atom, -1))

    def derive(self, cone: list[int], sure: set[int], possible: set[int]) -> None:
        """The three-valued evaluation, which judges many states at once.

        It is given the holds/1 atoms that are true in all of those states, and in any of them, and adds the cone's
        other atoms. The claim is that for each of the states,  sure <= its board <= possible.

        That is given for the holds/1 atoms. Suppose that it is true below some stratum. The rules of that stratum
        negate only lower atoms, and their amounts are never negative. So its part of a board is the least set that is
        closed under them, and can only grow if more of the literals that they take from below are true. For `sure`,
        `a` counts if it is sure, and `not a` if `a` is not possible: both are then true on the board, so the set is no
        larger. For `possible`, `a` counts if it is possible, and `not a` if `a` is not sure: every literal that is
        true on the board then counts, so the set is no smaller.

        For a single state the two sets start equal, so they stay equal, and are exactly its board.
        """
        for _stratum, group in groupby(cone, self.strata.get):
            atoms = set(group)
            self.close(atoms, sure, unless=possible)
            self.close(atoms, possible, unless=sure)

    def close(self, atoms: set[int], true: set[int], unless: set[int]) -> None:
        """Add those of one stratum's atoms that follow. `not a` counts unless `a` is in the second set.

        An atom is added only once a body of it holds, so a positive loop never supports itself.
        """
        true |= atoms & self.facts
        pending = list(atoms)
        while pending:
            atom = pending.pop()
            if atom in true:
                continue
            for bound, terms in self.bodies.get(atom, ()):
                reached = 0
                for literal, amount in terms:
                    if (literal in true) if literal > 0 else (-literal not in unless):
                        reached += amount
                if reached >= bound:
                    true.add(atom)
                    pending += [head for head, _negated in self.readers[atom] if head in atoms]
                    break


# ---- The game


class Move(NamedTuple):
    source: int  # cells are numbered from 0: down each column, then along the pages
    target: int
    way: str
    atoms: tuple[int, ...]  # its move/3; its barred/2; what must hold afterwards; then those of `changes`
    changes: dict[str, tuple[Terms, Terms]]  # by variable: what is gained or refilled, and what is lost or spent


class Effect(NamedTuple):
    variable: str
    takes_away: bool
    atom: int  # which holds if it happens
    amount: int


def total(terms: Terms, truth: Truths) -> Bounds:
    """Of the amounts whose atoms hold. None is negative."""
    least = most = 0
    for atom, amount in terms:
        is_sure, is_possible = truth[atom]
        least += amount * is_sure
        most += amount * is_possible
    return least, most


def fluent_after(before: Bounds, gained: Bounds, lost: Bounds) -> Bounds:
    """A fluent holds after a move if it is gained, or if it held and is not lost."""
    is_sure = gained[0] > 0 or (before[0] > 0 and lost[1] == 0)
    is_possible = gained[1] > 0 or (before[1] > 0 and lost[0] == 0)
    return int(is_sure), int(is_possible)


def counter_after(before: Bounds, refilled: Bounds, spent: Bounds, capacity: int) -> Bounds | None:
    """A move must pay first, and is then refilled, up to the capacity. None if it surely cannot pay."""
    if before[1] < spent[0]:
        return None
    least = max(0, before[0] - spent[1]) + refilled[0]
    most = before[1] - spent[0] + refilled[1]
    return min(capacity, least), min(capacity, most)


class Game:
    """What a move does. A state gives a value to each variable: each fluent, each counter, and each surplus."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.ranges: Case = {}  # the values that each variable can take
        self.opening: Case = {}  # the first state
        self.inputs: dict[int, tuple[str, int]] = {}  # each holds/1 atom says that a variable is at least so much
        self.surpluses: dict[str, tuple[str, dict[str, int]]] = {}  # the counter and the weights of each
        self.remembered: dict[tuple[int, ...], tuple[list[int], list[tuple[int, str, int]], dict[Any, Truths]]] = {}
        self.read_variables()

        require(not self.at_first("flaw", 3), NOT_A_BOOK)
        (self.start,) = self.only("start", 1)
        (self.goal,) = self.only("goal", 1)
        self.rows, self.columns = self.only("size", 2)
        self.first_page, _last_page = self.only("pages", 2)
        self.can_start = (str(self.start),) in self.at_first("safe", 1)

        self.rooms: dict[int, set[object]] = defaultdict(set)  # by cell
        if not rules.atoms("every_passage_counts", 0):
            for predicate in "room", "declared_room":
                for room, cell in self.at_first(predicate, 2):
                    self.rooms[int(cell)].add((predicate, room))
        self.moves = self.read_moves()

    def read_variables(self) -> None:
        for (name, first, capacity), atom in self.rules.atoms("counter", 3):
            counter = COUNT + name
            require(atom == TRUE and counter not in self.ranges and 0 <= int(first) <= int(capacity), NO_BOARD)
            self.ranges[counter] = 0, int(capacity)
            self.opening[counter] = int(first), int(first)
        for (fluent,), atom in self.rules.atoms("holds", 1):
            if threshold := re.fullmatch(r"at_least\((.*),(\d+)\)", fluent):
                self.inputs[atom] = COUNT + threshold[1], int(threshold[2])
            else:
                self.inputs[atom] = fluent, 1
                self.ranges[fluent] = 0, 1
                self.opening[fluent] = 0, 0

    def at_first(self, name: str, arity: int) -> list[tuple[str, ...]]:
        """The arguments of a predicate's atoms that hold on the opening board."""
        found = self.rules.atoms(name, arity)
        truth = self.truth(tuple(atom for _arguments, atom in found), self.opening)
        return [arguments for arguments, atom in found if truth[atom][0]]

    def only(self, name: str, arity: int) -> list[int]:
        """The same, for a predicate that must have just one atom, of numbers."""
        found = self.at_first(name, arity)
        require(len(found) == 1, NOT_A_BOOK)
        return [int(argument) for argument in found[0]]

    def read_effects(self) -> dict[tuple[str, ...], list[Effect]]:
        """By what the rules say of the move: its target; its source and target; or those and its way."""
        effects = defaultdict(list)
        for takes_away, of_fluent, of_counter in (False, "gains", "refills"), (True, "loses", "spends"):
            for (*place, fluent), atom in self.rules.atoms(of_fluent, 2) + self.rules.atoms(of_fluent, 4):
                effects[tuple(place)].append(Effect(fluent, takes_away, atom, 1))
            for (source, target, name, amount), atom in self.rules.atoms(of_counter, 4):
                effects[source, target].append(Effect(COUNT + name, takes_away, atom, int(amount)))
        return effects

    def read_moves(self) -> dict[int, list[Move]]:
        """By source, every move that the rules may ever allow. A walk ends on the Exit, and never stands still."""
        effects = self.read_effects()
        barred = dict(self.rules.atoms("barred", 2))
        safe = dict(self.rules.atoms("safe", 1))
        stealthy = dict(self.rules.atoms("stealthy", 1))
        moves = defaultdict(list)
        for (source, target, way), offered in self.rules.atoms("move", 3):
            # The target must be safe afterwards, unless the way is stealthy, which may not depend on the state.
            require(stealthy.get((way,), TRUE) == TRUE, NO_BOARD)
            survives = TRUE if (way,) in stealthy else safe.get((target,), FALSE)
            atoms = [offered, barred.get((source, target), FALSE), survives]
            changes: dict[str, tuple[Terms, Terms]] = {}
            for effect in effects[target,] + effects[source, target] + effects[source, target, way]:
                require(effect.variable in self.ranges and effect.amount >= 0, NO_BOARD)
                added, taken = changes.setdefault(effect.variable, ([], []))
                (taken if effect.takes_away else added).append((effect.atom, effect.amount))
                atoms.append(effect.atom)
            move = Move(int(source), int(target), way, tuple(atoms), changes)
            if move.source not in (self.goal, move.target):
                moves[move.source].append(move)
        return moves

    def bounds(self, case: Case, variable: str) -> Bounds:
        return case.get(variable) or self.ranges[variable]

    def truth(self, atoms: tuple[int, ...], case: Case) -> Truths:
        """Of these atoms, in the states of a case. Each answer is worked out once."""
        if atoms not in self.remembered:
            cone = self.rules.cone(atoms)
            inputs = [(atom, *self.inputs[atom]) for atom in cone if atom in self.inputs]
            self.remembered[atoms] = cone, inputs, {}
        cone, inputs, answers = self.remembered[atoms]
        sure = {atom for atom, variable, least in inputs if self.bounds(case, variable)[0] >= least}
        possible = {atom for atom, variable, least in inputs if self.bounds(case, variable)[1] >= least}
        question = tuple(sure), tuple(possible)
        if question not in answers:
            self.rules.derive(cone, sure, possible)
            answers[question] = {atom: (atom in sure, atom in possible) for atom in atoms}
        return answers[question]

    def play(self, move: Move, case: Case) -> Case | None:
        """A case that has every state to which the move leads from this case, or None if it is surely not legal.

        From a single state, the answer is exact.
        """
        offered, barred, survives = move.atoms[:3]
        truth = self.truth(move.atoms, case)
        if not truth[offered][1] or truth[barred][0]:
            return None
        if not move.changes:
            return case if truth[survives][1] else None
        after = dict(case)
        for name, (added, taken) in move.changes.items():
            more, less = total(added, truth), total(taken, truth)
            if name.startswith(COUNT):
                count = counter_after(self.count(case, name), more, less, capacity=self.ranges[name][1])
                if count is None:
                    return None
                after[name] = count
            else:
                after[name] = fluent_after(self.bounds(case, name), more, less)
        self.follow_surpluses(move, truth, case, after)
        return after if self.truth((survives,), after)[survives][1] else None

    def follow_surpluses(self, move: Move, truth: Truths, case: Case, after: Case) -> None:
        """Put into `after` a bound on each surplus that the case bounds.

        A surplus is a counter, less the weights of the fluents that are true:  count - sum(weight * fluent).  With a
        weight of 1 for each key found, and of -1 for each door opened, "at most 0" says that nobody holds more keys
        than they have found and not used. It says so in one bound, whichever keys and doors those are.

        The certificate chooses the weights, and any are sound: the formula defines a number for each state, and
        nothing is assumed of that number. Only its upper bound is followed. It grows by what the count grows, which is
        at most the largest refill less the smallest price, since the capacity can only take away. It also grows by
        weight * (old - new) for each fluent, which is linear, and so is largest at the ends of the two bounds.
        """
        for surplus in self.surpluses.keys() & case.keys():
            counter, weights = self.surpluses[surplus]
            most = case[surplus][1]
            for name, (added, taken) in move.changes.items():
                if name == counter:
                    most += total(added, truth)[1] - total(taken, truth)[0]
                elif name in weights:
                    most += max(weights[name] * (old - new) for old in self.bounds(case, name) for new in after[name])
            after[surplus] = -HUGE, most

    def count(self, case: Case, counter: str) -> Bounds:
        """A count is its surplus plus the weights, so it is no more than the largest surplus plus the most weight."""
        least, most = self.bounds(case, counter)
        for surplus in self.surpluses.keys() & case.keys():
            its_counter, weights = self.surpluses[surplus]
            if its_counter == counter:
                most_weight = 0
                for fluent, weight in weights.items():
                    low, high = case.get(fluent, (0, 1))
                    most_weight += weight * (high if weight > 0 else low)
                most = min(most, case[surplus][1] + most_weight)
        return least, most

    def passage(self, one: int, other: int) -> Passage | None:
        """The passage between two cells, or None if they share a room, where it is free."""
        return None if self.rooms[one] & self.rooms[other] else frozenset((one, other))

    def trace(self, walk: list[int]) -> list[Passage]:
        """Replay a walk, which must win. It names only cells, so the legal ways between two of them must agree."""
        is_whole = self.can_start and walk[0] == self.start and walk[-1] == self.goal
        require(is_whole, NOT_WHOLE, cell=self.address(self.goal))
        state = self.opening
        for source, target in pairwise(walk):
            played = [self.play(move, state) for move in self.moves[source] if move.target == target]
            legal = [after for after in played if after is not None]
            if not legal or any(after != legal[0] for after in legal):
                raise self.refusal(ILLEGAL, source, target)
            state = legal[0]
        passages = [self.passage(source, target) for source, target in pairwise(walk)]
        return [passage for passage in dict.fromkeys(passages) if passage is not None]

    def address(self, cell: int) -> str:
        along, row = divmod(cell, self.rows)
        page, column = divmod(along, self.columns)
        letters = ""
        while column >= 0:
            letters = chr(ord("A") + column % 26) + letters
            column = column // 26 - 1
        return f"{self.first_page + page}:{letters}{row + 1}"

    def refusal(self, sentence: str, source: int, target: int) -> Refusal:
        return Refusal(sentence, {"source": self.address(source), "target": self.address(target)})


# ---- The certificate


class Chart(NamedTuple):
    """The certificate lists the cells in some order, and a chart cuts that list into runs that share their entries."""

    places: dict[int, int]  # each cell's place in that list
    starts: list[int]  # the place where each run starts
    runs: list[list[Entry]]

    def at(self, cell: int) -> list[Entry]:
        return self.runs[bisect_right(self.starts, self.places[cell]) - 1]

    def shows(self, cell: int, case: Case) -> int:
        """By this chart's claim, the passages used by any walk that is on the cell, in a state of the case.

        Such a walk is in some entry whose case meets this one, so it has used what all of their labels share.
        """
        used = NO_WALK
        for own, label, _hints in self.at(cell):
            if all(case[name][0] <= high and low <= case[name][1] for name, (low, high) in own.items() if name in case):
                used &= label
        return used

    def allows(self, game: Game, cell: int, case: Case, used: int) -> bool:
        """Whether the claim is true of every walk that is on the cell, in a state of the case, and has used this."""
        for own, label, _hints in self.at(cell):
            inside = (low <= end <= high for name, (low, high) in own.items() for end in game.bounds(case, name))
            if label & used == label and all(inside):
                return True
        return False


class MoveIndex:
    """The choice of moves to check. A long book has many charts, and most moves cannot make a given one false.

    Take a move whose two cells lie in one run of the chart, and that changes no variable that the chart names. Before
    it, the walk was in some entry of that run. Afterwards the same entry is there, the variables of its case are as
    they were, and the walk has used no less. So the claim still holds, and the move needs no check. Every other move is
    checked: those that span the start of a run, and those that may change one of the chart's variables.

    Moves from cells that are not listed are left out too. `check` sees that the Entrance is listed, and a move from a
    listed cell to any other is refused here, so no walk stands on such a cell.
    """

    def __init__(self, game: Game, places: dict[int, int]) -> None:
        self.moves = [move for cell in places for move in game.moves[cell]]
        ends = defaultdict(set)  # by place, the moves that start or end there, as indices into that list
        self.changers: dict[str, set[int]] = defaultdict(set)  # and by variable, those that may change it
        for index, move in enumerate(self.moves):
            if move.target not in places:
                raise game.refusal(FAILS, move.source, move.target)
            ends[places[move.source]].add(index)
            ends[places[move.target]].add(index)
            for name in move.changes:
                self.changers[name].add(index)
        for surplus, (counter, weights) in game.surpluses.items():
            for name in counter, *weights:
                self.changers[surplus] |= self.changers[name]
        # For each place, the moves with just one end before it: a move comes in at one end, and goes out at the other.
        self.spanning: list[set[int]] = [set()]
        for place in range(len(places)):
            self.spanning.append(self.spanning[-1] ^ ends[place])

    def to_check(self, chart: Chart) -> list[Move]:
        chosen: set[int] = set()
        for start in chart.starts:
            chosen |= self.spanning[start]
        for name in {name for run in chart.runs for case, _label, _hints in run for name in case}:
            chosen |= self.changers[name]
        return [self.moves[index] for index in sorted(chosen)]


def pose(game: Game, verdict: str, walks: list[list[int]]) -> tuple[dict[Any, int], int]:
    """Replay the walks. Returns the bit of each passage, and the label that the verdict needs on the Exit."""
    require(len(walks) == {"none": 0, "unique": 1, "several": 2}[verdict])
    traces = [game.trace(walk) for walk in walks]
    if verdict == "several":  # from here on, the game has only the passages that they share, and the free ones
        kept = {None, *set(traces[0]).intersection(traces[1])}
        for moves in game.moves.values():
            moves[:] = [move for move in moves if game.passage(move.source, move.target) in kept]
    # A variable that no move changes keeps its first value.
    changed = {name for moves in game.moves.values() for move in moves for name in move.changes}
    game.ranges |= {name: value for name, value in game.opening.items() if name not in changed}
    if verdict != "unique":
        return {}, NO_WALK
    bits = {passage: 1 << index for index, passage in enumerate(traces[0])}
    return bits, (1 << len(bits)) - 1


def add_surpluses(game: Game, surpluses: Any) -> None:
    for name, (counter, weights) in surpluses.items():
        require(name.startswith(SURPLUS) and counter.startswith(COUNT))
        for fluent, weight in weights.items():
            require(not fluent.startswith((COUNT, SURPLUS)) and abs(weight) < MOST_WEIGHT)
        game.surpluses[name] = counter, weights
        game.ranges[name] = -HUGE, HUGE
        game.opening[name] = game.opening[counter]  # since every fluent starts false


def read_labels(written: list[list[int]], passages: int) -> list[int]:
    """The first is empty. Each other is the one before it, with its lowest n bits flipped for each n in a list."""
    require(len(written) * passages < MOST_BITS, TOO_LARGE)
    labels = [0]
    for flips in written:
        label = labels[-1]
        for count in flips:
            label ^= (1 << min(count, passages)) - 1
        labels.append(label)
    return labels


def read_chart(written: Any, places: dict[int, int], labels: list[int]) -> Chart:
    starts = [start for start, _run in written]
    require(starts[0] == 0 and starts == sorted(set(starts)))
    runs = [[(case, labels[label], hints) for case, label, hints in run] for _start, run in written]
    return Chart(places, starts, runs)


def pieces(game: Game, case: Case, cuts: Any) -> Iterator[Case]:
    """Cases that together have every state of this one. A cut names a variable, a value, and each half's cuts."""
    pending = [(case, cuts)]
    while pending:
        case, cuts = pending.pop()
        if cuts:
            name, value, cuts_below, cuts_above = cuts
            low, high = game.bounds(case, name)
            pending.append((case | {name: (low, value - 1)}, cuts_below))
            pending.append((case | {name: (value, high)}, cuts_above))
        else:
            yield case


def check_move(game: Game, charts: list[Chart], chart: Chart, move: Move, bit: int) -> None:
    """Every walk that this chart allows for, and that makes this move, is allowed for afterwards."""
    for whole, label, hints in chart.at(move.source):
        # A hint says how to cut the case up, and which charts to lean on besides the first. A bad one only fails.
        others, cuts = hints.get(f"{move.source} {move.target} {move.way}", ([], None))
        for case in pieces(game, whole, cuts):
            used = label | bit
            for other in 0, *others:
                used |= charts[other].shows(move.source, case)
            if used == NO_WALK:
                continue
            after = game.play(move, case)
            if after is not None and not chart.allows(game, move.target, after, used):
                raise game.refusal(FAILS, move.source, move.target)


def check(game: Game, text: str) -> str:
    """The verdict that the text of a certificate proves. Raises Refusal if it proves none."""
    certificate = json.loads(text, parse_float=int, parse_constant=int)  # `int` refuses all but whole numbers
    require(certificate["format"] == 1, UNKNOWN_FORMAT)
    bits, needed = pose(game, certificate["verdict"], certificate["walks"])
    add_surpluses(game, certificate["surpluses"])
    labels = read_labels(certificate["labels"], len(bits))
    places = {cell: place for place, cell in enumerate(certificate["cells"])}
    require(len(places) == len(certificate["cells"]))
    charts = [read_chart(written, places, labels) for written in certificate["charts"]]
    require(charts)

    # The induction: each chart is true of the walk that has not moved yet, and no move makes it false.
    moves = MoveIndex(game, places)
    for chart in charts:
        if game.can_start:
            starts_well = game.start in places and chart.allows(game, game.start, game.opening, used=0)
            require(starts_well, FAILS_AT_FIRST, cell=game.address(game.start))
        for move in moves.to_check(chart):
            check_move(game, charts, chart, move, bits.get(game.passage(move.source, move.target), 0))

    # Every claim is proved, so any winning walk has used all that the charts show on the Exit.
    used = NO_WALK
    if game.can_start and game.goal in places:
        used = 0
        for chart in charts:
            used |= chart.shows(game.goal, {})
    require(used & needed == needed, TOO_WEAK, cell=game.address(game.goal))
    return str(certificate["verdict"])


def verdict_of(rules: Rules, text: str) -> str:
    """As `check`. A certificate of the wrong shape trips over one of Python's own errors, and is refused."""
    try:
        return check(Game(rules), text)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise Refusal(DAMAGED, {"file": "certificate.json"}) from None


def read(path: Path) -> str:
    require(path.is_file(), MISSING, file=path.name)
    require(path.stat().st_size <= MOST_BYTES, TOO_LARGE, file=path.name)
    return path.read_text(encoding="utf-8-sig", errors="replace")


def main() -> int:
    folder = Path(__file__).parent
    try:
        rules = Rules(read(folder / "book.lp"))
        verdict = verdict_of(rules, read(folder / "certificate.json"))
    except Refusal as refusal:
        sentence, fields = refusal.args
        print(f"invalid: {sentence.format(**fields)}.")
        return 1
    routes = {"none": "no route", "unique": "exactly one route", "several": "at least two routes"}[verdict]
    rooms = ", if passages inside rooms count too" if rules.atoms("every_passage_counts", 0) else ""
    print(f"{verdict}: the book in book.lp has {routes}{rooms}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
