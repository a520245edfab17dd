"""Putting the query to clingo: the graph as facts, with files from encodings/reachability/."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import clingo

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.game.game import FREE, Game
from couloir.rules.control import ground
from couloir.rules.library import RuleFile, shipped
from couloir.solve.encoders.backends import Solvers, processor_seconds
from couloir.solve.encoders.graph import Arc, arcs_of
from couloir.solve.encoders.query import Effort, Query, Reply
from couloir.solve.search.horn import GOAL, START

Found = TypeVar("Found")


def files_named(*names: str) -> list[RuleFile]:
    files = {file.name: file for file in shipped("reachability")}
    return [files[f"reachability/{name}.lp"] for name in names]


def graph_facts(game: Game, arcs: Iterable[Arc]) -> str:
    lines = [f"origin({START}). destination({GOAL})."]
    for index, (source, target, gates, passage) in enumerate(arcs):
        facts = [f"arc({index},{source},{target}).", *(f"gated({index},{gate})." for gate in gates)]
        if passage != FREE:
            facts.append(f"crosses({index},{_term(game, passage)}).")
        lines.append(" ".join(facts))
    return "\n".join(lines) + "\n"


def query_facts(query: Query) -> str:
    game = query.abstraction.core.game
    traced = "".join(f"traced({_term(game, passage)}).\n" for passage in query.trace)
    return graph_facts(game, arcs_of(query.abstraction, set(query.trace))) + traced


def first_answer(
    files: Sequence[RuleFile],
    facts: str,
    solvers: Solvers,
    read: Callable[[clingo.Model], Found],
    most_conflicts: int | None = None,
) -> tuple[Found | None, Effort]:
    """What `read` takes from the first answer set, or None if there is none. Giving up raises LimitReached.

    A seed shuffles the lines of `facts`, so no statement may span two.
    """
    started = processor_seconds()
    facts = "\n".join(solvers.shuffled(facts.split("\n"))) if solvers.seed else facts
    control = ground(files, facts, options=solvers.clingo_arguments)
    built = processor_seconds()
    found: list[Found] = []

    def take(model: clingo.Model) -> bool:
        found.append(read(model))
        return False

    if most_conflicts is not None:
        control.configuration.solve.solve_limit = str(most_conflicts)  # type: ignore[union-attr]
    try:
        result = control.solve(on_model=take)
    except RuntimeError as error:
        if "bad_alloc" in str(error):
            raise MemoryError from None
        raise
    solved = processor_seconds()
    if not (found or result.unsatisfiable):
        raise LimitReached(_("clingo gave up"))
    problem, solving = control.statistics["problem"], control.statistics["solving"]
    sizes = (problem["generator"]["vars"], problem["lp"]["rules"], solving["solvers"]["conflicts"])
    variables, rules, conflicts = map(int, sizes)
    return next(iter(found), None), Effort(built - started, solved - built, variables, rules, conflicts)


def solve(query: Query, files: Sequence[RuleFile]) -> Reply:
    """`files` state reachability."""
    game = query.abstraction.core.game

    def closed(model: clingo.Model) -> list[int]:
        """The atoms are asked for one by one, since a user's file may show anything."""
        return [each for each in query.trace if model.contains(clingo.parse_term(f"closed({_term(game, each)})"))]

    started = processor_seconds()
    facts = query_facts(query)
    writing = processor_seconds() - started
    left_out, effort = first_answer([*files_named("question"), *files], facts, query.solvers, closed)
    return Reply(frozenset(left_out or ()), replace(effort, build_seconds=writing + effort.build_seconds))


def _term(game: Game, passage: int) -> str:
    """The two cells, each as cell(Page, Column, Row), spelled as clingo prints them."""
    cells = game.walk(game.passage_cells(passage))
    return "({},{})".format(*(f"cell({cell.page},{cell.column},{cell.row})" for cell in cells))
