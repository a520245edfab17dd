"""An encoding of the user's own: an ASP file, or a Python function.

Nothing that it says is believed. Each reply is held against the landmark fixpoint, which is exact and takes a small
part of the time. So a wrong "no" never becomes a verdict, and a wrong "yes" never starts a search for a walk that does
not exist. The same audit covers our own encodings when a user's solver or options answer for them.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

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
from couloir.solve.search.horn import GOAL, START
from couloir.solve.solvers.backends import processor_seconds
from couloir.solve.solvers.exchange import Effort, WrongAnswer


def files_of(path: Path) -> list[RuleFile]:
    """The file and those that it includes, read as house rules are, and known to parse."""
    if not path.is_file():
        raise InputError(Problem(str(path), _("there is no such encoding file")))
    real = path.resolve()
    try:
        files = list(house_files((real.name,), real.parent))
    except InputError as error:
        note = Problem(str(path), _("an encoding is read like the rule file of a book in the same folder"))
        raise InputError(*error.problems, note) from None
    ground([*files_named("question"), *files], parts=())
    return files


def from_file(path: Path) -> Ask:
    return partial(solve, files=files_of(path))


def from_function(function: Callable[[Question], Iterable[object] | None]) -> Ask:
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
        closed = set(function(question) or ())
        nodes = {START, GOAL, *(node for arc in arcs for node in (arc.source, arc.target))}
        effort = Effort(built - started, processor_seconds() - built, len(nodes), len(arcs), None)
        left_out = frozenset(passage for passage in query.trace if cells[passage] in closed)
        if len(left_out) < len(closed):
            raise WrongAnswer(_("the encoding closed something that is not a passage of the trace"), True)
        return Reply(left_out, effort)

    return ask


def audited(ask: Ask, name: str) -> Ask:
    """`name` says who answers."""

    def ask_and_check(query: Query) -> Reply:
        try:
            reply = ask(query)
        except (LimitReached, MemoryError, SurroundingsError):
            raise
        except (Exception, SystemExit) as error:
            message = _("{name} failed ({reason})").format(name=name, reason=f"{type(error).__name__}: {error}")
            raise LimitReached(printable(message)) from error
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
        return replace(reply, effort=replace(reply.effort, audit_seconds=processor_seconds() - started))

    return ask_and_check
