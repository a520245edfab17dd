"""Putting the query to clingo: the graph as facts, with files from encodings/reachability/."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import clingo

from couloir.game.game import FREE, Game
from couloir.rules.library import RuleFile, shipped_file
from couloir.solve.encoders.graph import Arc, arcs_of
from couloir.solve.encoders.query import Query, Reply
from couloir.solve.search.horn import GOAL, START
from couloir.solve.solvers.answers import first_answer, passage_term
from couloir.solve.solvers.backends import processor_seconds


def files_named(*names: str) -> list[RuleFile]:
    return [shipped_file(f"reachability/{name}") for name in names]


def graph_facts(game: Game, arcs: Iterable[Arc]) -> str:
    lines = [f"origin({START}). destination({GOAL})."]
    for index, (source, target, gates, passage) in enumerate(arcs):
        facts = [f"arc({index},{source},{target}).", *(f"gated({index},{gate})." for gate in gates)]
        if passage != FREE:
            facts.append(f"crosses({index},{passage_term(game, passage)}).")
        lines.append(" ".join(facts))
    return "\n".join(lines) + "\n"


def query_facts(query: Query) -> str:
    game = query.abstraction.core.game
    traced = "".join(f"traced({passage_term(game, passage)}).\n" for passage in query.trace)
    return graph_facts(game, arcs_of(query.abstraction, set(query.trace))) + traced


def solve(query: Query, files: Sequence[RuleFile]) -> Reply:
    """`files` state reachability."""
    game = query.abstraction.core.game

    def closed(model: clingo.Model) -> list[int]:
        """The atoms are asked for one by one, since a user's file may show anything."""
        return [
            each for each in query.trace if model.contains(clingo.parse_term(f"closed({passage_term(game, each)})"))
        ]

    started = processor_seconds()
    facts = query_facts(query)
    writing = processor_seconds() - started
    left_out, effort = first_answer([*files_named("question"), *files], facts, query.solvers, closed)
    return Reply(frozenset(left_out or ()), replace(effort, build_seconds=writing + effort.build_seconds))
