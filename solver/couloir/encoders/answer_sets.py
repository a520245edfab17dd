"""Putting the query to clingo: the graph as facts, with files from encodings/reachability/."""

import time
from collections.abc import Iterable

from couloir.asp.control import ground
from couloir.asp.library import RuleFile, shipped
from couloir.encoders.graph import Arc, arcs_of
from couloir.encoders.query import Effort, Query, Reply
from couloir.game.game import FREE, Game
from couloir.search.horn import GOAL, START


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


def solve(query: Query, reachability: str) -> Reply:
    """`reachability` names the file that states it."""
    started = time.perf_counter()
    control = ground(files_named("question", reachability), query_facts(query))
    built = time.perf_counter()
    closed: set[str] = set()
    try:
        control.solve(
            on_model=lambda model: closed.update(str(atom.arguments[0]) for atom in model.symbols(shown=True))
        )
    except RuntimeError as error:
        if "bad_alloc" in str(error):
            raise MemoryError from None
        raise
    solved = time.perf_counter()
    problem, solving = control.statistics["problem"], control.statistics["solving"]
    sizes = (problem["generator"]["vars"], problem["lp"]["rules"], solving["solvers"]["conflicts"])
    game = query.abstraction.core.game
    left_out = frozenset(passage for passage in query.trace if closed and _term(game, passage) in closed)
    return Reply(left_out, Effort(built - started, solved - built, *map(int, sizes)))


def _term(game: Game, passage: int) -> str:
    """The two cells, each as cell(Page, Column, Row), spelled as clingo prints them."""
    cells = game.walk(game.passage_cells(passage))
    return "({},{})".format(*(f"cell({cell.page},{cell.column},{cell.row})" for cell in cells))
