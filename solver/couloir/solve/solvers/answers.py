"""Asking clingo for one answer set."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import clingo

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.game.game import Game
from couloir.rules.control import ground
from couloir.rules.library import RuleFile
from couloir.solve.solvers.backends import Solvers, processor_seconds
from couloir.solve.solvers.exchange import Effort

Found = TypeVar("Found")


def first_answer(
    files: Sequence[RuleFile],
    facts: str,
    solvers: Solvers,
    read: Callable[[clingo.Model], Found],
    most_conflicts: int | None = None,
) -> tuple[Found | None, Effort]:
    """What `read` takes from the first answer set, or None if there is none. Giving up raises LimitReached."""
    started = processor_seconds()
    control = ground(files, solvers.shuffled_lines(facts), options=solvers.clingo_arguments)
    grounding = processor_seconds() - started
    found, effort = solve_once(control, read, most_conflicts)
    return found, replace(effort, build_seconds=grounding)


def solve_once(
    control: clingo.Control, read: Callable[[clingo.Model], Found], most_conflicts: int | None = None
) -> tuple[Found | None, Effort]:
    """The same, for what has been ground so far."""
    started = processor_seconds()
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
    return next(iter(found), None), Effort(0, solved - started, variables, rules, conflicts)


def shown_atoms(model: clingo.Model) -> list[clingo.Symbol]:
    return list(model.symbols(shown=True))


def passage_term(game: Game, passage: int) -> str:
    """The two cells, each as cell(Page, Column, Row), spelled as clingo prints them."""
    cells = game.walk(game.passage_cells(passage))
    return "({},{})".format(*(f"cell({cell.page},{cell.column},{cell.row})" for cell in cells))
