"""Asking clingo for one answer set."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import clingo

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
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
