"""An encoding of the user's own: an ASP file, or a Python function.

Nothing that it says is believed. Each reply is held against the landmark fixpoint, which is exact and takes a small
part of the time. So a wrong "no" never becomes a verdict, and a wrong "yes" never starts a search for a walk that does
not exist. The same audit covers our own encodings when a user's solver or options answer for them.

On a unique book "no" is right, whatever the reason for it. So a "no" is followed by a control question about the same
graph whose answer is yes, and a "yes" by one whose answer is no.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pysat.formula import CNF

from couloir.base.book import Cell
from couloir.base.errors import InputError, LimitReached, Problem, SurroundingsError
from couloir.base.i18n import _
from couloir.base.words import printable
from couloir.game.game import FREE
from couloir.rules.control import ground
from couloir.rules.house import house_files
from couloir.rules.library import RuleFile
from couloir.solve.encoders import landmarks
from couloir.solve.encoders.answer_sets import files_named, solve
from couloir.solve.encoders.graph import arcs_of
from couloir.solve.encoders.query import Ask, Query, Question, Reply
from couloir.solve.search.horn import GOAL, START, Horn
from couloir.solve.solvers.backends import processor_seconds, solve_cnf
from couloir.solve.solvers.exchange import Effort, WrongAnswer


def files_of(path: Path) -> list[RuleFile]:
    """The file and those that it includes, read as house rules are, and known to parse."""
    if not path.is_file():
        raise InputError(Problem(str(path), _("there is no such encoding file")))
    real = path.resolve()
    try:
        files = list(house_files((real.name,), real.parent, incremental=True))
    except InputError as error:
        note = Problem(str(path), _("an encoding is read like the rule file of a book in the same folder"))
        raise InputError(*error.problems, note) from None
    ground([*files_named("question"), *files], parts=())
    return files


def from_file(path: Path) -> Ask:
    return partial(solve, files=files_of(path))


def from_function(function: Callable[[Question], Any]) -> Ask:
    def ask(query: Query) -> Reply:
        started = processor_seconds()
        game = query.abstraction.core.game
        cells = {passage: game.walk(game.passage_cells(passage)) for passage in query.trace}
        arcs = [
            Question.Arc(source, target, gates, None if passage == FREE else cells[passage])
            for source, target, gates, passage in arcs_of(query.abstraction, cells)
        ]
        question = Question(START, GOAL, tuple(query.solvers.shuffled(arcs)), tuple(cells.values()))
        built = processor_seconds()
        answer = function(question)
        if isinstance(answer, CNF):
            return _solve_formula(answer, query, started)
        closed = set(answer or ())
        nodes = {START, GOAL, *(node for arc in arcs for node in (arc.source, arc.target))}
        effort = Effort(built - started, processor_seconds() - built, len(nodes), len(arcs), None)
        left_out = frozenset(passage for passage in query.trace if cells[passage] in closed)
        if len(left_out) < len(closed):
            raise WrongAnswer(_("the encoding closed something that is not a passage of the trace"), True)
        return Reply(left_out, effort)

    return ask


def returns_formula(function: Callable[[Question], Any]) -> bool:
    passage = (Cell(2, 1, 1), Cell(2, 2, 1))
    with blamed_on(""):
        return isinstance(function(Question(START, GOAL, (Question.Arc(START, GOAL, (), passage),), (passage,))), CNF)


def _solve_formula(formula: CNF, query: Query, started: float) -> Reply:
    """Its variables are the user's own, so a model says only "yes". The audit knows which passage can be closed."""
    clauses = [list(clause) for clause in formula.clauses]
    if getattr(formula, "atmosts", None) or not all(map(all, clauses)):
        raise LimitReached(_("a formula may hold only clauses, of whole numbers other than 0"))
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    built = processor_seconds()
    true, conflicts = solve_cnf(clauses, variables, query.solvers)
    solved = processor_seconds()
    left_out = frozenset() if true is None else landmarks.ask(query).left_out or frozenset(query.trace)
    effort = Effort(built - started, solved - built, variables, len(clauses), conflicts, processor_seconds() - solved)
    return Reply(left_out, effort)


def audited(ask: Ask, name: str) -> Ask:
    """`name` says who answers."""

    def checked(query: Query) -> Reply:
        with blamed_on(name):
            reply = ask(query)
        started = processor_seconds()
        avoidable = landmarks.ask(query).left_out
        if at_fault := reply.left_out - avoidable if reply.left_out else avoidable:
            game = query.abstraction.core.game
            one, other = game.walk(game.passage_cells(min(at_fault)))
            message = (
                _("{name} disagrees with couloir: it does without the passage {one} {other}, which every walk needs")
                if reply.left_out
                else _("{name} disagrees with couloir: it misses a way through the graph without {one} {other}")
            )
            raise WrongAnswer(message.format(name=printable(name), one=one, other=other), bool(reply.left_out))
        with blamed_on(name):
            if not _passes_control(ask, query, avoidable):
                raise failed_control(name)
        audit_seconds = reply.effort.audit_seconds + processor_seconds() - started
        return replace(reply, effort=replace(reply.effort, audit_seconds=audit_seconds))

    return checked


def _passes_control(ask: Ask, query: Query, avoidable: frozenset[int]) -> bool:
    """The question whose answer is the opposite of the query's, if the graph has one."""
    if avoidable:
        needed = [passage for passage in query.trace if passage not in avoidable]
        return not needed or not ask(replace(query, trace=(needed[0],))).left_out
    control, twins = _with_twin(query)
    left_out = ask(control).left_out
    return bool(left_out) and left_out <= twins


def _with_twin(query: Query) -> tuple[Query, set[int]]:
    """The same question, but one passage of the trace has a twin that does all that it does. Either can be closed."""
    game, horn = query.abstraction.core.game, query.abstraction.horn
    passage = query.trace[len(query.trace) // 2]
    cell, _other = game.passage_cells(passage)
    twin = game.passage(cell, cell, strict=True)
    rules = [*horn.rules, *(rule._replace(passage=twin) for rule in horn.by_passage[passage])]
    abstraction = replace(query.abstraction, horn=Horn(horn.size, rules))
    return replace(query, abstraction=abstraction, trace=(*query.trace, twin)), {passage, twin}


def failed_control(name: str) -> WrongAnswer:
    message = _("{name} disagrees with couloir: it fails a control question, whose answer is known")
    return WrongAnswer(message.format(name=printable(name)), None)


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """A crash in what a user brought leaves the book undecided."""
    try:
        yield
    except (LimitReached, MemoryError, SurroundingsError):
        raise
    except (Exception, SystemExit) as error:
        message = _("{name} failed ({reason})").format(name=name, reason=f"{type(error).__name__}: {error}")
        raise LimitReached(printable(message)) from error
