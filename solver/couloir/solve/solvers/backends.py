"""The solvers behind the encodings, and the one function that solves a CNF.

A SAT back end is a solver that python-sat bundles, or a program that reads DIMACS (see `programs`).
"""

import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import clingo

from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import _
from couloir.base.words import suggestion
from couloir.solve.solvers.exchange import Solution

DEFAULT_BACKEND = "cadical195"
# A gate that is tried false fails close by, where one that is tried true costs a pass over the formula for each
# conflict. So do the steps that are switched off here.
_FOR_SHALLOW_FORMULAS = {"phase": 0, "forcephase": 1} | dict.fromkeys(
    ("shrink", "stabilize", "inprocessing", "lucky", "rephase"), 0
)

Item = TypeVar("Item")

_seconds_in_programs = 0.0


@dataclass(frozen=True)
class Solvers:
    """Which SAT solver an encoding is to use, and how the solvers are set up."""

    backend: str = DEFAULT_BACKEND
    clingo_options: tuple[str, ...] = ()
    seed: int = 0  # 0 leaves every problem as it was built

    @property
    def are_ours(self) -> bool:
        """Whether a "no" can be believed. A program may lie, and an option may change what clingo is asked."""
        return is_bundled(self.backend) and not self.clingo_options

    @property
    def clingo_arguments(self) -> list[str]:
        """For `rules.control.ground`."""
        seeded = self.seed and not any(option.startswith("--seed") for option in self.clingo_options)
        return [*self.clingo_options, *([f"--seed={self.seed % 2**31}"] if seeded else [])]

    def shuffled(self, items: list[Item]) -> list[Item]:
        """Clauses or facts in the seed's order. Few solvers take a seed, but a new order sends any down a new path."""
        if not self.seed:
            return items
        from random import Random

        return Random(self.seed).sample(items, len(items))

    def shuffled_lines(self, facts: str) -> str:
        """No statement may span two lines."""
        return "\n".join(self.shuffled(facts.split("\n"))) if self.seed else facts

    def check(self) -> None:
        """Refuse a solver that does not exist, or an option that clingo does not take."""
        if not is_bundled(self.backend):
            from couloir.solve.solvers.programs import command_of

            if not command_of(self.backend):
                if os.path.dirname(self.backend) or os.path.isfile(self.backend):
                    message = _("{program} is not a program that can be run; check its path and its permissions")
                    raise InputError(message.format(program=self.backend[:200]))
                choices = _("; choose from {words}, or give a program").format(words=", ".join(backends()))
                message = _("unknown SAT solver {word!r}").format(word=self.backend[:200])
                raise InputError(message + (suggestion(self.backend, backends()) or choices))
        if self.clingo_options:
            try:
                clingo.Control(self.clingo_arguments, logger=lambda _code, _message: None)
            except (RuntimeError, UnicodeError) as error:
                reason = " ".join(str(error).split()).removeprefix("In context '<libclingo>': ")
                raise InputError(_("clingo refuses these options ({reason})").format(reason=reason)) from None


DEFAULT_SOLVERS = Solvers()


def backends() -> list[str]:
    """python-sat lists the spellings of each solver. The solvers that it may lack don't answer to their own name."""
    from pysat.solvers import SolverNames

    known = vars(SolverNames).items()
    return sorted(name for name, spellings in known if isinstance(spellings, tuple) and name in spellings)


def is_bundled(backend: str) -> bool:
    return backend == DEFAULT_BACKEND or backend in backends()


def processor_seconds() -> float:
    """The clock of all measurements: the processor time of this process, and of the SAT programs that it has run."""
    if sys.platform == "win32":
        return time.process_time() + _seconds_in_programs
    import resource

    usage = resource.getrusage(resource.RUSAGE_SELF)  # under a limit on processor time, `process_time` only ticks
    return usage.ru_utime + usage.ru_stime + _seconds_in_programs


def solve_cnf(
    clauses: list[list[int]],
    variables: int,
    solvers: Solvers,
    most_conflicts: int | None = None,
    *,
    shallow: bool = False,
) -> Solution:
    """A model always satisfies the clauses. "No model" is only the solver's word: see `Solvers.are_ours`.

    Past `most_conflicts`, a solver that can count them gives up, which raises LimitReached. A `shallow` formula
    is long, and expected to need less than a conflict for each variable. It is first tried with options to suit.
    """
    global _seconds_in_programs
    if not all(clauses):  # some solvers crash on an empty clause
        return Solution(None, 0)
    clauses = solvers.shuffled(clauses)
    if not is_bundled(solvers.backend):
        from couloir.solve.solvers.programs import solve_by_program

        solvers.check()
        solution, seconds = solve_by_program(clauses, variables, solvers.backend, solvers.seed)
        _seconds_in_programs += seconds
        return solution
    if shallow and solvers.backend == DEFAULT_BACKEND and most_conflicts is None:
        with suppress(LimitReached):
            return _solve_bundled(clauses, solvers.backend, variables, _FOR_SHALLOW_FORMULAS)
    return _solve_bundled(clauses, solvers.backend, most_conflicts, {})


def _solve_bundled(
    clauses: list[list[int]], backend: str, most_conflicts: int | None, options: dict[str, int]
) -> Solution:
    from pysat.solvers import Solver

    conflicts = None
    with Solver(name=backend) as solver:
        if options:
            solver.configure(options)
        for clause in clauses:
            solver.add_clause(clause)
        solve = solver.solve
        if most_conflicts is not None:
            with suppress(NotImplementedError):
                solver.conf_budget(most_conflicts)
                solve = solver.solve_limited
        satisfiable = solve()
        if satisfiable is None:
            raise LimitReached(_("the SAT solver gave up"))
        true = frozenset(literal for literal in solver.get_model() if literal > 0) if satisfiable else None
        with suppress(NotImplementedError):
            conflicts = solver.accum_stats().get("conflicts")
    return Solution(true, conflicts)
