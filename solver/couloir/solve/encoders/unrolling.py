"""Asking for winning walks of the whole game, with no abstraction: the rules are copied once for each epoch.

The encoding, and why it is sound, is in encodings/reachability/whole-game.lp. This module hands it the book's ground
rules, chooses the number of epochs, and turns an answer into a walk, which is replayed.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path as FilePath

import clingo

from couloir.base.errors import LimitReached
from couloir.base.files import no_room_for_temporary_files, temporary_folder
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.exploring import Place, explore
from couloir.game.game import FREE, Game, Path
from couloir.rules.control import ground
from couloir.rules.ground_program import ALWAYS, Program
from couloir.rules.library import RuleFile, shipped
from couloir.rules.rulebook import word_of
from couloir.solve.encoders import DEFAULT_SOLVERS, WHOLE_GAME_ASP, Solvers
from couloir.solve.encoders.answer_sets import files_named
from couloir.solve.solvers.answers import first_answer
from couloir.solve.solvers.backends import processor_seconds, solve_cnf
from couloir.solve.solvers.exchange import Effort, WrongAnswer
from couloir.solve.solvers.program_cnf import ProgramCnf

LARGEST_BOUND = 1000  # a count of events that is larger is not worth unrolling
FIRST_EVENTS, MOST_EVENTS = 8, 256  # without such a count, the number is doubled from the one to the other

_ANSWER = "#show. #show event/4. #show paid/3. #show shut/1."
_RETRACING = 1000  # how many steps along passages already drawn are worth one new passage

_Answer = list[clingo.Symbol] | None  # the shown atoms of an answer set, if there is one


class WholeGame:
    """`conflicts` caps each call of the solver. Past it, as past any limit, LimitReached is raised.

    The moves are read from the ground rules, so `game` must not be a view that changes them.
    """

    def __init__(
        self,
        game: Game,
        *,
        strict: bool = False,
        encoding: str = WHOLE_GAME_ASP,
        solvers: Solvers = DEFAULT_SOLVERS,
        conflicts: int | None = None,
    ) -> None:
        self.game, self.strict = game, strict
        self.efforts: list[Effort] = []  # one for each call of the solver
        self._solvers, self._conflicts = solvers, conflicts
        self._solve = _by_clingo if encoding == WHOLE_GAME_ASP else _by_sat
        self._events = FIRST_EVENTS
        self._files = {file.name.rpartition("/")[2]: file for file in shipped("reachability/whole-game")}

    def find(
        self, *, without: Collection[int] = (), within: Collection[int] | None = None, one_of: Collection[int] = ()
    ) -> Path | None:
        """A winning walk, or None if there is none of any length.

        It uses no passage of `without`, none outside `within` but free ones, and leaves out at least one of `one_of`.
        """
        started = processor_seconds()
        closed, kept = frozenset(without), None if within is None else {*within, FREE}
        moves = self._moves(closed, kept)
        facts = self._rules + "".join(f"output(move({step[0]},{step[1]},{way}),{body}).\n" for step, way, body in moves)
        counting = ground(self._named("moves", "bound"), facts)
        bounds = counting.symbolic_atoms.by_signature("bound", 1)
        bound = next((atom.symbol.arguments[0].number for atom in bounds if atom.is_fact), LARGEST_BOUND + 1)
        files = self._named("moves", "copies", "walk", "counters")
        if one_of:
            files += files_named("question")
            facts += "".join(self._traced(passage) for passage in one_of)
        while True:
            events = bound if bound <= LARGEST_BOUND else self._events
            self._check_amounts(events)
            report(_("unrolling the game (events: {count})").format(count=events))
            program = f"{facts}#const events = {events}. [override]\n{_ANSWER}"
            if (answer := self._ask(files, program, started)) is not None:
                path = self._walk(answer, {step for step, _way, _body in moves})
                if path is None or (one_of and self.game.trace(path, self.strict).issuperset(one_of)):
                    assert not self._solvers.are_ours, "an answer of the whole game is not the walk that was asked for"
                    raise WrongAnswer(_("the solver disagrees with couloir: its walk does not exist"), True)
                return path
            if events == bound:
                return None
            longer = [*files, *self._named("longer")]
            if self._ask(longer, program + ":- not too_few_epochs.", processor_seconds()) is None:
                return None
            if events >= MOST_EVENTS:
                message = _(
                    "a walk of more than {count} events could not be ruled out; the default encoding has no such limit"
                )
                raise LimitReached(message.format(count=events))
            self._events, started = min(2 * events, MOST_EVENTS), processor_seconds()

    def shrink(self, path: Path) -> Path:
        """A walk whose trace is a route, and lies inside this walk's trace. It is this walk, if that has a route."""
        while (trace := self.game.trace(path, self.strict)) and (shorter := self.find(within=trace, one_of=trace)):
            path = shorter
        return path

    # ---- The question

    def _named(self, *names: str) -> list[RuleFile]:
        return [self._files[f"{name}.lp"] for name in names]

    @cached_property
    def _rules(self) -> str:
        start, goal = self.game.ends
        return "\n".join([f"output(start({start}),0). output(goal({goal}),0).", *_reified(self.game.program), ""])

    def _moves(self, closed: Collection[int], kept: Collection[int] | None) -> list[tuple[tuple[int, int], str, int]]:
        """Each way that may be used, with its step and its literal."""
        atoms, found = self.game.table.atoms, []
        for source in sorted(atoms.sources()):
            for target, ways in atoms.ways_from(source).items():
                passage = self.game.passage(source, target, self.strict)
                if passage not in closed and (kept is None or passage in kept):
                    found += [((source, target), way, literal) for way, literal in ways]
        return found

    def _traced(self, passage: int) -> str:
        one, other = self.game.passage_cells(passage)
        # As a pair, since the number of a passage may not fit clingo's integers.
        name = f"({one},{other})"
        return f"traced({name}). crosses({name},{name}). crosses(({other},{one}),{name}).\n"

    def _check_amounts(self, events: int) -> None:
        """clingo's integers wrap silently. A budget is summed over all moves and epochs, and a stock over one move."""
        changes = [change for each in self.game.table.atoms.changes.values() for change in each]
        for counter in self.game.counters:
            own = [(change.amount, change.spent) for change in changes if word_of(change.counter) == counter.name]
            times, amounts = (events + 1, own) if counter.is_budget else (1, list(set(own)))
            if counter.most + times * sum(amount for amount, _spent in amounts) >= 2**31:
                message = _("the amounts of the counter {name} are too large for clingo to add up")
                raise LimitReached(message.format(name=counter.name))

    def _ask(self, files: list[RuleFile], facts: str, started: float) -> _Answer:
        """The "no" of a user's program, or of clingo under a user's options, is confirmed by plain clingo."""
        preparing = processor_seconds() - started
        answer, effort = self._solve(files, facts, self._solvers, self._conflicts)
        effort = replace(effort, build_seconds=preparing + effort.build_seconds)
        if answer is None and not self._solvers.are_ours:
            started = processor_seconds()
            if _by_clingo(files, facts, DEFAULT_SOLVERS, self._conflicts)[0] is not None:
                raise WrongAnswer(_("the solver disagrees with couloir: it misses a walk"), False)
            effort = replace(effort, audit_seconds=processor_seconds() - started)
        self.efforts.append(effort)
        return answer

    # ---- The answer

    def _walk(self, answer: list[clingo.Symbol], steps: set[tuple[int, int]]) -> Path | None:
        """The answer gives the events. The moves between them are found in the real game."""
        game, events, paid = self.game, {}, set()
        for atom in answer:
            if atom.name == "shut":
                source, target = (cell.number for cell in atom.arguments[0].arguments)
                steps.discard((source, target))
            elif atom.name in ("event", "paid"):
                source, target, epoch = (atom.arguments[index].number for index in (0, 1, -1))
                if atom.name == "event":
                    events[epoch] = (source, target)
                else:
                    paid.add((source, target, epoch))
        start, goal = game.ends
        here = Place(start, game.opening)
        for epoch in range(len(events) + 1):
            source, target = events.get(epoch, (goal, goal))
            ends = {place.cell: place for place in self._flood(here, steps, paid, epoch)}
            if goal in ends:
                path = _without_detours(game, ends[goal].path())
                return path if game.wins(path) else None
            state = game.step(source, target, ends[source].state) if source in ends else None
            if state is None or (source, target) not in steps:
                break
            here = Place(target, state, ends[source])
        return None

    def _flood(
        self, start: Place, steps: set[tuple[int, int]], paid: set[tuple[int, int, int]], epoch: int
    ) -> Iterator[Place]:
        """Where the walker can go in one epoch, drawing as few new passages as will do."""
        game = self.game
        drawn = {game.passage(one, other, self.strict) for one, other in pairwise(start.path())} | {FREE}

        def toll(before: Place, after: Place) -> int | None:
            step = (before.cell, after.cell)
            if step not in steps or before.state.fluents != after.state.fluents:
                return None
            for counter, had, has in zip(game.counters, before.state.counts, after.state.counts, strict=True):
                if had != has and not (counter.is_budget and (*step, epoch) in paid):
                    return None
            return 1 if game.passage(*step, self.strict) in drawn else _RETRACING

        return explore(game, [start], key=lambda place: place.cell, toll=toll)


def _by_clingo(files: list[RuleFile], facts: str, solvers: Solvers, conflicts: int | None) -> tuple[_Answer, Effort]:
    facts = "\n".join(solvers.shuffled(facts.split("\n")))
    return first_answer(files, facts, solvers, lambda model: list(model.symbols(shown=True)), conflicts)


def _by_sat(files: list[RuleFile], facts: str, solvers: Solvers, conflicts: int | None) -> tuple[_Answer, Effort]:
    started = processor_seconds()
    with temporary_folder() as folder:
        path = FilePath(folder) / "unrolled.aspif"
        ground(files, facts, output=path)
        lines = path.read_bytes().splitlines()
    if lines[-1:] != [b"0"]:
        raise no_room_for_temporary_files()
    cnf = ProgramCnf(lines)
    built = processor_seconds()
    true, met = solve_cnf(cnf.clauses, cnf.variables, solvers, conflicts)
    effort = Effort(built - started, processor_seconds() - built, cnf.variables, len(cnf.clauses), met)
    if true is None:
        return None, effort
    shown = (text for text, literal in cnf.shown.items() if (abs(literal) in true) == (literal > 0))
    return list(map(clingo.parse_term, shown)), effort


def _reified(program: Program) -> Iterator[str]:
    """The rules and all shown atoms but the moves, as `clingo --output=reify` gives them.

    Tuple L holds just the literal L, and tuple ALWAYS is empty. The bodies of rules are named b(N).
    """
    literals = {literal for atoms in program.shown.values() for _arguments, literal in atoms} - {ALWAYS}
    yield from (f"literal_tuple({literal},{literal})." for literal in sorted(literals))
    for name in ("holds", "blocked", "deadly", "barred", "stealthy", "gains", "loses", "counter", "spends", "refills"):
        yield from (f"output({name}({arguments}),{literal})." for arguments, literal in program.shown.get(name, ()))
    numbers: dict[object, int] = {}
    for head, bodies in program.rules.items():
        yield f"atom_tuple({head},{head})."
        for body in bodies:
            name = f"b({numbers.setdefault(body, len(numbers))})"
            if not body.weights:
                yield f"rule(disjunction({head}),normal({name}))."
                yield from (f"literal_tuple({name},{literal})." for literal in body.literals)
                continue
            # A literal may occur twice in a sum. As facts the two would collapse into one, so their weights are added.
            weights = dict.fromkeys(body.literals, 0)
            for literal, weight in zip(body.literals, body.weights, strict=True):
                weights[literal] += weight
            yield f"rule(disjunction({head}),sum({name},{body.bound}))."
            yield from (f"weighted_literal_tuple({name},{literal},{weight})." for literal, weight in weights.items())


def _without_detours(game: Game, path: Path) -> Path:
    """Cut out each round trip that the walk can do without. A solver fetches weapons for no reason, and this is far
    cheaper than asking it again."""
    states, index = game.replay(path), 0
    while index < min(len(path), len(states)):
        for back in (later for later in range(len(path) - 1, index, -1) if path[later] == path[index]):
            rest = game.replay(path[back:], states[index])
            if len(rest) == len(path) - back:
                path, states = path[:index] + path[back:], states[:index] + rest
                break
        index += 1
    return path
