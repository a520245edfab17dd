"""Asking for winning walks of the whole game, with no abstraction.

Each question is one run of the plain program (program.py) on the book's facts, and a few more that put the question.
This module adds epochs while the answer is that there are too few, and replays the walk that it gets.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path as FilePath

import clingo

from couloir.base.errors import LimitReached
from couloir.base.files import no_room_for_temporary_files, temporary_folder
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.game import FREE, Game, Path
from couloir.rules.control import ground
from couloir.rules.facts import standalone_facts
from couloir.rules.library import RuleFile
from couloir.rules.rulebook import word_of
from couloir.solve.solvers.answers import first_answer, passage_term, shown_atoms
from couloir.solve.solvers.backends import DEFAULT_SOLVERS, Solvers, processor_seconds, solve_cnf
from couloir.solve.solvers.exchange import Effort, WrongAnswer
from couloir.solve.solvers.program_cnf import ProgramCnf
from couloir.solve.unrolling import retracing
from couloir.solve.unrolling.program import game_file

FIRST_EVENTS, MOST_EVENTS = 8, 256  # without a bound, the number is doubled from about the one to the other
LARGEST_BOUND = 1000  # as in bound.lp

Answer = list[clingo.Symbol] | None  # the shown atoms of an answer set, if there is one

_TOO_FEW = clingo.Function("too_few_epochs")


class WholeGame:
    """By clingo. `conflicts` caps each call of the solver. Past it, as past any limit, LimitReached is raised.

    The solver gets the book and its rules, so `game` must not be a view, nor have rules added to those.
    """

    def __init__(
        self, game: Game, *, strict: bool = False, solvers: Solvers = DEFAULT_SOLVERS, conflicts: int | None = None
    ) -> None:
        self.game, self.strict, self.solvers, self.conflicts = game, strict, solvers, conflicts
        self.efforts: list[Effort] = []  # one for each call of the solver
        self._events: int | None = None  # None leaves the number to the program

    def find(
        self, *, without: Collection[int] = (), within: Collection[int] | None = None, one_of: Collection[int] = ()
    ) -> Path | None:
        """A winning walk, or None if there is none of any length.

        It uses no passage of `without`, none outside `within` but free ones, and leaves out at least one of `one_of`.
        """
        closed = frozenset(without) if within is None else self.passages.difference(within).union(without)
        answer = self._settled(self._question(closed, one_of))
        if answer is None:
            return None
        path = self.walk(answer, lambda passage: passage not in closed)
        if path is None or (one_of and self.game.trace(path, self.strict).issuperset(one_of)):
            raise WrongAnswer(_("the solver disagrees with couloir: its walk does not exist"), True)
        return path

    def shrink(self, path: Path) -> Path:
        """A walk whose trace is a route, and lies inside this walk's trace. It is this walk, if that has a route."""
        while (trace := self.game.trace(path, self.strict)) and (shorter := self.find(within=trace, one_of=trace)):
            path = shorter
        return path

    def formula(self, one_of: Collection[int]) -> ProgramCnf:
        """It has a model exactly if `find` has a walk. It is solved first only if that alone tells how many epochs."""
        question = self._question((), one_of)
        if self._ask([*question, ":- not too_few_epochs, not missing(_)."]) is not None:
            self._settled(question)
        return _formula(self.files, self._instance(question))

    def audited_since(self, started: float) -> None:
        """Set this processor time apart from what is measured."""
        if self.efforts:
            last = self.efforts[-1]
            self.efforts[-1] = replace(last, audit_seconds=last.audit_seconds + processor_seconds() - started)

    # ---- What another solver, or another program, does in its own way

    @cached_property
    def files(self) -> list[RuleFile]:
        return [game_file(self.game.rulebook)]

    def solve(self, facts: str) -> tuple[Answer, Effort]:
        return first_answer(self.files, facts + retracing.SHOWN, self.solvers, shown_atoms, self.conflicts)

    def walk(self, answer: list[clingo.Symbol], is_open: Callable[[int], bool]) -> Path | None:
        return retracing.Retracing(self.game, self.strict, answer, is_open).walk()

    # ---- The question

    def _question(self, closed: Collection[int], one_of: Collection[int]) -> list[str]:
        self._check_amounts()
        facts = [f"ruled_out({passage_term(self.game, passage)})." for passage in sorted(closed)]
        return facts + [f"traced({passage_term(self.game, passage)})." for passage in sorted(one_of)]

    def _settled(self, question: list[str]) -> Answer:
        """An answer that is a walk, or None. The solver need not prefer a walk to saying that one may not fit."""
        while (answer := self._ask(question)) is not None and _TOO_FEW in answer:
            if (real := self._ask([*question, ":- too_few_epochs."])) is not None:
                return real
            events = max((atom.arguments[0].number for atom in answer if atom.match("last_epoch", 1)), default=0)
            if (self._events or events) >= MOST_EVENTS:
                message = _(
                    "a walk of more than {count} events could not be ruled out; the default encoding has no such limit"
                )
                raise LimitReached(message.format(count=self._events or events))
            self._events = min(max(2 * (self._events or events), FIRST_EVENTS), MOST_EVENTS)
        return answer

    def _ask(self, question: list[str]) -> Answer:
        report(_("unrolling the game"))
        started = processor_seconds()
        instance = self._instance(question)
        preparing = processor_seconds() - started
        answer, effort = self.solve(instance)
        self.efforts.append(replace(effort, build_seconds=preparing + effort.build_seconds))
        for lacking in (atom.arguments[0] for atom in answer or () if atom.match("missing", 1)):
            raise LimitReached(_("the program of the whole game says that it lacks {what}").format(what=lacking))
        return answer

    def _instance(self, question: list[str]) -> str:
        constant, events = ("events", self._events) if self._events else ("spare_events", FIRST_EVENTS)
        settings = [f"#const {constant} = {events}. [override]", "#show last_epoch/1.", "any_walk."]
        if self.strict:
            settings.append("every_passage_counts.")
        return "\n".join([self.facts, *question, *settings, ""])

    @cached_property
    def facts(self) -> str:
        return standalone_facts(self.game.book, self.game.rulebook)

    @cached_property
    def passages(self) -> frozenset[int]:
        """All that some move draws."""
        game, atoms = self.game, self.game.table.atoms
        steps = ((source, target) for source in atoms.sources() for target in atoms.ways_from(source))
        return frozenset(game.passage(source, target, self.strict) for source, target in steps) - {FREE}

    def _check_amounts(self) -> None:
        """clingo's integers wrap silently. A budget is summed over all moves and epochs, and a stock over one move."""
        changes = [change for each in self.game.table.atoms.changes.values() for change in each]
        for counter in self.game.counters:
            own = [(change.amount, change.spent) for change in changes if word_of(change.counter) == counter.name]
            times, amounts = (LARGEST_BOUND + 1, own) if counter.is_budget else (1, list(set(own)))
            if counter.most + times * sum(amount for amount, _spent in amounts) >= 2**31:
                message = _("the amounts of the counter {name} are too large for clingo to add up")
                raise LimitReached(message.format(name=counter.name))


class WholeGameBySat(WholeGame):
    """The same ground program, as a formula."""

    def solve(self, facts: str) -> tuple[Answer, Effort]:
        started = processor_seconds()
        cnf = _formula(self.files, facts + retracing.SHOWN)
        built = processor_seconds()
        true, met = solve_cnf(cnf.clauses, cnf.variables, self.solvers, self.conflicts)
        effort = Effort(built - started, processor_seconds() - built, cnf.variables, len(cnf.clauses), met)
        if true is None:
            return None, effort
        shown = (text for text, literal in cnf.shown.items() if (abs(literal) in true) == (literal > 0))
        return list(map(clingo.parse_term, shown)), effort


def _formula(files: list[RuleFile], facts: str) -> ProgramCnf:
    with temporary_folder() as folder:
        path = FilePath(folder) / "unrolled.aspif"
        ground(files, facts, output=path)
        lines = path.read_bytes().splitlines()
    if lines[-1:] != [b"0"]:
        raise no_room_for_temporary_files()
    return ProgramCnf(lines)
