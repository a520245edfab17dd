"""Checks that certificate.json proves its verdict about book.lp. Both lie beside this file. It needs only clingo.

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
"""

import json
import re
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import clingo

N_ = str  # marks the sentences that `couloir verify` translates
DAMAGED, NO_BOARD = N_("{file} is damaged"), N_("book.lp does not give exactly one board for each state")
NOT_PLAIN = N_("book.lp holds more than facts and rules")
FAILS = N_("the certificate does not hold for the move from {source} to {target}")
ILLEGAL, TOO_LARGE = N_("a walk's move from {source} to {target} is not legal"), N_("{file} is too large")
MOST_BYTES, MOST_BITS = 64_000_000, 2**33  # of either file, and of all the labels together
TRUE, FALSE = -1, 0  # in place of an atom that is a fact, and of one that nothing derives
NO_WALK = -1  # A label is an integer with a bit for each passage. This one has every bit, so no walk has used it.
COUNT, HUGE = "count of ", 10**30  # how a counter's name begins, and more than any surplus

Case = dict[str, tuple[int, int]]  # the least and the most of some variables; a fluent is 0 or 1
Terms = list[tuple[int, int]]  # atoms or literals, each with an amount


class Refusal(Exception):
    """Its arguments are a sentence, and the values of that sentence's fields."""


def require(condition: object, sentence: str = DAMAGED, **fields: object) -> None:
    if not condition:
        raise Refusal(sentence, {"file": "certificate.json", **fields})


class Rules(clingo.Observer):
    """book.lp, ground. Atoms are positive numbers, and a negative literal is `not` that atom."""

    def __init__(self, text: str) -> None:
        require(not re.search(r"#(script|include|edge|theory)|\0", text), NOT_PLAIN)
        self.facts, self.externals, self.is_normal = {TRUE}, set[int](), True
        self.bodies: dict[int, list[tuple[int, Terms]]] = {}  # an atom holds if some body's amounts reach its bound
        self.control = clingo.Control(["--warn=none"], message_limit=0)
        self.control.register_observer(self, replace=True)  # so clingo only grounds, and calls the next three methods
        try:
            self.control.add(text)
            self.control.ground([("base", [])])
        except RuntimeError:
            raise Refusal(DAMAGED, {"file": "book.lp"}) from None
        # With no choice, constraint or loop through `not`, the holds/1 atoms decide all others, in exactly one way.
        holds = {atom for _fluent, atom in self.atoms("holds", 1)}
        require(self.is_normal and holds == self.externals and not holds & {*self.bodies, *self.facts}, NO_BOARD)
        # Each atom is put no lower than what it reads, and above what it negates. On such a loop it would rise forever.
        self.strata, self.readers = dict.fromkeys(self.bodies, 0), defaultdict(list)
        for head, bodies in self.bodies.items():
            for literal in (literal for _bound, terms in bodies for literal, _amount in terms):
                self.readers[abs(literal)].append((head, literal < 0))
        pending = list(self.readers)
        while pending:
            for head, negated in self.readers[atom := pending.pop()]:
                if self.strata[head] < (least := self.strata.get(atom, 0) + negated):
                    require(least <= len(self.bodies), NO_BOARD)
                    self.strata[head] = least
                    pending.append(head)

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        if body or choice or len(head) != 1:
            return self.weight_rule(choice, head, len(body), [(literal, 1) for literal in body])
        return self.facts.add(head[0])

    def weight_rule(self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]) -> None:
        self.is_normal &= not choice and len(head) == 1 and all(amount >= 0 for _literal, amount in body)
        self.bodies.setdefault(head[0] if head else FALSE, []).append((lower_bound, list(body)))

    def external(self, atom: int, value: clingo.TruthValue) -> None:
        self.externals.add(atom)

    def atoms(self, name: str, arity: int) -> list[tuple[tuple[str, ...], int]]:
        """The arguments and the number of each atom of a predicate that may ever hold."""
        found = self.control.symbolic_atoms.by_signature(name, arity)
        numbered = [(each.symbol, TRUE if each.is_fact else each.literal) for each in found]
        return [(tuple(map(str, symbol.arguments)), atom) for symbol, atom in numbered if atom != FALSE]

    def cone(self, atoms: Iterable[int]) -> list[int]:
        """These atoms and all that they depend on, lowest stratum first."""
        found, fresh = set[int](), set(atoms)
        while fresh:
            found |= fresh
            fresh = {abs(a) for atom in fresh for _bound, terms in self.bodies.get(atom, ()) for a, _n in terms} - found
        return sorted(found, key=lambda atom: self.strata.get(atom, -1))

    def derive(self, cone: list[int], sure: set[int], possible: set[int]) -> None:
        """Given the holds/1 atoms that are true in all of some states, and in any of them, add the other atoms.

        `not a` is sure if `a` is not possible, and possible if `a` is not sure. So `sure` may come out too small and
        `possible` too large, but never the other way round. For a single state, both are exactly its board."""
        for atoms in (set(group) for _stratum, group in groupby(cone, self.strata.get)):
            for true, other in (sure, possible), (possible, sure):
                true |= atoms & self.facts
                pending = list(atoms)
                while pending:  # until nothing more follows, so that a positive loop never supports itself
                    for bound, terms in () if (atom := pending.pop()) in true else self.bodies.get(atom, ()):
                        if sum([n for a, n in terms if (a in true if a > 0 else -a not in other)]) >= bound:
                            true.add(atom)
                            pending += [head for head, _negated in self.readers[atom] if head in atoms]


class Move(NamedTuple):
    source: int  # cells are numbered from 0: down each column, then along the pages
    target: int
    way: str
    atoms: tuple[int, ...]  # its move/3; its barred/2; what must hold afterwards; then those of `changes`
    changes: dict[str, tuple[Terms, Terms]]  # by variable: what is gained or refilled, and what is lost or spent


class Game:
    """What a move does. A state gives a value to each variable: each fluent, each counter, and each surplus. That is a
    counter less the weights of some true fluents, such as the keys in hand less those found, plus the doors opened."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.remembered = rules, dict[Any, Any]()  # `truth` works each answer out once
        self.surpluses: dict[str, tuple[str, dict[str, int]]] = {}  # the counter and the weights of each
        self.ranges: Case = {}  # the values that each variable can take
        self.opening: Case = {}  # the first state
        self.inputs: dict[int, tuple[str, int]] = {}  # each holds/1 atom says that a variable is at least so much
        for (name, first, most), atom in rules.atoms("counter", 3):
            require(atom == TRUE and COUNT + name not in self.ranges and 0 <= int(first) <= int(most), NO_BOARD)
            self.ranges[COUNT + name], self.opening[COUNT + name] = (0, int(most)), (int(first), int(first))
        for (fluent,), atom in rules.atoms("holds", 1):
            if threshold := re.fullmatch(r"at_least\((.*),(\d+)\)", fluent):
                self.inputs[atom] = COUNT + threshold[1], int(threshold[2])
            else:
                self.inputs[atom], self.ranges[fluent], self.opening[fluent] = (fluent, 1), (0, 1), (0, 0)
        single = [self.at_first(*each) for each in (("start", 1), ("goal", 1), ("size", 2), ("pages", 2))]
        require(all(len(each) == 1 for each in single) and not self.at_first("flaw", 3), N_("book.lp is not a book"))
        self.start, self.goal, self.rows, self.columns, self.first_page, _last = (int(n) for (x,) in single for n in x)
        self.can_start = (str(self.start),) in self.at_first("safe", 1)
        self.rooms: dict[int, set[object]] = defaultdict(set)
        for name in () if rules.atoms("every_passage_counts", 0) else ("room", "declared_room"):
            for room, cell in self.at_first(name, 2):
                self.rooms[int(cell)].add((name, room))
        self.moves = self.read_moves()

    def at_first(self, name: str, arity: int) -> list[tuple[str, ...]]:
        """The arguments of a predicate's atoms that hold on the opening board."""
        found = self.rules.atoms(name, arity)
        truth = self.truth(tuple(atom for _arguments, atom in found), self.opening)
        return [arguments for arguments, atom in found if truth[atom][0]]

    def read_moves(self) -> dict[int, list[Move]]:
        """By source, every move that the rules may ever allow. A walk ends on the Exit, and never stands still."""
        atoms, moves = self.rules.atoms, defaultdict(list)
        effects = defaultdict(list)  # by target; by source and target; or by those and the way
        for side, (of_fluent, of_counter) in enumerate([("gains", "refills"), ("loses", "spends")]):
            for (*place, fluent), atom in atoms(of_fluent, 2) + atoms(of_fluent, 4):
                effects[tuple(place)].append((fluent, side, atom, 1))
            for (source, target, name, amount), atom in atoms(of_counter, 4):
                effects[source, target].append((COUNT + name, side, atom, int(amount)))
        barred, safe, stealthy = dict(atoms("barred", 2)), dict(atoms("safe", 1)), dict(atoms("stealthy", 1))
        for key, atom in atoms("move", 3):
            after = TRUE if key[2:] in stealthy else safe.get(key[1:2], FALSE)
            read, changes = [atom, barred.get(key[:2], FALSE), after], dict[str, tuple[Terms, Terms]]()
            for variable, side, condition, size in (each for at in (key[1:2], key[:2], key) for each in effects[at]):
                require(variable in self.ranges and size >= 0, NO_BOARD)
                changes.setdefault(variable, ([], []))[side].append((condition, size))
                read.append(condition)
            require(stealthy.get(key[2:], TRUE) == TRUE, NO_BOARD)
            if int(key[0]) not in (self.goal, int(key[1])):
                moves[int(key[0])].append(Move(int(key[0]), int(key[1]), key[2], tuple(read), changes))
        return moves

    def bounds(self, case: Case, variable: str) -> tuple[int, int]:
        return case.get(variable) or self.ranges[variable]

    def truth(self, atoms: tuple[int, ...], case: Case) -> dict[int, tuple[bool, bool]]:
        """For each atom, whether it is sure to hold in the states of a case, and whether it may."""
        if atoms not in self.remembered:
            cone = self.rules.cone(atoms)
            self.remembered[atoms] = cone, [(atom, *self.inputs[atom]) for atom in cone if atom in self.inputs], {}
        cone, inputs, answers = self.remembered[atoms]
        sure = {atom for atom, variable, least in inputs if self.bounds(case, variable)[0] >= least}
        possible = {atom for atom, variable, least in inputs if self.bounds(case, variable)[1] >= least}
        if (key := (tuple(sure), tuple(possible))) not in answers:
            self.rules.derive(cone, sure, possible)
            answers[key] = {atom: (atom in sure, atom in possible) for atom in atoms}
        return answers[key]  # type: ignore[no-any-return]

    def play(self, move: Move, case: Case) -> Case | None:
        """A case that has every state to which the move leads from this case, or None if it is surely not legal."""
        truth, (offered, barred, safe) = self.truth(move.atoms, case), move.atoms[:3]
        if not truth[offered][1] or truth[barred][0]:
            return None
        after = dict(case) if move.changes else case
        for name, sides in move.changes.items():
            # The least and the most that is added, and that is taken away.
            more, less = ([sum(size * truth[atom][end] for atom, size in terms) for end in (0, 1)] for terms in sides)
            (low, high), most = self.bounds(case, name), self.ranges[name][1]
            if not name.startswith(COUNT):  # a fluent, for which a gain beats a loss
                after[name] = int(more[0] > 0 or low > less[1]), int(more[1] > 0 or high > less[0])
            for surplus in self.surpluses.keys() & case.keys():  # only its upper bound is followed
                (counter, weights), growth = self.surpluses[surplus], 0
                if name == counter:  # the count is the surplus plus the weights, which may bound it more tightly
                    worth = sum([n * case.get(fluent, (0, 1))[n > 0] for fluent, n in weights.items()])  # at most
                    high, growth = min(high, case[surplus][1] + worth), more[1] - less[0]
                elif name in weights:
                    growth = max(weights[name] * (old - new) for old in (low, high) for new in after[name])
                after[surplus] = -HUGE, after[surplus][1] + growth
            if name.startswith(COUNT):  # a move must pay first, and is then refilled
                if high < less[0]:
                    return None
                after[name] = min(most, max(0, low - less[1]) + more[0]), min(most, high - less[0] + more[1])
        return after if (self.truth((safe,), after) if move.changes else truth)[safe][1] else None

    def address(self, cell: int) -> str:
        (page, column), letters = divmod(cell // self.rows, self.columns), ""
        while column >= 0:
            column, letters = column // 26 - 1, chr(ord("A") + column % 26) + letters
        return f"{self.first_page + page}:{letters}{cell % self.rows + 1}"

    def refusal(self, sentence: str, source: int, target: int) -> Refusal:
        return Refusal(sentence, {"source": self.address(source), "target": self.address(target)})

    def passage(self, one: int, other: int) -> frozenset[int] | None:
        """The passage between two cells, or None if they share a room, where it is free."""
        return None if self.rooms[one] & self.rooms[other] else frozenset((one, other))

    def trace(self, walk: list[int]) -> list[frozenset[int]]:
        """Replay a walk, which must win. It names only cells, so the legal ways between two of them must agree."""
        is_whole = self.can_start and walk[0] == self.start and walk[-1] == self.goal
        require(is_whole, N_("a walk does not go from a safe Entrance to {cell}"), cell=self.address(self.goal))
        state = self.opening
        for source, target in pairwise(walk):
            played = [self.play(move, state) for move in self.moves[source] if move.target == target]
            legal = [after for after in played if after is not None]
            if not legal or legal.count(state := legal[0]) < len(legal):
                raise self.refusal(ILLEGAL, source, target)
        return list(dict.fromkeys(passage for step in pairwise(walk) if (passage := self.passage(*step))))


class Chart(NamedTuple):
    """The certificate lists the cells in some order, and a chart cuts that list into runs that share their entries."""

    places: dict[int, int]  # each cell's place in that list
    starts: list[int]  # the place where each run starts
    runs: list[list[tuple[Case, int, Any]]]  # each run's entries: a case, a label, and hints for the moves from it

    def at(self, cell: int) -> list[tuple[Case, int, Any]]:
        return self.runs[bisect_right(self.starts, self.places[cell]) - 1]

    def shows(self, cell: int, case: Case) -> int:
        """By this chart's claim, the passages used by any walk that is on the cell, in a state of the case."""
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


def pose(game: Game, verdict: str, walks: list[list[int]]) -> tuple[dict[Any, int], int]:
    """Replay the walks. Returns the bit of each passage, and the label that the verdict needs on the Exit."""
    require(len(walks) == {"none": 0, "unique": 1, "several": 2}[verdict])
    traces = [game.trace(walk) for walk in walks]
    if verdict == "several":  # from here on, the game has only the passages that they share, and the free ones
        kept = {None, *set(traces[0]).intersection(traces[1])}
        for moves in game.moves.values():
            moves[:] = [move for move in moves if game.passage(move.source, move.target) in kept]
    changed = {name for moves in game.moves.values() for move in moves for name in move.changes}
    game.ranges |= {name: value for name, value in game.opening.items() if name not in changed}
    if verdict == "unique":
        return {passage: 1 << index for index, passage in enumerate(traces[0])}, (1 << len(traces[0])) - 1
    return {}, NO_WALK


def read_charts(game: Game, certificate: Any, passages: int) -> list[Chart]:
    """The certificate's charts, once the surpluses that it defines have been added to the game's variables."""
    for name, (counter, weights) in certificate["surpluses"].items():
        require(name.startswith("surplus ") and counter.startswith(COUNT))
        require(all(abs(n) < 2**40 and not fluent.startswith((COUNT, "surplus ")) for fluent, n in weights.items()))
        game.surpluses[name], game.ranges[name] = (counter, weights), (-HUGE, HUGE)
        game.opening[name] = game.opening[counter]  # since every fluent starts false
    require(len(certificate["labels"]) * passages < MOST_BITS, TOO_LARGE)
    labels = [0]  # each of the others is the one before it, with its lowest n bits flipped for each n in a list
    for flips in certificate["labels"]:
        labels.append(labels[-1])
        for n in flips:
            labels[-1] ^= (1 << min(n, passages)) - 1
    places, charts = {cell: place for place, cell in enumerate(certificate["cells"])}, []
    for runs in certificate["charts"]:
        entries = [[(case, labels[label], hints) for case, label, hints in run] for _start, run in runs]
        charts.append(Chart(places, starts := [start for start, _run in runs], entries))
        require(starts[0] == 0 and starts == sorted(set(starts)) and len(places) == len(certificate["cells"]))
    return charts


def check_move(game: Game, charts: list[Chart], chart: Chart, move: Move, bit: int) -> None:
    """Every walk that this chart allows for, and that makes this move, is allowed for afterwards."""
    for first, label, hints in chart.at(move.source):
        # A hint names other charts to lean on, and cuts the case in two, again and again. A bad one only fails.
        others, tree = hints.get(f"{move.source} {move.target} {move.way}", ([], None))
        pending = [(first, tree)]
        while pending:
            case, tree = pending.pop()
            if tree:
                name, least, below, above = tree
                low, high = game.bounds(case, name)
                pending += [(case | {name: (low, least - 1)}, below), (case | {name: (least, high)}, above)]
                continue
            used = label | bit
            for other in (0, *others):
                used |= charts[other].shows(move.source, case)
            after = None if used == NO_WALK else game.play(move, case)
            if after is not None and not chart.allows(game, move.target, after, used):
                raise game.refusal(FAILS, move.source, move.target)


def check(game: Game, text: str) -> str:
    """The verdict that the text of a certificate proves. Raises Refusal if it proves none."""
    certificate = json.loads(text, parse_float=int, parse_constant=int)  # `int` refuses all but whole numbers
    require(certificate["format"] == 1, N_("the proof is in a format that this release does not know; upgrade couloir"))
    bits, needed = pose(game, certificate["verdict"], certificate["walks"])
    charts = read_charts(game, certificate, len(bits))
    # A move that stays in one run of a chart, and changes none of its variables, keeps it true. All others are checked.
    moves, places = [move for cell in certificate["cells"] for move in game.moves[cell]], charts[0].places
    ends, changers = defaultdict(set), defaultdict(set)
    for index, move in enumerate(moves):
        if move.target not in places:
            raise game.refusal(FAILS, move.source, move.target)
        for place in places[move.source], places[move.target]:
            ends[place].add(index)
        for name in move.changes:
            changers[name].add(index)
    for name, (counter, weights) in game.surpluses.items():
        changers[name] = changers[counter].union(*(changers[fluent] for fluent in weights))
    spanning = [set[int]()]  # for each place, the moves with just one end before it
    for place in range(len(places)):
        spanning.append(spanning[-1] ^ ends[place])
    used = 0 if game.can_start else NO_WALK
    for chart in charts:
        starts_well = used == NO_WALK or (game.start in places and chart.allows(game, game.start, game.opening, 0))
        require(starts_well, N_("the certificate does not hold on the Entrance, {cell}"), cell=game.address(game.start))
        names = {name for run in chart.runs for case, _label, _hints in run for name in case}
        for index in sorted(set[int]().union(*(spanning[at] for at in chart.starts), *(changers[at] for at in names))):
            check_move(game, charts, chart, move := moves[index], bits.get(game.passage(move.source, move.target), 0))
    for chart in charts:  # every claim is now proved, so this is what any winning walk has used
        used |= chart.shows(game.goal, {}) if game.goal in places else NO_WALK
    too_weak = N_("on the Exit, {cell}, the certificate leaves room for a walk that its verdict rules out")
    require(used & needed == needed, too_weak, cell=game.address(game.goal))
    return str(certificate["verdict"])


def read(path: Path) -> str:
    require(path.is_file(), N_("{file} is missing"), file=path.name)
    require(path.stat().st_size <= MOST_BYTES, TOO_LARGE, file=path.name)
    return path.read_text(encoding="utf-8-sig", errors="replace")


def verdict_of(rules: Rules, text: str) -> str:
    try:
        return check(Game(rules), text)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise Refusal(DAMAGED, {"file": "certificate.json"}) from None


if __name__ == "__main__":
    try:
        rules = Rules(read(Path(__file__).with_name("book.lp")))
        verdict = verdict_of(rules, read(Path(__file__).with_name("certificate.json")))
    except Refusal as refusal:
        print(f"invalid: {refusal.args[0].format(**refusal.args[1])}.")
        sys.exit(1)
    routes = {"none": "no route", "unique": "exactly one route", "several": "at least two routes"}[verdict]
    rooms = ", if passages inside rooms count too" if rules.atoms("every_passage_counts", 0) else ""
    print(f"{verdict}: the book in book.lp has {routes}{rooms}.")
